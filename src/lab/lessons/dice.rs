//! Two more things that the frame rate gets into: chance, and sound.

use std::io::{self, Write};

use super::{Entrant, Frames, Lesson, Setup, Take};
use crate::console::Scene;
use crate::lab::dial::{Dial, EVERY, FPS, SPIKE};
use crate::lab::view::{CONTENT, Hue, LARGE, Plot, SMALL, Series, Surface, below_lanes};
use crate::lab::workload::share;
use crate::lab::{SLACK_S, STEP_S};
use crate::math::{Rect, Rng};

const CHANCE: Dial = Dial::number("chance", "Chance, %", 5.0, (0.0, 100.0), &[1.0, 2.0, 5.0, 10.0, 20.0]);
const BUFFER: Dial =
    Dial::number("buffer-ms", "Buffer, ms", 50.0, (1.0, 1000.0), &[10.0, 20.0, 35.0, 50.0, 75.0, 100.0, 200.0]);
const SEED: Dial = Dial::count("seed", "Seed", 1.0, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1000.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "dice",
    title: "Chance and sound",
    caption: "More frames, more bees. Late frames, silence.",
    dials: &[&FPS, &CHANCE, &SEED, &SPIKE, &EVERY, &BUFFER],
    presets: &[
        ("fast", &[("fps", 144.0), ("spike-ms", 150.0), ("spike-every", 2.0)]),
        ("as-designed", &[("fps", 60.0), ("spike-ms", 0.0)]),
        ("slow", &[("fps", 15.0), ("spike-ms", 0.0)]),
        ("deep-buffer", &[("buffer-ms", 200.0)]),
    ],
    frames: Frames::Shared,
    work_s: |scenario| 1.0 / scenario.get(&FPS),
    rate: |scenario| scenario.get(&FPS).max(1.0 / STEP_S),
    run,
};

const MAX_BEES: usize = 600;

#[derive(Clone, Copy)]
struct Roll {
    real_s: f64,
    /// Bees so far.
    bees: u32,
    /// The sound that was left when this frame came to top it up, and how long there had been none.
    queued_s: f64,
    silent_s: f64,
}

/// `expected` gives the bees that a frame of some length deserves, on average.
fn simulate(setup: &Setup, mut frame_s: impl FnMut(f64) -> Option<f64>, expected: impl Fn(f64) -> f64) -> Vec<Roll> {
    let mut rng = Rng::new(setup.scenario.get(&SEED) as u64);
    let buffer_s = setup.scenario.get_s(&BUFFER);
    let mut rolls = Vec::new();
    let mut real_s = 0.0;
    let mut bees = 0;
    let mut sound_ends_s = buffer_s;
    while let Some(elapsed_s) = frame_s(real_s).filter(|elapsed_s| setup.includes(real_s + elapsed_s)) {
        real_s += elapsed_s;
        // A long frame can deserve more than one.
        let expected = expected(elapsed_s);
        bees += expected as u32 + u32::from(share(&mut rng) < expected.fract());
        let left_s = Some(sound_ends_s - real_s).filter(|left_s| left_s.abs() > SLACK_S).unwrap_or(0.0);
        rolls.push(Roll { real_s, bees, queued_s: left_s.max(0.0), silent_s: (0.0 - left_s).max(0.0) });
        sound_ends_s = real_s + buffer_s;
    }
    rolls
}

struct Dice {
    rollers: [Entrant<Vec<Roll>>; 3],
    seconds: f64,
    buffer_s: f64,
    sound: Plot,
}

