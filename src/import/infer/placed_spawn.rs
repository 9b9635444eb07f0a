//! A spawn that still remembers where it came from, as the importer passes it from step to step.

use super::finding::Inference;
use crate::import::log::Place;
use crate::kit::vocabulary::{Class, scaled};
use crate::level::Spawn;
use crate::math::{Point, Rect};

/// A spawn in its own map's pixels, before the map is given its position in the level.
pub(in crate::import) struct PlacedSpawn {
    pub spawn: Spawn,
    /// Where it was written in the map's file, for warnings.
    pub place: Place,
    /// The rule that decided its class.
    pub rule: Inference,
    /// What the kit knows of its class, if that is a stock one.
    pub stock: Option<&'static Class>,
}

impl PlacedSpawn {
    /// Returns whether it marks where the hero starts.
    pub(in crate::import) fn is_player(&self) -> bool {
        self.spawn.class == "player"
    }

    pub(super) fn is_enemy(&self) -> bool {
        self.stock.is_some_and(|class| class.kind.is_enemy())
    }

    /// Returns whether it blocks other actors when the level starts, as a crate or a closed gate does.
    pub(super) fn starts_solid(&self) -> bool {
        self.stock.is_some_and(|class| class.starts_solid(&self.spawn.properties))
    }
}

/// Returns the box of a hero who wears a stranger's figure. Its sword or its cape must not keep him out of a shaft that
/// is one tile wide.
pub(super) fn body_of_figure(figure: Rect, tile: i32) -> Rect {
    Rect::standing_at(figure.feet(), Point::new(figure.w.min(scaled(tile, 13)), figure.h))
}
