//! The description that each lesson gives of itself.

use super::setup::Setup;
use super::simulation::Simulation;
use crate::lab::Scenario;
use crate::lab::dial::Dial;

pub(in crate::lab) struct Lesson {
    /// This is what a command line or a scenario file calls the lesson.
    pub name: &'static str,
    pub title: &'static str,
    /// This says what to watch, in the 52 characters that fit the screen in large type.
    pub caption: &'static str,
    pub dials: &'static [&'static Dial],
    /// The lesson opens with the first of these.
    pub presets: &'static [Preset],
    pub frame_source: FrameSource,
    /// Returns a frame's work before jitter, spikes and the load curve are added.
    pub usual_work_s: fn(&Scenario) -> f64,
    /// Returns the most frames that one loop can have in a second, so that too long a run can be refused.
    pub max_fps: fn(&Scenario) -> f64,
    pub simulate: fn(&Setup) -> Box<dyn Simulation>,
}

/// A named setting of a lesson's dials.
pub(in crate::lab) struct Preset {
    pub name: &'static str,
    /// Each is the name of a dial and its value. A dial that is left out has the value that the lesson opens with.
    pub values: &'static [(&'static str, f64)],
}

/// Where a lesson's frame times come from.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lab) enum FrameSource {
    /// All loops are given the same work, so the window's real frames can stand in for it.
    Shared,
    /// Each loop's own behaviour decides them.
    PerLoop,
    /// The lesson simulates no frames.
    None,
}

impl Lesson {
    pub(in crate::lab) fn preset_names(&self) -> Vec<&'static str> {
        self.presets.iter().map(|preset| preset.name).collect()
    }

    /// Returns the value that a dial has when the lesson opens.
    pub(in crate::lab) fn opening_value(&self, dial: &Dial) -> f64 {
        for &(name, value) in self.presets[0].values {
            if name == dial.name {
                return value;
            }
        }
        dial.default
    }
}
