//! Text and boxes, which lie over everything else.

use std::fmt::{self, Display, Write};
use std::ops::Range;
use std::sync::Arc;

use super::font::Glyph;
use super::{Color, Font, over};
use crate::math::{Point, Rect};

const MAX_MARKS: usize = 1024;
const MAX_GLYPHS: usize = 16_384;

/// A piece of text in a frame. `\n` starts a new row.
#[derive(Clone, Debug)]
pub struct Text {
    at: Point,
    glyphs: Range<usize>,
    rows: i32,
    color: Color,
    shadow: Color,
    scale: i32,
    /// How many halves of a row's width lie left of `at`.
    align: i32,
}

impl Text {
    /// The room that one character of the built-in font takes at scale 1.
    pub const CHARACTER_SIZE: Point = Font::PITCH;

    /// Sets the colour, which is white otherwise.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Adds a shadow below and to the right.
    pub fn shadow(&mut self, color: Color) -> &mut Self {
        self.shadow = color;
        self
    }

    /// Enlarges each pixel of the font, from 1 to 64 times.
    pub fn scale(&mut self, scale: i32) -> &mut Self {
        self.scale = scale.clamp(1, 64);
        self
    }

    /// Makes the text's place the middle of its top edge.
    pub fn centered(&mut self) -> &mut Self {
        self.align = 1;
        self
    }

    /// Makes the text's place its top-right corner.
    pub fn right_aligned(&mut self) -> &mut Self {
        self.align = 2;
        self
    }

    fn new(at: Point, glyphs: Range<usize>, rows: i32) -> Self {
        Self { at, glyphs, rows, color: Color::WHITE, shadow: Color::CLEAR, scale: 1, align: 0 }
    }

    fn draw_line(&self, glyphs: &[Option<Glyph>], pitch: Point, y: i32, line: &mut [u32]) {
        for (color, offset) in [(self.shadow, self.scale), (self.color, 0)] {
            let down = i64::from(y) - i64::from(self.at.y) - i64::from(offset);
            if color.a == 0 || !(0..i64::from(self.rows * pitch.y * self.scale)).contains(&down) {
                continue;
            }
            let (dot_row, pixel) = (down as i32 / self.scale, color.pixel());
            let mut rows = glyphs[self.glyphs.clone()].split(Option::is_none);
            let Some(row) = rows.nth((dot_row / pitch.y) as usize) else { continue };
            let width = (row.len() as i32 * pitch.x - 1) * self.scale;
            let left = self.at.x.saturating_add(offset - width * self.align / 2);
            for (glyph, column) in row.iter().flatten().zip(0..) {
                let mut dots = glyph[(dot_row % pitch.y) as usize];
                while dots != 0 {
                    let x = left.saturating_add((column * pitch.x + dots.trailing_zeros() as i32) * self.scale);
                    paint(line, x..x.saturating_add(self.scale), pixel);
                    dots &= dots - 1;
                }
            }
        }
    }
}

fn paint(line: &mut [u32], span: Range<i32>, pixel: u32) {
    let clamp = |x: i32| (x.max(0) as usize).min(line.len());
    let span = clamp(span.start)..clamp(span.end.max(span.start));
    line[span].iter_mut().for_each(|under| *under = over(*under, pixel));
}

enum Mark {
    Box(Rect, u32),
    Text(Text),
}

pub(super) struct Marks {
    pub font: Arc<Font>,
    marks: Vec<Mark>,
    /// `None` ends a row.
    glyphs: Vec<Option<Glyph>>,
    spare: Text,
}

impl Marks {
    pub(super) fn new(font: Arc<Font>) -> Self {
        let (marks, glyphs) = (Vec::with_capacity(MAX_MARKS), Vec::with_capacity(MAX_GLYPHS));
        Self { font, marks, glyphs, spare: Text::new(Point::ZERO, 0..0, 0) }
    }

    pub(super) fn clear(&mut self) {
        self.marks.clear();
        self.glyphs.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    pub(super) fn fill(&mut self, area: Rect, color: Color) {
        if self.marks.len() < MAX_MARKS {
            self.marks.push(Mark::Box(area, color.pixel()));
        }
    }

    pub(super) fn text(&mut self, at: Point, text: &dyn Display) -> &mut Text {
        if self.marks.len() < MAX_MARKS {
            let start = self.glyphs.len();
            // The only error is that of a full buffer, and then the text ends there.
            let _ = write!(self, "{text}");
            let rows = self.glyphs[start..].split(Option::is_none).count() as i32;
            if let Mark::Text(text) = self.marks.push_mut(Mark::Text(Text::new(at, start..self.glyphs.len(), rows))) {
                return text;
            }
        }
        &mut self.spare
    }

    pub(super) fn draw_line(&self, y: i32, line: &mut [u32]) {
        for mark in &self.marks {
            match mark {
                Mark::Box(area, pixel) if (area.y..area.bottom()).contains(&y) => {
                    paint(line, area.x..area.right(), *pixel)
                }
                Mark::Box(..) => {}
                Mark::Text(text) => text.draw_line(&self.glyphs, self.font.pitch, y, line),
            }
        }
    }
}

impl Write for Marks {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.glyphs.len() == MAX_GLYPHS {
                return Err(fmt::Error);
            }
            self.glyphs.push((character != '\n').then(|| self.font.glyph(character)));
        }
        Ok(())
    }
}
