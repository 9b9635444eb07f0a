//! Runs a game's Rhai scripts.
//!
//! A script has no state of its own. Whatever it keeps is plain [`Data`](crate::console::Data) in a [`Memory`], which is
//! part of the game's state, so rewinding and save states need no help from scripts.
//!
//! `compile` checks a script when the game is loaded, and `runner` calls it in the course of a tick. For each call, the
//! platformer is lent to a [`Context`](context::Context), where the functions in `actors`, `world`, `flow`, `drawing`,
//! `effects` and `library` can reach it. `sandbox` bounds the time and the memory that a script can take, and
//! `arrays` keeps long arrays from being copied.

mod actors;
mod api;
mod arrays;
mod calls;
mod compile;
mod context;
mod convert;
mod data;
mod drawing;
mod effects;
mod error;
mod fields;
mod flow;
mod library;
mod limits;
mod memory;
mod properties;
#[cfg(test)]
mod reference;
mod runner;
mod runtime;
mod sandbox;
mod shapes;
mod spending;
mod world;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use compile::Compiler;
pub(crate) use memory::{Exit, Memory};
use rhai::Engine;
pub(crate) use runtime::{Runtime, start_level};
pub(crate) use shapes::{draw_back, draw_front};

use crate::math::Name;
use crate::rom::Scripts;
use crate::rules::RulesVersion;

/// The functions of a script that the game calls.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Callback {
    Start,
    Tick,
    Touch,
    Event,
    Draw,
}

impl Callback {
    const ALL: [Self; 5] = [Self::Start, Self::Tick, Self::Touch, Self::Event, Self::Draw];

    fn name(self) -> &'static str {
        match self {
            Self::Start => "on_start",
            Self::Tick => "on_tick",
            Self::Touch => "on_touch",
            Self::Event => "on_event",
            Self::Draw => "on_draw",
        }
    }

    /// The name of its own argument, if it has one. In an actor's script, `me` comes first.
    fn argument(self) -> Option<&'static str> {
        match self {
            Self::Touch => Some("other"),
            Self::Event => Some("name"),
            Self::Start | Self::Tick | Self::Draw => None,
        }
    }
}

/// What a script is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Class(Name),
    /// The level with this number.
    Level(usize),
    Game,
}

/// Times the scripts for the profiler. No script can read it.
#[derive(Default)]
struct Stopwatch {
    clock: Option<fn() -> Duration>,
    time: Duration,
}

/// A Rhai engine with our functions, set up for one game's scripts.
struct Interpreter {
    engine: Engine,
    shared: Arc<context::Shared>,
    manual: api::Manual,
    scripts: Arc<Scripts>,
    /// The way into each script.
    entries: Vec<RefCell<calls::Entry>>,
    stopwatch: Stopwatch,
}

impl Interpreter {
    fn new(scripts: Arc<Scripts>, rules: RulesVersion) -> Self {
        let shared = Arc::new(context::Shared::new(scripts.clone()));
        let rules = scripts.vocabulary.newer_of(rules);
        let mut api = api::Api::new(sandbox::engine(&shared), &shared, rules);
        for register in [
            fields::register,
            properties::register,
            actors::register,
            world::register,
            flow::register,
            drawing::register,
            effects::register,
            library::register,
            arrays::register,
        ] {
            register(&mut api);
        }
        for field in &scripts.fields {
            fields::register_name(&mut api.engine, &shared, &api.manual, field);
        }
        let entries = scripts.all.iter().map(|script| calls::Entry::new(&api.engine, &script.ast).into()).collect();
        Self { engine: api.engine, manual: api.manual, shared, scripts, entries, stopwatch: Stopwatch::default() }
    }
}
