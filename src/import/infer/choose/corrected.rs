//! Applies a player's corrections. They count as statements, and win over the map's own.

use crate::import::corrections::{Corrections, Target};
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Thing};
use crate::import::infer::role::Verdict;
use crate::import::map::Map;

/// Applies the corrections in order, and returns a description of each that fits nothing.
pub(super) fn apply(proposal: &mut Proposal, corrections: &Corrections) -> Vec<String> {
    let map = proposal.map;
    let mut strays = Vec::new();
    for change in &corrections.changes {
        let mut fits = false;
        for thing in &mut proposal.things {
            if thing.layer.name.eq_ignore_ascii_case(&change.layer) && is_target(map, thing, &change.target) {
                thing.stated = Some(Verdict::new(change.meaning.role(), Inference::Override));
                thing.is_corrected = true;
                fits = true;
            }
        }
        if !fits {
            strays.push(change.describe_target());
        }
    }
    strays
}

fn is_target(map: &Map, thing: &Thing, target: &Target) -> bool {
    match target {
        Target::Layer => !thing.is_text(),
        Target::Tile(name) => thing.tile_name(map).as_ref() == Some(name),
        Target::Kind(label) => thing.object.is_some() && thing.label() == label,
        Target::Object(id) => thing.object.is_some_and(|object| object.id == *id),
        Target::ObjectAt(corner) => thing.object.is_some_and(|object| object.outline.bounds().corner() == *corner),
    }
}
