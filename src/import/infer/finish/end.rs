//! Finds the end of a level. In order, that is: what the author has stated, the clearest sign that can be reached, an
//! arena's pickups or enemies, or the far end of the route.

use std::cmp::Reverse;

use super::help::{Help, Ladder};
use super::{Draft, Ending};
use crate::import::infer::choose::{Clarity, Sign};
use crate::import::infer::finding::{Finding, Inference};
use crate::import::log::Log;
use crate::kit::vocabulary::OBJECTIVE;
use crate::level::{Changes, Level, Matter, Value, View};
use crate::math::{Point, Rect, sort_by_key};
use crate::reach::{Foothold, Survey};

/// Only so many exits are tried.
const MAX_EXITS: usize = 6;
/// The far end is as far as the hero gets with the least help that takes him this share of the way that any does.
const NEARLY_ALL_THE_WAY: f64 = 0.9;
/// A place whose route is this many times as long as that to the furthest place is the end of a winding level.
const WINDING: f64 = 1.6;
/// An arena is at most this many tiles across and down.
const MAX_ARENA_TILES: Point = Point::new(42, 32);
/// A flag is not put nearer to the start than this many tiles.
const MIN_ROUTE_TILES: i32 = 3;

const HOW_TO_SET: &str = "give an object the class `goal`, or set the map's `objective` to none";

