//! Every level ends.

use tempfile::TempDir;
use tilebeam::internal::Solver;

use crate::sketch::{DOOR_COLOR, Opened, Sketch, named, picture, point};
use crate::support::write;

fn flags(level: &Opened) -> usize {
    level.rom.level().spawns().iter().filter(|spawn| spawn.class == "goal" && !spawn.unseen).count()
}

#[test]
fn an_exit_is_found_however_it_is_marked() {
    let at_column_25 = [400, 144, 16, 32];
    let ways = [
        Sketch::field().objects("More", &[named("TheEnd", at_column_25, "")]),
        Sketch::field().objects("Win", &[named("", at_column_25, "")]),
        Sketch::field().tiles("Finish", &["                         D", ""]),
        Sketch::field().objects("More", &[named("sensor", at_column_25, "nextScene=cave")]),
        Sketch::field()
            .objects("More", &[picture("door", 'D', at_column_25, ""), picture("door", 'D', [32, 144, 16, 32], "")]),
        Sketch::field().objects(
            "More",
            &[picture("flag_top", 'D', [400, 144, 16, 16], ""), picture("flag_pole", 'D', [400, 160, 16, 16], "")],
        ),
    ];
    for (index, sketch) in ways.iter().enumerate() {
        let column = sketch.open().last_column();
        assert!((24..=25).contains(&column), "way {index} ends in column {column}");
    }
}

#[test]
fn a_lone_object_is_the_end_only_if_it_is_far_along() {
    let with_lone_object = |x: i32| Sketch::field().objects("More", &[named("Orb", [x, 144, 16, 32], "")]).open();
    assert!(with_lone_object(560).says("`Orb` in layer `More`: goal"));
    assert!(with_lone_object(200).says("the far end of the route"));
}

#[test]
fn a_teleporter_is_the_end_only_if_it_names_a_map() {
    let with =
        |properties| Sketch::field().objects("More", &[named("TeleportZone", [200, 144, 16, 32], properties)]).open();
    assert!(with("").says("the far end of the route"));
    assert!(with("nextScene=cave").says("`TeleportZone` in layer `More`: goal"));
}

#[test]
fn our_flag_marks_an_exit_only_where_the_map_draws_nothing() {
    let exit = named("exit", [96, 144, 16, 32], "");
    assert_eq!(flags(&Sketch::field().objects("More", std::slice::from_ref(&exit)).open()), 1);

    let drawn = Sketch::field().tiles("Decoration", &["      D", "      D", ""]).objects("More", &[exit]).open();
    assert_eq!(flags(&drawn), 0);
    assert_eq!(drawn.play("1 -").pixels_of(DOOR_COLOR), 12 * 32);
}

#[test]
fn a_level_with_no_exit_ends_at_the_far_end_of_its_route() {
    let level = Sketch::field().open();
    assert_eq!(flags(&level), 1);
    assert!(level.last_column() >= 38);

    // In a tower that is the top.
    let rows: Vec<&str> = (0..38).map(|row| ["   ----", "", ""][row % 3]).chain(["", "############"]).collect();
    assert!(Sketch::new(12, 44).tiles("Ground", &rows).open().solve().hero().y <= 64);
}

#[test]
fn a_winding_level_ends_where_its_route_does() {
    let rows = ["####################################    ", "", "", "", "", "########################################"];
    let level = Sketch::new(40, 8)
        .tiles("Ground", &rows)
        .tiles("Walls", &["                                      ##", "                                      ##", ""]);
    let hero = level.objects("Things", &[point("player", 24, 112)]).open().solve().hero();
    assert!(hero.x < 64 && hero.bottom() <= 32, "{hero:?}");
}

#[test]
fn an_arena_ends_when_its_pickups_are_gone() {
    let things = [point("player", 160, 176), point("gem", 40, 170), point("gem", 280, 170)];
    let level = Sketch::new(20, 12).tiles("Ground", &["####################"]).objects("Things", &things).open();
    let mut run = level.play("100 left");
    assert!(run.has("coin") && !run.has("goal"));
    assert!(run.play("220 right").has("goal"));
}

#[test]
fn an_author_can_say_that_there_is_no_end_and_a_project_is_given_none() {
    assert!(Solver::can_end(&Sketch::field().open().rom));
    assert!(!Solver::can_end(&Sketch::field().with("objective=none").open().rom));

    let folder = TempDir::new().unwrap();
    Sketch::field().objects("More", &[picture("door", 'D', [600, 144, 16, 32], "")]).save(folder.path(), "one.tmx");
    write(&folder.path().join("tilebeam.toml"), "rules = 2\nlevels = ['one.tmx']");
    let project = Opened::at(folder.path());
    assert!(!Solver::can_end(&project.rom));
    assert!(project.says("a level with no end"));
}

#[test]
fn an_exit_that_names_a_map_leads_on_to_it() {
    for name in ["level2.tmx", "LEVEL2", "scenes/level2.json", "2"] {
        let folder = TempDir::new().unwrap();
        let exit = |next: &str| [named("exit", [96, 144, 16, 32], &format!("next_level={next}"))];
        let first = Sketch::field().objects("More", &exit(name)).save(folder.path(), "level1.tmx");
        Sketch::field().objects("More", &exit("level1")).save(folder.path(), "level2.tmx");

        let level = Opened::at(&first);
        assert_eq!(Vec::from_iter(level.rom.level_names()), ["level1", "level2"], "{name}");
        let mut run = level.play("50 right");
        assert!(run.has("goal"));
        assert_eq!(run.play("120 -").console.rom().level_number(), 1);
        assert_eq!(run.hero().feet().x, 24);
    }
}

#[test]
fn a_next_map_that_is_broken_is_left_out_with_a_warning() {
    let folder = TempDir::new().unwrap();
    let first = Sketch::field()
        .objects("More", &[named("exit", [96, 144, 16, 32], "map=two.tmx")])
        .save(folder.path(), "one.tmx");
    write(&folder.path().join("two.tmx"), "<map");
    let level = Opened::at(&first);
    assert!(level.warns("the level is left out"));
    let mut run = level.play("50 right, 120 -");
    assert!(run.has("goal"));
    assert_eq!(run.play("1 -").console.rom().level_number(), 0);
}
