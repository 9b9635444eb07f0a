//! Gives a verdict to everything but the ground that says what it is, or plainly looks it.

use super::{Brief, Unused};
use crate::import::infer::finding::Inference;
use crate::import::infer::propose::{Proposal, Sense, Thing, has_word};
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{REMOVABLE, Role, Verdict};
use crate::import::log::quoted;
use crate::kit::vocabulary::{self, Holds};
use crate::level::Value;
use crate::math::{Fx, Point, Rect, sort_by};

/// More cells of one tile than this are not each an actor, whatever they are called.
const MAX_GUESSED_ACTORS: u64 = 200;
/// It takes this many tiles that look like coins to make them coins.
const MIN_COINS_BY_LOOK: u64 = 3;

pub(super) fn take_at_their_word(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    for (index, decided) in reading.layers.iter_mut().enumerate() {
        let things = proposal.in_layer(index);
        let company = Company::of(things);
        for thing in things {
            let verdict = thing.stated.or_else(|| guess(thing, company)).or_else(|| by_look(proposal, thing, brief));
            decided.verdicts.push(fit_to_shape(verdict.unwrap_or(Verdict::UNMARKED), thing));
        }
    }
}

/// What else there is in a thing's layer.
#[derive(Clone, Copy)]
struct Company {
    has_real_art: bool,
    has_labels: bool,
    has_points: bool,
}

impl Company {
    fn of(things: &[Thing]) -> Self {
        Self {
            has_real_art: things
                .iter()
                .any(|thing| thing.tile.is_some() && !thing.look.is_icon && !thing.look.is_plain),
            has_labels: things.iter().any(|thing| !thing.label().is_empty() && !thing.is_line()),
            has_points: things.iter().any(Thing::is_point),
        }
    }
}

fn guess(thing: &Thing, company: Company) -> Option<Verdict> {
    let clue = thing.clue?;
    let role = match clue.sense {
        Sense::Editor => Role::Hint,
        // A chest that has no picture would not be seen at all, and treasure is what it holds.
        Sense::Prop if thing.object.is_some_and(|object| object.is_stand_in) && has_word(thing.label(), &["chest"]) => {
            Role::COIN
        }
        Sense::Inert | Sense::Exit | Sense::Doorway if thing.look.is_icon => Role::Hint,
        // A ledge that is painted into the background is left to the choice of ground.
        Sense::Is(Role::ONEWAY) if thing.layer_clue.is_decor && thing.object.is_none() => return None,
        Sense::Is(role) if role.is_plain_footing() => return None,
        Sense::Is(role) if role.is_actor() || role.is_pickup() => {
            if is_helper(thing, role, company) {
                Role::Hint
            } else {
                role
            }
        }
        Sense::Is(role) => role,
        _ => return None,
    };
    Some(Verdict::new(role, clue.rule))
}

/// Whether something that is named after an actor only guides it, as its path or the limits of its patrol do.
fn is_helper(thing: &Thing, role: Role, company: Company) -> bool {
    if thing.is_line() {
        // A line can be the track of a lift or a saw, and stand for it too.
        return role != Role::LIFT && role != Role::SAW;
    }
    let is_layers_word = thing.clue.is_some_and(|clue| !clue.is_own);
    if thing.object.is_none() {
        let is_icon_among_art = (thing.look.is_icon || thing.look.is_plain) && company.has_real_art;
        let is_too_many = thing.count > MAX_GUESSED_ACTORS || (!thing.layer.visible && lies_in_runs(thing));
        return role.is_creature() && (is_too_many || (is_layers_word && is_icon_among_art));
    }
    let is_bare_box = thing.tile.is_none() && thing.label().is_empty() && !thing.is_point();
    let others_are_marked = company.has_real_art || company.has_labels || company.has_points;
    role.is_creature() && is_layers_word && is_bare_box && others_are_marked
}

/// Whether most cells of a tile lie next to another of the same, as those of a path do.
fn lies_in_runs(thing: &Thing) -> bool {
    let touches_another =
        |own: &&Rect| thing.boxes.iter().any(|other| other != *own && other.grown(1, 1).overlaps(**own));
    thing.boxes.iter().filter(touches_another).count() * 2 > thing.boxes.len().max(8)
}

