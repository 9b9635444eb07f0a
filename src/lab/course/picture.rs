//! Paints a teacher's level once, as one picture for the lesson's panes to scroll over.

use serde::{Deserialize, Serialize};

use crate::console::{Console, Game, Scene, Tick};
use crate::math::{Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::Rom;

/// The fox's sprites suit tiles of this size.
const SHOWN_TILE: i32 = 16;

/// A whole number by which a level is enlarged or shrunk, so that its tiles suit the fox.
#[derive(Clone, Copy)]
pub(in crate::lab) struct Zoom {
    enlarge: i32,
    shrink: i32,
}

impl Zoom {
    pub(super) fn for_tile(tile: i32) -> Self {
        let nearest_ratio = |large: i32, small: i32| ((large + small / 2) / small).max(1);
        Self { enlarge: nearest_ratio(SHOWN_TILE, tile.max(1)), shrink: nearest_ratio(tile, SHOWN_TILE) }
    }

    /// Converts a distance in the level to one in the picture.
    pub(in crate::lab) fn shown(self, distance: Point) -> Point {
        (distance * self.enlarge).cell(Point::splat(self.shrink))
    }

    fn in_level(self, distance: Point) -> Point {
        (distance * self.shrink).cell(Point::splat(self.enlarge))
    }
}

/// A game that shows a level's scenery, without the layers that scroll at speeds of their own.
#[derive(Clone, Serialize, Deserialize)]
struct Scenery {
    camera: Point,
}

impl Game for Scenery {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, scene: &mut Scene) {
        scene.flatten();
        scene.level(self.camera);
    }
}

/// Has the real renderer draw a part of a level, one screenful at a time.
pub(super) fn paint(rom: &Rom, bounds: Rect, zoom: Zoom) -> Bitmap {
    let size = zoom.shown(bounds.size());
    let mut picture = Bitmap::new(size.x.max(1), size.y.max(1));
    let mut console = Console::new(rom.clone(), Scenery { camera: Point::ZERO });
    let view = rom.view_size();
    for screen in Rect::at(Point::ZERO, bounds.size()).cells(view).points() {
        let corner = screen.times(view);
        console.edit(|game, _| game.camera = bounds.corner() + corner);
        let screenshot = console.screenshot();
        let covered = Rect::at(zoom.shown(corner), zoom.shown(view)).grown(1, 1).intersection(picture.bounds());
        for at in covered.points() {
            let in_view = zoom.in_level(at) - corner;
            if Rect::at(Point::ZERO, view).contains(in_view) {
                picture.row_mut(at.y)[at.x as usize] = screenshot.pixel(in_view.cell(Point::splat(rom.shrink())));
            }
        }
    }
    picture
}
