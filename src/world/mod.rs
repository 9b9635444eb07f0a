//! The object model: a bounded pool of actors that are made of components, and a camera.
//!
//! A tick starts with [`World::begin_tick`], which wakes what is near the camera and remembers where everything was. The
//! game then makes passes: over a group of actors, over the pairs that touch, or over the waiting events.
//!
//! Spawning or removing an actor in the middle of a pass would upset its order. So those changes are queued, and take
//! effect at the end of the pass. That moment is called a *commit*.

mod actor;
mod camera;
mod effects;
mod motion;
mod passes;
mod paths;
mod queries;
mod sleep;
mod stored;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use actor::{Actor, Attachment, Group, Handle, Health, Look, Past, StateMachine, Timers};
pub use camera::{Camera, Follow};
pub use effects::LookEffects;
pub use passes::{Mail, Touches, Turns};
pub use paths::PathField;
use sleep::Sleepers;

use crate::level::{Changes, Level, Spawn};
use crate::math::{Name, Rect};
use crate::physics::Block;

/// A message to an actor. It waits in the world's queue until the game takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// Whom it is for.
    pub to: Handle,
    /// Who sent it, if an actor did.
    pub from: Option<Handle>,
    /// What it says: a word of the game's, the name of a timer that ran out, or [`Event::CRUSHED`].
    pub name: Name,
}

impl Event {
    /// Sent to a body that a moving solid has squeezed against something. It is inside that solid until it is moved.
    pub const CRUSHED: Name = Name::new("crushed");
}

/// Where an actor is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Life {
    /// Spawned, and waiting for the next commit.
    New,
    Awake,
    Asleep,
    /// Disturbed in its sleep, and waiting for the next commit.
    Waking,
    /// Removed, and waiting for the next commit.
    Leaving,
}

#[derive(Clone, Serialize, Deserialize)]
struct Slot<D> {
    generation: u32,
    held: Option<(Life, Actor<D>)>,
}

/// What can be worked out from the rest of a world, and so is not stored with it.
#[derive(Default)]
struct Scratch {
    /// Blocking bodies that are awake.
    blocks: Vec<Block>,
    /// The blocking bodies near the one that is being moved.
    near: Vec<Block>,
    /// Boxes of awake actors, by their left edges.
    sweep: Vec<(Rect, u16)>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The actors of a game, each with game-specific data `D`, and the pieces of the level that are gone.
///
/// ```
/// use tilebeam::prelude::*;
///
/// let rom = tilebeam::starter_rom();
/// let level = rom.level();
/// let mut world = World::<()>::new(level, 16, |_| None);
/// let mut ball = Actor::new("ball", Rect::standing_at(level.start() - Point::new(0, 40), Point::new(8, 8)), ());
/// ball.body.collides = true;
/// let ball = world.spawn(ball).unwrap();
///
/// for _ in 0..60 {
///     world.begin_tick(level, Rect::centered_at(level.start(), rom.view_size()));
///     let mut turns = world.turns(Group::Characters);
///     while let Some(handle) = turns.next(&mut world) {
///         world.move_by(level, handle, Vec2::new(0, 2));
///     }
/// }
/// assert_eq!(world.get(ball).unwrap().body.rect.bottom(), level.start().y);
///
/// world.remove(ball);
/// assert!(world.get(ball).is_none());
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "stored::StoredWorld<D>")]
pub struct World<D> {
    /// The pool. Its first slots are for the level's spawns, in order.
    slots: Vec<Slot<D>>,
    capacity: usize,
    free: Vec<u16>,
    /// The indices of the actors that are awake, in order.
    awake: Vec<u16>,
    /// The indices of those that appear, wake or leave at the next commit.
    pending: Vec<u16>,
    sleepers: Sleepers,
    events: VecDeque<Event>,
    changes: Changes,
    #[serde(skip)]
    scratch: Scratch,
}

impl<D> World<D> {
    /// The most actors that a world can hold.
    pub const MAX_ACTORS: usize = u16::MAX as usize - 1;
    const MAX_EVENTS: usize = 4096;

    /// Makes an actor of each of the level's spawns for which `make` gives one, with room for `spare` more.
    pub fn new(level: &Level, spare: usize, mut make: impl FnMut(&Spawn) -> Option<Actor<D>>) -> Self {
        let spawns = &level.spawns()[..level.spawns().len().min(Self::MAX_ACTORS)];
        let capacity = spawns.len().saturating_add(spare).min(Self::MAX_ACTORS);
        let slots = spawns.iter().zip(0..).map(|(spawn, index)| Slot {
            generation: 0,
            held: make(spawn).map(|actor| (Life::New, Actor { origin: Some(index), ..actor })),
        });
        let mut world = Self {
            slots: slots.collect(),
            capacity,
            free: Vec::new(),
            awake: Vec::new(),
            pending: (0..spawns.len() as u16).collect(),
            sleepers: Sleepers::new(capacity, level.tile()),
            events: VecDeque::new(),
            changes: Changes::for_pieces(level.pieces()),
            scratch: Scratch::default(),
        };
        world.commit();
        world
    }

