//! The `spiral` lesson, which shows the accumulator when updates cost more time than they cover, with and without a
//! clamp.

use std::io::{self, Write};

use super::csv::write_frames;
use super::lesson::{FrameSource, Lesson, Preset};
use super::run::Run;
use super::setup::Setup;
use super::simulation::{END_S, Simulation, SummaryLine, Variant, clocks_plot, summarize};
use crate::console::Scene;
use crate::lab::dial::{Dial, SPIKE, SPIKE_EVERY};
use crate::lab::policy::{Clamped, Fixed};
use crate::lab::view::{Hue, Plot, below_lanes, explain_race};
use crate::lab::{MS_PER_S, STEP_S};

const UPDATE: Dial = Dial::number(
    "update-ms",
    "One update, ms",
    20.0,
    0.0..=1000.0,
    &[4.0, 10.0, 14.0, 16.0, 17.0, 18.0, 20.0, 25.0, 33.0],
);
const DRAW: Dial = Dial::number("draw-ms", "Drawing, ms", 2.0, 0.0..=1000.0, &[0.0, 1.0, 2.0, 4.0, 8.0, 16.0]);
const CLAMP: Dial = Dial::count("clamp", "Clamp, updates", 3.0, &[1.0, 2.0, 3.0, 5.0, 8.0, 15.0, 60.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "spiral",
    title: "The spiral of death",
    caption: "Catching up makes the next frame later still.",
    dials: &[&UPDATE, &DRAW, &CLAMP, &SPIKE, &SPIKE_EVERY],
    presets: &[
        Preset { name: "overload", values: &[("spike-every", 4.0)] },
        Preset { name: "healthy", values: &[("update-ms", 10.0)] },
        Preset { name: "recovery", values: &[("update-ms", 14.0), ("spike-ms", 250.0)] },
        Preset { name: "knife-edge", values: &[("update-ms", 17.0)] },
    ],
    frame_source: FrameSource::PerLoop,
    usual_work_s: |scenario| scenario.get_s(&DRAW),
    max_fps: |_| 1.0 / STEP_S,
    simulate,
};

struct Spiral {
    loops: [Variant<Run>; 2],
    seconds: f64,
    /// The window draws this on every frame, so it is made once.
    frame_times_plot: Plot,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let update_s = setup.scenario.get_s(&UPDATE);
    // A frame with time to spare waits for a 60 Hz display.
    let cost_s = |draw_s: f64, updates: u32| (draw_s + f64::from(updates) * update_s).max(STEP_S);
    let unclamped = Run::with_cost(setup, &mut Fixed::default(), cost_s);
    let clamped = Run::with_cost(setup, &mut Clamped::new(setup.scenario.get(&CLAMP)), cost_s);
    let loops = [
        Variant::new("unclamped", "Clamp off", Hue::Rust, unclamped),
        Variant::new("clamped", "Clamp on", Hue::Navy, clamped),
    ];
    let frame_times_plot = frame_times_plot(&loops, setup.seconds);
    Box::new(Spiral { loops, seconds: setup.seconds, frame_times_plot })
}

impl Spiral {
    fn unclamped(&self) -> &Run {
        &self.loops[0].run
    }
}

impl Simulation for Spiral {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, self.loops.len());
        for (row, variant) in self.loops.iter().enumerate() {
            let updates = variant.run.at(now_s).updates.to_string();
            let lane = variant.lane(&updates, "updates this frame");
            lane.draw_race(scene, row, now_s, variant.run.game_times_s(now_s));
        }
        self.frame_times_plot.draw(scene, below_lanes(self.loops.len()), now_s);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        self.unclamped().next_frame_s(now_s)
    }

    fn work_s(&self, now_s: f64) -> Option<f64> {
        Some(newest_frame_s(self.unclamped(), now_s))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "frame_ms", |out, step| writeln!(out, "{:.3}", step.real_ms()))
    }

    fn plots(&self) -> Vec<Plot> {
        let clocks = self.loops.iter().map(Variant::game_clock);
        vec![frame_times_plot(&self.loops, self.seconds), clocks_plot(self.seconds, clocks)]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.loops, |run| {
            let frame_ms = newest_frame_s(run, END_S) * MS_PER_S;
            let updates = run.at(END_S).updates;
            format!("speed {:.2}, last frame {frame_ms:.0} ms and {updates} updates", run.speed())
        })
    }
}

/// Returns how long the frame that is on the screen at a moment took.
fn newest_frame_s(run: &Run, now_s: f64) -> f64 {
    run.steps(now_s).next_back().map_or(0.0, |step| step.real_s)
}

fn frame_times_plot(loops: &[Variant<Run>], seconds: f64) -> Plot {
    let mut series = Vec::new();
    for variant in loops {
        let points = variant.run.steps(END_S).map(|step| (step.frame.real_s, step.real_ms()));
        series.push(variant.series(points).stepped());
    }
    Plot::over_time("Time for one frame, ms", seconds, series)
}
