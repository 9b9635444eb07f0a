//! Turns the mouse, a finger, the keys and a pad into moves of the spot and presses of buttons.

use super::super::panel::{Action, MEANINGS, fitted};
use super::{Editor, Exit};
use crate::input::{Button, Buttons, Input, Pad};
use crate::math::{Point, Rect};

/// A direction that is held repeats after this many ticks, and then this often.
const REPEAT_DELAY_TICKS: u32 = 14;
const SPOT_REPEAT_TICKS: u32 = 2;
const BUTTON_REPEAT_TICKS: u32 = 6;
/// Held for this long, the spot moves four times as fast.
const HURRY_TICKS: u32 = 60;
/// A press that moves further than this many pixels drags the level along, and points at nothing.
const DRAG_PIXELS: u32 = 6;

#[derive(Default)]
pub(in crate::frontend::correction) struct Steering {
    /// The button that the keys and the pad are on. With `None`, they move the spot.
    pub focus: Option<Action>,
    /// The button that the mouse is over.
    pub hover: Option<Action>,
    held: Buttons,
    direction_ticks: u32,
    press: Option<Press>,
}

/// A mouse button or a finger that is down.
#[derive(Clone, Copy)]
struct Press {
    /// Where it went down, and where the camera was then.
    at: Point,
    camera: Point,
    is_drag: bool,
}

/// Converts a point in one box to the same place in another.
pub(in crate::frontend::correction) fn carried(point: Point, from: Rect, to: Rect) -> Point {
    let along = |offset: i32, from: i32, to: i32| {
        (i64::from(offset) * i64::from(to)).div_euclid(from.max(1).into()).clamp(-(1 << 24), 1 << 24) as i32
    };
    to.corner() + Point::new(along(point.x - from.x, from.w, to.w), along(point.y - from.y, from.h, to.h))
}

impl Editor {
    /// Runs a tick of the screen, which either player may steer.
    pub(in crate::frontend) fn update(&mut self, input: Input) {
        let held = input.anybody();
        let pad = Pad::new(held, self.steering.held);
        self.steering.held = held;

        let direction = Point::new(pad.x(), pad.y());
        let is_new =
            [Button::Up, Button::Down, Button::Left, Button::Right].into_iter().any(|button| pad.pressed(button));
        self.steering.direction_ticks = if is_new { 0 } else { self.steering.direction_ticks.saturating_add(1) };
        let ticks = self.steering.direction_ticks;
        let every = if self.steering.focus.is_some() { BUTTON_REPEAT_TICKS } else { SPOT_REPEAT_TICKS };
        if direction != Point::ZERO && (is_new || (ticks >= REPEAT_DELAY_TICKS && ticks.is_multiple_of(every))) {
            match self.steering.focus {
                Some(focus) => self.steering.focus = Some(self.layout.neighbor(focus, direction)),
                None => self.move_spot(direction * if ticks >= HURRY_TICKS { 4 } else { 1 }),
            }
        }

        let cancels = pad.pressed(Button::B) || pad.pressed(Button::X);
        match self.steering.focus {
            _ if pad.pressed(Button::Start) => self.leave(Exit::PlayOn),
            Some(focus) if pad.pressed(Button::A) => self.act(focus),
            None if pad.pressed(Button::A) => self.steering.focus = Some(self.first_focus()),
            Some(_) if cancels => self.steering.focus = None,
            None if cancels => self.leave(Exit::PlayOn),
            _ => {}
        }
    }

    /// The keys go first to what the thing has been taken for. Where there is nothing, they go to the start.
    fn first_focus(&self) -> Action {
        match self.pointed() {
            Some((.., thing)) => Action::Say(MEANINGS.iter().position(|(word, _)| *word == thing.meaning).unwrap_or(0)),
            None => Action::StartHere,
        }
    }

    /// Returns the box around the level's maps.
    fn bounds(&self) -> Rect {
        let Some(preview) = &self.preview else { return self.camera };
        preview.level().areas().iter().fold(Rect::default(), |all, area| all.union(area.bounds))
    }

    /// Moves the spot by some halves of a tile. The camera follows.
    fn move_spot(&mut self, halves: Point) {
        let Some(preview) = &self.preview else { return };
        let stride = (preview.level().tile() / 2).min(self.camera.h / 24).max(1);
        let bounds = self.bounds();
        let moved = self.spot + halves * stride;
        let spot =
            Point::new(moved.x.min(bounds.right() - 1).max(bounds.x), moved.y.min(bounds.bottom() - 1).max(bounds.y));
        self.point_at(spot);

        let inner = self.camera.grown(-self.camera.w / 5, -self.camera.h / 5);
        let beyond = spot - Point::new(spot.x.clamp(inner.x, inner.right()), spot.y.clamp(inner.y, inner.bottom()));
        self.move_camera(self.camera.corner() + beyond);
    }

    /// Moves the camera's corner, as far as keeps the level on the screen.
    fn move_camera(&mut self, corner: Point) {
        let bounds = self.bounds();
        self.camera.x = corner.x.min(bounds.right() - self.camera.w).max(bounds.x);
        self.camera.y = corner.y.min(bounds.bottom() - self.camera.h).max(bounds.y);
    }

    /// Scrolls the level by some of the frame's pixels.
    pub(in crate::frontend) fn scroll(&mut self, by: Point) {
        let corner = carried(self.layout.level.corner() + by, self.layout.level, self.camera);
        self.move_camera(corner);
    }

    /// Takes in that the pointer is at a place in the frame, and whether it is pressed.
    pub(in crate::frontend) fn pointer(&mut self, at: Point, is_down: bool) {
        self.steering.hover = self.layout.button_at(at);
        let earlier = self.steering.press;
        let mut press = earlier.unwrap_or(Press { at, camera: self.camera.corner(), is_drag: false });
        press.is_drag |= at.x.abs_diff(press.at.x) + at.y.abs_diff(press.at.y) > DRAG_PIXELS;
        self.steering.press = is_down.then_some(press);
        if earlier.is_none() && !is_down {
            return;
        }

        if let Some(action) = self.layout.button_at(press.at) {
            if !is_down && self.steering.hover == Some(action) {
                self.steering.focus = None;
                self.act(action);
            }
        } else if self.layout.chart.contains(press.at) {
            self.jump_by_chart(at);
        } else if self.layout.level.contains(press.at) && press.is_drag {
            let dragged =
                carried(at, self.layout.level, self.camera) - carried(press.at, self.layout.level, self.camera);
            self.move_camera(press.camera - dragged);
        } else if self.layout.level.contains(press.at) && !is_down {
            self.steering.focus = None;
            self.point_at(carried(press.at, self.layout.level, self.camera));
        }
    }

    fn jump_by_chart(&mut self, at: Point) {
        let Some(preview) = &self.preview else { return };
        let center = carried(at, fitted(preview.chart.size(), self.layout.chart), preview.charted);
        self.move_camera(Rect::centered_at(center, self.camera.size()).corner());
    }
}
