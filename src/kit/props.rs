//! Things that are wired together: switches, triggers, gates, doors, springs and spawners.

use tilebeam::{Blocking, Fx, Handle, Matter, Name, Point, Properties, Rect};

use super::actors::{self, OFF, ON, properties};
use super::particles::Burst;
use super::vocabulary::{self as words, Kind};
use super::{Phase, Platformer, Step};

pub(super) const MAX_KEYS: usize = 32;
const RESET: Name = Name::new("reset");
/// Ticks after its last touch for which a sensor counts as pressed, so that a bounce is not a second press.
const LINGER_TICKS: u32 = 8;
const SPRING_TICKS: u32 = 10;

impl Platformer {
    /// Something has switched an actor on (1) or off (-1).
    pub(super) fn power(&mut self, step: &mut Step, handle: Handle, change: i32) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        actor.data.power = (actor.data.power + change).max(0);
        let (powered, waits) = (actor.data.power > 0, words::WAIT.flag(properties(step.level, actor)));
        match actor.data.kind {
            Kind::Lift | Kind::Spawner | Kind::Goal => actor.data.on = powered == waits,
            Kind::Door if powered => self.unlock(step, handle),
            Kind::Sign if change > 0 => self.start_reading(step, Some(handle)),
            Kind::Pan if change > 0 => self.shot.pan = Some((handle, 0)),
            Kind::Breakable if powered => self.finish(step, handle, Burst::Debris, "break"),
            _ => {}
        }
    }

    pub(super) fn time_out(&mut self, step: &mut Step, handle: Handle, timer: Name) {
        if timer == RESET {
            self.set_sensor(step, handle, false);
        }
    }

    pub(super) fn press(&mut self, step: &mut Step, by: Handle, sensor: Handle) {
        if self.world.get(by).is_some_and(|actor| actor.data.kind == Kind::Shot && !actor.data.on) {
            return;
        }
        let Some(actor) = self.world.get_mut(sensor) else { return };
        // A timed switch counts from when it is left.
        if actor.timers.left(RESET).is_some() {
            actor.timers.start(RESET, words::RESET.ticks(properties(step.level, actor)));
        }
        if std::mem::replace(&mut actor.data.wait, LINGER_TICKS) == 0 {
            let toggles =
                actor.data.kind == Kind::Switch && words::MODE.text(properties(step.level, actor)) == "toggle";
            let on = !(toggles && actor.data.on);
            self.set_sensor(step, sensor, on);
        }
    }

    pub(super) fn update_sensor(&mut self, step: &mut Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.wait > 0) else { return };
        actor.data.wait -= 1;
        let properties = properties(step.level, actor);
        let holds = if actor.data.kind == Kind::Switch {
            words::MODE.text(properties) == "hold"
        } else {
            !words::ONCE.flag(properties)
        };
        if holds && actor.data.wait == 0 {
            self.set_sensor(step, handle, false);
        }
    }

    fn set_sensor(&mut self, step: &mut Step, handle: Handle, on: bool) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.on != on) else { return };
        actor.data.on = on;
        let properties = properties(step.level, actor);
        if actor.data.kind == Kind::Switch {
            actor.timers.stop(RESET);
            if on && words::RESET.ticks(properties) > 0 {
                actor.timers.start(RESET, words::RESET.ticks(properties));
            }
            // A picture of the map's own has no second state, so it turns round, as a lever would.
            actor.look.flip_x = on && actor.origin(step.level).is_some_and(|spawn| spawn.picture.is_some());
            self.show(step, handle, Name::new(if on { "switch-on" } else { "switch" }));
            step.tick.emit("switch");
        } else if on {
            step.tick.emit(Some(words::EVENT.text(properties)).filter(|name| !name.is_empty()).unwrap_or("trigger"));
            self.start_reading(step, Some(handle));
        }
        self.signal(step.level, handle, if on { ON } else { OFF });
    }

    pub(super) fn update_gate(&mut self, step: &mut Step, handle: Handle) {
        let Some(actor) = self.world.get(handle) else { return };
        let (properties, rect) = (properties(step.level, actor), actor.body.rect);
        let open = (actor.data.power >= words::NEEDS.number(properties).round()) != words::OPEN.flag(properties);
        if open == actor.data.on || (!open && self.world.is_occupied(rect, handle)) {
            return;
        }
        if let Some(actor) = self.world.get_mut(handle) {
            (actor.data.on, actor.body.blocking) = (open, (!open).then_some(Blocking::Solid));
        }
        step.tick.emit("gate");
        self.particles.burst(step, Burst::Dust, rect.feet());
        self.camera.shake(8);
    }

    fn unlock(&mut self, step: &mut Step, door: Handle) {
        let Some(actor) = self.world.get_mut(door).filter(|actor| !actor.data.on) else { return };
        (actor.data.on, actor.body.blocking) = (true, None);
        let center = actor.body.rect.center();
        self.show(step, door, Name::new("door"));
        self.particles.burst(step, Burst::Sparks, center);
        step.tick.emit("unlock");
    }

    /// Unlocks a door if its key has been found, and says whether it is open.
    pub(super) fn try_door(&mut self, step: &mut Step, door: Handle) -> bool {
        let Some(actor) = self.world.get(door) else { return false };
        let needed = Name::new(words::KEY.text(properties(step.level, actor)));
        if let Some(key) = self.keys.iter().position(|&key| key == needed).filter(|_| !actor.data.on) {
            self.keys.remove(key);
            self.unlock(step, door);
        }
        self.world.get(door).is_some_and(|actor| actor.data.on)
    }

    pub(super) fn enter_door(&mut self, step: &mut Step, door: Handle) {
        let exit = self.world.get(door).and_then(|actor| actor.origin(step.level)?.exit);
        if let Some(feet) = exit.filter(|_| self.phase == Phase::Playing) {
            if self.try_door(step, door) {
                self.phase = Phase::Passing { feet, ticks: 0 };
                step.tick.emit("door");
            } else {
                step.tick.emit("locked");
            }
        }
    }

    pub(super) fn bounce(&mut self, step: &mut Step, thrown: Handle, spring: Handle) {
        let Some(height) = self.world.get(spring).map(|spring| words::THROW.number(properties(step.level, spring)))
        else {
            return;
        };
        let Some(top) = self.world.get(spring).map(|spring| spring.body.rect.bottom()) else { return };
        let Some(body) = self
            .world
            .get_mut(thrown)
            .map(|actor| &mut actor.body)
            .filter(|body| !body.floats && body.velocity.y >= Fx::ZERO)
        else {
            return;
        };
        // The height counts from the spring's foot, wherever on it the touch was noticed. Gravity comes before the move.
        let rise = (height * step.level.tile() - Fx::int(top - body.rect.bottom())).max(Fx::ONE);
        (body.velocity.y, body.contacts.ground) = (self.tuning.leap(rise) - self.tuning.gravity, false);
        self.hero_mut(thrown).into_iter().for_each(|hero| hero.launch());
        self.world.get_mut(spring).into_iter().for_each(|spring| spring.data.wait = SPRING_TICKS);
        self.show(step, spring, Name::new("spring-up"));
        step.tick.emit("spring");
    }

    pub(super) fn update_spring(&mut self, step: &Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.wait > 0) else { return };
        actor.data.wait -= 1;
        if actor.data.wait == 0 {
            self.show(step, handle, Name::new("spring"));
        }
    }

    pub(super) fn update_spawner(&mut self, step: &mut Step, handle: Handle) {
        let Some(actor) = self.world.get_mut(handle).filter(|actor| actor.data.on) else { return };
        let (properties, feet, facing) = (properties(step.level, actor), actor.body.rect.feet(), actor.data.facing);
        actor.data.wait += 1;
        if actor.data.wait < words::EVERY.ticks(properties) {
            return;
        }
        actor.data.wait = 0;
        let Some(class) = words::find(words::SPAWNS.text(properties).into()) else { return };
        let rect = Rect::standing_at(feet, class.stock_size(step.level.tile()));
        let own = self.world.awake().filter(|(_, actor)| actor.data.maker == Some(handle)).count();
        let blocked =
            self.world.matter(step.level, rect, Matter::SOLID) != Matter::NONE || self.world.is_occupied(rect, handle);
        if own as i32 >= words::LIMIT.number(properties).round() || blocked {
            return;
        }
        let mut made = actors::stock(step.rom, class, rect, &Properties::NONE);
        (made.data.maker, made.data.facing, made.transient) = (Some(handle), facing, true);
        if self.world.spawn(made).is_some() {
            self.particles.burst(step, Burst::Puff, feet - Point::new(0, step.px(8)));
            step.tick.emit("spawn");
        }
    }
}
