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

pub(super) use art::{FIELD, MONITOR, MOVER_WIDTH, animation_age, rom};
pub(super) use figure::Figure;
pub(super) use lane::{Lane, below_lanes, explain_race};
pub(super) use plot::{Plot, Series};
pub(super) use style::{CONTENT, GOLD, Hue, INK, LARGE, PALE, PAPER, SCREEN, SLATE, SMALL, TextStyle};
pub(super) use surface::Surface;
