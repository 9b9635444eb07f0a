//! The first step in parsing MML, which sorts the lines of the text by what they are:
//!
//! ```text
//! tempo 120          ; the starting tempo
//! once               ; the song does not loop
//! @lead = duty=25    ; an instrument
//! $riff = c e g      ; a phrase
//! pulse1: @lead c d  ; a track
//!   $riff            ; more of the last track or phrase
//! ```
//!
//! The notes themselves are only gathered here. The interpreter reads them afterwards, so a track may use a phrase or an
//! instrument that is defined below it.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::cursor::{Symbol, is_name_character};
use super::tempo::require_tempo;
use crate::apu::SampleLoader;
use crate::apu::error::{Mistake, ParseError};
use crate::apu::patch::Patch;
use crate::apu::settings::{PatchKind, Settings, is_blank, is_line_break};
use crate::apu::wave::Wave;
use crate::math::suggestion;

/// One of the tracks that a song may have.
pub(super) struct TrackSpec {
    name: &'static str,
    pub wave: Wave,
}

/// The tracks, in the order of the voices that play them.
pub(super) const TRACKS: [TrackSpec; 5] = [
    TrackSpec { name: "pulse1", wave: Wave::Pulse },
    TrackSpec { name: "pulse2", wave: Wave::Pulse },
    TrackSpec { name: "triangle", wave: Wave::Triangle },
    TrackSpec { name: "noise", wave: Wave::Noise },
    TrackSpec { name: "sample", wave: Wave::Sample },
];

/// The text of a song, sorted into its parts.
#[derive(Default)]
pub(super) struct Sheet {
    /// The commands for each of the [`TRACKS`].
    pub tracks: [Vec<Symbol>; TRACKS.len()],
    pub phrases: BTreeMap<String, Vec<Symbol>>,
    /// For each instrument's name, its index in `patches`.
    pub instruments: BTreeMap<String, usize>,
    /// The instruments. The first has no name, and is the one that every track starts with.
    pub patches: Vec<Patch>,
    pub tempo: Option<u64>,
    pub plays_once: bool,
    /// Where lines of notes are being added.
    section: Option<Section>,
}

/// A track or a phrase, which goes on over the following lines until another starts.
enum Section {
    Track(usize),
    Phrase(String),
}

/// One line of the text, without its comment or the blanks around it.
struct Line<'a> {
    text: &'a str,
    /// The byte of the whole text at which `text` starts.
    offset: usize,
    /// The first word, in lower case.
    word: String,
    /// All that comes after the first word.
    after_word: &'a str,
}

impl<'a> Line<'a> {
    /// Trims and splits a line that starts at byte `offset` of the whole text.
    fn new(raw: &'a str, offset: usize) -> Self {
        let unindented = raw.trim_start_matches(is_blank);
        let indent = raw.len() - unindented.len();
        let text = unindented.split(';').next().unwrap_or_default().trim_end();
        let word_length = text.find(|c: char| c.is_whitespace() || c == ':' || c == '=').unwrap_or(text.len());
        let (word, after_word) = text.split_at(word_length);
        Self { text, offset: offset + indent, word: word.to_lowercase(), after_word }
    }

    /// Returns the rest of the line, if the first word is followed by `mark`.
    fn after_mark(&self, mark: char) -> Option<&'a str> {
        self.after_word.trim_start().strip_prefix(mark)
    }

    /// Returns the byte of the whole text at which `suffix`, which must be the end of this line, starts.
    fn offset_of(&self, suffix: &str) -> usize {
        self.offset + self.text.len() - suffix.len()
    }

    /// Returns the name that the line defines, which is its first word without the `@` or `$`.
    fn defined_name(&self) -> Result<&str, ParseError> {
        let name = &self.word[1..];
        if !name.chars().all(is_name_character) {
            return Err(Mistake::InvalidName { name: self.word.clone() }.at(self.offset));
        }
        Ok(name)
    }

    fn defined_twice(&self) -> ParseError {
        Mistake::DefinedTwice { name: self.word.clone() }.at(self.offset)
    }
}

