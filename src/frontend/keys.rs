//! Tells the player which keys work the game, by the names that those have now.

use super::settings::key_label;
use super::{Frontend, help, words_of};
use crate::console::Game;
use crate::input::{Button, ButtonLabels};
use crate::pace::TICKS_PER_SECOND;
use crate::rom::Words;

const HINT_TICKS: u32 = 7 * TICKS_PER_SECOND;

/// Returns a name for a key that is short enough to stand in a text.
fn short_label<'a>(key: &'a str, words: Words<'a>) -> &'a str {
    match key {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Space" => words.get("key_space"),
        "Enter" | "NumpadEnter" => words.get("key_enter"),
        "Backspace" => "Bksp",
        "ShiftLeft" | "ShiftRight" => "Shift",
        "ControlLeft" | "ControlRight" => "Ctrl",
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Semicolon" => ";",
        "Backquote" => "`",
        "Backslash" => "\\",
        "CapsLock" => "Caps",
        "PageDown" => "PgDn",
        _ => key.strip_prefix("Numpad").unwrap_or(key_label(key)),
    }
}

impl<G: Game> Frontend<G> {
    /// Returns what texts are to call the buttons: their keys, unless the player is using a pad or a touch screen.
    pub(super) fn button_labels(&self) -> ButtonLabels {
        let mut labels = ButtonLabels::default();
        if !(self.has_player && self.controls.has_keyboard && self.controls.uses_keys) {
            return labels;
        }
        for (name, button) in Button::NAMES {
            let keys = self.settings.keys_of(0, name).map(|key| short_label(key, self.words()));
            if let Some(shortest) = keys.min_by_key(|label| label.chars().count()) {
                labels.set(button, shortest);
            }
        }
        labels
    }

    /// Lists the keys once, as soon as a new player has the hero in hand. A bare map has its own hint, but
    /// that comes at power-on, which online is before the lobby.
    pub(super) fn show_keys_to_newcomer(&mut self) {
        let rom = self.console.rom();
        let has_own_hint = rom.project().is_bare() && !self.is_online();
        let wants_keys = rom.project().shows_keys && !has_own_hint && self.controls.has_keyboard;
        if !self.is_newcomer || !wants_keys || self.notice.is_showing() {
            return;
        }
        let controls = self.console.game().tools().map(|tools| tools.controls(rom)).unwrap_or_default();
        if controls.is_empty() {
            return;
        }
        let words = words_of(&self.console);
        let labels = self.button_labels();
        let mut parts = Vec::new();
        if self.controls.uses_keys {
            parts.push(format!("{}: {}", help::directions(&self.settings, words), words.get("move")));
        }
        for (button, action) in controls {
            let placeholder = format!("{{{}}}", Button::NAMES[button as usize].0);
            parts.push(format!("{}: {}", labels.fill_in(&placeholder, usize::MAX), words.get(action)));
        }
        // A key is not parted from its action at the end of a row.
        let parts: Vec<String> = parts.iter().map(|part| part.replace(' ', "\u{a0}")).collect();
        self.notice.show(&format!("{}\n{}", parts.join("   "), words.get("all_keys")), HINT_TICKS);
        self.is_newcomer = false;
    }
}
