//! The mouse, or a finger on the screen.

use serde::{Deserialize, Serialize};

use crate::math::Point;

/// Where the pointer is during one tick, and whether it is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PointerState {
    x: i16,
    y: i16,
    pub is_down: bool,
}

impl PointerState {
    pub(crate) fn new(at: Point, is_down: bool) -> Self {
        let [x, y] = [at.x, at.y].map(|pixels| pixels.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        Self { x, y, is_down }
    }

    pub(crate) fn at(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }
}

/// The mouse, or a finger on the screen, on this tick and the last. It is an input like the buttons, and replays hold it.
///
/// ```
/// use tilebeam::{Input, Point, Pointer};
///
/// let down = Input::NONE.with_pointer(Point::new(40, 8), true);
/// let up = Input::NONE.with_pointer(Point::new(41, 8), false);
/// assert_eq!(Pointer::new(up, down).clicked(), Some(Point::new(41, 8)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    now: Option<PointerState>,
    before: Option<PointerState>,
}

fn is_down(state: Option<PointerState>) -> bool {
    state.is_some_and(|state| state.is_down)
}

impl Pointer {
    /// Makes the pointer of a tick that has the input `now`, after one that had `before`.
    pub const fn new(now: super::Input, before: super::Input) -> Self {
        Self { now: now.pointer, before: before.pointer }
    }

    /// The pixel of the screen that it is at. There is none until it has come onto the screen.
    pub fn at(self) -> Option<Point> {
        self.now.map(PointerState::at)
    }

    /// Whether the button, or the finger, is down.
    pub fn held(self) -> bool {
        is_down(self.now)
    }

    /// Whether it went down on this tick.
    pub fn pressed(self) -> bool {
        is_down(self.now) && !is_down(self.before)
    }

    /// Whether it came up on this tick.
    pub fn released(self) -> bool {
        !is_down(self.now) && is_down(self.before)
    }

    /// Where it came up, if it did so on this tick. That is when a menu takes it as a choice.
    pub fn clicked(self) -> Option<Point> {
        self.now.or(self.before).map(PointerState::at).filter(|_| self.released())
    }

    /// Where it is, if it has moved, gone down or come up on this tick. A menu's cursor follows this, so that a mouse which
    /// lies still does not fight with the buttons.
    pub fn stirred(self) -> Option<Point> {
        self.clicked().or(self.at().filter(|_| self.now != self.before))
    }
}
