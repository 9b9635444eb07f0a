//! Reads the `name=value` words that describe a patch. Effects and MML instruments share this syntax.
//!
//! [`Settings`] splits a text into words, and [`Setting::apply`] checks one word and stores it in a patch.

use std::fmt::Display;

use super::SampleLoader;
use super::error::{Mistake, ParseError};
use super::patch::{A4_HERTZ, A4_PITCH, PARAMETERS, Parameter, ParameterSpec, Patch};
use super::wave::Wave;
use crate::math::suggestion;

/// The most steps that an arpeggio may have.
const MAX_STEPS: usize = 64;
/// The furthest that a step may be from the note, in semitones.
const MAX_STEP_SEMITONES: f32 = 96.0;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A word, and the value after its `=` if it has one.
pub(super) struct Setting<'a> {
    /// The byte of the whole text at which the name starts.
    pub offset: usize,
    pub name: &'a str,
    pub value: Option<SettingValue<'a>>,
}

/// The text after a setting's `=`, without any quotation marks.
#[derive(Clone, Copy)]
pub(super) struct SettingValue<'a> {
    /// The byte of the whole text at which the value starts.
    offset: usize,
    text: &'a str,
}

/// An iterator over the settings in a text. `;` starts a comment, and so does `#` at the start of a word.
pub(super) struct Settings<'a> {
    /// The text that has not been read yet.
    rest: &'a str,
    /// The byte of the whole text at which `rest` ends.
    end: usize,
}

impl<'a> Settings<'a> {
    /// Reads `text`, which starts at byte `offset` of the whole text that errors refer to.
    pub(super) fn new(text: &'a str, offset: usize) -> Self {
        Self { rest: text, end: offset + text.len() }
    }

    fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    fn skip_blanks_and_comments(&mut self) {
        self.rest = self.rest.trim_start_matches(is_blank);
        while self.rest.starts_with([';', '#']) {
            let after_comment = self.rest.trim_start_matches(|c| !is_line_break(c));
            self.rest = after_comment.trim_start_matches(is_blank);
        }
    }

    /// Takes a name. Its first character may be anything, so that even a stray `=` is consumed and can be reported.
    fn take_name(&mut self) -> Option<&'a str> {
        let first_length = self.rest.chars().next()?.len_utf8();
        let length = match self.rest[first_length..].find(|c| is_blank(c) || c == '=' || c == ';') {
            Some(more) => first_length + more,
            None => self.rest.len(),
        };
        let (name, rest) = self.rest.split_at(length);
        self.rest = rest;
        Some(name)
    }

    /// Takes an `=` and the value after it, if they come next on the same line.
    fn take_value(&mut self) -> Option<SettingValue<'a>> {
        let after_equals = self.rest.trim_start_matches(is_space_within_line).strip_prefix('=')?;
        self.rest = after_equals.trim_start_matches(is_space_within_line);
        let offset = self.offset();
        let (text, rest) = match split_quoted(self.rest) {
            Some(parts) => parts,
            None => self.rest.split_at(unquoted_length(self.rest)),
        };
        self.rest = rest;
        Some(SettingValue { offset, text })
    }
}

impl<'a> Iterator for Settings<'a> {
    type Item = Setting<'a>;

    fn next(&mut self) -> Option<Setting<'a>> {
        self.skip_blanks_and_comments();
        let offset = self.offset();
        let name = self.take_name()?;
        let value = self.take_value();
        Some(Setting { offset, name, value })
    }
}

/// Says whether a character is white space, or the invisible mark that some editors put at the start of a file.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == BYTE_ORDER_MARK
}

pub(super) fn is_line_break(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn is_space_within_line(c: char) -> bool {
    c.is_whitespace() && !is_line_break(c)
}

/// If `text` starts with a quotation, returns what is inside it and what comes after it.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    text.strip_prefix(['"', '“'])?.split_once(['"', '”'])
}

/// Returns the length of the value at the start of `text`. A blank ends it, but a list may have a space after a comma.
fn unquoted_length(text: &str) -> usize {
    for (index, c) in text.char_indices() {
        let continues_list = is_space_within_line(c) && text[..index].ends_with(',');
        if c == ';' || (is_blank(c) && !continues_list) {
            return index;
        }
    }
    text.len()
}

/// What a patch is for, which decides the settings that it accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PatchKind {
    /// A layer of an effect accepts every setting.
    EffectLayer,
    /// An instrument of a song does without the settings that the song's notes and tracks give.
    Instrument,
}

impl PatchKind {
    fn parameters(self) -> &'static [ParameterSpec] {
        match self {
            Self::EffectLayer => PARAMETERS,
            Self::Instrument => &PARAMETERS[..Parameter::Pitch as usize],
        }
    }

    fn setting_names(self) -> impl Iterator<Item = &'static str> {
        let others: &[&str] = match self {
            Self::EffectLayer => &["steps", "sample", "wave"],
            Self::Instrument => &["steps", "sample"],
        };
        self.parameters().iter().map(|spec| spec.name).chain(others.iter().copied())
    }
}

