//! A keyboard on the screen, on which a name, an address or a code is typed with a pad or a finger. Real keys work too.

use super::super::options::direction;
use crate::input::{Button, Pad};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;
use crate::rom::{Rom, Words};

const LETTERS: &[u8; 40] = b"1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ.:-_";
const COLUMNS: i32 = 10;
/// Under the rows of letters is one with two wide keys, which erase and finish.
const LAST_ROW: i32 = LETTERS.len() as i32 / COLUMNS;
const WIDE_KEY_COLUMNS: i32 = COLUMNS / 2;

pub(super) struct Keyboard {
    pub text: String,
    max_letters: usize,
    pub is_done: bool,
    /// The column and the row of the key that is highlighted.
    cursor: Point,
    /// Where the first key was last drawn.
    first_key: Rect,
}

impl Keyboard {
    pub(super) fn new(text: &str, max_letters: usize) -> Self {
        Self { text: text.into(), max_letters, is_done: false, cursor: Point::ZERO, first_key: Rect::default() }
    }

    fn write(&mut self, letter: char) {
        if self.text.chars().count() < self.max_letters {
            self.text.push(letter);
        }
    }

    /// Takes in a real key, and says whether it has a use here.
    pub(super) fn take_key(&mut self, key: &str, text: &str) -> bool {
        match (key, text.chars().next().filter(|letter| !letter.is_control())) {
            ("Enter" | "NumpadEnter" | "Escape", _) => self.is_done = true,
            ("Backspace", _) => drop(self.text.pop()),
            (_, Some(letter)) => self.write(letter),
            (_, None) => return false,
        }
        true
    }

    /// Moves the cursor to the key at a point of the frame, and says whether there is one.
    pub(super) fn point_at(&mut self, at: Point) -> bool {
        if self.first_key.is_empty() {
            return false;
        }
        let key = (at - self.first_key.corner()).cell(self.first_key.size());
        let is_key = Rect::new(0, 0, COLUMNS, LAST_ROW + 1).contains(key);
        if is_key {
            self.cursor = key;
        }
        is_key
    }

    pub(super) fn update(&mut self, pad: Pad) {
        let step = if self.cursor.y == LAST_ROW { WIDE_KEY_COLUMNS } else { 1 };
        self.cursor.x = (self.cursor.x + step * direction(pad, Button::Left, Button::Right)).rem_euclid(COLUMNS);
        self.cursor.y = (self.cursor.y + direction(pad, Button::Up, Button::Down)).rem_euclid(LAST_ROW + 1);
        let letter = LETTERS.get((self.cursor.y * COLUMNS + self.cursor.x) as usize);
        let is_on_erase = letter.is_none() && self.cursor.x < WIDE_KEY_COLUMNS;
        if pad.pressed(Button::B) || (pad.pressed(Button::A) && is_on_erase) {
            self.text.pop();
        } else if let Some(&letter) = letter.filter(|_| pad.pressed(Button::A)) {
            self.write(letter.into());
        } else {
            self.is_done |= pad.pressed(Button::A) || pad.pressed(Button::Start);
        }
    }

    /// Draws it on a canvas that has the ROM's font.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, rom: &Rom, words: Words, heading: &str) {
        let unit = canvas.unit;
        let line = canvas.pitch().y + 4 * unit;
        let key = Point::new((3 * canvas.pitch().x).min((canvas.size.x - 14 * unit) / COLUMNS), line);
        let area = Rect::centered_at(canvas.bounds().center(), Point::new(COLUMNS * key.x, (LAST_ROW + 3) * line));
        super::super::list::draw_panel(canvas, area);
        canvas.text(area.corner(), ink::GOLD, rom.shortened(heading, area.w / unit));

        // Of a text that is too long, the end shows, since that is where the typing goes on.
        let typed = format!("{}_", self.text);
        let tails = typed.char_indices().map(|(start, _)| &typed[start..]);
        let shown = tails.into_iter().find(|tail| canvas.text_width(tail) <= area.w).unwrap_or_default();
        canvas.text(area.corner() + Point::new(0, line), ink::PAPER, shown);

        self.first_key = Rect::at(area.corner() + Point::new(0, 2 * line), key);
        for (index, &letter) in (0..).zip(LETTERS) {
            self.draw_key(canvas, Rect::new(index % COLUMNS, index / COLUMNS, 1, 1), &char::from(letter).to_string());
        }
        for (column, word) in [(0, "erase"), (WIDE_KEY_COLUMNS, "done")] {
            let label = rom.shortened(words.get(word), WIDE_KEY_COLUMNS * key.x / unit).to_string();
            self.draw_key(canvas, Rect::new(column, LAST_ROW, WIDE_KEY_COLUMNS, 1), &label);
        }
    }

    /// Draws the key that covers some of the keyboard's columns and rows.
    fn draw_key(&self, canvas: &mut Canvas, cells: Rect, label: &str) {
        let size = self.first_key.size();
        let area = Rect::at(self.first_key.corner() + cells.corner().times(size), cells.size().times(size));
        let is_chosen = cells.contains(self.cursor);
        canvas.fill(area.grown(-canvas.unit, -canvas.unit), if is_chosen { ink::GOLD } else { ink::DEEP });
        let at = Point::new(area.center().x - canvas.text_width(label) / 2, area.y + 2 * canvas.unit);
        canvas.text(at, if is_chosen { ink::INK } else { ink::PAPER }, label);
    }
}
