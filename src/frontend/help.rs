//! The list of keys that F1 shows.

use super::settings::{Settings, key_label};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;
use crate::rom::Words;

const ROWS: i32 = 20;
/// The keys take up at least this many letters of a row, and the columns are this many apart.
const KEY_LETTERS: i32 = 13;
const GAP_LETTERS: i32 = 3;

/// What is pressed for one row of the list.
#[derive(Clone, Copy)]
enum Keys {
    /// The keys of one of the first player's buttons.
    Button(&'static str),
    /// A player's four directions.
    Directions(usize),
    /// A key that is no button, by its name in the browser's terms and on the list.
    Hotkey(&'static str, &'static str),
}

use Keys::{Button, Directions, Hotkey};

/// Some keys under a heading, each with what it does. What players need is given by its key among the engine's words.
struct Section {
    heading: &'static str,
    rows: &'static [(Keys, &'static str)],
}

const PLAY: Section = Section {
    heading: "help_play",
    rows: &[
        (Directions(0), "move"),
        (Button("a"), "help_a"),
        (Button("b"), "help_b"),
        (Button("x"), "help_x"),
        (Button("start"), "help_start"),
        (Button("select"), "help_select"),
        (Directions(1), "help_player_2"),
    ],
};

const LAB: Section = Section {
    heading: "Lab",
    rows: &[
        (Directions(0), "Pick a dial, turn it"),
        (Button("y"), "Next preset"),
        (Button("start"), "Pause"),
        (Button("b"), "Step"),
        (Button("x"), "Slow motion"),
        (Button("a"), "Start again"),
        (Button("select"), "Menu"),
    ],
};

const WINDOW: Section = Section {
    heading: "help_window",
    rows: &[
        (Hotkey("F10", "F10"), "help_options"),
        (Hotkey("KeyP", "P"), "pause"),
        (Hotkey("KeyR", "R"), "help_restart"),
        (Hotkey("KeyF", "F"), "help_correct"),
        (Hotkey("KeyU", "U"), "help_mute"),
        (Hotkey("F2", "F2"), "flicker"),
        (Hotkey("F11", "F11"), "fullscreen"),
        (Hotkey("F12", "F12"), "help_screenshot"),
        (Hotkey("Escape", "Esc"), "help_quit"),
    ],
};

const TIME: Section = Section {
    heading: "Time",
    rows: &[
        (Hotkey("KeyB", "B, held"), "Rewind"),
        (Hotkey("Tab", "Tab, held"), "Fast-forward"),
        (Hotkey("Minus", "Minus"), "Slow motion"),
        (Hotkey("Period", "Period"), "Step one tick"),
        (Hotkey("F8", "F8"), "Save a state"),
        (Hotkey("F9", "F9"), "Load it"),
        (Hotkey("Equal", "Equals"), "Next slot"),
        (Hotkey("KeyG", "G"), "GIF of ten seconds"),
        (Hotkey("KeyT", "T"), "Redo them after an edit"),
    ],
};

const XRAY: Section = Section {
    heading: "X-ray",
    rows: &[
        (Hotkey("F3", "F3"), "Sprite budget"),
        (Hotkey("F4", "F4"), "Shapes and states"),
        (Hotkey("F5", "F5"), "Sprites, palettes, tiles"),
        (Hotkey("KeyY", "Y"), "Sprites, palettes, tiles"),
        (Hotkey("F6", "F6"), "Step the beam"),
        (Hotkey("F7", "F7"), "Frame profiler"),
        (Hotkey("BracketLeft", "[ ]"), "In those: line, page"),
        (Hotkey("Digit0", "0 to 9"), "In those: hide layers"),
        (Hotkey("Backquote", "Backquote"), "Console"),
    ],
};

impl Keys {
    /// Names the keys as the player's settings now have them.
    fn describe(self, settings: &Settings, words: Words) -> String {
        let names = match self {
            Button(button) => settings.describe_keys(0, button, words),
            Directions(player) => describe_directions(settings, player, words),
            // A key that has been given to a button no longer works its tool.
            Hotkey(key, _) if settings.button_of_key(key).is_some() => String::new(),
            Hotkey(_, label) => label.to_owned(),
        };
        if names.is_empty() { words.get("no_key").to_owned() } else { names }
    }
}

