//! Calls scripts at the right moments of a tick, and carries out what they leave to be done.

use std::time::Duration;

use rhai::{Dynamic, EvalAltResult, Position};

use super::context::{Deferred, NO_SCRIPT};
use super::convert::ToScript;
use super::error::{Diagnostic, RhaiResult, RuntimeError, ScriptError};
use super::memory::Owner;
use super::runtime::placed_actor;
use super::spending::Spending;
use super::{Callback, Interpreter};
use crate::console::Tick;
use crate::kit::vocabulary::Kind;
use crate::kit::{Platformer, Request, Role, Rules};
use crate::level::Spawn;
use crate::math::{Fx, Name, Vec2};
use crate::rom::{Rom, Scripts};
use crate::world::{Actor, Handle};

/// What a call costs of the budget before it has done anything.
const CALL_WORK: usize = 12;
/// What each deferred action costs.
const DEFERRED_WORK: usize = 50;
/// What a script leaves to be done may call another script. Such a chain may be this long.
const MAX_CHAIN: usize = 8;

/// A pickup that has been thrown loses this much speed on each tick on the ground, in pixels a tick.
const GROUND_FRICTION: Fx = Fx::ratio(1, 8);

/// One script, and on whose behalf it runs.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub owner: Owner,
    pub script: usize,
}

impl Caller {
    /// The argument `me`, which only an actor's script has.
    pub(super) fn me(self) -> Option<Dynamic> {
        if let Owner::Actor(actor) = self.owner { Some(actor.to_script()) } else { None }
    }
}

/// Runs the scripts for one tick. To the kit, it is a set of [`Rules`].
pub(super) struct Runner<'a> {
    pub interpreter: &'a Interpreter,
    pub scripts: &'a Scripts,
    chain_length: usize,
    spending: Spending<'a>,
    /// After an error, no more scripts run.
    pub error: Option<RuntimeError>,
    /// The time in scripts, while the profiler is measuring it.
    pub time: Duration,
}

impl<'a> Runner<'a> {
    pub(super) fn new(interpreter: &'a Interpreter) -> Self {
        let scripts = &interpreter.scripts;
        Self { interpreter, scripts, chain_length: 0, spending: Spending::default(), error: None, time: Duration::ZERO }
    }

    pub(super) fn update(&mut self, game: &mut Platformer, tick: &mut Tick) {
        let room_before = room(game, tick);
        let others_before = other_rooms(game, tick);
        game.update_with(tick, self);
        self.follow_answers(game, tick);
        self.announce_changes_of_room(game, tick, room_before, others_before);
        // What these calls emit in turn is not announced, so that two scripts cannot keep each other going.
        for index in 0..tick.events().len() {
            let name = tick.events()[index];
            for owner in [room(game, tick), Owner::Game] {
                self.callback(game, tick, owner, Callback::Event, Some(name.to_script()));
            }
            for owner in other_rooms(game, tick).into_iter().flatten().filter(|_| name != ENTER) {
                self.callback(game, tick, owner, Callback::Event, Some(name.to_script()));
            }
        }
        if !tick.is_unseen() {
            self.draw(game, tick);
        }
    }

    /// Tells each map's script when the last hero has left it, and when one from another screen is the first to come. The
    /// kit itself announces where the first screen goes.
    fn announce_changes_of_room(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        before: Owner,
        others_before: Rooms,
    ) {
        let now = room(game, tick);
        let others_now = other_rooms(game, tick);
        for owner in others_before.into_iter().flatten().chain([before]) {
            if owner != now && !others_now.contains(&Some(owner)) {
                self.callback(game, tick, owner, Callback::Event, Some(Name::new("leave").to_script()));
            }
        }
        for owner in others_now.into_iter().flatten() {
            if owner != before && !others_before.contains(&Some(owner)) {
                self.callback(game, tick, owner, Callback::Event, Some(ENTER.to_script()));
            }
        }
    }

    /// Runs a typed line as if it were in the level's script, or else in the game's.
    pub(super) fn evaluate(&mut self, game: &mut Platformer, tick: &mut Tick, line: &str) -> Option<Dynamic> {
        let level_script = self.caller(game, tick, room(game, tick)).map(|caller| caller.script);
        let script = level_script.or(self.scripts.game).unwrap_or(NO_SCRIPT);
        let engine = &self.interpreter.engine;
        self.run(game, tick, Caller { owner: Owner::Level, script }, "", || engine.eval(line))
    }

