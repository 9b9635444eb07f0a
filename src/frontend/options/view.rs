//! The words and the picture of the options menu.

use super::{DrawnRow, Options, Page, Row};
use crate::frontend::settings::{Scaling, Settings};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Canvas;
use crate::rom::{Rom, Words};

/// The menu is at least this many characters wide, if the screen is.
const COLUMNS: i32 = 28;

/// Pads letter their buttons differently, so the four at the right go by where they are.
fn pad_label(button: &str, words: Words) -> String {
    let key = match button {
        "a" => "pad_south",
        "b" => "pad_west",
        "x" => "pad_east",
        "y" => "pad_north",
        "up" | "down" | "left" | "right" => &format!("pad_{button}"),
        other => other,
    };
    if key.starts_with("pad_") { words.get(key).into() } else { key.into() }
}

fn title_key(page: Page) -> &'static str {
    match page {
        Page::Main => "options",
        Page::Keys(0) => "keys_1",
        Page::Keys(_) => "keys_2",
        Page::Pad => "pad",
    }
}

/// What stands at the left of a row.
fn label(row: Row, words: Words) -> String {
    let key = match row {
        Row::Correct => "correct",
        Row::Music => "music",
        Row::Effects => "effects",
        Row::Fullscreen => "fullscreen",
        Row::Scaling => "scaling",
        Row::Crt => "crt",
        Row::Flicker => "flicker",
        Row::Speed => "speed",
        Row::Rumble => "rumble",
        Row::RunAhead => "run_ahead",
        Row::Open(page) => title_key(page),
        Row::Bind(button) => &format!("button_{button}"),
        Row::Reset => "reset",
        Row::Back => "back",
    };
    words.get(key).into()
}

impl Options {
    /// What stands at the right of a row.
    fn value(&self, row: Row, settings: &Settings, words: Words) -> String {
        let word = |key: &str| words.get(key).to_owned();
        let switch = |on: bool| word(if on { "on" } else { "off" });
        match row {
            Row::Music | Row::Effects if settings.mute => word("muted"),
            Row::Music => format!("◀{:>4}% ▶", settings.music),
            Row::Effects => format!("◀{:>4}% ▶", settings.effects),
            Row::Fullscreen => switch(settings.fullscreen),
            Row::Scaling => word(match settings.scaling {
                Scaling::Whole => "crisp",
                Scaling::Fit => "fit",
                Scaling::Stretch => "stretch",
            }),
            Row::Crt => switch(settings.crt),
            Row::Flicker => switch(settings.flicker),
            Row::Speed => format!("{}%", settings.speed),
            Row::Rumble => switch(settings.rumble),
            Row::RunAhead if settings.run_ahead == 0 => switch(false),
            Row::RunAhead => settings.run_ahead.to_string(),
            Row::Correct | Row::Open(_) => "▶".into(),
            Row::Bind(button) => self.binding(button, settings, words),
            Row::Reset | Row::Back => String::new(),
        }
    }

    /// Says what presses a button, or counts down the seconds while that is being chosen.
    fn binding(&self, button: &str, settings: &Settings, words: Words) -> String {
        if self.awaited_button() == Some(button) {
            return format!("{} ({})", words.get("press_one"), self.wait_ticks_left / TICKS_PER_SECOND + 1);
        }
        if let Page::Keys(player) = self.page {
            return settings.describe_keys(player, button, words);
        }
        pad_label(settings.pad_button_of(button).unwrap_or_default(), words)
    }

    /// Draws the menu on a canvas that has the ROM's font.
    pub(in crate::frontend) fn draw(&mut self, canvas: &mut Canvas, settings: &Settings, rom: &Rom, words: Words) {
        let rows = self.rows();
        let pitch = canvas.pitch();
        let unit = canvas.unit;
        let row_height = pitch.y + 2 * unit;
        let texts: Vec<[String; 2]> =
            rows.iter().map(|&row| [label(row, words), self.value(row, settings, words)]).collect();
        let widest =
            texts.iter().map(|[label, value]| canvas.text_width(label) + pitch.x + canvas.text_width(value)).max();
        let width = widest.unwrap_or(0).max(COLUMNS * pitch.x).min((canvas.size.x / pitch.x - 2) * pitch.x);

        // On a small screen the rows scroll, with the cursor in the middle.
        let rows_that_fit = (canvas.size.y / row_height - 2).max(1) as usize;
        let shown = rows.len().min(rows_that_fit);
        let first = self.cursor.saturating_sub(shown / 2).min(rows.len() - shown);

        let title_height = row_height + 4 * unit;
        let area =
            Rect::centered_at(canvas.bounds().center(), Point::new(width, title_height + shown as i32 * row_height));
        canvas.fill(canvas.bounds(), ink::INK.with_alpha(150));
        canvas.fill(area.grown(6 * unit, 4 * unit), ink::INK);
        canvas.outline(area.grown(5 * unit, 3 * unit), ink::PAPER);
        let arrows = [(first > 0, "▲"), (first + shown < rows.len(), "▼")]
            .map(|(is_shown, arrow)| if is_shown { arrow } else { "" })
            .concat();
        let arrows_width = canvas.text_width(&arrows);
        canvas.text(Point::new(area.right() - arrows_width, area.y), ink::DIM, arrows);
        let heading = words.get(if self.has_refused { "needed" } else { title_key(self.page) });
        canvas.text(area.corner(), ink::GOLD, rom.shortened(heading, (width - arrows_width) / unit));

        self.drawn_rows.clear();
        let mut y = area.y + title_height;
        for (index, [label, value]) in texts.iter().enumerate().skip(first).take(shown) {
            let is_chosen = index == self.cursor;
            let bar = Rect::new(area.x - 2 * unit, y - unit, area.w + 4 * unit, row_height);
            if is_chosen {
                canvas.fill(bar, ink::GOLD);
            }
            // If both do not fit, the value keeps up to half of the row.
            let value_room = (width - canvas.text_width(label) - pitch.x).max(width / 2);
            let value = rom.shortened(value, value_room / unit).to_string();
            let value_width = canvas.text_width(&value);
            let label = rom.shortened(label, (width - value_width) / unit);
            canvas.text(Point::new(area.x, y), if is_chosen { ink::INK } else { ink::PAPER }, label);
            canvas.text(Point::new(area.right() - value_width, y), if is_chosen { ink::INK } else { ink::DIM }, &value);

            let half = if value.starts_with('◀') { value_width / 2 + pitch.x } else { 0 };
            let middle = area.right() - value_width / 2;
            let less = Rect { x: middle - half, w: half, ..bar };
            self.drawn_rows.push(DrawnRow { index, bar, less, more: less.moved(half, 0) });
            y += row_height;
        }
    }
}
