//! Makes the stock actors, and sends each turn, touch and event to the code for its class.

use serde::{Deserialize, Serialize};
use tilebeam::{Actor, Blocking, Event, Fx, Group, Handle, Health, Level, Name, Point, Properties, Rect, Rom, Spawn};

use super::direction::Interrupted;
use super::particles::Burst;
use super::route::Route;
use super::vocabulary::{self, Class, Kind, Prop, Size, scaled};
use super::{Context, Platformer};

pub(super) const ON: Name = Name::new("on");
pub(super) const OFF: Name = Name::new("off");

/// What the kit keeps for each actor. The default is an actor that the kit leaves alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Role {
    /// These are free for a game's own use.
    pub values: [Fx; 4],
    pub(crate) kind: Kind,
    /// It is -1 for left, and 1 for right.
    pub(crate) facing: i32,
    /// Whether it has a picture of its own, which the stock ones must not replace.
    pub(crate) dressed: bool,
    /// Its speed in pixels a tick.
    pub(crate) speed: Fx,
    /// Where its top-left corner started.
    pub(crate) home: Point,
    /// How many things have switched it on, less those that have switched it off.
    pub(super) power: i32,
    /// Ticks until it next does something.
    pub(super) wait: u32,
    /// What this means depends on the class: a gate is open, a lift is running, a shot is the hero's.
    pub(super) on: bool,
    pub(super) route: Route,
    /// The last of the level's ticks that its route has been moved on for.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(super) route_tick: u32,
    /// The spawner that made it, or whoever fired it.
    pub(super) maker: Option<Handle>,
    /// It is set while an animation plays once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) interrupted: Option<Interrupted>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(crate) overrides: Overrides,
    /// Whether a script has offered it to the hero, who then uses it with Up.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(crate) is_usable: bool,
    /// Whether a script has put it among the signs and doors, which other actors pass in front of.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(crate) is_behind: bool,
}

/// What a script has set in the place of an enemy's properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Overrides {
    pub damage: Option<i32>,
    pub spiky: Option<bool>,
    pub safe_ticks: Option<u32>,
}

/// Stands in for the properties of an actor that no map placed.
const NO_PROPERTIES: &Properties = &Properties::NONE;

pub(super) fn properties<'a>(level: &'a Level, actor: &Actor<Role>) -> &'a Properties {
    actor.origin(level).map_or(NO_PROPERTIES, |spawn| &spawn.properties)
}

/// Returns an actor's properties, or none under rules that lack those for adventures.
pub(super) fn later_properties<'a>(rom: &'a Rom, actor: &Actor<Role>) -> &'a Properties {
    vocabulary::if_known(rom, properties(rom.level(), actor))
}

pub(crate) fn damage_of(level: &Level, actor: &Actor<Role>) -> i32 {
    actor.data.overrides.damage.unwrap_or_else(|| vocabulary::DAMAGE.number(properties(level, actor)).round())
}

pub(crate) fn is_spiky(level: &Level, actor: &Actor<Role>) -> bool {
    actor.data.overrides.spiky.unwrap_or_else(|| vocabulary::SPIKY.flag(properties(level, actor)))
}

pub(super) fn is_boss(level: &Level, actor: &Actor<Role>) -> bool {
    vocabulary::BOSS.flag(properties(level, actor))
}

pub(super) fn looks_left(rom: &Rom, spawn: &Spawn) -> bool {
    vocabulary::LOOKS.text(vocabulary::if_known(rom, &spawn.properties)) == "left"
}

/// Shows the sprite that an object's `sprite` names, if there is one. A box that was not drawn to size takes the sprite's.
fn dress(rom: &Rom, spawn: &Spawn, actor: &mut Actor<Role>, keeps_size: bool) {
    let name = vocabulary::SPRITE.text(vocabulary::if_known(rom, &spawn.properties)).trim();
    let Some(picture) = rom.picture(name).filter(|_| !name.is_empty()) else { return };
    actor.look.picture = Some(picture);
    actor.data.dressed = true;
    if !keeps_size {
        let size = rom.hitbox(picture).map_or(rom.picture_size(picture) * rom.shrink(), Rect::size);
        actor.body.rect = Rect::standing_at(actor.body.rect.feet(), size);
        actor.data.home = actor.body.rect.corner();
    }
}

