//! Upgrades, remembered objects, save slots and rooms.

use std::fs;

use tempfile::TempDir;
use tilebeam::{Color, Progress};

use crate::support::{edit, object, repository, tmx};
use crate::trial::{Files, Trial, complaints, count, write_project};
use crate::{FLAT, load};

fn at(id: u32, class: &str, x: i32, words: &str) -> String {
    object(id, class, [x, 48, 16, 16], words)
}

fn gate(id: u32, x: i32, words: &str) -> String {
    object(id, "gate", [x, 0, 16, 64], words)
}

/// A world of two flat maps, `one` and `two`, each 480 pixels wide. The second has these properties and objects.
fn two_rooms(manifest: &str, words: &str, objects: &str, files: Files) -> TempDir {
    let second = tmx(&["", "", "", "", FLAT[4]], words, objects);
    let world = r#"{"type": "world", "maps": [{"fileName": "one.tmx", "x": 0, "y": 0, "width": 480, "height": 80},
        {"fileName": "two.tmx", "x": 480, "y": 0, "width": 480, "height": 80}]}"#;
    let manifest = format!("levels = ['all.world']\n{manifest}");
    write_project(&FLAT, &manifest, "", &[&[("all.world", world), ("two.tmx", &second)], files].concat())
}

#[test]
fn a_gate_opens_for_the_ability_that_an_upgrade_grants() {
    let mut without = Trial::new("", &gate(2, 128, "requires=double_jump text=Shut"), &[]);
    assert_eq!(without.play("120 right"), "locked read");
    assert!(without.feet().0 < 128);

    let objects = [at(1, "upgrade", 64, "grants=double_jump"), gate(2, 128, "requires=double_jump text=Shut")].concat();
    let mut trial = Trial::new("", &objects, &[]);
    assert_eq!(trial.play("120 right"), "upgrade gate");
    assert!(trial.feet().0 > 144);
    assert_eq!(count(&trial.play("9 a, 2 -, 9 a"), "jump"), 2);
}

