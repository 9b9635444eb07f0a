//! Decides how many ticks each displayed frame runs.
//!
//! A game always takes steps of a sixtieth of a second, but displays refresh at many rates. The host tells a [`Pacer`]
//! when each frame starts, and is told how many ticks are due. Nothing here reads a clock, so any display can be
//! simulated.
//!
//! Start with `pacer`. It uses `probe` to measure the display, and `schedule` to keep its queue empty.
//! Names that end in `_s` are in seconds.

mod pacer;
mod probe;
mod schedule;

pub use pacer::{FramePlan, PaceMode, Pacer, Pacing};

/// How many times a second a game is updated.
pub const TICKS_PER_SECOND: u32 = 60;

/// How long one tick lasts.
const TICK_S: f64 = 1.0 / TICKS_PER_SECOND as f64;
