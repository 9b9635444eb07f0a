//! Turns outlines into pixels, which is the only form of collision that the physics knows. Seams and special cases for
//! slopes cannot arise, because by then there are no shapes left.

use std::ops::Range;

use crate::math::{Point, Rect};

/// The steepest edge, as rise over run, that is a slope rather than a wall drawn with an unsteady hand: about 85°.
const STEEPEST_SLOPE: f64 = 12.0;
/// Lets a pixel whose centre is on an edge count as inside, so that a flipped shape is the mirror image.
const TIE: f64 = 1e-4;

/// A polygon or a polyline, in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    pub points: Vec<[f64; 2]>,
    pub closed: bool,
}

impl Outline {
    pub(crate) fn rectangle(x: f64, y: f64, w: f64, h: f64) -> Self {
        Self { points: vec![[x, y], [x + w, y], [x + w, y + h], [x, y + h]], closed: true }
    }

    pub(crate) fn map(&self, convert: impl Fn([f64; 2]) -> [f64; 2]) -> Self {
        Self { points: self.points.iter().copied().map(convert).collect(), closed: self.closed }
    }

    /// The box around it, with each edge at the nearest pixel.
    pub(crate) fn bounds(&self) -> Rect {
        let edge = |axis: usize, pick: fn(f64, f64) -> f64| {
            self.points.iter().map(|point| point[axis]).reduce(pick).map_or(0, |edge| (edge + 0.5).floor() as i32)
        };
        Rect::from_edges(edge(0, f64::min), edge(1, f64::min), edge(0, f64::max), edge(1, f64::max))
    }

    fn edges(&self) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
        let count = if self.closed { self.points.len() } else { self.points.len().saturating_sub(1) };
        (0..count).map(|index| (self.points[index], self.points[(index + 1) % self.points.len()]))
    }

    /// About how many steps it takes to turn the outline into pixels within `clip`.
    pub(crate) fn work(&self, clip: Rect) -> u64 {
        self.edges().map(|(a, b)| 1 + (a[1] - b[1]).abs().min(clip.h.into()) as u64).sum()
    }
}

/// A set of pixels, as runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprint {
    /// Each a row and its columns, sorted by row.
    runs: Vec<(i32, Range<i32>)>,
}

