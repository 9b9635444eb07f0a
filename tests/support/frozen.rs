//! Plays what a release has stored, and compares that with the digests which it left in `INDEX.tsv`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::runner::tilebeam;

/// The lines of a run's trace.
pub(crate) fn trace(stored: &Path, arguments: &str) -> Vec<Value> {
    let scratch = crate::support::folder(&[]);
    let path = scratch.path().join("trace");
    let (status, _, errors) = tilebeam(stored, &format!("run {arguments} --trace {}", path.display()));
    assert_eq!(status, 0, "{arguments}: {errors}");
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A hero's box in a trace, and whether he stands.
pub(crate) fn box_of(hero: &Value) -> Value {
    json!(hero.as_object().map(|hero| ["x", "y", "w", "h", "grounded"].map(|key| &hero[key])))
}

/// Checks some rows of the index. A digest is the start of the SHA-256 of what `heroes` gives and the events on every
/// tick, as JSON with a space after each comma.
pub(crate) fn check_runs(stored: &Path, heroes: fn(&Value) -> Value, is_chosen: fn(&str) -> bool) {
    let index = fs::read_to_string(stored.join("INDEX.tsv")).unwrap();
    let rows = index.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    let chosen: Vec<_> = rows.filter(|(arguments, _)| is_chosen(arguments)).collect();
    assert!(chosen.len() > 5);
    for (arguments, expected) in chosen {
        let ticks = Value::from_iter(trace(stored, arguments).iter().map(|tick| json!([heroes(tick), tick["events"]])));
        let hash = Sha256::digest(ticks.to_string().replace(',', ", "));
        assert_eq!(String::from_iter(hash[..8].iter().map(|byte| format!("{byte:02x}"))), expected, "{arguments}");
    }
}
