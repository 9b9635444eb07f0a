use std::str::FromStr;

use super::{Button, Buttons};

/// One player's buttons over time, as text.
///
/// Each line is a count of ticks, then the buttons held, joined by `+`, or `-` for none. `#` starts a comment.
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
    /// The tick before which each stretch ends, and its buttons.
    stretches: Vec<(u64, Buttons)>,
}

/// A line of an [`InputScript`] that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputScriptError {
    /// The line does not start with a count.
    #[error("line {0}: `{1}` is not a count of ticks up to 4294967295; a line reads like `12 right+a`")]
    Count(usize, String),
    /// The count stands alone.
    #[error("line {0}: no buttons after the count; write `-` for none")]
    NoButtons(usize),
    /// A word is not a button.
    #[error("line {0}: `{1}` is not a button; join up, down, left, right, a, b, x, y, l, r, start or select with `+`")]
    Button(usize, String),
}

impl InputScript {
    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.stretches.last().map_or(0, |&(end, _)| end)
    }

    /// The buttons on a tick, counting from 0. `None` past the end.
    pub fn at(&self, tick: u64) -> Option<Buttons> {
        self.stretches.get(self.stretches.partition_point(|&(end, _)| end <= tick)).map(|&(_, buttons)| buttons)
    }
}

impl FromStr for InputScript {
    type Err = InputScriptError;

    fn from_str(text: &str) -> Result<Self, InputScriptError> {
        let excerpt = |word: &str| word.chars().take(40).flat_map(char::escape_debug).collect();
        let mut script = Self::default();
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1..) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if line.is_empty() {
                continue;
            }
            let (count, names) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let count: u32 = count.parse().map_err(|_| InputScriptError::Count(number, excerpt(count)))?;
            let buttons = match names.trim() {
                "" => return Err(InputScriptError::NoButtons(number)),
                "-" | "–" | "—" => Buttons::NONE,
                names => names.split('+').map(str::trim).try_fold(Buttons::NONE, |buttons, word| {
                    let known = Button::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
                    known
                        .map(|&(_, button)| buttons | button)
                        .ok_or_else(|| InputScriptError::Button(number, excerpt(word)))
                })?,
            };
            script.stretches.push((script.ticks() + u64::from(count), buttons));
        }
        Ok(script)
    }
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
    }
}
