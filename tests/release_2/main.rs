//! What was made with release 2, under rules 2, still plays as it did.
//!
//! Release 2 wrote everything in `stored/`, and none of it is ever made again. If a test here fails, the code is wrong.

#[path = "../support/frozen.rs"]
mod frozen;
#[path = "../support/program.rs"]
mod runner;
#[path = "../support/mod.rs"]
mod support;

use std::path::PathBuf;

use serde_json::Value;
use tilebeam::internal::{DiskStorage, saves};

fn stored() -> PathBuf {
    support::repository("tests/release_2/stored")
}

fn check_runs(is_chosen: fn(&str) -> bool) {
    let heroes = |tick: &Value| tick["heroes"].as_array().into_iter().flatten().map(frozen::box_of).collect();
    frozen::check_runs(&stored(), heroes, is_chosen);
}

#[test]
fn its_winning_replays_play_as_they_did() {
    check_runs(|arguments| arguments.contains("/win-"));
}

#[test]
fn its_roms_play_as_they_did_alone_together_online_and_from_a_save_state() {
    check_runs(|arguments| arguments.starts_with("games/") && !arguments.contains("/win-"));
}

#[test]
fn its_replays_of_bare_maps_play_as_they_did() {
    check_runs(|arguments| !arguments.starts_with("games/"));
}

#[test]
fn its_settings_open() {
    let settings = saves::load_settings(&mut DiskStorage::at(&stored())).unwrap();
    assert_eq!((&*settings.name, &*settings.address, settings.music), ("Fern", "127.0.0.1", 90));
}
