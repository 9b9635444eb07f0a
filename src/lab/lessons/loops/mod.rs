//! The `loops` lesson, which runs one course with one input under four game loops.

mod pane;

use std::io::{self, Write};
use std::sync::Arc;

use super::csv::write_frames;
use super::lesson::{FrameSource, Lesson, Preset};
use super::run::{Run, next_frame_of_any_s};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, clocks_plot, largest, summarize};
use crate::console::Scene;
use crate::lab::Policy;
use crate::lab::course::plank::{COURSE, LEDGE, PLANK};
use crate::lab::course::{Course, OwnLevel};
use crate::lab::dial::{Dial, FPS, SPIKE, SPIKE_EVERY};
use crate::lab::hero::AttemptEnd;
use crate::lab::policy::{Delta, Extrapolated, Fixed, FrameCounted, Interpolated};
use crate::lab::stage::Frame;
use crate::lab::view::{Hue, PALE, Plot, Series};

const EXTRAPOLATE: Dial = Dial::choice("extrapolate", "Extrapolate", &["off", "on"]);
pub(in crate::lab) const INPUT: Dial = Dial::choice("input", "Input", &["recorded", "live"]);

pub(in crate::lab) const LESSON: Lesson = Lesson {
    name: "loops",
    title: "Four loops",
    caption: "Same input: who keeps time, and who makes the jump?",
    dials: &[&FPS, &SPIKE, &SPIKE_EVERY, &EXTRAPOLATE, &INPUT],
    presets: &[
        Preset { name: "slow", values: &[("fps", 20.0)] },
        Preset { name: "as-designed", values: &[("fps", 60.0)] },
        Preset { name: "fast", values: &[("fps", 144.0)] },
        Preset { name: "tunnel", values: &[("fps", 10.0)] },
        Preset { name: "spikes", values: &[("fps", 60.0), ("spike-ms", 150.0)] },
        Preset { name: "judder", values: &[("fps", 45.0)] },
        Preset { name: "guess", values: &[("fps", 45.0), ("extrapolate", 1.0)] },
    ],
    frame_source: FrameSource::Shared,
    usual_work_s: |scenario| 1.0 / scenario.get(&FPS),
    max_fps: |scenario| scenario.get(&FPS),
    simulate,
};

/// The screen has room for this many loops, in two rows of two.
const PANES: usize = 4;

struct Loops {
    seconds: f64,
    loops: Vec<Variant<Run>>,
    level: Option<Arc<OwnLevel>>,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    Box::new(Loops::new(setup))
}

/// Simulates the lesson with one more policy beside its own.
pub(in crate::lab) fn simulate_with_policy(setup: &Setup, name: &str, policy: &mut dyn Policy) -> Box<dyn Simulation> {
    let mut lesson = Loops::new(setup);
    lesson.loops.push(Variant::new(name, name, Hue::Black, Run::new(setup, policy)));
    Box::new(lesson)
}

impl Loops {
    fn new(setup: &Setup) -> Self {
        let blended = if setup.scenario.is_on(&EXTRAPOLATE) {
            Variant::new("extrapolated", "Extrapolated", Hue::Amber, Run::new(setup, &mut Extrapolated::default()))
        } else {
            Variant::new("interpolated", "Interpolated", Hue::Amber, Run::new(setup, &mut Interpolated::default()))
        };
        let loops = vec![
            Variant::new("frame", "Frame-counted", Hue::Navy, Run::new(setup, &mut FrameCounted)),
            Variant::new("delta", "Delta time", Hue::Rust, Run::new(setup, &mut Delta)),
            Variant::new("fixed", "Fixed step", Hue::Sky, Run::new(setup, &mut Fixed::default())),
            blended,
        ];
        Self { seconds: setup.seconds, loops, level: setup.scenario.level.clone() }
    }

    /// Returns how far the fox is above the plank, or in a teacher's level, above his start.
    fn height(&self, frame: &Frame) -> f64 {
        let zero = self.level.as_ref().map_or(PLANK.y, |level| level.start().y);
        f64::from(zero) - f64::from(frame.y)
    }

    /// Plots each fox's first attempt at a teacher's level. It may lead left as well as right, so this goes by time.
    fn heights_plot(&self) -> Plot {
        let mut series = Vec::new();
        for variant in &self.loops {
            let first_attempt = variant.run.frames().iter().take_while(|frame| frame.attempt == 0);
            let in_range = first_attempt.take_while(|frame| frame.game_s <= self.seconds);
            series.push(variant.series(in_range.map(|frame| (frame.game_s, self.height(frame)))));
        }
        Plot::new("The fox's height above the start, pixels", "Game time, seconds", self.seconds, series).nested()
    }

    /// Plots the path of each fox's first attempt.
    fn paths_plot(&self) -> Plot {
        let width = f64::from(COURSE.w);
        let ledge_height = f64::from(PLANK.y - LEDGE.y);
        let mut series = vec![Series::guide("The ledge", [(0.0, ledge_height), (width, ledge_height)])];
        for variant in &self.loops {
            let first_attempt = variant.run.frames().iter().take_while(|frame| frame.attempt == 0);
            series.push(variant.series(first_attempt.map(|frame| (frame.x.into(), self.height(frame)))));
        }
        Plot::new("The fox's height above the plank, pixels", "Distance, pixels", width, series).nested()
    }
}

impl Simulation for Loops {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        scene.backdrop(PALE);
        for (index, variant) in self.loops.iter().take(PANES).enumerate() {
            pane::draw(scene, index, variant, self.level.as_deref(), now_s);
        }
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        next_frame_of_any_s(&self.loops, now_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "x,height,jump_px,outcome", |out, step| {
            let frame = step.frame;
            let outcome = frame.end.map_or("", describe_end);
            writeln!(out, "{:.3},{:.3},{:.3},{outcome}", frame.x, self.height(frame), frame.jump_px)
        })
    }

    fn plots(&self) -> Vec<Plot> {
        let clocks = self.loops.iter().map(Variant::game_clock);
        let paths = if self.level.is_some() { self.heights_plot() } else { self.paths_plot() };
        vec![clocks_plot(self.seconds, clocks), paths]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.loops, |run| {
            let frames = run.frames();
            let speed = run.speed();
            let total_updates: f64 = frames.iter().map(|frame| f64::from(frame.updates)).sum();
            // The frame that stands for power-on does not count.
            let updates = total_updates / (frames.len() - 1).max(1) as f64;
            let jump_px = largest(frames.iter().map(|frame| frame.jump_px.into()));
            let first_end = frames.iter().find_map(|frame| frame.end);
            let outcome = first_end.map_or("still on his way", describe_end);
            format!("speed {speed:.2}, {updates:.2} updates a frame, jump {jump_px:.1} px, {outcome}")
        })
    }
}

fn describe_end(end: AttemptEnd) -> &'static str {
    match end {
        AttemptEnd::Made => "made it",
        AttemptEnd::Missed => "missed",
        AttemptEnd::FellThrough => "fell through",
    }
}
