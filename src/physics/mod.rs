//! Moves boxes through a level and its moving solids.
//!
//! A box moves a whole pixel at a time, one axis after the other, and carries the fraction over to the next move. Every
//! pixel that it enters is tested, so nothing tunnels at any speed.

mod body;
mod ray;
mod space;

pub use body::{Blocking, Body, Contacts};
pub use ray::RayHit;
pub(crate) use space::{Block, Space};
