//! The terrain classes, and the splitting of a name into words.

use std::fmt;

use super::role::Role;
use crate::level::Matter;
use crate::math::Name;

/// The classes that make terrain. Each row has the class, what it is made of, and its description for the manual.
pub(crate) const TERRAIN: [(&str, Matter, &str); 10] = [
    ("solid", Matter::SOLID, "Stops everything."),
    ("oneway", Matter::ONEWAY, "Stood on from above. Down and A drop through it."),
    ("ladder", Matter::LADDER, "Climbed with Up and Down. Its top can be stood on."),
    ("rope", Matter::ROPE, "Climbed like a ladder, but has no top to stand on."),
    ("hazard", Matter::HAZARD, "Takes a heart."),
    ("water", Matter::WATER, "Swum in, with A for a stroke."),
    ("ice", Matter::SOLID.union(Matter::ICE), "Solid and slippery."),
    ("conveyor", Matter::SOLID.union(Matter::CONVEYOR), "Solid, and carries what stands on it at its `speed`."),
    ("breakable", Matter::SOLID.union(Matter::BREAKABLE), "Solid until hit from below, dashed into or shot."),
    ("coin", Matter::COIN, "Collected by touch. As tiles, coins cost no sprites."),
];

/// Words for something that is only there to be looked at. Those for the foreground come last.
const DECOR: [&str; 16] = [
    "background",
    "bg",
    "back",
    "backdrop",
    "behind",
    "sky",
    "parallax",
    "decoration",
    "decor",
    "deco",
    "detail",
    "shadow",
    "foreground",
    "fg",
    "front",
    "above",
];
/// This many words at the end of [`DECOR`] also say that a layer is drawn in front of the actors.
const FOREGROUND_WORD_COUNT: usize = 4;
/// Words for a layer that says what is solid.
const COLLISION: [&str; 5] = ["collision", "collide", "collider", "collidable", "mask"];
/// Words for what is walked on, not into, when a map is seen from above.
const FLOOR: [&str; 5] = ["ground", "floor", "terrain", "grass", "below"];
/// Words for a value that marks open space.
pub(super) const AIR: [&str; 9] = ["air", "empty", "none", "sky", "scenery", "background", "bg", "decor", "decoration"];
/// Words that take back what the rest of a name says, as in `no_collision`.
pub(super) const NEGATIONS: [&str; 3] = ["no", "non", "not"];

/// Only this many characters of a name are read.
const MAX_NAME_CHARS: usize = 128;

/// Returns what a terrain class is made of, or `None` if `class` is not one of [`TERRAIN`].
pub(in crate::import) fn terrain_class(class: &str) -> Option<Matter> {
    let class = Name::new(class.trim());
    let &(_, matter, _) = TERRAIN.iter().find(|(name, ..)| class == *name)?;
    Some(matter)
}

/// A role is shown as the word that an author would use for it.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terrain(matter) => {
                let row = TERRAIN.iter().find(|(_, known, _)| known == matter);
                f.write_str(row.map_or("terrain", |(name, ..)| name))
            }
            Self::Actor(class) => class.fmt(f),
            Self::Platform => f.write_str("platform"),
            Self::Scenery => f.write_str("scenery"),
            Self::Hint => f.write_str("hint for the editor"),
        }
    }
}

/// The lower-case words of some names. Each two neighbours are also there joined, so that `One-Way` has "oneway".
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Vec::new();
        for name in names {
            let words = split_words(name);
            let joined_pairs: Vec<String> = words.windows(2).map(|pair| pair.concat()).collect();
            all.extend(words);
            all.extend(joined_pairs);
        }
        Self(all)
    }

    /// Returns whether any of the words is one of `known`, or the plural of one.
    pub(super) fn has(&self, known: &[&str]) -> bool {
        self.0.iter().any(|word| is_among(word, known))
    }

    pub(super) fn is_decor(&self) -> bool {
        self.has(&DECOR)
    }

    pub(super) fn is_foreground(&self) -> bool {
        self.has(&DECOR[DECOR.len() - FOREGROUND_WORD_COUNT..])
    }

    pub(super) fn is_collision(&self) -> bool {
        self.has(&COLLISION)
    }

    pub(super) fn is_floor(&self) -> bool {
        self.has(&FLOOR) && !self.is_collision()
    }
}

/// Splits a name into lower-case words, at anything but a letter and at each capital of `camelCase`.
pub(super) fn split_words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for character in name.chars().take(MAX_NAME_CHARS) {
        if character.is_alphabetic() {
            let starts_word = !previous.is_alphabetic() || (previous.is_lowercase() && character.is_uppercase());
            if starts_word {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut() {
                word.extend(character.to_lowercase());
            }
        }
        previous = character;
    }
    words
}

/// Returns whether `word` is one of `known`, with or without a final "s".
fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|singular| matches!(word.strip_prefix(singular), Some("" | "s")))
}
