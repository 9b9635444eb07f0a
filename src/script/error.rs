//! What can go wrong in a script, and how it is told to the script's author.

use std::fmt;

use rhai::{EvalAltResult, Position};

use super::limits::{MAX_SAVED_WEIGHT, MAX_TOTAL_WEIGHT, MAX_WEIGHT};
use crate::console::MAX_DEPTH;
use crate::math::{Name, quoted, suggestion};

/// A script can throw any text, and only this many characters of it are shown.
const MAX_MESSAGE_LENGTH: usize = 400;

/// The result of a function that Rhai calls.
pub(super) type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// Why a value from a script cannot be used. Its text follows the words "must be".
#[derive(Debug, thiserror::Error)]
pub(super) enum WrongValue {
    #[error("{expected}, and is {found}")]
    Type { expected: &'static str, found: String },
    #[error("a known word, not {}; {hint}", quoted(word))]
    Word { word: String, hint: String },
    #[error("left, center or right")]
    Alignment,
}

/// Why one of our functions has refused a script's call.
#[derive(Debug, thiserror::Error)]
pub(super) enum ScriptError {
    #[error("`{argument}` of `{function}` must be {cause}")]
    Argument { function: &'static str, argument: &'static str, cause: WrongValue },
    #[error("each argument of `clamp` must be {0}")]
    ClampArgument(WrongValue),
    #[error("`{name}` must be {cause}")]
    Property { name: &'static str, cause: WrongValue },
    #[error("the option `{name}` must be {cause}")]
    Option { name: String, cause: WrongValue },
    #[error("`{name}` must be {cause}")]
    Field { name: String, cause: WrongValue },
    #[error("setting `{name}` has no effect here, since {cause}; {cure}")]
    IdleWrite { name: String, cause: &'static str, cure: &'static str },
    #[error("only a hero can be taken over")]
    NotAHero,
    #[error("the game has save slots 1 to {0}")]
    NoSuchSlot(u8),
    #[error("slot {0} is empty")]
    EmptySlot(u32),
    #[error("{0} needs a sequence; put this map among the steps of `sequence`")]
    NeedsSequence(&'static str),
    #[error("a list may have {0} choices, and choices may lie {1} deep in one another")]
    TooManyChoices(usize, usize),
    #[error("the hero may have {0} items")]
    TooManyItems(usize),
    #[error("a tick may have {0} calls that save, load or change the screen")]
    TooManyOrders(usize),
    #[error("the text that this makes would have more than {0} bytes")]
    TextTooLong(usize),
    #[error("`{0}` can only be read")]
    ReadOnly(&'static str),
    #[error("there is no {what} {}; {hint}", quoted(name))]
    Unknown { what: &'static str, name: String, hint: String },
    #[error("the manifest has no layer {}; {hint}", quoted(name))]
    UnknownLayer { name: String, hint: String },
    #[error("the array has no place {0}")]
    NoSuchIndex(i64),

    #[error("the game is not running yet; call this from `on_start` or another function")]
    NotRunning,
    #[error("this draws, so it belongs in `on_draw`")]
    NotDrawing,
    #[error("the actor is gone; test its `exists` first")]
    ActorGone,
    #[error("a constant cannot act on the game")]
    ConstantActs,
    #[error("scripts set one another off without end")]
    EndlessChain,
    #[error(
        "a step is a count of ticks, text, a map such as `#{{ text: \"Hello\" }}`, a function such as `|| shake(9)`, or `wait_for(…)`"
    )]
    NotAStep,
    #[error("a step's function must be in the same script or a shared file, and take `me` or nothing")]
    ForeignStep,

    #[error("{0} cannot be kept")]
    NotFinite(f64),
    #[error("`$actor` cannot be a key")]
    ReservedKey,
    #[error("only numbers, true and false, text, actors, arrays and maps can be kept")]
    NotData,

    #[error("a value may hold {MAX_WEIGHT} others, {MAX_DEPTH} deep")]
    ValueTooLarge,
    #[error("`saved` may hold {MAX_SAVED_WEIGHT} values in all")]
    SavedTooLarge,
    #[error("scripts may keep {MAX_TOTAL_WEIGHT} values in all")]
    MemoryFull,
    #[error("the name of a field may have {} letters", Name::MAX_BYTES)]
    FieldNameTooLong,
    #[error("a ray may be {0} pixels long")]
    RayTooLong(i32),
    #[error("a level may have 8192 tiles set")]
    TooManyTiles,
    #[error("a frame may have {0} things drawn by scripts")]
    TooManyShapes(usize),
}

impl ScriptError {
    /// The error for a name that is none of `known`. It suggests one that is.
    pub(super) fn unknown<'a>(what: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self::Unknown { what, name: name.into(), hint: suggestion(name, known.collect::<Vec<_>>()) }
    }
}

/// A script's `catch` gets the error as text.
impl From<ScriptError> for Box<EvalAltResult> {
    fn from(error: ScriptError) -> Self {
        error.to_string().into()
    }
}

/// A message for a script's author, about a place in the script. Lines and columns count from 1.
#[derive(Debug)]
pub(crate) struct Diagnostic {
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The place among the game's scripts of the shared file that it is about, if it is about one.
    pub shared_file: Option<usize>,
}

impl Diagnostic {
    pub(super) fn new(position: Position, message: impl fmt::Display) -> Self {
        let line = position.line().unwrap_or(1);
        let column = position.position().unwrap_or(1).max(1);
        Self { line, column, message: message.to_string(), shared_file: None }
    }

    /// Explains the innermost cause of an error, at the innermost place that is known.
    pub(super) fn explain(mut error: EvalAltResult) -> Self {
        let mut position = Position::NONE;
        let mut shared_file = None;
        loop {
            let own_position = error.take_position();
            if !own_position.is_none() {
                position = own_position;
            }
            match error {
                EvalAltResult::ErrorInFunctionCall(_, source, inner, _) => {
                    shared_file = source.parse().ok();
                    error = *inner;
                }
                cause => {
                    let message: String = in_plain_words(cause).chars().take(MAX_MESSAGE_LENGTH).collect();
                    return Self { shared_file, ..Self::new(position, message) };
                }
            }
        }
    }
}

fn in_plain_words(error: EvalAltResult) -> String {
    match error {
        EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
        EvalAltResult::ErrorTerminated(..) => {
            "scripts have run too long for one tick; is there a loop that never ends?".into()
        }
        EvalAltResult::ErrorStackOverflow(_) => "functions call one another too deeply".into(),
        // A signature lists the types of the arguments, and `()` is the type of a field that is not set.
        EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.contains("()") => {
            format!(
                "{} cannot be done, since `()` is nothing; is a field misspelt, or not set yet?",
                quoted(&signature)
            )
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => format!(
            "there is no variable {}; a function sees only its own, constants, and fields such as `level.{name}`",
            quoted(&name)
        ),
        other => other.to_string(),
    }
}

/// An error that has stopped a running script, with the name of the script's file if it has one.
#[derive(Debug)]
pub(crate) struct RuntimeError {
    pub file: Option<String>,
    pub diagnostic: Diagnostic,
}

impl fmt::Display for RuntimeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagnostic { line, column, message, .. } = &self.diagnostic;
        if let Some(file) = &self.file {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        f.write_str(message)
    }
}
