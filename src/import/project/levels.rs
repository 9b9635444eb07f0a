//! Names a project's levels, and finds the one that the game is to open at.

use std::path::{Path, PathBuf};

use crate::import::log::{Log, Logged, Place, quoted};
use crate::math::suggestion;

/// A game that is only a script still has one level, which is empty and has this name.
pub(super) const EMPTY_LEVEL: &str = "game";

/// A level's name is that of its file, without the folder and the extension.
pub(super) fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns the name of each level, and logs an error at `place` if two are the same.
pub(super) fn names(log: &mut Log, place: Place, paths: &[PathBuf]) -> Vec<String> {
    if paths.is_empty() {
        return vec![EMPTY_LEVEL.into()];
    }
    let names: Vec<_> = paths.iter().map(|path| name_of(path)).collect();
    for (index, name) in names.iter().enumerate() {
        if names[..index].contains(name) {
            let message = format!("two levels have the name {}, under which each would be saved", quoted(name));
            log.error(place, message, "rename one");
            break;
        }
    }
    names
}

/// Returns the index of the level that is `wanted` by its name, its file, or its number from 1.
pub(super) fn find(log: &mut Log, place: Place, names: &[String], wanted: &str) -> Logged<usize> {
    for candidate in [wanted, &name_of(Path::new(wanted))] {
        if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(candidate)) {
            return Ok(index);
        }
    }
    if let Ok(number) = wanted.parse::<usize>()
        && (1..=names.len()).contains(&number)
    {
        return Ok(number - 1);
    }
    let help = suggestion(wanted, names.iter().map(String::as_str));
    Err(log.error(place, format!("there is no level {}", quoted(wanted)), help))
}