    /// Sets aside all the memory that ticks will need. A clone has only what it uses, so this is done on every tick.
    fn reserve(&mut self) {
        fn room<T>(list: &mut Vec<T>, capacity: usize) {
            list.reserve_exact(capacity.saturating_sub(list.len()));
        }
        room(&mut self.slots, self.capacity);
        room(&mut self.free, self.capacity);
        room(&mut self.awake, self.capacity);
        room(&mut self.pending, 2 * self.capacity);
        room(&mut self.scratch.blocks, self.capacity);
        room(&mut self.scratch.near, self.capacity);
        room(&mut self.scratch.sweep, self.capacity);
        self.events.reserve_exact(Self::MAX_EVENTS.saturating_sub(self.events.len()));
    }

    /// Adds an actor. The handle works at once; updates and queries see the actor once the current pass has ended, or
    /// outside a pass, from the next [`begin_tick`](Self::begin_tick). That moment is called a *commit*.
    /// There is no handle if the pool is full.
    pub fn spawn(&mut self, actor: Actor<D>) -> Option<Handle> {
        let index = match self.free.pop() {
            Some(index) => index,
            None if self.slots.len() < self.capacity => {
                self.slots.push(Slot { generation: 1, held: None });
                self.slots.len() as u16 - 1
            }
            None => return None,
        };
        self.slots[usize::from(index)].held = Some((Life::New, actor));
        self.pending.push(index);
        Some(self.handle(index))
    }

    /// Adds an actor as one that was made from the object with this index in [`Level::spawns`].
    #[doc(hidden)]
    pub fn spawn_placed(&mut self, actor: Actor<D>, spawn: usize) -> Option<Handle> {
        self.spawn(Actor { origin: spawn.try_into().ok(), ..actor })
    }

    /// Removes an actor. Its handles go stale at once, and its place is free from the next [commit](Self::spawn) on.
    pub fn remove(&mut self, handle: Handle) {
        if self.get_mut(handle).is_some()
            && let Some((life, _)) = &mut self.slots[handle.index()].held
        {
            *life = Life::Leaving;
            self.pending.push(handle.index);
            self.scratch.blocks.retain(|block| block.actor != handle.index);
        }
    }

    fn handle(&self, index: u16) -> Handle {
        Handle { index, generation: self.slots[usize::from(index)].generation }
    }

    /// The actor, unless it has been removed.
    pub fn get(&self, handle: Handle) -> Option<&Actor<D>> {
        let slot = self.slots.get(handle.index())?;
        let (life, actor) = slot.held.as_ref()?;
        (slot.generation == handle.generation && *life != Life::Leaving).then_some(actor)
    }

    /// The actor, to change. One that was asleep wakes at the next [commit](Self::spawn).
    ///
    /// Others notice a change to how its body blocks them then, too.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Actor<D>> {
        let slot = self.slots.get_mut(handle.index())?;
        let (life, actor) = slot.held.as_mut()?;
        if slot.generation != handle.generation || *life == Life::Leaving {
            return None;
        }
        if *life == Life::Asleep {
            self.sleepers.remove(handle.index, actor.extent());
            self.pending.push(handle.index);
            *life = Life::Waking;
        }
        Some(actor)
    }

    fn awake_at(&self, index: u16) -> Option<&Actor<D>> {
        let (life, actor) = self.slots[usize::from(index)].held.as_ref()?;
        (*life == Life::Awake).then_some(actor)
    }

    fn awake_at_mut(&mut self, index: u16) -> Option<&mut Actor<D>> {
        let (life, actor) = self.slots[usize::from(index)].held.as_mut()?;
        (*life == Life::Awake).then_some(actor)
    }

    /// Makes the queued spawns and removals take effect.
    fn commit(&mut self) {
        if !self.pending.is_empty() {
            for index in self.pending.drain(..) {
                let slot = &mut self.slots[usize::from(index)];
                match &mut slot.held {
                    Some((life @ (Life::New | Life::Waking), actor)) => {
                        *life = Life::Awake;
                        actor.last = actor.snapshot();
                        self.awake.push(index);
                    }
                    Some((Life::Leaving, _)) => {
                        *slot = Slot { generation: slot.generation.wrapping_add(1), held: None };
                        self.free.push(index);
                    }
                    _ => {}
                }
            }
            self.awake.retain(|&index| self.slots[usize::from(index)].held.is_some());
            self.awake.sort_unstable();
        }
        self.list_blocks();
    }

    /// Starts a tick. Actors near `view` wake and far ones fall asleep; those awake remember their state as
    /// [`Actor::last`], and their timers and clocks advance.
    pub fn begin_tick(&mut self, level: &Level, view: Rect) {
        self.begin_tick_near(level, &[view]);
    }

    /// Does the same for several views. An actor is awake if it is near any of them.
    #[doc(hidden)]
    pub fn begin_tick_near(&mut self, level: &Level, views: &[Rect]) {
        self.reserve();
        self.commit();
        self.wake_and_sleep(level, views);
        self.commit();
        for position in 0..self.awake.len() {
            let handle = self.handle(self.awake[position]);
            let expired = self.awake_at_mut(handle.index).map(Actor::advance).unwrap_or_default();
            for name in expired.into_iter().flatten() {
                self.send(handle, None, name);
            }
        }
    }

    /// Queues an event. The queue holds 4096; more are lost.
    pub fn send(&mut self, to: Handle, from: Option<Handle>, name: impl Into<Name>) {
        if self.events.len() < Self::MAX_EVENTS {
            self.events.push_back(Event { to, from, name: name.into() });
        }
    }
}
