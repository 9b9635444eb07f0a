//! What a lesson returns, and the variants that it compares.

use std::io::{self, Write};

use crate::console::Scene;
use crate::lab::view::{Hue, Lane, Plot, Series};

/// This moment is later than any in a run, so asking for it gives the whole run.
pub(super) const END_S: f64 = f64::INFINITY;

/// All that happened in one run of a lesson.
pub(in crate::lab) trait Simulation: Send + Sync {
    /// Shows the lesson as it was at a moment.
    fn draw(&self, scene: &mut Scene, now_s: f64);

    /// Returns the moment that the step key goes on to, unless nothing more happens.
    fn next_event_s(&self, now_s: f64) -> Option<f64>;

    /// Returns the work for the window to burn at a moment, where that is not simply the scenario's load.
    fn work_s(&self, _now_s: f64) -> Option<f64> {
        None
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()>;

    fn plots(&self) -> Vec<Plot>;

    /// Returns a line for each variant.
    fn summary(&self) -> Vec<SummaryLine>;
}

pub(in crate::lab) struct SummaryLine {
    pub policy: String,
    pub text: String,
}

/// One of the ways of doing things that a lesson compares, with the record of how it ran.
pub(super) struct Variant<T> {
    /// This is its name in a table.
    pub policy: String,
    /// This is its name on the screen and in a chart.
    pub title: String,
    pub hue: Hue,
    pub run: T,
}

impl<T> Variant<T> {
    pub(super) fn new(policy: &str, title: &str, hue: Hue, run: T) -> Self {
        Self { policy: policy.into(), title: title.into(), hue, run }
    }

    pub(super) fn lane<'a>(&'a self, value: &'a str, value_label: &'a str) -> Lane<'a> {
        Lane { name: &self.title, hue: self.hue, value, value_label }
    }

    pub(super) fn series(&self, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::new(&self.title, self.hue, points)
    }
}

/// Makes a summary with a line for each variant, in which `describe` says how it ran.
pub(super) fn summarize<T>(variants: &[Variant<T>], describe: impl Fn(&T) -> String) -> Vec<SummaryLine> {
    let mut lines = Vec::new();
    for variant in variants {
        lines.push(SummaryLine { policy: variant.policy.clone(), text: describe(&variant.run) });
    }
    lines
}

/// Plots some games' clocks against the wall clock.
pub(super) fn clocks_plot(seconds: f64, clocks: impl IntoIterator<Item = Series>) -> Plot {
    let mut series = Vec::from_iter(clocks);
    series.push(Series::guide("Wall clock", [(0.0, 0.0), (seconds, seconds)]));
    Plot::over_time("Game time, seconds", seconds, series).nested()
}

/// Returns the largest of some values, or 0 if none is above that.
pub(super) fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}
