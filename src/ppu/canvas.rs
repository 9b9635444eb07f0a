//! Draws straight onto a finished picture, for overlays and tools.
//!
//! Nothing here is part of a game's frame: it bypasses the display list, and no limit of the profile applies to it.

use std::fmt::{self, Display, Write};

use super::pixel::{is_opaque, over};
use super::{Bitmap, Color, Font, Glyph};
use crate::math::{Point, Rect, letters};

/// A line is drawn in at most this many steps, however far apart its ends are.
const MAX_LINE_STEPS: i32 = 1 << 14;

/// A frame of premultiplied RGBA bytes, with methods that draw shapes and text on it.
pub(crate) struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    pub size: Point,
    /// How many pixels across make one pixel of the font. It is also the thickness of lines.
    pub unit: i32,
    /// Nothing is drawn outside this box.
    pub clip: Rect,
    font: &'a Font,
}

impl<'a> Canvas<'a> {
    /// Wraps a frame of the given size. If `frame` is too short, the canvas has only as many rows as it holds.
    pub(crate) fn new(frame: &'a mut [u8], size: Point, unit: i32, font: &'a Font) -> Self {
        let (pixels, _) = frame.as_chunks_mut();
        let rows_held = (pixels.len() / size.x.max(1) as usize) as i32;
        let size = Point::new(size.x, size.y.min(rows_held));
        Self { pixels, size, unit, clip: Rect::at(Point::ZERO, size), font }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// Returns the room that a character takes.
    pub(crate) fn pitch(&self) -> Point {
        self.font.pitch * self.unit
    }

    /// Returns the width of one row of text.
    pub(crate) fn text_width(&self, row: &str) -> i32 {
        self.font.width(row).saturating_mul(self.unit)
    }

    /// Clips `area`, and returns each of its rows of pixels together with the place where that row starts.
    fn clipped_rows(&mut self, area: Rect) -> impl Iterator<Item = (Point, &mut [[u8; 4]])> {
        let clipped = area.intersection(self.clip).intersection(self.bounds());
        // An empty box may lie anywhere, so its edges are not safe to index with.
        let area = if clipped.is_empty() { Rect::default() } else { clipped };
        let all_rows = self.pixels.chunks_exact_mut(self.size.x.max(1) as usize);
        let rows = all_rows.skip(area.y as usize).zip(area.y..area.bottom());
        rows.map(move |(row, y)| (Point::new(area.x, y), &mut row[area.x as usize..area.right() as usize]))
    }

    /// Lays a colour over a box.
    pub(crate) fn fill(&mut self, area: Rect, color: Color) {
        let pixel = color.pixel();
        for (_, row) in self.clipped_rows(area) {
            if color.a == 255 {
                row.fill(pixel.to_le_bytes());
            } else {
                for under in row {
                    *under = over(u32::from_le_bytes(*under), pixel).to_le_bytes();
                }
            }
        }
    }

    /// Draws a border just inside a box.
    pub(crate) fn outline(&mut self, area: Rect, color: Color) {
        let Rect { x, y, w, h } = area;
        let unit = self.unit;
        let top = Rect::new(x, y, w, unit);
        let bottom = Rect::new(x, y + h - unit, w, unit);
        // The sides stop short of the corners, where a translucent colour would otherwise be laid twice.
        let left = Rect::new(x, y + unit, unit, h - 2 * unit);
        let right = Rect::new(x + w - unit, y + unit, unit, h - 2 * unit);
        for side in [top, bottom, left, right] {
            self.fill(side, color);
        }
    }

    /// Draws a straight line, as a dot for each pixel along its longer axis.
    pub(crate) fn line(&mut self, from: Point, to: Point, color: Color) {
        let delta = to - from;
        let dot_size = Point::splat(self.unit);
        let longer_axis = delta.x.abs().max(delta.y.abs());
        let steps = i64::from(longer_axis.clamp(1, MAX_LINE_STEPS));
        for step in 0..=steps {
            let travelled = |length: i32| (i64::from(length) * step / steps) as i32;
            let center = from + Point::new(travelled(delta.x), travelled(delta.y));
            self.fill(Rect::centered_at(center, dot_size), color);
        }
    }

    /// Stretches a picture of `size` over `area`, without smoothing. `pixel` gives the picture's pixels one at a time.
    pub(crate) fn stretch(&mut self, area: Rect, size: Point, pixel: impl Fn(Point) -> u32) {
        for (start, row) in self.clipped_rows(area) {
            let source_y = (start.y - area.y) * size.y / area.h;
            for (under, x) in row.iter_mut().zip(start.x - area.x..) {
                let source = pixel(Point::new(x * size.x / area.w, source_y));
                let result = if is_opaque(source) { source } else { over(u32::from_le_bytes(*under), source) };
                *under = result.to_le_bytes();
            }
        }
    }

    /// Shows a bitmap in the middle of a box. One that fits is enlarged by a whole factor, and any other is shrunk.
    pub(crate) fn thumbnail(&mut self, area: Rect, bitmap: &Bitmap) {
        let size = Point::new(bitmap.size().x.max(1), bitmap.size().y.max(1));
        let whole_scale = (area.w / size.x).min(area.h / size.y);
        let shown_size = if whole_scale == 0 {
            let width = area.w.min(size.x * area.h / size.y);
            let height = area.h.min(size.y * area.w / size.x);
            Point::new(width, height)
        } else {
            size * whole_scale
        };
        self.stretch(Rect::centered_at(area.center(), shown_size), bitmap.size(), |at| bitmap.pixel(at));
    }

    /// Writes one row of text, and returns where the next character would go.
    pub(crate) fn text(&mut self, at: Point, color: Color, text: impl Display) -> Point {
        let mut writer = TextWriter { canvas: self, at, color };
        // The writer gives an error at the right edge, which only ends the text early.
        let _ = write!(writer, "{text}");
        writer.at
    }

    /// Writes text on a box of the colour `plate`, for where the picture behind may be anything. The label is moved if
    /// it would cross the left, right or top edge.
    pub(crate) fn label(&mut self, at: Point, color: Color, plate: Color, text: &str) {
        let width = self.text_width(text) + self.unit;
        let size = Point::new(width, self.pitch().y);
        let x = at.x.min(self.clip.right() - width).max(self.clip.x);
        let corner = Point::new(x, at.y.max(self.clip.y));
        self.fill(Rect::at(corner, size), plate);
        self.text(corner + Point::new(self.unit, 0), color, text);
    }

    /// Draws one character with its top-left corner at `at`.
    fn draw_glyph(&mut self, at: Point, glyph: &Glyph, color: Color) {
        for (mut dots, y) in glyph.rows.into_iter().zip(0..self.font.pitch.y) {
            while dots != 0 {
                // Draw the lowest bit that is set, and then clear it.
                let offset = Point::new(dots.trailing_zeros() as i32, y) * self.unit;
                self.fill(Rect::at(at + offset, Point::splat(self.unit)), color);
                dots &= dots - 1;
            }
        }
    }
}

/// Draws characters as they are formatted, so that text needs no `String`.
struct TextWriter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    /// Where the next character goes.
    at: Point,
    color: Color,
}

