//! The mistakes that the text of an effect or a song can have.
//!
//! The parsers report a [`ParseError`], which knows only a byte offset. It becomes a public [`SoundError`], with a line
//! and a column, on its way out of the module.

use crate::math::quoted;

/// A mistake in the text of an effect or a song.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct SoundError {
    /// The line that the mistake is on, counted from 1.
    pub line: usize,
    /// The column that the mistake is in, counted in characters from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    /// The same place, in bytes from the start of the text.
    pub(crate) offset: usize,
}

/// A mistake, and the byte of the text at which it was found.
pub(super) struct ParseError {
    offset: usize,
    mistake: Mistake,
}

impl ParseError {
    /// Works out the line and the column in `text`, which must be the text that was parsed.
    pub(super) fn locate_in(self, text: &str) -> SoundError {
        let before = text[..text.floor_char_boundary(self.offset)].replace("\r\n", "\n");
        let lines: Vec<&str> = before.split(['\n', '\r']).collect();
        let last_line = lines.last().copied().unwrap_or_default();
        SoundError {
            line: lines.len(),
            column: last_line.chars().count() + 1,
            message: self.mistake.to_string(),
            offset: self.offset,
        }
    }
}

/// What is wrong with a text. A `hint` names the word that was probably meant, or else lists the choices.
#[derive(Debug, thiserror::Error)]
pub(super) enum Mistake {
    // These are mistakes in `name=value` settings.
    #[error("{} is no setting; {hint}", quoted(.name))]
    UnknownSetting { name: String, hint: String },
    #[error("`{name}` needs `=` and a value")]
    MissingValue { name: String },
    #[error("`pitch` is a note such as c#5, or from 8 to 20000 hertz, not {}", quoted(.value))]
    InvalidPitch { value: String },
    #[error("`{name}` is a number from {min} to {max}, not {}", quoted(.value))]
    InvalidNumber { name: &'static str, min: f32, max: f32, value: String },
    #[error("`steps` is up to 64 counts of semitones, such as 0,4,7, not {}", quoted(.value))]
    InvalidSteps { value: String },
    #[error("`wave` is pulse, triangle or noise, not {}", quoted(.value))]
    InvalidWave { value: String },
    /// The sample loader failed. The type of its error belongs to the caller, so only the message is kept.
    #[error("{reason}")]
    SampleNotLoaded { reason: String },

    // These are mistakes in an effect.
    #[error("{} is no preset; {hint}", quoted(.name))]
    UnknownPreset { name: String, hint: String },
    #[error("an effect may have {max} layers")]
    TooManyLayers { max: usize },
    #[error("there is no effect here; write a preset such as `coin`, or settings such as `pitch=c5`")]
    EmptyEffect,

    // These are mistakes in the lines of a song.
    #[error("a song may have {max_bytes} bytes")]
    SongTooLarge { max_bytes: usize },
    #[error("the name {} may have only letters, digits and `_`", quoted(.name))]
    InvalidName { name: String },
    #[error("{} is defined twice", quoted(.name))]
    DefinedTwice { name: String },
    #[error("{} is no track; {hint}", quoted(.name))]
    UnknownTrack { name: String, hint: String },
    #[error("an instrument starts with `@`, and its settings are on that one line")]
    StraySetting,
    #[error("notes belong to a track; start the line with `pulse1:` or another")]
    NotesWithoutTrack,
    #[error("the song has no notes; write a line such as `pulse1: c d e`")]
    EmptySong,

    // These are mistakes in the commands of a song's track.
    #[error("{what} must be a whole number from {min} to {max}")]
    OutOfRange { what: &'static str, min: i64, max: i64 },
    #[error("this `[` has no `]`")]
    UnclosedRepeat,
    #[error("this `{symbol}` belongs to no `[`")]
    OutsideRepeat { symbol: char },
    #[error("repeats and phrases may lie {max} deep")]
    NestedTooDeeply { max: usize },
    #[error("there is no instrument {}; {hint}", quoted(.name))]
    UnknownInstrument { name: String, hint: String },
    #[error("there is no phrase {}; {hint}", quoted(.name))]
    UnknownPhrase { name: String, hint: String },
    #[error("a comment starts with `;`")]
    WrongCommentMarker,
    #[error("`{}` is no note or command", .symbol.escape_debug())]
    UnknownCommand { symbol: char },
    #[error("with its repeats written out, a track may have {max_notes} notes and {max_characters} characters")]
    TrackTooLong { max_notes: usize, max_characters: usize },
    #[error("this `L` comes at another time than that of an earlier track")]
    LoopPointsDiffer,
    #[error("instruments with `sample=FILE` are for the sample track, and it takes no others")]
    InstrumentOnWrongTrack,
}

impl Mistake {
    /// Places the mistake at a byte of the text.
    pub(super) fn at(self, offset: usize) -> ParseError {
        ParseError { offset, mistake: self }
    }
}
