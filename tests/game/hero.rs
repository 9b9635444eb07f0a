//! The hero's feel, in numbers. Tiles are 16 pixels, and the hero is 10 by 14.

use tilebeam::{Body, Button, Fx, Input};

use crate::support::{Play, object};

/// Ten tiles of air over the given rows.
fn under_sky(rows: &[&str]) -> Vec<String> {
    [""; 10].iter().chain(rows).map(ToString::to_string).collect()
}

fn flat(words: &str, objects: &str) -> Play {
    Play::new(&under_sky(&["  @", &"#".repeat(80)]), words, objects)
}

/// How high the hero got above `floor`, and on which tick it first was there.
fn apex(bodies: &[Body], floor: i32) -> (i32, usize) {
    let (tick, body) = bodies.iter().enumerate().min_by_key(|(_, body)| body.rect.bottom()).unwrap();
    (floor - body.rect.bottom(), tick + 1)
}

#[test]
fn a_jump_is_as_high_and_as_long_as_the_designer_says_and_a_tap_is_lower() {
    for (words, height, ticks) in [
        ("", 56, 22),
        ("jump_height=6 jump_ticks=30", 96, 30),
        ("jump_height=1 jump_ticks=8", 16, 8),
        ("unit=32", 112, 22),
    ] {
        let (reached, tick) = apex(&flat(words, "").run("60 a"), 176);
        assert!(reached == height && (ticks - 2..=ticks).contains(&tick), "{words}: {reached} on tick {tick}");
    }
    assert!((16..28).contains(&apex(&flat("", "").run("1 a, 40 -"), 176).0));
}

#[test]
fn the_hero_speeds_up_skids_and_runs_only_if_allowed() {
    let speeds: Vec<_> =
        flat("", "").run("9 right+b, 4 left").iter().map(|body| (body.velocity.x * 10).round()).collect();
    assert_eq!(speeds, [2, 5, 7, 9, 11, 14, 16, 16, 16, 12, 8, 4, 0]);
    assert_eq!(flat("run=true", "").run("20 right+b")[19].velocity.x, Fx::ratio(9 * 16, 60));
}

#[test]
fn a_jump_works_for_six_ticks_past_a_ledge() {
    let ledge = || Play::new(&under_sky(&[" @        ", "###", "", "", "", "", "##########"]), "", "");
    let leaves = ledge().run("60 right").iter().position(|body| !body.contacts.ground).unwrap() + 1;
    let jumps = |late: usize| {
        let mut play = ledge();
        play.run(&format!("{} right, 1 a", leaves + late - 1));
        play.count("jump")
    };
    assert_eq!([1, 6, 7].map(jumps), [1, 1, 0]);
}

#[test]
fn a_press_just_before_landing_is_kept() {
    let lands = flat("", "").run("1 a, 60 -").iter().position(|body| body.contacts.ground).unwrap() + 1;
    let jumps = |early: usize| {
        let mut play = flat("", "");
        play.run(&format!("1 a, {} -, 1 a, 20 -", lands - early - 1));
        play.count("jump") - 1
    };
    assert_eq!([1, 4, 6, 7].map(jumps), [1, 1, 1, 0]);
}

#[test]
fn a_corner_within_four_pixels_does_not_stop_a_jump() {
    // The hero spans 35 to 45.
    let height =
        |overlap: i32| apex(&flat("", &object(1, "solid", [45 - overlap, 130, 32, 16], "")).run("40 a"), 176).0;
    assert_eq!([height(4), height(5)], [56, 16]);
}

