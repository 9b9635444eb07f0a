//! What the buttons and the pointer do, in the menu and in a lesson.

use super::Lab;
use super::layout::Action;
use crate::input::{Button, Pad, Pointer};
use crate::lab::dial::SLOW;
use crate::lab::hero::Keys;

/// A change of the live keys is dated this far after the present, so that the picture on the screen does not change.
const KEY_DELAY_S: f64 = 1e-6;

impl Lab {
    pub(super) fn update_menu(&mut self, pad: Pad, pointer: Pointer) {
        self.lesson = move_cursor(pad, self.lesson, self.scenarios.len());
        let pointed_at = pointer.stirred().and_then(|at| self.action_at(at));
        if let Some(Action::Open(lesson)) = pointed_at {
            self.lesson = lesson;
        }
        let is_clicked = pointed_at.is_some() && pointer.released();
        if is_clicked || pad.pressed(Button::A) || pad.pressed(Button::Start) {
            self.open(self.lesson);
        }
    }

    pub(super) fn update_lesson(&mut self, pad: Pad, pointer: Pointer) {
        self.dial = move_cursor(pad, self.dial, self.scenario().panel().len());
        let mut actions = self.actions_of(pad);
        actions.extend(pointer.clicked().and_then(|at| self.action_at(at)));
        for &action in &actions {
            self.act(action);
        }
        if self.is_live() {
            self.record_keys(pad, pointer);
        }

        let stepping = actions.contains(&Action::Step);
        if stepping || !self.paused {
            self.advance(stepping);
        }
    }

    /// Lists what the buttons that have just been pressed ask for.
    fn actions_of(&self, pad: Pad) -> Vec<Action> {
        // In live play, left and right belong to the fox.
        let arrows_turn = !self.is_live();
        let mut actions = Vec::new();
        if pad.pressed(Button::L) || (arrows_turn && pad.pressed(Button::Left)) {
            actions.push(Action::TurnDown(self.dial));
        }
        if pad.pressed(Button::R) || (arrows_turn && pad.pressed(Button::Right)) {
            actions.push(Action::TurnUp(self.dial));
        }
        for control in self.controls() {
            if pad.pressed(control.button) {
                actions.push(control.action);
            }
        }
        actions
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Open(lesson) => self.open(lesson),
            Action::Pick(index) => self.dial = index,
            Action::TurnDown(index) | Action::TurnUp(index) => {
                self.dial = index;
                if let Some(value) = self.turned(action) {
                    let dial = self.scenario().panel()[index];
                    self.change_scenario(|scenario| scenario.put(dial, value));
                }
            }
            Action::NextPreset => self.use_next_preset(),
            Action::Pause | Action::Step => {
                self.paused = action == Action::Step || !self.paused;
                self.warns = false;
            }
            Action::Slow => self.use_next_slowdown(),
            Action::Again => self.restart(),
            Action::Menu => self.in_menu = true,
            // These are held rather than clicked.
            Action::Run(_) | Action::Jump => {}
        }
    }

    /// Returns the value that an action would turn a dial to, if it is one that turns a dial and there is a stop left.
    pub(super) fn turned(&self, action: Action) -> Option<f64> {
        let (Action::TurnDown(index) | Action::TurnUp(index)) = action else { return None };
        let dial = self.scenario().panel()[index];
        let value = self.scenario().get(dial);
        if action == Action::TurnUp(index) { dial.turned_up(value) } else { dial.turned_down(value) }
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

    fn record_keys(&mut self, pad: Pad, pointer: Pointer) {
        let mut keys = Keys { x: pad.x(), jump: pad.pressed(Button::A) };
        match pointer.at().filter(|_| pointer.held()).and_then(|at| self.action_at(at)) {
            Some(Action::Run(x)) => keys.x = x,
            Some(Action::Jump) => keys.jump |= pointer.pressed(),
            _ => {}
        }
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
