//! Enlarges a frame into a window's pixels, where there is no GPU to do that.

use super::crt;
use crate::math::{Point, Rect};
use crate::ppu::modulate;

/// Fills a window's `0x00RRGGBB` pixels with the frame at `target`, and with black around it.
pub(super) fn enlarge(frame: &[[u8; 4]], frame_size: Point, window: &mut [u32], window_size: Point, target: Rect) {
    let width = window_size.x as usize;
    let frame_row = |y: i32| (target.y..target.bottom()).contains(&y).then(|| (y - target.y) * frame_size.y / target.h);
    for y in 0..window_size.y {
        let start = y as usize * width;
        // Most rows of an enlarged picture repeat the one above, and copying it is quickest.
        if y > 0 && frame_row(y) == frame_row(y - 1) {
            window.copy_within(start - width..start, start);
            continue;
        }
        let row = &mut window[start..start + width];
        row.fill(0);
        if let Some(frame_y) = frame_row(y) {
            let source = &frame[(frame_y * frame_size.x) as usize..][..frame_size.x as usize];
            enlarge_row(source, &mut row[target.x as usize..target.right() as usize]);
        }
    }
}

fn enlarge_row(source: &[[u8; 4]], row: &mut [u32]) {
    let pack = |[red, green, blue, _]: [u8; 4]| u32::from_be_bytes([0, red, green, blue]);
    let width = row.len();
    if width.is_multiple_of(source.len()) {
        for (block, &pixel) in row.chunks_exact_mut(width / source.len()).zip(source) {
            block.fill(pack(pixel));
        }
    } else {
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = pack(source[x * source.len() / width]);
        }
    }
}

/// Gives the CRT look to a picture of some lines that has been enlarged into `target`.
pub(super) fn add_crt_look(window: &mut [u32], window_width: usize, target: Rect, lines: i32) {
    // This many pixels are a whole number both of stripes and of vectors.
    const PATTERN: usize = 24;
    let lines_per_row = lines as f32 / target.h as f32;
    for row in 0..target.h {
        let brightness = crt::row_brightness(row as f32 * lines_per_row, (row + 1) as f32 * lines_per_row);
        let [own, other] = [brightness, brightness * crt::MASK].map(|light| (255.0 * light).round() as u8);
        let stripes = [[0, own, other, other], [0, other, own, other], [0, other, other, own]].map(u32::from_be_bytes);
        let factors: [u32; PATTERN] = std::array::from_fn(|x| stripes[x % 3]);

        let start = (target.y + row) as usize * window_width + target.x as usize;
        for pixels in window[start..][..target.w as usize].chunks_mut(PATTERN) {
            for (pixel, &factors) in pixels.iter_mut().zip(&factors) {
                *pixel = modulate(*pixel, factors);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enlarging_repeats_pixels_and_leaves_black_bars() {
        let mut window = [9; 18];
        let size = Point::new(2, 1);
        let window_size = Point::new(6, 3);
        enlarge(&[[0, 0, 1, 255], [1, 2, 3, 255]], size, &mut window, window_size, Rect::new(1, 0, 4, 2));
        let row = [0, 1, 1, 0x010203, 0x010203, 0];
        assert_eq!(window, [row, row, [0; 6]].as_flattened());
    }
}
