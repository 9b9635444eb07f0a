//! The console's pad.
//!
//! [`Buttons`] is a set of [`Button`]s. A game reads a [`Pad`], which also knows the previous tick and so can tell a new
//! press from a held button.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use crate::math::Vec2;

/// A button of the console's pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named as it is labelled")]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Start,
    Select,
}

impl Button {
    /// This pairs every button with its name in an input file.
    pub(crate) const NAMES: [(&str, Self); 12] = [
        ("up", Self::Up),
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("a", Self::A),
        ("b", Self::B),
        ("x", Self::X),
        ("y", Self::Y),
        ("l", Self::L),
        ("r", Self::R),
        ("start", Self::Start),
        ("select", Self::Select),
    ];

    /// Returns the bit that stands for this button in [`Buttons`].
    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// A set of buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Buttons(u16);

impl Buttons {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// Whether `button` is in the set.
    pub const fn contains(self, button: Button) -> bool {
        self.0 & button.bit() != 0
    }

    /// Returns the set with `button` put in if `down` is true, and taken out if not.
    pub const fn with(self, button: Button, down: bool) -> Self {
        if down { Self(self.0 | button.bit()) } else { Self(self.0 & !button.bit()) }
    }
}

impl From<Button> for Buttons {
    fn from(button: Button) -> Self {
        Self::NONE.with(button, true)
    }
}

impl<T: Into<Buttons>> BitOr<T> for Buttons {
    type Output = Self;
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Buttons>> BitOr<T> for Button {
    type Output = Buttons;
    fn bitor(self, other: T) -> Buttons {
        Buttons::from(self) | other
    }
}

/// One player's buttons on this tick and the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    now: Buttons,
    before: Buttons,
}

impl Pad {
    /// Makes a pad that holds `now`, and that held `before` a tick earlier.
    pub const fn new(now: Buttons, before: Buttons) -> Self {
        Self { now, before }
    }

    /// Returns a pad on which a button is held, or has just been pressed, if it is on either of two.
    pub(crate) const fn merged(self, other: Self) -> Self {
        let pressed = (self.now.0 & !self.before.0) | (other.now.0 & !other.before.0);
        Self { now: Buttons(self.now.0 | other.now.0), before: Buttons((self.before.0 | other.before.0) & !pressed) }
    }

    /// Returns every button that is down.
    pub const fn buttons(self) -> Buttons {
        self.now
    }

    /// Whether the button is down.
    pub const fn held(self, button: Button) -> bool {
        self.now.contains(button)
    }

    /// Whether the button went down on this tick.
    pub const fn pressed(self, button: Button) -> bool {
        self.now.contains(button) && !self.before.contains(button)
    }

    /// Whether the button came up on this tick.
    pub const fn released(self, button: Button) -> bool {
        !self.now.contains(button) && self.before.contains(button)
    }

    /// Returns -1 for left, 1 for right, and 0 for neither or both.
    pub const fn x(self) -> i32 {
        self.held(Button::Right) as i32 - self.held(Button::Left) as i32
    }

    /// Returns -1 for up, 1 for down, and 0 for neither or both.
    pub const fn y(self) -> i32 {
        self.held(Button::Down) as i32 - self.held(Button::Up) as i32
    }

    /// Returns [`x`](Self::x) and [`y`](Self::y) as a vector.
    pub fn direction(self) -> Vec2 {
        Vec2::new(self.x(), self.y())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edges_come_from_two_ticks() {
        let pad = Pad::new(Button::A | Button::Left, Button::Left | Button::B);
        let states = |button| (pad.pressed(button), pad.held(button), pad.released(button));
        assert_eq!(states(Button::A), (true, true, false));
        assert_eq!(states(Button::Left), (false, true, false));
        assert_eq!(states(Button::B), (false, false, true));
        assert_eq!(pad.direction(), Vec2::new(-1, 0));
    }

    #[test]
    fn a_button_that_one_player_holds_does_not_hide_the_press_of_another() {
        let holder = Pad::new(Button::A | Button::Up, Button::A | Button::Up);
        let both = holder.merged(Pad::new(Button::A.into(), Buttons::NONE));
        assert!(both.pressed(Button::A) && both.held(Button::Up) && !both.pressed(Button::Up));
    }
}
