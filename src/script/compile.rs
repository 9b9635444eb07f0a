//! Compiles a script, works out its constants, and finds the mistakes that would otherwise show only in play.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::module_resolvers::StaticModuleResolver;
use rhai::{
    AST, ASTFlags, ASTNode, Array, Dynamic, Expr, FnPtr, Module, ParseError, ParseErrorType, Position, Scope, Stmt,
};

use super::arrays::share_arrays;
use super::context::NO_SCRIPT;
use super::convert::FromScript;
use super::data::weigh;
use super::error::{Diagnostic, ScriptError};
use super::imports::{self, Import};
use super::lost_results::{check_changes_to_copies, check_unused_results};
use super::{Callback, Interpreter, Purpose, fields, mentions};
use crate::console::Data;
use crate::kit::vocabulary;
use crate::math::{Name, nearest, quoted, sort_by_key, suggestion};
use crate::rom::{Script, ScriptFunction, ScriptedClass, Scripts};
use crate::rules::RulesVersion;

const MAX_BYTES: usize = 256 << 10;
const MAX_FIELDS: usize = 4096;
/// Rhai turns a closure that uses the values around it into a call of this.
const CURRY: &str = "curry";

/// The value of each constant, with what a use of it costs of the budget.
type Constants = BTreeMap<String, (Dynamic, usize)>;

/// Compiles a game's scripts, one after another.
pub(crate) struct Compiler {
    /// It works out constants, and knows which functions there are.
    interpreter: Interpreter,
    scripts: Scripts,
    rules: RulesVersion,
}

impl Compiler {
    pub(crate) fn new(rules: RulesVersion) -> Self {
        Self {
            interpreter: Interpreter::new(Arc::default(), rules),
            scripts: Scripts { vocabulary: rules, ..Scripts::default() },
            rules,
        }
    }

