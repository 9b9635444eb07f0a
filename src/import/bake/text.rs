//! Sets text objects in the built-in font. Tiled uses the fonts of whichever computer it runs on, so no two agree.

use super::Graphic;
use crate::import::map::{Affine, Cut, TextObject};
use crate::math::{Point, Rect, letters};
use crate::ppu::{Bitmap, Font};

/// The size in Tiled at which a usual font is about as wide as ours.
const NATURAL_SIZE: i32 = 12;
/// Bold and italic each make the last character a pixel wider.
const OVERHANG: i32 = 2;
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
            let word = in_columns(word);
            if !row.is_empty() && row.len() + 1 + word.len() > columns {
                rows.push(std::mem::take(&mut row));
            } else if index > 0 {
                row.push(' ');
            }
            row.extend(word);
        }
        rows.push(row);
    }
    rows
}

/// Returns a word's letters, with a space after each kana, since those take two columns.
fn in_columns(word: &str) -> Vec<char> {
    let mut columns = Vec::new();
    for letter in letters(word) {
        columns.push(letter);
        if matches!(letter, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff5e}') {
            columns.push(' ');
        }
    }
    columns
}

fn size(rows: &[Vec<char>]) -> Point {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    Point::new(columns as i32, rows.len() as i32).times(Font::PITCH) + Point::new(OVERHANG, 0)
}

/// How many pixels [`graphic`] will need.
pub(super) fn pixels(text: &TextObject) -> u64 {
    Rect::at(Point::ZERO, size(&rows(text))).area()
}

/// Sets the text. `placement` takes the pixels of its box to the map's.
pub(super) fn graphic(font: &Font, text: &TextObject, placement: &Affine, factors: u32) -> Graphic {
    let rows = rows(text);
    let size = size(&rows);
    let mut bitmap = Bitmap::new(size.x, size.y);
    for (row, number) in rows.iter().zip(0..) {
        // An alignment counts the halves of the spare room that come before the text.
        let spare = size.x - OVERHANG - row.len() as i32 * Font::PITCH.x;
        let mut corner = Point::new(spare * text.align[0] / 2, number * Font::PITCH.y);
        for &character in row {
            draw_character(&mut bitmap, corner, font, character, text);
            corner.x += Font::PITCH.x;
        }
    }
    let drawn = [size.x, size.y].map(|side| f64::from(side) * f64::from(scale(text)));
    let corner = [0, 1].map(|axis| ((text.size[axis] - drawn[axis]) * f64::from(text.align[axis]) / 2.0).floor());
    let transform = *placement * Affine::translation(corner) * Affine::scale(drawn);
    Graphic::new([(Cut::whole(bitmap), 1)].into(), transform, factors)
}

/// A row of a glyph has one bit for each dot, so shifting it moves the dots to the right.
fn draw_character(bitmap: &mut Bitmap, corner: Point, font: &Font, character: char, style: &TextObject) {
    for (mut dots, y) in font.glyph(character).rows.into_iter().zip(0..Font::PITCH.y) {
        if style.italic && y < STRIKEOUT_ROW {
            dots <<= 1;
        }
        if style.bold {
            dots |= dots << 1;
        }
        if (style.underline && y == UNDERLINE_ROW) || (style.strikeout && y == STRIKEOUT_ROW) {
            dots |= (1 << Font::PITCH.x) - 1;
        }
        let line = &mut bitmap.row_mut(corner.y + y)[corner.x as usize..];
        for (x, pixel) in line.iter_mut().take(2 * Font::PITCH.x as usize).enumerate() {
            if dots & (1 << x) != 0 {
                *pixel = style.color.pixel();
            }
        }
    }
}
