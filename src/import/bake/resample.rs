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
    let covered = |at: i32, from: i32, to: i32| {
        let scaled = |halves: i32| (i64::from(halves) * i64::from(from) / (2 * i64::from(to))) as i32;
        if from <= to { scaled(2 * at + 1)..scaled(2 * at + 1) + 1 } else { scaled(2 * at)..scaled(2 * at + 2) }
    };
    Bitmap::from_pixel_fn(size, |at| {
        let (columns, rows) = (covered(at.x, bitmap.size().x, size.x), covered(at.y, bitmap.size().y, size.y));
        let count = (columns.len() * rows.len()) as u64;
        let mut sums = [count / 2; 4];
        for point in rows.flat_map(|y| columns.clone().map(move |x| Point::new(x, y))) {
            sums.iter_mut()
                .zip(bitmap.pixel(point).to_le_bytes())
                .for_each(|(sum, channel)| *sum += u64::from(channel));
        }
        u32::from_le_bytes(sums.map(|sum| (sum / count) as u8))
    })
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
