//! The list of a map's tiles, which a reader adds to as it meets them.

use rustc_hash::FxHashMap;

use super::tile::Tile;

/// Holds each tile once, in the order in which they were first wanted. It becomes `Map::tiles`.
#[derive(Default)]
pub(in crate::import) struct TileCatalogue {
    tiles: Vec<Tile>,
    /// The index of each tile, by its tileset and its id there.
    indices: FxHashMap<(Option<usize>, u32), usize>,
}

impl TileCatalogue {
    /// Returns the index of a tile, if it has been added.
    pub(in crate::import) fn index_of(&self, tileset: Option<usize>, id: u32) -> Option<usize> {
        self.indices.get(&(tileset, id)).copied()
    }

    /// Adds a tile that is not yet in the catalogue, and returns its index.
    pub(in crate::import) fn add(&mut self, tile: Tile) -> usize {
        let index = self.tiles.len();
        self.indices.insert((tile.tileset, tile.id), index);
        self.tiles.push(tile);
        index
    }

    pub(in crate::import) fn get(&self, index: usize) -> &Tile {
        &self.tiles[index]
    }

    pub(in crate::import) fn into_tiles(self) -> Vec<Tile> {
        self.tiles
    }
}
