//! Arithmetic that gives the same answer on every machine.

mod fixed;
mod geometry;
mod grid;
mod name;
mod rng;
mod spelling;

pub use fixed::Fx;
pub use geometry::{Point, Rect, Vec2};
pub(crate) use grid::Grid;
pub use name::Name;
pub use rng::Rng;
pub(crate) use spelling::{nearest, quoted, suggestion};
