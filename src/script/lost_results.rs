//! Finds calls that would work in plain Rhai, and here would silently do nothing.

use rhai::{AST, ASTNode, Expr, Stmt};

use super::error::Diagnostic;
use crate::rom::ScriptFunction;

/// Refuses a call such as `push(level.items, 1)`, which would change only a copy of the field.
pub(super) fn check_changes_to_copies(ast: &AST, own: &[ScriptFunction]) -> Result<(), Diagnostic> {
    const CHANGING: [(&str, usize); 8] = [
        ("push", 2),
        ("pop", 1),
        ("insert", 3),
        ("remove", 2),
        ("sort", 1),
        ("sort", 2),
        ("reverse", 1),
        ("shuffle", 1),
    ];
    let mut mistake = None;
    ast.walk(&mut |path| {
        if let Some(ASTNode::Expr(Expr::FnCall(call, position)) | ASTNode::Stmt(Stmt::FnCall(call, position))) =
            path.last()
            && CHANGING.contains(&(call.name.as_str(), call.args.len()))
            && call.namespace.is_empty()
            && matches!(call.args[0], Expr::Dot(..) | Expr::Index(..))
            && !own.iter().any(|function| function.name == call.name.as_str())
        {
            let name = &call.name;
            let message =
                format!("this `{name}` would change only a copy; put it after a dot, as in `level.items.{name}(…)`");
            mistake = Some(Diagnostic::new(*position, message));
        }
        mistake.is_none()
    });
    mistake.map_or(Ok(()), Err)
}

/// Refuses a statement such as `name.trim();`. In plain Rhai that changes the text, and here it would do nothing.
pub(super) fn check_unused_results(ast: &AST, own: &[ScriptFunction]) -> Result<(), Diagnostic> {
    const PURE: [&str; 5] = ["trim", "replace", "to_lower", "to_upper", "filter"];
    for function in own {
        // Rhai shows a function's statements only by walking a whole script, so each gets a script of its own.
        let mut alone = ast.clone_functions_only();
        alone.retain_functions(|_, _, name, parameters| {
            name == function.name && parameters == function.parameters.len()
        });
        let mut unused = None;
        let mut is_followed = false;
        alone.walk(&mut |path| {
            let [ASTNode::Stmt(statement)] = path else { return true };
            // The last statement is the function's result, so only one that another follows is a mistake.
            is_followed = unused.is_some();
            if let Stmt::Expr(expression) = statement
                && let Expr::Dot(parts, ..) = &**expression
                && let Expr::MethodCall(call, position) = &parts.rhs
                && PURE.contains(&call.name.as_str())
                && !own.iter().any(|function| function.name == call.name.as_str())
            {
                unused.get_or_insert((call.name.clone(), *position));
            }
            !is_followed
        });
        if let Some((name, position)) = unused.filter(|_| is_followed) {
            let message = format!("`{name}` gives a new value; keep it, as in `it = it.{name}(…)`");
            return Err(Diagnostic::new(position, message));
        }
    }
    Ok(())
}
