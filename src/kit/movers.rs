//! Platforms that move or give way, crates, and shots.

use tilebeam::{Actor, Blocking, Fx, Handle, Level, Matter, Name, Point, Rect, Vec2};

use super::actors::{Role, damage_of, properties};
use super::particles::Burst;
use super::route::Route;
use super::vocabulary::{self, Kind};
use super::{Context, Platformer};

const SHAKING: Name = Name::new("shaking");
pub(super) const GONE: Name = Name::new("gone");
const SHOT_TICKS: u32 = 150;
/// A platform keeps this many things with it while it sleeps, in piles of up to this many more.
const MAX_RIDERS: usize = 8;
const MAX_PILE: u32 = 2;

impl Platformer {
    /// Moves an actor along its path, and says whether it has one.
    pub(super) fn try_route(&mut self, context: &Context, handle: Handle) -> bool {
        let Some(actor) = self.world.get(handle) else { return false };
        // What rides on a platform wakes only after this pass, so the platform makes no move of its own before then.
        if actor.data.route_tick.saturating_add(1) < self.ticks && self.catch_up_on_route(context, handle) {
            return true;
        }
        let Some(actor) = self.world.get_mut(handle) else { return false };
        let Some(spawn) = actor.origin(context.level) else { return false };
        let points = Route::points(context.level, spawn);
        if points.len() < 2 {
            return false;
        }
        if context.rom.rules().keeps_paths_in_step() {
            actor.data.route_tick = self.ticks;
        }
        let place = actor.data.home
            + actor.data.route.advance(points, actor.data.speed, vocabulary::PAUSE.ticks(&spawn.properties));
        actor.body.velocity = (place - Point::new(actor.body.rect.x, actor.body.rect.y)).into();
        self.world.advance(context.level, handle);
        if context.rom.rules().keeps_paths_in_step() {
            self.take_riders(context.level, handle, self.rect_of(handle).unwrap_or_default(), Point::ZERO, 0);
        }
        true
    }

    /// Moves whatever stood on a platform at `place`, and on that in turn. From now on those wake and sleep when the
    /// platform does, so that it never leaves them behind.
    fn take_riders(&mut self, level: &Level, platform: Handle, place: Rect, by: Point, depth: u32) {
        let Some(carrier) = self.world.get(platform).filter(|actor| actor.body.blocking.is_some()) else { return };
        let range = carrier.range;
        let top = Rect { y: place.y - 1, h: 1, ..place };
        let is_rider = |actor: &Actor<Role>| {
            let is_free = actor.body.collides && !actor.body.floats && actor.data.kind != Kind::Hero;
            is_free && actor.body.rect.bottom() == place.y
        };
        let mut riders = [None; MAX_RIDERS];
        for (rider, (handle, _)) in riders.iter_mut().zip(self.world.in_area(top).filter(|(_, actor)| is_rider(actor)))
        {
            *rider = Some(handle);
        }
        for handle in riders.into_iter().flatten() {
            let Some(rider) = self.world.get_mut(handle) else { continue };
            let stood_at = rider.body.rect;
            rider.body.rect = stood_at.moved(by.x, by.y);
            // A platform wakes from further away than other actors do.
            let margin = if rider.body.blocking.is_some() { 0 } else { 4 * level.tile() };
            rider.range = range.grown(margin, margin);
            if depth < MAX_PILE {
                self.take_riders(level, handle, stood_at, by, depth + 1);
            }
        }
    }

