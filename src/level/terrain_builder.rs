//! Builds a map's [`Terrain`] from shapes, once, at import.

use rustc_hash::FxHashMap;

use super::terrain::{CellKind, Mask, word_masks};
use super::{Footprint, Matter, Outline, Terrain};
use crate::math::{Fx, Grid, Point, Rect};

/// What a shape is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    pub matter: Matter,
    /// The speed of a conveyor, in tiles a second.
    pub speed: Fx,
}

/// A shape cut up along the grid, to be laid any number of times: for each cell that it touches, what it adds.
#[derive(Clone, Default)]
pub(crate) struct Patches(Vec<(Point, u32)>);

impl Patches {
    pub(crate) fn len(&self) -> u64 {
        self.0.len() as u64
    }
}

/// Lays shapes on a grid. Cells that come out alike share their masks.
pub(crate) struct TerrainBuilder {
    terrain: Terrain,
    /// The index of each kind of cell so far.
    known: FxHashMap<CellKind, u32>,
    /// What has come of laying one kind over another.
    unions: FxHashMap<(u32, u32), u32>,
    mask_bytes: u64,
}

impl TerrainBuilder {
    /// Starts an empty terrain over `bounds`, with cells of the given size in pixels.
    pub(crate) fn new(bounds: Rect, cell: Point) -> Self {
        let cells = Grid::new(bounds.cells(cell));
        let pieces = Grid::new(bounds.cells(cell));
        let known = [(CellKind::default(), 0)].into_iter().collect();
        Self {
            terrain: Terrain { cell, cells, pieces, ..Terrain::default() },
            known,
            unions: FxHashMap::default(),
            mask_bytes: 0,
        }
    }

    /// The memory that masks take so far.
    pub(crate) fn mask_bytes(&self) -> u64 {
        self.mask_bytes
    }

    fn intern(&mut self, kind: CellKind) -> u32 {
        if let Some(&known) = self.known.get(&kind) {
            return known;
        }
        self.mask_bytes += kind.parts.iter().map(|(_, mask)| size_of_val(&mask[..]) as u64).sum::<u64>();
        let index = self.terrain.kinds.len() as u32;
        self.terrain.kinds.push(kind.clone());
        self.known.insert(kind, index);
        index
    }

    /// Adds the part of an outline within `clip` to `patches`. It gives up once masks take more than `most_bytes`.
    pub(crate) fn cut(
        &mut self,
        outline: &Outline,
        surface: Surface,
        clip: Rect,
        most_bytes: u64,
        patches: &mut Patches,
    ) {
        let (body, steep) = Footprint::of(outline, clip);
        if surface.matter.has(Matter::ONEWAY) {
            self.cut_footprint(&body.top_edge(&steep), surface, most_bytes, patches);
        } else {
            self.cut_footprint(&body, surface, most_bytes, patches);
        }
        if surface.matter.has(Matter::SOLID | Matter::ONEWAY) {
            self.cut_footprint(&steep, Surface { matter: Matter::STEEP, speed: Fx::ZERO }, most_bytes, patches);
        }
    }

    fn cut_footprint(
        &mut self,
        footprint: &Footprint,
        Surface { matter, speed }: Surface,
        most_bytes: u64,
        patches: &mut Patches,
    ) {
        let size = self.terrain.cell;
        let words = (size.x as usize).div_ceil(64);
        let cells = footprint.bounds().cells(size);
        let whole = self.intern(CellKind { any: matter, full: matter, parts: Vec::new(), speed });
        for row in cells.y..cells.bottom() {
            if self.mask_bytes > most_bytes {
                return;
            }
            let runs = footprint.rows(row * size.y..(row + 1) * size.y);
            let left = runs.iter().map(|(_, run)| run.start).min().unwrap_or(0);
            let right = runs.iter().map(|(_, run)| run.end).max().unwrap_or(0);
            let columns = Rect::from_edges(left, 0, right, 1).cells(size);
            for cell in (columns.x..columns.right()).map(|column| Point::new(column, row)) {
                let corner = cell.times(size);
                let inside = runs.iter().map(|(y, run)| {
                    (y - corner.y, (run.start - corner.x).clamp(0, size.x), (run.end - corner.x).clamp(0, size.x))
                });
                let pixels: i32 = inside.clone().map(|(_, from, to)| to - from).sum();
                if pixels == size.x * size.y {
                    patches.0.push((cell, whole));
                } else if pixels > 0 {
                    let mut mask: Mask = vec![0; words * size.y as usize].into();
                    for (y, from, to) in inside {
                        for (word, bits) in word_masks(from, to) {
                            mask[y as usize * words + word] |= bits;
                        }
                    }
                    let kind = CellKind { any: matter, full: Matter::NONE, parts: vec![(matter, mask)], speed };
                    patches.0.push((cell, self.intern(kind)));
                }
            }
        }
    }

    /// Lays `patches`, moved by whole cells.
    #[inline]
    pub(crate) fn lay(&mut self, patches: &Patches, by: Point) {
        for &(cell, patch) in &patches.0 {
            self.add(cell + by, patch);
        }
    }

    #[inline]
    fn add(&mut self, cell: Point, patch: u32) {
        let old = self.terrain.cells.get(cell);
        let new = if old == 0 || old == patch { patch } else { self.union(old, patch) };
        self.terrain.cells.set(cell, new);
    }

    fn union(&mut self, old: u32, patch: u32) -> u32 {
        if let Some(&known) = self.unions.get(&(old, patch)) {
            return known;
        }
        let mut kind = self.terrain.kinds[old as usize].clone();
        let added = &self.terrain.kinds[patch as usize];
        kind.any |= added.any;
        kind.full |= added.full;
        if added.any.has(Matter::CONVEYOR) {
            kind.speed = added.speed;
        }
        for (matter, mask) in &added.parts {
            match kind.parts.iter_mut().find(|(other, _)| other == matter) {
                Some((_, own)) => {
                    for (own, bits) in own.iter_mut().zip(mask) {
                        *own |= bits;
                    }
                }
                None => kind.parts.push((*matter, mask.clone())),
            }
        }
        kind.parts.retain(|(matter, _)| matter.without(kind.full) != Matter::NONE);
        let new = self.intern(kind);
        self.unions.insert((old, patch), new);
        new
    }

    /// Fills a cell with something that can be taken away in play. A cell has one piece, which holds all that it is given.
    pub(crate) fn add_piece(&mut self, cell: Point, matter: Matter) {
        // The cell only says that it may hold this, since the piece can vanish.
        let notice = self.intern(CellKind { any: matter, ..CellKind::default() });
        self.add(cell, notice);
        match self.terrain.pieces.get(cell).checked_sub(1) {
            Some(index) => self.terrain.piece_matter[index as usize] |= matter,
            None => {
                self.terrain.piece_matter.push(matter);
                self.terrain.pieces.set(cell, self.terrain.piece_matter.len() as u32);
            }
        }
    }

    /// Stacks so many solid cells on each wholly solid cell of the top row of `bounds`.
    pub(crate) fn extend_upwards(&mut self, bounds: Rect, rows: i32) {
        let wall = self.intern(CellKind { any: Matter::SOLID, full: Matter::SOLID, ..CellKind::default() });
        let top_row = Rect { h: 1, ..bounds.cells(self.terrain.cell) };
        for cell in top_row.points() {
            if self.terrain.kinds[self.terrain.cells.get(cell) as usize].full.has(Matter::SOLID) {
                for up in 1..=rows {
                    self.add(cell - Point::new(0, up), wall);
                }
            }
        }
    }

    pub(crate) fn finish(self) -> Terrain {
        self.terrain
    }
}
