//! A picture as a map places it: scaled, turned and tinted, and perhaps animated.

use rustc_hash::FxHashMap;

use crate::import::map::{Affine, Cut, Frames};
use crate::level::Outline;
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, modulate, over};

/// Pixels are sampled just short of their centres, so a picture half-way between two goes right and down, as in Tiled.
const SAMPLE: f64 = 0.5 - 1e-6;
/// Nothing is drawn further out, and sums of such coordinates cannot overflow.
const REACH: Rect = Rect::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30);

/// A still or animated picture, scaled, turned and tinted.
#[derive(Clone)]
pub(in crate::import) struct Graphic {
    pub frames: Frames,
    /// This takes the unit square to pixels.
    transform: Affine,
    /// Each channel is multiplied by its byte of this.
    factors: u32,
    bounds: Rect,
    /// How long the animation takes to go round. A still picture has no period.
    period_ms: Option<u64>,
}

impl Graphic {
    pub(in crate::import) fn new(frames: Frames, transform: Affine, factors: u32) -> Self {
        let bounds = Outline::rectangle(0.0, 0.0, 1.0, 1.0)
            .map(|point| transform.apply(point).map(|at| at.clamp(-1e9, 1e9)))
            .bounds();
        let period_ms = (frames.len() > 1).then(|| frames.iter().map(|&(_, ms)| u64::from(ms)).sum());
        Self { frames, transform, factors, bounds: bounds.intersection(REACH), period_ms }
    }

    /// The pixels that it may touch.
    pub(in crate::import) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn period_ms(&self) -> Option<u64> {
        self.period_ms
    }

    /// The times within `0..end_ms` at which a frame starts.
    pub(super) fn changes(&self, end_ms: u64) -> impl Iterator<Item = u64> {
        let mut next_start = 0;
        self.frames.iter().cycle().map_while(move |&(_, duration)| {
            let start = next_start;
            next_start += u64::from(duration);
            (start < end_ms).then_some(start)
        })
    }

    pub(super) fn frame_at(&self, ms: u64) -> usize {
        self.period_ms().map_or(0, |period| self.changes(ms % period + 1).count() - 1)
    }

    /// One frame's pixels within `area`.
    pub(in crate::import) fn painted(&self, frame: usize, area: Rect) -> Bitmap {
        let mut bitmap = Bitmap::new(area.w, area.h);
        self.paint(frame, -area.corner(), &mut bitmap);
        bitmap
    }

    /// Lays a frame over `target`, moved by `at`. Each pixel takes the nearest of the picture's.
    pub(super) fn paint(&self, frame: usize, at: Point, target: &mut Bitmap) {
        let (Cut { bitmap, rect }, _) = &self.frames[frame];
        let Some(inverse) = self.transform.inverse() else { return };
        let [w, h] = [rect.w, rect.h].map(f64::from);
        let to_source = Affine::scale([w, h]) * inverse;
        let area = self.bounds.shifted(at).intersection(target.bounds());
        if area.is_empty() {
            return;
        }
        for y in area.y..area.bottom() {
            let [first_u, first_v] = to_source.apply([f64::from(area.x - at.x) + SAMPLE, f64::from(y - at.y) + SAMPLE]);
            for (under, step) in target.row_mut(y)[area.x as usize..area.right() as usize].iter_mut().zip(0..) {
                let u = first_u + to_source.x[0] * f64::from(step);
                let v = first_v + to_source.x[1] * f64::from(step);
                if (0.0..w).contains(&u) && (0.0..h).contains(&v) {
                    let pixel = bitmap.pixel(Point::new(rect.x + u as i32, rect.y + v as i32));
                    let pixel = if self.factors == u32::MAX { pixel } else { modulate(pixel, self.factors) };
                    *under = if *under == 0 { pixel } else { over(*under, pixel) };
                }
            }
        }
    }

    /// The same graphic moved by whole pixels to lie at the origin, and how far to move it back.
    pub(in crate::import) fn at_origin(&self) -> (Self, Point) {
        let corner = self.bounds.corner();
        let transform = Affine::translation([-f64::from(corner.x), -f64::from(corner.y)]) * self.transform;
        (Self { transform, bounds: self.bounds.shifted(-corner), ..self.clone() }, corner)
    }

    /// A key that is equal for graphics that give the same pixels. It holds an address, so both must stay alive.
    pub(in crate::import) fn key(&self) -> (usize, [i64; 6], u32) {
        let Affine { x, y, origin } = self.transform;
        let numbers = [x[0], x[1], y[0], y[1], origin[0], origin[1]].map(|number| (number * 4096.0).round() as i64);
        (self.frames.as_ptr().addr(), numbers, self.factors)
    }
}

/// Gives the different graphics among these, and for each of these, which one it is and where that goes.
pub(super) fn deduplicate(graphics: &[Graphic]) -> (Vec<Graphic>, Vec<(u32, Point)>) {
    let mut distinct = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut placements = Vec::new();
    for graphic in graphics {
        let (graphic, position) = graphic.at_origin();
        let number = *numbers.entry(graphic.key()).or_insert_with(|| {
            distinct.push(graphic);
            distinct.len() as u32 - 1
        });
        placements.push((number, position));
    }
    (distinct, placements)
}
