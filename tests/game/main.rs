//! The stock platformer, played through its buttons.

mod camera;
mod commands;
mod hero;
mod physics;
mod showcases;
mod strangers;
#[path = "../support/mod.rs"]
mod support;
mod wiring;
