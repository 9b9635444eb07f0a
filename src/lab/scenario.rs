use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::dial::{BURN, Dial, SECONDS, SLOW};
use super::error::find;
use super::lessons::{self, LESSONS, Lesson, Setup};
use super::{Clock, LabError, Policy, Results};

/// This many frames take up to 350 MB, counting all loops and their charts.
const MAX_FRAMES: u64 = 1_000_000;
/// These say how a lesson is watched, so a preset leaves them alone.
const COMMON: [&Dial; 3] = [&BURN, &SECONDS, &SLOW];

/// A lesson and its settings.
///
/// Make one from a lesson's name and [`set`](Self::set) its dials, or parse the text of a scenario file:
///
/// ```
/// use tilebeam::lab::Scenario;
///
/// let mut built = Scenario::new("vsync")?;
/// built.set("work-ms", "25")?;
/// assert_eq!("lesson = 'vsync'\nwork-ms = 25".parse(), Ok(built));
/// # Ok::<(), tilebeam::lab::LabError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    lesson: String,
    dials: BTreeMap<String, f64>,
    pub(super) title: Option<String>,
    pub(super) caption: Option<String>,
    /// Seconds of real time, in order, and the milliseconds that a frame then takes on top of its usual work.
    pub(super) curve: Vec<(f64, f64)>,
}

impl Scenario {
    /// A lesson as it first opens: `loops`, `smoothing`, `spiral`, `vsync`, `displays`, `latency`, `load` or `dice`.
    pub fn new(lesson: &str) -> Result<Self, LabError> {
        find("lesson", lesson, LESSONS.map(|lesson| lesson.name)).map(|place| Self::of(LESSONS[place]))
    }

