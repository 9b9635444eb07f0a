//! What scripts can do.

use tilebeam::{Color, Flow, Game, Progress, sync_test};

use crate::support::{folder, inputs, object, tmx};
use crate::{FLAT, feet, in_level, load, play, project};

/// What a game script and some classes print and emit under these buttons.
fn said(script: &str, objects: &str, classes: &[(&str, &str)], buttons: &str) -> String {
    let rom = load(&project("script = 'game.rhai'", objects, &[&[("game.rhai", script)], classes].concat()));
    let mut console = in_level(&rom);
    let said = play(&mut console, buttons).join(" ");
    assert_eq!(console.game().failure(), None);
    assert_eq!(sync_test(&rom, Flow::in_level(&rom, Progress::default()), inputs(buttons)), Ok(()));
    said
}

#[test]
fn a_class_gets_its_properties_moves_and_hears_of_touches() {
    let ball = "
        fn on_start(me) { me.vx = -me.rate; print(`${me.name}${me.x}`); }
        fn on_touch(me, other) { print(`${other.class} at ${me.age}`); remove(me); }";
    let placed = r#"<object id="1" name="red" type="ball" x="101" y="48" width="16" height="16">
        <properties><property name="rate" type="int" value="2"/></properties></object>"#;
    // Its left edge has 72 pixels to go to the hero's right, and overlaps after the 37th step of 2.
    assert_eq!(said("", placed, &[("actors/ball.rhai", ball)], "60 -"), "red109 player at 37");
}

#[test]
fn a_script_extends_a_stock_class_and_can_veto_its_touch() {
    let coin = r#"
        fn on_touch(me, other) { held("down") }
        fn on_event(me, name) { print(`${name}!`); add_coins(4); }"#;
    let game = "fn on_tick() { if ticks() % 10 == 0 { print(coins()); } }";
    let said = said(game, &object(1, "coin", [16, 48, 16, 16], ""), &[("actors/coin.rhai", coin)], "12 -, 10 down");
    assert_eq!(said, "0 coin! coin 5");
}

#[test]
fn a_sequence_waits_for_ticks_tests_and_the_reader() {
    let game = r#"
        fn note() { print(ticks()); }
        fn on_start() { sequence([|| note(), 10, || note(), wait_for(|| pressed("up")), || note(), "Hi", || note()]); }"#;
    assert_eq!(said(game, "", &[], "20 -, 1 up, 30 -, 1 a, 5 -"), "1 11 21 read 22");
}

#[test]
fn queries_rays_and_tiles_see_the_level_and_what_was_made() {
    let game = r#"
        fn on_start() { create("coin", 200, 20); create("coin", 300, 20); set_tile(4, 3, "coin", "solid"); }
        fn on_tick() {
            if ticks() == 90 {
                print([all("coin").len(), within(190, 0, 30, 40).len(), ray("solid", 100, 0, 100, 99).y, hero.x]);
                print([is_at("solid", 70, 50), is_at("solid", 90, 50), hero.sees(all("coin")[0], 99)]);
            }
        }"#;
    assert_eq!(said(game, "", &[], "90 right"), "[2, 1, 64, 59] [true, false, false]");
}

#[test]
fn timers_and_events_reach_actors_and_random_numbers_follow_the_seed() {
    let bell = r#"
        fn on_start(me) { me.after(5, "ring"); }
        fn on_event(me, name) { level.rung = ticks(); emit(name); }"#;
    let game = "fn on_event(name) { print(`${name} ${level.rung}`); }";
    assert_eq!(said(game, &object(1, "bell", [99, 0, 8, 8], ""), &[("actors/bell.rhai", bell)], "9 -"), "ring 6 ring");

    let rom = load(&project("script = 'a.rhai'", "", &[("a.rhai", "fn on_tick() { print(random(1, 1000000)); }")]));
    let rolls = |seed| play(&mut tilebeam::Console::with_seed(rom.clone(), in_level(&rom).game().clone(), seed), "3 -");
    assert!(rolls(1) == rolls(1) && rolls(1) != rolls(2));
}

