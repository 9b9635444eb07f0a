//! A player's corrections to the importer's guesses about one map.
//!
//! They are kept in a small file beside the map, and never in it, since the map is somebody else's. `file` reads and
//! writes that. `docs/corrections.md` describes it for users.

mod file;

use std::path::{Path, PathBuf};

pub(in crate::import) use file::read;

use super::editors;
use super::infer::Role;
use super::infer::words::terrain_class;
use super::log::quoted;
use crate::kit::vocabulary;
use crate::math::{Name, Point};
use crate::reach::Moves;
use crate::rules::RulesVersion;

/// The corrections to `cave.tmx` are in `cave.corrections.toml`, and those to the level `Cave` of `game.ldtk` in
/// `game.Cave.corrections.toml`.
pub(crate) const ENDING: &str = "corrections.toml";

/// Returns where the corrections to a map are kept.
pub(crate) fn path_beside(map: &Path) -> PathBuf {
    match editors::part_of(map) {
        Some(part) => editors::file_of(map).with_extension(format!("{part}.{ENDING}")),
        None => map.with_extension(ENDING),
    }
}

/// All that a player has said about one map.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Corrections {
    /// Where the hero's feet start, in the map's pixels.
    pub start: Option<Point>,
    pub goal: Option<End>,
    pub hero: HeroChanges,
    /// A later change wins over an earlier one.
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Our flag stands here.
    At(Point),
    /// The level has no end.
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HeroChanges {
    /// How many times as large as the stock hero he is.
    pub size: Option<f64>,
    /// How many times as high he jumps, and as fast he goes, as a hero of that size does.
    pub jump: Option<f64>,
    pub speed: Option<f64>,
    pub double_jump: Option<bool>,
    pub wall_jump: Option<bool>,
}

impl HeroChanges {
    pub(crate) fn changes_moves(self) -> bool {
        Self { size: None, ..self } != Self::default()
    }

    pub(crate) fn applied_to(self, moves: Moves) -> Moves {
        Moves {
            speed: moves.speed * self.speed.unwrap_or(1.0),
            double_jump: self.double_jump.unwrap_or(moves.double_jump),
            wall_jump: self.wall_jump.unwrap_or(moves.wall_jump),
            ..moves.with_higher_jump(self.jump.unwrap_or(1.0))
        }
    }
}

/// Says what some things of one layer are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    pub layer: String,
    pub target: Target,
    pub meaning: Meaning,
}

/// Which of a layer's things a change is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Layer,
    /// Everything that shows a tile, which is named by its tileset and its number there, as in `terrain:12`.
    Tile(String),
    /// Every object with this class, or with no class and this name.
    Kind(String),
    /// The object with this id.
    Object(u32),
    /// The object with this top-left corner, in a map whose objects have no ids.
    ObjectAt(Point),
}

impl Change {
    pub(in crate::import) fn describe_target(&self) -> String {
        let layer = format!("layer {}", quoted(&self.layer));
        match &self.target {
            Target::Layer => layer,
            Target::Tile(name) => format!("the tile {} in {layer}", quoted(name)),
            Target::Kind(label) => format!("the objects {} in {layer}", quoted(label)),
            Target::Object(id) => format!("object {id} in {layer}"),
            Target::ObjectAt(Point { x, y }) => format!("the object at {x},{y} in {layer}"),
        }
    }
}

/// What something is said to be: a class of the vocabulary, `scenery` or `hidden`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Meaning(Name);

impl Meaning {
    pub(crate) fn new(word: &str) -> Option<Self> {
        // The screen's buttons have plainer words for some classes, and those do as well.
        let name = Name::new(match word.trim().to_lowercase().as_str() {
            "enemy" => "walker",
            "lock" => "door",
            "respawn" => "checkpoint",
            "one-way" => "oneway",
            word => word,
        });
        Self::words().any(|known| name == known).then_some(Self(name))
    }

    /// Lists every word that is a meaning.
    fn words() -> impl Iterator<Item = &'static str> {
        let terrain = super::infer::words::TERRAIN.iter().map(|(name, ..)| *name);
        let classes = vocabulary::classes(RulesVersion::NEWEST).map(|class| class.name);
        ["scenery", "hidden"].into_iter().chain(terrain).chain(classes.filter(|name| terrain_class(name).is_none()))
    }

    pub(crate) fn word(&self) -> &str {
        self.0.as_str()
    }

    pub(in crate::import) fn role(self) -> Role {
        match self.word() {
            "scenery" => Role::Scenery,
            "hidden" => Role::Hint,
            word => terrain_class(word).map_or(Role::Actor(self.0), Role::Terrain),
        }
    }
}

impl Corrections {
    /// Adds a change, in place of the earlier ones that it makes pointless.
    pub(crate) fn add(&mut self, change: Change) {
        let is_covered =
            |old: &Change| old.layer == change.layer && (change.target == Target::Layer || old.target == change.target);
        self.changes.retain(|old| !is_covered(old));
        self.changes.push(change);
    }
}
