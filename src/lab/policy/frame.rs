//! The frame-counted loop.

use super::Policy;
use crate::lab::{STEP_S, Stage};

/// One update for each frame, as on the old consoles.
///
/// Every run is the same, since no update ever sees a clock. The price is that the frame rate is the game's speed.
pub(in crate::lab) struct FrameCounted;

impl Policy for FrameCounted {
    fn frame(&mut self, _elapsed_s: f64, stage: &mut Stage) {
        stage.update(STEP_S);
    }
}
