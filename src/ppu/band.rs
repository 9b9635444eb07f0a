//! The lists that say which sprites are on each line, and what each line can still take.
//!
//! A list for each line would need an entry for every line of every sprite. Instead the screen is cut into bands of
//! sixteen lines, one for each strip, and a band lists each of its sprites with a bit for each line. `evaluate` fills the
//! bands, and `sprite_strip` draws them.

use wide::i16x16;

use super::picture::{CHUNK, Coverage, Still};
use super::strip::{GUARD, Rows, STRIP_ROWS};
use super::{DisplayList, Sprite};
use crate::math::Rect;

const WORD_BITS: usize = u64::BITS as usize;

/// A sprite's share of one band, clipped to the screen and reduced to what the drawing loops need.
#[derive(Clone, Copy, Default)]
pub(super) struct PlacedSprite {
    /// The index in the art of the chunk that would go leftmost on line 0, if the sprite reached that far. Counting from
    /// line 0 spares the drawing loops from knowing where the sprite's top is.
    start: i32,
    /// The distance in the art from one line's chunks to the next line's.
    pub step: i32,
    /// The position in a row of the strip where the leftmost chunk goes.
    pub target: u16,
    /// How many chunks of each row reach the screen.
    pub chunks: u8,
    /// Whether it has no translucency, mirroring, palette or transform.
    pub is_plain: bool,
    /// Its place in the sprite table.
    pub index: u16,
    /// The lines of the band that the sprite was given.
    pub rows: Rows,
}

impl PlacedSprite {
    /// Places entry `index` of the sprite table, of which the part `shown` is on the screen.
    #[inline(always)]
    pub(super) fn new(sprite: &Sprite, still: &Still, shown: Rect, index: u16) -> Self {
        let still = if sprite.flip_y { still.upside_down() } else { *still };
        let is_whole_and_forwards = (shown.w == still.size.x) & !sprite.flip_x;
        let (first_in_art, x, chunks) = if is_whole_and_forwards {
            (0, sprite.at.x, still.step.abs())
        } else {
            chunks_shown(sprite, &still, shown)
        };
        let is_translucent = (still.coverage == Coverage::Translucent) | sprite.is_see_through();
        Self {
            start: (still.start + first_in_art).wrapping_sub(sprite.at.y.wrapping_mul(still.step)),
            step: still.step,
            target: (GUARD as i32 + x) as u16,
            chunks: chunks as u8,
            is_plain: !sprite.flip_x & sprite.palette.is_none() & !is_translucent,
            index,
            rows: Rows::default(),
        }
    }

    /// Places an entry that is rotated or scaled. Its `Transform` says all that there is to know about it.
    pub(super) fn transformed(index: u16) -> Self {
        Self { index, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn in_rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// Returns the index in the art of the chunk that goes leftmost on line `y` of the screen.
    #[inline(always)]
    pub(super) fn source(&self, y: usize) -> usize {
        self.start.wrapping_add((y as i32).wrapping_mul(self.step)) as u32 as usize
    }
}

/// Returns which chunk of each row of a sprite goes leftmost on the screen, where it goes, and how many chunks are shown.
#[inline(always)]
fn chunks_shown(sprite: &Sprite, still: &Still, shown: Rect) -> (i32, i32, i32) {
    const CHUNK_WIDTH: i32 = CHUNK as i32;
    let row_chunks = still.step.abs();
    // When a row is mirrored its padding comes first, so its chunks start further left than the sprite does.
    let row_x = if sprite.flip_x { sprite.at.x + still.size.x - row_chunks * CHUNK_WIDTH } else { sprite.at.x };

    // These two count chunks as they lie on the screen, from the left.
    let first_shown = (shown.x - row_x).div_euclid(CHUNK_WIDTH);
    let last_shown = (shown.x + shown.w - 1 - row_x).div_euclid(CHUNK_WIDTH);
    let first_in_art = if sprite.flip_x { row_chunks - 1 - first_shown } else { first_shown };
    (first_in_art, row_x + first_shown * CHUNK_WIDTH, last_shown + 1 - first_shown)
}

/// The sprite that ran over a line's pixel limit. It is drawn only as far as the limit allows.
#[derive(Clone, Copy, Default)]
pub(super) struct Cut {
    /// Its place in the sprite table.
    pub index: u16,
    /// The position in its row of the strip where it ends.
    pub end: u16,
}

/// The sprites that touch sixteen neighbouring lines, and the budgets of those lines, one to each lane of a vector.
pub(super) struct Band {
    sprites_left: i16x16,
    /// A line's lane goes negative when a sprite is wider than what was left.
    pixels_left: i16x16,
    /// The lines on which a sprite is cut short.
    pub cut: Rows,
    cuts: [Cut; STRIP_ROWS],
    /// The first `count` are in use, and run from the front to the back.
    placed: Box<[PlacedSprite]>,
    count: usize,
}

impl Band {
    /// Makes a band with room for `capacity` sprites.
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            sprites_left: i16x16::ZERO,
            pixels_left: i16x16::ZERO,
            cut: Rows::default(),
            cuts: Default::default(),
            // The extra entry is for `add`, which writes even what it does not keep.
            placed: vec![PlacedSprite::default(); capacity + 1].into(),
            count: 0,
        }
    }

