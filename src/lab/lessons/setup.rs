//! What a lesson is given to simulate.

use std::slice;

use crate::lab::hero::Keys;
use crate::lab::workload::Workload;
use crate::lab::{Clock, Scenario};

/// The times of a million frames can add up to this much too much, through rounding.
const MAX_DRIFT_S: f64 = 1e-6;

pub(in crate::lab) struct Setup<'a> {
    pub scenario: &'a Scenario,
    /// The run covers this much real time.
    pub seconds: f64,
    pub clock: Option<&'a Clock>,
    /// In live play, each change of the keys and its time stands in for the recording.
    pub live_keys: Option<&'a [(f64, Keys)]>,
    /// While the window burns real time, its measured frames stand in for the simulated load.
    pub real_frames_s: Option<&'a [f64]>,
}

impl<'a> Setup<'a> {
    pub(in crate::lab) fn new(scenario: &'a Scenario, seconds: f64, clock: Option<&'a Clock>) -> Self {
        Self { scenario, seconds, clock, live_keys: None, real_frames_s: None }
    }

    /// Returns the work of each frame, from the first on.
    pub(super) fn frame_work(&self) -> FrameWork<'a> {
        match self.real_frames_s {
            Some(frames_s) => FrameWork::Measured(frames_s.iter()),
            None => FrameWork::Simulated(Workload::new(self.scenario)),
        }
    }

    /// Returns whether a moment is part of the run.
    pub(super) fn includes(&self, at_s: f64) -> bool {
        at_s <= self.seconds + MAX_DRIFT_S
    }
}

/// The work of one frame after another, in seconds.
pub(super) enum FrameWork<'a> {
    Simulated(Workload<'a>),
    Measured(slice::Iter<'a, f64>),
    Constant(f64),
}

impl FrameWork<'_> {
    /// Returns the work of the next frame, which starts at `now_s`. Only measured frames ever run out.
    pub(super) fn next_s(&mut self, now_s: f64) -> Option<f64> {
        match self {
            Self::Simulated(workload) => Some(workload.next_s(now_s)),
            Self::Measured(frames_s) => frames_s.next().copied(),
            Self::Constant(work_s) => Some(*work_s),
        }
    }
}
