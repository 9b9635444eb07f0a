//! Turns keys, pads and touches into the buttons of a tick.
//!
//! Each of them says what it holds whenever that changes. The player's [`Settings`] map it to buttons, and the sum goes
//! into a [`Latch`], which keeps even a tap that is over before the next tick.

use std::collections::VecDeque;

use super::Settings;
use crate::input::{Button, Buttons, Input, Latch, PointerState};

/// No more presses and releases of the pointer than this wait for a tick.
const MAX_POINTER_EDGES: usize = 4;
const RECENT_CLICK_TICKS: u32 = 30;

/// What the players are holding.
pub(super) struct Controls {
    /// Whether there are keys to give a hint about.
    pub has_keyboard: bool,
    /// Every key that is down, whether or not it is a button.
    keys: Vec<String>,
    pads: Input,
    touch: Buttons,
    pub is_pointer_down: bool,
    /// The pointer as the game is to see it, and where it has gone down or come up since the last tick.
    pointer: Option<PointerState>,
    pointer_edges: VecDeque<PointerState>,
    /// For how many more ticks the last click counts as recent.
    click_ticks: u32,
    /// Whether the last thing that was pressed is a key, rather than a pad or a touch control.
    pub uses_keys: bool,
    /// What a click is still to press for the first player, one tick after another.
    taps: VecDeque<Buttons>,
    latch: Latch,
    /// Whether nothing counts until everything has been let go.
    awaits_release: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            has_keyboard: true,
            keys: Vec::new(),
            pads: Input::NONE,
            touch: Buttons::NONE,
            is_pointer_down: false,
            pointer: None,
            pointer_edges: VecDeque::new(),
            click_ticks: 0,
            uses_keys: true,
            taps: VecDeque::new(),
            latch: Latch::default(),
            awaits_release: false,
        }
    }
}

impl Controls {
    pub(super) fn press_key(&mut self, key: &str, settings: &Settings) {
        self.keys.push(key.into());
        self.uses_keys = true;
        self.update(settings);
    }

    pub(super) fn release_key(&mut self, key: &str, settings: &Settings) {
        self.keys.retain(|held| held != key);
        self.update(settings);
    }

    pub(super) fn release_all_keys(&mut self, settings: &Settings) {
        self.keys.clear();
        self.update(settings);
    }

    pub(super) fn holds_key(&self, key: &str) -> bool {
        self.keys.iter().any(|held| held == key)
    }

    pub(super) fn set_pads(&mut self, held: Input, settings: &Settings) {
        self.pads = held;
        self.uses_keys &= held == Input::NONE;
        self.update(settings);
    }

    pub(super) fn set_touch(&mut self, held: Buttons, settings: &Settings) {
        self.touch = held;
        self.uses_keys &= held == Buttons::NONE;
        self.update(settings);
    }

    /// Tells the game where the pointer is, if anywhere. Even a click that is over before the next tick is seen by one.
    pub(super) fn set_pointer(&mut self, pointer: Option<PointerState>) {
        let was_down = self.holds_pointer();
        self.pointer = pointer;
        if let Some(pointer) = pointer.filter(|pointer| pointer.is_down != was_down)
            && self.pointer_edges.len() < MAX_POINTER_EDGES
        {
            self.pointer_edges.push_back(pointer);
        }
    }

    /// Whether the game has been told that the pointer is down.
    pub(super) fn holds_pointer(&self) -> bool {
        self.pointer.is_some_and(|pointer| pointer.is_down)
    }

    /// Whether a tick that is confirmed only now may have had a click of this player's.
    pub(super) fn has_just_clicked(&self) -> bool {
        self.click_ticks > 0
    }

    pub(super) fn is_touched(&self) -> bool {
        self.touch != Buttons::NONE
    }

    /// Presses and lets go of some buttons in turn, unless earlier ones are still being pressed.
    pub(super) fn tap(&mut self, buttons: &[Button]) {
        if self.taps.is_empty() {
            for &button in buttons {
                self.taps.extend([button.into(), Buttons::NONE]);
            }
        }
    }

    /// The name of a button that is down on some pad in `held`, and was not before.
    pub(super) fn newly_pressed(&self, held: Input) -> Option<&'static str> {
        for (name, button) in Button::NAMES {
            for player in 0..Input::MAX_PLAYERS {
                if held.player(player).contains(button) && !self.pads.player(player).contains(button) {
                    return Some(name);
                }
            }
        }
        None
    }

    /// Works out which buttons are down now, and tells the latch.
    pub(super) fn update(&mut self, settings: &Settings) {
        let mut held = settings.remap_pads(self.pads);
        held = held.with(0, held.player(0) | self.touch);
        for key in &self.keys {
            if let Some((player, button)) = settings.button_of_key(key) {
                held = held.with(player, held.player(player) | button);
            }
        }
        if held == Input::NONE {
            self.awaits_release = false;
        }
        self.latch.set(if self.awaits_release { Input::NONE } else { held });
    }

    /// Keeps the buttons that are down now from counting, so that the press which closes a menu is not also a jump.
    pub(super) fn ignore_until_released(&mut self, settings: &Settings) {
        self.awaits_release = true;
        self.update(settings);
        self.discard_taps();
    }

    /// Forgets the presses that no tick has seen yet.
    pub(super) fn discard_taps(&mut self) {
        self.latch.discard_pending();
        self.taps.clear();
        self.pointer_edges.clear();
    }

    /// Takes the buttons for one tick.
    pub(super) fn next_tick(&mut self) -> Input {
        let mut input = self.latch.tick();
        input.pointer = self.pointer_edges.pop_front().or(self.pointer);
        let is_down = input.pointer.is_some_and(|pointer| pointer.is_down);
        self.click_ticks = if is_down { RECENT_CLICK_TICKS } else { self.click_ticks.saturating_sub(1) };
        input.with(0, input.player(0) | self.taps.pop_front().unwrap_or(Buttons::NONE))
    }
}
