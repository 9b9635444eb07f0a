//! Decides which sprites each line gets, and reports those that it could not take.
//!
//! Lines are budgeted sixteen at a time, one to each lane of a vector, so a sprite costs a step or two rather than one
//! for each of its lines, and a sprite that finds its lines full costs less still.

use std::hint::select_unpredictable;

use wide::i16x16;

use super::art::{CHUNK, Coverage, Still};
use super::beam::GUARD;
use super::{DisplayList, Overflow, Profile, Sprite};
use crate::math::Rect;

const BAND: usize = 16;
/// A power of two past every line.
const LINES: usize = (Profile::MAX_SCREEN.y as usize).next_power_of_two();
const WORD: usize = u64::BITS as usize;

/// A sprite that lost all or part of at least one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DroppedSprite {
    /// Its place in the frame's sprite table.
    pub index: u16,
    /// What the game gave to [`Sprite::tag`].
    pub tag: u32,
    /// The topmost line that it lost.
    pub first_line: u16,
    /// How many lines it lost.
    pub lines: u16,
}

/// Every sprite that the limits kept out of a frame, wholly or in part.
pub struct DropReport {
    sprites: Box<[DroppedSprite; DisplayList::MAX_SPRITES]>,
    listed: usize,
    past_table: u32,
}

impl DropReport {
    /// The dropped sprites, in the order in which they were turned away.
    pub fn sprites(&self) -> &[DroppedSprite] {
        &self.sprites[..self.listed]
    }

    /// How many were dropped, including any past [`DisplayList::MAX_SPRITES`], which are not listed.
    pub fn count(&self) -> usize {
        self.listed + self.past_table as usize
    }
}

/// A sprite's share of one band, clipped to the screen.
#[derive(Clone, Copy, Default)]
pub(super) struct Placed {
    /// The chunk that goes leftmost, if the sprite reached line 0, and the distance to the next line's.
    pub start: i32,
    pub step: i32,
    /// Where that chunk goes in the line buffer.
    pub target: u16,
    pub chunks: u8,
    /// `chunks` for a sprite with no translucency, mirroring or palette; otherwise 0.
    pub plain_chunks: u8,
    /// Its place in the sprite table.
    pub index: u16,
    /// A bit for each line of the band that it got.
    lines: u16,
}

/// The sprite that ran over a line's pixel limit, and the place in the line buffer where it ends.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub index: u16,
    pub end: u16,
}

struct Band {
    /// Filled from the end, so that from `first` on it runs from the back sprite to the front. The last [`WORD`] stay
    /// empty, which lets any word of `members` index it unchecked.
    placed: Box<[Placed]>,
    first: usize,
    /// For each 64 of `placed` and each line, a bit for those on the line.
    members: Vec<[u64; BAND]>,
}

/// The sprites of one line.
#[derive(Clone, Copy)]
pub(super) struct LineSprites<'a> {
    placed: &'a [Placed],
    members: &'a [[u64; BAND]],
    pub y: usize,
    pub cut: Option<Cut>,
}

impl LineSprites<'_> {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    #[inline(always)]
    pub(super) fn back_to_front(&self, mut visit: impl FnMut(&Placed)) {
        for (members, placed) in self.members.iter().zip(self.placed.as_chunks::<WORD>().0) {
            let mut bits = members[self.y % BAND];
            while bits != 0 {
                let sprite = &placed[bits.trailing_zeros() as usize];
                bits &= bits - 1;
                visit(sprite);
            }
        }
    }
}

pub(super) struct Evaluation {
    bands: Vec<Band>,
    /// What each line can still take.
    sprites_left: [i16; LINES + BAND],
    pixels_left: [i16; LINES + BAND],
    cuts: Vec<Option<Cut>>,
    profile: Profile,
    /// How many more sprites the screen takes.
    room: u32,
    /// All ones if pixels are counted.
    width_mask: i16,
    /// Whether any sprite has the priority, for each that the frame's layers tell apart.
    pub priorities: [bool; DisplayList::MAX_LAYERS + 1],
    /// A bit for each value of [`Placed::plain_chunks`] in the frame, up to 3.
    pub routes: u8,
    pub report: DropReport,
}

/// All ones in each lane whose bit is set.
#[inline(always)]
fn spread(bits: u16) -> i16x16 {
    let lane_bits =
        i16x16::from_array([1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN]);
    (i16x16::splat(bits as i16) & lane_bits).simd_eq(lane_bits)
}

