//! The hooks by which a game adds rules of its own to the kit's.

use tilebeam::{Actor, Event, Handle, Name, Rom, Spawn, Tick};

use super::{Context, Platformer, Role};

/// Rules of your own, for [`Platformer::update_with`] to call in the course of a tick. Every method has a default.
///
/// Whatever they change must be in your game's own state or the platformer's. `examples/actor.rs` adds an actor.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Rules {
    /// Called at the start of each tick on which the level moves, or a script has paused it.
    fn tick(&mut self, game: &mut Platformer, tick: &mut Tick) {}

    /// Called for each actor that is awake, before any stock behaviour of its own.
    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {}

    /// Called both ways round for two actors that overlap. If either call gives false, the kit ignores the touch.
    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        true
    }

    /// Whether actors of this class are part of a crowd, such as one of bullets. They touch only those who are not.
    fn is_in_crowd(&self, class: Name) -> bool {
        false
    }

    /// Called when an actor is sent an event, and just before it is collected, broken, hit, hurt, defeated or killed.
    fn event(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, name: Name, from: Option<Handle>) {}

    /// Makes the actor for one of the level's objects again, when a map revives its enemies.
    fn placed_actor(&self, rom: &Rom, spawn: &Spawn) -> Option<Actor<Role>> {
        Platformer::placed_actor(rom, spawn, spawn.class)
    }
}

impl Rules for () {}

impl Platformer {
    /// Tells the rules of what is about to happen to an actor.
    pub(super) fn announce_to_rules(&mut self, context: &mut Context, actor: Handle, name: &str) {
        context.rules.event(self, context.tick, actor, name.into(), None);
    }

    pub(super) fn forward_to_rules(&mut self, context: &mut Context, event: Event) {
        context.rules.event(self, context.tick, event.to, event.name, event.from);
    }
}