    /// Goes on from scripts that have been compiled already.
    pub(crate) fn after(scripts: &Scripts) -> Self {
        Self { scripts: scripts.clone(), ..Self::new(scripts.vocabulary) }
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = Name> {
        self.scripts.classes.keys().copied()
    }

    /// Lists each name in a class's `TOUCHES`, after that class.
    pub(crate) fn touches(&self) -> impl Iterator<Item = (Name, Name)> {
        self.scripts.touches.iter().flat_map(|(&class, listed)| listed.iter().map(move |&other| (class, other)))
    }

    pub(crate) fn finish(mut self) -> Arc<Scripts> {
        let touches = &self.scripts.touches;
        let is_mutual = |class: &Name, other: &Name| touches.get(other).is_some_and(|listed| listed.contains(class));
        let loners = touches.iter().filter(|(class, listed)| !listed.iter().any(|other| is_mutual(class, other)));
        self.scripts.crowd = loners.map(|(&class, _)| class).collect();
        Arc::new(self.scripts)
    }

    /// Whether the shared file of this name has been compiled.
    pub(crate) fn has_shared(&self, name: &str) -> bool {
        self.scripts.shared.contains_key(name)
    }

    /// How many scripts have been compiled.
    pub(crate) fn count(&self) -> usize {
        self.scripts.all.len()
    }

    fn parse(&self, text: &str) -> Result<(AST, String), Diagnostic> {
        if text.len() > MAX_BYTES {
            return Err(Diagnostic::new(Position::START, format!("a script may have {MAX_BYTES} bytes")));
        }
        // Code that is pasted from a web page often has no-break spaces.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        Ok((self.interpreter.engine.compile(&text).map_err(explain_syntax_error)?, text))
    }

    /// Lists the shared files that must be added before a script is. Any mistake is left for [`add`](Self::add) to find.
    pub(crate) fn needed_by(&self, text: &str) -> Vec<Import> {
        if !text.contains("import") || !self.rules.includes(RulesVersion::TWO) {
            return Vec::new();
        }
        self.parse(text).and_then(|(ast, _)| imports::imports_of(&ast)).unwrap_or_default()
    }

    /// Finds the script behind each import.
    fn resolve_imports(&self, ast: &AST) -> Result<Vec<(String, usize)>, Diagnostic> {
        let mut resolved = Vec::new();
        for Import { name, alias, position } in imports::imports_of(ast)? {
            let Some(&script) = self.scripts.shared.get(&name) else {
                let cause =
                    if self.rules.includes(RulesVersion::TWO) { "it has not loaded" } else { "that needs `rules = 2`" };
                return Err(Diagnostic::new(position, format!("{} cannot be imported, since {cause}", quoted(&name))));
            };
            resolved.push((alias, script));
        }
        Ok(resolved)
    }

    /// Compiles one script. `file` is what errors in play will call it.
    pub(crate) fn add(&mut self, file: &str, text: &str, purpose: Purpose) -> Result<(), Diagnostic> {
        let (mut ast, text) = self.parse(text)?;
        let code = self.interpreter.engine.compact_script(&text).unwrap_or(text);
        let code_hash = xxhash_rust::xxh3::xxh3_64(code.as_bytes());
        let definitions = definitions(&ast);
        let has = find_callbacks(&definitions, purpose, self.rules)?;
        let imports = self.resolve_imports(&ast)?;
        imports::check_qualified_names(&ast, &self.scripts, &imports)?;
        self.check_calls(&ast, &definitions)?;
        if self.rules.refuses_changes_to_copies() {
            check_changes_to_copies(&ast, &definitions)?;
            check_unused_results(&ast, &definitions)?;
        }
        self.register_fields(&ast);
        let index = self.scripts.all.len();
        let is_shared = matches!(purpose, Purpose::Shared(_));
        if is_shared {
            ast.set_source(index.to_string());
        }
        let (constants, module) = self.evaluate_constants(&ast, &imports, is_shared)?;
        let mentions = if cfg!(target_family = "wasm") { Vec::new() } else { mentions::find(&ast, &definitions) };

        match purpose {
            Purpose::Class(class) => {
                self.scripts.classes.insert(class, scripted_class(class, index, &constants, self.rules)?);
                if let Some((value, _)) = constants.get("TOUCHES").filter(|_| self.rules.reads_touches()) {
                    self.scripts.touches.insert(class, read_touches(value)?);
                }
            }
            Purpose::Map(level, 0) => {
                self.scripts.levels.insert(level, index);
            }
            Purpose::Map(level, area) => {
                self.scripts.maps.insert((level, area), index);
            }
            Purpose::Screen(name) => {
                self.scripts.screens.insert(name, index);
            }
            Purpose::Shared(name) => {
                self.scripts.shared.insert(name.into(), index);
            }
            Purpose::Game => self.scripts.game = Some(index),
        }
        let functions = definitions;
        self.scripts.all.push(Script {
            file: file.into(),
            ast,
            code_hash,
            functions,
            has,
            constants,
            imports,
            module,
            mentions,
        });
        if is_shared {
            // Its functions may be called while the constants of its importers are worked out, and need its own then.
            self.interpreter.shared.lock().scripts = Arc::new(self.scripts.clone());
        }
        Ok(())
    }

    /// Refuses a call of a function that is neither ours nor the script's own.
    fn check_calls(&self, ast: &AST, own: &[ScriptFunction]) -> Result<(), Diagnostic> {
        let mut calls = Vec::new();
        ast.walk(&mut |path| {
            if let Some(
                ASTNode::Expr(Expr::FnCall(call, position) | Expr::MethodCall(call, position))
                | ASTNode::Stmt(Stmt::FnCall(call, position)),
            ) = path.last()
                && call.namespace.is_empty()
                && call.name != CURRY
            {
                calls.push((call.name.clone(), *position));
            }
            true
        });

        let own_names = own.iter().map(|function| function.name.as_str());
        let known: Vec<&str> = self.interpreter.manual.function_names().chain(own_names).collect();
        for (name, position) in calls {
            let is_operator = !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
            if is_operator || known.contains(&name.as_str()) {
                continue;
            }
            let help = match nearest(&name, known) {
                Some(likely) => format!("did you mean `{likely}`?"),
                None => "docs/script-reference.md lists them".into(),
            };
            return Err(Diagnostic::new(position, format!("there is no function {}; {help}", quoted(&name))));
        }
        Ok(())
    }

    /// Notes each name that comes after a dot, so that it can be made to work as a field.
    fn register_fields(&mut self, ast: &AST) {
        let Interpreter { engine, shared, manual, .. } = &mut self.interpreter;
        ast.walk(&mut |path| {
            if let Some(ASTNode::Expr(Expr::Property(property, _))) = path.last() {
                let (_getter, _setter, name) = &**property;
                if self.scripts.fields.len() < MAX_FIELDS && self.scripts.fields.insert(name.to_string()) {
                    fields::register_name(engine, shared, manual, name);
                }
            }
            true
        });
    }

    /// Runs what is outside the script's functions, which may only be imports and constants. A shared file is also made
    /// into a module.
    fn evaluate_constants(
        &mut self,
        ast: &AST,
        imports: &[(String, usize)],
        is_shared: bool,
    ) -> Result<(Constants, Option<Arc<Module>>), Diagnostic> {
        for statement in ast.statements() {
            let is_constant = matches!(statement, Stmt::Var(_, flags, _) if flags.contains(ASTFlags::CONSTANT));
            if !is_constant && !statement.is_noop() && !matches!(statement, Stmt::Import(..)) {
                let message = "only `const` and `fn` belong outside functions; keep what changes in a field such as \
                               `me.count` or `level.count`";
                return Err(Diagnostic::new(statement.position(), message));
            }
        }

        let mut resolver = StaticModuleResolver::new();
        for (name, &script) in
            self.scripts.shared.iter().filter(|(_, script)| imports.iter().any(|(_, own)| own == *script))
        {
            resolver.insert(name.as_str(), Module::clone(&self.scripts.all[script].module.clone().unwrap_or_default()));
        }
        self.interpreter.engine.set_module_resolver(resolver);
        let shared = &self.interpreter.shared;
        shared.refill_budget();
        shared.lock().script = NO_SCRIPT;
        let mut scope = Scope::new();
        let result = self.interpreter.engine.run_ast_with_scope(&mut scope, ast);
        let has_acted = !std::mem::take(&mut shared.lock().deferred).is_empty();
        result.map_err(|error| Diagnostic::explain(*error))?;

        let mut constants = Constants::new();
        for (name, _, value) in scope.iter() {
            match prepare_constant(value, has_acted) {
                Ok(constant) => constants.insert(name.to_owned(), constant),
                Err(cause) => {
                    return Err(Diagnostic::new(Position::START, format!("the constant {}: {cause}", quoted(name))));
                }
            };
        }
        if !is_shared {
            return Ok((constants, None));
        }

        shared.refill_budget();
        let module = Module::eval_ast_as_new(Scope::new(), ast, &self.interpreter.engine);
        let mut module = module.map_err(|error| Diagnostic::explain(*error))?;
        for (name, (value, _)) in &constants {
            module.set_var(name.as_str(), value.clone());
        }
        module.build_index();
        Ok((constants, Some(Arc::new(module))))
    }
}

fn prepare_constant(mut value: Dynamic, has_acted: bool) -> Result<(Dynamic, usize), ScriptError> {
    weigh(&value)?;
    Data::of(&value)?;
    if has_acted {
        return Err(ScriptError::ConstantActs);
    }
    share_arrays(&mut value);
    let work = weigh(&value)?.copy_work();
    Ok((value, work))
}

fn explain_syntax_error(ParseError(kind, position): ParseError) -> Diagnostic {
    if let ParseErrorType::AssignmentToInvalidLHS(_) = *kind {
        let message = "this cannot be assigned to; keep the actor in a variable first: `let it = …; it.x = 1;`";
        return Diagnostic::new(position, message);
    }
    Diagnostic::new(position, kind)
}

/// A script's functions, in the order of its text.
fn definitions(ast: &AST) -> Vec<ScriptFunction> {
    let mut captures = BTreeMap::new();
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, _))) = path.last()
            && call.name == CURRY
            && let Some(Expr::DynamicConstant(closure, _)) = call.args.first()
            && let Some(closure) = closure.read_lock::<FnPtr>()
        {
            captures.insert(closure.fn_name().to_owned(), call.args.len() - 1);
        }
        true
    });
    let mut definitions = Vec::new();
    for function in ast.iter_fn_def() {
        definitions.push(ScriptFunction {
            name: function.name.to_string(),
            parameters: function.params.iter().map(ToString::to_string).collect(),
            captured: captures.get(function.name.as_str()).copied().unwrap_or(0),
            position: function.body.start_position(),
        });
    }
    sort_by_key(&mut definitions, |function| (function.position.line(), function.position.position()));
    definitions
}

