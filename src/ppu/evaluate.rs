//! Sprite evaluation, which decides which sprites each line gets and reports those that it could not take.
//!
//! Each line has a budget of sprites and a budget of pixels, and the sprites spend them in turn. The budgets are handled
//! sixteen lines at a time, one to each lane of a vector. A sprite therefore costs a step or two rather than one for
//! each of its lines, and a sprite that finds its lines full costs less still. The result goes into the lists of `band`.

use std::hint::select_unpredictable;
use std::ops::Range;

use wide::i16x16;

use super::band::{BAND_LINES, Band, Cut, LineSprites, PlacedSprite, SpriteKinds, lane_masks};
use super::flicker::flicker_order;
use super::line_buffer::GUARD;
use super::picture::Still;
use super::transform::Transform;
use super::{DisplayList, DropReport, DroppedSprite, Overflow, Profile, Sprite};
use crate::math::{Point, Rect};

/// A power of two that is greater than the number of every line. Masking with it costs less than a bounds check.
const LINES: usize = (Profile::MAX_SCREEN.y as usize).next_power_of_two();
/// A limit that is too large for a lane is no limit.
const NO_LIMIT: i16 = i16::MAX;
/// The first line lost by a sprite that has lost none. Every real line is less.
const NO_LINE: u16 = u16::MAX;

/// What each line can still take. The entries past the last line let sixteen be read from any line on.
type Budgets = [i16; LINES + BAND_LINES];

/// The sprites of each line of a frame, together with the budgets that were used to choose them.
pub(super) struct Evaluation {
    bands: Vec<Band>,
    sprites_left: Budgets,
    /// A line's entry goes negative when a sprite is wider than what was left.
    pixels_left: Budgets,
    /// For each line, this holds the sprite that its pixel limit cut short, if there is one.
    cuts: Vec<Option<Cut>>,
    /// This has an entry for each sprite that is rotated or scaled, at its index in the sprite table.
    transforms: Vec<Transform>,
    profile: Profile,
    /// How many more sprites the screen as a whole can take.
    screen_sprites_left: u32,
    /// A sprite's width is masked with this before it is charged. It is all ones if pixels are counted, and else zero.
    width_mask: i16,
    /// For each priority that the frame's layers tell apart, this says whether any sprite has it.
    pub priorities_used: [bool; DisplayList::MAX_LAYERS + 1],
    pub kinds: SpriteKinds,
    pub report: DropReport,
}

/// The shape that a sprite is charged for.
#[derive(Clone, Copy)]
enum Outline<'a> {
    Upright(&'a Still),
    Transformed { transform: &'a Transform, screen_width: i32 },
}

impl Outline<'_> {
    /// Measures the sprite's span on some `lines` of the strip that starts at `top`.
    #[inline(always)]
    fn measure(self, shown: Rect, top: usize, lines: u16, measure: impl Fn(Range<i32>) -> i16) -> [i16; BAND_LINES] {
        match self {
            Self::Upright(_) => [measure(shown.x..shown.x + shown.w); _],
            Self::Transformed { transform, screen_width } => std::array::from_fn(|bit| {
                if (lines >> bit) & 1 == 0 { 0 } else { measure(transform.span(top + bit, screen_width)) }
            }),
        }
    }

    #[inline(always)]
    fn widths(self, shown: Rect, top: usize, lines: u16, width_mask: i16) -> i16x16 {
        i16x16::from_array(self.measure(shown, top, lines, |span| (span.end - span.start) as i16 & width_mask))
    }

    #[inline(always)]
    fn rights(self, shown: Rect, top: usize, lines: u16) -> [i16; BAND_LINES] {
        self.measure(shown, top, lines, |span| span.end as i16)
    }
}

vectorized! {
    /// Shares out the lines of a frame among its sprites.
    pub(super) fn evaluate(evaluation: &mut Evaluation, list: &DisplayList) {
        let flickers = evaluation.profile.overflow() == Overflow::Flicker;
        evaluation.reset(list);
        // Most frames fit, so the order of the table is tried first. Flicker starts afresh at the first loss.
        for (index, sprite) in list.sprites.iter().enumerate() {
            evaluation.admit(list, index, sprite);
            if flickers && evaluation.report.any_listed() {
                evaluate_with_flicker(evaluation, list);
                break;
            }
        }
        evaluation.merge_front_priorities(list.layers().len());
        for band in &mut evaluation.bands {
            band.index_lines();
        }
    }
}

