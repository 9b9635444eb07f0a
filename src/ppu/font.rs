//! Pixel fonts, with one bit for each pixel and a width for each letter.
//!
//! The built-in font is read from the `font*.txt` files, and a project may supply its own. `text` draws a game's text with
//! a font, and `canvas` draws the text of overlays and tools.

use std::collections::BTreeMap;

use crate::math::{Point, is_accent, letters};

/// Each file of the built-in font, with the width of its letters and the gap after them.
const BUILT_IN: [(&str, usize); 3] =
    [(include_str!("font.txt"), 6), (include_str!("font-alphabets.txt"), 6), (include_str!("font-kana.txt"), 10)];

/// The picture of one letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Glyph {
    /// Its rows, from the top of the line. Bit 0 of a row is its leftmost pixel.
    pub rows: [u32; Font::MAX_SIDE as usize],
    /// How far the next letter is from this one.
    pub advance: i32,
}

impl Glyph {
    /// Returns it moved down by some rows, or with a negative number, up.
    fn lowered(self, distance: i32) -> Self {
        let row = |y: usize| usize::try_from(y as i32 - distance).ok().and_then(|y| self.rows.get(y).copied());
        Self { rows: std::array::from_fn(|y| row(y).unwrap_or(0)), ..self }
    }
}

/// The letters from one file of a project.
pub(crate) struct Face {
    pub glyphs: Vec<(char, Glyph)>,
    /// The height of a line.
    pub height: i32,
    /// How many of a line's rows lie above the baseline.
    pub ascent: i32,
    /// The advance of every letter, if the face is a sheet that is not proportional.
    pub fixed_advance: Option<i32>,
}

/// A pixel font.
pub(crate) struct Font {
    /// The place of each character's glyph. The first glyph is the one that takes no room.
    places: BTreeMap<char, u32>,
    /// The places of the ASCII characters again, since most text is made of those.
    ascii: [u32; 128],
    glyphs: Vec<Glyph>,
    /// The advance of a digit, and the distance from one row of text to the next.
    pub pitch: Point,
}

/// Whether a character only guides the breaking and shaping of text, and has no picture.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

impl Font {
    /// The pitch of the built-in font. Its kana are wider.
    pub(crate) const PITCH: Point = Point::new(6, 11);
    /// A [`Glyph`] has room for this many pixels each way.
    pub(crate) const MAX_SIDE: i32 = 32;
    /// The built-in glyphs have this many rows above the baseline, and the first few of them are above the capitals.
    const ASCENT: i32 = 9;
    const ROWS_ABOVE_CAPITALS: i32 = 2;

    fn empty(pitch: Point) -> Self {
        Self { places: BTreeMap::new(), ascii: [0; _], glyphs: vec![Glyph::default()], pitch }
    }

    /// Adds a glyph, unless the character has one.
    fn add(&mut self, character: char, glyph: Glyph) {
        if !self.places.contains_key(&character) {
            let place = self.glyphs.len() as u32;
            self.places.insert(character, place);
            self.glyphs.push(glyph);
            if let Some(ascii) = self.ascii.get_mut(character as usize) {
                *ascii = place;
            }
        }
    }

    /// Reads the built-in font.
    ///
    /// Its files hold blocks. Each block is a line of characters that are evenly spaced, followed by their rows drawn
    /// in `#` and `.`.
    pub(crate) fn built_in() -> Self {
        let mut font = Self::empty(Self::PITCH);
        font.add(' ', Glyph { advance: Self::PITCH.x, ..Glyph::default() });
        for (file, columns) in BUILT_IN {
            let mut lines = file.lines().filter(|line| !line.is_empty());
            while let Some(characters) = lines.next() {
                let block_start = font.glyphs.len();
                for character in characters.chars().step_by(columns) {
                    font.add(character, Glyph { advance: columns as i32, ..Glyph::default() });
                }
                let block = &mut font.glyphs[block_start..];
                for (y, row) in lines.by_ref().take(Self::PITCH.y as usize).enumerate() {
                    for (glyph, dots) in block.iter_mut().zip(row.as_bytes().chunks(columns)) {
                        glyph.rows[y] = parse_glyph_row(dots);
                    }
                }
            }
        }
        font
    }

    /// Returns how many rows of a sheet's cells are taken to lie above the baseline. Cells that are lower than the
    /// built-in font have no room above the capitals.
    pub(crate) fn ascent_of_sheet(height: i32) -> i32 {
        Self::ASCENT - (Self::PITCH.y - height).clamp(0, Self::ROWS_ABOVE_CAPITALS)
    }

