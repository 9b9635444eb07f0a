//! Unicode can store `é` as one character, or as `e` and an accent. macOS names files in the second way, and most
//! keyboards type the first.
//!
//! The crate's own `nfd` and `nfc` do these jobs too. But they bring along its tables for another kind of normalisation,
//! which every player of a web export would have to download.

use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical};

/// Returns a text with each accent apart from its letter, and several on one letter in their standard order.
pub(crate) fn decomposed(text: &str) -> String {
    let mut parts = Vec::new();
    for character in text.chars() {
        decompose_canonical(character, |part| parts.push(part));
    }
    let is_accent = |part: char| canonical_combining_class(part) > 0;
    for accents in parts.chunk_by_mut(|&a, &b| is_accent(a) && is_accent(b)) {
        super::sort_by_key(accents, |&accent| canonical_combining_class(accent));
    }
    String::from_iter(parts)
}

/// Returns a text with the accents that follow a letter joined to it, for as long as there is a character for that.
pub(crate) fn composed(text: &str) -> String {
    let mut joined: Vec<char> = Vec::new();
    for part in decomposed(text).chars() {
        if let Some(last) = joined.last_mut()
            && let Some(both) = compose(*last, part)
        {
            *last = both;
        } else {
            joined.push(part);
        }
    }
    String::from_iter(joined)
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    use super::*;

    #[test]
    fn they_agree_with_the_standard_forms_on_real_names() {
        for name in ["bébé", "Vie\u{302}\u{323}t", "한글", "がっこう", "Ångström", "ﬁne"] {
            assert_eq!(decomposed(name), String::from_iter(name.nfd()));
            assert_eq!(composed(name), String::from_iter(name.nfc()));
        }
    }
}
