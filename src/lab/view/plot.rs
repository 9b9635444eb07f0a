//! Line charts with labelled axes.

use std::ops::Range;

use super::{Hue, INK, SLATE, SMALL, Stroke, Surface};
use crate::math::Rect;

/// Room for the numbers of the upright axis, and for those of the level axis with its name.
const LEFT: i32 = 34;
const BELOW: i32 = 25;
const ROW: i32 = 11;

pub(in crate::lab) struct Series {
    pub name: String,
    pub hue: Hue,
    pub stroke: Stroke,
    /// From left to right.
    pub points: Vec<(f64, f64)>,
}

impl Series {
    pub(in crate::lab) fn new(name: &str, hue: Hue, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), hue, stroke: Stroke::Solid(2.0), points: points.into_iter().collect() }
    }

    /// Something to compare with.
    pub(in crate::lab) fn guide(name: &str, ends: [(f64, f64); 2]) -> Self {
        Self { stroke: Stroke::Dashed, ..Self::new(&format!("{name} (dashed)"), Hue::Black, ends) }
    }

    /// Holds each value from the point before to its own, as suits the length of a frame that has just ended.
    pub(in crate::lab) fn stepped(self) -> Self {
        let starts = std::iter::once(0.0).chain(self.points.iter().map(|&(x, _)| x));
        Self { points: starts.zip(&self.points).flat_map(|(start, &(x, y))| [(start, y), (x, y)]).collect(), ..self }
    }
}

pub(in crate::lab) struct Plot {
    y_label: &'static str,
    x_label: &'static str,
    x_end: f64,
    series: Vec<Series>,
    y_range: (f64, f64),
    apart: bool,
}

/// An axis whose marks are round numbers.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
}

impl Axis {
    fn new((low, high): (f64, f64), most_marks: i32) -> Self {
        let span = if high - low > 1e-6 { high - low } else { 1.0 };
        let rough = span / f64::from(most_marks.max(1));
        let power = libm::pow(10.0, libm::log10(rough).floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= rough * 0.999).unwrap_or(10.0);
        Self { low: (low / step + 1e-6).floor() * step, high: ((low + span) / step - 1e-6).ceil() * step, step }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn marks(&self) -> impl Iterator<Item = (f64, String)> {
        let decimals = (-libm::log10(self.step * 1.001).floor()).max(0.0) as usize;
        let count = ((self.high - self.low) / self.step + 1e-6) as i32;
        let values = (0..=count).map(|mark| ((self.low / self.step).round() + f64::from(mark)) * self.step);
        values.map(move |value| (self.share(value), format!("{value:.decimals$}")))
    }
}

/// Keeps the ends and extremes of each column of pixels, which look the same as all of its points.
fn thinned(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut kept = Vec::new();
    let mut points = points.peekable();
    while let Some(first) = points.next() {
        let mut column = [first; 4];
        while let Some(point) = points.next_if(|point| point.0.round() == first.0.round()) {
            let [_, top, bottom, _] = column;
            column = [
                first,
                if point.1 < top.1 { point } else { top },
                if point.1 > bottom.1 { point } else { bottom },
                point,
            ];
        }
        kept.extend(column);
    }
    kept.dedup();
    kept
}

impl Plot {
    pub(in crate::lab) fn new(
        y_label: &'static str,
        x_label: &'static str,
        x_end: f64,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let series = Vec::from_iter(series);
        let values = series.iter().flat_map(|series| &series.points).map(|&(_, y)| y).filter(|y| y.is_finite());
        let (low, high) = values.fold((0.0, 0.0), |(low, high): (f64, f64), y| (low.min(y), high.max(y)));
        // A dip too small to see is not worth a row below zero.
        let y_range = (if low < -high / 50.0 { low } else { 0.0 }, high);
        Self { y_label, x_label, x_end, series, y_range, apart: false }
    }

    pub(in crate::lab) fn over_time(
        y_label: &'static str,
        seconds: f64,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        Self::new(y_label, "Real time, seconds", seconds, series)
    }

    /// Gives each series a row of its own, all to one scale.
    pub(in crate::lab) fn apart(self) -> Self {
        Self { apart: true, ..self }
    }

