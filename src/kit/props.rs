//! Things that are wired together: switches, triggers, gates, doors, springs and spawners.

use tilebeam::{Actor, Blocking, Fx, Handle, Matter, Name, Point, Properties, Rect};

use super::actors::{self, OFF, ON, Role, properties};
use super::interludes::Interlude;
use super::particles::Burst;
use super::vocabulary::{self, Kind};
use super::{Context, Phase, Platformer};

pub(super) const MAX_KEYS: usize = 32;
const RESET: Name = Name::new("reset");
/// Ticks after its last touch for which a sensor counts as pressed, so that a bounce is not a second press.
const LINGER_TICKS: u32 = 8;
const SPRING_TICKS: u32 = 10;

impl Platformer {
    /// Switches an actor on (with 1) or off (with -1). Several things may hold it on at once.
    pub(super) fn change_power(&mut self, context: &mut Context, handle: Handle, change: i32) {
        self.catch_up_on_route(context, handle);
        let is_barred = self.meets_requirement(context.rom, handle) == Some(false);
        let Some(actor) = self.world.get_mut(handle) else { return };
        actor.data.power = (actor.data.power + change).max(0);
        let powered = actor.data.power > 0;
        let waits = vocabulary::WAIT.flag(properties(context.level, actor));
        match actor.data.kind {
            kind if kind.can_wait() => actor.data.on = powered == waits,
            Kind::Door if powered => self.unlock(context, handle),
            Kind::Sign | Kind::Speech if change > 0 && !is_barred => {
                self.request_interlude(context, Interlude::Text(handle));
            }
            Kind::Pan if change > 0 => self.request_interlude(context, Interlude::Pan(handle)),
            Kind::Breakable if powered => self.remove_with_effect(context, handle, Burst::Debris, "break"),
            _ => {}
        }
    }

    pub(super) fn time_out(&mut self, context: &mut Context, handle: Handle, timer: Name) {
        if timer == RESET {
            self.set_sensor(context, handle, false);
        }
    }

    pub(super) fn press(&mut self, context: &mut Context, by: Handle, sensor: Handle) {
        if self.world.get(by).is_some_and(|actor| actor.data.kind == Kind::Shot && !actor.data.on) {
            return;
        }
        if self.kind(sensor) == Kind::Trigger && self.meets_requirement(context.rom, sensor) == Some(false) {
            return;
        }
        let Some(actor) = self.world.get_mut(sensor) else { return };
        // A timed switch counts from when it is left.
        if actor.timers.left(RESET).is_some() {
            actor.timers.start(RESET, vocabulary::RESET.ticks(properties(context.level, actor)));
        }
        let is_new_press = actor.data.wait == 0;
        actor.data.wait = LINGER_TICKS;
        if is_new_press {
            let toggles =
                actor.data.kind == Kind::Switch && vocabulary::MODE.text(properties(context.level, actor)) == "toggle";
            let on = !(toggles && actor.data.on);
            self.set_sensor(context, sensor, on);
        }
    }

