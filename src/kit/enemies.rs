//! Enemies. On each tick one senses the hero and the ground, decides on a velocity, and moves.

use tilebeam::{Fx, Handle, Matter, Name, Point, Rect, Vec2};

use super::actors::{later_properties, properties};
use super::particles::Burst;
use super::vocabulary::{self, Kind};
use super::{Context, Platformer};

const HOP_REST_TICKS: u32 = 50;
/// A shooter shows that it is about to fire for this long.
const AIM_TICKS: u32 = 20;
const FLYER_RANGE_TILES: i32 = 2;
const FLYER_BOB_TICKS: i32 = 96;
const SAFE_TICKS: u32 = 20;

const HOPPER: Name = Name::new("hopper");
const HOPPER_JUMP: Name = Name::new("hopper-jump");
const SHOOTER: Name = Name::new("shooter");
const SHOOTER_FIRE: Name = Name::new("shooter-fire");

impl Platformer {
    pub(super) fn update_enemy(&mut self, context: &mut Context, handle: Handle) {
        let kind = self.kind(handle);
        if kind == Kind::Flyer && self.try_route(context, handle) {
            if let Some(actor) = self.world.get_mut(handle)
                && actor.body.velocity.x != Fx::ZERO
            {
                actor.data.facing = actor.body.velocity.x.signum();
            }
        } else {
            match kind {
                Kind::Walker => self.walk(context, handle),
                Kind::Hopper => self.hop(context, handle),
                Kind::Flyer => self.fly(context, handle),
                Kind::Shooter => self.aim(context, handle),
                Kind::Chaser => self.chase(context, handle),
                _ => {}
            }
            self.drop_and_move(context, handle);
        }
        if let Some(actor) = self.world.get_mut(handle) {
            // A tile that is flipped in the map already faces left.
            actor.look.flip_x =
                (actor.data.facing < 0) != actor.origin(context.level).is_some_and(|spawn| spawn.flipped);
        }
    }

    /// The nearest hero, if it is within sight and no wall is between.
    pub(super) fn seen_hero(&self, context: &Context, handle: Handle) -> Option<Point> {
        let actor = self.world.get(handle)?;
        let eye = actor.body.rect.center();
        let sight = vocabulary::SIGHT.number(properties(context.level, actor)) * context.level.tile();
        let hero = self.nearest_hero(eye)?.center();
        let away = Vec2::from(hero - eye);
        let near = away.x * away.x + away.y * away.y <= sight * sight;
        (near && self.world.cast(context.level, eye, hero, Matter::SOLID).is_none()).then_some(hero)
    }

    /// Whether there is safe ground just past one side of a box.
    pub(super) fn has_ground_ahead(&self, context: &Context, rect: Rect, side: i32) -> bool {
        // On a slope, only a corner of the box is on the ground.
        let ahead =
            Rect::new(if side < 0 { rect.x - 1 } else { rect.right() }, rect.bottom() - 1, 1, rect.w + context.px(3));
        let found =
            self.world.matter(context.level, ahead, Matter::SOLID | Matter::ONEWAY | Matter::LADDER | Matter::HAZARD);
        found != Matter::NONE && !found.has(Matter::HAZARD)
    }

    fn walk(&mut self, context: &Context, handle: Handle) {
        let Some(actor) = self.world.get(handle) else { return };
        let body = &actor.body;
        let facing = actor.data.facing;
        let at_ledge = body.contacts.ground
            && !self.has_ground_ahead(context, body.rect, facing)
            && !vocabulary::FALLS.flag(properties(context.level, actor));
        let turns = at_ledge || body.contacts.wall == facing;
        let trapped = at_ledge && !self.has_ground_ahead(context, body.rect, -facing);
        let Some(actor) = self.world.get_mut(handle) else { return };
        if turns && !trapped {
            actor.data.facing = -facing;
        }
        actor.body.velocity.x = if trapped { Fx::ZERO } else { actor.data.speed * actor.data.facing };
    }

    /// Turns a walker away from another enemy. Of two in the very same place, each goes a different way.
    pub(super) fn turn_from(&mut self, walker: Handle, other: Handle) {
        let Some(other_rect) = self.rect_of(other) else { return };
        let Some(actor) = self.world.get_mut(walker) else { return };
        let is_left_of_other = (actor.body.rect.center().x, walker) < (other_rect.center().x, other);
        actor.data.facing = if is_left_of_other { -1 } else { 1 };
    }

