//! The words and the picture of the options menu.

use super::{Options, Page, Row};
use crate::frontend::settings::{Scaling, Settings};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Canvas;

const MAX_COLUMNS: i32 = 28;

/// Pads letter their buttons differently, so the four at the right go by where they are.
fn pad_label(button: &str) -> &str {
    match button {
        "a" => "south",
        "b" => "west",
        "x" => "east",
        "y" => "north",
        other => other,
    }
}

fn title(page: Page) -> &'static str {
    match page {
        Page::Main => "Options",
        Page::Keys(0) => "Player 1's keys",
        Page::Keys(_) => "Player 2's keys",
        Page::Pad => "Pad buttons",
    }
}

/// What stands at the left of a row.
fn label(row: Row) -> String {
    let label = match row {
        Row::Correct => "Correct this level",
        Row::Music => "Music",
        Row::Effects => "Effects",
        Row::Fullscreen => "Fullscreen",
        Row::Scaling => "Scaling",
        Row::Crt => "CRT look",
        Row::Flicker => "Sprite flicker",
        Row::Speed => "Game speed",
        Row::Rumble => "Rumble",
        Row::RunAhead => "Run-ahead",
        Row::Open(page) => title(page),
        Row::Bind("a") => "A (jump)",
        Row::Bind("b") => "B (run)",
        Row::Bind("x") => "X (dash)",
        Row::Bind(button) => return button.to_uppercase(),
        Row::Reset => "Reset the controls",
        Row::Back => "Back",
    };
    label.into()
}

impl Options {
    /// What stands at the right of a row.
    fn value(&self, row: Row, settings: &Settings) -> String {
        let switch = |on: bool| String::from(if on { "on" } else { "off" });
        match row {
            Row::Music | Row::Effects if settings.mute => "muted".into(),
            Row::Music => format!("{}%", settings.music),
            Row::Effects => format!("{}%", settings.effects),
            Row::Fullscreen => switch(settings.fullscreen),
            Row::Scaling => match settings.scaling {
                Scaling::Whole => "crisp".into(),
                Scaling::Fit => "fit".into(),
                Scaling::Stretch => "stretch".into(),
            },
            Row::Crt => switch(settings.crt),
            Row::Flicker => switch(settings.flicker),
            Row::Speed => format!("{}%", settings.speed),
            Row::Rumble => switch(settings.rumble),
            Row::RunAhead if settings.run_ahead == 0 => switch(false),
            Row::RunAhead => settings.run_ahead.to_string(),
            Row::Correct | Row::Open(_) => "▶".into(),
            Row::Bind(button) => self.binding(button, settings),
            Row::Reset | Row::Back => String::new(),
        }
    }

    /// Says what presses a button, or counts down the seconds while that is being chosen.
    fn binding(&self, button: &str, settings: &Settings) -> String {
        if self.awaited_button() == Some(button) {
            return format!("press one ({})", self.wait_ticks_left / TICKS_PER_SECOND + 1);
        }
        if let Page::Keys(player) = self.page {
            return settings.describe_keys(player, button);
        }
        pad_label(settings.pad_button_of(button).unwrap_or_default()).into()
    }

    pub(in crate::frontend) fn draw(&mut self, canvas: &mut Canvas, settings: &Settings) {
        let rows = self.rows();
        let pitch = canvas.pitch();
        let unit = canvas.unit;
        let row_height = pitch.y + 2 * unit;
        let columns = (canvas.size.x / pitch.x - 2).min(MAX_COLUMNS);

        // On a small screen the rows scroll, with the cursor in the middle.
        let rows_that_fit = (canvas.size.y / row_height - 2).max(1) as usize;
        let shown = rows.len().min(rows_that_fit);
        let first = self.cursor.saturating_sub(shown / 2).min(rows.len() - shown);

        let title_height = row_height + 4 * unit;
        let size = Point::new(columns * pitch.x, title_height + shown as i32 * row_height);
        let area = Rect::centered_at(canvas.bounds().center(), size);
        canvas.fill(canvas.bounds(), ink::INK.with_alpha(150));
        canvas.fill(area.grown(6 * unit, 4 * unit), ink::INK);
        canvas.outline(area.grown(5 * unit, 3 * unit), ink::PAPER);
        let heading = if self.has_refused { "Menus need that one" } else { title(self.page) };
        canvas.text(area.corner(), ink::GOLD, heading);

        self.drawn_rows.clear();
        let mut y = area.y + title_height;
        for (index, &row) in rows.iter().enumerate().skip(first).take(shown) {
            let is_chosen = index == self.cursor;
            let bar = Rect::new(area.x - 2 * unit, y - unit, area.w + 4 * unit, row_height);
            self.drawn_rows.push((index, bar));
            if is_chosen {
                canvas.fill(bar, ink::GOLD);
            }
            let label = label(row);
            let value = self.value(row, settings);
            let room = (columns as usize).saturating_sub(label.chars().count());
            let end = canvas.text(Point::new(area.x, y), if is_chosen { ink::INK } else { ink::PAPER }, label);
            canvas.text(end, if is_chosen { ink::INK } else { ink::DIM }, format_args!("{value:>room$.room$}"));
            y += row_height;
        }
    }
}
