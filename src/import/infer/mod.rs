//! Works out what each tile and object of a map is to the game, and builds the map's collision and actors from that.
//!
//! A map made for another engine seldom uses our classes, so its meaning is inferred from properties, names, collision
//! shapes and, as a last resort, the art. `docs/strangers.md` gives the order of the rules. The work has three parts:
//!
//! - [`decide`] says what things mean and why. Its results are plain data, such as a [`Reading`] and a [`Start`], and it
//!   writes to neither the log nor the ROM.
//! - [`build`] makes terrain and spawns from those decisions.
//! - [`lint`] warns of mistakes in how the map is marked up.
//!
//! Inference is part of the rules that a replay depends on, so a change to any decision needs a version of the rules.

mod build;
mod decide;
mod finding;
mod free_space;
mod lint;
mod placed_spawn;
mod props;
mod role;
mod tile_art;
pub(crate) mod words;

pub(super) use build::{SpriteBaker, build_spawns, build_terrain, edge_walls, move_out_of_walls};
pub(super) use decide::{Reading, Start, choose_start, interpret, plan_baking};
pub use finding::{Finding, Inference};
pub(super) use lint::{lint_crowded_lines, lint_markup, lint_properties};
pub(super) use placed_spawn::PlacedSpawn;
pub(crate) use props::{BELT, MAP_PROPS, MASK, SCENERY};
pub(super) use props::{PROFILE, TITLE, UNIT, VIEW};
