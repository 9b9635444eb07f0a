//! Paints ladders, spikes and ground for a map that marks them with bare boxes.

use std::path::Path;

use super::Graphic;
use crate::files::Builtin;
use crate::import::map::{Affine, Cut, Frames, Sheet, Tile};
use crate::import::reader::Files;
use crate::level::Matter;
use crate::math::{Point, Rect};
use crate::rules::RulesVersion;

const SHEET: &str = "roms/stock/terrain.png";
const SHEET_TILE: Point = Point::splat(16);
/// The first row that has any of a box's matter gives its tile in the sheet.
const TILES: [(Matter, u32); 7] = [
    (Matter::LADDER, 0),
    (Matter::ROPE, 0),
    (Matter::HAZARD, 1),
    (Matter::ONEWAY, 2),
    (Matter::ICE, 3),
    (Matter::CONVEYOR, 4),
    (Matter::SOLID, 5),
];

/// Returns the columns and rows of tiles that fill a box best.
fn counts(rect: Rect, tile: i32) -> Rect {
    let count = |length: i32| ((length + tile / 2) / tile).max(1);
    Rect::new(0, 0, count(rect.w), count(rect.h))
}

/// Counts the pictures that [`graphics`] would give.
pub(super) fn count(boxes: &[(Rect, Matter)], tile: i32) -> u64 {
    boxes.iter().map(|&(rect, _)| counts(rect, tile).area()).sum()
}

/// Returns the pictures that fill some boxes, each about `tile` pixels a side.
pub(super) fn graphics(boxes: &[(Rect, Matter)], tile: i32) -> Vec<Graphic> {
    let mut graphics = Vec::new();
    if boxes.is_empty() {
        return graphics;
    }
    let Ok(bitmap) = Files::new(&Builtin, RulesVersion::NEWEST).image(Path::new(SHEET), None) else { return graphics };
    let sheet = Sheet::new(bitmap.size(), SHEET_TILE, 0, 0);
    let pictures = TILES.map(|(matter, id)| {
        let cut = Cut { bitmap: bitmap.clone(), rect: sheet.tile_rect(id).unwrap_or_default() };
        (matter, Frames::from([(cut, Tile::FOREVER_MS)]))
    });

    for &(rect, matter) in boxes {
        let Some((_, frames)) = pictures.iter().find(|(own, _)| matter.has(*own)) else { continue };
        let counts = counts(rect, tile);
        let width = f64::from(rect.w) / f64::from(counts.w);
        let height = f64::from(rect.h) / f64::from(counts.h);
        for cell in counts.points() {
            let corner =
                [f64::from(rect.x) + f64::from(cell.x) * width, f64::from(rect.y) + f64::from(cell.y) * height];
            graphics.push(Graphic::new(
                frames.clone(),
                Affine::translation(corner) * Affine::scale([width, height]),
                u32::MAX,
            ));
        }
    }
    graphics
}
