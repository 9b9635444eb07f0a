//! Finds the names and the texts that are written out in a script, so that `check` can look them up in the game.

use rhai::{AST, ASTNode, BinaryExpr, Expr, FnCallExpr, Position, Stmt};

use super::convert::MATTERS;
use super::world::BURSTS;
use super::{ENTRIES, Interpreter};
use crate::rom::Mentioned::{self, *};
use crate::rom::{Mention, ScriptFunction, WORDS};
use crate::rules::RulesVersion;

/// Each of our functions that takes a name or a text, with that argument's place.
const ARGUMENTS: &[(&str, usize, Mentioned)] = &[
    ("sound", 0, Sound),
    ("music", 0, Song),
    ("sprite", 0, Sprite),
    ("icon", 0, Sprite),
    ("panel", 0, Sprite),
    ("play", 1, Sprite),
    ("set_tile", 2, Sprite),
    ("status", 1, Sprite),
    ("layer", 0, Layer),
    ("create", 0, NewClass),
    ("all", 0, Class),
    ("go_to", 0, Level),
    ("named", 0, Object),
    ("held", 0, Button),
    ("pressed", 0, Button),
    ("released", 0, Button),
    ("steer", 0, Buttons),
    ("is_at", 0, Matter),
    ("ray", 0, Matter),
    ("set_tile", 3, Matter),
    ("burst", 0, Burst),
    ("choose", 0, Entry),
    ("word", 0, Word),
    ("set_language", 0, Language),
    ("grant", 0, Granted),
    ("has", 0, Required),
    ("revoke", 0, Required),
    ("say", 0, Shown),
    ("tr", 0, Shown),
    ("text", 2, Shown),
    ("status", 0, Shown),
    ("wrap", 0, Shown),
    ("sequence", 0, Shown),
    ("cycle", 0, Shown),
];

/// The members of a dialogue's map, or of a choice's.
const MEMBERS: [(&str, Mentioned); 8] = [
    ("text", Shown),
    ("speaker", Shown),
    ("note", Shown),
    ("about", Shown),
    ("choices", Shown),
    ("then", Shown),
    ("portrait", Sprite),
    ("icon", Sprite),
];

/// The variables that hold actors, by custom.
const ACTORS: [&str; 7] = ["me", "other", "hero", "hero1", "hero2", "hero3", "hero4"];

struct Finder<'a> {
    own: &'a [ScriptFunction],
    found: Vec<Mention>,
}

pub(super) fn find(ast: &AST, own: &[ScriptFunction]) -> Vec<Mention> {
    let mut finder = Finder { own, found: Vec::new() };
    ast.walk(&mut |path| {
        finder.visit(path);
        true
    });
    finder.found
}

/// If an expression is `variable.field`, returns both names.
fn field_of(expression: &Expr) -> Option<(&str, &str, Position)> {
    let Expr::Dot(parts, ..) = expression else { return None };
    let Expr::Variable(variable, ..) = &parts.lhs else { return None };
    // In `me.grid[0]` and `me.boss.x`, the field starts a chain.
    let first = if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = &parts.rhs { &chain.lhs } else { &parts.rhs };
    let Expr::Property(property, position) = first else { return None };
    Some((&variable.1, &property.2, *position))
}

fn is_step(expression: &Expr) -> bool {
    match expression {
        Expr::Map(members, _) => {
            members.0.iter().any(|(key, _)| ["speaker", "choices", "portrait"].contains(&key.name.as_str()))
        }
        // These are the two forms of a closure.
        Expr::DynamicConstant(..) => true,
        Expr::Stmt(block) => matches!(block.statements().first(), Some(Stmt::Share(_))),
        _ => false,
    }
}

