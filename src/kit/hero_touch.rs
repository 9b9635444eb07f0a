//! What happens when a hero meets something.

use tilebeam::{Button, Fx, Handle, Matter, Name, Pad, Point, Rect, Vec2};

use super::actors::{ON, properties};
use super::hero_moves::{DASH, HURT};
use super::particles::Burst;
use super::props::MAX_KEYS;
use super::vocabulary::{self as words, Kind};
use super::{Platformer, Step};

const SAFE_TICKS: u32 = 90;
/// In tiles a second, and in tiles.
const KNOCKBACK_SPEED: i32 = 6;
const KNOCKBACK_HEIGHT: Fx = Fx::ratio(5, 4);
/// The bounce off an enemy with the button held, as a part of the jump's height.
const STOMP_BOUNCE: Fx = Fx::ONE;

impl Platformer {
    /// Tiles that hurt or can be collected, and things to use with Up.
    pub(super) fn meet_surroundings(&mut self, step: &mut Step, handle: Handle, pad: Pad) {
        let Some(hero) = self.world.get(handle) else { return };
        let (rect, facing, settled) = (hero.body.rect, hero.data.facing, hero.body.contacts.ground || hero.body.floats);
        while let Some(coin) = self.world.take_tile(step.level, rect.grown(-step.px(2), -step.px(2)), Matter::COIN) {
            self.coins = self.coins.saturating_add(1);
            self.particles.burst(step, Burst::Sparks, coin.center());
            step.tick.emit("coin");
        }
        // A hazard must reach a little way in at the sides, but one that is also solid hurts when stood on.
        let tender = Rect { h: rect.h + i32::from(settled), ..rect.grown(-step.px(1), 0) };
        if self.world.matter(step.level, tender, Matter::HAZARD) != Matter::NONE {
            self.hurt_hero(step, handle, 1, rect.center() + Point::new(facing, 0));
        }
        if pad.pressed(Button::Up) && settled {
            if let Some(door) = self.find_near(rect, Kind::Door) {
                self.enter_door(step, door);
            } else if let Some(sign) = self.find_near(rect, Kind::Sign) {
                self.start_reading(step, Some(sign));
            }
        }
    }

    pub(super) fn hero_touches(&mut self, step: &mut Step, hero: Handle, other: Handle) {
        let Some(actor) = self.world.get(other) else { return };
        let properties = properties(step.level, actor);
        match actor.data.kind {
            Kind::Coin => {
                self.coins = self.coins.saturating_add(words::VALUE.number(properties).round().unsigned_abs());
                self.finish(step, other, Burst::Sparks, "coin");
            }
            Kind::Heart => {
                if let Some(health) = self.world.get_mut(hero).and_then(|hero| hero.health.as_mut()) {
                    health.points = (health.points + words::VALUE.number(properties).round()).min(health.most);
                }
                self.finish(step, other, Burst::Sparks, "heart");
            }
            Kind::Key if self.keys.len() < MAX_KEYS => {
                self.keys.push(Name::new(words::KEY.text(properties)));
                self.finish(step, other, Burst::Sparks, "key");
            }
            Kind::Checkpoint if self.checkpoint != actor.body.rect.feet() => self.reach_checkpoint(step, other),
            Kind::Goal if actor.data.on && self.left.is_none() => self.win(step),
            kind if kind.is_enemy() => self.meet_enemy(step, hero, other),
            _ => {}
        }
    }

    fn reach_checkpoint(&mut self, step: &mut Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let (rect, first_time) = (actor.body.rect, !std::mem::replace(&mut actor.data.on, true));
        self.checkpoint = rect.feet();
        self.show(step, handle, Name::new("checkpoint-on"));
        self.particles.burst(step, Burst::Sparks, rect.center());
        step.tick.emit("checkpoint");
        if first_time {
            self.signal(step.level, handle, ON);
        }
    }

    fn meet_enemy(&mut self, step: &mut Step, handle: Handle, other: Handle) {
        let Some((hero, enemy)) = self.world.get(handle).zip(self.world.get(other)) else { return };
        let properties = properties(step.level, enemy);
        // Where both were a tick ago decides, so no speed is too high for a stomp.
        let from_above = !hero.body.floats
            && hero.last().rect.bottom() <= enemy.last().rect.center().y
            && !hero.last().contacts.ground;
        let (dashing, reeling) = (hero.state.is(DASH), enemy.health.is_some_and(|health| health.safe_ticks > 0));
        if words::SPIKY.flag(properties) || !(from_above || dashing) {
            if !reeling {
                self.hurt_hero(step, handle, words::DAMAGE.number(properties).round(), enemy.body.rect.center());
            }
            return;
        }
        // Being thrown up out of an enemy, by a blow or by a bounce, is no stomp.
        if !dashing && hero.body.velocity.y < Fx::ZERO {
            return;
        }
        self.hurt_enemy(step, other, 1);
        if let Some(actor) = self.world.get_mut(handle).filter(|_| !dashing) {
            (actor.body.velocity.y, actor.body.contacts.ground) =
                (self.tuning.leap(self.tuning.jump_height * STOMP_BOUNCE), false);
            if let Some(hero) = self.hero_mut(handle) {
                hero.launch();
                hero.jumping = true;
            }
            step.tick.emit("stomp");
        }
    }

    pub(super) fn hurt_hero(&mut self, step: &mut Step, handle: Handle, damage: i32, from: Point) {
        if damage <= 0
            || self.shot.pan.is_some()
            || self.is_won()
            || self.hero_mut(handle).is_none_or(|hero| !hero.started)
        {
            return;
        }
        let Some(actor) = self.world.get_mut(handle) else { return };
        let Some(health) = actor.health.as_mut().and_then(|health| health.hurt(damage, SAFE_TICKS).then_some(*health))
        else {
            return;
        };
        if health.points == 0 {
            return self.kill_hero(step, handle);
        }
        let (center, speed) = (actor.body.rect.center(), step.speed(KNOCKBACK_SPEED));
        actor.body.velocity = if actor.body.floats {
            Vec2::from(center - from).with_length(speed)
        } else {
            Vec2::new(
                if center.x < from.x { -speed } else { speed },
                self.tuning.leap(KNOCKBACK_HEIGHT * step.level.tile()),
            )
        };
        actor.body.contacts.ground = false;
        actor.state.enter(HURT);
        actor.look.show(step.rom.picture(HURT));
        self.hero_mut(handle).into_iter().for_each(|hero| hero.launch());
        self.hit_stop = self.hit_stop.max(4);
        self.camera.shake(10);
        self.particles.burst(step, Burst::Sparks, center);
        step.tick.emit("hurt");
        self.rumble(step, handle, 70, 14);
        self.foretell(step, handle, "hurt");
    }
}
