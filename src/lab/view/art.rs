//! The lab's cartridge: the stock sprites, and backgrounds put together from the built-in level's art.

use serde::{Deserialize, Serialize};

use super::style::{Hue, INK, PAPER, SCREEN};
use super::surface::{PEN_LENGTHS, PEN_WIDTH, pen_name};
use crate::console::{Console, Game, Scene, Tick};
use crate::import::images::any_image;
use crate::import::starter_rom;
use crate::lab::course::plank::{CLIFF, COURSE, LEDGE, PLANK};
use crate::math::{Name, Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::{Bitmap, Color, DisplayList, Profile, over};
use crate::rom::{Rom, RomBuilder};
use crate::rules::RulesVersion;

/// The meadow in a lane has this size.
pub(super) const TRACK: Point = Point::new(432, 42);
/// The field that the `load` lesson fills with sprites has this size.
pub(in crate::lab) const FIELD: Point = Point::new(256, 96);
/// Each monitor in the `vsync` lesson has this size.
pub(in crate::lab) const MONITOR: Point = Point::new(152, 96);
/// The mover is the fox together with the pillar that he pushes across a monitor.
pub(in crate::lab) const MOVER_WIDTH: i32 = 58;
pub(in crate::lab) const MONITOR_GROUND_HEIGHT: i32 = 8;
/// Each screen in the `frameless` lesson has this many pixels, and each of those is this many of the lab's across.
pub(in crate::lab) const COARSE_SCREEN: Point = Point::new(156, 60);
pub(in crate::lab) const COARSE_PIXEL: i32 = 2;

const TILE: i32 = 16;
const BIG_FOX_SCALE: i32 = 2;
pub(super) const BIG_FOX_SIZE: i32 = BIG_FOX_SCALE * TILE;
const SKY: Color = Color::hex(0xcdeef7);
const RUN_FRAMES: u32 = 6;
pub(in crate::lab) const RUN_FRAME_MS: u32 = 75;

// These are columns and rows in `terrain.png`. Grass and boards have their left and right ends on either side, grass
// has earth below it, and water has its variations to its right.
const GRASS: Point = Point::new(1, 0);
const BOARD: Point = Point::new(1, 4);
const WATER: Point = Point::new(0, 5);
const WATER_TILES: i32 = 4;

// These are areas of `scenery.png`.
const PILLAR: Rect = Rect::new(224, 0, 16, 48);
const POST: Rect = Rect::new(208, 80, 16, 16);
const BUSH: Rect = Rect::new(128, 80, 32, 16);

/// Builds the cartridge. `own_level` is the picture of a teacher's level, if there is one.
pub(in crate::lab) fn rom(own_level: Option<&Bitmap>) -> Rom {
    let stock = starter_rom();
    let mut rom = RomBuilder::from_rom(&stock);
    rom.title("Timing lab");
    // Charts are drawn with sprites, and none of those may flicker.
    let max_sprites = DisplayList::MAX_SPRITES as u32;
    rom.profile(Profile::sized(SCREEN).with_sprites(max_sprites, max_sprites, i16::MAX as u32));

    let stock_sprites = StockSprites::new(&stock);
    add_chart_sprites(&mut rom);
    add_big_foxes(&mut rom, &stock_sprites);
    add_backgrounds(&mut rom, &stock_sprites);
    add_squares(&mut rom, &running_fox(&stock));
    if let Some(picture) = own_level {
        add_as_layer(&mut rom, "own-level", picture);
    }
    rom.contents().project.is_lab = true;
    rom.build()
}

/// Returns the age in ticks to give a sprite whose animation has run for some seconds.
pub(in crate::lab) fn animation_age(seconds: f64) -> u32 {
    (seconds * f64::from(TICKS_PER_SECOND)) as u32
}

fn add_named(rom: &mut RomBuilder, name: impl Into<Name>, bitmap: &Bitmap) {
    let picture = rom.add(bitmap);
    rom.name(name, picture);
}

fn add_chart_sprites(rom: &mut RomBuilder) {
    for hue in Hue::ALL {
        for length in PEN_LENGTHS {
            add_named(rom, pen_name(hue, length), &Bitmap::from_fn(PEN_WIDTH, length, |_, _| hue.color()));
        }
    }
    let dot = Bitmap::from_fn(5, 5, |x, y| {
        let squared_radius = (x - 2).pow(2) + (y - 2).pow(2);
        match squared_radius {
            0..=1 => PAPER,
            2..=5 => INK,
            _ => Color::CLEAR,
        }
    });
    add_named(rom, "dot", &dot);
    add_named(rom, "footprint", &Bitmap::from_fn(1, 8, |_, _| INK));
}

fn add_big_foxes(rom: &mut RomBuilder, stock: &StockSprites) {
    add_named(rom, "big-stand", &enlarged(&stock.capture("hero", 0), BIG_FOX_SCALE));
    add_named(rom, "big-jump", &enlarged(&stock.capture("hero-jump", 0), BIG_FOX_SCALE));

    let foxes = running_fox(&stock.rom);
    let mut shadows = Vec::new();
    for fox in &foxes {
        shadows.push(Bitmap::from_fn(BIG_FOX_SIZE, BIG_FOX_SIZE, |x, y| INK.with_alpha(fox.get(x, y).a / 2)));
    }
    add_run_animation(rom, "big-shadow", &shadows);
    add_run_animation(rom, "big-run", &foxes);
}

/// Returns the frames of the big fox's run, from a cartridge that has the stock sprites.
pub(in crate::lab) fn running_fox(rom: &Rom) -> Vec<Bitmap> {
    let stock = StockSprites::new(rom);
    let mut foxes = Vec::new();
    for frame in 0..RUN_FRAMES {
        // Each frame is captured at its middle, where rounding to a tick cannot give its neighbour.
        let half_frames = 2 * frame + 1;
        let age = half_frames * RUN_FRAME_MS * TICKS_PER_SECOND / (2 * 1000);
        foxes.push(enlarged(&stock.capture("hero-run", age), BIG_FOX_SCALE));
    }
    foxes
}

/// Returns the name of the sprite that is one pixel of a [`COARSE_SCREEN`], in one of the fox's colours.
pub(in crate::lab) fn square_name(color: Color) -> Name {
    Name::new(&format!("square-{}-{}-{}", color.r, color.g, color.b))
}

fn add_squares(rom: &mut RomBuilder, foxes: &[Bitmap]) {
    let mut colors = Vec::new();
    for fox in foxes {
        for color in fox.bounds().points().map(|at| fox.get(at.x, at.y)) {
            if color.a > 0 && !colors.contains(&color) {
                colors.push(color);
                add_named(rom, square_name(color), &Bitmap::from_fn(COARSE_PIXEL, COARSE_PIXEL, |_, _| color));
            }
        }
    }
}

fn add_run_animation(rom: &mut RomBuilder, name: &str, bitmaps: &[Bitmap]) {
    let mut frames = Vec::new();
    for bitmap in bitmaps {
        frames.push((rom.add(bitmap), RUN_FRAME_MS));
    }
    if let Some(picture) = rom.animate(&frames) {
        rom.name(name, picture);
    }
}

fn add_backgrounds(rom: &mut RomBuilder, stock: &StockSprites) {
    let sheets = Sheets::decode();
    let pushing_fox = enlarged(&stock.capture("hero-push", 0), 3);
    // The track is enlarged as the fox on it is. Its horizon is below its foot, so it has no hills.
    let small_track = sheets.meadow(TRACK.cell(Point::splat(BIG_FOX_SCALE)), TRACK.y, 4);
    let backgrounds = [
        ("course", sheets.course()),
        ("track", enlarged(&small_track, BIG_FOX_SCALE)),
        ("monitor", sheets.meadow(MONITOR, 24, MONITOR_GROUND_HEIGHT)),
        ("mover", sheets.mover(&pushing_fox)),
        ("field", sheets.backdrop(FIELD, 24)),
        ("coarse", enlarged(&sheets.meadow(COARSE_SCREEN, 16, MONITOR_GROUND_HEIGHT), COARSE_PIXEL)),
    ];
    for (name, bitmap) in backgrounds {
        add_as_layer(rom, name, &bitmap);
    }
}

/// Adds a picture as a tile map of one large tile, so that a scene can place it as a layer.
fn add_as_layer(rom: &mut RomBuilder, name: &str, bitmap: &Bitmap) {
    let picture = rom.add(bitmap);
    rom.tile_map(name, bitmap.size(), Point::splat(1), |_, _| Some(picture));
}

/// Gets the pixels of the stock sprites, by showing each on a console whose screen is one tile.
struct StockSprites {
    rom: Rom,
}

impl StockSprites {
    fn new(stock: &Rom) -> Self {
        let mut rom = RomBuilder::from_rom(stock);
        rom.profile(Profile::sized(Point::splat(TILE)));
        Self { rom: rom.build() }
    }

    fn capture(&self, name: &str, age: u32) -> Bitmap {
        Console::new(self.rom.clone(), OneSprite { name: name.into(), age }).screenshot()
    }
}

/// A game that shows one sprite and nothing else.
#[derive(Clone, Serialize, Deserialize)]
struct OneSprite {
    name: Name,
    age: u32,
}

impl Game for OneSprite {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.backdrop(Color::CLEAR);
        scene.sprite(self.name, Point::ZERO).age(self.age);
    }
}

