//! The names by which a player knows the buttons, for texts such as `Press {a} to jump`.
//!
//! The player can move a button to another key at any time, and that must not change the game. So a placeholder is always
//! measured as the widest label, and is only filled in as the text is drawn.

use std::fmt::{self, Display};

use super::Button;

/// A label has at most this many letters.
pub(crate) const MAX_LABEL_LETTERS: usize = 6;

const BUTTON_LABELS: [&str; Button::NAMES.len()] =
    ["↑", "↓", "←", "→", "A", "B", "X", "Y", "L", "R", "Start", "Select"];

/// If a text starts with a placeholder such as `{a}`, returns its button and its length in bytes.
pub(crate) fn placeholder(text: &str) -> Option<(Button, usize)> {
    let inside = text.strip_prefix('{')?;
    let is_next = |name: &str| inside.strip_prefix(name).is_some_and(|rest| rest.starts_with('}'));
    let (name, button) = Button::NAMES.into_iter().find(|(name, _)| is_next(name))?;
    Some((button, name.len() + 2))
}

/// A label for each button. It is copied without the heap, so unused places hold zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ButtonLabels([[char; MAX_LABEL_LETTERS]; Button::NAMES.len()]);

/// By default the buttons go by their own names.
impl Default for ButtonLabels {
    fn default() -> Self {
        let mut labels = Self([['\0'; _]; _]);
        for ((_, button), label) in Button::NAMES.into_iter().zip(BUTTON_LABELS) {
            labels.set(button, label);
        }
        labels
    }
}

impl ButtonLabels {
    pub(crate) fn set(&mut self, button: Button, label: &str) {
        let mut letters = label.chars();
        self.0[button as usize] = std::array::from_fn(|_| letters.next().unwrap_or('\0'));
    }

    /// Displays the first `count` characters of a text, with labels in the places of its placeholders.
    pub fn fill_in(self, text: &str, count: usize) -> impl Display {
        fmt::from_fn(move |f| {
            let mut rest = text;
            for (start, character) in text.char_indices().take(count) {
                if start < text.len() - rest.len() {
                    continue;
                }
                if let Some((button, length)) = placeholder(rest) {
                    for letter in self.0[button as usize].into_iter().take_while(|&letter| letter != '\0') {
                        letter.fmt(f)?;
                    }
                    rest = &rest[length..];
                } else {
                    character.fmt(f)?;
                    rest = &rest[character.len_utf8()..];
                }
            }
            Ok(())
        })
    }
}

#[cfg(test)]
#[test]
fn only_the_names_of_buttons_are_filled_in() {
    let mut labels = ButtonLabels::default();
    labels.set(Button::A, "Backslash");
    assert_eq!(labels.fill_in("é{a}, {up} {z} {start", usize::MAX).to_string(), "éBacksl, ↑ {z} {start");
    assert_eq!(labels.fill_in("é{a}, x", 2).to_string(), "éBacksl");
}
