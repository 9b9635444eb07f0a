//! Input scripts, which spell out the players' buttons as text that is easy to write by hand.
//!
//! Tests and the command line use them to play a game with nobody at the pad. The text is parsed once into stretches of
//! ticks, and the buttons of any tick are then found by a binary search.

use std::str::FromStr;

use super::{Button, Buttons, Input};
use crate::math::Point;

/// Some editors put this invisible character at the start of a file.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// An error quotes at most this many characters of a word.
const MAX_EXCERPT_CHARS: usize = 40;

/// The players' buttons over time, as text.
///
/// Each line is a count of ticks, then the buttons held, joined by `+`, or `-` for none. `#` starts a comment.
/// `point X,Y` among the buttons has the pointer at a pixel of the screen, and `click X,Y` has it down there.
/// For several players, a line has a column for each, with `|` between: `30 right | left+a`.
///
/// ```
/// use tilebeam::{Button, InputScript};
///
/// let script: InputScript = "2 right\n1 right+a  # jump".parse()?;
/// assert_eq!(script.ticks(), 3);
/// assert_eq!(script.at(2), Some(Button::Right | Button::A));
/// # Ok::<(), tilebeam::InputScriptError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InputScript {
    stretches: Vec<Stretch>,
}

/// A run of ticks during which the same buttons are held. It starts where the one before it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stretch {
    /// The first tick that is past the stretch.
    end: u64,
    input: Input,
}

/// A line of an [`InputScript`] that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputScriptError {
    /// The line does not start with a count.
    #[error("line {0}: `{1}` is not a count of ticks up to 4294967295; a line reads like `12 right+a`")]
    Count(usize, String),
    /// The count stands alone.
    #[error("line {0}: no buttons after the count or a `|`; write `-` for none")]
    NoButtons(usize),
    /// A word is not a button.
    #[error("line {0}: `{1}` is not a button; join up, down, left, right, a, b, x, y, l, r, start or select with `+`")]
    Button(usize, String),
    /// `point` or `click` has no place after it.
    #[error("line {0}: `{1}` is not a place for the pointer; it reads like `click 120,80`")]
    Pointer(usize, String),
    /// The line has more columns than there can be players.
    #[error("line {0}: there are {1} columns, and there can be only four players")]
    Columns(usize, usize),
}

impl InputScript {
    /// Returns how many ticks the script lasts.
    pub fn ticks(&self) -> u64 {
        self.stretches.last().map_or(0, |stretch| stretch.end)
    }

    /// Returns the first player's buttons on a tick, counting from 0, or `None` past the end.
    pub fn at(&self, tick: u64) -> Option<Buttons> {
        Some(self.input_at(tick)?.player(0))
    }

    /// Returns how many players it has a column for.
    pub fn players(&self) -> usize {
        let has_column = |player| self.stretches.iter().any(|stretch| stretch.input.screen(player).is_some());
        1 + (1..Input::MAX_PLAYERS).filter(|&player| has_column(player)).count()
    }

    /// Returns the buttons of all the players on a tick, with the pointer.
    pub fn input_at(&self, tick: u64) -> Option<Input> {
        let index = self.stretches.partition_point(|stretch| stretch.end <= tick);
        self.stretches.get(index).map(|stretch| stretch.input)
    }
}

impl FromStr for InputScript {
    type Err = InputScriptError;

    fn from_str(text: &str) -> Result<Self, InputScriptError> {
        let mut script = Self::default();
        // A carriage return by itself ends a line too, although `lines` does not split there.
        let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
        for (line, line_number) in lines.zip(1..) {
            let before_comment = line.split('#').next().unwrap_or_default();
            let line = before_comment.trim();
            if line.is_empty() {
                continue;
            }
            let (count, names) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let count: u32 = count.parse().map_err(|_| InputScriptError::Count(line_number, excerpt(count)))?;
            let input = parse_columns(names, line_number)?;
            let end = script.ticks() + u64::from(count);
            script.stretches.push(Stretch { end, input });
        }
        Ok(script)
    }
}

/// Reads the part of a line that follows the count, such as `right | left+a`.
fn parse_columns(text: &str, line_number: usize) -> Result<Input, InputScriptError> {
    let columns = text.split('|').count();
    if columns > Input::MAX_PLAYERS {
        return Err(InputScriptError::Columns(line_number, columns));
    }
    let mut input = Input::NONE;
    for (player, names) in text.split('|').enumerate() {
        input = parse_column(input, player, names.trim(), line_number)?;
        // A player who has a column is there, and need not press a button to join.
        if columns > 1 {
            input = input.with_screen(player, 0);
        }
    }
    Ok(input)
}

/// Adds one player's column, such as `right+a`, to an input.
fn parse_column(mut input: Input, player: usize, names: &str, line_number: usize) -> Result<Input, InputScriptError> {
    if names.is_empty() {
        return Err(InputScriptError::NoButtons(line_number));
    }
    // A word processor may have turned the hyphen into a dash.
    if matches!(names, "-" | "–" | "—") {
        return Ok(input);
    }
    for word in names.split('+').map(str::trim) {
        let (verb, place) = word.split_once(char::is_whitespace).unwrap_or((word, ""));
        let is_down = verb.eq_ignore_ascii_case("click");
        if is_down || verb.eq_ignore_ascii_case("point") {
            let at = parse_place(place).ok_or_else(|| InputScriptError::Pointer(line_number, excerpt(word)))?;
            input = input.with_pointer(at, is_down);
            continue;
        }
        let Some(&(_, button)) = Button::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) else {
            return Err(InputScriptError::Button(line_number, excerpt(word)));
        };
        input = input.with(player, input.player(player) | button);
    }
    Ok(input)
}

fn parse_place(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    let pixels = |number: &str| number.trim().parse::<i16>().ok().map(i32::from);
    Some(Point::new(pixels(x)?, pixels(y)?))
}

/// Shortens a word for an error message, and escapes any characters that would not print.
fn excerpt(word: &str) -> String {
    word.chars().take(MAX_EXCERPT_CHARS).flat_map(char::escape_debug).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_the_same_however_it_was_typed() {
        let clean: InputScript = "2 right+a\n1 -\n".parse().unwrap();
        for text in ["\u{feff}2 right+a\r\n\r\n1 -", "# hop\r 2\tRight + A # go\r1\u{a0}–\r"] {
            assert_eq!(text.parse().as_ref(), Ok(&clean));
        }
        let jump = Some(Button::Right | Button::A);
        assert_eq!([0, 1, 2, 3].map(|tick| clean.at(tick)), [jump, jump, Some(Buttons::NONE), None]);
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        let error = |text: &str| text.parse::<InputScript>().unwrap_err();
        assert_eq!(error("1 a\r\n\r\n3 rihgt"), InputScriptError::Button(3, "rihgt".into()));
        assert_eq!(error("-4 a"), InputScriptError::Count(1, "-4".into()));
        assert_eq!(error("1 a\n7"), InputScriptError::NoButtons(2));
        assert_eq!(error("1 a |"), InputScriptError::NoButtons(1));
        assert_eq!(error("1 a|a|a|a|a"), InputScriptError::Columns(1, 5));
    }

    #[test]
    fn each_column_is_a_player() {
        let script: InputScript = "1 up\n1 right | -|left+a".parse().unwrap();
        let input = script.input_at(1).unwrap();
        assert_eq!(
            [0, 1, 2].map(|player| input.player(player)),
            [Button::Right.into(), Buttons::NONE, Button::Left | Button::A]
        );
        assert_eq!(script.players(), 3);
    }
}
