//! The `dice` lesson, about two more things that the frame rate gets into: chance, and sound.
//!
//! Each frame rolls for a new bee, and tops up a buffer of sound that drains in real time.

use std::io::{self, Write};

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::{FrameWork, Setup};
use super::simulation::{Simulation, SummaryLine, Variant, summarize};
use crate::console::Scene;
use crate::lab::dial::{Dial, FPS, SPIKE, SPIKE_EVERY};
use crate::lab::view::{CONTENT, Hue, LARGE, Plot, SMALL, Series, Surface, animation_age, below_lanes};
use crate::lab::workload::random_fraction;
use crate::lab::{EPSILON_S, MS_PER_S, STEP_S};
use crate::math::{Rect, Rng};

const CHANCE: Dial = Dial::number("chance", "Chance, %", 5.0, 0.0..=100.0, &[1.0, 2.0, 5.0, 10.0, 20.0]);
const BUFFER: Dial =
    Dial::number("buffer-ms", "Buffer, ms", 50.0, 1.0..=1000.0, &[10.0, 20.0, 35.0, 50.0, 75.0, 100.0, 200.0]);
const SEED: Dial = Dial::count("seed", "Seed", 1.0, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1000.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "dice",
    title: "Chance and sound",
    caption: "More frames, more bees. Late frames, silence.",
    dials: &[&FPS, &CHANCE, &SEED, &SPIKE, &SPIKE_EVERY, &BUFFER],
    presets: &[
        Preset { name: "fast", values: &[("fps", 144.0), ("spike-ms", 150.0), ("spike-every", 2.0)] },
        Preset { name: "as-designed", values: &[("fps", 60.0), ("spike-ms", 0.0)] },
        Preset { name: "slow", values: &[("fps", 15.0), ("spike-ms", 0.0)] },
        Preset { name: "deep-buffer", values: &[("buffer-ms", 200.0)] },
    ],
    frame_source: FrameSource::Shared,
    usual_work_s: |scenario| 1.0 / scenario.get(&FPS),
    max_fps: |scenario| scenario.get(&FPS).max(1.0 / STEP_S),
    simulate,
};

/// Only this many of a lane's newest bees are drawn.
const MAX_BEES: usize = 600;
const BEE_WIDTH: i32 = 16;
const BEE_ROWS: u32 = 3;
const BEE_ROW_PITCH: i32 = 10;

/// How things stood after one frame.
#[derive(Clone, Copy)]
struct Frame {
    real_s: f64,
    /// This many bees have appeared so far.
    bees: u32,
    /// This much sound was left when the frame came to top it up.
    queued_s: f64,
    /// If none was left, there had been none for this long.
    silent_s: f64,
}

struct Dice {
    variants: [Variant<Vec<Frame>>; 3],
    seconds: f64,
    buffer_s: f64,
    /// The window draws this on every frame, so it is made once.
    sound_plot: Plot,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let chance = setup.scenario.get(&CHANCE) / 100.0;
    let bees_per_second = chance / STEP_S;
    let designed = run_frames(setup, FrameWork::Constant(STEP_S), |_| chance);
    let per_frame = run_frames(setup, setup.frame_work(), |_| chance);
    let per_second = run_frames(setup, setup.frame_work(), |dt_s| bees_per_second * dt_s);

    let buffer_s = setup.scenario.get_s(&BUFFER);
    let sound_plot = sound_plot(&per_frame, buffer_s, setup.seconds);
    let variants = [
        Variant::new("designed", "Tuned at 60 fps", Hue::Sky, designed),
        Variant::new("frame", "Roll per frame", Hue::Rust, per_frame),
        Variant::new("second", "Roll per second", Hue::Navy, per_second),
    ];
    Box::new(Dice { variants, seconds: setup.seconds, buffer_s, sound_plot })
}

/// Runs one variant. `expected_bees` returns how many bees a frame of some length brings, on average.
fn run_frames(setup: &Setup, mut work: FrameWork, expected_bees: impl Fn(f64) -> f64) -> Vec<Frame> {
    let mut rng = Rng::new(setup.scenario.get(&SEED) as u64);
    let buffer_s = setup.scenario.get_s(&BUFFER);
    let mut frames = Vec::new();
    let mut real_s = 0.0;
    let mut bees = 0;
    let mut sound_ends_s = buffer_s;
    while let Some(elapsed_s) = work.next_s(real_s)
        && setup.includes(real_s + elapsed_s)
    {
        real_s += elapsed_s;

        // A long frame can deserve more than one bee. The whole ones are certain, and only the rest is rolled for.
        let expected = expected_bees(elapsed_s);
        bees += expected as u32;
        if random_fraction(&mut rng) < expected.fract() {
            bees += 1;
        }

        let left_s = sound_ends_s - real_s;
        let queued_s = if left_s > EPSILON_S { left_s } else { 0.0 };
        let silent_s = if left_s < -EPSILON_S { -left_s } else { 0.0 };
        frames.push(Frame { real_s, bees, queued_s, silent_s });
        sound_ends_s = real_s + buffer_s;
    }
    frames
}

