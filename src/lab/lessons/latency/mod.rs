//! The `latency` lesson, which follows a press to the screen through five pipelines.
//!
//! `pipeline` works out when each stage of each press ends. This file chooses the pipelines and the presses, and
//! shows the results.

mod pipeline;

use std::io::{self, Write};

use self::pipeline::{Pipeline, Press, STAGES, TapReader};
use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, largest, summarize};
use super::swap_chain::next_refresh_s;
use crate::console::Scene;
use crate::lab::MS_PER_S;
use crate::lab::dial::{Dial, FPS, WORK};
use crate::lab::view::{CONTENT, Hue, INK, LARGE, PALE, Plot, SLATE, SMALL, Surface};
use crate::math::{Rect, sort_by};

const BUFFERS: Dial = Dial::count("buffers", "Buffers", 2.0, &[2.0, 3.0, 4.0]);
const LAG: Dial = Dial::count("lag", "Game lag, ticks", 1.0, &[0.0, 1.0, 2.0, 3.0]);
const TAP: Dial = Dial::number("tap-ms", "Tap, ms", 10.0, 0.1..=1000.0, &[2.0, 5.0, 10.0, 15.0, 20.0, 40.0, 80.0]);

pub(super) const LESSON: Lesson = Lesson {
    name: "latency",
    title: "From press to picture",
    caption: "One press, five pipelines: where does the time go?",
    dials: &[&FPS, &WORK, &BUFFERS, &LAG, &TAP],
    presets: &[
        Preset { name: "console", values: &[("seconds", 16.0), ("slow", 15.0)] },
        Preset { name: "cinematic", values: &[("fps", 30.0)] },
        Preset { name: "esports", values: &[("fps", 240.0), ("work-ms", 2.0), ("lag", 0.0)] },
        Preset { name: "heavy", values: &[("work-ms", 16.0)] },
    ],
    frame_source: FrameSource::PerLoop,
    usual_work_s: |scenario| scenario.get_s(&WORK),
    max_fps: |scenario| scenario.get(&FPS),
    simulate,
};

const PIPELINES: usize = 5;
const FRAMES_PER_PRESS: f64 = 16.0;
/// The multiples of the golden ratio spread presses evenly over the frame, however few there are.
const GOLDEN_FRACTION: f64 = 0.618_033_988_749_895;
/// A step lands this far past the end of a stage, so that the stage shows as finished in spite of rounding.
const STEP_OVERSHOOT_S: f64 = 1e-7;
/// A step goes on by more than this, so that it does not find the same stage again.
const MIN_STEP_S: f64 = 1e-6;

const ROW_HEIGHT: i32 = 36;
/// The bars of all the pipelines fill this area, in which the slowest press spans the whole width.
const BARS: Rect = Rect::new(130, CONTENT.y + 16, 360, PIPELINES as i32 * ROW_HEIGHT);
/// The figures to the right of the bars end here.
const FIGURES_RIGHT: i32 = 634;
const MAX_REFRESH_LINES: i32 = 24;
/// Refreshes have to be further apart than this for each to have a label.
const VSYNC_LABEL_WIDTH: i32 = 34;
const TAPS_PER_PAGE: usize = 15;
const TAPS_LEFT: i32 = 166;
const TAP_PITCH: i32 = 21;

struct Latency {
    pipelines: [Variant<Vec<Press>>; PIPELINES],
    period_s: f64,
    longest_ms: f64,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let scenario = setup.scenario;
    let period_s = 1.0 / scenario.get(&FPS);
    let plain = Pipeline {
        period_s,
        refreshes_per_picture: 1.0,
        buffers: scenario.get(&BUFFERS) as usize,
        lag_ticks: scenario.get(&LAG) as usize,
        polls_late: false,
        run_ahead_ticks: 0,
        usual_work_s: scenario.get_s(&WORK),
        tap_s: scenario.get_s(&TAP),
    };
    let press_times_s = press_times_s(setup, period_s);
    let run = |pipeline: Pipeline| pipeline.simulate(setup, &press_times_s);
    let pipelines = [
        Variant::new("plain", "Plain", Hue::Grey, run(plain)),
        Variant::new("half-rate", "Half rate", Hue::Rust, run(Pipeline { refreshes_per_picture: 2.0, ..plain })),
        Variant::new("queued", "+1 buffer", Hue::Amber, run(Pipeline { buffers: plain.buffers + 1, ..plain })),
        Variant::new("late", "Late poll", Hue::Sky, run(Pipeline { polls_late: true, ..plain })),
        Variant::new("run-ahead", "Run-ahead", Hue::Navy, run(Pipeline { run_ahead_ticks: 1, ..plain })),
    ];
    let all_presses = pipelines.iter().flat_map(|variant| &variant.run);
    let longest_ms = largest(all_presses.map(Press::total_ms));
    Box::new(Latency { pipelines, period_s, longest_ms })
}

