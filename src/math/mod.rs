//! Arithmetic that gives the same answer on every machine, and the small value types that the whole engine shares.
//!
//! Replays depend on that sameness, so game state holds whole and fixed-point numbers rather than floats. Start with
//! `fixed` for the numbers, and `geometry` for the points and boxes. The other files stand alone: `grid` is a sparse map
//! of cells, `name` a short string that can be copied, `rng` the random numbers, and `spelling` the hints in messages.
//! `accents` and `sorting` are small helpers for text and for lists.

mod accents;
mod fixed;
mod geometry;
mod grid;
mod name;
mod rng;
mod sorting;
mod spelling;

pub(crate) use accents::{composed, decomposed, is_accent, letters, with_accent};
pub use fixed::Fx;
pub use geometry::{Point, Rect, Vec2};
pub(crate) use grid::Grid;
pub use name::Name;
pub use rng::Rng;
pub(crate) use sorting::{sort_by, sort_by_key};
pub(crate) use spelling::nearest;
pub use spelling::{quoted, suggestion};
