//! The properties that every actor has in a script, such as `me.x`.

use rhai::Dynamic;

use super::actors::{ActorRef, MAX_SIDE, apply_class, picture};
use super::api::{Api, documented};
use super::context::Context;
use super::convert::{FromScript, ToScript, Turns};
use super::drawing::alpha_of_percent;
use super::error::{RhaiResult, ScriptError};
use crate::kit::vocabulary::Kind;
use crate::kit::{Platformer, Role, strike_box};
use crate::math::{Fx, Name, Point, Rect, Vec2};
use crate::physics::Blocking;
use crate::ppu::{Color, Picture};
use crate::rom::{Rom, ScriptedClass};
use crate::rules::RulesVersion;
use crate::world::{Actor, Group, Handle, Health};

/// Defines properties: the rules that they came with, how each is read from the actor, and perhaps how it is set.
macro_rules! properties {
    (
        $api:ident, since $since:ident, |$actor:ident|
        $(#[doc = $doc:literal] $name:ident: $get:expr $(, |$value:ident: $kind:ty| $set:expr)?;)*
    ) => { if $api.has(RulesVersion::$since) {$(
        $api.document_property(stringify!($name), const { documented($doc) });
        add_getter($api, stringify!($name), |$actor| $get.to_script());
        // A property that can be set replaces the getter's refusal.
        $(add_setter($api, stringify!($name), |context, handle, value| {
            let $value = <$kind>::read(value).map_err(|cause| ScriptError::Property { name: stringify!($name), cause })?;
            context.check_write(handle, stringify!($name))?;
            let $actor = context.actor(handle)?;
            $set;
            Ok(())
        });)?
    )*}};
}

type Setter = fn(&mut Context, Option<Handle>, &Dynamic) -> Result<(), ScriptError>;

/// Lets scripts read a property, and refuses to let them set it.
fn add_getter(api: &mut Api, name: &'static str, get: fn(&Actor<Role>) -> Dynamic) {
    let shared = api.shared.clone();
    api.engine.register_fn(format!("get${name}"), move |actor: &mut ActorRef| -> RhaiResult<Dynamic> {
        Ok(get(shared.lock().actor(actor.handle)?))
    });
    api.engine.register_fn(format!("set${name}"), move |_: ActorRef, _: Dynamic| -> RhaiResult<()> {
        Err(ScriptError::ReadOnly(name).into())
    });
}

fn add_setter(api: &mut Api, name: &'static str, set: Setter) {
    let shared = api.shared.clone();
    api.engine.register_fn(format!("set${name}"), move |actor: ActorRef, value: Dynamic| -> RhaiResult<()> {
        Ok(set(&mut shared.lock(), actor.handle, &value)?)
    });
}

fn resize(actor: &mut Actor<Role>, w: i32, h: i32) {
    actor.body.rect = Rect::standing_at(actor.body.rect.feet(), Point::new(w.clamp(1, MAX_SIDE), h.clamp(1, MAX_SIDE)));
}

fn set_blocking(actor: &mut Actor<Role>, on: bool, blocking: Blocking) {
    actor.body.blocking = on.then_some(blocking);
    // Platforms take their turns first, so that what stands on them has been carried before it moves.
    if on {
        actor.group = Group::Platforms;
    }
}

fn set_facing(actor: &mut Actor<Role>, side: f64) {
    actor.data.facing = if side < 0.0 { -1 } else { 1 };
    actor.look.flip_x = side < 0.0;
}

fn set_gravity(actor: &mut Actor<Role>, on: bool) {
    actor.body.floats = !on;
    actor.body.collides |= on;
    // This lets it walk up slopes.
    actor.body.step = actor.body.step.max(actor.body.rect.w / 3);
}

fn set_health(actor: &mut Actor<Role>, points: i32) {
    let health = actor.health.get_or_insert(Health::new(1));
    health.points = points.max(1);
    health.most = health.most.max(points);
}

fn set_safe_ticks(actor: &mut Actor<Role>, ticks: u32) {
    if let Some(health) = &mut actor.health {
        health.safe_ticks = ticks;
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("An actor's properties");
    properties! { api, since ONE, |me|
        /// The middle of its box, in map pixels. Setting it moves the actor there, whatever is in the way.
        x: me.body.rect.center().x, |x: i32| me.body.rect.x = x - me.body.rect.w / 2;
        /// The same, downwards.
        y: me.body.rect.center().y, |y: i32| me.body.rect.y = y - me.body.rect.h / 2;
        /// The width of its box: that of its sprite's hitbox, or else of the sprite.
        w: me.body.rect.w, |w: i32| resize(me, w, me.body.rect.h);
        /// The height of its box. Changing the size keeps its feet in place.
        h: me.body.rect.h, |h: i32| resize(me, me.body.rect.w, h);
        /// The row of pixels under its feet. Read only.
        bottom: me.body.rect.bottom();
        /// Its velocity to the right, in pixels a tick. The actor moves by it after `on_tick`.
        vx: me.body.velocity.x, |vx: Fx| me.body.velocity.x = vx;
        /// Its velocity downwards.
        vy: me.body.velocity.y, |vy: Fx| me.body.velocity.y = vy;
        /// How fast a stock class that it extends moves, in pixels a tick.
        pace: me.data.speed, |pace: Fx| me.data.speed = pace.abs();
        /// 1 for right, -1 for left, which flips its sprite.
        facing: me.data.facing, |side: f64| set_facing(me, side);
        /// Whether it falls. Switching it on makes it collide too. A hero without it moves in eight directions.
        gravity: !me.body.floats, |on: bool| set_gravity(me, on);
        /// Whether solids stop it.
        collides: me.body.collides, |on: bool| me.body.collides = on;
        /// Whether it stops, carries and pushes others.
        solid: me.body.blocking == Some(Blocking::Solid), |on: bool| set_blocking(me, on, Blocking::Solid);
        /// Whether it can be stood on, and passed from below.
        oneway: me.body.blocking == Some(Blocking::Oneway), |on: bool| set_blocking(me, on, Blocking::Oneway);
        /// Whether it stands on something. Read only.
        grounded: me.body.contacts.ground;
        /// -1 or 1 if it has just run into a wall on that side, or 0. Read only.
        wall: me.body.contacts.wall;
        /// Whether it has just hit a ceiling. Read only.
        ceiling: me.body.contacts.ceiling;
        /// The hits that it can still take; 0 if it cannot be hurt.
        health: me.health.map_or(0, |health| health.points), |points: i32| set_health(me, points);
        /// For how many more ticks nothing hurts it. It blinks meanwhile.
        safe: me.health.map_or(0, |health| health.safe_ticks), |ticks: u32| set_safe_ticks(me, ticks);
        /// A word of your choice. A hero's is his pose, such as `"hero-jump"`, unless he has been taken over.
        state: me.state.name(), |name: Name| me.state.enter(name);
        /// Ticks since `state` changed. Read only.
        state_ticks: me.state.ticks();
        /// Whether its sprite is shown.
        visible: !me.look.hidden, |on: bool| me.look.hidden = !on;
        /// Whether its sprite comes first on its lines, as the hero's does, and so does not flicker.
        pinned: me.look.pinned, |on: bool| me.look.pinned = on;
        /// Whether its sprite is upside down.
        flip_y: me.look.flip_y, |on: bool| me.look.flip_y = on;
        /// The palette of its sprite, from 1 to 13, or 0 for none.
        palette: u32::from(me.look.palette.unwrap_or(0)), |slot: u32| me.look.palette = (slot > 0).then_some(slot.min(15) as u8);
        /// Whether it stays awake far from the camera, where others sleep.
        restless: me.restless, |on: bool| me.restless = on;
        /// Whether it is removed far from the camera. That is so for actors from `create`.
        temporary: me.transient, |on: bool| me.transient = on;
        /// Its class. Read only.
        class: me.class;
    }
    properties! { api, since TWO, |me|
        /// How far its sprite is rotated about its middle, in degrees clockwise. Its box stays as it is.
        rotation: me.look.effects.turns * 360, |angle: Turns| me.look.effects.turns = angle.0;
        /// How much its sprite is scaled about its middle.
        scale: me.look.effects.scale.x, |scale: Fx| me.look.effects.scale = Vec2::new(scale, scale);
        /// How opaque its sprite is, in percent.
        opacity: (u32::from(me.look.effects.opacity) * 100).div_ceil(255), |percent: u32| me.look.effects.opacity = alpha_of_percent(percent);
        /// Whether its sprite's colours are added to those behind it.
        additive: me.look.effects.additive, |on: bool| me.look.effects.additive = on;
        /// How far it lights the darkness, in map pixels, up to 16 tiles.
        light: me.look.effects.light_radius, |radius: i32| me.look.effects.light_radius = radius;
        /// The colour of that light, and of a hero's lantern.
        light_color: me.look.effects.light_color, |color: Color| me.look.effects.light_color = color;
        /// Whether a hero who stands at it is shown an arrow, and Up sends it the event `"use"`.
        usable: me.data.is_usable, |on: bool| me.data.is_usable = on;
        /// Whether other actors pass in front of it, as they do of signs and doors.
        behind: me.data.is_behind, |on: bool| me.data.is_behind = on;
        /// Whether an animation from `play` is still going on. Read only.
        playing: me.data.interrupted.is_some();
    }
    register_special_properties(api);
}

impl Context {
    fn set_sprite(&mut self, handle: Option<Handle>, value: &Dynamic) -> Result<(), ScriptError> {
        let rom = self.rom()?.clone();
        let is_reset = value.is_unit() && self.scripts.vocabulary.includes(RulesVersion::TWO);
        let read_name = || Name::read(value).map_err(|cause| ScriptError::Property { name: "sprite", cause });
        let name = if is_reset { Name::default() } else { read_name()? };
        let class_name = self.actor(handle)?.class;
        let class = self.scripts.classes.get(&class_name).copied();
        let actor = self.actor(handle)?;
        let (picture, is_dressed) =
            if is_reset { first_picture(&rom, actor, class) } else { (Some(picture(&rom, name)?), true) };
        actor.data.dressed = is_dressed;
        actor.data.interrupted = None;
        actor.look.show(picture);
        if let Some(handle) = handle.filter(|_| rom.rules().lets_scripts_own_hero()) {
            self.memory.note_sprite(handle, name);
        }
        Ok(())
    }

    /// Returns the name of what an actor shows. Several names may share a picture, so the likely ones are tried first.
    fn sprite(&mut self, handle: Option<Handle>) -> Result<Option<Name>, ScriptError> {
        let rom = self.rom()?.clone();
        let noted = handle.and_then(|handle| self.memory.actors.get(&handle)).map(|state| state.sprite);
        let actor = self.actor(handle)?;
        let likely = noted.into_iter().chain([actor.state.name(), actor.class]);
        let mut names = likely.chain(rom.stage().pictures.keys().copied());
        Ok(actor.look.picture.and_then(|shown| names.find(|&name| rom.picture(name) == Some(shown))))
    }
}

/// Returns the picture that an actor has when no script has given it one, and whether the kit is to leave that alone.
fn first_picture(rom: &Rom, actor: &Actor<Role>, class: Option<ScriptedClass>) -> (Option<Picture>, bool) {
    if actor.data.kind == Kind::Hero {
        return (rom.picture(actor.state.name()).or(rom.picture("hero")), false);
    }
    let base = class.and_then(|class| class.base).unwrap_or(actor.class);
    let fresh = match actor.origin(rom.level()) {
        Some(spawn) => Platformer::placed_actor(rom, spawn, base),
        None => Platformer::stock_actor(rom, base, Point::ZERO),
    };
    let mut fresh = fresh.unwrap_or_else(|| Actor::new(base, Rect::default(), Role::default()));
    if let Some(class) = class {
        apply_class(rom, class, &mut fresh, true);
    }
    (fresh.look.picture, fresh.data.dressed)
}

/// Defines a property that needs more of the context than the actor itself, and can only be read.
fn read_only(
    api: &mut Api,
    name: &'static str,
    doc: &'static str,
    read: fn(&mut Context, ActorRef) -> Result<Dynamic, ScriptError>,
) {
    api.document_property(name, doc);
    let own = api.shared.clone();
    api.engine.register_fn(format!("get${name}"), move |actor: &mut ActorRef| -> RhaiResult<Dynamic> {
        Ok(read(&mut own.lock(), *actor)?)
    });
    // Under rules 1, setting one makes a field that nothing can read.
    if api.has(RulesVersion::TWO) {
        api.engine.register_fn(format!("set${name}"), move |_: ActorRef, _: Dynamic| -> RhaiResult<()> {
            Err(ScriptError::ReadOnly(name).into())
        });
    }
}

fn register_special_properties(api: &mut Api) {
    let doc = "The name of the sprite that it shows, whose animation starts when it changes. With `()` it goes back to its own, and a hero to his poses.";
    api.document_property("sprite", documented(doc));
    let own = api.shared.clone();
    api.engine.register_fn("set$sprite", move |actor: ActorRef, name: Dynamic| -> RhaiResult<()> {
        Ok(own.lock().set_sprite(actor.handle, &name)?)
    });
    read_only(api, "name", documented("Its name in Tiled. Read only."), |context, actor| {
        let spawn = actor.handle.and_then(|actor| context.game.world().get(actor)?.origin(context.rom().ok()?.level()));
        Ok(spawn.map(|spawn| spawn.name.chars().take(256).collect::<String>()).unwrap_or_default().into())
    });
    read_only(api, "age", documented("Ticks for which its script has run. Read only."), |context, actor| {
        Ok(actor.handle.and_then(|actor| context.memory.actors.get(&actor)).map_or(0, |state| state.age).to_script())
    });
    let doc = documented("False once it has been removed, and for a hero between lives. Read only.");
    read_only(api, "exists", doc, |context, actor| {
        Ok(actor.handle.is_some_and(|actor| context.game.world().get(actor).is_some()).into())
    });
    api.engine.register_fn("get$exists", |(): ()| false);
    if api.has(RulesVersion::TWO) {
        register_animation_properties(api);
    }
}

fn register_animation_properties(api: &mut Api) {
    let own = api.shared.clone();
    api.engine.register_fn("get$sprite", move |actor: &mut ActorRef| -> RhaiResult<Dynamic> {
        Ok(own.lock().sprite(actor.handle)?.to_script())
    });
    read_only(
        api,
        "frame",
        documented("Which frame of its animation it shows, from 0. Read only."),
        |context, actor| {
            let look = context.actor(actor.handle)?.look;
            let rom = context.rom()?;
            Ok(look.picture.map_or(0, |picture| rom.animation_frame(picture, look.age) as i64).into())
        },
    );
    let doc = documented("The box that this frame hits, as `#{ x, y, w, h }` in map pixels, or `()`. Read only.");
    read_only(api, "strike", doc, |context, actor| {
        let rom = context.rom()?.clone();
        let of_swing = actor.handle.and_then(|hero| context.game.reach_of_swing(&rom, hero));
        Ok(of_swing.or(strike_box(&rom, context.actor(actor.handle)?)).to_script())
    });
}
