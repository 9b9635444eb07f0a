//! The places that a game's files can be read from, behind one trait.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::limits;

/// No more names than this are read from one folder.
const MAX_LISTED_NAMES: usize = 1 << 16;

/// A file's contents, which can be shared without copying them.
#[derive(Clone)]
pub(crate) struct Bytes(Arc<Vec<u8>>);

impl Bytes {
    pub(crate) fn into_vec(self) -> Vec<u8> {
        Arc::unwrap_or_clone(self.0)
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// When a file was last changed, and its size. A file that is not there, or cannot change, has no stamp.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

/// Somewhere that files come from. A [`Report`](crate::Report) holds one, and is promised to be unwind safe.
pub(crate) trait Source: Send + Sync + std::panic::RefUnwindSafe {
    fn read(&self, path: &Path) -> io::Result<Bytes>;

    fn has(&self, path: &Path) -> bool;

    /// Returns the names in a folder, in no order.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn stamp(&self, _: &Path) -> Stamp {
        None
    }

    /// Reading a file claims that it belongs to the game. This returns how many claims there have been, if they are
    /// kept count of.
    fn claims(&self) -> usize {
        0
    }

    /// Takes back all claims but the first so many, since those files have turned out to be of no use to the game.
    fn retract_to(&self, _claims: usize) {}
}

/// Returns the names directly in `folder`, given the whole paths of all files. A subfolder comes once for each file in
/// it.
pub(super) fn children<'a>(paths: impl Iterator<Item = &'a str>, folder: &str) -> Vec<String> {
    let folder = folder.trim_end_matches('/');
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let mut names = Vec::new();
    for path in paths {
        if let Some(inside) = path.strip_prefix(&prefix) {
            let (name, _) = inside.split_once('/').unwrap_or((inside, ""));
            names.push(name.to_owned());
        }
    }
    names
}

/// Why something on the disk is not read.
#[derive(Debug, thiserror::Error)]
enum Unreadable {
    #[error("it is a folder")]
    Folder,
    #[error("it is not a regular file")]
    Special,
    #[error("it has {0} bytes, and the limit is {limit}", limit = limits::FILE_BYTES)]
    TooLarge(u64),
}

/// The computer's own files.
pub(crate) struct Disk {
    /// Paths are counted from here, or from the working folder if there is no root.
    pub root: Option<PathBuf>,
}

impl Disk {
    pub(crate) const HERE: Self = Self { root: None };

    fn full_path(&self, path: &Path) -> PathBuf {
        let path = match &self.root {
            Some(root) => super::tidy(&root.join(path)),
            None => path.to_owned(),
        };
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let path = &self.full_path(path);
        // It is looked at before it is opened, since opening a pipe can wait for ever.
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            return Err(io::Error::other(Unreadable::Folder));
        }
        if !metadata.is_file() {
            return Err(io::Error::other(Unreadable::Special));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(io::Error::other(Unreadable::TooLarge(metadata.len())));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn has(&self, path: &Path) -> bool {
        self.full_path(path).is_file()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.full_path(folder)) else { return Vec::new() };
        let mut names = Vec::new();
        for entry in entries.flatten().take(MAX_LISTED_NAMES) {
            if let Ok(name) = entry.file_name().into_string() {
                names.push(name);
            }
        }
        names
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let metadata = self.full_path(path).metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}

/// Files in memory, in front of another source that has the rest.
pub(crate) struct Memory {
    pub(super) files: BTreeMap<PathBuf, Bytes>,
    pub(super) rest: Arc<dyn Source>,
}

impl Source for Memory {
    fn stamp(&self, path: &Path) -> Stamp {
        self.rest.stamp(path)
    }

    fn read(&self, path: &Path) -> io::Result<Bytes> {
        match self.files.get(&super::tidy(path)) {
            Some(bytes) => Ok(bytes.clone()),
            None => self.rest.read(path),
        }
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&super::tidy(path)) || self.rest.has(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.rest.list(folder)
    }
}

/// The files inside the program, which `build.rs` lists.
pub(crate) struct Builtin;

impl Builtin {
    pub(crate) const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
}

impl Source for Builtin {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        match Self::FILES.iter().find(|(name, _)| Path::new(name) == path) {
            Some((_, bytes)) => Ok(bytes.to_vec().into()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn has(&self, path: &Path) -> bool {
        Self::FILES.iter().any(|(name, _)| Path::new(name) == path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let folder = folder.to_string_lossy().replace('\\', "/");
        children(Self::FILES.iter().map(|(name, _)| *name), &folder)
    }
}
