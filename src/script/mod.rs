//! Behaviours in Rhai.
//!
//! A script has no state of its own: whatever it keeps is plain [`Data`](data::Data) in a [`Memory`], which is part of the
//! game's state. For each call, the platformer is lent to a [`Context`](context::Context) that the functions reach.

mod actors;
mod api;
mod compile;
mod context;
mod data;
mod drawing;
mod flow;
mod library;
mod memory;
#[cfg(test)]
mod reference;
mod runner;
mod sandbox;
mod world;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use data::Fields;
pub(crate) use drawing::{draw_back, draw_front};
pub(crate) use memory::{Exit, Memory};
use rhai::{AST, Engine};

use crate::math::Name;

/// The callbacks, and how many arguments each has in a level's script. An actor's script has `me` first.
const CALLBACKS: [(&str, usize); 5] =
    [("on_start", 0), ("on_tick", 0), ("on_touch", 1), ("on_event", 1), ("on_draw", 0)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Callback {
    Start,
    Tick,
    Touch,
    Event,
    Draw,
}

/// What a script is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Class(Name),
    /// Of this number.
    Level(usize),
    Game,
}

/// A script that does not compile.
pub(crate) struct Mistake {
    /// From 1, as is the column.
    pub line: usize,
    pub column: usize,
    pub message: String,
}

struct Script {
    file: String,
    ast: AST,
    /// Names and counts of arguments, in the order of the text. Unlike a closure's name, that is the same everywhere.
    functions: Vec<(String, usize)>,
    has: [bool; CALLBACKS.len()],
    /// The stock class that it is built on.
    base: Option<Name>,
    sprite: Option<Name>,
}

/// For the profiler. No script can read it.
#[derive(Default)]
struct Stopwatch {
    clock: Option<fn() -> Duration>,
    time: Duration,
}

/// A game's compiled scripts.
pub(crate) struct Scripts {
    engine: Engine,
    shared: Arc<context::Shared>,
    /// Held for a whole tick, since consoles on several threads may share one ROM.
    turn: Mutex<Stopwatch>,
    manual: Vec<api::Entry>,
    fields: BTreeSet<String>,
    scripts: Vec<Script>,
    classes: BTreeMap<Name, usize>,
    levels: BTreeMap<usize, usize>,
    game: Option<usize>,
}

impl Scripts {
    pub(crate) fn new() -> Self {
        let shared = Arc::new(context::Shared::new());
        let mut api = api::Api::new(sandbox::engine(&shared), &shared);
        [actors::register, world::register, flow::register, drawing::register, library::register]
            .iter()
            .for_each(|register| register(&mut api));
        Self {
            engine: api.engine,
            manual: api.manual,
            shared,
            turn: Mutex::default(),
            fields: BTreeSet::new(),
            scripts: Vec::new(),
            classes: BTreeMap::new(),
            levels: BTreeMap::new(),
            game: None,
        }
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = Name> {
        self.classes.keys().copied()
    }
}
