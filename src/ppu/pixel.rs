//! Arithmetic on pixels, written without branches so that loops over it become vector instructions.
//!
//! A pixel is a `u32` with red in its lowest byte, then green, blue and alpha. It is premultiplied: each colour channel
//! has already been multiplied by the alpha, so laying one pixel over another takes one multiplication and one addition.
//!
//! The product of two bytes fits in 16 bits, so a `u32` has room for two products. The functions here therefore work on
//! two channels at once: first the even bytes (red and blue), and then the odd bytes (green and alpha).

pub(super) const BYTES_PER_PIXEL: usize = 4;
/// A pixel's alpha starts at this bit.
pub(super) const ALPHA_SHIFT: u32 = 24;
/// The transparent pixel. Laying it [`over`] another changes nothing.
pub(super) const CLEAR: u32 = 0;
/// The opaque white pixel. Using it to [`modulate`] another changes nothing.
pub(super) const WHITE: u32 = u32::MAX;
/// Selects the low byte of each 16-bit half.
pub(super) const EVEN_BYTES: u32 = 0x00ff_00ff;

#[inline(always)]
pub(super) fn is_opaque(pixel: u32) -> bool {
    pixel >> ALPHA_SHIFT == 255
}

/// Divides both 16-bit halves by 255, rounding to the nearest, and leaves the results in their high bytes.
///
/// With `r = x + 128`, the quotient is exactly `(r + r / 256) / 256` whenever `x` is the product of two bytes.
#[inline(always)]
fn divide_halves(products: u32) -> u32 {
    const ROUNDING: u32 = 0x0080_0080;
    let rounded = products.wrapping_add(ROUNDING);
    rounded.wrapping_add((rounded >> 8) & EVEN_BYTES) & !EVEN_BYTES
}

/// Multiplies the even bytes of `a` by those of `b`, and returns one product in each 16-bit half.
#[inline(always)]
fn multiply_even_bytes(a: u32, b: u32) -> u32 {
    let low = (a & 0xff).wrapping_mul(b & 0xff);
    let high = (a & 0xff_0000).wrapping_mul((b >> 16) & 0xff);
    low | high
}

/// Multiplies every channel by `factor / 255`.
#[inline(always)]
pub(crate) fn scale(pixel: u32, factor: u32) -> u32 {
    let even = pixel & EVEN_BYTES;
    let odd = (pixel >> 8) & EVEN_BYTES;
    (divide_halves(even.wrapping_mul(factor)) >> 8) | divide_halves(odd.wrapping_mul(factor))
}

/// Multiplies every channel by the same channel of `factors`, divided by 255. This is how a tint is applied.
#[inline(always)]
pub(crate) fn modulate(pixel: u32, factors: u32) -> u32 {
    let even = divide_halves(multiply_even_bytes(pixel, factors)) >> 8;
    let odd = divide_halves(multiply_even_bytes(pixel >> 8, factors >> 8));
    even | odd
}

/// Lays `source` over `under`, which shows through as far as `source` is transparent.
#[inline(always)]
pub(crate) fn over(under: u32, source: u32) -> u32 {
    // Inverting a byte subtracts it from 255.
    let transparency = !source >> ALPHA_SHIFT;
    source.wrapping_add(scale(under, transparency))
}

/// Adds two pixels channel by channel, stopping at 255.
#[inline(always)]
pub(super) fn add(a: u32, b: u32) -> u32 {
    const LOW_BITS: u32 = 0x0001_0001;
    let add_even_bytes = |a: u32, b: u32| {
        let sums = (a & EVEN_BYTES).wrapping_add(b & EVEN_BYTES);
        // A sum that has passed 255 has a carry just above its byte, and 256 minus 1 fills that byte.
        let carries = (sums >> 8) & LOW_BITS;
        (sums | (carries << 8).wrapping_sub(carries)) & EVEN_BYTES
    };
    add_even_bytes(a, b) | add_even_bytes(a >> 8, b >> 8) << 8
}

/// Lays one pixel over each of a stretch of others.
#[inline(always)]
pub(super) fn paint(pixels: &mut [u32], source: u32) {
    if is_opaque(source) {
        pixels.fill(source);
        return;
    }
    for under in pixels {
        *under = over(*under, source);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_every_channel(byte: u32) -> u32 {
        byte * 0x0101_0101
    }

    #[test]
    fn products_round_to_the_nearest_for_every_pair() {
        for a in 0..=255u32 {
            for b in 0..=255u32 {
                let exact = in_every_channel((f64::from(a * b) / 255.0).round() as u32);
                assert_eq!(scale(in_every_channel(a), b), exact);
                assert_eq!(modulate(in_every_channel(a), in_every_channel(b)), exact);
            }
        }
    }
}
