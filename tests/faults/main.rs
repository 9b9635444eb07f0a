//! Nothing is lost: no event in play, no file of the user's, and no part of what a file says.
//!
//! `inputs/` has a small file for each kind of fault, with the buttons that show it.

mod aseprite;
mod formats;
mod invariants;
mod outputs;
mod play;
#[path = "../support/program.rs"]
mod program;
mod relatives;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;

use tilebeam::{LoadOptions, Rom, RulesVersion};

fn input(path: &str) -> PathBuf {
    support::repository("tests/faults/inputs").join(path)
}

fn options(rules: RulesVersion) -> LoadOptions {
    let mut options = LoadOptions::default();
    options.rules = Some(rules);
    options
}

/// Loads a map under rules 2, as a level of a project, so that it is given no end and no help.
fn rom(map: &str, script: &str) -> Rom {
    let manifest = "levels = ['map.tmx']\nscript = 'game.rhai'\n[menus]\nshow = false";
    let files = support::folder(&[("tilebeam.toml", manifest), ("map.tmx", map), ("game.rhai", script)]);
    options(RulesVersion::TWO).load(files.path()).unwrap_or_else(|error| panic!("{error}")).0
}
