//! The picture that stands for a game in a window's corner or a browser's tab.

use crate::math::{Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::Rom;

const USUAL_SIDE: i32 = 64;

/// Returns the manifest's icon, or else the hero, in the middle of a square.
///
/// A small picture is enlarged by a whole number, which keeps its pixels square, and a large one is shrunk to fit.
pub fn icon(rom: &Rom) -> Bitmap {
    icon_of_side(rom, USUAL_SIDE)
}

/// Does as [`icon`] does, for a square of any size.
pub fn icon_of_side(rom: &Rom, side: i32) -> Bitmap {
    let source = source_picture(rom);
    let source_side = source.size().x.max(source.size().y).max(1);
    let shown_side = if source_side <= side { side / source_side * source_side } else { side };
    let width = source.size().x * shown_side / source_side;
    let height = source.size().y * shown_side / source_side;
    let area = Rect::centered_at(Point::splat(side / 2), Point::new(width, height));
    Bitmap::from_pixel_fn(Point::splat(side), |at| {
        let in_area = at - area.corner();
        let in_source = (in_area * source_side).cell(Point::splat(shown_side));
        source.pixel(in_source)
    })
}

fn source_picture(rom: &Rom) -> Bitmap {
    if let Some(icon) = &rom.project().icon {
        return icon.clone();
    }
    match rom.picture("hero") {
        Some(hero) => rom.contents().art.bitmap(hero, 0),
        None => Bitmap::new(1, 1),
    }
}
