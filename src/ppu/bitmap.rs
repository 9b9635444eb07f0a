//! A plain image in memory, and the ways to flip it.
//!
//! Bitmaps are how pictures enter and leave the renderer: the importer decodes files into them, `art` stores them for
//! drawing, and screenshots come back as them.

use super::Color;
use crate::math::{Point, Rect};

/// One of the eight ways to lay a picture on a grid. As in Tiled, the diagonal flip is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip {
    /// Swaps left and right.
    pub x: bool,
    /// Swaps top and bottom.
    pub y: bool,
    /// Swaps rows and columns.
    pub diagonal: bool,
}

/// A rectangle of pixels in memory.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Bitmap {
    size: Point,
    /// The pixels are premultiplied, and stored row by row.
    pixels: Vec<u32>,
}

impl Bitmap {
    /// Makes a transparent bitmap. A negative size counts as zero.
    pub fn new(width: i32, height: i32) -> Self {
        let size = Point::new(width.max(0), height.max(0));
        Self { size, pixels: vec![0; size.x as usize * size.y as usize] }
    }

    /// Makes a bitmap with `color(x, y)` at each pixel, asked for row by row.
    pub fn from_fn(width: i32, height: i32, mut color: impl FnMut(i32, i32) -> Color) -> Self {
        Self::from_pixel_fn(Point::new(width, height), |at| color(at.x, at.y).pixel())
    }

    /// Does the same as [`from_fn`](Self::from_fn), with premultiplied pixels in place of colours.
    pub(crate) fn from_pixel_fn(size: Point, mut pixel: impl FnMut(Point) -> u32) -> Self {
        let mut bitmap = Self::new(size.x, size.y);
        for y in 0..size.y {
            for (slot, x) in bitmap.row_mut(y).iter_mut().zip(0..) {
                *slot = pixel(Point::new(x, y));
            }
        }
        bitmap
    }

    /// Makes a bitmap of what `draw` writes into a framebuffer of this size.
    pub(crate) fn from_frame(size: Point, draw: impl FnOnce(&mut [u8])) -> Self {
        let mut bitmap = Self::new(size.x, size.y);
        draw(bytemuck::cast_slice_mut(&mut bitmap.pixels));
        // A frame has red in each pixel's first byte, which is the lowest byte only on a little-endian machine.
        for pixel in &mut bitmap.pixels {
            *pixel = u32::from_le(*pixel);
        }
        bitmap
    }

    /// Returns the width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Returns the colour of a pixel. Everything outside the bitmap is clear.
    pub fn get(&self, x: i32, y: i32) -> Color {
        Color::from_pixel(self.pixel(Point::new(x, y)))
    }

    /// Returns four bytes for each pixel, row by row: red, green, blue and straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        let colors = self.pixels.iter().map(|&pixel| Color::from_pixel(pixel));
        let bytes: Vec<[u8; 4]> = colors.map(|color| [color.r, color.g, color.b, color.a]).collect();
        bytes.into_flattened()
    }

    /// Returns a flipped copy.
    pub fn flipped(&self, flip: Flip) -> Self {
        let size = if flip.diagonal { Point::new(self.size.y, self.size.x) } else { self.size };
        // Each pixel of the copy is traced back to the original, so the flips are undone in reverse order.
        Self::from_pixel_fn(size, |at| {
            let x = if flip.x { size.x - 1 - at.x } else { at.x };
            let y = if flip.y { size.y - 1 - at.y } else { at.y };
            let source = if flip.diagonal { Point::new(y, x) } else { Point::new(x, y) };
            self.pixel(source)
        })
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// Returns a premultiplied pixel. Everything outside the bitmap is clear.
    #[inline]
    pub(crate) fn pixel(&self, at: Point) -> u32 {
        // A negative coordinate becomes a huge unsigned one, so one comparison tests both ends.
        let inside = (at.x as u32) < self.size.x as u32 && (at.y as u32) < self.size.y as u32;
        if inside { self.pixels[at.y as usize * self.size.x as usize + at.x as usize] } else { 0 }
    }

    pub(crate) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub(crate) fn row(&self, y: i32) -> &[u32] {
        &self.pixels[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    pub(crate) fn row_mut(&mut self, y: i32) -> &mut [u32] {
        &mut self.pixels[y as usize * self.size.x as usize..][..self.size.x as usize]
    }
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bitmap({}×{})", self.size.x, self.size.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn diagonal_then_horizontal_is_a_quarter_turn_clockwise() {
        // 1 2 3      4 1
        // 4 5 6  ->  5 2
        //            6 3
        let bitmap = Bitmap::from_pixel_fn(Point::new(3, 2), |at| (1 + at.x + 3 * at.y) as u32);
        let turned = bitmap.flipped(Flip { x: true, y: false, diagonal: true });
        assert_eq!(turned.size(), Point::new(2, 3));
        assert_eq!(turned.pixels(), [4, 1, 5, 2, 6, 3]);
    }
}
