//! A game's scripts, compiled.
//!
//! They are plain data here, like the machine code on a cartridge. `script` has the compiler that makes them and the
//! interpreter that runs them.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, Dynamic, Position};

use crate::math::Name;
use crate::rules::RulesVersion;

/// One file of Rhai.
#[derive(Clone)]
pub(crate) struct Script {
    /// What errors in play call it.
    pub file: String,
    pub ast: AST,
    /// A hash of its text without comments and spacing.
    pub code_hash: u64,
    /// Each function's name, count of arguments and start, in the order of the text. A state names a function by its
    /// place here, which unlike a closure's name is the same on every platform.
    pub functions: Vec<(String, usize, Position)>,
    /// Which of the callbacks it defines, in the order of `script`'s table of them.
    pub has: [bool; 5],
    /// The value of each constant, with what a use of it costs of the budget.
    pub constants: BTreeMap<String, (Dynamic, usize)>,
}

/// A class of actors that a script defines.
#[derive(Clone, Copy)]
pub(crate) struct ScriptedClass {
    /// The place of its script in [`Scripts::all`].
    pub script: usize,
    /// The stock class that it is built on.
    pub base: Option<Name>,
    pub sprite: Name,
}

/// All the scripts of a game, and what each is for.
#[derive(Clone, Default)]
pub(crate) struct Scripts {
    /// They can use the functions and properties of these rules.
    pub vocabulary: RulesVersion,
    pub all: Vec<Script>,
    pub classes: BTreeMap<Name, ScriptedClass>,
    /// For each class that says whom it touches, those classes.
    pub touches: BTreeMap<Name, Vec<Name>>,
    /// Those of them that touch neither their own kind nor any other of them.
    pub crowd: BTreeSet<Name>,
    /// For each level that has a script, by its number, the script's place in `all`.
    pub levels: BTreeMap<usize, usize>,
    /// The place of the whole game's script.
    pub game: Option<usize>,
    /// Every name that a script uses as a field, as in `me.count`.
    pub fields: BTreeSet<String>,
}

impl Scripts {
    /// Whether a class has nothing against touching another.
    pub(crate) fn may_touch(&self, class: Name, other: Name) -> bool {
        self.touches.get(&class).is_none_or(|listed| listed.contains(&other))
    }
}
