//! Settings and progress as they are stored: JSON with a version.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::rom::Rom;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

pub(crate) enum Unreadable {
    /// A later release wrote it.
    Newer,
    Damaged(serde_json::Error),
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Unreadable> {
    if serde_json::from_str::<Stored<IgnoredAny>>(text).is_ok_and(|stored| stored.version > VERSION) {
        return Err(Unreadable::Newer);
    }
    serde_json::from_str::<Stored<T>>(text).map(|stored| stored.value).map_err(Unreadable::Damaged)
}

pub(crate) fn text(value: impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&Stored { version: VERSION, value })
}

/// What a game's saves are filed under.
pub(crate) fn folder(rom: &Rom) -> String {
    match rom.project().id.as_str() {
        "" => format!("maps/map-{}", crate::import::slug(rom.title())),
        id => format!("games/game-{id}"),
    }
}
