//! Makes the stock actors, and sends each turn, touch and event to the code for its class.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Blocking, Event, Fx, Group, Handle, Health, Level, Name, Point, Properties, Rect, Rom, Spawn};

use super::movers::Route;
use super::particles::Burst;
use super::vocabulary::{self as words, Class, Kind, Size, scaled};
use super::{Platformer, Step};

pub(super) const ON: Name = Name::new("on");
pub(super) const OFF: Name = Name::new("off");

/// What the kit keeps for each actor. The default is an actor that the kit leaves alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Role {
    /// Free for a game's own use.
    pub values: [Fx; 4],
    pub(crate) kind: Kind,
    /// -1 for left, 1 for right.
    pub(crate) facing: i32,
    /// Whether it has a picture of its own, which the stock ones must not replace.
    pub(crate) dressed: bool,
    /// In pixels a tick.
    pub(crate) speed: Fx,
    /// Where its top-left corner started.
    pub(crate) home: Point,
    /// How many things have switched it on, less those that have switched it off.
    pub(super) power: i32,
    /// Ticks until it next does something.
    pub(super) wait: u32,
    pub(super) on: bool,
    pub(super) route: Route,
    /// The spawner that made it, or whoever fired it.
    pub(super) maker: Option<Handle>,
}

/// Stands in for the properties of an actor that no map placed.
const NO_PROPERTIES: &Properties = &Properties::NONE;

pub(super) fn properties<'a>(level: &'a Level, actor: &Actor<Role>) -> &'a Properties {
    actor.origin(level).map_or(NO_PROPERTIES, |spawn| &spawn.properties)
}

fn from_spawn(rom: &Rom, spawn: &Spawn, base: Name) -> Option<Actor<Role>> {
    let mut actor = match words::find(base).or(words::find_base(base).filter(|_| base != spawn.class)) {
        Some(class) if class.kind == Kind::Player => return None,
        Some(class) => {
            let as_stock = base != spawn.class
                && spawn.picture.is_none()
                && (spawn.rect.is_empty() || matches!(class.size, Size::Fixed(..)));
            let rect = if as_stock {
                Rect::standing_at(spawn.rect.feet(), class.stock_size(rom.level().tile()))
            } else {
                spawn.rect
            };
            stock(rom, class, rect, &spawn.properties)
        }
        None => Actor::new(spawn.class, spawn.rect, Role::default()),
    };
    actor.class = spawn.class;
    if spawn.picture.is_some() {
        (actor.body.rect, actor.data.home, actor.data.dressed) =
            (spawn.rect, Point::new(spawn.rect.x, spawn.rect.y), true);
        actor.look = Default::default();
        actor.look.picture = spawn.picture;
    }
    if spawn.flipped && spawn.properties.get(words::FACING.name).is_none() {
        actor.data.facing = -1;
    }
    if matches!(actor.data.kind, Kind::Lift | Kind::Crumble | Kind::Flyer) {
        let path = Route::points(rom.level(), spawn);
        let moved = |point: &Point| spawn.rect.moved(point.x - path[0].x, point.y - path[0].y);
        actor.range = path.iter().map(moved).fold(Rect::default(), Rect::union);
    }
    Some(actor)
}

/// An actor of a stock class, with its stock picture.
pub(super) fn stock(rom: &Rom, class: &Class, rect: Rect, properties: &Properties) -> Actor<Role> {
    let (level, kind) = (rom.level(), class.kind);
    let hitbox = rom.picture(class.picture).and_then(|picture| rom.hitbox(picture));
    let rect = hitbox.map_or(rect, |hitbox| Rect::standing_at(rect.feet(), hitbox.size()));
    let speed = class.props.iter().find(|prop| prop.name == "speed").map_or(Fx::ZERO, |prop| prop.number(properties));
    let role = Role {
        kind,
        facing: if words::FACING.text(properties) == "left" { -1 } else { 1 },
        speed: super::tuning::per_tick(level, speed),
        home: Point::new(rect.x, rect.y),
        on: match kind {
            Kind::Door => !words::is_locked(properties),
            Kind::Gate => words::OPEN.flag(properties),
            Kind::Lift | Kind::Spawner | Kind::Goal => !words::WAIT.flag(properties),
            _ => kind == Kind::Crumble,
        },
        ..Role::default()
    };
    let mut actor = Actor::new(class.name, rect, role);
    actor.look.picture = rom.picture(if kind == Kind::Door && !actor.data.on { "door-locked" } else { class.picture });
    actor.health = kind.is_enemy().then(|| Health::new(words::HEALTH.number(properties).round()));
    actor.body.collides = kind.collides();
    actor.body.floats = kind == Kind::Flyer || super::is_top_down(level, rect.center());
    actor.body.step = if kind == Kind::Crate { scaled(level.tile(), 2) } else { scaled(level.tile(), 4) };
    actor.body.blocking = match kind {
        _ if class.starts_solid(properties) => Some(Blocking::Solid),
        Kind::Lift | Kind::Crumble => Some(Blocking::Oneway),
        _ => None,
    };
    if matches!(kind, Kind::Gate | Kind::Crate | Kind::Lift | Kind::Crumble) {
        actor.group = Group::Platforms;
    }
    actor
}

