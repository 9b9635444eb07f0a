//! The relatives of those faults in play.

use tilebeam::{Console, Flow, Game, Progress, Rect};

use crate::rom;
use crate::support::{folder, inputs, object, shape, tmx};

const FLAT: [&str; 12] = ["", "", "", "", "", "", "", "", "", "", " @", "########################################"];
/// Enough presses to read any short text.
const READ_ON: &str = "1 b, 5 -, 1 b, 5 -";

struct Run {
    console: Console<Flow>,
    /// The events, and what scripts have printed.
    said: Vec<String>,
    highest: i32,
}

impl Run {
    fn new(rows: &[&str], words: &str, objects: &[String], script: &str) -> Self {
        let rom = rom(&tmx(rows, words, &objects.concat()), script);
        Self {
            console: Console::new(rom.clone(), Flow::in_level(&rom, Progress::default())),
            said: Vec::new(),
            highest: 999,
        }
    }

    fn play(&mut self, script: &str) -> &mut Self {
        for input in inputs(script) {
            self.console.step(input);
            self.said.extend(self.console.log().iter().cloned());
            self.said.extend(self.console.events().iter().map(ToString::to_string));
            self.highest = self.console.game().hero().map_or(self.highest, |hero| hero.rect.bottom().min(self.highest));
        }
        self
    }

    fn only(&self, wanted: &[&str]) -> Vec<&str> {
        self.said.iter().map(String::as_str).filter(|word| wanted.contains(word)).collect()
    }

    fn hero(&self) -> Rect {
        self.console.game().hero().unwrap().rect
    }
}

#[test]
fn two_pans_and_a_speech_all_come_in_turn_and_a_sequence_waits_for_its_line() {
    let objects = [
        object(1, "trigger", [16, 160, 16, 16], "target=3"),
        object(2, "trigger", [16, 160, 16, 16], "target=4"),
        object(3, "pan", [500, 100, 16, 16], "target=5 seconds=0.1"),
        object(4, "pan", [560, 100, 16, 16], "target=6 seconds=0.1"),
        object(5, "gate", [500, 160, 16, 16], ""),
        object(6, "gate", [560, 160, 16, 16], ""),
    ];
    let script = r#"fn on_start() { sequence([5, "Hello", || print("after")]); }"#;
    let mut run = Run::new(&FLAT, "", &objects, script);
    run.play("200 -").play(READ_ON);
    assert_eq!(run.only(&["gate", "read", "after"]), ["gate", "gate", "read", "after"]);
}

