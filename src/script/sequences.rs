//! Runs the steps of sequences.

use std::ops::ControlFlow;

use rhai::Dynamic;

use super::arrays::copy_out;
use super::memory::Owner;
use super::runner::{Caller, Runner};
use super::sandbox::global;
use super::steps::{Closure, Step};
use crate::console::Tick;
use crate::kit::{Platformer, Request};

impl Runner<'_> {
    /// Runs a tick of a sequence, and says whether its script is still running.
    pub(super) fn run_sequence(&mut self, game: &mut Platformer, tick: &mut Tick, caller: Caller) -> bool {
        let mut context = self.interpreter.shared.lock();
        let sequence = &mut context.memory.state_of(caller.owner).sequence;
        sequence.wait = sequence.wait.saturating_sub(1);
        // With this bound, a cycle that has no wait in it goes round once a tick. What follows a line of
        // speech must wait until that has been read.
        let is_free = sequence.wait == 0 && !game.has_speech_waiting();
        let most_steps = if is_free { sequence.steps.len() + sequence.detour.len() } else { 0 };
        drop(context);

        for _ in 0..most_steps {
            match self.run_next_step(game, tick, caller) {
                Some(ControlFlow::Continue(())) => {}
                Some(ControlFlow::Break(())) => break,
                None => return false,
            }
        }
        true
    }

    /// Lets each sequence whose dialogue has just ended go on at once, so that the level does not move between its lines.
    pub(super) fn follow_answers(&mut self, game: &mut Platformer, tick: &mut Tick) {
        for ticket in game.take_ended() {
            let mut context = self.interpreter.shared.lock();
            let mut states = context.memory.states();
            let asker = states.find(|(_, state)| state.sequence.asking.as_ref().is_some_and(|(own, _)| *own == ticket));
            let Some(owner) = asker.map(|(owner, _)| owner) else { continue };
            drop(states);
            context.memory.state_of(owner).sequence.take_answer(game.answer());
            drop(context);
            if let Some(caller) = self.caller(game, tick, owner) {
                self.run_sequence(game, tick, caller);
            }
        }
    }

    /// A cutscene may walk the hero out of its own map, and must still come to its end.
    pub(super) fn finish_sequences_of_other_rooms(&mut self, game: &mut Platformer, tick: &mut Tick, here: Owner) {
        let context = self.interpreter.shared.lock();
        let rooms = context.memory.states().take_while(|(owner, _)| !matches!(owner, Owner::Actor(_)));
        let unfinished = rooms.filter(|(owner, state)| {
            let is_other_room = matches!(owner, Owner::Level | Owner::Map(_)) && *owner != here;
            is_other_room && !state.sequence.repeats && state.sequence.is_under_way()
        });
        let owners: Vec<Owner> = unfinished.map(|(owner, _)| owner).collect();
        drop(context);
        for owner in owners {
            if let Some(caller) = self.caller(game, tick, owner) {
                self.run_sequence(game, tick, caller);
            }
        }
    }

    /// Runs a step of a sequence, and says whether the next may follow on this tick. It gives `None` if the script has
    /// failed or its owner is gone.
    fn run_next_step(&mut self, game: &mut Platformer, tick: &mut Tick, caller: Caller) -> Option<ControlFlow<()>> {
        self.caller(game, tick, caller.owner)?;
        let shared = &self.interpreter.shared;
        let mut context = shared.lock();
        let sequence = &mut context.memory.state_of(caller.owner).sequence;
        let is_detour = !sequence.detour.is_empty();
        let Some(step) = sequence.advance() else { return Some(ControlFlow::Break(())) };
        let edition = sequence.edition;
        drop(context);

        let closure = match step {
            Step::Wait(_) => return Some(ControlFlow::Continue(())),
            Step::Say(text) => {
                game.perform(tick, self, Request::Say(text));
                return Some(ControlFlow::Break(()));
            }
            Step::Talk(dialogue, branches) => {
                let ticket = game.converse(tick, *dialogue);
                shared.lock().memory.state_of(caller.owner).sequence.asking = Some((ticket, branches));
                return Some(ControlFlow::Break(()));
            }
            Step::Call(function) => Closure { file: None, function, values: Vec::new(), is_test: false },
            Step::Until(function) => Closure { file: None, function, values: Vec::new(), is_test: true },
            Step::Closure(closure) => *closure,
        };
        let result = self.call_step(game, tick, caller, &closure)?;

        let mut context = shared.lock();
        let sequence = &mut context.memory.state_of(caller.owner).sequence;
        // A test is tried again on the next tick, unless it has started another sequence.
        if !closure.is_test || result.as_bool() == Ok(true) || sequence.edition != edition {
            return Some(ControlFlow::Continue(()));
        }
        if is_detour {
            sequence.detour.push(Step::Closure(Box::new(closure)));
        } else {
            sequence.next -= 1;
        }
        Some(ControlFlow::Break(()))
    }

    /// Calls a step's function with the values that it has taken, and then `me` if it asks for that.
    fn call_step(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        caller: Caller,
        closure: &Closure,
    ) -> Option<Dynamic> {
        let interpreter = self.interpreter;
        let script = match &closure.file {
            Some(name) => *self.scripts.shared.get(name)?,
            None => caller.script,
        };
        let function = self.scripts.all[script].functions.get(closure.function)?;
        self.run(game, tick, Caller { script, ..caller }, &function.name, || {
            let shared = &interpreter.shared;
            let mut arguments = Vec::new();
            for name in &function.parameters[..function.captured] {
                let own = closure.values.iter().find(|(own, _)| own == name).map(|(_, data)| copy_out(shared, data));
                arguments.push(own.or_else(|| global(shared, &shared.lock(), script, name)).unwrap_or_default());
            }
            if function.parameters.len() > function.captured {
                arguments.push(caller.me().unwrap_or_default());
            }
            let mut arguments: Vec<&mut Dynamic> = arguments.iter_mut().collect();
            interpreter.entries[script].borrow_mut().call(&interpreter.engine, &function.name, &mut arguments)
        })
    }
}
