//! The lab's state as the query of a link, and back.

use super::Lab;
use crate::lab::dial::Dial;
use crate::lab::{LabError, Scenario};
use crate::math::sort_by_key;

/// A link that has this opens paused, at that many seconds.
const MOMENT: Dial = Dial::number("at", "Paused at, s", 0.0, 0.0..=3600.0, &[]);
/// Sites add words of their own to a link, to learn where it was followed from. Those begin in these ways.
const TRACKERS: [&str; 6] = ["utm_", "fbclid", "gclid", "mc_", "msclkid", "igsh"];

impl Lab {
    /// Opens as a link's names and values say. What cannot be followed is left out, and given back as errors.
    pub(crate) fn from_link(pairs: &[[String; 2]]) -> (Self, Vec<LabError>) {
        let mut pairs = pairs.to_vec();
        pairs.retain(|[name, _]| !TRACKERS.iter().any(|tracker| name.starts_with(tracker)));
        // A preset sets many dials, so it goes before the others, which change it.
        sort_by_key(&mut pairs, |[name, _]| (name != "lesson", name != "preset"));
        let Some(([first_name, lesson], settings)) = pairs.split_first() else { return (Self::default(), Vec::new()) };
        let named = crate::lab::names::find("word that a link can begin with", first_name, ["lesson"]);
        let mut scenario = match named.and_then(|_| Scenario::new(lesson)) {
            Ok(scenario) => scenario,
            Err(error) => return (Self::default(), vec![error]),
        };

        let mut errors = Vec::new();
        let mut moment_s = None;
        for [name, value] in settings {
            if name == MOMENT.name {
                match MOMENT.parse(value) {
                    Ok(at_s) => moment_s = Some(at_s),
                    Err(error) => errors.push(error),
                }
            } else if let Err(error) = scenario.set(name, value) {
                errors.push(error);
            }
        }
        let mut lab = Self::new(scenario);
        if let Some(moment_s) = moment_s {
            lab.paused = true;
            lab.now_s = moment_s.min(lab.length_s());
        }
        (lab, errors)
    }

    /// Returns the lesson, those of its dials that have been turned, and the moment if it is paused. The menu has none.
    pub(crate) fn link(&self) -> Vec<(&'static str, String)> {
        if self.in_menu {
            return Vec::new();
        }
        let mut link = self.scenario().changes();
        if self.paused && !self.warns && self.is_repeatable() {
            // It is rounded up, or the link could open just before the frame that a step has stopped on.
            link.push((MOMENT.name, ((self.now_s * 1e6 - 1e-3).ceil().abs() / 1e6).to_string()));
        }
        link
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::console::Console;
    use crate::input::{Button, Input};

    fn open(query: &str) -> (Lab, Vec<String>) {
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let pairs = Vec::from_iter(pairs.map(|(name, value)| [name.to_owned(), value.to_owned()]));
        let (lab, errors) = Lab::from_link(&pairs);
        (lab, errors.iter().map(LabError::to_string).collect())
    }

    fn query(lab: &Lab) -> String {
        Vec::from_iter(lab.link().iter().map(|(name, value)| format!("{name}={value}"))).join("&")
    }

    #[test]
    fn a_link_keeps_the_frame_that_a_step_stopped_on() {
        let mut console = Console::new(Lab::rom(), open("fps=45&lesson=loops&utm_source=class").0);
        for _ in 0..13 {
            console.step(Button::B);
            console.step(Input::NONE);
        }
        assert_eq!(query(console.game()), "lesson=loops&fps=45&at=0.288889");

        let (again, errors) = open(&query(console.game()));
        assert_eq!((query(&again), errors), (query(console.game()), Vec::new()));
        let mut again = Console::new(Lab::rom(), again);
        again.step(Input::NONE);
        assert!(again.screenshot() == console.screenshot());
    }

    #[test]
    fn what_is_misspelt_is_named_and_the_rest_is_followed() {
        let (lab, errors) = open("lesson=loops&fsp=30&spike-ms=50&at=soon");
        assert_eq!(query(&lab), "lesson=loops&spike-ms=50");
        assert!(errors[0].starts_with("`fsp` is no dial of loops; did you mean `fps`?"), "{errors:?}");
        assert!(errors[1].starts_with("`at` cannot be `soon`"), "{errors:?}");
        assert!(open("lesson=lops").1[0].contains("did you mean `loops`?"));
        assert!(open("leson=loops").1[0].contains("did you mean `lesson`?"));
    }
}
