//! Platforms that move or give way, crates, and shots.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Blocking, Fx, Handle, Level, Matter, Name, Point, Rect, Spawn, Vec2};

use super::actors::{Role, properties};
use super::particles::Burst;
use super::vocabulary::{self as words, Kind};
use super::{Platformer, Step};

const SHAKING: Name = Name::new("shaking");
const GONE: Name = Name::new("gone");
const SHOT_TICKS: u32 = 150;

/// How far along its path something is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// Counts on through the way back.
    leg: usize,
    along: Fx,
    rest: u32,
}

impl Route {
    pub(super) fn points<'a>(level: &'a Level, spawn: &'a Spawn) -> &'a [Point] {
        let named = words::PATH.objects(&spawn.properties).find_map(|id| level.find_spawn(spawn.area, id));
        &named.map_or(spawn, |index| &level.spawns()[index]).path
    }

    /// Goes `distance` further, and gives the place, measured from the path's first point.
    fn advance(&mut self, points: &[Point], distance: Fx, pause: u32) -> Point {
        let legs = points.len() - 1;
        let round = if points[0] == points[legs] { legs } else { 2 * legs };
        let point = |index: usize| points[if index % round <= legs { index % round } else { round - index % round }];
        let span = |leg: usize| Vec2::from(point(leg + 1) - point(leg));
        if self.rest > 0 {
            self.rest -= 1;
        } else {
            self.along += distance;
        }
        for _ in 0..round {
            if self.along < span(self.leg).length() {
                break;
            }
            self.along -= span(self.leg).length();
            self.leg = (self.leg + 1) % round;
            if round > legs && self.leg.is_multiple_of(legs) && pause > 0 {
                (self.along, self.rest) = (Fx::ZERO, pause);
            }
        }
        let gone = span(self.leg).with_length(self.along);
        point(self.leg) - points[0] + Point::new(gone.x.round(), gone.y.round())
    }
}

impl Platformer {
    /// Moves an actor along its path, and says whether it has one.
    pub(super) fn try_route(&mut self, step: &Step, handle: Handle) -> bool {
        let Some(actor) = self.world.get_mut(handle) else { return false };
        let Some(spawn) = actor.origin(step.level) else { return false };
        let points = Route::points(step.level, spawn);
        if points.len() < 2 {
            return false;
        }
        let place =
            actor.data.home + actor.data.route.advance(points, actor.data.speed, words::PAUSE.ticks(&spawn.properties));
        actor.body.velocity = (place - Point::new(actor.body.rect.x, actor.body.rect.y)).into();
        self.world.advance(step.level, handle);
        true
    }

    pub(super) fn follow_route(&mut self, step: &Step, handle: Handle) {
        if self.world.get(handle).is_some_and(|actor| actor.data.on) {
            self.try_route(step, handle);
        }
    }

    pub(super) fn update_crumble(&mut self, step: &mut Step, handle: Handle) {
        self.try_route(step, handle);
        let Some(rect) = self.world.get(handle).map(|actor| actor.body.rect) else { return };
        let stands = |hero: &Actor<Role>| {
            hero.body.contacts.ground && hero.body.rect.bottom() == rect.y && hero.body.rect.moved(0, 1).overlaps(rect)
        };
        let stood_on = self.players().any(|(_, hero)| stands(hero));
        let Some(actor) = self.world.get_mut(handle) else { return };
        let (properties, ticks) = (properties(step.level, actor), actor.state.ticks());
        match actor.state.name() {
            SHAKING if ticks >= words::DELAY.ticks(properties) => {
                actor.state.enter(GONE);
                (actor.body.blocking, actor.data.on, actor.look.offset) = (None, false, Point::ZERO);
                step.tick.emit("crumble");
                self.particles.burst(step, Burst::Debris, rect.center());
            }
            SHAKING => actor.look.offset.x = step.px(1) * if ticks % 4 < 2 { 1 } else { -1 },
            GONE if (1..=ticks).contains(&words::RETURN.ticks(properties)) => {
                actor.state.enter("");
                (actor.body.blocking, actor.data.on) = (Some(Blocking::Oneway), true);
            }
            GONE => {}
            _ if stood_on => actor.state.enter(SHAKING),
            _ => {}
        }
    }

    pub(super) fn update_crate(&mut self, step: &mut Step, handle: Handle) {
        self.drop_and_move(step, handle);
        self.world.get_mut(handle).into_iter().for_each(|actor| actor.body.velocity.x = Fx::ZERO);
    }

