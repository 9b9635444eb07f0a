//! Chooses the reading of a map that plays.
//!
//! `propose` has said what each thing might be. Here the proposals are tried: a `trial` builds the collision that a
//! reading would give, drops a hero into it, and scores how much of the level he gets to and whether what should stand
//! on something does. The steps are in [`choose`], and each has a file.

mod cast;
mod corrected;
mod display;
mod ground;
mod hatches;
mod hero;
mod locks;
mod movers;
mod passages;
mod placement;
mod sheet;
mod signs;
mod stand_ins;
mod start;
mod trial;

pub(in crate::import) use hero::HeroFit;
pub(crate) use sheet::{LayerSheet, Pointable};
pub(in crate::import) use signs::{Clarity, Sign};
pub(in crate::import) use start::{StartPlan, settle_start};

use super::propose::Proposal;
use super::reading::{Item, Reading};
use super::role::Role;
use super::{summary, view};
use crate::import::LoadOptions;
use crate::import::corrections::Corrections;
use crate::import::map::Map;
use crate::level::View;
use crate::math::Rect;
use ground::Grounds;
use trial::Trial;

/// What a map is to be read with, besides its own contents.
#[derive(Clone, Copy)]
pub(in crate::import) struct Brief<'a> {
    pub options: &'a LoadOptions,
    pub corrections: &'a Corrections,
    /// Whether the map was made for Tilebeam, as one in a project was. Nothing is invented for such a map.
    pub is_ours: bool,
    /// The length in pixels that counts as a tile, before the hero is fitted to the map.
    pub tile: i32,
    /// The hero of the level, if an earlier map of it has decided on one.
    pub hero: Option<HeroFit>,
}

/// How a map is to be played, besides what its things are.
pub(in crate::import) struct Choice {
    pub hero: HeroFit,
    pub start: StartPlan,
    /// What might be its end. Which one is can only be told once the level's maps have been joined.
    pub signs: Vec<Sign>,
    /// Where its coins are, or some of them if there are very many.
    pub coins: Vec<Rect>,
    /// The objects that nothing has been made of.
    pub unused: Vec<Unused>,
    /// The corrections that fit nothing in the map, each in a few words.
    pub stray_corrections: Vec<String>,
    /// What a player can point at, if the map is loaded to be corrected.
    pub sheet: Option<Vec<LayerSheet>>,
}

/// An object that has no part in the game.
pub(in crate::import) struct Unused {
    pub item: Item,
    /// What to call it, such as "`lever` in layer `Things`". Objects that are alike have the same description.
    pub description: String,
}

/// Decides what each tile and object of a map is, how large the hero is, and where he starts.
pub(in crate::import) fn choose(map: &Map, brief: Brief) -> (Reading, Choice) {
    let mut proposal = Proposal::gather(map, brief.options);
    let stray_corrections = corrected::apply(&mut proposal, brief.corrections);
    let proposal = &proposal;

    let mut reading = Reading::blank(map);
    reading.closes_roof = !brief.is_ours;
    cast::take_at_their_word(&mut reading, proposal, brief);
    passages::open(&mut reading, proposal, brief);
    // A platform that moves must not be listed as ground.
    movers::find_paths(&mut reading, proposal, brief);
    let mut grounds = Grounds::propose(proposal, &reading, brief);
    grounds.choose_view(&mut reading, map, brief);

    let markers = start::markers(proposal, &reading, brief);
    let heroes = hero::candidates(proposal, &reading, &markers, brief);
    let mut trial = Trial::new(proposal, &reading, markers, brief);
    let (hero, mut outcome) = grounds.choose(&mut reading, &mut trial, &heroes);
    if brief.options.solid_layers.is_empty() && reading.view == View::Side {
        view::look_from_above_if_groundless(&mut reading, map);
        if reading.view == View::Top {
            outcome = trial.run(&reading, hero);
        }
    }

    hatches::open(&mut reading, proposal, brief);
    let start = start::adopt(&mut reading, proposal, trial.markers(), &outcome, hero);
    placement::cast_the_rest(&mut reading, proposal, &outcome, hero, brief);
    let signs = signs::gather(&reading, proposal, brief);
    locks::pair_with_keys(&mut reading, proposal, start.feet, hero, brief);
    cast::drop_foreign_properties(&mut reading, proposal, brief);
    display::arrange(&mut reading, proposal, brief);
    summary::add_findings(&mut reading, map);

    let coins = cast::boxes_with_role(&reading, proposal, |role| role == Role::COIN || role == Role::actor("coin"));
    let unused = cast::unused(&reading, proposal);
    let sheet = brief.options.preview_of.is_some().then(|| sheet::list(&reading, proposal));
    (reading, Choice { hero, start, signs, coins, unused, stray_corrections, sheet })
}
