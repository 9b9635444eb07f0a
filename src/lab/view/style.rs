//! The lab's layout, colours and styles of text and line.

use crate::math::{Point, Rect};
use crate::ppu::{Color, Text};

pub(in crate::lab) const SCREEN: Point = Point::new(640, 360);
/// A lesson draws in this part of the screen, between the header and the dials.
pub(in crate::lab) const CONTENT: Rect = Rect::new(0, 44, SCREEN.x, 270);

pub(in crate::lab) const INK: Color = Color::hex(0x241a33);
pub(in crate::lab) const PAPER: Color = Color::hex(0xfffaf0);
pub(in crate::lab) const SLATE: Color = Color::hex(0x575680);
pub(in crate::lab) const PALE: Color = Color::hex(0xaeb6cf);
pub(in crate::lab) const GOLD: Color = Color::hex(0xffc93f);

/// The colour of a series. The first four are a dark and a light blue and a dark and a light orange: they differ in
/// lightness and from blue to yellow, which the common kinds of colour blindness leave alone.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lab) enum Hue {
    Navy,
    Rust,
    Sky,
    Amber,
    Black,
    Grey,
}

impl Hue {
    pub(super) const ALL: [Self; 6] = [Self::Navy, Self::Rust, Self::Sky, Self::Amber, Self::Black, Self::Grey];

    pub(in crate::lab) fn color(self) -> Color {
        match self {
            Self::Navy => Color::hex(0x14509b),
            Self::Rust => Color::hex(0xb8430f),
            Self::Sky => Color::hex(0x56b4e9),
            Self::Amber => Color::hex(0xe69f00),
            Self::Black => INK,
            Self::Grey => Color::hex(0x7f83a8),
        }
    }

    /// Returns a colour for text that can be read on top of this one.
    pub(in crate::lab) fn text_color(self) -> Color {
        if matches!(self, Self::Sky | Self::Amber) { INK } else { PAPER }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::lab) enum Stroke {
    /// The line has this width in a file. In the window, all lines have the same width.
    Solid(f64),
    Dashed,
}

/// Which part of a text lies at the position that it is drawn at.
#[derive(Clone, Copy)]
pub(in crate::lab) enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy)]
pub(in crate::lab) struct TextStyle {
    pub color: Color,
    pub scale: i32,
    pub align: Align,
}

pub(in crate::lab) const SMALL: TextStyle = TextStyle { color: INK, scale: 1, align: Align::Left };
pub(in crate::lab) const LARGE: TextStyle = TextStyle { scale: 2, ..SMALL };

impl TextStyle {
    pub(in crate::lab) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(in crate::lab) fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub(in crate::lab) fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    pub(in crate::lab) fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * Text::CHARACTER_SIZE.x * self.scale
    }

    /// Returns where a text starts when it is aligned at `x`.
    pub(super) fn left_edge(self, x: i32, text: &str) -> i32 {
        // The blank column after the last letter does not count.
        let visible_width = self.width(text) - self.scale;
        match self.align {
            Align::Left => x,
            Align::Center => x - visible_width / 2,
            Align::Right => x - visible_width,
        }
    }
}