impl Platformer {
    /// The actor for a map's object, as if it had the class `base`. `None` for `player`.
    ///
    /// Besides the stock classes there is `enemy`: it hurts, can be stomped and falls, and leaves its velocity to you.
    pub fn placed_actor(rom: &Rom, spawn: &Spawn, base: impl Into<Name>) -> Option<Actor<Role>> {
        from_spawn(rom, spawn, base.into())
    }

    pub(super) fn kind(&self, handle: Handle) -> Kind {
        self.world.get(handle).map_or(Kind::Custom, |actor| actor.data.kind)
    }

    /// Shows a stock picture, unless the actor brought its own.
    pub(super) fn show(&mut self, step: &Step, handle: Handle, picture: Name) {
        if let Some(actor) = self.world.get_mut(handle).filter(|actor| !actor.data.dressed) {
            actor.look.show(step.rom.picture(picture));
        }
    }

    /// Sends an event to everything that the actor's `target` names.
    pub(super) fn signal(&mut self, level: &Level, from: Handle, name: Name) {
        let Some(spawn) = self.world.get(from).and_then(|actor| actor.origin(level)) else { return };
        for id in words::TARGET.objects(&spawn.properties) {
            if let Some(target) = self.world.by_id(level, spawn.area, id) {
                self.world.send(target, Some(from), name);
            }
        }
    }

    /// Removes an actor with a flourish and an event, and switches on its targets.
    pub(super) fn finish(&mut self, step: &mut Step, handle: Handle, burst: Burst, event: &str) {
        self.foretell(step, handle, event);
        let Some(actor) = self.world.get(handle) else { return };
        self.particles.burst(step, burst, actor.body.rect.center());
        step.tick.emit(event);
        self.signal(step.level, handle, ON);
        self.world.remove(handle);
    }

    pub(super) fn run(&mut self, step: &mut Step, group: Group) {
        let mut turns = self.world.turns(group);
        while let Some(handle) = turns.next(&mut self.world) {
            step.rules.turn(self, step.tick, handle);
            match self.kind(handle) {
                Kind::Lift => self.follow_route(step, handle),
                Kind::Crumble => self.update_crumble(step, handle),
                Kind::Crate => self.update_crate(step, handle),
                Kind::Shot => self.update_shot(step, handle),
                Kind::Gate => self.update_gate(step, handle),
                Kind::Switch | Kind::Trigger => self.update_sensor(step, handle),
                Kind::Spring => self.update_spring(step, handle),
                Kind::Spawner => self.update_spawner(step, handle),
                kind if kind.is_enemy() => self.update_enemy(step, handle),
                _ => {}
            }
        }
    }

    /// What `a` does on touching `b`.
    pub(super) fn touch(&mut self, step: &mut Step, a: Handle, b: Handle) {
        match (self.kind(a), self.kind(b)) {
            (Kind::Hero | Kind::Crate | Kind::Shot, Kind::Switch) | (Kind::Hero, Kind::Trigger) => {
                self.press(step, a, b)
            }
            (kind, Kind::Spring) if kind.collides() => self.bounce(step, a, b),
            (Kind::Hero, _) => self.hero_touches(step, a, b),
            (Kind::Shot, _) => self.shot_touches(step, a, b),
            (Kind::Walker, other) if other.is_enemy() => self.turn_from(a, b),
            _ => {}
        }
    }

    pub(super) fn deliver(&mut self, step: &mut Step) {
        let mut mail = self.world.mail();
        while let Some(event) = mail.next(&mut self.world) {
            self.pass_on(step, event);
            match (self.kind(event.to), event.name) {
                (Kind::Custom, _) => {}
                (Kind::Hero, Event::CRUSHED) => self.kill_hero(step, event.to),
                (Kind::Crate, Event::CRUSHED) => self.finish(step, event.to, Burst::Debris, "break"),
                (_, Event::CRUSHED) => self.finish(step, event.to, Burst::Puff, "defeat"),
                (_, ON) => self.power(step, event.to, 1),
                (_, OFF) => self.power(step, event.to, -1),
                (_, timer) => self.time_out(step, event.to, timer),
            }
        }
    }
}
