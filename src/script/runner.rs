//! Calls scripts at the right moments of a tick, and carries out what they order.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rhai::{CallFnOptions, Dynamic, EvalAltResult, Scope};

use super::actors::dress;
use super::api::Answer;
use super::compile::explain;
use super::context::Order;
use super::memory::{Memory, Owner, Step};
use super::{CALLBACKS, Callback, Interpreter, Stopwatch, sandbox};
use crate::console::Tick;
use crate::kit::vocabulary::Kind;
use crate::kit::{Platformer, Request, Rules};
use crate::math::{Name, Vec2};
use crate::rom::{Rom, Scripts};
use crate::world::Handle;

/// What a call costs of the budget before it has done anything, and what an order does.
const CALL_WORK: usize = 20;
const ORDER_WORK: usize = 50;
/// How many calls may be set off by one another's orders.
const MAX_CHAIN: usize = 8;

struct Runner<'a> {
    interpreter: &'a Interpreter,
    scripts: &'a Scripts,
    scope: Scope<'static>,
    chain: usize,
    failure: Option<String>,
    clock: Option<fn() -> Duration>,
    time: Duration,
}

/// A level at its start, with the actors of scripted classes made as their scripts say.
pub(crate) fn start_level(rom: &Rom) -> Platformer {
    let Some(scripts) = &rom.project().scripts else { return Platformer::new(rom) };
    Platformer::with_actors(rom, |spawn| {
        let class = scripts.classes.get(&spawn.class).copied();
        let mut actor =
            Platformer::placed_actor(rom, spawn, class.and_then(|class| class.base).unwrap_or(spawn.class))?;
        class.into_iter().for_each(|class| dress(rom, class, &mut actor, !spawn.rect.is_empty()));
        Some(actor)
    })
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
        let scripts = rom.project().scripts.clone().unwrap_or_default();
        kept.take_if(|interpreter| !Arc::ptr_eq(&interpreter.scripts, &scripts));
        work(kept.get_or_insert_with(|| Interpreter::new(scripts, rom.rules())))
    }

    /// The time in scripts since this was last asked. It is measured from now on if there is a `clock`.
    pub(crate) fn lap(&self, clock: Option<fn() -> Duration>) -> Duration {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(interpreter) = &mut *kept else { return Duration::ZERO };
        std::mem::replace(&mut interpreter.stopwatch, Stopwatch { clock, time: Duration::ZERO }).time
    }

    /// Runs a tick of the level with its scripts.
    pub(crate) fn update(&self, game: &mut Platformer, memory: &mut Memory, tick: &mut Tick) {
        self.with_interpreter(tick.rom(), |interpreter| interpreter.update(game, memory, tick));
    }

    /// Runs a line that someone has typed, and gives its value. It works in a game that has no scripts, too.
    pub(crate) fn evaluate(
        &self,
        game: &mut Platformer,
        memory: &mut Memory,
        tick: &mut Tick,
        line: &str,
    ) -> Result<String, String> {
        self.with_interpreter(tick.rom(), |interpreter| interpreter.evaluate(game, memory, tick, line))
    }
}

impl Interpreter {
    /// Lends `memory` to the scripts while `work` runs them.
    fn session<T>(
        &mut self,
        memory: &mut Memory,
        tick: &mut Tick,
        work: impl FnOnce(&mut Runner, &mut Tick) -> T,
    ) -> T {
        self.shared.budget.store(sandbox::BUDGET, Relaxed);
        let lend = |memory: &mut Memory, rom: Option<Rom>, pads| {
            let context = &mut *self.shared.lock();
            std::mem::swap(&mut context.memory, memory);
            (context.rom, context.pads, context.drawing) = (rom, pads, false);
        };
        lend(memory, Some(tick.rom().clone()), [tick.pad(0), tick.pad(1)]);
        let mut runner = Runner {
            interpreter: self,
            scripts: &self.scripts,
            scope: Scope::new(),
            chain: 0,
            failure: None,
            clock: self.stopwatch.clock,
            time: Duration::ZERO,
        };
        let result = work(&mut runner, tick);
        lend(memory, None, Default::default());
        let Runner { failure, time, .. } = runner;
        memory.failure = failure;
        self.stopwatch.time += time;
        result
    }

    fn update(&mut self, game: &mut Platformer, memory: &mut Memory, tick: &mut Tick) {
        self.session(memory, tick, |runner, tick| {
            game.update_with(tick, runner);
            // What these emit in turn is not announced, so that two scripts cannot keep each other going.
            for index in 0..tick.events().len() {
                let name = tick.events()[index];
                for owner in [Owner::Level, Owner::Game] {
                    runner.callback(game, tick, owner, Callback::Event, Some(name.answer()));
                }
            }
            if !tick.is_unseen() {
                runner.draw(game, tick);
            }
        });
        memory.forget(|actor| game.world().get(actor).is_none());
    }

