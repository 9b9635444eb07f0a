//! Draws straight onto a finished picture, for overlays and tools. Nothing here is part of a game's frame.

use std::fmt::{self, Display, Write};

use super::{Bitmap, Color, Font, over};
use crate::math::{Point, Rect};

pub(crate) struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    pub size: Point,
    /// How many pixels make one of the font's, and the width of a line.
    pub unit: i32,
    /// Nothing is drawn outside it.
    pub clip: Rect,
    font: &'a Font,
}

impl<'a> Canvas<'a> {
    /// A short `frame` is as many rows as it holds.
    pub(crate) fn new(frame: &'a mut [u8], size: Point, unit: i32, font: &'a Font) -> Self {
        let pixels = frame.as_chunks_mut().0;
        let size = Point::new(size.x, size.y.min((pixels.len() / size.x.max(1) as usize) as i32));
        Self { pixels, size, unit, clip: Rect::at(Point::ZERO, size), font }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// The room that a character takes.
    pub(crate) fn pitch(&self) -> Point {
        Font::PITCH * self.unit
    }

    fn rows(&mut self, area: Rect) -> impl Iterator<Item = (Point, &mut [[u8; 4]])> {
        let area = Some(area.intersection(self.clip).intersection(self.bounds()))
            .filter(|area| !area.is_empty())
            .unwrap_or_default();
        let rows =
            self.pixels.chunks_exact_mut(self.size.x.max(1) as usize).skip(area.y as usize).zip(area.y..area.bottom());
        rows.map(move |(row, y)| (Point::new(area.x, y), &mut row[area.x as usize..area.right() as usize]))
    }

    pub(crate) fn fill(&mut self, area: Rect, color: Color) {
        let pixel = color.pixel();
        for (_, row) in self.rows(area) {
            match color.a {
                255 => row.fill(pixel.to_le_bytes()),
                _ => row.iter_mut().for_each(|under| *under = over(u32::from_le_bytes(*under), pixel).to_le_bytes()),
            }
        }
    }

    pub(crate) fn outline(&mut self, area: Rect, color: Color) {
        let Rect { x, y, w, h } = area;
        let unit = self.unit;
        for side in [
            [x, y, w, unit],
            [x, y + h - unit, w, unit],
            [x, y + unit, unit, h - 2 * unit],
            [x + w - unit, y + unit, unit, h - 2 * unit],
        ] {
            self.fill(Rect::new(side[0], side[1], side[2], side[3]), color);
        }
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, color: Color) {
        let (span, dot) = (to - from, Point::splat(self.unit));
        let steps = i64::from(span.x.abs().max(span.y.abs()).clamp(1, 1 << 14));
        for step in 0..=steps {
            let part = |length: i32| (i64::from(length) * step / steps) as i32;
            self.fill(Rect::centered_at(from + Point::new(part(span.x), part(span.y)), dot), color);
        }
    }

    /// Stretches a picture of `size` over `area`, a pixel at a time.
    pub(crate) fn stretch(&mut self, area: Rect, size: Point, pixel: impl Fn(Point) -> u32) {
        for (start, row) in self.rows(area) {
            let y = (start.y - area.y) * size.y / area.h;
            for (under, x) in row.iter_mut().zip(start.x - area.x..) {
                let pixel = pixel(Point::new(x * size.x / area.w, y));
                *under = if pixel >> 24 == 255 { pixel } else { over(u32::from_le_bytes(*under), pixel) }.to_le_bytes();
            }
        }
    }

    /// Shows a bitmap in the middle of a box: whole times its size if it fits, and shrunk if not.
    pub(crate) fn thumbnail(&mut self, area: Rect, bitmap: &Bitmap) {
        let size = Point::new(bitmap.size().x.max(1), bitmap.size().y.max(1));
        let shown = match (area.w / size.x).min(area.h / size.y) {
            0 => Point::new(area.w.min(size.x * area.h / size.y), area.h.min(size.y * area.w / size.x)),
            scale => size * scale,
        };
        self.stretch(Rect::centered_at(area.center(), shown), bitmap.size(), |at| bitmap.pixel(at));
    }

    /// Writes one row of text, and gives where the next character would go.
    pub(crate) fn text(&mut self, at: Point, color: Color, text: impl Display) -> Point {
        let mut pen = Pen { canvas: self, at, color };
        let _ = write!(pen, "{text}");
        pen.at
    }

    /// Text on a plate of its own, for where the picture behind may be anything.
    pub(crate) fn label(&mut self, at: Point, color: Color, plate: Color, text: &str) {
        let size = Point::new(self.pitch().x * text.chars().count() as i32 + self.unit, self.pitch().y);
        let at = Point::new(at.x.min(self.clip.right() - size.x).max(self.clip.x), at.y.max(self.clip.y));
        self.fill(Rect::at(at, size), plate);
        self.text(at + Point::new(self.unit, 0), color, text);
    }
}

struct Pen<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    at: Point,
    color: Color,
}

impl Write for Pen<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let unit = self.canvas.unit;
        for character in text.chars() {
            if self.at.x >= self.canvas.clip.right() {
                return Err(fmt::Error);
            }
            for (mut dots, y) in self.canvas.font.glyph(character).into_iter().zip(0..) {
                while dots != 0 {
                    let dot = Point::new(dots.trailing_zeros() as i32, y) * unit;
                    self.canvas.fill(Rect::at(self.at + dot, Point::splat(unit)), self.color);
                    dots &= dots - 1;
                }
            }
            self.at.x += self.canvas.pitch().x;
        }
        Ok(())
    }
}

/// The rows of a text, broken at spaces where it can be to fit `columns`.
pub(crate) fn rows(text: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let limit = rest.char_indices().nth(columns.max(1));
            let end = limit
                .map_or(rest.len(), |(limit, _)| rest[..limit].rfind(' ').filter(|&space| space > 0).unwrap_or(limit));
            let row = &rest[..end];
            rest = rest[end..].trim_start();
            (end > 0).then_some(row)
        })
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn rows_break_at_spaces_and_inside_words_that_are_too_long() {
        assert_eq!(super::rows("an ox ran\néééééééé", 6).collect::<Vec<_>>(), ["an ox", "ran", "éééééé", "éé"]);
    }
}
