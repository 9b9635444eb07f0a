//! How a finished frame is to be put on the screen. Each host does that in its own way, to the same effect.

use super::{Frontend, Scaling};
use crate::console::Game;
use crate::math::Point;

/// The way to show a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presentation {
    /// How it fills the window.
    pub scaling: Scaling,
    /// Whether it has the scanlines and the mask of a television.
    pub crt: bool,
    /// The width of one of its pixels to the height.
    pub pixel_shape: Point,
}

impl<G: Game> Frontend<G> {
    /// How the next frame is to be shown. The tools and the lab are for reading, and never get the CRT look.
    pub fn presentation(&self) -> Presentation {
        let crt = self.settings.crt && !self.overlay.shows_tools() && !self.is_lab();
        let pixel_shape = if crt { self.console.rom().profile().pixel_shape() } else { Point::splat(1) };
        // Pixels that are not square cannot all be alike, so there is nothing to gain from a smaller picture.
        let is_uneven = self.settings.scaling == Scaling::Whole && pixel_shape.x != pixel_shape.y;
        Presentation { scaling: if is_uneven { Scaling::Fit } else { self.settings.scaling }, crt, pixel_shape }
    }
}
