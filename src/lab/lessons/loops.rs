//! One course and one input under four loops.

use std::io::{self, Write};

use super::{Entrant, Frames, Lesson, Setup, Take, clocks_plot, most, next_frame_s, write_frames};
use crate::console::Scene;
use crate::lab::Policy;
use crate::lab::dial::{Dial, EVERY, FPS, SPIKE};
use crate::lab::hero::{COURSE, FLAG_X, LEDGE, Outcome, PLANK, Pose};
use crate::lab::policy::{Delta, Extrapolated, Fixed, FrameCounted, Interpolated};
use crate::lab::stage::{Frame, Run};
use crate::lab::view::{CONTENT, Hue, INK, LARGE, PALE, PAPER, Plot, SMALL, Series, Surface};
use crate::math::{Point, Rect};

const EXTRAPOLATE: Dial = Dial::words("extrapolate", "Extrapolate", &["off", "on"]);
pub(in crate::lab) const INPUT: Dial = Dial::words("input", "Input", &["recorded", "live"]);

pub(super) const LESSON: Lesson = Lesson {
    name: "loops",
    title: "Four loops",
    caption: "Same input: who keeps time, and who makes the jump?",
    dials: &[&FPS, &SPIKE, &EVERY, &EXTRAPOLATE, &INPUT],
    presets: &[
        ("slow", &[("fps", 20.0)]),
        ("as-designed", &[("fps", 60.0)]),
        ("fast", &[("fps", 144.0)]),
        ("tunnel", &[("fps", 10.0)]),
        ("spikes", &[("fps", 60.0), ("spike-ms", 150.0)]),
        ("judder", &[("fps", 45.0)]),
        ("guess", &[("fps", 45.0), ("extrapolate", 1.0)]),
    ],
    frames: Frames::Shared,
    work_s: |scenario| 1.0 / scenario.get(&FPS),
    rate: |scenario| scenario.get(&FPS),
    run: |setup| Box::new(Loops::new(setup)),
};

const BAR: i32 = 30;
/// Frames closer than this share a dot of the arc.
const DOT_GAP: f32 = 4.0;
const MAX_DOTS: usize = 300;

struct Loops {
    seconds: f64,
    loops: Vec<Entrant>,
}

pub(in crate::lab) fn with(setup: &Setup, name: &str, policy: &mut dyn Policy) -> Box<dyn Take> {
    let mut loops = Loops::new(setup);
    loops.loops.push(Entrant::new(name, name, Hue::Black, run(setup, policy)));
    Box::new(loops)
}

fn run(setup: &Setup, policy: &mut dyn Policy) -> Run {
    Run::new(setup, policy, |work_s, _| work_s)
}

fn verdict(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Made => "made it",
        Outcome::Missed => "missed",
        Outcome::FellThrough => "fell through",
    }
}

fn height(y: f32) -> f64 {
    f64::from(PLANK.y) - f64::from(y)
}

impl Loops {
    fn new(setup: &Setup) -> Self {
        let fourth = match setup.scenario.is_on(&EXTRAPOLATE) {
            true => Entrant::new("extrapolated", "Extrapolated", Hue::Amber, run(setup, &mut Extrapolated::default())),
            false => Entrant::new("interpolated", "Interpolated", Hue::Amber, run(setup, &mut Interpolated::default())),
        };
        let loops = vec![
            Entrant::new("frame", "Frame-counted", Hue::Navy, run(setup, &mut FrameCounted)),
            Entrant::new("delta", "Delta time", Hue::Rust, run(setup, &mut Delta)),
            Entrant::new("fixed", "Fixed step", Hue::Sky, run(setup, &mut Fixed::default())),
            fourth,
        ];
        Self { seconds: setup.seconds, loops }
    }
}

fn draw_bar(scene: &mut Scene, entrant: &Entrant, corner: Point, now: &Frame) {
    let Point { x, y } = corner;
    let text = entrant.hue.text();
    scene.rect(Rect::new(x, y, COURSE.w, BAR), entrant.hue.color());
    scene.label((x + 4, y - 1), &entrant.title, LARGE.color(text));
    let clocks = format!("{:.1}/{:.1}s", now.game_s, now.real_s);
    scene.label((x + COURSE.w - 4, y - 1), &clocks, LARGE.color(text).right());
    scene.label((x + COURSE.w - 4, y + 18), "game / wall clock", SMALL.color(text).right());
    let updates = format!("updates this frame: {} {}", now.updates, "●".repeat(now.updates.min(10) as usize));
    scene.label((x + 4, y + 18), &updates, SMALL.color(text));
}

