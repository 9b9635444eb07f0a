//! Monospaced pixel fonts, with one bit for each pixel.
//!
//! The built-in font is read from `font.txt`, and a project may supply its own. `mark` draws a game's text with a font,
//! and `canvas` draws the text of overlays and tools.

use crate::math::{Point, sort_by, sort_by_key};

/// The rows of a character, from the top. Bit 0 of a row is its leftmost pixel.
pub(crate) type Glyph = [u16; Font::MAX_PITCH.y as usize];

/// A monospaced pixel font.
pub(crate) struct Font {
    /// These are sorted by character, for a binary search.
    glyphs: Vec<(char, Glyph)>,
    /// The distance from one character to the next, and from one row of text to the next.
    pub pitch: Point,
}

impl Font {
    /// The pitch of the built-in font.
    pub(crate) const PITCH: Point = Point::new(6, 11);
    /// The largest pitch that a [`Glyph`] has room for.
    pub(crate) const MAX_PITCH: Point = Point::new(16, 16);
    /// The built-in glyphs have this many rows above their capitals.
    const ROWS_ABOVE_CAPITALS: i32 = 2;

    /// Reads the built-in font.
    ///
    /// `font.txt` holds it as blocks. Each block is a line of characters six columns apart, followed by their rows
    /// drawn in `#` and `.`.
    pub(crate) fn built_in() -> Self {
        let columns = Self::PITCH.x as usize;
        let mut glyphs = vec![(' ', Glyph::default())];
        let mut lines = include_str!("font.txt").lines().filter(|line| !line.is_empty());
        while let Some(characters) = lines.next() {
            let block_start = glyphs.len();
            for character in characters.chars().step_by(columns) {
                glyphs.push((character, Glyph::default()));
            }
            let block = &mut glyphs[block_start..];
            for (y, row) in lines.by_ref().take(Self::PITCH.y as usize).enumerate() {
                for ((_, glyph), dots) in block.iter_mut().zip(row.as_bytes().chunks(columns)) {
                    glyph[y] = parse_glyph_row(dots);
                }
            }
        }
        sort_by(&mut glyphs, Ord::cmp);
        Self { glyphs, pitch: Self::PITCH }
    }

    /// Makes a font of `glyphs`, with the built-in ones for any character that it lacks.
    pub(crate) fn custom(pitch: Point, mut glyphs: Vec<(char, Glyph)>) -> Self {
        // A lower font has no room for the rows above the built-in capitals, so those glyphs move up.
        let rows_up = (Self::PITCH.y - pitch.y).clamp(0, Self::ROWS_ABOVE_CAPITALS) as usize;
        for (character, glyph) in Self::built_in().glyphs {
            glyphs.push((character, moved_up(glyph, rows_up)));
        }
        // The sort is stable, so where a character has two glyphs, the custom one comes first and is kept.
        sort_by_key(&mut glyphs, |&(character, _)| character);
        glyphs.dedup_by_key(|(character, _)| *character);
        Self { glyphs, pitch }
    }

    /// Returns the glyph of a character. All white space shows as a space, and a character that the font lacks shows as
    /// a box.
    pub(crate) fn glyph(&self, character: char) -> Glyph {
        let character = if character.is_whitespace() { ' ' } else { character };
        if let Some(glyph) = self.find(character) {
            return glyph;
        }
        self.find(char::REPLACEMENT_CHARACTER).unwrap_or_default()
    }

    fn find(&self, character: char) -> Option<Glyph> {
        let index = self.glyphs.binary_search_by_key(&character, |&(key, _)| key).ok()?;
        let (_, glyph) = self.glyphs[index];
        Some(glyph)
    }
}

/// Turns a row such as `.##..` into bits. It reads from the right, so that the leftmost dot ends up in bit 0.
fn parse_glyph_row(dots: &[u8]) -> u16 {
    dots.iter().rfold(0, |bits, &dot| bits << 1 | u16::from(dot == b'#'))
}

fn moved_up(glyph: Glyph, rows: usize) -> Glyph {
    std::array::from_fn(|y| glyph.get(y + rows).copied().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_and_latin_letters_have_glyphs_that_fit_the_pitch() {
        let font = Font::built_in();
        let unknown = font.glyph('\u{10ffff}');
        assert_ne!(unknown, Glyph::default());
        for character in ('!'..='~').chain('À'..='ž') {
            let glyph = font.glyph(character);
            assert!(glyph != unknown && glyph != Glyph::default(), "{character}");
            assert!(glyph.iter().all(|&row| row < 1 << 5), "{character}");
        }
        assert_eq!(font.glyph('L')[2..9], [1, 1, 1, 1, 1, 1, 0b11111]);
    }
}
