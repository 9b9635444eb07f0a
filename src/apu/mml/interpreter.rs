//! The second step in parsing MML, which runs through the commands of one track and writes down its notes.
//!
//! Repeats and phrases are written out in full, so a short text can ask for a vast amount of work. The limits here keep
//! that work bounded. All times are in the musical units of [`WHOLE_NOTE`].

use super::cursor::{Cursor, Symbol, require_in_range};
use super::sheet::Sheet;
use super::tempo::{TempoChange, WHOLE_NOTE, require_tempo};
use crate::apu::error::{Mistake, ParseError};
use crate::apu::score::Note;
use crate::apu::settings::semitones_above_c;
use crate::math::suggestion;

/// The most characters that are read for one track, counting each time round a repeat.
const MAX_CHARACTERS: usize = 4_000_000;
const MAX_NOTES: usize = 200_000;
/// How deeply repeats and phrases may be nested. This also stops a phrase that uses itself.
const MAX_DEPTH: usize = 16;
/// Any more dots than this after a length are ignored.
const MAX_DOTS: usize = 8;
/// The number that the `v` command takes for full volume.
const FULL_VOLUME: i64 = 15;
/// How many times a repeat is played if no count follows its `]`.
const DEFAULT_REPEATS: i64 = 2;

/// The place of an `L`, which marks where a song's loop starts.
#[derive(Clone, Copy)]
pub(super) struct LoopPoint {
    pub time: u64,
    /// The byte of the text that the `L` is at.
    pub offset: usize,
}

/// What the interpreter has written down for a track.
#[derive(Default)]
pub(super) struct TrackOutput {
    pub notes: Vec<Note>,
    pub tempo_changes: Vec<TempoChange>,
    /// The track's first `L`.
    pub loop_point: Option<LoopPoint>,
    /// The time that the track has reached.
    pub time: u64,
}

/// The state of one track as its commands are run. Most commands set something here for the notes that follow.
pub(super) struct Interpreter<'a> {
    sheet: &'a Sheet,
    output: TrackOutput,
    octave: i64,
    /// The semitones that are added to every note.
    transpose: i64,
    /// The length of a note that does not give its own.
    default_length: u64,
    /// For how many eighths of its length a note is held.
    gate: u64,
    volume: f32,
    pan: f32,
    /// The index of the current instrument in the sheet's patches.
    patch: usize,
    /// Whether a note, rather than a rest, came last.
    is_sounding: bool,
    /// Whether an `&` has followed that note, to join it to the next.
    is_slurred: bool,
    characters_read: usize,
}

impl<'a> Interpreter<'a> {
    /// Runs a whole track, which starts at byte `offset` of the text.
    pub(super) fn run_track(sheet: &'a Sheet, symbols: &[Symbol], offset: usize) -> Result<TrackOutput, ParseError> {
        let mut interpreter = Self {
            sheet,
            output: TrackOutput::default(),
            octave: 4,
            transpose: 0,
            default_length: WHOLE_NOTE / 4,
            gate: 7,
            volume: 0.8,
            pan: 0.0,
            patch: 0,
            is_sounding: false,
            is_slurred: false,
            characters_read: 0,
        };
        interpreter.run(symbols, offset, 0)?;
        Ok(interpreter.output)
    }

    /// Runs a track, a phrase or the body of a repeat. If it breaks a limit, the error points to `offset`.
    fn run(&mut self, symbols: &[Symbol], offset: usize, depth: usize) -> Result<(), ParseError> {
        // One is added so that even repeats with nothing in them count towards the limit.
        self.characters_read += symbols.len() + 1;
        if depth > MAX_DEPTH {
            return Err(Mistake::NestedTooDeeply { max: MAX_DEPTH }.at(offset));
        }
        let mut cursor = Cursor::new(symbols);
        while self.characters_read <= MAX_CHARACTERS && self.output.notes.len() <= MAX_NOTES {
            let Some(command) = cursor.take_symbol() else { return Ok(()) };
            self.run_command(command, &mut cursor, depth)?;
        }
        Err(Mistake::TrackTooLong { max_notes: MAX_NOTES, max_characters: MAX_CHARACTERS }.at(offset))
    }

