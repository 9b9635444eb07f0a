//! Reads the manifest's `[words]` and `[languages]`, and each language's file.

use std::collections::BTreeMap;

use super::manifest::{parse_toml, truncated};
use super::table::{Item, check_keys, find, items};
use crate::import::log::{Log, Place, quoted};
use crate::import::reader::Files;
use crate::math::{composed, decomposed};
use crate::rom::{Language, WORDS};

const MAX_LANGUAGES: u64 = 64;
const MAX_WORD_CHARS: usize = 100;
const MAX_FILE_BYTES: u64 = 8 << 20;

/// Where a language is written down, so that `check` can point at its mistakes.
pub(super) struct LanguagePlaces {
    pub file: Place,
    /// Each text that it translates, with its line.
    pub texts: Vec<(String, Place)>,
}

/// Reads a table of the engine's words. In a language's file, an empty one has yet to be translated.
pub(super) fn read_words(log: &mut Log, table: &Item) -> BTreeMap<String, String> {
    let mut words = BTreeMap::new();
    for item in table.table(log) {
        if !WORDS.iter().any(|(key, _)| *key == item.key) {
            item.report_unknown(log, "[words]", WORDS.iter().map(|(key, _)| *key));
        }
        if let Some(word) = item.text(log) {
            words.insert(item.key.into(), truncated(word, MAX_WORD_CHARS));
        }
    }
    words
}

pub(super) fn read_languages(files: &mut Files, table: &Item) -> Vec<(Language, LanguagePlaces)> {
    let entries = table.table(&mut files.log);
    if files.log.limit(table.place, "languages", entries.len() as u64, MAX_LANGUAGES).is_err() {
        return Vec::new();
    }
    entries.iter().filter_map(|entry| read_language(files, entry)).collect()
}

fn read_language(files: &mut Files, entry: &Item) -> Option<(Language, LanguagePlaces)> {
    let log = &mut files.log;
    let settings = entry.require(
        log,
        entry.value.is_table().then_some(()),
        "a table such as { name = \"Français\", file = \"fr.toml\" }",
    );
    let settings = settings.map(|()| entry.table(log))?;
    check_keys(log, &settings, "a language", &["name", "file"]);
    let name = entry.require(log, find(&settings, "name"), "a table with a `name`")?.text(log)?;
    let mut language =
        Language { code: entry.key.into(), name: truncated(name, MAX_WORD_CHARS), ..Language::default() };
    let mut places = LanguagePlaces { file: entry.place, texts: Vec::new() };
    let Some(file) = find(&settings, "file") else { return Some((language, places)) };

    let path = file.required_file(files, "the language")?;
    let (text, place) = files.read_text(&path).ok()?;
    let log = &mut files.log;
    log.limit(place, "bytes in a language's file", text.len() as u64, MAX_FILE_BYTES).ok()?;
    let table = parse_toml(log, &text, place).ok()?;
    places.file = place;
    language.file = Some(path);
    for item in items(&table, place) {
        match item.key {
            "words" => language.words = read_words(log, &item),
            "texts" => read_texts(log, &item, &mut language, &mut places),
            _ => item.report_unknown(log, "a language's file", ["words", "texts"]),
        }
    }
    language.words.retain(|_, word| !word.is_empty());
    Some((language, places))
}

fn read_texts(log: &mut Log, table: &Item, language: &mut Language, places: &mut LanguagePlaces) {
    for item in table.table(log) {
        let Some(translation) = item.text(log).filter(|text| !text.trim().is_empty()) else { continue };
        let original = item.key.trim();
        for missing in placeholders(original).filter(|name| !placeholders(translation).any(|own| own == *name)) {
            log.warn(item.place, format!("the translation of {} lacks {{{missing}}}", quoted(original)), "");
        }
        // The game's own text may have its accents, and its line ends, written either way.
        for spelling in [composed(original), decomposed(original), original.replace('\n', "\r\n"), original.to_owned()]
        {
            language.texts.insert(spelling, translation.trim().replace("\r\n", "\n"));
        }
        places.texts.push((composed(original), item.place));
    }
}

/// Lists the names between braces in a text.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|after| Some(after.split_once('}')?.0))
}
