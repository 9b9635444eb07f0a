use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::limits;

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

/// When a file was last changed, and its size. `None` if it is not there, or cannot change.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

/// Somewhere that files come from.
pub(crate) trait Source: Send + Sync {
    fn read(&self, path: &Path) -> io::Result<Bytes>;

    fn has(&self, path: &Path) -> bool;

    /// The names in a folder, in no order.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn stamp(&self, _: &Path) -> Stamp {
        None
    }
}

/// The names directly in `folder`, given the whole paths of all files.
pub(super) fn children<'a>(paths: impl Iterator<Item = &'a str>, folder: &str) -> Vec<String> {
    let folder = folder.trim_end_matches('/');
    let inside = paths
        .filter_map(|path| if folder.is_empty() { Some(path) } else { path.strip_prefix(folder)?.strip_prefix('/') });
    inside.filter_map(|rest| rest.split('/').next()).map(String::from).collect()
}

pub(crate) struct Disk {
    /// What paths are counted from, if not the working folder.
    pub root: Option<PathBuf>,
}

impl Disk {
    pub(crate) const HERE: Self = Self { root: None };

    fn whole(&self, path: &Path) -> PathBuf {
        let path = self.root.as_ref().map_or_else(|| path.to_owned(), |root| super::tidy(&root.join(path)));
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

impl Source for Disk {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let path = &self.whole(path);
        // Looked at before it is opened, since opening a pipe can wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() {
                "it is a folder"
            } else {
                "it is not a regular file"
            }));
        }
        if metadata.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!(
                "it has {} bytes, and the limit is {}",
                metadata.len(),
                limits::FILE_BYTES
            )));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        fs::File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn has(&self, path: &Path) -> bool {
        self.whole(path).is_file()
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(self.whole(folder)).into_iter().flatten();
        entries.flatten().take(1 << 16).filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn stamp(&self, path: &Path) -> Stamp {
        let metadata = self.whole(path).metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }
}

/// Files in memory, in front of another source that has the rest.
pub(crate) struct Memory {
    pub(super) files: BTreeMap<PathBuf, Bytes>,
    pub(super) rest: Arc<dyn Source>,
}

impl Source for Memory {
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

/// The files inside the program.
pub(crate) struct Builtin;

impl Builtin {
    pub(crate) const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
}

impl Source for Builtin {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        let file = Self::FILES.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, bytes)| bytes.to_vec().into()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn has(&self, path: &Path) -> bool {
        Self::FILES.iter().any(|(name, _)| Path::new(name) == path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        children(Self::FILES.iter().map(|(name, _)| *name), &folder.to_string_lossy().replace('\\', "/"))
    }
}
