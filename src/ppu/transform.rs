//! Where a sprite that is rotated or scaled lies on the screen, and which of its pixels each screen pixel shows.
//!
//! The work goes backwards, from the middle of a screen pixel to the picture, so there are no holes. A place in the
//! picture changes by the same amount with each pixel of a line. That also tells where the line enters and leaves the
//! picture, and the sprite is charged for just that stretch.

use std::ops::Range;

use super::Sprite;
use super::affine::direction;
use super::picture::{CHUNK, Still};
use crate::math::{Fx, Rect};

/// The middles of pixels and of pictures lie on half pixels, so places have one more bit than an [`Fx`].
const FRACTION_BITS: u32 = Fx::FRACTION_BITS + 1;
/// The edges of the bounds are held within this distance of the screen's corner.
const FAR: i64 = 1 << 29;

/// How one coordinate of the picture depends on the screen's.
#[derive(Clone, Copy, Default)]
struct Gradient {
    /// Its value at the screen's top-left pixel.
    origin: i64,
    per_column: i64,
    per_line: i64,
    /// The picture's length along this coordinate.
    limit: i64,
}

impl Gradient {
    /// `factors` are in 65536ths, and `center` is in half pixels.
    fn new(factors: [i64; 2], center: [i64; 2], length: i32, is_flipped: bool) -> Self {
        let limit = i64::from(length) << FRACTION_BITS;
        let origin = factors[0] * (1 - center[0]) + factors[1] * (1 - center[1]) + limit / 2;
        let gradient = Self { origin, per_column: 2 * factors[0], per_line: 2 * factors[1], limit };
        if is_flipped { gradient.mirrored() } else { gradient }
    }

    /// Counts from the other side of the picture.
    #[inline(always)]
    fn mirrored(self) -> Self {
        Self { origin: self.limit - 1 - self.origin, per_column: -self.per_column, per_line: -self.per_line, ..self }
    }

    #[inline(always)]
    fn at(&self, x: i32, y: usize) -> i64 {
        self.origin + self.per_column * i64::from(x) + self.per_line * y as i64
    }

    /// Returns the columns of line `y` in which this coordinate lies within the picture.
    #[inline(always)]
    fn columns(self, y: usize) -> Range<i64> {
        let rising = if self.per_column < 0 { self.mirrored() } else { self };
        let start = rising.at(0, y);
        if rising.per_column == 0 {
            return if (0..self.limit).contains(&start) { -FAR..FAR } else { 0..0 };
        }
        let first_to_reach = |value: i64| -(start - value).div_euclid(rising.per_column);
        first_to_reach(0)..first_to_reach(self.limit)
    }
}

/// A rotated or scaled sprite, as one frame shows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Transform {
    /// The smallest upright box of screen pixels that holds it.
    pub bounds: Rect,
    across: Gradient,
    down: Gradient,
    /// The index in the art of the picture's top-left pixel, and the distance from one row to the next.
    start: u32,
    row_step: u32,
}

impl Transform {
    pub(super) fn new(sprite: &Sprite, still: &Still) -> Self {
        let [scale_x, scale_y] = sprite.scale.map(i64::from);
        if scale_x == 0 || scale_y == 0 || still.size.x == 0 || still.size.y == 0 {
            return Self::default();
        }
        let direction = direction(sprite.turns());
        let cos = direction.x.bits();
        let sin = direction.y.bits();
        let width = i64::from(still.size.x);
        let height = i64::from(still.size.y);
        let center = [2 * i64::from(sprite.at.x) + width, 2 * i64::from(sprite.at.y) + height];

        let columns = extent(center[0], cos.abs() * scale_x * width + sin.abs() * scale_y * height);
        let lines = extent(center[1], sin.abs() * scale_x * width + cos.abs() * scale_y * height);
        let unscaled = |factors: [i64; 2], scale| factors.map(|factor| (factor << Sprite::SCALE_BITS) / scale);
        let (start, row_step) = still.in_pixels();
        Self {
            bounds: Rect::from_edges(columns.start, lines.start, columns.end, lines.end),
            across: Gradient::new(unscaled([cos, sin], scale_x), center, still.size.x, sprite.flip_x),
            down: Gradient::new(unscaled([-sin, cos], scale_y), center, still.size.y, sprite.flip_y),
            start,
            row_step,
        }
    }

    /// Returns the columns of line `y` that the sprite covers, on a screen of this width.
    #[inline(always)]
    pub(super) fn span(&self, y: usize, screen_width: i32) -> Range<i32> {
        let across = self.across.columns(y);
        let down = self.down.columns(y);
        let left = across.start.max(down.start).max(self.bounds.x.into()).clamp(0, screen_width.into());
        let right = across.end.min(down.end).min(self.bounds.right().into()).clamp(left, screen_width.into());
        left as i32..right as i32
    }

    /// Returns where in the art the pixels are that line `y` shows from column `x` on. Those past the end of the span
    /// may be anything.
    #[inline(always)]
    pub(super) fn indices(&self, x: i32, y: usize) -> [u32; CHUNK] {
        let whole = |gradient: &Gradient, lane: usize| {
            let steps = (gradient.per_column as u32).wrapping_mul(lane as u32);
            (gradient.at(x, y) as u32).wrapping_add(steps) >> FRACTION_BITS
        };
        std::array::from_fn(|lane| {
            let row_start = whole(&self.down, lane).wrapping_mul(self.row_step);
            self.start.wrapping_add(row_start).wrapping_add(whole(&self.across, lane))
        })
    }
}

/// Returns the pixels that a stretch touches, given its `center` in half pixels and its `length` with the fractions of
/// both a sine and a scale.
fn extent(center: i64, length: i64) -> Range<i32> {
    const BITS: u32 = Fx::FRACTION_BITS + Sprite::SCALE_BITS;
    let round_down = |twice: i64| (twice >> (BITS + 1)).clamp(-FAR, FAR) as i32;
    round_down((center << BITS) - length)..-round_down(-(center << BITS) - length)
}
