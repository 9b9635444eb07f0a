//! An engine that cannot reach files, the network or the clock, run for long, or take much memory.
//!
//! It starts with nothing but arithmetic and ranges, so there is no `sleep` or `timestamp`, and every other function is one
//! of ours. Rhai's own limits are on single values and miss growth through an index. But a value can only grow through a
//! variable or a field, so each use of one is weighed and charged to the tick's budget, which bounds time and memory alike.

use std::sync::Arc;

use rhai::module_resolvers::DummyModuleResolver;
use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{Dynamic, Engine, FnPtr};

use super::actors::ActorRef;
use super::arrays::share_arrays;
use super::calls::ENTRY_LEVELS;
use super::context::{Context, Deferred, Shared};
use super::data::{HEAVIEST_COPIED, weigh};
use super::fields::Store;
use super::limits::MAX_WEIGHT;
use super::texts::MAX_TEXT_BYTES;
use crate::rules::RulesVersion;

const PRINT_WORK: usize = 100;
const MAX_PRINTED_CHARACTERS: usize = 1000;

pub(super) fn engine(shared: &Arc<Shared>) -> Engine {
    let mut engine = Engine::new_raw();
    for package in [
        ArithmeticPackage::new().as_shared_module(),
        LogicPackage::new().as_shared_module(),
        BasicIteratorPackage::new().as_shared_module(),
        BasicStringPackage::new().as_shared_module(),
    ] {
        engine.register_global_module(package);
    }
    // `this` and curried functions would hold values out of sight, and `**` differs from one platform to another.
    for symbol in ["eval", "this", "curry", "call", "Fn", "**", "**=", "export", "is_shared"] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_module_resolver(DummyModuleResolver)
        .set_max_call_levels(16 + ENTRY_LEVELS)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_functions(1024)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_WEIGHT)
        .set_max_map_size(MAX_WEIGHT);

    // Rhai calls this at every operation, and stops the script if it gives a value.
    let own = shared.clone();
    engine.on_progress(move |_| if own.spend(1) { None } else { Some(Dynamic::UNIT) });

    let own = shared.clone();
    engine.on_print(move |text| {
        own.spend(PRINT_WORK);
        let printable = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        own.lock().deferred.push(Deferred::Log(printable.take(MAX_PRINTED_CHARACTERS).collect()));
    });

    // Rhai calls this at every use of a variable. With `None`, it goes on to look in the script's own scope.
    let own = shared.clone();
    #[expect(deprecated, reason = "Rhai marks the functions that it may still change in this way")]
    engine.on_var(move |name, _, mut context| {
        let Some(local) = context.scope().get(name) else {
            // A shared file has its place among the scripts for its source.
            let shared_file = context.source().and_then(|source| source.parse().ok());
            let running = own.lock();
            let script = shared_file.unwrap_or(running.script);
            return Ok(global(&own, &running, script, name).or_else(|| stand_in(&running, script, name)));
        };
        // A closure is about to take this variable. It gets a copy, since one that shared it could come to hold itself,
        // and never be freed.
        if local.is_shared()
            && let Some(local) = context.scope_mut().get_mut(name)
        {
            *local = local.flatten_clone();
        }
        let Some(local) = context.scope().get(name) else { return Ok(None) };
        if local.is_int() || local.is_float() || local.is::<ActorRef>() {
            return Ok(None);
        }
        let work = weigh(local)?.copy_work();
        own.spend(work);
        if 2 * work > HEAVIEST_COPIED
            && let Some(local) = context.scope_mut().get_mut(name)
        {
            share_arrays(local);
        }
        Ok(None)
    });
    engine
}

/// The value of a name that every function of a script can see: one of its constants or functions, or one of our names.
pub(super) fn global(shared: &Shared, context: &Context, script: usize, name: &str) -> Option<Dynamic> {
    let script = context.scripts.all.get(script);
    if let Some((value, work)) = script.and_then(|script| script.constants.get(name)) {
        shared.spend(*work);
        return Some(value.clone());
    }
    let is_later = context.scripts.vocabulary.includes(RulesVersion::TWO);
    match name {
        "hero" => Some(context.hero_of(context.own_player())),
        "hero1" if is_later => Some(context.hero_of(0)),
        "hero2" => Some(context.hero_of(1)),
        "hero3" if is_later => Some(context.hero_of(2)),
        "hero4" if is_later => Some(context.hero_of(3)),
        "level" => Some(Dynamic::from(Store::Level)),
        "game" => Some(Dynamic::from(Store::Game)),
        "saved" => Some(Dynamic::from(Store::Saved)),
        "screen" if is_later => Some(Dynamic::from(Store::Screen)),
        _ if script?.functions.iter().any(|function| function.name == name) => FnPtr::new(name).ok().map(Dynamic::from),
        _ => None,
    }
}

/// Under rules 1 a closure took nothing from around it, so it could name a variable that does not exist as long as it
/// never came to use it. Such a closure must still be made.
fn stand_in(context: &Context, script: usize, name: &str) -> Option<Dynamic> {
    let functions = &context.scripts.all.get(script)?.functions;
    let is_captured =
        functions.iter().any(|function| function.parameters[..function.captured].iter().any(|own| own == name));
    (is_captured && !context.scripts.vocabulary.includes(RulesVersion::TWO)).then_some(Dynamic::UNIT)
}
