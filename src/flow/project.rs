//! The words and colours of the stock screens, which a project's manifest may replace.

use crate::kit::Skin;
use crate::rom::Project;

/// The stock screens' words, under the names by which a manifest replaces them.
pub(crate) const WORDS: [(&str, &str); 18] = [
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
];

impl Project {
    /// Returns the stock colours, with any that the manifest sets in their places.
    pub(super) fn skin(&self) -> Skin {
        Skin {
            ink: self.colors.ink.unwrap_or(Skin::STOCK.ink),
            paper: self.colors.paper.unwrap_or(Skin::STOCK.paper),
            accent: self.colors.accent.unwrap_or(Skin::STOCK.accent),
        }
    }

    /// Returns the manifest's text for one of the [`WORDS`], or else the stock text.
    pub(super) fn word(&self, name: &'static str) -> &str {
        if let Some(own) = self.words.get(name) {
            return own;
        }
        match WORDS.iter().find(|(known, _)| *known == name) {
            Some((_, stock)) => stock,
            None => name,
        }
    }
}
