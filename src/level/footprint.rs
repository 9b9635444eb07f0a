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
            self.points.iter().map(|point| point[axis]).reduce(pick).map_or(0, nearest_pixel)
        };
        Rect::from_edges(edge(0, f64::min), edge(1, f64::min), edge(0, f64::max), edge(1, f64::max))
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        let count = if self.closed { self.points.len() } else { self.points.len().saturating_sub(1) };
        (0..count).map(|index| Edge::between(self.points[index], self.points[(index + 1) % self.points.len()]))
    }

    /// About how many steps it takes to turn the outline into pixels within `clip`.
    pub(crate) fn work(&self, clip: Rect) -> u64 {
        self.edges().map(|edge| 1 + edge.rise().min(clip.h.into()) as u64).sum()
    }
}

fn nearest_pixel(coordinate: f64) -> i32 {
    (coordinate + 0.5).floor() as i32
}

/// One side of an outline, from its upper end to its lower.
struct Edge {
    top: [f64; 2],
    bottom: [f64; 2],
}

impl Edge {
    fn between(a: [f64; 2], b: [f64; 2]) -> Self {
        if a[1] <= b[1] { Self { top: a, bottom: b } } else { Self { top: b, bottom: a } }
    }

    fn rise(&self) -> f64 {
        self.bottom[1] - self.top[1]
    }

    fn run(&self) -> f64 {
        self.bottom[0] - self.top[0]
    }

    /// Whether it is a slope of more than 45°.
    fn is_steep(&self) -> bool {
        self.rise() > self.run().abs() && self.rise() <= self.run().abs() * STEEPEST_SLOPE
    }

    fn x_at(&self, y: f64) -> f64 {
        self.top[0] + self.run() * ((y - self.top[1]) / self.rise()).clamp(0.0, 1.0)
    }

    fn first_row(&self) -> i32 {
        nearest_pixel(self.top[1])
    }

    fn last_row(&self) -> i32 {
        nearest_pixel(self.bottom[1])
    }
}

/// A place where an edge crosses the middle of a row of pixels.
struct Crossing {
    y: i32,
    x: f64,
    is_steep: bool,
}

/// A set of pixels, as horizontal runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footprint {
    /// Each is a row and its columns, sorted by row.
    runs: Vec<(i32, Range<i32>)>,
}

impl Footprint {
    /// The pixels of an outline within `clip`, and those among them that are the face of a steep slope.
    pub(crate) fn of(outline: &Outline, clip: Rect) -> (Self, Self) {
        let is_filled = outline.closed && !outline.bounds().is_empty();
        let (body, steep) = if is_filled { Self::fill(outline, clip) } else { Self::stroke(outline, clip) };
        (body.tidied(clip), steep.tidied(clip))
    }

    /// A scanline fill by the even-odd rule: along each row, the edges that cross it lead in and out by turns.
    fn fill(outline: &Outline, clip: Rect) -> (Self, Self) {
        let mut crossings = Vec::new();
        for edge in outline.edges() {
            for y in edge.first_row().max(clip.y)..edge.last_row().min(clip.bottom()) {
                crossings.push(Crossing { y, x: edge.x_at(f64::from(y) + 0.5), is_steep: edge.is_steep() });
            }
        }
        crossings.sort_by(|a, b| a.y.cmp(&b.y).then(a.x.total_cmp(&b.x)));

        let mut body = Self::default();
        let mut steep = Self::default();
        for [entry, exit] in crossings.as_chunks().0 {
            let first = (entry.x - 0.5 - TIE).ceil() as i32;
            let last = (exit.x - 0.5 + TIE).floor() as i32;
            if first > last {
                continue;
            }
            body.runs.push((entry.y, first..last.saturating_add(1)));
            if entry.is_steep {
                steep.runs.push((entry.y, first..first.saturating_add(1)));
            }
            if exit.is_steep {
                steep.runs.push((entry.y, last..last.saturating_add(1)));
            }
        }
        (body, steep)
    }

    /// A line hangs below its course, and each of its rows reaches the next, so nothing slips through diagonally.
    fn stroke(outline: &Outline, clip: Rect) -> (Self, Self) {
        let mut body = Self::default();
        let mut steep = Self::default();
        for edge in outline.edges() {
            let first = edge.first_row();
            let last = edge.last_row();
            let overlap = i32::from(last > first);
            for y in first.max(clip.y)..last.saturating_add(1).min(clip.bottom()) {
                let from = if y == first { edge.top[0] } else { edge.x_at(f64::from(y) - 0.5) };
                let to = if y == last { edge.bottom[0] } else { edge.x_at(f64::from(y) + 0.5) };
                let columns = nearest_pixel(from.min(to))..nearest_pixel(from.max(to)).saturating_add(overlap);
                if edge.is_steep() {
                    steep.runs.push((y, columns.clone()));
                }
                body.runs.push((y, columns));
            }
        }
        (body, steep)
    }

    /// Clips and sorts the runs, and joins those that touch.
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
