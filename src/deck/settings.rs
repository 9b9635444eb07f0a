//! What a player chooses for all games. None of it can change a tick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::{Button, Buttons, Input};

/// Each key by its place on the keyboard, as the W3C names it, with its player and its button.
const KEYS: [(&str, usize, &str); 26] = [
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
    /// In percent.
    pub music: u8,
    /// In percent.
    pub effects: u8,
    /// Silences both.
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
        let keys = KEYS.iter().map(|&(key, player, button)| (key.into(), (player, button.into()))).collect();
        let (scaling, pad) = (Scaling::Whole, BTreeMap::new());
        Self {
            music: 100,
            effects: 100,
            mute: false,
            fullscreen: false,
            scaling,
            flicker: true,
            speed: 100,
            rumble: true,
            run_ahead: 0,
            keys,
            pad,
        }
    }
}

fn button(name: &str) -> Option<Button> {
    Button::NAMES.iter().find(|(known, _)| *known == name).map(|&(_, button)| button)
}

impl Settings {
    pub(super) fn key(&self, key: &str) -> Option<(usize, Button)> {
        self.keys.get(key).and_then(|(player, name)| Some((*player, button(name)?)))
    }

    pub(super) fn keys_of(&self, player: usize, name: &str) -> impl Iterator<Item = &str> {
        self.keys.iter().filter(move |(_, own)| own.0 == player && own.1 == name).map(|(key, _)| key.as_str())
    }

    /// Makes `key` the only one for a button. A button that is left with none takes the key that is freed.
    pub(super) fn bind_key(&mut self, player: usize, name: &str, key: &str) {
        let freed: Vec<_> = self.keys.extract_if(.., |_, own| own.0 == player && own.1 == name).collect();
        let robbed = self
            .keys
            .insert(key.into(), (player, name.into()))
            .filter(|(player, name)| self.keys_of(*player, name).next().is_none());
        self.keys.extend(freed.into_iter().map(|(key, _)| key).zip(robbed));
    }

    fn acts_as<'a>(&'a self, real: &'a str) -> &'a str {
        self.pad.get(real).map_or(real, String::as_str)
    }

    /// The name of the pad's button that acts as this one.
    pub(super) fn pad_button_of(&self, name: &str) -> Option<&'static str> {
        Button::NAMES.iter().map(|&(real, _)| real).find(|real| self.acts_as(real) == name)
    }

    /// The two buttons change places, so that none is ever out of reach.
    pub(super) fn bind_pad(&mut self, name: &str, real: &str) {
        let swapped = self.pad_button_of(name).map(|before| (before.into(), self.acts_as(real).to_owned()));
        self.pad.extend(swapped.into_iter().chain([(real.into(), name.into())]));
        self.pad.retain(|real, name| real != name);
    }

    pub(super) fn through_pads(&self, real: Input) -> Input {
        (0..Input::PLAYERS).fold(Input::NONE, |input, player| {
            let held = Button::NAMES.iter().filter(|&&(_, own)| real.player(player).contains(own));
            input.with(
                player,
                held.filter_map(|(name, _)| button(self.acts_as(name))).fold(Buttons::NONE, |all, own| all | own),
            )
        })
    }

    pub(super) fn reset_controls(&mut self) {
        Self { keys: self.keys, pad: self.pad, .. } = Self::default();
    }
}
