//! The list of keys that F1 shows.

use super::settings::{Settings, key_label};
use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

/// The size of the panel, in letters and rows.
const ONE_COLUMN_LETTERS: i32 = 35;
const TWO_COLUMN_LETTERS: i32 = 75;
const ROWS: i32 = 20;
/// Where the second column starts, in letters.
const SECOND_COLUMN: i32 = 38;

/// The keys take up this many letters of a row.
const KEY_LETTERS: usize = 12;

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

/// Some keys under a heading, each with what it does.
struct Section {
    heading: &'static str,
    rows: &'static [(Keys, &'static str)],
}

const PLAY: Section = Section {
    heading: "Play",
    rows: &[
        (Directions(0), "Move"),
        (Button("a"), "A: jump, choose"),
        (Button("b"), "B: run, shoot, back"),
        (Button("x"), "X: dash"),
        (Button("start"), "Start: pause, options"),
        (Button("select"), "Select: look round"),
        (Directions(1), "Player 2 moves"),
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
    heading: "Window",
    rows: &[
        (Hotkey("F10", "F10"), "Options and controls"),
        (Hotkey("KeyP", "P"), "Pause"),
        (Hotkey("KeyR", "R"), "Restart a bare map"),
        (Hotkey("KeyF", "F"), "Fix a wrong guess"),
        (Hotkey("KeyU", "U"), "Mute"),
        (Hotkey("F2", "F2"), "Sprite flicker"),
        (Hotkey("F11", "F11"), "Fullscreen"),
        (Hotkey("F12", "F12"), "Screenshot"),
        (Hotkey("Escape", "Esc"), "Close, quit"),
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
        (Hotkey("F6", "F6"), "Step the beam"),
        (Hotkey("F7", "F7"), "Frame profiler"),
        (Hotkey("BracketLeft", "[ ]"), "In those: line, page"),
        (Hotkey("Digit0", "0 to 9"), "In those: hide layers"),
        (Hotkey("Backquote", "Backquote"), "Console"),
    ],
};

impl Keys {
    /// Names the keys as the player's settings now have them.
    fn describe(self, settings: &Settings) -> String {
        let names = match self {
            Button(button) => settings.describe_keys(0, button),
            Directions(player) => describe_directions(settings, player),
            // A key that has been given to a button no longer works its tool.
            Hotkey(key, _) if settings.button_of_key(key).is_some() => String::new(),
            Hotkey(_, label) => label.to_owned(),
        };
        if names.is_empty() { "(no key)".to_owned() } else { names }
    }
}

/// Names the keys for up, left, down and right, in the usual short way if there is one.
fn describe_directions(settings: &Settings, player: usize) -> String {
    let mut sets = Vec::new();
    let mut directions = ["up", "left", "down", "right"].map(|button| settings.keys_of(player, button).map(key_label));
    while let [Some(up), Some(left), Some(down), Some(right)] = directions.each_mut().map(Iterator::next) {
        let keys = [up, left, down, right];
        if keys == ["Up", "Left", "Down", "Right"] {
            sets.push("Arrows".to_owned());
        } else {
            sets.push(keys.join(if keys.iter().all(|key| key.len() == 1) { "" } else { " " }));
        }
    }
    sets.join("/")
}

/// What a bare map shows for its first seconds.
pub(super) fn hint(settings: &Settings) -> String {
    let moves = Directions(0).describe(settings).replace('/', " or ");
    let jumps = Button("a").describe(settings).replace(", ", " or ");
    format!("{moves} move, {jumps} jumps\nF1 lists all keys")
}

/// Draws the list over the whole frame. The author's tools are a second column, if the game allows them.
pub(super) fn draw(canvas: &mut Canvas, settings: &Settings, has_tools: bool, is_lab: bool) {
    let pitch = canvas.pitch();
    let row_height = pitch.y + 3 * canvas.unit;
    let letters = if has_tools { TWO_COLUMN_LETTERS } else { ONE_COLUMN_LETTERS };
    let area = Rect::centered_at(canvas.bounds().center(), Point::new(letters * pitch.x, ROWS * row_height));
    let panel = area.grown(2 * pitch.x, row_height);
    canvas.fill(canvas.bounds(), ink::DEEP.with_alpha(170));
    canvas.fill(panel, ink::INK);
    canvas.outline(panel, ink::PAPER);

    let play = if is_lab { LAB } else { PLAY };
    draw_column(canvas, settings, area.corner(), row_height, &[play, WINDOW]);
    if has_tools {
        let corner = area.corner() + Point::new(SECOND_COLUMN * pitch.x, 0);
        draw_column(canvas, settings, corner, row_height, &[TIME, XRAY]);
    }
}

fn draw_column(canvas: &mut Canvas, settings: &Settings, mut at: Point, row_height: i32, sections: &[Section]) {
    for section in sections {
        canvas.text(at, ink::GOLD, section.heading);
        for (keys, meaning) in section.rows {
            at.y += row_height;
            let end = canvas.text(at, ink::PAPER, format_args!("{:KEY_LETTERS$} ", keys.describe(settings)));
            canvas.text(end, ink::DIM, meaning);
        }
        at.y += 2 * row_height;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_are_named_as_they_now_are() {
        let mut settings = Settings::default();
        assert_eq!(hint(&settings), "Arrows or WASD move, Z or Space jumps\nF1 lists all keys");
        assert_eq!(Directions(1).describe(&settings), "IJKL");

        settings.bind_key(0, "a", "KeyP");
        settings.bind_key(0, "up", "KeyO");
        assert_eq!(hint(&settings), "O Left Down Right move, P jumps\nF1 lists all keys");
        assert_eq!(Hotkey("KeyP", "P").describe(&settings), "(no key)");
    }
}
