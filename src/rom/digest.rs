//! A hash of all that a snapshot depends on, by which a save state knows whether an edit concerns it.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::Xxh3Default;

use super::{Rom, Scripts};

impl Rom {
    /// Returns a hash of how the level that it is open at plays. It stays the same when other levels, art, sounds, words
    /// or the comments in scripts are edited.
    pub(crate) fn digest(&self) -> u64 {
        let hasher = &mut Xxh3Default::new();
        let stage = self.stage();
        (self.rules(), self.view_size(), self.stage, &stage.name, &stage.pictures).hash(hasher);
        stage.level.hash_play(hasher);
        if let Some(scripts) = &self.project().scripts {
            hash_scripts(scripts, self.stage, hasher);
        }
        hasher.finish()
    }
}

/// Hashes the scripts that can run in a level.
fn hash_scripts(scripts: &Scripts, level: usize, hasher: &mut Xxh3Default) {
    for (name, class) in &scripts.classes {
        (name, scripts.all[class.script].code_hash).hash(hasher);
    }
    for script in [scripts.game, scripts.levels.get(&level).copied()].into_iter().flatten() {
        scripts.all[script].code_hash.hash(hasher);
    }
    let of_maps = scripts.maps.range((level, 0)..(level + 1, 0)).map(|(_, script)| script);
    for &script in of_maps.chain(scripts.screens.values()).chain(scripts.shared.values()) {
        scripts.all[script].code_hash.hash(hasher);
    }
}
