//! The scenery that a console has baked.
//!
//! This is a cache and nothing more: [`CachedArea::get`] always gives the same scenery, sooner or later. It is no part
//! of the state. The frontend's streamer shares it, and fills it from another thread before the camera gets there.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::rom::{AreaScenery, Rom, Scenery};

/// The place for one area's scenery.
pub(crate) struct CachedArea {
    source: Arc<AreaScenery>,
    /// This is only ever locked for a moment.
    held: Mutex<Option<Arc<Scenery>>>,
    /// This is locked for as long as the scenery is being baked, so that two threads do not both bake it.
    oven: Mutex<()>,
}

impl CachedArea {
    fn held(&self) -> MutexGuard<'_, Option<Arc<Scenery>>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The scenery. This bakes it if nobody has, or waits for the thread that is baking it.
    pub(crate) fn get(&self) -> Arc<Scenery> {
        let _oven = self.oven.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(scenery) = &*self.held() {
            return scenery.clone();
        }
        let scenery = self.source.load();
        *self.held() = Some(scenery.clone());
        scenery
    }

    /// The scenery, if it can be had at once.
    pub(super) fn try_get(&self) -> Option<Arc<Scenery>> {
        let held = self.held().clone();
        held.or_else(|| self.source.is_baked().then(|| self.get()))
    }

    /// Whether the scenery can be had at once.
    pub(crate) fn is_ready(&self) -> bool {
        self.source.is_baked() || self.held().is_some()
    }

    /// Frees the scenery's memory.
    pub(crate) fn evict(&self) {
        // It is taken out first, so that nobody waits for the lock while the memory is freed.
        let scenery = self.held().take();
        drop(scenery);
    }
}

/// A place for the scenery of each area of each level of one ROM. Clones share it.
#[derive(Clone)]
pub(crate) struct SceneryCache {
    /// A level's places are made when it is first shown, since it may not have been loaded before that.
    levels: Arc<[OnceLock<Vec<CachedArea>>]>,
}

impl SceneryCache {
    pub(super) fn new(rom: &Rom) -> Self {
        Self { levels: rom.level_names().map(|_| OnceLock::new()).collect() }
    }

    /// The areas of the level that `rom` is open at, in the level's own order.
    pub(crate) fn level(&self, rom: &Rom) -> &[CachedArea] {
        let empty = |source: &Arc<AreaScenery>| CachedArea {
            source: source.clone(),
            held: Mutex::new(None),
            oven: Mutex::new(()),
        };
        self.levels[rom.level_number()].get_or_init(|| rom.stage().scenery.iter().map(empty).collect())
    }

    /// The areas of a level, or none if nobody has asked for them yet.
    pub(crate) fn level_so_far(&self, number: usize) -> &[CachedArea] {
        self.levels[number].get().map_or(&[], Vec::as_slice)
    }
}
