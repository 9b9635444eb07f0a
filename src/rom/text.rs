//! Measures text in the game's font, and breaks it into rows. Nothing here allocates.

use std::fmt::{self, Display};

use unicode_linebreak::linebreaks;

use super::Rom;
use crate::input::{MAX_LABEL_LETTERS, placeholder};
use crate::math::{is_accent, letters};

const ELLIPSIS: &str = "…";
/// Whether a row may end at a place depends on no more than this many bytes after it.
const LOOK_AHEAD_BYTES: usize = 16;

impl Rom {
    /// The room that a digit takes in the game's font, and the height of a row of text.
    #[doc(hidden)]
    pub fn character_size(&self) -> crate::math::Point {
        self.contents.font.pitch
    }

    /// The width of a text's longest row in the game's font, in pixels at scale 1.
    pub fn text_width(&self, text: &str) -> i32 {
        text.lines().map(|row| self.fitting_start(row, i32::MAX).1).max().unwrap_or(0)
    }

    /// Breaks a text into rows of at most `width` pixels at scale 1.
    ///
    /// Rows end where Unicode allows: after a space or a hyphen, and between Chinese or Japanese characters unless that
    /// would part one from its punctuation. A word that is too long for a row is broken where the row ends.
    ///
    /// ```
    /// let rom = tilebeam::starter_rom();
    /// let rows: Vec<_> = rom.wrap_text("One small step", rom.text_width("One small")).collect();
    /// assert_eq!(rows, ["One small", "step"]);
    /// ```
    pub fn wrap_text<'a>(&'a self, text: &'a str, width: i32) -> impl Iterator<Item = &'a str> + Clone {
        text.lines().flat_map(move |line| {
            let mut rest = Some(line);
            std::iter::from_fn(move || {
                let (row, after) = rest?.split_at(self.row_length(rest?, width));
                rest = Some(after.trim_start_matches(' ')).filter(|after| !after.is_empty());
                Some(row.trim_end_matches(' '))
            })
        })
    }

    /// Displays one row of at most `width` pixels: all of a text, or else its start and an ellipsis.
    #[doc(hidden)]
    pub fn shortened<'a>(&self, text: &'a str, width: i32) -> impl Display + use<'a> {
        let row = text.lines().next().unwrap_or_default();
        let (start, end) = if self.fitting_start(row, width).0 == text.len() {
            (text, "")
        } else {
            (&row[..self.fitting_start(row, width - self.text_width(ELLIPSIS)).0], ELLIPSIS)
        };
        fmt::from_fn(move |f| write!(f, "{start}{end}"))
    }

    /// Displays a text in at most `max_rows` rows of a width. If it has more, the last ends in an ellipsis.
    pub(crate) fn wrapped<'a>(&'a self, text: &'a str, width: i32, max_rows: usize) -> impl Display {
        fmt::from_fn(move |f| {
            let mut rows = self.wrap_text(text, width).enumerate().take(max_rows.saturating_add(1)).peekable();
            while let Some((number, row)) = rows.next() {
                if number > 0 {
                    f.write_str("\n")?;
                }
                if number + 1 >= max_rows && rows.peek().is_some() {
                    let (kept, _) = self.fitting_start(row, width - self.text_width(ELLIPSIS));
                    return write!(f, "{}{ELLIPSIS}", &row[..kept]);
                }
                f.write_str(row)?;
            }
            Ok(())
        })
    }

    /// Returns the bytes and the pixels of as much of a row as fits in a width.
    fn fitting_start(&self, row: &str, width: i32) -> (usize, i32) {
        let font = &self.contents.font;
        let mut end = 0;
        let mut used: i32 = 0;
        while let Some(letter) = letters(&row[end..]).next() {
            let rest = &row[end..];
            let (bytes, advance) = match placeholder(rest).filter(|_| self.rules().names_keys_in_text()) {
                Some((_, bytes)) => (bytes, MAX_LABEL_LETTERS as i32 * font.pitch.x),
                None => (first_letter_bytes(rest), font.glyph(letter).advance),
            };
            if used.saturating_add(advance) > width {
                break;
            }
            end += bytes;
            used = used.saturating_add(advance);
        }
        (end, used)
    }

    /// Returns how many bytes of a line go into its first row. That is never 0, unless the line is empty.
    fn row_length(&self, line: &str, width: i32) -> usize {
        let (fitting, _) = self.fitting_start(line, width);
        // Spaces at the end of a row take no room.
        let limit = line.len() - line[fitting..].trim_start_matches(' ').len();
        if limit == line.len() {
            return limit;
        }
        let near = &line[..line.floor_char_boundary(limit + LOOK_AHEAD_BYTES)];
        let last_break = linebreaks(near).map(|(at, _)| at).take_while(|&at| at <= limit).last();
        last_break.unwrap_or(fitting.max(first_letter_bytes(line)))
    }
}

/// Returns the length of a text's first character with the accents after it.
fn first_letter_bytes(text: &str) -> usize {
    let next_letter = text.char_indices().skip(1).find(|&(_, character)| !is_accent(character));
    next_letter.map_or(text.len(), |(at, _)| at)
}

/// Returns the parts of a text that empty lines set apart, without the space around them.
pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text.trim_start();
    std::iter::from_fn(move || {
        let length = rest.split_inclusive('\n').take_while(|line| !line.trim().is_empty()).map(str::len).sum();
        let (paragraph, after) = rest.split_at(length);
        rest = after.trim_start();
        (length > 0).then(|| paragraph.trim_end())
    })
}
