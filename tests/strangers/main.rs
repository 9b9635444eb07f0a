//! Other people's levels under rules 2, each mechanism on a small map of our own.

mod cast;
mod corrections;
mod ends;
mod folders;
mod ground;
mod hero;
mod looks;
mod sketch;
#[path = "../support/mod.rs"]
mod support;
