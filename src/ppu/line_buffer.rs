//! The small buffer in which one line of the screen is built.
//!
//! It stays in the processor's first cache while `layer_line` and `sprite_line` draw into it. It has spare room on both
//! sides of the visible pixels, so those loops always write whole chunks and never clip.

use std::cell::Cell;
use std::hint::black_box;

use super::Profile;

/// How many spare pixels lie on either side of a line. They take whatever sticks out past the screen's edges, so that
/// nothing has to be clipped pixel by pixel.
pub(super) const GUARD: usize = 32;
/// A power of two that is greater than every position in a line. `position % POSITIONS` changes no real position, but
/// it proves to the compiler that the index is in range, and the mask costs less than a bounds check.
const POSITIONS: usize = (Profile::MAX_SCREEN.x as usize + 2 * GUARD).next_power_of_two();

/// One line of pixels, aligned to a cache line. The screen's leftmost pixel is at position [`GUARD`].
#[repr(align(64))]
pub(super) struct LineBuffer([u32; POSITIONS + 2 * GUARD]);

impl LineBuffer {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([0; _]))
    }

    /// Returns the pixels that are on a screen of this width.
    #[inline(always)]
    pub(super) fn visible(&mut self, width: usize) -> &mut [u32] {
        &mut self.0[GUARD..GUARD + width]
    }

    /// Returns `N` pixels, from `position` on.
    #[inline(always)]
    pub(super) fn pixels_at<const N: usize>(&mut self, position: usize) -> &mut [u32] {
        &mut self.0[position % POSITIONS..][..N]
    }

    /// Returns a view for the innermost loops, in which position 0 lies `shift` pixels into the buffer. `shift` must be
    /// less than [`GUARD`].
    #[inline(always)]
    pub(super) fn view(&mut self, shift: usize) -> LineView<'_> {
        let pixels = &mut self.0[shift % GUARD..][..POSITIONS + GUARD];
        let cells = Cell::from_mut(pixels).as_slice_of_cells();
        // `black_box` hides the length as well as the address. Slicing again gives the length back to the compiler.
        LineView { written: cells, read: &black_box(cells)[..cells.len()] }
    }
}

/// A stretch of a [`LineBuffer`], under two names.
///
/// A compiler that knows that a pixel is written back where it was read turns a select into a masked store, which is
/// several times slower on some processors. Hiding that fact leaves it as the single instruction that it should be.
#[derive(Clone, Copy)]
pub(super) struct LineView<'a> {
    read: &'a [Cell<u32>],
    written: &'a [Cell<u32>],
}

impl LineView<'_> {
    /// Replaces `N` pixels from `position` on with `mix(under, source)`.
    #[inline(always)]
    pub(super) fn combine<const N: usize>(&self, position: usize, source: &[u32], mix: impl Fn(u32, u32) -> u32) {
        let read = &self.read[position % POSITIONS..][..N];
        let written = &self.written[position % POSITIONS..][..N];
        // The compiler cannot tell how the two slices overlap. With every read before the first write it does not need
        // to, and each loop becomes a few vector instructions.
        let mut mixed = [0; N];
        for lane in 0..N {
            mixed[lane] = mix(read[lane].get(), source[lane]);
        }
        for lane in 0..N {
            written[lane].set(mixed[lane]);
        }
    }
}
