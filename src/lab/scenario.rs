//! Scenarios: a lesson, with the values of its dials.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::course::OwnLevel;
use super::dial::{BURN, Dial, SECONDS, SLOW};
use super::lessons::{self, LESSONS, Lesson, Setup};
use super::{Clock, LabError, MS_PER_S, Policy, Results, names, view};
use crate::rom::Rom;

/// This many frames take up to 350 MB, counting all loops and their charts.
const MAX_FRAMES: u64 = 1_000_000;
/// A run on a level lasts this much longer than its recorded player needs.
const AFTERMATH_S: f64 = 2.0;
/// Every lesson has these dials. They say how a lesson is watched, so a preset leaves them alone.
const COMMON_DIALS: [&Dial; 3] = [&BURN, &SECONDS, &SLOW];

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
    /// Only the dials that have been set are here. The others have the values that the lesson opens with.
    dials: BTreeMap<String, f64>,
    pub(super) title: Option<String>,
    pub(super) caption: Option<String>,
    /// Each point of the load curve is a time in seconds, and the milliseconds that a frame then takes on top of its
    /// usual work. The points are in order of time.
    pub(super) curve: Vec<(f64, f64)>,
    /// The `loops` lesson runs on this, in place of its own course.
    #[serde(skip)]
    pub(super) level: Option<Arc<OwnLevel>>,
}

impl Scenario {
    /// Makes a lesson as it first opens. The lessons are `loops`, `smoothing`, `spiral`, `vsync`, `displays`,
    /// `latency`, `load`, `dice` and `frameless`.
    pub fn new(lesson: &str) -> Result<Self, LabError> {
        let index = names::find("lesson", lesson, LESSONS.map(|lesson| lesson.name))?;
        Ok(Self::from_lesson(LESSONS[index]))
    }

