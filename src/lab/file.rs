//! Scenario files, which are TOML.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{excerpt, find, spelt};
use super::lessons::Frames;
use super::{LabError, Scenario};

const VERSION: u64 = 1;
const KEYS: [&str; 5] = ["version", "lesson", "title", "caption", "load"];
const MAX_BYTES: usize = 1 << 20;
/// As much as the window has room for.
const MAX_TITLE: usize = 32;
const MAX_CAPTION: usize = 104;
const MAX_LOAD_S: f64 = 3600.0;
const MAX_LOAD_MS: f64 = 5000.0;

struct Entry<'a> {
    key: &'a Spanned<std::borrow::Cow<'a, str>>,
    value: &'a Spanned<DeValue<'a>>,
}

struct File<'a>(&'a str);

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

impl<'a> File<'a> {
    /// Puts an error on the line of a byte.
    fn at(&self, offset: usize) -> impl FnOnce(LabError) -> LabError {
        move |error| {
            let line = 1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            LabError::Line { line, error: Box::new(error) }
        }
    }

    fn source(&self, value: &Spanned<DeValue>) -> &'a str {
        self.0.get(value.span()).unwrap_or_default()
    }

    /// A value as it would be typed on the command line.
    fn text(&self, value: &Spanned<DeValue>) -> String {
        match (value.get_ref(), number(value.get_ref())) {
            (DeValue::String(text), _) => text.to_string(),
            (DeValue::Integer(_), Some(whole)) => whole.to_string(),
            (DeValue::Float(float), _) => float.as_str().into(),
            _ => self.source(value).into(),
        }
    }

    fn refuse(&self, name: &'static str, value: &Spanned<DeValue>, wanted: String) -> LabError {
        let shown = format!("`{}`", excerpt(self.source(value)));
        self.at(value.span().start)(LabError::Value { name, value: shown, wanted })
    }

    fn syntax(&self, error: &toml::de::Error) -> LabError {
        let offset = error.span().map_or(0, |span| span.start);
        let start = self.0.bytes().take(offset).rposition(|byte| byte == b'\n').map_or(0, |end| end + 1);
        let line = self.0[start..].lines().next().unwrap_or_default().trim();
        let cure = match line.split_once('=') {
            _ if line.contains(['“', '”', '‘', '’']) => "; use straight quotes, as in \"loops\"",
            Some((_, value)) if value.contains(',') && !value.contains(['[', '"']) => "; write decimals as in 18.7",
            None if line.starts_with("```") => "; remove the Markdown fences",
            None if line.contains(':') => "; write name = value",
            _ => "",
        };
        self.at(offset)(LabError::Malformed(format!("{} in `{}`{cure}", error.message(), excerpt(line))))
    }

    fn version(&self, value: &Spanned<DeValue>) -> Result<(), LabError> {
        match number(value.get_ref()).filter(|version| *version >= 1.0 && version.fract() == 0.0) {
            Some(version) if version as u64 > VERSION => {
                Err(self.at(value.span().start)(LabError::Newer(version as u64)))
            }
            Some(_) => Ok(()),
            None => Err(self.refuse("version", value, format!("the number {VERSION}"))),
        }
    }

    fn words(&self, name: &'static str, value: &Spanned<DeValue>, most: usize) -> Result<String, LabError> {
        let words = value.get_ref().as_str().map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
        words
            .filter(|words| words.chars().count() <= most && !words.contains(char::is_control))
            .ok_or_else(|| self.refuse(name, value, format!("up to {most} printable characters, in quotes")))
    }

    fn curve(&self, value: &Spanned<DeValue>) -> Result<Vec<(f64, f64)>, LabError> {
        let wanted = || {
            format!(
                "pairs such as [[0, 0], [2, 40]]: a second from 0 to {MAX_LOAD_S}, in order, and extra milliseconds \
                 from 0 to {MAX_LOAD_MS}"
            )
        };
        let mut curve = Vec::new();
        for pair in value.get_ref().as_array().ok_or_else(|| self.refuse("load", value, wanted()))?.iter() {
            let numbers =
                pair.get_ref().as_array().map(|pair| Vec::from_iter(pair.iter().map(|it| number(it.get_ref()))));
            let earliest_s = curve.last().map_or(0.0, |&(at_s, _)| at_s);
            match numbers.as_deref() {
                Some(&[Some(at_s), Some(ms)])
                    if (earliest_s..=MAX_LOAD_S).contains(&at_s) && (0.0..=MAX_LOAD_MS).contains(&ms) =>
                {
                    curve.push((at_s, ms));
                }
                _ => return Err(self.refuse("load", pair, wanted())),
            }
        }
        Ok(curve)
    }

    fn lesson(&self, entries: &[Entry]) -> Result<Scenario, LabError> {
        if let Some(Entry { value, .. }) = entries.iter().find(|entry| entry.is("lesson")) {
            return Scenario::new(&self.text(value)).map_err(self.at(value.span().start));
        }
        let misspelt = entries.iter().find_map(|Entry { key, .. }| match find("key", key.get_ref(), KEYS) {
            Err(error @ LabError::Unknown { nearest: Some("lesson"), .. }) => Some(self.at(key.span().start)(error)),
            _ => None,
        });
        Err(misspelt.unwrap_or(LabError::Malformed("it names no lesson; add a line such as lesson = \"loops\"".into())))
    }

    fn apply(&self, scenario: &mut Scenario, &Entry { key, value }: &Entry) -> Result<(), LabError> {
        let name = key.get_ref();
        let kind = format!("key for {}", scenario.lesson().name);
        find(&kind, name, scenario.names().chain(KEYS)).map_err(self.at(key.span().start))?;
        match spelt(name).as_str() {
            "version" | "lesson" => {}
            "title" => scenario.title = Some(self.words("title", value, MAX_TITLE)?),
            "caption" => scenario.caption = Some(self.words("caption", value, MAX_CAPTION)?),
            "load" if scenario.lesson().frames == Frames::None => {
                let message = "this lesson measures real work, so it takes no load curve";
                return Err(self.at(key.span().start)(LabError::Malformed(message.into())));
            }
            "load" => scenario.curve = self.curve(value)?,
            _ => scenario.set(name, &self.text(value)).map_err(self.at(value.span().start))?,
        }
        Ok(())
    }
}

