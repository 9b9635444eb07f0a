use crate::math::Point;

/// The rows of a character; bit 0 is its leftmost pixel.
pub(crate) type Glyph = [u16; Font::MAX_PITCH.y as usize];

/// A monospaced pixel font.
///
/// `font.txt` holds the built-in one as blocks: a line of characters six columns apart, then their rows in `#` and `.`.
pub(crate) struct Font {
    /// Sorted by character.
    glyphs: Vec<(char, Glyph)>,
    /// From one character to the next, and from one row of text to the next.
    pub pitch: Point,
}

impl Font {
    /// Of the built-in font.
    pub(crate) const PITCH: Point = Point::new(6, 11);
    pub(crate) const MAX_PITCH: Point = Point::new(16, 16);

    pub(crate) fn new() -> Self {
        let pitch = Self::PITCH.x as usize;
        let mut glyphs = vec![(' ', Glyph::default())];
        let mut lines = include_str!("font.txt").lines().filter(|line| !line.is_empty());
        while let Some(characters) = lines.next() {
            let first = glyphs.len();
            glyphs.extend(characters.chars().step_by(pitch).map(|character| (character, Glyph::default())));
            for (y, row) in lines.by_ref().take(Self::PITCH.y as usize).enumerate() {
                for ((_, glyph), dots) in glyphs[first..].iter_mut().zip(row.as_bytes().chunks(pitch)) {
                    glyph[y] = dots.iter().rfold(0, |bits, &dot| bits << 1 | u16::from(dot == b'#'));
                }
            }
        }
        glyphs.sort_unstable();
        Self { glyphs, pitch: Self::PITCH }
    }

    /// A font of `glyphs`, with the built-in ones for any character that it lacks.
    pub(crate) fn custom(pitch: Point, mut glyphs: Vec<(char, Glyph)>) -> Self {
        // The built-in glyphs have two rows above their capitals, which a lower font has no room for.
        let lift = (Self::PITCH.y - pitch.y).clamp(0, 2) as usize;
        let lifted = |glyph: Glyph| std::array::from_fn(|y| glyph.get(y + lift).copied().unwrap_or(0));
        glyphs.extend(Self::new().glyphs.into_iter().map(|(character, glyph)| (character, lifted(glyph))));
        glyphs.sort_by_key(|&(character, _)| character);
        glyphs.dedup_by_key(|(character, _)| *character);
        Self { glyphs, pitch }
    }

    /// A character that the font lacks shows as a box.
    pub(crate) fn glyph(&self, character: char) -> Glyph {
        let find = |character| self.glyphs.binary_search_by_key(&character, |&(key, _)| key).ok();
        let character = if character.is_whitespace() { ' ' } else { character };
        find(character)
            .or_else(|| find(char::REPLACEMENT_CHARACTER))
            .map_or_else(Glyph::default, |at| self.glyphs[at].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_and_latin_letters_have_glyphs_that_fit_the_pitch() {
        let font = Font::new();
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
