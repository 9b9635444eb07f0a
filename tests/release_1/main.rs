//! What was made with release 1 still plays as it did, and each kind of file gets the rules that it should.
//!
//! Release 1 wrote everything in `stored/`, and none of it is ever made again. If a test here fails, the code is wrong.

#[path = "../support/frozen.rs"]
mod frozen;
mod program;
mod rules;
#[path = "../support/program.rs"]
mod runner;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::PathBuf;

use tilebeam::{Game, Rect, Replay, Snapshot};

/// Where the hero was at the end of the old program's replay and of the save state.
const LAST_BOX: Rect = Rect::new(311, 178, 10, 14);

fn stored(name: &str) -> PathBuf {
    support::repository("tests/release_1/stored").join(name)
}

fn check_runs(is_chosen: fn(&str) -> bool) {
    frozen::check_runs(&stored(""), |tick| frozen::box_of(&tick["hero"]), is_chosen);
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
fn its_replays_of_built_in_games_play_in_those_games_as_they_are_now() {
    for (game, level) in [("foxfire", "works"), ("foxfire", "roost"), ("nebula", "game")] {
        let [then, now] = [format!("games/{game}.tbrom"), format!(":{game}")].map(|path| {
            let ticks = frozen::trace(&stored(""), &format!("{path} --replay replays/win-{game}-{level}.tbreplay"));
            Vec::from_iter(ticks.iter().map(|tick| [tick["hero"].clone(), tick["events"].clone()]))
        });
        assert!(then == now, "{game} {level}");
    }
}

#[test]
fn its_save_state_of_a_bare_map_opens() {
    let first_tick = &frozen::trace(&stored(""), "maps/marked.tmx --state marked.tbslot --frames 1")[0];
    assert_eq!(first_tick["frame"], 294);
    assert!((first_tick["hero"]["x"].as_i64().unwrap() - i64::from(LAST_BOX.x)).abs() <= 2);
}

#[test]
fn an_input_file_goes_on_from_that_states_tick() {
    let files = support::folder(&[("keys", "300 -\n1 a")]);
    let arguments = format!("maps/marked.tmx --state marked.tbslot --input {}", files.path().join("keys").display());
    let ticks = frozen::trace(&stored(""), &arguments);
    assert_eq!((ticks.len(), &ticks[6]["events"]), (7, &serde_json::json!(["jump"])));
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
