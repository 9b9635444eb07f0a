//! Where a player's settings, progress and save states are kept.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::console::Progress;
use crate::deck::Settings;
use crate::deck::stored::{self, Unreadable};
use crate::files::{decode_text, write_whole};
use crate::rom::Rom;

const MAX_JSON_BYTES: u64 = 4 << 20;

/// Why something that a player has stored could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LockerError {
    /// The system refused.
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    /// The file is damaged for the reason given, and now has this name.
    #[error("a damaged file has been set aside as {}: {}", .0.display(), .1)]
    SetAside(PathBuf, String),
    /// A later release wrote it. It is neither read nor written.
    #[error("{} is from a later release, and is left alone; use a newer Tilebeam", .0.display())]
    Newer(PathBuf),
}

/// A player's folders. A file in them is always either the old one or the new, whole, and a damaged one is never lost.
#[derive(Clone, Debug)]
pub struct Locker {
    config: PathBuf,
    data: PathBuf,
}

fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T, LockerError> {
    let (mut bytes, refused) = (Vec::new(), |error| LockerError::Io(path.into(), error));
    match fs::File::open(path).and_then(|file| file.take(MAX_JSON_BYTES).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        other => other.map_err(refused)?,
    };
    stored::parse(&decode_text(bytes)).map_err(|error| {
        let Unreadable::Damaged(cause) = error else { return LockerError::Newer(path.into()) };
        let mut names = (1..).map(|number| path.with_added_extension(format!("damaged-{number}")));
        let aside = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(path, &aside).map_or_else(refused, |()| LockerError::SetAside(aside, cause.to_string()))
    })
}

pub(super) fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), LockerError> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| write_whole(path, bytes))
        .map_err(|error| LockerError::Io(path.into(), error))
}

/// Writes what `change` makes of the stored value. Reading it first is what keeps a damaged or newer file safe.
fn update<T: Serialize + DeserializeOwned + Default>(
    path: &Path,
    change: impl FnOnce(T) -> T,
) -> Result<(), LockerError> {
    let old = read(path)
        .or_else(|error| if let LockerError::SetAside(..) = error { Ok(T::default()) } else { Err(error) })?;
    write_bytes(path, stored::text(change(old)).map_err(|error| LockerError::Io(path.into(), error.into()))?.as_bytes())
}

impl Locker {
    /// The platform's usual folders. `None` for a user who has no home.
    pub fn usual() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "Tilebeam")?;
        Some(Self { config: folders.config_dir().into(), data: folders.data_dir().into() })
    }

    /// All in one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { config: folder.clone(), data: folder }
    }

    /// The stored settings, or the stock ones if there are none.
    pub fn settings(&self) -> Result<Settings, LockerError> {
        read(&self.config.join("settings.json"))
    }

    /// Stores the settings.
    pub fn save_settings(&self, settings: &Settings) -> Result<(), LockerError> {
        update(&self.config.join("settings.json"), |_| settings.clone())
    }

    fn folder(&self, rom: &Rom) -> PathBuf {
        self.data.join(stored::folder(rom))
    }

    /// What has been achieved in a game.
    pub fn progress(&self, rom: &Rom) -> Result<Progress, LockerError> {
        read(&self.folder(rom).join("progress.json"))
    }

    /// Stores it. Better times that are there already stay, so going back to an old save state loses nothing.
    pub fn save_progress(&self, rom: &Rom, progress: &Progress) -> Result<(), LockerError> {
        update(&self.folder(rom).join("progress.json"), |old| progress.clone().after(old))
    }

    pub(super) fn slot(&self, rom: &Rom, slot: u8) -> PathBuf {
        self.folder(rom).join(format!("slot-{slot}.tbslot"))
    }
}
