//! Several players in the kit and in scripts, on one console.

use tilebeam::internal::Setup;
use tilebeam::{Button, Console, Flow, Game, Input, RulesVersion};

use crate::game::on_a_floor;
use crate::internet::FAIR;
use crate::party::script;
use crate::support::{folder, object, tmx};

fn power_on(files: &[(&str, &str)], setup: Setup, rules: RulesVersion) -> Console<Flow> {
    let folder = folder(files);
    let path = if files.len() == 1 { folder.path().join(files[0].0) } else { folder.path().into() };
    let (rom, _) = setup.load_options(Some(rules)).load(path).unwrap_or_else(|error| panic!("{error:#}"));
    setup.power_on(&rom)
}

fn floor(objects: &str) -> String {
    tmx(&["", "", "", "", " @", &"#".repeat(200)], "objective=none", objects)
}

/// Plays lines with a column for each player, and returns what scripts have printed. `apart` gives each a screen.
fn play(console: &mut Console<Flow>, lines: &str, apart: bool) -> Vec<String> {
    let script = script(lines);
    let mut log = Vec::new();
    for tick in 0..script.ticks() {
        let mut input = script.input_at(tick).unwrap();
        for player in (0..script.players()).filter(|_| apart) {
            input = input.with_screen(player, player);
        }
        console.step(input);
        log.extend_from_slice(console.log());
        assert_eq!(console.game().failure(), None);
    }
    log
}

fn lefts(console: &Console<Flow>) -> [Option<i32>; 4] {
    [0, 1, 2, 3].map(|player| Some(console.game().tools()?.hero_of(player)?.rect.x))
}

#[test]
fn four_play_alike_under_rules_2_and_rules_1_has_two() {
    let mut console = power_on(&[("a.tmx", &floor(""))], Setup::default(), RulesVersion::TWO);
    play(&mut console, "5 -|-|-|-, 30 right|right|right|right", false);
    let [first, others @ ..] = lefts(&console);
    assert!(first > Some(40) && others == [first; 3]);

    for (rules, joins) in [(RulesVersion::ONE, false), (RulesVersion::TWO, true)] {
        let mut console = power_on(&[("a.tmx", &floor(""))], Setup::default(), rules);
        console.step(Input::NONE.with(3, Button::A));
        assert_eq!(lefts(&console)[3].is_some(), joins);
    }
}

#[test]
fn at_one_screen_a_player_is_kept_near_and_at_his_own_he_wakes_what_he_comes_to() {
    for apart in [false, true] {
        let walker = object(1, "walker", [1500, 64, 16, 16], "damage=0");
        let mut console = power_on(&[("a.tmx", &floor(&walker))], Setup::default(), RulesVersion::TWO);
        play(&mut console, "800 - | right", apart);
        let awake = console.game().platformer().world().awake().any(|(_, actor)| actor.class == "walker");
        assert_eq!((lefts(&console)[1] > Some(1200), awake), (apart, apart));
        assert!(console.game().platformer().camera().view(console.rom()).x < 200);
    }
}

#[test]
fn each_computer_shows_its_own_hero_and_what_scripts_draw_for_that_view() {
    let game = "fn on_draw() { fill(hero.x - view_x() - 2, 30, 4, 4, 0xff00ff); }";
    let manifest = "rules = 2\nlevels = ['a.tmx']\nscript = 'game.rhai'\nprofile = 'wide'\n[menus]\nshow = false";
    let files = folder(&[("tilebeam.toml", manifest), ("a.tmx", &floor("")), ("game.rhai", game)]);
    let mut party = crate::party::Party::new(files.path().to_str().unwrap(), FAIR);
    party.host(2, script("")).draws = true;
    party.join(1, script("400 right")).draws = true;
    party.run_to(460);
    party.assert_all_agree();
    assert_eq!(party.peers[0].frontend.console().game().failure(), None);
    for (player, peer) in party.peers.iter().enumerate() {
        let mark = peer.host.frame.as_chunks::<4>().0.iter().position(|&pixel| pixel == [255, 0, 255, 255]).unwrap();
        let view = peer.frontend.console().view().unwrap();
        let hero = peer.frontend.console().game().tools().unwrap().hero_of(player).unwrap().rect;
        assert!(view.overlaps(hero) && (view.x > 300) == (player == 1), "{view:?}");
        assert_eq!(mark as i32 % view.w + 2, hero.center().x - view.x);
    }
}

