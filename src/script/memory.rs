//! All that scripts have in the game's state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::ScriptError;
use super::limits::MAX_TOTAL_WEIGHT;
use super::shapes::Shape;
use crate::console::Fields;
use crate::math::Rect;
use crate::world::Handle;

/// Whose script is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Actor(Handle),
    Level,
    Game,
}

/// One step of a sequence. A function is known by its place among those of its script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Step {
    Wait(u32),
    Say(String),
    Call(usize),
    Until(usize),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sequence {
    pub steps: Vec<Step>,
    pub next: usize,
    pub wait: u32,
    pub repeats: bool,
    /// Counts the times that it has been replaced.
    pub edition: u32,
}

impl Sequence {
    /// Moves past the next step and gives it, unless the sequence is waiting or has ended.
    pub(super) fn advance(&mut self) -> Option<Step> {
        if self.repeats && self.next >= self.steps.len() {
            self.next = 0;
        }
        if self.wait > 0 {
            return None;
        }
        let step = self.steps.get(self.next)?.clone();
        self.next += 1;
        if let Step::Wait(ticks) = step {
            self.wait = ticks;
        }
        Some(step)
    }

    pub(super) fn weight(&self) -> usize {
        self.steps.iter().map(|step| if let Step::Say(text) = step { 2 + text.len() / 16 } else { 2 }).sum()
    }
}

/// What is kept for the script of one actor, of the level, or of the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ScriptState {
    pub fields: Fields,
    pub sequence: Sequence,
    pub started: bool,
    pub age: u32,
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
}

impl Memory {
    /// Forgets all but `game` and `saved`.
    pub(crate) fn next_level(&mut self) {
        let fields = std::mem::take(&mut self.game.fields);
        let saved = std::mem::take(&mut self.saved);
        *self = Self {
            weight: fields.weight() + saved.weight(),
            game: ScriptState { fields, ..ScriptState::default() },
            saved,
            ..Self::default()
        };
    }

    /// Forgets all but `saved`.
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
            Owner::Game => &mut self.game,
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
