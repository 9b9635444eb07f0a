//! Shared files: `import "NAME" as ALIAS;` gives a script the functions and constants of `scripts/NAME.rhai`.
//!
//! Rhai would load a module while the script runs. Here the importer loads and compiles each shared file beforehand, and
//! Rhai is only handed the result, so a script still cannot reach any file.

use std::sync::Arc;

use rhai::{AST, ASTNode, Expr, Module, Position, Stmt};

use super::error::Diagnostic;
use crate::math::{quoted, suggestion};
use crate::rom::Scripts;

/// One `import` of a script.
pub(crate) struct Import {
    pub name: String,
    pub alias: String,
    pub position: Position,
}

/// Lists a script's imports, which must stand outside its functions and name their files in plain text.
pub(super) fn imports_of(ast: &AST) -> Result<Vec<Import>, Diagnostic> {
    let mut imports = Vec::new();
    for statement in ast.statements() {
        let Stmt::Import(parts, position) = statement else { continue };
        match &**parts {
            (Expr::StringConstant(name, _), alias) if !alias.name.is_empty() => {
                imports.push(Import { name: name.to_string(), alias: alias.name.to_string(), position: *position });
            }
            _ => return Err(Diagnostic::new(*position, "an import reads like `import \"shop\" as shop;`")),
        }
    }
    let mut stray = None;
    ast.walk(&mut |path| {
        if let Some(ASTNode::Stmt(Stmt::Import(_, position))) = path.last()
            && !imports.iter().any(|import| import.position == *position)
        {
            stray = Some(Diagnostic::new(*position, "an import belongs at the top of the file, outside functions"));
        }
        stray.is_none()
    });
    stray.map_or(Ok(imports), Err)
}

/// Gives the module behind each of a script's imports, with its alias.
pub(super) fn modules<'a>(
    scripts: &'a Scripts,
    imports: &'a [(String, usize)],
) -> impl Iterator<Item = (&'a str, Arc<Module>)> {
    imports.iter().filter_map(|(alias, script)| Some((alias.as_str(), scripts.all[*script].module.clone()?)))
}

/// Refuses an `ALIAS::name` that the shared file does not have.
pub(super) fn check_qualified_names(
    ast: &AST,
    scripts: &Scripts,
    imports: &[(String, usize)],
) -> Result<(), Diagnostic> {
    let mut mistake = None;
    ast.walk(&mut |path| {
        let (namespace, name, arguments) = match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
                (&call.namespace, &call.name, Some(call.args.len()))
            }
            Some(ASTNode::Expr(Expr::Variable(variable, ..))) => (&variable.2, &variable.1, None),
            _ => return true,
        };
        if !namespace.is_empty() {
            let message = qualified_name_mistake(scripts, imports, &namespace.to_string(), name, arguments);
            mistake = message.map(|message| Diagnostic::new(namespace.position(), message));
        }
        mistake.is_none()
    });
    mistake.map_or(Ok(()), Err)
}

/// Says what is wrong with a use of a shared file's constant, or with some `arguments`, of its function.
fn qualified_name_mistake(
    scripts: &Scripts,
    imports: &[(String, usize)],
    alias: &str,
    name: &str,
    arguments: Option<usize>,
) -> Option<String> {
    let Some(&(_, script)) = imports.iter().find(|(known, _)| known == alias) else {
        let help = suggestion(alias, imports.iter().map(|(known, _)| known.as_str()));
        return Some(format!("nothing is imported as {}; {help}", quoted(alias)));
    };
    let script = &scripts.all[script];
    let file = &script.file;
    let Some(arguments) = arguments else {
        let help = || suggestion(name, script.constants.keys().map(String::as_str));
        return (!script.constants.contains_key(name))
            .then(|| format!("{file} has no constant {}; {}", quoted(name), help()));
    };
    let mut namesakes = script.functions.iter().filter(|function| function.name == name);
    match namesakes.clone().next() {
        _ if namesakes.any(|function| function.parameters.len() == arguments) => None,
        Some(function) => Some(format!("in {file} it is `{name}({})`", function.parameters.join(", "))),
        None => {
            let named =
                script.functions.iter().map(|function| function.name.as_str()).filter(|name| !name.contains('$'));
            Some(format!("{file} has no function {}; {}", quoted(name), suggestion(name, named)))
        }
    }
}
