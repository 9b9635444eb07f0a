//! Paints parts of one image, each stretched, flipped and faded, into one picture.

use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, modulate, over};

/// A part of an image, and where it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Piece {
    pub source: Rect,
    pub target: Rect,
    pub flip_x: bool,
    pub flip_y: bool,
    pub alpha: u8,
}

impl Piece {
    pub(super) fn new(source: Rect, target: Rect) -> Self {
        Self { source, target, flip_x: false, flip_y: false, alpha: u8::MAX }
    }

    pub(super) fn shifted(self, by: Point) -> Self {
        Self { target: self.target.shifted(by), ..self }
    }

    /// Returns the pixel of the image that is nearest to the middle of a pixel of the target.
    fn source_of(&self, at: Point) -> Point {
        let along = |offset: i32, target: i32, source: i32, is_flipped: bool| {
            let offset = if is_flipped { target - 1 - offset } else { offset };
            ((2 * i64::from(offset) + 1) * i64::from(source) / (2 * i64::from(target))) as i32
        };
        let x = along(at.x - self.target.x, self.target.w, self.source.w, self.flip_x);
        let y = along(at.y - self.target.y, self.target.h, self.source.h, self.flip_y);
        self.source.corner() + Point::new(x, y)
    }
}

/// Counts the pixels that [`paint`] would paint.
pub(super) fn painted_pixels(pieces: &[Piece], area: Rect) -> u64 {
    pieces.iter().map(|piece| piece.target.intersection(area).area()).sum()
}

/// Returns an area of the picture that the pieces make, each over those before it.
pub(super) fn paint(image: &Bitmap, pieces: &[Piece], area: Rect) -> Bitmap {
    let mut picture = Bitmap::new(area.w, area.h);
    for piece in pieces {
        let factors = u32::from_le_bytes([piece.alpha; 4]);
        for at in piece.target.intersection(area).points() {
            let from = piece.source_of(at);
            if image.bounds().contains(from) {
                let under = &mut picture.row_mut(at.y - area.y)[(at.x - area.x) as usize];
                *under = over(*under, modulate(image.pixel(from), factors));
            }
        }
    }
    picture
}

/// Returns the pieces that fill `target` with copies of `source`, of which one has its corner at `anchor`.
///
/// There are as many as [`repeat_count`] says, so ask that first.
pub(super) fn repeated(source: Rect, target: Rect, anchor: Point) -> Vec<Piece> {
    let mut pieces = Vec::new();
    if source.is_empty() || target.is_empty() {
        return pieces;
    }
    for cell in target.shifted(-anchor).cells(source.size()).points() {
        let whole = Rect::at(anchor + cell.times(source.size()), source.size());
        let shown = whole.intersection(target);
        pieces.push(Piece::new(shown.shifted(source.corner() - whole.corner()), shown));
    }
    pieces
}

/// Returns about how many pieces [`repeated`] would give.
pub(super) fn repeat_count(source: Rect, target: Rect) -> u64 {
    if source.is_empty() { 0 } else { Rect::at(Point::ZERO, target.size()).cells(source.size()).area() }
}

/// Returns a box of some size that has its `pivot` where `outer` has its own.
pub(super) fn aligned(size: Point, outer: Rect, pivot: [f64; 2]) -> Rect {
    let share = |spare: i32, pivot: f64| (f64::from(spare) * pivot.clamp(0.0, 1.0)).floor() as i32;
    let spare = outer.size() - size;
    Rect::at(outer.corner() + Point::new(share(spare.x, pivot[0]), share(spare.y, pivot[1])), size)
}
