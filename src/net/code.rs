//! The word that lets a guest into a room.

use std::fmt;
use std::str::FromStr;

const MAX_BYTES: usize = 32;
const RANDOM_LETTERS: usize = 6;
/// These are hard to mistake for each other, and have no vowels to spell words with.
const ALPHABET: &[u8] = b"BCDFGHJKMNPQRSTVWXZ23456789";

/// A room's code. Capitals and small letters are the same in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomCode(String);

/// A text that cannot be a code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code has 1 to {MAX_BYTES} of the letters A to Z, digits, hyphens and underscores")]
pub struct BadCode;

impl RoomCode {
    /// Makes one of about 387 million codes.
    pub fn random() -> Self {
        let mut number = super::secret();
        let mut code = String::new();
        for _ in 0..RANDOM_LETTERS {
            code.push(ALPHABET[(number % ALPHABET.len() as u64) as usize].into());
            number /= ALPHABET.len() as u64;
        }
        Self(code)
    }
}

impl FromStr for RoomCode {
    type Err = BadCode;

    fn from_str(text: &str) -> Result<Self, BadCode> {
        let code = text.trim().to_ascii_uppercase();
        let is_word = code.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if is_word && (1..=MAX_BYTES).contains(&code.len()) { Ok(Self(code)) } else { Err(BadCode) }
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