/// Finds coins and spikes among tiles of which nothing is said but that they are ground.
fn by_look(proposal: &Proposal, thing: &Thing, brief: Brief) -> Option<Verdict> {
    let is_plain = match thing.clue {
        Some(clue) => {
            !clue.is_own
                && clue.rule == Inference::Name
                && matches!(clue.sense, Sense::Is(Role::SOLID | Role::Platform) | Sense::Cast | Sense::Start)
        }
        None => true,
    };
    let is_background = thing.layer_clue.is_background;
    let is_small = thing.rect().w.max(thing.rect().h) <= 2 * brief.tile;
    if brief.is_ours || !is_plain || is_background || !is_small || !thing.has_art() || !proposal.map.layout.is_square()
    {
        return None;
    }
    let is_same_tile = |other: &&Thing| other.tile.zip(thing.tile).is_some_and(|(a, b)| std::ptr::eq(a, b));
    let count = || {
        proposal.in_layer(thing.item.layer).iter().take(1024).filter(is_same_tile).map(|other| other.count).sum::<u64>()
    };
    if thing.look.is_coin && count() >= MIN_COINS_BY_LOOK {
        return Some(Verdict::new(Role::COIN, Inference::Art));
    }
    thing.look.is_spikes.then_some(Verdict::new(Role::HAZARD, Inference::Art))
}

/// A point has no area to be terrain with. It can be a coin or a block, which become actors, and a hazard becomes a saw.
fn fit_to_shape(verdict: Verdict, thing: &Thing) -> Verdict {
    match verdict.role {
        Role::HAZARD if thing.is_point() => Verdict { role: Role::SAW, rule: verdict.rule.max(Inference::Name) },
        Role::Terrain(matter) if thing.is_point() && !matter.has(REMOVABLE) => Verdict::UNMARKED,
        // Saws that are painted as tiles cost no sprites as terrain.
        Role::SAW if thing.object.is_none() && verdict.rule.is_guess() => Verdict { role: Role::HAZARD, ..verdict },
        _ => verdict,
    }
}

/// Another engine's `speed` is in pixels and its `health` in percent, so a guessed actor does without them.
pub(super) fn drop_foreign_properties(reading: &mut Reading, proposal: &Proposal, brief: Brief) {
    if brief.is_ours {
        return;
    }
    for thing in &proposal.things {
        let verdict = reading.verdict(thing.item);
        let class = match verdict.role {
            Role::Actor(class) => class,
            Role::COIN => "coin".into(),
            _ => continue,
        };
        let Some(class) = vocabulary::find(class, proposal.map.rules) else { continue };
        for prop in class.props_under(proposal.map.rules).chain(vocabulary::ANY_ACTOR) {
            let Some(value) = thing.properties().get(prop.name).or(thing.layer.properties.get(prop.name)) else {
                continue;
            };
            let is_foreign = verdict.rule.is_guess() || thing.is_corrected || is_out_of_range(prop.holds, value);
            if is_foreign {
                reading.details_mut(thing.item).dropped.push(prop.name);
            }
        }
    }
}

/// A number that is far past what a property takes was meant in other units.
fn is_out_of_range(holds: Holds, value: &Value) -> bool {
    let Holds::Number { most, .. } = holds else { return false };
    value.as_number().is_some_and(|number| number > Fx::from_f64(most))
}

/// Returns the boxes of all things whose role passes a test.
pub(super) fn boxes_with_role(reading: &Reading, proposal: &Proposal, test: impl Fn(Role) -> bool) -> Vec<Rect> {
    let things = proposal.things.iter().filter(|thing| test(reading.verdict(thing.item).role));
    // A point gets a pixel, so that it can be touched.
    let with_size = |rect: &Rect| if rect.is_empty() { Rect::standing_at(rect.feet(), Point::splat(1)) } else { *rect };
    things.flat_map(|thing| &thing.boxes).map(with_size).collect()
}

/// Lists the objects that have no part in the game. A nameless picture or a text is plainly scenery, and is left out.
pub(super) fn unused(reading: &Reading, proposal: &Proposal) -> Vec<Unused> {
    let mut referred_to = Vec::new();
    for thing in &proposal.things {
        referred_to.extend(
            thing
                .properties()
                .iter()
                .filter(|(_, value)| matches!(value, Value::Object(_)))
                .flat_map(|(_, value)| value.objects()),
        );
        if thing.stated.is_some() {
            for prop in [vocabulary::PATH, vocabulary::TARGET, vocabulary::TO] {
                referred_to.extend(prop.objects(thing.properties()));
            }
        }
    }
    sort_by(&mut referred_to, Ord::cmp);

    let mut unused = Vec::new();
    for thing in &proposal.things {
        let Some(object) = thing.object else { continue };
        let verdict = reading.verdict(thing.item);
        let is_picture = thing.is_text() || (thing.tile.is_some() && thing.label().is_empty());
        let is_idle =
            (verdict.role == Role::Scenery && verdict.rule != Inference::Override) || verdict.role == Role::CLASSLESS;
        if !is_idle || is_picture || referred_to.binary_search(&object.id).is_ok() {
            continue;
        }
        let called = if thing.label().is_empty() {
            "with no name".to_owned()
        } else {
            format!("called {}", quoted(thing.label()))
        };
        unused
            .push(Unused { item: thing.item, description: format!("{called} in layer {}", quoted(&thing.layer.name)) });
    }
    unused
}