    /// Finds an owner's script, if it has one and still exists.
    pub(super) fn caller(&self, game: &Platformer, tick: &Tick, owner: Owner) -> Option<Caller> {
        let script = match owner {
            Owner::Actor(actor) => self.scripts.classes.get(&game.world().get(actor)?.class)?.script,
            Owner::Level => *self.scripts.levels.get(&tick.rom().level_number())?,
            Owner::Map(area) => *self.scripts.maps.get(&(tick.rom().level_number(), area))?,
            Owner::Game => self.scripts.game?,
            Owner::Screen => *self.scripts.screens.get(&self.interpreter.shared.lock().facts.screen)?,
        };
        Some(Caller { owner, script })
    }

    fn defines(&self, script: usize, callback: Callback) -> bool {
        self.scripts.all[script].has[callback as usize]
    }

    /// Swaps the platformer and the random numbers with the context's. Doing it once lends them, and twice takes them
    /// back. It gives what scripts have left to be done.
    fn swap_with_context(&self, game: &mut Platformer, tick: &mut Tick, caller: Caller) -> Vec<Deferred> {
        let context = &mut *self.interpreter.shared.lock();
        if let Some(hero) = game.player(0)
            && let Some(hero) = game.world().get(hero)
        {
            context.memory.hero = hero.body.rect;
        }
        std::mem::swap(&mut context.game, game);
        std::mem::swap(&mut context.rng, tick.rng());
        context.owner = caller.owner;
        context.script = caller.script;
        std::mem::take(&mut context.deferred)
    }

    /// Runs one piece of script, and then does what it has left to be done.
    pub(super) fn run(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        caller: Caller,
        function: &'a str,
        work: impl FnOnce() -> RhaiResult<Dynamic>,
    ) -> Option<Dynamic> {
        if self.error.is_some() {
            return None;
        }
        self.swap_with_context(game, tick, caller);
        let clock = self.interpreter.stopwatch.clock.unwrap_or(|| Duration::ZERO);
        let started = clock();
        let budget = self.interpreter.shared.budget_left();
        let result = if self.chain_length == MAX_CHAIN {
            Err(ScriptError::EndlessChain.into())
        } else if !self.interpreter.shared.spend(CALL_WORK) {
            Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
        } else {
            work()
        };
        self.time += clock().saturating_sub(started);
        self.spending.add(caller.script, function, budget - self.interpreter.shared.budget_left());
        let deferred = self.swap_with_context(game, tick, caller);

        match result {
            Ok(value) => {
                self.carry_out(game, tick, deferred);
                Some(value)
            }
            Err(error) => {
                self.error = Some(self.explain(caller, *error));
                None
            }
        }
    }

    /// The function that was running when the budget ran out need not be the one that has spent it.
    fn explain(&self, caller: Caller, error: EvalAltResult) -> RuntimeError {
        let is_out_of_budget = matches!(error.unwrap_inner(), EvalAltResult::ErrorTerminated(..));
        let stopped_at = Diagnostic::explain(error);
        let (script, diagnostic) = match self.spending.blame(self.scripts).filter(|_| is_out_of_budget) {
            // In a loop that never ends, the place where it was stopped is the more exact.
            Some((script, blamed)) if script == caller.script && stopped_at.line >= blamed.line => {
                (script, Diagnostic { message: blamed.message, ..stopped_at })
            }
            Some(blamed) => blamed,
            None => (stopped_at.shared_file.unwrap_or(caller.script), stopped_at),
        };
        RuntimeError { file: self.scripts.all.get(script).map(|script| script.file.clone()), diagnostic }
    }

    fn carry_out(&mut self, game: &mut Platformer, tick: &mut Tick, deferred: Vec<Deferred>) {
        self.chain_length += 1;
        for action in deferred {
            if !self.interpreter.shared.spend(DEFERRED_WORK) {
                break;
            }
            match action {
                Deferred::Kit(request) => game.perform(tick, self, request),
                Deferred::Remove(actor) => game.world_mut().remove(actor),
                Deferred::Start(actor) => self.start_once(game, tick, Owner::Actor(actor)),
                Deferred::Sound(name) => tick.sound(name),
                Deferred::Music(name) => game.perform(tick, self, Request::Music(name)),
                Deferred::Emit(name) if tick.events().contains(&name) => {}
                Deferred::Emit(name) => tick.emit(name),
                Deferred::Rumble(player, strength, ticks) => tick.rumble(player, strength, ticks),
                Deferred::Log(line) => tick.log(line),
            }
        }
        self.chain_length -= 1;
    }

    /// Calls a function of a script with those of the arguments that are there.
    fn call(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        caller: Caller,
        name: &'a str,
        arguments: [Option<Dynamic>; 2],
    ) -> Option<Dynamic> {
        let engine = &self.interpreter.engine;
        let entry = &self.interpreter.entries[caller.script];
        self.run(game, tick, caller, name, || {
            let mut entry = entry.borrow_mut();
            match arguments {
                [Some(mut first), Some(mut second)] => entry.call(engine, name, &mut [&mut first, &mut second]),
                [Some(mut only), None] | [None, Some(mut only)] => entry.call(engine, name, &mut [&mut only]),
                [None, None] => entry.call(engine, name, &mut []),
            }
        })
    }

