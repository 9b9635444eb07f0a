//! A whole level in one picture, to draw routes and heat over.
//!
//! The real renderer draws the level one screenful at a time, and the screenshots are pasted side by side.

use serde::{Deserialize, Serialize};

use super::panel::ink;
use crate::console::{Console, Game, Scene, Tick};
use crate::kit::Platformer;
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Canvas, Color, Font};
use crate::rom::Rom;

/// A larger level is shrunk until it has no more than this.
const MAX_PIXELS: u64 = 1 << 24;
/// Of a level that is larger still, only this many screens around the start are drawn.
const MAX_SCREENS: i32 = 48;
/// The level is dimmed with this, so that what is drawn over it stands out.
const DIMMING: Color = ink::DEEP.with_alpha(150);
const TEXT_UNIT: i32 = 2;
const CAPTION_CORNER: Point = Point::new(4, 4);

/// A game that stands still, and shows its level from wherever its camera is put.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FrozenLevel {
    pub platformer: Platformer,
    pub camera: Point,
}

impl Game for FrozenLevel {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.flatten();
        self.platformer.draw_world_from(scene, self.camera);
    }
}

pub(crate) struct Overview {
    frame: Vec<u8>,
    size: Point,
    /// The part of the level that it shows.
    bounds: Rect,
    /// How many of the map's pixels make one of its own.
    scale: i32,
    font: Font,
}

impl Overview {
    /// Draws the level at its start, dimmed, without the layers that scroll at speeds of their own.
    pub(crate) fn new(rom: &Rom) -> Self {
        let bounds = shown_bounds(rom);
        let mut scale = rom.shrink();
        while bounds.area() / u64::from(scale.unsigned_abs()).pow(2) > MAX_PIXELS {
            scale += rom.shrink();
        }
        let size = Point::new((bounds.w / scale).max(1), (bounds.h / scale).max(1));
        let frame = vec![0; (size.x * size.y * 4) as usize];

        let mut overview = Self { frame, size, bounds, scale, font: Font::built_in() };
        overview.paste_screenshots(rom);
        let mut canvas = overview.canvas();
        canvas.fill(canvas.bounds(), DIMMING);
        overview
    }

    fn paste_screenshots(&mut self, rom: &Rom) {
        let game = FrozenLevel { platformer: crate::script::start_level(rom), camera: Point::ZERO };
        let mut console = Console::new(rom.clone(), game);
        console.set_sprite_cap(false);

        let view = rom.view_size();
        let screens = Rect::at(Point::ZERO, self.bounds.size()).cells(view);
        for screen in screens.points() {
            let camera = self.bounds.corner() + screen.times(view);
            console.edit(|game, _| game.camera = camera);
            let screenshot = console.screenshot();
            let area = self.rect(Rect::at(camera, view));
            self.canvas().stretch(area, screenshot.size(), |at| screenshot.pixel(at));
        }
    }

    pub(crate) fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(&mut self.frame, self.size, TEXT_UNIT, &self.font)
    }

    /// Converts a point in the level to one on the canvas.
    pub(crate) fn point(&self, at: Point) -> Point {
        (at - self.bounds.corner()).cell(Point::splat(self.scale))
    }

    fn rect(&self, rect: Rect) -> Rect {
        let corner = self.point(rect.corner());
        Rect::at(corner, self.point(rect.corner() + rect.size()) - corner)
    }

    /// Fills an area that is given in the level's coordinates.
    pub(crate) fn fill(&mut self, area: Rect, color: Color) {
        let area = self.rect(area);
        self.canvas().fill(area, color);
    }

    pub(crate) fn finish(mut self, caption: &str) -> Bitmap {
        self.canvas().label(CAPTION_CORNER, ink::PAPER, ink::INK, caption);
        Bitmap::from_frame(self.size, |frame| frame.copy_from_slice(&self.frame))
    }
}

fn shown_bounds(rom: &Rom) -> Rect {
    let view = rom.view_size();
    let level = rom.level();
    let areas = level.areas().iter().map(|area| area.bounds);
    let whole = areas.reduce(Rect::union).unwrap_or(Rect::at(Point::ZERO, view));
    let near_start = Rect::centered_at(level.start(), view * (2 * MAX_SCREENS));
    whole.intersection(near_start)
}
