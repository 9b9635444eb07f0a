//! Lets a ladder go on through a thin floor that it ends under.
//!
//! In a grid of values a cell is a ladder or a wall, and cannot be both. So some games leave the floor whole, and let the
//! hero climb through it.

use rustc_hash::FxHashMap;

use super::Brief;
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::propose::{Proposal, Thing};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::Role;
use crate::import::log::quoted;
use crate::level::Matter;
use crate::math::Point;

const UP: Point = Point::new(0, -1);

pub(super) fn open(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    for (index, layer) in proposal.map.layers.iter().enumerate() {
        let has_values = proposal.in_layer(index).iter().any(Thing::is_value);
        let Some(cells) = layer.cells().filter(|_| has_values && !brief.is_ours) else { continue };
        let decided = &mut reading.layers[index];
        let verdicts: FxHashMap<u32, _> = layer.used().iter().map(|used| used.variant).zip(&decided.verdicts).collect();
        let verdict_at = |cell: Point| verdicts.get(&cells.get(cell));
        cells.scan(|cell, _| {
            let is_ladder = verdict_at(cell).is_some_and(|verdict| verdict.role == Role::Terrain(Matter::LADDER));
            // Whoever has used our word `solid` means it.
            let is_under_floor = is_ladder && verdict_at(cell + UP).is_some_and(|verdict| verdict.is_guessed_solid());
            let beyond = cell + UP * 2;
            if is_under_floor && beyond.y >= 0 && verdict_at(beyond).is_none_or(|verdict| !verdict.role.is_ground()) {
                decided.hatches.insert(cell + UP);
            }
        });

        let count = decided.hatches.len() as u64;
        if count > 0 {
            let subject = format!("the floor over {count} of the ladders in layer {}", quoted(&layer.name));
            let finding = Finding::new(&subject, "ladder", Inference::Placement, "call the floor's value `solid`");
            reading.findings.push(finding.counting(count));
        }
    }
}
