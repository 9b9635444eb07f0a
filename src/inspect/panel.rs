//! The column of text beside the picture.

use std::fmt::Display;

use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color, rows};

pub(super) const COLUMNS: i32 = 29;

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

/// How much the font is enlarged on a canvas of some size.
pub(crate) fn text_unit(size: Point) -> i32 {
    (size.x / 480).min(size.y / 350).max(1)
}

/// Where the game's screen lies on the canvas.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub area: Rect,
    pub screen: Point,
}

impl View {
    pub(super) fn point(&self, at: Point) -> Point {
        let scaled = |at: i32, shown: i32, own: i32| (at.clamp(-1 << 14, 1 << 14) * shown).div_euclid(own);
        self.area.corner()
            + Point::new(scaled(at.x, self.area.w, self.screen.x), scaled(at.y, self.area.h, self.screen.y))
    }

    pub(super) fn rect(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner());
        Rect::at(corner, self.point(rect.corner() + rect.size()) - corner)
    }
}

pub(super) struct Panel<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    /// What is still free, above the footer.
    pub free: Rect,
}

impl<'a, 'b> Panel<'a, 'b> {
    pub(super) fn new(canvas: &'a mut Canvas<'b>, area: Rect) -> Self {
        Self { free: Rect { h: area.h - 3 * canvas.pitch().y, ..area }, canvas }
    }

    /// Takes a strip off the top of the free room, if there is that much.
    pub(super) fn take(&mut self, height: i32) -> Option<Rect> {
        let strip = Some(Rect { h: height, ..self.free }).filter(|_| height <= self.free.h)?;
        self.free.y = strip.bottom();
        self.free.h -= height;
        Some(strip)
    }

    pub(super) fn gap(&mut self) {
        self.take(self.canvas.pitch().y / 2);
    }

    pub(super) fn heading(&mut self, text: impl Display) {
        self.say(ink::GOLD, text);
        self.gap();
    }

    /// Writes text, in as many rows as it needs.
    pub(super) fn say(&mut self, color: Color, text: impl Display) {
        for row in rows(&text.to_string(), COLUMNS as usize) {
            if let Some(strip) = self.take(self.canvas.pitch().y) {
                self.canvas.text(strip.corner(), color, row);
            }
        }
    }

    /// A name at the left and a value at the right.
    pub(super) fn pair(&mut self, name: impl Display, color: Color, value: impl Display) {
        let (Some(strip), value) = (self.take(self.canvas.pitch().y), value.to_string()) else { return };
        let width = value.chars().count() as i32;
        self.canvas.text(
            strip.corner(),
            ink::DIM,
            format_args!("{:.*}", (COLUMNS - width - 1).max(0) as usize, name.to_string()),
        );
        self.canvas.text(Point::new(strip.right() - width * self.canvas.pitch().x, strip.y), color, value);
    }

    /// A [`pair`](Self::pair) after a square of colour.
    pub(super) fn key(&mut self, color: Color, name: &str, value: impl Display) {
        let unit = self.canvas.unit;
        if self.free.h >= self.canvas.pitch().y {
            self.canvas.fill(Rect::new(self.free.x, self.free.y + 2 * unit, 7 * unit, 7 * unit), color);
        }
        self.pair(format_args!("  {name}"), ink::PAPER, value);
    }

    /// Draws on the game's picture, and nowhere else.
    pub(super) fn over(&mut self, view: View, draw: impl FnOnce(&mut Canvas)) {
        self.canvas.clip = view.area;
        draw(self.canvas);
        self.canvas.clip = self.canvas.bounds();
    }

    pub(super) fn footer(&mut self, layers: usize, hidden: u32, hides_sprites: bool) {
        let pitch = self.canvas.pitch();
        let shade = |hidden: bool| if hidden { ink::SLATE } else { ink::PAPER };
        let top = Point::new(self.free.x, self.free.bottom() + pitch.y);
        let mut at = self.canvas.text(top, ink::DIM, "Layers ");
        for layer in 0..layers.min(9) {
            at = self.canvas.text(at, shade(hidden >> layer & 1 != 0), layer + 1);
        }
        at = self.canvas.text(at, ink::DIM, "  Sprites ");
        self.canvas.text(at, shade(hides_sprites), 0);
        self.canvas.text(top + Point::new(0, pitch.y), ink::SLATE, "Digits toggle   F1 all keys");
    }
}
