//! Answers questions about a map before play begins: does a box fit here, where is the nearest place that it does, and
//! where would it land?

use rustc_hash::FxHashMap;

use crate::level::{Changes, Matter, Terrain};
use crate::math::{Point, Rect};

/// Solid actors are kept in a spatial hash, whose buckets are squares of this many tiles a side.
const BUCKET_TILES: i32 = 8;
/// A bucket holds at most this many actors, which bounds the cost of checking a box against it.
const MAX_ACTORS_PER_BUCKET: usize = 256;
/// A box is filed under, or looked up in, at most this many buckets.
const MAX_BUCKETS_PER_BOX: usize = 256;
/// A falling box comes to rest on these.
const FLOORS: Matter = Matter::SOLID.union(Matter::ONEWAY);

/// A map's terrain together with the actors that are solid at the start.
pub(super) struct FreeSpace<'a> {
    terrain: &'a Terrain,
    /// The map's box, in its own pixels.
    pub bounds: Rect,
    /// The length in map pixels that counts as a tile.
    pub tile: i32,
    /// The boxes of solid actors, each filed under the buckets that it touches.
    solid_actors: FxHashMap<Point, Vec<Rect>>,
}

impl<'a> FreeSpace<'a> {
    pub(super) fn new(terrain: &'a Terrain, bounds: Rect, tile: i32) -> Self {
        Self { terrain, bounds, tile, solid_actors: FxHashMap::default() }
    }

    pub(super) fn add_solid_actor(&mut self, rect: Rect) {
        for bucket in self.buckets(rect) {
            let actors = self.solid_actors.entry(bucket).or_default();
            if actors.len() < MAX_ACTORS_PER_BUCKET {
                actors.push(rect);
            }
        }
    }

    fn buckets(&self, rect: Rect) -> impl Iterator<Item = Point> + use<> {
        let bucket_size = Point::splat(BUCKET_TILES * self.tile);
        rect.cells(bucket_size).points().take(MAX_BUCKETS_PER_BOX)
    }

    /// Returns whether a box touches terrain that is made of any of `matter`.
    pub(super) fn touches(&self, rect: Rect, matter: Matter) -> bool {
        self.terrain.touch(rect, matter, &Changes::default()) != Matter::NONE
    }

    /// Returns whether a box is clear of solid terrain and of solid actors.
    pub(super) fn fits(&self, rect: Rect) -> bool {
        if self.touches(rect, Matter::SOLID) {
            return false;
        }
        for bucket in self.buckets(rect) {
            let Some(actors) = self.solid_actors.get(&bucket) else { continue };
            if actors.iter().any(|actor| actor.overlaps(rect)) {
                return false;
            }
        }
        true
    }

    /// Returns whether a box lies between the map's left and right edges.
    pub(super) fn is_between_sides(&self, rect: Rect) -> bool {
        rect.x >= self.bounds.x && rect.right() <= self.bounds.right()
    }

    /// Returns the nearest place within `max_tiles` where a box fits, which may be where it already is.
    pub(super) fn nearest_fit(&self, rect: Rect, max_tiles: i32) -> Option<Rect> {
        // The first tile is searched pixel by pixel. Up is preferred, so the other directions grow at half its pace.
        for distance in 0..=self.tile {
            let half = distance / 2;
            if let Some(moved) = self.first_fit(rect, [(0, -distance), (-half, 0), (half, 0), (0, half)]) {
                return Some(moved);
            }
        }
        // Further out, the search takes strides of a quarter of a tile.
        let stride = (self.tile / 4).max(1);
        for step in self.tile / stride..=max_tiles * self.tile / stride {
            let distance = step * stride;
            if let Some(moved) = self.first_fit(rect, [(0, -distance), (-distance, 0), (distance, 0), (0, distance)]) {
                return Some(moved);
            }
        }
        None
    }

    /// Tries a box at each of the offsets in turn. It may be moved above the map, but not beside it or below it.
    fn first_fit(&self, rect: Rect, offsets: [(i32, i32); 4]) -> Option<Rect> {
        for (dx, dy) in offsets {
            let moved = rect.moved(dx, dy);
            let is_allowed = moved == rect || (self.is_between_sides(moved) && moved.y < self.bounds.bottom());
            if is_allowed && self.fits(moved) {
                return Some(moved);
            }
        }
        None
    }

    /// Returns where a box comes to rest, if it does so within a fall of `max_fall` pixels.
    pub(super) fn landing(&self, rect: Rect, max_fall: i32) -> Option<Rect> {
        let lands_within = |fall: i32| self.touches(Rect::new(rect.x, rect.bottom(), rect.w, fall + 1), FLOORS);
        let mut low = 0;
        let mut high = max_fall.max(0);
        if !lands_within(high) {
            return None;
        }
        // A binary search finds the shortest fall that reaches a floor.
        while low < high {
            let middle = i32::midpoint(low, high);
            if lands_within(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Some(rect.moved(0, low))
    }
}