    /// Makes a font of some faces on one baseline. A character comes from the first that has it, or else from the
    /// built-in font.
    pub(crate) fn of_faces(faces: &[Face]) -> Self {
        let ascent = faces.iter().map(|face| face.ascent).fold(Self::ASCENT - Self::ROWS_ABOVE_CAPITALS, i32::max);
        let descent = faces.iter().map(|face| face.height - face.ascent).max().unwrap_or(0);
        let mut font = Self::empty(Point::new(0, (ascent + descent).clamp(1, Self::MAX_SIDE)));
        for face in faces {
            for &(character, glyph) in &face.glyphs {
                font.add(character, glyph.lowered(ascent - face.ascent));
            }
        }

        let fixed_advance = faces.first().and_then(|face| face.fixed_advance);
        let built_in = Self::built_in();
        for (&character, &place) in &built_in.places {
            let mut glyph = built_in.glyph_at(place).lowered(ascent - Self::ASCENT);
            if glyph.advance == Self::PITCH.x {
                glyph.advance = fixed_advance.unwrap_or(glyph.advance);
            }
            font.add(character, glyph);
        }
        font.pitch.x = font.glyph('0').advance.max(1);
        font
    }

    /// Returns where a letter's glyph is. White space that the font lacks shows as a space, an accent that is on no
    /// letter is left out, and any other letter that the font lacks shows as a box.
    #[inline]
    pub(super) fn place(&self, letter: char) -> u32 {
        if let Some(&place) = self.ascii.get(letter as usize).filter(|&&place| place > 0) {
            return place;
        }
        if is_invisible(letter) || is_accent(letter) {
            return 0;
        }
        let stand_in = if letter.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
        self.places.get(&letter).or(self.places.get(&stand_in)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn glyph_at(&self, place: u32) -> &Glyph {
        &self.glyphs[place as usize]
    }

    pub(crate) fn glyph(&self, letter: char) -> &Glyph {
        self.glyph_at(self.place(letter))
    }

    /// Whether a letter is shown as it should be.
    pub(crate) fn has(&self, letter: char) -> bool {
        letter.is_whitespace() || is_invisible(letter) || (self.places.contains_key(&letter) && !is_accent(letter))
    }

    /// Returns the width of one row of text, with the gap after its last letter.
    pub(crate) fn width(&self, row: &str) -> i32 {
        letters(row).fold(0, |width, letter| width.saturating_add(self.glyph(letter).advance))
    }
}

/// Turns a row such as `.##..` into bits. It reads from the right, so that the leftmost dot ends up in bit 0.
fn parse_glyph_row(dots: &[u8]) -> u32 {
    dots.iter().rfold(0, |bits, &dot| bits << 1 | u32::from(dot == b'#'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::decomposed;

    fn assert_covers(font: &Font, alphabet: impl Iterator<Item = char>) {
        let unknown = font.glyph('\u{10ffff}');
        let mut seen = BTreeMap::new();
        for letter in alphabet {
            let glyph = font.glyph(letter);
            assert!(font.has(letter) && glyph != unknown && glyph.rows != [0; _], "{letter}");
            assert!(glyph.rows.iter().all(|&row| row < 1 << (glyph.advance - 1)), "{letter} leaves no gap");
            assert_eq!(seen.insert(glyph.rows, letter), None, "{letter} looks like another");
        }
    }

    #[test]
    fn each_alphabet_is_whole_and_no_two_of_its_letters_look_alike() {
        let font = Font::built_in();
        assert_covers(&font, '!'..='~');
        assert_covers(&font, "ĂăÂâĐđÊêÔôƠơƯưÁáÀàÃãÉéÈèÍíÌìÓóÒòÕõÚúÙùÝý".chars().chain('Ạ'..='ỹ'));
        assert_covers(&font, ('Α'..='Ρ').chain('Σ'..='ώ').chain("ΆΈΉΊΌΎΏΐ".chars()));
        assert_covers(&font, ('Ѐ'..='џ').chain("Ґґ".chars()));
        assert_covers(&font, 'ぁ'..='ゖ');
        assert_covers(&font, ('ァ'..='ヺ').chain("ー、。「」".chars()));
        assert!(('¡'..='ž').chain("ȘșȚț„".chars()).all(|letter| font.has(letter)));
        assert_eq!(font.glyph('L').rows[2..9], [1, 1, 1, 1, 1, 1, 0b11111]);
    }

    #[test]
    fn accents_give_the_same_letter_however_they_are_composed() {
        let font = Font::built_in();
        for &letter in font.places.keys().filter(|letter| letter.is_alphabetic()) {
            assert_eq!(Vec::from_iter(letters(&decomposed(&letter.to_string()))), [letter]);
        }
        // Keyboards for Vietnamese put the two accents in either order, and one of them on the letter already.
        for spelling in ["e\u{302}\u{323}", "e\u{323}\u{302}", "ê\u{323}", "ẹ\u{302}"] {
            assert_eq!(String::from_iter(letters(spelling)), "ệ");
        }
        assert_eq!(font.width("e\u{301}か\u{3099}"), 6 + 10);
    }
}
