//! Bakes a map's scenery again from its files, when the camera comes near it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::files::Source;
use crate::import::bake::{self, Plan};
use crate::import::editors;
use crate::import::reader::Files;
use crate::rom::{Baker, Scenery};
use crate::rules::RulesVersion;

pub(super) struct MapBaker {
    pub source: Arc<dyn Source>,
    pub rules: RulesVersion,
    pub path: PathBuf,
    pub plan: Plan,
    /// What has been baked before anybody has asked for it. The first who asks is given it.
    pub ahead: Mutex<Option<Scenery>>,
}

impl MapBaker {
    fn ahead(&self) -> MutexGuard<'_, Option<Scenery>> {
        self.ahead.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Baker for MapBaker {
    /// If the map's files have been broken meanwhile, it goes without scenery.
    fn bake(&self) -> Scenery {
        if let Some(scenery) = self.ahead().take() {
            return scenery;
        }
        let mut files = Files::new(&*self.source, self.rules);
        let Ok(map) = editors::read_map(&mut files, &self.path) else { return Scenery::default() };
        bake::scenery(&mut files.log, &map, &self.plan).unwrap_or_default()
    }

    #[cfg(desktop)]
    fn bake_ahead(&self) {
        let scenery = self.bake();
        *self.ahead() = Some(scenery);
    }

    fn has_baked_ahead(&self) -> bool {
        self.ahead().is_some()
    }
}