fn press_times_s(setup: &Setup, period_s: f64) -> Vec<f64> {
    let mut times_s = Vec::new();
    loop {
        let number = times_s.len() as f64;
        // Presses move about over two frames, which is one frame of the pipeline at half rate.
        let offset_frames = 2.0 * ((number + 1.0) * GOLDEN_FRACTION).fract();
        let at_s = (number * FRAMES_PER_PRESS + offset_frames) * period_s;
        if !setup.includes(at_s) {
            return times_s;
        }
        times_s.push(at_s);
    }
}

impl Latency {
    /// Returns the presses in the plain pipeline. All pipelines are given presses at the same times.
    fn plain_presses(&self) -> &[Press] {
        &self.pipelines[0].run
    }

    /// Returns where on the screen a bar has got to, some time after its press.
    fn x_after(&self, after_s: f64) -> i32 {
        BARS.x + (after_s * MS_PER_S / self.longest_ms * f64::from(BARS.w)).round() as i32
    }

    /// Draws one pipeline's bar, which fills as the press goes through it, and a fox who jumps when it arrives.
    fn draw_row(&self, scene: &mut Scene, variant: &Variant<Vec<Press>>, press: &Press, y: i32, now_s: f64) {
        let elapsed_s = (now_s - press.at_s).max(0.0);
        scene.label((8, y + 6), &variant.title, LARGE);
        for ((start_s, end_s), stage) in press.stage_spans_s().zip(&STAGES) {
            let bar_until = |to_s: f64| Rect::from_edges(self.x_after(start_s), y + 7, self.x_after(to_s), y + 29);
            let reached_s = end_s.min(elapsed_s).max(start_s);
            scene.rect(bar_until(end_s), stage.hue.color().with_alpha(40));
            scene.rect(bar_until(reached_s), stage.hue.color());
        }

        let elapsed_ms = elapsed_s * MS_PER_S;
        let total_ms = press.total_ms();
        let fox_x = self.x_after(total_ms / MS_PER_S) + 2;
        if elapsed_ms >= total_ms {
            scene.sprite("big-jump", (fox_x, y - 1));
        } else {
            scene.sprite("big-stand", (fox_x, y + 2));
        }
        scene.label((FIGURES_RIGHT, y + 1), &format!("{:.0} ms", total_ms.min(elapsed_ms)), LARGE.right());
        scene.label((FIGURES_RIGHT, y + 22), &format!("mean {:.1} ms", mean_ms(&variant.run)), SMALL.right());
        scene.rect(Rect::new(4, y + ROW_HEIGHT - 1, 632, 1), PALE);
    }

    /// Draws a line across the bars at the press, and at each refresh after it.
    fn draw_time_marks(&self, scene: &mut Scene, press: &Press, press_index: usize) {
        let line_height = BARS.h + 4;
        let label_y = BARS.bottom() + 3;
        scene.rect(Rect::new(BARS.x - 2, BARS.y, 2, line_height), INK);
        scene.label((BARS.x - 4, label_y), &format!("press {}", press_index + 1), SMALL.right());

        let first_refresh_s = next_refresh_s(press.at_s, self.period_s) - press.at_s;
        for refresh in 0..MAX_REFRESH_LINES {
            let x = self.x_after(first_refresh_s + f64::from(refresh) * self.period_s);
            if x > BARS.right() {
                break;
            }
            scene.rect(Rect::new(x, BARS.y, 1, line_height), SLATE.with_alpha(110));
            let refresh_width = self.x_after(self.period_s) - BARS.x;
            if refresh_width > VSYNC_LABEL_WIDTH {
                scene.label((x.max(BARS.x + 16), label_y), "vsync", SMALL.color(SLATE).centered());
            }
        }
    }

