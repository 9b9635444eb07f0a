//! The camera, and worlds.

use tilebeam::internal::Streamer;
use tilebeam::{Button, LoadOptions, Point, Profile, Rect};

use crate::support::{Play, folder, object, rom, tmx};

fn plain(columns: usize, hero: &str) -> Vec<String> {
    let mut rows = vec![String::new(); 13];
    rows.extend([hero.into(), "#".repeat(columns)]);
    rows
}

fn view(play: &Play) -> Rect {
    play.console.game().camera().view(play.console.rom())
}

#[test]
fn the_hero_never_jitters_on_the_screen_at_any_speed_or_shrink() {
    for (speed, unit) in [0.7, 1.0, 3.3, 3.75, 6.0, 7.1, 12.9, 31.0]
        .into_iter()
        .flat_map(|speed| [(speed, 16), (speed, 64), (speed, 100)])
    {
        let mut play =
            Play::of(&rom(&tmx(&plain(2600, &format!("{:200}@", "")), &format!("speed={speed} unit={unit}"), "")));
        let shrink = play.console.rom().shrink();
        let mut places = Vec::new();
        for _ in 0..600 {
            play.step(Button::Right);
            places.push((play.body().rect.center().x.div_euclid(shrink) - view(&play).x / shrink, view(&play).x));
        }
        // It crosses the dead zone, slides back as the camera looks ahead, and then stays put.
        let mut moves: Vec<i32> =
            places.windows(2).map(|pair| (pair[1].0 - pair[0].0).signum()).filter(|&side| side != 0).collect();
        moves.dedup();
        assert_eq!(moves, [1, -1], "speed {speed}, unit {unit}");
        assert!(
            places.is_sorted_by_key(|(_, camera)| *camera)
                && places[550..].iter().all(|place| place.0 == places[599].0)
        );
    }
}

#[test]
fn the_camera_keeps_to_the_map_a_room_and_a_lock() {
    let objects =
        [object(1, "room", [480, 0, 640, 240], ""), object(2, "room", [1120, 0, 400, 240], "lock=true")].concat();
    let mut play = Play::new(&plain(130, " @"), "hud=false", &objects);
    assert_eq!(view(&play), Rect::new(0, 0, 426, 240));
    let edges = ["300 right, 60 -", "360 right, 60 -", "60 right, 60 -", "120 right", "900 right"].map(|script| {
        play.run(script);
        view(&play).x
    });
    assert_eq!(edges, [480, 1120 - 426, 1320 - 213, 1320 - 213, 130 * 16 - 426]);
}

#[test]
fn auto_scroll_pushes_the_hero_and_a_wall_is_then_fatal() {
    let mut play = Play::new(&plain(130, " @"), "scroll_x=3", &object(1, "solid", [200, 0, 16, 224], ""));
    play.run("120 down");
    assert!((95..=96).contains(&view(&play).x) && (view(&play).x - play.body().rect.x).abs() <= 1);
    play.run("150 down");
    assert_eq!(play.count("death"), 1);
}

#[test]
fn a_pan_visits_its_object_works_its_target_and_returns_and_select_frees_the_camera() {
    let objects = [
        object(1, "trigger", [16, 208, 16, 16], "target=2"),
        object(2, "pan", [1000, 100, 16, 16], "target=3"),
        object(3, "gate", [1000, 208, 16, 16], ""),
    ];
    let mut play = Play::new(&plain(130, " @"), "", &objects.concat());
    play.run("110 right");
    assert_eq!((view(&play).center().x, play.count("gate"), play.body().rect.x), (1008, 1, 19));
    play.run("150 -");
    assert_eq!(view(&play).x, 0);
    play.run("1 select, 100 right");
    play.console.screenshot();
    assert_eq!((play.console.view().unwrap().x, play.body().rect.x), (400, 19));
}

#[test]
fn a_world_is_walked_without_a_seam_and_streaming_changes_nothing() {
    let entries: Vec<_> = (0..12)
        .map(|index| {
            format!(r#"{{"fileName":"{}.tmx","x":{},"y":0}}"#, if index == 0 { "first" } else { "next" }, index * 480)
        })
        .collect();
    let world = format!(r#"{{"maps":[{}]}}"#, entries.join(","));
    let folder = folder(&[
        ("all.world", &world),
        ("first.tmx", &tmx(&plain(30, " @"), "", "")),
        ("next.tmx", &tmx(&plain(30, "  o"), "", "")),
    ]);
    let mut options = LoadOptions::default();
    options.profile = Some(Profile::SNES);
    let [streamed, lazy] = [(); 2].map(|()| options.load(folder.path().join("all.world")).unwrap().0);
    let (mut play, mut other) = (Play::of(&streamed), Play::of(&lazy));
    for tick in 0..3300 {
        let before = (play.body().rect.x, view(&play).x);
        play.step(Button::Right);
        other.step(Button::Right);
        let body = play.body();
        assert!(
            tick < 9
                || (body.contacts.ground && body.rect.x > before.0 && (0..=4).contains(&(view(&play).x - before.1))),
            "tick {tick}"
        );
        if tick % 60 == 0 {
            let held: Vec<bool> = Streamer::held(&play.console).collect();
            let ahead = streamed.level().area_at(Point::new(view(&play).right(), 100)).unwrap();
            // The first map is part of the ROM, and is never let go.
            assert!(held[ahead] && held[1..].iter().filter(|&&held| held).count() <= 6, "tick {tick}: {held:?}");
            assert!(
                play.console.screenshot() == other.console.screenshot() && play.console.hash() == other.console.hash()
            );
            Streamer::prepare(&play.console, view(&play));
        }
    }
    assert_eq!((play.console.game().coins(), Streamer::held(&play.console).nth(1)), (10, Some(false)));
}
