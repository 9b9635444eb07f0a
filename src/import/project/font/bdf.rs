//! Reads and writes BDF, the text format of bitmap fonts.
//!
//! A file is a list of lines that each start with a keyword. Places are measured from the baseline, upwards.

use super::{FontError, MAX_GLYPHS};
use crate::math::Rect;
use crate::ppu::{Face, Font, Glyph};

pub(super) const SIGNATURE: &str = "STARTFONT";
/// No number in a font of a usable size is further from 0 than this, apart from the codes of its characters.
const MAX_MEASURE: i32 = 4096;

/// Reads the numbers that follow a keyword.
fn numbers<const N: usize>(rest: &str, line: usize) -> Result<[i32; N], FontError> {
    let mut words = rest.split_whitespace();
    let mut numbers = [0; N];
    for number in &mut numbers {
        let read = words.next().and_then(|word| word.parse::<i32>().ok());
        *number = read.filter(|number| (-MAX_MEASURE..=MAX_MEASURE).contains(number)).ok_or(FontError::Line(line))?;
    }
    Ok(numbers)
}

/// Returns a row of hexadecimal digits as bits, with the leftmost pixel in the lowest.
fn parse_row(digits: &str, bounds: Rect) -> Option<u32> {
    let mut row = 0;
    for (digit, place) in digits.chars().zip(0..bounds.w) {
        let nibble = digit.to_digit(16)?;
        for bit in 0..4 {
            // A letter that reaches to the left of its origin is moved right.
            let x = 4 * place + bit;
            let column = x + bounds.x.max(0);
            if nibble & (8 >> bit) != 0 && x < bounds.w && column < Font::MAX_SIDE {
                row |= 1 << column;
            }
        }
    }
    Some(row)
}

pub(super) fn read(text: &str) -> Result<Face, FontError> {
    let mut face = Face { glyphs: Vec::new(), height: 0, ascent: 0, fixed_advance: None };
    let mut descent = 0;
    let mut character = None;
    let mut advance = 0;
    let mut bounds = Rect::default();
    let mut registry = "";
    let mut lines = text.lines().map(str::trim).zip(1..);
    while let Some((line, number)) = lines.next() {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match keyword {
            // The box round all letters comes first, and stands in for the next two if the file lacks them.
            "FONTBOUNDINGBOX" => {
                let [_, height, _, bottom] = numbers(rest, number)?;
                face.ascent = height + bottom;
                descent = -bottom;
            }
            "FONT_ASCENT" => [face.ascent] = numbers(rest, number)?,
            "FONT_DESCENT" => [descent] = numbers(rest, number)?,
            "CHARSET_REGISTRY" => registry = rest.trim().trim_matches('"'),
            "CHARSET_ENCODING" => check_encoding(registry, rest.trim().trim_matches('"'))?,
            "ENCODING" => {
                let code = rest.split_whitespace().next().and_then(|code| code.parse::<i64>().ok());
                character = u32::try_from(code.ok_or(FontError::Line(number))?).ok().and_then(char::from_u32);
            }
            "DWIDTH" => [advance] = numbers(rest, number)?,
            "BBX" => {
                let [width, height, left, bottom] = numbers(rest, number)?;
                bounds = Rect::new(left, face.ascent - bottom - height, width, height);
            }
            "BITMAP" => {
                let mut glyph = Glyph { advance: advance.clamp(0, 2 * Font::MAX_SIDE), ..Glyph::default() };
                for y in bounds.y..bounds.bottom() {
                    let (digits, number) = lines.next().ok_or(FontError::Line(number))?;
                    let row = parse_row(digits, bounds).ok_or(FontError::Line(number))?;
                    if let Some(slot) = usize::try_from(y).ok().and_then(|y| glyph.rows.get_mut(y)) {
                        *slot = row;
                    }
                }
                face.glyphs.extend(character.take().map(|character| (character, glyph)));
            }
            _ => {}
        }
        if face.glyphs.len() > MAX_GLYPHS {
            return Err(FontError::TooMany);
        }
    }
    face.height = face.ascent + descent;
    match face.height {
        _ if face.glyphs.is_empty() => Err(FontError::Empty),
        1..=Font::MAX_SIDE if (0..=face.height).contains(&face.ascent) => Ok(face),
        height => Err(FontError::TooHigh(height)),
    }
}

/// Refuses the older character sets whose codes would be taken for quite other letters.
fn check_encoding(registry: &str, encoding: &str) -> Result<(), FontError> {
    let name = registry.to_ascii_uppercase();
    let is_national = ["JISX", "GB", "KSC", "KSX", "BIG5", "KOI8", "CNS"].iter().any(|prefix| name.starts_with(prefix));
    if is_national || (name == "ISO8859" && encoding != "1") {
        return Err(FontError::Encoding(format!("{registry:.20}-{encoding:.20}")));
    }
    Ok(())
}

/// Writes a face so that [`read`] gives it back.
#[cfg(all_formats)]
pub(crate) fn write(face: &Face) -> String {
    let Face { glyphs, height, ascent, .. } = face;
    let descent = height - ascent;
    let mut text = format!("{SIGNATURE} 2.1\nFONT_ASCENT {ascent}\nFONT_DESCENT {descent}\nCHARS {}\n", glyphs.len());
    for (character, glyph) in glyphs {
        let width = glyph.rows.iter().map(|row| u32::BITS - row.leading_zeros()).max().unwrap_or(0);
        let code = u32::from(*character);
        text += &format!(
            "STARTCHAR {code}\nENCODING {code}\nDWIDTH {} 0\nBBX {width} {height} 0 {}\nBITMAP\n",
            glyph.advance, -descent
        );
        for row in &glyph.rows[..*height as usize] {
            text += &format!("{:08X}", row.reverse_bits())[..2 * width.div_ceil(8).max(1) as usize];
            text.push('\n');
        }
        text += "ENDCHAR\n";
    }
    text + "ENDFONT\n"
}
