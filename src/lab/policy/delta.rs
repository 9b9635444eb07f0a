//! The variable-step loop.

use super::Policy;
use crate::lab::Stage;

/// Variable delta time: one update for each frame, as long as the frame was.
///
/// The game keeps time at any frame rate. The price is that the frame rate gets into the physics.
pub(in crate::lab) struct Delta;

impl Policy for Delta {
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage) {
        stage.update(elapsed_s);
    }
}
