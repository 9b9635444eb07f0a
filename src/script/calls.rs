//! Calls a script's functions without the cost of setting Rhai up for each call.
//!
//! `Engine::call_fn` starts with empty caches, so every property and function that a script uses is looked up afresh on
//! each call. That would be half of what a small `on_tick` costs.

use std::sync::Arc;

use rhai::{AST, Caches, Dynamic, Engine, EvalContext, GlobalRuntimeState, Module, Scope};

use super::error::RhaiResult;

/// Rhai counts this many levels of calls for entering a script in this way.
pub(super) const ENTRY_LEVELS: usize = 2;

/// What Rhai keeps between the calls of one script. None of it affects what the script does.
pub(super) struct Entry {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

impl Entry {
    pub(super) fn new(engine: &Engine, ast: &AST) -> Self {
        let mut global = engine.new_global_runtime_state();
        global.lib.push(ast.shared_lib().clone());
        Self { global, caches: Caches::new(), scope: Scope::new() }
    }

    /// Lets the script call the functions of a shared file.
    pub(super) fn import(&mut self, alias: &str, module: Arc<Module>) {
        self.global.push_import(alias, module);
    }

    pub(super) fn call(&mut self, engine: &Engine, name: &str, arguments: &mut [&mut Dynamic]) -> RhaiResult<Dynamic> {
        self.scope.clear();
        let mut context = EvalContext::new(engine, &mut self.global, &mut self.caches, &mut self.scope, None);
        context.call_fn_raw(name, false, false, arguments)
    }
}

#[cfg(test)]
#[test]
fn calls_nest_as_deeply_as_they_do_through_the_engine() {
    let mut engine = Engine::new_raw();
    let ast = engine.compile("fn down(n) { if n > 0 { down(n - 1) } }").unwrap();
    for depth in 0..12_i64 {
        engine.set_max_call_levels(8);
        let usual = engine.call_fn::<()>(&mut Scope::new(), &ast, "down", (depth,));
        engine.set_max_call_levels(8 + ENTRY_LEVELS);
        let ours = Entry::new(&engine, &ast).call(&engine, "down", &mut [&mut depth.into()]);
        assert_eq!(ours.is_ok(), usual.is_ok(), "{depth} deep");
    }
}
