//! One map's collision: a grid of cells, each of which names a shared set of pixel masks.

use super::Changes;
use super::Matter;
use crate::math::{Fx, Grid, Point, Rect};

/// A bit for each pixel of a cell. Each row takes whole words.
pub(super) type Mask = Box<[u64]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellKind {
    /// What is anywhere in the cell.
    pub any: Matter,
    /// What fills it.
    pub full: Matter,
    /// What covers only a part of it, and which pixels that has.
    pub parts: Vec<(Matter, Mask)>,
    /// The speed of a conveyor, in tiles a second.
    pub speed: Fx,
}

#[derive(Debug, Hash)]
pub(crate) struct Terrain {
    /// Where the map's pixel 0,0 lies in the level.
    pub(super) origin: Point,
    pub(super) cell: Point,
    pub(super) cells: Grid<u32>,
    pub(super) kinds: Vec<CellKind>,
    /// For each cell with a piece, one more than its index in `piece_matter`.
    pub(super) pieces: Grid<u32>,
    pub(super) piece_matter: Vec<Matter>,
    pub(super) first_piece: u32,
    /// Unseen solids that keep bodies from leaving the level, in the level's pixels.
    pub(super) walls: Vec<Rect>,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            origin: Point::ZERO,
            cell: Point::splat(1),
            cells: Grid::default(),
            kinds: vec![CellKind::default()],
            pieces: Grid::default(),
            piece_matter: Vec::new(),
            first_piece: 0,
            walls: Vec::new(),
        }
    }
}

impl Terrain {
    pub(crate) fn place(&mut self, origin: Point, walls: Vec<Rect>) {
        self.origin = origin;
        self.walls = walls;
    }

    /// Empties the cells that lie in a box of the level.
    pub(crate) fn clear(&mut self, rect: Rect) {
        for cell in self.cells_under(rect).points() {
            self.cells.set(cell, Default::default());
        }
    }

    /// Makes the pieces' numbers unique in a level, and gives the next free one.
    pub(super) fn number_pieces_from(&mut self, first: u32) -> u32 {
        self.first_piece = first;
        first + self.piece_matter.len() as u32
    }

    /// The box around everything in the terrain.
    pub(super) fn reach(&self) -> Rect {
        let cells = self.cells.bounds();
        let grid = Rect::at(cells.corner().times(self.cell), cells.size().times(self.cell)).shifted(self.origin);
        self.walls.iter().copied().fold(grid, Rect::union)
    }

    fn cell_rect(&self, cell: Point) -> Rect {
        Rect::at(cell.times(self.cell) + self.origin, self.cell)
    }

    #[inline]
    fn cells_under(&self, rect: Rect) -> Rect {
        rect.shifted(-self.origin).cells(self.cell).intersection(self.cells.bounds())
    }

    /// Which of the `wanted` kinds of matter lie in `rect`.
    pub(crate) fn touch(&self, rect: Rect, wanted: Matter, changes: &Changes) -> Matter {
        let walled = wanted.has(Matter::SOLID) && self.walls.iter().any(|wall| wall.overlaps(rect));
        let mut found = if walled { Matter::SOLID } else { Matter::NONE };
        let cells = self.cells_under(rect);
        for y in cells.y..cells.bottom() {
            for cell in (cells.x..cells.right()).map(|x| Point::new(x, y)) {
                let kind = &self.kinds[self.cells.get(cell) as usize];
                if !kind.any.has(wanted.without(found)) {
                    continue;
                }
                found |= (kind.full | self.piece(cell, changes).map_or(Matter::NONE, |(_, matter)| matter)) & wanted;
                for (matter, mask) in &kind.parts {
                    if matter.has(wanted.without(found)) && self.mask_touches(mask, cell, rect) {
                        found |= *matter & wanted;
                    }
                }
            }
        }
        found
    }

    fn mask_touches(&self, mask: &[u64], cell: Point, rect: Rect) -> bool {
        let cell = self.cell_rect(cell);
        let inside = rect.intersection(cell).shifted(-cell.corner());
        let words = (self.cell.x as usize).div_ceil(64);
        word_masks(inside.x, inside.right())
            .any(|(word, bits)| (inside.y..inside.bottom()).any(|y| mask[y as usize * words + word] & bits != 0))
    }

    fn piece(&self, cell: Point, changes: &Changes) -> Option<(u32, Matter)> {
        let index = self.pieces.get(cell).checked_sub(1)?;
        let number = self.first_piece + index;
        (!changes.is_taken(number)).then(|| (number, self.piece_matter[index as usize]))
    }

    /// The number and the box of the first piece of the `wanted` kind in `rect`.
    pub(crate) fn find_piece(&self, rect: Rect, wanted: Matter, changes: &Changes) -> Option<(u32, Rect)> {
        self.cells_under(rect).points().find_map(|cell| {
            self.piece(cell, changes)
                .filter(|(_, matter)| matter.has(wanted))
                .map(|(number, _)| (number, self.cell_rect(cell)))
        })
    }

    /// The cells in `rect` whose pieces are gone, in reading order.
    pub(crate) fn emptied_cells(&self, rect: Rect, changes: &Changes) -> impl Iterator<Item = Point> {
        self.cells_under(rect)
            .points()
            .filter(|&cell| self.pieces.get(cell) != 0 && self.piece(cell, changes).is_none())
    }

    /// The speed of the first conveyor in the cells under `rect`, in tiles a second.
    pub(crate) fn conveyor_speed(&self, rect: Rect) -> Option<Fx> {
        let mut kinds = self.cells_under(rect).points().map(|cell| &self.kinds[self.cells.get(cell) as usize]);
        kinds.find(|kind| kind.any.has(Matter::CONVEYOR)).map(|kind| kind.speed)
    }

    pub(crate) fn bytes(&self) -> usize {
        let masks = self.kinds.iter().flat_map(|kind| &kind.parts).map(|(_, mask)| size_of_val(&mask[..]));
        self.cells.bytes() + self.pieces.bytes() + masks.sum::<usize>()
    }
}

/// The words of a mask's row that hold the columns from `left` up to `right`, each with those columns' bits.
pub(super) fn word_masks(left: i32, right: i32) -> impl Iterator<Item = (usize, u64)> {
    let words = if left < right { left / 64..(right + 63) / 64 } else { 0..0 };
    words.map(move |word| {
        let from = (left - word * 64).max(0);
        let to = (right - word * 64).min(64);
        let low_bits = u64::MAX >> (64 - (to - from));
        (word as usize, low_bits << from)
    })
}
