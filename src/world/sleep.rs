//! Puts far actors to sleep, filed by where they are, so that a tick never looks at them.

use serde::{Deserialize, Serialize};

use super::{Life, World};
use crate::level::Level;
use crate::math::{Point, Rect};

const END_OF_LIST: u16 = u16::MAX;
/// The side of the smallest squares that sleepers are filed in, in tiles.
const SQUARE_TILES: i32 = 4;
/// Each size of square is this many times the last. A sleeper goes in the smallest that is as large as it is.
const SIZE_STEP: i32 = 8;
const SIZES: usize = 6;
/// How far outside the view actors wake, in tiles. What they stand on wakes sooner, and all fall asleep later.
const WAKE_TILES: i32 = 4;
const BLOCK_WAKE_TILES: i32 = 8;
const SLEEP_MARGIN_TILES: i32 = 2;

/// A spatial hash of the sleeping actors. Each bucket is a linked list through `next`, so it never allocates.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sleepers {
    square: i32,
    /// The first actor in each bucket.
    heads: Vec<u16>,
    /// For each actor, the one after it in its bucket.
    next: Vec<u16>,
    /// How many sleep in each size of square.
    counts: [u16; SIZES],
}

impl Sleepers {
    pub(super) fn new(capacity: usize, tile: i32) -> Self {
        let heads = vec![END_OF_LIST; (2 * capacity).next_power_of_two()];
        Self { square: tile * SQUARE_TILES, heads, next: vec![END_OF_LIST; capacity], counts: [0; SIZES] }
    }

    /// Whether this can be the table of a pool that has some slots in use.
    pub(super) fn fits(&self, slots: usize, capacity: usize) -> bool {
        let is_link = |&index: &u16| index == END_OF_LIST || usize::from(index) < slots;
        let has_shape = self.square > 0 && self.heads.len().is_power_of_two() && self.next.len() == capacity;
        // If the lists hold more than there are slots, one of them goes round in a circle.
        let mut sleepers = (0..self.heads.len()).flat_map(|bucket| self.chain(bucket));
        has_shape && self.heads.iter().chain(&self.next).all(is_link) && sleepers.nth(slots).is_none()
    }

    fn side(&self, size: usize) -> Point {
        Point::splat(self.square.saturating_mul(SIZE_STEP.pow(size as u32)))
    }

    fn bucket(&self, size: usize, square: Point) -> usize {
        let key = u64::from(square.x as u32) << 32 | u64::from(square.y as u32);
        // This is multiplicative hashing. The table's length is a power of two, so a mask takes the remainder.
        let hash = key.wrapping_add((size as u64) << 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        hash as usize & (self.heads.len() - 1)
    }

    /// The size of square that a box is filed under, and the square of that size that holds its corner.
    fn square_for(&self, rect: Rect) -> (usize, Point) {
        let size = (0..SIZES).find(|&size| rect.w.max(rect.h) <= self.side(size).x).unwrap_or(SIZES - 1);
        (size, rect.corner().cell(self.side(size)))
    }

    fn add(&mut self, index: u16, extent: Rect) {
        let (size, square) = self.square_for(extent);
        let bucket = self.bucket(size, square);
        self.next[usize::from(index)] = std::mem::replace(&mut self.heads[bucket], index);
        self.counts[size] = self.counts[size].saturating_add(1);
    }

    pub(super) fn remove(&mut self, index: u16, extent: Rect) {
        let (size, square) = self.square_for(extent);
        let bucket = self.bucket(size, square);
        let after = self.next[usize::from(index)];
        let before = self.chain(bucket).find(|&before| self.next[usize::from(before)] == index);
        match before {
            Some(before) => self.next[usize::from(before)] = after,
            None => self.heads[bucket] = after,
        }
        self.counts[size] = self.counts[size].saturating_sub(1);
    }

    fn chain(&self, bucket: usize) -> impl Iterator<Item = u16> + use<'_> {
        let someone = |index: u16| (index != END_OF_LIST).then_some(index);
        let after = move |&index: &u16| someone(self.next[usize::from(index)]);
        // Only a forged snapshot, with a sleeper in the wrong bucket, can lead to a list that has no end.
        std::iter::successors(someone(self.heads[bucket]), after).take(self.next.len() + 1)
    }

    /// Every sleeper whose extent may overlap `area`, once each. `extent` gives a sleeper's.
    pub(super) fn near<'a>(
        &'a self,
        area: Rect,
        extent: impl Fn(u16) -> Rect + Copy + 'a,
    ) -> impl Iterator<Item = u16> + 'a {
        (0..SIZES).filter(|&size| self.counts[size] > 0).flat_map(move |size| {
            let side = self.side(size);
            let squares = Rect::from_edges(
                area.x.saturating_sub(side.x),
                area.y.saturating_sub(side.y),
                area.right(),
                area.bottom(),
            )
            .cells(side);
            // For a vast area, it is quicker to go through the table.
            let vast = squares.area() > self.heads.len() as u64;
            let by_square = (if vast { Rect::default() } else { squares }).points().flat_map(move |square| {
                self.chain(self.bucket(size, square))
                    .filter(move |&index| self.square_for(extent(index)) == (size, square))
            });
            let everyone = (0..if vast { self.heads.len() } else { 0 }).flat_map(|bucket| self.chain(bucket));
            by_square.chain(everyone.filter(move |&index| self.square_for(extent(index)).0 == size))
        })
    }
}

impl<D> World<D> {
    pub(super) fn sleepers_near(&self, area: Rect) -> impl Iterator<Item = u16> {
        self.sleepers.near(area, |index| {
            self.slots[usize::from(index)].held.as_ref().map_or(Rect::default(), |(_, actor)| actor.extent())
        })
    }

    pub(super) fn wake_and_sleep(&mut self, level: &Level, views: &[Rect]) {
        let reach = |view: Rect, blocks: bool, extra: i32| {
            let pixels = (if blocks { BLOCK_WAKE_TILES } else { WAKE_TILES } + extra) * level.tile();
            view.grown(pixels, pixels)
        };

        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|&index| {
            let Some((life, actor)) = &mut self.slots[usize::from(index)].held else { return false };
            let blocks = actor.body.blocking.is_some();
            let near = views.iter().any(|&view| actor.extent().overlaps(reach(view, blocks, SLEEP_MARGIN_TILES)));
            if near || actor.restless || (actor.timers.any() && !actor.transient) {
                return true;
            }
            if actor.transient {
                *life = Life::Leaving;
                self.pending.push(index);
            } else {
                *life = Life::Asleep;
                self.sleepers.add(index, actor.extent());
            }
            false
        });
        // The end of the list is free until the next commit, so those who wake are noted there.
        let stayed = awake.len();
        for &view in views {
            awake.extend(self.sleepers_near(reach(view, true, 0)).filter(|&index| {
                self.get(self.handle(index))
                    .is_some_and(|actor| actor.extent().overlaps(reach(view, actor.body.blocking.is_some(), 0)))
            }));
            for index in awake.drain(stayed..) {
                // Asking to change a sleeper wakes it.
                self.get_mut(self.handle(index));
            }
        }
        self.awake = awake;
    }
}
