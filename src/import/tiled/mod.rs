//! Reads Tiled's files.

pub(super) mod document;

use std::path::Path;

use super::log::Outcome;
use super::map::Map;
use super::reader::Files;

/// Reads a map with its tilesets, templates and images.
pub(super) fn read_map(files: &mut Files, path: &Path) -> Outcome<Map> {
    Map::read(files, path)
}
