//! The list of keys that F1 shows.

use crate::inspect::ink;
use crate::math::{Point, Rect};
use crate::ppu::Canvas;

/// What a bare map shows for its first seconds.
pub(super) const HINT: &str = "Arrows or WASD move, Z or Space jumps\nF1 lists all keys";

/// The size of the panel, in letters and rows.
const ONE_COLUMN_LETTERS: i32 = 35;
const TWO_COLUMN_LETTERS: i32 = 75;
const ROWS: i32 = 20;
/// Where the second column starts, in letters.
const SECOND_COLUMN: i32 = 38;

/// Some keys under a heading, each with what it does.
struct Section {
    heading: &'static str,
    keys: &'static [(&'static str, &'static str)],
}

const PLAY: Section = Section {
    heading: "Play (stock keys)",
    keys: &[
        ("Arrows/WASD", "Move"),
        ("Z, Space", "A: jump, choose"),
        ("X", "B: run, shoot, back"),
        ("C, Shift", "X: dash"),
        ("Enter", "Start: pause, options"),
        ("Backspace", "Select: look round"),
        ("IJKL, N, M", "Player 2"),
    ],
};

const LAB: Section = Section {
    heading: "Lab (stock keys)",
    keys: &[
        ("Up, Down", "Pick a dial"),
        ("Left, Right", "Turn it"),
        ("V", "Next preset"),
        ("Enter, X", "Pause, step"),
        ("C", "Slow motion"),
        ("Z, Space", "Start again"),
        ("Backspace", "Menu"),
    ],
};

const WINDOW: Section = Section {
    heading: "Window",
    keys: &[
        ("F10", "Options and controls"),
        ("P", "Pause"),
        ("R", "Restart a bare map"),
        ("F", "Fix a wrong guess"),
        ("U", "Mute"),
        ("F2", "Sprite flicker"),
        ("F11", "Fullscreen"),
        ("F12", "Screenshot"),
        ("Esc", "Close, quit"),
    ],
};

const TIME: Section = Section {
    heading: "Time",
    keys: &[
        ("B, held", "Rewind"),
        ("Tab, held", "Fast-forward"),
        ("Minus", "Slow motion"),
        ("Period", "Step one tick"),
        ("F8, F9", "Save, load a state"),
        ("Equals", "Next slot"),
        ("G", "GIF of ten seconds"),
        ("T", "Redo them after an edit"),
    ],
};

const XRAY: Section = Section {
    heading: "X-ray",
    keys: &[
        ("F3", "Sprite budget"),
        ("F4", "Shapes and states"),
        ("F5", "Sprites, palettes, tiles"),
        ("F6", "Step the beam"),
        ("F7", "Frame profiler"),
        ("[ ]", "In those: line, page"),
        ("0 to 9", "In those: hide layers"),
        ("Backquote", "Console"),
    ],
};

/// Draws the list over the whole frame. The author's tools are a second column, if the game allows them.
pub(super) fn draw(canvas: &mut Canvas, has_tools: bool, is_lab: bool) {
    let pitch = canvas.pitch();
    let row_height = pitch.y + 3 * canvas.unit;
    let letters = if has_tools { TWO_COLUMN_LETTERS } else { ONE_COLUMN_LETTERS };
    let area = Rect::centered_at(canvas.bounds().center(), Point::new(letters * pitch.x, ROWS * row_height));
    let panel = area.grown(2 * pitch.x, row_height);
    canvas.fill(canvas.bounds(), ink::DEEP.with_alpha(170));
    canvas.fill(panel, ink::INK);
    canvas.outline(panel, ink::PAPER);

    let play = if is_lab { LAB } else { PLAY };
    draw_column(canvas, area.corner(), row_height, &[play, WINDOW]);
    if has_tools {
        let corner = area.corner() + Point::new(SECOND_COLUMN * pitch.x, 0);
        draw_column(canvas, corner, row_height, &[TIME, XRAY]);
    }
}

fn draw_column(canvas: &mut Canvas, mut at: Point, row_height: i32, sections: &[Section]) {
    for section in sections {
        canvas.text(at, ink::GOLD, section.heading);
        for (key, meaning) in section.keys {
            at.y += row_height;
            let end = canvas.text(at, ink::PAPER, format_args!("{key:13}"));
            canvas.text(end, ink::DIM, meaning);
        }
        at.y += 2 * row_height;
    }
}
