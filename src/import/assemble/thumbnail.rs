//! Makes the small picture by which a folder lists a level.

use super::part::Part;
use crate::console::DEFAULT_BACKDROP;
use crate::import::bake::resample;
use crate::import::render;
use crate::import::screen::Screen;
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, over};
use crate::rom::Project;

/// A thumbnail shows up to this many screens from top to bottom. A whole long level would be only a streak.
const MAX_SCREENS: i32 = 2;

/// Draws the part of a map that lies around its start.
pub(super) fn of(part: &Part, screen: &Screen) -> Option<Bitmap> {
    let scenery = part.scenery.as_ref()?;
    let size = Project::thumbnail_size(screen.profile.screen());
    let shrink = Point::splat(screen.shrink);
    let bounds = Rect::at(part.area.bounds.corner().cell(shrink), part.area.bounds.size().cell(shrink));

    let height =
        bounds.h.min(bounds.w * size.y / size.x).clamp(size.y, size.y.max(MAX_SCREENS * screen.profile.screen().y));
    let mut region = Rect::centered_at(part.start.feet.cell(shrink), Point::new(height * size.x / size.y, height));
    region.x = region.x.min(bounds.right() - region.w).max(bounds.x);
    region.y = region.y.min(bounds.bottom() - region.h).max(bounds.y);

    let mut picture = render::draw(&[(scenery, Point::ZERO, bounds)], region);
    let backdrop = scenery.backdrop.unwrap_or(DEFAULT_BACKDROP).with_alpha(u8::MAX).pixel();
    for pixel in picture.pixels_mut() {
        *pixel = over(backdrop, *pixel);
    }
    Some(resample(&picture, size))
}
