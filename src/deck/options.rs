//! The options menu. It is the host's, not the game's, so it is in no snapshot or replay.

use super::settings::{Scaling, Settings};
use crate::input::{Button, Pad};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

/// For how many ticks it waits for a key. Someone with only a pad has no other way out.
const WAIT_TICKS: u32 = 240;
const SPEEDS: [u8; 4] = [100, 75, 50, 25];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Main,
    Keys(usize),
    Pad,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Music,
    Effects,
    Fullscreen,
    Scaling,
    Flicker,
    Speed,
    Rumble,
    RunAhead,
    Open(Page),
    Bind(&'static str),
    Reset,
    Back,
}

pub(super) struct Options {
    page: Page,
    cursor: usize,
    /// Ticks left to press something in.
    waiting: u32,
}

pub(super) fn next_speed(speed: u8, by: i32) -> u8 {
    SPEEDS[(SPEEDS.iter().position(|&known| known == speed).unwrap_or(0) as i32 + by).rem_euclid(4) as usize]
}

fn key_name(key: &str) -> &str {
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key)
}

fn button_name(name: &str) -> String {
    let usual = [("a", " (jump)"), ("b", " (run)"), ("x", " (dash)")].into_iter().find(|(own, _)| *own == name);
    name.to_uppercase() + usual.map_or("", |(_, job)| job)
}

/// Pads letter their buttons differently, so the four at the right go by where they are.
fn pad_name(button: &str) -> &str {
    [("a", "south"), ("b", "west"), ("x", "east"), ("y", "north")]
        .iter()
        .find(|(own, _)| *own == button)
        .map_or(button, |(_, place)| place)
}

impl Options {
    pub(super) const OPEN: Self = Self { page: Page::Main, cursor: 0, waiting: 0 };

    fn rows(&self) -> Vec<Row> {
        use Row::{Back, Bind, Effects, Flicker, Fullscreen, Music, Open, Reset, Rumble, RunAhead, Speed};
        let pages = [Page::Keys(0), Page::Keys(1), Page::Pad].map(Open);
        match self.page {
            Page::Main => [Music, Effects, Fullscreen, Row::Scaling, Flicker, Speed, Rumble, RunAhead]
                .into_iter()
                .chain(pages)
                .chain([Reset, Back])
                .collect(),
            _ => Button::NAMES.iter().map(|&(name, _)| Bind(name)).chain([Back]).collect(),
        }
    }

