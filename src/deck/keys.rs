//! What keys do. They are named by their places on the keyboard as the W3C names them, such as `KeyZ`, whatever its layout.

use super::Deck;
use super::options::{Options, next_speed};
use crate::console::Game;
use crate::input::{Button, Buttons, Input};
use crate::inspect::Xray;

const SLOTS: u8 = 9;
const LEAVING: &str = "Press Esc again to leave";
pub(super) const HINT: &str = "Arrows or WASD move, Z or Space jumps\nF1 lists all keys";

/// For the help screen: headings, each with keys and what they do. The last two are the author's tools.
pub(super) const HELP: [(&str, &[(&str, &str)]); 4] = [
    (
        "Play (stock keys)",
        &[
            ("Arrows/WASD", "Move"),
            ("Z, Space", "A: jump, choose"),
            ("X", "B: run, shoot, back"),
            ("C, Shift", "X: dash"),
            ("Enter", "Start: pause, options"),
            ("Backspace", "Select: look round"),
            ("IJKL, N, M", "Player 2"),
        ],
    ),
    (
        "Window",
        &[
            ("F10", "Options and controls"),
            ("P", "Pause"),
            ("R", "Restart a bare map"),
            ("U", "Mute"),
            ("F2", "Sprite flicker"),
            ("F11", "Fullscreen"),
            ("F12", "Screenshot"),
            ("Esc", "Close, quit"),
        ],
    ),
    (
        "Time",
        &[
            ("B, held", "Rewind"),
            ("Tab, held", "Fast-forward"),
            ("Minus", "Slow motion"),
            ("Period", "Step one tick"),
            ("F8, F9", "Save, load a state"),
            ("Equals", "Next slot"),
            ("G", "GIF of ten seconds"),
            ("T", "Redo them after an edit"),
        ],
    ),
    (
        "X-ray",
        &[
            ("F3", "Sprite budget"),
            ("F4", "Shapes and states"),
            ("F5", "Sprites, palettes, tiles"),
            ("F6", "Step the beam"),
            ("F7", "Frame profiler"),
            ("[ ]", "In those: line, page"),
            ("0 to 9", "In those: hide layers"),
            ("Backquote", "Console"),
        ],
    ),
];

pub(super) const LAB_HELP: (&str, &[(&str, &str)]) = (
    "Lab (stock keys)",
    &[
        ("Up, Down", "Pick a dial"),
        ("Left, Right", "Turn it"),
        ("V", "Next preset"),
        ("Enter, X", "Pause, step"),
        ("C", "Slow motion"),
        ("Z, Space", "Start again"),
        ("Backspace", "Menu"),
    ],
);

/// What only a host can do, since it takes files or the window. See [`Deck::next_chore`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Chore {
    /// The player wants to leave.
    Quit,
    /// The [`Settings`](crate::internal::Settings) have changed.
    Settings,
    /// Save [`Deck::screenshot`].
    Screenshot,
    /// Save [`Deck::last_seconds`] as a GIF.
    Gif,
    /// Keep [`Deck::save_state`] in this slot, from 1.
    SaveState(u8),
    /// Give this slot to [`Deck::load_state`].
    LoadState(u8),
}

impl<G: Game> Deck<G> {
    /// Says that a key has gone down or come up, or with `repeats`, is still down. `text` is what it would type.
    pub fn set_key(&mut self, key: &str, down: bool, repeats: bool, text: &str) {
        if !down {
            self.held_keys.retain(|held| held != key);
        } else if self.prompt.is_open {
            self.type_key(key, repeats, text);
        } else if repeats {
            if self.settings.key(key).is_none() && matches!(key, "BracketLeft" | "BracketRight" | "Period") {
                self.obey(key);
            }
        } else if self.options.as_mut().is_some_and(|options| options.take_key(&mut self.settings, key)) {
            self.apply_settings();
        } else {
            self.held_keys.push(key.into());
            if self.settings.key(key).is_none() {
                self.obey(key);
            }
        }
        self.latch_input();
    }

    /// Says what controls on the screen hold for the first player. They are never remapped.
    pub fn set_touch(&mut self, held: Buttons) {
        self.touched = held;
        self.latch_input();
    }

    /// Whether a key may mean something now, so that the platform should not act on it too.
    pub fn wants_key(&self, key: &str) -> bool {
        let is_tool = self.has_tools() && ["F3", "F4", "F5", "F6", "F7", "F8", "F9", "Tab", "Backquote"].contains(&key);
        let is_own = ["F1", "F2", "F10", "F11", "F12"].contains(&key);
        is_tool || is_own || self.settings.key(key).is_some() || self.prompt.is_open || self.options.is_some()
    }

    /// Says that the window has entered or left fullscreen for a reason of its own.
    pub fn set_fullscreen(&mut self, on: bool) {
        self.settings.fullscreen = on;
    }

    /// Lets go of all keys, as when the window has lost the focus.
    pub fn release_keys(&mut self) {
        self.held_keys.clear();
        self.latch_input();
    }

