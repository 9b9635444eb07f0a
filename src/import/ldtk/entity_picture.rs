//! The ways in which LDtk fits a picture into an entity's box.

use super::pieces::{Piece, aligned, repeat_count, repeated};
use super::schema::EntityDefinition;
use crate::import::log::{Log, Place, quoted};
use crate::math::{Point, Rect};

/// An entity's box, and the point of it that a picture of another size shares with it.
#[derive(Clone, Copy)]
pub(super) struct Fitting {
    pub rect: Rect,
    pub pivot: [f64; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Fit {
    Stretch,
    /// It keeps its proportions, and is as large as fits.
    Inside,
    /// It keeps its proportions, fills the box, and is cut off at the edges.
    Cover,
    Repeat,
    /// It keeps its size, and is cut off on the right and at the bottom.
    Cropped,
    Uncropped,
    /// Its corners are kept, and its edges and its middle are repeated. These are its top, right, bottom and left borders.
    NineSlice([i32; 4]),
}

impl Fit {
    pub(super) fn of(log: &mut Log, place: Place, definition: &EntityDefinition) -> Self {
        match definition.tile_render_mode.as_deref() {
            Some("Stretch") | None => Self::Stretch,
            Some("FitInside") => Self::Inside,
            Some("Cover") => Self::Cover,
            Some("Repeat") => Self::Repeat,
            // `Crop` is its name before version 0.8.
            Some("FullSizeCropped" | "Crop") => Self::Cropped,
            Some("FullSizeUncropped") => Self::Uncropped,
            Some("NineSlice") => {
                let border = |index: usize| definition.nine_slice_borders.get(index).map_or(0, |width| width.0);
                Self::NineSlice(std::array::from_fn(border))
            }
            Some(other) => {
                let message = format!("the way {} to fit a picture is unknown; it is stretched", quoted(other));
                log.warn(place, message, "it may come from a newer LDtk");
                Self::Stretch
            }
        }
    }

    /// Returns about how many pieces there are.
    pub(super) fn piece_count(self, source: Rect, target: Rect) -> u64 {
        match self {
            Self::Repeat => repeat_count(source, target),
            Self::NineSlice(borders) => slices(source, target, borders).map(|(from, to)| repeat_count(from, to)).sum(),
            _ => 1,
        }
    }

    /// Returns the pieces that show `source` in an entity's box. Neither may be empty.
    pub(super) fn pieces(self, source: Rect, Fitting { rect, pivot }: Fitting) -> Vec<Piece> {
        let across = f64::from(rect.w) / f64::from(source.w);
        let down = f64::from(rect.h) / f64::from(source.h);
        let scaled = |size: Point, scale: f64| {
            let length = |length: i32| ((f64::from(length) * scale).round() as i32).max(1);
            Point::new(length(size.x), length(size.y))
        };
        let piece = match self {
            Self::Stretch => Piece::new(source, rect),
            Self::Inside => Piece::new(source, aligned(scaled(source.size(), across.min(down)), rect, pivot)),
            Self::Cover => Piece::new(aligned(scaled(rect.size(), 1.0 / across.max(down)), source, pivot), rect),
            Self::Cropped => {
                let size = Point::new(source.w.min(rect.w), source.h.min(rect.h));
                Piece::new(Rect::at(source.corner(), size), aligned(size, rect, pivot))
            }
            Self::Uncropped => Piece::new(source, aligned(source.size(), rect, pivot)),
            Self::Repeat => return repeated(source, rect, rect.corner()),
            Self::NineSlice(borders) => {
                return slices(source, rect, borders).flat_map(|(from, to)| repeated(from, to, to.corner())).collect();
            }
        };
        vec![piece]
    }
}

/// Cuts two rectangles into nine by the same borders, and pairs the parts.
fn slices(source: Rect, target: Rect, borders: [i32; 4]) -> impl Iterator<Item = (Rect, Rect)> {
    let [top, right, bottom, left] = borders;
    let slice = move |rect: Rect, at: Point| {
        let columns = [rect.x, rect.x + left, rect.right() - right, rect.right()];
        let rows = [rect.y, rect.y + top, rect.bottom() - bottom, rect.bottom()];
        let [x, y] = [at.x, at.y].map(|index| index as usize);
        Rect::from_edges(columns[x], rows[y], columns[x + 1], rows[y + 1]).intersection(rect)
    };
    Rect::new(0, 0, 3, 3).points().map(move |at| (slice(source, at), slice(target, at)))
}