impl Evaluation {
    pub(super) fn new(profile: &Profile, capped: bool) -> Self {
        let table = DisplayList::MAX_SPRITES;
        let profile = if capped { *profile } else { profile.with_sprites(u32::MAX, u32::MAX, u32::MAX) };
        let most = (profile.line_sprites() as usize).saturating_mul(BAND).min(2 * table);
        let band = |_| Band {
            placed: vec![Placed::default(); 1 + most + WORD].into(),
            first: 0,
            members: Vec::with_capacity(most.div_ceil(64)),
        };
        Self {
            bands: (0..=(profile.screen().y as usize).div_ceil(BAND)).map(band).collect(),
            sprites_left: [0; _],
            pixels_left: [0; _],
            cuts: vec![None; profile.screen().y as usize],
            profile,
            room: 0,
            width_mask: 0,
            priorities: [false; _],
            routes: 0,
            report: DropReport { sprites: Box::new([DroppedSprite::default(); _]), listed: 0, past_table: 0 },
        }
    }

    #[inline(always)]
    pub(super) fn line(&self, y: usize) -> LineSprites<'_> {
        let band = &self.bands[y / BAND];
        LineSprites { placed: &band.placed[band.first..], members: &band.members, y, cut: self.cuts[y] }
    }

    fn reset(&mut self, list: &DisplayList) {
        let limit = |limit: u32| limit.try_into().unwrap_or(i16::MAX);
        let (sprites, pixels) = (limit(self.profile.line_sprites()), limit(self.profile.line_pixels()));
        // A limit too large for a lane is no limit.
        self.width_mask = if pixels == i16::MAX { 0 } else { -1 };
        for band in &mut self.bands {
            band.first = band.placed.len() - WORD;
            band.members.clear();
        }
        self.sprites_left[..self.cuts.len()].fill(sprites);
        self.pixels_left[..self.cuts.len()].fill(pixels);
        self.cuts.fill(None);
        self.room = self.profile.sprites();
        self.priorities.fill(false);
        self.routes = 0;
        self.report.listed = 0;
        self.report.past_table = list.sprites_past_table;
    }

    #[inline(always)]
    fn admit(&mut self, list: &DisplayList, index: usize, sprite: &Sprite) {
        let still = list.art.cell(sprite.picture, sprite.age.map_or(list.ticks, u64::from));
        let (screen, at) = (list.size(), sprite.at);
        // A sum that wraps comes out negative, and such a sprite is far off the screen anyway.
        let (left, right) = (at.x.max(0), at.x.wrapping_add(still.size.x).min(screen.x));
        let (top, bottom) = (at.y.max(0), at.y.wrapping_add(still.size.y).min(screen.y));
        if left >= right || top >= bottom {
            return;
        }
        let (shown, index) = (Rect { x: left, y: top, w: right - left, h: bottom - top }, index as u16);
        let has_room = self.room > 0;
        self.room -= u32::from(has_room);
        let (mut lost, mut first_line) = (0, u16::MAX);
        let mut y = top as usize;
        while y < bottom as usize {
            let wanted = u16::MAX >> (y + BAND).saturating_sub(bottom as usize);
            let (sprites_left, pixels_left) = (strip(&mut self.sprites_left, y), strip(&mut self.pixels_left, y));
            let (sprites, pixels) = (i16x16::from_array(*sprites_left), i16x16::from_array(*pixels_left));
            let lines = wanted & (-sprites.min(pixels)).to_bitmask() as u16;
            let mut missed = wanted;
            if lines != 0 && has_room {
                let masks = spread(lines);
                let pixels = pixels - (i16x16::splat(shown.w as i16 & self.width_mask) & masks);
                (*sprites_left, *pixels_left) = ((sprites + masks).to_array(), pixels.to_array());
                let cut = lines & pixels.to_bitmask() as u16;
                if cut != 0 {
                    self.cut(y, cut, index, right);
                }
                missed ^= lines ^ cut;
                self.place(Placed::new(sprite, still, shown, index), sprite.priority, y, lines);
            }
            lost += missed.count_ones() as u16;
            first_line =
                first_line.min(select_unpredictable(missed == 0, u16::MAX, y as u16 + missed.trailing_zeros() as u16));
            y += BAND;
        }
        // Written whether or not it is kept, since which it will be cannot be predicted.
        let report = &mut self.report;
        report.sprites[report.listed % DisplayList::MAX_SPRITES] =
            DroppedSprite { index, tag: sprite.tag, first_line, lines: lost };
        report.listed += usize::from(lost > 0);
    }

    /// Lists a sprite for some of the sixteen lines from `y` down, which lie in two bands at most.
    #[inline(always)]
    fn place(&mut self, placed: Placed, priority: u16, y: usize, lines: u16) {
        self.priorities[usize::from(priority).min(DisplayList::MAX_LAYERS)] = true;
        self.routes |= 1 << placed.plain_chunks.min(3);
        let lines = u32::from(lines) << (y % BAND);
        for (band, lines) in self.bands[y / BAND..][..2].iter_mut().zip([lines as u16, (lines >> BAND) as u16]) {
            band.placed[band.first - 1] = Placed { lines, ..placed };
            band.first -= usize::from(lines != 0);
        }
    }

    #[cold]
    fn cut(&mut self, top: usize, lines: u16, index: u16, right: i32) {
        for y in (top..top + BAND).filter(|y| lines >> (y - top) & 1 != 0) {
            self.cuts[y] = Some(Cut { index, end: (GUARD as i32 + right + i32::from(self.pixels_left[y])) as u16 });
        }
    }
}

