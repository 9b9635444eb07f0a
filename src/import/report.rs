//! What the importer understood.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::map::{Content, Layer, Map, Tileset};
use super::problem::printable;
use super::{Finding, LoadError, Problem, Severity, Shelf};
use crate::level::View;
use crate::math::Point;
use crate::rom::Rom;

/// A layer or a tileset, described in one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its name in Tiled.
    pub name: String,
    /// What it holds, in words that may change.
    pub summary: String,
}

/// What was understood of one map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapReport {
    /// Its file.
    pub path: PathBuf,
    /// Its orientation, as Tiled names it.
    pub orientation: String,
    /// Whether it is stored in chunks.
    pub infinite: bool,
    /// The number of its columns and rows.
    pub cells: Point,
    /// The size of a cell in pixels.
    pub tile: Point,
    /// The size of the map in pixels.
    pub pixels: Point,
    /// From where it is seen.
    pub view: View,
    /// Its layers, from the back to the front.
    pub layers: Vec<Part>,
    /// Its tilesets, in the map's order.
    pub tilesets: Vec<Part>,
    /// What its tiles and objects are to the game.
    pub findings: Vec<Finding>,
    /// The memory that its baked scenery and collision take.
    pub bytes: usize,
}

/// What [`LoadOptions::load`](crate::LoadOptions::load) understood, and what it had to warn about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// There is one report for each map that was read.
    pub maps: Vec<MapReport>,
    /// Guesses, and things that are missing or misspelt.
    pub warnings: Vec<Problem>,
    pub(crate) stamps: Vec<(PathBuf, crate::files::Stamp)>,
    /// The files that have gone into the game, each with a hash of its contents.
    pub(crate) files_used: std::collections::BTreeMap<PathBuf, u64>,
    pub(crate) fingerprint: u64,
    /// Whether the game has recordings or LDtk's files, which the lean runtime for browsers cannot read.
    #[doc(hidden)]
    pub needs_full_runtime: bool,
    /// How many of the warnings, at their end, are about files that `pack` has taken from outside the game's folder.
    #[doc(hidden)]
    pub files_from_outside: usize,
    /// The means to load the game again with corrections, if it is one that takes them.
    pub(crate) workbench: Option<super::Workbench>,
    /// The levels that have been left for later, if any have.
    pub(crate) shelf: Option<Arc<Shelf>>,
}

impl Report {
    /// Loads what a game needs from a shelf in order to start, and returns its ROM.
    pub(crate) fn open_shelf(&mut self, shelf: Arc<Shelf>) -> Result<Rom, LoadError> {
        let level = shelf.opening_level();
        let rom = shelf.rom();
        for needed in [Some(level), rom.project().backdrop].into_iter().flatten() {
            shelf.require(needed)?;
        }
        shelf.mark_reported(&self.warnings);
        self.warnings.extend(shelf.take_problems());
        self.fingerprint = rom.fingerprint();
        self.shelf = Some(shelf);
        Ok(rom.at_level(level).unwrap_or(rom))
    }

    /// Returns the warnings about levels that have been loaded since the report was made, or since this was last asked.
    #[doc(hidden)]
    pub fn later_warnings(&self) -> Vec<Problem> {
        let problems = self.shelf.iter().flat_map(|shelf| shelf.take_problems());
        problems.filter(|problem| problem.severity == Severity::Warning).collect()
    }

    /// Fails if it has warnings of broken sounds that an `earlier` report of the same game did not have.
    #[cfg(desktop)]
    pub(crate) fn check_sounds_since(&self, earlier: &Self) -> Result<(), LoadError> {
        let mut problems = Vec::new();
        for warning in &self.warnings {
            if warning.is_broken_sound && !earlier.warnings.iter().any(|old| old.message == warning.message) {
                problems.push(Problem { severity: Severity::Error, ..warning.clone() });
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(LoadError { problems }) }
    }
}

impl MapReport {
    pub(super) fn new(path: &Path, map: &Map, view: View, findings: Vec<Finding>, bytes: usize) -> Self {
        Self {
            path: path.to_owned(),
            orientation: map.layout.orientation.to_string(),
            infinite: map.infinite,
            cells: map.cells.size(),
            tile: map.layout.tile,
            pixels: map.bounds.size(),
            view,
            layers: map.layers.iter().map(describe_layer).collect(),
            tilesets: map.tilesets.iter().map(describe_tileset).collect(),
            findings,
            bytes,
        }
    }
}

fn describe_layer(layer: &Layer) -> Part {
    let mut summary = match &layer.content {
        Content::Tiles { used, .. } => format!("tiles: {}", used.iter().map(|used| used.count).sum::<u64>()),
        Content::Objects(objects) => format!("objects: {}", objects.len()),
        Content::Image { size, repeat_x, repeat_y, .. } => {
            format!("image: {}×{}{}", size.x, size.y, if *repeat_x || *repeat_y { ", repeating" } else { "" })
        }
        Content::Nothing => "image: none".into(),
    };
    if !layer.is_fixed() {
        summary += &format!(", parallax {:.2},{:.2}", layer.parallax[0], layer.parallax[1]);
    }
    if !layer.visible {
        summary += ", hidden";
    }
    Part { name: printable(&layer.name), summary }
}

fn describe_tileset(tileset: &Tileset) -> Part {
    let summary = match tileset.count {
        Some(count) => format!("tiles: {count}, {}×{}", tileset.tile.x, tileset.tile.y),
        None => "not read".into(),
    };
    Part { name: printable(&tileset.name), summary }
}
