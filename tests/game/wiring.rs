//! The stock classes, and how they are joined up.

use tilebeam::{Blocking, Body};

use crate::support::{Play, object, shape};

/// A floor at y = 176, with the hero at x = 35.
fn flat(objects: &[String]) -> Play {
    let mut rows = vec![String::new(); 10];
    rows.extend(["  @".into(), "#".repeat(26)]);
    Play::new(&rows, "", &objects.concat())
}

fn on_floor(id: u32, class: &str, x: i32, words: &str) -> String {
    object(id, class, [x, 160, 16, 16], words)
}

fn is_shut(gate: Option<Body>) -> bool {
    gate.unwrap().blocking == Some(Blocking::Solid)
}

#[test]
fn each_kind_of_switch_works_a_gate() {
    for (words, expected) in [
        ("", [false, false, false]),
        ("mode=hold", [false, true, true]),
        ("mode=toggle", [false, false, true]),
        ("seconds=1", [false, true, true]),
    ] {
        let mut play = flat(&[on_floor(1, "switch", 64, &format!("target=2 {words}")), on_floor(2, "gate", 300, "")]);
        assert!(is_shut(play.object(2)));
        let states = ["24 right", "30 right, 60 -", "50 left, 70 -"].map(|script| {
            play.run(script);
            is_shut(play.object(2))
        });
        assert_eq!(states, expected, "{words}");
    }
}

#[test]
fn a_gate_can_need_two_things_and_does_not_close_on_the_hero() {
    let mut play = flat(&[
        on_floor(1, "coin", 64, "target=3"),
        on_floor(2, "trigger", 128, "target=3 event=ping"),
        on_floor(3, "gate", 300, "needs=2"),
    ]);
    play.run("30 right");
    assert!(is_shut(play.object(3)));
    play.run("40 right");
    assert!(!is_shut(play.object(3)) && play.count("ping") == 1);

    let mut play = flat(&[on_floor(1, "trigger", 32, "target=2"), on_floor(2, "gate", 32, "open=true")]);
    play.run("20 -");
    assert!(!is_shut(play.object(2)));
    play.run("20 right");
    assert!(is_shut(play.object(2)));
}

#[test]
fn a_door_takes_only_its_own_key_and_leads_to_its_object() {
    let through = |key: &str| {
        let mut play =
            flat(&[on_floor(1, "key", 56, key), on_floor(2, "door", 88, "key=red to=3"), on_floor(3, "spot", 320, "")]);
        play.run("38 right, 5 -, 1 up, 40 -");
        play.body().rect.feet().x == 328
    };
    assert_eq!([through("key=Red"), through("key=blue")], [true, false]);
}

#[test]
fn a_crate_is_pushed_up_to_a_wall_and_a_spring_throws_as_high_as_it_says() {
    let mut play = flat(&[on_floor(1, "crate", 64, ""), on_floor(2, "solid", 128, "")]);
    play.run("200 right");
    assert_eq!((play.object(1).unwrap().rect.right(), play.body().rect.right()), (128, 112));
    let highest = flat(&[on_floor(1, "spring", 50, "height=5")])
        .run("12 right, 50 -")
        .iter()
        .map(|body| body.rect.bottom())
        .min()
        .unwrap();
    assert!((176 - highest - 80).abs() <= 1, "{highest}");
}

#[test]
fn a_lift_carries_the_hero_along_its_line_and_a_crumbling_platform_gives_way_and_returns() {
    let rows = ["", "", "", "", "", "  @", "", "", "", "##########################"];
    let mut play = Play::new(
        &rows,
        "",
        &[object(1, "lift", [24, 96, 32, 8], "path=2 speed=3 pause=9"), shape(2, "", "polyline", "0,100 60,20 160,20")]
            .concat(),
    );
    let offset = play.body().rect.x - play.object(1).unwrap().rect.x;
    assert!(play.run("260 -").iter().all(|body| body.contacts.ground));
    assert_eq!(
        (play.object(1).unwrap().rect.x, play.body().rect.x - offset, play.body().rect.bottom()),
        (184, 184, 16)
    );

    let mut play = Play::new(&rows, "", &object(1, "crumble", [24, 96, 32, 8], "delay=1 seconds=1"));
    assert_eq!(
        [
            play.run("55 -")[54].rect.bottom(),
            play.run("40 -")[39].rect.bottom(),
            play.run("30 -, 60 a")[89].rect.bottom()
        ],
        [96, 144, 96]
    );
}

#[test]
fn a_sign_stops_the_game_until_its_pages_are_read() {
    let mut play = flat(&[on_floor(1, "sign", 32, "text=Hi&#10;&#10;Bye")]);
    assert_eq!(play.run("1 up, 9 right, 1 a, 9 right").last().unwrap().rect.x, 35);
    assert!(play.run("1 a, 9 right").last().unwrap().rect.x > 35 && play.count("jump") == 0);
}

#[test]
fn a_walker_keeps_to_its_ledge_and_a_spawner_to_its_limit() {
    let mut play = flat(&[
        object(1, "walker", [200, 84, 16, 16], ""),
        object(2, "solid", [180, 100, 64, 8], ""),
        on_floor(3, "spawner", 300, "every=0.5 limit=2"),
    ]);
    let mut places = Vec::new();
    for _ in 0..600 {
        play.run("1 -");
        places.push(play.object(1).unwrap().rect);
    }
    assert!(places.iter().all(|rect| rect.bottom() == 100));
    assert_eq!(
        (places.iter().map(|rect| rect.x).min(), places.iter().map(|rect| rect.right()).max(), play.count("spawn")),
        (Some(180), Some(244), 2)
    );
}

#[test]
fn a_shooter_fires_only_at_what_it_sees() {
    let shots = |wall: &str| {
        let mut play = flat(&[on_floor(1, "shooter", 128, "every=1"), on_floor(2, wall, 80, "")]);
        play.run("130 down");
        (play.count("shoot"), play.count("hurt"))
    };
    assert_eq!([shots("spot"), shots("solid")], [(2, 1), (0, 0)]);
}

#[test]
fn a_chaser_that_has_seen_the_hero_finds_the_way_up() {
    let rows = ["", "", "", "  @", " ===", "", "     ===", "", "##############"];
    let mut play = Play::new(&rows, "", &object(1, "chaser", [128, 112, 16, 16], ""));
    play.run("400 down");
    assert!(play.count("alert") == 1 && play.count("hurt") > 0, "{:?}", play.object(1));
}

#[test]
fn a_pushed_crate_drops_into_a_hole_of_its_own_width() {
    let mut play =
        Play::new(&["", "", " @", "####### ####", "############"], "", &object(1, "crate", [48, 32, 16, 16], ""));
    play.run("200 right");
    assert_eq!(play.object(1).unwrap().rect, tilebeam::Rect::new(112, 48, 16, 16));
}

#[test]
fn being_knocked_back_out_of_an_enemy_is_no_stomp() {
    let mut play = flat(&[on_floor(1, "chaser", 128, "speed=7")]);
    assert!((0..300).any(|_| !play.run("1 down").is_empty() && play.count("hurt") > 0));
    play.run("14 down");
    assert_eq!(play.count("stomp"), 0);
}
