//! The arithmetic of `pixel` on eight pixels at once, with exactly the same results.
//!
//! Each function is a loop over the lanes of a vector, which the compiler turns into a few vector instructions. The build
//! for WebAssembly is optimised for size and would leave them loops, so there they are taken from `lanes`.

use bytemuck::cast;

use super::lanes;
use super::picture::{CHUNK, Chunk};
use super::pixel::ALPHA_SHIFT;

/// A chunk seen as lanes of 16 bits, each with two channels of a pixel.
type Halves = [u16; 2 * CHUNK];

/// Lays pixels that are each opaque or clear over others.
#[inline(always)]
pub(super) fn mask(under: Chunk, source: Chunk) -> Chunk {
    if lanes::USED {
        return lanes::mask(under, source);
    }
    let mut mixed = source;
    for lane in 0..CHUNK {
        // A signed shift copies the top bit of the alpha into the whole lane. Choosing between the two pixels with an `if`
        // would compile to a masked store, which is several times slower on some processors.
        let opaque = (source[lane].cast_signed() >> 31).cast_unsigned();
        mixed[lane] |= under[lane] & !opaque;
    }
    mixed
}

/// Multiplies two bytes and divides by 255, rounding to the nearest.
#[inline(always)]
fn multiply(a: u16, b: u16) -> u16 {
    let rounded = a.wrapping_mul(b).wrapping_add(128);
    // Multiplying by 257 and keeping the upper half is one instruction, and is exact for such a product.
    ((u32::from(rounded) * 257) >> 16) as u16
}

/// Multiplies the low byte of each half by one factor, and the high byte by another.
#[inline(always)]
fn multiply_halves(pixels: Chunk, low_factors: Halves, high_factors: Halves) -> Chunk {
    if lanes::USED {
        return lanes::multiply_halves(pixels, low_factors, high_factors);
    }
    let mut halves: Halves = cast(pixels);
    for lane in 0..2 * CHUNK {
        let low = multiply(halves[lane] & 0xff, low_factors[lane]);
        let high = multiply(halves[lane] >> 8, high_factors[lane]);
        halves[lane] = low | high << 8;
    }
    cast(halves)
}

/// Multiplies every channel by the same channel of one pixel of `factors`, divided by 255.
#[inline(always)]
pub(super) fn modulate(pixels: Chunk, factors: u32) -> Chunk {
    const EVEN_BYTES: u32 = super::pixel::EVEN_BYTES;
    multiply_halves(pixels, cast([factors & EVEN_BYTES; CHUNK]), cast([(factors >> 8) & EVEN_BYTES; CHUNK]))
}

/// Lays `source` over `under`, which shows through as far as `source` is transparent.
#[inline(always)]
pub(super) fn over(under: Chunk, source: Chunk) -> Chunk {
    if lanes::USED {
        return lanes::over(under, source);
    }
    let mut factors = [0; CHUNK];
    for lane in 0..CHUNK {
        let transparency = !source[lane] >> ALPHA_SHIFT;
        factors[lane] = transparency | transparency << 16;
    }
    let mut mixed = multiply_halves(under, cast(factors), cast(factors));
    for lane in 0..CHUNK {
        mixed[lane] = mixed[lane].wrapping_add(source[lane]);
    }
    mixed
}

#[cfg(test)]
#[test]
fn both_forms_agree_with_the_arithmetic_on_single_pixels() {
    use super::pixel;

    for a in 0..=255 {
        for b in 0..=255 {
            assert_eq!(u32::from(multiply(a, b)), pixel::scale(a.into(), b.into()));
        }
    }
    let mut rng = crate::math::Rng::new(1);
    let mut random_pixel = || pixel::scale(rng.next_u64() as u32 | 0xff << ALPHA_SHIFT, rng.next_u64() as u32 & 0xff);
    for _ in 0..2000 {
        let [under, source]: [Chunk; 2] = [(); 2].map(|()| std::array::from_fn(|_| random_pixel()));
        let masked = source.map(|pixel| if pixel & 1 == 0 { 0 } else { pixel | 0xff << ALPHA_SHIFT });
        let each_over = |source: Chunk| std::array::from_fn(|lane| pixel::over(under[lane], source[lane]));
        assert_eq!([over(under, source), lanes::over(under, source)], [each_over(source); 2]);
        assert_eq!([mask(under, masked), lanes::mask(under, masked)], [each_over(masked); 2]);
        assert_eq!(modulate(under, source[0]), under.map(|pixel| pixel::modulate(pixel, source[0])));
    }
}
