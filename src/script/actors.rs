//! Actors as scripts see them, and the fields of actors, the level, the game and the save.

use std::sync::Arc;

use rhai::{Dynamic, Engine, ImmutableString};

use super::api::{Answer, Api, Argument, Entry, Outcome, functions};
use super::context::{Context, Order, Shared};
use super::data::{MAX_WEIGHT, weigh};
use super::memory::Owner;
use super::sandbox::too_large;
use crate::console::Data;
use crate::kit::{Platformer, Request, Role};
use crate::math::{Fx, Name, Point, Rect, Vec2, quoted, suggestion};
use crate::physics::Blocking;
use crate::ppu::Picture;
use crate::rom::Rom;
use crate::world::{Actor, Attachment, Group, Handle, Health};

const MAX_SIDE: i32 = 4096;

/// `None` is a hero who is not there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ActorRef(pub Option<Handle>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Store {
    Level,
    Game,
    Saved,
}

pub(super) fn picture(rom: &Rom, name: Name) -> Result<Picture, String> {
    let known = || rom.stage().pictures.keys().map(Name::as_str);
    rom.picture(name)
        .ok_or_else(|| format!("there is no sprite {}; {}", quoted(name.as_str()), suggestion(name.as_str(), known())))
}

/// Gives an actor of a scripted class its picture and size. `placed` says that the map gave it a picture or a size.
pub(super) fn dress(rom: &Rom, class: crate::rom::ScriptedClass, actor: &mut Actor<Role>, placed: bool) {
    actor.body.floats |= class.base.is_none();
    actor.data.facing = if actor.data.facing == 0 { 1 } else { actor.data.facing };
    let picture = rom.picture(class.sprite).filter(|_| !actor.data.dressed && class.base != Some(class.sprite));
    if let Some(picture) = picture {
        (actor.look.picture, actor.data.dressed) = (Some(picture), true);
    }
    let size = picture.map(|picture| rom.hitbox(picture).map_or(rom.picture_size(picture) * rom.shrink(), Rect::size));
    let size = size.or((!placed && class.base.is_none()).then(|| Point::splat(rom.level().tile())));
    size.into_iter().for_each(|size| actor.body.rect = Rect::standing_at(actor.body.rect.feet(), size));
}

impl Context {
    fn field(&self, shared: &Shared, holder: Result<ActorRef, Store>, name: &str) -> Outcome<Dynamic> {
        let (memory, level, key) = (&self.memory, self.rom()?.level(), Name::new(name));
        let (own, placed) = match holder {
            Ok(ActorRef(actor)) => {
                let spawn = actor.and_then(|actor| self.game.world().get(actor)?.origin(level));
                (
                    actor.and_then(|actor| memory.fields(actor)?.get(key)),
                    spawn.map(|spawn| (&spawn.properties, spawn.area)),
                )
            }
            Err(Store::Level) => {
                (memory.level.fields.get(key), level.areas().first().map(|area| (&area.properties, 0)))
            }
            Err(Store::Game) => (memory.game.fields.get(key), None),
            Err(Store::Saved) => (memory.saved.get(key), None),
        };
        let charged = |data: &Data| Some(data.value()).inspect(|_| _ = shared.spend(data.weight() / 2));
        let property = || {
            let (properties, area) = placed?;
            charged(&Data::of_property(properties.get(name)?, &|id| self.game.world().by_id(level, area, id)))
        };
        Ok(own.and_then(charged).or_else(property).unwrap_or_default())
    }

    fn set_field(
        &mut self,
        shared: &Shared,
        holder: Result<ActorRef, Store>,
        name: &str,
        value: &Dynamic,
    ) -> Outcome<()> {
        if name.len() > Name::MAX_BYTES {
            return Err(format!("the name of a field may have {} letters", Name::MAX_BYTES).into());
        }
        self.rom()?;
        shared.spend(weigh(value).ok_or_else(too_large)? / 2);
        let (key, data) = (Name::new(name), Data::of(value)?);
        let change = match holder {
            Ok(ActorRef(None)) => 0,
            Ok(ActorRef(Some(actor))) => self.memory.mind(Owner::Actor(actor)).fields.set(key, data),
            Err(Store::Level) => self.memory.level.fields.set(key, data),
            Err(Store::Game) => self.memory.game.fields.set(key, data),
            Err(Store::Saved) if self.memory.saved.get(key) == Some(&data) => 0,
            Err(Store::Saved) => {
                let change = self.memory.saved.set(key, data);
                let weight = self.memory.saved.weight();
                shared.spend(weight / 2);
                if weight > MAX_WEIGHT {
                    return Err(format!("`saved` may hold {MAX_WEIGHT} values in all").into());
                }
                self.orders.push(Order::Emit(Name::new("save")));
                change
            }
        };
        Ok(self.memory.gain(change)?)
    }

