//! Line charts with labelled axes.

use super::axis::{Axis, EPSILON};
use super::style::{Hue, INK, SLATE, SMALL, Stroke};
use super::surface::Surface;
use crate::math::Rect;
use crate::ppu::Color;

/// The numbers of the y axis go in this margin.
const LEFT_MARGIN: i32 = 34;
const RIGHT_MARGIN: i32 = 10;
/// The numbers and the name of the x axis go in this margin.
const BOTTOM_MARGIN: i32 = 25;
const TEXT_HEIGHT: i32 = 11;
const MIN_X_MARK_PITCH: i32 = 48;
const MIN_Y_MARK_PITCH: i32 = 16;
const MAX_Y_STEPS: i32 = 8;

const LINE_WIDTH: f64 = 2.0;
/// Each of a plot's nested lines is this much wider than the one on top of it.
const NESTED_LINE_WIDTH: f64 = 2.5;
/// A dip below zero is too small to see if the highest value is this many times as large.
const NEGLIGIBLE_DIP_RATIO: f64 = 50.0;

/// One line of a chart.
#[derive(Clone)]
pub(in crate::lab) struct Series {
    pub name: String,
    hue: Hue,
    stroke: Stroke,
    /// The points go from left to right.
    points: Vec<(f64, f64)>,
}

impl Series {
    pub(in crate::lab) fn new(name: &str, hue: Hue, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        Self { name: name.into(), hue, stroke: Stroke::Solid(LINE_WIDTH), points: points.into_iter().collect() }
    }

    /// Makes a straight dashed line for the others to be compared with.
    pub(in crate::lab) fn guide(name: &str, ends: [(f64, f64); 2]) -> Self {
        Self { stroke: Stroke::Dashed, ..Self::new(&format!("{name} (dashed)"), Hue::Black, ends) }
    }

    /// Holds each value from the point before to its own, as suits the length of a frame that has just ended.
    pub(in crate::lab) fn stepped(self) -> Self {
        let mut points = Vec::with_capacity(2 * self.points.len());
        let mut previous_x = 0.0;
        for &(x, y) in &self.points {
            points.push((previous_x, y));
            points.push((x, y));
            previous_x = x;
        }
        Self { points, ..self }
    }

    fn legend_entry(&self) -> (Color, &str) {
        (self.hue.color(), &self.name)
    }
}

#[derive(Clone)]
pub(in crate::lab) struct Plot {
    y_label: &'static str,
    x_label: &'static str,
    /// The x axis goes from zero to here.
    x_end: f64,
    series: Vec<Series>,
    y_low: f64,
    y_high: f64,
    in_rows: bool,
}

impl Plot {
    pub(in crate::lab) fn new(
        y_label: &'static str,
        x_label: &'static str,
        x_end: f64,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        let series = Vec::from_iter(series);
        let (y_low, y_high) = y_range(&series);
        Self { y_label, x_label, x_end, series, y_low, y_high, in_rows: false }
    }

    pub(in crate::lab) fn over_time(
        y_label: &'static str,
        seconds: f64,
        series: impl IntoIterator<Item = Series>,
    ) -> Self {
        Self::new(y_label, "Real time, seconds", seconds, series)
    }

    /// Gives each series a row of its own, all to one scale.
    pub(in crate::lab) fn in_rows(self) -> Self {
        Self { in_rows: true, ..self }
    }

    /// Makes earlier lines wider, so that all can be seen where they coincide.
    pub(in crate::lab) fn nested(mut self) -> Self {
        let mut width = NESTED_LINE_WIDTH;
        for series in self.series.iter_mut().rev() {
            if series.stroke != Stroke::Dashed {
                series.stroke = Stroke::Solid(width);
                width += NESTED_LINE_WIDTH;
            }
        }
        self
    }

