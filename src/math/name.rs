//! Short names that are stored inline.
//!
//! Game state is copied whole for snapshots and rewind, so the words in it should not live on the heap. A [`Name`] is a
//! fixed array of bytes, padded with zeros, and it is serialised as ordinary text.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A short word that is copied and compared without the heap: a class, a state, an event.
///
/// It keeps the first [`Name::MAX_BYTES`] bytes of its text, with ASCII letters in lower case.
///
/// ```
/// use tilebeam::Name;
///
/// const COIN: Name = Name::new("coin");
/// assert_eq!(Name::new("Coin"), COIN);
/// assert_eq!(COIN, "coin");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name([u8; Self::MAX_BYTES]);

impl Name {
    /// How much of a text a name keeps.
    pub const MAX_BYTES: usize = 24;

    /// Makes the name for a text. A long text is cut between two characters, and a zero byte ends the name.
    pub const fn new(text: &str) -> Self {
        // A `const fn` cannot use `min` or `for`, so both are spelt out.
        let mut length = if text.len() < Self::MAX_BYTES { text.len() } else { Self::MAX_BYTES };
        while !text.is_char_boundary(length) {
            length -= 1;
        }
        let mut bytes = [0; Self::MAX_BYTES];
        let mut index = 0;
        while index < length && text.as_bytes()[index] != 0 {
            bytes[index] = text.as_bytes()[index].to_ascii_lowercase();
            index += 1;
        }
        Self(bytes)
    }

    /// Returns the name as text.
    pub fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(Self::MAX_BYTES);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }

    /// Whether this is the name of the empty text.
    pub const fn is_empty(&self) -> bool {
        self.0[0] == 0
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl PartialEq<&str> for Name {
    fn eq(&self, text: &&str) -> bool {
        *self == Self::new(text)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Ok(Self::new(&text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_between_characters() {
        let name = Name::new(&format!("A{}", "é".repeat(20)));
        assert_eq!(name.as_str(), format!("a{}", "é".repeat(11)));
    }
}