    fn create(&mut self, class: Name, center: Point) -> Result<Option<Handle>, String> {
        let (rom, scripted) = (self.rom()?, self.scripts.classes.get(&class).copied());
        let stock = scripted
            .map_or(Some(class), |scripted| scripted.base)
            .and_then(|base| Platformer::stock_actor(rom, base, center));
        let mut actor =
            stock.or(scripted.map(|_| Actor::new(class, Rect::default(), Role::default()))).ok_or_else(|| {
                let known = crate::kit::vocabulary::CLASSES[1..]
                    .iter()
                    .map(|class| class.name)
                    .chain(self.scripts.classes.keys().map(Name::as_str));
                format!("there is no class {}; {}", quoted(class.as_str()), suggestion(class.as_str(), known))
            })?;
        scripted.into_iter().for_each(|scripted| dress(rom, scripted, &mut actor, false));
        (actor.class, actor.body.rect, actor.transient) =
            (class, Rect::centered_at(center, actor.body.rect.size()), true);
        actor.data.home = actor.body.rect.corner();
        let handle = self.game.world_mut().spawn(actor);
        self.orders.extend(handle.map(Order::Start));
        Ok(handle)
    }
}

/// Makes a name work as a field of anything. Rhai would get there through the indexers, but far more slowly.
///
/// Getters take `&mut`, or `level.n += 1` would use `level` up before its setter is called.
pub(super) fn register_field(engine: &mut Engine, shared: &Arc<Shared>, name: &str, of_actors: bool) {
    let (getter, setter) = (format!("get${name}"), format!("set${name}"));
    let fresh = || (shared.clone(), name.to_owned());
    let (own, name) = fresh();
    engine.register_fn(&getter, move |&mut store: &mut Store| own.lock().field(&own, Err(store), &name));
    let (own, name) = fresh();
    engine.register_fn(&setter, move |store: Store, value: Dynamic| {
        own.lock().set_field(&own, Err(store), &name, &value)
    });
    if of_actors {
        let (own, name) = fresh();
        engine.register_fn(&getter, move |&mut actor: &mut ActorRef| own.lock().field(&own, Ok(actor), &name));
        let (own, name) = fresh();
        engine.register_fn(&setter, move |actor: ActorRef, value: Dynamic| {
            own.lock().set_field(&own, Ok(actor), &name, &value)
        });
    }
}

/// Defines properties: how each is read from the actor, and perhaps how it is set.
macro_rules! properties {
    ($api:ident, |$actor:ident| $(#[doc = $doc:literal] $name:ident: $get:expr $(, |$value:ident: $kind:ty| $set:expr)?;)*) => {$(
        $api.manual.push(Entry { name: stringify!($name), arguments: None, doc: $doc });
        let shared = $api.shared.clone();
        $api.engine.register_fn(concat!("get$", stringify!($name)), move |actor: &mut ActorRef| -> Outcome<Dynamic> {
            let context = &mut *shared.lock();
            let $actor = &*context.actor(actor.0)?;
            Ok($get.answer())
        });
        $api.engine.register_fn(concat!("set$", stringify!($name)), move |_: ActorRef, _: Dynamic| -> Outcome<()> {
            Err(concat!("`", stringify!($name), "` can only be read").into())
        });
        $(
            let shared = $api.shared.clone();
            $api.engine.register_fn(concat!("set$", stringify!($name)), move |actor: ActorRef, value: Dynamic| -> Outcome<()> {
                let $value = <$kind>::read(&value).map_err(|expected| format!("`{}` must be {expected}", stringify!($name)))?;
                let context = &mut *shared.lock();
                let $actor = context.actor(actor.0)?;
                $set;
                Ok(())
            });
        )?
    )*};
}

