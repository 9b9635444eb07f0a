//! The `loops` lesson, which runs one course with one input under four game loops.

use std::io::{self, Write};

use super::csv::write_frames;
use super::lesson::{FrameSource, Lesson, Preset};
use super::run::{Run, next_frame_of_any_s};
use super::setup::Setup;
use super::simulation::{Simulation, SummaryLine, Variant, clocks_plot, largest, summarize};
use crate::console::Scene;
use crate::lab::Policy;
use crate::lab::dial::{Dial, FPS, SPIKE, SPIKE_EVERY};
use crate::lab::hero::{AttemptEnd, COURSE, FLAG_X, LEDGE, PLANK, Pose};
use crate::lab::policy::{Delta, Extrapolated, Fixed, FrameCounted, Interpolated};
use crate::lab::stage::Frame;
use crate::lab::view::{CONTENT, Hue, INK, LARGE, PALE, PAPER, Plot, SMALL, Series, Surface, animation_age};
use crate::math::{Point, Rect};

const EXTRAPOLATE: Dial = Dial::choice("extrapolate", "Extrapolate", &["off", "on"]);
pub(in crate::lab) const INPUT: Dial = Dial::choice("input", "Input", &["recorded", "live"]);

pub(in crate::lab) const LESSON: Lesson = Lesson {
    name: "loops",
    title: "Four loops",
    caption: "Same input: who keeps time, and who makes the jump?",
    dials: &[&FPS, &SPIKE, &SPIKE_EVERY, &EXTRAPOLATE, &INPUT],
    presets: &[
        Preset { name: "slow", values: &[("fps", 20.0)] },
        Preset { name: "as-designed", values: &[("fps", 60.0)] },
        Preset { name: "fast", values: &[("fps", 144.0)] },
        Preset { name: "tunnel", values: &[("fps", 10.0)] },
        Preset { name: "spikes", values: &[("fps", 60.0), ("spike-ms", 150.0)] },
        Preset { name: "judder", values: &[("fps", 45.0)] },
        Preset { name: "guess", values: &[("fps", 45.0), ("extrapolate", 1.0)] },
    ],
    frame_source: FrameSource::Shared,
    usual_work_s: |scenario| 1.0 / scenario.get(&FPS),
    max_fps: |scenario| scenario.get(&FPS),
    simulate,
};

/// The screen has room for this many loops, in two rows of two.
const PANES: usize = 4;
const TITLE_BAR_HEIGHT: i32 = 30;
const PANE_PITCH: Point = Point::new(COURSE.w + 6, TITLE_BAR_HEIGHT + COURSE.h + 1);
/// The title bar shows a dot for each update in the frame, up to this many.
const MAX_UPDATE_DOTS: u32 = 10;
/// Frames in which the fox is closer than this share a dot of his trail.
const TRAIL_GAP_PX: f32 = 4.0;
const MAX_TRAIL_DOTS: usize = 300;
/// The middle of the fox's feet is here in his sprite.
const HERO_ORIGIN: Point = Point::new(8, 16);
const DOT_ORIGIN: Point = Point::new(2, 3);

struct Loops {
    seconds: f64,
    loops: Vec<Variant<Run>>,
}

fn simulate(setup: &Setup) -> Box<dyn Simulation> {
    Box::new(Loops::new(setup))
}

/// Simulates the lesson with one more policy beside its own.
pub(in crate::lab) fn simulate_with_policy(setup: &Setup, name: &str, policy: &mut dyn Policy) -> Box<dyn Simulation> {
    let mut lesson = Loops::new(setup);
    lesson.loops.push(Variant::new(name, name, Hue::Black, Run::new(setup, policy)));
    Box::new(lesson)
}

