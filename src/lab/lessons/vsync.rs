//! The `vsync` lesson, in which a slowed beam scans out the buffers of four swap chains.

use std::io::{self, Write};

use super::lesson::{FrameSource, Lesson, Preset};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, summarize};
use super::swap_chain::{ACTIVE_SHARE, Picture, PresentMode, SwapChain};
use crate::console::Scene;
use crate::lab::dial::{HZ, JITTER, SPIKE, SPIKE_EVERY, WORK};
use crate::lab::view::{
    CONTENT, GOLD, Hue, INK, LARGE, MONITOR, MOVER_WIDTH, PALE, PAPER, Plot, SLATE, SMALL, Surface,
};
use crate::lab::{EPSILON_S, MS_PER_S};
use crate::math::{Point, Rect};

pub(super) const LESSON: Lesson = Lesson {
    name: "vsync",
    title: "Vsync and tearing",
    caption: "Follow the beam: a swap in mid-scan tears the image.",
    dials: &[&WORK, &HZ, &JITTER, &SPIKE, &SPIKE_EVERY],
    presets: &[
        Preset {
            name: "just-late",
            values: &[("work-ms", 18.7), ("seconds", 2.0), ("slow", 60.0), ("spike-every", 0.1)],
        },
        Preset { name: "in-time", values: &[("work-ms", 12.0)] },
        Preset { name: "very-fast", values: &[("work-ms", 4.0)] },
        Preset { name: "uneven", values: &[("work-ms", 12.0), ("jitter-ms", 10.0)] },
        Preset { name: "fast-display", values: &[("hz", 144.0)] },
    ],
    frame_source: FrameSource::PerLoop,
    usual_work_s: |scenario| scenario.get_s(&WORK),
    max_fps: |scenario| 1.0 / scenario.get_s(&WORK),
    simulate,
};

/// The fox pushes his pillar this fast, so that it moves far enough between pictures for a tear to show.
const PIXELS_PER_SECOND: f64 = 840.0;
/// The step key takes this many presses to go through one refresh.
const STEPS_PER_REFRESH: f64 = 8.0;
/// The view is this much of a refresh ahead, so that it opens on pictures and not on four dark screens.
const HEAD_START: f64 = 0.875;

const TITLE_HEIGHT: i32 = 21;
const MONITOR_PITCH: i32 = MONITOR.x + 8;
const TEAR_LABEL: Point = Point::new(52, 20);

const TIMELINE: Rect = Rect::new(70, CONTENT.y + 198, 564, 72);
const TIMELINE_ROW_HEIGHT: i32 = 17;
/// The timeline shows this many refreshes, or this many pictures if they take longer.
const TIMELINE_REFRESHES: f64 = 7.0;
/// It shows less time if that would be more than this many pictures of the usual work.
const TIMELINE_PICTURES: f64 = 30.0;
// A frame has room for only so many boxes, so a row of the timeline draws no more than these.
const MAX_PICTURE_BOXES: usize = 40;
const MAX_SCAN_BARS: usize = 60;
/// A box on the timeline has to be wider than this to hold its picture's number.
const NUMBER_WIDTH: i32 = 14;

struct Vsync {
    chains: [Variant<SwapChain>; 4],
    period_s: f64,
    seconds: f64,
    /// The timeline shows this much time.
    timeline_s: f64,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    let period_s = 1.0 / setup.scenario.get(&HZ);
    let run = |mode: PresentMode| SwapChain::simulate(setup, mode, period_s);
    let chains = [
        Variant::new("off", "Vsync off", Hue::Rust, run(PresentMode::Immediate)),
        Variant::new("double", "Double", Hue::Navy, run(PresentMode::DoubleBuffered)),
        Variant::new("triple", "Triple", Hue::Sky, run(PresentMode::TripleBuffered)),
        Variant::new("adaptive", "Adaptive", Hue::Amber, run(PresentMode::AdaptiveSync)),
    ];
    let work_s = setup.scenario.get_s(&WORK);
    let timeline_s = (TIMELINE_REFRESHES * period_s.max(work_s)).min(TIMELINE_PICTURES * work_s);
    Box::new(Vsync { chains, period_s, seconds: setup.seconds, timeline_s })
}