#[test]
fn an_actors_hero_is_the_nearest_and_any_player_steers_the_menus() {
    let post = r#"fn on_tick(me) { if pressed("b") { print(`${player_of(hero)} of ${heroes().len()}, ${hero.x == hero3.x}`); } }"#;
    let level = floor(&object(1, "post", [200, 64, 16, 16], ""));
    let files = [("tilebeam.toml", "rules = 2\nlevels = ['a.tmx']"), ("a.tmx", &level), ("actors/post.rhai", post)];
    let mut console = power_on(&files, Setup::default(), RulesVersion::TWO);
    play(&mut console, "5 -|-|-, 1 -|-|start, 40 -|-|-, 60 -|-|right", false);
    let log = play(&mut console, "1 b|-|-, 1 -|b|-, 1 -|-|b", false);
    assert!(matches!(&log[..], [line] if line.ends_with("3 of 3, true")), "{log:?}");
}

#[test]
fn a_maps_script_runs_while_anybody_is_in_it() {
    let world = r#"{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 160, "y": 0}]}"#;
    let room = r#"fn on_event(name) { if name in ["enter", "leave"] { print(`${name} ${player_of(hero)}`); } }"#;
    let files = [
        ("tilebeam.toml", "rules = 2\nlevels = ['w.world']\n[menus]\nshow = false"),
        ("w.world", world),
        ("a.tmx", &tmx(&["", " @", "##########"], "objective=none", "")),
        ("b.tmx", &tmx(&["", "", &"#".repeat(40)], "script=b.rhai", "")),
        ("b.rhai", room),
    ];
    let mut console = power_on(&files, Setup::default(), RulesVersion::TWO);
    let log = play(&mut console, "120 - | right, 120 - | left", true);
    assert!(matches!(&log[..], [enter, leave] if enter.ends_with("enter 2") && leave.contains("leave")), "{log:?}");
}

#[test]
fn racers_wait_for_the_countdown_come_back_alone_and_the_first_at_the_goal_wins() {
    let rows = ["", " @", "##########  #########"];
    let level = tmx(
        &rows,
        "",
        &[object(1, "goal", [300, 16, 16, 16], ""), object(2, "checkpoint", [100, 16, 16, 16], "")].concat(),
    );
    let mut console = power_on(&[("a.tmx", &level)], Setup { is_race: true, ..Setup::default() }, RulesVersion::TWO);
    let start = lefts(&console)[0];
    play(&mut console, "180 right | right", true);
    assert_eq!(lefts(&console)[..2], [start, start]);

    // The second falls into the gap. He comes back at his own checkpoint, and not beside the first.
    play(&mut console, "96 - | right, 120 - | -", true);
    assert_eq!((console.game().platformer().deaths(), &lefts(&console)[..2]), (1, &[start, Some(103)][..]));
    play(&mut console, "20 - | right, 25 - | right+a, 120 - | right", true);
    let race = &serde_json::json!(console.game().platformer())["race"];
    assert!(console.game().platformer().is_won() && race["winner"] == 1, "{race}");

    play(&mut console, "1 start | -, 60 right | right", true);
    assert_eq!(lefts(&console)[..2], [start, start]);
}

#[test]
fn a_race_is_the_same_for_all_and_gives_each_computer_one_seat() {
    let mut party = on_a_floor(&object(1, "goal", [300, 64, 16, 16], ""), FAIR);
    party.setup.is_race = true;
    party.host(2, script("200 -, 900 right"));
    party.join(2, script("900 right"));
    party.run_to(400);
    party.assert_all_agree();
    assert_eq!(party.peers[1].netplay().seats().count(), 1);
    assert_eq!(serde_json::json!(party.peers[1].frontend.console().game().platformer())["race"]["winner"], 1);
}

#[test]
fn foxfires_opening_is_skipped_by_any_player_and_left_out_of_a_race() {
    for (is_race, buttons, moves) in
        [(false, "5 -|-, 1 -|-", false), (false, "5 -|-, 1 -|a", true), (true, "6 -|-", true)]
    {
        let setup = Setup { level: Some("trail".into()), is_race, ..Setup::default() };
        let mut console = setup.power_on(&setup.load_options(None).load(":foxfire").unwrap().0);
        play(&mut console, &format!("{buttons}, 200 -|right"), true);
        assert_eq!(lefts(&console)[1] > lefts(&console)[0], moves, "{buttons}");
    }
}
