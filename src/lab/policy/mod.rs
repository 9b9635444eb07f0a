//! Ways for a game loop to turn real time into updates, one to a file.
//!
//! Each is a [`Policy`]. A lesson runs several of them on the same simulated machine, each driving a [`Stage`] of its
//! own, and shows the results side by side. Each policy's comment says what it gains and what it pays.

mod average;
mod clamped;
mod delta;
mod extrapolated;
mod fixed;
mod frame;
mod governed;
mod interpolated;

pub(super) use average::Average;
pub(super) use clamped::Clamped;
pub(super) use delta::Delta;
pub(super) use extrapolated::Extrapolated;
pub(super) use fixed::Fixed;
pub(super) use frame::FrameCounted;
pub(super) use governed::Governed;
pub(super) use interpolated::Interpolated;

use super::Stage;

/// The body of a game loop: it is told how much real time has passed, and decides how the game advances.
///
/// ```
#[doc = include_str!("../../../examples/policy.rs")]
/// ```
pub trait Policy {
    /// Runs one frame, `elapsed_s` seconds after the one before.
    fn frame(&mut self, elapsed_s: f64, stage: &mut Stage);

    /// Returns how many seconds to sleep after a frame whose work took `work_s`. By default the loop does not sleep.
    fn wait_s(&mut self, _work_s: f64) -> f64 {
        0.0
    }
}
