//! Scales bitmaps with a box filter.

use crate::math::Point;
use crate::ppu::Bitmap;

/// The bitmap at `1 / shrink` of its size, to the nearest pixel.
pub(in crate::import) fn shrunk(bitmap: Bitmap, shrink: i32) -> Bitmap {
    if shrink == 1 {
        return bitmap;
    }
    let side = |side: i32| ((side + shrink / 2) / shrink).max(1);
    resample(&bitmap, Point::new(side(bitmap.size().x), side(bitmap.size().y)))
}

/// The bitmap at another size. Each pixel is the mean of those whose centres it covers, or the nearest if there are none.
pub(in crate::import) fn resample(bitmap: &Bitmap, size: Point) -> Bitmap {
    Bitmap::from_pixel_fn(size, |at| {
        let columns = source_range(at.x, bitmap.size().x, size.x);
        let rows = source_range(at.y, bitmap.size().y, size.y);
        let count = (columns.len() * rows.len()) as u64;
        // Starting from half the count rounds the mean to the nearest value.
        let mut sums = [count / 2; 4];
        for y in rows {
            for x in columns.clone() {
                let channels = bitmap.pixel(Point::new(x, y)).to_le_bytes();
                for (sum, channel) in sums.iter_mut().zip(channels) {
                    *sum += u64::from(channel);
                }
            }
        }
        u32::from_le_bytes(sums.map(|sum| (sum / count) as u8))
    })
}

/// The pixels along one axis of the source that make up pixel `at` of the result.
fn source_range(at: i32, source_length: i32, length: i32) -> std::ops::Range<i32> {
    // Positions are counted in half pixels, so that a pixel's centre is a whole number.
    let in_source = |halves: i32| (i64::from(halves) * i64::from(source_length) / (2 * i64::from(length))) as i32;
    if source_length <= length {
        let nearest = in_source(2 * at + 1);
        nearest..nearest + 1
    } else {
        in_source(2 * at)..in_source(2 * at + 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_averages_and_enlarging_repeats() {
        let bitmap = Bitmap::from_pixel_fn(Point::new(4, 2), |at| 10 * (at.x + 4 * at.y) as u32);
        assert_eq!(shrunk(bitmap.clone(), 2).pixels(), [25, 45]);
        assert_eq!(resample(&bitmap, Point::new(8, 2)).row(0), [0, 0, 10, 10, 20, 20, 30, 30]);
    }
}
