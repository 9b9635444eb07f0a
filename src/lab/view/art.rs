//! The lab's cartridge: the stock sprites, and scenes put together from the built-in level's art.

use serde::{Deserialize, Serialize};

use super::surface::{PEN_WIDTH, PENS};
use super::{Hue, INK, PAPER, SCREEN};
use crate::console::{Console, Game, Scene, Tick};
use crate::import::starter_rom;
use crate::lab::hero::{CLIFF, COURSE, LEDGE, PLANK};
use crate::lab::lessons::FIELD;
use crate::math::{Name, Point, Rect};
use crate::ppu::{Bitmap, Color, DisplayList, Profile, over};
use crate::rom::{Rom, RomBuilder};

pub(super) const TRACK: Point = Point::new(432, 42);
pub(in crate::lab) const MONITOR: Point = Point::new(152, 96);
/// The fox and the pillar that he pushes across a monitor.
pub(in crate::lab) const MOVER_WIDTH: i32 = 58;

const TILE: i32 = 16;
const SKY: Color = Color::hex(0xcdeef7);
const RUN_FRAMES: u32 = 6;
const RUN_FRAME_MS: u32 = 75;
/// Columns and rows in `terrain.png`.
const GRASS: (i32, i32) = (1, 0);
const BOARD: (i32, i32) = (1, 4);
const WATER: (i32, i32) = (0, 5);
/// In `scenery.png`.
const PILLAR: Rect = Rect::new(224, 0, 16, 48);
const POST: Rect = Rect::new(208, 80, 16, 16);
const BUSH: Rect = Rect::new(128, 80, 32, 16);

struct Sheets {
    terrain: Bitmap,
    scenery: Bitmap,
    hills: Bitmap,
}

fn decode(png: &[u8]) -> Bitmap {
    let image = image::load_from_memory(png).expect("the art is part of the program, and a test draws it").into_rgba8();
    Bitmap::from_fn(image.width() as i32, image.height() as i32, |x, y| {
        let [r, g, b, a] = image.get_pixel(x as u32, y as u32).0;
        Color::rgba(r, g, b, a)
    })
}

fn stamp(onto: &mut Bitmap, at: Point, sheet: &Bitmap, part: Rect) {
    for point in Rect::at(at, part.size()).intersection(onto.bounds()).points() {
        let under = &mut onto.row_mut(point.y)[point.x as usize];
        *under = over(*under, sheet.pixel(point - at + part.corner()));
    }
}

fn enlarged(bitmap: &Bitmap, times: i32) -> Bitmap {
    Bitmap::from_pixel_fn(bitmap.size() * times, |at| bitmap.pixel(at.cell(Point::splat(times))))
}

impl Sheets {
    /// Covers an area with tiles. `tile` is given how many there are to its left, above it and to its right.
    fn lay(&self, onto: &mut Bitmap, area: Rect, tile: impl Fn(i32, i32, i32) -> (i32, i32)) {
        let cells = (area.size() + Point::splat(TILE - 1)).cell(Point::splat(TILE));
        for cell in Rect::at(Point::ZERO, cells).points() {
            let source = Point::from(tile(cell.x, cell.y, cells.x - 1 - cell.x)) * TILE;
            stamp(onto, area.corner() + cell * TILE, &self.terrain, Rect::at(source, Point::splat(TILE)));
        }
    }

    /// Sky, and hills from `horizon` down. They are pale so that what moves stands out.
    fn backdrop(&self, size: Point, horizon: i32) -> Bitmap {
        Bitmap::from_fn(size.x, size.y, |x, y| {
            let hill = self.hills.get(x, y - horizon);
            if hill.a == 0 { SKY } else { hill.mix(SKY, 1, 2) }
        })
    }

    fn meadow(&self, size: Point, horizon: i32, ground: i32) -> Bitmap {
        let mut scene = self.backdrop(size, horizon);
        self.lay(&mut scene, Rect::new(0, size.y - ground, size.x, ground), |_, _, _| GRASS);
        scene
    }

    fn course(&self) -> Bitmap {
        let mut scene = self.backdrop(COURSE.size(), 36);
        for x in [PLANK.x + 8, PLANK.center().x - 8, PLANK.right() - 24] {
            stamp(&mut scene, Point::new(x, PLANK.y + 2), &self.scenery, POST);
        }
        self.lay(&mut scene, Rect::new(0, PLANK.y + 4, COURSE.w, TILE), |left, _, _| (WATER.0 + left % 4, WATER.1));
        let end = |left: i32, right: i32| i32::from(right == 0) - i32::from(left == 0);
        self.lay(&mut scene, PLANK, |left, _, right| (BOARD.0 + end(left, right), BOARD.1));
        self.lay(&mut scene, CLIFF, |_, above, right| (GRASS.0 + end(1, right), GRASS.1 + above.min(1)));
        self.lay(&mut scene, LEDGE, |left, above, _| (GRASS.0 + end(left, 1), GRASS.1 + above.min(1)));
        stamp(&mut scene, Point::new(-12, CLIFF.y - BUSH.h), &self.scenery, BUSH);
        scene
    }

