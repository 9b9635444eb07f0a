//! The fixed-step loop, on which the clamped, interpolated and extrapolated loops are built.

use super::Policy;
use crate::lab::{EPSILON_S, STEP_S, Stage};

/// The fixed-step accumulator: real time goes in, and comes out in whole steps.
///
/// The game keeps time and every run is the same. The price is judder: unless the frame rate divides the step rate,
/// some frames get more updates than others.
#[derive(Default)]
pub(in crate::lab) struct Fixed {
    /// This much real time has not yet been covered by an update.
    pub accumulator_s: f64,
}

impl Policy for Fixed {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.accumulator_s += elapsed_s;
        // Without the epsilon, rounding would turn an even 3, 3, 3 into 2, 4, 3.
        while self.accumulator_s >= STEP_S - EPSILON_S {
            stage.update(STEP_S);
            self.accumulator_s -= STEP_S;
        }
    }
}
