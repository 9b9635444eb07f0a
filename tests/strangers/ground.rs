//! The choice of the ground and the start.

use tilebeam::{Point, RulesVersion};

use crate::sketch::{Opened, Sketch, named, options, point};

const FLOOR: &str = "########################################";

#[test]
fn a_few_tiles_with_a_solid_name_do_not_stand_for_the_ground() {
    let sketch =
        Sketch::new(40, 12).tiles("Ebene 1", &[FLOOR]).tiles("Wall", &["                    x", "", "", "", "", ""]);
    let sketch = sketch.objects("Things", &[point("player", 24, 170)]);
    assert_eq!(sketch.open().play("60 -").hero().feet(), Point::new(24, 176));

    // Rules 1 takes the first rule that matches, and so the hero starts on the one tile in the sky.
    let folder = tempfile::TempDir::new().unwrap();
    let mut old = options();
    old.rules = Some(RulesVersion::ONE);
    assert_eq!(old.load(sketch.save(folder.path(), "map.tmx")).unwrap().0.level().start().y, 96);
}

#[test]
fn of_two_unnamed_layers_the_one_that_things_stand_on_is_the_ground() {
    let hills =
        ["x x x x x x x x x x x x x x x x x x x x", "", " x x x x x x x x x x x x x x x x x x x x", "", "", "", "", ""];
    let things = [
        point("player", 24, 176),
        point("slime", 300, 176),
        point("slime", 400, 176),
        named("exit", [600, 144, 16, 32], ""),
    ];
    let level = Sketch::new(40, 12).tiles("A", &[FLOOR]).tiles("B", &hills).objects("Things", &things).open();
    assert!(level.says("40 tiles in layer `A`: solid"));
    assert_eq!(level.last_column(), 37);
}

#[test]
fn a_layer_that_is_named_solid_but_buries_the_level_is_scenery() {
    let backdrop = ["xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"; 8];
    let things = [point("coin", 200, 170), point("coin", 300, 170), point("coin", 400, 170)];
    let level = Sketch::field().tiles("Wall", &backdrop).objects("Loot", &things).open();
    assert!(level.says("layer `Wall`: scenery"));
    assert!(level.play("120 right").has("coin"));
}

#[test]
fn what_the_author_states_wins_however_badly_it_plays() {
    let wall = ["          x"; 12];
    let level = Sketch::field().tiles("solid", &wall).objects("End", &[named("exit", [600, 144, 16, 32], "")]).open();
    assert!((8..=9).contains(&level.last_column()));
    assert!(level.warns("no route was found to the exit, `exit` in layer `End`, so the level ends short of it"));
}

#[test]
fn a_painted_sky_is_not_ground_and_a_bush_is_walked_through() {
    let mut rows = vec!["........................................"; 11];
    rows.push(FLOOR);
    assert_eq!(Sketch::new(40, 12).tiles("Ground", &rows).open().play("30 -").hero().bottom(), 176);

    let level = Sketch::new(40, 12).tiles("Ground", &["      b  b", FLOOR]).open();
    assert!(level.play("150 right").hero().x > 200);
}

#[test]
fn an_unmarked_start_is_in_the_rooms_and_not_on_their_roof() {
    let rows = [
        FLOOR,
        "#                                      #",
        "#                                      #",
        "#   o   o   o       o    o    o     o  #",
        "#                                      #",
        FLOOR,
    ];
    let start = Sketch::new(40, 12).tiles("Tiles", &rows).open().rom.level().start();
    assert_eq!(start.y, 176);
    assert!(start.x < 64, "{start:?}");
}

#[test]
fn an_unmarked_start_is_not_in_a_sealed_pocket() {
    let rows = [FLOOR, "#  #####################################", FLOOR];
    assert_eq!(Sketch::new(40, 12).tiles("Tiles", &rows).open().rom.level().start().y, 144);
}

#[test]
fn a_thin_plank_is_jumped_through_and_stood_on() {
    let level = Sketch::new(40, 12)
        .tiles("Ground", &["----", "", "", FLOOR])
        .objects("Things", &[point("player", 24, 176)])
        .open();
    assert_eq!(level.play("5 -, 40 a, 30 -").hero().bottom(), 128);
}

fn walled(height: usize) -> Opened {
    let mut rows = vec!["          #"; height];
    rows.push(FLOOR);
    let goal = named("exit", [600, 144, 16, 32], "").replace("name=", "type=").replace("exit", "goal");
    Sketch::new(40, 12).tiles("solid", &rows).objects("Things", &[point("player", 24, 176), goal]).open()
}

#[test]
fn check_says_how_much_can_be_reached_and_warns_of_an_end_with_no_route() {
    assert!(walled(1).says("100% of the places to stand"));
    assert_eq!(walled(1).report.warnings, []);
    // Ten of the 39 tiles of floor lie before a wall that reaches the top of the map, and nobody leaps over that.
    assert!(walled(11).says("25% of the places to stand"));
    assert!(walled(11).warns("no route from the start to the end"));
}

#[test]
fn check_warns_of_a_start_with_no_floor_and_lists_what_is_unused() {
    let player = point("player", 24, 100).replace("name=", "type=");
    let things = [player, point("gizmo", 60, 20), named("", [400, 0, 9, 9], "")];
    let level = Sketch::new(40, 12).tiles("solid", &["          ##########"]).objects("Things", &things).open();
    assert!(level.warns("the start, at 24,100, has no safe floor"));
    assert!(level.says("1 object called `gizmo` in layer `Things`: unused"));
    assert_eq!(level.count("unused"), 2);
}

#[test]
fn the_roof_of_a_map_does_not_stand_in_the_map_above_it() {
    let folder = tempfile::TempDir::new().unwrap();
    Sketch::field().save(folder.path(), "field.tmx");
    Sketch::new(40, 3).tiles("Ground", &[FLOOR, "", FLOOR]).save(folder.path(), "cellar.tmx");
    let maps = r#"{"maps": [{"fileName": "field.tmx", "x": 0, "y": 0}, {"fileName": "cellar.tmx", "x": 0, "y": 192}]}"#;
    crate::support::write(&folder.path().join("both.world"), maps);
    let level = Opened::at(&folder.path().join("both.world"));
    assert_eq!(level.report.warnings, []);
    assert!(level.play("100 right").hero().x > 150);
}

#[test]
fn the_only_ground_is_ground_though_its_name_has_lava_in_it() {
    assert_eq!(Sketch::new(40, 12).tiles("Lava Ground", &[FLOOR]).open().play("30 -").hero().bottom(), 176);
    assert!(Sketch::field().tiles("Lava Ground", &["    #", ""]).open().play("60 right").has("hurt"));
}

#[test]
fn planks_in_a_layer_of_their_own_are_stood_on() {
    assert_eq!(
        Sketch::field().tiles("Bretter", &["----", "", "", ""]).open().play("5 -, 40 a, 30 -").hero().bottom(),
        128
    );
}
