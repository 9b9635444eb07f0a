//! Pictures in the interface layer: icons, and panels that are stretched to any size.
//!
//! A panel's picture is cut into nine slices. Its corners stay as they are, its edges repeat along the sides, and its
//! middle repeats both ways. An icon is a panel that is exactly as large as its picture.

use std::ops::Range;

use super::pixel::{over, scale};
use super::sweep::on_line;
use super::{Art, Picture};
use crate::math::{Point, Rect};

const MAX_SCALE: i32 = 64;

/// A picture or a panel in the interface layer.
#[derive(Clone, Debug)]
pub struct Icon {
    picture: Option<Picture>,
    at: Point,
    /// A panel has a size of its own.
    size: Option<Point>,
    border: i32,
    scale: i32,
    opacity: u8,
    age: Option<u32>,
}

/// How a picture is stretched along one axis. Lengths are in the picture's pixels.
struct Slices {
    shown: i32,
    length: i32,
    border: i32,
}

impl Slices {
    fn new(shown_pixels: i32, scale: i32, length: i32, border: i32) -> Self {
        let shown = shown_pixels / scale + i32::from(shown_pixels % scale != 0);
        Self { shown, length, border: border.min((length - 1) / 2).min(shown / 2).max(0) }
    }

    /// Returns the picture's pixel that is shown at an offset from the panel's edge.
    fn source(&self, offset: i32) -> i32 {
        if offset < self.border {
            offset
        } else if offset >= self.shown - self.border {
            self.length - (self.shown - offset)
        } else {
            self.border + (offset - self.border) % (self.length - 2 * self.border)
        }
    }

    /// Does the job of [`source`](Self::source) with no division, given the `previous` offset's pixel.
    fn next(&self, offset: i32, previous: i32) -> i32 {
        if offset >= self.shown - self.border {
            self.length - (self.shown - offset)
        } else if previous + 1 == self.length - self.border {
            self.border
        } else {
            previous + 1
        }
    }
}

impl Icon {
    /// Enlarges each pixel of the picture, from 1 to 64 times. A panel keeps its size.
    pub fn scale(&mut self, scale: i32) -> &mut Self {
        self.scale = scale.clamp(1, MAX_SCALE);
        self
    }

    /// Sets how opaque it is, from 0 (invisible) to 255.
    pub fn opacity(&mut self, opacity: u8) -> &mut Self {
        self.opacity = opacity;
        self
    }

    /// Shows an animation as it is `ticks` after its start. Otherwise it runs from power-on.
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.age = Some(ticks);
        self
    }

    pub(super) fn new(picture: Option<Picture>, at: Point, size: Option<Point>, border: i32) -> Self {
        Self { picture, at, size, border, scale: 1, opacity: 255, age: None }
    }

    /// Returns where it lies on the screen, in the frame that is `ticks` from power-on.
    pub(super) fn area(&self, art: &Art, ticks: u64) -> Rect {
        let size = art.cell(self.picture, self.age.map_or(ticks, u64::from)).size;
        if size.x == 0 || size.y == 0 {
            return Rect::default();
        }
        Rect::at(self.at, self.size.unwrap_or(size * self.scale))
    }

    /// Paints a line of the screen that lies in its area.
    pub(super) fn draw_line(&self, art: &Art, ticks: u64, y: i32, line: &mut [u32]) {
        let still = art.cell(self.picture, self.age.map_or(ticks, u64::from));
        let area = self.area(art, ticks);
        let Range { start, end } = on_line(area.x..area.right(), line.len());
        let across = Slices::new(area.w, self.scale, still.size.x, self.border);
        let down = Slices::new(area.h, self.scale, still.size.y, self.border);
        let row = art.row(still, down.source((y - area.y) / self.scale));

        let hidden = start as i32 - area.x;
        let mut offset = hidden / self.scale;
        let mut repeats = hidden % self.scale;
        let mut source = across.source(offset);
        for under in &mut line[start..end] {
            *under = over(*under, scale(row[source as usize], self.opacity.into()));
            repeats += 1;
            if repeats == self.scale {
                repeats = 0;
                offset += 1;
                source = across.next(offset, source);
            }
        }
    }
}
