//! What the fox runs on: the lab's own plank and ledge, or a teacher's level.

mod own;
mod picture;
pub(super) mod plank;
mod route;

pub(super) use own::OwnLevel;
pub(super) use plank::Plank;

use super::hero::{Hero, Keys};
use crate::math::{Point, Rect};

/// Some ground with a start and a flag, and a recorded player who gets from the one to the other.
pub(super) trait Course {
    fn bounds(&self) -> Rect;

    /// Returns where the fox's feet start.
    fn start(&self) -> Point;

    /// Returns how many times his usual size he is here. His speeds and gravity grow with him.
    fn size(&self) -> f64 {
        1.0
    }

    /// Returns what the recorded player does now. That player goes by the game's own clock, as one who watches the
    /// screen does.
    fn recorded_keys(&self, hero: &Hero) -> Keys;

    /// Whether the recorded player has long since run out of things to press.
    fn has_recording_ended(&self, _hero: &Hero) -> bool {
        false
    }

    /// Moves him sideways.
    fn run(&self, hero: &mut Hero, dx: f64);

    /// Moves him down, or up if `dy` is negative, and returns whether he is now on the ground.
    ///
    /// Here is his second fault: only the place where he ends up counts, so a long step carries him through thin ground.
    fn fall(&self, hero: &mut Hero, dy: f64) -> bool;

    fn is_at_flag(&self, hero: &Hero) -> bool;

    /// Whether he has come to grief.
    fn is_lost(&self, hero: &Hero, landed: bool) -> bool;
}
