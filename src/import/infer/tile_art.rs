//! Measures one tile's picture: how much of it is drawn, its colour and its silhouette.
//!
//! A picture is judged by a small grid of samples from its first frame, so a huge tile costs no more than a small one.

use crate::import::map::Tile;
use crate::level::Outline;
use crate::math::{Point, Rect};
use crate::ppu::Color;

/// A picture is judged by at most this many samples a side.
const MAX_SAMPLES: i32 = 32;
/// A pixel counts as drawn if its alpha is at least this.
const MIN_DRAWN_ALPHA: u32 = 128;
/// A side of a silhouette that is within this share of the tile's edge is moved onto the edge, so that rounded corners
/// leave no cracks between tiles.
const EDGE_SNAP: f64 = 0.125;
/// The box around a picture reaches at least this far into the tile from each edge, so that it never snaps to nothing.
const MIN_BOX_REACH: f64 = 0.25;

/// Returns how many samples are taken across a tile and down it.
pub(super) fn sample_counts(tile: &Tile) -> Point {
    let (cut, _) = &tile.frames[0];
    Point::new(cut.rect.w.min(MAX_SAMPLES), cut.rect.h.min(MAX_SAMPLES))
}

/// Returns the pixel at the centre of one square of the grid of samples.
fn sample(tile: &Tile, square: Point) -> u32 {
    let (cut, _) = &tile.frames[0];
    let center_in_halves = square * 2 + Point::splat(1);
    let counts_in_halves = sample_counts(tile) * 2;
    cut.pixel(center_in_halves.times(cut.rect.size()).cell(counts_in_halves))
}

/// Returns the pixels by which a tile is judged.
pub(super) fn samples(tile: &Tile) -> impl Iterator<Item = u32> {
    let squares = Rect::at(Point::ZERO, sample_counts(tile));
    squares.points().map(|square| sample(tile, square))
}

pub(super) fn is_drawn(pixel: u32) -> bool {
    let alpha = pixel >> 24;
    alpha >= MIN_DRAWN_ALPHA
}

/// Returns the share of a tile's pixels that pass a test, from 0 to 1.
pub(super) fn share_of_pixels(tile: &Tile, test: impl Fn(u32) -> bool) -> f64 {
    let mut total: i32 = 0;
    let mut passed: i32 = 0;
    for pixel in samples(tile) {
        total += 1;
        if test(pixel) {
            passed += 1;
        }
    }
    f64::from(passed) / f64::from(total.max(1))
}

pub(super) fn mean_color(tile: &Tile) -> Color {
    let mut sums = [0; 4];
    let mut count: u32 = 0;
    for pixel in samples(tile) {
        for (sum, channel) in sums.iter_mut().zip(pixel.to_le_bytes()) {
            *sum += u32::from(channel);
        }
        count += 1;
    }
    let means = sums.map(|sum| (sum / count.max(1)) as u8);
    Color::from_pixel(u32::from_le_bytes(means))
}

/// Returns the shape of what a tile shows, in the unit square, or `None` if it shows nothing.
///
/// The shape is a ramp if the picture's top is a straight slant, and otherwise the box around the picture. In both, the
/// first two points are the top-left and the top-right corner.
pub(super) fn silhouette(tile: &Tile) -> Option<Outline> {
    let coverage = Coverage::of(tile);
    let left_top = *coverage.column_tops.first()?;
    let right_top = *coverage.column_tops.last()?;
    if coverage.is_ramp(left_top, right_top) {
        let left_y = snapped_share(left_top, coverage.counts.y);
        let right_y = snapped_share(right_top, coverage.counts.y);
        return Some(Outline { points: vec![[0.0, left_y], [1.0, right_y], [1.0, 1.0], [0.0, 1.0]], closed: true });
    }
    coverage.bounding_box()
}

/// Which of a tile's samples are drawn. All its lengths are counted in samples.
struct Coverage {
    /// The width and height of the grid of samples.
    counts: Point,
    /// The row of the highest drawn sample in each column. An empty column has the grid's height here.
    column_tops: Vec<i32>,
    /// The box around the drawn samples.
    bounds: Rect,
    drawn_samples: i32,
}

impl Coverage {
    fn of(tile: &Tile) -> Self {
        let counts = sample_counts(tile);
        let mut column_tops = vec![counts.y; counts.x as usize];
        let mut bounds = Rect::default();
        let mut drawn_samples = 0;
        for square in Rect::at(Point::ZERO, counts).points() {
            if is_drawn(sample(tile, square)) {
                let top = &mut column_tops[square.x as usize];
                *top = square.y.min(*top);
                bounds = bounds.union(Rect::at(square, Point::splat(1)));
                drawn_samples += 1;
            }
        }
        Self { counts, column_tops, bounds, drawn_samples }
    }

    /// Returns whether the picture rises by a third of its height or more, along a straight line, and fills nine tenths
    /// of the space under that line.
    fn is_ramp(&self, left_top: i32, right_top: i32) -> bool {
        let is_steep = (left_top - right_top).abs() * 3 >= self.counts.y;
        let samples_under_top: i32 = self.column_tops.iter().map(|top| self.counts.y - top).sum();
        let is_filled = self.drawn_samples * 10 >= samples_under_top * 9;
        is_steep && is_filled && self.has_straight_top(left_top, right_top)
    }

    /// Returns whether each column's top is within a tenth of the height of the line between the two outer ones.
    fn has_straight_top(&self, left_top: i32, right_top: i32) -> bool {
        // Heights are multiplied by the line's run, which keeps the arithmetic in whole numbers.
        let run = self.counts.x - 1;
        let tolerance = run * (self.counts.y / 10).max(1);
        for (column, &top) in self.column_tops.iter().enumerate() {
            let on_line = left_top * run + (right_top - left_top) * column as i32;
            if (top * run - on_line).abs() > tolerance {
                return false;
            }
        }
        true
    }

    /// Returns the box around the drawn samples in the unit square, if there are any.
    fn bounding_box(&self) -> Option<Outline> {
        if self.bounds.is_empty() {
            return None;
        }
        let left = snapped_share(self.bounds.x, self.counts.x).min(1.0 - MIN_BOX_REACH);
        let top = snapped_share(self.bounds.y, self.counts.y).min(1.0 - MIN_BOX_REACH);
        let right = snapped_share(self.bounds.right(), self.counts.x).max(MIN_BOX_REACH);
        let bottom = snapped_share(self.bounds.bottom(), self.counts.y).max(MIN_BOX_REACH);
        Some(Outline::rectangle(left, top, right - left, bottom - top))
    }
}

/// Returns `position / length`, moved to 0 or 1 if it is within [`EDGE_SNAP`] of either.
fn snapped_share(position: i32, length: i32) -> f64 {
    let share = f64::from(position) / f64::from(length);
    if share <= EDGE_SNAP {
        0.0
    } else if share >= 1.0 - EDGE_SNAP {
        1.0
    } else {
        share
    }
}
