//! What the buttons do, in the menu and in a lesson.

use super::Lab;
use crate::input::{Button, Pad};
use crate::lab::dial::SLOW;
use crate::lab::hero::Keys;

/// A change of the live keys is dated this far after the present, so that the picture on the screen does not change.
const KEY_DELAY_S: f64 = 1e-6;

impl Lab {
    pub(super) fn update_menu(&mut self, pad: Pad) {
        self.lesson = move_cursor(pad, self.lesson, self.scenarios.len());
        if pad.pressed(Button::A) || pad.pressed(Button::Start) {
            self.in_menu = false;
            self.paused = false;
            self.dial = 0;
            self.restart();
            self.invalidate_simulation();
        }
    }

    pub(super) fn update_lesson(&mut self, pad: Pad) {
        self.in_menu = pad.pressed(Button::Select);
        self.turn_dial(pad);
        if pad.pressed(Button::Y) {
            self.use_next_preset();
        }
        if pad.pressed(Button::X) {
            self.use_next_slowdown();
        }
        if self.is_live() {
            self.record_keys(pad);
        } else if pad.pressed(Button::A) {
            self.restart();
        }

        let stepping = pad.pressed(Button::B);
        if stepping {
            self.paused = true;
        } else if pad.pressed(Button::Start) {
            self.paused = !self.paused;
        }
        if stepping || !self.paused {
            self.advance(stepping);
        }
    }

    /// Moves the selection along the panel, and turns the dial that is selected.
    fn turn_dial(&mut self, pad: Pad) {
        let panel = self.scenario().panel();
        self.dial = move_cursor(pad, self.dial, panel.len());
        let dial = panel[self.dial];

        // In live play, left and right belong to the fox.
        let arrows_turn = !self.is_live();
        let down = pad.pressed(Button::L) || (arrows_turn && pad.pressed(Button::Left));
        let up = pad.pressed(Button::R) || (arrows_turn && pad.pressed(Button::Right));
        if up == down {
            return;
        }
        let value = self.scenario().get(dial);
        let turned = if up { dial.turned_up(value) } else { dial.turned_down(value) };
        if let Some(turned) = turned {
            self.change_scenario(|scenario| scenario.put(dial, turned));
        }
    }

    fn use_next_preset(&mut self) {
        let count = self.scenario().lesson().presets.len();
        let next = match self.scenario().preset() {
            Some(current) => (current + 1) % count,
            None => 0,
        };
        self.change_scenario(|scenario| scenario.use_preset(next));
    }

    /// Goes slower, or back to full speed from the slowest. Only playback changes, so the lesson does not restart.
    fn use_next_slowdown(&mut self) {
        let current = self.scenario().get(&SLOW);
        let next = SLOW.turned_up(current).unwrap_or(1.0);
        self.scenarios[self.lesson].put(&SLOW, next);
    }

    fn record_keys(&mut self, pad: Pad) {
        let keys = Keys { x: pad.x(), jump: pad.pressed(Button::A) };
        let previous_x = self.keys.last().map_or(0, |(_, keys)| keys.x);
        if keys.jump || keys.x != previous_x {
            self.keys.push((self.now_s + KEY_DELAY_S, keys));
            self.invalidate_simulation();
        }
    }
}

/// Returns where Up and Down leave a cursor in a list of `count` items, which wraps round at both ends.
fn move_cursor(pad: Pad, mut index: usize, count: usize) -> usize {
    if pad.pressed(Button::Down) {
        index += 1;
    }
    if pad.pressed(Button::Up) {
        // Going nearly all the way round is going back by one, and cannot go below zero.
        index += count - 1;
    }
    index % count
}