impl Vsync {
    /// Draws one chain's row of the timeline, with a box for each recent picture and a bar for each recent scan.
    fn draw_timeline(&self, scene: &mut Scene, variant: &Variant<SwapChain>, y: i32, now_s: f64) {
        let chain = &variant.run;
        let from_s = (now_s - self.timeline_s).max(0.0);
        let to_s = now_s.max(from_s);
        let x_at = |at_s: f64| {
            let fraction = (at_s.clamp(from_s, to_s) - from_s) / self.timeline_s;
            TIMELINE.x + (fraction * f64::from(TIMELINE.w)) as i32
        };
        scene.label((TIMELINE.x - 6, y + 2), &variant.title, SMALL.right());

        let first = chain.drawn.partition_point(|picture| picture.shown_s < from_s);
        for (index, picture) in chain.drawn.iter().enumerate().skip(first).take(MAX_PICTURE_BOXES) {
            if picture.start_s >= now_s {
                break;
            }
            let work = Rect::from_edges(x_at(picture.start_s) + 1, y + 2, x_at(picture.ready_s), y + 14);
            let wasted = picture.shown_s <= now_s && !chain.was_shown(index);
            scene.rect(work, if wasted { PALE } else { variant.hue.color() });
            if work.w > NUMBER_WIDTH {
                let text = if wasted { INK } else { variant.hue.text_color() };
                scene.label((work.center().x, work.y), &picture_number(index), SMALL.color(text).centered());
            }
        }

        let mut scan_s = chain.scan_start_s(now_s);
        for _ in 0..MAX_SCAN_BARS {
            if scan_s < from_s {
                break;
            }
            scene.rect(Rect::new(x_at(scan_s) - 1, y, 2, TIMELINE_ROW_HEIGHT), INK);
            if scan_s <= 0.0 {
                break;
            }
            scan_s = chain.scan_start_before_s(scan_s);
        }
    }
}

impl Simulation for Vsync {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        let now_s = (now_s + HEAD_START * self.period_s).min(self.seconds);
        for (index, variant) in self.chains.iter().enumerate() {
            let index = index as i32;
            draw_column(scene, variant, Point::new(4 + index * MONITOR_PITCH, CONTENT.y + 2), now_s);
            self.draw_timeline(scene, variant, TIMELINE.y + index * TIMELINE_ROW_HEIGHT, now_s);
        }
        let key = "Boxes: the game draws a picture (pale: never shown).  Black bars: the beam starts a scan.";
        scene.label((TIMELINE.x, TIMELINE.y - 13), key, SMALL.color(SLATE));
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        Some(now_s + self.period_s / STEPS_PER_REFRESH)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "policy,frame,real_s,torn,start_s,ready_s")?;
        for Variant { policy, run, .. } in &self.chains {
            for (number, &Picture { start_s, ready_s, shown_s, torn }) in run.shown().enumerate() {
                writeln!(out, "{policy},{number},{shown_s:.6},{},{start_s:.6},{ready_s:.6}", u8::from(torn))?;
            }
        }
        Ok(())
    }

    fn plots(&self) -> Vec<Plot> {
        let mut all_series = Vec::new();
        for variant in &self.chains {
            let chain = &variant.run;
            let mut gaps = Vec::new();
            for (previous, picture) in chain.shown().zip(chain.shown().skip(1)) {
                gaps.push((picture.shown_s, (picture.shown_s - previous.shown_s) * MS_PER_S));
            }
            let mut series = variant.series(gaps).stepped();
            series.name += &format!(": {:.1} fps, {:.0}% torn", chain.fps(), chain.torn_percent());
            all_series.push(series);
        }
        vec![Plot::over_time("Time between new pictures, ms", self.seconds, all_series).in_rows()]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.chains, |chain| {
            format!("{:.1} pictures a second, {:.0}% torn", chain.fps(), chain.torn_percent())
        })
    }
}

/// Returns the number that a picture has on the screen. It counts from 1, and keeps to two digits.
fn picture_number(index: usize) -> String {
    ((index + 1) % 100).to_string()
}

/// Draws one chain's title, monitor, buffers and figures, from the top down.
fn draw_column(scene: &mut Scene, variant: &Variant<SwapChain>, corner: Point, now_s: f64) {
    let chain = &variant.run;
    let Point { x, y } = corner;
    let middle = x + MONITOR.x / 2;
    scene.rect(Rect::new(x, y, MONITOR.x, TITLE_HEIGHT), variant.hue.color());
    scene.label((middle, y - 1), &variant.title, LARGE.color(variant.hue.text_color()).centered());

    Monitor::new(chain, now_s).draw(scene, Point::new(x, y + TITLE_HEIGHT));
    let buffers_y = y + TITLE_HEIGHT + MONITOR.y + 1;
    draw_buffers(scene, variant, Point::new(x, buffers_y), now_s);
    scene.label((middle, buffers_y + 18), &format!("{:.1} fps", chain.fps()), LARGE.centered());
    scene.label((middle, buffers_y + 38), &format!("{:.0}% torn", chain.torn_percent()), LARGE.centered());
}

/// A monitor at one moment. Each line shows what the front buffer held when the beam last passed it.
struct Monitor<'a> {
    chain: &'a SwapChain,
    scan_start_s: f64,
    previous_scan_start_s: f64,
    /// The beam takes this long over one line.
    line_s: f64,
    /// The beam is on this line. In the vertical blank, it is below the last.
    beam_y: i32,
}

impl<'a> Monitor<'a> {
    fn new(chain: &'a SwapChain, now_s: f64) -> Self {
        let scan_start_s = chain.scan_start_s(now_s);
        let previous_scan_start_s = chain.scan_start_before_s(scan_start_s);
        let line_s = chain.period_s * ACTIVE_SHARE / f64::from(MONITOR.y);
        let beam_y = ((now_s - scan_start_s) / line_s) as i32;
        Self { chain, scan_start_s, previous_scan_start_s, line_s, beam_y }
    }

