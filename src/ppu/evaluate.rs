//! Sprite evaluation, which decides which sprites each line gets and reports those that it could not take.
//!
//! Each line has a budget of sprites and a budget of pixels, and the sprites spend them in turn. A `band` handles the
//! budgets of sixteen lines at once. A sprite therefore costs a step or two rather than one for each of its lines, and a
//! sprite that finds its lines full costs less still.

use std::hint::select_unpredictable;
use std::ops::Range;

use wide::i16x16;

use super::band::{Band, PlacedSprite, Sorter};
use super::flicker::flicker_order;
use super::picture::Still;
use super::strip::{GUARD, Rows, STRIP_ROWS};
use super::transform::Transform;
use super::{DisplayList, DropReport, DroppedSprite, Overflow, PaletteSlot, Profile, Sprite};
use crate::math::{Point, Rect};

/// A limit that is too large for a lane is no limit.
const NO_LIMIT: i16 = i16::MAX;
/// The first line lost by a sprite that has lost none. Every real line is less.
const NO_LINE: u16 = u16::MAX;

/// A power of two that is no less than the count of bands. Masking with it costs less than a bounds check.
const MAX_BANDS: usize = (Profile::MAX_SCREEN.y as usize).div_ceil(STRIP_ROWS).next_power_of_two();

/// The sprites of each line of a frame.
pub(super) struct Evaluation {
    pub bands: Vec<Band>,
    /// For each band, this has a bit for each line that can take another sprite.
    open: [u32; MAX_BANDS + 1],
    sorter: Sorter,
    /// This has an entry for each sprite that is rotated or scaled, at its index in the sprite table.
    pub transforms: Vec<Transform>,
    profile: Profile,
    /// How many more sprites the screen as a whole can take.
    screen_sprites_left: u32,
    /// A sprite's width is masked with this before it is charged. It is all ones if pixels are counted, and else zero.
    width_mask: i16,
    /// For each priority that the frame's layers tell apart, this says whether any sprite has it.
    pub priorities_used: [bool; DisplayList::MAX_LAYERS + 1],
    /// For each palette, this says whether any sprite has it.
    pub palettes_used: [bool; PaletteSlot::COUNT],
    pub report: DropReport,
}

/// The shape that a sprite is charged for.
#[derive(Clone, Copy)]
enum Outline<'a> {
    Upright(&'a Still),
    Transformed { transform: &'a Transform, screen_width: i32 },
}

impl Outline<'_> {
    /// Measures the sprite's span in some `rows` of the band that starts at line `top`.
    #[inline(always)]
    fn measure(self, shown: Rect, top: usize, rows: Rows, measure: impl Fn(Range<i32>) -> i16) -> [i16; STRIP_ROWS] {
        let Self::Transformed { transform, screen_width } = self else {
            return [measure(shown.x..shown.x + shown.w); _];
        };
        let mut measures = [0; _];
        for row in rows {
            measures[row] = measure(transform.span(top + row, screen_width));
        }
        measures
    }
}

vectorized! {
    /// Shares out the lines of a frame among its sprites.
    pub(super) fn evaluate(evaluation: &mut Evaluation, list: &DisplayList) {
        let flickers = evaluation.profile.overflow() == Overflow::Flicker && !list.sprites.is_empty();
        // If all sprites fit, their order makes no difference. So that of the table, which is quicker, is tried first unless
        // the last frame overflowed.
        let mut overflows = flickers && evaluation.report.any_listed();
        if !overflows {
            evaluation.reset(list);
            for (index, sprite) in list.sprites.iter().enumerate() {
                evaluation.admit(list, index, sprite);
                overflows = flickers && evaluation.report.any_listed();
                if overflows {
                    break;
                }
            }
        }
        if overflows {
            evaluate_with_flicker(evaluation, list);
        }
        evaluation.merge_front_priorities(list.layers().len());
    }
}

