//! Settings and progress, as they are kept in any [`Storage`].
//!
//! Both are JSON with a `version`. What is stored is always read before it is replaced, and that is what keeps it
//! safe: a damaged save is set aside, one from a later release is left alone, and only what has changed here is
//! changed there, so that two windows do not undo each other's work.

use std::io;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::storage::{Storage, StorageError, StorageKey};
use crate::console::Progress;
use crate::files::decode_text;
use crate::rom::Rom;

/// Settings and progress are read only this far. Most take a few kilobytes, and nine full save slots some hundreds.
pub(crate) const MAX_JSON_BYTES: u64 = 32 << 20;

/// What is kept as JSON with a version.
trait Stored: Serialize + DeserializeOwned + Default {
    /// The newest version that this release reads.
    const NEWEST: u32;

    /// The oldest version that can hold this value. An older release then leaves alone what it would lose part of.
    fn version(&self) -> u32;
}

impl Stored for Settings {
    const NEWEST: u32 = 1;

    fn version(&self) -> u32 {
        1
    }
}

impl Stored for Progress {
    const NEWEST: u32 = 2;

    fn version(&self) -> u32 {
        if self.slots.is_empty() && self.language.is_none() { 1 } else { 2 }
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

/// The stored settings, or the stock ones if there are none.
pub fn load_settings(storage: &mut impl Storage) -> Result<Settings, StorageError> {
    load(storage, &StorageKey::Settings)
}

/// Stores those of the settings that differ from `base`.
pub fn save_settings(storage: &mut impl Storage, settings: &Settings, base: &Settings) -> Result<(), StorageError> {
    update(storage, &StorageKey::Settings, |stored: Settings| stored.with_changes(base, settings))
}

/// What has been achieved in a game.
pub fn load_progress(storage: &mut impl Storage, rom: &Rom) -> Result<Progress, StorageError> {
    load(storage, &StorageKey::progress(rom))
}

/// Stores what a game has achieved since it had the progress `base`. Whatever else has been achieved stays.
pub fn save_progress(
    storage: &mut impl Storage,
    rom: &Rom,
    progress: Progress,
    base: &Progress,
) -> Result<(), StorageError> {
    save_progress_under(storage, &StorageKey::progress(rom), progress, base)
}

pub(super) fn save_progress_under(
    storage: &mut impl Storage,
    key: &StorageKey,
    progress: Progress,
    base: &Progress,
) -> Result<(), StorageError> {
    update(storage, key, |stored| progress.merged_into(stored, base))
}

fn io_error(storage: &impl Storage, key: &StorageKey, cause: io::Error) -> StorageError {
    StorageError::Io { name: storage.name(key), cause }
}

/// Reads bytes, with an error that names them.
pub(super) fn read(storage: &impl Storage, key: &StorageKey) -> Result<Option<Vec<u8>>, StorageError> {
    storage.read(key).map_err(|cause| io_error(storage, key, cause))
}

/// Writes bytes, with an error that names them.
pub(super) fn write(storage: &mut impl Storage, key: &StorageKey, bytes: &[u8]) -> Result<(), StorageError> {
    storage.write(key, bytes).map_err(|cause| io_error(storage, key, cause))
}

fn load<T: Stored>(storage: &mut impl Storage, key: &StorageKey) -> Result<T, StorageError> {
    let Some(bytes) = read(storage, key)? else { return Ok(T::default()) };
    let text = decode_text(bytes);

    // The version is read alone first, since a later release may have changed the rest.
    if let Ok(stored) = serde_json::from_str::<Versioned<IgnoredAny>>(&text)
        && stored.version > T::NEWEST
    {
        return Err(StorageError::Newer { name: storage.name(key) });
    }
    match serde_json::from_str::<Versioned<T>>(&text) {
        Ok(stored) => Ok(stored.value),
        Err(cause) => {
            let name = storage.set_aside(key).map_err(|cause| io_error(storage, key, cause))?;
            Err(StorageError::SetAside { name, cause })
        }
    }
}

/// Stores what `change` makes of the stored value.
fn update<T: Stored>(
    storage: &mut impl Storage,
    key: &StorageKey,
    change: impl FnOnce(T) -> T,
) -> Result<(), StorageError> {
    let _lock = storage.lock(key);
    let old = match load(storage, key) {
        Err(StorageError::SetAside { .. }) => T::default(),
        other => other?,
    };
    let value = change(old);
    let new = Versioned { version: value.version(), value };
    let json = serde_json::to_vec_pretty(&new).map_err(|cause| io_error(storage, key, cause.into()))?;
    // It could not be read back, so the last one that could is worth more.
    if json.len() as u64 > MAX_JSON_BYTES {
        return Err(io_error(storage, key, io::ErrorKind::FileTooLarge.into()));
    }
    write(storage, key, &json)
}
