//! Reads the manifest's `[font]`, which is an image with one character in each cell of a grid.

use super::sprites::cut_into_cells;
use super::table::{Item, check_keys, find};
use crate::import::reader::Files;
use crate::math::Point;
use crate::ppu::{Bitmap, Font, Glyph};

const KEYS: [&str; 3] = ["file", "size", "characters"];
/// The least width or height of a character's cell, in pixels.
const MIN_PITCH: i32 = 3;
/// A pixel's alpha is in its top byte.
const ALPHA_SHIFT: u32 = 24;
const HALF_OPAQUE: u32 = 128;

pub(super) fn read(files: &mut Files, item: &Item) -> Option<Font> {
    let settings = item.table(&mut files.log);
    check_keys(&mut files.log, &settings, "[font]", &KEYS);
    let (Some(file), Some(size)) = (find(&settings, "file"), find(&settings, "size")) else {
        item.report_expected(&mut files.log, "a table with `file` and `size`");
        return None;
    };
    let image = file.image(files)?;
    let log = &mut files.log;
    let [width, height] = size.integers(log, MIN_PITCH, Font::MAX_PITCH.x)?;
    let pitch = Point::new(width, height);
    let characters = match find(&settings, "characters").and_then(|characters| characters.text(log)) {
        Some(text) => text.replace(['\n', '\r'], ""),
        // These are the printable characters of ASCII.
        None => (' '..='~').collect(),
    };

    let background = background_of(&image);
    let cells = cut_into_cells(log, item, &image, pitch)?;
    let mut glyphs = Vec::new();
    for (character, cell) in characters.chars().zip(&cells) {
        glyphs.push((character, glyph_of(cell, background)));
    }
    Some(Font::custom(pitch, glyphs))
}

fn is_opaque(pixel: u32) -> bool {
    pixel >> ALPHA_SHIFT >= HALF_OPAQUE
}

/// In an image with no transparency, the colour of the first pixel is taken for the background.
fn background_of(image: &Bitmap) -> Option<u32> {
    let pixels = image.pixels();
    if pixels.iter().all(|&pixel| is_opaque(pixel)) { pixels.first().copied() } else { None }
}

/// Turns a cell into rows of bits, in which the lowest bit is the leftmost pixel.
fn glyph_of(cell: &Bitmap, background: Option<u32>) -> Glyph {
    let mut glyph = Glyph::default();
    for y in 0..cell.size().y {
        for (x, &pixel) in cell.row(y).iter().enumerate() {
            if is_opaque(pixel) && Some(pixel) != background {
                glyph[y as usize] |= 1 << x;
            }
        }
    }
    glyph
}