vectorized! {
    /// Admits the pinned sprites, and then the others in an order that rotates from frame to frame. Afterwards it puts
    /// them back in table order, so that what is in front of what does not flicker too.
    #[inline(never)]
    fn evaluate_with_flicker(evaluation: &mut Evaluation, list: &DisplayList) {
        evaluation.reset(list);
        for (index, sprite) in list.sprites.iter().enumerate() {
            if sprite.pinned {
                evaluation.admit(list, index, sprite);
            }
        }
        for index in flicker_order(list.sprites.len(), list.ticks) {
            let sprite = &list.sprites[index];
            if !sprite.pinned {
                evaluation.admit(list, index, sprite);
            }
        }
        for band in &mut evaluation.bands {
            evaluation.sorter.sort(band, list.sprites.len());
        }
    }
}

impl Evaluation {
    /// Sets aside room for any frame. The profile's sprite limits apply only if `capped` is true.
    pub(super) fn new(profile: &Profile, capped: bool) -> Self {
        let profile = if capped { *profile } else { profile.with_sprites(u32::MAX, u32::MAX, u32::MAX) };
        // Each entry of a band uses up a place on at least one line.
        let places_in_band = (profile.line_sprites() as usize).saturating_mul(STRIP_ROWS);
        let band_capacity = places_in_band.min(DisplayList::MAX_SPRITES);
        let band_count = (profile.screen().y as usize).div_ceil(STRIP_ROWS);
        Self {
            bands: (0..band_count).map(|_| Band::new(band_capacity)).collect(),
            open: [0; _],
            sorter: Sorter::new(band_capacity),
            transforms: Vec::with_capacity(DisplayList::MAX_SPRITES),
            profile,
            screen_sprites_left: 0,
            width_mask: 0,
            priorities_used: [false; _],
            palettes_used: [false; _],
            report: DropReport::new(),
        }
    }

    /// Empties the lists and gives every line its full budgets.
    fn reset(&mut self, list: &DisplayList) {
        let line_sprites = i16::try_from(self.profile.line_sprites()).unwrap_or(NO_LIMIT);
        let line_pixels = i16::try_from(self.profile.line_pixels()).unwrap_or(NO_LIMIT);
        self.width_mask = if line_pixels == NO_LIMIT { 0 } else { !0 };
        for band in &mut self.bands {
            band.reset(line_sprites, line_pixels);
        }
        self.open.fill(if line_sprites > 0 && line_pixels > 0 { u16::MAX.into() } else { 0 });
        self.screen_sprites_left = self.profile.sprites();
        self.priorities_used.fill(false);
        self.palettes_used.fill(false);
        self.report.reset(list.sprites_past_table);
    }

    /// Gives a sprite each of its lines that still has room, and reports the lines that it loses.
    #[inline(always)]
    fn admit(&mut self, list: &DisplayList, index: usize, sprite: &Sprite) {
        let still = list.art.cell(sprite.picture, sprite.animation_ticks(list.ticks));
        if sprite.is_transformed() {
            self.admit_transformed(list.size(), index, sprite, still);
        } else if let Some(shown) = part_on_screen(sprite.at, still.size, list.size()) {
            if self.is_surely_shut_out(shown) {
                self.screen_sprites_left = self.screen_sprites_left.saturating_sub(1);
                let first_line = shown.y as u16;
                let lines = shown.h as u16;
                self.report.record(DroppedSprite { index: index as u16, tag: sprite.tag, first_line, lines });
            } else {
                self.share_lines(index as u16, sprite, shown, Outline::Upright(still));
            }
        }
    }

    /// Whether a sprite lies in no more than two bands, and finds all its lines full. In a crowd, most do.
    #[inline(always)]
    fn is_surely_shut_out(&self, shown: Rect) -> bool {
        let y = shown.y as usize;
        let height = shown.h as usize;
        let upper = self.open[y / STRIP_ROWS % MAX_BANDS];
        let lower = self.open[y / STRIP_ROWS % MAX_BANDS + 1];
        let open_from_top = (upper | lower << STRIP_ROWS) >> (y % STRIP_ROWS);
        (open_from_top.trailing_zeros() as usize >= height) & (y % STRIP_ROWS + height <= 2 * STRIP_ROWS)
    }

