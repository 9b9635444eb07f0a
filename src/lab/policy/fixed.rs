use super::Policy;
use crate::lab::{SLACK_S, STEP_S, Stage};

/// The fixed-step accumulator: real time goes in, and comes out in whole steps.
///
/// The game keeps time and every run is the same. The price is judder: unless the frame rate divides the step rate,
/// some frames get more updates than others.
#[derive(Default)]
pub(in crate::lab) struct Fixed {
    /// Real time that no update has covered yet.
    pub owed_s: f64,
}

impl Policy for Fixed {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.owed_s += elapsed_s;
        // Without the slack, rounding would turn an even 3, 3, 3 into 2, 4, 3.
        while self.owed_s >= STEP_S - SLACK_S {
            stage.update(STEP_S);
            self.owed_s -= STEP_S;
        }
    }
}
