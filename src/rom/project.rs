//! What a manifest says of a game, apart from its levels, pictures and sounds.
//!
//! The importer fills it in. `flow` reads it to build the menus, and the frontend to know which keys and tools to offer.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Language, Scripts};
use crate::input::Button;
use crate::math::{Name, Point};
use crate::ppu::{Bitmap, Color};

/// The colours of the status bar, messages and menus, where a game has its own.
#[derive(Clone, Copy)]
pub(crate) struct MenuColors {
    pub ink: Option<Color>,
    pub paper: Option<Color>,
    pub accent: Option<Color>,
}

/// A game's settings. A bare map, or a ROM that is made in code, has [`Project::BARE`].
#[derive(Clone)]
pub(crate) struct Project {
    /// The name that its saves are filed under. It is empty for a bare map.
    pub id: String,
    pub has_menus: bool,
    /// How many levels follow one another even if it has none.
    pub levels_in_order: usize,
    /// Whether Start pauses, rather than being left to scripts.
    pub pauses: bool,
    /// Whether players get rewind, save states, the viewers and the console.
    pub has_tools: bool,
    /// The address of the relay through which it is played online.
    pub relay: Option<String>,
    /// Whether it is the timing lab, which has keys of its own and must run at true speed.
    pub is_lab: bool,
    /// Whether it is a folder of maps with no manifest. It opens on a list of them, from which any can be played.
    pub is_folder: bool,
    /// How many of the ROM's levels are for playing.
    pub levels: usize,
    /// The level that is shown behind the menus.
    pub backdrop: Option<usize>,
    pub icon: Option<Bitmap>,
    pub logo: Name,
    pub menu_music: Name,
    pub ending_music: Name,
    /// How many lives a player has. With 0 they never run out.
    pub lives: u32,
    pub credits: String,
    pub colors: MenuColors,
    /// The game's own words for the stock screens, by their keys in the manifest.
    pub words: BTreeMap<String, String>,
    /// It is empty for a game that has only the language that it is written in.
    pub languages: Vec<Language>,
    /// How many save slots the title screen offers. With 0, a game that saves still has one.
    pub slots: u8,
    /// Whether the pause menu leads to the map screen, in a level of several maps.
    pub has_map: bool,
    /// The button that opens the map screen straight from the level.
    pub map_button: Option<Button>,
    /// Whether a new player is told the keys.
    pub shows_keys: bool,
    /// Each file of an outline font with its size in pixels, which a web export needs to draw it beforehand.
    pub outline_fonts: Vec<(PathBuf, i32)>,
    pub scripts: Option<Arc<Scripts>>,
}

impl Project {
    pub(crate) const BARE: Self = Self {
        id: String::new(),
        has_menus: false,
        levels_in_order: 0,
        pauses: true,
        has_tools: true,
        relay: None,
        is_lab: false,
        is_folder: false,
        levels: 1,
        backdrop: None,
        icon: None,
        logo: Name::new(""),
        menu_music: Name::new(""),
        ending_music: Name::new(""),
        lives: 0,
        credits: String::new(),
        colors: MenuColors { ink: None, paper: None, accent: None },
        words: BTreeMap::new(),
        languages: Vec::new(),
        slots: 0,
        has_map: true,
        map_button: None,
        shows_keys: true,
        outline_fonts: Vec::new(),
        scripts: None,
    };

    pub(crate) const MAX_SLOTS: u8 = 9;

    /// The list of a folder's levels has this many columns and rows of thumbnails.
    pub(crate) const GALLERY: Point = Point::new(3, 2);

    /// Returns the size of a thumbnail on a screen. The rest is for the heading, the names and the times.
    pub(crate) fn thumbnail_size(screen: Point) -> Point {
        let width = (screen.x * 2 / 7).min(screen.y * 4 / 9).max(1);
        Point::new(width, (width * 9 / 16).max(1))
    }

    /// Returns the name of the layer that shows a level's thumbnail. It does not allocate.
    pub(crate) fn thumbnail(level: usize) -> Name {
        let digit = |place: usize| b'0' + (level / place % 10) as u8;
        Name::new(str::from_utf8(&[b'#', digit(100), digit(10), digit(1)]).unwrap_or_default())
    }

    /// Whether the game has no manifest of its own.
    pub(crate) fn is_bare(&self) -> bool {
        self.id.is_empty()
    }
}
