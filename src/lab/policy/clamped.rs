//! The fixed-step loop that escapes the spiral of death.

use super::{Fixed, Policy};
use crate::lab::{STEP_S, Stage};

/// The accumulator, with a limit on the time that one frame may make up.
///
/// Without it, a slow frame asks for more updates, which make the next frame slower still. The price is that time past
/// the limit is lost, so an overloaded game runs slow.
pub(in crate::lab) struct Clamped {
    fixed: Fixed,
    max_elapsed_s: f64,
}

impl Clamped {
    pub(in crate::lab) fn new(max_updates: f64) -> Self {
        Self { fixed: Fixed::default(), max_elapsed_s: max_updates * STEP_S }
    }
}

impl Policy for Clamped {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        self.fixed.frame(elapsed_s.min(self.max_elapsed_s), stage);
    }
}
