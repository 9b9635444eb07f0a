//! The accumulator when updates cost more time than they cover.

use std::io::{self, Write};

use super::{Entrant, Frames, Lesson, Setup, Take, clocks_plot, next_frame_s, write_frames};
use crate::console::Scene;
use crate::lab::dial::{Dial, EVERY, SPIKE};
use crate::lab::policy::{Clamped, Fixed};
use crate::lab::stage::Run;
use crate::lab::view::{Hue, Plot, below_lanes, explain_race};
use crate::lab::{Policy, STEP_S};

const UPDATE: Dial = Dial::number(
    "update-ms",
    "One update, ms",
    20.0,
    (0.0, 1000.0),
    &[4.0, 10.0, 14.0, 16.0, 17.0, 18.0, 20.0, 25.0, 33.0],
);
const DRAW: Dial = Dial::number("draw-ms", "Drawing, ms", 2.0, (0.0, 1000.0), &[0.0, 1.0, 2.0, 4.0, 8.0, 16.0]);
const CLAMP: Dial = Dial::count("clamp", "Clamp, updates", 3.0, &[1.0, 2.0, 3.0, 5.0, 8.0, 15.0, 60.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "spiral",
    title: "The spiral of death",
    caption: "Catching up makes the next frame later still.",
    dials: &[&UPDATE, &DRAW, &CLAMP, &SPIKE, &EVERY],
    presets: &[
        ("overload", &[("spike-every", 4.0)]),
        ("healthy", &[("update-ms", 10.0)]),
        ("recovery", &[("update-ms", 14.0), ("spike-ms", 250.0)]),
        ("knife-edge", &[("update-ms", 17.0)]),
    ],
    frames: Frames::Own,
    work_s: |scenario| scenario.get_s(&DRAW),
    rate: |_| 1.0 / STEP_S,
    run,
};

struct Spiral {
    loops: [Entrant; 2],
    seconds: f64,
    times: Plot,
}

fn times_plot(loops: &[Entrant], seconds: f64) -> Plot {
    let times = loops.iter().map(|entrant| {
        let frames = entrant.run.steps(f64::INFINITY);
        entrant.series(frames.map(|(frame, frame_s, _)| (frame.real_s, frame_s * 1000.0))).stepped()
    });
    Plot::over_time("Time for one frame, ms", seconds, times)
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let update_s = setup.scenario.get_s(&UPDATE);
    // A frame with time to spare waits for a 60 Hz display.
    let frame_s = |draw_s: f64, updates: u32| (draw_s + f64::from(updates) * update_s).max(STEP_S);
    let run = |policy: &mut dyn Policy| Run::new(setup, policy, frame_s);
    let loops = [
        Entrant::new("unclamped", "Clamp off", Hue::Rust, run(&mut Fixed::default())),
        Entrant::new("clamped", "Clamp on", Hue::Navy, run(&mut Clamped::new(setup.scenario.get(&CLAMP)))),
    ];
    Box::new(Spiral { times: times_plot(&loops, setup.seconds), seconds: setup.seconds, loops })
}

/// The newest frame's updates and its time.
fn newest(run: &Run, now_s: f64) -> (u32, f64) {
    run.steps(now_s).next_back().map_or((0, 0.0), |(frame, frame_s, _)| (frame.updates, frame_s))
}

impl Take for Spiral {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, 2);
        for (entrant, row) in self.loops.iter().zip(0..) {
            let figure = (newest(&entrant.run, now_s).0.to_string(), "updates this frame");
            entrant.lane(figure).race(scene, row, now_s, entrant.pictures_s(now_s));
        }
        self.times.draw(scene, below_lanes(2), now_s);
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        next_frame_s([&self.loops[0].run], now_s)
    }

    fn work_s(&self, now_s: f64) -> Option<f64> {
        Some(newest(&self.loops[0].run, now_s).1)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "frame_ms", |out, _, frame_ms, _| writeln!(out, "{frame_ms:.3}"))
    }

    fn plots(&self) -> Vec<Plot> {
        vec![
            times_plot(&self.loops, self.seconds),
            clocks_plot(self.seconds, self.loops.iter().map(Entrant::game_clock)),
        ]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.loops.iter().map(|Entrant { policy, run, .. }| {
            let (updates, frame_s) = newest(run, f64::INFINITY);
            let speed = run.at(f64::INFINITY).speed();
            (policy.clone(), format!("speed {speed:.2}, last frame {:.0} ms and {updates} updates", frame_s * 1000.0))
        });
        lines.collect()
    }
}