    /// Sets a dial from text, as typed on a command line. The name `preset` sets all of the lesson's own dials.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), LabError> {
        let lesson = self.lesson();
        let place = find(&format!("dial of {}", lesson.name), name, self.names())?;
        match self.dials().nth(place) {
            Some(dial) => self.put(dial, dial.parse(value)?),
            None => {
                let names = lesson.presets.iter().map(|(name, _)| *name);
                self.use_preset(find(&format!("preset of {}", lesson.name), value, names)?);
            }
        }
        Ok(())
    }

    /// How much real time the lesson simulates, which is its `seconds` dial.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.get(&SECONDS))
    }

    /// Simulates the lesson. It fails only if that would be more than a million frames for each loop.
    ///
    /// The `load` lesson needs a clock to measure with, and without one leaves its costs empty.
    pub fn run(&self) -> Result<Results, LabError> {
        self.setup(None).map(|setup| Results::new(self, (self.lesson().run)(&setup)))
    }

    /// [`run`](Self::run), with a clock that gives real time from any fixed origin.
    pub fn run_with_clock(&self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Result<Results, LabError> {
        self.setup(Some(&clock)).map(|setup| Results::new(self, (self.lesson().run)(&setup)))
    }

    /// Runs a `loops` scenario with a policy of your own beside the usual ones, under the given name.
    pub fn compare(&self, name: &str, policy: &mut dyn Policy) -> Result<Results, LabError> {
        find("lesson that takes another policy", &self.lesson, [LESSONS[0].name])?;
        self.setup(None).map(|setup| Results::new(self, lessons::loops_with(&setup, name, policy)))
    }

    /// Every lesson with its dials and presets, as text for people to read. The layout may change.
    #[doc(hidden)]
    pub fn catalogue() -> String {
        let mut text = String::new();
        for scenario in LESSONS.map(Self::of) {
            let lesson = scenario.lesson();
            let _ = writeln!(text, "{}: {}", lesson.name, lesson.caption);
            for dial in scenario.dials() {
                let setting = format!("{}={}", dial.name, dial.show(scenario.get(dial)));
                let _ = writeln!(text, "  {setting:<20}{:<18}{}", dial.label, dial.wanted());
            }
            let presets = Vec::from_iter(lesson.presets.iter().map(|(name, _)| *name));
            let _ = writeln!(text, "  presets: {}\n", presets.join(", "));
        }
        text.trim_end().into()
    }

    fn setup<'a>(&'a self, clock: Option<&'a Clock>) -> Result<Setup<'a>, LabError> {
        let seconds = self.get(&SECONDS);
        match (seconds * (self.lesson().rate)(self)) as u64 {
            ..=MAX_FRAMES => Ok(Setup::new(self, seconds, clock)),
            frames => Err(LabError::TooLong { frames, limit: MAX_FRAMES }),
        }
    }

    pub(super) fn of(lesson: &Lesson) -> Self {
        Self { lesson: lesson.name.into(), dials: BTreeMap::new(), title: None, caption: None, curve: Vec::new() }
    }

    pub(super) fn number(&self) -> usize {
        LESSONS.iter().position(|lesson| lesson.name == self.lesson).unwrap_or(0)
    }

    pub(super) fn lesson(&self) -> &'static Lesson {
        LESSONS[self.number()]
    }

    fn dials(&self) -> impl Iterator<Item = &'static Dial> + use<> {
        self.lesson().dials.iter().copied().chain(COMMON)
    }

    /// All that [`set`](Self::set) takes.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.dials().map(|dial| dial.name).chain(["preset"])
    }

    /// The dials that the window's keys turn.
    pub(super) fn panel(&self) -> Vec<&'static Dial> {
        self.lesson().dials.iter().copied().chain([&BURN]).collect()
    }

    pub(super) fn get(&self, dial: &Dial) -> f64 {
        let opening =
            || self.lesson().presets[0].1.iter().find(|(name, _)| *name == dial.name).map(|&(_, value)| value);
        // A saved state may hold anything.
        self.dials.get(dial.name).copied().filter(|&value| dial.allows(value)).or_else(opening).unwrap_or(dial.default)
    }

    /// A dial in milliseconds, as seconds.
    pub(super) fn get_s(&self, dial: &Dial) -> f64 {
        self.get(dial) / 1000.0
    }

    pub(super) fn is_on(&self, dial: &Dial) -> bool {
        self.get(dial) > 0.0
    }

    pub(super) fn put(&mut self, dial: &Dial, value: f64) {
        self.dials.insert(dial.name.into(), value);
    }

    pub(super) fn use_preset(&mut self, place: usize) {
        self.dials.retain(|name, _| COMMON.iter().any(|dial| dial.name == name));
        let own =
            self.lesson().presets[place].1.iter().filter(|(name, _)| COMMON.iter().all(|dial| dial.name != *name));
        self.dials.extend(own.map(|&(name, value)| (name.into(), value)));
    }

    /// The preset that the dials are set to, if any.
    pub(super) fn preset(&self) -> Option<usize> {
        (0..self.lesson().presets.len()).find(|&place| {
            let mut preset = Self::of(self.lesson());
            preset.use_preset(place);
            self.lesson().dials.iter().all(|dial| preset.get(dial) == self.get(dial))
        })
    }

    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.lesson().title)
    }

    #[cfg(feature = "web")]
    pub(crate) fn has_dial(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    #[cfg(feature = "web")]
    pub(super) fn changes(&self) -> Vec<(&'static str, String)> {
        let opening = Self::of(self.lesson());
        let turned = self.dials().filter(|dial| self.get(dial) != opening.get(dial));
        let turned = turned.map(|dial| (dial.name, dial.show(self.get(dial))));
        [("lesson", self.lesson.clone())].into_iter().chain(turned).collect()
    }

    /// The lesson's dials as they would be typed.
    pub(super) fn settings(&self) -> String {
        let dials = self.lesson().dials.iter().map(|dial| format!("{}={}", dial.name, dial.show(self.get(dial))));
        Vec::from_iter(dials.chain((!self.curve.is_empty()).then(|| "and a load curve".into()))).join("  ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::dial::Kind;

    #[test]
    fn presets_and_stops_are_values_that_their_dials_take() {
        for mut scenario in LESSONS.map(Scenario::of) {
            for (place, (preset, values)) in scenario.lesson().presets.iter().enumerate() {
                for &(name, value) in *values {
                    assert!(scenario.dials().any(|dial| dial.name == name && dial.allows(value)), "{preset}: {name}");
                }
                scenario.use_preset(place);
                assert_eq!(scenario.preset(), Some(place), "{preset} is the same as an earlier one");
            }
            for dial in scenario.dials() {
                let Kind::Number { stops, .. } = dial.kind else { continue };
                assert!(stops.is_sorted() && stops.iter().all(|&stop| dial.allows(stop)), "{}", dial.name);
            }
        }
    }
}
