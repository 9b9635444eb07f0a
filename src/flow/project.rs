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
    /// The stock colours, with any that the manifest sets in their places.
    pub(super) fn skin(&self) -> Skin {
        Skin {
            ink: self.colors.ink.unwrap_or(Skin::STOCK.ink),
            paper: self.colors.paper.unwrap_or(Skin::STOCK.paper),
            accent: self.colors.accent.unwrap_or(Skin::STOCK.accent),
        }
    }

    pub(super) fn word(&self, name: &'static str) -> &str {
        let stock = WORDS.iter().find(|(known, _)| *known == name).map_or(name, |(_, word)| word);
        self.words.get(name).map_or(stock, String::as_str)
    }
}
