//! The player's folders, as a [`Storage`]. A file in them is always whole: either the old one or the new.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use crate::files::{clear_abandoned, write_whole};
use crate::frontend::saves::MAX_JSON_BYTES;
use crate::frontend::{Export, Storage, StorageError, StorageKey};
use crate::import::corrections::ENDING;

/// Holding a key down must not start a thread for each repeat.
const MAX_EXPORTS: usize = 4;

#[derive(Clone)]
struct Folders {
    config: PathBuf,
    data: PathBuf,
}

/// A screenshot or a GIF that a thread is still writing.
struct PendingExport {
    path: PathBuf,
    thread: JoinHandle<io::Result<()>>,
}

/// Keeps settings, progress and save states in files.
pub struct DiskStorage {
    /// A user who has no home has none.
    folders: Option<Folders>,
    /// Where screenshots and GIFs go. The empty path is the current folder.
    export_folder: PathBuf,
    exports: Vec<PendingExport>,
}

impl DiskStorage {
    /// Uses the platform's usual folders, and exports to the current one.
    pub fn usual() -> Self {
        let folders = directories::ProjectDirs::from("", "", "Tilebeam")
            .map(|usual| Folders { config: usual.config_dir().into(), data: usual.data_dir().into() });
        Self { folders, export_folder: PathBuf::new(), exports: Vec::new() }
    }

    /// Keeps everything in one folder.
    pub fn at(folder: &Path) -> Self {
        let folders = Folders { config: folder.into(), data: folder.into() };
        Self { folders: Some(folders), export_folder: folder.into(), exports: Vec::new() }
    }

    fn path(&self, key: &StorageKey) -> io::Result<PathBuf> {
        let no_home = || io::Error::new(io::ErrorKind::NotFound, "there is no home folder to save in");
        let folders = self.folders.as_ref().ok_or_else(no_home);
        Ok(match key {
            StorageKey::Settings => folders?.config.join("settings.json"),
            StorageKey::Progress { folder } => folders?.data.join(folder).join("progress.json"),
            StorageKey::Slot { folder, number } => folders?.data.join(folder).join(format!("slot-{number}.tbslot")),
            StorageKey::Corrections { map } => folders?.data.join("corrections").join(format!("{map:016x}.{ENDING}")),
            StorageKey::File(path) => path.clone(),
        })
    }

    fn read_file(&self, key: &StorageKey) -> io::Result<Vec<u8>> {
        let path = self.path(key)?;
        if !matches!(key, StorageKey::File(_)) {
            clear_abandoned(&path, |_| true);
        }
        if let StorageKey::Slot { .. } = key {
            return fs::read(path);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_JSON_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A save is replaced by another file at each write, so it is a file beside it that is locked.
    fn wait_for_lock(&self, key: &StorageKey) -> io::Result<File> {
        let path = self.path(key)?.with_file_name(".lock");
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        let file = File::options().create(true).append(true).open(path)?;
        file.lock()?;
        Ok(file)
    }

    /// The first path like `tilebeam-001.png` that neither a file nor a pending export has.
    fn unused_export_path(&self, extension: &str) -> PathBuf {
        let mut number = 1;
        loop {
            let path = self.export_folder.join(format!("tilebeam-{number:03}.{extension}"));
            if !path.exists() && self.exports.iter().all(|export| export.path != path) {
                return path;
            }
            number += 1;
        }
    }

    /// Waits for the oldest pending export, and says how it went.
    pub fn wait_for_export(&mut self) -> Option<Result<String, StorageError>> {
        if self.exports.is_empty() {
            return None;
        }
        Some(self.exports.remove(0).wait())
    }
}

impl PendingExport {
    fn wait(self) -> Result<String, StorageError> {
        let name = self.path.display().to_string();
        match self.thread.join() {
            Ok(Ok(())) => Ok(name),
            Ok(Err(cause)) => Err(StorageError::Io { name, cause }),
            Err(_) => Err(StorageError::Io { name, cause: io::Error::other("the encoder stopped") }),
        }
    }
}

impl Storage for DiskStorage {
    fn name(&self, key: &StorageKey) -> String {
        match self.path(key) {
            Ok(path) => path.display().to_string(),
            Err(_) => "your saves".into(),
        }
    }

    fn read(&self, key: &StorageKey) -> io::Result<Option<Vec<u8>>> {
        match self.read_file(key) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn write(&mut self, key: &StorageKey, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(key)?;
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        write_whole(&path, bytes)
    }

    /// A file system that has no locks is saved to all the same.
    fn lock(&self, key: &StorageKey) -> impl Sized + use<> {
        self.wait_for_lock(key).ok()
    }

    fn in_background(&mut self, work: impl FnOnce(&mut Self) + Send + 'static) {
        let mut twin =
            Self { folders: self.folders.clone(), export_folder: self.export_folder.clone(), exports: Vec::new() };
        std::thread::spawn(move || work(&mut twin));
    }

    fn set_aside(&mut self, key: &StorageKey) -> io::Result<String> {
        let path = self.path(key)?;
        let mut number = 1;
        loop {
            let aside = path.with_added_extension(format!("damaged-{number}"));
            if aside.symlink_metadata().is_err() {
                fs::rename(&path, &aside)?;
                return Ok(aside.display().to_string());
            }
            number += 1;
        }
    }

    fn export(&mut self, export: Export) -> Result<(), StorageError> {
        let path = self.unused_export_path(export.extension);
        let name = path.display().to_string();
        if self.exports.len() >= MAX_EXPORTS {
            return Err(StorageError::Io { name, cause: io::Error::other("earlier pictures are still being saved") });
        }

        let target = path.clone();
        let encode_and_write = move || write_whole(&target, &(export.encode)()?);
        match std::thread::Builder::new().name("export".into()).spawn(encode_and_write) {
            Ok(thread) => self.exports.push(PendingExport { path, thread }),
            Err(cause) => return Err(StorageError::Io { name, cause }),
        }
        Ok(())
    }

    fn finished_export(&mut self) -> Option<Result<String, StorageError>> {
        let index = self.exports.iter().position(|export| export.thread.is_finished())?;
        Some(self.exports.remove(index).wait())
    }
}
