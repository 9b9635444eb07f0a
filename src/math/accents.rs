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

/// Whether a character is an accent that belongs to the letter before it.
#[inline]
pub(crate) fn is_accent(character: char) -> bool {
    character >= '\u{300}' && canonical_combining_class(character) > 0
}

/// Returns the character that is a letter with one more accent, if there is one. It does not allocate.
pub(crate) fn with_accent(letter: char, accent: char) -> Option<char> {
    // The letter may have accents already, and the new one may belong between them, as in Vietnamese.
    let mut parts = ['\0'; 8];
    let mut count = 0;
    for character in [letter, accent] {
        decompose_canonical(character, |part| {
            parts[count.min(parts.len() - 1)] = part;
            count += 1;
        });
    }
    let (base, accents) = parts.get_mut(..count)?.split_first_mut()?;
    for end in 1..accents.len() {
        for place in (0..end).rev() {
            if canonical_combining_class(accents[place]) > canonical_combining_class(accents[place + 1]) {
                accents.swap(place, place + 1);
            }
        }
    }
    accents.iter().try_fold(*base, |letter, &accent| compose(letter, accent))
}

/// Returns the letters of a text as they are shown, each with its accents. An accent that cannot be joined stands alone.
pub(crate) fn letters(text: &str) -> impl Iterator<Item = char> {
    let mut characters = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut letter = characters.next()?;
        while let Some(&accent) = characters.peek().filter(|&&next| is_accent(next))
            && let Some(both) = with_accent(letter, accent)
        {
            letter = both;
            characters.next();
        }
        Some(letter)
    })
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
