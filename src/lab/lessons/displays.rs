//! The `displays` lesson, which runs the engine's own pacer on displays that are not quite 60 Hz or nowhere near it,
//! beside a loop that runs one tick for each vsync.

use std::io::{self, Write};
use std::time::Duration;

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, clocks_plot, summarize};
use super::swap_chain::{NUDGE_S, next_refresh_s};
use crate::console::Scene;
use crate::lab::dial::{HZ, SPIKE, SPIKE_EVERY, WORK};
use crate::lab::view::{GOLD, Hue, LARGE, PALE, Plot, SLATE, SMALL, Surface, below_lanes, explain_race};
use crate::lab::{EPSILON_S, STEP_S};
use crate::math::Rect;
use crate::pace::{PaceMode, Pacer, Pacing};

pub(super) const LESSON: Lesson = Lesson {
    name: "displays",
    title: "Other displays",
    caption: "One tick for each vsync is right only at 60 Hz.",
    dials: &[&HZ, &WORK, &SPIKE, &SPIKE_EVERY],
    presets: &[
        Preset { name: "gaming", values: &[("hz", 144.0), ("work-ms", 2.0)] },
        Preset { name: "pal", values: &[("hz", 50.0)] },
        Preset { name: "ntsc", values: &[("hz", 59.94)] },
        Preset { name: "exact", values: &[("hz", 60.0)] },
        Preset { name: "office", values: &[("hz", 75.0)] },
    ],
    frame_source: FrameSource::PerLoop,
    usual_work_s: |scenario| scenario.get_s(&WORK),
    max_fps: |scenario| scenario.get(&HZ),
    simulate,
};

/// The table gives each pacer's speed on these common displays.
const TABLE_RATES_HZ: [f64; 5] = [50.0, 59.94, 60.0, 75.0, 144.0];
/// The table's runs are this long, so that it matters little where in a tick they end.
const TABLE_RUN_S: f64 = 60.0;
/// A picture this close to a refresh was shown at that refresh.
const SAME_REFRESH_S: f64 = 1e-6;

/// The cells of the cadence and of the table start here, after the names of their rows.
const CELLS_LEFT: i32 = 204;
const CELLS_WIDTH: i32 = 432;
const CADENCE_ROW_PITCH: i32 = 25;
const TABLE_HEADER_HEIGHT: i32 = 26;
const TABLE_ROW_PITCH: i32 = 24;

/// A new picture. A present that ran no ticks only repeats the one before.
#[derive(Clone, Copy)]
struct Picture {
    real_s: f64,
    game_s: f64,
    ticks: u32,
    mode: PaceMode,
}

/// How one way of pacing fared.
struct PacerRun {
    /// These are its pictures on the display that the dials ask for.
    pictures: Vec<Picture>,
    /// These are its speeds at each of the [`TABLE_RATES_HZ`].
    table_speeds: [f64; TABLE_RATES_HZ.len()],
}

struct Displays {
    pacers: [Variant<PacerRun>; 2],
    hz: f64,
    seconds: f64,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let hz = setup.scenario.get(&HZ);
    let table_setup = Setup { seconds: TABLE_RUN_S, ..*setup };
    let run = |pacing: Pacing| PacerRun {
        pictures: run_pacer(setup, pacing, hz),
        table_speeds: TABLE_RATES_HZ.map(|hz| speed(&run_pacer(&table_setup, pacing, hz))),
    };
    let pacers = [
        Variant::new("auto", "Tilebeam's pacer", Hue::Navy, run(Pacing::Auto)),
        Variant::new("strict", "Tick per vsync", Hue::Rust, run(Pacing::Strict)),
    ];
    Box::new(Displays { pacers, hz, seconds: setup.seconds })
}

/// Drives the pacer as the window does, with a present that returns at the next refresh.
fn run_pacer(setup: &Setup, pacing: Pacing, hz: f64) -> Vec<Picture> {
    let mut pacer = Pacer::new(pacing);
    let mut work = setup.frame_work();
    let mut pictures = Vec::new();
    let mut now_s = 0.0;
    let mut last_work = Duration::ZERO;
    let mut total_ticks = 0;
    while let Some(work_s) = work.next_s(now_s) {
        let beat = pacer.frame(Duration::from_secs_f64(now_s), last_work);
        let real_s = next_refresh_s(now_s + work_s, 1.0 / hz);
        if !setup.includes(real_s) {
            break;
        }
        total_ticks += beat.ticks;
        if beat.ticks > 0 {
            let game_s = f64::from(total_ticks) * STEP_S;
            pictures.push(Picture { real_s, game_s, ticks: beat.ticks, mode: pacer.mode() });
        }
        let wake_s = beat.wake_at.map_or(0.0, |at| at.as_secs_f64());
        now_s = real_s.max(wake_s);
        last_work = Duration::from_secs_f64(work_s);
    }
    pictures
}