impl Write for TextWriter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in letters(text) {
            if self.at.x >= self.canvas.clip.right() {
                return Err(fmt::Error);
            }
            let glyph = self.canvas.font.glyph(character);
            self.canvas.draw_glyph(self.at, glyph, self.color);
            self.at.x += glyph.advance * self.canvas.unit;
        }
        Ok(())
    }
}

/// Wraps a text into rows of at most `columns` characters, breaking at spaces where it can. Empty lines are left out.
pub(crate) fn rows(text: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(move |line| wrap_line(line, columns))
}

/// Wraps a text that has no line breaks of its own.
fn wrap_line(line: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (row, after) = rest.split_at(first_row_length(rest, columns));
        rest = after.trim_start();
        if row.is_empty() { None } else { Some(row) }
    })
}

/// Returns how many bytes of `text` go in its first row.
fn first_row_length(text: &str, columns: usize) -> usize {
    let Some((limit, _)) = text.char_indices().nth(columns.max(1)) else { return text.len() };
    match text[..limit].rfind(' ') {
        Some(space) if space > 0 => space,
        // A word that is too long for a row is broken where the row ends.
        _ => limit,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_break_at_spaces_and_inside_words_that_are_too_long() {
        assert_eq!(super::rows("an ox ran\néééééééé", 6).collect::<Vec<_>>(), ["an ox", "ran", "éééééé", "éé"]);
    }
}