/// Names the keys for up, left, down and right, in the usual short way if there is one.
fn describe_directions(settings: &Settings, player: usize, words: Words) -> String {
    let mut sets = Vec::new();
    let mut directions = ["up", "left", "down", "right"].map(|button| settings.keys_of(player, button).map(key_label));
    while let [Some(up), Some(left), Some(down), Some(right)] = directions.each_mut().map(Iterator::next) {
        let keys = [up, left, down, right];
        if keys == ["Up", "Left", "Down", "Right"] {
            sets.push(words.get("key_arrows").to_owned());
        } else {
            sets.push(keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " }));
        }
    }
    sets.join("/")
}

/// Names the keys that move the first player.
pub(super) fn directions(settings: &Settings, words: Words) -> String {
    Directions(0).describe(settings, words)
}

/// What a bare map shows for its first seconds.
pub(super) fn hint(settings: &Settings, words: Words) -> String {
    let moves = directions(settings, words).replace('/', " or ");
    let jumps = Button("a").describe(settings, words).replace(", ", " or ");
    format!("{moves} move, {jumps} jumps\n{}", words.get("all_keys"))
}

/// The list of keys, as a player's settings and language have it.
pub(super) struct Sheet<'a> {
    pub settings: &'a Settings,
    pub words: Words<'a>,
    /// Says whether a hotkey has a use here.
    pub has_hotkey: &'a dyn Fn(&str) -> bool,
}

impl Sheet<'_> {
    /// Draws the list over the whole frame. The author's tools are a second column, if the game allows them.
    pub(super) fn draw(&self, canvas: &mut Canvas, has_tools: bool, is_lab: bool) {
        let pitch = canvas.pitch();
        let row_height = (pitch.y + 3 * canvas.unit).min(canvas.size.y / (ROWS + 2));
        let columns = [[if is_lab { LAB } else { PLAY }, WINDOW], [TIME, XRAY]];
        let columns = &columns[..if has_tools { 2 } else { 1 }];
        let gap = GAP_LETTERS * pitch.x;
        let width = columns.iter().map(|column| self.widths(canvas, column).1 + gap).sum::<i32>() - gap;
        let size = Point::new(width.min(canvas.size.x - 4 * pitch.x), ROWS * row_height);
        let area = Rect::centered_at(canvas.bounds().center(), size);
        let panel = area.grown(2 * pitch.x, row_height);
        canvas.fill(canvas.bounds(), ink::DEEP.with_alpha(170));
        canvas.fill(panel, ink::INK);
        canvas.outline(panel, ink::PAPER);

        canvas.clip = area;
        let mut at = area.corner();
        for column in columns {
            let (keys_width, width) = self.widths(canvas, column);
            self.draw_column(canvas, at, keys_width, row_height, column);
            at.x += width + gap;
        }
    }

    /// Returns the rows of a section that have a use here.
    fn rows_of(&self, section: &Section) -> impl Iterator<Item = &'static (Keys, &'static str)> {
        section.rows.iter().filter(|(keys, _)| match keys {
            Hotkey(key, _) => (self.has_hotkey)(key),
            Button(_) | Directions(_) => true,
        })
    }

    /// Returns the width of a column's keys, and of the whole column.
    fn widths(&self, canvas: &Canvas, sections: &[Section]) -> (i32, i32) {
        let letter = canvas.pitch().x;
        let mut keys_width = KEY_LETTERS * letter;
        let mut meanings_width = 0;
        for (keys, meaning) in sections.iter().flat_map(|section| self.rows_of(section)) {
            keys_width = keys_width.max(canvas.text_width(&keys.describe(self.settings, self.words)) + letter);
            meanings_width = meanings_width.max(canvas.text_width(self.words.get(meaning)));
        }
        (keys_width, keys_width + meanings_width)
    }

    fn draw_column(&self, canvas: &mut Canvas, mut at: Point, keys_width: i32, row_height: i32, sections: &[Section]) {
        for section in sections {
            canvas.text(at, ink::GOLD, self.words.get(section.heading));
            for (keys, meaning) in self.rows_of(section) {
                at.y += row_height;
                canvas.text(at, ink::PAPER, keys.describe(self.settings, self.words));
                canvas.text(at + Point::new(keys_width, 0), ink::DIM, self.words.get(meaning));
            }
            at.y += 2 * row_height;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_are_named_as_they_now_are() {
        let rom = crate::rom::RomBuilder::new(crate::ppu::Profile::GB).build();
        let words = rom.words(0);
        let mut settings = Settings::default();
        assert_eq!(hint(&settings, words), "Arrows or WASD move, Z or Space jumps\nF1 lists all keys");
        assert_eq!(Directions(1).describe(&settings, words), "IJKL");

        settings.bind_key(0, "a", "KeyP");
        settings.bind_key(0, "up", "KeyO");
        assert_eq!(hint(&settings, words), "O Left Down Right move, P jumps\nF1 lists all keys");
        assert_eq!(Hotkey("KeyP", "P").describe(&settings, words), "(no key)");
    }
}
