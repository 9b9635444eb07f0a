//! Chooses what the hero stands on.
//!
//! Each set of things that might be ground is a [`Source`], such as "the firm tiles of the layer `Foreground`". Those
//! that the map's markup suggests start switched on. If the level then plays badly, the search switches one source at a
//! time, and keeps the switch that helps most, for as long as one helps enough.

mod sources;

use super::trial::{Outcome, Trial};
use super::{Brief, HeroFit};
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::propose::Proposal;
use crate::import::infer::reading::{Item, Reading};
use crate::import::infer::role::{Role, Verdict};
use crate::import::infer::view;
use crate::import::log::quoted;
use crate::import::map::Map;
use crate::level::View;

/// A reading with this score is kept without trying others.
const GOOD_ENOUGH: f64 = 0.92;
/// A larger hero is kept unless the level plays worse with him by this much.
const HERO_TOLERANCE: f64 = 0.06;
const MAX_SWITCHES: usize = 4;
/// Only so many sources are tried, the likeliest first.
const MAX_TRIED_SOURCES: usize = 12;

/// Some things of one layer that are ground together, or not at all.
struct Source {
    layer: usize,
    /// Each thing's index in the layer, and what it would be.
    parts: Vec<(usize, Role)>,
    rule: Inference,
    is_proposed: bool,
    /// How much better the level must play for the proposal to be overturned. With `None`, it never is.
    doubt: Option<f64>,
    /// Whether it is one of several ways to tell a layer's ground from its painted sky, of which only one can hold.
    has_rivals: bool,
    /// Whether it would be solid in a map that is seen from above.
    blocks_from_above: bool,
}

/// The candidates for the ground, and which of them are switched on.
pub(super) struct Grounds<'a> {
    map: &'a Map,
    sources: Vec<Source>,
    switches: Vec<bool>,
}

impl<'a> Grounds<'a> {
    pub(super) fn propose(proposal: &Proposal<'a>, reading: &Reading, brief: Brief) -> Self {
        let sources = sources::list(proposal, reading, brief);
        let switches = sources.iter().map(|source| source.is_proposed).collect();
        Self { map: proposal.map, sources, switches }
    }

    /// Decides from where the map is seen. From above there is nothing to try: only what is marked is solid, and a
    /// layer with a name such as "Ground" is walked on, not into.
    pub(super) fn choose_view(&mut self, reading: &mut Reading, map: &Map, brief: Brief) {
        self.write(reading, &self.switches, false);
        view::choose_view(reading, map, brief.options);
        if reading.view == View::Side {
            return;
        }
        for (source, is_on) in self.sources.iter_mut().zip(&mut self.switches) {
            *is_on &= source.blocks_from_above;
            source.is_proposed = *is_on;
            source.doubt = None;
        }
    }

    /// Chooses the ground and one of `heroes`, of which the largest comes first, and writes the ground into the reading.
    pub(super) fn choose(
        &mut self,
        reading: &mut Reading,
        trial: &mut Trial,
        heroes: &[HeroFit],
    ) -> (HeroFit, Outcome) {
        let mut hero = heroes[0];
        let mut outcome = self.search(reading, trial, hero);
        for &smaller in &heroes[1..] {
            if outcome.score >= 1.0 - HERO_TOLERANCE {
                break;
            }
            let larger_switches = self.switches.clone();
            self.switches = self.sources.iter().map(|source| source.is_proposed).collect();
            let with_smaller = self.search(reading, trial, smaller);
            if with_smaller.score > outcome.score + HERO_TOLERANCE {
                hero = smaller;
                outcome = with_smaller;
            } else {
                self.switches = larger_switches;
            }
        }
        self.write(reading, &self.switches, true);
        self.explain_dropped(reading);
        (hero, outcome)
    }

    fn search(&mut self, reading: &mut Reading, trial: &mut Trial, hero: HeroFit) -> Outcome {
        self.write(reading, &self.switches, true);
        let mut outcome = trial.run(reading, hero);
        for _ in 0..MAX_SWITCHES {
            if outcome.score >= GOOD_ENOUGH {
                break;
            }
            let mut best_gain = 0.0;
            let mut best = None;
            let doubted = self.sources.iter().enumerate().filter_map(|(index, source)| Some((index, source.doubt?)));
            for (index, doubt) in doubted.take(MAX_TRIED_SOURCES) {
                if trial.is_spent() {
                    break;
                }
                let switches = self.switched(index);
                self.write(reading, &switches, true);
                let tried = trial.run(reading, hero);
                let gain = tried.score - outcome.score - doubt;
                if gain > best_gain {
                    best_gain = gain;
                    best = Some((switches, tried));
                }
            }
            let Some((switches, better)) = best else { break };
            self.switches = switches;
            outcome = better;
        }
        outcome
    }

    /// Returns the switches with one thrown. A source that comes on takes the place of its rivals.
    fn switched(&self, index: usize) -> Vec<bool> {
        let thrown = &self.sources[index];
        let mut switches = self.switches.clone();
        for (source, is_on) in self.sources.iter().zip(&mut switches) {
            *is_on &= !(thrown.has_rivals && source.has_rivals && source.layer == thrown.layer);
        }
        switches[index] = !self.switches[index];
        switches
    }

    /// Writes the verdicts that some switches give. A platform is one-way beside other ground, and solid without any.
    fn write(&self, reading: &mut Reading, switches: &[bool], resolves_platforms: bool) {
        for source in &self.sources {
            for &(index, _) in &source.parts {
                reading.layers[source.layer].verdicts[index] = Verdict::UNMARKED;
            }
        }
        for (source, _) in self.sources.iter().zip(switches).filter(|(_, is_on)| **is_on) {
            for &(index, role) in &source.parts {
                reading.set(Item { layer: source.layer, index }, role, source.rule);
            }
        }
        let platform = if reading.has_ground() { Role::ONEWAY } else { Role::SOLID };
        for verdict in reading.verdicts_mut() {
            if resolves_platforms && verdict.role == Role::Platform {
                verdict.role = platform;
            }
        }
    }

    /// Adds a finding for each layer that is marked as ground, and that the search has taken for scenery.
    fn explain_dropped(&self, reading: &mut Reading) {
        for (source, &is_on) in self.sources.iter().zip(&self.switches) {
            let was_dropped = source.is_proposed && !is_on && source.rule != Inference::Art;
            if was_dropped && !reading.layers[source.layer].has_ground() {
                let subject = format!("layer {}", quoted(&self.map.layers[source.layer].name));
                let meaning = "scenery, since the level does not play if it is solid";
                reading.findings.push(Finding::new(&subject, meaning, Inference::Route, "give it the class `solid`"));
            }
        }
    }
}
