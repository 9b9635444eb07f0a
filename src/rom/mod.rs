//! The cartridge: everything that a game reads, and nothing that it changes.
//!
//! The importer fills a [`RomBuilder`], and the finished [`Rom`] is shared by every console, snapshot and thread. A ROM
//! may have many levels. Each `Rom` value is *open at* one of them, which is the one that [`Rom::level`] gives.
//!
//! A large project's ROM may hold only its first level, with a [`LevelSupply`] that loads the others when they are asked for.

mod animation;
mod builder;
mod chart;
mod digest;
mod project;
mod scenery;
mod scripts;
mod text;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use animation::Clip;
pub use builder::RomBuilder;
pub(crate) use chart::{Chart, ChartRoom};
pub(crate) use project::Project;
pub(crate) use scenery::{AreaScenery, Baker, LayerCounts, Scenery, SceneryLayer};
pub(crate) use scripts::{Mention, Mentioned, SCREENS, Script, ScriptFunction, ScriptedClass, Scripts};
pub use text::paragraphs;
pub use words::Words;
pub(crate) use words::{Language, WORDS};

use crate::apu::Bank;
use crate::level::Level;
use crate::math::{Name, Point, Rect};
use crate::ppu::{Art, Font, Picture, Plane, Profile};
use crate::rules::RulesVersion;

/// A game's levels, pictures, sounds and profile, open at one of those levels. Cloning is cheap.
///
/// Get one from [`load`](crate::load) or [`starter_rom`](crate::starter_rom), or build one in code with [`RomBuilder`].
#[derive(Clone)]
pub struct Rom {
    contents: Arc<Contents>,
    stage: usize,
}

/// A level with its name, its scenery and its sprites.
#[derive(Clone, Default)]
pub(crate) struct Stage {
    pub name: String,
    /// What the menus call it. It is empty if its map has no title.
    pub title: String,
    /// Why it could not be loaded, if it was left to a [`LevelSupply`] and has turned out to be broken.
    pub failure: Option<String>,
    pub level: Arc<Level>,
    /// There is one for each area of the level.
    pub scenery: Vec<Arc<AreaScenery>>,
    /// Each level has its own, since its tiles can take the places of stock sprites.
    pub pictures: BTreeMap<Name, Picture>,
    /// An empty grid of tiles, in which those that the game has set are shown.
    pub blank: Option<Arc<Plane>>,
    /// How many map pixels make one screen pixel, if that is not 1.
    pub shrink: Option<i32>,
    /// The level that each of its goals leads to, by what the goal's `map` property says.
    pub next_levels: BTreeMap<String, usize>,
    pub chart: Chart,
}

/// Gives the levels that were not loaded with the ROM. It gives the same whenever it is asked, but the first time is slow.
pub(crate) trait LevelSupply: Send + Sync {
    /// Returns a cartridge that has all that the levels share, and this level as its only stage.
    fn level(&self, number: usize) -> &Contents;

    /// Returns the same if it can be had at once.
    fn loaded(&self, number: usize) -> Option<&Contents>;

    fn title(&self, number: usize) -> &str;
}

#[derive(Clone)]
pub(crate) struct Contents {
    pub title: String,
    pub profile: Profile,
    pub art: Arc<Art>,
    pub hitboxes: BTreeMap<Picture, Rect>,
    pub clips: BTreeMap<Picture, Clip>,
    pub tile_maps: Vec<(Name, Arc<Plane>)>,
    pub font: Arc<Font>,
    pub sounds: Bank,
    /// There is at least one. If there is a `supply`, those after the first have nothing but their names.
    pub stages: Vec<Stage>,
    pub supply: Option<Arc<dyn LevelSupply>>,
    pub project: Project,
    pub rules: RulesVersion,
    /// A hash of the files that it was made from.
    pub fingerprint: u64,
    /// The player's corrections that it was made with, as their files, by the names of their maps.
    pub corrections: BTreeMap<String, String>,
}

impl Rom {
    /// The game's name, for its window.
    pub fn title(&self) -> &str {
        &self.contents.title
    }

    /// What its saves are filed under: the id of its project, or else its title.
    #[doc(hidden)]
    pub fn id(&self) -> &str {
        if self.project().id.is_empty() { self.title() } else { &self.project().id }
    }

    /// The machine that the game runs on.
    pub fn profile(&self) -> &Profile {
        &self.contents.profile
    }

    /// The version of the rules that it was imported under, and plays under.
    pub fn rules(&self) -> RulesVersion {
        self.contents.rules
    }

    /// How many map pixels make one screen pixel. It is 1 unless the map's tiles are too large for the screen.
    pub fn shrink(&self) -> i32 {
        self.stage().shrink.unwrap_or(1)
    }

