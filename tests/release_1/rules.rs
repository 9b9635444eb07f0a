//! Which version of the rules applies to what is opened.

use std::fs;
use std::path::Path;

use tilebeam::{LoadOptions, Replay, RulesVersion};

use crate::runner::tilebeam;
use crate::stored;
use crate::support::{edit, folder};

fn succeed(place: &Path, arguments: &str) -> String {
    let (status, output, errors) = tilebeam(place, arguments);
    assert_eq!(status, 0, "{arguments}: {errors}");
    output
}

fn rules_of(place: &Path, arguments: &str) -> u64 {
    let report: serde_json::Value =
        serde_json::from_str(&succeed(place, &format!("check --json {arguments}"))).unwrap();
    report["rules"].as_u64().unwrap()
}

fn newest() -> u64 {
    RulesVersion::NEWEST.number().into()
}

#[test]
fn a_bare_map_has_the_newest_rules_and_what_release_1_stored_has_rules_1() {
    let place = &stored("");
    assert_eq!(rules_of(place, "maps/marked.tmx"), newest());
    assert_eq!(rules_of(place, "maps/marked.tmx --rules 1"), 1);
    assert_eq!(rules_of(place, "maps/marked.tmx --replay replays/marked.tbreplay"), 1);
    assert_eq!(rules_of(place, "games/meadow.tbrom"), 1);
    assert_eq!(rules_of(place, "games/meadow.tbrom --rules 2"), 2);
}

#[test]
fn a_new_project_names_the_newest_rules_and_one_that_names_none_has_rules_1() {
    let scratch = folder(&[]);
    succeed(scratch.path(), "new game");
    assert_eq!(rules_of(scratch.path(), "game"), newest());
    edit(&scratch.path().join("game/tilebeam.toml"), &format!("rules = {}", newest()), "");
    assert_eq!(rules_of(scratch.path(), "game"), 1);
}

#[test]
fn a_rom_and_a_replay_keep_the_rules_that_they_were_made_with() {
    let scratch = folder(&[]);
    let map = stored("maps/marked.tmx");
    for (option, expected) in [("", newest()), ("--rules 1", 1)] {
        succeed(scratch.path(), &format!("pack {} --out a.tbrom {option}", map.display()));
        assert_eq!(rules_of(scratch.path(), "a.tbrom"), expected);

        succeed(scratch.path(), &format!("run {} --frames 9 --record a.tbreplay {option}", map.display()));
        let replay = Replay::from_bytes(&fs::read(scratch.path().join("a.tbreplay")).unwrap()).unwrap();
        assert_eq!(u64::from(replay.rules().number()), expected);
        succeed(scratch.path(), &format!("run {} --replay a.tbreplay", map.display()));
    }
}

#[test]
fn rules_that_do_not_exist_are_refused() {
    for number in [0, newest() + 1] {
        let (status, _, errors) = tilebeam(&stored(""), &format!("check maps/marked.tmx --rules {number}"));
        assert!(status == 2 && errors.contains("--rules"), "{errors}");
    }
}

#[test]
fn from_rules_2_a_map_plays_alike_however_many_warnings_it_has() {
    let walkers = |rules| {
        let mut options = LoadOptions::default();
        options.rules = Some(rules);
        let (rom, _) = options.load(stored("maps/many-warnings.tmx")).unwrap();
        rom.level().spawns().iter().filter(|spawn| spawn.class == "walker").count()
    };
    assert_eq!([RulesVersion::ONE, RulesVersion::TWO].map(walkers), [0, 1]);
}
