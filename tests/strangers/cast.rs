//! Pickups, creatures, keys, springs and platforms.

use crate::sketch::{Opened, Sketch, line, named, picture, point};

fn enemies(level: &Opened) -> u64 {
    level.count("walker") + level.count("flyer")
}

#[test]
fn things_with_unknown_names_are_told_apart_by_how_they_are_placed() {
    let row = [100, 120, 140, 160].map(|x| point("zorb", x, 120));
    let apart = [250, 400, 550].map(|x| point("grunk", x, 176));
    let level = Sketch::field()
        .objects("Stuff", &row)
        .objects("Stuff", &apart)
        .objects("Stuff", &[point("whatsit", 200, 176)])
        .open();
    assert_eq!((level.count("coin"), enemies(&level), level.count("unused")), (4, 3, 1));
    assert!(level.play("300 right").has("hurt"));
}

#[test]
fn pictures_that_stand_about_are_scenery() {
    let level =
        Sketch::field().objects("Garden", &[100, 200, 300].map(|x| picture("", 'b', [x, 160, 16, 16], ""))).open();
    assert_eq!((level.count("coin"), enemies(&level)), (0, 0));
}

#[test]
fn coins_and_spikes_are_known_by_their_looks() {
    let rows = ["    o o o     ^", "########################################"];
    let level = Sketch::new(40, 12).tiles("Tiles", &rows).objects("Things", &[point("player", 24, 176)]).open();
    assert_eq!((level.count("coin"), level.count("hazard")), (3, 1));
    let run = level.play("140 right");
    assert!(run.has("hurt"));
    assert_eq!(run.console.game().platformer().coins(), 3);
}

#[test]
fn another_engines_speed_is_not_taken_for_ours() {
    let level = Sketch::field().objects("Enemies", &[named("", [400, 160, 16, 16], "speed=100")]).open();
    let run = level.play("30 -");
    let (_, walker) =
        run.console.game().platformer().world().iter().find(|(_, actor)| actor.class == "walker").unwrap();
    // A stock walker goes two tiles a second.
    assert!((walker.body.rect.center().x - 408).abs() <= 17, "{:?}", walker.body.rect);
}

#[test]
fn patrol_limits_paths_and_camera_hints_are_neither_actors_nor_drawn() {
    let limits = [
        named("", [90, 160, 4, 16], ""),
        named("", [190, 160, 4, 16], ""),
        picture("", 'c', [140, 160, 16, 16], ""),
        line("", "90,170 190,170"),
    ];
    let sketch = Sketch::field().objects("Enemies", &limits).tiles("?path enemy", &["LLLLLLLLLLLLLLLLLLLL", ""]);
    let level = sketch
        .tiles("enemy_walls", &["   L    L", ""])
        .objects("More", &[picture("camera", 'L', [64, 100, 16, 16], "")])
        .open();
    assert_eq!(enemies(&level), 1);
    assert_eq!(level.play("1 -").pixels_of(tilebeam::Color::hex(0xff0000)), 0);
}

#[test]
fn a_key_opens_the_door_of_its_colour_in_all_its_pieces() {
    let mut wall = vec!["          #"; 9];
    wall.extend(["", "", ""]);
    let doors = [
        picture("red_door_top", 'D', [160, 144, 16, 16], ""),
        picture("red_door", 'D', [160, 160, 16, 16], ""),
        named("exit", [600, 144, 16, 32], ""),
    ];
    let with_key = |key: &str| {
        let keys = [point("key_red", 100, 128), point(key, 60, 176)];
        Sketch::field().tiles("solid", &wall).objects("More", &doors).objects("More", &keys).open()
    };
    assert!(with_key("key_blue").play("200 right").hero().right() <= 162);
    assert!(with_key("key_red").play("200 right").hero().x > 200);
    assert!(with_key("key_blue").solve().has("unlock"));
}

#[test]
fn an_exit_door_waits_for_the_maps_only_key() {
    let level =
        Sketch::field().objects("More", &[picture("door", 'D', [400, 144, 16, 32], ""), point("key", 100, 128)]).open();
    assert!(!level.play("300 right").has("goal"));
    assert!(level.solve().has("unlock"));
}

#[test]
fn a_trampoline_bounces_as_high_as_the_level_needs() {
    let cliff = ["                    ####################"; 8];
    let things = [
        point("player", 24, 304),
        picture("Trampoline", 'b', [288, 288, 16, 16], ""),
        named("exit", [600, 160, 16, 32], ""),
    ];
    let level = Sketch::new(40, 20)
        .tiles("solid", &cliff)
        .tiles("Ground", &["####################"])
        .objects("Things", &things)
        .open();
    assert!(!level.says("given"));
    assert!(level.solve().has("spring"));
}

#[test]
fn a_platform_moves_by_its_bounds_its_distance_or_its_line() {
    let platform = |name: &str, words: &str| picture(name, '-', [96, 128, 32, 16], words);
    let ways = [
        vec![platform("platform", "boundary_left=96 boundary_right=192")],
        vec![platform("platform", "dx=64")],
        vec![platform("platform", "distance=4")],
        vec![platform("platform", "path=3"), line("", "0,0 64,0")],
        vec![platform("MovingPlatform", ""), line("", "112,130 176,130")],
    ];
    for (index, way) in ways.iter().enumerate() {
        let mut run = Sketch::field().objects("More", way).open().play("1 -");
        let mut furthest = 0;
        for _ in 0..200 {
            let world = run.play("1 -").console.game().platformer().world();
            let lift = world.iter().find(|(_, actor)| actor.class == "lift").unwrap_or_else(|| panic!("way {index}")).1;
            furthest = furthest.max(lift.body.rect.x);
        }
        assert!((159..=160).contains(&furthest), "way {index} gets to {furthest}");
    }
}

#[test]
fn a_hazard_that_is_only_a_point_is_a_saw() {
    let level = Sketch::field().objects("Hazards", &[point("", 100, 176)]).open();
    assert_eq!(level.count("saw"), 1);
    assert!(level.play("60 right").has("hurt"));
}

#[test]
fn what_is_named_in_a_layer_of_decoration_only_looks_so() {
    let things = ["dead_tree", "spider", "star", "Fire"].map(|name| picture(name, 'b', [96, 160, 16, 16], ""));
    let run = Sketch::field().objects("Decoration", &things).open().play("100 right");
    assert!(!run.has("hurt") && !run.has("coin"));
}
