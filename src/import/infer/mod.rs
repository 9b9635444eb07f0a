//! Works out what each tile and object of a map is to the game, and builds the map's collision and actors from that.
//!
//! A map made for another engine seldom uses our classes, so its meaning is inferred. `docs/strangers.md` describes
//! that for users. The work has these parts:
//!
//! - `stated` reads what the author has said in our own vocabulary, which always wins.
//! - [`propose`] gathers what the names, properties and art of everything else suggest.
//! - [`choose`](mod@choose) tries those proposals, and takes the [`Reading`] under which the map plays.
//! - [`build`] makes terrain and spawns from a reading.
//! - [`finish`](mod@finish) gives the whole level an end, and its hero the help that he needs to get there.
//! - [`lint`] warns of mistakes in how the map is marked up.
//!
//! Inference is part of the rules that a replay depends on, so a change to any decision needs a version of the rules.
//! `rules_1` is the frozen forerunner of `propose`, `choose` and `finish`.

mod bake_plan;
mod build;
mod choose;
mod finding;
mod finish;
mod free_space;
mod layer_art;
mod lint;
mod placed_spawn;
mod propose;
mod props;
mod reading;
mod role;
pub(super) mod rules_1;
mod stated;
mod summary;
mod tile_art;
mod view;
pub(crate) mod words;

pub(super) use bake_plan::plan_baking;
pub(super) use build::{SpriteBaker, build_spawns, build_terrain, edge_walls, move_out_of_walls};
pub(super) use choose::{Brief, Choice, HeroFit, choose, settle_start};
pub(crate) use choose::{LayerSheet, Pointable};
pub use finding::{Finding, Inference};
pub(super) use finish::{Draft, finish};
pub(super) use lint::{
    lint_adventure, lint_crowded_lines, lint_grant, lint_letters, lint_markup, lint_properties, shown_texts,
};
pub(super) use placed_spawn::PlacedSpawn;
#[cfg(test)]
pub(super) use propose::LEXICON;
pub(crate) use props::{BELT, MAP_PROPS, MASK, SCENERY};
pub(super) use props::{PROFILE, TITLE, UNIT, VIEW};
pub(super) use reading::{Reading, Start};
pub(super) use role::Role;
pub(super) use summary::unused_findings;