/// The budgets of the sixteen lines from `y` down.
#[inline(always)]
fn strip(budgets: &mut [i16; LINES + BAND], y: usize) -> &mut [i16; BAND] {
    &mut budgets[y % LINES..].as_chunks_mut().0[0]
}

vectorized! {
    pub(super) fn evaluate(sprites: &mut Evaluation, list: &DisplayList) {
        let flickers = sprites.profile.overflow() == Overflow::Flicker;
        sprites.reset(list);
        for (index, sprite) in list.sprites.iter().enumerate() {
            sprites.admit(list, index, sprite);
            if flickers && sprites.report.listed > 0 {
                take_turns(sprites, list);
                break;
            }
        }
        let (top, above) = sprites.priorities.split_at_mut(list.layers().len() + 1);
        top[list.layers().len()] |= above.contains(&true);
        above.fill(false);
        for band in &mut sprites.bands {
            for placed in band.placed[band.first..band.placed.len() - WORD].chunks(WORD) {
                band.members.push(members(placed));
            }
        }
    }
}

vectorized! {
    /// Admits the sprites in an order that rotates from frame to frame, then puts them back in table order so that what
    /// is in front of what does not flicker too.
    #[inline(never)]
    fn take_turns(sprites: &mut Evaluation, list: &DisplayList) {
        sprites.reset(list);
        let pinned = (0..list.sprites.len()).filter(|&index| list.sprites[index].pinned);
        for index in pinned.chain(turn_order(list.sprites.len(), list.ticks).filter(|&index| !list.sprites[index].pinned)) {
            sprites.admit(list, index, &list.sprites[index]);
        }
        for band in &mut sprites.bands {
            let end = band.placed.len() - WORD;
            band.placed[band.first..end].sort_unstable_by_key(|sprite| std::cmp::Reverse(sprite.index));
        }
    }
}

/// For each line of a band, a bit for each of up to 64 sprites that is on it.
#[inline(always)]
fn members(placed: &[Placed]) -> [u64; BAND] {
    let mut members = [0; BAND];
    for group in placed.chunks(16).rev() {
        let narrow = group.iter().rfold(i16x16::ZERO, |narrow, sprite| narrow + narrow - spread(sprite.lines));
        members
            .iter_mut()
            .zip(narrow.to_array())
            .for_each(|(bits, narrow)| *bits = *bits << 16 | u64::from(narrow as u16));
    }
    members
}

impl Placed {
    #[inline(always)]
    fn new(sprite: &Sprite, still: &Still, shown: Rect, index: u16) -> Self {
        let still = if sprite.flip_y { still.upside_down() } else { *still };
        let (chunk, row_chunks) = (CHUNK as i32, still.step.abs());
        // Mirrored, a row's padding comes first.
        let x = if sprite.flip_x { sprite.at.x + still.size.x - row_chunks * chunk } else { sprite.at.x };
        let (skipped, last) = ((shown.x - x).div_euclid(chunk), (shown.x + shown.w - 1 - x).div_euclid(chunk));
        let first = if sprite.flip_x { row_chunks - 1 - skipped } else { skipped };
        let chunks = (last + 1 - skipped) as u8;
        let plain = !sprite.flip_x && sprite.palette.is_none() && still.coverage != Coverage::Translucent;
        Self {
            start: (still.start + first).wrapping_sub(sprite.at.y.wrapping_mul(still.step)),
            step: still.step,
            target: (GUARD as i32 + x + skipped * chunk) as u16,
            chunks,
            plain_chunks: if plain { chunks } else { 0 },
            index,
            lines: 0,
        }
    }

    /// The leftmost chunk of line `y`.
    #[inline(always)]
    pub(super) fn source(&self, y: usize) -> usize {
        self.start.wrapping_add((y as i32).wrapping_mul(self.step)) as u32 as usize
    }
}

/// Every index below `count`, in the order of one frame.
///
/// Neighbours in the table tend to be neighbours on the screen, so the order strides through the table by the golden
/// ratio, which spreads any crowd evenly round the rotation. Odd frames reverse the frame before: on a line with up to
/// twice the limit, every sprite shows in one of the two.
fn turn_order(count: usize, ticks: u64) -> impl Iterator<Item = usize> {
    let coprime = |&candidate: &usize| {
        let (mut a, mut b) = (candidate, count);
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a == 1
    };
    let stride = (count * 618 / 1000..count).find(coprime).unwrap_or(1);
    let start = (ticks / 2 % count as u64) as usize * stride % count * stride % count;
    let (first, stride) =
        if ticks.is_multiple_of(2) { (start, stride) } else { ((start + count - stride) % count, count - stride) };
    let next =
        move |&index: &usize| Some(if index + stride >= count { index + stride - count } else { index + stride });
    std::iter::successors(Some(first), next).take(count)
}
