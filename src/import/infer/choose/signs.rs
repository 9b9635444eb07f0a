//! Gathers whatever might mark the end of a map.

use rustc_hash::FxHashMap;

use super::{Brief, display, passages};
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::{Item, Reading};
use crate::import::infer::role::{Role, Verdict};
use crate::import::log::{Place, quoted};
use crate::import::map::Shape;
use crate::kit::vocabulary;
use crate::level::Value;
use crate::math::Rect;

const TELEPORTER_WORDS: [&str; 3] = ["teleport", "teleporter", "warp"];
/// A property with one of these words in its name may name the next map.
const NEXT_WORDS: [&str; 10] =
    ["map", "level", "next", "to", "target", "destination", "dest", "scene", "stage", "room"];
const MAP_ENDINGS: [&str; 5] = [".tmx", ".tmj", ".json", ".world", ".ldtk"];
/// A tile that is shown more often than this is a pattern, whatever it is called.
const MAX_CELLS: u64 = 64;
/// A map has at most this many signs.
const MAX_SIGNS: usize = 512;

/// How clearly something says that it is the end. The clearest is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::import) enum Clarity {
    /// It is the only thing of its kind, and nothing else explains it.
    Lone,
    /// It is a door or a flag.
    Likely,
    /// It is called an exit, or names another map.
    Marked,
}

/// Something that might be the end, or a piece of it.
#[derive(Clone, Debug)]
pub(in crate::import) struct Sign {
    pub item: Item,
    pub place: Place,
    pub rect: Rect,
    pub clarity: Clarity,
    pub rule: Inference,
    /// Whether the map's art shows the player that something is there.
    pub is_drawn: bool,
    /// What the map that it leads to is called.
    pub next_map: Option<String>,
    /// What to call it in the report.
    pub description: String,
}

pub(super) fn gather(reading: &Reading, proposal: &Proposal, brief: Brief) -> Vec<Sign> {
    let mut label_counts: FxHashMap<&str, u64> = FxHashMap::default();
    for thing in &proposal.things {
        *label_counts.entry(thing.label()).or_default() += thing.count;
    }

    let mut signs = Vec::new();
    for thing in &proposal.things {
        let verdict = reading.verdict(thing.item);
        let is_lone = if thing.label().is_empty() {
            // A layer for the player may hold a second tile, which marks where he is to get to.
            let is_heros = thing.object.is_none() && thing.sense() == Some(Sense::Hero);
            proposal.in_layer(thing.item.layer).len() == 1 + usize::from(is_heros) && thing.count == 1
        } else {
            label_counts[thing.label()] == 1
        };
        let next_map = next_map(thing);
        let Some(clarity) = clarity(thing, verdict, next_map.is_some(), is_lone) else { continue };
        let is_wanted = !brief.is_ours
            || (thing.sense() == Some(Sense::Exit)
                && has_word(&thing.names(), &["goal", "exit", "finish", "levelend"]))
            || thing.label().eq_ignore_ascii_case("flag");
        if !is_wanted || thing.count > MAX_CELLS || passages::is_passage(reading, thing) {
            continue;
        }
        for &rect in thing.boxes.iter().take(MAX_SIGNS - signs.len()) {
            let has_own_art = thing.has_art() && verdict.role != Role::Hint;
            signs.push(Sign {
                item: thing.item,
                place: thing.object.map_or(thing.layer.place, |object| object.place),
                rect,
                clarity,
                rule: thing.clue.map_or(
                    if clarity == Clarity::Lone { Inference::Placement } else { Inference::Property },
                    |clue| clue.rule,
                ),
                is_drawn: has_own_art || verdict.role == Role::DOOR || display::has_art_under(proposal, thing, rect),
                next_map: next_map.clone(),
                description: describe(thing),
            });
        }
    }
    signs
}

fn clarity(thing: &Thing, verdict: Verdict, names_map: bool, is_lone: bool) -> Option<Clarity> {
    if verdict.role == Role::DOOR {
        let leads_within_map = vocabulary::TO.objects(thing.properties()).next().is_some();
        return if leads_within_map { None } else { Some(if names_map { Clarity::Marked } else { Clarity::Likely }) };
    }
    let is_free = verdict == Verdict::UNMARKED || verdict.role == Role::Hint;
    if !is_free || thing.stated.is_some() {
        return None;
    }
    if let Some(Shape::Text(text, _)) = thing.object.map(|object| &object.shape) {
        return has_word(&text.text, &["win", "won", "finish", "congratulation", "theend", "goal"])
            .then_some(Clarity::Lone);
    }
    match thing.sense() {
        Some(Sense::Exit) => Some(Clarity::Marked),
        Some(Sense::Start | Sense::Hero) if thing.clue.is_some_and(|clue| clue.is_own) => None,
        Some(Sense::Editor) => None,
        _ if names_map => Some(Clarity::Marked),
        // A teleporter that names no map most often leads to another place in its own.
        Some(Sense::Doorway) if has_word(&thing.names(), &TELEPORTER_WORDS) => is_lone.then_some(Clarity::Lone),
        Some(Sense::Doorway) if thing.layer_clue.is_decor => Some(Clarity::Lone),
        Some(Sense::Doorway | Sense::Lock) => Some(Clarity::Likely),
        _ if thing.clue.is_some_and(|clue| clue.is_own) || thing.layer_clue.is_decor || thing.is_line() => None,
        _ => is_lone.then_some(Clarity::Lone),
    }
}

/// Returns the text of a property that names another map.
fn next_map(thing: &Thing) -> Option<String> {
    let own = thing.properties().iter();
    let mut texts: Vec<(&str, String)> = Vec::new();
    for (name, value) in own {
        match value {
            Value::Text(text) if !text.trim().is_empty() && value.as_bool().is_none_or(|_| text.trim() == "1") => {
                texts.push((name, text.trim().to_owned()))
            }
            Value::Number(number)
                if has_word(name, &["level", "map", "stage"]) && has_word(name, &["next", "to", "target"]) =>
            {
                texts.push((name, number.round().to_string()))
            }
            _ => {}
        }
    }
    let is_file = |text: &str| MAP_ENDINGS.iter().any(|ending| text.to_lowercase().ends_with(ending));
    let is_exit = matches!(thing.sense(), Some(Sense::Exit | Sense::Doorway));
    let names_map = |name: &str| {
        has_word(name, &["map", "level", "scene", "stage"])
            || name.eq_ignore_ascii_case("to")
            || (is_exit && has_word(name, &NEXT_WORDS))
    };
    let by_ending = texts.iter().find(|(name, text)| is_file(text) && has_word(name, &NEXT_WORDS));
    let by_name = || {
        texts.iter().find(|(name, text)| {
            names_map(name) && (is_exit || text.parse::<f64>().is_err() || has_word(name, &["next"]))
        })
    };
    by_ending.or_else(by_name).map(|(_, text)| text.clone())
}

fn describe(thing: &Thing) -> String {
    let layer = quoted(&thing.layer.name);
    match thing.object {
        Some(_) if !thing.label().is_empty() => format!("{} in layer {layer}", quoted(thing.label())),
        Some(_) => format!("an object in layer {layer}"),
        None => format!("a tile in layer {layer}"),
    }
}
