//! Helps error messages to quote what a user wrote, and to guess what they meant.
//!
//! The guess uses edit distance, which counts the letters that must be added, removed, changed or swapped with a
//! neighbour to turn one word into another.

/// Only this much of a word is compared, which bounds the work.
const MAX_COMPARED_BYTES: usize = 64;
const MAX_QUOTED_BYTES: usize = 100;
const MAX_LISTED_WORDS: usize = 48;

/// Returns the known word that `word` is probably a misspelling of. Of equally close words, the first in the alphabet
/// is chosen.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let end = word.floor_char_boundary(MAX_COMPARED_BYTES);
    let word = word[..end].to_lowercase();
    let distances =
        known.into_iter().map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    let close_enough = distances.filter(|&(edits, candidate)| edits <= allowed_edits(&word, candidate));
    let (_, closest) = close_enough.min()?;
    Some(closest)
}

/// Returns how far apart two words may be for one to count as a misspelling of the other. Short words are allowed less,
/// since a few edits turn any short word into any other.
fn allowed_edits(word: &str, candidate: &str) -> usize {
    let shorter = candidate.len().min(word.len());
    let longer = candidate.len().max(word.len());
    if shorter >= 8 {
        2
    } else if longer >= 4 {
        1
    } else {
        0
    }
}

/// Returns a user's text in quotes, cut to a length that is fit for a message.
pub fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(MAX_QUOTED_BYTES);
    let ellipsis = if end < text.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", &text[..end])
}

/// Returns a hint about a word that is not among the `known` ones. It names the word that was probably meant, or else
/// lists the words to choose from.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    if let Some(likely) = nearest(word, known.iter().copied()) {
        return format!("did you mean `{likely}`?");
    }
    if known.is_empty() {
        return "there are none".into();
    }
    let listed = known[..known.len().min(MAX_LISTED_WORDS)].join(", ");
    let more = if known.len() > MAX_LISTED_WORDS { " and more" } else { "" };
    format!("there are {listed}{more}")
}
