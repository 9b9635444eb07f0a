//! Global tile ids, by which Tiled's cells and objects name their tiles.
//!
//! The low 28 bits number the tiles of all a map's tilesets in one sequence, from 1. Each tileset says at which number
//! it starts, and 0 means no tile. The top four bits flip and turn the tile.

use crate::import::map::Flips;

/// The highest number that a tile can have.
pub(super) const MAX_NUMBER: u32 = (1 << 28) - 1;

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
const ROTATED_HEXAGONAL_120: u32 = 1 << 28;

/// Returns the tile's number, without the flips.
pub(super) fn number(gid: u32) -> u32 {
    gid & MAX_NUMBER
}

/// Returns whether the id names no tile, however that is flipped.
pub(super) fn is_empty(gid: u32) -> bool {
    number(gid) == 0
}

pub(super) fn flips(gid: u32) -> Flips {
    Flips {
        horizontal: gid & FLIPPED_HORIZONTALLY != 0,
        vertical: gid & FLIPPED_VERTICALLY != 0,
        diagonal: gid & FLIPPED_DIAGONALLY != 0,
        hexagonal_120: gid & ROTATED_HEXAGONAL_120 != 0,
    }
}
