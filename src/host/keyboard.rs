//! Keys, by their places on the keyboard, whatever its layout.

use winit::keyboard::KeyCode;

use crate::input::{Button, Input};

const BINDINGS: [(KeyCode, usize, Button); 26] = [
    (KeyCode::ArrowUp, 0, Button::Up),
    (KeyCode::ArrowDown, 0, Button::Down),
    (KeyCode::ArrowLeft, 0, Button::Left),
    (KeyCode::ArrowRight, 0, Button::Right),
    (KeyCode::KeyW, 0, Button::Up),
    (KeyCode::KeyS, 0, Button::Down),
    (KeyCode::KeyA, 0, Button::Left),
    (KeyCode::KeyD, 0, Button::Right),
    (KeyCode::KeyZ, 0, Button::A),
    (KeyCode::Space, 0, Button::A),
    (KeyCode::KeyX, 0, Button::B),
    (KeyCode::KeyC, 0, Button::X),
    (KeyCode::ShiftLeft, 0, Button::X),
    (KeyCode::KeyV, 0, Button::Y),
    (KeyCode::KeyQ, 0, Button::L),
    (KeyCode::KeyE, 0, Button::R),
    (KeyCode::Enter, 0, Button::Start),
    (KeyCode::NumpadEnter, 0, Button::Start),
    (KeyCode::Backspace, 0, Button::Select),
    (KeyCode::KeyI, 1, Button::Up),
    (KeyCode::KeyK, 1, Button::Down),
    (KeyCode::KeyJ, 1, Button::Left),
    (KeyCode::KeyL, 1, Button::Right),
    (KeyCode::KeyN, 1, Button::A),
    (KeyCode::KeyM, 1, Button::B),
    (KeyCode::Comma, 1, Button::X),
];

/// What a key asks of the host rather than of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Quit,
    Help,
    SpriteCap,
    Restart,
    Pause,
    Fullscreen,
    Screenshot,
}

pub(super) const HINT: &str = "Arrows or WASD move, Z or Space jumps\nF1 all keys   R restart   Esc quit";
pub(super) const HELP: &str = "Move: arrows, WASD\nA, jump: Z, Space\nB, run, shoot: X\nX, dash: C, Shift\nStart: Enter\nLook round: Backspace\n\
    Player 2: IJKL N M ,\nP pause  R restart\nF2 sprite cap\nF11 fullscreen\nF12 screenshot";

pub(super) fn command(key: KeyCode, alt: bool) -> Option<Command> {
    Some(match key {
        KeyCode::Escape => Command::Quit,
        KeyCode::F1 => Command::Help,
        KeyCode::F2 => Command::SpriteCap,
        KeyCode::KeyR => Command::Restart,
        KeyCode::KeyP | KeyCode::Pause => Command::Pause,
        KeyCode::F11 => Command::Fullscreen,
        KeyCode::Enter if alt => Command::Fullscreen,
        KeyCode::F12 => Command::Screenshot,
        _ => return None,
    })
}

/// Which keys are down. Two keys for one button hold it until both are up.
#[derive(Default)]
pub(super) struct Keyboard([bool; BINDINGS.len()]);

impl Keyboard {
    pub(super) fn set(&mut self, key: KeyCode, down: bool) {
        self.0.iter_mut().zip(BINDINGS).filter(|(_, (bound, ..))| *bound == key).for_each(|(held, _)| *held = down);
    }

    /// `input` with the keys' buttons added.
    pub(super) fn add_to(&self, input: Input) -> Input {
        let held = BINDINGS.iter().zip(self.0).filter(|(_, held)| *held);
        held.fold(input, |input, (&(_, player, button), _)| input.with(player, input.player(player) | button))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_is_held_while_either_of_its_keys_is() {
        let mut keyboard = Keyboard::default();
        [(KeyCode::KeyZ, true), (KeyCode::Space, true), (KeyCode::KeyJ, true), (KeyCode::KeyZ, false)]
            .into_iter()
            .for_each(|(key, down)| keyboard.set(key, down));
        assert_eq!(keyboard.add_to(Input::NONE), Input::from(Button::A).with(1, Button::Left));
    }

    #[test]
    fn no_key_is_both_a_button_and_a_command() {
        assert!(BINDINGS.iter().all(|&(key, ..)| command(key, false).is_none()));
    }
}
