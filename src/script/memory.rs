//! All that scripts have in the game's state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::ScriptError;
use super::limits::MAX_TOTAL_WEIGHT;
use super::saved_game::SavedGame;
use super::screens::Order;
use super::shapes::Shape;
use super::steps::Sequence;
use crate::console::Fields;
use crate::math::{Name, Rect};
use crate::ppu::Picture;
use crate::world::Handle;

/// Whose script is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Actor(Handle),
    /// The level's first map, or one of the others by its index.
    Level,
    Map(usize),
    Game,
    Screen,
}

/// What came after rules 1 is left out of a snapshot while it has its default, so that old hashes stay the same.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What is kept for the script of one actor, of the level, or of the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ScriptState {
    pub fields: Fields,
    pub sequence: Sequence,
    pub started: bool,
    pub age: u32,
    /// The sprite that a script last gave the actor.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub sprite: Name,
    /// The picture and the frame that `on_frame` was last told of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub frame: Option<(Picture, usize)>,
}

/// How a script has ended the level, other than as its goal would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Exit {
    Lost,
    To(usize),
    /// The level is won, and no results are to be shown.
    Onward,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub(super) actors: BTreeMap<Handle, ScriptState>,
    pub(super) level: ScriptState,
    pub(super) game: ScriptState,
    pub saved: Fields,
    pub(super) weight: usize,
    /// Where the first hero was last seen.
    pub(super) hero: Rect,
    /// What `on_draw` asked for on the last tick. Drawing therefore runs no script, and cannot fail or change anything.
    pub shapes: Vec<Shape>,
    pub exit: Option<Exit>,
    pub failure: Option<String>,
    /// The scripts of the maps after the first. They share the fields of `level`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) maps: BTreeMap<usize, ScriptState>,
    /// The actor whose script has paused the level. That script goes on too, or it could not end the pause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pauser: Option<Handle>,
    /// The script that has taken the place of the stock screen which is showing, and what it has drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) screen: ScriptState,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub screen_shapes: Vec<Shape>,
    /// What scripts have asked of the game around the level, which is carried out at the end of the tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub orders: Vec<Order>,
    /// The save slots, by their numbers from 0. One that has been erased holds `None`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub slots: BTreeMap<u8, Option<SavedGame>>,
    /// The slot that this game saves to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slot: u8,
}

impl Memory {
    /// Forgets all but `game`, `saved` and the save slots.
    pub(crate) fn next_level(&mut self) {
        let fields = std::mem::take(&mut self.game.fields);
        let saved = std::mem::take(&mut self.saved);
        *self = Self {
            weight: fields.weight() + saved.weight(),
            game: ScriptState { fields, ..ScriptState::default() },
            saved,
            slots: std::mem::take(&mut self.slots),
            slot: self.slot,
            ..Self::default()
        };
    }

    /// Forgets the script of the screen that is being left, and says whether it had one.
    pub(crate) fn next_screen(&mut self) -> bool {
        let screen = std::mem::take(&mut self.screen);
        self.weight = self.weight.saturating_sub(screen.fields.weight() + screen.sequence.weight());
        self.screen_shapes.clear();
        screen.started
    }

    pub(crate) fn game_fields(&mut self) -> &mut Fields {
        &mut self.game.fields
    }

    pub(crate) fn saved_game(&self, slot: u8) -> Option<&SavedGame> {
        self.slots.get(&slot)?.as_ref()
    }

    /// Notes that an actor has been given a sprite.
    pub(super) fn note_sprite(&mut self, actor: Handle, sprite: Name) {
        self.state_of(Owner::Actor(actor)).sprite = sprite;
    }

    /// Lists everyone who has a script's state.
    pub(super) fn states(&self) -> impl Iterator<Item = (Owner, &ScriptState)> {
        let own = [(Owner::Screen, &self.screen), (Owner::Game, &self.game), (Owner::Level, &self.level)];
        let maps = self.maps.iter().map(|(&area, state)| (Owner::Map(area), state));
        own.into_iter().chain(maps).chain(self.actors.iter().map(|(&actor, state)| (Owner::Actor(actor), state)))
    }

    /// Forgets all but `saved` and the save slots.
    pub(crate) fn next_game(&mut self) {
        self.game = ScriptState::default();
        self.next_level();
    }

    pub(crate) fn fields(&self, actor: Handle) -> Option<&Fields> {
        self.actors.get(&actor).map(|state| &state.fields)
    }

    pub(super) fn state_of(&mut self, owner: Owner) -> &mut ScriptState {
        match owner {
            Owner::Actor(actor) => self.actors.entry(actor).or_default(),
            Owner::Level => &mut self.level,
            Owner::Map(area) => self.maps.entry(area).or_default(),
            Owner::Game => &mut self.game,
            Owner::Screen => &mut self.screen,
        }
    }

    /// Counts a change in what is kept against the limit.
    pub(super) fn add_weight(&mut self, change: isize) -> Result<(), ScriptError> {
        self.weight = self.weight.saturating_add_signed(change);
        if self.weight > MAX_TOTAL_WEIGHT { Err(ScriptError::MemoryFull) } else { Ok(()) }
    }

    pub(super) fn forget(&mut self, is_gone: impl Fn(Handle) -> bool) {
        for (_, state) in self.actors.extract_if(.., |&actor, _| is_gone(actor)) {
            self.weight = self.weight.saturating_sub(state.fields.weight() + state.sequence.weight());
        }
    }
}
