//! The cartridge: everything that a game reads and nothing that it changes.

mod builder;
mod scenery;

use std::sync::Arc;

pub use builder::RomBuilder;
pub(crate) use scenery::{Scenery, SceneryLayer, SceneryShelf};

use crate::level::Level;
use crate::math::{Name, Point};
use crate::ppu::{Art, Picture, Plane, Profile};

/// A game's level, pictures and profile. Cloning is cheap.
///
/// Get one from [`load`](crate::load) or [`starter_rom`](crate::starter_rom), or build one in code with [`RomBuilder`].
#[derive(Clone)]
pub struct Rom(Arc<Contents>);

#[derive(Clone)]
pub(crate) struct Contents {
    pub title: String,
    pub profile: Profile,
    /// Map pixels to a screen pixel.
    pub shrink: i32,
    pub art: Arc<Art>,
    /// Sorted by name.
    pub pictures: Vec<(Name, Picture)>,
    pub tile_maps: Vec<(Name, Arc<Plane>)>,
    pub level: Arc<Level>,
    /// One for each area of the level.
    pub scenery: Arc<[SceneryShelf]>,
}

impl Rom {
    /// The game's name, for its window.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The machine that the game runs on.
    pub fn profile(&self) -> &Profile {
        &self.0.profile
    }

    /// How many map pixels make one screen pixel. It is 1 unless the map's tiles are too large for the screen.
    pub fn shrink(&self) -> i32 {
        self.0.shrink
    }

    /// How much of the level the screen shows, in map pixels.
    pub fn view_size(&self) -> Point {
        self.0.profile.screen() * self.0.shrink
    }

    /// Collision, spawns and properties.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// The picture of this name: a stock sprite, a tile with that class, or one named in a [`RomBuilder`].
    pub fn picture(&self, name: impl Into<Name>) -> Option<Picture> {
        let name = name.into();
        self.0.pictures.binary_search_by_key(&name, |&(key, _)| key).ok().map(|index| self.0.pictures[index].1)
    }

    /// A picture's width and height in screen pixels.
    pub fn picture_size(&self, picture: Picture) -> Point {
        self.0.art.size(picture)
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.0
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rom").field("title", &self.0.title).field("profile", &self.0.profile).finish_non_exhaustive()
    }
}
