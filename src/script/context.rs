//! What the functions that scripts call can reach.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::error::ScriptError;
use super::limits::BUDGET;
use super::memory::{Memory, Owner};
use super::screens::Facts;
use crate::input::{Input, Pad, Pointer};
use crate::kit::{Platformer, Request, Role};
use crate::math::{Name, Rect, Rng};
use crate::ppu::Profile;
use crate::rom::{Rom, RomBuilder, Scripts};
use crate::world::{Actor, Handle};

/// Stands for the running script while a constant or a typed line is worked out, since those are in none.
pub(super) const NO_SCRIPT: usize = usize::MAX;

/// Something that needs the tick or the kit's rules, and so waits until the script has returned.
pub(super) enum Deferred {
    Kit(Request),
    Remove(Handle),
    Start(Handle),
    Sound(Name),
    Music(Name),
    Emit(Name),
    Rumble(usize, u8, u8),
    Log(String),
}

pub(super) struct Context {
    /// There is no ROM outside a tick.
    pub rom: Option<Rom>,
    /// The level that is being played. Outside a call, this is an empty placeholder.
    pub game: Platformer,
    pub memory: Memory,
    pub rng: Rng,
    pub pads: [Pad; Input::MAX_PLAYERS],
    pub pointer: Pointer,
    pub facts: Facts,
    pub deferred: Vec<Deferred>,
    pub scripts: Arc<Scripts>,
    /// The index of the script that is running.
    pub script: usize,
    pub owner: Owner,
    pub drawing: bool,
    /// Stands in for a hero who is between lives, so that `hero.x` is always safe to ask.
    pub absent: Actor<Role>,
}

/// What the Rhai engine's functions share with the code that calls the engine.
pub(super) struct Shared {
    context: Mutex<Context>,
    /// The work that scripts may still do on this tick.
    budget: AtomicI64,
}

impl Shared {
    pub(super) fn new(scripts: Arc<Scripts>) -> Self {
        let context = Context {
            rom: None,
            game: Platformer::new(&RomBuilder::new(Profile::GB).build()),
            memory: Memory::default(),
            rng: Rng::default(),
            pads: Default::default(),
            pointer: Pointer::default(),
            facts: Facts::default(),
            deferred: Vec::new(),
            scripts,
            script: 0,
            owner: Owner::Game,
            drawing: false,
            absent: Actor::new("player", Rect::default(), Role::default()),
        };
        Self { context: Mutex::new(context), budget: AtomicI64::new(0) }
    }

    pub(super) fn refill_budget(&self) {
        self.budget.store(BUDGET, Relaxed);
    }

    pub(super) fn budget_left(&self) -> i64 {
        self.budget.load(Relaxed)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Context> {
        self.context.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes work from the budget, and says whether any is left. Only one thread runs scripts at a time.
    #[inline]
    pub(super) fn spend(&self, work: usize) -> bool {
        let left = self.budget.load(Relaxed) - work as i64;
        self.budget.store(left, Relaxed);
        left >= 0
    }
}

impl Context {
    pub(super) fn rom(&self) -> Result<&Rom, ScriptError> {
        self.rom.as_ref().ok_or(ScriptError::NotRunning)
    }

    pub(super) fn actor(&mut self, actor: Option<Handle>) -> Result<&mut Actor<Role>, ScriptError> {
        let Some(actor) = actor else {
            self.absent = Actor::new("player", self.memory.hero, Role::default());
            return Ok(&mut self.absent);
        };
        self.game.world_mut().get_mut(actor).ok_or(ScriptError::ActorGone)
    }

    pub(super) fn request(&mut self, request: Request) {
        self.deferred.push(Deferred::Kit(request));
    }
}