fn from_spawn(rom: &Rom, spawn: &Spawn, base: Name) -> Option<Actor<Role>> {
    // Only a script can extend `enemy`, so a map's own object of that class is left alone.
    let is_extended = base != spawn.class;
    let class =
        if is_extended { vocabulary::find_base(base, rom.rules()) } else { vocabulary::find(base, rom.rules()) };
    let mut actor = match class {
        Some(class) if class.kind == Kind::Player => return None,
        Some(class) => {
            let takes_stock_size = is_extended
                && spawn.picture.is_none()
                && (spawn.rect.is_empty() || matches!(class.size, Size::Fixed(..)));
            let rect = if takes_stock_size {
                Rect::standing_at(spawn.rect.feet(), class.stock_size(rom.level().tile()))
            } else {
                spawn.rect
            };
            stock(rom, class, rect, &spawn.properties)
        }
        None => Actor::new(spawn.class, spawn.rect, Role::default()),
    };
    actor.class = spawn.class;
    if spawn.picture.is_some() || spawn.unseen {
        actor.body.rect = spawn.rect;
        actor.data.home = Point::new(spawn.rect.x, spawn.rect.y);
        actor.data.dressed = true;
        actor.look = Default::default();
        actor.look.picture = if spawn.unseen { None } else { spawn.picture };
    }
    dress(rom, spawn, &mut actor, class.is_some_and(|class| matches!(class.size, Size::Drawn(..))));
    if actor.data.kind == Kind::Mace {
        super::mace::hang_from_pivot(rom, &mut actor, spawn.rect.center(), &spawn.properties);
    }
    if actor.data.kind == Kind::Sign && looks_left(rom, spawn) {
        actor.look.flip_x = true;
    }
    if actor.data.kind == Kind::Light {
        actor.look.effects.light_radius = (vocabulary::RADIUS.number(&spawn.properties) * rom.level().tile()).round();
        actor.look.effects.light_color = vocabulary::COLOR.color(&spawn.properties).unwrap_or(tilebeam::Color::WHITE);
    }
    if spawn.flipped && spawn.properties.get(vocabulary::FACING.name).is_none() {
        actor.data.facing = -1;
    }
    if matches!(actor.data.kind, Kind::Lift | Kind::Crumble | Kind::Flyer | Kind::Saw) {
        // It stays awake while any of its path is near the camera.
        let path = Route::points(rom.level(), spawn);
        let moved = |point: &Point| spawn.rect.moved(point.x - path[0].x, point.y - path[0].y);
        actor.range = path.iter().map(moved).fold(Rect::default(), Rect::union);
    }
    Some(actor)
}

/// An actor of a stock class, with its stock picture.
pub(super) fn stock(rom: &Rom, class: &Class, rect: Rect, properties: &Properties) -> Actor<Role> {
    let level = rom.level();
    let kind = class.kind;
    let hitbox = rom.picture(class.picture).and_then(|picture| rom.hitbox(picture));
    let rect = hitbox.map_or(rect, |hitbox| Rect::standing_at(rect.feet(), hitbox.size()));
    let speed = class.props.iter().find(|prop| prop.name == "speed").map_or(Fx::ZERO, |prop| prop.number(properties));
    let role = Role {
        kind,
        facing: if vocabulary::FACING.text(properties) == "left" { -1 } else { 1 },
        speed: super::tuning::per_tick(level, speed),
        home: Point::new(rect.x, rect.y),
        on: match kind {
            Kind::Door => !vocabulary::is_locked(properties),
            Kind::Gate => vocabulary::OPEN.flag(properties),
            _ if kind.can_wait() => !vocabulary::WAIT.flag(properties),
            _ => kind == Kind::Crumble,
        },
        ..Role::default()
    };
    let mut actor = Actor::new(class.name, rect, role);
    actor.look.picture = rom.picture(if kind == Kind::Door && !actor.data.on { "door-locked" } else { class.picture });
    actor.health = kind.is_enemy().then(|| Health::new(vocabulary::HEALTH.number(properties).round()));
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
    if kind == Kind::Mace {
        super::mace::hang_from_pivot(rom, &mut actor, rect.center(), properties);
    }
    actor
}

impl Platformer {
    /// The actor for a map's object, as if it had the class `base`. There is none for `player`.
    ///
    /// Besides the stock classes there is `enemy`: it hurts, can be stomped and falls, and leaves its velocity to you.
    pub fn placed_actor(rom: &Rom, spawn: &Spawn, base: impl Into<Name>) -> Option<Actor<Role>> {
        from_spawn(rom, spawn, base.into())
    }

    pub(super) fn kind(&self, handle: Handle) -> Kind {
        self.world.get(handle).map_or(Kind::Custom, |actor| actor.data.kind)
    }

    /// An actor's box, if it is still there.
    pub(super) fn rect_of(&self, handle: Handle) -> Option<Rect> {
        Some(self.world.get(handle)?.body.rect)
    }