fn sound_plot(rolls: &[Roll], buffer_s: f64, seconds: f64) -> Plot {
    let levels = rolls.iter().flat_map(|roll| {
        let left_ms = roll.queued_s * 1000.0;
        [(roll.real_s - roll.silent_s, left_ms), (roll.real_s, left_ms), (roll.real_s, buffer_s * 1000.0)]
    });
    let levels = Series::new("Each frame tops it up; 0 is silence", Hue::Navy, levels);
    Plot::over_time("Sound in the buffer, ms", seconds, [levels])
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let chance = setup.scenario.get(&CHANCE) / 100.0;
    let buffer_s = setup.scenario.get_s(&BUFFER);
    let per_second = chance / STEP_S;
    let rollers = [
        Entrant::new("designed", "Tuned at 60 fps", Hue::Sky, simulate(setup, |_| Some(STEP_S), |_| chance)),
        Entrant::new("frame", "Roll per frame", Hue::Rust, simulate(setup, setup.work(), |_| chance)),
        Entrant::new("second", "Roll per second", Hue::Navy, simulate(setup, setup.work(), |dt_s| per_second * dt_s)),
    ];
    let sound = sound_plot(&rollers[1].run, buffer_s, setup.seconds);
    Box::new(Dice { rollers, seconds: setup.seconds, buffer_s, sound })
}

fn until(rolls: &[Roll], now_s: f64) -> &[Roll] {
    &rolls[..rolls.partition_point(|roll| roll.real_s <= now_s + SLACK_S)]
}

fn bees(rolls: &[Roll]) -> u32 {
    rolls.last().map_or(0, |roll| roll.bees)
}

/// How often the sound stopped, and for how many milliseconds in all.
fn gaps(rolls: &[Roll]) -> (usize, f64) {
    let silent = rolls.iter().filter(|roll| roll.silent_s > 0.0);
    silent.fold((0, 0.0), |(count, total_ms), roll| (count + 1, total_ms + roll.silent_s * 1000.0))
}

impl Take for Dice {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        for (entrant, row) in self.rollers.iter().zip(0..) {
            let past = until(&entrant.run, now_s);
            let track = entrant.lane((bees(past).to_string(), "bees")).draw(scene, row);
            for bee in (0..bees(past)).rev().take(MAX_BEES) {
                let born_s = past[past.partition_point(|roll| roll.bees <= bee)].real_s;
                let x = (born_s / self.seconds * f64::from(track.w - 16)) as i32;
                scene
                    .sprite("flyer", (track.x + x, track.y + (bee * 2 % 3) as i32 * 10))
                    .age((now_s * 60.0) as u32 + bee);
            }
        }
        let area = below_lanes(3);
        let (count, total_ms) = gaps(until(&self.rollers[1].run, now_s));
        scene.label((9, area.y + 14), "Sound ran dry", LARGE);
        scene.label(
            (9, area.y + 42),
            &format!("{count} time{}", if count == 1 { "" } else { "s" }),
            LARGE.color(Hue::Rust.color()),
        );
        scene.label((9, area.y + 64), &format!("{total_ms:.0} ms"), LARGE.color(Hue::Rust.color()));
        scene.label((9, area.y + 86), "of silence in all", SMALL);
        self.sound.draw(scene, Rect::from_edges(176, area.y, CONTENT.right() - 2, area.bottom()), now_s);
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        let rolls = &self.rollers[1].run;
        rolls.get(until(rolls, now_s).len()).map(|roll| roll.real_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,frame,real_s,bees,queued_ms,silent_ms")?;
        for Entrant { policy, run, .. } in &self.rollers {
            for (number, Roll { real_s, bees, queued_s, silent_s }) in run.iter().enumerate() {
                writeln!(
                    out,
                    "{policy},{number},{real_s:.6},{bees},{:.3},{:.3}",
                    queued_s * 1000.0,
                    silent_s * 1000.0
                )?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let counts = self.rollers.iter().map(|it| it.series(it.run.iter().map(|roll| (roll.real_s, roll.bees.into()))));
        vec![
            Plot::over_time("Bees so far", self.seconds, counts),
            sound_plot(&self.rollers[1].run, self.buffer_s, self.seconds),
        ]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.rollers.iter().map(|Entrant { policy, run, .. }| {
            let (count, total_ms) = gaps(run);
            (policy.clone(), format!("{} bees, sound dry {count} times for {total_ms:.0} ms", bees(run)))
        });
        lines.collect()
    }
}
