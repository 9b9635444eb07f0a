//! The lists that say which sprites are on each line.
//!
//! A list for each line would need an entry for every line of every sprite. Instead the screen is cut into bands of
//! sixteen lines, and a band lists each of its sprites with a bit for each line. `evaluate` fills the bands, and
//! `sprite_line` reads them one line at a time through [`LineSprites`].

use std::cmp::Reverse;

use wide::i16x16;

use super::Sprite;
use super::line_buffer::GUARD;
use super::picture::{CHUNK, Coverage, Still};
use super::transform::Transform;
use crate::math::Rect;

/// A band has as many lines as a `u16` has bits, and as an `i16x16` has lanes.
pub(super) const BAND_LINES: usize = 16;
/// A band's sprites are indexed in groups of this many, so that one `u64` has a bit for each sprite of a group.
const GROUP_SPRITES: usize = u64::BITS as usize;

/// A sprite's share of one band, clipped to the screen and reduced to what the drawing loops need.
#[derive(Clone, Copy, Default)]
pub(super) struct PlacedSprite {
    /// The index in the art of the chunk that would go leftmost on line 0, if the sprite reached that far. Counting from
    /// line 0 spares the drawing loops from knowing where the sprite's top is.
    start: i32,
    /// The distance in the art from one line's chunks to the next line's.
    step: i32,
    /// The position in the line buffer where the leftmost chunk goes.
    pub target: u16,
    /// How many chunks of each row reach the screen.
    pub chunks: u8,
    /// This equals `chunks` for a plain sprite, which has no translucency, mirroring, palette or transform.
    /// Otherwise it is 0.
    pub plain_chunks: u8,
    /// Its place in the sprite table.
    pub index: u16,
    /// This has a bit for each line of the band that the sprite was given.
    lines: u16,
}

impl PlacedSprite {
    /// Places entry `index` of the sprite table, of which the part `shown` is on the screen.
    #[inline(always)]
    pub(super) fn new(sprite: &Sprite, still: &Still, shown: Rect, index: u16) -> Self {
        const CHUNK_WIDTH: i32 = CHUNK as i32;
        let still = if sprite.flip_y { still.upside_down() } else { *still };
        let row_chunks = still.step.abs();
        // When a row is mirrored its padding comes first, so its chunks start further left than the sprite does.
        let row_x = if sprite.flip_x { sprite.at.x + still.size.x - row_chunks * CHUNK_WIDTH } else { sprite.at.x };

        // These two count chunks as they lie on the screen, from the left.
        let first_shown = (shown.x - row_x).div_euclid(CHUNK_WIDTH);
        let last_shown = (shown.x + shown.w - 1 - row_x).div_euclid(CHUNK_WIDTH);
        let first_in_art = if sprite.flip_x { row_chunks - 1 - first_shown } else { first_shown };
        let chunks = (last_shown + 1 - first_shown) as u8;
        let is_translucent = still.coverage == Coverage::Translucent || sprite.is_see_through();
        let plain = !sprite.flip_x && sprite.palette.is_none() && !is_translucent;
        Self {
            start: (still.start + first_in_art).wrapping_sub(sprite.at.y.wrapping_mul(still.step)),
            step: still.step,
            target: (GUARD as i32 + row_x + first_shown * CHUNK_WIDTH) as u16,
            chunks,
            plain_chunks: if plain { chunks } else { 0 },
            index,
            lines: 0,
        }
    }

    /// Places an entry that is rotated or scaled. Its [`Transform`] says all that there is to know about it.
    pub(super) fn transformed(index: u16) -> Self {
        Self { index, ..Self::default() }
    }

    /// Returns the index in the art of the chunk that goes leftmost on line `y` of the screen.
    #[inline(always)]
    pub(super) fn source(&self, y: usize) -> usize {
        self.start.wrapping_add((y as i32).wrapping_mul(self.step)) as u32 as usize
    }
}

/// The kinds of sprite that a frame has, which decide the loop that draws them.
///
/// It is a set with a bit for each value of [`PlacedSprite::plain_chunks`]. Values above 3 count as 3.
#[derive(Clone, Copy)]
pub(super) struct SpriteKinds(u8);

impl SpriteKinds {
    pub(super) const NONE: Self = Self(0);
    const NOT_PLAIN: u8 = 1 << 0;
    const ONE_CHUNK: u8 = 1 << 1;
    const TWO_CHUNKS: u8 = 1 << 2;

    #[inline(always)]
    pub(super) fn insert(&mut self, sprite: &PlacedSprite) {
        self.0 |= 1 << sprite.plain_chunks.min(3);
    }

    #[inline(always)]
    pub(super) fn all_plain(self) -> bool {
        self.0 & Self::NOT_PLAIN == 0
    }

    /// Whether every sprite is plain and at most two chunks wide.
    #[inline(always)]
    pub(super) fn all_plain_and_small(self) -> bool {
        self.0 & !(Self::ONE_CHUNK | Self::TWO_CHUNKS) == 0
    }
}

