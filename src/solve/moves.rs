//! The buttons that a search tries: short random moves, shaped like a player's.
//!
//! Buttons drawn afresh on every tick would only make the hero jitter on the spot. The route that is found depends on
//! the order of the random draws here, and on which of them are skipped.

use std::ops::RangeInclusive;

use crate::input::{Button, Buttons};
use crate::kit::Abilities;
use crate::math::Rng;

// Each of these things happens once in so many moves, among those in which it can.
const TURN_ODDS: u32 = 6;
const WAIT_ODDS: u32 = 9;
const STOP_ODDS: u32 = 7;
const TOP_DOWN_STOP_ODDS: u32 = 3;
const UP_ODDS: i32 = 10;
const TOP_DOWN_UP_ODDS: i32 = 3;
const JUMP_ODDS: u32 = 2;
const END_JUMP_ODDS: u32 = 3;
const GROUND_DASH_ODDS: u32 = 12;
const AIR_DASH_ODDS: u32 = 4;
const UPWARD_DASH_ODDS: u32 = 3;
const CLIMB_STRAIGHT_ODDS: u32 = 2;
const WALK_ODDS: u32 = 5;
const SHOOT_ODDS: u32 = 3;

/// Waiting is how a lift is caught and ridden.
const WAIT_TICKS: RangeInclusive<i32> = 4..=70;
/// A jump is let go of only briefly, so as to be pressed again against a wall or in water.
const JUMP_RELEASE_TICKS: RangeInclusive<i32> = 2..=5;
const CLIMB_TICKS: RangeInclusive<i32> = 2..=40;
const USUAL_TICKS: RangeInclusive<i32> = 2..=18;

/// Some buttons, held for some ticks.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub buttons: Buttons,
    pub ticks: u8,
}

/// Makes up the moves of one try.
pub(super) struct RandomPlayer {
    abilities: Abilities,
    /// The way that this try mostly goes.
    heads_left: bool,
    held: Buttons,
}

impl RandomPlayer {
    /// `held` is what was down on the last tick.
    pub(super) fn new(rng: &mut Rng, abilities: Abilities, held: Buttons) -> Self {
        Self { abilities, heads_left: rng.one_in(2), held }
    }

    pub(super) fn next_move(&mut self, rng: &mut Rng, grounded: bool) -> Move {
        let Abilities { run, dash, shoot, top_down } = self.abilities;
        if rng.one_in(TURN_ODDS) {
            self.heads_left = !self.heads_left;
        }
        if grounded && rng.one_in(WAIT_ODDS) {
            return self.hold(rng, Buttons::NONE, WAIT_TICKS);
        }

        let mut horizontal = self.choose_horizontal(rng);
        let vertical = self.choose_vertical(rng);
        let was_jumping = self.held.contains(Button::A);
        let jumps = if was_jumping { !grounded && !rng.one_in(END_JUMP_ODDS) } else { rng.one_in(JUMP_ODDS) };
        let dash_odds = if grounded { GROUND_DASH_ODDS } else { AIR_DASH_ODDS };
        let dashes = dash && !self.held.contains(Button::X) && rng.one_in(dash_odds);
        if vertical != Buttons::NONE && !top_down && rng.one_in(CLIMB_STRAIGHT_ODDS) {
            horizontal = Buttons::NONE;
        }
        let runs = run && !rng.one_in(WALK_ODDS);
        let shoots = shoot && rng.one_in(SHOOT_ODDS);

        let mut buttons = (horizontal | vertical)
            .with(Button::A, jumps && !top_down)
            .with(Button::X, dashes)
            .with(Button::B, runs)
            .with(Button::Y, shoots);
        if dashes && rng.one_in(UPWARD_DASH_ODDS) {
            buttons = buttons.with(Button::Up, true).with(Button::Down, false);
        }
        let ticks = if was_jumping && !jumps {
            JUMP_RELEASE_TICKS
        } else if horizontal == Buttons::NONE && vertical != Buttons::NONE {
            CLIMB_TICKS
        } else {
            USUAL_TICKS
        };
        self.hold(rng, buttons, ticks)
    }

    fn choose_horizontal(&self, rng: &mut Rng) -> Buttons {
        let stop_odds = if self.abilities.top_down { TOP_DOWN_STOP_ODDS } else { STOP_ODDS };
        if rng.one_in(stop_odds) {
            Buttons::NONE
        } else if self.heads_left {
            Button::Left.into()
        } else {
            Button::Right.into()
        }
    }

    /// Down is as likely as up.
    fn choose_vertical(&self, rng: &mut Rng) -> Buttons {
        let odds = if self.abilities.top_down { TOP_DOWN_UP_ODDS } else { UP_ODDS };
        match rng.range(0..=odds - 1) {
            0 => Button::Up.into(),
            1 => Button::Down.into(),
            _ => Buttons::NONE,
        }
    }

    fn hold(&mut self, rng: &mut Rng, buttons: Buttons, ticks: RangeInclusive<i32>) -> Move {
        self.held = buttons;
        Move { buttons, ticks: rng.range(ticks) as u8 }
    }
}
