//! The picture that stands for a game in a window's corner or a browser's tab.

use crate::math::{Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::Rom;

const SIDE: i32 = 64;

/// The manifest's icon, or else the hero, in the middle of a square. It is enlarged by a whole number.
pub fn icon(rom: &Rom) -> Bitmap {
    let hero = || rom.picture("hero").map(|hero| rom.contents().art.bitmap(hero, 0));
    let source = rom.project().icon.clone().or_else(hero).unwrap_or_else(|| Bitmap::new(1, 1));
    let longest = source.size().x.max(source.size().y).max(1);
    let shown = if longest <= SIDE { SIDE / longest * longest } else { SIDE };
    let size = Point::new(source.size().x * shown / longest, source.size().y * shown / longest);
    let area = Rect::centered_at(Point::splat(SIDE / 2), size);
    Bitmap::from_pixel_fn(Point::splat(SIDE), |at| {
        source.pixel(((at - area.corner()) * longest).cell(Point::splat(shown)))
    })
}
