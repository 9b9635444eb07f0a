//! The buttons that a search tries: short random stretches, shaped like a player's.

use crate::input::{Button, Buttons};
use crate::kit::Abilities;
use crate::math::Rng;

/// Buttons, and for how many ticks.
pub(super) type Stretch = (Buttons, u8);

pub(super) struct Hands {
    abilities: Abilities,
    /// The way that this try mostly goes.
    side: Buttons,
    held: Buttons,
}

impl Hands {
    /// `held` is what was down on the last tick.
    pub(super) fn new(rng: &mut Rng, abilities: Abilities, held: Buttons) -> Self {
        Self { abilities, side: if rng.one_in(2) { Button::Left } else { Button::Right }.into(), held }
    }

    pub(super) fn next(&mut self, rng: &mut Rng, grounded: bool) -> Stretch {
        let Abilities { run, dash, shoot, top_down } = self.abilities;
        if rng.one_in(6) {
            self.side = if self.side.contains(Button::Left) { Button::Right } else { Button::Left }.into();
        }
        if grounded && rng.one_in(9) {
            // Waiting is how a lift is caught and ridden.
            self.held = Buttons::NONE;
            return (self.held, rng.range(4..=70) as u8);
        }
        let across = if rng.one_in(if top_down { 3 } else { 7 }) { Buttons::NONE } else { self.side };
        let upright = match rng.range(0..=if top_down { 2 } else { 9 }) {
            0 => Button::Up.into(),
            1 => Button::Down.into(),
            _ => Buttons::NONE,
        };
        let was_jumping = self.held.contains(Button::A);
        let jump = if was_jumping { !grounded && !rng.one_in(3) } else { rng.one_in(2) };
        let dashes = dash && !self.held.contains(Button::X) && rng.one_in(if grounded { 12 } else { 4 });
        let across = if upright != Buttons::NONE && !top_down && rng.one_in(2) { Buttons::NONE } else { across };
        self.held = (across | upright)
            .with(Button::A, jump && !top_down)
            .with(Button::X, dashes)
            .with(Button::B, run && !rng.one_in(5))
            .with(Button::Y, shoot && rng.one_in(3));
        if dashes && rng.one_in(3) {
            self.held = self.held.with(Button::Up, true).with(Button::Down, false);
        }
        // A jump is let go of only briefly, so as to be pressed again against a wall or in water.
        let longest = if was_jumping && !jump {
            5
        } else if across == Buttons::NONE && upright != Buttons::NONE {
            40
        } else {
            18
        };
        (self.held, rng.range(2..=longest) as u8)
    }
}
