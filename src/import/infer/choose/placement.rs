//! Tells what things with unknown names are by how they are placed.
//!
//! Authors lay coins in rows and arcs, mostly in the air, and stand creatures on the ground, well apart. Whatever fits
//! neither pattern is left alone, and `check` lists it.

use rustc_hash::FxHashMap;

use super::trial::Outcome;
use super::{Brief, HeroFit};
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::words::split_words;
use crate::import::map::Map;
use crate::level::View;
use crate::math::{Point, Rect};

/// Properties with these words are a creature's, and a pickup's.
const CREATURE_WORDS: [&str; 9] =
    ["speed", "health", "hp", "damage", "patrol", "direction", "facing", "velocity", "ai"];
const PICKUP_WORDS: [&str; 5] = ["value", "score", "points", "amount", "worth"];
/// Properties with these words belong to something that is only read or felt.
const EFFECT_WORDS: [&str; 4] = ["text", "title", "message", "radius"];
/// A layer with one of these words in its name may hold anything, so its name is no name for what is in it.
const PLAIN_LAYERS: [&str; 14] = [
    "object", "layer", "logic", "meta", "game", "main", "level", "misc", "thing", "stuff", "sprite", "area", "zone",
    "trigger",
];
/// Only so many of one kind are looked at.
const MAX_SAMPLES: usize = 64;
/// So many things of one unknown kind are a part of the landscape.
const MAX_OF_A_KIND: u64 = 150;
/// No actor is larger than this many of the hero's tiles.
const MAX_ACTOR_TILES: i32 = 3;

pub(super) fn cast_the_rest(
    reading: &mut Reading,
    proposal: &Proposal,
    outcome: &Outcome,
    hero: HeroFit,
    brief: Brief,
) {
    if brief.is_ours || reading.view == View::Top {
        return;
    }
    for layer in 0..proposal.map.layers.len() {
        let things = proposal.in_layer(layer);
        let has_actors = things.iter().any(|thing| {
            let role = reading.verdict(thing.item).role;
            role.is_creature() || role.is_pickup() || role == Role::PLAYER
        });
        for kind in kinds(proposal.map, things, reading, hero.unit) {
            let Some(role) = Pattern::of(&kind, outcome, hero.unit).role(kind[0], has_actors) else { continue };
            for thing in kind {
                reading.set(thing.item, role, Inference::Placement);
            }
        }
    }
    for thing in &proposal.things {
        // A creature that would only fall out of the level must be one that flies.
        let verdict = reading.verdict(thing.item);
        let is_aloft = |rect: &Rect| !outcome.has_footing(*rect, 5 * hero.unit);
        if verdict.role == Role::WALKER && verdict.rule.is_guess() && thing.boxes.iter().all(is_aloft) {
            reading.set(thing.item, Role::FLYER, verdict.rule);
        }
    }
}

/// Whether a layer is named for spawns or for actors in general.
fn is_cast_layer(thing: &Thing) -> bool {
    thing.layer_clue.clue.is_some_and(|clue| matches!(clue.sense, Sense::Cast | Sense::Start))
}

/// Whether a picture is a piece of a larger one: a block that fills its box, or a tile with another on it or under it.
fn is_building_block(map: &Map, thing: &Thing) -> bool {
    let is_block =
        thing.tile.is_some() && thing.look.coverage > 0.9 && thing.label().is_empty() && !is_cast_layer(thing);
    is_block || thing.mostly(map, |has| has(0, 1) || has(0, -1))
}

