//! Converts a level's background image into an image layer.

use super::conversion::Conversion;
use super::pieces::{Piece, aligned, repeat_count, repeated};
use super::schema::{BackgroundPlacement, Level, point};
use crate::import::limits;
use crate::import::log::Logged;
use crate::import::map::{Content, Cut, Layer};
use crate::math::{Point, Rect};

pub(super) fn convert(conversion: &mut Conversion, level: &Level) -> Logged<Option<Layer>> {
    let Some(reference) = &level.bg_rel_path else { return Ok(None) };
    let place = conversion.place();
    let bounds = conversion.bounds;
    let image = conversion.image(place, reference)?;
    let whole = image.clone().map_or_else(Cut::placeholder, Cut::whole);
    let on_pivot = aligned(whole.rect.size(), bounds, [level.bg_pivot_x, level.bg_pivot_y]);

    let pieces = match &level.background_placement {
        // A placeholder of a tile's size is noticed, and does not hide the level.
        _ if image.is_none() => vec![Piece::new(whole.rect, Rect::at(Point::ZERO, Point::splat(conversion.grid)))],
        _ if level.background_mode.as_deref() == Some("Repeat") => {
            conversion.count_pieces(place, repeat_count(whole.rect, bounds))?;
            repeated(whole.rect, bounds, on_pivot.corner())
        }
        Some(placement) => vec![placed(whole.rect, placement)],
        None => vec![Piece::new(whole.rect, on_pivot)],
    };
    let area = pieces.iter().fold(Rect::default(), |all, piece| all.union(piece.target)).intersection(bounds);
    if area.is_empty() {
        return Ok(None);
    }
    let cut = conversion.paint(place, &whole.bitmap, &pieces, area)?;
    Ok(Some(Layer {
        place,
        name: "background image".into(),
        offset: [area.x.into(), area.y.into()],
        content: Content::Image { cut, size: area.size(), repeat_x: false, repeat_y: false },
        ..Layer::default()
    }))
}

/// Returns where the whole image lies. What LDtk crops off, which may be parts of pixels, is what lies outside the level.
fn placed(image: Rect, placement: &BackgroundPlacement) -> Piece {
    let [crop_x, crop_y, ..] = placement.crop_rect;
    let [scale_x, scale_y] = placement.scale;
    let pixels = |length: f64| length.clamp(-limits::COORDINATE, limits::COORDINATE).round() as i32;
    let corner = point(placement.top_left_px) - Point::new(pixels(crop_x * scale_x), pixels(crop_y * scale_y));
    let size = Point::new(pixels(f64::from(image.w) * scale_x), pixels(f64::from(image.h) * scale_y));
    Piece::new(image, Rect::at(corner, size))
}
