use crate::math::{Point, Rect};
use crate::ppu::{Color, DisplayList, Text};

const INK: Color = Color::hex(0x241a33);
const PAPER: Color = Color::hex(0xfffaf0);
const FADE_TICKS: u32 = 20;
const MAX_CHARACTERS: usize = 4096;

/// What the player is told, over the game's own picture.
#[derive(Default)]
pub(super) struct Overlay {
    message: String,
    pub ticks_left: u32,
}

/// The rows of a text, broken at spaces where it can be to fit `columns`.
fn rows(text: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(move |mut rest| {
        std::iter::from_fn(move || {
            let end = rest
                .char_indices()
                .nth(columns)
                .map_or(rest.len(), |(limit, _)| rest[..limit].rfind(' ').filter(|&space| space > 0).unwrap_or(limit));
            let row = &rest[..end];
            rest = rest[end..].trim_start();
            (end > 0).then_some(row)
        })
    })
}

impl Overlay {
    pub(super) fn announce(&mut self, message: &str, ticks: u32) {
        (self.message, self.ticks_left) = (message.chars().take(MAX_CHARACTERS).collect(), ticks);
    }

    pub(super) fn tick(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    pub(super) fn describe(&self, list: &mut DisplayList, paused: bool) {
        let size = list.size();
        let scale = (size.y / 240).min(size.x / 400).max(1);
        if paused {
            list.fill(Rect::at(Point::ZERO, size), INK.with_alpha(144));
            list.text((size.x / 2, size.y / 3), "Paused").color(PAPER).shadow(INK).scale(2 * scale).centered();
        }
        if self.ticks_left == 0 {
            return;
        }
        let (pitch, margin) = (Text::CHARACTER * scale, 3 * scale);
        let shown = rows(&self.message, ((size.x - 2 * margin) / pitch.x).max(1) as usize)
            .take(((size.y - 2 * margin) / pitch.y) as usize);
        let (count, opacity) = (shown.clone().count() as i32, 255 * self.ticks_left.min(FADE_TICKS) / FADE_TICKS);
        let top = size.y - count * pitch.y - 2 * margin;
        list.fill(Rect::from_edges(0, top, size.x, size.y), INK.with_alpha((opacity * 7 / 8) as u8));
        for (row, number) in shown.zip(0..) {
            let text = list.text((if count > 4 { margin } else { size.x / 2 }, top + margin + number * pitch.y), row);
            text.color(PAPER.with_alpha(opacity as u8)).scale(scale);
            if count <= 4 {
                text.centered();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_break_at_spaces_and_inside_words_that_are_too_long() {
        assert_eq!(rows("an ox ran\néééééééé", 6).collect::<Vec<_>>(), ["an ox", "ran", "éééééé", "éé"]);
    }
}
