//! Actors as scripts see them, and the functions that make and command them.

use rhai::Dynamic;

use super::api::{Api, functions};
use super::context::{Context, Deferred};
use super::error::ScriptError;
use super::memory::Owner;
use crate::kit::vocabulary;
use crate::kit::{Platformer, Request, Role};
use crate::math::{Fx, Name, Point, Rect, Vec2};
use crate::ppu::Picture;
use crate::rom::{Rom, ScriptedClass};
use crate::world::{Actor, Attachment, Group, Handle};

/// The longest side that a script can give an actor's box, in map pixels.
pub(super) const MAX_SIDE: i32 = 4096;

/// An actor as a script holds it. It has no handle if it stands for one that is not there, such as a hero between lives.
#[derive(Clone, Copy)]
pub(super) struct ActorRef {
    pub handle: Option<Handle>,
    /// Whether it is known to stand for a hero. His tuning can be set even while he is not there.
    pub is_hero: bool,
}

impl ActorRef {
    pub(super) fn of(handle: Option<Handle>) -> Self {
        Self { handle, is_hero: false }
    }
}

pub(super) fn picture(rom: &Rom, name: Name) -> Result<Picture, ScriptError> {
    let known = rom.stage().pictures.keys().map(Name::as_str);
    rom.picture(name).ok_or_else(|| ScriptError::unknown("sprite", name.as_str(), known))
}

/// Gives an actor of a scripted class its picture and size. `has_size` says that the map gave it a size.
pub(super) fn apply_class(rom: &Rom, class: ScriptedClass, actor: &mut Actor<Role>, has_size: bool) {
    actor.body.floats |= class.base.is_none();
    if actor.data.facing == 0 {
        actor.data.facing = 1;
    }
    let feet = actor.body.rect.feet();
    let keeps_its_picture = actor.data.dressed || class.base == Some(class.sprite);
    if !keeps_its_picture && let Some(picture) = rom.picture(class.sprite) {
        actor.look.picture = Some(picture);
        actor.data.dressed = true;
        let size = rom.hitbox(picture).map_or(rom.picture_size(picture) * rom.shrink(), Rect::size);
        actor.body.rect = Rect::standing_at(feet, size);
    } else if !has_size && class.base.is_none() {
        actor.body.rect = Rect::standing_at(feet, Point::splat(rom.level().tile()));
    }
}

impl Context {
    /// Makes an actor of a scripted or a stock class, without putting it in the world.
    fn new_actor(&self, class: Name, center: Point) -> Result<Actor<Role>, ScriptError> {
        let rom = self.rom()?;
        if let Some(&scripted) = self.scripts.classes.get(&class) {
            let stock = scripted.base.and_then(|base| Platformer::stock_actor(rom, base, center));
            let mut actor = stock.unwrap_or_else(|| Actor::new(class, Rect::default(), Role::default()));
            apply_class(rom, scripted, &mut actor, false);
            return Ok(actor);
        }
        Platformer::stock_actor(rom, class, center).ok_or_else(|| {
            let stock = vocabulary::classes(rom.rules()).map(|class| class.name).filter(|&name| name != "player");
            ScriptError::unknown("class", class.as_str(), stock.chain(self.scripts.classes.keys().map(Name::as_str)))
        })
    }

    fn create(&mut self, class: Name, center: Point) -> Result<Option<Handle>, ScriptError> {
        let mut actor = self.new_actor(class, center)?;
        actor.class = class;
        actor.body.rect = Rect::centered_at(center, actor.body.rect.size());
        actor.transient = true;
        actor.data.home = actor.body.rect.corner();
        let handle = self.game.world_mut().spawn(actor);
        self.deferred.extend(handle.map(Deferred::Start));
        Ok(handle)
    }
}

