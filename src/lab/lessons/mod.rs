//! The lessons, and the parts that they share.
//!
//! Each lesson has a [`Lesson`] that lists its dials and presets. Given a [`Setup`], it runs a few variants of a loop
//! on a simulated machine, from start to end, and returns a [`Simulation`]. That record can then be drawn as it was at
//! any moment, or written out as a table and a chart.

mod csv;
mod lesson;
mod run;
mod setup;
mod simulation;
mod swap_chain;

mod dice;
mod displays;
mod frameless;
mod latency;
mod load;
mod loops;
mod network;
mod smoothing;
mod spiral;
mod vsync;

pub(super) use lesson::{FrameSource, Lesson};
pub(super) use load::LESSON as LOAD;
pub(super) use loops::{INPUT, LESSON as LOOPS, simulate_with_policy as loops_with_policy};
pub(super) use setup::Setup;
pub(super) use simulation::{Simulation, SummaryLine};

/// These are the lessons in the order of the menu.
pub(super) const LESSONS: [&Lesson; 10] = [
    &loops::LESSON,
    &smoothing::LESSON,
    &spiral::LESSON,
    &vsync::LESSON,
    &displays::LESSON,
    &latency::LESSON,
    &load::LESSON,
    &dice::LESSON,
    &frameless::LESSON,
    &network::LESSON,
];