    /// Runs a line that someone has typed, and gives its value.
    fn evaluate(
        &mut self,
        game: &mut Platformer,
        memory: &mut Memory,
        tick: &mut Tick,
        line: &str,
    ) -> Result<String, String> {
        let (value, failure) = self.session(memory, tick, |runner, tick| {
            let script = runner.script(game, tick, Owner::Level).or(runner.scripts.game).unwrap_or(usize::MAX);
            let engine = &runner.interpreter.engine;
            let value =
                runner.run(game, tick, Owner::Level, script, |scope| engine.eval_with_scope::<Dynamic>(scope, line));
            (value, runner.failure.take())
        });
        let shown = |value: Dynamic| match value.read_lock::<super::actors::ActorRef>().map(|actor| actor.0) {
            Some(actor) => actor.map_or("nobody".into(), |actor| format!("actor {}", actor.index())),
            None => value.to_string(),
        };
        failure.map_or(Ok(value.map(shown).unwrap_or_default()), Err)
    }
}

impl Runner<'_> {
    fn script(&self, game: &Platformer, tick: &Tick, owner: Owner) -> Option<usize> {
        match owner {
            Owner::Actor(actor) => self.scripts.classes.get(&game.world().get(actor)?.class).map(|class| class.script),
            Owner::Level => self.scripts.levels.get(&tick.rom().level_number()).copied(),
            Owner::Game => self.scripts.game,
        }
    }

    /// Lends the platformer and the random numbers to the context for one piece of script, and then obeys its orders.
    fn run(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        owner: Owner,
        script: usize,
        work: impl FnOnce(&mut Scope<'static>) -> Result<Dynamic, Box<EvalAltResult>>,
    ) -> Option<Dynamic> {
        if self.failure.is_some() {
            return None;
        }
        let shared = &*self.interpreter.shared;
        let mut trade = || {
            let context = &mut *shared.lock();
            context.memory.hero = game
                .player(0)
                .and_then(|hero| game.world().get(hero))
                .map_or(context.memory.hero, |hero| hero.body.rect);
            std::mem::swap(&mut context.game, game);
            std::mem::swap(&mut context.rng, tick.rng());
            (context.owner, context.script) = (owner, script);
            std::mem::take(&mut context.orders)
        };
        trade();
        let started = self.clock.map(|clock| clock());
        let result = match self.chain {
            MAX_CHAIN => Err("scripts set one another off without end".into()),
            _ if !shared.spend(CALL_WORK) => {
                Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, rhai::Position::NONE).into())
            }
            _ => work(&mut self.scope),
        };
        self.time +=
            self.clock.zip(started).map(|(clock, started)| clock().saturating_sub(started)).unwrap_or_default();
        let orders = trade();
        self.scope.clear();
        let value = result.map_err(|error| explain(*error)).map_err(|mistake| {
            let place = self
                .scripts
                .all
                .get(script)
                .map(|script| format!("{}:{}:{}: ", script.file, mistake.line, mistake.column));
            self.failure = Some(place.unwrap_or_default() + mistake.message.as_str());
        });
        self.chain += 1;
        for order in orders.into_iter().filter(|_| value.is_ok()).take_while(|_| shared.spend(ORDER_WORK)) {
            match order {
                Order::Kit(request) => game.perform(tick, self, request),
                Order::Remove(actor) => game.world_mut().remove(actor),
                Order::Start(actor) => self.start(game, tick, Owner::Actor(actor)),
                Order::Sound(name) => tick.sound(name),
                Order::Music(name) => game.perform(tick, self, Request::Music(name)),
                Order::Emit(name) if tick.events().contains(&name) => {}
                Order::Emit(name) => tick.emit(name),
                Order::Rumble(player, strength, ticks) => tick.rumble(player, strength, ticks),
                Order::Log(line) => tick.log(line),
            }
        }
        self.chain -= 1;
        value.ok()
    }

    fn call(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        owner: Owner,
        script: usize,
        name: &str,
        arguments: [Option<Dynamic>; 2],
    ) -> Option<Dynamic> {
        let (engine, ast, options) =
            (&self.interpreter.engine, &self.scripts.all[script].ast, CallFnOptions::new().eval_ast(false));
        self.run(game, tick, owner, script, |scope| match arguments {
            [Some(first), Some(second)] => engine.call_fn_with_options(options, scope, ast, name, (first, second)),
            [Some(only), None] | [None, Some(only)] => engine.call_fn_with_options(options, scope, ast, name, (only,)),
            [None, None] => engine.call_fn_with_options(options, scope, ast, name, ()),
        })
    }

    fn callback(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        owner: Owner,
        callback: Callback,
        argument: Option<Dynamic>,
    ) -> Option<Dynamic> {
        let script =
            self.script(game, tick, owner).filter(|&script| self.scripts.all[script].has[callback as usize])?;
        if !matches!(callback, Callback::Start | Callback::Tick) {
            self.start(game, tick, owner);
        }
        self.call(game, tick, owner, script, CALLBACKS[callback as usize].0, [me(owner), argument])
    }

    fn start(&mut self, game: &mut Platformer, tick: &mut Tick, owner: Owner) {
        if self.script(game, tick, owner).is_none() {
            return;
        }
        let mut context = self.interpreter.shared.lock();
        if !std::mem::replace(&mut context.memory.mind(owner).started, true) {
            let drawing = std::mem::take(&mut context.drawing);
            drop(context);
            self.callback(game, tick, owner, Callback::Start, None);
            self.interpreter.shared.lock().drawing = drawing;
        }
    }

    /// One tick of whatever has a script.
    fn live(&mut self, game: &mut Platformer, tick: &mut Tick, owner: Owner) -> Option<()> {
        let (script, shared) = (self.script(game, tick, owner)?, &*self.interpreter.shared);
        self.start(game, tick, owner);
        self.callback(game, tick, owner, Callback::Tick, None);
        let count = {
            let context = &mut *shared.lock();
            let mind = context.memory.mind(owner);
            (mind.age, mind.sequence.wait) = (mind.age.saturating_add(1), mind.sequence.wait.saturating_sub(1));
            if mind.sequence.wait == 0 { mind.sequence.steps.len() } else { 0 }
        };
        // A cycle with no wait in it goes round once a tick.
        for _ in 0..count {
            self.script(game, tick, owner)?;
            let mut context = shared.lock();
            let sequence = &mut context.memory.mind(owner).sequence;
            sequence.next = if sequence.repeats && sequence.next >= sequence.steps.len() { 0 } else { sequence.next };
            let Some(step) = sequence.steps.get(sequence.next).cloned().filter(|_| sequence.wait == 0) else { break };
            let edition = sequence.edition;
            (sequence.next, sequence.wait) = (sequence.next + 1, if let Step::Wait(ticks) = step { ticks } else { 0 });
            drop(context);
            match step {
                Step::Wait(_) => {}
                Step::Say(text) => {
                    game.perform(tick, self, Request::Say(text));
                    break;
                }
                Step::Call(function) | Step::Until(function) => {
                    let (name, arguments) = self.scripts.all[script].functions.get(function)?;
                    let arguments = [(*arguments == 1).then(|| me(owner).unwrap_or_default()), None];
                    let done = self.call(game, tick, owner, script, name, arguments)?.as_bool() == Ok(true);
                    let mut context = shared.lock();
                    let sequence = &mut context.memory.mind(owner).sequence;
                    if matches!(step, Step::Until(_)) && !done && sequence.edition == edition {
                        sequence.next -= 1;
                        break;
                    }
                }
            }
        }
        Some(())
    }

    fn draw(&mut self, game: &mut Platformer, tick: &mut Tick) {
        {
            let context = &mut *self.interpreter.shared.lock();
            context.memory.shapes.clear();
            context.drawing = true;
        }
        self.callback(game, tick, Owner::Game, Callback::Draw, None);
        self.callback(game, tick, Owner::Level, Callback::Draw, None);
        if self.scripts.classes.values().any(|class| self.scripts.all[class.script].has[Callback::Draw as usize]) {
            let awake: Vec<_> = game.world().awake().map(|(actor, _)| actor).collect();
            awake
                .into_iter()
                .for_each(|actor| _ = self.callback(game, tick, Owner::Actor(actor), Callback::Draw, None));
        }
    }
}

