//! Where a key press goes: to the drop-down console, the options menu, the game's buttons, or a hotkey.
//!
//! Keys are named by their places on the keyboard as the W3C names them, such as `KeyZ`, whatever the layout. A key
//! that the player has made a button is never a hotkey too.

use super::speed::next_speed;
use super::{Frontend, Request, words_of};
use crate::console::Game;
use crate::input::Button;
use crate::inspect::Xray;

/// These two act for as long as they are held.
pub(super) const REWIND_KEY: &str = "KeyB";
pub(super) const FAST_FORWARD_KEY: &str = "Tab";
/// A browser reloads the page on this.
const RELOAD_KEY: &str = "F5";

/// These hotkeys stop the game or change its past, which one player cannot do to the others.
const OFFLINE_KEYS: [&str; 14] = [
    REWIND_KEY,
    FAST_FORWARD_KEY,
    "KeyR",
    "KeyF",
    "KeyP",
    "Pause",
    "KeyT",
    "F6",
    "F8",
    "F9",
    "Period",
    "Backquote",
    "Minus",
    "Equal",
];

/// The hotkeys that act again when the keyboard repeats them.
const REPEATING_KEYS: [&str; 3] = ["BracketLeft", "BracketRight", "Period"];
/// The hotkeys that a browser has a use of its own for, and that it must leave to us.
const RESERVED_KEYS: [&str; 5] = ["F1", "F2", "F10", "F11", "F12"];
const RESERVED_TOOL_KEYS: [&str; 8] = ["F3", "F4", "F6", "F7", "F8", "F9", "Tab", "Backquote"];

impl<G: Game> Frontend<G> {
    /// Sends a key press to whatever is to have it.
    pub(super) fn key_down(&mut self, key: &str, text: &str, repeats: bool) {
        let is_button = self.settings.button_of_key(key).is_some();
        if self.overlay.prompt.is_open {
            self.type_into_prompt(key, text, repeats);
        } else if self.overlay.online_menu.as_mut().is_some_and(|menu| menu.take_key(key, text)) {
            self.controls.ignore_until_released(&self.settings);
        } else if repeats {
            if !is_button && REPEATING_KEYS.contains(&key) {
                self.run_hotkey(key);
            }
        } else if let Some(options) = &mut self.overlay.options
            && options.take_key(&mut self.settings, key)
        {
            self.settings_changed();
            self.controls.update(&self.settings);
        } else {
            self.controls.press_key(key, &self.settings);
            if !is_button {
                self.run_hotkey(key);
            }
        }
    }

    /// Whether a key may mean something now, so that the platform should not act on it too.
    pub fn wants_key(&self, key: &str) -> bool {
        let is_hotkey = RESERVED_KEYS.contains(&key) || (self.has_tools() && RESERVED_TOOL_KEYS.contains(&key));
        let is_button = self.settings.button_of_key(key).is_some();
        let takes_any_key = self.overlay.prompt.is_open || self.overlay.shows_menu();
        (is_hotkey && self.has_hotkey(key)) || is_button || (takes_any_key && key != RELOAD_KEY)
    }

    /// Whether a hotkey has a use in this game and on this host. The help lists only those that have.
    pub(super) fn has_hotkey(&self, key: &str) -> bool {
        match key {
            _ if self.is_online() && OFFLINE_KEYS.contains(&key) => false,
            "KeyR" => !self.console.rom().project().has_menus && !self.is_lab(),
            "KeyF" => self.correcting.is_some(),
            "F2" => !self.is_lab(),
            RELOAD_KEY | "KeyT" => !self.is_in_page,
            // It opens the viewer that F5 opens elsewhere.
            "KeyY" => self.is_in_page,
            _ => true,
        }
    }

    /// Whether a tool's key is down, and is neither a button nor switched off by the game.
    pub(super) fn holds_tool_key(&self, key: &str) -> bool {
        self.controls.holds_key(key)
            && self.settings.button_of_key(key).is_none()
            && self.has_tools()
            && self.has_hotkey(key)
    }

