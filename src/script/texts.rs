//! The later functions for text. None of them changes its argument, and each gives a new value.

use rhai::{Array, Dynamic, ImmutableString};

use super::api::{Api, functions};
use super::arrays::spelt_out;
use super::context::Shared;
use super::error::ScriptError;
use crate::rules::RulesVersion;

/// The longest text that a script can make.
pub(super) const MAX_TEXT_BYTES: usize = 128 << 10;

/// Joins some pieces, and stops as soon as the result is too long.
fn joined<T: AsRef<str>>(
    shared: &Shared,
    pieces: impl Iterator<Item = T>,
    separator: &str,
) -> Result<String, ScriptError> {
    let mut text = String::new();
    for (index, piece) in pieces.enumerate() {
        if index > 0 {
            text += separator;
        }
        text += piece.as_ref();
        shared.spend(1);
        if text.len() > MAX_TEXT_BYTES {
            return Err(ScriptError::TextTooLong(MAX_TEXT_BYTES));
        }
    }
    shared.spend(text.len() / 16);
    Ok(text)
}

pub(super) fn register(api: &mut Api) {
    api.heading("More for text. Each gives a new value, and leaves the text as it was. Rules 2");
    functions! { api, since TWO, |context, shared|
        /// An array of the pieces between the separators, or with `""`, of the characters.
        fn split(text: ImmutableString, separator: ImmutableString) {
            let pieces = text.split(separator.as_str()).filter(|piece| !separator.is_empty() || !piece.is_empty());
            let pieces: Vec<String> = pieces.map(String::from).collect();
            shared.spend(pieces.len());
            pieces
        }
        /// The items of an array as one text, with a separator between them.
        fn join(array: Array, separator: ImmutableString) {
            joined(shared, array.iter().map(|item| spelt_out(item).to_string()), &separator)?
        }
        /// The text with something else in the place of each copy of a piece.
        fn replace(text: ImmutableString, piece: ImmutableString, replacement: ImmutableString) {
            joined(shared, text.split(piece.as_str()), &replacement)?
        }
        /// Without the white space at its ends.
        fn trim(text: ImmutableString) { text.trim() }
        /// In small letters.
        fn to_lower(text: ImmutableString) { text.to_lowercase() }
        /// Whether it starts with a piece.
        fn starts_with(text: ImmutableString, piece: ImmutableString) { text.starts_with(piece.as_str()) }
        /// Whether it ends with a piece.
        fn ends_with(text: ImmutableString, piece: ImmutableString) { text.ends_with(piece.as_str()) }
        /// The number that a text spells, or `()` if it spells none.
        fn to_number(text: ImmutableString) {
            let whole = text.trim().parse::<i64>().ok().map(Dynamic::from);
            whole.or(text.trim().parse::<f64>().ok().filter(|number| number.is_finite()).map(Dynamic::from))
        }
    }
    if api.has(RulesVersion::TWO) {
        api.document_function("index_of", &["text", "piece"], "How many characters come before a piece, or -1.");
        api.engine.register_fn("index_of", |text: &str, piece: &str| {
            text.find(piece).map_or(-1, |at| text[..at].chars().count() as i64)
        });
    }
}