    fn hop(&mut self, context: &mut Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let resting = actor.body.contacts.ground || (actor.body.floats && actor.data.wait >= HOP_REST_TICKS / 2);
        actor.data.wait += u32::from(resting || actor.body.floats);
        if resting {
            actor.body.velocity = Vec2::ZERO;
        }
        if actor.data.wait > HOP_REST_TICKS {
            self.leap_at_hero(context, handle);
        }
        self.show(context, handle, if resting { HOPPER } else { HOPPER_JUMP });
    }

    /// A hopper that sees no hero jumps on the spot.
    fn leap_at_hero(&mut self, context: &Context, handle: Handle) {
        let seen = self.seen_hero(context, handle);
        let Some(actor) = self.world.get_mut(handle) else { return };
        let toward = seen.map_or(Vec2::ZERO, |hero| Vec2::from(hero - actor.body.rect.center()));
        if actor.body.floats {
            actor.body.velocity = toward.with_length(actor.data.speed * 2);
        } else {
            let height = vocabulary::HOP.number(properties(context.level, actor)) * context.level.tile();
            actor.body.velocity.x = actor.data.speed * toward.x.signum();
            actor.body.velocity.y = self.tuning.leap(height) - self.tuning.gravity;
        }
        actor.data.wait = 0;
        if toward.x != Fx::ZERO {
            actor.data.facing = toward.x.signum();
        }
    }

    fn fly(&mut self, context: &Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let role = &mut actor.data;
        let body = &mut actor.body;
        if (body.rect.x - role.home.x) * role.facing >= FLYER_RANGE_TILES * context.level.tile()
            || body.contacts.wall == role.facing
        {
            role.facing = -role.facing;
        }
        let bob = Fx::ratio((actor.state.ticks() % FLYER_BOB_TICKS as u32) as i32, FLYER_BOB_TICKS).sin_turns()
            * context.px(5);
        body.velocity = Vec2::new(
            role.speed * role.facing,
            (role.home.y + bob.round() - body.rect.y).clamp(-context.px(1), context.px(1)),
        );
    }

    fn aim(&mut self, context: &mut Context, handle: Handle) {
        let seen = self.seen_hero(context, handle);
        let Some(actor) = self.world.get_mut(handle) else { return };
        let every = vocabulary::EVERY.ticks(properties(context.level, actor));
        let mouth = actor.body.rect.center();
        // Without a target, it stays just short of aiming, so that a hero who appears still gets the full warning.
        let warning = every.saturating_sub(AIM_TICKS);
        actor.data.wait = if seen.is_some() { actor.data.wait + 1 } else { (actor.data.wait + 1).min(warning) };
        let aiming = actor.data.wait > warning;
        let speed = actor.data.speed;
        if let Some(hero) = seen {
            actor.data.facing = if hero.x < mouth.x { -1 } else { 1 };
            if actor.data.wait >= every {
                actor.data.wait = 0;
                self.fire(context, handle, mouth, Vec2::from(hero - mouth).with_length(speed));
            }
        }
        self.show(context, handle, if aiming { SHOOTER_FIRE } else { SHOOTER });
    }

    pub(super) fn hurt_enemy(&mut self, context: &mut Context, handle: Handle, damage: i32) {
        self.hurt_enemy_for(context, handle, damage, SAFE_TICKS);
    }

    /// Hurts an enemy, which is then safe for its own time, or if it has none, for `usual_ticks`.
    pub(super) fn hurt_enemy_for(&mut self, context: &mut Context, handle: Handle, damage: i32, usual_ticks: u32) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let own = later_properties(context.rom, actor);
        let stated = own.get(vocabulary::ENEMY_SAFE.name).map(|_| vocabulary::ENEMY_SAFE.ticks(own));
        let safe_ticks = actor.data.overrides.safe_ticks.or(stated).unwrap_or(usual_ticks);
        let Some(health) = &mut actor.health else { return };
        if !health.hurt(damage, safe_ticks) {
            return;
        }
        let center = actor.body.rect.center();
        self.hit_stop = self.hit_stop.max(2);
        if health.points == 0 {
            self.remove_with_effect(context, handle, Burst::Puff, "defeat");
        } else {
            self.particles.burst(context, Burst::Sparks, center);
            context.tick.emit("hit");
            self.announce_to_rules(context, handle, "hit");
        }
    }
}
