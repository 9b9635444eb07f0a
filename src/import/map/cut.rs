//! A rectangle cut out of an image.

use std::sync::Arc;

use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Color};

const PLACEHOLDER_SIDE: i32 = 4;
const MAGENTA: u32 = 0xff00ff;

/// A part of an image. All the cuts of one image share its pixels.
#[derive(Clone)]
pub(in crate::import) struct Cut {
    pub bitmap: Arc<Bitmap>,
    pub rect: Rect,
}

impl Cut {
    /// Returns a cut that covers the whole image.
    pub(in crate::import) fn whole(bitmap: impl Into<Arc<Bitmap>>) -> Self {
        let bitmap = bitmap.into();
        Self { rect: bitmap.bounds(), bitmap }
    }

    /// Returns what is shown in place of a missing picture: magenta and black squares, which nobody takes for art.
    pub(in crate::import) fn placeholder() -> Self {
        let checkers = |x, y| if (x + y) % 2 == 0 { Color::hex(MAGENTA) } else { Color::BLACK };
        Self::whole(Bitmap::from_fn(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, checkers))
    }

    /// Returns the pixel at a point that is measured from the cut's top-left corner.
    pub(in crate::import) fn pixel(&self, at: Point) -> u32 {
        self.bitmap.pixel(self.rect.corner() + at)
    }
}
