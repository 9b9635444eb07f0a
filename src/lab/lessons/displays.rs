//! The engine's own pacer, on displays that are not quite 60 Hz or nowhere near it.

use std::io::{self, Write};
use std::time::Duration;

use super::swap::next_refresh_s;
use super::{Entrant, Frames, Lesson, Setup, Take, clocks_plot};
use crate::console::Scene;
use crate::lab::dial::{DISPLAY_RATES, EVERY, HZ, SPIKE, WORK};
use crate::lab::view::{GOLD, Hue, LARGE, PALE, Plot, SLATE, SMALL, Surface, below_lanes, explain_race};
use crate::lab::{SLACK_S, STEP_S};
use crate::math::Rect;
use crate::pace::{PaceMode, Pacer, Pacing};

pub(super) const LESSON: Lesson = Lesson {
    name: "displays",
    title: "Other displays",
    caption: "One tick for each vsync is right only at 60 Hz.",
    dials: &[&HZ, &WORK, &SPIKE, &EVERY],
    presets: &[
        ("gaming", &[("hz", 144.0), ("work-ms", 2.0)]),
        ("pal", &[("hz", 50.0)]),
        ("ntsc", &[("hz", 59.94)]),
        ("exact", &[("hz", 60.0)]),
        ("office", &[("hz", 75.0)]),
    ],
    frames: Frames::Own,
    work_s: |scenario| scenario.get_s(&WORK),
    rate: |scenario| scenario.get(&HZ),
    run,
};

const PACERS: [(&str, &str, Hue, Pacing); 2] =
    [("auto", "Tilebeam's pacer", Hue::Navy, Pacing::Auto), ("strict", "Tick per vsync", Hue::Rust, Pacing::Strict)];
const LEFT: i32 = 204;
const WIDTH: i32 = 432;
/// The table's runs are this long, so that it matters little where in a tick they end.
const TABLE_S: f64 = 60.0;

/// A new picture. A present that ran no ticks only repeats the one before.
#[derive(Clone, Copy)]
struct Picture {
    real_s: f64,
    game_s: f64,
    ticks: u32,
    mode: PaceMode,
}

struct Displays {
    pacers: [Entrant<Vec<Picture>>; 2],
    hz: f64,
    seconds: f64,
    /// For each of the usual displays, each pacer's speed.
    speeds: [[f64; 2]; DISPLAY_RATES.len()],
}

/// Drives the pacer as the window does, with a present that returns at the next refresh.
fn simulate(setup: &Setup, pacing: Pacing, hz: f64) -> Vec<Picture> {
    let mut pacer = Pacer::new(pacing);
    let mut work = setup.work();
    let mut pictures = Vec::new();
    let mut now_s = 0.0;
    let mut worked = Duration::ZERO;
    let mut ticks = 0;
    while let Some(work_s) = work(now_s) {
        let beat = pacer.frame(Duration::from_secs_f64(now_s), worked);
        let real_s = next_refresh_s(now_s + work_s, 1.0 / hz);
        if !setup.includes(real_s) {
            break;
        }
        ticks += beat.ticks;
        if beat.ticks > 0 {
            pictures.push(Picture { real_s, game_s: f64::from(ticks) * STEP_S, ticks: beat.ticks, mode: pacer.mode() });
        }
        now_s = real_s.max(beat.wake_at.map_or(0.0, |at| at.as_secs_f64()));
        worked = Duration::from_secs_f64(work_s);
    }
    pictures
}

/// Game time for each second of real time. The first picture comes at no particular moment, so the count starts from it.
fn speed(pictures: &[Picture]) -> f64 {
    match pictures {
        [first, .., last] => (last.game_s - first.game_s) / (last.real_s - first.real_s),
        _ => 0.0,
    }
}

fn until(pictures: &[Picture], now_s: f64) -> &[Picture] {
    &pictures[..pictures.partition_point(|picture| picture.real_s <= now_s + SLACK_S)]
}

fn game_s(pictures: &[Picture], now_s: f64) -> f64 {
    until(pictures, now_s).last().map_or(0.0, |picture| picture.game_s)
}

fn mode_name(mode: PaceMode) -> &'static str {
    match mode {
        PaceMode::Measuring => "measuring",
        PaceMode::Locked(_) => "locked",
        PaceMode::Clock => "clock",
    }
}

fn run(setup: &Setup) -> Box<dyn Take> {
    let hz = setup.scenario.get(&HZ);
    let pacers =
        PACERS.map(|(policy, title, hue, pacing)| Entrant::new(policy, title, hue, simulate(setup, pacing, hz)));
    let long = Setup { seconds: TABLE_S, ..*setup };
    let speeds = DISPLAY_RATES.map(|hz| PACERS.map(|(.., pacing)| speed(&simulate(&long, pacing, hz))));
    Box::new(Displays { pacers, hz, seconds: setup.seconds, speeds })
}

