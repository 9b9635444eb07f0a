//! What is seen.

use tempfile::TempDir;
use tilebeam::{Color, RulesVersion};

use crate::sketch::{DOOR_COLOR, Opened, Sketch, named, options, point, write_art};
use crate::support::write;

const EARTH: Color = Color::hex(0x9a6a50);
const DUSK: Color = Color::hex(0x3a3458);
const SKY: [&str; 12] = ["........................................"; 12];

#[test]
fn the_only_picture_of_the_walls_is_not_hidden_as_a_mask() {
    let sky = || Sketch::new(40, 12).tiles("Background", &SKY).objects("Things", &[point("player", 24, 176)]);
    assert!(sky().tiles("Collision", &[&"#".repeat(40)]).open().play("1 -").pixels_of(EARTH) > 1000);

    let masked = sky().tiles("Art", &[&"#".repeat(40)]).tiles("Collision", &[&"G".repeat(40)]).open();
    assert!(masked.says("a collision mask"));
    assert!(masked.play("1 -").pixels_of(EARTH) > 1000);
}

#[test]
fn our_door_is_not_drawn_over_the_maps_own() {
    let door = named("door", [96, 144, 16, 32], "").replace("name=", "type=");
    let level = Sketch::field().tiles("Decoration", &["      D", "      D", ""]).objects("More", &[door]).open();
    assert_eq!(level.play("1 -").pixels_of(DOOR_COLOR), 12 * 32);
}

#[test]
fn water_is_painted_unless_the_map_has_art_for_it() {
    let pool = [named("water", [64, 144, 64, 32], "")];
    let dry = Sketch::field().open().play("1 -").pixels_of(DUSK);
    assert_eq!(Sketch::field().objects("More", &pool).open().play("1 -").pixels_of(DUSK), dry - 64 * 32);

    let painted = Sketch::field().tiles("Decoration", &["    ....", "    ....", ""]).objects("More", &pool).open();
    assert_eq!(painted.play("1 -").pixels_of(Color::hex(0x60a0ff)), 64 * 32);
}

#[test]
fn dark_art_gets_a_light_backdrop() {
    assert!(Sketch::field().open().play("1 -").pixels_of(DUSK) > 10_000);
    let mut run = Sketch::new(40, 12).tiles("Ground", &[&"x".repeat(40)]).open().play("1 -");
    let picture = run.console.screenshot().to_rgba();
    let middle = picture.len() / 8 * 4;
    assert!(picture[middle..middle + 3].iter().all(|&channel| channel > 150));
}

#[test]
fn an_image_in_a_sibling_folder_is_found() {
    let folder = TempDir::new().unwrap();
    let map = folder.path().join("assets/maps/map.tmx");
    write(&map, Sketch::field().tmx());
    write_art(&folder.path().join("assets/images/tiles/art.png"));
    assert!(Opened::at(&map).play("1 -").pixels_of(EARTH) > 1000);

    let mut old = options();
    old.rules = Some(RulesVersion::ONE);
    assert!(old.load(&map).unwrap().1.warnings[0].message.contains("is missing"));
}
