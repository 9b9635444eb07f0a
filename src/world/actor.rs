//! An actor, and the components that it is made of.

use serde::{Deserialize, Serialize};

use super::LookEffects;
use crate::console::ActorId;
use crate::level::{Level, Spawn};
use crate::math::{Name, Point, Rect, Vec2};
use crate::physics::{Body, Contacts};
use crate::ppu::Picture;

/// Names an actor. Once the actor is removed, the handle finds nothing, even if its place has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Handle {
    pub(super) index: u16,
    /// How many actors have had this place before. It tells a stale handle from a fresh one.
    pub(super) generation: u32,
}

impl Handle {
    /// The actor's place in the pool.
    pub fn index(self) -> usize {
        self.index.into()
    }
}

impl From<Handle> for ActorId {
    fn from(Handle { index, generation }: Handle) -> Self {
        Self { index, generation }
    }
}

impl From<ActorId> for Handle {
    fn from(ActorId { index, generation }: ActorId) -> Self {
        Self { index, generation }
    }
}

/// When in a tick an actor is updated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Group {
    /// What others stand on goes first.
    Platforms,
    /// What moves by itself goes second.
    #[default]
    Characters,
    /// What follows something else goes last.
    Attached,
}

/// What an actor looks like. The picture stands on the middle of the body's bottom edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// The picture, if there is one to show.
    pub picture: Option<Picture>,
    /// Ticks since the picture was changed, which is how far its animation has run.
    pub age: u32,
    /// Swaps left and right.
    pub flip_x: bool,
    /// Swaps top and bottom.
    pub flip_y: bool,
    /// Leaves it undrawn.
    pub hidden: bool,
    /// Keeps it from flickering; see [`Sprite::pin`](crate::Sprite::pin).
    pub pinned: bool,
    /// The number of a [`PaletteSlot`](crate::PaletteSlot) to draw it in.
    pub palette: Option<u8>,
    /// Moves the picture from the body, in map pixels.
    pub offset: Point,
    /// Rotates, scales or fades the picture, and makes the actor give light.
    #[serde(default, skip_serializing_if = "LookEffects::is_plain")]
    pub effects: LookEffects,
}

impl Look {
    /// Changes the picture, and starts its animation if it is a different one.
    pub fn show(&mut self, picture: Option<Picture>) {
        if self.picture != picture {
            self.picture = picture;
            self.age = 0;
        }
    }
}

/// How much harm an actor can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Health {
    /// The points that are left.
    pub points: i32,
    /// The points that it starts with.
    pub most: i32,
    /// For how many more ticks nothing hurts it.
    pub safe_ticks: u32,
}

impl Health {
    /// Makes a component with full health.
    pub const fn new(points: i32) -> Self {
        Self { points, most: points, safe_ticks: 0 }
    }

    /// Takes `damage` and stays safe for a while, unless it is safe now. Says whether it was hurt.
    pub fn hurt(&mut self, damage: i32, safe_ticks: u32) -> bool {
        let hurt = self.safe_ticks == 0;
        if hurt {
            self.points = self.points.saturating_sub(damage).max(0);
            self.safe_ticks = safe_ticks;
        }
        hurt
    }
}

/// Keeps an actor at a fixed place on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Attachment {
    /// The actor to follow.
    pub parent: Handle,
    /// The distance from the parent's feet to this actor's.
    pub offset: Point,
}

impl Attachment {
    /// Makes an attachment at `offset` from the feet of `parent`.
    pub const fn new(parent: Handle, offset: Point) -> Self {
        Self { parent, offset }
    }
}

/// The state that an actor is in, and for how long it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateMachine {
    name: Name,
    ticks: u32,
}

impl StateMachine {
    /// Enters a state, unless it is the current one.
    pub fn enter(&mut self, name: impl Into<Name>) {
        let name = name.into();
        if name != self.name {
            *self = Self { name, ticks: 0 };
        }
    }

    /// The current state. At first, it is the empty name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Whether this is the current state.
    pub fn is(&self, name: impl Into<Name>) -> bool {
        self.name == name.into()
    }

    /// The ticks since the state was entered. It is 0 on that tick itself.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }
}

/// Two named countdowns. One that runs out sends its actor an [`Event`](crate::Event) of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timers([Option<(Name, u32)>; 2]);