impl Displays {
    /// A cell for each refresh, written over in turn as on an oscilloscope.
    fn draw_cadence(&self, scene: &mut Scene, entrant: &Entrant<Vec<Picture>>, y: i32, now_s: f64) {
        // The pattern of ticks repeats in 12 refreshes or in 5, and stands still if whole repeats fit.
        let cells = if self.hz % 12.0 == 0.0 { 24 } else { 25 };
        let pitch = WIDTH / cells;
        let newest = ((now_s + SLACK_S) * self.hz) as i32;
        scene.label((9, y - 1), &entrant.title, LARGE.color(entrant.hue.color()));
        for refresh in (newest + 1 - cells).max(1)..=newest {
            let x = LEFT + (refresh - 1) % cells * pitch;
            let at_s = f64::from(refresh) / self.hz;
            let new = until(&entrant.run, at_s).last().filter(|picture| (picture.real_s - at_s).abs() < 1e-6);
            scene.rect(Rect::new(x, y, pitch - 2, 21), new.map_or(PALE.with_alpha(110), |_| entrant.hue.color()));
            if let Some(picture) = new {
                scene.label((x + 3, y - 1), &picture.ticks.to_string(), LARGE.color(entrant.hue.text()));
            }
        }
    }

    fn draw_table(&self, scene: &mut Scene, y: i32) {
        let pitch = WIDTH / DISPLAY_RATES.len() as i32;
        scene.label((9, y), "Speed, by Hz", LARGE);
        scene.rect(Rect::new(4, y + 23, 632, 1), SLATE);
        for ((hz, speeds), x) in DISPLAY_RATES.iter().zip(self.speeds).zip((LEFT..).step_by(pitch as usize)) {
            if *hz == self.hz {
                scene.rect(Rect::new(x, y, pitch, 74), GOLD.with_alpha(150));
            }
            scene.label((x + pitch / 2, y), &hz.to_string(), LARGE.centered());
            for (speed, down) in speeds.iter().zip([26, 50]) {
                scene.label((x + pitch / 2, y + down), &format!("{speed:.3}"), LARGE.centered());
            }
        }
        for (entrant, down) in self.pacers.iter().zip([26, 50]) {
            scene.label((9, y + down), &entrant.title, LARGE.color(entrant.hue.color()));
        }
    }
}

impl Take for Displays {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, 2);
        let top = below_lanes(2).y;
        scene.label((LEFT, top + 19), "Ticks shown at each refresh (blank: the old picture again)", SMALL.color(SLATE));
        for (entrant, row) in self.pacers.iter().zip(0..) {
            let past = until(&entrant.run, now_s);
            let meaning = format!("speed, {}", past.last().map_or("starting", |picture| mode_name(picture.mode)));
            let lane = entrant.lane((format!("×{:.2}", speed(past)), &meaning));
            lane.race(scene, row, now_s, past.iter().rev().map(|picture| picture.game_s));
            self.draw_cadence(scene, entrant, top + 32 + row * 25, now_s);
        }
        self.draw_table(scene, top + 96);
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        Some(next_refresh_s(now_s + 4.0 * SLACK_S, 1.0 / self.hz))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "frame,real_s,ticks,game_s,mode,strict_game_s")?;
        self.pacers[0].run.iter().enumerate().try_for_each(|(number, picture)| {
            let Picture { real_s, ticks, mode, .. } = *picture;
            let own_s = picture.game_s;
            let strict_s = game_s(&self.pacers[1].run, real_s);
            writeln!(out, "{number},{real_s:.6},{ticks},{own_s:.6},{},{strict_s:.6}", mode_name(mode))
        })
    }

    fn plots(&self) -> Vec<Plot> {
        let clocks =
            self.pacers.iter().map(|it| it.series(it.run.iter().map(|picture| (picture.real_s, picture.game_s))));
        let speeds = self.pacers.iter().zip(0..).map(|(entrant, column)| {
            entrant.series(DISPLAY_RATES.into_iter().zip(self.speeds.map(|speeds| speeds[column])))
        });
        let speeds = Plot::new("Game speed at 50, 59.94, 60, 75 and 144 Hz", "Display, Hz", 150.0, speeds);
        vec![clocks_plot(self.seconds, clocks), speeds]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.pacers.iter().map(|Entrant { policy, run, .. }| {
            let mode = run.last().map_or("starting", |picture| mode_name(picture.mode));
            (policy.clone(), format!("speed {:.3}, {mode}", speed(run)))
        });
        lines.collect()
    }
}
