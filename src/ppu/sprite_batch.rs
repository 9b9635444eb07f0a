//! Draws the rows of many plain sprites in one loop.
//!
//! A loop over one sprite's rows ends after a count that the processor cannot predict, and that wrong guess costs as much as
//! drawing four rows. So the rows are first listed, which takes no decisions, and the list is drawn afterwards.

use super::band::PlacedSprite;
use super::chunk::mask;
use super::picture::{CHUNK, Chunk, chunks_from};
use super::strip::{Rows, STRIP_ROWS, chunks_at};

const CAPACITY: usize = 512;
const BYTE_BITS: usize = u8::BITS as usize;

/// For each byte, this has the numbers of the bits that are set, and then zeros.
static SET_BITS: [[u8; BYTE_BITS]; 256] = {
    let mut table = [[0; _]; _];
    // A constant cannot be worked out with `for`.
    let mut entry = 0;
    while entry < 256 * BYTE_BITS {
        let byte = entry / BYTE_BITS;
        let bit = entry % BYTE_BITS;
        if (byte >> bit) & 1 != 0 {
            table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

/// Rows of sprites that are waiting to be drawn, all of the same width.
pub(super) struct Batch {
    /// Where each is in the art, and where it goes in the strip.
    sources: [u32; CAPACITY + STRIP_ROWS],
    positions: [u32; CAPACITY + STRIP_ROWS],
    count: usize,
    /// Whether they are two chunks wide rather than one.
    is_wide: bool,
}

/// Where a batch is drawn from and to.
pub(super) struct Route<'a> {
    pub art: &'a [Chunk],
    pub pixels: &'a mut [u32],
    /// The line of the screen that row 0 stands for, and the distance from one row to the next.
    pub top: usize,
    pub stride: usize,
}

impl Batch {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { sources: [0; _], positions: [0; _], count: 0, is_wide: false })
    }

    /// Adds some rows of a sprite, in front of all that has been added so far.
    #[inline(always)]
    pub(super) fn add(&mut self, sprite: &PlacedSprite, rows: Rows, route: &mut Route) {
        let chunks = usize::from(sprite.chunks);
        for part in (0..chunks).step_by(2) {
            let is_wide = part + 1 < chunks;
            if is_wide != self.is_wide || self.count >= CAPACITY {
                self.draw(route);
                self.is_wide = is_wide;
            }
            let source = (sprite.source(route.top) + part) as u32;
            let position = (usize::from(sprite.target) + part * CHUNK) as u32;
            // Eight entries are written for each half of the rows, and those that are too many are written over later.
            for (half, byte) in rows.0.to_le_bytes().into_iter().enumerate() {
                let sources = &mut self.sources[self.count..][..BYTE_BITS];
                let positions = &mut self.positions[self.count..][..BYTE_BITS];
                for (lane, &bit) in SET_BITS[usize::from(byte)].iter().enumerate() {
                    let row = u32::from(bit) + (half * BYTE_BITS) as u32;
                    sources[lane] = source.wrapping_add(row.wrapping_mul(sprite.step.cast_unsigned()));
                    positions[lane] = position.wrapping_add(row.wrapping_mul(route.stride as u32));
                }
                self.count += byte.count_ones() as usize;
            }
        }
    }

    /// Draws what has been added, and forgets it.
    #[inline(always)]
    pub(super) fn draw(&mut self, route: &mut Route) {
        if self.is_wide {
            self.draw_chunks::<2>(route.art, route.pixels);
        } else {
            self.draw_chunks::<1>(route.art, route.pixels);
        }
        self.count = 0;
    }

    #[inline(always)]
    fn draw_chunks<const N: usize>(&self, art: &[Chunk], pixels: &mut [u32]) {
        for (&source, &position) in self.sources[..self.count].iter().zip(&self.positions) {
            let source = chunks_from::<N>(art, source as usize);
            let under = chunks_at::<N>(pixels, position);
            for part in 0..N {
                under[part] = mask(under[part], source[part]);
            }
        }
    }
}
