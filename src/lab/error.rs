//! The lab's error type, and the wording that its messages share.

/// What is wrong with a [`Scenario`](super::Scenario).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A name means nothing here.
    #[error("`{name}` is no {kind}; {}use {}", hint(nearest), known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// What it was meant to name, such as `lesson`.
        kind: String,
        /// The name as it was written.
        name: String,
        /// The name that was probably meant.
        nearest: Option<&'static str>,
        /// Every name that would do.
        known: Vec<&'static str>,
    },
    /// A dial or a key cannot have this value.
    #[error("`{name}` cannot be {value}; it takes {wanted}")]
    #[non_exhaustive]
    Value {
        /// The dial or key.
        name: &'static str,
        /// The value as it was written.
        value: String,
        /// What it takes.
        wanted: String,
    },
    /// The run would take too much memory.
    #[error("that would be {frames} frames for each loop, and the limit is {limit}; use fewer seconds")]
    #[non_exhaustive]
    TooLong {
        /// How many frames the dials ask for.
        frames: u64,
        /// How many there can be.
        limit: u64,
    },
    /// A scenario file is for a later release.
    #[error("this is format version {0}, which is newer than this Tilebeam reads; update Tilebeam")]
    Newer(u64),
    /// A scenario file is not laid out as one.
    #[error("{0}")]
    Malformed(String),
    /// An error on a line of a scenario file.
    #[error("line {line}: {error}")]
    #[non_exhaustive]
    Line {
        /// The line, counting from 1.
        line: usize,
        /// What is wrong there.
        error: Box<LabError>,
    },
    /// A level cannot be the course of the `loops` lesson.
    #[error("{0}")]
    #[doc(hidden)]
    Level(&'static str),
}

fn hint(nearest: &Option<&str>) -> String {
    match nearest {
        Some(nearest) => format!("did you mean `{nearest}`? Otherwise "),
        None => String::new(),
    }
}

/// Makes a user's text fit to show in a message, by cutting it short and replacing its control characters.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;

    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == MAX_CHARACTERS {
            shown.push('…');
            break;
        }
        shown.push(if character.is_control() { char::REPLACEMENT_CHARACTER } else { character });
    }
    shown
}
