//! The profiler viewer. It shows where the last frames' time went, as stacked bars with one column for each frame.

use std::time::Duration;

use super::panel::{Panel, ink};
use crate::apu::SAMPLE_RATE;
use crate::math::{Point, Rect};
use crate::pace::{PaceMode, Pacer};
use crate::ppu::{Canvas, Color};

/// This many frames are remembered, since that many columns fill the panel's width.
const FRAMES: usize = 174;
const TICK_MS: f32 = 1000.0 / 60.0;
/// A frame's time is split into these parts, each with its colour in the graphs.
const PARTS: [(&str, Color); 4] =
    [("update", ink::AZURE), ("script", ink::ORCHID), ("draw", ink::GOLD), ("present", ink::SLATE)];
/// The first three parts are the game's own work. The last is mostly waiting for the display.
const WORK_PARTS: usize = 3;
/// The graph of the game's work takes the first of these scales that holds every frame, or else the full one.
const ZOOMED_SCALES_MS: [f32; 5] = [0.5, 1.0, 2.0, 5.0, 10.0];
const FULL_SCALE_MS: f32 = 25.0;

// These heights are in the canvas's units.
const GRAPH_HEIGHT: i32 = 36;
const LAG_MARK_HEIGHT: i32 = 4;

/// What one displayed frame took.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FrameTiming {
    /// When it started, counted from the first frame.
    pub start: Duration,
    /// How many ticks it ran.
    pub ticks: u32,
    /// The time spent in those ticks.
    pub update: Duration,
    /// The time spent filling and rasterizing the scene.
    pub draw: Duration,
    /// The time spent handing it to the display, with any wait for vsync.
    pub present: Duration,
}

/// What the frontend knows of the display and the sound device.
pub(crate) struct Vitals<'a> {
    pub pacer: &'a Pacer,
    /// How many samples are waiting for the sound device, if there is one.
    pub sound: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct FrameRecord {
    /// The time of each of the [`PARTS`].
    parts_ms: [f32; PARTS.len()],
    lagged: bool,
}

impl FrameRecord {
    fn work_ms(&self) -> f32 {
        self.parts_ms[..WORK_PARTS].iter().sum()
    }
}

pub(crate) struct Profiler {
    /// This is a ring, in which each new frame takes the place of the oldest.
    frames: [FrameRecord; FRAMES],
    frames_noted: usize,
    /// The pacer's count of lag frames, as it was at the last frame.
    lag_frames: u64,
}

impl Default for Profiler {
    fn default() -> Self {
        Self { frames: [FrameRecord::default(); FRAMES], frames_noted: 0, lag_frames: 0 }
    }
}

impl Profiler {
    /// Records a frame. `script` is the part of its update that was spent in scripts.
    pub(crate) fn note(&mut self, timing: &FrameTiming, script: Duration, lag_frames: u64) {
        let parts = [timing.update.saturating_sub(script), script, timing.draw, timing.present];
        let parts_ms = parts.map(|time| time.as_secs_f32() * 1e3);
        self.frames[self.frames_noted % FRAMES] = FrameRecord { parts_ms, lagged: lag_frames > self.lag_frames };
        self.frames_noted += 1;
        self.lag_frames = lag_frames;
    }

    /// `draw_cost` adds what the frame has cost in pixels.
    pub(super) fn draw(&self, panel: &mut Panel, vitals: &Vitals, draw_cost: impl FnOnce(&mut Panel)) {
        let frames = &self.frames[..self.frames_noted.min(FRAMES)];
        let most_work_ms = frames.iter().map(FrameRecord::work_ms).fold(0.0, f32::max);
        let work_scale_ms = ZOOMED_SCALES_MS.into_iter().find(|&ms| ms >= most_work_ms).unwrap_or(FULL_SCALE_MS);

        panel.heading("Frame profiler");
        self.draw_graph(panel, "Whole frames", PARTS.len(), FULL_SCALE_MS);
        self.draw_graph(panel, "The game's work", WORK_PARTS, work_scale_ms);
        list_parts(panel, frames);
        panel.key(ink::RED, "lag frames", vitals.pacer.lag_frames());
        panel.gap();
        draw_cost(panel);
        panel.gap();
        list_vitals(panel, vitals);
    }

