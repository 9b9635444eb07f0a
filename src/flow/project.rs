use std::collections::BTreeMap;

use crate::kit::{Platformer, Skin};
use crate::math::Name;
use crate::ppu::Bitmap;
use crate::rom::Rom;
use crate::script::Scripts;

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

/// What a manifest says of a game, apart from its levels, pictures and sounds.
pub(crate) struct Project {
    pub has_menus: bool,
    /// Whether Start pauses, rather than being left to scripts.
    pub pauses: bool,
    pub has_tools: bool,
    /// What its saves are filed under. Empty for a bare map, which has none.
    pub id: String,
    /// How many of the ROM's levels are for playing, and their titles.
    pub levels: usize,
    pub titles: Vec<String>,
    /// The level that is shown behind the menus.
    pub backdrop: Option<usize>,
    pub icon: Option<Bitmap>,
    pub logo: Name,
    pub menu_music: Name,
    pub ending_music: Name,
    /// 0 for no end of them.
    pub lives: u32,
    pub credits: String,
    pub skin: Skin,
    pub words: BTreeMap<String, String>,
    pub scripts: Option<Scripts>,
}

impl Project {
    pub(crate) const BARE: Self = Self {
        has_menus: false,
        pauses: true,
        has_tools: true,
        id: String::new(),
        levels: 1,
        titles: Vec::new(),
        backdrop: None,
        icon: None,
        logo: Name::new(""),
        menu_music: Name::new(""),
        ending_music: Name::new(""),
        lives: 0,
        credits: String::new(),
        skin: Skin::STOCK,
        words: BTreeMap::new(),
        scripts: None,
    };

    pub(crate) fn of(rom: &Rom) -> &Self {
        rom.contents().project.as_ref().and_then(|project| project.downcast_ref()).unwrap_or(const { &Self::BARE })
    }

    pub(crate) fn platformer(&self, rom: &Rom) -> Platformer {
        self.scripts.as_ref().map_or_else(|| Platformer::new(rom), |scripts| scripts.platformer(rom))
    }

    pub(super) fn word(&self, name: &'static str) -> &str {
        let stock = WORDS.iter().find(|(known, _)| *known == name).map_or(name, |(_, word)| word);
        self.words.get(name).map_or(stock, String::as_str)
    }
}
