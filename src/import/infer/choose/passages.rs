//! Makes doors of the teleporters and doors that say in another engine's terms where they lead.

use super::Brief;
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::map::Map;
use crate::kit::vocabulary::{MAP, Prop, TO};
use crate::level::Value;

/// A reference with one of these words in its name is to where something leads.
const DESTINATION_WORDS: [&str; 12] =
    ["to", "destination", "dest", "target", "link", "linked", "exit", "other", "pair", "door", "teleport", "portal"];

pub(super) fn open(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    if brief.is_ours {
        return;
    }
    for thing in proposal.things.iter().filter(|thing| thing.object.is_some() && !thing.is_corrected) {
        let verdict = reading.verdict(thing.item);
        let says_where = [TO, MAP].iter().any(|prop| thing.properties().get(prop.name).is_some());
        let is_plain_door = verdict.role == Role::DOOR && !says_where;
        let is_doorway = verdict == Verdict::UNMARKED && thing.sense() == Some(Sense::Doorway);
        if (is_plain_door || is_doorway)
            && let Some((prop, value)) = destination(proposal.map, thing)
        {
            if is_doorway {
                reading.set(thing.item, Role::DOOR, Inference::Property);
            }
            reading.details_mut(thing.item).properties.set(prop.name, value.clone());
        }
    }
}

/// Returns the value of a thing's that says where it leads, with our property for such a value.
fn destination<'a>(map: &Map, thing: &Thing<'a>) -> Option<(Prop, &'a Value)> {
    for (name, value) in thing.properties().iter() {
        match value {
            Value::Object(id) if *id != 0 && has_word(name, &DESTINATION_WORDS) => return Some((TO, value)),
            Value::Text(text) if *text != map.name && map.neighbours.contains(text) => return Some((MAP, value)),
            _ => {}
        }
    }
    None
}

/// Whether a thing has been made a door that leads somewhere.
pub(super) fn is_passage(reading: &Reading, thing: &Thing) -> bool {
    let details = reading.layers[thing.item.layer].details.get(&thing.item.index);
    details.is_some_and(|details| [TO, MAP].iter().any(|prop| details.properties.get(prop.name).is_some()))
}