/// The built-in level's sheets of art.
struct Sheets {
    terrain: Bitmap,
    scenery: Bitmap,
    hills: Bitmap,
}

/// Where a tile lies in an area that is being covered with tiles.
struct Cell {
    column: i32,
    is_left_end: bool,
    is_right_end: bool,
    is_below_top: bool,
}

impl Sheets {
    fn decode() -> Self {
        Self {
            terrain: decode_png(include_bytes!("../../../maps/art/terrain.png")),
            scenery: decode_png(include_bytes!("../../../maps/art/scenery.png")),
            hills: decode_png(include_bytes!("../../../maps/art/hills.png")),
        }
    }

    /// Covers an area with tiles. `choose_tile` returns the column and row in the terrain sheet for each.
    fn fill_with_tiles(&self, onto: &mut Bitmap, area: Rect, choose_tile: impl Fn(Cell) -> Point) {
        let tile_size = Point::splat(TILE);
        let cells = (area.size() + Point::splat(TILE - 1)).cell(tile_size);
        for at in Rect::at(Point::ZERO, cells).points() {
            let cell = Cell {
                column: at.x,
                is_left_end: at.x == 0,
                is_right_end: at.x == cells.x - 1,
                is_below_top: at.y > 0,
            };
            let source = Rect::at(choose_tile(cell) * TILE, tile_size);
            blit(onto, area.corner() + at * TILE, &self.terrain, source);
        }
    }