pub(super) fn register(api: &mut Api) {
    api.engine.register_fn("==", |a: ActorRef, b: ActorRef| a.handle == b.handle);
    api.engine.register_fn("!=", |a: ActorRef, b: ActorRef| a.handle != b.handle);

    api.heading("Actors");
    functions! { api, since ONE, |context, shared|
        /// Makes an actor of a stock or scripted class with its middle there, and gives it. If there is no room, it gives one that does not exist.
        fn create(class: Name, x: i32, y: i32) {
            shared.spend(200);
            Dynamic::from(ActorRef::of(context.create(class, Point::new(x, y))?))
        }
        /// Removes an actor, once the running function has returned.
        fn remove(actor: Option<Handle>) { context.deferred.extend(actor.map(Deferred::Remove)) }
        /// Takes health as the kit does: with knockback for a hero, and defeat or death at 0.
        fn hurt(actor: Option<Handle>, damage: i32) {
            if let Some(actor) = actor {
                context.request(Request::Hurt(actor, damage, None));
            }
        }
        /// The same, knocking a hero away from another actor.
        fn hurt(actor: Option<Handle>, damage: i32, from: Option<Handle>) {
            let from = Some(context.actor(from)?.body.rect.center());
            if let Some(actor) = actor {
                context.request(Request::Hurt(actor, damage, from));
            }
        }
        /// Fires a stock shot from an actor. A hero's hurts enemies, and any other hurts heroes.
        fn fire(actor: Option<Handle>, vx: Fx, vy: Fx) {
            if let Some(actor) = actor {
                context.request(Request::Fire(actor, Vec2::new(vx, vy)));
            }
        }
        /// Sets an actor's velocity to go towards a point, and says whether it is within a tick of it.
        fn aim(actor: Option<Handle>, x: i32, y: i32, speed: Fx) {
            let body = &mut context.actor(actor)?.body;
            let way = Vec2::from(Point::new(x, y) - body.rect.center());
            body.velocity = way.with_length(speed.min(way.length()));
            way.length() <= speed
        }
        /// The distance between the middles of two actors.
        fn distance(actor: Option<Handle>, other: Option<Handle>) {
            Vec2::from(context.actor(actor)?.body.rect.center() - context.actor(other)?.body.rect.center()).length()
        }
        /// Sends an event to an actor's `on_event`. Stock classes obey `"on"` and `"off"`.
        fn send(actor: Option<Handle>, event: Name) {
            if let Some(actor) = actor {
                context.game.world_mut().send(actor, None, event);
            }
        }
        /// Sends an event to whatever the actor's `target` names in Tiled.
        fn signal(actor: Option<Handle>, event: Name) {
            if let Some(actor) = actor {
                context.request(Request::Signal(actor, event));
            }
        }
        /// Sends an actor an event some ticks from now. An actor has two timers; false if both are in use.
        fn after(actor: Option<Handle>, ticks: u32, event: Name) { context.actor(actor)?.timers.start(event, ticks) }
        /// Keeps an actor's feet at a distance from another's, and removes it when that one goes.
        fn attach(actor: Option<Handle>, parent: Option<Handle>, dx: i32, dy: i32) {
            let actor = context.actor(actor)?;
            let offset = Point::new(dx.clamp(-MAX_SIDE, MAX_SIDE), dy.clamp(-MAX_SIDE, MAX_SIDE));
            actor.attachment = parent.map(|parent| Attachment { parent, offset });
            actor.group = Group::Attached;
        }
    }
    functions! { api, since TWO, |context, shared|
        /// Plays a sprite's animation once, and then shows what the actor showed before. Its `on_event` gets `"animation-end"`.
        fn play(actor: Option<Handle>, sprite: Name) {
            let picture = picture(context.rom()?, sprite)?;
            context.actor(actor)?;
            if let Some(actor) = actor {
                context.game.play_once(actor, picture);
                context.memory.note_sprite(actor, sprite);
                context.memory.state_of(Owner::Actor(actor)).frame = None;
            }
        }
    }
}
