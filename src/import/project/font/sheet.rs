//! Reads a font that is an image with one character in each cell of a grid.

use std::path::Path;

use super::super::sprites::cut_into_cells;
use super::super::table::{Item, find};
use crate::import::reader::Files;
use crate::math::{Point, letters};
use crate::ppu::{Bitmap, Face, Font, Glyph};

/// The least width or height of a character's cell, in pixels.
const MIN_PITCH: i32 = 3;
const MAX_SPACING: i32 = 8;
/// A pixel's alpha is in its top byte.
const ALPHA_SHIFT: u32 = 24;
const HALF_OPAQUE: u32 = 128;

pub(super) fn read(files: &mut Files, item: &Item, settings: &[Item], path: &Path) -> Option<Face> {
    let size = item.require(&mut files.log, find(settings, "size"), "a table with `file` and `size`")?;
    let image = files.image(path, None).ok()?;
    let log = &mut files.log;
    let [width, height] = size.integers(log, MIN_PITCH, Font::MAX_SIDE)?;
    let characters: Vec<char> = match find(settings, "characters").and_then(|characters| characters.text(log)) {
        Some(text) => letters(text).filter(|letter| !['\n', '\r'].contains(letter)).collect(),
        // These are the printable characters of ASCII.
        None => (' '..='~').collect(),
    };
    let is_proportional = find(settings, "proportional").and_then(|flag| flag.flag(log)).unwrap_or(false);
    let stated_spacing = find(settings, "spacing");
    if let Some(idle) = stated_spacing.filter(|_| !is_proportional) {
        log.warn(idle.place, "`spacing` has no effect on a font that is not proportional", "add `proportional = true`");
    }
    let spacing = stated_spacing.and_then(|spacing| spacing.integer(log, 0, MAX_SPACING)).unwrap_or(1);

    let background = background_of(&image);
    let cells = cut_into_cells(log, item, &image, Point::new(width, height))?;
    let mut glyphs = Vec::new();
    for (character, cell) in characters.into_iter().zip(&cells) {
        let glyph = glyph_of(cell, background);
        glyphs.push((character, if is_proportional { trimmed(glyph, spacing) } else { glyph }));
    }
    Some(Face {
        glyphs,
        height,
        ascent: Font::ascent_of_sheet(height),
        fixed_advance: (!is_proportional).then_some(width),
    })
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
    let mut glyph = Glyph { advance: cell.size().x, ..Glyph::default() };
    for y in 0..cell.size().y {
        for (x, &pixel) in cell.row(y).iter().enumerate() {
            if is_opaque(pixel) && Some(pixel) != background {
                glyph.rows[y as usize] |= 1 << x;
            }
        }
    }
    glyph
}

/// Returns a glyph without the empty columns at its sides, and with a gap after it. A space is half a cell wide.
fn trimmed(glyph: Glyph, spacing: i32) -> Glyph {
    let columns = glyph.rows.iter().fold(0, |columns, row| columns | row);
    if columns == 0 {
        return Glyph { advance: glyph.advance / 2, ..glyph };
    }
    let left = columns.trailing_zeros();
    let width = (u32::BITS - columns.leading_zeros() - left) as i32;
    Glyph { rows: glyph.rows.map(|row| row >> left), advance: width + spacing }
}
