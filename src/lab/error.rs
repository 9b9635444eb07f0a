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
}

fn hint(nearest: &Option<&str>) -> String {
    nearest.map_or_else(String::new, |nearest| format!("did you mean `{nearest}`? Otherwise "))
}

/// A user's text, cut and escaped to suit a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown = text.chars().take(40).map(|character| if character.is_control() { '\u{fffd}' } else { character });
    shown.chain(text.chars().nth(40).map(|_| '…')).collect()
}

/// A name as the lab spells it, however it was typed.
pub(super) fn spelt(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// The place of `name` among those that are `known`.
pub(super) fn find(kind: &str, name: &str, known: impl IntoIterator<Item = &'static str>) -> Result<usize, LabError> {
    let wanted = spelt(name);
    let known = Vec::from_iter(known);
    known.iter().position(|&known| known == wanted).ok_or_else(|| {
        let wanted = excerpt(&wanted);
        let slips = |known: &str| {
            if wanted.len() > 2 && known.starts_with(&wanted) { 1 } else { strsim::osa_distance(&wanted, known) }
        };
        let close = known.iter().copied().filter(|known| slips(known) <= known.len().div_ceil(4));
        let nearest = close.min_by_key(|known| slips(known));
        LabError::Unknown { kind: kind.into(), name: excerpt(name), nearest, known }
    })
}