/// Finds which callbacks a script has, and refuses one that is misspelt or has the wrong arguments.
fn find_callbacks(
    definitions: &[ScriptFunction],
    purpose: Purpose,
    rules: RulesVersion,
) -> Result<[bool; Callback::ALL.len()], Diagnostic> {
    let mut has = [false; Callback::ALL.len()];
    let is_for_actor = matches!(purpose, Purpose::Class(_));
    // A shared file may have what its importers' callbacks pass their work on to, under any name.
    if let Purpose::Shared(_) = purpose {
        return Ok(has);
    }
    for ScriptFunction { position, name, parameters, .. } in definitions {
        let refuse = |message: &str| Err(Diagnostic::new(*position, message));
        let Some(callback) = Callback::under(rules).find(|callback| callback.name() == name) else {
            if let Some(likely) = nearest(name, Callback::under(rules).map(Callback::name)) {
                return refuse(&format!("nothing will call {}; did you mean `{likely}`?", quoted(name)));
            }
            continue;
        };
        if matches!(callback, Callback::Touch | Callback::Frame) && !is_for_actor {
            return refuse(&format!("only an actor's script can have `{name}`"));
        }
        let expected: Vec<&str> = is_for_actor.then_some("me").into_iter().chain(callback.argument()).collect();
        if parameters.len() != expected.len() {
            return refuse(&format!("here it must be `fn {name}({})`", expected.join(", ")));
        }
        has[callback as usize] = true;
    }
    Ok(has)
}

