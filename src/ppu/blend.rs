//! Blend modes, which say how a layer's colours combine with those under it.
//!
//! `layer_strip` comes here only for a layer that has a mode other than the normal one. The formulas keep the letters of
//! the standard: `b` is a channel of the backdrop, which is the pixel underneath, and `s` is the same channel of the
//! source. Both run from 0 to 1.

use super::pixel::{ALPHA_SHIFT, over};

/// How a layer's colours combine with what lies under it. These are Tiled's modes, with the formulas of the W3C's
/// *Compositing and Blending* specification.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the standard's")]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

impl Blend {
    /// This pairs each mode with its name in a map file.
    pub(crate) const NAMES: [(&str, Self); 13] = [
        ("normal", Self::Normal),
        ("add", Self::Add),
        ("multiply", Self::Multiply),
        ("screen", Self::Screen),
        ("overlay", Self::Overlay),
        ("darken", Self::Darken),
        ("lighten", Self::Lighten),
        ("color-dodge", Self::ColorDodge),
        ("color-burn", Self::ColorBurn),
        ("hard-light", Self::HardLight),
        ("soft-light", Self::SoftLight),
        ("difference", Self::Difference),
        ("exclusion", Self::Exclusion),
    ];

    /// Combines a stretch of premultiplied pixels with those under it.
    #[inline(always)]
    pub(crate) fn apply(self, under: &mut [u32], source: &[u32]) {
        match self {
            Self::Normal => {
                for (under, &source) in under.iter_mut().zip(source) {
                    *under = over(*under, source);
                }
            }
            Self::Add => {
                let under: &mut [u8] = bytemuck::cast_slice_mut(under);
                let source: &[u8] = bytemuck::cast_slice(source);
                for (under, &source) in under.iter_mut().zip(source) {
                    *under = under.saturating_add(source);
                }
            }
            Self::Multiply => separable(under, source, |b, s| b * s),
            Self::Screen => separable(under, source, screen),
            Self::Overlay => separable(under, source, |b, s| hard_light(s, b)),
            Self::Darken => separable(under, source, lesser),
            Self::Lighten => separable(under, source, greater),
            Self::ColorDodge => separable(under, source, color_dodge),
            Self::ColorBurn => separable(under, source, color_burn),
            Self::HardLight => separable(under, source, hard_light),
            Self::SoftLight => separable(under, source, soft_light),
            Self::Difference => separable(under, source, |b, s| (b - s).abs()),
            Self::Exclusion => separable(under, source, |b, s| b + s - 2.0 * b * s),
        }
    }
}

/// This stands in for a divisor of zero.
const TINY: f32 = 1e-6;

#[inline(always)]
fn screen(b: f32, s: f32) -> f32 {
    b + s - b * s
}

#[inline(always)]
fn color_dodge(b: f32, s: f32) -> f32 {
    lesser(b / greater(1.0 - s, TINY), 1.0)
}

#[inline(always)]
fn color_burn(b: f32, s: f32) -> f32 {
    1.0 - lesser((1.0 - b) / greater(s, TINY), 1.0)
}

#[inline(always)]
fn hard_light(b: f32, s: f32) -> f32 {
    if s <= 0.5 { b * 2.0 * s } else { screen(b, 2.0 * s - 1.0) }
}

#[inline(always)]
fn soft_light(b: f32, s: f32) -> f32 {
    let lightest = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let greatest_change = if s <= 0.5 { b * (1.0 - b) } else { lightest - b };
    b + (2.0 * s - 1.0) * greatest_change
}

/// Does the job of `f32::min`. That method looks after NaN, which cannot arise here and which keeps it from being one
/// instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Does the job of `f32::max`, for the same reason as [`lesser`].
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Returns the channel that starts at bit `shift` of a pixel, from 0 to 255.
#[inline(always)]
fn channel(pixel: u32, shift: u32) -> f32 {
    // The vector instructions convert only signed integers to floats.
    ((pixel >> shift) & 0xff) as i32 as f32
}

/// Rounds a value from 0 to 255 to the nearest whole number.
#[inline(always)]
fn round_to_byte(value: f32) -> u32 {
    // A float of this size has no bits left for a fraction, so the sum has the nearest whole number in its low bits.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    (value + TWO_TO_THE_23).to_bits() & 0xff
}

/// Applies a mode that the standard calls separable, which means that `mix` treats each colour channel by itself.
///
/// A translucent pixel is thought of as covering only part of its square. Where only one of the two pixels covers the
/// square, its own colour shows, and where both do, `mix` decides.
///
/// Only the basic IEEE operations are used, so the result is the same on every platform.
#[inline(always)]
fn separable(under: &mut [u32], source: &[u32], mix: impl Fn(f32, f32) -> f32) {
    const COLOR_SHIFTS: [u32; 3] = [0, 8, 16];
    for (under, &source) in under.iter_mut().zip(source) {
        let under_alpha = channel(*under, ALPHA_SHIFT);
        let source_alpha = channel(source, ALPHA_SHIFT);
        let overlap = under_alpha * source_alpha * (1.0 / 255.0);
        let alpha = under_alpha + source_alpha - overlap;
        let mut result = round_to_byte(alpha) << ALPHA_SHIFT;
        for shift in COLOR_SHIFTS {
            let under_color = channel(*under, shift);
            let source_color = channel(source, shift);
            let alone = (source_color * (255.0 - under_alpha) + under_color * (255.0 - source_alpha)) * (1.0 / 255.0);
            // Dividing by the alpha undoes the premultiplication.
            let b = under_color / greater(under_alpha, 1.0);
            let s = source_color / greater(source_alpha, 1.0);
            let mixed = overlap * mix(b, s);
            let clamped = lesser(greater(alone + mixed, 0.0), alpha);
            result |= round_to_byte(clamped) << shift;
        }
        *under = result;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_gives_the_value_worked_out_from_the_standard() {
        // Grey 0.2 under grey 0.6.
        let expected = [153, 204, 31, 173, 61, 51, 153, 128, 0, 92, 64, 102, 143];
        for ((name, mode), grey) in Blend::NAMES.into_iter().zip(expected) {
            let mut pixels = [0xff33_3333, 0xff33_3333, 0];
            mode.apply(&mut pixels, &[0xff99_9999, 0, 0x8040_2010]);
            assert!((pixels[0] & 0xff).abs_diff(grey) <= 1 && pixels[0] >> 24 == 255, "{name}: {:x}", pixels[0]);
            assert_eq!(pixels[1..], [0xff33_3333, 0x8040_2010], "{name}: a clear pixel changes nothing");
        }
    }
}
