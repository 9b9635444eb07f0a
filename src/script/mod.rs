//! Behaviours in Rhai.
//!
//! A script has no state of its own: whatever it keeps is plain [`Data`](crate::console::Data) in a [`Memory`], which is part of the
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

use std::sync::Arc;
use std::time::Duration;

pub(crate) use compile::Compiler;
pub(crate) use drawing::{draw_back, draw_front};
pub(crate) use memory::{Exit, Memory};
use rhai::Engine;
pub(crate) use runner::{Runtime, start_level};

use crate::math::Name;
use crate::rom::Scripts;
use crate::rules::RulesVersion;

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

/// For the profiler. No script can read it.
#[derive(Default)]
struct Stopwatch {
    clock: Option<fn() -> Duration>,
    time: Duration,
}

/// A Rhai engine with our functions, set up for one game's scripts.
struct Interpreter {
    engine: Engine,
    shared: Arc<context::Shared>,
    manual: Vec<api::Entry>,
    scripts: Arc<Scripts>,
    stopwatch: Stopwatch,
}

impl Interpreter {
    fn new(scripts: Arc<Scripts>, rules: RulesVersion) -> Self {
        let shared = Arc::new(context::Shared::new(scripts.clone()));
        let mut api = api::Api::new(sandbox::engine(&shared), &shared, rules);
        for register in [actors::register, world::register, flow::register, drawing::register, library::register] {
            register(&mut api);
        }
        for field in &scripts.fields {
            let is_property = api
                .manual
                .iter()
                .any(|entry| entry.name == field && !entry.doc.is_empty() && entry.arguments.is_none());
            actors::register_field(&mut api.engine, &shared, field, !is_property);
        }
        Self { engine: api.engine, manual: api.manual, shared, scripts, stopwatch: Stopwatch::default() }
    }
}
