//! Reads scenario files, which are TOML.
//!
//! The file is parsed into TOML's own values, and not through serde, so that every error can name its line.

use std::borrow::Cow;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::excerpt;
use super::lessons::FrameSource;
use super::{LabError, Scenario, names};
use crate::math::sort_by_key;

const VERSION: u64 = 1;
/// A file may have these keys as well as its lesson's dials.
const KEYS: [&str; 5] = ["version", "lesson", "title", "caption", "load"];
const MAX_BYTES: usize = 1 << 20;
/// The window has room for this many characters of a title.
const MAX_TITLE: usize = 32;
/// The window has room for this many characters of a caption, in small type.
const MAX_CAPTION: usize = 104;
const MAX_LOAD_S: f64 = 3600.0;
const MAX_LOAD_MS: f64 = 5000.0;

const BYTE_ORDER_MARK: char = '\u{feff}';
const NO_BREAK_SPACE: char = '\u{a0}';

/// Reads the text of a scenario file, of up to a megabyte.
/// [`decode_text`](crate::internal::decode_text) makes text of its bytes.
impl FromStr for Scenario {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self, LabError> {
        if text.len() > MAX_BYTES {
            return Err(LabError::Malformed(format!("a scenario may have {MAX_BYTES} bytes")));
        }
        let text = normalize_text(text);
        let file = File { text: &text };
        let table = DeTable::parse(&text).map_err(|error| file.syntax_error(&error))?;
        let mut entries = entries(table.get_ref());

        // The version is checked before all else, since a newer format may have keys that this one lacks.
        for entry in &entries {
            if entry.is("version") {
                file.check_version(entry.value)?;
            }
        }

        // A preset goes first wherever it stands, so that dials change it and are not lost to it.
        sort_by_key(&mut entries, |entry| (!entry.is("preset"), entry.key.span().start));
        let mut scenario = file.open_lesson(&entries)?;
        for (index, entry) in entries.iter().enumerate() {
            file.apply(&mut scenario, entry)?;
            let name = entry.name();
            if entries[..index].iter().any(|earlier| earlier.is(&name)) {
                return Err(file.error_at(entry.key, LabError::Malformed(format!("`{name}` is set twice"))));
            }
        }
        Ok(scenario)
    }
}

/// Removes the differences that editors and copying make to a file.
fn normalize_text(text: &str) -> String {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Slides and web pages leave unbreakable spaces in what is copied from them.
    text.replace(NO_BREAK_SPACE, " ")
}

/// One `key = value` of a file.
struct Entry<'a> {
    key: &'a Spanned<Cow<'a, str>>,
    value: &'a Spanned<DeValue<'a>>,
}

impl Entry<'_> {
    fn name(&self) -> String {
        names::normalize(self.key.get_ref())
    }

    fn is(&self, name: &str) -> bool {
        self.name() == name
    }
}

/// Lists a table's entries, with those under a `[dials]` heading among the others.
///
/// A key added at the end of a file lands under `[dials]`, so the heading is allowed and changes nothing.
fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut list = Vec::new();
    for (key, value) in table.iter() {
        let entry = Entry { key, value };
        match value.get_ref() {
            DeValue::Table(dials) if entry.is("dials") => list.extend(entries(dials)),
            _ => list.push(entry),
        }
    }
    list
}

/// The text of a file, which errors quote and count lines in.
struct File<'a> {
    text: &'a str,
}

impl<'a> File<'a> {
    fn check_version(&self, value: &Spanned<DeValue>) -> Result<(), LabError> {
        let version = match number(value.get_ref()) {
            Some(version) if version >= 1.0 && version.fract() == 0.0 => version as u64,
            _ => return Err(self.value_error("version", value, format!("the number {VERSION}"))),
        };
        if version > VERSION {
            return Err(self.error_at(value, LabError::Newer(version)));
        }
        Ok(())
    }

    /// Returns the lesson that the file names, as it first opens.
    fn open_lesson(&self, entries: &[Entry]) -> Result<Scenario, LabError> {
        if let Some(Entry { value, .. }) = entries.iter().find(|entry| entry.is("lesson")) {
            return Scenario::new(&self.as_typed(value)).map_err(|error| self.error_at(value, error));
        }
        // If a key looks like `lesson` misspelt, pointing at it is more help than saying that there is none.
        for Entry { key, .. } in entries {
            if let Err(error) = names::find("key", key.get_ref(), KEYS)
                && matches!(error, LabError::Unknown { nearest: Some("lesson"), .. })
            {
                return Err(self.error_at(key, error));
            }
        }
        Err(LabError::Malformed("it names no lesson; add a line such as lesson = \"loops\"".into()))
    }

