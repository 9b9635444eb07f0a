//! What a player chooses for all games: volumes, the window, and which key or pad button presses what.
//!
//! None of it can change a tick, so none of it is in a replay.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::input::{Button, Buttons, Input};
use crate::math::sort_by_key;
use crate::rom::Words;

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

/// Without these, the first player could not pause, or find the way through a menu.
const NEEDED_BUTTONS: [&str; 6] = ["up", "down", "left", "right", "a", "start"];
/// Many pads lack these.
const UNCOMMON_PAD_BUTTONS: [&str; 3] = ["l", "r", "select"];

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
    /// Whether it has the scanlines, the mask and the pixel shape of a television.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub crt: bool,
    /// Whether the profile's sprite limits apply.
    pub flicker: bool,
    /// The game's speed in percent, from 10 to 100.
    pub speed: u8,
    /// Whether pads shake.
    pub rumble: bool,
    /// How many ticks ahead the picture is, up to 2.
    pub run_ahead: u8,
    /// What the player is called online.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// The address that he last joined a game at.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub address: String,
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
            crt: false,
            flicker: true,
            speed: 100,
            rumble: true,
            run_ahead: 0,
            name: String::new(),
            address: String::new(),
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

/// A key's name without the word for its kind, so that `KeyZ` is `Z`.
pub(super) fn key_label(key: &str) -> &str {
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key)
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
    /// It changes nothing, and returns false, if one that the menus need would be left with none.
    pub(super) fn bind_key(&mut self, player: usize, button: &str, key: &str) -> bool {
        let before = self.keys.clone();
        let mut freed: Vec<String> = self.keys_of(player, button).map(String::from).collect();
        for key in &freed {
            self.keys.remove(key);
        }
        freed.retain(|other| other != key);
        let displaced = self.keys.insert(key.into(), (player, button.into()));
        if let Some((other_player, other_button)) = displaced
            && !self.can_press(other_player, &other_button, &before)
            && let Some(spare) = freed.into_iter().next()
        {
            self.keys.insert(spare, (other_player, other_button));
        }
        let is_playable = NEEDED_BUTTONS.iter().all(|needed| self.can_press(0, needed, &before));
        if !is_playable {
            self.keys = before;
        }
        is_playable
    }

    /// Whether a button has a key. The keypad's Enter is no use to a player with a laptop, so it counts only if it did
    /// not have another key beside it in the bindings `before`.
    fn can_press(&self, player: usize, button: &str, before: &BTreeMap<String, (usize, String)>) -> bool {
        let is_own = |(owner, name): &&(usize, String)| *owner == player && name == button;
        let had_others = before.values().filter(is_own).count() > 1;
        self.keys_of(player, button).any(|key| key != "NumpadEnter" || !had_others)
    }

    /// Gives their stock keys back to any needed buttons that a stored file has left without one.
    pub(super) fn restore_needed_keys(&mut self) {
        while let Some(&lost) = NEEDED_BUTTONS.iter().find(|needed| self.keys_of(0, needed).next().is_none()) {
            self.keys.extend(stock_keys().into_iter().filter(|(_, (player, button))| *player == 0 && button == lost));
        }
        if NEEDED_BUTTONS.iter().any(|needed| self.pad_button_of(needed).is_none()) {
            self.pad.clear();
        }
    }

    /// Returns these settings, with each that differs between `old` and `new` as it is in `new`.
    pub(super) fn with_changes(self, old: &Self, new: &Self) -> Self {
        fn pick<T: Clone + PartialEq>(own: T, old: &T, new: &T) -> T {
            if old == new { own } else { new.clone() }
        }
        Self {
            music: pick(self.music, &old.music, &new.music),
            effects: pick(self.effects, &old.effects, &new.effects),
            mute: pick(self.mute, &old.mute, &new.mute),
            fullscreen: pick(self.fullscreen, &old.fullscreen, &new.fullscreen),
            scaling: pick(self.scaling, &old.scaling, &new.scaling),
            crt: pick(self.crt, &old.crt, &new.crt),
            flicker: pick(self.flicker, &old.flicker, &new.flicker),
            speed: pick(self.speed, &old.speed, &new.speed),
            rumble: pick(self.rumble, &old.rumble, &new.rumble),
            run_ahead: pick(self.run_ahead, &old.run_ahead, &new.run_ahead),
            name: pick(self.name, &old.name, &new.name),
            address: pick(self.address, &old.address, &new.address),
            // Half of one window's bindings and half of another's might leave a button with no key.
            keys: pick(self.keys, &old.keys, &new.keys),
            pad: pick(self.pad, &old.pad, &new.pad),
        }
    }

    /// Lists the keys of a player's button, for the player to read.
    pub(super) fn describe_keys(&self, player: usize, button: &str, words: Words) -> String {
        let mut labels: Vec<&str> = self.keys_of(player, button).map(key_label).collect();
        if labels.contains(&"Enter") {
            labels.retain(|label| *label != "NumpadEnter");
        }
        for label in &mut labels {
            *label = match *label {
                "Space" => words.get("key_space"),
                "Enter" => words.get("key_enter"),
                other => other,
            };
        }
        sort_by_key(&mut labels, |label| label.len());
        labels.join(", ")
    }

    /// The name of the button that one on a pad acts as.
    fn acts_as<'a>(&'a self, pad_button: &'a str) -> &'a str {
        self.pad.get(pad_button).map_or(pad_button, String::as_str)
    }

    /// The name of the pad's button that acts as this one.
    pub(super) fn pad_button_of(&self, button: &str) -> Option<&'static str> {
        Button::NAMES.iter().map(|&(name, _)| name).find(|name| self.acts_as(name) == button)
    }

    /// Makes a pad's button act as `button`. It changes places with the one that did, so none is ever out of reach. It
    /// changes nothing, and returns false, if one that the menus need would go to a button that the pad may not have.
    pub(super) fn bind_pad(&mut self, button: &str, pad_button: &str) -> bool {
        if let Some(previous) = self.pad_button_of(button) {
            let displaced = self.acts_as(pad_button);
            if displaced != button && NEEDED_BUTTONS.contains(&displaced) && UNCOMMON_PAD_BUTTONS.contains(&previous) {
                return false;
            }
            self.pad.insert(previous.into(), displaced.into());
        }
        self.pad.insert(pad_button.into(), button.into());
        self.pad.retain(|pad_button, button| pad_button != button);
        true
    }

    /// Turns what the pads really hold into the buttons that they act as.
    pub(super) fn remap_pads(&self, pads: Input) -> Input {
        let mut input = Input::NONE;
        for player in 0..Input::MAX_PLAYERS {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn no_run_of_bindings_leaves_the_menus_without_a_key() {
        let mut rng = Rng::new(5);
        for _ in 0..100 {
            let mut settings = Settings::default();
            for _ in 0..40 {
                let (button, _) = Button::NAMES[rng.range(0..=11) as usize];
                let (key, ..) = STOCK_KEYS[rng.range(0..=25) as usize];
                let player = rng.range(0..=1) as usize;
                let is_bound = settings.bind_key(player, button, key);
                assert_eq!(settings.keys_of(player, button).any(|own| own == key), is_bound);
                assert!(NEEDED_BUTTONS.iter().all(|needed| settings.keys_of(0, needed).next().is_some()));
            }
        }
    }

    #[test]
    fn the_pause_key_and_button_cannot_be_given_to_one_that_has_none_to_give_back() {
        let mut settings = Settings::default();
        assert!(!settings.bind_key(1, "start", "Enter"));
        assert!(!settings.bind_pad("l", "start"));
        assert_eq!(settings, Settings::default());

        assert!(settings.bind_key(0, "a", "Enter"));
        assert_eq!(settings.describe_keys(0, "start", crate::import::starter_rom().words(0)), "Z, NumpadEnter");
    }

    #[test]
    fn a_stored_file_with_no_pause_key_gets_one_back() {
        let mut settings: Settings = serde_json::from_str(r#"{"keys": {"Enter": [0, "a"]}}"#).unwrap();
        settings.restore_needed_keys();
        let rom = crate::import::starter_rom();
        assert_eq!(["start", "a"].map(|button| settings.describe_keys(0, button, rom.words(0))), ["Enter", "Z, Space"]);
    }
}
