use serde::{Deserialize, Serialize};

use super::pixel::scale;

/// An sRGB colour with straight (not premultiplied) alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent, 255 opaque.
    pub a: u8,
}

impl Color {
    /// No colour at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// A colour from its channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgba((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255)
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour `step` parts in `steps` of the way to `other`.
    pub fn mix(self, other: Self, step: i32, steps: i32) -> Self {
        let steps = i64::from(steps.max(1));
        let step = i64::from(step).clamp(0, steps);
        let mix =
            |from: u8, to: u8| ((i64::from(from) * (steps - step) + i64::from(to) * step + steps / 2) / steps) as u8;
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// The renderer's form: premultiplied, red in the low byte.
    #[inline(always)]
    pub(crate) fn pixel(self) -> u32 {
        scale(u32::from_le_bytes([self.r, self.g, self.b, 255]), self.a.into())
    }

    pub(crate) fn from_pixel(pixel: u32) -> Self {
        let [r, g, b, a] = pixel.to_le_bytes();
        if a == 0 || a == 255 {
            return Self::rgba(r, g, b, a);
        }
        let straight = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}