    /// Empties it, and gives every line these budgets.
    #[inline(always)]
    pub(super) fn reset(&mut self, sprites: i16, pixels: i16) {
        self.sprites_left = i16x16::splat(sprites);
        self.pixels_left = i16x16::splat(pixels);
        self.cut = Rows::default();
        self.count = 0;
    }

    /// Adds a sprite behind those so far, and charges its lines for it, which must have room. Returns the lines that
    /// still have, and those of the sprite's that had too few pixels left.
    #[inline(always)]
    pub(super) fn add(&mut self, sprite: PlacedSprite, widths: i16x16) -> (Rows, Rows) {
        // A granted line's mask is -1, so adding the masks takes one sprite from each of those lines.
        let masks = lane_masks(sprite.rows);
        self.sprites_left += masks;
        self.pixels_left -= widths & masks;
        let open = negative_lanes(-self.sprites_left.min(self.pixels_left));
        let cut = negative_lanes(self.pixels_left);
        // Writing it even if it has no rows avoids a branch that could not be predicted.
        self.placed[self.count] = sprite;
        self.count += usize::from(sprite.rows.0 != 0);
        (open, Rows(sprite.rows.0 & cut.0))
    }

    /// Notes where a sprite must stop on some lines. `rights` has the column past its end on each.
    #[cold]
    pub(super) fn cut_short(&mut self, rows: Rows, index: u16, rights: [i16; STRIP_ROWS]) {
        self.cut.0 |= rows.0;
        for row in rows {
            let excess_pixels = -i32::from(self.pixels_left.to_array()[row]);
            self.cuts[row] = Cut { index, end: (GUARD as i32 + i32::from(rights[row]) - excess_pixels) as u16 };
        }
    }

    /// Returns the position at which a sprite ends in a row, if it is cut short there.
    #[inline(always)]
    pub(super) fn end_of(&self, sprite: &PlacedSprite, row: usize) -> Option<u32> {
        let cut = self.cuts[row % STRIP_ROWS];
        ((self.cut.0 >> row) & 1 != 0 && cut.index == sprite.index).then_some(cut.end.into())
    }

    /// Returns its sprites in the order in which they must be painted.
    #[inline(always)]
    pub(super) fn back_to_front(&self) -> impl Iterator<Item = &PlacedSprite> {
        self.placed[..self.count].iter().rev()
    }
}

/// Puts the sprites of a band in the order of the sprite table, in a time that depends only on how many there are.
pub(super) struct Sorter {
    /// This has a bit for each entry of the table that is in the band.
    members: [u64; DisplayList::MAX_SPRITES / WORD_BITS],
    /// For each of those words, this says how many bits are set in the words before it.
    earlier: [u16; DisplayList::MAX_SPRITES / WORD_BITS],
    unsorted: Vec<PlacedSprite>,
}

impl Sorter {
    pub(super) fn new(capacity: usize) -> Self {
        Self { members: [0; _], earlier: [0; _], unsorted: Vec::with_capacity(capacity) }
    }

    /// A sprite's place is the count of those with a lower index, and counting bits is one instruction.
    #[inline(always)]
    pub(super) fn sort(&mut self, band: &mut Band, table_length: usize) {
        let word_of = |sprite: &PlacedSprite| usize::from(sprite.index) % DisplayList::MAX_SPRITES / WORD_BITS;
        let bit_of = |sprite: &PlacedSprite| 1_u64 << (usize::from(sprite.index) % WORD_BITS);
        let words = table_length.div_ceil(WORD_BITS);
        self.members[..words].fill(0);
        for sprite in &band.placed[..band.count] {
            self.members[word_of(sprite)] |= bit_of(sprite);
        }
        let mut count = 0;
        for (earlier, word) in self.earlier.iter_mut().zip(&self.members[..words]) {
            *earlier = count;
            count += word.count_ones() as u16;
        }
        self.unsorted.clear();
        self.unsorted.extend_from_slice(&band.placed[..band.count]);
        for sprite in &self.unsorted {
            let earlier_in_word = (self.members[word_of(sprite)] & (bit_of(sprite) - 1)).count_ones() as usize;
            band.placed[usize::from(self.earlier[word_of(sprite)]) + earlier_in_word] = *sprite;
        }
    }
}

/// Returns a vector with all ones, which is -1, in the lane of each of some rows, and zero in the others.
#[inline(always)]
fn lane_masks(rows: Rows) -> i16x16 {
    let lane_bits =
        i16x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN]);
    (i16x16::splat(rows.0 as i16) & lane_bits).simd_eq(lane_bits)
}

/// Returns the rows whose lanes are below zero, by gathering the sign bits.
#[inline(always)]
fn negative_lanes(lanes: i16x16) -> Rows {
    Rows(lanes.to_bitmask() as u16)
}
