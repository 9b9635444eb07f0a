//! Finds a place where a hero who comes back can survive without touching a button.
//!
//! A checkpoint may hang over a pit, and its floor may have crumbled or been broken since. So the place is tested each
//! time, and if it will not do, the search spreads out from it through the open air. That way it never crosses a wall.

use std::collections::{BTreeSet, VecDeque};

use tilebeam::{Actor, Blocking, Level, Matter, Point, Rect};

use super::actors::Role;
use super::movers::has_fallen_out;
use super::vocabulary::Kind;
use super::{Context, Platformer, is_top_down};

/// The search tries this many places, half a tile apart.
const MAX_PLACES: usize = 4096;
/// A fall of more tiles than this is taken to have no end.
const MAX_FALL_TILES: i32 = 256;
/// Only actors within this many tiles are taken into account.
const NEAR_TILES: i32 = 64;
const FLOORS: Matter = Matter::SOLID.union(Matter::ONEWAY);

/// Whether an actor is a platform with a path. Anywhere along that, it might crush a hero or carry him off.
fn is_moving_platform(actor: &Actor<Role>) -> bool {
    matches!(actor.data.kind, Kind::Lift | Kind::Crumble) && !actor.range.is_empty()
}

/// Whether an actor stays where it is, and can be stood on.
fn is_fixture(actor: &Actor<Role>) -> bool {
    actor.body.blocking.is_some() && actor.data.kind != Kind::Crumble && actor.range.is_empty()
}

/// The part of a level around a checkpoint.
struct Surroundings<'a> {
    game: &'a Platformer,
    level: &'a Level,
}

impl Surroundings<'_> {
    fn has(&self, rect: Rect, matter: Matter) -> bool {
        self.game.world.tile_matter(self.level, rect).has(matter)
    }

    fn body_at(&self, feet: Point) -> Rect {
        Rect::standing_at(feet, self.game.tuning.size)
    }

    fn is_open(&self, feet: Point) -> bool {
        let body = self.body_at(feet);
        let is_wall = |actor: &Actor<Role>| is_fixture(actor) && actor.body.blocking == Some(Blocking::Solid);
        !self.has(body, Matter::SOLID) && !self.game.world.in_area(body).any(|(_, actor)| is_wall(actor))
    }

    fn is_on_floor(&self, feet: Point) -> bool {
        let body = self.body_at(feet);
        let below = Rect { y: feet.y, h: 1, ..body };
        let is_ledge = |matter: Matter| self.has(below, matter) && !self.has(below.moved(0, -1), matter);
        // A gate that a switch has closed may open again by itself.
        let is_held_shut = |actor: &Actor<Role>| actor.data.kind == Kind::Gate && actor.data.power > 0;
        let holds = |actor: &Actor<Role>| is_fixture(actor) && !is_held_shut(actor) && actor.body.rect.y == feet.y;
        self.has(below, Matter::SOLID)
            || is_ledge(Matter::ONEWAY)
            || is_ledge(Matter::LADDER)
            || self.game.world.in_area(below).any(|(_, actor)| holds(actor))
    }

    /// Returns where a hero who is let go at `feet` comes to rest within `most` pixels, if he gets there unharmed and
    /// can stay.
    fn landing(&self, feet: Point, most: i32) -> Option<Point> {
        let floats = is_top_down(self.level, self.body_at(feet).center());
        let mut rest = feet;
        while !floats && !self.is_on_floor(rest) {
            rest.y += 1;
            if rest.y - feet.y > most || has_fallen_out(self.level, self.body_at(rest)) {
                return None;
            }
        }
        let way = self.body_at(feet).union(self.body_at(rest + Point::new(0, 1)));
        let below = Rect { y: rest.y, h: 1, ..way };
        let is_carried_off = self.has(below, Matter::CONVEYOR) && self.has(below, FLOORS);
        let is_dangerous = |actor: &Actor<Role>| {
            let reach = actor.body.rect.union(actor.range);
            (is_moving_platform(actor) || actor.data.kind == Kind::Saw) && reach.overlaps(way)
        };
        let near = way.grown(NEAR_TILES * self.level.tile(), NEAR_TILES * self.level.tile());
        let is_safe = !self.has(way, Matter::HAZARD)
            && !is_carried_off
            && !self.game.world.in_area(near).any(|(_, actor)| is_dangerous(actor));
        is_safe.then_some(rest)
    }
}

impl Platformer {
    /// Returns `wanted` if a hero is safe there, and otherwise the nearest safe ground that he could get to from there.
    pub(super) fn safe_place_near(&self, context: &Context, wanted: Point) -> Option<Point> {
        let level = context.level;
        let around = Surroundings { game: self, level };
        let wanted = self.room_for_hero(context.rom, wanted);
        if around.landing(wanted, MAX_FALL_TILES * level.tile()).is_some() {
            return Some(wanted);
        }

        let stride = (level.tile() / 2).max(1);
        let mut queue = VecDeque::from([wanted]);
        let mut seen = BTreeSet::from([(wanted.x, wanted.y)]);
        while seen.len() < MAX_PLACES
            && let Some(feet) = queue.pop_front()
        {
            // Both feet are to be on the ground, rather than one toe on the edge of the pit.
            let lands = |across: i32| around.landing(feet + Point::new(across, 0), stride);
            let half_width = self.tuning.size.x / 2;
            if let Some(rest) = lands(0)
                && [-half_width, half_width].into_iter().all(|across| lands(across).is_some())
            {
                return Some(rest);
            }
            for (x, y) in [(-1, 0), (1, 0), (0, 1), (0, -1)] {
                let next = feet + Point::new(x, y) * stride;
                if level.area_at(next - Point::new(0, 1)).is_some()
                    && around.is_open(next)
                    && seen.insert((next.x, next.y))
                {
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
