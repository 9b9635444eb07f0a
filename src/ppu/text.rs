//! Text in the interface layer: how it is laid out, and how one line of it is painted.

use std::fmt::{self, Display, Write};
use std::ops::Range;
use std::sync::Arc;

use super::pixel::paint;
use super::sweep::{MAX_ITEMS, on_line};
use super::{Color, Font};
use crate::math::{Point, is_accent, with_accent};

const MAX_CHARACTERS: usize = 16_384;
const MAX_TEXT_SCALE: i32 = 64;

/// Which point of a row of text is put at the text's place. Each value is how many halves of the row's width lie to the
/// left of that point.
#[derive(Clone, Copy, Debug)]
enum Align {
    Left = 0,
    Center = 1,
    Right = 2,
}

/// A piece of text in a frame. `\n` starts a new row.
#[derive(Clone, Debug)]
pub struct Text {
    at: Point,
    /// Where its rows are in [`Letters::rows`].
    rows: Range<usize>,
    color: Color,
    shadow: Color,
    scale: i32,
    align: Align,
}

/// A letter in a row of text.
#[derive(Clone, Copy)]
struct Letter {
    character: char,
    /// Where its glyph is in the font.
    glyph: u32,
    /// How far it and the next letter are from the start of the row, in pixels of the font.
    left: i32,
    right: i32,
}

fn width_of(row: &[Letter]) -> i32 {
    row.last().map_or(0, |letter| letter.right)
}

/// The part of a text, or of its shadow, that crosses one line of the screen.
struct Stroke<'a> {
    glyphs: &'a [Letter],
    /// Which row of the glyphs it is.
    glyph_row: usize,
    left: i32,
    color: Color,
}

impl Text {
    /// The room that one character of the built-in font takes at scale 1.
    pub const CHARACTER_SIZE: Point = Font::PITCH;

    /// Sets the colour, which is white otherwise.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Adds a shadow below and to the right.
    pub fn shadow(&mut self, color: Color) -> &mut Self {
        self.shadow = color;
        self
    }

    /// Enlarges each pixel of the font, from 1 to 64 times.
    pub fn scale(&mut self, scale: i32) -> &mut Self {
        self.scale = scale.clamp(1, MAX_TEXT_SCALE);
        self
    }

    /// Makes the text's place the middle of its top edge.
    pub fn centered(&mut self) -> &mut Self {
        self.align = Align::Center;
        self
    }

    /// Makes the text's place its top-right corner.
    pub fn right_aligned(&mut self) -> &mut Self {
        self.align = Align::Right;
        self
    }

    pub(super) fn new(at: Point, rows: Range<usize>) -> Self {
        Self { at, rows, color: Color::WHITE, shadow: Color::CLEAR, scale: 1, align: Align::Left }
    }

    /// Returns the lines of the screen that it and its shadow could cross.
    pub(super) fn lines(&self, letters: &Letters) -> Range<i32> {
        let dots_down = self.rows.len() as i32 * letters.font.pitch.y + i32::from(self.shadow.a > 0);
        self.at.y..self.at.y.saturating_add(dots_down * self.scale)
    }

