//! How the lab looks: its colours, art and charts.
//!
//! Lessons draw themselves with these parts. A [`Plot`] draws on any [`Surface`], so the same chart goes to the window
//! or, in a [`Figure`], to a file. Nothing here knows about lessons or dials.

mod art;
mod axis;
mod figure;
mod lane;
mod plot;
mod style;
mod surface;
mod svg;

pub(super) use art::{
    COARSE_PIXEL, COARSE_SCREEN, FIELD, MONITOR, MONITOR_GROUND_HEIGHT, MOVER_WIDTH, RUN_FRAME_MS, animation_age, rom,
    running_fox, square_name,
};
pub(super) use figure::Figure;
pub(super) use lane::{Lane, below_lanes, explain_race};
pub(super) use plot::{Plot, Series};
pub(super) use style::{CONTENT, GOLD, Hue, INK, LARGE, PALE, PAPER, SCREEN, SLATE, SMALL, TextStyle};
pub(super) use surface::Surface;
