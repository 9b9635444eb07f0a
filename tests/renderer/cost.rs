//! What a frame is said to cost, and the short cuts that make it cheaper without changing it.

use tilebeam::internal::{Cost, worst_cost};
use tilebeam::{Bitmap, Color, Input, PaletteSlot, Point, Profile, Rect, RomBuilder};

use crate::support::{Play, rom, tmx};
use crate::{BLUE, GREEN, RED, block, console};

#[test]
fn a_frame_costs_the_pixels_that_are_drawn_for_it() {
    let mut rom = RomBuilder::new(Profile::GB.with_sprites(40, 10, 20));
    let red = block(&mut rom, RED);
    rom.tile_map("map", Point::new(8, 8), Point::new(20, 18), |column, row| (row < 2 && column < 5).then_some(red));
    let mut console = console(rom, move |scene| {
        scene.layer("map");
        // One is half off the screen, and the line's limit leaves 8, 8 and then nothing for the others.
        for x in [-4, 20, 40, 60] {
            scene.sprite(red, (x, 100));
        }
        scene.darkness(Color::BLACK);
        scene.light((80, 50), 10);
        scene.fill(Rect::new(0, 0, 100, 3), BLUE);
    });
    console.screenshot();
    assert_eq!(console.cost(), Cost { layers: 40 * 16, sprites: 20 * 8, lights: 19 * 19, interface: 300 });
}

#[test]
fn a_levels_worst_cost_is_its_layers_and_every_lines_budgets() {
    let rom = rom(&tmx(&["", " @ o", "####"], "profile=snes", ""));
    let screen = 256 * 224;
    let mut play = Play::of(&rom);
    play.console.screenshot();
    let worst = worst_cost(&rom);
    assert_eq!((worst.sprites, worst.lights, worst.interface), (272 * 224, 0, 24 * screen));
    assert!([screen, 2 * screen].contains(&worst.layers), "{worst:?}");
    assert!(play.console.cost().parts().into_iter().zip(worst.parts()).all(|(now, worst)| now.1 <= worst.1));
}

#[test]
fn a_palette_that_has_been_in_use_for_long_shows_the_same_colours() {
    let colors = [RED, GREEN, BLUE];
    let mut rom = RomBuilder::new(Profile::GB);
    // This is enough art that baking one step of the cycle takes several frames.
    let large = rom.add(&Bitmap::from_fn(160, 144, |x, y| colors[(x + y) as usize % 3]));
    let red = block(&mut rom, RED);
    rom.tile_map("map", Point::new(160, 144), Point::new(1, 1), |_, _| Some(large));
    let mut console = console(rom, move |scene| {
        let step = scene.ticks() / 5;
        scene.palette(PaletteSlot::new(1)).cycle(&colors, step);
        scene.layer("map");
        scene.sprite(red, (0, 0));
        for line in scene.lines().iter_mut().step_by(2) {
            line.palette = Some(PaletteSlot::new(1));
        }
    });
    for tick in 0..60 {
        let expected = Bitmap::from_fn(160, 144, |x, y| {
            let own = if x < 8 && y < 8 { 0 } else { x + y };
            colors[(own + if y % 2 == 0 { tick / 5 } else { 0 }) as usize % 3]
        });
        assert!(console.screenshot() == expected, "tick {tick}");
        console.step(Input::NONE);
    }
}

#[test]
fn lines_that_a_layer_hides_are_not_drawn_behind_it_unless_it_lets_something_through() {
    let cost_and_corner = |change: fn(&mut tilebeam::Layer)| {
        let mut rom = RomBuilder::new(Profile::GB);
        let [red, blue] = [RED, BLUE].map(|color| block(&mut rom, color));
        rom.tile_map("sky", Point::new(8, 8), Point::new(20, 18), |_, _| Some(blue));
        rom.tile_map("hills", Point::new(8, 8), Point::new(20, 18), |_, row| (row >= 9).then_some(red));
        let mut console = console(rom, move |scene| {
            scene.layer("sky");
            change(scene.layer("hills"));
        });
        let corner = console.screenshot().get(159, 143);
        (console.cost().layers / 160, corner)
    };
    assert_eq!(cost_and_corner(|_| {}), (144, RED));
    assert_eq!(cost_and_corner(|hills| hills.scroll.x = 1), (144 + 72, BLUE));
    assert_eq!(cost_and_corner(|hills| hills.lines()[143].hidden = true), (144 + 71, BLUE));
    assert_eq!(cost_and_corner(|hills| hills.opacity = 0), (144, BLUE));
}
