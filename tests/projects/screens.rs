//! Pausing, scripts that stand in for screens, the status bar and the pointer.

use tilebeam::internal::{HostEvent, Request};
use tilebeam::{Bitmap, Color, Point, Progress, Replay};

use crate::dialogue::cursor_of;
use crate::support::object;
use crate::trial::{Trial, complaints, count, write_project};
use crate::{FLAT, Seat, in_level, load};

/// Lists the columns of the status bar that have a pixel of some colour.
fn columns_with(picture: &Bitmap, color: u32) -> Vec<i32> {
    (0..picture.size().x).filter(|&x| (0..13).any(|y| picture.get(x, y) == Color::hex(color))).collect()
}

#[test]
fn under_pause_the_level_stands_still_and_the_games_script_goes_on() {
    let script = r#"
        fn on_tick() {
            game.turns = (game.turns ?? 0) + 1;
            if pressed("l") { pause(); sequence([20, || print("later")]); }
            if paused() && pressed("a") { resume(); }
        }"#;
    let mut trial = Trial::new("", &object(1, "walker", [200, 48, 16, 16], ""), &[("game.rhai", script)]);
    trial.play("1 l");
    let still = r#"[ticks(), hero.x, all("walker")[0].x]"#;
    let before = trial.ask(still);
    assert_eq!(trial.play("40 right"), "later");
    assert_eq!([trial.ask(still), trial.ask("game.turns")], [before.clone(), "43".into()]);
    assert_eq!(trial.play("20 a"), "", "the press that resumes is no jump");
    assert_ne!(trial.ask(still), before);
    trial.assert_in_sync("1 l, 30 right, 9 a");
}

