//! What the importer understood.

use std::path::{Path, PathBuf};

use super::map::{Content, Map};
use super::problem::printable;
use super::{Inference, Problem};
use crate::level::View;
use crate::math::Point;

/// What was made of some tiles or objects, and why. Its texts are for people, and their wording may change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Such as "312 tiles in layer `Ground`".
    pub subject: String,
    /// Such as "solid".
    pub meaning: String,
    /// The rule that decided.
    pub rule: Inference,
    /// How to say otherwise, where it was a guess.
    pub otherwise: Option<String>,
}

impl Finding {
    pub(super) fn new(subject: &str, meaning: &str, rule: Inference, otherwise: &str) -> Self {
        Self {
            subject: printable(subject),
            meaning: printable(meaning),
            rule,
            otherwise: (!otherwise.is_empty()).then(|| otherwise.into()),
        }
    }
}

/// A layer or a tileset, in a line.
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
    /// As Tiled names it.
    pub orientation: String,
    /// Whether it is stored in chunks.
    pub infinite: bool,
    /// Columns and rows.
    pub cells: Point,
    /// The size of a cell in pixels.
    pub tile: Point,
    /// The size of the map in pixels.
    pub pixels: Point,
    /// From where it is seen.
    pub view: View,
    /// From the back.
    pub layers: Vec<Part>,
    /// In the map's order.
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
    /// One for each map that was read.
    pub maps: Vec<MapReport>,
    /// Guesses, and things that are missing or misspelt.
    pub warnings: Vec<Problem>,
    pub(crate) stamps: Vec<(PathBuf, crate::files::Stamp)>,
    pub(crate) fingerprint: u64,
}

impl Report {
    /// Fails if it has warnings of broken sounds that an `earlier` report of the same game did not have.
    #[cfg(feature = "window")]
    pub(crate) fn check_sounds_since(&self, earlier: &Self) -> Result<(), super::LoadError> {
        let mut problems = Vec::new();
        for warning in &self.warnings {
            if warning.is_broken_sound && !earlier.warnings.iter().any(|old| old.message == warning.message) {
                problems.push(Problem { severity: super::Severity::Error, ..warning.clone() });
            }
        }
        if problems.is_empty() { Ok(()) } else { Err(super::LoadError { problems }) }
    }
}

impl MapReport {
    pub(super) fn new(path: &Path, map: &Map, view: View, findings: Vec<Finding>, bytes: usize) -> Self {
        let layers = map.layers.iter().map(|layer| {
            let content = match &layer.content {
                Content::Tiles { used, .. } => format!("tiles: {}", used.iter().map(|used| used.count).sum::<u64>()),
                Content::Objects(objects) => format!("objects: {}", objects.len()),
                Content::Image { size, repeat_x, repeat_y, .. } => {
                    format!("image: {}×{}{}", size.x, size.y, if *repeat_x || *repeat_y { ", repeating" } else { "" })
                }
                Content::Nothing => "image: none".into(),
            };
            let parallax = if layer.is_fixed() {
                String::new()
            } else {
                format!(", parallax {:.2},{:.2}", layer.parallax[0], layer.parallax[1])
            };
            Part {
                name: printable(&layer.name),
                summary: format!("{content}{parallax}{}", if layer.visible { "" } else { ", hidden" }),
            }
        });
        let tilesets = map.tilesets.iter().map(|set| Part {
            name: printable(&set.name),
            summary: set
                .count
                .map_or("not read".into(), |count| format!("tiles: {count}, {}×{}", set.tile.x, set.tile.y)),
        });
        Self {
            path: path.to_owned(),
            orientation: map.layout.orientation.to_string(),
            infinite: map.infinite,
            cells: map.cells.size(),
            tile: map.layout.tile,
            pixels: map.bounds.size(),
            view,
            layers: layers.collect(),
            tilesets: tilesets.collect(),
            findings,
            bytes,
        }
    }
}