    fn apply(&self, scenario: &mut Scenario, entry: &Entry) -> Result<(), LabError> {
        let Entry { key, value } = *entry;
        let kind = format!("key for {}", scenario.lesson().name);
        let known = scenario.setting_names().chain(KEYS);
        names::find(&kind, key.get_ref(), known).map_err(|error| self.error_at(key, error))?;

        match entry.name().as_str() {
            // These two have been read already.
            "version" | "lesson" => {}
            "title" => scenario.title = Some(self.read_line_of_text("title", value, MAX_TITLE)?),
            "caption" => scenario.caption = Some(self.read_line_of_text("caption", value, MAX_CAPTION)?),
            "load" if scenario.lesson().frame_source == FrameSource::None => {
                let message = "this lesson measures real work, so it takes no load curve";
                return Err(self.error_at(key, LabError::Malformed(message.into())));
            }
            "load" => scenario.curve = self.read_curve(value)?,
            _ => scenario.set(key.get_ref(), &self.as_typed(value)).map_err(|error| self.error_at(value, error))?,
        }
        Ok(())
    }

    /// Reads a title or a caption, and turns each run of white space in it into one space.
    fn read_line_of_text(
        &self,
        name: &'static str,
        value: &Spanned<DeValue>,
        max_characters: usize,
    ) -> Result<String, LabError> {
        if let Some(text) = value.get_ref().as_str() {
            let words: Vec<&str> = text.split_whitespace().collect();
            let line = words.join(" ");
            if line.chars().count() <= max_characters && !line.contains(char::is_control) {
                return Ok(line);
            }
        }
        Err(self.value_error(name, value, format!("up to {max_characters} printable characters, in quotes")))
    }

    fn read_curve(&self, value: &Spanned<DeValue>) -> Result<Vec<(f64, f64)>, LabError> {
        let Some(pairs) = value.get_ref().as_array() else { return Err(self.curve_error(value)) };
        let mut curve = Vec::new();
        let mut earliest_s = 0.0;
        for pair in pairs.iter() {
            let Some((at_s, extra_ms)) = pair_of_numbers(pair.get_ref()) else { return Err(self.curve_error(pair)) };
            if !(earliest_s..=MAX_LOAD_S).contains(&at_s) || !(0.0..=MAX_LOAD_MS).contains(&extra_ms) {
                return Err(self.curve_error(pair));
            }
            curve.push((at_s, extra_ms));
            earliest_s = at_s;
        }
        Ok(curve)
    }

    /// Returns a value as it would be typed on the command line.
    fn as_typed(&self, value: &Spanned<DeValue>) -> String {
        match value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Float(float) => float.as_str().into(),
            // An integer may be written in hexadecimal, which a dial cannot read.
            other => match number(other) {
                Some(integer) => integer.to_string(),
                None => self.source(value).into(),
            },
        }
    }

    /// Returns a value as it is written in the file.
    fn source(&self, value: &Spanned<DeValue>) -> &'a str {
        self.text.get(value.span()).unwrap_or_default()
    }

    fn curve_error(&self, value: &Spanned<DeValue>) -> LabError {
        let wanted = format!(
            "pairs such as [[0, 0], [2, 40]]: a second from 0 to {MAX_LOAD_S}, in order, and extra milliseconds \
             from 0 to {MAX_LOAD_MS}"
        );
        self.value_error("load", value, wanted)
    }

    fn value_error(&self, name: &'static str, value: &Spanned<DeValue>, wanted: String) -> LabError {
        let shown = format!("`{}`", excerpt(self.source(value)));
        self.error_at(value, LabError::Value { name, value: shown, wanted })
    }

    fn syntax_error(&self, error: &toml::de::Error) -> LabError {
        let offset = error.span().map_or(0, |span| span.start);
        let previous_newline = self.text.bytes().take(offset).rposition(|byte| byte == b'\n');
        let line_start = previous_newline.map_or(0, |newline| newline + 1);
        let line = self.text[line_start..].lines().next().unwrap_or_default().trim();
        let message = format!("{} in `{}`{}", error.message(), excerpt(line), syntax_hint(line));
        self.error_at_offset(offset, LabError::Malformed(message))
    }

    /// Adds to an error the number of the line on which a key or a value starts.
    fn error_at<T>(&self, item: &Spanned<T>, error: LabError) -> LabError {
        self.error_at_offset(item.span().start, error)
    }

    fn error_at_offset(&self, offset: usize, error: LabError) -> LabError {
        let newlines = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        LabError::Line { line: newlines + 1, error: Box::new(error) }
    }
}

/// Returns advice to add to a syntax error, if the line shows one of the common mistakes.
fn syntax_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        return "; use straight quotes, as in \"loops\"";
    }
    match line.split_once('=') {
        Some((_, value)) if value.contains(',') && !value.contains(['[', '"']) => "; write decimals as in 18.7",
        None if line.starts_with("```") => "; remove the Markdown fences",
        None if line.contains(':') => "; write name = value",
        _ => "",
    }
}

/// Reads a number, whether or not it is in quotes.
fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(digits) => {
            let integer = i64::from_str_radix(digits.as_str(), digits.radix()).ok()?;
            Some(integer as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

fn pair_of_numbers(value: &DeValue) -> Option<(f64, f64)> {
    let [first, second] = &value.as_array()?[..] else { return None };
    Some((number(first.get_ref())?, number(second.get_ref())?))
}
