//! What happens when a hero meets something.

use std::cmp::Reverse;

use tilebeam::{Actor, Button, Fx, Handle, Matter, Name, Pad, Point, Rect, Rom, Vec2};

use super::abilities::requirements;
use super::actors::{ON, Role, damage_of, is_spiky, properties};
use super::hero_moves::{DASH, HURT};
use super::interludes::Interlude;
use super::particles::Burst;
use super::props::MAX_KEYS;
use super::vocabulary::{self, Kind};
use super::{Context, Platformer};

const USE: Name = Name::new("use");
/// A blow throws the hero back at this many tiles a second, and this many tiles high.
const KNOCKBACK_SPEED: i32 = 6;
const KNOCKBACK_HEIGHT: Fx = Fx::ratio(5, 4);
/// The bounce off an enemy with the button held, as a part of the jump's height.
const STOMP_BOUNCE: Fx = Fx::ONE;

/// The most things that are touched on the way in one tick.
const MAX_PASSED: usize = 32;

impl Platformer {
    /// Deals with tiles that hurt or can be collected, and with things that Up uses.
    pub(super) fn meet_surroundings(&mut self, context: &mut Context, handle: Handle, pad: Pad) {
        let Some(hero) = self.world.get(handle) else { return };
        let rect = hero.body.rect;
        let facing = hero.data.facing;
        let settled = hero.body.contacts.ground || hero.body.floats;
        while let Some(coin) =
            self.world.take_tile(context.level, rect.grown(-context.px(2), -context.px(2)), Matter::COIN)
        {
            self.coins = self.coins.saturating_add(1);
            self.particles.burst(context, Burst::Sparks, coin.center());
            context.tick.emit("coin");
        }
        // A hazard must reach a little way in at the sides, but one that is also solid hurts when stood on.
        let hurt_box = Rect { h: rect.h + i32::from(settled), ..rect.grown(-context.px(1), 0) };
        if self.world.matter(context.level, hurt_box, Matter::HAZARD) != Matter::NONE {
            self.hurt_hero(context, handle, 1, rect.center() + Point::new(facing, 0));
        }
        if pad.pressed(Button::Up) && settled {
            if let Some(door) = self.find_near(rect, Kind::Door) {
                self.enter_door(context, handle, door);
            } else if let Some(usable) = self.usable_at(rect) {
                self.world.send(usable, Some(handle), USE);
            } else if let Some(upgrade) = self.offer_at(context.rom, rect) {
                self.buy(context, upgrade);
            } else if let Some(sign) = self.sign_at(context.rom, rect) {
                self.request_interlude(context, Interlude::Text(sign));
            }
        }
    }

    /// Returns the actor of a script's that a hero who is at some place could use.
    pub(super) fn usable_at(&self, place: Rect) -> Option<Handle> {
        let mut actors = self.world.awake();
        actors.find(|(_, actor)| actor.data.is_usable && actor.body.rect.overlaps(place)).map(|(handle, _)| handle)
    }

    /// Returns the sign that a hero who is at some place would read. Of those whose requirements he meets, that is the
    /// one which asks most, so several signs in one place make somebody who has more to say later.
    pub(super) fn sign_at(&self, rom: &Rom, place: Rect) -> Option<Handle> {
        let signs = self.world.awake().filter(|(_, actor)| actor.data.kind == Kind::Sign);
        let readable = signs.filter(|&(sign, actor)| {
            actor.body.rect.overlaps(place) && self.meets_requirement(rom, sign) != Some(false)
        });
        readable.min_by_key(|(_, actor)| Reverse(requirements(rom, actor).count())).map(|(sign, _)| sign)
    }

    /// Whether an actor is a sign that has given its place to another, for which the hero has more or less.
    pub(super) fn is_superseded(&self, rom: &Rom, actor: &Actor<Role>) -> bool {
        if actor.data.kind != Kind::Sign || !rom.rules().has_adventure_properties() {
            return false;
        }
        let read = self.sign_at(rom, actor.body.rect).and_then(|sign| self.world.get(sign));
        read.is_some_and(|read| !requirements(rom, read).eq(requirements(rom, actor)))
    }

    /// Touches the triggers, checkpoints and goals that a hero has gone clean through since he was at `from`.
    pub(super) fn touch_what_was_passed(&mut self, context: &mut Context, hero: Handle, from: Rect) {
        let Some(to) = self.rect_of(hero) else { return };
        if from.overlaps(to) || !context.rom.rules().touches_what_is_passed() {
            return;
        }
        let is_passed = |actor: &Actor<Role>| {
            let is_marker = matches!(actor.data.kind, Kind::Trigger | Kind::Checkpoint | Kind::Goal | Kind::Savepoint);
            is_marker && !actor.body.rect.overlaps(from) && !actor.body.rect.overlaps(to)
        };
        let mut passed = [None; MAX_PASSED];
        let on_the_way = self.world.in_area(from.union(to)).filter(|(_, actor)| is_passed(actor));
        for (slot, (handle, _)) in passed.iter_mut().zip(on_the_way) {
            *slot = Some(handle);
        }
        for other in passed.into_iter().flatten() {
            self.meet(context, hero, other);
        }
    }

