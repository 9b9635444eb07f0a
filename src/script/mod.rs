//! Runs a game's Rhai scripts.
//!
//! A script has no state of its own. Whatever it keeps is plain [`Data`](crate::console::Data) in a [`Memory`], which is
//! part of the game's state, so rewinding and save states need no help from scripts.
//!
//! `compile` checks a script when the game is loaded, and `runner` calls it in the course of a tick. For each call, the
//! platformer is lent to a [`Context`](context::Context), where the functions in `actors`, `hero`, `world`, `flow`,
//! `dialogue`, `screens`, `drawing` and `effects` can reach it. `library`, `transforms` and `texts` need no game.
//! `sandbox` bounds the time and the memory that a script can take, and
//! `arrays` keeps long arrays from being copied.

mod actors;
mod api;
mod arrays;
mod calls;
mod compile;
mod context;
mod convert;
mod data;
#[cfg(not(target_family = "wasm"))]
mod definitions;
mod dialogue;
mod drawing;
mod effects;
mod error;
mod fields;
mod flow;
mod hero;
mod idle_writes;
mod imports;
mod library;
mod limits;
mod lost_results;
mod memory;
mod mentions;
mod players;
mod properties;
#[cfg(test)]
mod reference;
mod runner;
mod runtime;
mod sandbox;
mod saved_game;
mod screens;
mod sequences;
mod shapes;
mod spending;
mod steps;
mod texts;
mod transforms;
mod world;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use compile::Compiler;
#[cfg(not(target_family = "wasm"))]
pub(crate) use definitions::definitions;
pub(crate) use hero::ability_names;
pub(crate) use memory::{Exit, Memory};
pub(crate) use mentions::{fixed_words, property_names};
use rhai::Engine;
pub(crate) use runtime::{Runtime, start_level};
pub(crate) use saved_game::{Adventure, SavedGame};
pub(crate) use screens::{ENTRIES, Facts, Order};
pub(crate) use shapes::{draw_back, draw_front, status_items};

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
    Frame,
}

impl Callback {
    const ALL: [Self; 6] = [Self::Start, Self::Tick, Self::Touch, Self::Event, Self::Draw, Self::Frame];

    /// Lists those that a script can have under some rules.
    fn under(rules: RulesVersion) -> impl Iterator<Item = Self> + Clone {
        Self::ALL.into_iter().filter(move |&callback| callback != Self::Frame || rules.includes(RulesVersion::TWO))
    }

    fn name(self) -> &'static str {
        match self {
            Self::Start => "on_start",
            Self::Tick => "on_tick",
            Self::Touch => "on_touch",
            Self::Event => "on_event",
            Self::Draw => "on_draw",
            Self::Frame => "on_frame",
        }
    }

    /// The name of its own argument, if it has one. In an actor's script, `me` comes first.
    fn argument(self) -> Option<&'static str> {
        match self {
            Self::Touch => Some("other"),
            Self::Event => Some("name"),
            Self::Frame => Some("frame"),
            Self::Start | Self::Tick | Self::Draw => None,
        }
    }
}

/// What a script is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Class(Name),
    /// The level with this number, and the map with this index in it.
    Map(usize, usize),
    Game,
    Screen(Name),
    /// A file that others import by this name.
    Shared(&'a str),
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
            hero::register,
            players::register,
            world::register,
            flow::register,
            dialogue::register,
            screens::register,
            drawing::register,
            effects::register,
            library::register,
            arrays::register,
            transforms::register,
            texts::register,
        ] {
            register(&mut api);
        }
        for field in &scripts.fields {
            fields::register_name(&mut api.engine, &shared, &api.manual, field);
        }
        let mut entries = Vec::new();
        for script in &scripts.all {
            let mut entry = calls::Entry::new(&api.engine, &script.ast);
            for (alias, module) in imports::modules(&scripts, &script.imports) {
                entry.import(alias, module);
            }
            entries.push(entry.into());
        }
        Self { engine: api.engine, manual: api.manual, shared, scripts, entries, stopwatch: Stopwatch::default() }
    }
}
