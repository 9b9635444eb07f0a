//! Where the last frames' time went.

use std::time::Duration;

use super::panel::{Panel, ink};
use crate::apu::SAMPLE_RATE;
use crate::math::{Point, Rect};
use crate::pace::{PaceMode, Pacer};
use crate::ppu::Color;

const FRAMES: usize = 174;
const TICK_MS: f32 = 1000.0 / 60.0;
const PARTS: [(&str, Color); 4] =
    [("update", ink::AZURE), ("script", ink::ORCHID), ("draw", ink::GOLD), ("present", ink::SLATE)];

/// What one displayed frame took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FrameTiming {
    /// When it started, from the first frame.
    pub start: Duration,
    /// How many ticks it ran.
    pub ticks: u32,
    /// The time in those ticks.
    pub update: Duration,
    /// The time filling and rasterizing the scene.
    pub draw: Duration,
    /// The time handing it to the display, with any wait for vsync.
    pub present: Duration,
}

/// What the frontend knows of the display and the sound device.
pub(crate) struct Vitals<'a> {
    pub pacer: &'a Pacer,
    /// Samples that wait for the device, if there is one.
    pub sound: Option<usize>,
}

/// For each frame, the milliseconds of each of [`PARTS`], and whether it lagged.
pub(crate) struct Profiler {
    frames: [([f32; 4], bool); FRAMES],
    count: usize,
    lag_frames: u64,
}

impl Default for Profiler {
    fn default() -> Self {
        Self { frames: [Default::default(); FRAMES], count: 0, lag_frames: 0 }
    }
}

impl Profiler {
    /// `script` is a part of the timing's update.
    pub(crate) fn note(&mut self, timing: &FrameTiming, script: Duration, lag_frames: u64) {
        let parts = [timing.update.saturating_sub(script), script, timing.draw, timing.present]
            .map(|time| time.as_secs_f32() * 1e3);
        self.frames[self.count % FRAMES] = (parts, lag_frames > std::mem::replace(&mut self.lag_frames, lag_frames));
        self.count += 1;
    }

    /// The first `parts` of each frame, stacked.
    fn graph(&self, panel: &mut Panel, name: &str, parts: usize, top_ms: f32) {
        let unit = panel.canvas.unit;
        panel.pair(name, ink::DIM, format_args!("{top_ms:.1} ms"));
        let Some(area) = panel.take(56 * unit) else { return };
        panel.canvas.fill(area, ink::DEEP);
        let height = |ms: f32| area.bottom() - (ms.min(top_ms) / top_ms * area.h as f32).ceil() as i32;
        for column in 0..FRAMES {
            let (times, lagged) = self.frames[(self.count + column) % FRAMES];
            let x = area.x + column as i32 * unit;
            let mut sum = 0.0;
            for (ms, (_, color)) in times.into_iter().zip(PARTS).take(parts) {
                panel.canvas.fill(Rect::from_edges(x, height(sum + ms), x + unit, height(sum)), color);
                sum += ms;
            }
            if lagged {
                panel.canvas.fill(Rect::new(x, area.y, unit, 4 * unit), ink::RED);
            }
        }
        if top_ms > TICK_MS {
            panel.canvas.fill(Rect::new(area.x, height(TICK_MS), area.w, 1), ink::PAPER);
            panel.canvas.text(
                Point::new(area.x + unit, height(TICK_MS) - panel.canvas.pitch().y),
                ink::PAPER,
                "one tick",
            );
        }
        panel.gap();
    }

    pub(super) fn draw(&self, panel: &mut Panel, vitals: &Vitals) {
        panel.heading("Frame profiler");
        let frames = &self.frames[..self.count.min(FRAMES)];
        let most = |ms: &dyn Fn(&[f32; 4]) -> f32| frames.iter().map(|(times, _)| ms(times)).fold(0.0, f32::max);
        self.graph(panel, "Whole frames", 4, 25.0);
        let work = most(&|times| times[..3].iter().sum());
        self.graph(
            panel,
            "The game's work",
            3,
            [0.5, 1.0, 2.0, 5.0, 10.0].into_iter().find(|&top| top >= work).unwrap_or(25.0),
        );
        panel.pair("Milliseconds", ink::DIM, "mean   most");
        for (part, (name, color)) in PARTS.into_iter().enumerate() {
            let mean =
                frames.iter().map(|(times, _)| times[part]).fold(0.0, |sum, ms| sum + ms) / frames.len().max(1) as f32;
            panel.key(color, name, format_args!("{mean:.2} {:>6.2}", most(&|times| times[part])));
        }
        panel.key(ink::RED, "lag frames", vitals.pacer.lag_frames());
        panel.gap();
        let mode = match vitals.pacer.mode() {
            PaceMode::Locked(1) => "locked to vsync".into(),
            PaceMode::Locked(refreshes) => format!("every {refreshes} vsyncs"),
            PaceMode::Clock => "by the clock".into(),
            PaceMode::Measuring => "measuring".into(),
        };
        panel.pair("Pacing", ink::PAPER, mode);
        panel.pair(
            "Refresh",
            ink::PAPER,
            vitals.pacer.refresh_hz().map_or("no vsync found".into(), |hertz| format!("{hertz:.2} Hz")),
        );
        let sound =
            vitals.sound.map_or("no device".into(), |samples| format!("{} ms", samples * 1000 / SAMPLE_RATE as usize));
        panel.pair("Sound buffer", ink::PAPER, sound);
    }
}
