//! Works out which cells will look alike before any of them is painted.
//!
//! A cell's pile is the pile that it had before, with one more picture on top at some offset. Piles are numbered, so a
//! million cells of an isometric meadow come down to a few dozen, and only those are painted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Baker, Look, shrunk};
use crate::import::limits;
use crate::import::log::{Log, Outcome, Place};
use crate::math::{Grid, Point, Rect};
use crate::ppu::{Bitmap, Picture};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pile {
    /// 0 is the empty pile.
    under: u32,
    look: u32,
    at: Point,
}

pub(super) struct Piles {
    cell: Point,
    cells: Grid<u32>,
    looks: Vec<Look>,
    /// Pile `n` is at index `n - 1`.
    piles: Vec<Pile>,
    numbers: FxHashMap<Pile, u32>,
}

impl Piles {
    pub(super) fn new(cells: Rect, cell: Point, looks: Vec<Look>) -> Self {
        Self { cell, cells: Grid::new(cells), looks, piles: Vec::new(), numbers: FxHashMap::default() }
    }

    /// The most cells that a look can cover.
    pub(super) fn covered(look: &Look, cell: Point) -> u64 {
        let across = |length: i32, cell: i32| (length.max(1) as u64 - 1).div_ceil(cell as u64) + 1;
        across(look.bounds().w, cell.x) * across(look.bounds().h, cell.y)
    }

    pub(super) fn lay(&mut self, look: u32, at: Point) {
        for cell in self.looks[look as usize].bounds().shifted(at).cells(self.cell).points() {
            let pile = Pile { under: self.cells.get(cell), look, at: at - cell.times(self.cell) };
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

    pub(super) fn check(&self, log: &mut Log, place: Place) -> Outcome<()> {
        log.limit(place, "different overlaps of pictures", self.piles.len() as u64, limits::PILES as u64)
    }

    /// From the top down.
    fn pictures(&self, number: u32) -> impl Iterator<Item = (&Look, Point)> {
        let pile = |number: u32| self.piles.get((number as usize).wrapping_sub(1));
        std::iter::successors(pile(number), move |above| pile(above.under))
            .map(|pile| (&self.looks[pile.look as usize], pile.at))
    }

    /// The start of each of a pile's frames and the end of the last, and whether that shows all its animations truly.
    fn timeline(&self, number: u32) -> (Vec<u64>, bool) {
        let mut seen = FxHashSet::default();
        let moving = self.pictures(number).filter_map(|(look, _)| Some((look, look.period_ms()?)));
        let moving: Vec<(&Look, u64)> = moving.filter(|(look, _)| seen.insert(look.frames.as_ptr())).collect();
        let Some(&(longest, period)) = moving.iter().max_by_key(|(_, period)| *period) else {
            return (vec![0, 1], true);
        };
        let times = |end: u64, looks: &[(&Look, u64)], most: usize| {
            looks.iter().try_fold(vec![end], |mut times, (look, _)| {
                times.extend(look.changes(end).take(most.saturating_add(1)));
                times.sort();
                times.dedup();
                Some(times).filter(|times| times.len() - 1 <= most)
            })
        };
        let most = limits::CELL_FRAMES.max(longest.frames.len());
        let mut ends = (1..=limits::CELL_FRAMES as u64).map(|rounds| period * rounds);
        let exact = ends
            .find(|end| moving.iter().all(|(_, period)| end % period == 0))
            .and_then(|end| times(end, &moving, most));
        let is_exact = exact.is_some();
        let near = || times(period, &moving, most).or_else(|| times(period, &[(longest, period)], usize::MAX));
        (exact.or_else(near).unwrap_or_default(), is_exact)
    }

    pub(super) fn bake(self, baker: &mut Baker, place: Place) -> Outcome<Grid<Option<Picture>>> {
        let mut wanted = vec![false; self.piles.len() + 1];
        self.cells.scan(|_, number| wanted[number as usize] = true);
        let wanted: Vec<u32> = (0..wanted.len() as u32).filter(|&number| wanted[number as usize]).collect();
        let area = Rect::at(Point::ZERO, self.cell);
        for &number in &wanted {
            let (times, exact) = self.timeline(number);
            if !exact {
                let message =
                    "animations that overlap here repeat together too rarely to be baked, so some restart early";
                baker.log.warn(place, message, "put them on different layers, or give them the same length");
            }
            let frames = times.len() as u64 - 1;
            // Even the smallest picture takes some time to set up, and to find its frame.
            let cost = |(look, at): (&Look, Point)| {
                look.bounds().shifted(at).intersection(area).area() + 32 + look.frames.len() as u64
            };
            let painted: u64 = self.pictures(number).map(cost).sum();
            let kept = (area.area() / (baker.shrink * baker.shrink) as u64).max(32);
            baker.cost.paint(baker.log, place, frames * kept, frames * (painted + area.area() / 4))?;
        }

        let mut pictures = vec![None; self.piles.len() + 1];
        for number in wanted {
            let pile: Vec<_> = self.pictures(number).collect();
            let frames = self
                .timeline(number)
                .0
                .windows(2)
                .map(|times| {
                    let mut bitmap = Bitmap::new(self.cell.x, self.cell.y);
                    pile.iter().rev().for_each(|(look, at)| look.paint(look.frame_at(times[0]), *at, &mut bitmap));
                    (baker.art.add(&shrunk(bitmap, baker.shrink)), (times[1] - times[0]) as u32)
                })
                .collect::<Vec<_>>();
            pictures[number as usize] = baker.art.animate(&frames).filter(|&picture| !baker.art.is_blank(picture));
        }
        Ok(self.cells.map(|number| pictures[number as usize]))
    }
}
