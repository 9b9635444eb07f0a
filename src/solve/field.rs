//! How far each tile is from some places, going round walls but knowing nothing of gravity. It only guides the search.

use std::collections::VecDeque;

use crate::level::{Level, Matter};
use crate::math::{Point, Rect};

/// A level with more tiles is measured in larger squares.
const MAX_CELLS: u64 = 1 << 20;
const FAR: u16 = 2000;

pub(super) struct Maze {
    side: i32,
    cells: Rect,
    open: Vec<bool>,
    /// Where each door comes out, and where it is.
    doors: Vec<[usize; 2]>,
}

/// Steps from each cell of a [`Maze`].
pub(super) struct Field(Vec<u16>);

impl Maze {
    pub(super) fn new(level: &Level) -> Self {
        let bounds = level.areas().iter().fold(Rect::default(), |all, area| all.union(area.bounds));
        let side = (1..)
            .map(|times| times * level.tile())
            .find(|&side| bounds.cells(Point::splat(side)).area() <= MAX_CELLS)
            .unwrap_or(1);
        let cells = bounds.cells(Point::splat(side));
        let unchanged = Default::default();
        let is_open = |cell: Point| {
            let middle = Rect::centered_at(cell * side + Point::splat(side / 2), Point::splat(1));
            // The top of a slope's tile is open, though its middle may not be.
            let found = [middle, middle.moved(0, -side * 3 / 8)]
                .map(|at| level.touch(at, Matter::SOLID | Matter::BREAKABLE, &unchanged));
            level.area_at(middle.corner()).is_some() && found != [Matter::SOLID; 2]
        };
        let mut maze = Self { side, cells, open: cells.points().map(is_open).collect(), doors: Vec::new() };
        let door = |spawn: &crate::level::Spawn| {
            Some([maze.index(spawn.exit? - Point::new(0, 1))?, maze.index(spawn.rect.center())?])
        };
        maze.doors = level.spawns().iter().filter_map(door).collect();
        maze
    }

    fn index(&self, at: Point) -> Option<usize> {
        let cell = at.cell(Point::splat(self.side));
        let inside = Point::new(cell.x, cell.y.max(self.cells.y));
        self.cells
            .contains(inside)
            .then(|| ((inside.y - self.cells.y) * self.cells.w + inside.x - self.cells.x) as usize)
    }

    pub(super) fn field(&self, targets: impl Iterator<Item = Point>) -> Field {
        let mut steps = vec![FAR; self.open.len()];
        let width = self.cells.w as usize;
        let mut queue: VecDeque<usize> = targets.filter_map(|at| self.index(at)).collect();
        for &index in queue.iter() {
            steps[index] = 0;
        }
        while let Some(index) = queue.pop_front() {
            let sides = [
                (index % width > 0).then(|| index - 1),
                ((index + 1) % width > 0).then_some(index + 1),
                index.checked_sub(width),
                Some(index + width),
            ];
            let doors = self.doors.iter().filter(|[exit, _]| *exit == index).map(|&[_, door]| door);
            for next in sides.into_iter().flatten().chain(doors) {
                if self.open.get(next) == Some(&true) && steps[next] > steps[index] + 1 {
                    steps[next] = steps[index] + 1;
                    queue.push_back(next);
                }
            }
        }
        Field(steps)
    }

    pub(super) fn steps(&self, field: &Field, at: Point) -> i64 {
        self.index(at).map_or(FAR, |index| field.0[index]).into()
    }
}