#[test]
fn a_game_with_no_levels_draws_with_raster_effects() {
    let game = r#"
        fn on_start() { game.x = 0; }
        fn on_tick() { game.x += pad_x(); }
        fn on_draw() { backdrop(0, 144, 0x0000ff); backdrop(10, 20, 0xffffff); tint(15, 20, 0xff0000); fill(game.x, 50, 2, 2, 0x00ff00); }"#;
    let manifest = "script = 'game.rhai'\nprofile = 'gb'";
    let mut console = in_level(&load(&folder(&[("tilebeam.toml", manifest), ("game.rhai", game)])));
    play(&mut console, "7 right");
    let picture = console.screenshot();
    let seen = [(80, 9), (80, 10), (80, 15), (80, 20), (6, 50), (7, 50)].map(|(x, y)| picture.get(x, y));
    assert_eq!(seen, [0x0000ff, 0xffffff, 0xff0000, 0x0000ff, 0x0000ff, 0x00ff00].map(Color::hex));
}

#[test]
fn game_fields_outlive_a_level_and_saved_ones_the_game() {
    let first = r#"fn on_start() { level.a = 1; game.b = 2; saved.c = [(saved.c ?? [0])[0] + 3]; go_to("two"); }"#;
    let files = folder(&[
        ("tilebeam.toml", "levels = ['one.tmx', 'two.tmx']"),
        ("one.tmx", &tmx(&FLAT, "script=one.rhai", "")),
        ("two.tmx", &tmx(&FLAT, "script=two.rhai", "")),
        ("one.rhai", first),
        ("two.rhai", "fn on_start() { print([level.a, game.b, saved.c]); }"),
    ]);
    let (rom, mut progress) = (load(&files), Progress::default());
    for expected in ["[(), 2, [3]]", "[(), 2, [6]]"] {
        let mut console = tilebeam::Console::new(rom.clone(), Flow::in_level(&rom, progress));
        assert_eq!(play(&mut console, "40 -"), ["save", expected]);
        progress = console.game().progress();
    }
}

#[test]
fn an_error_in_play_stops_the_game_and_shows_its_file_and_line() {
    let bug = "fn on_tick(me) {\n    if me.age == 5 {\n        me.x = me.sped;\n    }\n}";
    let mut console = in_level(&load(&project("", &object(1, "bug", [99, 0, 8, 8], ""), &[("actors/bug.rhai", bug)])));
    play(&mut console, "5 right");
    let before = console.screenshot();
    play(&mut console, "1 right");
    let (failure, stopped) = (console.game().failure().unwrap().to_owned(), feet(&console));
    assert!(failure.starts_with("actors/bug.rhai:3:") && failure.contains("misspelt"), "{failure}");
    play(&mut console, "30 right");
    assert!(feet(&console) == stopped && console.screenshot() != before);
}

#[test]
fn slips_are_found_on_loading_with_their_line() {
    for (script, place, cause) in [
        ("fn on_tick() {\n  let = 1;\n}", "a.rhai:2:", "Expecting"),
        ("\nfn on_tick() { shak(1); }", "a.rhai:2:", "did you mean `shake`"),
        ("\n\nfn on_tik() { 1 }", "a.rhai:3:", "did you mean `on_tick`"),
        ("let score = 0;", "a.rhai:1:", "level.count"),
    ] {
        let files = project("script = 'a.rhai'", "", &[("a.rhai", script)]);
        let error = tilebeam::load(files.path()).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn fields_change_in_place_and_all_finds_what_has_just_been_made() {
    let game = r#"
        fn on_start() {
            level.n = 1; level.n += 2; level["n"] *= 2; hero.x += 3;
            level.list = [#{ a: 1 }]; level.list[0].a -= 5; level.list.push(7);
            level.it = create("coin", 200, 9); level.it.y += 1;
            print([level.n, hero.x, level.list[0].a, level.list[1], level.it.y, all("coin").len()]);
        }"#;
    assert_eq!(said(game, "", &[], "1 -"), "[6, 27, -4, 7, 10, 1]");
}

#[test]
fn a_layer_is_hidden_by_its_name_and_finish_skips_the_results() {
    let game = r#"
        fn on_tick() { if pressed("up") { finish(); } }
        fn on_draw() { if held("down") { hide_layers(0, 999, "tiles"); } hide_layers(0, 999, "other"); }"#;
    let mut console = in_level(&load(&project("script = 'a.rhai'", "", &[("a.rhai", game)])));
    let has_floor = ["2 -", "1 down"].map(|script| {
        play(&mut console, script);
        let (picture, view) = (console.screenshot(), console.view().unwrap());
        picture.get(99, 72 - view.y) != picture.get(99, 50 - view.y)
    });
    assert_eq!((has_floor, play(&mut console, "1 up, 20 -")), ([true, false], vec!["goal".into(), "save".into()]));
    assert!(console.game().hero().is_none());
}
