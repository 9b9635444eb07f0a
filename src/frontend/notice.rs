//! A message along the bottom of the picture, which the game knows nothing of.

use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Canvas;
use crate::rom::Rom;

const MAX_LETTERS: usize = 4096;
const FADE_TICKS: u32 = 20;
/// A message with more rows than this is set against the left edge, which is easier to read.
const MAX_CENTRED_ROWS: i32 = 3;

#[derive(Default)]
pub(super) struct Notice {
    text: String,
    ticks_left: u32,
    /// How long the last question can still be answered, even if another message has taken its place.
    ticks_to_answer: u32,
}

impl Notice {
    /// Shows a message for some ticks, in place of any other.
    pub(super) fn show(&mut self, text: &str, ticks: u32) {
        self.text = text.chars().take(MAX_LETTERS).collect();
        self.ticks_left = ticks;
    }

    /// Shows a message for about as long as it takes to read.
    pub(super) fn show_briefly(&mut self, text: &str) {
        self.show(text, 2 * TICKS_PER_SECOND + text.len() as u32);
    }

    pub(super) fn is_showing(&self) -> bool {
        self.ticks_left > 0
    }

    /// Shows a question briefly, and says whether it has just been asked, so that this is the answer.
    pub(super) fn confirm(&mut self, question: &str) -> bool {
        if self.ticks_to_answer > 0 {
            self.ticks_to_answer = 0;
            return true;
        }
        self.show_briefly(question);
        self.ticks_to_answer = self.ticks_left;
        false
    }

    pub(super) fn count_down(&mut self, ticks: u32) {
        self.ticks_left = self.ticks_left.saturating_sub(ticks);
        self.ticks_to_answer = self.ticks_to_answer.saturating_sub(ticks);
    }

    /// Draws it on a canvas that has the ROM's font.
    pub(super) fn draw(&self, canvas: &mut Canvas, rom: &Rom) {
        if !self.is_showing() || self.text.is_empty() {
            return;
        }
        let size = canvas.size;
        let pitch = canvas.pitch();
        let margin = 3 * canvas.unit;
        let max_rows = (size.y - 2 * margin) / pitch.y;
        let shown = rom.wrap_text(&self.text, (size.x - 2 * margin) / canvas.unit);
        let shown = shown.filter(|row| !row.is_empty()).take(max_rows as usize);
        let count = shown.clone().count() as i32;

        let opacity = (255 * self.ticks_left.min(FADE_TICKS) / FADE_TICKS) as u8;
        let top = size.y - count * pitch.y - 2 * margin;
        canvas.fill(Rect::from_edges(0, top, size.x, size.y), ink::INK.with_alpha(opacity));
        let mut y = top + margin;
        for row in shown {
            let width = canvas.text_width(row);
            let x = if count > MAX_CENTRED_ROWS { margin } else { (size.x - width) / 2 };
            canvas.text(Point::new(x, y), ink::PAPER.with_alpha(opacity), row);
            y += pitch.y;
        }
    }
}
