//! Reads a line of the drop-down console.

use tilebeam::internal::{quoted, suggestion};
use tilebeam::{Fx, Point, RulesVersion};

use super::super::vocabulary::{CLASSES, Holds, hero_props};

/// The list of commands that `help` shows.
pub(crate) const COMMAND_HELP: &str = "\
    inspect [ID, NAME or CLASS]   the nearest such actor; the hero if none is named\n\
    teleport X Y                  put the hero's feet at a map pixel\n\
    spawn CLASS [X Y]             make an actor, ahead of the hero unless a place is given\n\
    set PROPERTY VALUE            change one of the hero's, such as jump_height";

/// A number that is further from zero than this is refused, so that sums of places cannot overflow.
const MAX_NUMBER: f64 = 4e6;

/// What a line asks for.
pub(crate) enum Command<'a> {
    Help,
    /// Describe the nearest actor with this id, name or class, or the hero if the text is empty.
    Inspect(&'a str),
    /// Put the hero's feet here.
    Teleport(Point),
    /// Make an actor with its middle at a place, or else ahead of the hero.
    Spawn {
        class: &'a str,
        center: Option<Point>,
    },
    /// Change one of the hero's properties. A flag is 1 or 0.
    Set {
        property: &'a str,
        value: Fx,
    },
    /// The line starts with the name of a command, but has too many or too few words for it.
    WrongArguments,
    /// The line is no command, so a game that has scripts runs it as one.
    Script(&'a str),
}

/// Why a command could not be carried out.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CommandError {
    #[error("{} is no number", quoted(.0))]
    NotANumber(String),
    #[error("`{0}` is true or false")]
    NotAFlag(String),
    #[error("the hero has no property {}; {}", quoted(.0), property_hint(.0))]
    UnknownProperty(String),
    #[error("there is no class {}; {}", quoted(.0), class_hint(.0))]
    UnknownClass(String),
    #[error("there is no actor {}", quoted(.0))]
    NoSuchActor(String),
    #[error("there is no room for another actor")]
    TooManyActors,
    #[error("no level is showing")]
    NoLevel,
    #[error("this game has no scripts; type help for its commands")]
    NoScripts,
}

fn property_hint(name: &str) -> String {
    suggestion(name, hero_props(RulesVersion::NEWEST).map(|property| property.name))
}

fn class_hint(name: &str) -> String {
    // The class `player` only marks where the hero starts, so it cannot be spawned.
    suggestion(name, CLASSES.iter().map(|class| class.name).filter(|&name| name != "player"))
}

impl<'a> Command<'a> {
    /// Reads a line whose words are separated by spaces or commas.
    pub(crate) fn parse(line: &'a str) -> Result<Self, CommandError> {
        if line == "help" {
            return Ok(Self::Help);
        }
        let words: Vec<_> = line.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        Ok(match words[..] {
            // An object's name may have spaces in it, so the whole rest of the line is taken.
            ["inspect", ..] => Self::Inspect(line["inspect".len()..].trim()),
            ["teleport", x, y] => Self::Teleport(parse_point(x, y)?),
            ["spawn", class, x, y] => Self::Spawn { class, center: Some(parse_point(x, y)?) },
            ["spawn", class] => Self::Spawn { class, center: None },
            ["set", property, value] => Self::Set { property, value: parse_property_value(property, value)? },
            ["teleport" | "spawn" | "set", ..] => Self::WrongArguments,
            _ => Self::Script(line),
        })
    }
}

fn parse_number(word: &str) -> Result<f64, CommandError> {
    match word.parse::<f64>() {
        Ok(number) if number.abs() <= MAX_NUMBER => Ok(number),
        _ => Err(CommandError::NotANumber(word.into())),
    }
}

fn parse_point(x: &str, y: &str) -> Result<Point, CommandError> {
    Ok(Point::new(parse_number(x)? as i32, parse_number(y)? as i32))
}

/// Reads a value for one of the hero's properties. A number is brought into the property's range.
fn parse_property_value(name: &str, word: &str) -> Result<Fx, CommandError> {
    let Some(property) = hero_props(RulesVersion::NEWEST).find(|property| property.name == name) else {
        return Err(CommandError::UnknownProperty(name.into()));
    };
    let value = match (property.holds, word) {
        (Holds::Number { least, most, .. }, _) => parse_number(word)?.clamp(least, most),
        (_, "true" | "on" | "1") => 1.0,
        (_, "false" | "off" | "0") => 0.0,
        _ => return Err(CommandError::NotAFlag(name.into())),
    };
    Ok(Fx::from_f64(value))
}