    /// Puts an actor that has a path where it would be after this tick, had it never slept. It says whether it did.
    pub(super) fn catch_up_on_route(&mut self, context: &Context, handle: Handle) -> bool {
        let keeps_time = matches!(self.kind(handle), Kind::Lift | Kind::Crumble | Kind::Saw | Kind::Flyer);
        if !keeps_time || !context.rom.rules().keeps_paths_in_step() {
            return false;
        }
        let now = self.ticks;
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.route_tick < now) else { return false };
        let Some(spawn) = actor.origin(context.level) else { return false };
        let points = Route::points(context.level, spawn);
        let missed_ticks = now - std::mem::replace(&mut actor.data.route_tick, now);
        if points.len() < 2 || (actor.data.kind == Kind::Lift && !actor.data.on) {
            return false;
        }
        let pause = vocabulary::PAUSE.ticks(&spawn.properties);
        let place = actor.data.home + actor.data.route.skip(points, actor.data.speed, pause, missed_ticks);
        let old = actor.body.rect;
        actor.body.rect = Rect { x: place.x, y: place.y, ..old };
        self.take_riders(context.level, handle, old, place - old.corner(), 0);
        true
    }

    pub(super) fn follow_route(&mut self, context: &Context, handle: Handle) {
        if self.world.get(handle).is_some_and(|actor| actor.data.on) {
            self.try_route(context, handle);
        }
    }

    pub(super) fn update_crumble(&mut self, context: &mut Context, handle: Handle) {
        self.try_route(context, handle);
        let Some(rect) = self.rect_of(handle) else { return };
        let stands = |hero: &Actor<Role>| {
            hero.body.contacts.ground && hero.body.rect.bottom() == rect.y && hero.body.rect.moved(0, 1).overlaps(rect)
        };
        let stood_on = self.players().any(|(_, hero)| stands(hero));
        let Some(actor) = self.world.get_mut(handle) else { return };
        let properties = properties(context.level, actor);
        let ticks = actor.state.ticks();
        match actor.state.name() {
            SHAKING if ticks >= vocabulary::DELAY.ticks(properties) => {
                actor.state.enter(GONE);
                actor.body.blocking = None;
                actor.data.on = false;
                actor.look.offset = Point::ZERO;
                context.tick.emit("crumble");
                self.particles.burst(context, Burst::Debris, rect.center());
            }
            SHAKING => actor.look.offset.x = context.px(1) * if ticks % 4 < 2 { 1 } else { -1 },
            // A return time of 0 means never.
            GONE if (1..=ticks).contains(&vocabulary::RETURN.ticks(properties)) => {
                actor.state.enter("");
                actor.body.blocking = Some(Blocking::Oneway);
                actor.data.on = true;
            }
            GONE => {}
            _ if stood_on => actor.state.enter(SHAKING),
            _ => {}
        }
    }

    pub(super) fn update_crate(&mut self, context: &mut Context, handle: Handle) {
        self.drop_and_move(context, handle);
        if let Some(actor) = self.world.get_mut(handle) {
            actor.body.velocity.x = Fx::ZERO;
        }
    }

    /// Applies gravity and conveyors, and moves. Whatever has fallen out of the level is removed.
    pub(super) fn drop_and_move(&mut self, context: &mut Context, handle: Handle) {
        let Some(body) = self.world.get_mut(handle).map(|actor| &mut actor.body) else { return };
        if !body.floats {
            body.velocity.y = self.tuning.fall(body.velocity.y);
        }
        let body = *body;
        let by = body.velocity + Vec2::new(self.conveyor_drift(context, body.rect, body.contacts.ground), 0);
        if !self.world.move_by(context.level, handle, by).ground && has_fallen_out(context.level, body.rect) {
            self.signal(context.level, handle, super::actors::ON);
            self.world.remove(handle);
        }
    }

    /// How far the ground carries something on this tick.
    pub(super) fn conveyor_drift(&self, context: &Context, rect: Rect, grounded: bool) -> Fx {
        if grounded {
            context.speed(self.world.conveyor_speed(context.level, Rect::new(rect.x, rect.bottom(), rect.w, 1)))
        } else {
            Fx::ZERO
        }
    }

    pub(super) fn fire(&mut self, context: &mut Context, by: Handle, from: Point, velocity: Vec2) {
        let friendly = self.kind(by) == Kind::Hero;
        let role = Role { kind: Kind::Shot, on: friendly, maker: Some(by), ..Role::default() };
        let mut shot = Actor::new(
            if friendly { "shot" } else { "bolt" },
            Rect::centered_at(from, Point::new(context.px(4), context.px(4))),
            role,
        );
        shot.look.picture = context.rom.picture(shot.class);
        shot.look.offset.y = context.px(2);
        shot.look.flip_x = velocity.x < Fx::ZERO;
        shot.body.velocity = velocity;
        shot.transient = true;
        if self.world.spawn(shot).is_some() {
            context.tick.emit("shoot");
        }
    }

    pub(super) fn update_shot(&mut self, context: &mut Context, handle: Handle) {
        self.world.advance(context.level, handle);
        let Some(shot) = self.world.get(handle) else { return };
        let friendly = shot.data.on;
        let old = shot.state.ticks() > SHOT_TICKS;
        let hit = self.world.cast(context.level, shot.last().rect.center(), shot.body.rect.center(), Matter::SOLID);
        if let Some(hit) = hit {
            if friendly {
                self.smash(context, Rect::new(hit.at.x, hit.at.y, 1, 1));
            }
            self.particles.burst(context, Burst::Sparks, hit.at);
        }
        if hit.is_some() || old {
            self.world.remove(handle);
        }
    }

    pub(super) fn shot_touches(&mut self, context: &mut Context, shot: Handle, other: Handle) {
        let Some(actor) = self.world.get(shot) else { return };
        let kind = self.kind(other);
        let from = actor.last().rect.center();
        if actor.data.on && kind.is_enemy() {
            self.hurt_enemy(context, other, 1);
        } else if !actor.data.on && kind == Kind::Hero {
            let maker = actor.data.maker.and_then(|maker| self.world.get(maker));
            let damage = maker.map_or(1, |maker| damage_of(context.level, maker));
            self.hurt_hero(context, other, damage, from);
        } else {
            return;
        }
        self.world.remove(shot);
    }

    /// Breaks every breakable tile and block in `area`, and says whether there were any.
    pub(super) fn smash(&mut self, context: &mut Context, area: Rect) -> bool {
        let mut any = false;
        while let Some(tile) = self.world.take_tile(context.level, area, Matter::BREAKABLE) {
            self.particles.burst(context, Burst::Debris, tile.center());
            context.tick.emit("break");
            any = true;
        }
        while let Some(block) = self.find_near(area, Kind::Breakable) {
            self.remove_with_effect(context, block, Burst::Debris, "break");
            any = true;
        }
        if any {
            self.shake(6);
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
