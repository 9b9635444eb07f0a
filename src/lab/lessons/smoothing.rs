//! The `smoothing` lesson, which compares three answers to uneven frames: raw delta time, a running average of it,
//! and a frame limiter.

use std::io::{self, Write};

use super::csv::write_frames;
use super::lesson::{FrameSource, Lesson, Preset};
use super::run::{Run, next_frame_of_any_s};
use super::setup::Setup;
use super::simulation::{END_S, Simulation, SummaryLine, Variant, largest, summarize};
use crate::console::Scene;
use crate::lab::MS_PER_S;
use crate::lab::dial::{Dial, FPS, JITTER, SPIKE, SPIKE_EVERY, WORK};
use crate::lab::policy::{Average, Delta, Governed};
use crate::lab::view::{Hue, Plot, below_lanes, explain_race};

const GOVERNED_FPS: Dial = Dial { label: "Governed fps", ..FPS };
const WINDOW: Dial = Dial::count("average", "Mean of frames", 8.0, &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "Smoothing",
    caption: "After a spike: leap, hurry, or let the time go?",
    dials: &[&SPIKE, &SPIKE_EVERY, &WORK, &JITTER, &WINDOW, &GOVERNED_FPS],
    presets: &[
        Preset {
            name: "spikes",
            values: &[("fps", 30.0), ("work-ms", 25.0), ("jitter-ms", 5.0), ("spike-ms", 250.0), ("spike-every", 1.5)],
        },
        Preset { name: "jitter", values: &[("spike-ms", 0.0), ("work-ms", 22.0), ("jitter-ms", 10.0)] },
        Preset { name: "long-mean", values: &[("average", 32.0)] },
        Preset { name: "overrun", values: &[("spike-ms", 0.0), ("work-ms", 35.0)] },
    ],
    frame_source: FrameSource::Shared,
    usual_work_s: |scenario| scenario.get_s(&WORK),
    max_fps: |scenario| 1.0 / scenario.get_s(&WORK),
    simulate,
};

struct Smoothing {
    loops: [Variant<Run>; 3],
    seconds: f64,
    /// The window draws this on every frame, so it is made once.
    steps_plot: Plot,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let window = setup.scenario.get(&WINDOW) as usize;
    let period_s = 1.0 / setup.scenario.get(&GOVERNED_FPS);
    let loops = [
        Variant::new("raw", "Raw delta", Hue::Rust, Run::new(setup, &mut Delta)),
        Variant::new("average", "Running average", Hue::Sky, Run::new(setup, &mut Average::new(window))),
        Variant::new("governed", "Governed", Hue::Navy, Run::new(setup, &mut Governed { period_s })),
    ];
    let steps_plot = steps_plot(&loops, setup.seconds);
    Box::new(Smoothing { loops, seconds: setup.seconds, steps_plot })
}

impl Simulation for Smoothing {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, self.loops.len());
        for (row, variant) in self.loops.iter().enumerate() {
            let longest = format!("{:.0} ms", longest_step_ms(&variant.run, now_s));
            let lane = variant.lane(&longest, "longest step");
            lane.draw_race(scene, row, now_s, variant.run.game_times_s(now_s));
        }
        self.steps_plot.draw(scene, below_lanes(self.loops.len()), now_s);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        next_frame_of_any_s(&self.loops, now_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "frame_ms,step_ms", |out, step| {
            writeln!(out, "{:.3},{:.3}", step.real_ms(), step.game_ms())
        })
    }

    fn plots(&self) -> Vec<Plot> {
        vec![steps_plot(&self.loops, self.seconds).in_rows(), lag_plot(&self.loops, self.seconds)]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.loops, |run| {
            format!("speed {:.2}, longest step {:.1} ms", run.speed(), longest_step_ms(run, END_S))
        })
    }
}

fn longest_step_ms(run: &Run, now_s: f64) -> f64 {
    largest(run.steps(now_s).map(|step| step.game_ms()))
}

fn steps_plot(loops: &[Variant<Run>], seconds: f64) -> Plot {
    let mut series = Vec::new();
    for variant in loops {
        let points = variant.run.steps(END_S).map(|step| (step.frame.real_s, step.game_ms()));
        series.push(variant.series(points).stepped());
    }
    Plot::over_time("Game time in one frame, ms", seconds, series)
}

fn lag_plot(loops: &[Variant<Run>], seconds: f64) -> Plot {
    let mut series = Vec::new();
    for variant in loops {
        let frames = variant.run.frames().iter();
        series.push(variant.series(frames.map(|frame| (frame.real_s, (frame.real_s - frame.game_s) * MS_PER_S))));
    }
    Plot::over_time("Game clock behind the wall clock, ms", seconds, series)
}
