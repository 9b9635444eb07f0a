//! Sets text objects in the built-in font. Tiled uses the fonts of whichever computer it runs on, so no two agree.

use super::Look;
use crate::import::map::{Affine, Cut, TextObject};
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Font};

/// The size in Tiled at which a usual font is about as wide as ours.
const NATURAL_SIZE: i32 = 12;
const UNDERLINE_ROW: i32 = 10;
const STRIKEOUT_ROW: i32 = 5;

fn scale(text: &TextObject) -> i32 {
    ((text.pixel_size + NATURAL_SIZE / 3) / NATURAL_SIZE).max(1)
}

fn rows(text: &TextObject) -> Vec<Vec<char>> {
    let columns =
        if text.wrap { (text.size[0] as usize / (Font::PITCH.x * scale(text)) as usize).max(1) } else { usize::MAX };
    let mut rows: Vec<Vec<char>> = Vec::new();
    for paragraph in text.text.lines() {
        let mut row = Vec::new();
        for (index, word) in paragraph.split(' ').enumerate() {
            if !row.is_empty() && row.len() + 1 + word.chars().count() > columns {
                rows.push(std::mem::take(&mut row));
            } else if index > 0 {
                row.push(' ');
            }
            row.extend(word.chars());
        }
        rows.push(row);
    }
    rows
}

fn size(rows: &[Vec<char>]) -> Point {
    Point::new(rows.iter().map(Vec::len).max().unwrap_or(0) as i32, rows.len() as i32).times(Font::PITCH)
        + Point::new(2, 0)
}

/// How many pixels [`look`] will need.
pub(super) fn pixels(text: &TextObject) -> u64 {
    Rect::at(Point::ZERO, size(&rows(text))).area()
}

/// `placement` takes the pixels of the text's box to the map's.
pub(super) fn look(font: &Font, text: &TextObject, placement: &Affine, factors: u32) -> Look {
    let rows = rows(text);
    let size = size(&rows);
    let mut bitmap = Bitmap::new(size.x, size.y);
    for (row, number) in rows.iter().zip(0..) {
        let left = (size.x - 2 - row.len() as i32 * Font::PITCH.x) * text.align[0] / 2;
        for (&character, column) in row.iter().zip(0..) {
            for (dots, y) in font.glyph(character).into_iter().zip(0..Font::PITCH.y) {
                let mut dots = u32::from(dots) << u32::from(text.italic && y < STRIKEOUT_ROW);
                dots |= dots << u32::from(text.bold);
                if (text.underline && y == UNDERLINE_ROW) || (text.strikeout && y == STRIKEOUT_ROW) {
                    dots |= (1 << Font::PITCH.x) - 1;
                }
                let line = &mut bitmap.row_mut(number * Font::PITCH.y + y)[(left + column * Font::PITCH.x) as usize..];
                (0..8).filter(|x| dots >> x & 1 != 0).for_each(|x| line[x] = text.color.pixel());
            }
        }
    }
    let drawn = [size.x, size.y].map(|side| f64::from(side) * f64::from(scale(text)));
    let corner = [0, 1].map(|axis| ((text.size[axis] - drawn[axis]) * f64::from(text.align[axis]) / 2.0).floor());
    Look::new(
        [(Cut::whole(bitmap), 1)].into(),
        *placement * Affine::translation(corner) * Affine::scale(drawn),
        factors,
    )
}
