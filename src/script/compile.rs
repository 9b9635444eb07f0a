//! Compiles a script, works out its constants, and finds the slips that would otherwise show only in play.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rhai::{AST, ASTNode, EvalAltResult, Expr, Position, Scope, Stmt};

use super::data::weigh;
use super::{CALLBACKS, Callback, Interpreter, Mistake, Purpose, sandbox};
use crate::console::Data;
use crate::kit::vocabulary::{CLASSES, find, find_base};
use crate::math::{Name, nearest, quoted, suggestion};
use crate::rom::{Script, ScriptedClass, Scripts};
use crate::rules::RulesVersion;

const MAX_BYTES: usize = 256 << 10;
const MAX_FIELDS: usize = 4096;

fn mistake(at: Position, message: impl ToString) -> Mistake {
    Mistake { line: at.line().unwrap_or(1), column: at.position().unwrap_or(1).max(1), message: message.to_string() }
}

/// The innermost cause of an error, and its place.
pub(super) fn explain(mut error: EvalAltResult) -> Mistake {
    let mut at = Position::NONE;
    loop {
        at = Some(error.take_position()).filter(|own| !own.is_none()).unwrap_or(at);
        let message = match error {
            EvalAltResult::ErrorInFunctionCall(.., inner, _) => {
                error = *inner;
                continue;
            }
            EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
            EvalAltResult::ErrorTerminated(..) => {
                "scripts have run too long for one tick; is there a loop that never ends?".into()
            }
            EvalAltResult::ErrorStackOverflow(_) => "functions call one another too deeply".into(),
            EvalAltResult::ErrorFunctionNotFound(call, _) if call.contains("()") => {
                format!("{} cannot be done, since `()` is nothing; is a field misspelt, or not set yet?", quoted(&call))
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                format!(
                    "there is no variable {}; a function sees only its own, constants, and fields such as `level.{name}`",
                    quoted(&name)
                )
            }
            other => other.to_string(),
        };
        return mistake(at, message.chars().take(400).collect::<String>());
    }
}

/// Compiles a game's scripts, one after another.
pub(crate) struct Compiler {
    /// It works out constants, and knows which functions there are.
    interpreter: Interpreter,
    scripts: Scripts,
}

impl Compiler {
    pub(crate) fn new(rules: RulesVersion) -> Self {
        Self { interpreter: Interpreter::new(Arc::default(), rules), scripts: Scripts::default() }
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = Name> {
        self.scripts.classes.keys().copied()
    }

    pub(crate) fn finish(self) -> Arc<Scripts> {
        Arc::new(self.scripts)
    }

    /// `file` is what errors in play will call it.
    pub(crate) fn add(&mut self, file: &str, text: &str, purpose: Purpose) -> Result<(), Mistake> {
        if text.len() > MAX_BYTES {
            return Err(mistake(Position::START, format!("a script may have {MAX_BYTES} bytes")));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let ast = self.interpreter.engine.compile(text).map_err(|error| match *error.0 {
            rhai::ParseErrorType::AssignmentToInvalidLHS(_) => mistake(
                error.1,
                "this cannot be assigned to; keep the actor in a variable first: `let it = …; it.x = 1;`",
            ),
            other => mistake(error.1, other),
        })?;
        let mut defined: Vec<_> = ast
            .iter_fn_def()
            .map(|function| (function.body.start_position(), function.name.to_string(), function.params.len()))
            .collect();
        defined.sort_by_key(|(at, ..)| (at.line(), at.position()));
        let has = callbacks(&defined, matches!(purpose, Purpose::Class(_)))?;
        let functions: Vec<_> = defined.into_iter().map(|(_, name, arguments)| (name, arguments)).collect();
        self.survey(&ast, &functions)?;
        let constants = self.constants(&ast)?;

        let word = |name: &str| constants.get(name).map(|(value, _)| Name::new(&value.to_string()));
        let index = self.scripts.all.len();
        let base = word("EXTENDS");
        let sprite = word("SPRITE");
        match purpose {
            Purpose::Class(class) => {
                if let Some(base) = base.filter(|&base| find_base(base).is_none() || base == "player") {
                    let cure = suggestion(base.as_str(), CLASSES[1..].iter().map(|class| class.name).chain(["enemy"]));
                    return Err(mistake(
                        Position::START,
                        format!("EXTENDS is {}, which is no stock class; {cure}", quoted(base.as_str())),
                    ));
                }
                let base = base.or(find(class).map(|_| class));
                self.scripts
                    .classes
                    .insert(class, ScriptedClass { script: index, base, sprite: sprite.unwrap_or(class) });
            }
            Purpose::Level(number) => _ = self.scripts.levels.insert(number, index),
            Purpose::Game => self.scripts.game = Some(index),
        }
        self.scripts.all.push(Script { file: file.into(), ast, functions, has, constants });
        Ok(())
    }

    /// Registers the fields that it names, and refuses calls of functions that do not exist.
    fn survey(&mut self, ast: &AST, own: &[(String, usize)]) -> Result<(), Mistake> {
        let (mut calls, mut fields) = (Vec::new(), Vec::new());
        ast.walk(&mut |path| {
            match path.last() {
                Some(
                    ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at))
                    | ASTNode::Stmt(Stmt::FnCall(call, at)),
                ) => calls.push((call.name.clone(), *at)),
                Some(ASTNode::Expr(Expr::Property(property, _))) => fields.push(property.2.to_string()),
                _ => {}
            }
            true
        });
        let entries = |functions: bool| {
            self.interpreter
                .manual
                .iter()
                .filter(move |entry| !entry.doc.is_empty() && entry.arguments.is_some() == functions)
                .map(|entry| entry.name)
        };
        let known = || entries(true).chain(own.iter().map(|(name, _)| name.as_str()));
        let is_unknown = |name: &str| {
            name.starts_with(|c: char| c.is_alphabetic() || c == '_') && !known().any(|known| known == name)
        };
        if let Some((name, at)) = calls.iter().find(|(name, _)| is_unknown(name)) {
            let cure = nearest(name, known())
                .map_or("docs/script-reference.md lists them".into(), |likely| format!("did you mean `{likely}`?"));
            return Err(mistake(*at, format!("there is no function {}; {cure}", quoted(name))));
        }
        for field in fields {
            if self.scripts.fields.len() < MAX_FIELDS && self.scripts.fields.insert(field.clone()) {
                super::actors::register_field(
                    &mut self.interpreter.engine,
                    &self.interpreter.shared,
                    &field,
                    !entries(false).any(|name| name == field),
                );
            }
        }
        Ok(())
    }

