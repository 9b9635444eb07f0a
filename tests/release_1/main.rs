//! What was made with release 1 still plays as it did, and each kind of file gets the rules that it should.
//!
//! Release 1 wrote everything in `stored/`, and none of it is ever made again. If a test here fails, the code is wrong.

mod program;
mod rules;
#[path = "../support/program.rs"]
mod runner;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;

use runner::tilebeam;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tilebeam::{Game, Rect, Replay, Snapshot};

/// Where the hero was at the end of the old program's replay and of the save state.
const LAST_BOX: Rect = Rect::new(311, 178, 10, 14);

fn stored(name: &str) -> PathBuf {
    support::repository("tests/release_1/stored").join(name)
}

/// The lines of a run's trace.
fn trace(arguments: &str) -> Vec<Value> {
    let scratch = support::folder(&[]);
    let path = scratch.path().join("trace");
    let (status, _, errors) = tilebeam(&stored(""), &format!("run {arguments} --trace {}", path.display()));
    assert_eq!(status, 0, "{arguments}: {errors}");
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The start of the SHA-256 of the hero's box and the events on every tick, as JSON with a space after each comma.
fn digest(arguments: &str) -> String {
    let mut ticks = Vec::new();
    for tick in trace(arguments) {
        let hero = tick["hero"].as_object().map(|hero| ["x", "y", "w", "h", "grounded"].map(|key| &hero[key]));
        ticks.push(json!([hero, tick["events"]]));
    }
    let hash = Sha256::digest(json!(ticks).to_string().replace(',', ", "));
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn check_runs(is_chosen: fn(&str) -> bool) {
    let index = fs::read_to_string(stored("INDEX.tsv")).unwrap();
    let rows = index.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    let chosen: Vec<_> = rows.filter(|(arguments, _)| is_chosen(arguments)).collect();
    assert!(chosen.len() > 5);
    for (arguments, expected) in chosen {
        assert_eq!(digest(arguments), expected, "{arguments}");
    }
}

#[test]
fn its_roms_play_as_they_did() {
    check_runs(|arguments| !arguments.starts_with("maps/"));
}

#[test]
fn its_replays_of_maps_that_need_each_rule_of_inference_play_as_they_did() {
    check_runs(|arguments| arguments.starts_with("maps/"));
}

#[test]
fn its_save_state_of_a_bare_map_opens() {
    let first_tick = &trace("maps/marked.tmx --state marked.tbslot --frames 1")[0];
    assert_eq!(first_tick["frame"], 294);
    assert!((first_tick["hero"]["x"].as_i64().unwrap() - i64::from(LAST_BOX.x)).abs() <= 2);
}

#[test]
fn a_program_written_for_it_loads_a_bare_map_and_plays_its_own_replay() {
    let mut console = program::power_on(&stored("maps/marked.tmx"));
    Replay::from_bytes(&fs::read(stored("program.tbreplay")).unwrap()).unwrap().play(&mut console).unwrap();
    assert_eq!((console.hash(), console.game().hero().unwrap().rect), (0x3614_4cbb_e641_79a6, LAST_BOX));
}

#[test]
fn that_program_restores_its_own_snapshot() {
    let mut console = program::power_on(&stored("maps/marked.tmx"));
    console.restore(&Snapshot::from_bytes(&fs::read(stored("program.tbstate")).unwrap()).unwrap());
    assert_eq!((console.ticks(), console.game().hero().unwrap().rect), (294, LAST_BOX));
}
