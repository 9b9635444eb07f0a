//! The place where a host keeps bytes for the frontend: files natively, and `localStorage` in a browser.
//!
//! A storage knows nothing of what the bytes mean. Versions, merging and damaged saves are dealt with once, in
//! [`saves`](super::saves).

use std::io;
use std::path::PathBuf;

use crate::replay::ReplayError;
use crate::rom::Rom;

/// Names one thing that is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StorageKey {
    /// The player's settings, which hold for all games.
    Settings,
    /// What has been achieved in a game.
    Progress {
        /// What the game's saves are filed under, such as `games/game-foxfire`.
        folder: String,
    },
    /// A save state.
    Slot {
        /// What the game's saves are filed under.
        folder: String,
        /// The slot, counting from 1.
        number: u8,
    },
    /// The corrections to a map that they cannot lie beside, as in a zip.
    Corrections {
        /// A hash of the map's file.
        map: u64,
    },
    /// A file beside one of the game's own. Only a storage on a disk has these.
    File(PathBuf),
}

/// What a game's saves are filed under. Both names are slugs, so neither can lead out of the folder.
pub(crate) fn folder(rom: &Rom) -> String {
    match rom.project().id.as_str() {
        "" => format!("maps/map-{}", crate::import::slug(rom.title())),
        id => format!("games/game-{id}"),
    }
}

impl StorageKey {
    pub(super) fn progress(rom: &Rom) -> Self {
        Self::Progress { folder: folder(rom) }
    }

    pub(super) fn slot(rom: &Rom, number: u8) -> Self {
        Self::Slot { folder: folder(rom), number }
    }
}

/// A file for the player to take away, such as a screenshot.
pub struct Export {
    /// How its name is to end, such as `png`.
    pub extension: &'static str,
    /// Makes its bytes. That can take seconds, so a host with threads calls it on one.
    pub encode: Box<dyn FnOnce() -> io::Result<Vec<u8>> + Send>,
}

/// Why something could not be stored or read back.
#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    /// The system refused.
    #[error("{name}: {cause}")]
    Io {
        /// What the storage calls the thing.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// It is damaged, and has been moved out of the way.
    #[error("a damaged file has been set aside as {name}: {cause}")]
    SetAside {
        /// What it is called now.
        name: String,
        /// What is wrong with it.
        cause: serde_json::Error,
    },
    /// A later release wrote it. It is neither read nor written.
    #[error("{name} is from a later release, and is left alone; use a newer Tilebeam")]
    Newer {
        /// What the storage calls the thing.
        name: String,
    },
    /// A save state was read, but the game cannot go to it.
    #[error("{name}: {cause}")]
    State {
        /// What the storage calls the slot.
        name: String,
        /// Why the state is of no use.
        cause: ReplayError,
    },
}

/// Keeps bytes from one sitting to the next.
pub trait Storage {
    /// What messages call the thing under a key, such as its path.
    fn name(&self, key: &StorageKey) -> String;

    /// What is stored under a key, if anything is.
    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>>;

    /// Stores bytes under a key. If it fails, what was there before must still be whole.
    fn write(&mut self, key: &StorageKey, bytes: &[u8]) -> io::Result<()>;

    /// Keeps other processes from changing what is under a key, until the result is dropped.
    fn lock(&self, _: &StorageKey) -> impl Sized + use<Self> {}

    /// Does some work with the storage. One that is slow does it on another thread, and returns at once.
    fn in_background(&mut self, work: impl FnOnce(&mut Self) + Send + 'static) {
        work(self);
    }

    /// Moves what is under a key to a name that nothing else has, and gives that name.
    fn set_aside(&mut self, key: &StorageKey) -> io::Result<String>;

    /// Starts to hand a file to the player.
    fn export(&mut self, export: Export) -> Result<(), StorageError>;

    /// The name of an export that has been finished since this was last asked, or why it failed.
    fn finished_export(&mut self) -> Option<Result<String, StorageError>> {
        None
    }
}