    /// Says what the pads hold now, before any remapping. Call it after every change.
    pub fn set_input(&mut self, held: Input) {
        let is_new = |button: Button| {
            (0..Input::PLAYERS)
                .any(|player| held.player(player).contains(button) && !self.pads.player(player).contains(button))
        };
        let pressed = Button::NAMES.into_iter().find(|&(_, button)| is_new(button));
        self.pads = held;
        if pressed
            .zip(self.options.as_mut())
            .is_some_and(|((name, _), options)| options.take_pad_button(&mut self.settings, name))
        {
            self.apply_settings();
            self.swallowing = true;
        }
        self.latch_input();
    }

    fn latch_input(&mut self) {
        let keys = self.held_keys.iter().filter_map(|key| self.settings.key(key));
        let keys = keys.map(|(player, button)| (player, button.into())).chain([(0, self.touched)]);
        let held = keys.fold(self.settings.through_pads(self.pads), |input, (player, button)| {
            input.with(player, input.player(player) | button)
        });
        self.swallowing &= held != Input::NONE;
        self.latch.set(if self.swallowing { Input::NONE } else { held });
    }

    /// Keeps the buttons that are down now from counting until they have been let go.
    pub(super) fn swallow(&mut self) {
        self.swallowing = true;
        self.latch_input();
        self.latch.settle();
    }

    /// Whether a key is down, and is neither a button nor a tool that the game has switched off.
    pub(super) fn holds_tool(&self, key: &str) -> bool {
        self.held_keys.iter().any(|held| held == key) && self.settings.key(key).is_none() && self.has_tools()
    }

    fn type_key(&mut self, key: &str, repeats: bool, text: &str) {
        match key {
            "Escape" | "Backquote" => self.prompt.is_open = repeats,
            "Backspace" => self.prompt.write('\u{8}'),
            "ArrowUp" | "ArrowDown" => self.prompt.recall(key == "ArrowUp"),
            "Enter" | "NumpadEnter" => _ = self.command(""),
            _ => text.chars().for_each(|character| self.prompt.write(character)),
        }
    }

    fn obey(&mut self, key: &str) {
        let (before, is_project) = (self.settings.clone(), !self.console.rom().project().is_bare());
        let is_leaving = self.is_announcing() && self.message.0 == LEAVING;
        match key {
            "Escape" if self.helping || self.options.is_some() || self.inspector.shown.is_some() => {
                (self.helping, self.options, self.inspector.shown) = (false, None, None);
            }
            // A page is left by the browser's own means.
            "Escape" if cfg!(target_family = "wasm") => {}
            // Players reach for this key to pause, and must not lose their level by it.
            "Escape" if is_project && !is_leaving => {
                self.mention(LEAVING);
            }
            "Escape" => self.chores.push(Chore::Quit),
            "F1" => self.helping ^= true,
            "F10" => self.options = self.options.take().xor(Some(Options::OPEN)),
            "F11" => self.settings.fullscreen ^= true,
            "F12" => self.chores.push(Chore::Screenshot),
            "KeyP" | "Pause" => self.stopped ^= true,
            "KeyR" if !self.console.rom().project().has_menus => self.restart(),
            "F2" => {
                self.settings.flicker = !self.console.sprite_cap();
                self.console.set_sprite_cap(self.settings.flicker);
                self.mention(if self.settings.flicker { "Sprite cap on" } else { "Sprite cap off" });
            }
            "KeyU" => {
                self.settings.mute ^= true;
                self.mention(if self.settings.mute { "Sound off" } else { "Sound on" });
            }
            _ if self.has_tools() => self.use_tool(key),
            _ => {}
        }
        if self.settings != before {
            self.apply_settings();
        }
    }

    fn use_tool(&mut self, key: &str) {
        let views = [
            ("F3", Xray::Budget),
            ("F4", Xray::Shapes),
            ("F5", Xray::Tables),
            ("F6", Xray::Beam),
            ("F7", Xray::Profiler),
        ];
        if let Some(&(_, view)) = views.iter().find(|(own, _)| *own == key) {
            return self.set_xray(Some(view).filter(|&view| self.inspector.shown != Some(view)));
        }
        match (
            key,
            key.strip_prefix("Digit")
                .and_then(|digit| digit.parse::<u32>().ok())
                .filter(|_| self.inspector.shown.is_some()),
        ) {
            (_, Some(0)) => self.inspector.hides_sprites ^= true,
            (_, Some(layer)) => self.inspector.hidden_layers ^= 1 << (layer - 1).min(31),
            ("BracketLeft", _) => self.inspector.place -= 1,
            ("BracketRight", _) => self.inspector.place += 1,
            ("Backquote", _) => {
                self.prompt.is_open = true;
                self.held_keys.clear();
            }
            ("Period", _) => (self.steps_due, self.stopped) = (u32::from(self.stopped), true),
            ("Minus", _) => {
                self.slow_motion = next_speed(self.slow_motion, 1);
                self.mention(&format!("Speed {}%", self.slow_motion));
            }
            ("Equal", _) => {
                self.slot = self.slot % SLOTS + 1;
                self.mention(&format!("Slot {}", self.slot));
            }
            ("F8", _) => self.chores.push(Chore::SaveState(self.slot)),
            ("F9", _) => self.chores.push(Chore::LoadState(self.slot)),
            ("KeyG", _) => self.chores.push(Chore::Gif),
            ("KeyT", _) => self.edit_the_past(),
            _ => {}
        }
    }
}
