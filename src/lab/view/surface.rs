//! The few drawing operations that charts need, and how the window carries them out.

use super::style::{Hue, SMALL, Stroke, TextStyle};
use crate::console::Scene;
use crate::math::{Name, Point, Rect};
use crate::ppu::{Color, Text};

/// The window draws lines with pens, which are sprites of a plain upright bar of this width.
pub(super) const PEN_WIDTH: i32 = 2;
/// Pens come in these lengths, so that two of one length cover any upright stretch of a line.
pub(super) const PEN_LENGTHS: [i32; 8] = [2, 4, 8, 16, 32, 64, 128, 256];

const DASH_LENGTH: i32 = 3;
const DASH_PITCH: i32 = 8;

/// A legend leaves this much room for the colour before each name.
const SWATCH_PITCH: i32 = 14;
const LEGEND_GAP: i32 = 10;

/// Something to draw a chart on, so that one chart can go to the window or to a file.
pub(in crate::lab) trait Surface {
    fn rect(&mut self, area: Rect, color: Color);

    fn label(&mut self, at: (i32, i32), text: &str, style: TextStyle);

    /// Joins points that go from left to right.
    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke);

    /// Draws swatches and their names, in as many rows as they need. Returns the y of the first line below them.
    fn legend<'a>(&mut self, area: Rect, entries: impl IntoIterator<Item = (Color, &'a str)>) -> i32 {
        let mut at = area.corner();
        for (color, name) in entries {
            let width = SWATCH_PITCH + SMALL.width(name);
            if at.x > area.x && at.x + width > area.right() {
                at = Point::new(area.x, at.y + Text::CHARACTER_SIZE.y);
            }
            self.rect(Rect::new(at.x, at.y + 2, 11, 7), color);
            self.label((at.x + SWATCH_PITCH, at.y), name, SMALL);
            at.x += width + LEGEND_GAP;
        }
        at.y + Text::CHARACTER_SIZE.y
    }
}

impl Surface for Scene<'_> {
    fn rect(&mut self, area: Rect, color: Color) {
        self.fill(area, color);
    }

    fn label(&mut self, (x, y): (i32, i32), text: &str, style: TextStyle) {
        self.text((style.left_edge(x, text), y), text).color(style.color).scale(style.scale);
    }

    // A frame has room for only a thousand boxes, so lines are made of sprites.
    fn line(&mut self, points: &[(f64, f64)], hue: Hue, stroke: Stroke) {
        let pens = PEN_LENGTHS.map(|length| pen_name(hue, length));
        for bar in rasterize(points, stroke) {
            // The longest pen that fits covers at least half of the bar, so one at each end covers it all.
            let Some(index) = PEN_LENGTHS.iter().rposition(|&length| length <= bar.h) else { continue };
            let length = PEN_LENGTHS[index];
            self.sprite(pens[index], bar.corner());
            if length < bar.h {
                self.sprite(pens[index], (bar.x, bar.bottom() - length));
            }
        }
    }
}

/// Returns the name that a pen's picture has in the lab's cartridge.
pub(super) fn pen_name(hue: Hue, length: i32) -> Name {
    Name::new(&format!("pen-{}-{length}", hue as usize))
}

/// Turns a line into upright bars, one for each column of pixels that it passes through.
fn rasterize(points: &[(f64, f64)], stroke: Stroke) -> Vec<Rect> {
    let mut bars = Vec::<Rect>::new();
    for &[(from_x, from_y), (to_x, to_y)] in points.array_windows() {
        let left = from_x.round() as i32;
        let columns = (to_x.round() - from_x.round()).max(1.0);
        let y_at = |column: i32| (from_y + (to_y - from_y) * f64::from(column) / columns).round() as i32;
        for column in 0..columns as i32 {
            let x = left + column;
            if stroke == Stroke::Dashed && x % DASH_PITCH >= DASH_LENGTH {
                continue;
            }
            // The bar reaches the line's height in the next column, so that a steep line has no gaps.
            let bar = dot(x, y_at(column)).union(dot(x, y_at(column + 1)));
            match bars.last_mut() {
                Some(last) if last.x == bar.x => *last = last.union(bar),
                _ => bars.push(bar),
            }
        }
    }
    bars
}

fn dot(x: i32, y: i32) -> Rect {
    Rect::centered_at(Point::new(x, y), Point::splat(PEN_WIDTH))
}
