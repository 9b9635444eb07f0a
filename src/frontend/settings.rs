//! What a player chooses for all games: volumes, the window, and which key or pad button presses what.
//!
//! None of it can change a tick, so none of it is in a replay.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::{Button, Buttons, Input};

/// Each key by its place on the keyboard, as the W3C names it, with its player and its button.
const STOCK_KEYS: [(&str, usize, &str); 26] = [
    ("ArrowUp", 0, "up"),
    ("ArrowDown", 0, "down"),
    ("ArrowLeft", 0, "left"),
    ("ArrowRight", 0, "right"),
    ("KeyW", 0, "up"),
    ("KeyS", 0, "down"),
    ("KeyA", 0, "left"),
    ("KeyD", 0, "right"),
    ("KeyZ", 0, "a"),
    ("Space", 0, "a"),
    ("KeyX", 0, "b"),
    ("KeyC", 0, "x"),
    ("ShiftLeft", 0, "x"),
    ("KeyV", 0, "y"),
    ("KeyQ", 0, "l"),
    ("KeyE", 0, "r"),
    ("Enter", 0, "start"),
    ("NumpadEnter", 0, "start"),
    ("Backspace", 0, "select"),
    ("KeyI", 1, "up"),
    ("KeyK", 1, "down"),
    ("KeyJ", 1, "left"),
    ("KeyL", 1, "right"),
    ("KeyN", 1, "a"),
    ("KeyM", 1, "b"),
    ("Comma", 1, "x"),
];

/// How the picture fills the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Scaling {
    /// By a whole number, so that all pixels are alike.
    #[default]
    #[serde(alias = "crisp")]
    Whole,
    /// As large as fits, in its own shape.
    Fit,
    /// Over the whole window.
    Stretch,
}

/// A player's settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The volume of music, in percent.
    pub music: u8,
    /// The volume of effects, in percent.
    pub effects: u8,
    /// Whether both are silenced.
    pub mute: bool,
    /// Whether the window covers the screen.
    pub fullscreen: bool,
    /// How the picture fills it.
    pub scaling: Scaling,
    /// Whether the profile's sprite limits apply.
    pub flicker: bool,
    /// The game's speed in percent, from 10 to 100.
    pub speed: u8,
    /// Whether pads shake.
    pub rumble: bool,
    /// How many ticks ahead the picture is, up to 2.
    pub run_ahead: u8,
    /// For each key, its player from 0 and its button.
    keys: BTreeMap<String, (usize, String)>,
    /// For each of a pad's buttons that has been changed, the one that it acts as.
    pad: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music: 100,
            effects: 100,
            mute: false,
            fullscreen: false,
            scaling: Scaling::Whole,
            flicker: true,
            speed: 100,
            rumble: true,
            run_ahead: 0,
            keys: stock_keys(),
            pad: BTreeMap::new(),
        }
    }
}

fn stock_keys() -> BTreeMap<String, (usize, String)> {
    let mut keys = BTreeMap::new();
    for (key, player, button) in STOCK_KEYS {
        keys.insert(key.into(), (player, button.into()));
    }
    keys
}

fn button_named(name: &str) -> Option<Button> {
    Button::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, button)| button)
}

impl Settings {
    /// The player and the button that a key presses.
    pub(super) fn button_of_key(&self, key: &str) -> Option<(usize, Button)> {
        let (player, button) = self.keys.get(key)?;
        Some((*player, button_named(button)?))
    }

    /// The keys that press a player's button.
    pub(super) fn keys_of(&self, player: usize, button: &str) -> impl Iterator<Item = &str> {
        let bound = self.keys.iter().filter(move |(_, (owner, name))| *owner == player && name == button);
        bound.map(|(key, _)| key.as_str())
    }

    /// Makes `key` the only one for a button. If that takes another button's last key, it gets a freed one in return.
    pub(super) fn bind_key(&mut self, player: usize, button: &str, key: &str) {
        let freed: Vec<String> = self.keys_of(player, button).map(String::from).collect();
        for key in &freed {
            self.keys.remove(key);
        }
        let displaced = self.keys.insert(key.into(), (player, button.into()));
        if let Some((other_player, other_button)) = displaced
            && self.keys_of(other_player, &other_button).next().is_none()
            && let Some(spare) = freed.into_iter().next()
        {
            self.keys.insert(spare, (other_player, other_button));
        }
    }

    /// The name of the button that one on a pad acts as.
    fn acts_as<'a>(&'a self, pad_button: &'a str) -> &'a str {
        self.pad.get(pad_button).map_or(pad_button, String::as_str)
    }

    /// The name of the pad's button that acts as this one.
    pub(super) fn pad_button_of(&self, button: &str) -> Option<&'static str> {
        Button::NAMES.iter().map(|&(name, _)| name).find(|name| self.acts_as(name) == button)
    }

    /// Makes a pad's button act as `button`. It changes places with the one that did, so none is ever out of reach.
    pub(super) fn bind_pad(&mut self, button: &str, pad_button: &str) {
        if let Some(previous) = self.pad_button_of(button) {
            self.pad.insert(previous.into(), self.acts_as(pad_button).into());
        }
        self.pad.insert(pad_button.into(), button.into());
        self.pad.retain(|pad_button, button| pad_button != button);
    }

    /// Turns what the pads really hold into the buttons that they act as.
    pub(super) fn remap_pads(&self, pads: Input) -> Input {
        let mut input = Input::NONE;
        for player in 0..Input::PLAYERS {
            let mut held = Buttons::NONE;
            for (name, pad_button) in Button::NAMES {
                if pads.player(player).contains(pad_button)
                    && let Some(button) = button_named(self.acts_as(name))
                {
                    held = held.with(button, true);
                }
            }
            input = input.with(player, held);
        }
        input
    }

    pub(super) fn reset_controls(&mut self) {
        self.keys = stock_keys();
        self.pad.clear();
    }
}
