//! An engine that cannot reach files, the network or the clock, run for long, or take much memory.
//!
//! It starts with nothing but arithmetic and ranges, so there is no `sleep` or `timestamp`, and every other function is one
//! of ours. Rhai's own limits are on single values and miss growth through an index. But a value can only grow through a
//! variable or a field, so each use of one is weighed and charged to the tick's budget, which bounds time and memory alike.

use std::sync::Arc;

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{Dynamic, Engine};

use super::actors::ActorRef;
use super::arrays::share_arrays;
use super::calls::ENTRY_LEVELS;
use super::context::{Deferred, Shared};
use super::data::{HEAVIEST_COPIED, weigh};
use super::fields::Store;
use super::limits::MAX_WEIGHT;

pub(super) const MAX_TEXT_BYTES: usize = 8192;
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
    for symbol in ["eval", "this", "curry", "call", "Fn", "**", "**="] {
        engine.disable_symbol(symbol);
    }
    engine
        .set_max_call_levels(16 + ENTRY_LEVELS)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_functions(1024)
        .set_max_string_size(16 * MAX_TEXT_BYTES)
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
        let Some(local) = context.scope().get(name) else { return Ok(global(&own, name)) };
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

/// The value of a name that every function can see: one of its script's constants, or one of ours.
fn global(shared: &Shared, name: &str) -> Option<Dynamic> {
    let context = shared.lock();
    if let Some(script) = context.scripts.all.get(context.script)
        && let Some((value, work)) = script.constants.get(name)
    {
        shared.spend(*work);
        return Some(value.clone());
    }
    match name {
        "hero" => Some(Dynamic::from(ActorRef(context.game.player(0)))),
        "hero2" => Some(Dynamic::from(ActorRef(context.game.player(1)))),
        "level" => Some(Dynamic::from(Store::Level)),
        "game" => Some(Dynamic::from(Store::Game)),
        "saved" => Some(Dynamic::from(Store::Saved)),
        _ => None,
    }
}
