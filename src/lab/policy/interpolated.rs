//! The fixed-step loop with interpolation.

use super::{Fixed, Policy};
use crate::lab::{STEP_S, Stage};

/// The accumulator, drawing a mix of the last two states.
///
/// Motion is smooth at any frame rate. The price is that the picture is always one step in the past.
#[derive(Default)]
pub(in crate::lab) struct Interpolated {
    fixed: Fixed,
}

impl Policy for Interpolated {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.fixed.frame(elapsed_s, stage);
        // What is left over says how far real time has got into the next step.
        stage.show(self.fixed.accumulator_s / STEP_S);
    }
}