/// How a level is to end.
pub(super) enum Finale {
    /// The author or the player has said how, or that it does not.
    Stated,
    /// At an exit, given by the indices of its pieces among the signs. The one that is furthest in comes first.
    Exit(Vec<usize>),
    /// When all of the objective's things are gone.
    Arena(&'static str),
    /// At our flag. If that is only as near as the hero gets to a marked exit, this has the index of the exit's sign.
    FarEnd(Point, Option<usize>),
    /// Nothing could be found.
    Missing,
}

pub(super) struct Plan {
    pub finale: Finale,
    pub help: Help,
    /// The boxes of which the hero must touch one.
    pub targets: Vec<Rect>,
}

pub(super) fn plan(draft: &Draft, ladder: &mut Ladder) -> Plan {
    let goals = draft.goals();
    let objective = OBJECTIVE.text(draft.properties());
    if !goals.is_empty() || objective != "goal" {
        let help = ladder.least_help(|survey| goals.is_empty() || goals.iter().any(|&goal| survey.reaches(goal)));
        return Plan { finale: Finale::Stated, help: help.unwrap_or(Help::NONE), targets: goals };
    }

    let exits = exits(draft, ladder);
    for pieces in &exits {
        let zone = zone(draft, pieces);
        let is_sure = draft.is_ours || !ladder.survey(Help::NONE).is_complete;
        let help = ladder.least_help(|survey| survey.reaches(zone)).or(is_sure.then_some(Help::NONE));
        if let Some(help) = help {
            return Plan { finale: Finale::Exit(pieces.clone()), help, targets: vec![zone] };
        }
    }
    let missing = Plan { finale: Finale::Missing, help: Help::NONE, targets: Vec::new() };
    if draft.is_ours {
        return missing;
    }
    // An exit that no help gets to lies beyond something that we have no guess for. The level ends as near as can be.
    let marked = exits.iter().find(|pieces| clarity(draft, pieces) == Clarity::Marked).map(Vec::as_slice);
    let arena = if marked.is_none() { arena(draft, ladder) } else { None };
    arena.or_else(|| far_end(draft, ladder, marked)).unwrap_or(missing)
}

fn distance(a: Point, b: Point) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

fn clarity(draft: &Draft, pieces: &[usize]) -> Clarity {
    pieces.iter().map(|&piece| draft.signs[piece].1.clarity).max().unwrap_or(Clarity::Lone)
}

/// Joins the signs that lie together into exits, and lists those that are far enough from the start, the best first.
fn exits(draft: &Draft, ladder: &mut Ladder) -> Vec<Vec<usize>> {
    let start = draft.level.start();
    let tile = draft.hero.unit;
    let rect_of = |piece: usize| draft.signs[piece].1.rect;
    let mut exits: Vec<Vec<usize>> = Vec::new();
    for piece in 0..draft.signs.len() {
        let near = rect_of(piece).grown(tile, tile);
        let (touching, apart): (Vec<_>, Vec<_>) =
            exits.into_iter().partition(|pieces| pieces.iter().any(|&other| rect_of(other).grown(1, 1).overlaps(near)));
        exits = apart;
        exits.push(touching.into_iter().flatten().chain([piece]).collect());
    }
    if exits.is_empty() {
        return exits;
    }

    for pieces in &mut exits {
        sort_by_key(pieces, |&piece| Reverse(rect_of(piece).center().x.abs_diff(start.x)));
    }
    // The less clearly something is marked, the further along it must lie to be the end.
    let furthest = ladder.course().floors().into_iter().map(|floor| distance(floor, start)).max().unwrap_or(0);
    let how_far = |pieces: &[usize]| distance(rect_of(pieces[0]).feet(), start);
    exits.retain(|pieces| {
        let needed_share = match clarity(draft, pieces) {
            _ if draft.is_ours => 0.0,
            Clarity::Marked => 0.1,
            Clarity::Likely => 0.35,
            Clarity::Lone => 0.75,
        };
        let is_at_start = zone(draft, pieces).overlaps(Rect::standing_at(start, draft.hero_size()));
        f64::from(how_far(pieces)) >= f64::from(furthest) * needed_share && !is_at_start
    });
    sort_by_key(&mut exits, |pieces| Reverse((clarity(draft, pieces), how_far(pieces))));
    exits.truncate(MAX_EXITS);
    exits
}

/// Returns the box that ends the level: an exit's furthest piece, and those above and below that one.
fn zone(draft: &Draft, pieces: &[usize]) -> Rect {
    let with_size = |rect: Rect| {
        if rect.is_empty() { Rect::centered_at(rect.center(), Point::splat(draft.hero.unit)).union(rect) } else { rect }
    };
    let furthest = with_size(draft.signs[pieces[0]].1.rect);
    let mut zone = furthest;
    for &piece in pieces {
        let rect = with_size(draft.signs[piece].1.rect);
        if (furthest.x..furthest.right()).contains(&rect.center().x) && rect.w <= 2 * furthest.w {
            zone = zone.union(rect);
        }
    }
    zone
}

/// A small map that the hero starts in the middle of is an arena, if he can get to all of its coins or all its enemies.
fn arena(draft: &Draft, ladder: &mut Ladder) -> Option<Plan> {
    let [area] = draft.level.areas() else { return None };
    let tiles = area.bounds.size().cell(Point::splat(draft.hero.unit));
    let is_small = tiles.x <= MAX_ARENA_TILES.x && tiles.y <= MAX_ARENA_TILES.y;
    let starts_in_middle = draft.level.start().x.abs_diff(area.bounds.center().x) * 4 <= area.bounds.w.unsigned_abs();
    if !is_small || !(starts_in_middle || is_walled_in(draft.level)) {
        return None;
    }
    let enemies: Vec<Rect> =
        draft.spawns.iter().filter(|placed| placed.is_enemy()).map(|placed| placed.spawn.rect).collect();
    // Enemies cannot be stomped from above, so seen from there only coins will do.
    let enemies = if area.view == View::Top { Vec::new() } else { enemies };
    for (objective, things) in [("coins", &draft.coins), ("enemies", &enemies)] {
        if things.len() >= 2
            && let Some(help) = ladder.least_help(|survey| things.iter().all(|&thing| survey.reaches(thing)))
        {
            return Some(Plan { finale: Finale::Arena(objective), help, targets: Vec::new() });
        }
    }
    None
}

/// Whether a map has walls down nearly all of both its sides.
fn is_walled_in(level: &Level) -> bool {
    let tile = level.tile();
    let bounds = level.areas()[0].bounds;
    let rows: Vec<i32> = (bounds.y + tile / 2..bounds.bottom()).step_by(tile as usize).collect();
    let is_wall =
        |x: i32, y: i32| level.touch(Rect::new(x, y, 1, 1), Matter::SOLID, &Changes::default()) != Matter::NONE;
    let walled =
        rows.iter().filter(|&&y| is_wall(bounds.x + tile / 2, y) && is_wall(bounds.right() - tile / 2, y)).count();
    walled * 10 >= rows.len() * 9
}

/// Puts the end as far along as the hero gets, or as near to an exit that he cannot get to.
fn far_end(draft: &Draft, ladder: &mut Ladder, exit: Option<&[usize]>) -> Option<Plan> {
    let toward = exit.map(|pieces| zone(draft, pieces));
    let start = draft.level.start();
    let bounds = draft.level.areas().iter().fold(Rect::default(), |all, area| all.union(area.bounds));
    let is_tower = bounds.h * 3 > bounds.w * 4;
    let progress = |feet: Point| {
        let across = i64::from(feet.x.abs_diff(start.x));
        let up = i64::from(feet.y.abs_diff(start.y));
        match toward {
            Some(exit) => i64::from(distance(start, exit.feet())) - i64::from(distance(feet, exit.feet())),
            None if is_tower => up + across / 16,
            None => across + up / 16,
        }
    };
    let furthest = |survey: &Survey| survey.footholds.iter().map(|foothold| progress(foothold.feet)).max().unwrap_or(0);

    let most = ladder.most();
    let enough = furthest(ladder.survey(most)) as f64 * NEARLY_ALL_THE_WAY;
    let help = ladder.least_help(|survey| furthest(survey) as f64 >= enough)?;
    let footholds: Vec<Foothold> = ladder
        .survey(help)
        .footholds
        .iter()
        .copied()
        .filter(|foothold| has_room_for_flag(draft.level, foothold.feet))
        .collect();
    let far = footholds.iter().max_by_key(|foothold| progress(foothold.feet))?;
    let last = footholds.iter().max_by_key(|foothold| foothold.steps)?;
    let is_winding = toward.is_none() && f64::from(last.steps) > f64::from(far.steps) * WINDING;
    let feet = if is_winding { last.feet } else { far.feet };

    let is_worth_going = distance(feet, start) >= (MIN_ROUTE_TILES * draft.hero.unit).unsigned_abs();
    let finale = Finale::FarEnd(feet, exit.map(|pieces| pieces[0]));
    is_worth_going.then(|| Plan { finale, help, targets: vec![draft.flag_at(feet)] })
}

/// Whether our flag would stand wholly on the ground at a place, and clear of the walls.
fn has_room_for_flag(level: &Level, feet: Point) -> bool {
    let tile = level.tile();
    let meets = |rect: Rect, matter: Matter| level.touch(rect, matter, &Changes::default()) != Matter::NONE;
    let is_floor = |x: i32| meets(Rect::new(x, feet.y, 1, tile / 2), Matter::SOLID | Matter::ONEWAY);
    let is_flat = level.area_at(feet).is_some_and(|area| level.areas()[area].view == View::Top);
    let stands = is_flat || (is_floor(feet.x - tile / 4) && is_floor(feet.x + tile / 4));
    stands && !meets(Rect::standing_at(feet - Point::new(0, tile / 2), Point::new(tile, tile / 4)), Matter::SOLID)
}

/// Returns the floor under a box, if there is one within a few tiles of its bottom, or else that bottom.
fn floor_under(level: &Level, rect: Rect) -> Point {
    let is_floor = |&y: &i32| {
        level.touch(Rect::new(rect.center().x, y, 1, 1), Matter::SOLID | Matter::ONEWAY, &Changes::default())
            != Matter::NONE
    };
    let floor =
        (rect.center().y.max(rect.bottom() - 2 * level.tile())..rect.bottom() + 2 * level.tile()).find(is_floor);
    Point::new(rect.center().x, floor.unwrap_or(rect.bottom()))
}

pub(super) fn carry_out(log: &mut Log, draft: &mut Draft, plan: Plan, ending: &mut Ending) {
    let finding = match plan.finale {
        Finale::Stated => return,
        Finale::Exit(pieces) => add_exit(draft, &pieces, ending),
        Finale::Arena(objective) => {
            draft.level.set_property(OBJECTIVE.name, Value::Text(objective.into()));
            draft.level.advise(if objective == "coins" { "Collect every coin." } else { "Defeat every enemy." });
            Finding::new(
                "the map",
                &format!("an arena, which ends when its {objective} are gone"),
                Inference::Route,
                HOW_TO_SET,
            )
        }
        Finale::FarEnd(feet, unreached_exit) => {
            if let Some(piece) = unreached_exit {
                let (_, sign) = &draft.signs[piece];
                let message =
                    format!("no route was found to the exit, {}, so the level ends short of it", sign.description);
                log.warn(sign.place, message, "play it, and press F to correct what is in the way");
            }
            draft.add_goal(draft.flag_at(floor_under(draft.level, draft.flag_at(feet))), false, None);
            let subject = format!("the far end of the route, at {},{}", feet.x, feet.y);
            Finding::new(&subject, "goal", Inference::Route, HOW_TO_SET)
        }
        Finale::Missing if draft.has_scripts => return,
        Finale::Missing => {
            Finding::new("the map", "a level with no end", Inference::Route, "give an object the class `goal`")
        }
    };
    ending.findings.push(finding);
}

fn add_exit(draft: &mut Draft, pieces: &[usize], ending: &mut Ending) -> Finding {
    let zone = zone(draft, pieces);
    let signs: Vec<(usize, Sign)> = pieces.iter().map(|&piece| draft.signs[piece].clone()).collect();
    let next_map = signs.iter().find_map(|(_, sign)| Some((sign.place, sign.next_map.clone()?)));
    draft.add_goal(zone, true, next_map.clone());
    if !signs.iter().any(|(_, sign)| sign.is_drawn) {
        draft.add_goal(draft.flag_at(floor_under(draft.level, zone)), false, next_map);
    }

    ending.used = signs.iter().map(|(area, sign)| (*area, sign.item)).collect();
    let (_, clearest) = signs.iter().max_by_key(|(_, sign)| sign.clarity).unwrap_or(&signs[0]);
    Finding::new(&clearest.description, "goal", clearest.rule, HOW_TO_SET).counting(signs.len() as u64)
}
