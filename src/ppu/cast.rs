//! The sprites of one strip, and the loops that take plain ones through the lines' palettes and the contest for pixels.

use super::DisplayList;
use super::band::{Band, PlacedSprite};
use super::beam::Easel;
use super::chunk::mask;
use super::evaluate::Evaluation;
use super::palette::{Colored, PaletteCache};
use super::picture::{CHUNK, Chunk, chunks_from};
use super::pixel::is_opaque;
use super::strip::{Rows, STRIP_ROWS, chunks_at};
use super::transform::Transform;
use super::variants::Variants;

/// The owner of a pixel where no sprite is opaque. It is greater than every index into the sprite table.
pub(super) const NO_OWNER: u32 = 1 << u16::BITS;

/// The sprites of one strip.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub list: &'a DisplayList,
    pub band: &'a Band,
    pub transforms: &'a [Transform],
    /// The line of the screen that row 0 stands for.
    pub top: usize,
    pub shown: Rows,
    /// The distance from one row of the strip to the next.
    pub stride: usize,
}

/// What is done to the sprites' pixels on their way to the strip.
pub(super) struct Brush<'a> {
    pub palettes: &'a PaletteCache,
    pub variants: &'a Variants,
    /// The owner of each pixel of the strip, in a frame that needs them.
    pub owners: Option<&'a [u32]>,
}

impl Brush<'_> {
    /// Clears those of a sprite's pixels that an earlier sprite owns, given where in the strip they go.
    #[inline(always)]
    pub(super) fn unless_owned(&self, mut pixels: Chunk, position: u32, sprite_index: u16) -> Chunk {
        if let Some(owners) = self.owners {
            let owners = &owners[position as usize..position as usize + CHUNK];
            for lane in 0..CHUNK {
                pixels[lane] &= all_ones_if(owners[lane].cast_signed() >= i32::from(sprite_index));
            }
        }
        pixels
    }
}

impl<'a> Cast<'a> {
    #[inline(always)]
    pub(super) fn new(list: &'a DisplayList, evaluation: &'a Evaluation, easel: &Easel, shown: Rows) -> Self {
        let band = &evaluation.bands[easel.top / STRIP_ROWS];
        Self { list, band, transforms: &evaluation.transforms, top: easel.top, shown, stride: easel.strip.stride }
    }

    /// Returns the rows in which a sprite is plain and whole, and then its other rows.
    #[inline(always)]
    pub(super) fn rows_of(&self, sprite: &PlacedSprite) -> (Rows, Rows) {
        let rows = sprite.rows.0 & self.shown.0;
        let mut plain = if sprite.is_plain { rows } else { 0 };
        if plain & self.band.cut.0 != 0 {
            plain = Rows(plain).such_that(|row| self.band.end_of(sprite, row).is_none()).0;
        }
        (Rows(plain), Rows(rows ^ plain))
    }

    /// Mixes `N` chunks of a plain sprite, from chunk number `part` on, into some rows of a strip's pixels.
    #[inline(always)]
    fn mix_chunks<const N: usize>(
        &self,
        sprite: PlacedSprite,
        part: usize,
        rows: Rows,
        pixels: &mut [u32],
        how: impl Mixer,
    ) {
        let target = usize::from(sprite.target) + part * CHUNK;
        let top = self.top;
        let stride = self.stride;
        for row in rows {
            let source = how.fetch::<N>(row, sprite.source(top + row) + part);
            let position = (row * stride + target) as u32;
            let under = chunks_at::<N>(pixels, position);
            for part in 0..N {
                under[part] = how.mix(under[part], source[part], position + (part * CHUNK) as u32);
            }
        }
    }

    /// Mixes some rows of a plain sprite into a strip's pixels, two chunks at a time as far as that goes.
    #[inline(always)]
    pub(super) fn mix_plain(&self, sprite: PlacedSprite, rows: Rows, pixels: &mut [u32], how: impl Mixer) {
        let chunks = usize::from(sprite.chunks);
        for pair in 0..chunks / 2 {
            self.mix_chunks::<2>(sprite, 2 * pair, rows, pixels, how);
        }
        if chunks % 2 == 1 {
            self.mix_chunks::<1>(sprite, chunks - 1, rows, pixels, how);
        }
    }
}

/// One of the things that are done with a plain sprite's pixels.
pub(super) trait Mixer: Copy {
    /// Returns `N` chunks from an index of the art on, for a row of the strip.
    fn fetch<const N: usize>(self, row: usize, index: usize) -> [Chunk; N];

    /// Returns what is to take the place of the chunk `under`, which lies at a position in the strip.
    fn mix(self, under: Chunk, source: Chunk, position: u32) -> Chunk;
}

/// Makes a sprite the owner of the pixels where it is opaque.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub art: &'a [Chunk],
    pub sprite_index: u16,
}

impl Mixer for Claim<'_> {
    #[inline(always)]
    fn fetch<const N: usize>(self, _: usize, index: usize) -> [Chunk; N] {
        chunks_from(self.art, index)
    }

    #[inline(always)]
    fn mix(self, mut owners: Chunk, source: Chunk, _: u32) -> Chunk {
        for lane in 0..CHUNK {
            // Where the sprite is opaque, the old owner is made huge so that the claim wins, and elsewhere the claim is huge.
            // Choosing with an `if` would compile to a masked store.
            let opaque = all_ones_if(is_opaque(source[lane]));
            let claim = u32::from(self.sprite_index) | (!opaque & NO_OWNER);
            owners[lane] = (owners[lane] | (opaque & NO_OWNER)).min(claim);
        }
        owners
    }
}

/// Draws a sprite with the lines' palettes, where no other owns its pixels.
#[derive(Clone, Copy)]
pub(super) struct Brushed<'a> {
    pub brush: &'a Brush<'a>,
    pub rows: &'a [Colored<'a>; STRIP_ROWS],
    pub numbers: &'a [[u8; CHUNK]],
    pub sprite_index: u16,
}

impl Mixer for Brushed<'_> {
    #[inline(always)]
    fn fetch<const N: usize>(self, row: usize, index: usize) -> [Chunk; N] {
        self.rows[row % STRIP_ROWS].fetch(index, self.numbers)
    }

    #[inline(always)]
    fn mix(self, under: Chunk, source: Chunk, position: u32) -> Chunk {
        mask(under, self.brush.unless_owned(source, position, self.sprite_index))
    }
}

/// Returns a mask that keeps a pixel if `condition` holds and clears it otherwise, which spares a branch.
#[inline(always)]
pub(super) fn all_ones_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}
