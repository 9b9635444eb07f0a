use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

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

type Bake = dyn Fn() -> Scenery + Send + Sync;

/// Holds a map's scenery, or the means to bake it again once it has been let go.
///
/// This is a cache and nothing more: [`get`](Self::get) always gives the same scenery, sooner or later.
pub(crate) struct SceneryShelf {
    /// Where the map's pixel 0,0 lies in the level.
    pub origin: Point,
    held: Mutex<Option<Arc<Scenery>>>,
    bake: Option<Box<Bake>>,
}

impl SceneryShelf {
    pub(crate) fn permanent(origin: Point, scenery: Scenery) -> Self {
        Self { origin, held: Mutex::new(Some(Arc::new(scenery))), bake: None }
    }

    pub(crate) fn streamed(origin: Point, held: Option<Scenery>, bake: Box<Bake>) -> Self {
        Self { origin, held: Mutex::new(held.map(Arc::new)), bake: Some(bake) }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Arc<Scenery>>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Bakes the scenery if nobody has, or waits for whoever is at it.
    pub(crate) fn get(&self) -> Arc<Scenery> {
        let bake = || Arc::new(self.bake.as_ref().map(|bake| bake()).unwrap_or_default());
        self.lock().get_or_insert_with(bake).clone()
    }

    pub(crate) fn is_held(&self) -> bool {
        self.lock().is_some()
    }

    pub(crate) fn let_go(&self) {
        if self.bake.is_some() {
            // Taken first, so that the memory is freed with the lock open.
            let scenery = self.lock().take();
            drop(scenery);
        }
    }
}