/// Sorts the things of a layer that could be actors, and that nothing has claimed, into kinds.
fn kinds<'a, 'map>(map: &Map, things: &'a [Thing<'map>], reading: &Reading, tile: i32) -> Vec<Vec<&'a Thing<'map>>> {
    let mut kinds: Vec<Vec<&Thing>> = Vec::new();
    let mut numbers = FxHashMap::default();
    for thing in things {
        let is_unclaimed =
            reading.verdict(thing.item) == Verdict::UNMARKED && thing.clue.is_none_or(|clue| !clue.is_own);
        let is_in_open_layer = !thing.layer_clue.is_decor
            && thing.sense().is_none_or(|sense| matches!(sense, Sense::Cast | Sense::Start | Sense::Hero));
        let is_small =
            thing.rect().w.max(thing.rect().h) <= MAX_ACTOR_TILES * tile && !thing.is_line() && !thing.is_text();
        if !is_unclaimed || !is_in_open_layer || !is_small || is_building_block(map, thing) {
            continue;
        }
        let is_named = match thing.object {
            Some(_) => {
                !thing.label().is_empty()
                    || (thing.tile.is_some() && is_cast_layer(thing))
                    || !has_word(&thing.layer.name, &PLAIN_LAYERS) && !is_cast_layer(thing)
            }
            None => is_cast_layer(thing),
        };
        if is_named {
            // Pictures go by what they show. In names, numbers are left out, since `imp1` and `imp2` are of one kind.
            let tile = thing.tile.map(|tile| (tile.tileset, tile.id));
            let label = if tile.is_some() { Vec::new() } else { split_words(thing.label()) };
            let number = *numbers.entry((label, tile)).or_insert(kinds.len());
            kinds.resize_with(kinds.len().max(number + 1), Vec::new);
            kinds[number].push(thing);
        }
    }
    kinds
}

/// How the things of one kind are placed.
struct Pattern {
    count: u64,
    /// Whether most of them stand on something.
    stand: bool,
    /// Whether most of them have another close by.
    huddle: bool,
    /// Whether each is compact, no larger than the hero, and clear of the others.
    are_trinkets: bool,
}

impl Pattern {
    fn of(kind: &[&Thing], outcome: &Outcome, tile: i32) -> Self {
        let boxes: Vec<Rect> = kind.iter().flat_map(|thing| &thing.boxes).copied().take(MAX_SAMPLES).collect();
        // A point may mark the middle of something, or its top.
        let drop = if kind[0].is_point() { tile * 5 / 4 } else { tile / 3 };
        let standing = boxes.iter().filter(|&&rect| outcome.has_footing(rect, drop)).count();

        let size = boxes[0].size();
        let mut are_trinkets = size.x.max(size.y) <= tile * 5 / 4 && size.x * 2 <= size.y * 3 && size.y <= 2 * size.x;
        let mut huddling = 0;
        for (index, own) in boxes.iter().enumerate() {
            are_trinkets &= !boxes[..index].iter().any(|other| other.overlaps(*own));
            let near = Rect::centered_at(own.center(), Point::splat(5 * tile));
            huddling += usize::from(
                boxes.iter().enumerate().any(|(other, rect)| other != index && near.contains(rect.center())),
            );
        }
        Self {
            count: kind.iter().map(|thing| thing.count).sum(),
            stand: standing * 10 >= boxes.len() * 6,
            huddle: huddling * 10 >= boxes.len() * 6,
            are_trinkets,
        }
    }

    /// Returns what things so placed are. `has_actors` says whether their layer also holds some that are known.
    fn role(&self, example: &Thing, has_actors: bool) -> Option<Role> {
        let has_property = |words: &[&str]| example.properties().iter().any(|(name, _)| has_word(name, words));
        let creature = if self.stand { Role::WALKER } else { Role::FLYER };
        if has_property(&CREATURE_WORDS) {
            return Some(creature);
        }
        if has_property(&PICKUP_WORDS) {
            return Some(Role::COIN);
        }
        if has_property(&EFFECT_WORDS) {
            return None;
        }

        // A picture that stands on the ground is as likely to be a bush, unless it is among other actors.
        let is_picture = example.has_art() && !example.look.is_icon;
        let is_labelled = !example.label().is_empty();
        if is_picture && !is_labelled && !self.are_trinkets {
            return None;
        }
        let is_among_actors = is_cast_layer(example) || (has_actors && is_labelled);
        let is_spawn = is_cast_layer(example) && has_word(&example.layer.name, &["spawn", "spawnpoint"]) && !is_picture;
        if self.count > MAX_OF_A_KIND {
            None
        } else if self.count >= 3 && self.huddle && !(is_picture && self.stand) {
            Some(Role::COIN)
        } else if self.stand {
            let is_alive = example.tile.is_some_and(|tile| tile.frames.len() > 1) || is_labelled;
            let is_creature =
                if is_picture { is_among_actors && is_alive && self.count >= 2 } else { self.count >= 2 || is_spawn };
            is_creature.then_some(Role::WALKER)
        } else if is_spawn {
            Some(Role::FLYER)
        } else {
            (self.count >= 3 && (is_among_actors || is_labelled || !is_picture)).then_some(Role::COIN)
        }
    }
}
