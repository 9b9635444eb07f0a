//! The effects of 16-bit machines, against answers that are worked out by hand.

use tilebeam::{Bitmap, Color, FloorCamera, Fx, Picture, Point, Profile, Rect, RomBuilder, Vec2, Window};

use crate::{BLUE, GREEN, RED, block, console};

const BLACK: Color = Color::BLACK;

/// Red, green and blue side by side, over a white row.
fn flag(rom: &mut RomBuilder) -> Picture {
    rom.add(&Bitmap::from_fn(3, 2, |x, y| if y == 0 { [RED, GREEN, BLUE][x as usize] } else { Color::WHITE }))
}

#[test]
fn a_quarter_turn_is_clockwise_and_a_scale_is_about_the_middle() {
    let mut rom = RomBuilder::new(Profile::GB);
    let flag = flag(&mut rom);
    let picture = console(rom, move |scene| {
        scene.sprite(flag, (20, 20)).rotate(Fx::ratio(1, 4)).scale(Fx::int(2), Fx::int(2));
    })
    .screenshot();
    // Its middle is at 21.5, 21. Turned, it is four pixels wide and six high, with the white row on the left.
    assert_eq!([17, 18, 20, 22, 23, 24].map(|y| picture.get(22, y)), [BLACK, RED, GREEN, BLUE, BLUE, BLACK]);
    assert_eq!(picture.get(20, 20), Color::WHITE);
}

#[test]
fn a_rotated_sprite_is_charged_for_its_width_on_each_line() {
    // On its corner, a square of 32 is 45 pixels wide in the middle, and two pixels less for each line from there.
    let mut rom = RomBuilder::new(Profile::GB.with_sprites(9, 9, 30));
    let square = rom.add(&Bitmap::from_fn(32, 32, |_, _| RED));
    let mut console = console(rom, move |scene| _ = scene.sprite(square, (50, 50)).rotate(Fx::ratio(1, 8)));
    console.screenshot();
    let lost = console.dropped().sprites()[0];
    assert_eq!((lost.first_line, lost.lines), (59, 14));
}

#[test]
fn a_layer_turns_clockwise_about_a_point_of_the_screen() {
    let mut rom = RomBuilder::new(Profile::GB);
    let red = block(&mut rom, RED);
    rom.tile_map("map", Point::new(8, 8), Point::new(20, 20), |x, y| ((x, y) == (12, 8)).then_some(red));
    let picture = console(rom, |scene| scene.layer("map").turn((64, 64), Fx::ratio(1, 4), Fx::int(2))).screenshot();
    // It lay 32 to 40 pixels to the right of the centre, and 0 to 8 below it.
    let expected = Rect::new(64 - 16, 64 + 64, 16, 16);
    assert!((0..144).all(|y| (0..160).all(|x| (picture.get(x, y) == RED) == expected.contains(Point::new(x, y)))));
}

#[test]
fn a_floor_shows_a_place_where_its_camera_projects_it() {
    for eighths in 0..8 {
        let turns = Fx::ratio(eighths, 8);
        let ahead = Vec2::new((turns + Fx::ratio(1, 4)).sin_turns() * 90, turns.sin_turns() * 90);
        let place = Vec2::new(404, 404);
        let camera = FloorCamera::new(place - ahead + Vec2::new(9, 5), turns, Fx::int(30), 40);
        let mut rom = RomBuilder::new(Profile::GB);
        let [red, green] = [RED, GREEN].map(|color| block(&mut rom, color));
        rom.tile_map("map", Point::new(8, 8), Point::new(99, 99), |x, y| {
            Some(if (x, y) == (50, 50) { red } else { green })
        });
        let picture = console(rom, move |scene| scene.layer("map").lay_flat(&camera)).screenshot();
        let (at, _) = camera.project(place, 160).unwrap();
        let seen = [(at.x, at.y), (at.x + 20, at.y), (at.x, at.y + 12), (80, 39)].map(|(x, y)| picture.get(x, y));
        assert_eq!(seen, [RED, GREEN, GREEN, BLACK], "{eighths}");
    }
}

