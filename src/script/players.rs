//! Which of several players a script means when it names none.

use rhai::{Array, Dynamic};

use super::actors::ActorRef;
use super::api::{Api, functions};
use super::context::Context;
use super::memory::Owner;
use crate::input::{Input, Pad};
use crate::world::Handle;

impl Context {
    fn treats_players_alike(&self) -> bool {
        self.rom.as_ref().is_some_and(|rom| rom.rules().treats_players_alike())
    }

    /// Returns the player whom `hero` stands for in the running script, counting from 0.
    pub(super) fn own_player(&self) -> usize {
        let game = &self.game;
        if !self.treats_players_alike() || !game.has_several_heroes() {
            return 0;
        }
        let first_in = |area| game.other_areas().iter().position(|&other| other == Some(area));
        let own = match self.owner {
            Owner::Actor(actor) => game.player_of(actor).or_else(|| {
                let center = game.world().get(actor)?.body.rect.center();
                game.nearest_player(center)
            }),
            Owner::Map(area) => first_in(area),
            Owner::Level => first_in(0),
            Owner::Game | Owner::Screen => None,
        };
        own.unwrap_or(game.first_player_here())
    }

    /// Returns the buttons of that player. On a screen they are everybody's, as in the stock menus.
    pub(super) fn own_pad(&self) -> Pad {
        if self.owner == Owner::Screen && self.treats_players_alike() {
            return self.pads.into_iter().fold(Pad::default(), Pad::merged);
        }
        self.pads[self.own_player()]
    }

    pub(super) fn hero_of(&self, player: usize) -> Dynamic {
        Dynamic::from(ActorRef { handle: self.game.player(player), is_hero: true })
    }

    fn heroes(&self) -> Array {
        let players = (0..Input::MAX_PLAYERS).filter(|&player| self.game.player(player).is_some());
        players.map(|player| self.hero_of(player)).collect()
    }
}

pub(super) fn register(api: &mut Api) {
    api.heading("Several players");
    functions! { api, since TWO, |context, shared|
        /// The heroes that are in the level now, in the order of their players.
        fn heroes() { Dynamic::from_array(context.heroes()) }
        /// The number of the player whose hero an actor is, from 1, or 0 for any other actor.
        fn player_of(actor: Option<Handle>) { actor.and_then(|actor| context.game.player_of(actor)).map_or(0, |player| player as u32 + 1) }
        /// Whether the players are racing. A cutscene at the start would run while their clock does.
        fn is_race() { context.game.is_race() }
    }
}
