//! What a search has found: every place that the hero gets to, and the way there.

use super::course::Scale;
use crate::math::{Grid, Point, Rect};

/// Asking whether a box is reached looks at no more than this many cells of it.
const MAX_TESTED_CELLS: usize = 1 << 16;

/// The hero's passing through one cell.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: Point,
    /// The index of the visit before it. The start is its own parent.
    pub parent: u32,
    pub steps: u32,
}

/// A place where the hero can come to stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foothold {
    pub feet: Point,
    /// How long the way there is. Walking a tile takes four steps.
    pub steps: u32,
}

/// Where a hero can get to from one start.
pub(crate) struct Survey {
    scale: Scale,
    pub(super) visits: Vec<Visit>,
    /// For each cell, one more than the index of the first visit to it, or 0 if there has been none.
    first_visits: Grid<u32>,
    pub(crate) footholds: Vec<Foothold>,
    /// Whether the search ran to its end. If not, it cannot say that anything is out of reach.
    pub(crate) is_complete: bool,
}

impl Survey {
    pub(super) fn new(scale: Scale, window: Rect, start: Point) -> Self {
        let visits = vec![Visit { cell: start, parent: 0, steps: 0 }];
        Self { scale, visits, first_visits: Grid::new(window), footholds: Vec::new(), is_complete: false }
    }

    /// Records a visit, and returns its index.
    pub(super) fn add(&mut self, visit: Visit) -> u32 {
        let index = self.visits.len() as u32;
        self.visits.push(visit);
        if self.first_visits.get(visit.cell) == 0 {
            self.first_visits.set(visit.cell, index + 1);
        }
        index
    }

    /// Returns the earliest visit to any of some cells.
    pub(super) fn first_visit(&self, cells: Rect) -> Option<Visit> {
        let cells = cells.intersection(self.first_visits.bounds()).points().take(MAX_TESTED_CELLS);
        let index = cells.filter_map(|cell| self.first_visits.get(cell).checked_sub(1)).min()?;
        Some(self.visits[index as usize])
    }

    /// Whether the hero can touch a box.
    pub(crate) fn reaches(&self, rect: Rect) -> bool {
        self.first_visit(self.scale.cells_touching(rect)).is_some()
    }

    /// Whether the hero's feet can be at a place that [`Course::floors`](super::Course::floors) has listed.
    pub(crate) fn reaches_floor(&self, feet: Point) -> bool {
        self.first_visits.get(self.scale.cell(feet)) != 0
    }

    /// Returns the places of the hero's feet on a way from the start to a box, or none if he cannot get there.
    pub(crate) fn route_to(&self, rect: Rect) -> Vec<Point> {
        let mut route = Vec::new();
        let Some(mut visit) = self.first_visit(self.scale.cells_touching(rect)) else { return route };
        while visit.steps > 0 {
            route.push(self.scale.feet(visit.cell));
            visit = self.visits[visit.parent as usize];
        }
        route.reverse();
        route
    }
}