vectorized! {
    /// Admits the pinned sprites, and then the others in an order that rotates from frame to frame. Afterwards it puts
    /// them back in table order, so that what is in front of what does not flicker too.
    #[inline(never)]
    fn evaluate_with_flicker(evaluation: &mut Evaluation, list: &DisplayList) {
        evaluation.reset(list);
        let count = list.sprites.len();
        let pinned = (0..count).filter(|&index| list.sprites[index].pinned);
        let others = flicker_order(count, list.ticks).filter(|&index| !list.sprites[index].pinned);
        for index in pinned.chain(others) {
            evaluation.admit(list, index, &list.sprites[index]);
        }
        for band in &mut evaluation.bands {
            band.restore_table_order();
        }
    }
}

impl Evaluation {
    /// Sets aside room for any frame. The profile's sprite limits apply only if `capped` is true.
    pub(super) fn new(profile: &Profile, capped: bool) -> Self {
        let profile = if capped { *profile } else { profile.with_sprites(u32::MAX, u32::MAX, u32::MAX) };
        let height = profile.screen().y as usize;
        // Each entry of a band uses up a place on at least one line, and no sprite has more than two entries in a band.
        let places_in_band = (profile.line_sprites() as usize).saturating_mul(BAND_LINES);
        let band_capacity = places_in_band.min(2 * DisplayList::MAX_SPRITES);
        // There is a spare band at the bottom, because `place` always writes to two.
        let band_count = height.div_ceil(BAND_LINES) + 1;
        Self {
            bands: (0..band_count).map(|_| Band::new(band_capacity)).collect(),
            sprites_left: [0; _],
            pixels_left: [0; _],
            cuts: vec![None; height],
            transforms: Vec::with_capacity(DisplayList::MAX_SPRITES),
            profile,
            screen_sprites_left: 0,
            width_mask: 0,
            priorities_used: [false; _],
            kinds: SpriteKinds::NONE,
            report: DropReport::new(),
        }
    }