impl Loops {
    fn new(setup: &Setup) -> Self {
        let blended = if setup.scenario.is_on(&EXTRAPOLATE) {
            Variant::new("extrapolated", "Extrapolated", Hue::Amber, Run::new(setup, &mut Extrapolated::default()))
        } else {
            Variant::new("interpolated", "Interpolated", Hue::Amber, Run::new(setup, &mut Interpolated::default()))
        };
        let loops = vec![
            Variant::new("frame", "Frame-counted", Hue::Navy, Run::new(setup, &mut FrameCounted)),
            Variant::new("delta", "Delta time", Hue::Rust, Run::new(setup, &mut Delta)),
            Variant::new("fixed", "Fixed step", Hue::Sky, Run::new(setup, &mut Fixed::default())),
            blended,
        ];
        Self { seconds: setup.seconds, loops }
    }

    /// Plots the path of each fox's first attempt.
    fn paths_plot(&self) -> Plot {
        let width = f64::from(COURSE.w);
        let ledge_height = f64::from(PLANK.y - LEDGE.y);
        let mut series = vec![Series::guide("The ledge", [(0.0, ledge_height), (width, ledge_height)])];
        for variant in &self.loops {
            let first_attempt = variant.run.frames().iter().take_while(|frame| frame.attempt == 0);
            series.push(variant.series(first_attempt.map(|frame| (frame.x.into(), height_above_plank(frame)))));
        }
        Plot::new("The fox's height above the plank, pixels", "Distance, pixels", width, series).nested()
    }
}

impl Simulation for Loops {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        scene.backdrop(PALE);
        for (index, variant) in self.loops.iter().take(PANES).enumerate() {
            let column = index as i32 % 2;
            let row = index as i32 / 2;
            let corner = Point::new(5 + column * PANE_PITCH.x, CONTENT.y + 1 + row * PANE_PITCH.y);
            let now = variant.run.at(now_s);
            let course =
                CourseView { corner: corner + Point::new(0, TITLE_BAR_HEIGHT), past: variant.run.until(now_s), now };
            course.draw(scene);
            draw_title_bar(scene, variant, corner, now);
        }
    }

    fn next_event_s(&self, now_s: f64) -> Option<f64> {
        next_frame_of_any_s(&self.loops, now_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "x,height,jump_px,outcome", |out, step| {
            let frame = step.frame;
            let outcome = frame.end.map_or("", describe_end);
            writeln!(out, "{:.3},{:.3},{:.3},{outcome}", frame.x, height_above_plank(frame), frame.jump_px)
        })
    }

    fn plots(&self) -> Vec<Plot> {
        let clocks = self.loops.iter().map(Variant::game_clock);
        vec![clocks_plot(self.seconds, clocks), self.paths_plot()]
    }

    fn summary(&self) -> Vec<SummaryLine> {
        summarize(&self.loops, |run| {
            let frames = run.frames();
            let speed = run.speed();
            let total_updates: f64 = frames.iter().map(|frame| f64::from(frame.updates)).sum();
            // The frame that stands for power-on does not count.
            let updates = total_updates / (frames.len() - 1).max(1) as f64;
            let jump_px = largest(frames.iter().map(|frame| frame.jump_px.into()));
            let first_end = frames.iter().find_map(|frame| frame.end);
            let outcome = first_end.map_or("still on his way", describe_end);
            format!("speed {speed:.2}, {updates:.2} updates a frame, jump {jump_px:.1} px, {outcome}")
        })
    }
}

fn describe_end(end: AttemptEnd) -> &'static str {
    match end {
        AttemptEnd::Made => "made it",
        AttemptEnd::Missed => "missed",
        AttemptEnd::FellThrough => "fell through",
    }
}

fn height_above_plank(frame: &Frame) -> f64 {
    f64::from(PLANK.y) - f64::from(frame.y)
}

