//! Arithmetic on premultiplied pixels, without branches so that loops over it become vector instructions.

const EVEN_BYTES: u32 = 0x00ff_00ff;

/// Divides both 16-bit halves by 255, to the nearest, leaving the results in their high bytes.
#[inline(always)]
fn divide_halves(products: u32) -> u32 {
    let rounded = products.wrapping_add(0x0080_0080);
    rounded.wrapping_add((rounded >> 8) & EVEN_BYTES) & !EVEN_BYTES
}

/// Every channel times `factor / 255`.
#[inline(always)]
pub(crate) fn scale(pixel: u32, factor: u32) -> u32 {
    let (even, odd) = (pixel & EVEN_BYTES, (pixel >> 8) & EVEN_BYTES);
    (divide_halves(even.wrapping_mul(factor)) >> 8) | divide_halves(odd.wrapping_mul(factor))
}

/// Every channel times the same channel of `factors`, over 255.
#[inline(always)]
pub(crate) fn modulate(pixel: u32, factors: u32) -> u32 {
    let halves = |a: u32, b: u32| (a & 0xff).wrapping_mul(b & 0xff) | (a & 0xff_0000).wrapping_mul((b >> 16) & 0xff);
    (divide_halves(halves(pixel, factors)) >> 8) | divide_halves(halves(pixel >> 8, factors >> 8))
}

/// `source` laid over `under`.
#[inline(always)]
pub(crate) fn over(under: u32, source: u32) -> u32 {
    source.wrapping_add(scale(under, !source >> 24))
}

/// [`over`] for a source that is either opaque or clear.
#[inline(always)]
pub(crate) fn mask(under: u32, source: u32) -> u32 {
    std::hint::select_unpredictable((source as i32) < 0, source, under)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_round_to_the_nearest_for_every_pair() {
        for (a, b) in (0..=255u32).flat_map(|a| (0..=255u32).map(move |b| (a, b))) {
            let exact = (f64::from(a * b) / 255.0).round() as u32 * 0x0101_0101;
            assert_eq!((scale(a * 0x0101_0101, b), modulate(a * 0x0101_0101, b * 0x0101_0101)), (exact, exact));
        }
    }
}