    pub(super) fn update_sensor(&mut self, context: &mut Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.wait > 0) else { return };
        actor.data.wait -= 1;
        let properties = properties(context.level, actor);
        let holds = if actor.data.kind == Kind::Switch {
            vocabulary::MODE.text(properties) == "hold"
        } else {
            !vocabulary::ONCE.flag(properties)
        };
        if holds && actor.data.wait == 0 {
            self.set_sensor(context, handle, false);
        }
    }

    fn set_sensor(&mut self, context: &mut Context, handle: Handle, on: bool) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.on != on) else { return };
        actor.data.on = on;
        let properties = properties(context.level, actor);
        if actor.data.kind == Kind::Switch {
            actor.timers.stop(RESET);
            if on && vocabulary::RESET.ticks(properties) > 0 {
                actor.timers.start(RESET, vocabulary::RESET.ticks(properties));
            }
            // A picture of the map's own has no second state, so it turns round, as a lever would.
            actor.look.flip_x = on && actor.origin(context.level).is_some_and(|spawn| spawn.picture.is_some());
            self.show(context, handle, Name::new(if on { "switch-on" } else { "switch" }));
            context.tick.emit("switch");
        } else if on {
            let event = vocabulary::EVENT.text(properties);
            context.tick.emit(if event.is_empty() { "trigger" } else { event });
            self.request_interlude(context, Interlude::Text(handle));
        }
        self.signal(context.level, handle, if on { ON } else { OFF });
    }

    pub(super) fn update_gate(&mut self, context: &mut Context, handle: Handle) {
        self.try_gate(context, handle);
        let Some(actor) = self.world.get(handle) else { return };
        let properties = properties(context.level, actor);
        let rect = actor.body.rect;
        let open =
            (actor.data.power >= vocabulary::NEEDS.number(properties).round()) != vocabulary::OPEN.flag(properties);
        if open == actor.data.on || (!open && self.world.is_occupied(rect, handle)) {
            return;
        }
        if let Some(actor) = self.world.get_mut(handle) {
            actor.data.on = open;
            actor.body.blocking = (!open).then_some(Blocking::Solid);
        }
        context.tick.emit("gate");
        self.particles.burst(context, Burst::Dust, rect.feet());
        self.shake(8);
    }

    fn unlock(&mut self, context: &mut Context, door: Handle) {
        let Some(actor) = self.world.get_mut(door).filter(|actor| !actor.data.on) else { return };
        actor.data.on = true;
        actor.body.blocking = None;
        let rect = actor.body.rect;
        self.show(context, door, Name::new("door"));
        self.particles.burst(context, Burst::Sparks, rect.center());
        context.tick.emit("unlock");
        if context.rom.rules().opens_doors_in_pieces() {
            self.open_pieces(context, door);
        }
    }

    /// A door with the map's own art has no picture for being open, so it vanishes. It may be drawn in several pieces,
    /// and those that touch it and take the same key go with it.
    fn open_pieces(&mut self, context: &Context, first: Handle) {
        let is_piece = |actor: &Actor<Role>| {
            actor.data.kind == Kind::Door
                && actor.data.dressed
                && actor.origin(context.level).is_some_and(|spawn| spawn.exit.is_none())
        };
        let key_of = |actor: &Actor<Role>| vocabulary::KEY.text(properties(context.level, actor));
        let Some(door) = self.world.get(first).filter(|door| is_piece(door)) else { return };
        let key = key_of(door);
        let mut opened = door.body.rect;
        let mut next = Some(first);
        while let Some(piece) = next.and_then(|piece| self.world.get_mut(piece)) {
            piece.data.on = true;
            piece.body.blocking = None;
            piece.look.picture = None;
            opened = opened.union(piece.body.rect);
            let mut near = self.world.in_area(opened.grown(context.px(4), context.px(4)));
            next = near
                .find(|(_, actor)| is_piece(actor) && !actor.data.on && key_of(actor) == key)
                .map(|(handle, _)| handle);
        }
    }

    /// Unlocks a door if its key has been found, and says whether it is open.
    pub(super) fn try_door(&mut self, context: &mut Context, door: Handle) -> bool {
        let Some(actor) = self.world.get(door) else { return false };
        let needed = Name::new(vocabulary::KEY.text(properties(context.level, actor)));
        if let Some(key) = self.keys.iter().position(|&key| key == needed)
            && !actor.data.on
        {
            self.keys.remove(key);
            self.unlock(context, door);
        }
        self.world.get(door).is_some_and(|actor| actor.data.on)
    }

    pub(super) fn enter_door(&mut self, context: &mut Context, hero: Handle, door: Handle) {
        let exit = self.world.get(door).and_then(|actor| actor.origin(context.level)?.exit);
        if let Some(feet) = exit
            && self.phase == Phase::Playing
        {
            if self.try_door(context, door) {
                if self.is_race() {
                    self.race_through_door(context, hero, feet);
                } else {
                    self.phase = Phase::Passing { feet, ticks: 0 };
                }
                context.tick.emit("door");
            } else {
                context.tick.emit("locked");
            }
        }
    }

    pub(super) fn bounce(&mut self, context: &mut Context, thrown: Handle, spring: Handle) {
        let Some(actor) = self.world.get(spring) else { return };
        let height = vocabulary::THROW.number(properties(context.level, actor));
        let foot = actor.body.rect.bottom();
        let Some(actor) = self.world.get_mut(thrown) else { return };
        let was_rising = actor.last().velocity.y < Fx::ZERO;
        let body = &mut actor.body;
        // The height counts from the spring's foot, wherever on it the touch was noticed. Gravity comes before the move.
        let rise = (height * context.level.tile() - Fx::int(foot - body.rect.bottom())).max(Fx::ONE);
        let throw = self.tuning.leap(rise) - self.tuning.gravity;
        // What a jump or a weaker spring has only just thrown is still this one's to throw.
        let keeps_stronger = context.rom.rules().keeps_stronger_push();
        let is_stronger = keeps_stronger && !was_rising && throw < body.velocity.y;
        if body.floats || (body.velocity.y < Fx::ZERO && !is_stronger) {
            return;
        }
        body.velocity.y = throw;
        body.contacts.ground = false;
        if let Some(hero) = self.hero_mut(thrown) {
            hero.launch();
            hero.thrown = if keeps_stronger { throw } else { Fx::ZERO };
        }
        if let Some(spring) = self.world.get_mut(spring) {
            spring.data.wait = SPRING_TICKS;
        }
        self.show(context, spring, Name::new("spring-up"));
        context.tick.emit("spring");
    }

    pub(super) fn update_spring(&mut self, context: &Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.wait > 0) else { return };
        actor.data.wait -= 1;
        if actor.data.wait == 0 {
            self.show(context, handle, Name::new("spring"));
        }
    }

    pub(super) fn update_spawner(&mut self, context: &mut Context, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.on) else { return };
        let properties = properties(context.level, actor);
        let feet = actor.body.rect.feet();
        let facing = actor.data.facing;
        actor.data.wait += 1;
        if actor.data.wait < vocabulary::EVERY.ticks(properties) {
            return;
        }
        actor.data.wait = 0;
        let Some(class) = vocabulary::find(vocabulary::SPAWNS.text(properties).into(), context.rom.rules()) else {
            return;
        };
        let rect = Rect::standing_at(feet, class.stock_size(context.level.tile()));
        let own = self.world.awake().filter(|(_, actor)| actor.data.maker == Some(handle)).count();
        let blocked = self.world.matter(context.level, rect, Matter::SOLID) != Matter::NONE
            || self.world.is_occupied(rect, handle);
        if own as i32 >= vocabulary::LIMIT.number(properties).round() || blocked {
            return;
        }
        let mut made = actors::stock(context.rom, class, rect, &Properties::NONE);
        made.data.maker = Some(handle);
        made.data.facing = facing;
        made.transient = true;
        if self.world.spawn(made).is_some() {
            self.particles.burst(context, Burst::Puff, feet - Point::new(0, context.px(8)));
            context.tick.emit("spawn");
        }
    }
}
