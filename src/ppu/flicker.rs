//! The order in which sprites take turns when a line has too many.
//!
//! `evaluate` serves sprites until a line is full, so whichever come last are dropped. Changing the order on every frame
//! makes all of them flicker, rather than a few of them vanish.

/// The golden ratio's fractional part, in thousandths.
const GOLDEN_THOUSANDTHS: usize = 618;

/// Returns every index below `count`, in the order for the frame at `ticks`. `count` must not be zero.
///
/// Neighbours in the table tend to be neighbours on the screen, so the order strides through the table by the golden
/// ratio, which spreads any crowd evenly round the rotation. Odd frames reverse the frame before: on a line with up to
/// twice the limit, every sprite shows in one of the two.
#[inline]
pub(super) fn flicker_order(count: usize, ticks: u64) -> impl Iterator<Item = usize> {
    let mut stride = golden_stride(count);
    // Each pair of frames starts `stride` steps further round the rotation than the pair before.
    let frame_pair = (ticks / 2 % count as u64) as usize;
    let steps = frame_pair * stride % count;
    let mut first = steps * stride % count;
    if !ticks.is_multiple_of(2) {
        // Start where the even frame ended, and step backwards.
        first = (first + count - stride) % count;
        stride = count - stride;
    }
    let next = move |&index: &usize| {
        let ahead = index + stride;
        Some(if ahead >= count { ahead - count } else { ahead })
    };
    std::iter::successors(Some(first), next).take(count)
}

/// Returns a stride near the golden section of `count`. It shares no factor with `count`, so it reaches every index
/// before it repeats one.
fn golden_stride(count: usize) -> usize {
    let golden_section = count * GOLDEN_THOUSANDTHS / 1000;
    (golden_section..count).find(|&stride| greatest_common_divisor(stride, count) == 1).unwrap_or(1)
}

/// This is Euclid's algorithm.
fn greatest_common_divisor(mut a: usize, mut b: usize) -> usize {
    while b != 0 {
        let remainder = a % b;
        a = b;
        b = remainder;
    }
    a
}