    /// Calls one of an owner's callbacks, if it has that one, and gives what it returns.
    fn callback(
        &mut self,
        game: &mut Platformer,
        tick: &mut Tick,
        owner: Owner,
        callback: Callback,
        argument: Option<Dynamic>,
    ) -> Option<Dynamic> {
        let caller = self.caller(game, tick, owner)?;
        if !self.defines(caller.script, callback) {
            return None;
        }
        // An actor can be touched, or sent an event, before it has had its first turn.
        if !matches!(callback, Callback::Start | Callback::Tick) {
            self.start_once(game, tick, owner);
        }
        self.call(game, tick, caller, callback.name(), [caller.me(), argument])
    }

    /// Calls `on_start`, unless that has been done.
    fn start_once(&mut self, game: &mut Platformer, tick: &mut Tick, owner: Owner) {
        if self.caller(game, tick, owner).is_none() {
            return;
        }
        let mut context = self.interpreter.shared.lock();
        let state = context.memory.state_of(owner);
        if state.started {
            return;
        }
        state.started = true;
        let was_drawing = std::mem::take(&mut context.drawing);
        drop(context);
        self.callback(game, tick, owner, Callback::Start, None);
        self.interpreter.shared.lock().drawing = was_drawing;
    }

    /// Runs an owner's `on_tick` and its sequence, and says whether it has a script that is still running.
    fn take_turn(&mut self, game: &mut Platformer, tick: &mut Tick, owner: Owner) -> bool {
        let Some(caller) = self.caller(game, tick, owner) else { return false };
        self.start_once(game, tick, owner);
        if let Owner::Actor(actor) = owner
            && self.defines(caller.script, Callback::Frame)
        {
            self.announce_frame(game, tick, actor);
        }
        self.callback(game, tick, owner, Callback::Tick, None);

        let mut context = self.interpreter.shared.lock();
        let state = context.memory.state_of(owner);
        state.age = state.age.saturating_add(1);
        let has_steps = !state.sequence.steps.is_empty();
        drop(context);
        !has_steps || self.run_sequence(game, tick, caller)
    }

