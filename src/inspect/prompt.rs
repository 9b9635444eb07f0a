//! The drop-down console: the line that is being typed, and what has been said before.
//!
//! It knows no commands of its own. Each line goes to the game's [`Tools`](crate::Tools).

use super::panel::ink;
use crate::console::{Console, Game, Reply};
use crate::math::{Point, Rect};
use crate::ppu::{Canvas, Color, rows};

const BACKSPACE: char = '\u{8}';
/// A line takes no more characters once it has this many bytes.
const MAX_LINE_BYTES: usize = 500;
/// A longer answer is cut short.
const MAX_ANSWER_CHARACTERS: usize = 2000;
/// Older messages than these are forgotten.
const MAX_MESSAGES: usize = 200;
const GREETING: &str = "Type help. Using the console marks the recording as altered.";

/// A line that was entered, something that it printed, or its answer.
struct Message {
    color: Color,
    text: String,
}

/// The state of the drop-down console.
#[derive(Default)]
pub(crate) struct Prompt {
    pub is_open: bool,
    /// What has been typed and not yet entered.
    line: String,
    scrollback: Vec<Message>,
    /// The lines that have been entered, the oldest first.
    history: Vec<String>,
    /// How many lines back in the history the arrow keys have gone.
    history_depth: usize,
}

impl Prompt {
    /// Takes a typed character. Backspace is `\u{8}`.
    pub(crate) fn write(&mut self, character: char) {
        if character == BACKSPACE {
            self.line.pop();
        } else if !character.is_control() && self.line.len() < MAX_LINE_BYTES {
            self.line.push(character);
        }
    }

    /// Goes to an earlier line of the history, or to a later one. After the latest comes an empty line.
    pub(crate) fn recall(&mut self, earlier: bool) {
        if earlier {
            self.history_depth = (self.history_depth + 1).min(self.history.len());
        } else {
            self.history_depth = self.history_depth.saturating_sub(1);
        }
        let index = self.history.len() - self.history_depth;
        self.line = self.history.get(index).cloned().unwrap_or_default();
    }

    /// Runs the line, and says whether the game may have been changed. An empty line asks for help.
    pub(crate) fn enter<G: Game>(&mut self, console: &mut Console<G>) -> bool {
        let line = std::mem::take(&mut self.line).trim().to_owned();
        let command = if line.is_empty() { "help" } else { &line };
        let only_reads = command == "help" || command.split(' ').next() == Some("inspect");
        let reply = console.edit(|game, tick| match game.tools_mut() {
            Some(tools) => tools.command(tick, command),
            None => Reply::no_console(),
        });

        self.print(ink::DIM, format!("> {line}"));
        for printed in console.log() {
            self.print(ink::DIM, printed.clone());
        }
        let color = if reply.is_error { ink::RED } else { ink::PAPER };
        self.print(color, reply.text.chars().take(MAX_ANSWER_CHARACTERS).collect());
        let excess = self.scrollback.len().saturating_sub(MAX_MESSAGES);
        self.scrollback.drain(..excess);

        self.history.push(line);
        self.history_depth = 0;
        !only_reads
    }

    fn print(&mut self, color: Color, text: String) {
        self.scrollback.push(Message { color, text });
    }

    /// Returns the answer to the line that was last entered.
    pub(crate) fn last_answer(&self) -> &str {
        self.scrollback.last().map_or("", |message| &message.text)
    }

    /// Draws the console over the top two fifths of the canvas.
    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        let pitch = canvas.pitch();
        let margin = 6 * canvas.unit;
        let columns = (canvas.size.x / pitch.x - 3) as usize;
        let area = Rect::new(0, 0, canvas.size.x, canvas.size.y * 2 / 5);
        canvas.fill(area, ink::INK.with_alpha(235));
        canvas.fill(Rect::new(0, area.bottom(), area.w, canvas.unit), ink::GOLD);

        // Of a long line only the end is shown, which leaves room for the prompt sign and the cursor.
        let hidden_characters = (self.line.chars().count() + "> _".len()).saturating_sub(columns);
        let tail: String = self.line.chars().skip(hidden_characters).collect();
        let mut at = Point::new(margin, area.bottom() - pitch.y - margin / 2);
        canvas.text(at, ink::GOLD, format_args!("> {tail}_"));

        // The messages go upwards from the latest until the canvas ends.
        let greeting = Message { color: ink::DIM, text: GREETING.into() };
        for message in self.scrollback.iter().rev().chain([&greeting]) {
            let rows: Vec<_> = rows(&message.text, columns).collect();
            for row in rows.into_iter().rev() {
                at.y -= pitch.y;
                if at.y < 0 {
                    return;
                }
                canvas.text(at, message.color, row);
            }
        }
    }
}