impl Entry<'_> {
    fn is(&self, name: &str) -> bool {
        spelt(self.key.get_ref()) == name
    }
}

/// A key added at the end of a file lands under `[dials]`, so the heading is allowed and changes nothing.
fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let lists = table.iter().map(|(key, value)| match (Entry { key, value }, value.get_ref()) {
        (entry, DeValue::Table(dials)) if entry.is("dials") => entries(dials),
        (entry, _) => vec![entry],
    });
    lists.flatten().collect()
}

/// Reads the text of a scenario file, of up to a megabyte. [`decode_text`](crate::internal::decode_text) makes text of its bytes.
impl FromStr for Scenario {
    type Err = LabError;

    fn from_str(text: &str) -> Result<Self, LabError> {
        if text.len() > MAX_BYTES {
            return Err(LabError::Malformed(format!("a scenario may have {MAX_BYTES} bytes")));
        }
        // Slides and web pages leave unbreakable spaces in what is copied from them.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let file = File(&text);
        let table = DeTable::parse(&text).map_err(|error| file.syntax(&error))?;
        let mut entries = entries(table.get_ref());
        for entry in entries.iter().filter(|entry| entry.is("version")) {
            file.version(entry.value)?;
        }
        // A preset goes first wherever it stands, so that dials change it and are not lost to it.
        entries.sort_by_cached_key(|entry| (!entry.is("preset"), entry.key.span().start));
        let mut scenario = file.lesson(&entries)?;
        for (place, entry) in entries.iter().enumerate() {
            file.apply(&mut scenario, entry)?;
            let name = spelt(entry.key.get_ref());
            if entries[..place].iter().any(|earlier| earlier.is(&name)) {
                return Err(file.at(entry.key.span().start)(LabError::Malformed(format!("`{name}` is set twice"))));
            }
        }
        Ok(scenario)
    }
}
