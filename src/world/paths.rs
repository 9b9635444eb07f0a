//! Pathfinding by a flow field: one search from the goal tells every tile near it which way to go.

use serde::{Deserialize, Serialize};

use super::World;
use crate::level::{Level, Matter};
use crate::math::{Point, Rect};

/// The tiles around the goal that are searched.
const WINDOW: Point = Point::new(40, 26);
const CELLS: usize = (WINDOW.x * WINDOW.y) as usize;
const ARRIVED: u8 = 4;
const UNREACHED: u8 = u8::MAX;
const DIRECTIONS: [Point; 4] = [Point::new(-1, 0), Point::new(1, 0), Point::new(0, 1), Point::new(0, -1)];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Ways {
    /// The tile at the window's top-left corner.
    corner: Point,
    /// For each tile, an index into [`DIRECTIONS`], [`ARRIVED`] or [`UNREACHED`].
    ways: Vec<u8>,
}

impl Ways {
    fn index(&self, tile: Point) -> Option<usize> {
        let inside = tile - self.corner;
        Rect::at(Point::ZERO, WINDOW).contains(inside).then(|| (inside.y * WINDOW.x + inside.x) as usize)
    }

    fn get(&self, tile: Point) -> u8 {
        self.index(tile).map_or(UNREACHED, |index| self.ways[index])
    }
}

/// The way to one goal from every tile within about twenty, for any number of actors to share.
///
/// It is a breadth-first search that does a fixed amount of work each tick, and answers from the last search that it
/// finished. With gravity, it knows of walking, falling and jumping up, but leaps no gap wider than a tile.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathField {
    /// The last search that was finished.
    done: Ways,
    /// The search that is under way.
    open: Ways,
    /// The tiles that it has reached. Those from `head` on are still to be looked at.
    queue: Vec<u16>,
    head: usize,
}

impl Default for PathField {
    fn default() -> Self {
        let blank = Ways { corner: Point::ZERO, ways: vec![UNREACHED; CELLS] };
        Self { done: blank.clone(), open: blank, queue: Vec::with_capacity(CELLS), head: 0 }
    }
}

/// The level as the search sees it, in whole tiles.
struct Terrain<'a, D> {
    world: &'a World<D>,
    level: &'a Level,
}

impl<D> Terrain<'_, D> {
    /// Only the top of a tile is looked at, so that a slope counts as somewhere to be.
    fn is_free(&self, tile: Point) -> bool {
        let side = self.level.tile();
        let top = Rect::new(tile.x * side + side * 3 / 8, tile.y * side, (side / 4).max(1), (side / 4).max(1));
        self.level.area_at(top.corner()).is_some() && self.world.matter(self.level, top, Matter::SOLID) == Matter::NONE
    }

    /// Whether there is ground at most `tiles` below the tile's floor.
    fn has_ground(&self, tile: Point, tiles: i32) -> bool {
        let side = self.level.tile();
        let below = Rect::new(tile.x * side + side / 2, tile.y * side + side / 4, 1, side * 3 / 4 + 1 + tiles * side);
        self.world.matter(self.level, below, Matter::SOLID | Matter::ONEWAY) != Matter::NONE
    }

    fn can_leave(&self, tile: Point, direction: Point, jump: i32) -> bool {
        match direction.y {
            1 => !self.has_ground(tile, 0),
            -1 => jump > 0 && self.has_ground(tile, jump - 1),
            _ => self.has_ground(tile, jump) || self.has_ground(tile - direction, jump),
        }
    }
}

impl PathField {
    /// Searches `budget` more tiles. `jump` is how many tiles high the followers jump, or `None` where there is no gravity.
    pub fn search<D>(&mut self, world: &World<D>, level: &Level, goal: Point, jump: Option<i32>, budget: usize) {
        let terrain = Terrain { world, level };
        self.queue.reserve_exact(CELLS.saturating_sub(self.queue.len()));
        if self.queue.is_empty() {
            let mut goal = goal.cell(Point::splat(level.tile()));
            // A goal in mid-air is sought where it will land.
            if jump.is_some() {
                goal.y += (0..8).find(|&tiles| terrain.has_ground(goal, tiles)).unwrap_or(0);
            }
            self.open.corner = goal - Point::new(WINDOW.x / 2, WINDOW.y / 2);
            self.open.ways.fill(UNREACHED);
            self.reach(goal, ARRIVED);
        }
        for _ in 0..budget {
            let Some(&index) = self.queue.get(self.head) else {
                std::mem::swap(&mut self.done, &mut self.open);
                self.queue.clear();
                self.head = 0;
                return;
            };
            self.head += 1;
            let tile = self.open.corner + Point::new(i32::from(index) % WINDOW.x, i32::from(index) / WINDOW.x);
            for (direction, way) in DIRECTIONS.into_iter().zip(0..) {
                let from = tile - direction;
                let unseen = self.open.index(from).is_some() && self.open.get(from) == UNREACHED;
                if unseen && terrain.is_free(from) && jump.is_none_or(|jump| terrain.can_leave(from, direction, jump)) {
                    self.reach(from, way);
                }
            }
        }
    }

    fn reach(&mut self, tile: Point, way: u8) {
        if let Some(index) = self.open.index(tile) {
            self.open.ways[index] = way;
            self.queue.push(index as u16);
        }
    }

    /// Which way to go from the tile that holds `at`: a step of one along one axis, or zero at the goal. `None` if no way
    /// is known.
    pub fn direction(&self, level: &Level, at: Point) -> Option<Point> {
        let way = self.done.get(at.cell(Point::splat(level.tile())));
        match way {
            UNREACHED => None,
            ARRIVED => Some(Point::ZERO),
            _ => DIRECTIONS.get(usize::from(way)).copied(),
        }
    }
}
