//! Paints water for a map that marks it with a bare shape.

use super::Graphic;
use crate::import::map::{Affine, Cut, Frames, Tile};
use crate::math::Rect;
use crate::ppu::{Bitmap, Color};

/// The body of the water lets the hero be seen through it.
const BODY: Color = Color::hex(0x3175cf).with_alpha(150);
const SURFACE: Color = Color::hex(0xd8f4ff).with_alpha(220);
/// The bright line along the top is this many screen pixels thick.
const SURFACE_PIXELS: i32 = 2;

/// Returns the pictures of some boxes of water, for art that is drawn at `1 / shrink` of its size.
pub(super) fn graphics(boxes: &[Rect], shrink: i32) -> Vec<Graphic> {
    let body = plain(BODY);
    let surface = plain(SURFACE);
    let mut graphics = Vec::new();
    for &rect in boxes {
        graphics.push(stretched(&body, rect));
        graphics.push(stretched(&surface, Rect { h: (SURFACE_PIXELS * shrink).min(rect.h), ..rect }));
    }
    graphics
}

fn plain(color: Color) -> Frames {
    [(Cut::whole(Bitmap::from_fn(1, 1, |_, _| color)), Tile::FOREVER_MS)].into()
}

fn stretched(frames: &Frames, rect: Rect) -> Graphic {
    let transform = Affine::translation([rect.x.into(), rect.y.into()]) * Affine::scale([rect.w.into(), rect.h.into()]);
    Graphic::new(frames.clone(), transform, u32::MAX)
}
