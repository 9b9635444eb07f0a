//! The scenery that a console has baked.
//!
//! This is a cache and nothing more: [`SceneryCache::get`] always gives the same scenery, sooner or later. It is no part
//! of the state. The frontend's streamer shares it, and fills it from another thread before the camera gets there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::rom::{AreaScenery, Rom, Scenery};

/// The place for one area's scenery.
pub(crate) struct CachedArea {
    source: Arc<AreaScenery>,
    held: Mutex<Option<Arc<Scenery>>>,
}

impl CachedArea {
    fn lock(&self) -> MutexGuard<'_, Option<Arc<Scenery>>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scenery. This bakes it if nobody has, or waits for the thread that is baking it.
    pub(crate) fn get(&self) -> Arc<Scenery> {
        self.lock().get_or_insert_with(|| self.source.load()).clone()
    }

    /// Whether the scenery can be had at once.
    pub(crate) fn is_ready(&self) -> bool {
        self.source.is_baked() || self.lock().is_some()
    }

    /// Frees the scenery's memory.
    pub(crate) fn evict(&self) {
        // It is taken out first, so that nobody waits for the lock while the memory is freed.
        let scenery = self.lock().take();
        drop(scenery);
    }
}

/// A place for the scenery of each area of each level of one ROM. Clones share it.
#[derive(Clone)]
pub(crate) struct SceneryCache {
    levels: Arc<[Vec<CachedArea>]>,
}

impl SceneryCache {
    pub(super) fn new(rom: &Rom) -> Self {
        let empty = |source: &Arc<AreaScenery>| CachedArea { source: source.clone(), held: Mutex::new(None) };
        Self { levels: rom.contents().stages.iter().map(|stage| stage.scenery.iter().map(empty).collect()).collect() }
    }

    /// The areas of a level, in the level's own order.
    pub(crate) fn level(&self, number: usize) -> &[CachedArea] {
        &self.levels[number]
    }

    /// The scenery of an area of the level that `rom` is open at.
    pub(super) fn get(&self, rom: &Rom, area: usize) -> Arc<Scenery> {
        self.level(rom.level_number())[area].get()
    }
}