    fn constants(&self, ast: &AST) -> Result<std::collections::BTreeMap<String, (rhai::Dynamic, usize)>, Mistake> {
        let is_constant = |statement: &&Stmt| {
            matches!(statement, Stmt::Var(_, flags, _) if flags.contains(rhai::ASTFlags::CONSTANT))
                || statement.is_noop()
        };
        if let Some(other) = ast.statements().iter().find(|statement| !is_constant(statement)) {
            let message = "only `const` and `fn` belong outside functions; keep what changes in a field such as `me.count` or `level.count`";
            return Err(mistake(other.position(), message));
        }
        let mut scope = Scope::new();
        self.interpreter.shared.budget.store(sandbox::BUDGET, Relaxed);
        self.interpreter.shared.lock().script = usize::MAX;
        let ran = self.interpreter.engine.run_ast_with_scope(&mut scope, ast);
        let acted = !std::mem::take(&mut self.interpreter.shared.lock().orders).is_empty();
        ran.map_err(|error| explain(*error))?;
        let kept = scope.iter().map(|(name, _, value)| {
            let weight =
                weigh(&value).ok_or_else(sandbox::too_large).and_then(|weight| Data::of(&value).map(|_| weight));
            let weight = weight
                .and_then(|weight| if acted { Err("a constant cannot act on the game".into()) } else { Ok(weight) });
            Ok((
                name.to_owned(),
                (
                    value,
                    weight
                        .map_err(|cause| mistake(Position::START, format!("the constant {}: {cause}", quoted(name))))?,
                ),
            ))
        });
        kept.collect()
    }
}

/// Which callbacks a script has.
fn callbacks(defined: &[(Position, String, usize)], of_actor: bool) -> Result<[bool; CALLBACKS.len()], Mistake> {
    let mut has = [false; CALLBACKS.len()];
    for (at, name, arguments) in defined {
        let index = CALLBACKS
            .iter()
            .position(|(known, _)| known == name)
            .filter(|&index| of_actor || index != Callback::Touch as usize);
        match (index, nearest(name, CALLBACKS.map(|(name, _)| name))) {
            (Some(index), _) if *arguments == CALLBACKS[index].1 + usize::from(of_actor) => has[index] = true,
            (Some(index), _) => {
                let second = ["", "", "other", "name", ""][index];
                let list: Vec<_> =
                    [if of_actor { "me" } else { "" }, second].into_iter().filter(|name| !name.is_empty()).collect();
                return Err(mistake(*at, format!("here it must be `fn {name}({})`", list.join(", "))));
            }
            (None, Some(likely)) if likely == name => {
                return Err(mistake(*at, "only an actor's script can have `on_touch`"));
            }
            (None, Some(likely)) => {
                return Err(mistake(*at, format!("nothing will call {}; did you mean `{likely}`?", quoted(name))));
            }
            (None, None) => {}
        }
    }
    Ok(has)
}