    fn awaited(&self) -> Option<&'static str> {
        (self.waiting > 0).then(|| Button::NAMES[self.cursor].0)
    }

    /// Says whether the key was being waited for.
    pub(super) fn take_key(&mut self, settings: &mut Settings, key: &str) -> bool {
        let (Some(name), Page::Keys(player)) = (self.awaited(), self.page) else { return false };
        // These belong to the system, or are the way back here.
        if !["Escape", "F1", "F10", "F11"].contains(&key)
            && !["Alt", "Meta", "Super"].iter().any(|own| key.starts_with(own))
        {
            settings.bind_key(player, name, key);
        }
        self.waiting = 0;
        true
    }

    /// The same for a pad's button, by its own name.
    pub(super) fn take_pad_button(&mut self, settings: &mut Settings, real: &str) -> bool {
        let Some(name) = self.awaited().filter(|_| self.page == Page::Pad) else { return false };
        settings.bind_pad(name, real);
        self.waiting = 0;
        true
    }

    /// Runs a tick, and says whether it is still open.
    pub(super) fn update(&mut self, settings: &mut Settings, pad: Pad) -> bool {
        if self.waiting > 0 {
            self.waiting -= 1;
            return true;
        }
        let (rows, step) = (self.rows(), |less, more| i32::from(pad.pressed(more)) - i32::from(pad.pressed(less)));
        self.cursor = (self.cursor as i32 + step(Button::Up, Button::Down)).rem_euclid(rows.len() as i32) as usize;
        let (yes, no) =
            (pad.pressed(Button::A) || pad.pressed(Button::Start), pad.pressed(Button::B) || pad.pressed(Button::X));
        let by = step(Button::Left, Button::Right) + i32::from(yes);
        let volume =
            |percent: u8| if yes && percent >= 100 { 0 } else { (i32::from(percent) + 10 * by).clamp(0, 100) as u8 };
        match if no { Row::Back } else { rows[self.cursor] } {
            Row::Back if (yes || no) && self.page == Page::Main => return false,
            Row::Back if yes || no => {
                let left = std::mem::replace(&mut self.page, Page::Main);
                self.cursor = self.rows().iter().position(|&row| row == Row::Open(left)).unwrap_or(0);
            }
            Row::Open(page) if yes => (self.page, self.cursor) = (page, 0),
            Row::Bind(_) if yes => self.waiting = WAIT_TICKS,
            Row::Reset if yes => settings.reset_controls(),
            _ if by == 0 => {}
            Row::Music => (settings.music, settings.mute) = (volume(settings.music), false),
            Row::Effects => (settings.effects, settings.mute) = (volume(settings.effects), false),
            Row::Fullscreen => settings.fullscreen ^= true,
            Row::Scaling => {
                settings.scaling = [Scaling::Whole, Scaling::Fit, Scaling::Stretch]
                    [(settings.scaling as i32 + by).rem_euclid(3) as usize]
            }
            Row::Flicker => settings.flicker ^= true,
            Row::Speed => settings.speed = next_speed(settings.speed, if yes { 1 } else { -by }),
            Row::Rumble => settings.rumble ^= true,
            Row::RunAhead => settings.run_ahead = (i32::from(settings.run_ahead) + by).rem_euclid(3) as u8,
            _ => {}
        }
        true
    }

    fn describe(&self, row: Row, settings: &Settings) -> (String, String) {
        let switch = |on: bool| if on { "on" } else { "off" }.to_owned();
        let volume = |percent: u8| if settings.mute { "muted".into() } else { format!("{percent}%") };
        let (name, value) = match (row, self.page) {
            (Row::Music, _) => ("Music", volume(settings.music)),
            (Row::Effects, _) => ("Effects", volume(settings.effects)),
            (Row::Fullscreen, _) => ("Fullscreen", switch(settings.fullscreen)),
            (Row::Scaling, _) => ("Scaling", ["crisp", "fit", "stretch"][settings.scaling as usize].into()),
            (Row::Flicker, _) => ("Sprite flicker", switch(settings.flicker)),
            (Row::Speed, _) => ("Game speed", format!("{}%", settings.speed)),
            (Row::Rumble, _) => ("Rumble", switch(settings.rumble)),
            (Row::RunAhead, _) => {
                ("Run-ahead", if settings.run_ahead == 0 { switch(false) } else { settings.run_ahead.to_string() })
            }
            (Row::Open(page), _) => (Self::title(page), "▶".into()),
            (Row::Bind(name), _) if self.awaited() == Some(name) => {
                return (button_name(name), format!("press one ({})", self.waiting / 60 + 1));
            }
            (Row::Bind(name), Page::Keys(player)) => {
                return (
                    button_name(name),
                    settings.keys_of(player, name).map(key_name).collect::<Vec<_>>().join(", "),
                );
            }
            (Row::Bind(name), _) => {
                return (button_name(name), pad_name(settings.pad_button_of(name).unwrap_or_default()).into());
            }
            (Row::Reset, _) => ("Reset the controls", String::new()),
            (Row::Back, _) => ("Back", String::new()),
        };
        (name.into(), value)
    }

    fn title(page: Page) -> &'static str {
        match page {
            Page::Main => "Options",
            Page::Keys(0) => "Player 1's keys",
            Page::Keys(_) => "Player 2's keys",
            Page::Pad => "Pad buttons",
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, settings: &Settings) {
        let (rows, pitch, unit) = (self.rows(), canvas.pitch(), canvas.unit);
        let (height, columns) = (pitch.y + 2 * unit, (canvas.size.x / pitch.x - 2).min(28));
        let shown = rows.len().min((canvas.size.y / height - 2).max(1) as usize);
        let first = self.cursor.saturating_sub(shown / 2).min(rows.len() - shown);
        let area = Rect::centered_at(
            canvas.bounds().center(),
            Point::new(columns * pitch.x, (shown as i32 + 1) * height + 4 * unit),
        );
        canvas.fill(canvas.bounds(), ink::INK.with_alpha(150));
        canvas.fill(area.grown(6 * unit, 4 * unit), ink::INK);
        canvas.outline(area.grown(5 * unit, 3 * unit), ink::PAPER);
        canvas.text(area.corner(), ink::GOLD, Self::title(self.page));
        for (index, &row) in rows.iter().enumerate().skip(first).take(shown) {
            let ((name, value), y) =
                (self.describe(row, settings), area.y + (1 + (index - first) as i32) * height + 4 * unit);
            let (plain, strong) = if index == self.cursor { (ink::INK, ink::INK) } else { (ink::DIM, ink::PAPER) };
            if index == self.cursor {
                canvas.fill(Rect::new(area.x - 2 * unit, y - unit, area.w + 4 * unit, height), ink::GOLD);
            }
            let room = (columns as usize).saturating_sub(name.chars().count());
            let end = canvas.text(Point::new(area.x, y), strong, name);
            canvas.text(end, plain, format_args!("{value:>room$.room$}"));
        }
    }
}
