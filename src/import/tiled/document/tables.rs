//! The side tables, which hold what the `tiled` crate is not shown or would not keep.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use crate::import::limits;
use crate::import::log::Place;
use crate::import::map::Flips;
use crate::import::tiled::gid;
use crate::math::{Grid, Point};
use crate::ppu::Color;

/// A tile as a cell or an object names it.
#[derive(Clone, Copy, Debug)]
pub(in crate::import) struct TileRef {
    /// The index of its tileset. It has none if every tileset starts at a higher id.
    pub tileset: Option<usize>,
    /// Its number within the tileset.
    pub id: u32,
    pub flips: Flips,
}

pub(in crate::import) enum ImageData {
    File(PathBuf),
    Embedded(Vec<u8>),
    Missing,
}

pub(in crate::import) struct ImageInfo {
    pub place: Place,
    pub data: ImageData,
    /// The colour that stands for transparency.
    pub key: Option<Color>,
    /// The size that Tiled wrote down. The image may have been changed since.
    pub stated_size: Option<Point>,
}

#[derive(Default)]
pub(in crate::import) struct TilesetInfo {
    pub place: Place,
    /// The file that it came from, unless it is embedded or was not found.
    pub path: Option<PathBuf>,
    /// Whether its file could not be found or read.
    pub missing: bool,
    pub stated_count: u32,
    pub stated_columns: u32,
}

#[derive(Default)]
pub(in crate::import) struct LayerInfo {
    pub place: Place,
    /// Each cell is an index into [`Variants::gids`].
    pub cells: Grid<u32>,
}

pub(in crate::import) struct ObjectInfo {
    pub place: Place,
    /// The id that it has in its file, by which other objects refer to it.
    pub id: u32,
    pub tile: Option<TileRef>,
}

/// In the canonical document, the ids of layers and objects and the sources of images are indices into these tables.
#[derive(Default)]
pub(in crate::import) struct Tables {
    /// The place of the map's root element.
    pub place: Place,
    pub tilesets: Vec<TilesetInfo>,
    pub images: Vec<ImageInfo>,
    pub layers: Vec<LayerInfo>,
    pub objects: Vec<ObjectInfo>,
    pub variants: Variants,
    pub(super) tileset_by_first_gid: BTreeMap<u32, usize>,
}

impl Tables {
    /// Finds the tile that a global id names. It is in the last tileset that starts at or before the id.
    pub(in crate::import) fn resolve(&self, gid: u32) -> TileRef {
        let number = gid::number(gid);
        let flips = gid::flips(gid);
        match self.tileset_by_first_gid.range(..=number).next_back() {
            Some((&first_gid, &index)) => TileRef { tileset: Some(index), id: number - first_gid, flips },
            None => TileRef { tileset: None, id: number, flips },
        }
    }
}

/// Numbers the global tile ids that a map uses, flips and all, so that later passes can index rather than search.
pub(in crate::import) struct Variants {
    /// The global id of each variant. Variant 0 is the empty cell.
    pub gids: Vec<u32>,
    variant_by_gid: FxHashMap<u32, u32>,
}

impl Default for Variants {
    fn default() -> Self {
        Self { gids: vec![0], variant_by_gid: FxHashMap::default() }
    }
}

impl Variants {
    /// Returns the variant for a global id, and adds it if it is new. It returns `None` if there would be too many.
    pub(super) fn intern(&mut self, gid: u32) -> Option<u32> {
        if let Some(&variant) = self.variant_by_gid.get(&gid) {
            return Some(variant);
        }
        if self.gids.len() > limits::TILE_VARIANTS {
            return None;
        }
        let variant = self.gids.len() as u32;
        self.gids.push(gid);
        self.variant_by_gid.insert(gid, variant);
        Some(variant)
    }
}
