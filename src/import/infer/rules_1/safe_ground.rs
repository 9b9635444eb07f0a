//! Searches a map that has no usable start for a safe place to put the hero.
//!
//! A flood fill divides the map into regions of connected open space. The region with the most ground is probably where
//! the level is played, as opposed to a sealed pocket, so the hero starts there. A huge map is searched a window at a
//! time, and only a few windows are tried, which bounds the work.

use std::cmp::Reverse;

use crate::import::infer::free_space::FreeSpace;
use crate::level::{Matter, View};
use crate::math::{Grid, Point, Rect};

/// A window is a square of this many tiles a side.
const WINDOW_TILES: i32 = 256;
const MAX_WINDOWS: usize = 16;
/// Only this many of the enemies in a window are avoided.
const MAX_DANGER_ZONES: usize = 256;
/// Room to jump adds this much to a spot's comfort. Room to walk adds one for each way.
const JUMP_COMFORT: i32 = 2;
/// A spot is comfortable if the hero can jump and can walk at least one way.
const COMFORTABLE: i32 = JUMP_COMFORT + 1;
/// In a side view, a pixel across counts as this many pixels up or down in the distance to the target.
const HORIZONTAL_WEIGHT: u64 = 4;
/// The flood fill spreads in these directions.
const NEIGHBORS: [Point; 4] = [Point::new(-1, 0), Point::new(1, 0), Point::new(0, -1), Point::new(0, 1)];

/// What is searched, and what for.
pub(super) struct SafeGroundSearch<'a> {
    pub space: &'a FreeSpace<'a>,
    pub view: View,
    pub hero_size: Point,
    /// Of equally good spots in a region, the one nearest to this point is taken.
    pub target: Point,
}

/// The best spot of one region. The greatest is the best, and the fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    is_comfortable: bool,
    spots_in_region: usize,
    /// The left edge of the hero's box.
    x: i32,
    /// The top edge of the hero's box.
    y: i32,
}

impl SafeGroundSearch<'_> {
    /// Returns the hero's box at the best spot of the first window that has any.
    pub(super) fn find(&self, danger_zones: &[Rect]) -> Option<Rect> {
        let tile_size = Point::splat(self.space.tile);
        let map_cells = self.space.bounds.cells(tile_size);
        for center in self.window_centers(map_cells) {
            let window = Rect::centered_at(center, Point::splat(WINDOW_TILES)).intersection(map_cells);
            let in_window = danger_zones.iter().filter(|zone| zone.cells(tile_size).overlaps(window));
            let nearby_zones: Vec<Rect> = in_window.copied().take(MAX_DANGER_ZONES).collect();
            if let Some(spot) = self.best_in_window(window, &nearby_zones) {
                return Some(spot);
            }
        }
        None
    }

    /// Returns the middle cell of each window to try. The first is towards the target. The others cover the map column by
    /// column from the left, and each column from the bottom.
    fn window_centers(&self, map_cells: Rect) -> Vec<Point> {
        let half = WINDOW_TILES / 2;
        let first_x = (self.target.x / self.space.tile).max(map_cells.x + half).min(map_cells.center().x);
        let first_y = (self.target.y / self.space.tile).min(map_cells.bottom() - half).max(map_cells.center().y);
        let mut centers = vec![Point::new(first_x, first_y)];

        let windows = map_cells.cells(Point::splat(WINDOW_TILES));
        for column in windows.x..windows.right() {
            for row in (windows.y..windows.bottom()).rev() {
                if centers.len() == MAX_WINDOWS {
                    return centers;
                }
                centers.push(Point::new(column, row) * WINDOW_TILES + Point::splat(half));
            }
        }
        centers
    }

    fn best_in_window(&self, window: Rect, danger_zones: &[Rect]) -> Option<Rect> {
        let mut visited = Grid::<bool>::new(window);
        let mut best = None;
        for seed in window.points() {
            let spots = self.flood_fill(seed, window, &mut visited, danger_zones);
            best = best.max(self.best_in_region(&spots));
        }
        let best = best?;
        Some(Rect::at(Point::new(best.x, best.y), self.hero_size))
    }

    /// Visits the open cells that are connected to `seed`, and returns the hero's box at each safe spot among them.
    fn flood_fill(&self, seed: Point, window: Rect, visited: &mut Grid<bool>, danger_zones: &[Rect]) -> Vec<Rect> {
        let tile = self.space.tile;
        let mut spots = Vec::new();
        let mut stack = vec![seed];
        while let Some(cell) = stack.pop() {
            if !window.contains(cell) || visited.get(cell) {
                continue;
            }
            visited.set(cell, true);

            let feet = cell * tile + Point::new(tile / 2, tile);
            let hero = Rect::standing_at(feet, self.hero_size);
            if !self.space.fits(hero) {
                continue;
            }
            let resting = if self.view == View::Top { Some(hero) } else { self.space.landing(hero, tile - 1) };
            if let Some(spot) = resting
                && self.is_safe(spot, danger_zones)
            {
                spots.push(spot);
            }
            stack.extend(NEIGHBORS.map(|step| cell + step));
        }
        spots
    }

    /// Chooses the most comfortable of a region's spots, and of those the nearest to the target.
    fn best_in_region(&self, spots: &[Rect]) -> Option<Candidate> {
        let &spot = spots.iter().min_by_key(|&&spot| (Reverse(self.comfort(spot)), self.distance_to_target(spot)))?;
        let is_comfortable = self.comfort(spot) >= COMFORTABLE;
        Some(Candidate { is_comfortable, spots_in_region: spots.len(), x: spot.x, y: spot.y })
    }

    /// Returns whether a spot is inside the map and away from hazards, water and enemies.
    fn is_safe(&self, spot: Rect, danger_zones: &[Rect]) -> bool {
        let bounds = self.space.bounds;
        if spot.y < bounds.y || spot.bottom() >= bounds.bottom() {
            return false;
        }
        let surroundings = spot.grown(self.space.tile, 1);
        if self.space.touches(surroundings, Matter::HAZARD | Matter::WATER) {
            return false;
        }
        !danger_zones.iter().any(|zone| zone.overlaps(spot))
    }

    /// Scores the room to move at a spot, from 0 to 4. Seen from above, all spots are alike.
    fn comfort(&self, spot: Rect) -> i32 {
        if self.view == View::Top {
            return 0;
        }
        let tile = self.space.tile;
        let mut comfort = 0;
        let above = spot.moved(0, -tile);
        if self.space.fits(above) && above.y >= self.space.bounds.y {
            comfort += JUMP_COMFORT;
        }
        for dx in [-tile, tile] {
            // The box is lifted a little and dropped again, so that a gentle slope counts as room to walk.
            let aside = spot.moved(dx, -tile / 4);
            let has_room = self.space.is_between_sides(aside) && self.space.fits(aside);
            if has_room && self.space.landing(aside, tile / 2).is_some() {
                comfort += 1;
            }
        }
        comfort
    }

    fn distance_to_target(&self, spot: Rect) -> u64 {
        let across = u64::from(spot.x.abs_diff(self.target.x));
        let down = u64::from(spot.y.abs_diff(self.target.y));
        if self.view == View::Top { across + down } else { HORIZONTAL_WEIGHT * across + down }
    }
}