    /// Runs one command, taking its arguments from `cursor`.
    fn run_command(&mut self, command: Symbol, cursor: &mut Cursor, depth: usize) -> Result<(), ParseError> {
        let Symbol { offset, character } = command;
        let next = cursor.peek();
        match character.to_ascii_lowercase() {
            // A capital `L` with no number marks the loop. Any other `l` sets the length.
            'l' if character == 'L' && !next.is_some_and(|c| c.is_ascii_digit()) => self.mark_loop(offset),
            'l' => self.default_length = self.take_length(cursor, offset)?,
            'r' => {
                self.is_sounding = false;
                self.is_slurred = false;
                self.output.time += self.take_length(cursor, offset)?;
            }
            '^' => {
                let tied_length = self.take_length(cursor, offset)?;
                self.hold(tied_length);
            }
            '&' => self.is_slurred = self.is_sounding,
            'o' => self.set_octave(cursor.take_number(), offset)?,
            '>' => self.set_octave(Some(self.octave + 1), offset)?,
            '<' => self.set_octave(Some(self.octave - 1), offset)?,
            'v' => {
                let volume = require_in_range(cursor.take_number(), 0..=FULL_VOLUME, "the volume", offset)?;
                self.volume = volume as f32 / FULL_VOLUME as f32;
            }
            'q' => self.gate = require_in_range(cursor.take_number(), 1..=8, "the gate", offset)?.unsigned_abs(),
            'p' => self.pan = require_in_range(cursor.take_signed_number(), -100..=100, "the pan", offset)? as f32,
            'k' => {
                self.transpose = require_in_range(cursor.take_signed_number(), -48..=48, "the transposition", offset)?;
            }
            't' => {
                let beats_per_minute = require_tempo(cursor.take_number(), offset)?;
                self.output.tempo_changes.push(TempoChange { time: self.output.time, beats_per_minute });
            }
            '[' => self.run_repeat(cursor, offset, depth)?,
            '@' => self.choose_instrument(cursor.take_name(), offset)?,
            '$' => self.run_phrase(cursor.take_name(), offset, depth)?,
            // Bar lines and spaces are only there for the reader.
            '|' => {}
            space if space.is_whitespace() => {}
            '#' | '/' if looks_like_comment(character, next) => return Err(Mistake::WrongCommentMarker.at(offset)),
            ']' | '/' => return Err(Mistake::OutsideRepeat { symbol: character }.at(offset)),
            _ => self.play_note(command, cursor)?,
        }
        Ok(())
    }

    fn mark_loop(&mut self, offset: usize) {
        if self.output.loop_point.is_none() {
            self.output.loop_point = Some(LoopPoint { time: self.output.time, offset });
        }
    }

    fn set_octave(&mut self, octave: Option<i64>, offset: usize) -> Result<(), ParseError> {
        self.octave = require_in_range(octave, 0..=9, "the octave", offset)?;
        Ok(())
    }

    fn choose_instrument(&mut self, name: String, offset: usize) -> Result<(), ParseError> {
        let Some(&patch) = self.sheet.instruments.get(&name) else {
            let hint = suggestion(&name, self.sheet.instruments.keys().map(String::as_str));
            return Err(Mistake::UnknownInstrument { name, hint }.at(offset));
        };
        self.patch = patch;
        Ok(())
    }

    fn run_phrase(&mut self, name: String, offset: usize, depth: usize) -> Result<(), ParseError> {
        let phrases = &self.sheet.phrases;
        let Some(phrase) = phrases.get(&name) else {
            let hint = suggestion(&name, phrases.keys().map(String::as_str));
            return Err(Mistake::UnknownPhrase { name, hint }.at(offset));
        };
        self.run(phrase, offset, depth + 1)
    }

    /// Takes a length such as `8` for an eighth note, or `4.` for a dotted quarter. With no number, it is the default.
    fn take_length(&self, cursor: &mut Cursor, offset: usize) -> Result<u64, ParseError> {
        let plain = match cursor.take_number() {
            Some(parts) => WHOLE_NOTE / require_in_range(Some(parts), 1..=192, "a length", offset)?.unsigned_abs(),
            None => self.default_length,
        };
        // The first dot adds half of the plain length, the second a quarter, and so on.
        let dots = cursor.take_while(|c| c == '.').len().min(MAX_DOTS);
        let added: u64 = (1..=dots).map(|dot| plain >> dot).sum();
        Ok(plain + added)
    }