fn draw_course(scene: &mut Scene, past: &[Frame], now: &Frame, corner: Point) {
    let place = |frame: &Frame| corner + Point::new(frame.x.round() as i32, frame.y.round() as i32);
    let picture = match now.pose {
        Pose::Stand => "hero",
        Pose::Run => "hero-run",
        Pose::Rise => "hero-jump",
        Pose::Fall => "hero-fall",
        Pose::Swim => "hero-swim",
        Pose::Cheer => "hero-win",
    };
    let age = (now.game_s * 60.0) as u32;
    scene.layer("course").scroll = -corner;
    scene.sprite(picture, place(now) - Point::new(8, 16)).flip_x(now.faces_left).age(age);
    scene.sprite("goal", corner + Point::new(FLAG_X + 6, LEDGE.y - 32)).age(age);

    // The attempt before stays until this one has drawn over it, so there is always an arc to look at.
    let recent = || past.iter().rev().take_while(|frame| now.attempt.wrapping_sub(frame.attempt) < 2);
    let stays = |frame: &&Frame| frame.attempt == now.attempt || (now.outcome.is_none() && frame.x > now.x);
    let mut dots = Vec::from_iter(recent().filter(stays));
    dots.dedup_by(|frame, last| (frame.x - last.x).abs() + (frame.y - last.y).abs() < DOT_GAP);
    for frame in dots.into_iter().take(MAX_DOTS) {
        scene.sprite("dot", place(frame) - Point::new(2, 3));
    }
    for x in (PLANK.x + 64..LEDGE.x).step_by(8) {
        scene.rect(Rect::new(corner.x + x, corner.y + LEDGE.y, 4, 1), INK.with_alpha(128));
    }

    let Some((outcome, jump_px)) = recent().find_map(|frame| Some((frame.outcome?, frame.jump_px))) else { return };
    let mark = if outcome == Outcome::Made { '✓' } else { '×' };
    let jump = if jump_px > 0.0 { format!(": {jump_px:.0} px") } else { String::new() };
    let text = format!("{mark} {}{jump}", verdict(outcome));
    let made = outcome == Outcome::Made;
    let (back, front) = if made { (PAPER, INK) } else { (INK, PAPER) };
    scene.rect(Rect::new(corner.x + 50, corner.y + 2, LARGE.width(&text) + 6, 21), back);
    scene.label((corner.x + 54, corner.y + 1), &text, LARGE.color(front));
}

impl Take for Loops {
    fn draw(&self, scene: &mut Scene, now_s: f64) {
        scene.backdrop(PALE);
        for (entrant, place) in self.loops.iter().zip(0..4) {
            let corner = Point::new(5 + place % 2 * (COURSE.w + 6), CONTENT.y + 1 + place / 2 * (BAR + COURSE.h + 1));
            let now = entrant.run.at(now_s);
            draw_course(scene, entrant.run.until(now_s), now, corner + Point::new(0, BAR));
            draw_bar(scene, entrant, corner, now);
        }
    }

    fn next_s(&self, now_s: f64) -> Option<f64> {
        next_frame_s(self.loops.iter().map(|entrant| &entrant.run), now_s)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frames(out, &self.loops, "x,height,jump_px,outcome", |out, frame, _, _| {
            let outcome = frame.outcome.map_or("", verdict);
            writeln!(out, "{:.3},{:.3},{:.3},{outcome}", frame.x, height(frame.y), frame.jump_px)
        })
    }

    fn plots(&self) -> Vec<Plot> {
        let paths = self.loops.iter().map(|entrant| {
            let first = entrant.run.until(f64::INFINITY).iter().take_while(|frame| frame.attempt == 0);
            entrant.series(first.map(|frame| (frame.x.into(), height(frame.y))))
        });
        let end = f64::from(COURSE.w);
        let ledge = f64::from(PLANK.y - LEDGE.y);
        let paths = [Series::guide("The ledge", [(0.0, ledge), (end, ledge)])].into_iter().chain(paths);
        vec![
            clocks_plot(self.seconds, self.loops.iter().map(Entrant::game_clock)),
            Plot::new("The fox's height above the plank, pixels", "Distance, pixels", end, paths).nested(),
        ]
    }

    fn summary(&self) -> Vec<(String, String)> {
        let lines = self.loops.iter().map(|Entrant { policy, run, .. }| {
            let frames = run.until(f64::INFINITY);
            let speed = run.at(f64::INFINITY).speed();
            let updates =
                frames.iter().map(|frame| f64::from(frame.updates)).sum::<f64>() / (frames.len() - 1).max(1) as f64;
            let jump_px = most(frames.iter().map(|frame| frame.jump_px.into()));
            let first = frames.iter().find_map(|frame| frame.outcome).map_or("still on his way", verdict);
            (policy.clone(), format!("speed {speed:.2}, {updates:.2} updates a frame, jump {jump_px:.1} px, {first}"))
        });
        lines.collect()
    }
}