    /// Returns what line `y` has of the text in a colour, when it is moved right and down by `offset`.
    fn stroke<'a>(&self, letters: &'a Letters, y: i32, color: Color, offset: i32) -> Option<Stroke<'a>> {
        let pitch = letters.font.pitch;
        let lines_down = y.checked_sub(self.at.y)?.checked_sub(offset)?;
        if color.a == 0 || lines_down < 0 {
            return None;
        }
        // A dot is one pixel of the font, which covers `scale` pixels of the screen each way.
        let dots_down = lines_down / self.scale;
        let row = letters.rows[self.rows.clone()].get((dots_down / pitch.y) as usize)?;
        let glyphs = &letters.glyphs[row.clone()];
        // The gap after the last character is no part of the width.
        let width = (width_of(glyphs) - 1) * self.scale;
        let left = self.at.x.saturating_add(offset - width * self.align as i32 / 2);
        Some(Stroke { glyphs, glyph_row: (dots_down % pitch.y) as usize, left, color })
    }

    /// The shadow is the same text, painted first and moved right and down by one pixel of the font.
    fn strokes<'a>(&self, letters: &'a Letters, y: i32) -> impl Iterator<Item = Stroke<'a>> {
        [self.stroke(letters, y, self.shadow, self.scale), self.stroke(letters, y, self.color, 0)].into_iter().flatten()
    }

    /// Returns how many pixels of line `y` it is charged for.
    pub(super) fn cost(&self, letters: &Letters, y: i32, width: usize) -> u32 {
        let columns = |stroke: Stroke| stroke.left..stroke.left.saturating_add(width_of(stroke.glyphs) * self.scale);
        self.strokes(letters, y).map(|stroke| on_line(columns(stroke), width).len() as u32).sum()
    }

    /// Paints whatever part of the text crosses line `y` of the screen.
    pub(super) fn draw_line(&self, letters: &Letters, y: i32, line: &mut [u32]) {
        let widest = Font::MAX_SIDE * self.scale;
        for stroke in self.strokes(letters, y) {
            let pixel = stroke.color.pixel();
            // Only the characters that can reach the screen are looked at.
            let left_of = |letter: &Letter| stroke.left.saturating_add(letter.left * self.scale);
            let first = stroke.glyphs.partition_point(|letter| left_of(letter) <= -widest);
            for letter in &stroke.glyphs[first..] {
                let left = left_of(letter);
                if left >= line.len() as i32 {
                    break;
                }
                let mut dots = u64::from(letters.font.glyph_at(letter.glyph).rows[stroke.glyph_row]);
                while dots != 0 {
                    // Paint the lowest run of bits that are set, and then clear it.
                    let start = dots.trailing_zeros();
                    let end = start + (dots >> start).trailing_ones();
                    let columns = left + start as i32 * self.scale..left + end as i32 * self.scale;
                    let columns = on_line(columns, line.len());
                    paint(&mut line[columns], pixel);
                    dots &= u64::MAX << end;
                }
            }
        }
    }
}

/// The characters of all of a frame's texts, as glyphs.
pub(super) struct Letters {
    pub font: Arc<Font>,
    glyphs: Vec<Letter>,
    /// Where each row of each text is in `glyphs`.
    rows: Vec<Range<usize>>,
    /// How many more characters there is room for, counting line breaks.
    room: usize,
}

impl Letters {
    pub(super) fn new(font: Arc<Font>) -> Self {
        let rows = Vec::with_capacity(MAX_CHARACTERS + MAX_ITEMS);
        Self { font, glyphs: Vec::with_capacity(MAX_CHARACTERS), rows, room: MAX_CHARACTERS }
    }

    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.rows.clear();
        self.room = MAX_CHARACTERS;
    }

    /// Adds as much of a text as there is room for. Returns where its rows are, and whether that was all of it.
    pub(super) fn add(&mut self, text: &dyn Display) -> (Range<usize>, bool) {
        let first_row = self.rows.len();
        self.start_row();
        let is_whole = write!(self, "{text}").is_ok();
        (first_row..self.rows.len(), is_whole)
    }

    fn start_row(&mut self) {
        self.rows.push(self.glyphs.len()..self.glyphs.len());
    }

    /// Adds a character to the last row. An accent joins the letter before it.
    fn push(&mut self, mut character: char) {
        let Some(row) = self.rows.last_mut() else { return };
        if is_accent(character)
            && let Some(last) = self.glyphs[row.clone()].last()
            && let Some(both) = with_accent(last.character, character)
        {
            character = both;
            self.glyphs.pop();
            row.end -= 1;
        }
        let left = width_of(&self.glyphs[row.clone()]);
        let glyph = self.font.place(character);
        self.glyphs.push(Letter { character, glyph, left, right: left + self.font.glyph_at(glyph).advance });
        row.end += 1;
    }
}

/// Formatting writes straight into the list of glyphs, so showing a number needs no `String`.
impl Write for Letters {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            if character == '\n' {
                self.start_row();
            } else {
                self.push(character);
            }
        }
        Ok(())
    }
}
