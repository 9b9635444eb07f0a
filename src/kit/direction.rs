//! What a script needs to direct an actor: an animation that plays once, and a hero whose movement it has taken over.

use serde::{Deserialize, Serialize};
use tilebeam::{Handle, Name, Picture, Point, Rom};

use super::vocabulary::Kind;
use super::{Context, Platformer};

const ANIMATION_END: &str = "animation-end";

/// What an actor showed before the animation that it is playing once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interrupted {
    picture: Option<Picture>,
    was_dressed: bool,
}

/// A state of a script's own that a hero is in, with his picture for it if he has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct OwnState {
    pub name: Name,
    pub picture: Option<Picture>,
}

impl Platformer {
    /// Shows an animation from its start to its end, and then what the actor showed before.
    pub(crate) fn play_once(&mut self, handle: Handle, picture: Picture) {
        let Some(actor) = self.world.get_mut(handle) else { return };
        let before = Interrupted { picture: actor.look.picture, was_dressed: actor.data.dressed };
        actor.data.interrupted.get_or_insert(before);
        actor.data.dressed = true;
        actor.look.picture = Some(picture);
        actor.look.age = 0;
    }

    /// Ends an actor's single animation if it has run its course, or with `at_once`, whether or not it has.
    pub(super) fn finish_animation(&mut self, context: &mut Context, handle: Handle, at_once: bool) {
        let Some(actor) = self.world.get(handle) else { return };
        let Some(before) = actor.data.interrupted else { return };
        if !at_once && actor.look.picture.is_some_and(|picture| actor.look.age < context.rom.animation_ticks(picture)) {
            return;
        }
        let Some(actor) = self.world.get_mut(handle) else { return };
        actor.data.interrupted = None;
        actor.data.dressed = before.was_dressed;
        actor.look.show(before.picture);
        if actor.data.kind == Kind::Hero {
            // The level's and the game's scripts may be directing him.
            context.tick.emit(ANIMATION_END);
        }
        self.announce_to_rules(context, handle, ANIMATION_END);
    }

    /// Stops a hero from obeying the buttons, and leaves his velocity to a script. It returns false for any other actor.
    pub(crate) fn take_over(&mut self, rom: &Rom, handle: Handle, name: Name) -> bool {
        let picture = rom.picture(format!("hero-{name}").as_str());
        let Some(hero) = self.hero_mut(handle) else { return false };
        hero.own_state = Some(OwnState { name, picture });
        hero.swing = None;
        hero.jumping = false;
        if let Some(actor) = self.world.get_mut(handle) {
            actor.state.enter(name);
        }
        true
    }

    /// Lets a hero obey the buttons again, with his usual gravity.
    pub(crate) fn hand_back(&mut self, handle: Handle) {
        let Some(hero) = self.hero_mut(handle).filter(|hero| hero.own_state.is_some()) else { return };
        hero.own_state = None;
        hero.is_weightless = false;
        let floats = hero.top_down;
        if let Some(actor) = self.world.get_mut(handle) {
            actor.body.floats = floats;
            actor.state.enter("");
        }
    }

    /// Where the heroes' feet come back to.
    pub(crate) fn respawn_point(&mut self) -> &mut Point {
        &mut self.checkpoint
    }
}
