//! The handle by which a game names a picture, and the record by which the renderer finds its pixels.
//!
//! The pixels themselves are in `art`. A [`Picture`] is an index into that store. At any moment it resolves to a
//! [`Still`], which says where the rows are and how they can be drawn.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::math::Point;

/// How many pixels fit in one vector. Rows are padded to whole chunks with clear pixels, so no loop has to deal with a
/// few pixels left over.
pub(super) const CHUNK: usize = 8;
/// The pixels that the drawing loops handle in one step.
pub(super) type Chunk = [u32; CHUNK];

/// Returns `N` chunks of some art, from an index on.
#[inline(always)]
pub(super) fn chunks_from<const N: usize>(art: &[Chunk], index: usize) -> [Chunk; N] {
    art[index..index + N].as_chunks::<N>().0[0]
}

/// For each colour number of some art, this holds the bits that a palette flips. A colour that is not swapped has zero,
/// so every pixel can be treated alike, with no branch.
pub(super) type ColorChanges = [u32; 256];

/// A still or animated picture in a [`Rom`](crate::Rom), to show as a sprite or in a tile map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picture(NonZeroU32);

impl Picture {
    /// This bit is set if the other bits are the index of an animation rather than of a still.
    const ANIMATED: u32 = 1 << 31;

    pub(super) fn from_still(index: usize) -> Self {
        Self::from_bits(index as u32)
    }

    pub(super) fn from_animation(index: usize) -> Self {
        Self::from_bits(index as u32 | Self::ANIMATED)
    }

    /// Zero is kept for the empty cell, so it becomes a picture that no art has.
    fn from_bits(bits: u32) -> Self {
        Self(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MAX))
    }

    /// Returns the index together with the bit that marks an animation.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0.get()
    }

    #[inline(always)]
    pub(super) fn is_animated(self) -> bool {
        self.bits() & Self::ANIMATED != 0
    }

    /// Returns the picture's index among the art's stills or among its animations.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (self.bits() & !Self::ANIMATED) as usize
    }
}

/// How a picture covers what is under it, which decides the cheapest way to draw it correctly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    /// Every pixel is opaque, so the picture is simply copied.
    Opaque,
    /// Each pixel is opaque or clear, so it is either copied or skipped.
    Masked,
    /// Some pixels are partly transparent, and must be mixed with those under them.
    Translucent,
    /// Every pixel is clear, so there is nothing to draw.
    Blank,
}

impl Coverage {
    pub(super) const COUNT: usize = 4;

    /// Classifies a picture of `total` pixels by how many of them are opaque and how many are clear.
    pub(super) fn from_counts(total: usize, opaque: usize, clear: usize) -> Self {
        if clear == total {
            Self::Blank
        } else if opaque == total {
            Self::Opaque
        } else if opaque + clear == total {
            Self::Masked
        } else {
            Self::Translucent
        }
    }
}

/// Where the pixels of a picture that does not move are stored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Still {
    /// The index in the art of the first chunk of the top row.
    pub start: i32,
    /// How many chunks it is from one row to the next. It is negative where the pixels are those of another picture,
    /// upside down.
    pub step: i32,
    pub size: Point,
    pub coverage: Coverage,
}

impl Still {
    /// This is what an empty cell or an unknown picture shows.
    pub(super) const EMPTY: Self = Self { start: 0, step: 0, size: Point::ZERO, coverage: Coverage::Blank };

    /// Returns its `start` and its `step` in pixels rather than chunks, for wrapping arithmetic.
    #[inline(always)]
    pub(super) fn in_pixels(&self) -> (u32, u32) {
        ((self.start as u32).wrapping_mul(CHUNK as u32), (self.step as u32).wrapping_mul(CHUNK as u32))
    }

    /// Returns the same pixels, read from the bottom row up.
    #[inline(always)]
    pub(super) fn upside_down(self) -> Self {
        Self { start: self.start + (self.size.y - 1) * self.step, step: -self.step, ..self }
    }
}
