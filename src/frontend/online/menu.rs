//! The menu for playing online: its rows, and moving among them. `choices` carries out what is chosen.

use super::super::list::List;
use super::super::options::direction;
use super::keyboard::Keyboard;
use crate::input::{Button, Buttons, Input, Pad};
use crate::math::Point;
use crate::net::{DEFAULT_INPUT_DELAY, MAX_INPUT_DELAY, MAX_NAME_LETTERS};
use crate::ppu::Canvas;
use crate::rom::{Rom, Words};

const MAX_ADDRESS_LETTERS: usize = 260;
const MAX_CODE_LETTERS: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Page {
    #[default]
    Main,
    Join,
    /// Who is in the room. It closes by itself when the game starts.
    Lobby,
    /// The same, when it has been asked for during the game.
    Room,
}

/// What choosing a row does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Choice {
    Host,
    HostRace,
    OpenJoin,
    Join,
    Type(Field),
    Players,
    InputDelay,
    Start,
    TryAgain,
    Leave,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    Address,
    Code,
}

impl Field {
    fn word(self) -> &'static str {
        match self {
            Self::Name => "your_name",
            Self::Address => "address",
            Self::Code => "code",
        }
    }
}

/// A label and a value. One with no choice is only to be read.
pub(super) struct Row {
    pub choice: Option<Choice>,
    pub texts: [String; 2],
}

impl Row {
    pub(super) fn new(choice: impl Into<Option<Choice>>, label: &str, value: impl ToString) -> Self {
        Self { choice: choice.into(), texts: [label.into(), value.to_string()] }
    }
}

#[derive(Default)]
pub(in crate::frontend) struct OnlineMenu {
    pub(super) page: Page,
    pub(super) name: String,
    pub(super) address: String,
    pub(super) code: String,
    /// How many play at this computer. With none, it watches.
    pub(super) players: u8,
    pub(super) input_delay: u8,
    pub(super) heading: String,
    pub(super) rows: Vec<Row>,
    /// It is a choice and not a place, since the lobby's rows come and go.
    cursor: Option<Choice>,
    keyboard: Option<(Field, Keyboard)>,
    held: Buttons,
    list: List,
}

impl OnlineMenu {
    pub(super) fn new(page: Page, name: &str, address: &str) -> Self {
        let name = name.into();
        Self { page, name, address: address.into(), players: 1, input_delay: DEFAULT_INPUT_DELAY, ..Self::default() }
    }

    pub(super) fn lobby() -> Self {
        Self::new(Page::Lobby, "", "")
    }

    pub(super) fn is_lobby(&self) -> bool {
        self.page == Page::Lobby
    }

    fn field(&mut self, field: Field) -> &mut String {
        match field {
            Field::Name => &mut self.name,
            Field::Address => &mut self.address,
            Field::Code => &mut self.code,
        }
    }

    /// Makes the rows of the pages that come before a room.
    pub(super) fn list_settings(&mut self, words: Words) {
        let row = |choice, word, value: &str| Row::new(choice, words.get(word), value);
        let typed =
            |field: Field, text: &str| row(Choice::Type(field), field.word(), if text.is_empty() { "…" } else { text });
        let players = if self.players == 0 { words.get("watching").into() } else { self.players.to_string() };
        self.heading = words.get(if self.page == Page::Join { "join" } else { "online" }).into();
        self.rows = match self.page {
            Page::Join => vec![
                typed(Field::Address, &self.address),
                typed(Field::Code, &self.code),
                row(Choice::Join, "join", ""),
            ],
            _ => vec![
                row(Choice::Host, "host_game", ""),
                row(Choice::HostRace, "host_race", ""),
                row(Choice::OpenJoin, "join", "▶"),
                typed(Field::Name, &self.name),
                row(Choice::Players, "players_here", &format!("◀ {players} ▶")),
                row(Choice::InputDelay, "input_delay", &format!("◀ {} ▶", self.input_delay)),
            ],
        };
        self.rows.push(row(Choice::Back, "back", ""));
    }

    fn choices(&self) -> Vec<Choice> {
        self.rows.iter().filter_map(|row| row.choice).collect()
    }

