//! The loop with a frame limiter.

use super::Policy;
use crate::lab::{EPSILON_S, Stage};

/// Frame governing: choose the frame time, and wait until it is true.
///
/// Every step is the same. The price is the time spent waiting, and that a frame which overruns is never made up.
pub(in crate::lab) struct Governed {
    pub period_s: f64,
}

impl Policy for Governed {
    fn frame(&mut self, _elapsed_s: f64, stage: &mut Stage) {
        stage.update(self.period_s);
    }

    fn wait_s(&mut self, work_s: f64) -> f64 {
        // A late frame waits for the end of the next period, as it would for vsync.
        let periods = ((work_s - EPSILON_S) / self.period_s).ceil();
        periods * self.period_s - work_s
    }
}