    /// Paints sky, and hills from `horizon` down. They are pale so that what moves stands out.
    fn backdrop(&self, size: Point, horizon: i32) -> Bitmap {
        Bitmap::from_fn(size.x, size.y, |x, y| {
            let hill = self.hills.get(x, y - horizon);
            if hill.a == 0 { SKY } else { hill.mix(SKY, 1, 2) }
        })
    }

    fn meadow(&self, size: Point, horizon: i32, ground_height: i32) -> Bitmap {
        let mut meadow = self.backdrop(size, horizon);
        let ground = Rect::new(0, size.y - ground_height, size.x, ground_height);
        self.fill_with_tiles(&mut meadow, ground, |_| GRASS);
        meadow
    }

    fn course(&self) -> Bitmap {
        let mut course = self.backdrop(COURSE.size(), 36);
        for x in [PLANK.x + 8, PLANK.center().x - 8, PLANK.right() - 24] {
            blit(&mut course, Point::new(x, PLANK.y + 2), &self.scenery, POST);
        }
        let water = Rect::new(0, PLANK.y + 4, COURSE.w, TILE);
        self.fill_with_tiles(&mut course, water, |cell| WATER + Point::new(cell.column % WATER_TILES, 0));
        self.fill_with_tiles(&mut course, PLANK, |cell| {
            BOARD + Point::new(i32::from(cell.is_right_end) - i32::from(cell.is_left_end), 0)
        });
        // The cliff and the ledge run off the picture, so each has an end on one side only.
        self.fill_with_tiles(&mut course, CLIFF, |cell| {
            GRASS + Point::new(i32::from(cell.is_right_end), i32::from(cell.is_below_top))
        });
        self.fill_with_tiles(&mut course, LEDGE, |cell| {
            GRASS + Point::new(-i32::from(cell.is_left_end), i32::from(cell.is_below_top))
        });
        blit(&mut course, Point::new(-12, CLIFF.y - BUSH.h), &self.scenery, BUSH);
        course
    }

    /// Paints the fox and his pillar. The pillar is stretched to the top of a monitor, so that a tear shows at
    /// whatever line it falls.
    fn mover(&self, fox: &Bitmap) -> Bitmap {
        const CAP_HEIGHT: i32 = 12;
        const SHAFT_PATTERN_HEIGHT: i32 = 8;

        let height = MONITOR.y - MONITOR_GROUND_HEIGHT;
        let mut mover = Bitmap::new(MOVER_WIDTH, MONITOR.y);
        for y in 0..height {
            // Under the cap, a few rows of the shaft repeat until the rest of the pillar just reaches the ground.
            let shaft_row = CAP_HEIGHT + y % SHAFT_PATTERN_HEIGHT;
            let foot_row = y - height + PILLAR.h;
            let row = if y < CAP_HEIGHT { y } else { foot_row.max(shaft_row).min(PILLAR.h - 1) };
            let source = Rect::new(PILLAR.x, row, PILLAR.w, 1);
            blit(&mut mover, Point::new(MOVER_WIDTH - PILLAR.w, y), &self.scenery, source);
        }
        blit(&mut mover, Point::new(0, height - fox.size().y), fox, fox.bounds());
        mover
    }
}

fn decode_png(png: &[u8]) -> Bitmap {
    any_image(png, u64::MAX, RulesVersion::NEWEST, &mut None)
        .expect("the art is part of the program, and a test draws it")
}

/// Blends the `source` area of a sheet onto a bitmap, with its top-left corner at `at`.
fn blit(onto: &mut Bitmap, at: Point, sheet: &Bitmap, source: Rect) {
    let target = Rect::at(at, source.size()).intersection(onto.bounds());
    for point in target.points() {
        let under = &mut onto.row_mut(point.y)[point.x as usize];
        *under = over(*under, sheet.pixel(point - at + source.corner()));
    }
}

fn enlarged(bitmap: &Bitmap, scale: i32) -> Bitmap {
    Bitmap::from_pixel_fn(bitmap.size() * scale, |at| bitmap.pixel(at.cell(Point::splat(scale))))
}
