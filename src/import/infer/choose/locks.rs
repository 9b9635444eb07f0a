//! Locks the doors that a map has keys for. A key opens the door of its own colour or number, or else any.

use super::{Brief, HeroFit, display, passages};
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::kit::vocabulary::{self, KEY, LOCKED};
use crate::level::Value;
use crate::math::{Point, Rect, sort_by_key};

const COLORS: [&str; 12] =
    ["red", "green", "blue", "yellow", "orange", "purple", "white", "black", "gold", "silver", "bronze", "pink"];
/// Keys and doors beyond this many are left as they are.
const MAX_PAIRED: usize = 64;

pub(super) fn pair_with_keys(reading: &mut Reading, proposal: &Proposal, start: Point, hero: HeroFit, brief: Brief) {
    let role_of = |thing: &Thing| reading.verdict(thing.item).role;
    let keys: Vec<&Thing> =
        proposal.things.iter().filter(|thing| role_of(thing) == Role::KEY).take(MAX_PAIRED).collect();
    let is_stated_lock = |thing: &Thing| {
        role_of(thing) == Role::DOOR && vocabulary::is_locked(thing.properties()) && !thing.is_corrected
    };
    // An author who locks one door in our vocabulary has said all that there is to say.
    let has_stated_locks = brief.is_ours || proposal.things.iter().any(is_stated_lock);

    let around_start = Rect::centered_at(start, Point::splat(4 * hero.unit));
    let is_door = |thing: &&Thing| {
        let may_be_guessed =
            !has_stated_locks && !keys.is_empty() && !thing.boxes.iter().any(|rect| rect.overlaps(around_start));
        (thing.is_corrected && role_of(thing) == Role::DOOR)
            || (may_be_guessed
                && !passages::is_passage(reading, thing)
                && could_be_locked(thing, reading.verdict(thing.item)))
    };
    let mut doors: Vec<&Thing> = proposal.things.iter().filter(is_door).take(MAX_PAIRED).collect();
    // There may be more doors than keys, so those that are called locks come first, and then the nearest.
    sort_by_key(&mut doors, |door| {
        (!door.is_corrected, door.sense() != Some(Sense::Lock), door.rect().x.abs_diff(start.x))
    });

    let is_shared =
        |tag: &String| keys.iter().any(|key| tag_of(key) == *tag) && doors.iter().any(|door| tag_of(door) == *tag);
    let shared_tag = |thing: &Thing| Some(tag_of(thing)).filter(is_shared).unwrap_or_default();
    let mut spare_keys: Vec<String> = keys.iter().flat_map(|key| key.boxes.iter().map(|_| shared_tag(key))).collect();
    let mut locked: Vec<(&Thing, String)> = Vec::new();
    for &door in &doors {
        let tag = shared_tag(door);
        let touches = |other: &Thing| other.boxes.iter().any(|rect| rect.grown(2, 2).overlaps(door.rect()));
        let is_piece = locked.iter().any(|(other, other_tag)| *other_tag == tag && touches(other));
        let spare = spare_keys.iter().position(|spare| *spare == tag).filter(|_| !is_piece);
        if let Some(spare) = spare {
            spare_keys.remove(spare);
        }
        if spare.is_some() || is_piece || door.is_corrected {
            locked.push((door, tag));
        }
    }

    if !has_stated_locks && !locked.is_empty() {
        for key in &keys {
            let details = reading.details_mut(key.item);
            details.dropped.push(KEY.name);
            details.properties.set(KEY.name, Value::Text(shared_tag(key)));
        }
    }
    for (door, tag) in locked {
        lock(reading, proposal, door, tag);
    }
}

fn could_be_locked(thing: &Thing, verdict: Verdict) -> bool {
    let is_plain_door = verdict.role == Role::DOOR
        && [vocabulary::TO, vocabulary::MAP].iter().all(|prop| thing.properties().get(prop.name).is_none());
    let is_named = match thing.sense() {
        Some(Sense::Lock) => true,
        Some(Sense::Doorway | Sense::Exit) => has_word(&thing.names(), &["door", "gate", "locked"]),
        _ => false,
    };
    is_plain_door || (is_named && verdict == Verdict::UNMARKED && !thing.layer_clue.is_decor && !thing.is_line())
}

/// Returns what ties a key to its door: a colour in its names, or a property such as `color` or `keyId`.
fn tag_of(thing: &Thing) -> String {
    for (name, value) in thing.properties().iter() {
        if !has_word(name, &["color", "colour", "key", "id", "lock", "door"]) {
            continue;
        }
        match value {
            Value::Text(text) => return text.trim().to_lowercase(),
            Value::Number(number) => return number.round().to_string(),
            _ => {}
        }
    }
    let names = thing.names();
    COLORS.into_iter().find(|&color| has_word(&names, &[color])).unwrap_or_default().to_owned()
}

fn lock(reading: &mut Reading, proposal: &Proposal, door: &Thing, tag: String) {
    if !door.is_corrected {
        reading.set(door.item, Role::DOOR, door.clue.map_or(Inference::Placement, |clue| clue.rule));
    }
    let details = reading.details_mut(door.item);
    details.dropped.extend([KEY.name, LOCKED.name]);
    details.properties.set(LOCKED.name, Value::Bool(true));
    details.properties.set(KEY.name, Value::Text(tag));
    details.is_unseen = !door.has_art() && display::has_art_under(proposal, door, door.rect());
}
