//! The functions of `chunk` with their vectors spelt out, for WebAssembly.
//!
//! That build is optimised for size, so the compiler finds no vectors by itself.

use bytemuck::cast;
use wide::{u16x16, u32x8};

use super::picture::{CHUNK, Chunk};
use super::pixel::ALPHA_SHIFT;

/// Whether these are used in place of the plain loops.
pub(super) const USED: bool = cfg!(target_family = "wasm");

#[inline(always)]
pub(super) fn mask(under: Chunk, source: Chunk) -> Chunk {
    let [under, source]: [u32x8; 2] = cast([under, source]);
    cast(source | (under & source.simd_eq(u32x8::ZERO)))
}

/// Multiplies bytes and divides by 255, rounding to the nearest.
#[inline(always)]
fn multiply(a: u16x16, b: u16x16) -> u16x16 {
    let rounded = a * b + u16x16::splat(128);
    (rounded + (rounded >> 8_u32)) >> 8_u32
}

#[inline(always)]
pub(super) fn multiply_halves(pixels: Chunk, low_factors: [u16; 2 * CHUNK], high_factors: [u16; 2 * CHUNK]) -> Chunk {
    let halves: u16x16 = cast(pixels);
    let low = multiply(halves & u16x16::splat(0xff), cast(low_factors));
    let high = multiply(halves >> 8_u32, cast(high_factors));
    cast(low | high << 8_u32)
}

#[inline(always)]
pub(super) fn over(under: Chunk, source: Chunk) -> Chunk {
    let source: u32x8 = cast(source);
    let transparency = !source >> ALPHA_SHIFT;
    let factors = cast(transparency | transparency << 16_u32);
    let shining_through: u32x8 = cast(multiply_halves(under, factors, factors));
    cast(source + shining_through)
}