    /// Stacks the first `parts` parts of each frame, with the oldest frame at the left.
    fn draw_graph(&self, panel: &mut Panel, name: &str, parts: usize, top_ms: f32) {
        let unit = panel.canvas.unit;
        panel.pair(name, ink::DIM, format_args!("{top_ms:.1} ms"));
        let Some(area) = panel.take(GRAPH_HEIGHT * unit) else { return };
        let graph = Graph { area, top_ms };
        panel.canvas.fill(area, ink::DEEP);
        for column in 0..FRAMES {
            let frame = &self.frames[(self.frames_noted + column) % FRAMES];
            graph.draw_bar(panel.canvas, area.x + column as i32 * unit, frame, parts);
        }
        if top_ms > TICK_MS {
            let y = graph.y_of(TICK_MS);
            let label_corner = Point::new(area.x + unit, y - panel.canvas.pitch().y);
            panel.canvas.fill(Rect::new(area.x, y, area.w, 1), ink::PAPER);
            panel.canvas.text(label_corner, ink::PAPER, "one tick");
        }
        panel.gap();
    }
}

struct Graph {
    area: Rect,
    /// The time that reaches the top edge.
    top_ms: f32,
}

impl Graph {
    fn y_of(&self, ms: f32) -> i32 {
        let share = ms.min(self.top_ms) / self.top_ms;
        self.area.bottom() - (share * self.area.h as f32).ceil() as i32
    }

    fn draw_bar(&self, canvas: &mut Canvas, x: i32, frame: &FrameRecord, parts: usize) {
        let unit = canvas.unit;
        let mut below_ms = 0.0;
        for (ms, (_, color)) in frame.parts_ms.into_iter().zip(PARTS).take(parts) {
            canvas.fill(Rect::from_edges(x, self.y_of(below_ms + ms), x + unit, self.y_of(below_ms)), color);
            below_ms += ms;
        }
        if frame.lagged {
            canvas.fill(Rect::new(x, self.area.y, unit, LAG_MARK_HEIGHT * unit), ink::RED);
        }
    }
}

/// Lists the mean and the longest time of each part.
fn list_parts(panel: &mut Panel, frames: &[FrameRecord]) {
    panel.pair("Milliseconds", ink::DIM, "mean   most");
    for (part, (name, color)) in PARTS.into_iter().enumerate() {
        let mut total = 0.0;
        let mut most = 0.0_f32;
        for frame in frames {
            total += frame.parts_ms[part];
            most = most.max(frame.parts_ms[part]);
        }
        let mean = total / frames.len().max(1) as f32;
        panel.key(color, name, format_args!("{mean:.2} {most:>6.2}"));
    }
}

fn list_vitals(panel: &mut Panel, vitals: &Vitals) {
    let pacing = match vitals.pacer.mode() {
        PaceMode::Locked(1) => "locked to vsync".into(),
        PaceMode::Locked(refreshes) => format!("every {refreshes} vsyncs"),
        PaceMode::Clock => "by the clock".into(),
        PaceMode::Measuring => "measuring".into(),
    };
    let refresh = match vitals.pacer.refresh_hz() {
        Some(hertz) => format!("{hertz:.2} Hz"),
        None => "no vsync found".into(),
    };
    let sound = match vitals.sound {
        Some(samples) => format!("{} ms", samples * 1000 / SAMPLE_RATE as usize),
        None => "no device".into(),
    };
    panel.pair("Pacing", ink::PAPER, pacing);
    panel.pair("Refresh", ink::PAPER, refresh);
    panel.pair("Sound buffer", ink::PAPER, sound);
}
