//! Casts a ray by bisection: a stretch whose bounding box is empty needs no closer look.

use super::Space;
use crate::level::Matter;
use crate::math::{Point, Rect};

/// Stretches longer than this are halved without a look, which would cost more than it could save.
const MAX_STRETCH: i64 = 256;
/// A ray is cut off at this length, which is more than any level is wide.
const MAX_LENGTH: i64 = 1 << 24;

/// Where a ray first met what it was looking for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The first pixel of that matter.
    pub at: Point,
    /// What the pixel is.
    pub matter: Matter,
}

struct Ray {
    from: Point,
    delta: [i64; 2],
    steps: i64,
}

impl Ray {
    /// The pixel that is `step` steps along, rounded to the nearest.
    fn pixel(&self, step: i64) -> Rect {
        let along = |start: i32, delta: i64| {
            (i64::from(start) + (2 * delta * step + delta.signum() * self.steps) / (2 * self.steps).max(1)) as i32
        };
        Rect::new(along(self.from.x, self.delta[0]), along(self.from.y, self.delta[1]), 1, 1)
    }
}

impl Space<'_> {
    /// The first pixel of the `wanted` matter on the line from `from` to `to`, both included.
    pub(crate) fn cast(&self, from: Point, to: Point, wanted: Matter) -> Option<RayHit> {
        let delta = [i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)];
        let ray = Ray { from, delta, steps: delta[0].abs().max(delta[1].abs()) };
        self.search(&ray, 0, ray.steps.min(MAX_LENGTH), wanted)
    }

    /// Skips a stretch whose bounding box is clear, and halves any other.
    fn search(&self, ray: &Ray, first: i64, last: i64, wanted: Matter) -> Option<RayHit> {
        if last - first < MAX_STRETCH {
            let bounds = ray.pixel(first).union(ray.pixel(last));
            let matter = self.touch(bounds, wanted);
            if matter == Matter::NONE || first == last {
                return (matter != Matter::NONE).then_some(RayHit { at: bounds.corner(), matter });
            }
        }
        let middle = first.midpoint(last);
        self.search(ray, first, middle, wanted).or_else(|| self.search(ray, middle + 1, last, wanted))
    }
}