    /// Applies gravity and conveyors, and moves. Whatever has fallen out of the level is removed.
    pub(super) fn drop_and_move(&mut self, step: &mut Step, handle: Handle) {
        let Some(body) = self.world.get_mut(handle).map(|actor| &mut actor.body) else { return };
        if !body.floats {
            body.velocity.y = self.tuning.fall(body.velocity.y);
        }
        let body = *body;
        let by = body.velocity + Vec2::new(self.drift(step, body.rect, body.contacts.ground), 0);
        if !self.world.move_by(step.level, handle, by).ground && has_fallen_out(step.level, body.rect) {
            self.signal(step.level, handle, super::actors::ON);
            self.world.remove(handle);
        }
    }

    /// How far the ground carries something on this tick.
    pub(super) fn drift(&self, step: &Step, rect: Rect, grounded: bool) -> Fx {
        if grounded {
            step.speed(self.world.conveyor_speed(step.level, Rect::new(rect.x, rect.bottom(), rect.w, 1)))
        } else {
            Fx::ZERO
        }
    }

    pub(super) fn fire(&mut self, step: &mut Step, by: Handle, from: Point, velocity: Vec2) {
        let friendly = self.kind(by) == Kind::Hero;
        let role = Role { kind: Kind::Shot, on: friendly, maker: Some(by), ..Role::default() };
        let mut shot = Actor::new(
            if friendly { "shot" } else { "bolt" },
            Rect::centered_at(from, Point::new(step.px(4), step.px(4))),
            role,
        );
        (shot.look.picture, shot.look.offset.y, shot.look.flip_x) =
            (step.rom.picture(shot.class), step.px(2), velocity.x < Fx::ZERO);
        (shot.body.velocity, shot.transient) = (velocity, true);
        if self.world.spawn(shot).is_some() {
            step.tick.emit("shoot");
        }
    }

    pub(super) fn update_shot(&mut self, step: &mut Step, handle: Handle) {
        self.world.advance(step.level, handle);
        let Some(shot) = self.world.get(handle) else { return };
        let (friendly, old) = (shot.data.on, shot.state.ticks() > SHOT_TICKS);
        let hit = self.world.cast(step.level, shot.last().rect.center(), shot.body.rect.center(), Matter::SOLID);
        if let Some(hit) = hit {
            if friendly {
                self.smash(step, Rect::new(hit.at.x, hit.at.y, 1, 1));
            }
            self.particles.burst(step, Burst::Sparks, hit.at);
        }
        if hit.is_some() || old {
            self.world.remove(handle);
        }
    }

    pub(super) fn shot_touches(&mut self, step: &mut Step, shot: Handle, other: Handle) {
        let Some((actor, kind)) = self.world.get(shot).map(|shot| (shot, self.kind(other))) else { return };
        let from = actor.last().rect.center();
        if actor.data.on && kind.is_enemy() {
            self.hurt_enemy(step, other, 1);
        } else if !actor.data.on && kind == Kind::Hero {
            let maker = actor.data.maker.and_then(|maker| self.world.get(maker));
            self.hurt_hero(
                step,
                other,
                maker.map_or(1, |maker| words::DAMAGE.number(properties(step.level, maker)).round()),
                from,
            );
        } else {
            return;
        }
        self.world.remove(shot);
    }

    /// Breaks every breakable tile and block in `area`, and says whether there were any.
    pub(super) fn smash(&mut self, step: &mut Step, area: Rect) -> bool {
        let mut any = false;
        while let Some(tile) = self.world.take_tile(step.level, area, Matter::BREAKABLE) {
            self.particles.burst(step, Burst::Debris, tile.center());
            step.tick.emit("break");
            any = true;
        }
        while let Some(block) = self.find_near(area, Kind::Breakable) {
            self.finish(step, block, Burst::Debris, "break");
            any = true;
        }
        if any {
            self.camera.shake(6);
        }
        any
    }

    /// The first awake actor of a kind in `area`.
    pub(super) fn find_near(&self, area: Rect, kind: Kind) -> Option<Handle> {
        self.world
            .awake()
            .find(|(_, actor)| actor.data.kind == kind && actor.body.rect.overlaps(area))
            .map(|(handle, _)| handle)
    }
}

/// Whether a box is wholly below a map, with no other map to fall into.
pub(super) fn has_fallen_out(level: &Level, rect: Rect) -> bool {
    let head = Point::new(rect.center().x, rect.y);
    let under =
        |area: &tilebeam::Area| (area.bounds.x..area.bounds.right()).contains(&head.x) && area.bounds.bottom() > head.y;
    !level.areas().is_empty()
        && level.area_at(head).is_none()
        && !level.areas().iter().any(|area| under(area) && area.bounds.y - head.y < 64 * level.tile())
}
