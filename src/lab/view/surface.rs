//! The little that charts need, so that one chart can go to the window or to a file.

use super::{Hue, INK};
use crate::console::Scene;
use crate::math::{Point, Rect};
use crate::ppu::{Color, Text};

pub(super) const PEN_WIDTH: i32 = 2;
/// Pens come in these lengths, so that two of them cover any upright stretch of a line.
pub(super) const PENS: [i32; 8] = [2, 4, 8, 16, 32, 64, 128, 256];

#[derive(Clone, Copy)]
pub(in crate::lab) struct Type {
    pub color: Color,
    pub scale: i32,
    /// How many halves of the text lie left of its place.
    pub align: i32,
}

pub(in crate::lab) const SMALL: Type = Type { color: INK, scale: 1, align: 0 };
pub(in crate::lab) const LARGE: Type = Type { scale: 2, ..SMALL };

impl Type {
    pub(in crate::lab) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(in crate::lab) fn centered(self) -> Self {
        Self { align: 1, ..self }
    }

    pub(in crate::lab) fn right(self) -> Self {
        Self { align: 2, ..self }
    }

    pub(in crate::lab) fn width(self, text: &str) -> i32 {
        text.chars().count() as i32 * Text::CHARACTER_SIZE.x * self.scale
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::lab) enum Stroke {
    /// Of this width in a file. The window has one pen.
    Solid(f64),
    Dashed,
}

pub(in crate::lab) trait Surface {
    fn rect(&mut self, area: Rect, color: Color);

    fn label(&mut self, at: (i32, i32), text: &str, style: Type);

    /// Joins points that go from left to right.
    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke);

    /// Swatches and their names, in as many rows as they need. Gives the first line below them.
    fn legend<'a>(&mut self, area: Rect, entries: impl IntoIterator<Item = (Color, &'a str)>) -> i32 {
        let mut at = area.corner();
        for (color, name) in entries {
            let width = 14 + SMALL.width(name);
            if at.x > area.x && at.x + width > area.right() {
                at = Point::new(area.x, at.y + Text::CHARACTER_SIZE.y);
            }
            self.rect(Rect::new(at.x, at.y + 2, 11, 7), color);
            self.label((at.x + 14, at.y), name, SMALL);
            at.x += width + 10;
        }
        at.y + Text::CHARACTER_SIZE.y
    }
}

impl Surface for Scene<'_> {
    fn rect(&mut self, area: Rect, color: Color) {
        self.fill(area, color);
    }

    fn label(&mut self, at: (i32, i32), text: &str, style: Type) {
        let left = at.0 - (style.width(text) - style.scale) * style.align / 2;
        self.text((left, at.1), text).color(style.color).scale(style.scale);
    }

    // A frame has room for only a thousand boxes, so lines are made of sprites.
    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke) {
        let mut columns = Vec::<Rect>::new();
        for &[(from_x, from_y), (to_x, to_y)] in points.array_windows() {
            let first = from_x.round() as i32;
            let count = (to_x.round() - from_x.round()).max(1.0);
            let y = |column: i32| (from_y + (to_y - from_y) * f64::from(column) / count).round() as i32;
            for column in (0..count as i32).filter(|column| stroke != Stroke::Dashed || (first + column) % 8 < 3) {
                let dot = |y: i32| Rect::centered_at(Point::new(first + column, y), Point::splat(PEN_WIDTH));
                let stretch = dot(y(column)).union(dot(y(column + 1)));
                match columns.last_mut().filter(|last| last.x == stretch.x) {
                    Some(last) => *last = last.union(stretch),
                    None => columns.push(stretch),
                }
            }
        }
        let pens = PENS.map(|length| (length, hue.pen(length)));
        for column in columns {
            let Some(&(length, pen)) = pens.iter().rfind(|(length, _)| *length <= column.h) else { continue };
            self.sprite(pen, column.corner());
            if length < column.h {
                self.sprite(pen, (column.x, column.bottom() - length));
            }
        }
    }
}
