//! What is to be baked, and what is to be left out.

use crate::import::map::{Layer, Map};
use crate::level::Matter;
use crate::math::Rect;
use crate::ppu::Color;

/// What becomes of a tile or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::import) enum Treatment {
    /// It is drawn with the rest of its layer.
    #[default]
    Scenery,
    /// It goes on a layer of its own, whose cells can vanish.
    Piece,
    /// It is left out, as when it has become an actor.
    Omitted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::import) struct LayerPlan {
    pub shown: bool,
    /// There is one for each of the layer's used tiles, or each of its objects.
    pub treatments: Vec<Treatment>,
}

/// What to bake of each layer, and at what size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::import) struct Plan {
    pub shrink: i32,
    pub layers: Vec<LayerPlan>,
    /// How many layers lie behind the actors.
    pub layers_behind_actors: usize,
    /// The colour behind all layers, if it is not to be the usual one.
    pub backdrop: Option<Color>,
    /// The boxes that are to be painted as water, in front of the actors.
    pub water: Vec<Rect>,
    /// The boxes that are to be painted with stock tiles, just behind the actors.
    pub stock_terrain: Vec<(Rect, Matter)>,
}

impl Plan {
    /// The map as Tiled shows it.
    pub(in crate::import) fn as_drawn(map: &Map, with_objects: bool) -> Self {
        let layer = |layer: &Layer| LayerPlan {
            shown: layer.visible && (with_objects || layer.objects().is_empty()),
            treatments: Vec::new(),
        };
        Self {
            shrink: 1,
            layers: map.layers.iter().map(layer).collect(),
            layers_behind_actors: map.layers.len(),
            backdrop: map.background,
            water: Vec::new(),
            stock_terrain: Vec::new(),
        }
    }
}
