//! The way into the scripts from the rest of the engine: start a level, run a tick, or run a typed line.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rhai::Dynamic;

use super::actors::{ActorRef, apply_class};
use super::arrays::spelt_out;
use super::error::RuntimeError;
use super::memory::Memory;
use super::runner::Runner;
use super::{Facts, Interpreter, Stopwatch};
use crate::console::Tick;
use crate::input::{Input, Pad};
use crate::kit::{Platformer, Role};
use crate::level::Spawn;
use crate::rom::{Rom, Scripts};
use crate::world::Actor;

/// A level at its start, with the actors of scripted classes made as their scripts say.
pub(crate) fn start_level(rom: &Rom) -> Platformer {
    let Some(scripts) = &rom.project().scripts else { return Platformer::new(rom) };
    Platformer::with_actors(rom, |spawn| placed_actor(rom, scripts, spawn))
}

pub(super) fn placed_actor(rom: &Rom, scripts: &Scripts, spawn: &Spawn) -> Option<Actor<Role>> {
    let Some(&class) = scripts.classes.get(&spawn.class) else {
        return Platformer::placed_actor(rom, spawn, spawn.class);
    };
    let mut actor = Platformer::placed_actor(rom, spawn, class.base.unwrap_or(spawn.class))?;
    apply_class(rom, class, &mut actor, !spawn.rect.is_empty());
    Some(actor)
}

/// Runs the scripts of whichever ROM it is given. It keeps an interpreter only because one is slow to make.
///
/// Clones share the interpreter, since a game is cloned for every snapshot. A clone may go to another thread, so the
/// lock is held for a whole tick.
#[derive(Clone, Default)]
pub(crate) struct Runtime(Arc<Mutex<Option<Interpreter>>>);

impl Runtime {
    /// A runtime whose first tick with this ROM will not have to make an interpreter.
    pub(crate) fn new(rom: &Rom) -> Self {
        let interpreter = rom.project().scripts.clone().map(|scripts| Interpreter::new(scripts, rom.rules()));
        Self(Arc::new(Mutex::new(interpreter)))
    }

    fn with_interpreter<T>(&self, rom: &Rom, work: impl FnOnce(&mut Interpreter) -> T) -> T {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // A game that has no scripts still runs the lines that are typed into its console.
        let no_scripts = || Arc::new(Scripts { vocabulary: rom.rules(), ..Scripts::default() });
        let scripts = rom.project().scripts.clone().unwrap_or_else(no_scripts);
        kept.take_if(|interpreter| !Arc::ptr_eq(&interpreter.scripts, &scripts));
        work(kept.get_or_insert_with(|| Interpreter::new(scripts, rom.rules())))
    }

    /// The time in scripts since this was last asked. It is measured from now on if there is a `clock`.
    pub(crate) fn take_script_time(&self, clock: Option<fn() -> Duration>) -> Duration {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(interpreter) = &mut *kept else { return Duration::ZERO };
        std::mem::replace(&mut interpreter.stopwatch, Stopwatch { clock, time: Duration::ZERO }).time
    }

    /// Runs a tick of the level with its scripts, or if the facts name a screen, of the script that stands in for that.
    pub(crate) fn update(&self, game: &mut Platformer, memory: &mut Memory, facts: &mut Facts, tick: &mut Tick) {
        let is_in_level = facts.screen.is_empty();
        let pads = std::array::from_fn(|player| if is_in_level { game.pad(tick, player) } else { tick.pad(player) });
        let ((), error) = self.with_interpreter(tick.rom(), |interpreter| {
            std::mem::swap(&mut interpreter.shared.lock().facts, facts);
            let result = interpreter.with_runner(memory, tick, pads, |runner, tick| {
                if is_in_level { runner.update(game, tick) } else { runner.update_screen(game, tick) }
            });
            std::mem::swap(&mut interpreter.shared.lock().facts, facts);
            result
        });
        memory.failure = error.map(|error| error.to_string());
        memory.forget(|actor| game.world().get(actor).is_none());
    }

    /// Calls the level's `on_draw` functions outside a tick. If one fails, the picture does without the rest.
    pub(crate) fn redraw(&self, game: &mut Platformer, memory: &mut Memory, facts: Facts, tick: &mut Tick) {
        let pads = std::array::from_fn(|player| tick.pad(player));
        self.with_interpreter(tick.rom(), |interpreter| {
            let usual_facts = std::mem::replace(&mut interpreter.shared.lock().facts, facts);
            interpreter.with_runner(memory, tick, pads, |runner, tick| runner.draw(game, tick));
            interpreter.shared.lock().facts = usual_facts;
        });
    }

    /// Runs a line that someone has typed, and gives its value as text. An error in it does not stop the game.
    pub(crate) fn evaluate(
        &self,
        game: &mut Platformer,
        memory: &mut Memory,
        tick: &mut Tick,
        line: &str,
    ) -> Result<String, RuntimeError> {
        let pads = std::array::from_fn(|player| tick.pad(player));
        let (value, error) = self.with_interpreter(tick.rom(), |interpreter| {
            interpreter.with_runner(memory, tick, pads, |runner, tick| runner.evaluate(game, tick, line))
        });
        match error {
            Some(error) => Err(error),
            None => Ok(describe(&value.unwrap_or_default())),
        }
    }
}

fn describe(value: &Dynamic) -> String {
    match value.read_lock::<ActorRef>().as_deref() {
        Some(ActorRef { handle: Some(actor), .. }) => format!("actor {}", actor.index()),
        Some(ActorRef { handle: None, .. }) => "nobody".into(),
        None => spelt_out(value).to_string(),
    }
}

impl Interpreter {
    /// Lends `memory` to the scripts while `work` runs them. It also gives the error that stopped them, if one did.
    fn with_runner<T>(
        &mut self,
        memory: &mut Memory,
        tick: &mut Tick,
        pads: [Pad; Input::MAX_PLAYERS],
        work: impl FnOnce(&mut Runner, &mut Tick) -> T,
    ) -> (T, Option<RuntimeError>) {
        self.shared.refill_budget();
        let mut context = self.shared.lock();
        std::mem::swap(&mut context.memory, memory);
        context.rom = Some(tick.rom().clone());
        context.pads = pads;
        context.pointer = tick.pointer();
        context.drawing = false;
        drop(context);

        let mut runner = Runner::new(self);
        let result = work(&mut runner, tick);
        let Runner { error, time, .. } = runner;
        self.stopwatch.time += time;

        let mut context = self.shared.lock();
        std::mem::swap(&mut context.memory, memory);
        context.rom = None;
        (result, error)
    }
}
