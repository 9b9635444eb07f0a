//! Reads TOML key by key, so that every slip is reported with its place, and not only the first.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::import::log::{Log, Place, quoted};
use crate::level::Value;
use crate::math::{Fx, suggestion};

/// A value with its key and its place. Asking for the wrong type logs an error.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub key: &'a str,
    pub place: Place,
    pub value: &'a DeValue<'a>,
}

/// A table's items in the order of the text.
pub(super) fn items<'a>(table: &'a DeTable<'a>, file: Place) -> Vec<Item<'a>> {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    pairs
        .into_iter()
        .map(|(key, value)| Item { key: key.get_ref(), place: file.at(key.span().start), value: value.get_ref() })
        .collect()
}

impl<'a> Item<'a> {
    pub(super) fn wrong<T>(&self, log: &mut Log, expected: &str) -> Option<T> {
        let is_quoted = |text: &str| text.trim().parse::<f64>().is_ok() || text.trim().parse::<bool>().is_ok();
        let help = if self.value.as_str().is_some_and(is_quoted) { "leave out the quotes" } else { "" };
        log.error(self.place, format!("{} must be {expected}", quoted(self.key)), help);
        None
    }

    pub(super) fn unknown<'b>(&self, log: &mut Log, within: &str, known: impl IntoIterator<Item = &'b str>) {
        log.error(
            self.place,
            format!("{} is no key of {within}", quoted(self.key)),
            suggestion(&self.key.replace('-', "_"), known),
        );
    }

    pub(super) fn table(&self, log: &mut Log) -> Vec<Item<'a>> {
        self.value
            .as_table()
            .or_else(|| self.wrong(log, "a table"))
            .map_or(Vec::new(), |table| items(table, self.place))
    }

    pub(super) fn list(&self, log: &mut Log) -> Vec<Item<'a>> {
        let item = |item: &'a Spanned<DeValue>| Item {
            key: self.key,
            place: self.place.at(item.span().start),
            value: item.get_ref(),
        };
        self.value
            .as_array()
            .or_else(|| self.wrong(log, "a list in square brackets"))
            .into_iter()
            .flatten()
            .map(item)
            .collect()
    }

    pub(super) fn text(&self, log: &mut Log) -> Option<&'a str> {
        self.value.as_str().or_else(|| self.wrong(log, "text in quotes"))
    }

    pub(super) fn flag(&self, log: &mut Log) -> Option<bool> {
        self.value.as_bool().or_else(|| self.wrong(log, "true or false"))
    }

    fn as_number(&self) -> Option<f64> {
        let whole = self.value.as_integer().and_then(|whole| i64::from_str_radix(whole.as_str(), whole.radix()).ok());
        whole
            .map(|whole| whole as f64)
            .or_else(|| self.value.as_float()?.as_str().parse().ok())
            .filter(|number: &f64| number.is_finite())
    }

    pub(super) fn number(&self, log: &mut Log, most: f64) -> Option<f64> {
        self.as_number()
            .filter(|number| (0.0..=most).contains(number))
            .or_else(|| self.wrong(log, &format!("a number from 0 to {most}")))
    }

    pub(super) fn whole(&self, log: &mut Log, least: i32, most: i32) -> Option<i32> {
        let number =
            self.as_number().filter(|number| number.fract() == 0.0 && (least.into()..=most.into()).contains(number));
        number
            .map(|number| number as i32)
            .or_else(|| self.wrong(log, &format!("a whole number from {least} to {most}")))
    }

    pub(super) fn wholes<const N: usize>(&self, log: &mut Log, least: i32, most: i32) -> Option<[i32; N]> {
        let numbers: Option<Vec<_>> = self.list(log).iter().map(|item| item.whole(log, least, most)).collect();
        numbers?.try_into().ok().or_else(|| self.wrong(log, &format!("a list of {N} numbers")))
    }

    /// As a map would have it.
    pub(super) fn property(&self, log: &mut Log) -> Option<Value> {
        let value = self
            .value
            .as_bool()
            .map(Value::Bool)
            .or_else(|| self.as_number().map(|number| Value::Number(Fx::from_f64(number))));
        value
            .or_else(|| self.value.as_str().map(|text| Value::Text(text.into())))
            .or_else(|| self.wrong(log, "true, false, a number or text"))
    }
}