    /// Calls an actor's `on_frame` if its animation has reached another frame since that was last done.
    fn announce_frame(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {
        let Some(look) = game.world().get(actor).map(|actor| actor.look) else { return };
        let Some(picture) = look.picture else { return };
        let frame = tick.rom().animation_frame(picture, look.age);
        let owner = Owner::Actor(actor);
        let before = self.interpreter.shared.lock().memory.state_of(owner).frame.replace((picture, frame));
        if before != Some((picture, frame)) {
            self.callback(game, tick, owner, Callback::Frame, Some((frame as i64).into()));
        }
    }

    /// Runs a tick of the script that stands in for a stock screen. It has a list of shapes of its own.
    pub(super) fn update_screen(&mut self, game: &mut Platformer, tick: &mut Tick) {
        if game.is_reading() {
            game.update_reading(tick);
        } else {
            self.take_turn(game, tick, Owner::Screen);
        }
        self.follow_answers(game, tick);
        for index in 0..tick.events().len() {
            let name = tick.events()[index];
            self.callback(game, tick, Owner::Screen, Callback::Event, Some(name.to_script()));
        }
        if tick.is_unseen() {
            return;
        }
        let shared = &self.interpreter.shared;
        let of_level = std::mem::take(&mut shared.lock().memory.shapes);
        shared.lock().drawing = true;
        self.callback(game, tick, Owner::Screen, Callback::Draw, None);
        let memory = &mut shared.lock().memory;
        memory.screen_shapes = std::mem::replace(&mut memory.shapes, of_level);
    }

    /// Moves an actor of a stock class that would stay where it is, if a script has thrown it.
    fn move_inert(&mut self, game: &mut Platformer, tick: &mut Tick, handle: Handle) {
        use Kind::{
            Checkpoint, Coin, Goal, Heart, Key, Light, Savepoint, Sign, Spawner, Spring, Switch, Trigger, Upgrade,
        };
        let Some(actor) = game.world().get(handle).filter(|actor| actor.attachment.is_none()) else { return };
        let kinds =
            [Coin, Heart, Key, Upgrade, Sign, Spring, Switch, Trigger, Checkpoint, Savepoint, Goal, Spawner, Light];
        if !(actor.body.collides || actor.body.velocity != Vec2::ZERO) || !kinds.contains(&actor.data.kind) {
            return;
        }
        // It falls only once it has been given `gravity`, which makes it collide too.
        if actor.body.collides {
            game.perform(tick, self, Request::Move(handle));
            // Nothing else would stop a dropped coin from sliding for ever.
            if let Some(actor) = game.world_mut().get_mut(handle).filter(|actor| actor.body.contacts.ground) {
                actor.body.velocity.x = actor.body.velocity.x.approach(Fx::ZERO, GROUND_FRICTION);
            }
        } else {
            game.world_mut().advance(tick.rom().level(), handle);
        }
    }

    /// Calls every `on_draw`. They only list shapes, which the scene is given later.
    pub(super) fn draw(&mut self, game: &mut Platformer, tick: &mut Tick) {
        let mut context = self.interpreter.shared.lock();
        context.memory.shapes.clear();
        context.drawing = true;
        drop(context);

        self.callback(game, tick, Owner::Game, Callback::Draw, None);
        self.callback(game, tick, room(game, tick), Callback::Draw, None);
        if self.scripts.classes.values().any(|class| self.defines(class.script, Callback::Draw)) {
            let awake: Vec<Handle> = game.world().awake().map(|(actor, _)| actor).collect();
            for actor in awake {
                self.callback(game, tick, Owner::Actor(actor), Callback::Draw, None);
            }
        }
    }
}

/// Returns whose script stands for the level now: that of the map which the hero is in.
fn room(game: &Platformer, tick: &Tick) -> Owner {
    owner_of(game.area(), tick)
}

fn owner_of(area: usize, tick: &Tick) -> Owner {
    if area > 0 && tick.rom().rules().treats_maps_as_rooms() { Owner::Map(area) } else { Owner::Level }
}

const ENTER: Name = Name::new("enter");

/// For each screen, its map, unless that is an earlier screen's too.
type Rooms = [Option<Owner>; crate::input::Input::MAX_PLAYERS];

/// Returns whose scripts stand for the other maps that heroes are in.
fn other_rooms(game: &Platformer, tick: &Tick) -> Rooms {
    game.other_areas().map(|area| Some(owner_of(area?, tick)).filter(|&owner| owner != room(game, tick)))
}

/// Whether an actor is to be moved by its velocity. A stock class moves itself, and an attached actor is carried.
fn needs_moving(game: &Platformer, actor: Handle) -> bool {
    let Some(actor) = game.world().get(actor) else { return false };
    let is_free = actor.data.kind == Kind::Custom && actor.attachment.is_none();
    is_free && (!actor.body.floats || actor.body.velocity != Vec2::ZERO)
}

impl Rules for Runner<'_> {
    fn tick(&mut self, game: &mut Platformer, tick: &mut Tick) {
        let pauser = self.interpreter.shared.lock().memory.pauser.filter(|_| game.is_paused);
        self.take_turn(game, tick, Owner::Game);
        self.take_turn(game, tick, room(game, tick));
        for owner in other_rooms(game, tick).into_iter().flatten() {
            self.start_once(game, tick, owner);
            self.callback(game, tick, owner, Callback::Tick, None);
        }
        self.finish_sequences_of_other_rooms(game, tick, room(game, tick));
        if let Some(actor) = pauser {
            self.take_turn(game, tick, Owner::Actor(actor));
        }
    }

    fn turn(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle) {
        if self.take_turn(game, tick, Owner::Actor(actor)) && needs_moving(game, actor) {
            game.perform(tick, self, Request::Move(actor));
        } else if tick.rom().rules().moves_inert_actors() {
            self.move_inert(game, tick, actor);
        }
    }

    fn placed_actor(&self, rom: &Rom, spawn: &Spawn) -> Option<Actor<Role>> {
        placed_actor(rom, self.scripts, spawn)
    }

    fn touch(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, other: Handle) -> bool {
        let class_of = |handle| game.world().get(handle).map(|actor| actor.class);
        if !self.scripts.touches.is_empty()
            && let Some((own, others)) = class_of(actor).zip(class_of(other))
            && !(self.scripts.may_touch(own, others) && self.scripts.may_touch(others, own))
        {
            return false;
        }
        // Most actors have no `on_touch`, so that is found out before a value is made for it.
        let Some(caller) = self.caller(game, tick, Owner::Actor(actor)) else { return true };
        if !self.defines(caller.script, Callback::Touch) || game.world().get(other).is_none() {
            return true;
        }
        let answer = self.callback(game, tick, caller.owner, Callback::Touch, Some(other.to_script()));
        // Only a plain `false` cancels the touch, so that an `on_touch` need not return anything.
        answer.is_none_or(|answer| answer.as_bool() != Ok(false))
    }

    fn is_in_crowd(&self, class: Name) -> bool {
        self.scripts.crowd.contains(&class)
    }

    fn event(&mut self, game: &mut Platformer, tick: &mut Tick, actor: Handle, name: Name, _: Option<Handle>) {
        self.callback(game, tick, Owner::Actor(actor), Callback::Event, Some(name.to_script()));
    }
}
