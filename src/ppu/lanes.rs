//! The innermost loops with their vectors spelt out, for WebAssembly. Its build is optimised for size, so the compiler
//! finds no vectors by itself.

use bytemuck::cast;
use wide::{i32x4, u16x8, u32x4};

use super::art::Coverage;

/// Whether these are used in place of the plain loops.
pub(super) const USED: bool = cfg!(target_family = "wasm");

/// The low byte of each 16-bit lane times that of `factors`, over 255.
#[inline(always)]
fn scaled(bytes: u32x4, factors: u32x4) -> u32x4 {
    let rounded = cast::<_, u16x8>(bytes & u32x4::splat(0x00ff_00ff)) * cast::<_, u16x8>(factors) + u16x8::splat(0x80);
    cast::<u16x8, _>((rounded + (rounded >> 8)) >> 8)
}

#[inline(always)]
fn four(under: u32x4, source: u32x4, coverage: Coverage) -> u32x4 {
    match coverage {
        Coverage::Opaque => source,
        Coverage::Masked => source | (under & !cast::<i32x4, u32x4>(cast::<_, i32x4>(source) >> 31)),
        _ => {
            let clear: u32x4 = !source >> 24;
            let factors = clear | clear << 16;
            source + (scaled(under, factors) | scaled(under >> 8, factors) << 8)
        }
    }
}

/// Lays pixels of some coverage over as many others. Their count is a multiple of eight.
#[inline(always)]
pub(super) fn lay(under: &mut [u32], source: &[u32], coverage: Coverage) {
    let (under, source) = (under.as_chunks_mut::<8>().0, source.as_chunks::<8>().0);
    let mut index = 0;
    // Iterators are not reliably inlined at this level of optimisation.
    while index < under.len() && index < source.len() {
        let ([a, b], [c, d]): ([u32x4; 2], [u32x4; 2]) = (cast(under[index]), cast(source[index]));
        under[index] = cast([four(a, c, coverage), four(b, d, coverage)]);
        index += 1;
    }
}

#[cfg(test)]
#[test]
fn it_agrees_with_the_plain_loops() {
    use super::pixel::{mask, over, scale};

    let mut rng = crate::math::Rng::new(1);
    for _ in 0..2000 {
        let under = [(); 16].map(|()| scale(rng.next_u64() as u32 | 0xff << 24, rng.next_u64() as u32 & 0xff));
        let sheer = [(); 16].map(|()| scale(rng.next_u64() as u32 | 0xff << 24, rng.next_u64() as u32 & 0xff));
        let masked = sheer.map(|pixel| if pixel & 1 == 0 { 0 } else { pixel | 0xff << 24 });
        let copy: fn(u32, u32) -> u32 = |_, source| source;
        let cases =
            [(Coverage::Opaque, sheer, copy), (Coverage::Masked, masked, mask), (Coverage::Translucent, sheer, over)];
        for (coverage, source, plain) in cases {
            let mut laid = under;
            lay(&mut laid, &source, coverage);
            assert_eq!(laid, std::array::from_fn(|lane| plain(under[lane], source[lane])), "{coverage:?}");
        }
    }
}
