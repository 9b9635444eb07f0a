//! The innermost loops with their vectors spelt out, for WebAssembly.
//!
//! That build is optimised for size, so the compiler finds no vectors by itself. The functions here do the arithmetic
//! of `pixel` on four pixels at a time, one in each lane of a vector, and give exactly the same results.

use bytemuck::cast;
use wide::{i32x4, u16x8, u32x4};

use super::picture::{CHUNK, Coverage};
use super::pixel::{ALPHA_SHIFT, EVEN_BYTES};

/// Whether these loops are used in place of the plain ones.
pub(super) const USED: bool = cfg!(target_family = "wasm");

/// Multiplies the low byte of each 16-bit lane by the same lane of `factors`, and divides by 255 to the nearest.
#[inline(always)]
fn scale_even_bytes(pixels: u32x4, factors: u32x4) -> u32x4 {
    let bytes: u16x8 = cast(pixels & u32x4::splat(EVEN_BYTES));
    let factors: u16x8 = cast(factors);
    let rounded = bytes * factors + u16x8::splat(0x80);
    cast::<u16x8, _>((rounded + (rounded >> 8)) >> 8)
}

/// Lays four pixels over four others, in the cheapest way that their coverage allows.
#[inline(always)]
fn composite_four(under: u32x4, source: u32x4, coverage: Coverage) -> u32x4 {
    match coverage {
        Coverage::Opaque => source,
        Coverage::Masked => {
            // A signed shift copies the top bit of the alpha into the whole lane.
            let signed: i32x4 = cast(source);
            let opaque = cast::<i32x4, u32x4>(signed >> 31);
            source | (under & !opaque)
        }
        Coverage::Translucent | Coverage::Blank => {
            let transparency: u32x4 = !source >> ALPHA_SHIFT;
            let factors = transparency | transparency << 16;
            let even = scale_even_bytes(under, factors);
            let odd = scale_even_bytes(under >> 8, factors) << 8;
            source + (even | odd)
        }
    }
}

/// Lays pixels of the given coverage over as many others. Their count must be a multiple of [`CHUNK`].
#[inline(always)]
pub(super) fn composite(under: &mut [u32], source: &[u32], coverage: Coverage) {
    let (under, _) = under.as_chunks_mut::<CHUNK>();
    let (source, _) = source.as_chunks::<CHUNK>();
    let mut index = 0;
    // Iterators are not reliably inlined at this level of optimisation.
    while index < under.len() && index < source.len() {
        let [under_left, under_right]: [u32x4; 2] = cast(under[index]);
        let [source_left, source_right]: [u32x4; 2] = cast(source[index]);
        let left = composite_four(under_left, source_left, coverage);
        let right = composite_four(under_right, source_right, coverage);
        under[index] = cast([left, right]);
        index += 1;
    }
}

#[cfg(test)]
#[test]
fn it_agrees_with_the_plain_loops() {
    use super::pixel::{mask, over, scale};

    const FULL_ALPHA: u32 = 0xff << ALPHA_SHIFT;
    let mut rng = crate::math::Rng::new(1);
    let mut random_pixel = || {
        let color = rng.next_u64() as u32 | FULL_ALPHA;
        let alpha = rng.next_u64() as u32 & 0xff;
        scale(color, alpha)
    };
    for _ in 0..2000 {
        let under: [u32; 16] = std::array::from_fn(|_| random_pixel());
        let translucent: [u32; 16] = std::array::from_fn(|_| random_pixel());
        let masked = translucent.map(|pixel| if pixel & 1 == 0 { 0 } else { pixel | FULL_ALPHA });
        let copy: fn(u32, u32) -> u32 = |_, source| source;
        let cases = [
            (Coverage::Opaque, translucent, copy),
            (Coverage::Masked, masked, mask),
            (Coverage::Translucent, translucent, over),
        ];
        for (coverage, source, plain) in cases {
            let mut result = under;
            composite(&mut result, &source, coverage);
            assert_eq!(result, std::array::from_fn(|lane| plain(under[lane], source[lane])), "{coverage:?}");
        }
    }
}
