//! The column of text beside the picture.
//!
//! A viewer writes into it from the top down, and whatever no longer fits is left out. Lengths are counted in the
//! canvas's unit, which is the size of one pixel of the font, so that everything grows with the window.

use std::fmt::Display;

use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color, rows};

pub(super) const COLUMNS: i32 = 29;
/// The footer has two rows of text, and an empty one above them.
const FOOTER_ROWS: i32 = 3;
/// Only this many layers have a digit key to hide them.
const LAYER_KEYS: usize = 9;
/// The side of the square of colour in a key, in units.
const KEY_SIDE: i32 = 7;
/// The font is enlarged once for each time that a canvas holds this size.
const SMALLEST_CANVAS: Point = Point::new(480, 350);
/// A point further off the screen than this is brought nearer, so that scaling it cannot overflow.
const MAX_COORDINATE: i32 = 1 << 14;

/// The tools' colours.
pub(crate) mod ink {
    use crate::ppu::Color;

    pub(crate) const DEEP: Color = Color::hex(0x140e1f);
    pub(crate) const INK: Color = Color::hex(0x241a33);
    pub(crate) const SLATE: Color = Color::hex(0x575680);
    pub(crate) const DIM: Color = Color::hex(0xaeb6cf);
    pub(crate) const PAPER: Color = Color::hex(0xfffaf0);
    pub(crate) const GOLD: Color = Color::hex(0xffc93f);
    pub(crate) const ORANGE: Color = Color::hex(0xf5853a);
    pub(crate) const RED: Color = Color::hex(0xff5a64);
    pub(crate) const LIME: Color = Color::hex(0xa6d957);
    pub(crate) const AZURE: Color = Color::hex(0x52b4ea);
    pub(crate) const ORCHID: Color = Color::hex(0xc58af0);
    /// The background of a label that lies over the game's picture.
    pub(crate) const LABEL_PLATE: Color = INK.with_alpha(210);
}

/// Returns how much the font is enlarged on a canvas of some size.
pub(crate) fn text_unit(size: Point) -> i32 {
    (size.x / SMALLEST_CANVAS.x).min(size.y / SMALLEST_CANVAS.y).max(1)
}

/// Where the game's screen lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub area: Rect,
    /// The screen's size in the game's own pixels.
    pub screen: Point,
}

impl View {
    /// Puts the screen in the middle of `room`, enlarged by a whole number, or shrunk if it does not fit even once.
    pub(super) fn fitted(screen: Point, room: Rect) -> Self {
        let scale = (room.w / screen.x).min(room.h / screen.y);
        let size = if scale == 0 {
            let width = room.w.min(screen.x * room.h / screen.y);
            let height = room.h.min(screen.y * room.w / screen.x);
            Point::new(width, height)
        } else {
            screen * scale
        };
        Self { area: Rect::centered_at(room.center(), size), screen }
    }

    /// Converts a point on the game's screen to one on the canvas.
    pub(super) fn point(&self, at: Point) -> Point {
        let x = at.x.clamp(-MAX_COORDINATE, MAX_COORDINATE) * self.area.w;
        let y = at.y.clamp(-MAX_COORDINATE, MAX_COORDINATE) * self.area.h;
        self.area.corner() + Point::new(x.div_euclid(self.screen.x), y.div_euclid(self.screen.y))
    }

    pub(super) fn rect(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner());
        Rect::at(corner, self.point(rect.corner() + rect.size()) - corner)
    }
}

pub(super) struct Panel<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    /// The room that is still free, above the footer.
    pub free: Rect,
}

impl<'a, 'b> Panel<'a, 'b> {
    pub(super) fn new(canvas: &'a mut Canvas<'b>, area: Rect) -> Self {
        Self { free: Rect { h: area.h - FOOTER_ROWS * canvas.pitch().y, ..area }, canvas }
    }

    /// Takes a strip off the top of the free room, if there is that much.
    pub(super) fn take(&mut self, height: i32) -> Option<Rect> {
        if height > self.free.h {
            return None;
        }
        let strip = Rect { h: height, ..self.free };
        self.free.y = strip.bottom();
        self.free.h -= height;
        Some(strip)
    }

    pub(super) fn gap(&mut self) {
        self.take(self.canvas.pitch().y / 2);
    }

    pub(super) fn heading(&mut self, text: impl Display) {
        self.paragraph(ink::GOLD, text);
        self.gap();
    }

    /// Writes text, in as many rows as it needs.
    pub(super) fn paragraph(&mut self, color: Color, text: impl Display) {
        for row in rows(&text.to_string(), COLUMNS as usize) {
            if let Some(strip) = self.take(self.canvas.pitch().y) {
                self.canvas.text(strip.corner(), color, row);
            }
        }
    }

    /// Writes a name at the left and a value at the right. The name is cut short if both do not fit.
    pub(super) fn pair(&mut self, name: impl Display, color: Color, value: impl Display) {
        let pitch = self.canvas.pitch();
        let Some(strip) = self.take(pitch.y) else { return };
        let name = name.to_string();
        let value = value.to_string();
        let value_columns = value.chars().count() as i32;
        let name_columns = (COLUMNS - value_columns - 1).max(0) as usize;
        self.canvas.text(strip.corner(), ink::DIM, format_args!("{name:.name_columns$}"));
        self.canvas.text(Point::new(strip.right() - value_columns * pitch.x, strip.y), color, value);
    }

    /// Writes a [`pair`](Self::pair) after a square of colour, as in the key of a chart.
    pub(super) fn key(&mut self, color: Color, name: &str, value: impl Display) {
        let unit = self.canvas.unit;
        if self.free.h >= self.canvas.pitch().y {
            self.canvas.fill(Rect::new(self.free.x, self.free.y + 2 * unit, KEY_SIDE * unit, KEY_SIDE * unit), color);
        }
        self.pair(format_args!("  {name}"), ink::PAPER, value);
    }

    /// Draws on the game's picture, and nowhere else.
    pub(super) fn over(&mut self, view: View, draw: impl FnOnce(&mut Canvas)) {
        self.canvas.clip = view.area;
        draw(self.canvas);
        self.canvas.clip = self.canvas.bounds();
    }

    /// Shows the digit keys that hide the layers and the sprites, greyed out for those that are hidden.
    pub(super) fn footer(&mut self, layers: usize, hidden_layers: u32, hides_sprites: bool) {
        let pitch = self.canvas.pitch();
        let shade = |hidden: bool| if hidden { ink::SLATE } else { ink::PAPER };
        let top = Point::new(self.free.x, self.free.bottom() + pitch.y);
        let mut at = self.canvas.text(top, ink::DIM, "Layers ");
        for layer in 0..layers.min(LAYER_KEYS) {
            let is_hidden = hidden_layers & (1 << layer) != 0;
            at = self.canvas.text(at, shade(is_hidden), layer + 1);
        }
        at = self.canvas.text(at, ink::DIM, "  Sprites ");
        self.canvas.text(at, shade(hides_sprites), 0);
        self.canvas.text(top + Point::new(0, pitch.y), ink::SLATE, "Digits toggle   F1 all keys");
    }
}