impl Footprint {
    /// The pixels of an outline within `clip`, and those among them that are the face of a steep slope.
    pub(crate) fn of(outline: &Outline, clip: Rect) -> (Self, Self) {
        let bounds = outline.bounds();
        let filled = outline.closed && !bounds.is_empty();
        let mut body = Self::default();
        let mut steep = Self::default();
        let mut crossings = Vec::new();
        for (a, b) in outline.edges() {
            let (top, bottom) = if a[1] <= b[1] { (a, b) } else { (b, a) };
            let run = bottom[0] - top[0];
            let rise = bottom[1] - top[1];
            let is_steep = rise > run.abs() && rise <= run.abs() * STEEPEST_SLOPE;
            let x_at = |y: f64| top[0] + run * ((y - top[1]) / rise).clamp(0.0, 1.0);
            let first = (top[1] + 0.5).floor() as i32;
            let end = (bottom[1] + 0.5).floor() as i32;
            if filled {
                let rows = first.max(clip.y)..end.min(clip.bottom());
                crossings.extend(rows.map(|y| (y, x_at(f64::from(y) + 0.5), is_steep)));
                continue;
            }
            // A line hangs below its course, and each row reaches the next, so nothing slips through diagonally.
            for y in first.max(clip.y)..end.saturating_add(1).min(clip.bottom()) {
                let from = if y == first { top[0] } else { x_at(f64::from(y) - 0.5) };
                let to = if y == end { bottom[0] } else { x_at(f64::from(y) + 0.5) };
                let left = (from.min(to) + 0.5).floor() as i32;
                let columns = left..((from.max(to) + 0.5).floor() as i32).saturating_add((end > first).into());
                steep.runs.extend(is_steep.then(|| (y, columns.clone())));
                body.runs.push((y, columns));
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(y, left, left_steep), (_, right, right_steep)] in crossings.as_chunks().0 {
            let left = (left - 0.5 - TIE).ceil() as i32;
            let last = (right - 0.5 + TIE).floor() as i32;
            if left <= last {
                body.runs.push((y, left..last.saturating_add(1)));
                steep.runs.extend(left_steep.then(|| (y, left..left.saturating_add(1))));
                steep.runs.extend(right_steep.then(|| (y, last..last.saturating_add(1))));
            }
        }
        (body.tidied(clip), steep.tidied(clip))
    }

    /// Clipped, sorted, and with touching runs joined.
    fn tidied(mut self, clip: Rect) -> Self {
        for (_, run) in &mut self.runs {
            *run = run.start.max(clip.x)..run.end.min(clip.right());
        }
        self.runs.retain(|(_, run)| !run.is_empty());
        self.runs.sort_by_key(|(y, run)| (*y, run.start));
        self.runs.dedup_by(|(y, run), (kept_y, kept)| {
            let joins = y == kept_y && run.start <= kept.end;
            if joins {
                kept.end = kept.end.max(run.end);
            }
            joins
        });
        self
    }

    /// The pixels that have nothing above them, and under a slope, enough more to leave no gap from row to row.
    pub(crate) fn top_edge(&self, steep: &Self) -> Self {
        let mut edge = steep.clone();
        for (y, run) in &self.runs {
            let mut x = run.start;
            for (_, above) in
                self.rows(y - 1..*y).iter().filter(|(_, above)| above.end > run.start && above.start < run.end)
            {
                edge.runs.push((*y, x..above.start + i32::from(above.start > x)));
                x = above.end - i32::from(above.end < run.end);
            }
            edge.runs.push((*y, x..run.end));
        }
        edge.tidied(self.bounds())
    }

    pub(crate) fn rows(&self, rows: Range<i32>) -> &[(i32, Range<i32>)] {
        let start = self.runs.partition_point(|(y, _)| *y < rows.start);
        &self.runs[start..self.runs.partition_point(|(y, _)| *y < rows.end).max(start)]
    }

    pub(crate) fn bounds(&self) -> Rect {
        let boxes =
            self.runs.iter().map(|(y, run)| Rect::at(Point::new(run.start, *y), Point::new(run.end - run.start, 1)));
        boxes.fold(Rect::default(), Rect::union)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLIP: Rect = Rect::new(-99, -99, 999, 999);

    fn drawn(footprint: &Footprint) -> String {
        let inside = |x, y| footprint.rows(y..y + 1).iter().any(|(_, run)| run.contains(&x));
        let row = |y| (0..4).map(|x| if inside(x, y) { '#' } else { '.' }).collect::<String>();
        (0..4).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_slope_and_its_mirror_image_have_the_same_steps() {
        let slope = Outline { points: vec![[0.0, 4.0], [4.0, 0.0], [4.0, 4.0]], closed: true };
        let (body, steep) = Footprint::of(&slope, CLIP);
        assert_eq!(drawn(&body), "...# ..## .### ####");
        assert_eq!(drawn(&body.top_edge(&steep)), "...# ..## .##. ##..");
        assert_eq!(drawn(&Footprint::of(&slope.map(|[x, y]| [4.0 - x, y]), CLIP).0), "#... ##.. ###. ####");
    }

    #[test]
    fn only_the_slanted_side_of_a_spike_is_steep() {
        let spike = Outline { points: vec![[0.0, 4.0], [2.0, 0.0], [2.0, 4.0]], closed: true };
        let (body, steep) = Footprint::of(&spike, CLIP);
        assert_eq!((drawn(&body).as_str(), drawn(&steep).as_str()), (".... .#.. .#.. ##..", ".... .#.. .#.. #..."));
    }

    #[test]
    fn a_level_line_is_one_row_and_a_slanted_one_has_no_diagonal_gaps() {
        let line =
            |points: [[f64; 2]; 2]| drawn(&Footprint::of(&Outline { points: points.into(), closed: false }, CLIP).0);
        assert_eq!(line([[0.0, 1.0], [3.0, 1.0]]), ".... ###. .... ....");
        assert_eq!(line([[0.0, 0.0], [3.0, 3.0]]), "##.. .##. ..## ...#");
    }
}