impl Dice {
    /// Returns the frames that the dials ask for. The last two variants both have them, and so have the same sound.
    fn dialled_frames(&self) -> &[Frame] {
        &self.variants[1].run
    }

    /// Draws each bee as far along the track as the moment at which it appeared.
    fn draw_bees(&self, scene: &mut Scene, track: Rect, past: &[Frame], now_s: f64) {
        for bee in (0..count_bees(past)).rev().take(MAX_BEES) {
            let first_frame = past.partition_point(|frame| frame.bees <= bee);
            let born_s = past[first_frame].real_s;
            let x = track.x + (born_s / self.seconds * f64::from(track.w - BEE_WIDTH)) as i32;
            // Bees take the rows in turn, so that those which appear together do not hide each other.
            let row = (bee * 2 % BEE_ROWS) as i32;
            scene.sprite("flyer", (x, track.y + row * BEE_ROW_PITCH)).age(animation_age(now_s) + bee);
        }
    }

    fn draw_sound(&self, scene: &mut Scene, now_s: f64) {
        let area = below_lanes(self.variants.len());
        let Underruns { count, total_ms } = Underruns::of(until(self.dialled_frames(), now_s));
        let plural = if count == 1 { "" } else { "s" };
        let warning = LARGE.color(Hue::Rust.color());
        scene.label((9, area.y + 14), "Sound ran dry", LARGE);
        scene.label((9, area.y + 42), &format!("{count} time{plural}"), warning);
        scene.label((9, area.y + 64), &format!("{total_ms:.0} ms"), warning);
        scene.label((9, area.y + 86), "of silence in all", SMALL);
        self.sound_plot.draw(scene, Rect::from_edges(176, area.y, CONTENT.right() - 2, area.bottom()), now_s);
    }
}

impl Simulation for Dice {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        for (row, variant) in self.variants.iter().enumerate() {
            let past = until(&variant.run, now_s);
            let track = variant.lane(&count_bees(past).to_string(), "bees").draw(scene, row);
            self.draw_bees(scene, track, past, now_s);
        }
        self.draw_sound(scene, now_s);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        let frames = self.dialled_frames();
        let next = frames.get(until(frames, now_s).len())?;
        Some(next.real_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,frame,real_s,bees,queued_ms,silent_ms")?;
        for Variant { policy, run, .. } in &self.variants {
            for (number, frame) in run.iter().enumerate() {
                let queued_ms = frame.queued_s * MS_PER_S;
                let silent_ms = frame.silent_s * MS_PER_S;
                writeln!(out, "{policy},{number},{:.6},{},{queued_ms:.3},{silent_ms:.3}", frame.real_s, frame.bees)?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let mut counts = Vec::new();
        for variant in &self.variants {
            counts.push(variant.series(variant.run.iter().map(|frame| (frame.real_s, frame.bees.into()))));
        }
        vec![
            Plot::over_time("Bees so far", self.seconds, counts),
            sound_plot(self.dialled_frames(), self.buffer_s, self.seconds),
        ]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.variants, |frames| {
            let Underruns { count, total_ms } = Underruns::of(frames);
            format!("{} bees, sound dry {count} times for {total_ms:.0} ms", count_bees(frames))
        })
    }
}

/// How often the sound ran dry, and for how long in all.
struct Underruns {
    count: usize,
    total_ms: f64,
}

impl Underruns {
    fn of(frames: &[Frame]) -> Self {
        let mut underruns = Self { count: 0, total_ms: 0.0 };
        for frame in frames {
            if frame.silent_s > 0.0 {
                underruns.count += 1;
                underruns.total_ms += frame.silent_s * MS_PER_S;
            }
        }
        underruns
    }
}

fn until(frames: &[Frame], now_s: f64) -> &[Frame] {
    let count = frames.partition_point(|frame| frame.real_s <= now_s + EPSILON_S);
    &frames[..count]
}

fn count_bees(frames: &[Frame]) -> u32 {
    frames.last().map_or(0, |frame| frame.bees)
}

fn sound_plot(frames: &[Frame], buffer_s: f64, seconds: f64) -> Plot {
    let mut points = Vec::new();
    for frame in frames {
        // The level falls, lies at zero through any silence, and then jumps back to full.
        let queued_ms = frame.queued_s * MS_PER_S;
        points.push((frame.real_s - frame.silent_s, queued_ms));
        points.push((frame.real_s, queued_ms));
        points.push((frame.real_s, buffer_s * MS_PER_S));
    }
    let level = Series::new("Each frame tops it up; 0 is silence", Hue::Navy, points);
    Plot::over_time("Sound in the buffer, ms", seconds, [level])
}
