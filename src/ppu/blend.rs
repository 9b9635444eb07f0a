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
    /// Each mode with its name in a map file.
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
        let screen = |b: f32, s: f32| b + s - b * s;
        let hard_light = |b: f32, s: f32| if s <= 0.5 { b * 2.0 * s } else { screen(b, 2.0 * s - 1.0) };
        match self {
            Self::Normal => {
                under.iter_mut().zip(source).for_each(|(under, &source)| *under = super::over(*under, source))
            }
            Self::Add => {
                let (under, source): (&mut [u8], &[u8]) =
                    (bytemuck::cast_slice_mut(under), bytemuck::cast_slice(source));
                under.iter_mut().zip(source).for_each(|(under, &source)| *under = under.saturating_add(source));
            }
            Self::Multiply => separable(under, source, |b, s| b * s),
            Self::Screen => separable(under, source, screen),
            Self::Overlay => separable(under, source, |b, s| hard_light(s, b)),
            Self::Darken => separable(under, source, lesser),
            Self::Lighten => separable(under, source, greater),
            Self::ColorDodge => separable(under, source, |b, s| lesser(b / greater(1.0 - s, TINY), 1.0)),
            Self::ColorBurn => separable(under, source, |b, s| 1.0 - lesser((1.0 - b) / greater(s, TINY), 1.0)),
            Self::HardLight => separable(under, source, hard_light),
            Self::SoftLight => separable(under, source, |b, s| {
                let lifted = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
                b + (2.0 * s - 1.0) * if s <= 0.5 { b * (1.0 - b) } else { lifted - b }
            }),
            Self::Difference => separable(under, source, |b, s| (b - s).abs()),
            Self::Exclusion => separable(under, source, |b, s| b + s - 2.0 * b * s),
        }
    }
}

/// Stands in for a divisor of zero.
const TINY: f32 = 1e-6;

// `f32::min` and `max` look after NaN, which cannot arise here and keeps them from being one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Only the basic IEEE operations are used, so the result is the same on every platform.
#[inline(always)]
fn separable(under: &mut [u32], source: &[u32], mix: impl Fn(f32, f32) -> f32) {
    // Adding 2^23 leaves the nearest whole number in a float's low bits.
    let nearest = |value: f32| (value + 8_388_608.0).to_bits() & 0xff;
    let channel = |pixel: u32, shift: u32| ((pixel >> shift) & 0xff) as i32 as f32;
    for (under, &source) in under.iter_mut().zip(source) {
        let (under_alpha, source_alpha) = (channel(*under, 24), channel(source, 24));
        let both = under_alpha * source_alpha * (1.0 / 255.0);
        let alpha = under_alpha + source_alpha - both;
        let mut result = nearest(alpha) << 24;
        for shift in [0, 8, 16] {
            let (b, s) = (channel(*under, shift), channel(source, shift));
            let alone = (s * (255.0 - under_alpha) + b * (255.0 - source_alpha)) * (1.0 / 255.0);
            let mixed = both * mix(b / greater(under_alpha, 1.0), s / greater(source_alpha, 1.0));
            result |= nearest(lesser(greater(alone + mixed, 0.0), alpha)) << shift;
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