impl Finder<'_> {
    fn add(&mut self, what: Mentioned, text: &str, position: Position) {
        self.found.push(Mention { what, text: text.into(), position });
    }

    /// Notes each text that an expression may give.
    fn note(&mut self, what: Mentioned, expression: &Expr) {
        match expression {
            Expr::StringConstant(text, position) => self.add(what, text, *position),
            Expr::Stmt(block) => self.note_value_of(what, block.statements()),
            Expr::Array(steps, _) if what == Shown => {
                for step in steps {
                    self.note(what, step);
                    if let Expr::Map(members, _) = step {
                        self.note_members(&members.0);
                    }
                }
            }
            Expr::InterpolatedString(pieces, _) if what == Shown => {
                for piece in pieces.iter().filter(|piece| matches!(piece, Expr::StringConstant(..))) {
                    self.note(if pieces.len() == 1 { Shown } else { ShownPiece }, piece);
                }
            }
            Expr::FnCall(call, _) if what == Shown && call.name == "+" => {
                for operand in &call.args {
                    self.note(if let Expr::StringConstant(..) = operand { ShownPiece } else { Shown }, operand);
                }
            }
            _ => {}
        }
    }

    fn note_value_of(&mut self, what: Mentioned, block: &[Stmt]) {
        match block.last() {
            Some(Stmt::Expr(value)) => self.note(what, value),
            Some(Stmt::If(branches, _)) => {
                self.note_value_of(what, branches.body.statements());
                self.note_value_of(what, branches.branch.statements());
            }
            _ => {}
        }
    }

    fn note_members(&mut self, members: &[(rhai::Ident, Expr)]) {
        for (key, value) in members {
            if let Some(&(_, what)) = MEMBERS.iter().find(|(name, _)| key.name == *name) {
                self.note(what, value);
            }
        }
    }

    /// A call after a dot has its first argument before that dot, so `skipped` is 1 for it.
    fn visit_call(&mut self, call: &FnCallExpr, skipped: usize) {
        let count = call.args.len() + skipped;
        let is_own =
            self.own.iter().any(|function| function.name == call.name.as_str() && function.parameters.len() == count);
        if is_own || !call.namespace.is_empty() {
            return;
        }
        for &(_, place, what) in ARGUMENTS.iter().filter(|(name, ..)| call.name == *name) {
            if let Some(argument) = place.checked_sub(skipped).and_then(|place| call.args.get(place)) {
                self.note(what, argument);
            }
        }
        if let [field, value] = &call.args[..]
            && (call.name == "==" || call.name == "!=")
        {
            match field_of(field) {
                Some((_, "class", _)) => self.note(Class, value),
                Some((holder, "sprite", _)) if ACTORS.contains(&holder) => self.note(Sprite, value),
                _ => {}
            }
        }
    }

    fn visit(&mut self, path: &[ASTNode]) {
        match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
                self.visit_call(call, 0)
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, _))) => self.visit_call(call, 1),
            Some(ASTNode::Expr(Expr::StringConstant(text, position))) => self.add(Text, text, *position),
            Some(&ASTNode::Expr(steps @ Expr::Array(items, _))) if items.iter().any(is_step) => self.note(Shown, steps),
            Some(&ASTNode::Expr(map @ Expr::Map(members, _)))
                if is_step(map) || members.0.iter().any(|(key, _)| key.name == "text") =>
            {
                self.note_members(&members.0);
            }
            Some(ASTNode::Stmt(Stmt::Var(definition, ..))) if definition.0.name == "SPRITE" => {
                self.note(Sprite, &definition.1)
            }
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                let BinaryExpr { lhs, rhs } = &assignment.1;
                if field_of(lhs).is_some_and(|(holder, field, _)| {
                    field == "sprite" && !["level", "game", "saved", "screen"].contains(&holder)
                }) {
                    self.note(Sprite, rhs);
                }
            }
            Some(&ASTNode::Expr(expression)) => {
                if let Some((_, field, position)) = field_of(expression).filter(|(holder, ..)| ACTORS.contains(holder))
                {
                    let is_set = matches!(path, [.., ASTNode::Stmt(Stmt::Assignment(assignment)), _] if std::ptr::eq(&assignment.1.lhs, expression));
                    self.add(if is_set { FieldSet } else { FieldRead }, field, position);
                }
            }
            _ => {}
        }
    }
}

/// Lists the words that a mention may be, where those are the same in every game.
pub(crate) fn fixed_words(what: Mentioned) -> Vec<&'static str> {
    match what {
        Button | Buttons => crate::input::Button::NAMES.map(|(name, _)| name).into(),
        Matter => MATTERS.map(|(name, _)| name).into(),
        Burst => BURSTS.map(|(name, _)| name).into(),
        Entry => ENTRIES.into(),
        Word => WORDS.iter().map(|(key, _)| *key).collect(),
        _ => Vec::new(),
    }
}

/// Lists the properties of actors that scripts have under some rules, with those of the hero.
pub(crate) fn property_names(rules: RulesVersion) -> Vec<&'static str> {
    let manual = Interpreter::new(Default::default(), rules).manual;
    let fields = manual
        .0
        .iter()
        .filter_map(|entry| if let super::api::Entry::Field { name, .. } = entry { Some(*name) } else { None });
    manual.property_names().chain(fields).collect()
}