    pub(super) fn hero_touches(&mut self, context: &mut Context, hero: Handle, other: Handle) {
        let Some(actor) = self.world.get(other) else { return };
        let properties = properties(context.level, actor);
        // A checkpoint may stand just where the hero starts, or comes out of a door.
        let has_yet_to_signal = !actor.data.on && context.rom.rules().queues_interludes();
        match actor.data.kind {
            Kind::Coin => {
                self.coins = self.coins.saturating_add(vocabulary::VALUE.number(properties).round().unsigned_abs());
                self.remove_with_effect(context, other, Burst::Sparks, "coin");
            }
            Kind::Heart => {
                if let Some(health) = self.world.get_mut(hero).and_then(|hero| hero.health.as_mut()) {
                    health.points = (health.points + vocabulary::VALUE.number(properties).round()).min(health.most);
                }
                self.remove_with_effect(context, other, Burst::Sparks, "heart");
            }
            Kind::Key if self.keys.len() < MAX_KEYS => {
                self.keys.push(Name::new(vocabulary::KEY.text(properties)));
                self.remove_with_effect(context, other, Burst::Sparks, "key");
            }
            Kind::Checkpoint if self.checkpoint != actor.body.rect.feet() || has_yet_to_signal => {
                self.reach_checkpoint(context, other)
            }
            Kind::Goal if actor.data.on && self.left.is_none() => {
                self.finish_race(hero);
                self.reach_goal(context);
            }
            Kind::Upgrade if actor.data.on && self.price(context.rom, other) == 0 => {
                self.collect_upgrade(context, other)
            }
            Kind::Savepoint => self.touch_savepoint(context, other),
            Kind::Saw | Kind::Mace => {
                self.hurt_hero(context, hero, damage_of(context.level, actor), actor.body.rect.center());
            }
            kind if kind.is_enemy() => self.meet_enemy(context, hero, other),
            _ => {}
        }
    }

    fn reach_checkpoint(&mut self, context: &mut Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let rect = actor.body.rect;
        let first_time = !std::mem::replace(&mut actor.data.on, true);
        self.checkpoint = rect.feet();
        self.show(context, handle, Name::new("checkpoint-on"));
        self.particles.burst(context, Burst::Sparks, rect.center());
        context.tick.emit("checkpoint");
        if first_time {
            self.signal(context.level, handle, ON);
        }
    }

    fn meet_enemy(&mut self, context: &mut Context, handle: Handle, other: Handle) {
        let Some(hero) = self.world.get(handle) else { return };
        let Some(enemy) = self.world.get(other) else { return };
        // Where both were a tick ago decides, so no speed is too high for a stomp.
        let from_above = !hero.body.floats
            && hero.last().rect.bottom() <= enemy.last().rect.center().y
            && !hero.last().contacts.ground;
        let dashing = hero.state.is(DASH);
        let is_stunned = enemy.health.is_some_and(|health| health.safe_ticks > 0);
        if is_spiky(context.level, enemy) || !self.tuning.moves.stomp || !(from_above || dashing) {
            if !is_stunned {
                self.hurt_hero(context, handle, damage_of(context.level, enemy), enemy.body.rect.center());
            }
            return;
        }
        // Being thrown up out of an enemy, by a blow or by a bounce, is no stomp.
        if !dashing && hero.body.velocity.y < Fx::ZERO {
            return;
        }
        self.hurt_enemy(context, other, 1);
        if let Some(actor) = self.world.get_mut(handle)
            && !dashing
        {
            actor.body.velocity.y = self.tuning.leap(self.tuning.jump_height * STOMP_BOUNCE);
            actor.body.contacts.ground = false;
            if let Some(hero) = self.hero_mut(handle) {
                hero.launch();
                hero.jumping = true;
            }
            context.tick.emit("stomp");
        }
    }

    pub(super) fn hurt_hero(&mut self, context: &mut Context, handle: Handle, damage: i32, from: Point) {
        if damage <= 0
            || self.shot.pan.is_some()
            || self.is_won()
            || self.hero_mut(handle).is_none_or(|hero| !hero.started)
        {
            return;
        }
        let Some(actor) = self.world.get_mut(handle) else { return };
        let Some(health) = &mut actor.health else { return };
        if !health.hurt(damage, self.tuning.moves.safe_ticks) {
            return;
        }
        if health.points == 0 {
            return self.kill_hero(context, handle);
        }
        // A blow ends whatever a script has him doing.
        self.hand_back(handle);
        self.finish_animation(context, handle, true);
        let Some(actor) = self.world.get_mut(handle) else { return };
        let center = actor.body.rect.center();
        let speed = context.speed(KNOCKBACK_SPEED);
        actor.body.velocity = if actor.body.floats {
            Vec2::from(center - from).with_length(speed)
        } else {
            let leap = self.tuning.leap(KNOCKBACK_HEIGHT * context.level.tile());
            Vec2::new(if center.x < from.x { -speed } else { speed }, context.pushed_up(actor.body.velocity.y, leap))
        };
        actor.body.contacts.ground = false;
        actor.state.enter(HURT);
        if !actor.data.dressed || !context.rom.rules().lets_scripts_own_hero() {
            actor.look.show(context.rom.picture(HURT));
        }
        if let Some(hero) = self.hero_mut(handle) {
            hero.launch();
            hero.swing = None;
        }
        self.hit_stop = self.hit_stop.max(4);
        self.camera.shake(10);
        self.particles.burst(context, Burst::Sparks, center);
        context.tick.emit("hurt");
        self.rumble(context, handle, 70, 14);
        self.announce_to_rules(context, handle, "hurt");
    }
}
