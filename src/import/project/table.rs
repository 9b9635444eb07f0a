//! Reads TOML key by key, so that every mistake is reported with its place, and not only the first.

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::{DeTable, DeValue};

use crate::import::log::{Log, Place, quoted};
use crate::import::reader::Files;
use crate::level::Value;
use crate::math::{Fx, Name, sort_by_key, suggestion};
use crate::ppu::Bitmap;

/// A value with its key and its place.
///
/// Most methods read the value as one type. If it has another, they log an error and return `None` or an empty list.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub key: &'a str,
    pub place: Place,
    pub value: &'a DeValue<'a>,
}

/// Returns a table's items in the order in which they are written.
pub(super) fn items<'a>(table: &'a DeTable<'a>, file: Place) -> Vec<Item<'a>> {
    let mut pairs: Vec<_> = table.iter().collect();
    sort_by_key(&mut pairs, |(key, _)| key.span().start);
    let mut items = Vec::new();
    for (key, value) in pairs {
        items.push(Item { key: key.get_ref(), place: file.at(key.span().start), value: value.get_ref() });
    }
    items
}

pub(super) fn find<'a>(items: &[Item<'a>], key: &str) -> Option<Item<'a>> {
    items.iter().find(|item| item.key == key).copied()
}

/// Logs an error for each item whose key is not `known`. The message calls the table `within`.
pub(super) fn check_keys(log: &mut Log, items: &[Item], within: &str, known: &[&str]) {
    for item in items {
        if !known.contains(&item.key) {
            item.report_unknown(log, within, known.iter().copied());
        }
    }
}

/// Makes a name of a text, and logs an error if the text is too long for one.
pub(super) fn checked_name(log: &mut Log, place: Place, text: &str) -> Name {
    if text.len() > Name::MAX_BYTES {
        log.error(place, format!("the name {} has more than {} letters", quoted(text), Name::MAX_BYTES), "");
    }
    Name::new(text)
}

impl<'a> Item<'a> {
    /// Logs an error that says what the value should have been.
    pub(super) fn report_expected(&self, log: &mut Log, expected: impl Display) {
        let is_number_or_flag = |text: &str| text.trim().parse::<f64>().is_ok() || text.trim().parse::<bool>().is_ok();
        let help = if self.value.as_str().is_some_and(is_number_or_flag) { "leave out the quotes" } else { "" };
        log.error(self.place, format!("{} must be {expected}", quoted(self.key)), help);
    }

    /// Logs an error that the key is not among the `known` keys of the table `within`.
    pub(super) fn report_unknown<'b>(&self, log: &mut Log, within: &str, known: impl IntoIterator<Item = &'b str>) {
        let help = suggestion(&self.key.replace('-', "_"), known);
        log.error(self.place, format!("{} is no key of {within}", quoted(self.key)), help);
    }

    /// Passes on what was read from the value. If nothing was, it logs what was expected.
    pub(super) fn require<T>(&self, log: &mut Log, read: Option<T>, expected: impl Display) -> Option<T> {
        if read.is_none() {
            self.report_expected(log, expected);
        }
        read
    }

    pub(super) fn key_as_name(&self, log: &mut Log) -> Name {
        checked_name(log, self.place, self.key)
    }

    pub(super) fn table(&self, log: &mut Log) -> Vec<Item<'a>> {
        match self.require(log, self.value.as_table(), "a table") {
            Some(table) => items(table, self.place),
            None => Vec::new(),
        }
    }

    /// Returns the elements of a list. Each has the list's key, so that messages can name it.
    pub(super) fn list(&self, log: &mut Log) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        if let Some(array) = self.require(log, self.value.as_array(), "a list in square brackets") {
            for element in array {
                items.push(Item {
                    key: self.key,
                    place: self.place.at(element.span().start),
                    value: element.get_ref(),
                });
            }
        }
        items
    }

    pub(super) fn text(&self, log: &mut Log) -> Option<&'a str> {
        self.require(log, self.value.as_str(), "text in quotes")
    }

    pub(super) fn flag(&self, log: &mut Log) -> Option<bool> {
        self.require(log, self.value.as_bool(), "true or false")
    }

    /// Reads an integer or a finite float, and logs nothing.
    fn as_number(&self) -> Option<f64> {
        if let Some(integer) = self.value.as_integer() {
            let integer = i64::from_str_radix(integer.as_str(), integer.radix()).ok()?;
            return Some(integer as f64);
        }
        let number: f64 = self.value.as_float()?.as_str().parse().ok()?;
        number.is_finite().then_some(number)
    }

    /// Reads a number from 0 to `max`.
    pub(super) fn number(&self, log: &mut Log, max: f64) -> Option<f64> {
        let number = self.as_number().filter(|number| (0.0..=max).contains(number));
        self.require(log, number, format_args!("a number from 0 to {max}"))
    }

    /// Reads a whole number from `min` to `max`. It may be written as a float, such as `2.0`.
    pub(super) fn integer(&self, log: &mut Log, min: i32, max: i32) -> Option<i32> {
        if let Some(number) = self.as_number()
            && number.fract() == 0.0
            && (f64::from(min)..=f64::from(max)).contains(&number)
        {
            return Some(number as i32);
        }
        self.report_expected(log, format_args!("a whole number from {min} to {max}"));
        None
    }

    /// Reads a list of exactly `N` whole numbers, each from `min` to `max`.
    pub(super) fn integers<const N: usize>(&self, log: &mut Log, min: i32, max: i32) -> Option<[i32; N]> {
        let mut numbers = Vec::new();
        for element in self.list(log) {
            numbers.push(element.integer(log, min, max)?);
        }
        self.require(log, numbers.try_into().ok(), format_args!("a list of {N} numbers"))
    }

    /// Reads the value as if it were a property of a map.
    pub(super) fn property(&self, log: &mut Log) -> Option<Value> {
        if let Some(flag) = self.value.as_bool() {
            return Some(Value::Bool(flag));
        }
        if let Some(number) = self.as_number() {
            return Some(Value::Number(Fx::from_f64(number)));
        }
        let text = self.require(log, self.value.as_str(), "true, false, a number or text")?;
        Some(Value::Text(text.into()))
    }

    /// Finds the file that the value names, which messages call `what`. It is an error if the file is missing.
    pub(super) fn required_file(&self, files: &mut Files, what: &str) -> Option<PathBuf> {
        let reference = self.text(&mut files.log)?;
        let path = files.locate(self.place, what, reference, "the game cannot do without it");
        if path.is_none() {
            files.log.harden(self.place);
        }
        path
    }

    /// Loads the image that the value names.
    pub(super) fn image(&self, files: &mut Files) -> Option<Arc<Bitmap>> {
        let path = self.required_file(files, "the image")?;
        files.image(&path, None).ok()
    }
}
