//! The input of a whole tick, which is what a replay records.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Buttons, PointerState};
use crate::math::Point;

/// For each player who is known to be there, the screen that he looks at. A screen has the number of its first player.
pub(crate) type Screens = [Option<u8>; Input::MAX_PLAYERS];

/// The buttons that every player holds during one tick, and the pointer: all that a game learns of the outside world.
///
/// A [`Button`](super::Button) or [`Buttons`] converts into the input of the first player alone. Serde leaves the pointer
/// out, but a [`Replay`](crate::Replay) keeps it. For more than two players, serde needs a format that describes itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    buttons: [Buttons; Input::MAX_PLAYERS],
    screens: Screens,
    pub(crate) pointer: Option<PointerState>,
}

impl Input {
    /// How many players there can be under rules 1.
    pub const PLAYERS: usize = 2;
    /// How many there can be under rules 2.
    pub const MAX_PLAYERS: usize = 4;
    /// Nobody holds anything.
    pub const NONE: Self = Self { buttons: [Buttons::NONE; _], screens: [None; _], pointer: None };

    /// Returns what a player holds, counting players from 0. A player who does not exist holds nothing.
    pub fn player(self, player: usize) -> Buttons {
        self.buttons.get(player).copied().unwrap_or_default()
    }

    /// Returns the input with one player's buttons replaced.
    pub fn with(mut self, player: usize, buttons: impl Into<Buttons>) -> Self {
        if let Some(held) = self.buttons.get_mut(player) {
            *held = buttons.into();
        }
        self
    }

    /// Returns the input with the pointer at a pixel of the screen, and down or not.
    pub fn with_pointer(self, at: Point, is_down: bool) -> Self {
        Self { pointer: Some(PointerState::new(at, is_down)), ..self }
    }

    /// Returns the screen that a player looks at, if he is known to be there. One who has only picked up a pad is not.
    #[doc(hidden)]
    pub fn screen(self, player: usize) -> Option<usize> {
        self.screens.get(player).copied().flatten().map(usize::from)
    }

    /// Returns the input with a player known to be there, in front of his own screen or an earlier player's.
    #[doc(hidden)]
    pub fn with_screen(mut self, player: usize, screen: usize) -> Self {
        if let Some(own) = self.screens.get_mut(player) {
            *own = Some(screen.min(player) as u8);
        }
        self
    }

    /// Returns the input without the players from `count` on.
    pub(crate) fn of_first(mut self, count: usize) -> Self {
        self.buttons[count..].fill(Buttons::NONE);
        self.screens[count..].fill(None);
        self
    }

    /// Returns every button that anybody holds.
    pub(crate) fn anybody(self) -> Buttons {
        self.buttons.into_iter().fold(Buttons::NONE, |all, held| all | held)
    }

    /// Whether no button is held, and the pointer is not down.
    pub(crate) fn is_idle(self) -> bool {
        self.anybody() == Buttons::NONE && self.pointer.is_none_or(|pointer| !pointer.is_down)
    }

    pub(crate) fn parts(self) -> ([Buttons; Self::MAX_PLAYERS], Screens) {
        (self.buttons, self.screens)
    }

    pub(crate) fn from_parts(buttons: [Buttons; Self::MAX_PLAYERS], screens: Screens) -> Self {
        let mut input = Self { buttons, ..Self::NONE };
        for (player, screen) in screens.into_iter().enumerate() {
            if let Some(screen) = screen {
                input = input.with_screen(player, screen.into());
            }
        }
        input
    }
}

impl<T: Into<Buttons>> From<T> for Input {
    fn from(buttons: T) -> Self {
        Self::NONE.with(0, buttons)
    }
}

/// What an input has besides the buttons of two players. It is stored after those, and only if there is any of it, so
/// that a state of rules 1 keeps its hash.
type Rest = (Buttons, Buttons, Screens);

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [first, second, third, fourth] = self.buttons;
        let rest: Rest = (third, fourth, self.screens);
        if rest == Rest::default() {
            (first, second).serialize(serializer)
        } else {
            (first, second, rest).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(Self::PLAYERS, InputVisitor)
    }
}

struct InputVisitor;

impl<'de> Visitor<'de> for InputVisitor {
    type Value = Input;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the buttons of two players or more")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Input, A::Error> {
        let first = list.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let second = list.next_element()?.ok_or_else(|| de::Error::invalid_length(1, &self))?;
        let (third, fourth, screens) = list.next_element::<Rest>()?.unwrap_or_default();
        Ok(Input::from_parts([first, second, third, fourth], screens))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;

    #[test]
    fn two_players_are_stored_as_in_release_1_and_four_come_back_whole() {
        let two = Input::from(Button::Up).with(1, Button::A);
        assert_eq!(serde_json::to_string(&two).unwrap(), "[1,16]");
        for input in [two, two.with(3, Button::B).with_screen(2, 1)] {
            assert_eq!(serde_json::from_value::<Input>(serde_json::json!(input)).unwrap(), input);
        }
    }
}
