//! How the lab looks: its colours, art, charts and controls.

mod art;
mod figure;
mod lane;
mod plot;
mod screen;
mod surface;

pub(super) use art::{MONITOR, MOVER_WIDTH, rom};
pub(super) use figure::Figure;
pub(super) use lane::{Lane, below_lanes, explain_race};
pub(super) use plot::{Plot, Series};
pub(super) use screen::{CONTENT, Status, menu, surround};
pub(super) use surface::{LARGE, SMALL, Stroke, Surface};

use crate::math::{Name, Point};
use crate::ppu::Color;

const SCREEN: Point = Point::new(640, 360);

pub(super) const INK: Color = Color::hex(0x241a33);
pub(super) const PAPER: Color = Color::hex(0xfffaf0);
pub(super) const SLATE: Color = Color::hex(0x575680);
pub(super) const PALE: Color = Color::hex(0xaeb6cf);
pub(super) const GOLD: Color = Color::hex(0xffc93f);

/// The colour of a series. The first four are a dark and a light blue and a dark and a light orange: they differ in
/// lightness and from blue to yellow, which the common kinds of colour blindness leave alone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hue {
    Navy,
    Rust,
    Sky,
    Amber,
    Black,
    Grey,
}

impl Hue {
    pub(super) const ALL: [Self; 6] = [Self::Navy, Self::Rust, Self::Sky, Self::Amber, Self::Black, Self::Grey];

    pub(super) fn color(self) -> Color {
        Color::hex([0x14509b, 0xb8430f, 0x56b4e9, 0xe69f00, 0x241a33, 0x7f83a8][self as usize])
    }

    /// What can be read on top of it.
    pub(super) fn text(self) -> Color {
        if matches!(self, Self::Sky | Self::Amber) { INK } else { PAPER }
    }

    /// The name of the picture that draws an upright stretch of a line.
    fn pen(self, length: i32) -> Name {
        Name::new(&format!("pen-{}-{length}", self as usize))
    }
}