    /// Draws the chart, with its lines going only as far as `until_x`.
    pub(in crate::lab) fn draw(&self, surface: &mut impl Surface, area: Rect, until_x: f64) {
        surface.label((area.x, area.y), self.y_label, SMALL);
        let left = area.x + LEFT_MARGIN;
        let width = area.right() - RIGHT_MARGIN - left;
        let mut top = area.y + TEXT_HEIGHT;
        if !self.in_rows {
            let legend = Rect::new(left, top + 1, width, TEXT_HEIGHT);
            top = surface.legend(legend, self.series.iter().map(Series::legend_entry));
        }

        let rows = self.rows();
        let row_pitch = (area.bottom() - BOTTOM_MARGIN - top) / rows.len() as i32;
        // A row of its own has its legend in the gap above it.
        let gap = if self.in_rows { TEXT_HEIGHT + 5 } else { 6 };
        let height = row_pitch - gap;
        let mut grid = Grid {
            area: Rect::new(left, top + gap, width, height),
            x_axis: Axis::up_to(self.x_end, width / MIN_X_MARK_PITCH),
            y_axis: Axis::new(self.y_low, self.y_high, (height / MIN_Y_MARK_PITCH).min(MAX_Y_STEPS)),
        };

        for (index, row) in rows.into_iter().enumerate() {
            grid.area.y = top + gap + index as i32 * row_pitch;
            grid.draw_lines_and_y_marks(surface);
            if self.in_rows {
                let legend = Rect::new(left + 4, grid.area.y - TEXT_HEIGHT - 1, width, TEXT_HEIGHT);
                surface.legend(legend, row.iter().map(Series::legend_entry));
            }
            for series in row {
                grid.draw_series(surface, series, until_x.min(self.x_end));
            }
        }
        // The rows share one x axis, which goes under the last of them.
        grid.draw_x_marks(surface, self.x_label);
    }

    /// Returns the series of each row. There is always at least one row.
    fn rows(&self) -> Vec<&[Series]> {
        if self.in_rows && !self.series.is_empty() { self.series.chunks(1).collect() } else { vec![&self.series] }
    }
}

/// Returns the lowest and the highest value that the y axis has to show. They always take in zero.
fn y_range(all_series: &[Series]) -> (f64, f64) {
    let mut low = 0.0_f64;
    let mut high = 0.0_f64;
    for series in all_series {
        for &(_, y) in &series.points {
            if y.is_finite() {
                low = low.min(y);
                high = high.max(y);
            }
        }
    }
    let dip_shows = low < -high / NEGLIGIBLE_DIP_RATIO;
    if dip_shows { (low, high) } else { (0.0, high) }
}

/// The part of a chart that the lines are drawn in, with the axes that map values onto it.
struct Grid {
    area: Rect,
    x_axis: Axis,
    y_axis: Axis,
}

impl Grid {
    fn draw_lines_and_y_marks(&self, surface: &mut impl Surface) {
        let area = self.area;
        for mark in self.y_axis.marks() {
            let y = area.bottom() - (mark.fraction * f64::from(area.h)).round() as i32;
            surface.rect(Rect::new(area.x, y, area.w, 1), SLATE.with_alpha(56));
            surface.label((area.x - 4, y - 5), &mark.label, SMALL.right());
        }
        surface.rect(Rect::new(area.x - 1, area.y, 1, area.h + 1), INK);
        surface.rect(Rect::new(area.x, area.bottom() + 1, area.w, 1), INK);
    }

    fn draw_x_marks(&self, surface: &mut impl Surface, axis_label: &str) {
        let area = self.area;
        for mark in self.x_axis.marks() {
            let x = area.x + (mark.fraction * f64::from(area.w)).round() as i32;
            surface.rect(Rect::new(x, area.bottom() + 1, 1, 3), INK);
            surface.label((x, area.bottom() + 3), &mark.label, SMALL.centered());
        }
        surface.label((area.x.midpoint(area.right()), area.bottom() + 14), axis_label, SMALL.centered());
    }

    fn draw_series(&self, surface: &mut impl Surface, series: &Series, until_x: f64) {
        let reached = series.points.iter().take_while(|(x, _)| *x <= until_x + EPSILON);
        let finite = reached.filter(|(_, y)| y.is_finite());
        let pixels = finite.map(|&(x, y)| self.to_pixels(x, y));
        surface.line(&decimate(pixels), series.hue, series.stroke);
    }

    fn to_pixels(&self, x: f64, y: f64) -> (f64, f64) {
        let across = self.x_axis.fraction(x) * f64::from(self.area.w);
        let up = self.y_axis.fraction(y) * f64::from(self.area.h);
        (f64::from(self.area.x) + across, f64::from(self.area.bottom()) - up)
    }
}

/// Keeps only the first, top, bottom and last point in each column of pixels, which look the same as all of its points.
fn decimate(points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut kept = Vec::new();
    let mut points = points.peekable();
    while let Some(first) = points.next() {
        let column = first.0.round();
        let mut top = first;
        let mut bottom = first;
        let mut last = first;
        while let Some(point) = points.next_if(|(x, _)| x.round() == column) {
            if point.1 < top.1 {
                top = point;
            }
            if point.1 > bottom.1 {
                bottom = point;
            }
            last = point;
        }
        kept.extend([first, top, bottom, last]);
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_spike_of_one_point() {
        let points = decimate((0..10_000).map(|at| (f64::from(at) / 1000.0, if at == 4321 { 9.0 } else { 1.0 })));
        assert!(points.len() < 30 && points.contains(&(4.321, 9.0)));
    }
}