    /// Sets a dial from text, as typed on a command line. The name `preset` sets all of the lesson's own dials.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), LabError> {
        let lesson = self.lesson();
        let index = names::find(&format!("dial of {}", lesson.name), name, self.setting_names())?;
        if let Some(dial) = self.dials().nth(index) {
            self.put(dial, dial.parse(value)?);
        } else {
            // The only name after those of the dials is `preset`.
            let preset = names::find(&format!("preset of {}", lesson.name), value, lesson.preset_names())?;
            self.use_preset(preset);
        }
        Ok(())
    }

    /// Makes the level that a ROM is open at the course of a `loops` scenario, and says how far the fox gets in it.
    ///
    /// Unless `seconds` has been set, the run lasts as long as he needs. A [`Lab`](super::Lab) shows it with
    /// [`rom`](Self::rom).
    #[doc(hidden)]
    pub fn set_level(&mut self, rom: &Rom) -> Result<String, LabError> {
        names::find("lesson that takes a level", &self.lesson, [lessons::LOOPS.name])?;
        let level = OwnLevel::new(rom)?;
        self.dials.entry(SECONDS.name.into()).or_insert((level.route_s() + AFTERMATH_S).ceil());
        let end =
            if level.reaches_goal { "the level's goal" } else { "the flag, which stands as far on as he can get" };
        let note = format!("The fox takes {:.1} s to reach {end}.", level.route_s());
        self.level = Some(Arc::new(level));
        Ok(note)
    }

    /// Builds the cartridge that a [`Lab`](super::Lab) needs to show this scenario.
    #[doc(hidden)]
    pub fn rom(&self) -> Rom {
        view::rom(self.level.as_ref().map(|level| &level.picture))
    }

    /// Returns how much real time the lesson simulates, which is its `seconds` dial.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.get(&SECONDS))
    }

    /// Simulates the lesson. It fails only if that would be more than a million frames for each loop.
    ///
    /// The `load` lesson needs a clock to measure with, and without one leaves its costs empty.
    pub fn run(&self) -> Result<Results, LabError> {
        let setup = self.setup(None)?;
        Ok(Results::new(self, (self.lesson().simulate)(&setup)))
    }

    /// Does the same as [`run`](Self::run), with a clock that gives real time from any fixed origin.
    pub fn run_with_clock(&self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Result<Results, LabError> {
        let setup = self.setup(Some(&clock))?;
        Ok(Results::new(self, (self.lesson().simulate)(&setup)))
    }

    /// Runs a `loops` scenario with a policy of your own beside the usual ones, under the given name.
    pub fn compare(&self, name: &str, policy: &mut dyn Policy) -> Result<Results, LabError> {
        names::find("lesson that takes another policy", &self.lesson, [lessons::LOOPS.name])?;
        let setup = self.setup(None)?;
        Ok(Results::new(self, lessons::loops_with_policy(&setup, name, policy)))
    }

    /// Lists every lesson with its dials and presets, as text for people to read. The layout may change.
    #[doc(hidden)]
    pub fn catalogue() -> String {
        let mut text = String::new();
        for lesson in LESSONS {
            let scenario = Self::from_lesson(lesson);
            text += &format!("{}: {}\n", lesson.name, lesson.caption);
            for dial in scenario.dials() {
                text += &format!("  {:<20}{:<21}{}\n", scenario.setting(dial), dial.label, dial.describe_values());
            }
            text += &format!("  presets: {}\n\n", lesson.preset_names().join(", "));
        }
        text.trim_end().into()
    }

    fn setup<'a>(&'a self, clock: Option<&'a Clock>) -> Result<Setup<'a>, LabError> {
        let seconds = self.get(&SECONDS);
        let max_fps = (self.lesson().max_fps)(self);
        let frames = (seconds * max_fps) as u64;
        if frames > MAX_FRAMES {
            return Err(LabError::TooLong { frames, limit: MAX_FRAMES });
        }
        Ok(Setup::new(self, seconds, clock))
    }

    pub(super) fn from_lesson(lesson: &Lesson) -> Self {
        Self {
            lesson: lesson.name.into(),
            dials: BTreeMap::new(),
            title: None,
            caption: None,
            curve: Vec::new(),
            level: None,
        }
    }

    /// Returns the lesson's index in [`LESSONS`]. A saved state may name an unknown lesson, which counts as the first.
    pub(super) fn lesson_index(&self) -> usize {
        LESSONS.iter().position(|lesson| lesson.name == self.lesson).unwrap_or(0)
    }

    pub(super) fn lesson(&self) -> &'static Lesson {
        LESSONS[self.lesson_index()]
    }

    fn dials(&self) -> impl Iterator<Item = &'static Dial> + use<> {
        self.lesson().dials.iter().copied().chain(COMMON_DIALS)
    }

    /// Returns every name that [`set`](Self::set) takes.
    pub(super) fn setting_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.dials().map(|dial| dial.name).chain(["preset"])
    }

    /// Returns the dials that the window shows along its foot, for the keys to turn.
    pub(super) fn panel(&self) -> Vec<&'static Dial> {
        let mut panel = self.lesson().dials.to_vec();
        panel.push(&BURN);
        panel
    }

    /// Returns the value that a dial was set to, or else the one that the lesson opens with.
    pub(super) fn get(&self, dial: &Dial) -> f64 {
        // The value is checked again because a saved state may hold anything.
        if let Some(&value) = self.dials.get(dial.name)
            && dial.allows(value)
        {
            return value;
        }
        self.lesson().opening_value(dial)
    }

    /// Reads a dial that is set in milliseconds, and returns seconds.
    pub(super) fn get_s(&self, dial: &Dial) -> f64 {
        self.get(dial) / MS_PER_S
    }

    /// Returns whether a dial with two choices is set to the second.
    pub(super) fn is_on(&self, dial: &Dial) -> bool {
        self.get(dial) > 0.0
    }

    pub(super) fn put(&mut self, dial: &Dial, value: f64) {
        self.dials.insert(dial.name.into(), value);
    }

    pub(super) fn use_preset(&mut self, index: usize) {
        self.dials.retain(|name, _| is_common_dial(name));
        for &(name, value) in self.lesson().presets[index].values {
            if !is_common_dial(name) {
                self.dials.insert(name.into(), value);
            }
        }
    }

    /// Returns the index of the preset that the dials are set to, if there is one.
    pub(super) fn preset(&self) -> Option<usize> {
        let lesson = self.lesson();
        for index in 0..lesson.presets.len() {
            let mut preset = Self::from_lesson(lesson);
            preset.use_preset(index);
            if lesson.dials.iter().all(|dial| preset.get(dial) == self.get(dial)) {
                return Some(index);
            }
        }
        None
    }

    pub(super) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.lesson().title)
    }

    /// Returns the lesson's name and each dial that differs from how the lesson opens, as names and typed values.
    #[cfg(any(test, lab_page))]
    pub(super) fn changes(&self) -> Vec<(&'static str, String)> {
        let mut changes = vec![("lesson", self.lesson.clone())];
        for dial in self.dials() {
            let value = self.get(dial);
            if value != self.lesson().opening_value(dial) {
                changes.push((dial.name, dial.show(value)));
            }
        }
        changes
    }

    /// Lists the lesson's own dials on one line, as they would be typed.
    pub(super) fn settings(&self) -> String {
        let mut settings = Vec::new();
        for dial in self.lesson().dials {
            settings.push(self.setting(dial));
        }
        if !self.curve.is_empty() {
            settings.push("and a load curve".into());
        }
        settings.join("  ")
    }

    fn setting(&self, dial: &Dial) -> String {
        format!("{}={}", dial.name, dial.show(self.get(dial)))
    }
}

fn is_common_dial(name: &str) -> bool {
    COMMON_DIALS.iter().any(|dial| dial.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::dial::Kind;

    #[test]
    fn presets_and_stops_are_values_that_their_dials_take() {
        for mut scenario in LESSONS.map(Scenario::from_lesson) {
            for (index, preset) in scenario.lesson().presets.iter().enumerate() {
                for &(name, value) in preset.values {
                    let is_allowed = scenario.dials().any(|dial| dial.name == name && dial.allows(value));
                    assert!(is_allowed, "{}: {name}", preset.name);
                }
                scenario.use_preset(index);
                assert_eq!(scenario.preset(), Some(index), "{} is the same as an earlier one", preset.name);
            }
            for dial in scenario.dials() {
                let Kind::Number { stops, .. } = dial.kind else { continue };
                assert!(stops.is_sorted() && stops.iter().all(|&stop| dial.allows(stop)), "{}", dial.name);
            }
        }
    }
}
