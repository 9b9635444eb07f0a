//! A game's scripts, compiled.
//!
//! They are plain data here, like the machine code on a cartridge. `script` has the compiler that makes them and the
//! interpreter that runs them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rhai::{AST, Dynamic, Module, Position};

use crate::math::Name;
use crate::rules::RulesVersion;

/// The stock screens that a script can take the place of.
pub(crate) const SCREENS: [&str; 8] = ["title", "slots", "levels", "pause", "map", "results", "game_over", "credits"];

/// One file of Rhai.
#[derive(Clone)]
pub(crate) struct Script {
    /// What errors in play call it.
    pub file: String,
    pub ast: AST,
    /// A hash of its text without comments and spacing.
    pub code_hash: u64,
    /// These are in the order of the text. A state names a function by its place here, which unlike a closure's name is
    /// the same on every platform.
    pub functions: Vec<ScriptFunction>,
    /// Which of the callbacks it defines, in the order of `script`'s table of them.
    pub has: [bool; 6],
    /// The value of each constant, with what a use of it costs of the budget.
    pub constants: BTreeMap<String, (Dynamic, usize)>,
    /// The name by which it knows each file that it imports, with that file's place in [`Scripts::all`].
    pub imports: Vec<(String, usize)>,
    /// What it offers to those who import it, if it is a shared file.
    pub module: Option<Arc<Module>>,
    pub mentions: Vec<Mention>,
}

/// A function or a closure that a script defines.
#[derive(Clone)]
pub(crate) struct ScriptFunction {
    pub name: String,
    pub parameters: Vec<String>,
    /// How many of its first parameters are values that a closure takes from around it.
    pub captured: usize,
    pub position: Position,
}

/// A name or a text that is written out in a script, and so can be checked before the script runs.
#[derive(Clone)]
pub(crate) struct Mention {
    pub what: Mentioned,
    pub text: String,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mentioned {
    Sound,
    Song,
    Sprite,
    Layer,
    /// A class to make an actor of, or one to look for.
    NewClass,
    Class,
    Level,
    Object,
    Button,
    Buttons,
    Matter,
    Burst,
    Entry,
    Word,
    Language,
    /// An ability or an item that is given, or one that is asked after.
    Granted,
    Required,
    /// A text that the player will see, or a piece of one that is put together as the script runs.
    Shown,
    ShownPiece,
    /// Any other text.
    Text,
    /// A field of an actor that is set, or one that is read.
    FieldSet,
    FieldRead,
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
    /// The same for the maps after a level's first, by the number of the level and then of the area.
    pub maps: BTreeMap<(usize, usize), usize>,
    /// The same for the stock screens that are replaced, by their names.
    pub screens: BTreeMap<Name, usize>,
    /// The same for the shared files, by the names that they are imported by.
    pub shared: BTreeMap<String, usize>,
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