    /// How much of the level the screen shows, in map pixels.
    pub fn view_size(&self) -> Point {
        self.contents.profile.screen() * self.shrink()
    }

    /// The collision, spawns and properties of the level that it is open at.
    pub fn level(&self) -> &Level {
        &self.stage().level
    }

    /// The names of its levels: their files' names without the endings.
    pub fn level_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.contents.stages.iter().map(|stage| stage.name.as_str())
    }

    /// Which of its levels it is open at, counting from 0.
    pub fn level_number(&self) -> usize {
        self.stage
    }

    /// The same cartridge, open at another level.
    pub fn at_level(&self, number: usize) -> Option<Self> {
        (number < self.contents.stages.len()).then(|| Self { contents: self.contents.clone(), stage: number })
    }

    /// The picture of this name: a stock sprite, a project's, a tile with that class, or one named in a [`RomBuilder`].
    pub fn picture(&self, name: impl Into<Name>) -> Option<Picture> {
        self.stage().pictures.get(&name.into()).copied()
    }

    /// A picture's width and height in screen pixels.
    pub fn picture_size(&self, picture: Picture) -> Point {
        self.contents().art.size(picture)
    }

    /// The part of a picture that its artist marked as the body, in map pixels.
    pub fn hitbox(&self, picture: Picture) -> Option<Rect> {
        self.contents().hitboxes.get(&picture).copied()
    }

    /// Whether the game has an effect of this name.
    #[doc(hidden)]
    pub fn has_effect(&self, name: Name) -> bool {
        self.contents.sounds.effects().any(|effect| *effect == name)
    }

    /// The address of the relay that its manifest names.
    #[doc(hidden)]
    pub fn relay(&self) -> Option<&str> {
        self.contents.project.relay.as_deref()
    }

    /// Whether players get the tools, such as the free camera.
    #[doc(hidden)]
    pub fn has_tools(&self) -> bool {
        self.contents.project.has_tools
    }

    /// Whether both come from the same load, whichever levels they are open at.
    #[cfg(desktop)]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
    }

    /// The supply that a level comes from, unless the ROM holds that level itself.
    fn supply_of(&self, level: usize) -> Option<&dyn LevelSupply> {
        self.contents.supply.as_deref().filter(|_| level > 0)
    }

    /// Whether its levels are loaded when they are asked for. Each of those numbers its own pictures, so a snapshot that
    /// was taken with all levels loaded is of no use with it.
    pub(crate) fn loads_levels_on_demand(&self) -> bool {
        self.contents.supply.is_some()
    }

    /// The same cartridge, with levels of these names to follow its only one.
    pub(crate) fn with_supply(&self, names: &[String], supply: Arc<dyn LevelSupply>, fingerprint: u64) -> Self {
        let mut contents = Contents { supply: Some(supply), fingerprint, ..Contents::clone(&self.contents) };
        let empty = Stage::default();
        for name in names {
            contents.stages.push(Stage { name: name.clone(), ..empty.clone() });
        }
        Self { contents: Arc::new(contents), stage: 0 }
    }

    /// All that the level that it is open at can use.
    pub(crate) fn contents(&self) -> &Contents {
        match self.supply_of(self.stage) {
            Some(supply) => supply.level(self.stage),
            None => &self.contents,
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        self.contents.fingerprint
    }

    pub(crate) fn project(&self) -> &Project {
        &self.contents().project
    }

    pub(crate) fn stage(&self) -> &Stage {
        match self.supply_of(self.stage) {
            Some(supply) => &supply.level(self.stage).stages[0],
            None => &self.contents.stages[self.stage],
        }
    }

    /// What the menus call a level, if its map has a title.
    pub(crate) fn level_title(&self, level: usize) -> Option<&str> {
        let stage = self.contents.stages.get(level)?;
        let title = self.supply_of(level).map_or(stage.title.as_str(), |supply| supply.title(level));
        (!title.is_empty()).then_some(title)
    }

    /// The sounds to play a song from. One that a map has brought goes on for a moment after its level has been left.
    pub(crate) fn sounds_with(&self, song: Name) -> &Bank {
        let own = &self.contents().sounds;
        let Some(supply) = self.contents.supply.as_deref().filter(|_| !own.has_song(song)) else { return own };
        let later = (1..self.contents.stages.len()).filter_map(|level| supply.loaded(level));
        later.map(|contents| &contents.sounds).find(|sounds| sounds.has_song(song)).unwrap_or(own)
    }
}

impl std::fmt::Debug for Rom {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Rom").field("title", &self.title()).field("profile", self.profile()).finish_non_exhaustive()
    }
}
