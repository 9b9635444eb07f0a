//! The decisions about one map, as plain data.

use rustc_hash::FxHashMap;

use super::finding::{Finding, Inference};
use super::role::{Role, Verdict};
use crate::import::log::Place;
use crate::import::map::Map;
use crate::level::{Matter, Properties, View};
use crate::math::{Point, Rect};
use crate::ppu::Color;

/// One way to understand a map: from where it is seen, and what each of its tiles and objects is to the game.
#[derive(Clone, Debug)]
pub(in crate::import) struct Reading {
    pub view: View,
    /// There is one for each of the map's layers, in the same order.
    pub layers: Vec<LayerReading>,
    /// The decisions in words, for the report.
    pub findings: Vec<Finding>,
    pub marker_art: MarkerArt,
    /// Whether walls that reach the top of the map go on above it, so that the hero cannot walk on its roof.
    pub closes_roof: bool,
    /// The colour behind a map that names none, if the usual one does not suit its art.
    pub backdrop: Option<Color>,
    /// The water that has no art of its own, and is to be painted.
    pub bare_water: Vec<Rect>,
    /// The other boxes of terrain that are to be painted with stock tiles.
    pub bare_terrain: Vec<(Rect, Matter)>,
}

/// What becomes of the picture of the object or tile that marks the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum MarkerArt {
    /// It is the hero's picture.
    Worn,
    /// It is only for the editor.
    Hidden,
    /// It is a part of the scenery, such as a starting line.
    Kept,
}

/// One of a map's things: an object, or all the cells of a layer that show one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::import) struct Item {
    pub layer: usize,
    /// Its index among the layer's objects, or among the tiles that the layer uses.
    pub index: usize,
}

/// What an actor is given besides its class, where the map said it in another engine's terms.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct Details {
    /// Its box, in place of the object's.
    pub rect: Option<Rect>,
    pub path: Vec<Point>,
    /// These are added to its own.
    pub properties: Properties,
    /// The names of properties that were meant for another engine, and that the kit must not read.
    pub dropped: Vec<&'static str>,
    /// Whether the scenery shows it already, so that it needs no picture.
    pub is_unseen: bool,
}

/// Where the hero starts, and why.
#[derive(Clone, Debug)]
pub(in crate::import) struct Start {
    /// The position of the hero's feet, in the map's pixels.
    pub feet: Point,
    /// The rule that found the marker, or [`Inference::Art`] if no marker was used.
    pub rule: Inference,
    /// Where the marker was written, if it lies so deep in a wall that its author should be told.
    pub buried_marker: Option<Place>,
    /// The explanation for the report, if no marker was used.
    pub finding: Option<Finding>,
}

/// The decisions about one layer.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct LayerReading {
    /// Whether the layer is drawn in play. A hidden layer still collides.
    pub shown: bool,
    /// There is one for each of the layer's items. The items of a tile layer are the different tiles that it uses, and
    /// those of an object layer are its objects.
    pub verdicts: Vec<Verdict>,
    /// The details of those items that have any, by their indices.
    pub details: FxHashMap<usize, Details>,
    /// The cells that a ladder goes through, each with the variant that it collides as, or 0 for none.
    pub hatches: FxHashMap<Point, u32>,
}

impl Reading {
    /// Makes a reading in which nothing has been decided yet.
    pub(super) fn blank(map: &Map) -> Self {
        Self {
            view: View::Side,
            layers: vec![LayerReading::default(); map.layers.len()],
            findings: Vec::new(),
            marker_art: MarkerArt::Worn,
            closes_roof: false,
            backdrop: None,
            bare_water: Vec::new(),
            bare_terrain: Vec::new(),
        }
    }

    pub(super) fn verdict(&self, item: Item) -> Verdict {
        self.layers[item.layer].verdicts[item.index]
    }

    pub(super) fn set(&mut self, item: Item, role: Role, rule: Inference) {
        self.layers[item.layer].verdicts[item.index] = Verdict::new(role, rule);
    }

    pub(super) fn details_mut(&mut self, item: Item) -> &mut Details {
        self.layers[item.layer].details.entry(item.index).or_default()
    }

    /// Returns the verdicts of all layers.
    pub(super) fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.layers.iter().flat_map(|layer| &layer.verdicts).copied()
    }

    pub(super) fn verdicts_mut(&mut self) -> impl Iterator<Item = &mut Verdict> {
        self.layers.iter_mut().flat_map(|layer| &mut layer.verdicts)
    }

    /// Returns whether anything in the map has this role.
    pub(super) fn has_role(&self, role: Role) -> bool {
        self.verdicts().any(|verdict| verdict.role == role)
    }

    /// Returns whether anything in the map is solid terrain.
    pub(super) fn has_ground(&self) -> bool {
        self.layers.iter().any(LayerReading::has_ground)
    }
}

impl LayerReading {
    /// Returns whether anything in the layer is solid terrain.
    pub(super) fn has_ground(&self) -> bool {
        self.verdicts.iter().any(|verdict| verdict.role.is_ground())
    }
}
