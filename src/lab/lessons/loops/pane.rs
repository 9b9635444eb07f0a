//! Draws one loop's quarter of the screen: its clocks, its course and its fox.

use super::describe_end;
use crate::console::Scene;
use crate::lab::course::plank::{COURSE, FLAG_X, LEDGE, PLANK};
use crate::lab::course::{Course, OwnLevel};
use crate::lab::hero::{AttemptEnd, Pose};
use crate::lab::lessons::run::Run;
use crate::lab::lessons::simulation::Variant;
use crate::lab::stage::Frame;
use crate::lab::view::{CONTENT, INK, LARGE, PAPER, SMALL, Surface, animation_age};
use crate::math::{Point, Rect};
use crate::ppu::Window;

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
const FLAG_SIZE: Point = Point::new(16, 32);
/// The camera keeps his feet here in a pane, as far as the level allows.
const FOX_IN_PANE: Point = Point::new(COURSE.w / 2, 72);

/// Draws the pane with this index as it was at a moment.
pub(super) fn draw(scene: &mut Scene, index: usize, variant: &Variant<Run>, level: Option<&OwnLevel>, now_s: f64) {
    let column = index as i32 % 2;
    let row = index as i32 / 2;
    let corner = Point::new(5 + column * PANE_PITCH.x, CONTENT.y + 1 + row * PANE_PITCH.y);
    let area = Rect::at(corner + Point::new(0, TITLE_BAR_HEIGHT), COURSE.size());
    let now = variant.run.at(now_s);
    let camera = level.map_or(Point::ZERO, |level| camera_on(level, now));
    CourseView { area, level, camera, past: variant.run.until(now_s), now }.draw(scene);
    draw_title_bar(scene, variant, corner, now);
}

fn feet(frame: &Frame) -> Point {
    Point::new(frame.x.round() as i32, frame.y.round() as i32)
}

fn in_picture(level: &OwnLevel, at: Point) -> Point {
    level.zoom.shown(at - level.bounds().corner())
}

/// Returns the pixel of a level's picture that is to be at a pane's corner, so that the fox is in sight.
fn camera_on(level: &OwnLevel, now: &Frame) -> Point {
    let wanted = in_picture(level, feet(now)) - FOX_IN_PANE;
    let furthest = level.picture.size() - COURSE.size();
    Point::new(wanted.x.min(furthest.x).max(0), wanted.y.min(furthest.y).max(0))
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
    area: Rect,
    level: Option<&'a OwnLevel>,
    camera: Point,
    /// These are the frames so far, of which `now` is the last.
    past: &'a [Frame],
    now: &'a Frame,
}

impl CourseView<'_> {
    fn draw(&self, scene: &mut Scene) {
        let age = animation_age(self.now.game_s);
        match self.level {
            Some(_) => self.draw_level(scene),
            None => self.draw_plank(scene),
        }
        let fox = self.on_screen(feet(self.now));
        if self.area.grown(0, 1).contains(fox) {
            scene.sprite(picture_name(self.now.pose), fox - HERO_ORIGIN).flip_x(self.now.faces_left).age(age);
        }
        let flag_feet = self.level.and_then(|level| level.flag).unwrap_or(Point::new(FLAG_X + 14, LEDGE.y));
        let flag = Rect::at(self.on_screen(flag_feet) - Point::new(FLAG_SIZE.x / 2, FLAG_SIZE.y), FLAG_SIZE);
        if self.area.intersection(flag) == flag {
            scene.sprite("goal", flag.corner()).age(age);
        }
        self.draw_trail(scene);

        for frame in self.recent_frames() {
            if let Some(end) = frame.end {
                self.draw_verdict(scene, end, frame.jump_px);
                break;
            }
        }
    }

    fn draw_plank(&self, scene: &mut Scene) {
        scene.layer("course").scroll = -self.area.corner();
        // A dashed line shows how high he has to jump.
        for x in (PLANK.x + 64..LEDGE.x).step_by(8) {
            scene.rect(Rect::new(self.area.x + x, self.area.y + LEDGE.y, 4, 1), INK.with_alpha(128));
        }
    }

    /// The level is larger than the pane, so each line of the screen is told how much of it to show.
    fn draw_level(&self, scene: &mut Scene) {
        let layer = scene.layer("own-level");
        layer.scroll = self.camera - self.area.corner();
        for (line, y) in layer.lines().iter_mut().zip(0..) {
            line.hidden = !(self.area.y..self.area.bottom()).contains(&y);
            line.window = Window::inside(self.area.x..self.area.right());
        }
    }

    /// Draws a dot where the fox was in each frame.
    fn draw_trail(&self, scene: &mut Scene) {
        let now = self.now;
        let mut dots = Vec::new();
        for frame in self.recent_frames() {
            // The attempt before stays until this one has drawn over it, so there is always an arc to look at.
            let is_still_ahead = now.end.is_none() && frame.x > now.x;
            let is_in_sight = self.area.grown(0, 1).contains(self.on_screen(feet(frame)));
            if is_in_sight && (frame.attempt == now.attempt || is_still_ahead) {
                dots.push(frame);
            }
        }
        dots.dedup_by(|frame, kept| (frame.x - kept.x).abs() + (frame.y - kept.y).abs() < TRAIL_GAP_PX);
        for frame in dots.into_iter().take(MAX_TRAIL_DOTS) {
            scene.sprite("dot", self.on_screen(feet(frame)) - DOT_ORIGIN);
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
        let Point { x, y } = self.area.corner();
        scene.rect(Rect::new(x + 50, y + 2, LARGE.width(&text) + 6, 21), background);
        scene.label((x + 54, y + 1), &text, LARGE.color(text_color));
    }

    /// Returns the frames of this attempt and the one before, the newest first.
    fn recent_frames(&self) -> impl Iterator<Item = &Frame> {
        self.past.iter().rev().take_while(|frame| self.now.attempt.wrapping_sub(frame.attempt) < 2)
    }

    fn on_screen(&self, at: Point) -> Point {
        self.area.corner() + self.level.map_or(at, |level| in_picture(level, at)) - self.camera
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
