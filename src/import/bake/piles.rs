//! Works out which cells will look alike before any of them is painted.
//!
//! A cell's pile is the pile that it had before, with one more picture on top at some offset. Piles are numbered, so a
//! million cells of an isometric meadow come down to a few dozen, and only those are painted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Baker, Graphic, shrunk};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::math::{Grid, Point, Rect, sort_by};
use crate::ppu::{Bitmap, Picture};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pile {
    /// The number of the pile below the top picture. The empty pile is number 0.
    under: u32,
    graphic: u32,
    at: Point,
}

/// When a pile's picture changes.
struct Timeline {
    /// The start of each frame and the end of the last, in milliseconds.
    times: Vec<u64>,
    /// Whether every animation in the pile runs as it should. If not, some restart early.
    is_exact: bool,
}

/// The times up to `end` at which any of some animations changes, unless that makes more than `max_frames` frames.
fn merged_changes(animations: &[(&Graphic, u64)], end: u64, max_frames: usize) -> Option<Vec<u64>> {
    let mut times = vec![end];
    for (graphic, _) in animations {
        times.extend(graphic.changes(end).take(max_frames.saturating_add(1)));
        sort_by(&mut times, Ord::cmp);
        times.dedup();
        if times.len() - 1 > max_frames {
            return None;
        }
    }
    Some(times)
}

/// A grid of cells, each with the number of its pile.
pub(super) struct Piles {
    cell: Point,
    cells: Grid<u32>,
    graphics: Vec<Graphic>,
    /// Pile `n` is at index `n - 1`.
    piles: Vec<Pile>,
    numbers: FxHashMap<Pile, u32>,
}

impl Piles {
    pub(super) fn new(cells: Rect, cell: Point, graphics: Vec<Graphic>) -> Self {
        Self { cell, cells: Grid::new(cells), graphics, piles: Vec::new(), numbers: FxHashMap::default() }
    }

    /// The most cells that a graphic can cover.
    pub(super) fn covered(graphic: &Graphic, cell: Point) -> u64 {
        let across = |length: i32, cell: i32| (length.max(1) as u64 - 1).div_ceil(cell as u64) + 1;
        across(graphic.bounds().w, cell.x) * across(graphic.bounds().h, cell.y)
    }

    pub(super) fn lay(&mut self, graphic: u32, at: Point) {
        for cell in self.graphics[graphic as usize].bounds().shifted(at).cells(self.cell).points() {
            let pile = Pile { under: self.cells.get(cell), graphic, at: at - cell.times(self.cell) };
            if self.piles.len() > limits::PILES {
                return;
            }
            let number = *self.numbers.entry(pile).or_insert_with(|| {
                self.piles.push(pile);
                self.piles.len() as u32
            });
            self.cells.set(cell, number);
        }
    }

    pub(super) fn check(&self, log: &mut Log, place: Place) -> Logged<()> {
        log.limit(place, "different overlaps of pictures", self.piles.len() as u64, limits::PILES as u64)
    }

    /// The pictures of a pile with their offsets, from the top down.
    fn pictures(&self, number: u32) -> impl Iterator<Item = (&Graphic, Point)> {
        let pile = |number: u32| self.piles.get((number as usize).wrapping_sub(1));
        std::iter::successors(pile(number), move |above| pile(above.under))
            .map(|pile| (&self.graphics[pile.graphic as usize], pile.at))
    }

    /// Works out when a pile's picture changes.
    fn timeline(&self, number: u32) -> Timeline {
        let mut seen = FxHashSet::default();
        let mut animations = Vec::new();
        for (graphic, _) in self.pictures(number) {
            if let Some(period) = graphic.period_ms()
                && seen.insert(graphic.frames.as_ptr())
            {
                animations.push((graphic, period));
            }
        }
        let Some(&(longest, longest_period)) = animations.iter().max_by_key(|(_, period)| *period) else {
            return Timeline { times: vec![0, 1], is_exact: true };
        };

        // All the animations repeat together after the least common multiple of their periods.
        let max_frames = limits::CELL_FRAMES.max(longest.frames.len());
        let mut multiples = (1..=limits::CELL_FRAMES as u64).map(|rounds| longest_period * rounds);
        if let Some(end) = multiples.find(|end| animations.iter().all(|(_, period)| end % period == 0))
            && let Some(times) = merged_changes(&animations, end, max_frames)
        {
            return Timeline { times, is_exact: true };
        }
        // That is too long, so the others restart with the longest. If need be, they also change only when it does.
        let times = merged_changes(&animations, longest_period, max_frames)
            .or_else(|| merged_changes(&[(longest, longest_period)], longest_period, usize::MAX));
        Timeline { times: times.unwrap_or_default(), is_exact: false }
    }

    /// Paints each pile that some cell has, and gives the cells' pictures.
    pub(super) fn bake(self, baker: &mut Baker, place: Place) -> Logged<Grid<Option<Picture>>> {
        let mut is_in_use = vec![false; self.piles.len() + 1];
        self.cells.scan(|_, number| is_in_use[number as usize] = true);
        let in_use: Vec<u32> = (0..is_in_use.len() as u32).filter(|&number| is_in_use[number as usize]).collect();
        for &number in &in_use {
            self.count_cost(baker, place, number)?;
        }
        let mut pictures = vec![None; self.piles.len() + 1];
        for number in in_use {
            pictures[number as usize] = self.paint(baker, number);
        }
        Ok(self.cells.map(|number| pictures[number as usize]))
    }

    fn count_cost(&self, baker: &mut Baker, place: Place, number: u32) -> Logged<()> {
        /// Even the smallest picture takes about as long to set up as this many pixels take to draw.
        const OVERHEAD: u64 = 32;

        let timeline = self.timeline(number);
        if !timeline.is_exact {
            let message = "animations that overlap here repeat together too rarely to be baked, so some restart early";
            baker.log.warn(place, message, "put them on different layers, or give them the same length");
        }
        let area = Rect::at(Point::ZERO, self.cell);
        let mut painted = area.area() / 4;
        for (graphic, at) in self.pictures(number) {
            painted += graphic.bounds().shifted(at).intersection(area).area() + OVERHEAD + graphic.frames.len() as u64;
        }
        let kept = (area.area() / (baker.shrink * baker.shrink) as u64).max(OVERHEAD);
        let frames = timeline.times.len() as u64 - 1;
        baker.cost.paint(baker.log, place, frames * kept, frames * painted)
    }

    /// The picture of a pile, unless it is blank.
    fn paint(&self, baker: &mut Baker, number: u32) -> Option<Picture> {
        let top_down: Vec<_> = self.pictures(number).collect();
        let mut frames = Vec::new();
        for &[start, end] in self.timeline(number).times.array_windows() {
            let mut bitmap = Bitmap::new(self.cell.x, self.cell.y);
            for (graphic, at) in top_down.iter().rev() {
                graphic.paint(graphic.frame_at(start), *at, &mut bitmap);
            }
            frames.push((baker.art.add(&shrunk(bitmap, baker.shrink)), (end - start) as u32));
        }
        baker.art.animate(&frames).filter(|&picture| !baker.art.is_blank(picture))
    }
}