    /// The pillar reaches the top of a monitor, so that a tear shows at whatever line it falls.
    fn mover(&self, fox: &Bitmap) -> Bitmap {
        let height = MONITOR.y - 8;
        let cap = 12;
        let mut mover = Bitmap::new(MOVER_WIDTH, MONITOR.y);
        for y in 0..height {
            let row = if y < cap { y } else { (y - height + PILLAR.h).max(cap + y % 8).min(PILLAR.h - 1) };
            let line = Rect::new(PILLAR.x, row, PILLAR.w, 1);
            stamp(&mut mover, Point::new(MOVER_WIDTH - PILLAR.w, y), &self.scenery, line);
        }
        stamp(&mut mover, Point::new(0, height - fox.size().y), fox, fox.bounds());
        mover
    }
}

/// Shows one stock sprite, so that a picture can be taken of it.
#[derive(Clone, Serialize, Deserialize)]
struct Portrait(Name, u32);

impl Game for Portrait {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.backdrop(Color::CLEAR);
        scene.sprite(self.0, Point::ZERO).age(self.1);
    }
}

fn add_foxes(rom: &mut RomBuilder, stock: &Rom) -> Bitmap {
    let mut studio = RomBuilder::from_rom(stock);
    studio.profile(Profile::sized(Point::splat(TILE)));
    let studio = studio.build();
    let portrait = |name: &str, age| Console::new(studio.clone(), Portrait(name.into(), age)).screenshot();
    for (name, pose) in [("big-stand", "hero"), ("big-jump", "hero-jump")] {
        let picture = rom.add(&enlarged(&portrait(pose, 0), 2));
        rom.name(name, picture);
    }
    let ages = (0..RUN_FRAMES).map(|frame| (2 * frame + 1) * RUN_FRAME_MS * 60 / 2000);
    let run = Vec::from_iter(ages.map(|age| enlarged(&portrait("hero-run", age), 2)));
    let shadow = |fox: &Bitmap| Bitmap::from_fn(2 * TILE, 2 * TILE, |x, y| INK.with_alpha(fox.get(x, y).a / 2));
    for (name, frames) in [("big-shadow", run.iter().map(shadow).collect()), ("big-run", run)] {
        let frames: Vec<_> = frames.iter().map(|frame: &Bitmap| (rom.add(frame), RUN_FRAME_MS)).collect();
        if let Some(picture) = rom.animate(&frames) {
            rom.name(name, picture);
        }
    }
    enlarged(&portrait("hero-push", 0), 3)
}

fn add_pens(rom: &mut RomBuilder) {
    let mut add = |name: Name, bitmap: Bitmap| {
        let picture = rom.add(&bitmap);
        rom.name(name, picture);
    };
    for hue in Hue::ALL {
        for length in PENS {
            add(hue.pen(length), Bitmap::from_fn(PEN_WIDTH, length, |_, _| hue.color()));
        }
    }
    let ring = |x: i32, y: i32| match (x - 2).pow(2) + (y - 2).pow(2) {
        0..=1 => PAPER,
        2..=5 => INK,
        _ => Color::CLEAR,
    };
    add("dot".into(), Bitmap::from_fn(5, 5, ring));
    add("footprint".into(), Bitmap::from_fn(1, 8, |_, _| INK));
}

pub(in crate::lab) fn rom() -> Rom {
    let stock = starter_rom();
    let mut rom = RomBuilder::from_rom(&stock);
    rom.title("Timing lab");
    // Charts are drawn with sprites, and none of those may flicker.
    let most = DisplayList::MAX_SPRITES as u32;
    rom.profile(Profile::sized(SCREEN).with_sprites(most, most, i16::MAX as u32));
    let sheets = Sheets {
        terrain: decode(include_bytes!("../../../maps/art/terrain.png")),
        scenery: decode(include_bytes!("../../../maps/art/scenery.png")),
        hills: decode(include_bytes!("../../../maps/art/hills.png")),
    };
    add_pens(&mut rom);
    let pusher = add_foxes(&mut rom, &stock);
    let scenes = [
        ("course", sheets.course()),
        ("track", enlarged(&sheets.meadow(TRACK.cell(Point::splat(2)), TRACK.y, 4), 2)),
        ("monitor", sheets.meadow(MONITOR, 24, 8)),
        ("mover", sheets.mover(&pusher)),
        ("field", sheets.backdrop(FIELD, 24)),
    ];
    for (name, scene) in scenes {
        let picture = rom.add(&scene);
        rom.tile_map(name, scene.size(), Point::splat(1), |_, _| Some(picture));
    }
    rom.build()
}
