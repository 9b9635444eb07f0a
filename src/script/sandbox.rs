//! An engine that cannot reach files, the network or the clock, run for long, or take much memory.
//!
//! It starts with nothing but arithmetic and ranges, so there is no `sleep` or `timestamp`, and every other function is one
//! of ours. Rhai's own limits are on single values and miss growth through an index. But a value can only grow through a
//! variable or a field, so each use of one is weighed and charged to the tick's budget, which bounds time and memory alike.

use std::sync::Arc;

use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicStringPackage, LogicPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult};

use super::actors::{ActorRef, Store};
use super::context::{Order, Shared};
use super::data::{MAX_DEPTH, MAX_WEIGHT, weigh};

/// The work that all scripts together may do in a tick: some tens of milliseconds.
pub(super) const BUDGET: i64 = 1_000_000;
pub(super) const MAX_TEXT_BYTES: usize = 8192;

pub(super) fn too_large() -> String {
    format!("a value may hold {MAX_WEIGHT} others, {MAX_DEPTH} deep")
}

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
    ["eval", "this", "curry", "call", "Fn", "**", "**="]
        .into_iter()
        .for_each(|symbol| _ = engine.disable_symbol(symbol));
    engine
        .set_max_call_levels(16)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        .set_max_functions(1024)
        .set_max_string_size(16 * MAX_TEXT_BYTES)
        .set_max_array_size(MAX_WEIGHT)
        .set_max_map_size(MAX_WEIGHT);

    let own = shared.clone();
    engine.on_progress(move |_| (!own.spend(1)).then_some(Dynamic::UNIT));
    let own = shared.clone();
    engine.on_print(move |text| {
        own.spend(100);
        own.lock()
            .orders
            .push(Order::Log(text.chars().take(1000).map(|c| if c.is_control() { ' ' } else { c }).collect()));
    });
    let own = shared.clone();
    #[expect(deprecated, reason = "Rhai marks the functions that it may still change in this way")]
    engine.on_var(move |name, _, context| {
        if let Some(local) = context.scope().get(name) {
            let small = local.is_int() || local.is_float() || local.is_variant();
            if !small {
                own.spend(weigh(local).ok_or_else(|| Box::<EvalAltResult>::from(too_large()))? / 2);
            }
            return Ok(None);
        }
        let context = own.lock();
        let constant = context.scripts.all.get(context.script).and_then(|outline| outline.constants.get(name));
        Ok(match (name, constant) {
            (_, Some((value, weight))) => Some(value.clone()).inspect(|_| _ = own.spend(weight / 2)),
            ("hero", _) => Some(Dynamic::from(ActorRef(context.game.player(0)))),
            ("hero2", _) => Some(Dynamic::from(ActorRef(context.game.player(1)))),
            ("level", _) => Some(Dynamic::from(Store::Level)),
            ("game", _) => Some(Dynamic::from(Store::Game)),
            ("saved", _) => Some(Dynamic::from(Store::Saved)),
            _ => None,
        })
    });
    engine
}
