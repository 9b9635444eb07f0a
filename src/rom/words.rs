//! The words that a player sees, and their translations.
//!
//! The engine's own words go by keys, which never change. A game's texts go by themselves, as its author wrote them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::Rom;

/// The engine's words, under the keys by which a game replaces them.
pub(crate) const WORDS: &[(&str, &str)] = &[
    ("start", "Start"),
    ("continue", "Continue"),
    ("levels", "Levels"),
    ("options", "Options"),
    ("credits", "Credits"),
    ("quit", "Quit"),
    ("paused", "Paused"),
    ("resume", "Resume"),
    ("restart", "Restart level"),
    ("leave", "Back to title"),
    ("clear", "Level clear!"),
    ("coins", "Coins"),
    ("time", "Time"),
    ("best", "Best"),
    ("record", "New record!"),
    ("game_over", "Game over"),
    ("retry", "Try again"),
    ("the_end", "Thanks for playing!"),
    ("next", "Next"),
    ("play_again", "Start: play again"),
    ("look", "Arrows look, Select returns"),
    ("new_game", "New game"),
    ("slots", "Choose a slot"),
    ("empty_slot", "Empty"),
    ("erase", "Erase"),
    ("erase_question", "Erase this slot?"),
    ("yes", "Yes"),
    ("no", "No"),
    ("back", "Back"),
    ("map", "Map"),
    ("rooms", "Rooms"),
    ("language", "Language"),
    ("saved", "Saved"),
    ("move", "Move"),
    ("jump", "Jump"),
    ("attack", "Attack"),
    ("shoot", "Shoot"),
    ("run", "Run"),
    ("dash", "Dash"),
    ("crouch", "Crouch"),
    ("pause", "Pause"),
    ("all_keys", "F1 lists all keys"),
    ("music", "Music"),
    ("effects", "Effects"),
    ("fullscreen", "Fullscreen"),
    ("scaling", "Scaling"),
    ("crt", "CRT look"),
    ("flicker", "Sprite flicker"),
    ("speed", "Game speed"),
    ("rumble", "Rumble"),
    ("run_ahead", "Run-ahead"),
    ("keys_1", "Player 1's keys"),
    ("keys_2", "Player 2's keys"),
    ("pad", "Pad buttons"),
    ("reset", "Reset the controls"),
    ("correct", "Correct this level"),
    ("on", "on"),
    ("off", "off"),
    ("muted", "muted"),
    ("crisp", "crisp"),
    ("fit", "fit"),
    ("stretch", "stretch"),
    ("press_one", "press one"),
    ("needed", "Menus need that one"),
    ("button_up", "UP"),
    ("button_down", "DOWN"),
    ("button_left", "LEFT"),
    ("button_right", "RIGHT"),
    ("button_a", "A (jump)"),
    ("button_b", "B (run)"),
    ("button_x", "X (dash)"),
    ("button_y", "Y"),
    ("button_l", "L"),
    ("button_r", "R"),
    ("button_start", "START"),
    ("button_select", "SELECT"),
    ("pad_south", "south"),
    ("pad_west", "west"),
    ("pad_east", "east"),
    ("pad_north", "north"),
    ("pad_up", "up"),
    ("pad_down", "down"),
    ("pad_left", "left"),
    ("pad_right", "right"),
    ("key_arrows", "Arrows"),
    ("key_space", "Space"),
    ("key_enter", "Enter"),
    ("no_key", "(no key)"),
    ("help_play", "Play"),
    ("help_a", "A: jump, choose"),
    ("help_b", "B: run, shoot, back"),
    ("help_x", "X: dash"),
    ("help_start", "Start: pause, options"),
    ("help_select", "Select: look round"),
    ("help_player_2", "Player 2 moves"),
    ("help_window", "Window"),
    ("help_options", "Options and controls"),
    ("help_restart", "Restart a bare map"),
    ("help_correct", "Fix a wrong guess"),
    ("help_mute", "Mute"),
    ("help_screenshot", "Screenshot"),
    ("help_quit", "Close, quit"),
    ("sound_on", "Sound on"),
    ("sound_off", "Sound off"),
    ("flicker_on", "Sprite cap on"),
    ("flicker_off", "Sprite cap off"),
    ("leave_again", "Press Esc again to leave"),
    ("online", "Play online"),
    ("host_game", "Host a game"),
    ("host_race", "Host a race"),
    ("join", "Join a game"),
    ("your_name", "Your name"),
    ("players_here", "Players here"),
    ("input_delay", "Input delay"),
    ("address", "Address"),
    ("code", "Code"),
    ("done", "Done"),
    ("connecting", "Connecting…"),
    ("loading", "loading"),
    ("watching", "watching"),
    ("away", "away"),
    ("waiting", "Waiting for players"),
    ("wait_for_host", "Wait for the host"),
    ("leave_room", "Leave the room"),
    ("joined", "has joined"),
    ("left", "has left"),
    ("off_online", "That is off in a game online"),
    ("winner", "Winner: player"),
];

/// One of a game's languages.
#[derive(Clone, Default)]
pub(crate) struct Language {
    /// What saves and `--language` call it, such as `fr`.
    pub code: String,
    /// What the menus call it.
    pub name: String,
    pub file: Option<PathBuf>,
    /// Its text for each of the [`WORDS`] that it has.
    pub words: BTreeMap<String, String>,
    /// Its text for each of the game's own. A key that has accents is here both composed and decomposed.
    pub texts: BTreeMap<String, String>,
}

/// The words of a game in one of its languages.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    own: &'a BTreeMap<String, String>,
    language: Option<&'a Language>,
}

impl Rom {
    /// Returns the words of the language with this number. The first is the one that a game starts in.
    #[doc(hidden)]
    pub fn words(&self, language: usize) -> Words<'_> {
        let project = &self.contents.project;
        Words { own: &project.words, language: project.languages.get(language) }
    }

    /// Returns the file that a language was read from.
    #[doc(hidden)]
    pub fn language_file(&self, code: &str) -> Option<&Path> {
        self.contents.project.languages.iter().find(|language| language.code == code)?.file.as_deref()
    }

    /// Lists the codes of the game's languages.
    #[doc(hidden)]
    pub fn language_codes(&self) -> impl Iterator<Item = &str> + Clone {
        self.contents.project.languages.iter().map(|language| language.code.as_str())
    }
}

impl<'a> Words<'a> {
    /// Returns one of the engine's words: the language's, or else the manifest's, or else the stock one.
    pub fn get(self, key: &'a str) -> &'a str {
        let translated = self.language.and_then(|language| language.words.get(key));
        if let Some(word) = translated.or(self.own.get(key)) {
            return word;
        }
        WORDS.iter().find(|(known, _)| *known == key).map_or(key, |(_, stock)| stock)
    }

    /// Returns the translation of one of the game's texts, or the text itself if it has none.
    pub fn translate<'t>(self, text: &'t str) -> &'t str
    where
        'a: 't,
    {
        self.language.and_then(|language| language.texts.get(text.trim())).map_or(text, String::as_str)
    }

    pub(crate) fn language_name(self) -> &'a str {
        self.language.map_or("", |language| &language.name)
    }
}