#[test]
fn one_screen_is_replaced_and_the_others_stay() {
    let pause = r#"
        fn on_start() { print(menu()); screen.ticks = 0; }
        fn on_tick() {
            screen.ticks += 1;
            if pressed("b") { print(screen.ticks); resume(); }
            if pressed("x") { open_options(); }
            if pressed("y") { choose("leave"); }
            if pressed("l") { quit(); }
        }
        fn on_draw() { fill(0, 0, 9, 9, 0xff00ff); }"#;
    let rom = load(&write_project(&FLAT, "[screens]\npause = 'pause.rhai'", "", &[("pause.rhai", pause)]));
    let mut trial = Trial::at_title(&rom, Progress::default());
    trial.press("a");
    for _ in 0..2 {
        assert_eq!(trial.play("1 start, 9 right"), r#"["resume", "restart", "options", "leave"]"#);
        assert_eq!((trial.picture().get(4, 4), trial.feet()), (Color::hex(0xff00ff), (24, 64)));
        assert_eq!(trial.play("1 b, 1 -"), "10");
        assert_ne!(trial.picture().get(4, 4), Color::hex(0xff00ff));
    }
    assert!(trial.press("start x l y").ends_with("options quit"));
    // The last row of the stock title is Quit.
    assert_eq!(trial.press("up a"), "quit");
    trial.assert_in_sync("1 start, 9 -, 1 b, 9 right");
}

#[test]
fn a_title_of_ones_own_can_be_a_list() {
    let title = r#"fn on_start() { cycle([#{ choices: menu().map(|entry| #{ text: word(entry), then: || choose(entry) }) }]); }"#;
    let folder = write_project(&FLAT, "[screens]\ntitle = 'title.rhai'", "", &[("title.rhai", title)]);
    assert_eq!(complaints(&folder), "");
    let mut trial = Trial::at_title(&load(&folder), Progress::default());
    trial.play("30 -");
    assert_eq!(count(&trial.press("down a"), "options"), 1);
    trial.press("a");
    trial.play("20 right");
    assert!(trial.feet().0 > 40);
}

#[test]
fn without_tools_select_is_the_games() {
    let script = r#"fn on_tick() { if pressed("select") { print("mine"); } }"#;
    let mut trial = Trial::new("tools = false", "", &[("game.rhai", script)]);
    assert_eq!(trial.play("1 select, 20 right"), "mine");
    assert!(trial.feet().0 > 40);
}

#[test]
fn the_coins_come_after_any_number_of_hearts() {
    for hearts in [1, 6, 20, 99] {
        let picture = Trial::new(&format!("profile = 'nes'\n[hero]\nhealth = {hearts}"), "", &[]).picture();
        let red = columns_with(&picture, 0xe2444d);
        let gold = columns_with(&picture, 0xffc93f);
        assert!(red.last().unwrap() < gold.first().unwrap(), "{hearts}");
        if hearts <= 20 {
            assert_eq!(red.windows(2).filter(|pair| pair[1] > pair[0] + 1).count() + 1, hearts);
        }
    }
}

#[test]
fn the_status_bar_is_hidden_reordered_and_added_to() {
    let mut trial = Trial::new("[map]\nhud_items = 'coins hearts'", "", &[]);
    let picture = trial.picture();
    assert!(columns_with(&picture, 0xffc93f)[0] < columns_with(&picture, 0xe2444d)[0]);
    trial.ask("show_status(false)");
    assert!(columns_with(&trial.picture(), 0xe2444d).is_empty());

    let added = r#"fn on_draw() { status("Hello"); }"#;
    let picture = Trial::new("[map]\nhud_items = 'hearts'", "", &[("game.rhai", added)]).picture();
    assert!(columns_with(&picture, 0xfffaf0)[0] > *columns_with(&picture, 0xe2444d).last().unwrap());
}

#[test]
fn a_game_is_started_paused_and_left_with_clicks_alone() {
    let mut trial = Trial::at_title(&load(&write_project(&FLAT, "slots = 2", "", &[])), Progress::default());
    trial.play("9 -");
    let (x, y) = cursor_of(&trial.picture(), 80);
    assert_eq!(trial.click(1, 1), "");
    assert_eq!(trial.click(x, y + 13), "options");
    trial.click(x, y);
    let (x, y) = cursor_of(&trial.picture(), 80);
    trial.click(x, y + 13);
    trial.ask("save_game()");
    trial.play("1 -");
    assert_eq!(trial.ask("slots().map(|slot| slot != ())"), "[false, true]");

    trial.press("start");
    let (x, y) = cursor_of(&trial.picture(), 80);
    trial.click(x, y);
    trial.play("20 right");
    assert!(trial.feet().0 > 40);
}

#[test]
fn a_script_reads_the_pointer_and_a_replay_holds_it() {
    let script = r#"fn on_tick() { if clicked(10, 10, 20, 20) { add_coins(pointer_x()); } }"#;
    let rom = load(&write_project(&FLAT, "", "", &[("game.rhai", script)]));
    let mut seat = Seat::new(in_level(&rom));
    // The first click is over before the next tick, and the last is beside the box.
    for (x, ticks) in [(12, 0), (29, 3), (30, 3)] {
        seat.frontend.handle(HostEvent::Pointer { at: Point::new(x, 15), is_down: true });
        seat.play(&format!("{ticks} -"));
        seat.frontend.handle(HostEvent::Pointer { at: Point::new(x, 15), is_down: false });
        seat.play("3 -");
    }
    assert_eq!(seat.console().game().platformer().coins(), 12 + 29);

    let mut console = in_level(&rom);
    Replay::from_bytes(&seat.frontend.recording().to_bytes()).unwrap().play(&mut console).unwrap();
    assert_eq!(console.hash(), seat.console().hash());
}

#[test]
fn a_text_names_the_key_that_the_player_has_chosen() {
    let frame_of = |text: &str, key: &str| {
        let script = format!(r#"fn on_draw() {{ text(20, 200, "{text}"); }}"#);
        let mut seat = Seat::new(in_level(&load(&write_project(&FLAT, "", "", &[("game.rhai", &script)]))));
        seat.tap("F10");
        for button in "up up up up up a down down down down a".split(' ') {
            seat.play(&format!("1 -, 1 {button}, 1 -"));
        }
        seat.tap(key);
        assert_eq!(seat.frontend.next_request(), Some(Request::SaveSettings));
        seat.tap("F10");
        seat.tap("ArrowDown");
        seat.frame()
    };
    assert!(frame_of("Press {a}!", "KeyH") == frame_of("Press H!", "KeyH"));
    assert!(frame_of("Press {a}!", "KeyG") != frame_of("Press H!", "KeyG"));
}