impl Sheet {
    pub(super) fn read<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Self, ParseError> {
        let mut sheet = Self { patches: vec![Patch::new()], ..Self::default() };
        let mut offset = 0;
        for raw in text.split_inclusive(is_line_break) {
            sheet.read_line(&Line::new(raw, offset), loader)?;
            offset += raw.len();
        }
        Ok(sheet)
    }

    fn read_line<E: Display>(&mut self, line: &Line, loader: SampleLoader<E>) -> Result<(), ParseError> {
        if line.text.is_empty() || line.text.starts_with('#') {
            return Ok(());
        }
        if line.word == "once" && line.after_word.is_empty() {
            self.plays_once = true;
            return Ok(());
        }
        if line.word == "tempo" {
            return self.read_tempo(line);
        }
        if let Some(definition) = line.after_mark('=') {
            return match line.word.chars().next() {
                Some('@') => self.define_instrument(line, definition, loader),
                Some('$') => self.start_phrase(line, definition),
                _ => Err(Mistake::StraySetting.at(line.offset)),
            };
        }
        match line.after_mark(':') {
            Some(notes) => self.start_track(line, notes),
            None => self.add_notes(line, line.text),
        }
    }

    /// Reads `tempo 120`, which may also be written with a `:` or an `=`.
    fn read_tempo(&mut self, line: &Line) -> Result<(), ParseError> {
        let after_mark = line.after_mark(':').or(line.after_mark('='));
        let value = after_mark.unwrap_or(line.after_word).trim_start();
        self.tempo = Some(require_tempo(value.parse().ok(), line.offset_of(value))?);
        Ok(())
    }

    fn define_instrument<E: Display>(
        &mut self,
        line: &Line,
        settings: &str,
        loader: SampleLoader<E>,
    ) -> Result<(), ParseError> {
        let name = line.defined_name()?;
        let mut patch = Patch::new();
        for setting in Settings::new(settings, line.offset_of(settings)) {
            setting.apply(&mut patch, PatchKind::Instrument, loader)?;
        }
        if self.instruments.contains_key(name) {
            return Err(line.defined_twice());
        }
        self.instruments.insert(name.into(), self.patches.len());
        self.patches.push(patch);
        Ok(())
    }

    fn start_phrase(&mut self, line: &Line, notes: &str) -> Result<(), ParseError> {
        let name = line.defined_name()?;
        if self.phrases.contains_key(name) {
            return Err(line.defined_twice());
        }
        self.section = Some(Section::Phrase(name.into()));
        self.add_notes(line, notes)
    }

    /// Starts a track, or goes back to one that has been started before.
    fn start_track(&mut self, line: &Line, notes: &str) -> Result<(), ParseError> {
        let Some(index) = TRACKS.iter().position(|track| track.name == line.word) else {
            let hint = suggestion(&line.word, TRACKS.map(|track| track.name));
            return Err(Mistake::UnknownTrack { name: line.word.clone(), hint }.at(line.offset));
        };
        self.section = Some(Section::Track(index));
        self.add_notes(line, notes)
    }

    /// Adds `notes`, which are the end of `line`, to the current track or phrase.
    fn add_notes(&mut self, line: &Line, notes: &str) -> Result<(), ParseError> {
        let symbols = match &self.section {
            Some(Section::Track(index)) => &mut self.tracks[*index],
            Some(Section::Phrase(name)) => self.phrases.entry(name.clone()).or_default(),
            None => return Err(Mistake::NotesWithoutTrack.at(line.offset)),
        };
        let start = line.offset_of(notes);
        for (index, character) in notes.char_indices() {
            symbols.push(Symbol { offset: start + index, character });
        }
        // A space stands for the line break, so that a name or a number cannot run on into the next line.
        symbols.push(Symbol { offset: start + notes.len(), character: ' ' });
        Ok(())
    }
}
