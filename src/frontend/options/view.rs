//! The words and the picture of the options menu.

use super::{Options, Page, Row};
use crate::frontend::settings::{Scaling, Settings};
use crate::pace::TICKS_PER_SECOND;
use crate::ppu::Canvas;
use crate::rom::{Rom, Words};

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
        Row::Online => "online",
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
            Row::Correct | Row::Online | Row::Open(_) => "▶".into(),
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
        let texts = Vec::from_iter(rows.iter().map(|&row| [label(row, words), self.value(row, settings, words)]));
        let heading = words.get(if self.has_refused { "needed" } else { title_key(self.page) });
        self.list.draw(canvas, rom, heading, &texts, self.cursor);
    }
}
