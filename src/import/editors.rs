//! Hands a map's path to the reader of its editor. No later stage of the importer knows which that was.
//!
//! One LDtk file holds many maps, so a path can go on past a file's name to name one of them, as `game.ldtk#Cave` does.

use std::path::{Path, PathBuf};

use super::ldtk;
use super::log::{Logged, Place};
use super::map::Map;
use super::reader::Files;
use super::sound::has_ending;
use crate::math::Point;

const LDTK: &str = "ldtk";
const PART_MARK: char = '#';

/// One of the levels that a file gives a game.
pub(super) struct ListedLevel {
    pub path: PathBuf,
    /// The names of the maps in it, if a player can ask for those as he does for a level.
    pub rooms: Vec<String>,
}

/// One of the maps of a level.
pub(super) struct PlacedMap {
    pub path: PathBuf,
    /// Where its pixel 0,0 lies in the level.
    pub origin: Point,
    /// Maps of one storey adjoin. Those of different storeys lie far apart, and only doors lead between them.
    pub storey: usize,
}

/// Splits a text such as `levels/game.ldtk#Cave` into its file and the part that it names, if it names one.
pub(super) fn split(reference: &str) -> Option<(&str, &str)> {
    let (file, part) = reference.rsplit_once(PART_MARK)?;
    (has_ending(Path::new(file), LDTK) && !part.contains(['/', '\\'])).then_some((file, part))
}

/// Returns the path of a part of a file.
pub(super) fn joined(file: &Path, part: &str) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(format!("{PART_MARK}{part}"));
    path.into()
}

/// Returns the part of a file that a path names, if it names one.
pub(super) fn part_of(path: &Path) -> Option<&str> {
    let (_, part) = split(path.file_name()?.to_str()?)?;
    Some(part)
}

/// Returns the file that holds a map.
pub(crate) fn file_of(path: &Path) -> PathBuf {
    match path.file_name().and_then(|name| split(name.to_str()?)) {
        Some((file_name, _)) => path.with_file_name(file_name),
        None => path.to_owned(),
    }
}

/// Returns the name of a map or a level: that of its part of a file, or else the file's without the extension.
pub(super) fn name_of(path: &Path) -> String {
    match part_of(path) {
        Some(part) => part.to_owned(),
        None => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

pub(super) fn is_ldtk(path: &Path) -> bool {
    // A game that has such a file is never given the lean runtime. With no way to the reader, the linker leaves it out.
    !cfg!(all(target_family = "wasm", feature = "web-lean")) && has_ending(&file_of(path), LDTK)
}

/// Lists the levels that a path stands for. There is at least one.
pub(super) fn levels_of(files: &mut Files, path: &Path) -> Logged<Vec<ListedLevel>> {
    if is_ldtk(path) {
        return ldtk::levels_of(files, path);
    }
    Ok(vec![ListedLevel { path: path.to_owned(), rooms: Vec::new() }])
}

/// Lists the maps of a level. There is at least one.
pub(super) fn maps_of(files: &mut Files, path: &Path) -> Logged<Vec<PlacedMap>> {
    if is_ldtk(path) {
        return ldtk::maps_of(files, path);
    }
    let maps = super::tiled::world_file::maps_of(files, path)?;
    Ok(maps.into_iter().map(|(path, origin)| PlacedMap { path, origin, storey: 0 }).collect())
}

/// Reads a map with its tilesets and images.
pub(super) fn read_map(files: &mut Files, path: &Path) -> Logged<Map> {
    if is_ldtk(path) { ldtk::read_map(files, path) } else { super::tiled::read_map(files, path) }
}

/// Returns the map of a name that is in the same file as the map `from`, if there is one.
pub(super) fn sibling(files: &mut Files, from: &Path, name: &str) -> Option<PathBuf> {
    if is_ldtk(from) { ldtk::sibling(files, from, name) } else { None }
}

/// Returns the map that a door at `place` in the map `from` names. It warns if there is none.
pub(super) fn map_beyond_door(files: &mut Files, from: &Path, place: Place, name: &str) -> Option<PathBuf> {
    if is_ldtk(from) {
        return ldtk::map_beyond_door(files, from, place, name);
    }
    files.locate(place, "the map", name, "the door leads nowhere")
}