    /// Returns the index of the picture that a line shows.
    fn picture_at(&self, y: i32) -> Option<usize> {
        let scan_start_s = if y < self.beam_y { self.scan_start_s } else { self.previous_scan_start_s };
        self.chain.front(scan_start_s + f64::from(y) * self.line_s)
    }

    /// Returns how far the fox had pushed the pillar in the picture that a line shows.
    fn mover_x(&self, y: i32) -> i32 {
        let drawn_s = self.picture_at(y).map_or(0.0, |index| self.chain.drawn[index].start_s);
        (drawn_s * PIXELS_PER_SECOND).round() as i32 % (MONITOR.x - MOVER_WIDTH)
    }

    fn draw(&self, scene: &mut Scene, corner: Point) {
        scene.layer("monitor").scroll = -corner;
        let mover = scene.layer("mover");
        mover.scroll = -corner;
        let lines = &mut mover.lines()[corner.y as usize..];
        for (y, line) in (0..MONITOR.y).zip(lines) {
            line.shift.x = -self.mover_x(y);
        }

        // What is left of the scan before is nearly dark, or the beam itself would look like a tear.
        if self.beam_y < MONITOR.y {
            let top = corner.y + self.beam_y;
            scene.rect(Rect::new(corner.x, top, MONITOR.x, MONITOR.y - self.beam_y), INK.with_alpha(205));
            scene.rect(Rect::new(corner.x - 2, top, MONITOR.x + 4, 2), GOLD);
        }
        self.draw_tears(scene, corner);
    }

    /// Marks each line that shows another picture than the line above it, and labels the first.
    fn draw_tears(&self, scene: &mut Scene, corner: Point) {
        let mut first_tear = None;
        for y in 1..MONITOR.y {
            if y != self.beam_y && self.picture_at(y) != self.picture_at(y - 1) {
                scene.rect(Rect::new(corner.x, corner.y + y - 1, MONITOR.x, 2), Hue::Rust.color());
                first_tear.get_or_insert(y);
            }
        }
        let Some(y) = first_tear else { return };

        // The label keeps to the side where it does not hide the pillar.
        let pillar_right = self.mover_x(y).max(self.mover_x(y - 1)) + MOVER_WIDTH;
        let right_side = MONITOR.x - TEAR_LABEL.x;
        let left = if pillar_right > right_side { 0 } else { right_side };
        let top = (y - TEAR_LABEL.y / 2).clamp(0, MONITOR.y - TEAR_LABEL.y);
        let at = corner + Point::new(left, top);
        scene.rect(Rect::at(at, TEAR_LABEL), Hue::Rust.color());
        scene.label((at.x + 3, at.y - 1), "tear", LARGE.color(PAPER));
    }
}

/// One buffer of a swap chain at one moment.
struct Buffer {
    role: &'static str,
    /// This is the index of the picture that it holds.
    picture: Option<usize>,
    /// This share of that picture has been drawn.
    progress: f64,
}

/// Returns a chain's buffers at a moment, from the front to the back.
fn buffers_at(chain: &SwapChain, now_s: f64) -> Vec<Buffer> {
    let front = chain.front(now_s);
    let begun = chain.drawn.partition_point(|picture| picture.start_s <= now_s + EPSILON_S);
    let back = begun.saturating_sub(1);
    let mut buffers = vec![Buffer { role: "front", picture: front, progress: 1.0 }];

    if chain.mode == PresentMode::TripleBuffered {
        // The third buffer holds the last picture to be finished, until that becomes the front one.
        if let Some(finished) = back.checked_sub(1)
            && front.is_none_or(|front| finished > front)
        {
            buffers.push(Buffer { role: "next", picture: Some(finished), progress: 1.0 });
        } else {
            buffers.push(Buffer { role: "next", picture: None, progress: 0.0 });
        }
    }

    let progress = match chain.drawn.get(back) {
        Some(picture) => ((now_s - picture.start_s) / (picture.ready_s - picture.start_s)).min(1.0),
        None => 0.0,
    };
    let role = if progress < 1.0 { "back" } else { "waits" };
    buffers.push(Buffer { role, picture: Some(back), progress });
    buffers
}

fn draw_buffers(scene: &mut Scene, variant: &Variant<SwapChain>, corner: Point, now_s: f64) {
    let buffers = buffers_at(&variant.run, now_s);
    let pitch = (MONITOR.x + 2) / buffers.len() as i32;
    let width = pitch - 2;
    for (index, buffer) in buffers.iter().enumerate() {
        let x = corner.x + index as i32 * pitch;
        let number = buffer.picture.map_or("-".into(), picture_number);
        let filled = (buffer.progress * f64::from(width)) as i32;
        scene.label((x, corner.y), &format!("{} {number}", buffer.role), SMALL);
        scene.rect(Rect::new(x, corner.y + 11, width, 6), PALE);
        scene.rect(Rect::new(x, corner.y + 11, filled, 6), variant.hue.color());
    }
}
