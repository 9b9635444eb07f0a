//! The renderer, through the API that games use.

mod cost;
mod effects;
mod examples;
mod random;
mod reference;
mod spec;
#[path = "../support/mod.rs"]
mod support;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilebeam::{
    Bitmap, Color, Console, Game, Input, Overflow, PaletteSlot, Picture, Point, Profile, Rect, RomBuilder, Scene, Tick,
};

type Paint = Arc<dyn Fn(&mut Scene) + Send + Sync>;

#[derive(Clone, Serialize, Deserialize)]
struct Still {
    #[serde(skip)]
    paint: Option<Paint>,
}

impl Game for Still {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        self.paint.iter().for_each(|paint| paint(scene));
    }
}

fn console(rom: RomBuilder, paint: impl Fn(&mut Scene) + Send + Sync + 'static) -> Console<Still> {
    Console::new(rom.build(), Still { paint: Some(Arc::new(paint)) })
}

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

fn block(rom: &mut RomBuilder, color: Color) -> Picture {
    rom.add(&Bitmap::from_fn(8, 8, |_, _| color))
}

/// Twelve sprites in a row on a machine that shows eight, after `others` that are out of their way. The last is pinned.
fn crowd(overflow: Overflow, others: i32) -> Console<Still> {
    let mut rom = RomBuilder::new(Profile::NES.with_overflow(overflow));
    let red = block(&mut rom, RED);
    console(rom, move |scene| {
        (0..others).for_each(|index| _ = scene.sprite(red, (index % 4 * 10, 20 + index / 4 * 10)));
        (0..11).for_each(|index| _ = scene.sprite(red, (index * 10, 0)).tag(index as u32));
        scene.sprite(red, (110, 0)).tag(11).pin();
    })
}

fn shown(console: &mut Console<Still>) -> Vec<bool> {
    console.step(Input::NONE);
    let picture = console.screenshot();
    (0..12).map(|index| picture.get(index * 10, 0) == RED).collect()
}

#[test]
fn the_hardware_way_drops_the_last_and_reports_them_and_the_cap_can_be_lifted() {
    let mut console = crowd(Overflow::Drop, 0);
    assert_eq!(shown(&mut console), [[true; 8].as_slice(), &[false; 4]].concat());
    let report: Vec<_> =
        console.dropped().sprites().iter().map(|lost| (lost.tag, lost.first_line, lost.lines)).collect();
    assert_eq!(report, [(8, 0, 8), (9, 0, 8), (10, 0, 8), (11, 0, 8)]);
    let hash = console.hash();
    console.set_sprite_cap(false);
    assert_eq!(console.hash(), hash);
    assert_eq!((shown(&mut console), console.dropped().count()), (vec![true; 12], 0));
}

#[test]
fn flicker_shows_every_sprite_within_three_frames_and_the_pinned_one_always() {
    for others in [0, 7, 40] {
        let mut console = crowd(Overflow::Flicker, others);
        let frames: Vec<_> = (0..120).map(|_| shown(&mut console)).collect();
        assert!(frames.iter().all(|frame| frame[11] && frame.iter().filter(|&&shown| shown).count() == 8));
        assert!(frames.windows(3).all(|three| (0..12).all(|sprite| three.iter().any(|frame| frame[sprite]))));
        assert_eq!(console.dropped().count(), 4);
    }
}

#[test]
fn flicker_does_not_change_what_is_in_front() {
    let mut rom = RomBuilder::new(Profile::NES);
    let (red, green) = (block(&mut rom, RED), block(&mut rom, GREEN));
    let mut console = console(rom, move |scene| {
        scene.sprite(red, (0, 50));
        (0..12).for_each(|index| _ = scene.sprite(green, (index * 10, 0)));
        scene.sprite(green, (0, 50)).pin();
    });
    for _ in 0..30 {
        console.step(Input::NONE);
        assert_eq!(console.screenshot().get(0, 50), RED);
    }
}

#[test]
fn a_sprite_behind_a_layer_hides_a_later_one_in_front_of_it() {
    let mut rom = RomBuilder::new(Profile::GB);
    let [red, green, blue] = [RED, GREEN, BLUE].map(|color| block(&mut rom, color));
    rom.tile_map("wall", Point::new(8, 8), Point::new(4, 4), |_, _| Some(blue));
    let picture = console(rom, move |scene| {
        scene.layer("wall");
        scene.sprite(red, (0, 0)).priority(0);
        scene.sprite(green, (4, 0));
    })
    .screenshot();
    assert_eq!([2, 6, 10].map(|x| picture.get(x, 0)), [BLUE, BLUE, GREEN]);
}

#[test]
fn a_cycle_moves_each_colour_along_on_the_lines_that_use_it() {
    let mut rom = RomBuilder::new(Profile::GB);
    let bars = rom.add(&Bitmap::from_fn(3, 2, |x, _| [RED, GREEN, BLUE][x as usize]));
    let picture = console(rom, move |scene| {
        scene.palette(PaletteSlot::new(3)).cycle(&[RED, GREEN, BLUE], 4);
        scene.lines()[1].palette = Some(PaletteSlot::new(3));
        scene.sprite(bars, (0, 0));
    })
    .screenshot();
    assert_eq!([0, 1].map(|y| [0, 1, 2].map(|x| picture.get(x, y))), [[RED, GREEN, BLUE], [GREEN, BLUE, RED]]);
}

#[test]
fn text_lies_over_a_fade_and_costs_no_sprites() {
    let mut console = console(RomBuilder::new(Profile::GB.with_sprites(0, 0, 0)), |scene| {
        scene.lines().iter_mut().for_each(|line| line.fade = BLUE);
        scene.text((10, 0), "\nL").color(RED).scale(2);
    });
    let picture = console.screenshot();
    // An L is seven dots high from row 2 of its line, and five wide at the foot.
    let letter = |x, y| {
        Rect::new(10, 26, 2, 14).contains(Point::new(x, y)) || Rect::new(10, 38, 10, 2).contains(Point::new(x, y))
    };
    assert!((0..50).all(|y| (0..30).all(|x| picture.get(x, y) == if letter(x, y) { RED } else { BLUE })));
    assert_eq!(console.dropped().count(), 0);
}

#[test]
fn far_places_and_overfull_tables_are_harmless() {
    let mut rom = RomBuilder::new(Profile::GB.with_overflow(Overflow::Drop));
    let red = block(&mut rom, RED);
    rom.tile_map("tiles", Point::new(8, 8), Point::new(3, 3), |_, _| Some(red));
    let mut console = console(rom, move |scene| {
        for far in [i32::MIN, i32::MAX].into_iter().cycle().take(300) {
            let layer = scene.layer("tiles");
            (layer.scroll, layer.wrap_x, layer.lines()[0].shift) = (Point::new(far, far), true, Point::new(far, far));
            scene.sprite(red, (far, 0)).flip_x(true);
            scene.sprite(red, (0, far));
            scene.text((far, far), "far").centered().scale(99).shadow(RED);
            scene.fill(Rect::new(far, 0, far, 9), RED);
        }
        (0..9000).for_each(|_| _ = scene.sprite(red, (0, 0)));
    });
    assert_eq!(console.screenshot().get(0, 0), RED);
    assert_eq!(console.dropped().count(), 9000 - 10);
}
