//! Looks up the names that users type, and suggests the right one after a typing mistake.

use super::LabError;
use super::error::excerpt;

/// Something shorter than this is not taken for the start of a name.
const MIN_PREFIX_BYTES: usize = 3;
/// A name is suggested if no more than one in this many of its letters is wrong.
const LETTERS_PER_TYPO: usize = 4;

/// Spells a name as the lab does, in lower case and with hyphens, however it was typed.
pub(super) fn normalize(name: &str) -> String {
    name.trim().to_lowercase().replace(['_', ' '], "-")
}

/// Returns the index of `name` among those that are `known`. The error calls what was looked for a `kind`.
pub(super) fn find(kind: &str, name: &str, known: impl IntoIterator<Item = &'static str>) -> Result<usize, LabError> {
    let wanted = normalize(name);
    let known = Vec::from_iter(known);
    if let Some(index) = known.iter().position(|&candidate| candidate == wanted) {
        return Ok(index);
    }
    // Only an excerpt is compared, since the time that takes grows with the length.
    let nearest = nearest(&excerpt(&wanted), &known);
    Err(LabError::Unknown { kind: kind.into(), name: excerpt(name), nearest, known })
}

/// Returns the known name that is most like `wanted`, if any is near enough to have been meant.
fn nearest(wanted: &str, known: &[&'static str]) -> Option<&'static str> {
    let mut nearest = None;
    let mut fewest_typos = usize::MAX;
    for &candidate in known {
        let typos = count_typos(wanted, candidate);
        if typos <= candidate.len().div_ceil(LETTERS_PER_TYPO) && typos < fewest_typos {
            nearest = Some(candidate);
            fewest_typos = typos;
        }
    }
    nearest
}

/// Returns the edit distance between two names, except that leaving off the end counts as a single mistake.
fn count_typos(typed: &str, name: &str) -> usize {
    if typed.len() >= MIN_PREFIX_BYTES && name.starts_with(typed) { 1 } else { strsim::osa_distance(typed, name) }
}