impl Displays {
    /// Draws a cell for each recent refresh, with the ticks that it showed. The cells are written over in turn, as on
    /// an oscilloscope.
    fn draw_cadence(&self, scene: &mut Scene, variant: &Variant<PacerRun>, y: i32, now_s: f64) {
        // The pattern of ticks repeats in 12 refreshes or in 5, and stands still if whole repeats fit.
        let cells = if self.hz % 12.0 == 0.0 { 24 } else { 25 };
        let pitch = CELLS_WIDTH / cells;
        let newest = ((now_s + EPSILON_S) * self.hz) as i32;
        let oldest = (newest + 1 - cells).max(1);
        scene.label((9, y - 1), &variant.title, LARGE.color(variant.hue.color()));
        for refresh in oldest..=newest {
            let x = CELLS_LEFT + (refresh - 1) % cells * pitch;
            let cell = Rect::new(x, y, pitch - 2, 21);
            let at_s = f64::from(refresh) / self.hz;
            if let Some(picture) = until(&variant.run.pictures, at_s).last()
                && (picture.real_s - at_s).abs() < SAME_REFRESH_S
            {
                scene.rect(cell, variant.hue.color());
                scene.label((x + 3, y - 1), &picture.ticks.to_string(), LARGE.color(variant.hue.text_color()));
            } else {
                scene.rect(cell, PALE.with_alpha(110));
            }
        }
    }

    fn draw_table(&self, scene: &mut Scene, top: i32) {
        let pitch = CELLS_WIDTH / TABLE_RATES_HZ.len() as i32;
        let row_y = |row: usize| top + TABLE_HEADER_HEIGHT + row as i32 * TABLE_ROW_PITCH;
        let bottom = row_y(self.pacers.len());
        scene.label((9, top), "Speed, by Hz", LARGE);
        scene.rect(Rect::new(4, top + 23, 632, 1), SLATE);
        for (column, hz) in TABLE_RATES_HZ.into_iter().enumerate() {
            let left = CELLS_LEFT + column as i32 * pitch;
            let middle = left + pitch / 2;
            if hz == self.hz {
                scene.rect(Rect::new(left, top, pitch, bottom - top), GOLD.with_alpha(150));
            }
            scene.label((middle, top), &hz.to_string(), LARGE.centered());
            for (row, variant) in self.pacers.iter().enumerate() {
                let speed = variant.run.table_speeds[column];
                scene.label((middle, row_y(row)), &format!("{speed:.3}"), LARGE.centered());
            }
        }
        for (row, variant) in self.pacers.iter().enumerate() {
            scene.label((9, row_y(row)), &variant.title, LARGE.color(variant.hue.color()));
        }
    }
}

impl Simulation for Displays {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        explain_race(scene, self.pacers.len());
        let top = below_lanes(self.pacers.len()).y;
        let key = "Ticks shown at each refresh (blank: the old picture again)";
        scene.label((CELLS_LEFT, top + 19), key, SMALL.color(SLATE));
        for (row, variant) in self.pacers.iter().enumerate() {
            let past = until(&variant.run.pictures, now_s);
            let value = format!("×{:.2}", speed(past));
            let value_label = format!("speed, {}", last_mode_name(past));
            let game_times_s = past.iter().rev().map(|picture| picture.game_s);
            variant.lane(&value, &value_label).draw_race(scene, row, now_s, game_times_s);
            self.draw_cadence(scene, variant, top + 32 + row as i32 * CADENCE_ROW_PITCH, now_s);
        }
        self.draw_table(scene, top + 96);
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        Some(next_refresh_s(now_s + NUDGE_S, 1.0 / self.hz))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let [auto, strict] = &self.pacers;
        writeln!(out, "frame,real_s,ticks,game_s,mode,strict_game_s")?;
        for (number, &Picture { real_s, game_s, ticks, mode }) in auto.run.pictures.iter().enumerate() {
            let strict_picture = until(&strict.run.pictures, real_s).last();
            let strict_game_s = strict_picture.map_or(0.0, |picture| picture.game_s);
            writeln!(out, "{number},{real_s:.6},{ticks},{game_s:.6},{},{strict_game_s:.6}", mode.name())?;
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let mut clocks = Vec::new();
        let mut speeds = Vec::new();
        for variant in &self.pacers {
            let PacerRun { pictures, table_speeds } = &variant.run;
            clocks.push(variant.series(pictures.iter().map(|picture| (picture.real_s, picture.game_s))));
            speeds.push(variant.series(TABLE_RATES_HZ.into_iter().zip(*table_speeds)));
        }
        let speeds_plot = Plot::new("Game speed at 50, 59.94, 60, 75 and 144 Hz", "Display, Hz", 150.0, speeds);
        vec![clocks_plot(self.seconds, clocks), speeds_plot]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.pacers, |run| format!("speed {:.3}, {}", speed(&run.pictures), last_mode_name(&run.pictures)))
    }
}

/// Returns how much game time passed for each second of real time.
///
/// The first picture comes at no particular moment, so the count starts from it.
fn speed(pictures: &[Picture]) -> f64 {
    match pictures {
        [first, .., last] => (last.game_s - first.game_s) / (last.real_s - first.real_s),
        _ => 0.0,
    }
}

fn until(pictures: &[Picture], now_s: f64) -> &[Picture] {
    let count = pictures.partition_point(|picture| picture.real_s <= now_s + EPSILON_S);
    &pictures[..count]
}

fn last_mode_name(pictures: &[Picture]) -> &'static str {
    pictures.last().map_or("starting", |picture| picture.mode.name())
}