    /// Lets `length` pass. A note that is sounding is held through the share of that time which the gate allows.
    fn hold(&mut self, length: u64) {
        self.output.time += length;
        if self.is_sounding
            && let Some(note) = self.output.notes.last_mut()
        {
            let gap = length * (8 - self.gate) / 8;
            note.key_up = self.output.time - gap;
        }
    }

    /// Plays the note that `letter` names, taking its accidentals and its length from `cursor`.
    fn play_note(&mut self, letter: Symbol, cursor: &mut Cursor) -> Result<(), ParseError> {
        let Some(semitones) = semitones_above_c(letter.character) else {
            return Err(Mistake::UnknownCommand { symbol: letter.character }.at(letter.offset));
        };
        // MIDI numbers count from the C of octave -1.
        let natural = 12 * (self.octave + 1) + i64::from(semitones);
        let pitch = (natural + take_accidentals(cursor) + self.transpose) as f32;

        let start = self.output.time;
        let mut key_down = start;
        if self.is_slurred
            && let Some(previous) = self.output.notes.last_mut()
        {
            // A slur leaves no gap between the two notes, and does not start the envelope again.
            previous.key_up = start;
            key_down = previous.key_down;
        }
        self.is_slurred = false;
        self.is_sounding = true;

        // `hold` fills in the time at which the key comes up.
        let note = Note { start, key_down, key_up: 0, pitch, volume: self.volume, pan: self.pan, patch: self.patch };
        self.output.notes.push(note);
        let length = self.take_length(cursor, letter.offset)?;
        self.hold(length);
        Ok(())
    }

    /// Runs a repeat such as `[c d / e]3`, whose `[` is at `offset` and has been taken. The last pass stops at the `/`.
    fn run_repeat(&mut self, cursor: &mut Cursor, offset: usize, depth: usize) -> Result<(), ParseError> {
        let symbols = cursor.rest();
        let Some(RepeatMarks { slash, close }) = find_repeat_marks(symbols) else {
            return Err(Mistake::UnclosedRepeat.at(offset));
        };
        cursor.skip(close + 1);
        self.characters_read += close;

        let count = cursor.take_number().unwrap_or(DEFAULT_REPEATS);
        let passes = require_in_range(Some(count), 1..=999, "a count of repeats", symbols[close].offset)?;
        for pass in 1..=passes {
            self.run(&symbols[..slash.unwrap_or(close)], offset, depth + 1)?;
            if let Some(slash) = slash
                && pass < passes
            {
                self.run(&symbols[slash + 1..close], offset, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// The places of a repeat's own marks, as indices into the symbols after its `[`.
struct RepeatMarks {
    /// The first `/`, if there is one.
    slash: Option<usize>,
    /// The `]`.
    close: usize,
}

/// Finds the marks of a repeat, passing over those of any repeats inside it. Returns `None` if it is never closed.
fn find_repeat_marks(symbols: &[Symbol]) -> Option<RepeatMarks> {
    let mut inner_repeats = 0;
    let mut slash = None;
    for (index, symbol) in symbols.iter().enumerate() {
        match symbol.character {
            '[' => inner_repeats += 1,
            ']' if inner_repeats == 0 => return Some(RepeatMarks { slash, close: index }),
            ']' => inner_repeats -= 1,
            '/' if inner_repeats == 0 && slash.is_none() => slash = Some(index),
            _ => {}
        }
    }
    None
}

/// Takes any sharps and flats, and returns the semitones that they add up to.
fn take_accidentals(cursor: &mut Cursor) -> i64 {
    const SHARPS: &str = "+#♯";
    const FLATS: &str = "-♭";
    let mut semitones = 0;
    while let Some(sign) = cursor.take_if(|c| SHARPS.contains(c) || FLATS.contains(c)) {
        semitones += if SHARPS.contains(sign) { 1 } else { -1 };
    }
    semitones
}

/// Says whether two characters look like the start of a comment in some other language.
fn looks_like_comment(first: char, second: Option<char>) -> bool {
    matches!((first, second), ('/', Some('/')) | ('#', Some('/' | ' ')))
}