    fn type_into_prompt(&mut self, key: &str, text: &str, repeats: bool) {
        const BACKSPACE: char = '\u{8}';
        let prompt = &mut self.overlay.prompt;
        match key {
            // The key that opened the console may still be down, and must not close it again.
            "Escape" | "Backquote" if repeats => {}
            "Escape" | "Backquote" => prompt.is_open = false,
            "Backspace" => prompt.write(BACKSPACE),
            "ArrowUp" | "ArrowDown" => prompt.recall(key == "ArrowUp"),
            "Enter" | "NumpadEnter" => self.enter_command(),
            _ => self.type_text(text),
        }
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.overlay.prompt.write(character);
        }
    }

    fn enter_command(&mut self) {
        let has_changed_game = self.overlay.prompt.enter(&mut self.console);
        if has_changed_game {
            self.history.timeline.mark_altered(&self.console);
        }
    }

    /// Runs a line as the drop-down console would, and gives its answer. The recording is marked as altered.
    pub fn command(&mut self, line: &str) -> &str {
        self.type_text(line);
        self.enter_command();
        self.overlay.prompt.last_answer()
    }

    fn run_hotkey(&mut self, key: &str) {
        let before = self.settings.clone();
        match key {
            _ if self.is_online() && OFFLINE_KEYS.contains(&key) => self.announce_word("off_online"),
            _ if !self.has_hotkey(key) => {}
            "Escape" | "KeyF" if self.is_correcting() => self.toggle_editor(),
            _ if self.is_correcting() && !["F11", "F12"].contains(&key) => {}
            "KeyF" => self.toggle_editor(),
            "Escape" if self.is_replaying() => self.replaying = None,
            "Escape" => self.escape(),
            "F1" => self.overlay.shows_help = !self.overlay.shows_help,
            "F2" => self.toggle_sprite_cap(),
            "F10" if self.overlay.options.is_some() => self.overlay.options = None,
            "F10" => self.open_options(),
            "F11" => self.settings.fullscreen = !self.settings.fullscreen,
            "F12" => self.requests.push(Request::Screenshot),
            // The lab has a pause of its own, in which it can be stepped and its dials can be turned.
            "KeyP" | "Pause" if self.is_lab() => self.controls.tap(&[Button::Start]),
            "KeyP" | "Pause" => self.speed.is_paused_by_player = !self.speed.is_paused_by_player,
            "KeyR" => self.restart_from_the_beginning(),
            "KeyU" => self.toggle_mute(),
            _ if self.has_tools() => self.run_tool_key(key),
            _ => {}
        }
        if self.settings != before {
            self.settings_changed();
        }
    }

    /// Closes whatever covers the game, or else leaves it.
    fn escape(&mut self) {
        if self.overlay.close() || self.close_online_menu() || !self.requests.can_quit {
            return;
        }
        // Players reach for this key to pause, and must not lose their level by it.
        let is_bare_map = self.console.rom().project().is_bare();
        if (is_bare_map && !self.is_online()) || self.notice.confirm(words_of(&self.console).get("leave_again")) {
            self.requests.push(Request::Quit);
        }
    }

    fn toggle_sprite_cap(&mut self) {
        self.settings.flicker = !self.console.sprite_cap();
        self.console.set_sprite_cap(self.settings.flicker);
        self.announce_word(if self.settings.flicker { "flicker_on" } else { "flicker_off" });
    }

    fn toggle_mute(&mut self) {
        self.settings.mute = !self.settings.mute;
        self.announce_word(if self.settings.mute { "sound_off" } else { "sound_on" });
    }

    fn run_tool_key(&mut self, key: &str) {
        match key {
            "F3" => self.toggle_xray(Xray::Budget),
            "F4" => self.toggle_xray(Xray::Shapes),
            "F5" | "KeyY" => self.toggle_xray(Xray::Tables),
            "F6" => self.toggle_xray(Xray::Beam),
            "F7" => self.toggle_xray(Xray::Profiler),
            "F8" => self.requests.push(Request::SaveState(self.slots.chosen)),
            "F9" => self.requests.push(Request::LoadState(self.slots.chosen)),
            "KeyG" => self.requests.push(Request::Gif),
            "KeyT" => self.replay_in_edited_game(),
            "BracketLeft" => self.overlay.inspector.place -= 1,
            "BracketRight" => self.overlay.inspector.place += 1,
            "Period" => self.speed.step(),
            "Backquote" => {
                self.overlay.prompt.is_open = true;
                self.controls.release_all_keys(&self.settings);
            }
            "Minus" => {
                self.speed.slow_motion = next_speed(self.speed.slow_motion, 1);
                self.notice.show_briefly(&format!("Speed {}%", self.speed.slow_motion));
            }
            "Equal" => {
                self.slots.choose_next();
                self.notice.show_briefly(&format!("Slot {}", self.slots.chosen));
            }
            _ => self.toggle_layer(key),
        }
    }

    fn toggle_xray(&mut self, view: Xray) {
        let is_shown = self.overlay.inspector.shown == Some(view);
        self.set_xray(if is_shown { None } else { Some(view) });
    }

    /// While a viewer is showing, the digits hide and show layers, and 0 does so for the sprites.
    fn toggle_layer(&mut self, key: &str) {
        let inspector = &mut self.overlay.inspector;
        if inspector.shown.is_none() {
            return;
        }
        match key.strip_prefix("Digit").and_then(|digit| digit.parse::<u32>().ok()) {
            Some(0) => inspector.hides_sprites = !inspector.hides_sprites,
            Some(layer @ 1..=9) => inspector.hidden_layers ^= 1 << (layer - 1),
            _ => {}
        }
    }
}
