//! The lessons. Each turns a [`Setup`] into a [`Take`], by running its loops on a simulated machine.

mod dice;
mod displays;
mod latency;
mod load;
mod loops;
mod smoothing;
mod spiral;
mod swap;
mod vsync;

use std::io::{self, Write};

pub(super) use load::FIELD;
pub(super) use loops::{INPUT, with as loops_with};

use super::dial::Dial;
use super::hero::Keys;
use super::stage::{Frame, Run};
use super::view::{Hue, Lane, Plot, Series};
use super::workload::Workload;
use super::{Clock, Scenario};
use crate::console::Scene;

pub(super) const LESSONS: [&Lesson; 8] = [
    &loops::LESSON,
    &smoothing::LESSON,
    &spiral::LESSON,
    &vsync::LESSON,
    &displays::LESSON,
    &latency::LESSON,
    &load::LESSON,
    &dice::LESSON,
];

/// A name, and the dials that differ from how the lesson opens.
type Preset = (&'static str, &'static [(&'static str, f64)]);

pub(super) struct Lesson {
    pub name: &'static str,
    pub title: &'static str,
    /// What to watch, in the 52 characters that fit the screen in large type.
    pub caption: &'static str,
    pub dials: &'static [&'static Dial],
    /// The first is how the lesson opens.
    pub presets: &'static [Preset],
    pub frames: Frames,
    /// A frame's usual work.
    pub work_s: fn(&Scenario) -> f64,
    /// The most frames that one loop can have in a second.
    pub rate: fn(&Scenario) -> f64,
    pub run: fn(&Setup) -> Box<dyn Take>,
}

/// Where a lesson's frame times come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Frames {
    /// All loops are given the same work, so the window's real frames can stand in for it.
    Shared,
    /// Each loop's own behaviour decides them.
    Own,
    None,
}

pub(super) struct Setup<'a> {
    pub scenario: &'a Scenario,
    pub seconds: f64,
    pub clock: Option<&'a Clock>,
    /// Each change of the keys and its time, in place of the recording.
    pub keys: Option<&'a [(f64, Keys)]>,
    /// Measured frames, in place of the simulated load.
    pub real_frames_s: Option<&'a [f64]>,
}

impl<'a> Setup<'a> {
    pub(super) fn new(scenario: &'a Scenario, seconds: f64, clock: Option<&'a Clock>) -> Self {
        Self { scenario, seconds, clock, keys: None, real_frames_s: None }
    }

    /// Gives the work of one frame after another, when told the time at which each starts.
    pub(super) fn work(&self) -> impl FnMut(f64) -> Option<f64> {
        let mut simulated = Workload::new(self.scenario);
        let mut real = self.real_frames_s.map(<[f64]>::iter);
        move |now_s| real.as_mut().map_or_else(|| Some(simulated.next_s(now_s)), |real| real.next().copied())
    }

    /// Whether a moment is part of the run. A million frames can add up to a microsecond off.
    pub(super) fn includes(&self, at_s: f64) -> bool {
        at_s <= self.seconds + 1e-6
    }
}

/// All that happened in one run of a lesson.
pub(super) trait Take: Send + Sync {
    /// Shows it as it was at a moment.
    fn draw(&self, scene: &mut Scene, now_s: f64);

    /// The moment that a step goes on to.
    fn next_s(&self, now_s: f64) -> Option<f64>;

    /// The work of the frame at a moment, where that is not simply the lesson's load.
    fn work_s(&self, _now_s: f64) -> Option<f64> {
        None
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()>;

    fn plots(&self) -> Vec<Plot>;

    /// A line for each policy.
    fn summary(&self) -> Vec<(String, String)>;
}

/// One of the loops that a lesson compares.
struct Entrant<T = Run> {
    /// Its name in a table.
    policy: String,
    title: String,
    hue: Hue,
    run: T,
}

impl<T> Entrant<T> {
    fn new(policy: &str, title: &str, hue: Hue, run: T) -> Self {
        Self { policy: policy.into(), title: title.into(), hue, run }
    }

    fn lane<'a>(&'a self, figure: (String, &'a str)) -> Lane<'a> {
        Lane { name: &self.title, hue: self.hue, figure }
    }

    fn series(&self, points: impl IntoIterator<Item = (f64, f64)>) -> Series {
        Series::new(&self.title, self.hue, points)
    }
}

impl Entrant {
    fn game_clock(&self) -> Series {
        let clock = self.series(self.run.until(f64::INFINITY).iter().map(|frame| (frame.real_s, frame.game_s)));
        Series { name: format!("{} ×{:.2}", clock.name, self.run.at(f64::INFINITY).speed()), ..clock }
    }

    /// The game's time in each picture up to a moment, the newest first.
    fn pictures_s(&self, now_s: f64) -> impl Iterator<Item = f64> {
        self.run.until(now_s).iter().rev().map(|frame| frame.game_s)
    }
}

fn clocks_plot(seconds: f64, clocks: impl IntoIterator<Item = Series>) -> Plot {
    let wall = Series::guide("Wall clock", [(0.0, 0.0), (seconds, seconds)]);
    Plot::over_time("Game time, seconds", seconds, clocks.into_iter().chain([wall])).nested()
}

/// When the next picture of any loop comes.
fn next_frame_s<'a>(runs: impl IntoIterator<Item = &'a Run>, now_s: f64) -> Option<f64> {
    runs.into_iter().filter_map(|run| run.after(now_s)).map(|frame| frame.real_s).reduce(f64::min)
}

/// The columns that every table of loops starts with, then `more` of the lesson's own.
fn write_frames(
    out: &mut dyn Write,
    loops: &[Entrant],
    header: &str,
    more: impl Fn(&mut dyn Write, &Frame, f64, f64) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(out, "policy,frame,real_s,game_s,updates,{header}")?;
    for entrant in loops {
        let policy = csv_text(&entrant.policy);
        for (number, (frame, real_step_s, game_step_s)) in entrant.run.steps(f64::INFINITY).enumerate() {
            write!(out, "{policy},{number},{:.6},{:.6},{},", frame.real_s, frame.game_s, frame.updates)?;
            more(out, frame, real_step_s * 1000.0, game_step_s * 1000.0)?;
        }
    }
    Ok(())
}

/// A cell that a spreadsheet takes as text, and never as a formula.
fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}
