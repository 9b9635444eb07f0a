//! The decisions about one map, as plain data.

use crate::import::infer::finding::Finding;
use crate::import::infer::role::{Role, Verdict};
use crate::import::map::Map;
use crate::level::View;

/// One way to understand a map: from where it is seen, and what each of its tiles and objects is to the game.
#[derive(Clone, Debug)]
pub(in crate::import) struct Reading {
    pub view: View,
    /// There is one for each of the map's layers, in the same order.
    pub layers: Vec<LayerReading>,
    /// The decisions in words, for the report.
    pub findings: Vec<Finding>,
}

/// The decisions about one layer.
#[derive(Clone, Debug, Default)]
pub(in crate::import) struct LayerReading {
    /// Whether the layer is drawn in play. A hidden layer still collides.
    pub shown: bool,
    /// There is one for each of the layer's items. The items of a tile layer are the different tiles that it uses, and
    /// those of an object layer are its objects.
    pub verdicts: Vec<Verdict>,
}

impl Reading {
    /// Makes a reading in which nothing has been decided yet.
    pub(super) fn blank(map: &Map) -> Self {
        Self { view: View::Side, layers: vec![LayerReading::default(); map.layers.len()], findings: Vec::new() }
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
