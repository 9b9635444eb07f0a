//! Three answers to uneven frames.

use std::io::{self, Write};

use super::{Entrant, Frames, Lesson, Setup, Take, most, next_frame_s, write_frames};
use crate::console::Scene;
use crate::lab::Policy;
use crate::lab::dial::{Dial, EVERY, FPS, JITTER, SPIKE, WORK};
use crate::lab::policy::{Average, Delta, Governed};
use crate::lab::stage::Run;
use crate::lab::view::{Hue, Plot, below_lanes, explain_race};

const TARGET: Dial = Dial { label: "Governed fps", ..FPS };
const WINDOW: Dial = Dial::count("average", "Mean of frames", 8.0, &[1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "smoothing",
    title: "Smoothing",
    caption: "After a spike: leap, hurry, or let the time go?",
    dials: &[&SPIKE, &EVERY, &WORK, &JITTER, &WINDOW, &TARGET],
    presets: &[
        ("spikes", &[("fps", 30.0), ("work-ms", 25.0), ("jitter-ms", 5.0), ("spike-ms", 250.0), ("spike-every", 1.5)]),
        ("jitter", &[("spike-ms", 0.0), ("work-ms", 22.0), ("jitter-ms", 10.0)]),
        ("long-mean", &[("average", 32.0)]),
        ("overrun", &[("spike-ms", 0.0), ("work-ms", 35.0)]),
    ],
    frames: Frames::Shared,
    work_s: |scenario| scenario.get_s(&WORK),
    rate: |scenario| 1.0 / scenario.get_s(&WORK),
    run,
};

struct Smoothing {
    loops: [Entrant; 3],
    seconds: f64,
    steps: Plot,
}

fn steps_plot(loops: &[Entrant], seconds: f64) -> Plot {
    let steps = loops.iter().map(|entrant| {
        entrant
            .series(entrant.run.steps(f64::INFINITY).map(|(frame, _, step_s)| (frame.real_s, step_s * 1000.0)))
            .stepped()
    });
    Plot::over_time("Game time in one frame, ms", seconds, steps)
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let run = |policy: &mut dyn Policy| Run::new(setup, policy, |work_s, _| work_s);
    let window = setup.scenario.get(&WINDOW) as usize;
    let period_s = 1.0 / setup.scenario.get(&TARGET);
    let loops = [
        Entrant::new("raw", "Raw delta", Hue::Rust, run(&mut Delta)),
        Entrant::new("average", "Running average", Hue::Sky, run(&mut Average::new(window))),
        Entrant::new("governed", "Governed", Hue::Navy, run(&mut Governed { period_s })),
    ];
    Box::new(Smoothing { steps: steps_plot(&loops, setup.seconds), seconds: setup.seconds, loops })
}

fn longest_step_ms(run: &Run, now_s: f64) -> f64 {
    most(run.steps(now_s).map(|(_, _, step_s)| step_s * 1000.0))
}

impl Take for Smoothing {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, 3);
        for (entrant, row) in self.loops.iter().zip(0..) {
            let figure = (format!("{:.0} ms", longest_step_ms(&entrant.run, now_s)), "longest step");
            entrant.lane(figure).race(scene, row, now_s, entrant.pictures_s(now_s));
        }
        self.steps.draw(scene, below_lanes(3), now_s);
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        next_frame_s(self.loops.iter().map(|entrant| &entrant.run), now_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "frame_ms,step_ms", |out, _, frame_ms, step_ms| {
            writeln!(out, "{frame_ms:.3},{step_ms:.3}")
        })
    }

    fn plots(&self) -> Vec<Plot> {
        let behind = self.loops.iter().map(|entrant| {
            let frames = entrant.run.until(f64::INFINITY).iter();
            entrant.series(frames.map(|frame| (frame.real_s, (frame.real_s - frame.game_s) * 1000.0)))
        });
        let behind = Plot::over_time("Game clock behind the wall clock, ms", self.seconds, behind);
        vec![steps_plot(&self.loops, self.seconds).apart(), behind]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.loops.iter().map(|Entrant { policy, run, .. }| {
            let longest_ms = longest_step_ms(run, f64::INFINITY);
            let speed = run.at(f64::INFINITY).speed();
            (policy.clone(), format!("speed {speed:.2}, longest step {longest_ms:.1} ms"))
        });
        lines.collect()
    }
}
