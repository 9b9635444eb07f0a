//! Chooses where the hero starts: at the best marker that plays, or else where most of the level can be reached from.

use super::trial::{Outcome, Trial};
use super::{Brief, HeroFit};
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::free_space::FreeSpace;
use crate::import::infer::placed_spawn::PlacedSpawn;
use crate::import::infer::propose::{Proposal, Sense, Thing};
use crate::import::infer::reading::{Item, MarkerArt, Reading, Start};
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::summary::HOW_TO_SET_START;
use crate::import::log::Place;
use crate::import::map::Map;
use crate::level::{Terrain, View};
use crate::math::{Point, Rect, sort_by_key};
use crate::reach::{Course, Moves, Survey};

/// A start that is inside a wall is moved at most this many tiles.
const MAX_MOVE_TILES: i32 = 6;
/// With nowhere to stand at all, a free place is sought this many tiles away.
const LAST_RESORT_TILES: i32 = 256;
/// So many markers are tried, and so many unmarked places.
const MAX_MARKERS: usize = 4;
const MAX_PLACES: usize = 48;
/// An earlier candidate is taken if it is worth this share of the best one.
const NEARLY_AS_GOOD: f64 = 0.6;
/// The most help that a hero is given makes him jump about this much higher than a trial's.
const STRONGEST_JUMP: f64 = 1.7;
/// Getting to a landmark is worth as much as this many footholds, of which a tile has four.
const LANDMARK_WORTH: usize = 24;
/// In a side view, a pixel across counts as this many up or down in the distance from the usual start.
const ACROSS_WEIGHT: u32 = 4;

/// A place that is marked as the start.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    pub feet: Point,
    pub rule: Inference,
    /// It is `None` for a start that an option or a correction gives.
    pub item: Option<Item>,
}

impl Marker {
    pub(super) fn is_stated(&self) -> bool {
        !self.rule.is_guess()
    }
}

/// Where the hero is to start, before the map's real collision has been built.
#[derive(Clone, Copy)]
pub(in crate::import) struct StartPlan {
    pub(super) feet: Point,
    rule: Inference,
    /// Where its marker was written, if it has one.
    place: Option<Place>,
}

/// Lists the marked starts, the best marked first.
pub(super) fn markers(proposal: &Proposal, reading: &Reading, brief: Brief) -> Vec<Marker> {
    let mut ranked = Vec::new();
    for thing in &proposal.things {
        let Some((rank, rule)) = rank(thing, reading.verdict(thing.item)) else { continue };
        // Of equals, the object that was made first has the lowest id, and of tiles the leftmost is likeliest.
        let id = thing.object.map_or(0, |object| object.id);
        ranked.push(((rank, id, thing.rect().x), Marker { feet: thing.rect().feet(), rule, item: Some(thing.item) }));
    }
    sort_by_key(&mut ranked, |(order, _)| *order);

    let given = brief.options.start.or(brief.corrections.start);
    let given = given.map(|feet| Marker { feet, rule: Inference::Override, item: None });
    given.into_iter().chain(ranked.into_iter().map(|(_, marker)| marker)).collect()
}

/// Returns how clearly a thing is marked as the start, with the clearest lowest, and by what rule.
fn rank(thing: &Thing, verdict: Verdict) -> Option<(u8, Inference)> {
    if verdict.role == Role::PLAYER {
        return Some((u8::from(!thing.is_corrected), verdict.rule));
    }
    let clue = thing.clue.filter(|_| verdict == Verdict::UNMARKED && !thing.is_line() && thing.count <= 4)?;
    let is_lone = thing.count == 1;
    let rank = match clue.sense {
        Sense::Hero if clue.is_own => 2,
        Sense::Start if clue.is_own => 3,
        Sense::Hero => 4,
        // In a layer of spawns, an object with a name of its own is some other actor's.
        Sense::Start if thing.label().is_empty() && is_lone => 5,
        Sense::Cast if thing.object.is_none() && is_lone => 6,
        _ => return None,
    };
    Some((rank, clue.rule))
}

/// Returns where games tend to start: in the middle when seen from above, and from the side at the bottom left, unless
/// that is where the only exit is.
pub(super) fn usual_place(extent: Rect, view: View, exits: &[Rect], tile: i32) -> Point {
    if view == View::Top {
        return extent.center();
    }
    let all_exits = |test: &dyn Fn(Point) -> bool| !exits.is_empty() && exits.iter().all(|exit| test(exit.center()));
    let is_tower = extent.h * 3 > extent.w * 4;
    let goes_down = is_tower && all_exits(&|exit| exit.y > extent.bottom() - extent.h / 5);
    let goes_left = !is_tower && all_exits(&|exit| exit.x < extent.x + extent.w / 5 && exit.y > extent.center().y);
    let x = if goes_left { extent.right() - 2 * tile } else { extent.x + 2 * tile };
    Point::new(x, if goes_down { extent.y } else { extent.bottom() })
}

/// A start that has been tried.
pub(super) struct Found {
    pub feet: Point,
    pub marker: Option<usize>,
    pub survey: Survey,
    worth: usize,
}

impl Found {
    fn at(feet: Point, marker: Option<usize>, trial: &Trial, course: &mut Course, moves: Moves) -> Self {
        let survey = course.survey(feet, moves);
        let landmarks = trial.landmarks.iter().filter(|&&rect| survey.reaches(rect)).count();
        Self { feet, marker, worth: survey.footholds.len() + LANDMARK_WORTH * landmarks, survey }
    }
}

