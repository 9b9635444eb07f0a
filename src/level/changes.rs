//! What play has done to a level.

use serde::{Deserialize, Serialize};

use super::Matter;
use crate::math::{Point, Rect};
use crate::ppu::Picture;

/// A tile that the game has put in the place of whatever the map has there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SetTile {
    pub cell: Point,
    pub matter: Matter,
    pub picture: Option<Picture>,
}

/// How play has changed a level: which coin and breakable tiles are gone, and which tiles have been set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Changes {
    /// There is one bit for each piece.
    taken: Vec<u64>,
    /// These are sorted by row, and then by column.
    set: Vec<SetTile>,
}

impl Changes {
    pub(crate) const MAX_SET: usize = 8192;

    pub(crate) fn for_pieces(count: u32) -> Self {
        Self { taken: vec![0; (count as usize).div_ceil(64)], set: Vec::new() }
    }

    pub(crate) fn is_taken(&self, piece: u32) -> bool {
        self.taken.get(piece as usize / 64).is_some_and(|word| word >> (piece % 64) & 1 != 0)
    }

    pub(crate) fn take(&mut self, piece: u32) {
        if let Some(word) = self.taken.get_mut(piece as usize / 64) {
            *word |= 1 << (piece % 64);
        }
    }

    pub(crate) fn any_set(&self) -> bool {
        !self.set.is_empty()
    }

    /// Sets a tile, and returns false if too many are set already.
    pub(crate) fn set(&mut self, tile: SetTile) -> bool {
        match self.set.binary_search_by_key(&(tile.cell.y, tile.cell.x), |known| (known.cell.y, known.cell.x)) {
            Ok(index) => self.set[index] = tile,
            Err(index) if self.set.len() < Self::MAX_SET => self.set.insert(index, tile),
            Err(_) => return false,
        }
        true
    }

    /// The tiles that are set within some cells, by row and then by column.
    pub(crate) fn set_within(&self, cells: Rect) -> impl Iterator<Item = &SetTile> {
        let rows = &self.set[self.set.partition_point(|tile| tile.cell.y < cells.y)..];
        rows.iter().take_while(move |tile| tile.cell.y < cells.bottom()).filter(move |tile| cells.contains(tile.cell))
    }

    /// The matter in `rect`: that of the tiles that are set, and what `map` finds in the stretches between them.
    #[cold]
    pub(super) fn touch(&self, rect: Rect, side: i32, map: &dyn Fn(Rect) -> Matter) -> Matter {
        let within = |left, top, right, bottom| {
            let part = Rect::from_edges(left, top, right, bottom).intersection(rect);
            if part.is_empty() { Matter::NONE } else { map(part) }
        };
        // All that lies before `done` in reading order has been looked at.
        let mut found = Matter::NONE;
        let mut done = Rect::new(rect.x, rect.y, 0, 0);
        for tile in self.set_within(rect.cells(Point::splat(side))) {
            let own = Rect::at(tile.cell * side, Point::splat(side));
            if own.y != done.y || done.is_empty() {
                // A new row begins, so finish the last one and the rows between.
                found |= within(done.right(), done.y, rect.right(), done.bottom());
                found |= within(rect.x, done.bottom(), rect.right(), own.y);
                done = Rect::new(rect.x, own.y, 0, side);
            }
            found |= within(done.right(), own.y, own.x, own.bottom());
            // Only the top row of a one-way tile is one-way.
            found |= if rect.y <= own.y { tile.matter } else { tile.matter.without(Matter::ONEWAY) };
            done = own;
        }
        found
            | within(done.right(), done.y, rect.right(), done.bottom())
            | within(rect.x, done.bottom(), rect.right(), rect.bottom())
    }
}
