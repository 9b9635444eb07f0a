//! Text and filled boxes, which are together called marks and lie over everything else.
//!
//! The display list collects them in [`Marks`], looking up each character's glyph as it is written. `beam` then has them
//! painted onto each finished line, in the order in which they were added.

use std::fmt::{self, Display, Write};
use std::ops::Range;
use std::sync::Arc;

use super::font::Glyph;
use super::{Color, Font, over};
use crate::math::{Point, Rect};

const MAX_MARKS: usize = 1024;
const MAX_GLYPHS: usize = 16_384;
const MAX_TEXT_SCALE: i32 = 64;

/// Which point of a row of text is put at the text's place. Each value is how many halves of the row's width lie to the
/// left of that point.
#[derive(Clone, Copy, Debug)]
enum Align {
    Left = 0,
    Center = 1,
    Right = 2,
}

/// A piece of text in a frame. `\n` starts a new row.
#[derive(Clone, Debug)]
pub struct Text {
    at: Point,
    /// Where its characters are in [`Marks::glyphs`].
    glyphs: Range<usize>,
    rows: i32,
    color: Color,
    shadow: Color,
    scale: i32,
    align: Align,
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
        self.scale = scale.clamp(1, MAX_TEXT_SCALE);
        self
    }

    /// Makes the text's place the middle of its top edge.
    pub fn centered(&mut self) -> &mut Self {
        self.align = Align::Center;
        self
    }

    /// Makes the text's place its top-right corner.
    pub fn right_aligned(&mut self) -> &mut Self {
        self.align = Align::Right;
        self
    }

    fn new(at: Point, glyphs: Range<usize>, rows: i32) -> Self {
        Self { at, glyphs, rows, color: Color::WHITE, shadow: Color::CLEAR, scale: 1, align: Align::Left }
    }

    /// Paints whatever part of the text crosses line `y` of the screen.
    fn draw_line(&self, glyphs: &[Option<Glyph>], pitch: Point, y: i32, line: &mut [u32]) {
        // The shadow is the same text, painted first and moved right and down by one pixel of the font.
        for (color, offset) in [(self.shadow, self.scale), (self.color, 0)] {
            if color.a == 0 {
                continue;
            }
            let lines_down = i64::from(y) - i64::from(self.at.y) - i64::from(offset);
            let height = i64::from(self.rows * pitch.y * self.scale);
            if !(0..height).contains(&lines_down) {
                continue;
            }
            // A dot is one pixel of the font, which covers `scale` pixels of the screen each way.
            let dots_down = lines_down as i32 / self.scale;
            let text_row = (dots_down / pitch.y) as usize;
            let glyph_row = (dots_down % pitch.y) as usize;
            let mut rows = glyphs[self.glyphs.clone()].split(Option::is_none);
            let Some(row) = rows.nth(text_row) else { continue };

            // The gap after the last character is no part of the width.
            let width = (row.len() as i32 * pitch.x - 1) * self.scale;
            let left = self.at.x.saturating_add(offset - width * self.align as i32 / 2);
            let pixel = color.pixel();
            for (glyph, column) in row.iter().flatten().zip(0..) {
                let mut dots = glyph[glyph_row];
                while dots != 0 {
                    // Paint the lowest bit that is set, and then clear it.
                    let dots_across = column * pitch.x + dots.trailing_zeros() as i32;
                    let x = left.saturating_add(dots_across * self.scale);
                    paint(line, x..x.saturating_add(self.scale), pixel);
                    dots &= dots - 1;
                }
            }
        }
    }
}

/// Lays `pixel` over those of `columns` that are on the line.
fn paint(line: &mut [u32], columns: Range<i32>, pixel: u32) {
    let clip = |x: i32| (x.max(0) as usize).min(line.len());
    let start = clip(columns.start);
    let end = clip(columns.end.max(columns.start));
    for under in &mut line[start..end] {
        *under = over(*under, pixel);
    }
}

/// One thing that lies over the frame.
enum Mark {
    Box { area: Rect, pixel: u32 },
    Text(Text),
}

/// The text and boxes of one frame. Whatever is added past the limits is left out.
pub(super) struct Marks {
    pub font: Arc<Font>,
    marks: Vec<Mark>,
    /// The characters of all the texts, one text after another. `None` ends a row.
    glyphs: Vec<Option<Glyph>>,
    /// This is handed out when `marks` is full, so that a game always has a text to adjust. It is never drawn.
    spare: Text,
}

impl Marks {
    pub(super) fn new(font: Arc<Font>) -> Self {
        Self {
            font,
            marks: Vec::with_capacity(MAX_MARKS),
            glyphs: Vec::with_capacity(MAX_GLYPHS),
            spare: Text::new(Point::ZERO, 0..0, 0),
        }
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
            self.marks.push(Mark::Box { area, pixel: color.pixel() });
        }
    }

    /// Adds a text, and returns it so that its style can be set.
    pub(super) fn text(&mut self, at: Point, text: &dyn Display) -> &mut Text {
        if self.marks.len() < MAX_MARKS {
            let start = self.glyphs.len();
            // The only error is that of a full buffer, and then the text ends there.
            let _ = write!(self, "{text}");
            let rows = self.glyphs[start..].split(Option::is_none).count() as i32;
            let mark = Mark::Text(Text::new(at, start..self.glyphs.len(), rows));
            if let Mark::Text(text) = self.marks.push_mut(mark) {
                return text;
            }
        }
        &mut self.spare
    }

    /// Paints every mark that crosses line `y` of the screen.
    pub(super) fn draw_line(&self, y: i32, line: &mut [u32]) {
        for mark in &self.marks {
            match mark {
                Mark::Box { area, pixel } => {
                    if (area.y..area.bottom()).contains(&y) {
                        paint(line, area.x..area.right(), *pixel);
                    }
                }
                Mark::Text(text) => text.draw_line(&self.glyphs, self.font.pitch, y, line),
            }
        }
    }
}

/// Formatting writes straight into the list of glyphs, so showing a number needs no `String`.
impl Write for Marks {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.glyphs.len() == MAX_GLYPHS {
                return Err(fmt::Error);
            }
            let glyph = if character == '\n' { None } else { Some(self.font.glyph(character)) };
            self.glyphs.push(glyph);
        }
        Ok(())
    }
}