fn resize(actor: &mut Actor<Role>, w: i32, h: i32) {
    actor.body.rect = Rect::standing_at(actor.body.rect.feet(), Point::new(w.clamp(1, MAX_SIDE), h.clamp(1, MAX_SIDE)));
}

fn block(actor: &mut Actor<Role>, on: bool, how: Blocking) {
    (actor.body.blocking, actor.group) = if on { (Some(how), Group::Platforms) } else { (None, actor.group) };
}

fn register_properties(api: &mut Api) {
    api.heading("An actor's properties");
    properties! { api, |me|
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
        facing: me.data.facing, |side: f64| (me.data.facing, me.look.flip_x) = (if side < 0.0 { -1 } else { 1 }, side < 0.0);
        /// Whether it falls. Switching it on makes it collide too.
        gravity: !me.body.floats, |on: bool| (me.body.floats, me.body.collides, me.body.step) = (!on, on || me.body.collides, me.body.step.max(me.body.rect.w / 3));
        /// Whether solids stop it.
        collides: me.body.collides, |on: bool| me.body.collides = on;
        /// Whether it stops, carries and pushes others.
        solid: me.body.blocking == Some(Blocking::Solid), |on: bool| block(me, on, Blocking::Solid);
        /// Whether it can be stood on, and passed from below.
        oneway: me.body.blocking == Some(Blocking::Oneway), |on: bool| block(me, on, Blocking::Oneway);
        /// Whether it stands on something. Read only.
        grounded: me.body.contacts.ground;
        /// -1 or 1 if it has just run into a wall on that side, or 0. Read only.
        wall: me.body.contacts.wall;
        /// Whether it has just hit a ceiling. Read only.
        ceiling: me.body.contacts.ceiling;
        /// The hits that it can still take; 0 if it cannot be hurt.
        health: me.health.map_or(0, |health| health.points), |points: i32| {
            let health = me.health.get_or_insert(Health::new(1));
            (health.points, health.most) = (points.max(1), health.most.max(points));
        };
        /// For how many more ticks nothing hurts it. It blinks meanwhile.
        safe: me.health.map_or(0, |health| health.safe_ticks), |ticks: u32| me.health.iter_mut().for_each(|health| health.safe_ticks = ticks);
        /// A word of your choice.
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
    for (name, doc) in [
        ("sprite", "Set it to the name of a sprite to show that one. Its animation starts when it changes."),
        ("name", "Its name in Tiled. Read only."),
        ("age", "Ticks for which its script has run. Read only."),
        ("exists", "False once it has been removed, and for a hero between lives. Read only."),
    ] {
        api.manual.push(Entry { name, arguments: None, doc });
    }
    let own = api.shared.clone();
    api.engine.register_fn("set$sprite", move |actor: ActorRef, name: ImmutableString| -> Outcome<()> {
        let context = &mut *own.lock();
        let picture = picture(context.rom()?, Name::new(&name))?;
        let actor = context.actor(actor.0)?;
        actor.data.dressed = true;
        actor.look.show(Some(picture));
        Ok(())
    });
    let own = api.shared.clone();
    api.engine.register_fn("get$name", move |actor: ActorRef| {
        let context = own.lock();
        let spawn = actor.0.and_then(|actor| context.game.world().get(actor)?.origin(context.rom().ok()?.level()));
        spawn.map(|spawn| spawn.name.chars().take(256).collect::<String>()).unwrap_or_default()
    });
    let own = api.shared.clone();
    api.engine.register_fn("get$age", move |actor: ActorRef| {
        actor.0.and_then(|actor| Some(i64::from(own.lock().memory.actors.get(&actor)?.age))).unwrap_or(0)
    });
    let own = api.shared.clone();
    api.engine.register_fn("get$exists", move |actor: ActorRef| {
        actor.0.is_some_and(|actor| own.lock().game.world().get(actor).is_some())
    });
    api.engine.register_fn("get$exists", |(): ()| false);
}

pub(super) fn register(api: &mut Api) {
    api.engine.register_type_with_name::<ActorRef>("actor").register_type_with_name::<Store>("store");
    api.engine
        .register_fn("==", |a: ActorRef, b: ActorRef| a == b)
        .register_fn("!=", |a: ActorRef, b: ActorRef| a != b);
    let own = api.shared.clone();
    api.engine.register_fn("index$get$", move |&mut actor: &mut ActorRef, name: ImmutableString| {
        own.lock().field(&own, Ok(actor), &name)
    });
    let own = api.shared.clone();
    api.engine.register_fn("index$get$", move |&mut store: &mut Store, name: ImmutableString| {
        own.lock().field(&own, Err(store), &name)
    });
    let own = api.shared.clone();
    api.engine.register_fn("index$set$", move |actor: ActorRef, name: ImmutableString, value: Dynamic| {
        own.lock().set_field(&own, Ok(actor), &name, &value)
    });
    let own = api.shared.clone();
    api.engine.register_fn("index$set$", move |store: Store, name: ImmutableString, value: Dynamic| {
        own.lock().set_field(&own, Err(store), &name, &value)
    });
    register_properties(api);

    api.heading("Actors");
    functions! { api, |cx, shared|
        /// Makes an actor of a stock or scripted class with its middle there, and gives it. If there is no room, it gives one that does not exist.
        fn create(class: Name, x: i32, y: i32) {
            shared.spend(200);
            Dynamic::from(ActorRef(cx.create(class, Point::new(x, y))?))
        }
        /// Removes an actor, once the running function has returned.
        fn remove(actor: Option<Handle>) { cx.orders.extend(actor.map(Order::Remove)) }
        /// Takes health as the kit does: with knockback for a hero, and defeat or death at 0.
        fn hurt(actor: Option<Handle>, damage: i32) { actor.into_iter().for_each(|actor| cx.ask(Request::Hurt(actor, damage, None))) }
        /// The same, knocking a hero away from another actor.
        fn hurt(actor: Option<Handle>, damage: i32, from: Option<Handle>) {
            let from = Some(cx.actor(from)?.body.rect.center());
            actor.into_iter().for_each(|actor| cx.ask(Request::Hurt(actor, damage, from)))
        }
        /// Fires a stock shot from an actor. A hero's hurts enemies, and any other hurts heroes.
        fn fire(actor: Option<Handle>, vx: Fx, vy: Fx) { actor.into_iter().for_each(|actor| cx.ask(Request::Fire(actor, Vec2::new(vx, vy)))) }
        /// Sets an actor's velocity to go towards a point, and says whether it is within a tick of it.
        fn aim(actor: Option<Handle>, x: i32, y: i32, speed: Fx) {
            let body = &mut cx.actor(actor)?.body;
            let way = Vec2::from(Point::new(x, y) - body.rect.center());
            body.velocity = way.with_length(speed.min(way.length()));
            way.length() <= speed
        }
        /// The distance between the middles of two actors.
        fn distance(actor: Option<Handle>, other: Option<Handle>) {
            Vec2::from(cx.actor(actor)?.body.rect.center() - cx.actor(other)?.body.rect.center()).length()
        }
        /// Sends an event to an actor's `on_event`. Stock classes obey `"on"` and `"off"`.
        fn send(actor: Option<Handle>, event: Name) { actor.into_iter().for_each(|actor| cx.game.world_mut().send(actor, None, event)) }
        /// Sends an event to whatever the actor's `target` names in Tiled.
        fn signal(actor: Option<Handle>, event: Name) { actor.into_iter().for_each(|actor| cx.ask(Request::Signal(actor, event))) }
        /// Sends an actor an event some ticks from now. An actor has two timers; false if both are in use.
        fn after(actor: Option<Handle>, ticks: u32, event: Name) { cx.actor(actor)?.timers.start(event, ticks) }
        /// Keeps an actor's feet at a distance from another's, and removes it when that one goes.
        fn attach(actor: Option<Handle>, parent: Option<Handle>, dx: i32, dy: i32) {
            let actor = cx.actor(actor)?;
            let offset = Point::new(dx.clamp(-MAX_SIDE, MAX_SIDE), dy.clamp(-MAX_SIDE, MAX_SIDE));
            (actor.attachment, actor.group) = (parent.map(|parent| Attachment { parent, offset }), Group::Attached)
        }
    }
}
