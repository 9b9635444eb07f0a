//! Colours as games write them.
//!
//! A [`Color`] has four separate channels and straight alpha. The renderer works on the packed, premultiplied form that
//! `pixel` describes, and the conversions between the two are here.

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

    /// Makes a colour from its channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Makes an opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgba((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255)
    }

    /// Returns the same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Returns the colour that lies `step / steps` of the way from this one to `other`.
    pub fn mix(self, other: Self, step: i32, steps: i32) -> Self {
        let steps = i64::from(steps.max(1));
        let step = i64::from(step).clamp(0, steps);
        let mix = |from: u8, to: u8| {
            let weighted = i64::from(from) * (steps - step) + i64::from(to) * step;
            // Adding half the divisor rounds to the nearest.
            ((weighted + steps / 2) / steps) as u8
        };
        Self::rgba(mix(self.r, other.r), mix(self.g, other.g), mix(self.b, other.b), mix(self.a, other.a))
    }

    /// Converts to the renderer's form, which is premultiplied and has red in the low byte.
    #[inline(always)]
    pub(crate) fn pixel(self) -> u32 {
        let opaque = u32::from_le_bytes([self.r, self.g, self.b, 255]);
        scale(opaque, self.a.into())
    }

    /// Converts back from the renderer's form, by dividing each colour channel by the alpha.
    pub(crate) fn from_pixel(pixel: u32) -> Self {
        let [r, g, b, a] = pixel.to_le_bytes();
        if a == 0 || a == 255 {
            return Self::rgba(r, g, b, a);
        }
        let alpha = u32::from(a);
        let straight = |channel: u8| {
            let rounded = (u32::from(channel) * 255 + alpha / 2) / alpha;
            rounded.min(255) as u8
        };
        Self::rgba(straight(r), straight(g), straight(b), a)
    }
}
