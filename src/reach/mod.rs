//! Works out where a hero can stand and get to, without playing the level.
//!
//! The importer uses this to choose between ways of reading a map, and the solver to know which way to try first. It is
//! a model of the kit's movement that is some thousand times quicker than the real thing, and right to within about a
//! quarter of a tile.
//!
//! - `course` cuts the level into cells, and says what a hero whose feet are in one would meet.
//! - `fixtures` adds what the level's objects do for a route: lifts, springs, crates, doors and keys.
//! - `flight` is the curve of a jump, for a hero with some [`Moves`].
//! - `search` spreads out from the start, one jump after another, and gives a [`Survey`]. `queue` says which jump
//!   is next.
//!
//! What it finds decides how maps play, so it is part of the rules. It counts steps and never seconds.

mod course;
mod fixtures;
mod flight;
mod queue;
mod search;
mod survey;

pub(crate) use course::Course;
pub(crate) use flight::Moves;
pub(crate) use survey::{Foothold, Survey};
