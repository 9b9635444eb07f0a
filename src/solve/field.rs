//! How far each tile is from some places, going round walls but knowing nothing of gravity. It only guides the search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::level::{Changes, Level, Matter};
use crate::math::{Point, Rect};

/// A level with more tiles is measured in larger squares.
const MAX_CELLS: u64 = 1 << 20;
/// The distance that is given to a cell from which no way was found.
const FAR: u16 = 2000;
/// A step away from a route counts as this many along it, since it may be one that gravity forbids.
const OFF_ROUTE_STEP: u16 = 3;

/// A level as a grid of square cells, each either open or walled.
pub(super) struct Maze {
    /// The side of a cell, in pixels.
    side: i32,
    cells: Rect,
    /// Whether each cell is open, row by row.
    open: Vec<bool>,
    doors: Vec<Door>,
}

/// A one-way link between two cells, given by their indices.
struct Door {
    entrance: usize,
    exit: usize,
}

/// For each cell of a [`Maze`], the number of steps to the nearest of some targets.
pub(super) struct DistanceField(Vec<u16>);

impl Maze {
    pub(super) fn new(level: &Level) -> Self {
        let mut bounds = Rect::default();
        for area in level.areas() {
            bounds = bounds.union(area.bounds);
        }
        let mut side = level.tile();
        while bounds.cells(Point::splat(side)).area() > MAX_CELLS {
            side += level.tile();
        }
        let cells = bounds.cells(Point::splat(side));
        let unchanged = Changes::default();
        let open = cells.points().map(|cell| is_open(level, &unchanged, cell, side)).collect();

        let mut maze = Self { side, cells, open, doors: Vec::new() };
        for spawn in level.spawns() {
            // An exit is where the hero's feet will be, so the cell to come out in is the one just above.
            if let Some(feet) = spawn.exit
                && let Some(exit) = maze.index(feet - Point::new(0, 1))
                && let Some(entrance) = maze.index(spawn.rect.center())
            {
                maze.doors.push(Door { entrance, exit });
            }
        }
        maze
    }

    /// Returns the index of the cell at a point. A point above the level, where a jump can go, counts as in the top
    /// row.
    fn index(&self, at: Point) -> Option<usize> {
        let mut cell = at.cell(Point::splat(self.side));
        cell.y = cell.y.max(self.cells.y);
        if !self.cells.contains(cell) {
            return None;
        }
        let row = cell.y - self.cells.y;
        let column = cell.x - self.cells.x;
        Some((row * self.cells.w + column) as usize)
    }

    /// Measures every cell's distance by a breadth-first search that spreads backwards from the targets.
    pub(super) fn distances_to(&self, targets: &[Point]) -> DistanceField {
        let mut steps = vec![FAR; self.open.len()];
        let mut queue = VecDeque::new();
        for &target in targets {
            if let Some(index) = self.index(target) {
                steps[index] = 0;
                queue.push_back(index);
            }
        }
        while let Some(index) = queue.pop_front() {
            for neighbor in self.cells_leading_to(index) {
                let is_open = self.open.get(neighbor) == Some(&true);
                if is_open && steps[neighbor] > steps[index] + 1 {
                    steps[neighbor] = steps[index] + 1;
                    queue.push_back(neighbor);
                }
            }
        }
        DistanceField(steps)
    }

    /// Measures every cell's distance by way of a route: how far it is to the route, and from there along it to its end.
    pub(super) fn distances_along(&self, route: &[Point]) -> DistanceField {
        let mut steps = vec![FAR; self.open.len()];
        let mut queue = BinaryHeap::new();
        let mut pixels_left = 0;
        for (index, &point) in route.iter().enumerate().rev() {
            let next = route.get(index + 1).unwrap_or(&point);
            // A door is as good as one step, however far it leads.
            pixels_left += point.x.abs_diff(next.x).max(point.y.abs_diff(next.y)).min(self.side.unsigned_abs());
            let left = (pixels_left / self.side.unsigned_abs()).min(FAR.into()) as u16;
            queue.extend(self.index(point).map(|cell| Reverse((left, cell))));
        }
        while let Some(Reverse((distance, cell))) = queue.pop() {
            if distance >= steps[cell] {
                continue;
            }
            steps[cell] = distance;
            for neighbor in self.cells_leading_to(cell) {
                if self.open.get(neighbor) == Some(&true) {
                    queue.push(Reverse((distance + OFF_ROUTE_STEP, neighbor)));
                }
            }
        }
        DistanceField(steps)
    }

    /// Returns the cells that are one step before this one. The cell below may be past the end of the grid.
    fn cells_leading_to(&self, index: usize) -> impl Iterator<Item = usize> {
        let width = self.cells.w as usize;
        let column = index % width;
        let left = (column > 0).then(|| index - 1);
        let right = (column + 1 < width).then_some(index + 1);
        let above = index.checked_sub(width);
        let below = Some(index + width);
        let doors = self.doors.iter().filter(move |door| door.exit == index).map(|door| door.entrance);
        [left, right, above, below].into_iter().flatten().chain(doors)
    }

    pub(super) fn distance(&self, field: &DistanceField, from: Point) -> i64 {
        self.index(from).map_or(FAR, |index| field.0[index]).into()
    }
}

/// Whether the hero might pass through a cell. A wall that can be broken counts as open.
fn is_open(level: &Level, changes: &Changes, cell: Point, side: i32) -> bool {
    let is_wall = |probe: Rect| level.touch(probe, Matter::SOLID | Matter::BREAKABLE, changes) == Matter::SOLID;
    let middle = Rect::centered_at(cell * side + Point::splat(side / 2), Point::splat(1));
    // The top of a slope's tile is open, though its middle may not be.
    let top = middle.moved(0, -side * 3 / 8);
    level.area_at(middle.corner()).is_some() && !(is_wall(middle) && is_wall(top))
}
