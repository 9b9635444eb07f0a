//! The small buffer in which sixteen lines of the screen are built.
//!
//! It stays in the processor's cache while `layer_strip` and `sprite_strip` draw into it. Having several lines at hand lets
//! them draw a tile or a sprite from its top down, which reads the art in the order in which it is stored. Each row has spare
//! room on both sides of the visible pixels, so those loops always write whole chunks and never clip.

use std::ops::Range;

use bytemuck::Zeroable;

use super::art::CacheLine;
use super::picture::{CHUNK, Chunk};

/// A strip has as many rows as a `u16` has bits. Line `y` of the screen is built in row `y % STRIP_ROWS`.
pub(super) const STRIP_ROWS: usize = 16;
/// How many spare pixels lie on either side of a row. They take whatever sticks out past the screen's edges, so that
/// nothing has to be clipped pixel by pixel.
pub(super) const GUARD: usize = 32;
const CACHE_LINE_PIXELS: usize = size_of::<CacheLine>() / size_of::<u32>();

/// Some of a strip's rows, with a bit for each. It is also an iterator over their numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Rows(pub u16);

impl Rows {
    /// Returns the rows of some lines of the screen, which must all lie in one strip.
    #[inline(always)]
    pub(super) fn of(lines: Range<usize>) -> Self {
        let ones = (1_u32 << lines.len()) - 1;
        Self((ones << (lines.start % STRIP_ROWS)) as u16)
    }

    /// Keeps those for which `test` holds.
    #[inline(always)]
    pub(super) fn such_that(self, test: impl Fn(usize) -> bool) -> Self {
        Self(self.fold(0, |bits, row| bits | u16::from(test(row)) << row))
    }
}

impl Iterator for Rows {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        // Take the lowest bit that is set, and then clear it.
        let row = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(row)
    }
}

/// The screen's leftmost pixel is at position [`GUARD`] of each row.
pub(super) struct Strip {
    pixels: Vec<CacheLine>,
    width: usize,
    /// The distance from one row to the next.
    pub stride: usize,
}

impl Strip {
    pub(super) fn new(width: usize) -> Self {
        // With an odd count of cache lines in a row, no two rows compete for the same sets of the cache.
        let cache_lines = (width + 2 * GUARD).div_ceil(CACHE_LINE_PIXELS) | 1;
        // The spare row lets a loop step a whole row on from any pixel.
        let pixels = vec![CacheLine::zeroed(); cache_lines * (STRIP_ROWS + 1)];
        Self { pixels, width, stride: cache_lines * CACHE_LINE_PIXELS }
    }

    /// Returns all the rows, one after another.
    #[inline(always)]
    pub(super) fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.pixels)
    }

    /// Returns the pixels of a row that are on the screen.
    #[inline(always)]
    pub(super) fn visible(&mut self, row: usize) -> &mut [u32] {
        let start = row * self.stride + GUARD;
        let end = start + self.width;
        &mut self.pixels()[start..end]
    }

    /// Returns the same, and as many more as make up a whole number of chunks.
    #[inline(always)]
    pub(super) fn visible_chunks(&mut self, row: usize) -> &mut [Chunk] {
        let start = row * self.stride + GUARD;
        let end = start + self.width.next_multiple_of(CHUNK);
        self.pixels()[start..end].as_chunks_mut().0
    }

    /// Copies some rows of another strip.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &mut Self, rows: Rows) {
        for row in rows {
            self.visible(row).copy_from_slice(other.visible(row));
        }
    }
}

/// Returns `N` chunks of a strip's pixels, from any position on.
#[inline(always)]
pub(super) fn chunks_at<const N: usize>(pixels: &mut [u32], position: u32) -> &mut [Chunk] {
    let start = position as usize;
    pixels[start..start + N * CHUNK].as_chunks_mut().0
}