    #[inline(never)]
    fn admit_transformed(&mut self, screen: Point, index: usize, sprite: &Sprite, still: &Still) {
        let transform = Transform::new(sprite, still);
        let Some(shown) = part_on_screen(transform.bounds.corner(), transform.bounds.size(), screen) else { return };
        if self.transforms.len() <= index {
            self.transforms.resize(index + 1, Transform::default());
        }
        self.transforms[index] = transform;
        let outline = Outline::Transformed { transform: &transform, screen_width: screen.x };
        self.share_lines(index as u16, sprite, shown, outline);
    }

    /// Works down the part of a sprite that is `shown`, band by band.
    #[inline(always)]
    fn share_lines(&mut self, index: u16, sprite: &Sprite, shown: Rect, outline: Outline) {
        let allowed = if self.screen_sprites_left > 0 { u16::MAX } else { 0 };
        self.screen_sprites_left = self.screen_sprites_left.saturating_sub(1);
        let placed = match outline {
            Outline::Upright(still) => PlacedSprite::new(sprite, still, shown, index),
            Outline::Transformed { .. } => PlacedSprite::transformed(index),
        };

        self.priorities_used[usize::from(sprite.priority).min(DisplayList::MAX_LAYERS)] = true;
        if let Some(slot) = sprite.palette {
            self.palettes_used[slot.index()] = true;
        }

        let mut lost_count = 0;
        let mut first_lost = NO_LINE;
        let bottom = (shown.y + shown.h) as usize;
        let mut y = shown.y as usize;
        while y < bottom {
            let top = y - y % STRIP_ROWS;
            let wanted = Rows::of(y..bottom.min(top + STRIP_ROWS));
            let band = &mut self.bands[y / STRIP_ROWS];
            let open = &mut self.open[y / STRIP_ROWS % MAX_BANDS];
            let rows = Rows(wanted.0 & *open as u16 & allowed);
            let widths = outline.measure(shown, top, rows, |span| (span.end - span.start) as i16 & self.width_mask);
            // A line with too few pixels left shows part of the sprite, but still counts as lost.
            let (still_open, cut) = band.add(placed.in_rows(rows), i16x16::from_array(widths));
            *open = still_open.0.into();
            if cut.0 != 0 {
                band.cut_short(cut, index, outline.measure(shown, top, cut, |span| span.end as i16));
            }
            let lost = wanted.0 ^ rows.0 ^ cut.0;
            lost_count += lost.count_ones() as u16;
            let first_lost_in_band =
                select_unpredictable(lost == 0, NO_LINE, top as u16 + lost.trailing_zeros() as u16);
            first_lost = first_lost.min(first_lost_in_band);
            y = top + STRIP_ROWS;
        }
        self.report.record(DroppedSprite { index, tag: sprite.tag, first_line: first_lost, lines: lost_count });
    }

    /// Adds up the widths of the sprites on the lines that they were given.
    pub(super) fn pixels_granted(&self, list: &DisplayList) -> u64 {
        let mut pixels = 0;
        for (band, top) in self.bands.iter().zip((0..).step_by(STRIP_ROWS)) {
            for placed in band.back_to_front() {
                let Some(sprite) = list.sprites.get(usize::from(placed.index)) else { continue };
                let size = list.art.cell(sprite.picture, sprite.animation_ticks(list.ticks)).size;
                let upright = part_on_screen(sprite.at, size, list.size()).unwrap_or_default();
                for row in placed.rows {
                    let span = match self.transforms.get(usize::from(placed.index)) {
                        Some(transform) if sprite.is_transformed() => transform.span(top + row, list.size().x),
                        _ => upright.x..upright.right(),
                    };
                    let end = band.end_of(placed, row).map_or(span.end, |end| end as i32 - GUARD as i32);
                    pixels += (span.start..end).len() as u64;
                }
            }
        }
        pixels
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