    /// Makes earlier lines wider, so that all can be seen where they coincide.
    pub(in crate::lab) fn nested(mut self) -> Self {
        let solid = self.series.iter_mut().rev().filter(|series| series.stroke != Stroke::Dashed);
        for (series, depth) in solid.zip(0..) {
            series.stroke = Stroke::Solid(2.5 + 2.5 * f64::from(depth));
        }
        self
    }

    /// Draws the lines as far as `until` along the level axis.
    pub(in crate::lab) fn draw(&self, surface: &mut impl Surface, area: Rect, until: f64) {
        surface.label((area.x, area.y), self.y_label, SMALL);
        let entries = |range: Range<usize>| self.series[range].iter().map(|it| (it.hue.color(), it.name.as_str()));
        let count = self.series.len();
        let left = area.x + LEFT;
        let right = area.right() - 10;
        let top = match self.apart {
            true => area.y + ROW,
            false => surface.legend(Rect::new(left, area.y + ROW + 1, right - left, ROW), entries(0..count)),
        };
        let rows = if self.apart { count.max(1) } else { 1 };
        let pitch = (area.bottom() - BELOW - top) / rows as i32;
        let gap = if self.apart { ROW + 5 } else { 6 };
        let x_axis = Axis { high: self.x_end, ..Axis::new((0.0, self.x_end), (right - left) / 48) };
        let y_axis = Axis::new(self.y_range, ((pitch - gap) / 16).min(8));
        let mut bottom = top;
        for row in 0..rows {
            let field = Rect::new(left, bottom + gap, right - left, pitch - gap);
            bottom = field.bottom();
            for (share, number) in y_axis.marks() {
                let y = bottom - (share * f64::from(field.h)).round() as i32;
                surface.rect(Rect::new(left, y, field.w, 1), SLATE.with_alpha(56));
                surface.label((left - 4, y - 5), &number, SMALL.right());
            }
            surface.rect(Rect::new(left - 1, field.y, 1, field.h + 1), INK);
            surface.rect(Rect::new(left, bottom + 1, field.w, 1), INK);
            let shown = if self.apart { row..(row + 1).min(count) } else { 0..count };
            if self.apart {
                surface.legend(Rect::new(left + 4, field.y - ROW - 1, field.w, ROW), entries(shown.clone()));
            }
            for series in &self.series[shown] {
                let past = series.points.iter().take_while(|(x, _)| *x <= until.min(self.x_end) + 1e-6);
                let placed = past.filter(|(_, y)| y.is_finite()).map(|&(x, y)| {
                    let along = x_axis.share(x) * f64::from(field.w);
                    (f64::from(left) + along, f64::from(bottom) - y_axis.share(y) * f64::from(field.h))
                });
                surface.line(&thinned(placed), series.hue, series.stroke);
            }
        }
        for (share, number) in x_axis.marks() {
            let x = left + (share * f64::from(right - left)).round() as i32;
            surface.rect(Rect::new(x, bottom + 1, 1, 3), INK);
            surface.label((x, bottom + 3), &number, SMALL.centered());
        }
        surface.label((left.midpoint(right), bottom + 14), self.x_label, SMALL.centered());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(range: (f64, f64), most: i32) -> Vec<String> {
        Axis::new(range, most).marks().map(|(_, number)| number).collect()
    }

    #[test]
    fn an_axis_covers_its_range_in_round_numbers() {
        assert_eq!(marks((0.0, 133.0), 4), ["0", "50", "100", "150"]);
        assert_eq!(marks((-0.25, 0.1), 4), ["-0.3", "-0.2", "-0.1", "0.0", "0.1"]);
        assert_eq!(marks((0.0, 0.0), 1), ["0", "1"]);
    }

    #[test]
    fn thinning_keeps_a_spike_of_one_point() {
        let points = thinned((0..10_000).map(|at| (f64::from(at) / 1000.0, if at == 4321 { 9.0 } else { 1.0 })));
        assert!(points.len() < 30 && points.contains(&(4.321, 9.0)));
    }
}
