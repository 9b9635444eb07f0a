//! Registers the functions that scripts can call, together with their lines of the manual.

use std::sync::Arc;

use rhai::{Dynamic, Engine};

use super::context::Shared;
use super::error::RhaiResult;
use crate::rules::RulesVersion;

/// What any call of one of our functions costs of the budget.
pub(super) const FUNCTION_WORK: usize = 4;

/// The texts go into the manual and into the definitions for editors. A web export is the smaller without them.
pub(super) const fn documented(doc: &'static str) -> &'static str {
    if cfg!(target_family = "wasm") { "" } else { doc }
}

/// A line of the manual. The compiler reads these too, to know which names exist.
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a browser has no use for the texts"))]
pub(super) enum Entry {
    Heading(&'static str),
    Function {
        name: &'static str,
        arguments: &'static [&'static str],
        doc: &'static str,
    },
    Property {
        name: &'static str,
        doc: &'static str,
    },
    /// A field that has a meaning on some actors, and is free for scripts on the others.
    Field {
        name: &'static str,
        doc: &'static str,
    },
}

#[derive(Default)]
pub(super) struct Manual(pub Vec<Entry>);

impl Manual {
    pub(super) fn function_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|entry| if let Entry::Function { name, .. } = entry { Some(*name) } else { None })
    }

    pub(super) fn property_names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter_map(|entry| if let Entry::Property { name, .. } = entry { Some(*name) } else { None })
    }

    pub(super) fn has_property(&self, wanted: &str) -> bool {
        self.0.iter().any(|entry| matches!(entry, Entry::Property { name, .. } if *name == wanted))
    }
}

pub(super) struct Api {
    pub engine: Engine,
    pub shared: Arc<Shared>,
    pub manual: Manual,
    rules: RulesVersion,
}

impl Api {
    pub(super) fn new(engine: Engine, shared: &Arc<Shared>, rules: RulesVersion) -> Self {
        Self { engine, shared: shared.clone(), manual: Manual::default(), rules }
    }

    /// Whether the game has what came with these rules. An older game does not, since it may use the names itself.
    pub(super) fn has(&self, since: RulesVersion) -> bool {
        self.rules.includes(since)
    }

    pub(super) fn heading(&mut self, title: &'static str) {
        self.manual.0.push(Entry::Heading(title));
    }

    pub(super) fn document_function(
        &mut self,
        name: &'static str,
        arguments: &'static [&'static str],
        doc: &'static str,
    ) {
        self.manual.0.push(Entry::Function { name, arguments, doc });
    }

    /// Documents a function and gives it to Rhai.
    ///
    /// Rhai makes much code for each type of closure that it is given. So all functions with one number of arguments
    /// share a closure, which keeps the runtime for browsers small.
    pub(super) fn add_function(
        &mut self,
        name: &'static str,
        arguments: &'static [&'static str],
        doc: &'static str,
        body: fn(&Shared, &[Dynamic]) -> RhaiResult<Dynamic>,
    ) {
        self.document_function(name, arguments, doc);
        let shared = self.shared.clone();
        let engine = &mut self.engine;
        match arguments.len() {
            0 => engine.register_fn(name, move || body(&shared, &[])),
            1 => engine.register_fn(name, move |a| body(&shared, &[a])),
            2 => engine.register_fn(name, move |a, b| body(&shared, &[a, b])),
            3 => engine.register_fn(name, move |a, b, c| body(&shared, &[a, b, c])),
            4 => engine.register_fn(name, move |a, b, c, d| body(&shared, &[a, b, c, d])),
            5 => engine.register_fn(name, move |a, b, c, d, e| body(&shared, &[a, b, c, d, e])),
            6 => engine.register_fn(name, move |a, b, c, d, e, f| body(&shared, &[a, b, c, d, e, f])),
            7 => engine.register_fn(name, move |a, b, c, d, e, f, g| body(&shared, &[a, b, c, d, e, f, g])),
            _ => unreachable!("no function for scripts has more than seven arguments"),
        };
    }

    pub(super) fn document_field(&mut self, name: &'static str, doc: &'static str) {
        self.manual.0.push(Entry::Field { name, doc });
    }

    pub(super) fn document_property(&mut self, name: &'static str, doc: &'static str) {
        self.manual.0.push(Entry::Property { name, doc });
    }
}

/// Defines functions for scripts, each with one line of documentation.
///
/// The first line names the rules that they came with. `|context, shared|` names the
/// [`Context`](super::context::Context) and the budget for their bodies, which may use `?` on a
/// [`ScriptError`](super::error::ScriptError). Each argument is converted by [`FromScript`](super::convert::FromScript),
/// and the result by [`ToScript`](super::convert::ToScript).
macro_rules! functions {
    (
        $api:ident, since $since:ident, |$context:ident, $shared:ident|
        $(#[doc = $doc:literal] fn $name:ident($($argument:ident: $kind:ty),*) $body:block)*
    ) => {
        if $api.has($crate::rules::RulesVersion::$since) {$(
            let doc = const { $crate::script::api::documented($doc) };
            let names = &[$(stringify!($argument)),*];
            $api.add_function(stringify!($name), names, doc, |$shared, values| {
                let [$($argument),*] = values else { return Ok(rhai::Dynamic::UNIT) };
                $(let $argument: $kind =
                    $crate::script::convert::argument($argument, stringify!($name), stringify!($argument))?;)*
                $shared.spend($crate::script::api::FUNCTION_WORK);
                let $context = &mut *$shared.lock();
                // Some bodies need no context, and this keeps the compiler from warning of those.
                let _ = &$context;
                Ok($crate::script::convert::ToScript::to_script($body))
            });
        )*}
    };
}
pub(super) use functions;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_exists_only_from_the_rules_that_it_came_with() {
        for (rules, expected) in [(RulesVersion::ONE, None), (RulesVersion::TWO, Some(42))] {
            let mut api = Api::new(Engine::new_raw(), &Arc::new(Shared::new(Arc::default())), rules);
            functions! { api, since TWO, |context, shared|
                /// Twice a number.
                fn double(number: i32) { number * 2 }
            }
            assert_eq!(api.engine.eval::<i64>("double(21)").ok(), expected);
            assert_eq!(api.manual.function_names().count(), usize::from(expected.is_some()));
        }
    }
}