#[test]
fn light_brings_back_the_arts_colours_and_the_interface_is_never_dark() {
    let mut rom = RomBuilder::new(Profile::GB);
    let green = block(&mut rom, GREEN);
    let picture = console(rom, move |scene| {
        scene.backdrop(Color::hex(0xc86432));
        scene.darkness(Color::hex(0x333333));
        scene.light((50, 50), 20).core(20);
        scene.light((120, 50), 20).core(5).color(RED);
        scene.icon(green, (0, 0));
        scene.fill(Rect::new(4, 0, 8, 8), BLUE);
        scene.icon(green, (10, 0));
    })
    .screenshot();
    assert_eq!([69, 70, 120].map(|x| picture.get(x, 50)), [0xc86432, 0x28140a, 0xc8140a].map(Color::hex));
    assert_eq!([3, 4, 10].map(|x| picture.get(x, 0)), [GREEN, BLUE, GREEN]);
}

#[test]
fn a_panel_keeps_its_corners_and_repeats_the_rest() {
    let mut rom = RomBuilder::new(Profile::GB);
    let stripes = rom.add(&Bitmap::from_fn(4, 4, |x, _| [RED, GREEN, Color::WHITE, BLUE][x as usize]));
    let picture = console(rom, move |scene| _ = scene.panel(stripes, Rect::new(0, 0, 5, 9), 1)).screenshot();
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| picture.get(x, 8)), [RED, GREEN, Color::WHITE, GREEN, BLUE, BLACK]);
}

#[test]
fn a_line_takes_the_topmost_24_boxes_that_cover_it_and_reports_the_rest() {
    let mut console = console(RomBuilder::new(Profile::GB), |scene| {
        scene.text((0, 0), "lost");
        (0..1100).for_each(|index| scene.fill(Rect::new(0, 0, 999, 999), if index == 1022 { RED } else { BLUE }));
    });
    assert_eq!(console.screenshot().get(0, 0), RED);
    assert_eq!((console.dropped().interface(), console.dropped().count()), (1101 - 24, 1101 - 24));
}

#[test]
fn the_largest_values_are_harmless() {
    let mut rom = RomBuilder::new(Profile::GB);
    let red = block(&mut rom, RED);
    rom.tile_map("map", Point::new(8, 8), Point::new(3, 3), |_, _| Some(red));
    let mut console = console(rom, move |scene| {
        scene.darkness(BLUE);
        for far in [i32::MIN, -1, 0, 1, i32::MAX] {
            for huge in [Fx::int(far) * far * far, Fx::ratio(1, 65536), Fx::ZERO] {
                let layer = scene.layer("map");
                layer.turn((far, far), huge, huge);
                (layer.scroll, layer.wrap_x, layer.columns()[0], layer.mosaic) = (Point::new(far, far), true, far, 255);
                layer.lines()[0].window = Window::outside(far..i32::MAX);
                let camera = FloorCamera::new(Vec2::new(huge, far), huge, huge, far);
                scene.layer("map").lay_flat(&camera);
                camera.project(Vec2::new(far, huge), far);
                scene.sprite(red, (far, far)).rotate(huge).scale(huge, Fx::int(far));
            }
            for other in [i32::MIN, 5, i32::MAX] {
                scene.light((far, other), other).core(far);
                scene.icon(red, (far, other)).scale(other);
                scene.panel(red, Rect::new(far, far, other, other), other).scale(far);
                scene.text((far, other), "far\naway").scale(other).shadow(RED).right_aligned();
            }
        }
        scene.fill(Rect::new(0, 0, 1, 1), GREEN);
    });
    assert_eq!(console.screenshot().get(0, 0), GREEN);
}
