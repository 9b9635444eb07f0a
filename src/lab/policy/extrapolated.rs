//! The fixed-step loop with extrapolation.

use super::{Fixed, Policy};
use crate::lab::{STEP_S, Stage};

/// The accumulator, drawing where things will be if they carry on as they are.
///
/// Motion is smooth and the picture is on time. The price is a wrong guess at every landing: the fox sinks into the floor.
#[derive(Default)]
pub(in crate::lab) struct Extrapolated {
    fixed: Fixed,
}

impl Policy for Extrapolated {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.fixed.frame(elapsed_s, stage);
        // 1 is the newest state, so anything more lies in the future.
        stage.show(1.0 + self.fixed.accumulator_s / STEP_S);
    }
}
