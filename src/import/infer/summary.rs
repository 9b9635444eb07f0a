//! Sums up a reading's verdicts in words, such as "312 tiles in layer `Ground`: solid".

use std::collections::BTreeMap;

use super::finding::{Finding, Inference};
use super::reading::Reading;
use super::role::{Role, Verdict};
use crate::import::log::quoted;
use crate::import::map::{Layer, Map};

/// The advice that goes with a start that was guessed.
pub(super) const HOW_TO_SET_START: &str = "give an object the class `player`, or use --start X,Y";

/// How many of a layer's cells or objects have one verdict.
struct Tally {
    verdict: Verdict,
    count: u64,
}

/// Adds a finding for each different verdict in each layer.
pub(super) fn add_findings(reading: &mut Reading, map: &Map) {
    for (layer, decided) in map.layers.iter().zip(&reading.layers) {
        for Tally { verdict, count } in tally(layer, &decided.verdicts) {
            let noun = if layer.cells().is_some() { "tile" } else { "object" };
            let plural = if count == 1 { "" } else { "s" };
            let subject = format!("{count} {noun}{plural} in layer {}", quoted(&layer.name));
            let meaning = verdict.role.to_string();
            let finding = Finding::new(&subject, &meaning, verdict.rule, how_to_overrule(verdict));
            reading.findings.push(finding.counting(count));
        }
    }
}

/// Counts a layer's verdicts, in the order of their first appearance. It leaves out what has no part in the game.
fn tally(layer: &Layer, verdicts: &[Verdict]) -> Vec<Tally> {
    let mut tallies: Vec<Tally> = Vec::new();
    for (item, &verdict) in verdicts.iter().enumerate() {
        if verdict.role == Role::Scenery || verdict.role == Role::CLASSLESS {
            continue;
        }
        // A tile counts once for each cell that shows it, and an object once.
        let count = layer.used().get(item).map_or(1, |used| used.count);
        match tallies.iter_mut().find(|tally| tally.verdict == verdict) {
            Some(tally) => tally.count += count,
            None => tallies.push(Tally { verdict, count }),
        }
    }
    tallies
}

/// Returns advice on how to correct a guess. It is empty for a verdict that is no guess.
fn how_to_overrule(verdict: Verdict) -> &'static str {
    if !verdict.rule.is_guess() {
        ""
    } else if verdict.role == Role::PLAYER {
        HOW_TO_SET_START
    } else if verdict.role == Role::SOLID {
        "give the class `solid` to what is, set the property `scenery` on what is not, or use --solid LAYER"
    } else {
        "give it a class of the vocabulary, or set its property `scenery`"
    }
}

/// Returns a finding for each kind of object that has been left unused.
pub(in crate::import) fn unused_findings<'a>(descriptions: impl Iterator<Item = &'a str>) -> Vec<Finding> {
    let mut counts: BTreeMap<&str, u64> = BTreeMap::new();
    for description in descriptions {
        *counts.entry(description).or_default() += 1;
    }
    let mut findings = Vec::new();
    for (description, count) in counts {
        let subject = format!("{count} object{} {description}", if count == 1 { "" } else { "s" });
        let otherwise = "give it a class of the vocabulary, or set its property `scenery`";
        findings.push(Finding::new(&subject, "unused", Inference::Placement, otherwise).counting(count));
    }
    findings
}