    /// Returns the sprites that line `y` was given.
    #[inline(always)]
    pub(super) fn line(&self, y: usize) -> LineSprites<'_> {
        self.bands[y / BAND_LINES].line(y, self.cuts[y], &self.transforms)
    }

    /// Empties the lists and gives every line its full budgets.
    fn reset(&mut self, list: &DisplayList) {
        let line_sprites = i16::try_from(self.profile.line_sprites()).unwrap_or(NO_LIMIT);
        let line_pixels = i16::try_from(self.profile.line_pixels()).unwrap_or(NO_LIMIT);
        self.width_mask = if line_pixels == NO_LIMIT { 0 } else { !0 };
        for band in &mut self.bands {
            band.clear();
        }
        let height = self.cuts.len();
        self.sprites_left[..height].fill(line_sprites);
        self.pixels_left[..height].fill(line_pixels);
        self.cuts.fill(None);
        self.screen_sprites_left = self.profile.sprites();
        self.priorities_used.fill(false);
        self.kinds = SpriteKinds::NONE;
        self.report.reset(list.sprites_past_table);
    }

    /// Gives a sprite each of its lines that still has room, and reports the lines that it loses.
    #[inline(always)]
    fn admit(&mut self, list: &DisplayList, index: usize, sprite: &Sprite) {
        let still = list.art.cell(sprite.picture, sprite.animation_ticks(list.ticks));
        if sprite.is_transformed() {
            self.admit_transformed(list.size(), index, sprite, still);
        } else if let Some(shown) = part_on_screen(sprite.at, still.size, list.size()) {
            self.share_lines(index as u16, sprite, shown, Outline::Upright(still));
        }
    }

    #[inline(never)]
    fn admit_transformed(&mut self, screen: Point, index: usize, sprite: &Sprite, still: &Still) {
        let transform = Transform::new(sprite, still);
        let Some(shown) = part_on_screen(transform.bounds.corner(), transform.bounds.size(), screen) else { return };
        if self.transforms.len() <= index {
            self.transforms.resize(index + 1, Transform::default());
        }
        self.transforms[index] = transform;
        self.share_lines(
            index as u16,
            sprite,
            shown,
            Outline::Transformed { transform: &transform, screen_width: screen.x },
        );
    }

    /// Works down the part of a sprite that is `shown`, in strips of sixteen lines. A set of lines is a `u16` whose bit 0
    /// is the strip's top line.
    #[inline(always)]
    fn share_lines(&mut self, index: u16, sprite: &Sprite, shown: Rect, outline: Outline) {
        let bottom = (shown.y + shown.h) as usize;
        let screen_has_room = self.screen_sprites_left > 0;
        self.screen_sprites_left -= u32::from(screen_has_room);

        let mut lost_count = 0;
        let mut first_lost = NO_LINE;
        let mut y = shown.y as usize;
        while y < bottom {
            let lines_below_sprite = (y + BAND_LINES).saturating_sub(bottom);
            let wanted = u16::MAX >> lines_below_sprite;
            let sprite_budgets = strip_budgets(&mut self.sprites_left, y);
            let pixel_budgets = strip_budgets(&mut self.pixels_left, y);
            let sprites_left = i16x16::from_array(*sprite_budgets);
            let pixels_left = i16x16::from_array(*pixel_budgets);
            let granted = wanted & positive_lanes(sprites_left.min(pixels_left));

            let mut lost = wanted;
            if granted != 0 && screen_has_room {
                // A granted line's mask is -1, so adding the masks takes one sprite from each of those lines.
                let masks = lane_masks(granted);
                let pixels_left = pixels_left - (outline.widths(shown, y, granted, self.width_mask) & masks);
                *sprite_budgets = (sprites_left + masks).to_array();
                *pixel_budgets = pixels_left.to_array();

                // A line with too few pixels left shows part of the sprite, but still counts as lost.
                let cut_short = granted & negative_lanes(pixels_left);
                if cut_short != 0 {
                    self.record_cuts(y, cut_short, index, outline.rights(shown, y, cut_short));
                }
                let shown_whole = granted ^ cut_short;
                lost ^= shown_whole;
                let placed = match outline {
                    Outline::Upright(still) => PlacedSprite::new(sprite, still, shown, index),
                    Outline::Transformed { .. } => PlacedSprite::transformed(index),
                };
                self.place(placed, sprite.priority, y, granted);
            }
            lost_count += lost.count_ones() as u16;
            let first_lost_in_strip = select_unpredictable(lost == 0, NO_LINE, y as u16 + lost.trailing_zeros() as u16);
            first_lost = first_lost.min(first_lost_in_strip);
            y += BAND_LINES;
        }
        self.report.record(DroppedSprite { index, tag: sprite.tag, first_line: first_lost, lines: lost_count });
    }

    /// Lists a sprite for some of the sixteen lines from `y` down, which lie in two bands at most.
    #[inline(always)]
    fn place(&mut self, sprite: PlacedSprite, priority: u16, y: usize, lines: u16) {
        self.priorities_used[usize::from(priority).min(DisplayList::MAX_LAYERS)] = true;
        self.kinds.insert(&sprite);
        // Once the bits count from the top of the upper band, each half of the word belongs to one band.
        let lines = u32::from(lines) << (y % BAND_LINES);
        let lines_by_band = [lines as u16, (lines >> BAND_LINES) as u16];
        let bands = &mut self.bands[y / BAND_LINES..][..2];
        for (band, lines) in bands.iter_mut().zip(lines_by_band) {
            band.push(sprite, lines);
        }
    }

    /// Notes where a sprite must stop on each of `lines`, which count from `top`. `rights` has the column past
    /// its end on each.
    #[cold]
    fn record_cuts(&mut self, top: usize, lines: u16, index: u16, rights: [i16; BAND_LINES]) {
        for (bit, right) in rights.into_iter().enumerate() {
            if (lines >> bit) & 1 != 0 {
                let y = top + bit;
                let excess_pixels = -i32::from(self.pixels_left[y]);
                let end = (GUARD as i32 + i32::from(right) - excess_pixels) as u16;
                self.cuts[y] = Some(Cut { index, end });
            }
        }
    }

    /// Counts every priority above `layer_count` as `layer_count`, since they all mean in front of every layer.
    #[inline(always)]
    fn merge_front_priorities(&mut self, layer_count: usize) {
        let (distinct, beyond) = self.priorities_used.split_at_mut(layer_count + 1);
        distinct[layer_count] |= beyond.contains(&true);
        beyond.fill(false);
    }
}

/// Clips a sprite of `size` at `at` to the screen. Returns `None` if nothing is left.
#[inline(always)]
fn part_on_screen(at: Point, size: Point, screen: Point) -> Option<Rect> {
    // A sum that wraps comes out negative, and such a sprite is far off the screen anyway.
    let left = at.x.max(0);
    let right = at.x.wrapping_add(size.x).min(screen.x);
    let top = at.y.max(0);
    let bottom = at.y.wrapping_add(size.y).min(screen.y);
    if left >= right || top >= bottom {
        return None;
    }
    Some(Rect { x: left, y: top, w: right - left, h: bottom - top })
}

/// Returns the budgets of the sixteen lines from `y` down.
#[inline(always)]
fn strip_budgets(budgets: &mut Budgets, y: usize) -> &mut [i16; BAND_LINES] {
    let (strips, _) = budgets[y % LINES..].as_chunks_mut();
    &mut strips[0]
}

/// Returns a bit for each lane that is below zero, by gathering the sign bits.
#[inline(always)]
fn negative_lanes(lanes: i16x16) -> u16 {
    lanes.to_bitmask() as u16
}

/// Returns a bit for each lane that is above zero. No lane may be `i16::MIN`.
#[inline(always)]
fn positive_lanes(lanes: i16x16) -> u16 {
    negative_lanes(-lanes)
}
