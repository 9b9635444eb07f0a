//! The options menu. It belongs to the frontend and not to the game, so it is in no snapshot or replay.

mod view;

use std::ops::ControlFlow;

use super::list::List;
use super::settings::{Scaling, Settings};
use super::speed::next_speed;
use crate::input::{Button, Buttons, Input, Pad};
use crate::math::Point;

/// For how many ticks it waits for a key. Someone with only a pad has no other way out.
const WAIT_TICKS: u32 = 240;
const VOLUME_STEP: i32 = 10;
const SCALINGS: [Scaling; 3] = [Scaling::Whole, Scaling::Fit, Scaling::Stretch];
/// Run-ahead is 0, 1 or 2 ticks.
const RUN_AHEAD_CHOICES: i32 = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Main,
    /// The keys of a player, counting from 0.
    Keys(usize),
    Pad,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// Opens the screen for corrections.
    Correct,
    /// Opens the menu for playing online.
    Online,
    Music,
    Effects,
    Fullscreen,
    Scaling,
    Crt,
    Flicker,
    Speed,
    Rumble,
    RunAhead,
    Open(Page),
    /// Chooses what presses the button with this name.
    Bind(&'static str),
    Reset,
    Back,
}

const MAIN_ROWS: [Row; 14] = [
    Row::Music,
    Row::Effects,
    Row::Fullscreen,
    Row::Scaling,
    Row::Crt,
    Row::Flicker,
    Row::Speed,
    Row::Rumble,
    Row::RunAhead,
    Row::Open(Page::Keys(0)),
    Row::Open(Page::Keys(1)),
    Row::Open(Page::Pad),
    Row::Reset,
    Row::Back,
];

/// What the menu is closed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closing {
    Play,
    Correct,
    Online,
}

/// The menu while it is open.
#[derive(Default)]
pub(super) struct Options {
    /// Whether the level behind the menu takes corrections.
    can_correct: bool,
    can_go_online: bool,
    is_online: bool,
    page: Page,
    cursor: usize,
    /// The ticks that are left to press a key or a button in, while one is being bound.
    wait_ticks_left: u32,
    /// Whether the last key or button that was offered could not be taken.
    has_refused: bool,
    /// What was held on the last tick, to tell a new press by.
    held: Buttons,
    list: List,
}

/// Whether a key belongs to the system or is the way back to this menu, and so cannot be a button.
fn is_reserved(key: &str) -> bool {
    let is_modifier = ["Alt", "Meta", "Super"].iter().any(|modifier| key.starts_with(modifier));
    is_modifier || ["Escape", "F1", "F10", "F11"].contains(&key)
}

/// Gives -1, 0 or 1, by which of two opposite buttons has just been pressed.
pub(super) fn direction(pad: Pad, less: Button, more: Button) -> i32 {
    i32::from(pad.pressed(more)) - i32::from(pad.pressed(less))
}

/// Turns the setting of a row by some steps. Confirming is a step too, but goes round where the arrows stop.
fn adjust(settings: &mut Settings, row: Row, steps: i32, confirms: bool) {
    let turn_volume = |percent: u8| {
        if confirms && percent >= 100 { 0 } else { (i32::from(percent) + VOLUME_STEP * steps).clamp(0, 100) as u8 }
    };
    match row {
        Row::Music => {
            settings.music = turn_volume(settings.music);
            settings.mute = false;
        }
        Row::Effects => {
            settings.effects = turn_volume(settings.effects);
            settings.mute = false;
        }
        Row::Scaling => {
            let index = (settings.scaling as i32 + steps).rem_euclid(SCALINGS.len() as i32);
            settings.scaling = SCALINGS[index as usize];
        }
        // The speeds are listed from fast to slow, and Right is to mean faster.
        Row::Speed => settings.speed = next_speed(settings.speed, if confirms { 1 } else { -steps }),
        Row::RunAhead => {
            settings.run_ahead = (i32::from(settings.run_ahead) + steps).rem_euclid(RUN_AHEAD_CHOICES) as u8
        }
        Row::Fullscreen => settings.fullscreen = !settings.fullscreen,
        Row::Crt => settings.crt = !settings.crt,
        Row::Flicker => settings.flicker = !settings.flicker,
        Row::Rumble => settings.rumble = !settings.rumble,
        Row::Correct | Row::Online | Row::Open(_) | Row::Bind(_) | Row::Reset | Row::Back => {}
    }
}

