//! Takes JSON apart one level at a time, within the budget.
//!
//! Values stay as slices of the file until they are needed. So each knows its place, and a layer's millions of cells
//! never become a value each. The price is that each level of nesting scans its contents again.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::import::limits;
use crate::import::log::{Log, Logged, Place, Refused, quoted};
use crate::import::tiled::document::budget::Budget;

/// The most entries in one array or object. An element costs at least four items, so more could not fit the budget.
const MAX_ENTRIES: usize = limits::ITEMS / 4;

/// JavaScript writes a number that has gone wrong as `null`, so that deserves a warning for these.
const MEASURES: [&str; 7] = ["x", "y", "width", "height", "rotation", "offsetx", "offsety"];

/// The members of an object, by their keys.
pub(super) type Members<'a> = BTreeMap<String, &'a RawValue>;

/// The keys and values of an object, or the items of an array with empty keys, in the order of the text.
type Entries<'a> = Vec<(String, &'a RawValue)>;

pub(super) fn is_object(raw: &RawValue) -> bool {
    raw.get().starts_with('{')
}

pub(super) fn is_array(raw: &RawValue) -> bool {
    raw.get().starts_with('[')
}

/// Returns a string, a number or a boolean as the text of an attribute.
pub(super) fn scalar(raw: &RawValue) -> Option<String> {
    // The JSON is known to be valid, so its first byte tells its type. An `n` can only start `null`.
    match raw.get().as_bytes().first()? {
        b'"' => serde_json::from_str(raw.get()).ok(),
        b'[' | b'{' | b'n' => None,
        _ => Some(raw.get().to_owned()),
    }
}

/// Returns a scalar in lower case and without surrounding space, to be compared with a known word.
pub(super) fn keyword(raw: &RawValue) -> Option<String> {
    Some(scalar(raw)?.trim().to_lowercase())
}

pub(super) struct Scanner<'a> {
    log: &'a mut Log,
    budget: &'a mut Budget,
    /// The whole file, of which every value is a slice.
    text: &'a str,
    file: Place,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(log: &'a mut Log, budget: &'a mut Budget, text: &'a str, file: Place) -> Self {
        Self { log, budget, text, file, depth: 0 }
    }

    /// Returns where a value is. It is a slice of the text, so its offset is the difference of their addresses.
    pub(super) fn place(&self, raw: &RawValue) -> Place {
        self.file.at(raw.get().as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// Logs an error that says what a value should have been.
    pub(super) fn report_expected(&mut self, raw: &RawValue, expected: &str) -> Refused {
        let place = self.place(raw);
        self.log.error(place, format!("expected {expected}, not {}", quoted(raw.get())), "")
    }

    /// Splits an array or an object into its entries.
    pub(super) fn entries<'v>(&mut self, raw: &'v RawValue) -> Logged<Entries<'v>> {
        let place = self.place(raw);
        self.budget.spend_json_bytes(self.log, place, raw.get().len())?;
        let mut deserializer = serde_json::Deserializer::from_str(raw.get());
        let entries = deserializer.deserialize_any(EntriesVisitor).map_err(|error| {
            // Serde's line and column count from the start of this value, and would mislead.
            let message = error.to_string();
            let cause = message.split(" at line").next().unwrap_or_default();
            self.log.error(place, cause, "")
        })?;
        self.budget.spend_items(self.log, place, 1 + entries.len())?;
        Ok(entries)
    }

    /// Splits an object into its members. One that is `null` counts as absent.
    pub(super) fn members<'v>(&mut self, raw: &'v RawValue) -> Logged<Members<'v>> {
        if !is_object(raw) {
            return Err(self.report_expected(raw, "an object"));
        }
        let entries = self.entries(raw)?;
        for (key, value) in &entries {
            if value.get() == "null" && MEASURES.contains(&key.as_str()) {
                let place = self.place(value);
                self.log.warn(place, format!("`{key}` is null, and is taken as not given"), "give it a number");
            }
        }
        Ok(entries.into_iter().filter(|(_, value)| value.get() != "null").collect())
    }

    /// Runs `convert` one level deeper. Every recursion goes through here, so that no file can overflow the stack.
    pub(super) fn nested<T>(&mut self, place: Place, convert: impl FnOnce(&mut Self) -> Logged<T>) -> Logged<T> {
        self.depth += 1;
        self.log.limit(place, "levels of nesting", self.depth as u64, limits::DEPTH as u64)?;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }
}

/// Has serde collect the entries of an array or an object, without looking inside them.
struct EntriesVisitor;

impl<'a> Visitor<'a> for EntriesVisitor {
    type Value = Entries<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(item) = items.next_element()? {
            entries.push((String::new(), item));
            check_entry_count(entries.len())?;
        }
        Ok(entries)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(member) = members.next_entry()? {
            entries.push(member);
            check_entry_count(entries.len())?;
        }
        Ok(entries)
    }
}

fn check_entry_count<E: de::Error>(count: usize) -> Result<(), E> {
    if count > MAX_ENTRIES {
        return Err(E::custom(format!("more than {MAX_ENTRIES} entries")));
    }
    Ok(())
}
