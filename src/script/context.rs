//! What the functions that scripts call can reach.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::memory::{Memory, Owner};
use crate::input::{Input, Pad};
use crate::kit::{Platformer, Request, Role};
use crate::math::{Name, Rect, Rng};
use crate::ppu::Profile;
use crate::rom::{Rom, RomBuilder, Scripts};
use crate::world::{Actor, Handle};

/// What needs the tick or the kit's rules, and so waits until the script has returned.
pub(super) enum Order {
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
    /// `None` outside a tick.
    pub rom: Option<Rom>,
    /// Outside a call, an empty one that keeps the place.
    pub game: Platformer,
    pub memory: Memory,
    pub rng: Rng,
    pub pads: [Pad; Input::PLAYERS],
    pub orders: Vec<Order>,
    pub scripts: Arc<Scripts>,
    pub script: usize,
    pub owner: Owner,
    pub drawing: bool,
    /// Stands in for a hero who is between lives, so that `hero.x` is always safe to ask.
    pub absent: Actor<Role>,
}

pub(super) struct Shared {
    context: Mutex<Context>,
    /// The work that scripts may still do on this tick.
    pub budget: AtomicI64,
}

impl Shared {
    pub(super) fn new(scripts: Arc<Scripts>) -> Self {
        let context = Context {
            rom: None,
            game: Platformer::new(&RomBuilder::new(Profile::GB).build()),
            memory: Memory::default(),
            rng: Rng::default(),
            pads: Default::default(),
            orders: Vec::new(),
            scripts,
            script: 0,
            owner: Owner::Game,
            drawing: false,
            absent: Actor::new("player", Rect::default(), Role::default()),
        };
        Self { context: Mutex::new(context), budget: AtomicI64::new(0) }
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Context> {
        self.context.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether there is any budget left. Only the thread whose turn it is comes here.
    #[inline]
    pub(super) fn spend(&self, work: usize) -> bool {
        let left = self.budget.load(Relaxed) - work as i64;
        self.budget.store(left, Relaxed);
        left >= 0
    }
}

impl Context {
    pub(super) fn rom(&self) -> Result<&Rom, String> {
        self.rom
            .as_ref()
            .ok_or_else(|| "the game is not running yet; call this from `on_start` or another function".into())
    }

    pub(super) fn actor(&mut self, actor: Option<Handle>) -> Result<&mut Actor<Role>, String> {
        let Some(actor) = actor else {
            self.absent = Actor::new("player", self.memory.hero, Role::default());
            return Ok(&mut self.absent);
        };
        self.game.world_mut().get_mut(actor).ok_or_else(|| "the actor is gone; test its `exists` first".into())
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.orders.push(Order::Kit(request));
    }
}