#[test]
fn abilities_are_off_until_a_property_switches_them_on() {
    for (words, script, event, with, without) in [
        ("double_jump=true", "15 a, 1 -, 9 a, 1 -, 5 a", "jump", 2, 1),
        ("dash=true", "5 a, 1 x+up, 21 -, 1 x", "dash", 1, 0),
        ("shoot=true", "1 b, 1 -, 1 b, 12 -, 1 y", "shoot", 2, 0),
    ] {
        let count = |words| {
            let mut play = flat(words, "");
            play.run(script);
            play.count(event)
        };
        assert_eq!((count(words), count("")), (with, without), "{words}");
    }
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_off() {
    let mut play = flat("wall_jump=true", &object(1, "solid", [48, 0, 16, 176], ""));
    assert_eq!(play.run("35 right+a, 1 right")[35].velocity.y, Fx::ratio(4 * 16, 60));
    let kicked = play.run("6 right+a")[5];
    assert!(kicked.velocity.x < Fx::ZERO && kicked.velocity.y < Fx::ZERO && play.count("jump") == 2);
}

#[test]
fn a_stomp_defeats_and_bounces_and_a_spiky_enemy_hurts_instead() {
    for (words, stomps, hurts) in [("speed=0", 1, 0), ("speed=0 spiky=true", 0, 1)] {
        let mut play = flat("", &object(1, "walker", [64, 160, 16, 16], words));
        play.run("22 right+a, 30 -");
        assert_eq!(
            (play.count("stomp"), play.count("hurt"), play.object(1).is_some()),
            (stomps, hurts, stomps == 0),
            "{:?}",
            play.events
        );
    }
}

#[test]
fn harm_knocks_back_gives_a_spell_of_safety_and_the_third_is_followed_by_a_quick_respawn() {
    let mut play = flat(
        "",
        &[object(1, "hazard", [100, 170, 900, 6], ""), object(2, "checkpoint", [64, 160, 16, 16], "")].concat(),
    );
    let mut ticks = Vec::new();
    for tick in 0..400 {
        play.step(Button::Right);
        ticks.extend(
            play.console
                .events()
                .iter()
                .filter(|event| ["hurt", "death", "respawn"].contains(&event.as_str()))
                .map(|_| tick),
        );
        if play.console.events().iter().any(|event| *event == "hurt") {
            assert!(play.body().velocity.x < Fx::ZERO && play.body().velocity.y < Fx::ZERO);
        }
        if play.count("respawn") == 1 {
            break;
        }
    }
    assert_eq!((play.count("hurt"), play.count("death"), play.body().rect.feet()), (2, 1, (72, 176).into()));
    assert!(ticks[1] - ticks[0] >= 90 && ticks[3] - ticks[2] <= 45, "{ticks:?}");
}

#[test]
fn one_way_platforms_ladders_and_ropes_hold_and_let_through() {
    let mut play = Play::new(&under_sky(&["===", "", " @", "###"]), "", "");
    assert_eq!([play.run("60 a")[59].rect.bottom(), play.run("1 -, 1 down+a, 40 -")[41].rect.bottom()], [160, 208]);

    let mut play = Play::new(&under_sky(&["#H#", " H", "@H", "###"]), "", "");
    let top = *play.run("10 right, 80 up, 10 -").last().unwrap();
    assert_eq!((top.rect.bottom(), top.contacts.ground, play.run("80 down")[79].rect.bottom()), (160, true, 208));

    let hanging = *flat("", &object(1, "rope", [38, 100, 4, 76], "")).run("120 up, 60 -").last().unwrap();
    assert!((98..=100).contains(&hanging.rect.y) && !hanging.contacts.ground);
}

#[test]
fn ice_slides_conveyors_carry_water_slows_and_blocks_break() {
    let glide = |floor: &str| {
        let bodies = Play::new(&under_sky(&[" @", &floor.repeat(30)]), "", "").run("45 right, 60 -");
        bodies[104].rect.x - bodies[44].rect.x
    };
    assert!(glide("#") <= 4 && glide("i") >= 30);
    let carried = Play::new(&under_sky(&[" @", &">".repeat(30)]), "", "").run("61 -");
    assert_eq!(carried[60].rect.x - carried[0].rect.x, 48);

    let mut play = Play::new(&[" @ ", "", "", "~~~", "~~~", "~~~", "~~~", "~~~", "###"], "", "");
    assert_eq!(play.run("60 -")[59].velocity.y, Fx::ratio(2 * 16, 60));
    assert!(play.run("1 a")[0].velocity.y < Fx::ZERO && play.count("splash") == 1);

    let mut play = Play::new(&under_sky(&[" o", " B", "", " @", "###"]), "", "");
    let before = play.console.screenshot();
    assert_eq!(apex(&play.run("60 a"), 224).0, 18);
    assert_eq!((apex(&play.run("1 -, 90 a"), 224).0, play.count("break"), play.console.game().coins()), (56, 1, 1));
    let (after, view) = (play.console.screenshot(), play.console.view().unwrap());
    let [coin, block, sky] = [(24, 168), (24, 184), (40, 168)]
        .map(|(x, y)| [&before, &after].map(|picture| picture.get(x - view.x, y - view.y)));
    assert!(coin[0] != sky[0] && block[0] != sky[0] && coin[1] == sky[1] && block[1] == sky[1]);
}

#[test]
fn a_second_player_joins_and_moves_alone() {
    let mut play = flat("", "");
    assert_eq!(play.console.game().player(1), None);
    play.step(Input::NONE.with(1, Button::Start));
    (0..30).for_each(|_| play.step(Input::NONE.with(1, Button::Right)));
    let game = play.console.game();
    assert_eq!(play.body().rect.x, 35);
    assert!(game.world().get(game.player(1).unwrap()).unwrap().body.rect.x > 70);
}