    fn chosen(&self) -> Option<Choice> {
        let choices = self.choices();
        self.cursor.filter(|cursor| choices.contains(cursor)).or(choices.first().copied())
    }

    /// Types a real key if something is being typed, and says whether it has.
    pub(in crate::frontend) fn take_key(&mut self, key: &str, text: &str) -> bool {
        self.keyboard.as_mut().is_some_and(|(_, keyboard)| keyboard.take_key(key, text))
    }

    /// Moves the cursor to what is at a point of the frame, and returns the button that a click there stands for.
    pub(in crate::frontend) fn point_at(&mut self, at: Point, is_click: bool) -> Option<Button> {
        if let Some((_, keyboard)) = &mut self.keyboard {
            return (keyboard.point_at(at) && is_click).then_some(Button::A);
        }
        let (index, button) = self.list.row_at(at)?;
        let choice = self.rows.get(index)?.choice?;
        // A list that scrolls with its cursor would run away from under the pointer.
        if is_click || self.list.rows_shown() == self.rows.len() {
            self.cursor = Some(choice);
        }
        is_click.then_some(button)
    }

    /// Runs a tick, and returns a choice that is not the menu's own business.
    pub(super) fn update(&mut self, held: Buttons) -> Option<Choice> {
        let pad = Pad::new(held, std::mem::replace(&mut self.held, held));
        if let Some((_, keyboard)) = &mut self.keyboard {
            keyboard.update(pad);
            if let Some((field, keyboard)) = self.keyboard.take_if(|(_, keyboard)| keyboard.is_done) {
                *self.field(field) = keyboard.text.trim().into();
            }
            return None;
        }

        let choices = self.choices();
        let place = choices.iter().position(|&choice| Some(choice) == self.chosen())? as i32;
        let step = direction(pad, Button::Up, Button::Down);
        let chosen = choices[(place + step).rem_euclid(choices.len() as i32) as usize];
        if step != 0 {
            self.cursor = Some(chosen);
        }
        if pad.pressed(Button::B) || pad.pressed(Button::X) {
            return self.choose(Choice::Back);
        }
        let confirms = pad.pressed(Button::A) || pad.pressed(Button::Start);
        let steps = direction(pad, Button::Left, Button::Right) + i32::from(confirms);
        let turned = |value: u8, most: u8| (i32::from(value) + steps).rem_euclid(i32::from(most) + 1) as u8;
        match chosen {
            Choice::Players => self.players = turned(self.players, Input::MAX_PLAYERS as u8),
            Choice::InputDelay => self.input_delay = turned(self.input_delay, MAX_INPUT_DELAY),
            _ if confirms => return self.choose(chosen),
            _ => {}
        }
        None
    }

    fn choose(&mut self, choice: Choice) -> Option<Choice> {
        match choice {
            Choice::OpenJoin => self.turn_to(Page::Join, Choice::Type(Field::Address)),
            Choice::Back if self.page == Page::Join => self.turn_to(Page::Main, Choice::OpenJoin),
            Choice::Type(field) => {
                let max_letters = match field {
                    Field::Name => MAX_NAME_LETTERS,
                    Field::Address => MAX_ADDRESS_LETTERS,
                    Field::Code => MAX_CODE_LETTERS,
                };
                self.cursor = Some(choice);
                self.keyboard = Some((field, Keyboard::new(self.field(field), max_letters)));
            }
            _ => return Some(choice),
        }
        None
    }

    fn turn_to(&mut self, page: Page, cursor: Choice) {
        self.page = page;
        self.cursor = Some(cursor);
    }

    /// Draws the menu on a canvas that has the ROM's font.
    pub(in crate::frontend) fn draw(&mut self, canvas: &mut Canvas, rom: &Rom, words: Words) {
        if let Some((field, keyboard)) = &mut self.keyboard {
            return keyboard.draw(canvas, rom, words, words.get(field.word()));
        }
        let Some(chosen) = self.chosen() else { return };
        let cursor = self.rows.iter().position(|row| row.choice == Some(chosen)).unwrap_or(0);
        let texts = Vec::from_iter(self.rows.iter().map(|row| row.texts.clone()));
        self.list.draw(canvas, rom, &self.heading, &texts, cursor);
    }
}
