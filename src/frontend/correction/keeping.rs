//! Stores corrections: beside their map where that can be written, and otherwise among the player's saves.

use std::path::Path;

use super::Files;
use super::editor::CorrectedMap;
use crate::files::decode_text;
use crate::frontend::{Storage, StorageError, StorageKey, saves};
use crate::import::Workbench;

fn key_among_saves(workbench: &Workbench, map: &Path) -> StorageKey {
    StorageKey::Corrections { map: workbench.hash_of(map) }
}

/// Stores a map's corrections, and returns what to call the place where they are.
pub(super) fn store(
    workbench: &Workbench,
    storage: &mut impl Storage,
    map: &CorrectedMap,
) -> Result<String, StorageError> {
    let text = map.corrections.to_string();
    let key = key_among_saves(workbench, &map.path);
    if let Some(path) = workbench.file_beside(&map.path) {
        let beside = StorageKey::File(path);
        // Those among the saves win, so if there are any, they must be kept up to date too.
        let is_among_saves = matches!(storage.read(&key), Ok(Some(_)));
        if storage.write(&beside, text.as_bytes()).is_ok() && !is_among_saves {
            return Ok(storage.name(&beside));
        }
    }
    saves::write(storage, &key, text.as_bytes())?;
    Ok(storage.name(&key))
}

/// Returns the corrections to a game's maps that are among the player's saves.
pub(super) fn kept_elsewhere(workbench: &Workbench, storage: &impl Storage) -> Files {
    let mut files = Files::new();
    for (name, path) in workbench.maps() {
        if let Ok(Some(bytes)) = storage.read(&key_among_saves(workbench, path)) {
            files.insert(name.to_owned(), decode_text(bytes));
        }
    }
    files
}