    /// Draws a tick or a cross for each tap on the page that holds the current press.
    fn draw_taps(&self, scene: &mut Scene, reader: TapReader, y: i32, press_index: usize) {
        let name = match reader {
            TapReader::Polled => "Polled taps",
            TapReader::Latched => "Latched taps",
        };
        scene.label((8, y), name, LARGE);
        let presses = self.plain_presses();
        let page_start = press_index / TAPS_PER_PAGE * TAPS_PER_PAGE;
        for (column, press) in presses[page_start..].iter().take(TAPS_PER_PAGE).enumerate() {
            let x = TAPS_LEFT + column as i32 * TAP_PITCH;
            let is_seen = press.is_seen_by(reader);
            let mark = if is_seen { "✓" } else { "×" };
            let hue = if is_seen { Hue::Sky } else { Hue::Rust };
            scene.rect(Rect::new(x, y + 1, TAP_PITCH - 2, 21), hue.color());
            scene.label((x + 5, y), mark, LARGE.color(hue.text_color()));
        }
        scene.label((FIGURES_RIGHT, y), &taps_seen(presses, reader), LARGE.right());
    }
}

impl Simulation for Latency {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let key = STAGES.map(|stage| (stage.hue.color(), stage.name));
        scene.legend(Rect::new(56, CONTENT.y + 3, 584, 11), key);

        let presses_so_far = self.plain_presses().partition_point(|press| press.at_s <= now_s);
        let current = presses_so_far.saturating_sub(1);
        for (row, variant) in self.pipelines.iter().enumerate() {
            if let Some(press) = variant.run.get(current) {
                self.draw_row(scene, variant, press, BARS.y + row as i32 * ROW_HEIGHT, now_s);
            }
        }
        let Some(press) = self.plain_presses().get(current) else { return };
        self.draw_time_marks(scene, press, current);
        self.draw_taps(scene, TapReader::Polled, BARS.bottom() + 20, current);
        self.draw_taps(scene, TapReader::Latched, BARS.bottom() + 46, current);
    }

    /// A step goes to the next end of a stage, in whichever pipeline that comes first.
    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        let mut next_s = None;
        for press in self.pipelines.iter().flat_map(|variant| &variant.run) {
            for end_s in press.ends_s {
                let at_s = press.at_s + end_s + STEP_OVERSHOOT_S;
                if at_s > now_s + MIN_STEP_S && next_s.is_none_or(|next_s| at_s < next_s) {
                    next_s = Some(at_s);
                }
            }
        }
        next_s
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let stage_columns = STAGES.map(|stage| stage.csv_column).join(",");
        writeln!(out, "policy,press,real_s,latency_ms,{stage_columns},tap_polled,tap_latched")?;
        for Variant { policy, run, .. } in &self.pipelines {
            for (number, press) in run.iter().enumerate() {
                write!(out, "{policy},{number},{:.6},{:.3}", press.at_s, press.total_ms())?;
                for (start_s, end_s) in press.stage_spans_s() {
                    write!(out, ",{:.3}", (end_s - start_s).max(0.0) * MS_PER_S)?;
                }
                let polled = u8::from(press.is_seen_by(TapReader::Polled));
                let latched = u8::from(press.is_seen_by(TapReader::Latched));
                writeln!(out, ",{polled},{latched}")?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let mut all_series = Vec::new();
        for variant in &self.pipelines {
            let mut series = variant.series(percentiles_ms(&variant.run)).stepped();
            series.name += &format!(": mean {:.1}", mean_ms(&variant.run));
            all_series.push(series);
        }
        vec![Plot::new("From press to picture, ms", "Presses, from the quickest to the slowest, %", 100.0, all_series)]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.pipelines, |presses| {
            let polled = taps_seen(presses, TapReader::Polled);
            let latched = taps_seen(presses, TapReader::Latched);
            format!("mean {:.1} ms, taps seen {polled}, or {latched} with a latch", mean_ms(presses))
        })
    }
}

fn mean_ms(presses: &[Press]) -> f64 {
    let total_ms: f64 = presses.iter().map(Press::total_ms).sum();
    total_ms / presses.len().max(1) as f64
}

/// Returns the percentile and the latency of each press, from the quickest to the slowest.
fn percentiles_ms(presses: &[Press]) -> Vec<(f64, f64)> {
    let mut times_ms: Vec<f64> = presses.iter().map(Press::total_ms).collect();
    sort_by(&mut times_ms, f64::total_cmp);
    let mut points = Vec::new();
    for (index, time_ms) in times_ms.into_iter().enumerate() {
        let percentile = 100.0 * (index + 1) as f64 / presses.len() as f64;
        points.push((percentile, time_ms));
    }
    points
}

fn taps_seen(presses: &[Press], reader: TapReader) -> String {
    let seen = presses.iter().filter(|press| press.is_seen_by(reader)).count();
    format!("{seen} of {}", presses.len())
}