impl Setting<'_> {
    /// Checks the setting, and stores its value in `patch`.
    pub(super) fn apply<E: Display>(
        &self,
        patch: &mut Patch,
        kind: PatchKind,
        loader: SampleLoader<E>,
    ) -> Result<(), ParseError> {
        let name = self.name.to_lowercase().replace('-', "_");
        if !kind.setting_names().any(|known| known == name) {
            let hint = suggestion(&name, kind.setting_names());
            return Err(Mistake::UnknownSetting { name: self.name.into(), hint }.at(self.offset));
        }
        let Some(value) = self.value else {
            return Err(Mistake::MissingValue { name }.at(self.offset));
        };

        if let Some(spec) = PARAMETERS.iter().find(|spec| spec.name == name) {
            let number = match spec.parameter {
                Parameter::Pitch => value.to_pitch(spec)?,
                _ => value.to_number(spec)?,
            };
            patch.set(spec.parameter, number);
        } else if name == "steps" {
            patch.steps = value.to_steps()?;
        } else if name == "sample" {
            match loader(value.text) {
                Ok(sample) => patch.use_sample(sample),
                Err(error) => return Err(Mistake::SampleNotLoaded { reason: error.to_string() }.at(value.offset)),
            }
        } else {
            patch.wave = value.to_wave()?;
        }
        Ok(())
    }
}

impl SettingValue<'_> {
    /// Reads a note's name or a frequency in hertz, and returns a MIDI note number.
    fn to_pitch(self, spec: &ParameterSpec) -> Result<f32, ParseError> {
        if let Some(pitch) = parse_note_name(self.text) {
            return Ok(pitch);
        }
        match parse_number(self.text) {
            Some(hertz) if (spec.min..=spec.max).contains(&hertz) => {
                Ok(A4_PITCH + 12.0 * libm::log2f(hertz / A4_HERTZ))
            }
            _ => Err(Mistake::InvalidPitch { value: self.text.into() }.at(self.offset)),
        }
    }

    /// Reads a number within the parameter's limits. It may have a decimal comma.
    fn to_number(self, spec: &ParameterSpec) -> Result<f32, ParseError> {
        let &ParameterSpec { name, min, max, .. } = spec;
        match parse_number(&self.text.replace(',', ".")) {
            Some(number) if (min..=max).contains(&number) => Ok(number),
            _ => Err(Mistake::InvalidNumber { name, min, max, value: self.text.into() }.at(self.offset)),
        }
    }

    /// Reads a list of semitones that are separated by commas.
    fn to_steps(self) -> Result<Vec<f32>, ParseError> {
        let mut steps = Vec::new();
        for text in self.text.split(',') {
            match parse_number(text) {
                Some(step) if step.abs() <= MAX_STEP_SEMITONES && steps.len() < MAX_STEPS => steps.push(step),
                _ => return Err(Mistake::InvalidSteps { value: self.text.into() }.at(self.offset)),
            }
        }
        Ok(steps)
    }

    fn to_wave(self) -> Result<Wave, ParseError> {
        match self.text.to_ascii_lowercase().as_str() {
            "pulse" | "square" => Ok(Wave::Pulse),
            "triangle" => Ok(Wave::Triangle),
            "noise" => Ok(Wave::Noise),
            _ => Err(Mistake::InvalidWave { value: self.text.into() }.at(self.offset)),
        }
    }
}

/// Parses a number, which may have a percent sign after it or a typographic minus sign before it.
fn parse_number(text: &str) -> Option<f32> {
    text.trim().trim_end_matches('%').replace('−', "-").parse().ok()
}

/// Returns the MIDI note number of a name such as `f#4`.
fn parse_note_name(name: &str) -> Option<f32> {
    let mut chars = name.chars();
    let semitones = semitones_above_c(chars.next()?)?;
    let octave = chars.next_back()?.to_digit(10)? as i32;
    let accidental = match chars.as_str() {
        "" => 0,
        "#" | "+" | "♯" => 1,
        "b" | "-" | "♭" => -1,
        _ => return None,
    };
    // MIDI numbers count from the C of octave -1.
    Some((12 * (octave + 1) + semitones + accidental) as f32)
}

/// Returns the number of semitones from C up to a note's letter, or `None` if the letter is no note.
pub(super) fn semitones_above_c(letter: char) -> Option<i32> {
    match letter.to_ascii_lowercase() {
        'c' => Some(0),
        'd' => Some(2),
        'e' => Some(4),
        'f' => Some(5),
        'g' => Some(7),
        'a' => Some(9),
        'b' => Some(11),
        _ => None,
    }
}