/// Finds the start under one reading. There is none if there is nowhere to stand.
pub(super) fn find(trial: &Trial, course: &mut Course, moves: Moves, hero: HeroFit) -> Option<Found> {
    let mut tried = Vec::new();
    for (index, marker) in trial.markers().iter().enumerate().take(MAX_MARKERS) {
        let room = course.nearest_room(marker.feet, if marker.is_stated() { MAX_MOVE_TILES } else { 2 });
        if marker.is_stated() {
            return Some(Found::at(room.unwrap_or(marker.feet), Some(index), trial, course, moves));
        }
        // A start that was only guessed at must have safe ground under it.
        if let Some(feet) = room
            && course.landing(feet).is_some()
        {
            tried.push(Found::at(feet, Some(index), trial, course, moves));
        }
    }
    if tried.is_empty() {
        tried = try_floors(trial, course, moves, hero.unit);
    }
    let best = tried.iter().map(|found| found.worth).max()?;
    let good = tried.iter().position(|found| found.worth as f64 >= best as f64 * NEARLY_AS_GOOD)?;

    // More can always be reached from higher up. The usual start is kept if it is only a matter of help to get there.
    let mut found = tried.swap_remove(good);
    if good > 0 && found.marker.is_none() {
        let usual = tried[0].feet;
        let strongest = Moves { wall_jump: true, ..moves.with_higher_jump(STRONGEST_JUMP) };
        if course.survey(usual, strongest).reaches_floor(found.feet) {
            found.feet = usual;
        }
    }
    Some(found)
}

/// Tries places to stand, from the usual start outwards. One that an earlier try has reached is no better than that.
fn try_floors(trial: &Trial, course: &mut Course, moves: Moves, tile: i32) -> Vec<Found> {
    let mut floors = course.floors();
    let target = trial.markers().first().map_or(trial.usual_start, |marker| marker.feet);
    sort_by_key(&mut floors, |&feet| {
        let is_in_danger = trial.dangers.iter().any(|creature| creature.grown(3 * tile, tile).contains(feet));
        (is_in_danger, ACROSS_WEIGHT * feet.x.abs_diff(target.x) + feet.y.abs_diff(target.y))
    });

    let all = floors.len();
    let mut tried = Vec::new();
    while let Some(&feet) = floors.first()
        && tried.len() < MAX_PLACES
        && floors.len() * 3 > all
    {
        let found = Found::at(feet, None, trial, course, moves);
        floors.retain(|&other| other != feet && !found.survey.reaches_floor(other));
        let is_huge = !found.survey.is_complete;
        tried.push(found);
        if is_huge {
            break;
        }
    }
    tried
}

/// Makes the chosen marker the map's `player`, and says what becomes of its picture and of the other markers.
pub(super) fn adopt(
    reading: &mut Reading,
    proposal: &Proposal,
    markers: &[Marker],
    outcome: &Outcome,
    hero: HeroFit,
) -> StartPlan {
    let chosen = outcome.marker.map(|index| markers[index]);
    // Where the start is given, the map's own marker still says what the hero is like.
    let player = match chosen {
        Some(Marker { item: None, .. }) => markers.get(1).copied(),
        _ => chosen,
    };
    for marker in markers {
        let Some(item) = marker.item else { continue };
        let thing = proposal.thing(item);
        if Some(item) == player.and_then(|player| player.item) {
            reading.set(item, Role::PLAYER, marker.rule);
            let is_scenery = thing.sense() == Some(Sense::Start)
                && thing.clue.is_some_and(|clue| clue.is_own)
                && !thing.look.is_icon;
            reading.marker_art = match (hero.wears_marker && hero.marker == Some(item), is_scenery) {
                (true, _) => MarkerArt::Worn,
                (false, true) => MarkerArt::Kept,
                (false, false) => MarkerArt::Hidden,
            };
        } else if marker.is_stated() {
            // What has the class `player` must not be left standing in the scenery, but a wrong guess may be.
            reading.set(item, Role::CLASSLESS, marker.rule);
        } else if thing.look.is_icon {
            reading.set(item, Role::Hint, marker.rule);
        }
    }

    match chosen {
        Some(marker) => {
            let object = marker.item.and_then(|item| proposal.thing(item).object);
            StartPlan {
                feet: marker.feet,
                rule: marker.rule,
                place: Some(object.map_or(proposal.map.place, |object| object.place)),
            }
        }
        None => StartPlan { feet: outcome.start, rule: Inference::Route, place: None },
    }
}

/// Moves the start to the nearest place where the hero fits, among the map's real collision and its solid actors.
pub(in crate::import) fn settle_start(
    map: &Map,
    plan: StartPlan,
    terrain: &Terrain,
    spawns: &[PlacedSpawn],
    hero: HeroFit,
) -> Start {
    let mut space = FreeSpace::new(terrain, map.bounds, hero.unit);
    for placed in spawns.iter().filter(|placed| placed.starts_solid()) {
        space.add_solid_actor(placed.spawn.rect);
    }
    let player = spawns.iter().find(|placed| placed.is_player()).map(|player| player.spawn.rect);
    let wanted = match player {
        Some(rect) if plan.place.is_some() && plan.rule != Inference::Override => rect,
        _ => Rect::standing_at(plan.feet, player.map_or(hero.size, Rect::size)),
    };
    let near = space.nearest_fit(wanted, MAX_MOVE_TILES);
    let is_buried = near.is_none_or(|near| (near.x - wanted.x).abs() + (near.y - wanted.y).abs() > hero.unit / 2);
    let feet = near.or_else(|| space.nearest_fit(wanted, LAST_RESORT_TILES)).unwrap_or(wanted).feet();

    let subject = format!("the point {},{}", feet.x, feet.y);
    let meaning = "the start, since nothing marks one and most of the level can be reached from there";
    let finding = plan.place.is_none().then(|| Finding::new(&subject, meaning, Inference::Route, HOW_TO_SET_START));
    Start { feet, rule: plan.rule, buried_marker: plan.place.filter(|_| is_buried), finding }
}
