//! Stable sorting for code that is in no hurry, such as the importer's.
//!
//! The standard library's sort is compiled afresh for each place that calls it, which adds up in a web export's download.
//! These sort a list of indices instead, so they all share one copy. They allocate, and are not for a tick.

use std::cmp::Ordering;

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Moves the item at `sources[n]` to place `n`.
fn rearrange<T>(items: &mut [T], mut sources: Vec<usize>) {
    for start in 0..items.len() {
        // The moves make cycles. A place that is done is marked as its own source.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

/// Gives the same result as [`slice::sort_by`].
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(items, sources);
}

/// Gives the same result as [`slice::sort_by_key`]. Each key is worked out once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    rearrange(items, sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
}

#[cfg(test)]
#[test]
fn it_agrees_with_the_standard_sort() {
    let mut rng = super::Rng::new(1);
    for length in 0..200 {
        let mut ours = Vec::from_iter((0..length).map(|index| (rng.range(0..=20), index)));
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |&(key, _)| key);
        standard.sort_by_key(|&(key, _)| key);
        assert_eq!(ours, standard);
    }
}
