//! Lets a ladder go on through a floor.
//!
//! In a grid of values a cell is a ladder or a wall, and cannot be both. So some games leave the floor whole, and let the
//! hero climb through it.

use rustc_hash::FxHashMap;

use super::Brief;
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::propose::{Proposal, Thing};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::log::quoted;
use crate::level::Matter;
use crate::math::{Grid, Point, Rect};

const UP: Point = Point::new(0, -1);
const LADDER: Role = Role::Terrain(Matter::LADDER);
/// Only so many ladders that are objects are looked at, and so many cells of each.
const MAX_LADDERS: usize = 512;
const MAX_LADDER_CELLS: u64 = 512;

/// A layer of values, with what has been decided about each.
struct Values<'a> {
    cells: &'a Grid<u32>,
    verdicts: FxHashMap<u32, Verdict>,
    /// The cells that are opened, each with the variant that it is to collide as.
    hatches: FxHashMap<Point, u32>,
}

impl Values<'_> {
    fn verdict(&self, cell: Point) -> Verdict {
        self.verdicts.get(&self.cells.get(cell)).copied().unwrap_or(Verdict::UNMARKED)
    }

    /// Whoever has used our word `solid` means it.
    fn can_open(&self, cell: Point) -> bool {
        self.verdict(cell).is_guessed_solid()
    }

    /// Opens each floor that is one cell thick, and that a ladder of values ends under.
    fn open_over_ladders(&mut self) {
        let cells = self.cells;
        cells.scan(|cell, variant| {
            let beyond = cell + UP * 2;
            let is_thin = beyond.y >= 0 && !self.verdict(beyond).role.is_ground();
            if self.verdict(cell).role == LADDER && self.can_open(cell + UP) && is_thin {
                self.hatches.insert(cell + UP, variant);
            }
        });
    }

    /// Opens the floors that a ladder is laid across. The ground in which its foot stands is left whole.
    fn open_behind(&mut self, ladder: Rect) {
        for x in ladder.x..ladder.right() {
            let mut has_room_below = false;
            for y in (ladder.y..ladder.bottom()).rev() {
                let cell = Point::new(x, y);
                has_room_below |= !self.verdict(cell).role.is_ground();
                if has_room_below && self.can_open(cell) {
                    self.hatches.insert(cell, 0);
                }
            }
        }
    }
}

pub(super) fn open(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    let is_ladder = |thing: &&Thing| thing.object.is_some() && reading.verdict(thing.item).role == LADDER;
    let ladders: Vec<Rect> = proposal.things.iter().filter(is_ladder).map(Thing::rect).take(MAX_LADDERS).collect();
    let tile = proposal.map.layout.tile;
    for (index, layer) in proposal.map.layers.iter().enumerate() {
        let has_values = proposal.in_layer(index).iter().any(Thing::is_value);
        let Some(cells) = layer.cells().filter(|_| has_values && !brief.is_ours) else { continue };
        let variants = layer.used().iter().map(|used| used.variant);
        let verdicts = variants.zip(reading.layers[index].verdicts.iter().copied()).collect();
        let mut values = Values { cells, verdicts, hatches: FxHashMap::default() };
        values.open_over_ladders();
        for ladder in &ladders {
            // A cell that the ladder only grazes does not count.
            let covered = ladder.shifted(-layer.shift()).grown(-tile.x / 4, -tile.y / 4).cells(tile);
            if covered.area() <= MAX_LADDER_CELLS {
                values.open_behind(covered);
            }
        }

        let count = values.hatches.len() as u64;
        if count > 0 {
            let subject = format!("{count} of the floor's cells in layer {}", quoted(&layer.name));
            let meaning = "open, so that a ladder goes through";
            let finding = Finding::new(&subject, meaning, Inference::Placement, "call the floor's value `solid`");
            reading.findings.push(finding.counting(count));
        }
        reading.layers[index].hatches = values.hatches;
    }
}