#[test]
fn an_upgrade_adds_hearts_or_an_item_and_one_with_a_price_is_bought() {
    let objects = [at(1, "upgrade", 48, "value=2"), at(2, "upgrade", 96, "grants=moonstone price=5")].concat();
    let mut trial = Trial::new("", &objects, &[]);
    assert_eq!(trial.play("50 right, 9 -, 1 up, 1 -"), "upgrade locked");
    assert_eq!(trial.ask("add_coins(7); [hero.health, hero.max_health, items()]"), "[5, 5, []]");
    assert_eq!(trial.play("1 up, 1 -"), "upgrade");
    assert_eq!(trial.ask(r#"[coins(), has("moonstone"), items()]"#), r#"[2, true, ["moonstone"]]"#);
}

#[test]
fn check_names_a_requirement_that_nothing_grants_and_a_slip_in_an_ability() {
    let objects = [at(1, "upgrade", 64, "grants=doublejump"), gate(2, 128, "requires=sunstone")].concat();
    let said = complaints(&write_project(&FLAT, "", &objects, &[]));
    assert!(
        said.contains("`sunstone`, which nothing grants") && said.contains("did you mean `double_jump`?"),
        "{said}"
    );
}

#[test]
fn a_saved_game_has_the_heros_place_and_only_what_was_to_be_remembered() {
    let objects = [
        at(1, "coin", 48, "remember=true"),
        at(2, "coin", 64, ""),
        at(3, "switch", 80, "remember=true target=4"),
        gate(4, 112, ""),
        at(5, "upgrade", 144, "grants=dash"),
        at(6, "savepoint", 192, ""),
    ];
    let rom = load(&write_project(&FLAT, "slots = 1", &objects.concat(), &[]));
    let mut trial = Trial::at_title(&rom, Progress::default());
    trial.press("a");
    trial.ask(r#"game.quest = #{ step: 2, names: ["é"], part: 0.5 }"#);
    assert_eq!(count(&trial.play("150 right"), "save"), 1);

    let mut later = trial.next_day();
    assert_eq!(count(&later.press("a"), "load"), 1);
    assert_eq!(later.feet(), (200, 64));
    let state = later.ask(r#"[coins(), hero.dash, all("coin").map(|coin| coin.x), all("upgrade").len()]"#);
    assert_eq!(state, "[2, true, [72], 0]");
    assert_eq!(later.ask(r#"game.quest == #{ step: 2, names: ["é"], part: 0.5 }"#), "true");
    later.play("150 left");
    assert!(later.feet().0 < 48, "the gate is still open");

    // New game is the second row.
    let mut afresh = trial.next_day();
    afresh.press("down a");
    assert_eq!((afresh.feet(), afresh.ask(r#"[hero.dash, all("coin").len()]"#)), ((24, 64), "[false, 2]".into()));
}

#[test]
fn a_defeated_boss_keeps_its_gate_open_and_a_scripted_actor_its_fields() {
    let objects =
        [at(1, "walker", 300, "remember=true target=2"), gate(2, 64, ""), at(3, "chest", 400, "remember=true")]
            .concat();
    let chest = r#"const SPRITE = "sign";"#;
    let mut trial = Trial::new("slots = 1", &objects, &[("actors/chest.rhai", chest)]);
    trial.ask(r#"all("walker")[0].hurt(9); let chest = all("chest")[0]; chest.opened = 3; save_game();"#);
    trial.play("30 -");

    let mut later = trial.next_day();
    later.press("a");
    later.play("60 right");
    assert!(later.feet().0 > 90);
    assert_eq!(later.ask(r#"[all("walker").len(), all("chest")[0].opened]"#), "[0, 3]");
}

#[test]
fn each_slot_keeps_its_own_game_and_erasing_asks_first() {
    let rom = load(&write_project(&FLAT, "slots = 3", "", &[]));
    let mut trial = Trial::at_title(&rom, Progress::default());
    for (way, coins) in [("a a", 4), ("a down down a", 9)] {
        trial = trial.next_day();
        trial.press(way);
        trial.ask(&format!("add_coins({coins}); save_game();"));
        trial.play("2 -");
    }
    let coins = "slots().map(|slot| slot?.coins)";
    let mut trial = trial.next_day();
    assert_eq!(trial.ask(coins), "[4, (), 9]");
    trial.press("a down down down a a a");
    assert_eq!(trial.ask(coins), "[4, (), 9]");
    trial.press("down down down a a down a");
    assert_eq!(trial.next_day().ask(coins), "[(), (), 9]");
}

#[test]
fn a_saved_game_still_loads_when_its_map_is_gone() {
    let folder = two_rooms("slots = 1", "", &at(1, "savepoint", 48, ""), &[]);
    let mut trial = Trial::of(&folder);
    trial.ask(r#"grant("dash")"#);
    trial.play("360 right");
    let mut same = trial.next_day();
    same.press("a");
    assert_eq!(same.feet(), (480 + 56, 64));

    edit(&folder.path().join("tilebeam.toml"), "all.world", "one.tmx");
    let mut later = Trial::at_title(&load(&folder), trial.console.game().progress());
    later.press("a");
    assert_eq!((later.feet(), later.ask("hero.dash")), ((24, 64), "true".into()));
}

#[test]
fn the_slot_that_version_2_stored_loads() {
    let folder = repository("tests/fixtures/2/adventure");
    let progress = serde_json::from_str(&fs::read_to_string(folder.join("progress.json")).unwrap()).unwrap();
    let mut trial = Trial::at_title(&tilebeam::load(&folder).unwrap(), progress);
    trial.press("a a");
    assert_eq!(trial.feet(), (200, 64));
    let state = trial.ask(r#"[coins(), hero.dash, hero.max_health, items(), all("coin").len(), game.met, language()]"#);
    assert_eq!(state, r#"[2, true, 4, ["moonstone"], 1, true, "fr"]"#);
}

#[test]
fn each_map_has_its_own_script_and_tuning() {
    let script = r#"
        fn on_start() { print("start"); }
        fn on_tick() { level.ticks_in_two = (level.ticks_in_two ?? 0) + 1; }
        fn on_event(name) { if name == "enter" || name == "leave" { print(`${name}:${map_name()}`); } }"#;
    let mut trial = Trial::of(&two_rooms("", "script=two.rhai jump_height=1 mood=grim", "", &[("two.rhai", script)]));
    assert_eq!(trial.ask("[hero.jump_height, level.mood, maps().map(|map| map.visited)]"), "[3.5, (), [true, false]]");
    assert_eq!(trial.play("310 right"), "start enter:two enter");
    assert_eq!(
        trial.ask("[hero.jump_height, level.mood, maps().map(|map| map.visited)]"),
        r#"[1, "grim", [true, true]]"#
    );
    assert_eq!(trial.play("80 left"), "leave:one enter");

    let ticks = trial.ask("level.ticks_in_two");
    trial.play("30 -");
    assert_eq!(trial.ask("level.ticks_in_two"), ticks);
    trial.assert_in_sync("320 right, 80 left");
}

#[test]
fn confine_camera_keeps_the_next_map_out_of_view() {
    for (manifest, shows_next) in [("", true), ("[map]\nconfine_camera = true", false)] {
        let mut trial = Trial::of(&two_rooms(manifest, "", "", &[]));
        trial.play("270 right, 30 -");
        trial.picture();
        assert_eq!(trial.console.view().unwrap().right() > 480, shows_next);
    }
}

#[test]
fn a_map_revives_its_enemies_but_for_those_that_are_remembered() {
    let objects = [at(1, "walker", 200, "speed=0"), at(2, "walker", 250, "speed=0 remember=true")].concat();
    let mut trial = Trial::of(&two_rooms("", "revive=true", &objects, &[]));
    trial.play("310 right");
    trial.ask(r#"for walker in all("walker") { walker.hurt(9); }"#);
    trial.play("80 left");
    assert_eq!(trial.ask(r#"all("walker").len()"#), "0");
    trial.play("80 right");
    assert_eq!(trial.ask(r#"all("walker").map(|walker| walker.x)"#), "[688]");
}

#[test]
fn the_map_screen_shows_a_room_once_it_has_been_visited() {
    let folder = two_rooms("tools = false\n[menus]\nmap_button = 'select'", "map_color=#00ff00", "", &[]);
    let mut trial = Trial::of(&folder);
    let shows_green = |trial: &mut Trial| {
        trial.press("select");
        let picture = trial.picture();
        trial.press("select");
        // This is the line along a floor: half the room's colour, and half white.
        let size = picture.size();
        (0..size.y).any(|y| (0..size.x).any(|x| picture.get(x, y) == Color::hex(0x00ff00).mix(Color::WHITE, 1, 2)))
    };
    assert!(!shows_green(&mut trial));
    trial.play("310 right, 80 left");
    assert!(shows_green(&mut trial));
}

#[test]
fn a_mace_turns_and_swings_about_its_pivot_and_hurts() {
    let place_after = |words: &str, ticks: u32| {
        let mut trial = Trial::new("", &object(1, "mace", [192, -8, 16, 16], words), &[]);
        trial.play(&format!("{} -", ticks - 2));
        trial.ask(r#"let ball = all("mace")[0]; [round((ball.x - 200) / 8.0), round(ball.y / 8.0)]"#)
    };
    // The chain is two tiles long. Clockwise from straight down, a quarter of a turn is to the left.
    assert_eq!(place_after("swing=360 length=2 seconds=4", 60), "[-4, 0]");
    assert_eq!(place_after("swing=360 length=2 seconds=4", 120), "[0, -4]");
    assert_eq!(place_after("swing=90 length=2 seconds=4 clockwise=false", 60), "[4, 0]");
    assert_eq!(place_after("swing=90 length=2 seconds=4", 120), "[0, 4]");

    let mut trial = Trial::new("", &object(1, "mace", [64, 0, 16, 16], "swing=0"), &[]);
    assert!(trial.play("40 right").starts_with("hurt"));
}