fn me(owner: Owner) -> Option<Dynamic> {
    if let Owner::Actor(actor) = owner { Some(actor.answer()) } else { None }
}

impl Rules for Runner<'_> {
    fn tick(&mut self, game: &mut Platformer, tick: &mut Tick) {
        self.live(game, tick, Owner::Game);
        self.live(game, tick, Owner::Level);
    }

    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {
        let moves = |game: &Platformer| {
            let own = game.world().get(actor).filter(|own| own.data.kind == Kind::Custom && own.attachment.is_none());
            own.is_some_and(|own| !own.body.floats || own.body.velocity != Vec2::ZERO)
        };
        if self.live(game, tick, Owner::Actor(actor)).is_some() && moves(game) {
            game.perform(tick, self, Request::Move(actor));
        }
    }

    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        let listens = self
            .script(game, tick, Owner::Actor(actor))
            .is_some_and(|script| self.scripts.all[script].has[Callback::Touch as usize]);
        let answer = (listens && game.world().get(other).is_some())
            .then(|| self.callback(game, tick, Owner::Actor(actor), Callback::Touch, Some(other.answer())));
        answer.flatten().is_none_or(|answer| answer.as_bool() != Ok(false))
    }

    fn event(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, name: Name, _: Option<Handle>) {
        self.callback(game, tick, Owner::Actor(actor), Callback::Event, Some(name.answer()));
    }
}
