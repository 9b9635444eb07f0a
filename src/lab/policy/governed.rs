use super::Policy;
use crate::lab::{SLACK_S, Stage};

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
        // A late frame waits for the next beat too, as it would for vsync.
        let beats = ((work_s - SLACK_S) / self.period_s).ceil();
        beats * self.period_s - work_s
    }
}