/// Reads a class's `EXTENDS` and `SPRITE`. A script that is named after a stock class extends that one.
fn scripted_class(
    class: Name,
    script: usize,
    constants: &Constants,
    rules: RulesVersion,
) -> Result<ScriptedClass, Diagnostic> {
    let constant = |name: &str| constants.get(name).map(|(value, _)| Name::new(&value.to_string()));
    let extends = constant("EXTENDS");
    if let Some(base) = extends
        && (vocabulary::find_base(base, rules).is_none() || base == "player")
    {
        let bases =
            vocabulary::classes(rules).map(|class| class.name).filter(|&name| name != "player").chain(["enemy"]);
        let help = suggestion(base.as_str(), bases);
        let message = format!("EXTENDS is {}, which is no stock class; {help}", quoted(base.as_str()));
        return Err(Diagnostic::new(Position::START, message));
    }
    let base = extends.or(vocabulary::find(class, rules).map(|_| class));
    Ok(ScriptedClass { script, base, sprite: constant("SPRITE").unwrap_or(class) })
}

fn read_touches(value: &Dynamic) -> Result<Vec<Name>, Diagnostic> {
    let names = Array::read(value).and_then(|items| items.iter().map(Name::read).collect());
    names.map_err(|_| Diagnostic::new(Position::START, "TOUCHES must be an array of classes, such as [\"player\"]"))
}