    /// Shows a stock picture, unless the actor brought its own.
    pub(super) fn show(&mut self, context: &Context, handle: Handle, picture: Name) {
        if let Some(actor) = self.world.get_mut(handle)
            && !actor.data.dressed
        {
            actor.look.show(context.rom.picture(picture));
        }
    }

    /// Sends an event to everything that the actor's `target` names.
    pub(super) fn signal(&mut self, level: &Level, from: Handle, name: Name) {
        self.signal_by(level, from, &vocabulary::TARGET, name);
    }

    /// Sends an event to everything that one of the actor's properties names.
    pub(super) fn signal_by(&mut self, level: &Level, from: Handle, targets: &Prop, name: Name) {
        let Some(spawn) = self.world.get(from).and_then(|actor| actor.origin(level)) else { return };
        for id in targets.objects(&spawn.properties) {
            if let Some(target) = self.world.by_id(level, spawn.area, id) {
                self.world.send(target, Some(from), name);
            }
        }
    }

    /// Removes an actor with particles and an event, and switches on its targets.
    pub(super) fn remove_with_effect(&mut self, context: &mut Context, handle: Handle, burst: Burst, event: &str) {
        self.announce_to_rules(context, handle, event);
        let Some(actor) = self.world.get(handle) else { return };
        self.particles.burst(context, burst, actor.body.rect.center());
        context.tick.emit(event);
        self.signal(context.level, handle, ON);
        self.world.remove(handle);
    }

    pub(super) fn take_turns(&mut self, context: &mut Context, group: Group) {
        let mut turns = self.world.turns(group);
        while let Some(handle) = turns.next(&mut self.world) {
            self.finish_animation(context, handle, false);
            context.rules.turn(self, context.tick, handle);
            match self.kind(handle) {
                Kind::Lift => self.follow_route(context, handle),
                Kind::Saw => {
                    self.try_route(context, handle);
                }
                Kind::Crumble => self.update_crumble(context, handle),
                Kind::Crate => self.update_crate(context, handle),
                Kind::Shot => self.update_shot(context, handle),
                Kind::Gate => self.update_gate(context, handle),
                Kind::Switch | Kind::Trigger => self.update_sensor(context, handle),
                Kind::Spring => self.update_spring(context, handle),
                Kind::Spawner => self.update_spawner(context, handle),
                Kind::Mace => self.update_mace(context, handle),
                Kind::Savepoint => self.update_savepoint(handle),
                kind if kind.is_enemy() => self.update_enemy(context, handle),
                _ => {}
            }
        }
    }

    /// Lets two actors touch each other, unless the game's rules object.
    pub(super) fn meet(&mut self, context: &mut Context, a: Handle, b: Handle) {
        let a_agrees = context.rules.touch(self, context.tick, a, b);
        let b_agrees = context.rules.touch(self, context.tick, b, a);
        if a_agrees && b_agrees {
            self.touch(context, a, b);
            self.touch(context, b, a);
        }
    }

    /// Does what `a` does on touching `b`.
    fn touch(&mut self, context: &mut Context, a: Handle, b: Handle) {
        match (self.kind(a), self.kind(b)) {
            (Kind::Hero | Kind::Crate | Kind::Shot, Kind::Switch) | (Kind::Hero, Kind::Trigger) => {
                self.press(context, a, b)
            }
            (kind, Kind::Spring) if kind.collides() => self.bounce(context, a, b),
            (Kind::Hero, _) => self.hero_touches(context, a, b),
            (Kind::Shot, _) => self.shot_touches(context, a, b),
            (Kind::Walker, other) if other.is_enemy() => self.turn_from(a, b),
            _ => {}
        }
    }

    pub(super) fn deliver_events(&mut self, context: &mut Context) {
        let mut mail = self.world.mail();
        while let Some(event) = mail.next(&mut self.world) {
            self.forward_to_rules(context, event);
            match (self.kind(event.to), event.name) {
                (Kind::Custom, _) => {}
                (Kind::Hero, Event::CRUSHED) => self.kill_hero(context, event.to),
                (Kind::Crate, Event::CRUSHED) => self.remove_with_effect(context, event.to, Burst::Debris, "break"),
                (_, Event::CRUSHED) => self.remove_with_effect(context, event.to, Burst::Puff, "defeat"),
                (_, ON) => self.change_power(context, event.to, 1),
                (_, OFF) => self.change_power(context, event.to, -1),
                (_, timer) => self.time_out(context, event.to, timer),
            }
        }
    }
}