#[test]
fn what_is_said_in_a_doorway_is_shown_beyond_it() {
    let objects = [object(1, "door", [16, 144, 16, 32], "to=2"), object(2, "door", [400, 144, 16, 32], "")];
    let mut run = Run::new(&FLAT, "", &objects, r#"fn on_event(name) { if name == "door" { say("Hello"); } }"#);
    assert_eq!(run.play("5 -, 1 up, 40 -").only(&["door", "read"]), ["door", "read"]);
    assert!(run.hero().x > 380);
}

#[test]
fn last_words_are_read_before_the_level_is_over() {
    for script in [r#"fn on_start() { say("Bye"); win(); }"#, r#"fn on_start() { win(); say("Bye"); }"#] {
        let mut run = Run::new(&FLAT, "", &[], script);
        // Start turns the page, and only then plays again.
        run.play("200 -, 1 start, 5 -");
        assert_eq!(run.only(&["read", "restart"]), ["read"]);
        assert!(run.console.game().platformer().is_won());
        assert_eq!(run.play("1 start").only(&["restart"]), ["restart"]);
    }
    let mut run = Run::new(&FLAT, "", &[], r#"fn on_start() { say("Alas"); lose(); }"#);
    assert_eq!(run.play("60 -").only(&["read", "game-over"]), ["read"]);
    assert_eq!(run.play(READ_ON).only(&["read", "game-over"]), ["read", "game-over"]);
}

#[test]
fn a_script_sees_a_tap_that_lay_wholly_within_hit_stop() {
    let script = r#"fn on_tick() {
        if ticks() == 3 { hero.hurt(1); }
        if pressed("l") { print("down"); }
        if released("l") { print("up"); }
    }"#;
    let mut run = Run::new(&FLAT, "", &[], script);
    assert_eq!(run.play("3 right, 1 -, 1 l, 10 -").only(&["hurt", "down", "up"]), ["hurt", "down", "up"]);
}

#[test]
fn a_one_way_slope_holds_a_hero_who_jumps_at_it_from_any_distance() {
    let slope = [shape(1, "oneway", "polyline", "96,176 256,16")];
    for run_up in 10..40 {
        let mut run = Run::new(&FLAT, "", &slope, "");
        run.play(&format!("{run_up} right, 12 right+a, 50 right"));
        let hero = run.hero();
        assert!(hero.right() < 110 || hero.bottom() < 170, "after {run_up}: {hero:?}");
    }
}

#[test]
fn a_ladder_still_leads_down_through_a_floor_that_it_passes() {
    let rows = [" @", "#H#", " H", " H", " H", "###"];
    let floor = [object(1, "oneway", [0, 48, 48, 8], "")];
    assert_eq!(Run::new(&rows, "", &floor, "").play("5 -, 90 down").hero().bottom(), 80);
}

#[test]
fn the_stronger_of_two_springs_throws_and_a_blow_takes_nothing_from_it() {
    let springs =
        [object(1, "spring", [48, 160, 16, 16], "height=1"), object(2, "spring", [48, 160, 16, 16], "height=9")];
    let script = r#"fn on_event(name) { if name == "spring" { sequence([3, || hero.hurt(1)]); } }"#;
    let mut run = Run::new(&FLAT, "", &springs, script);
    assert_eq!(run.play("20 right, 60 -").only(&["hurt"]), ["hurt"]);
    assert!(run.highest <= 176 - 9 * 16, "{}", run.highest);
}

#[test]
fn a_hero_whose_floor_has_crumbled_for_good_comes_back_beside_the_gap() {
    let rows = ["", " @", "###   ###"];
    let objects = [object(1, "crumble", [48, 32, 48, 8], "seconds=0"), object(2, "checkpoint", [56, 16, 16, 16], "")];
    let mut run = Run::new(&rows, "", &objects, "");
    assert_eq!(run.play("30 right, 400 -").only(&["checkpoint", "death"]), ["checkpoint", "death"]);
    assert_eq!(run.hero().bottom(), 32);
}

#[test]
fn with_no_safe_ground_at_all_he_waits_in_the_air() {
    let player = [object(1, "solid", [0, 0, 16, 4], "")];
    let mut run = Run::new(&["", "    @", "", "         "], "", &player, "");
    assert_eq!(run.play("400 -").only(&["death"]), ["death"]);
}

#[test]
fn a_lift_that_is_started_in_its_sleep_runs_from_that_moment() {
    let floor = "#".repeat(120);
    let objects = [
        object(1, "trigger", [100, 16, 16, 16], "target=2"),
        object(2, "lift", [1500, 0, 48, 8], "path=3 wait=true speed=1.875 pause=0"),
        shape(3, "", "polyline", "0,0 400,0"),
    ];
    let mut run = Run::new(&["", " @", &floor], "", &objects, "");
    while run.play("1 right").only(&["trigger"]).is_empty() {}
    // It goes half a pixel a tick, and turns after 800.
    let world = run.play("900 right").console.game().platformer().world();
    assert_eq!(world.by_class("lift").next().unwrap().1.body.rect.x, 1500 + 350);
}

#[test]
fn a_lift_holds_where_it_lies_within_a_one_way_floor() {
    // The lift's top is a pixel below that of the floor, so the hero meets it just after he has dropped through that.
    let rows = ["", "", "", " @", "====", "", "", "", "", "####"];
    let lift = [object(1, "lift", [0, 65, 48, 8], "")];
    assert_eq!(Run::new(&rows, "", &lift, "").play("5 -, 1 down+a, 60 -").hero().bottom(), 65);
}

/// A long flat level, whose far end is asleep at the start.
fn long_level() -> Vec<String> {
    let mut rows = vec![String::new(); 13];
    rows.extend([" @".to_owned(), "#".repeat(100)]);
    rows
}

#[test]
fn what_stands_on_a_lift_stays_on_it_and_a_flyer_keeps_time_while_they_sleep() {
    let objects = [
        object(1, "lift", [1000, 120, 48, 8], "path=2"),
        shape(2, "", "polyline", "1000,120 1300,60"),
        object(3, "crate", [1016, 104, 16, 16], ""),
        object(4, "crate", [1016, 88, 16, 16], ""),
        object(5, "flyer", [1000, 16, 16, 16], "path=7"),
        object(6, "flyer", [1000, 40, 16, 16], "path=7"),
        shape(7, "", "polyline", "0,0 300,0"),
    ];
    let script = r#"
        fn on_start() { let first = all("flyer")[0]; first.restless = true; }
        fn on_tick() {
            if ticks() == 690 {
                let lift = all("lift")[0];
                for it in all("crate") { print(`${it.x - lift.x} ${lift.y - 4 - it.bottom}`); }
                let flyers = all("flyer");
                print(flyers[0].x == flyers[1].x);
            }
        }"#;
    let rows = long_level();
    let mut run = Run::new(&Vec::from_iter(rows.iter().map(String::as_str)), "", &objects, script);
    run.play("700 right");
    run.said.sort();
    assert_eq!(run.said, ["0 0", "0 16", "true"]);
}

#[test]
fn the_fastest_hero_sets_off_the_thinnest_trigger() {
    let trigger = |id: u32| object(id, "trigger", [300 + 101 * id as i32, 100, 2, 124], &format!("event=e{id}"));
    let rows = long_level();
    let mut run =
        Run::new(&Vec::from_iter(rows.iter().map(String::as_str)), "speed=120", &[1, 2, 3, 4].map(trigger), "");
    let all = ["e1", "e2", "e3", "e4"];
    assert_eq!(run.play("60 right").only(&all), all);
}

#[test]
fn what_is_said_as_the_last_life_goes_is_read_before_the_game_is_over() {
    let script = r#"fn on_tick() { if ticks() == 3 { hero.hurt(9); say("One"); say("Two"); } }"#;
    let manifest = "rules = 2\nlives = 1\nlevels = ['a.tmx']\nscript = 'game.rhai'";
    let files = folder(&[("tilebeam.toml", manifest), ("a.tmx", &tmx(&FLAT, "", "")), ("game.rhai", script)]);
    let rom = tilebeam::load(files.path()).unwrap();
    let console = Console::new(rom.clone(), Flow::in_level(&rom, Progress::default()));
    let mut run = Run { console, said: Vec::new(), highest: 0 };
    run.play("20 right").play(READ_ON).play(READ_ON).play("9 -");
    assert_eq!(run.only(&["read", "game-over"]), ["read", "read", "game-over"]);
}