impl Timers {
    /// Starts or restarts a timer, to run out `ticks` ticks from now. It returns false if two others are running.
    pub fn start(&mut self, name: impl Into<Name>, ticks: u32) -> bool {
        let name = name.into();
        self.stop(name);
        let Some(free) = self.0.iter_mut().find(|timer| timer.is_none()) else { return false };
        *free = Some((name, ticks.max(1)));
        true
    }

    /// Stops a timer without its event.
    pub fn stop(&mut self, name: impl Into<Name>) {
        let name = name.into();
        for timer in &mut self.0 {
            timer.take_if(|(running, _)| *running == name);
        }
    }

    /// The ticks left on a timer, if it is running.
    pub fn left(&self, name: impl Into<Name>) -> Option<u32> {
        let name = name.into();
        self.0.iter().flatten().find(|(running, _)| *running == name).map(|&(_, ticks)| ticks)
    }

    pub(super) fn any(&self) -> bool {
        self.0 != [None; 2]
    }
}

/// An actor as the last tick left it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Past {
    /// Where it was.
    pub rect: Rect,
    /// How it was moving.
    pub velocity: Vec2,
    /// What it was touching.
    pub contacts: Contacts,
    /// The state that it was in.
    pub state: Name,
}

/// A thing in a [`World`](crate::World): a class, and components that the world looks after.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Actor<D> {
    /// What kind of thing it is.
    pub class: Name,
    /// When it is updated.
    pub group: Group,
    /// Its box and motion.
    pub body: Body,
    /// Its picture.
    pub look: Look,
    /// Its health, if it can be hurt.
    pub health: Option<Health>,
    /// The actor that it follows, if any.
    pub attachment: Option<Attachment>,
    /// What it is doing.
    pub state: StateMachine,
    /// An actor stays awake while one of these runs.
    pub timers: Timers,
    /// An actor stays awake while any of this area is near the camera, too. A platform might give its whole route.
    pub range: Rect,
    /// Whether it stays awake however far the camera is.
    pub restless: bool,
    /// Whether it is removed rather than put to sleep, as a bullet should be.
    pub transient: bool,
    /// The game's own data.
    pub data: D,
    pub(super) last: Past,
    pub(super) origin: Option<u16>,
}

impl<D> Actor<D> {
    /// Makes an unseen character at rest, which passes through everything.
    pub fn new(class: impl Into<Name>, rect: Rect, data: D) -> Self {
        Self {
            class: class.into(),
            group: Group::default(),
            body: Body::new(rect),
            look: Look::default(),
            health: None,
            attachment: None,
            state: StateMachine::default(),
            timers: Timers::default(),
            range: Rect::default(),
            restless: false,
            transient: false,
            data,
            last: Past { rect, ..Past::default() },
            origin: None,
        }
    }

    /// How the last tick left it. This does not change during a tick, so the order of updates cannot show in it.
    pub fn last(&self) -> &Past {
        &self.last
    }

    /// The object of the map that it was made from.
    pub fn origin<'a>(&self, level: &'a Level) -> Option<&'a Spawn> {
        level.spawns().get(usize::from(self.origin?))
    }

    /// The index of that object in [`Level::spawns`].
    #[doc(hidden)]
    pub fn origin_index(&self) -> Option<usize> {
        self.origin.map(usize::from)
    }

    /// What must be far from the camera for the actor to sleep. It is never empty.
    pub(super) fn extent(&self) -> Rect {
        let rect = self.body.rect;
        Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect }.union(self.range)
    }

    pub(super) fn snapshot(&self) -> Past {
        Past {
            rect: self.body.rect,
            velocity: self.body.velocity,
            contacts: self.body.contacts,
            state: self.state.name,
        }
    }

    /// Starts a tick, and gives the timers that ran out.
    pub(super) fn advance(&mut self) -> [Option<Name>; 2] {
        self.last = self.snapshot();
        self.look.age = self.look.age.wrapping_add(1);
        self.state.ticks = self.state.ticks.saturating_add(1);
        if let Some(health) = &mut self.health {
            health.safe_ticks = health.safe_ticks.saturating_sub(1);
        }
        let mut expired = [None; 2];
        for (index, timer) in self.timers.0.iter_mut().enumerate() {
            let Some((name, ticks)) = timer else { continue };
            *ticks = ticks.saturating_sub(1);
            if *ticks == 0 {
                expired[index] = Some(*name);
                *timer = None;
            }
        }
        expired
    }
}