impl Options {
    pub(super) fn new(can_correct: bool, can_go_online: bool, is_online: bool) -> Self {
        Self { can_correct, can_go_online, is_online, ..Self::default() }
    }

    fn main_rows(&self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.can_correct.then_some(Row::Correct).into_iter().chain(MAIN_ROWS));
        if self.is_online {
            rows.retain(|row| !matches!(row, Row::Speed | Row::RunAhead));
        }
        if self.can_go_online || self.is_online {
            rows.insert(rows.len() - 1, Row::Online);
        }
        rows
    }

    fn rows(&self) -> Vec<Row> {
        if self.page == Page::Main {
            return self.main_rows();
        }
        let mut rows: Vec<Row> = Button::NAMES.iter().map(|&(name, _)| Row::Bind(name)).collect();
        rows.push(Row::Back);
        rows
    }

    /// Moves the cursor to the row at a point of the frame, and returns the button that a click there stands for.
    pub(super) fn point_at(&mut self, at: Point, is_click: bool) -> Option<Button> {
        let rows = self.rows();
        let (index, button) = self.list.row_at(at)?;
        // A list that scrolls with its cursor would run away from under the pointer.
        let follows = self.list.rows_shown() == rows.len() && self.wait_ticks_left == 0;
        if is_click || follows {
            self.cursor = index.min(rows.len() - 1);
            self.wait_ticks_left = 0;
        }
        is_click.then_some(button)
    }

    /// The name of the button that is waiting to be bound.
    fn awaited_button(&self) -> Option<&'static str> {
        match self.rows()[self.cursor] {
            Row::Bind(name) if self.wait_ticks_left > 0 => Some(name),
            _ => None,
        }
    }

    /// Binds a key if one is being waited for, and says whether one was.
    pub(super) fn take_key(&mut self, settings: &mut Settings, key: &str) -> bool {
        let Page::Keys(player) = self.page else { return false };
        let Some(button) = self.awaited_button() else { return false };
        self.has_refused = key != "Escape" && (is_reserved(key) || !settings.bind_key(player, button, key));
        self.wait_ticks_left = 0;
        true
    }

    /// Binds a pad's button if one is being waited for, and says whether one was.
    pub(super) fn take_pad_button(&mut self, settings: &mut Settings, pad_button: &str) -> bool {
        let Page::Pad = self.page else { return false };
        let Some(button) = self.awaited_button() else { return false };
        self.has_refused = !settings.bind_pad(button, pad_button);
        self.wait_ticks_left = 0;
        true
    }

    /// Runs a tick of the menu, which any player may steer. It breaks when the menu is closed.
    pub(super) fn update(&mut self, settings: &mut Settings, input: Input) -> ControlFlow<Closing> {
        let held = input.anybody();
        let pad = Pad::new(held, self.held);
        self.held = held;
        if self.wait_ticks_left > 0 {
            self.wait_ticks_left -= 1;
            return ControlFlow::Continue(());
        }

        self.has_refused &= held == Buttons::NONE;
        let rows = self.rows();
        let moved = self.cursor as i32 + direction(pad, Button::Up, Button::Down);
        self.cursor = moved.rem_euclid(rows.len() as i32) as usize;
        if pad.pressed(Button::B) || pad.pressed(Button::X) {
            return self.go_back();
        }

        let confirms = pad.pressed(Button::A) || pad.pressed(Button::Start);
        let steps = direction(pad, Button::Left, Button::Right) + i32::from(confirms);
        match rows[self.cursor] {
            Row::Correct if confirms => return ControlFlow::Break(Closing::Correct),
            Row::Online if confirms => return ControlFlow::Break(Closing::Online),
            Row::Back if confirms => return self.go_back(),
            Row::Open(page) if confirms => {
                self.page = page;
                self.cursor = 0;
            }
            Row::Bind(_) if confirms => self.wait_ticks_left = WAIT_TICKS,
            Row::Reset if confirms => settings.reset_controls(),
            row if steps != 0 => adjust(settings, row, steps, confirms),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    /// Returns to the main page, at the row that led away from it. From the main page, it closes the menu.
    fn go_back(&mut self) -> ControlFlow<Closing> {
        let Some(way_in) = self.main_rows().iter().position(|&row| row == Row::Open(self.page)) else {
            return ControlFlow::Break(Closing::Play);
        };
        self.page = Page::Main;
        self.cursor = way_in;
        ControlFlow::Continue(())
    }
}