fn draw_title_bar(scene: &mut Scene, variant: &Variant<Run>, corner: Point, now: &Frame) {
    let Point { x, y } = corner;
    let text = variant.hue.text_color();
    scene.rect(Rect::new(x, y, COURSE.w, TITLE_BAR_HEIGHT), variant.hue.color());
    scene.label((x + 4, y - 1), &variant.title, LARGE.color(text));

    let clocks = format!("{:.1}/{:.1}s", now.game_s, now.real_s);
    scene.label((x + COURSE.w - 4, y - 1), &clocks, LARGE.color(text).right());
    scene.label((x + COURSE.w - 4, y + 18), "game / wall clock", SMALL.color(text).right());

    let dots = "●".repeat(now.updates.min(MAX_UPDATE_DOTS) as usize);
    scene.label((x + 4, y + 18), &format!("updates this frame: {} {dots}", now.updates), SMALL.color(text));
}

/// One loop's course, as it is drawn at one moment.
struct CourseView<'a> {
    corner: Point,
    /// These are the frames so far, of which `now` is the last.
    past: &'a [Frame],
    now: &'a Frame,
}

impl CourseView<'_> {
    fn draw(&self, scene: &mut Scene) {
        let age = animation_age(self.now.game_s);
        scene.layer("course").scroll = -self.corner;
        let hero_at = self.on_screen(self.now) - HERO_ORIGIN;
        scene.sprite(picture_name(self.now.pose), hero_at).flip_x(self.now.faces_left).age(age);
        scene.sprite("goal", self.corner + Point::new(FLAG_X + 6, LEDGE.y - 32)).age(age);
        self.draw_trail(scene);

        // A dashed line shows how high he has to jump.
        for x in (PLANK.x + 64..LEDGE.x).step_by(8) {
            scene.rect(Rect::new(self.corner.x + x, self.corner.y + LEDGE.y, 4, 1), INK.with_alpha(128));
        }

        for frame in self.recent_frames() {
            if let Some(end) = frame.end {
                self.draw_verdict(scene, end, frame.jump_px);
                break;
            }
        }
    }

    /// Draws a dot where the fox was in each frame.
    fn draw_trail(&self, scene: &mut Scene) {
        let now = self.now;
        let mut dots = Vec::new();
        for frame in self.recent_frames() {
            // The attempt before stays until this one has drawn over it, so there is always an arc to look at.
            let is_still_ahead = now.end.is_none() && frame.x > now.x;
            if frame.attempt == now.attempt || is_still_ahead {
                dots.push(frame);
            }
        }
        dots.dedup_by(|frame, kept| (frame.x - kept.x).abs() + (frame.y - kept.y).abs() < TRAIL_GAP_PX);
        for frame in dots.into_iter().take(MAX_TRAIL_DOTS) {
            scene.sprite("dot", self.on_screen(frame) - DOT_ORIGIN);
        }
    }

    fn draw_verdict(&self, scene: &mut Scene, end: AttemptEnd, jump_px: f32) {
        let made_it = end == AttemptEnd::Made;
        let mark = if made_it { '✓' } else { '×' };
        let mut text = format!("{mark} {}", describe_end(end));
        if jump_px > 0.0 {
            text += &format!(": {jump_px:.0} px");
        }
        let background = if made_it { PAPER } else { INK };
        let text_color = if made_it { INK } else { PAPER };
        let Point { x, y } = self.corner;
        scene.rect(Rect::new(x + 50, y + 2, LARGE.width(&text) + 6, 21), background);
        scene.label((x + 54, y + 1), &text, LARGE.color(text_color));
    }

    /// Returns the frames of this attempt and the one before, the newest first.
    fn recent_frames(&self) -> impl Iterator<Item = &Frame> {
        self.past.iter().rev().take_while(|frame| self.now.attempt.wrapping_sub(frame.attempt) < 2)
    }

    fn on_screen(&self, frame: &Frame) -> Point {
        self.corner + Point::new(frame.x.round() as i32, frame.y.round() as i32)
    }
}

fn picture_name(pose: Pose) -> &'static str {
    match pose {
        Pose::Stand => "hero",
        Pose::Run => "hero-run",
        Pose::Rise => "hero-jump",
        Pose::Fall => "hero-fall",
        Pose::Swim => "hero-swim",
        Pose::Cheer => "hero-win",
    }
}