/// The sprite that ran over a line's pixel limit. It is drawn only as far as the limit allows.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// Its place in the sprite table.
    pub index: u16,
    /// The position in the line buffer where it ends.
    pub end: u16,
}

/// The sprites that touch sixteen neighbouring lines.
pub(super) struct Band {
    /// Sprites arrive front first, so this is filled from the end. From `first` on, it then runs from the back sprite to
    /// the front one. The last [`GROUP_SPRITES`] entries stay empty, so that even the last group can be read as a whole
    /// array, which any bit of a word of `members` can index unchecked.
    placed: Box<[PlacedSprite]>,
    first: usize,
    /// For each group of `placed` and each line, this has a word with a bit for each sprite that is on the line.
    members: Vec<[u64; BAND_LINES]>,
}

impl Band {
    /// Makes a band with room for `capacity` sprites.
    pub(super) fn new(capacity: usize) -> Self {
        Self {
            // The extra entry is for `push`, which writes even what it does not keep.
            placed: vec![PlacedSprite::default(); 1 + capacity + GROUP_SPRITES].into(),
            first: 0,
            members: Vec::with_capacity(capacity.div_ceil(GROUP_SPRITES)),
        }
    }

    /// Returns the index in `placed` that is just past the front sprite.
    #[inline(always)]
    fn end(&self) -> usize {
        self.placed.len() - GROUP_SPRITES
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.first = self.end();
        self.members.clear();
    }

    /// Adds a sprite behind those so far, on the lines whose bits are set. With no lines, it is not added.
    #[inline(always)]
    pub(super) fn push(&mut self, sprite: PlacedSprite, lines: u16) {
        // Writing in either case avoids a branch that could not be predicted.
        self.placed[self.first - 1] = PlacedSprite { lines, ..sprite };
        self.first -= usize::from(lines != 0);
    }

    /// Arranges the sprites as if they had been added in the order of the sprite table.
    #[inline(always)]
    pub(super) fn restore_table_order(&mut self) {
        let end = self.end();
        self.placed[self.first..end].sort_unstable_by_key(|sprite| Reverse(sprite.index));
    }

    /// Works out which sprites are on each line. Call it once, after the last sprite has been added.
    #[inline(always)]
    pub(super) fn index_lines(&mut self) {
        for group in self.placed[self.first..self.end()].chunks(GROUP_SPRITES) {
            self.members.push(members_by_line(group));
        }
    }

    /// Returns the sprites of line `y` of the screen, which must lie in this band.
    #[inline(always)]
    pub(super) fn line<'a>(&'a self, y: usize, cut: Option<Cut>, transforms: &'a [Transform]) -> LineSprites<'a> {
        LineSprites { placed: &self.placed[self.first..], members: &self.members, y, cut, transforms }
    }
}

/// Turns a word of line bits for each of up to 64 sprites into a word of sprite bits for each line. In other words, it
/// transposes a matrix of bits.
#[inline(always)]
fn members_by_line(group: &[PlacedSprite]) -> [u64; BAND_LINES] {
    // Each line has a lane, which can collect the bits of this many sprites before they must move to the line's word.
    const LANE_BITS: usize = i16::BITS as usize;
    let mut members = [0; BAND_LINES];
    for batch in group.chunks(LANE_BITS).rev() {
        // Doubling shifts each lane left. A set mask is -1, so subtracting it puts a one in the lowest bit.
        let lanes = batch.iter().rfold(i16x16::ZERO, |lanes, sprite| lanes + lanes - lane_masks(sprite.lines));
        for (word, lane) in members.iter_mut().zip(lanes.to_array()) {
            *word = *word << LANE_BITS | u64::from(lane as u16);
        }
    }
    members
}

/// Returns a vector with all ones, which is -1, in each lane whose bit is set, and zero in the others.
#[inline(always)]
pub(super) fn lane_masks(bits: u16) -> i16x16 {
    let lane_bits =
        i16x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN]);
    (i16x16::splat(bits as i16) & lane_bits).simd_eq(lane_bits)
}

/// The sprites of one line, as a view of the line's band.
#[derive(Clone, Copy)]
pub(super) struct LineSprites<'a> {
    placed: &'a [PlacedSprite],
    members: &'a [[u64; BAND_LINES]],
    pub y: usize,
    pub cut: Option<Cut>,
    /// This has an entry for each sprite that is rotated or scaled, at its index in the sprite table.
    pub transforms: &'a [Transform],
}

impl LineSprites<'_> {
    /// Whether the whole band has no sprites. This is a quick test: a line may have none even when it says false.
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Calls `visit` for each sprite on the line, in the order in which they must be painted.
    #[inline(always)]
    pub(super) fn back_to_front(&self, mut visit: impl FnMut(&PlacedSprite)) {
        let (groups, _) = self.placed.as_chunks::<GROUP_SPRITES>();
        for (members, group) in self.members.iter().zip(groups) {
            let mut bits = members[self.y % BAND_LINES];
            while bits != 0 {
                // Take the lowest bit that is set, and then clear it.
                let sprite = &group[bits.trailing_zeros() as usize];
                bits &= bits - 1;
                visit(sprite);
            }
        }
    }
}
