//! How a level looks, as opposed to how it plays.
//!
//! Scenery is the tiles and pictures of a map, baked into regular grids for the renderer. No rule reads it. A large game
//! has more than should be in memory at once, so for most maps the ROM holds only the means to bake it, and each
//! console keeps a cache of what it has baked.

use std::sync::Arc;

use crate::math::{Fx, Name, Point, Vec2};
use crate::ppu::{Blend, Color, Plane};

/// A layer of a map, baked into a regular grid.
pub(crate) struct SceneryLayer {
    pub name: Name,
    pub plane: Arc<Plane>,
    /// Where the plane's pixel 0,0 lies, in screen pixels from the map's.
    pub offset: Point,
    pub parallax: Vec2,
    pub wrap_x: bool,
    pub wrap_y: bool,
    pub blend: Blend,
    /// Whether its cells are the terrain's pieces, and vanish with them.
    pub pieces: bool,
}

impl SceneryLayer {
    /// Whether it stays within its map, rather than spreading over whatever the screen shows.
    pub(crate) fn is_fixed(&self) -> bool {
        self.parallax == Vec2::new(Fx::ONE, Fx::ONE) && !self.wrap_x && !self.wrap_y
    }
}

/// The look of one map. The game's rules never read it.
#[derive(Default)]
pub(crate) struct Scenery {
    /// From the back.
    pub layers: Vec<SceneryLayer>,
    /// How many of them lie behind the actors.
    pub behind: usize,
    pub backdrop: Option<Color>,
    /// In the map's pixels.
    pub parallax_origin: Point,
    pub bytes: usize,
}

/// How many layers a map's scenery has.
#[derive(Clone, Copy, Default)]
pub(crate) struct LayerCounts {
    /// Those that stay within their map.
    pub fixed: usize,
    /// Those that spread over the screen, and are shown only for the map that fills most of it.
    pub spreading: usize,
}

impl Scenery {
    pub(crate) fn layer_counts(&self) -> LayerCounts {
        let fixed = self.layers.iter().filter(|layer| layer.is_fixed()).count();
        LayerCounts { fixed, spreading: self.layers.len() - fixed }
    }
}

/// Bakes one map's scenery. It gives the same every time.
pub(crate) trait Baker: Send + Sync {
    fn bake(&self) -> Scenery;

    /// Does the work of the next [`bake`](Self::bake) now, and holds the result until then.
    #[cfg(desktop)]
    fn bake_ahead(&self);

    fn has_baked_ahead(&self) -> bool;
}

enum Supply {
    Baked(Arc<Scenery>),
    OnDemand(Box<dyn Baker>),
}

/// The scenery of one area of a level, or the means to bake it.
pub(crate) struct AreaScenery {
    /// Where the map's pixel 0,0 lies in the level.
    pub origin: Point,
    pub layers: LayerCounts,
    supply: Supply,
}

impl AreaScenery {
    pub(crate) fn baked(origin: Point, scenery: Scenery) -> Self {
        Self { origin, layers: scenery.layer_counts(), supply: Supply::Baked(Arc::new(scenery)) }
    }

    pub(crate) fn on_demand(origin: Point, layers: LayerCounts, baker: Box<dyn Baker>) -> Self {
        Self { origin, layers, supply: Supply::OnDemand(baker) }
    }

    /// Whether [`load`](Self::load) would be quick.
    pub(crate) fn is_baked(&self) -> bool {
        match &self.supply {
            Supply::Baked(_) => true,
            Supply::OnDemand(baker) => baker.has_baked_ahead(),
        }
    }

    /// Makes the next [`load`](Self::load) quick.
    #[cfg(desktop)]
    pub(crate) fn bake_ahead(&self) {
        if let Supply::OnDemand(baker) = &self.supply {
            baker.bake_ahead();
        }
    }

    pub(crate) fn load(&self) -> Arc<Scenery> {
        match &self.supply {
            Supply::Baked(scenery) => scenery.clone(),
            Supply::OnDemand(baker) => Arc::new(baker.bake()),
        }
    }
}
