use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use super::source::{Bytes, Memory, Source, Stamp};

/// A larger file is read again when it is needed again.
const KEPT_BYTES: usize = 16 << 20;

struct Note {
    /// Taken before the file was read, so that no change can slip between.
    stamp: Stamp,
    hash: Option<u64>,
    kept: Option<Bytes>,
}

/// Notes what is asked of another source: which files a game uses, and which would change it by changing.
///
/// It keeps what it has read, so that art that is baked later is that of the same version of the game.
pub(crate) struct Noted {
    source: Arc<dyn Source>,
    notes: Mutex<BTreeMap<PathBuf, Note>>,
}

impl Noted {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        Self { source, notes: Mutex::default() }
    }

    fn notes(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Note>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note<T>(&self, path: &Path, use_it: impl FnOnce(&mut Note) -> T) -> T {
        let fresh = || Note { stamp: self.source.stamp(path), hash: None, kept: None };
        use_it(self.notes().entry(super::tidy(path)).or_insert_with(fresh))
    }

    /// The files that were read, in order of name.
    pub(crate) fn used(&self) -> Vec<PathBuf> {
        self.notes().iter().filter(|(_, note)| note.hash.is_some()).map(|(path, _)| path.clone()).collect()
    }

    /// Every file and folder that was looked at, whether it was there or not.
    pub(crate) fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        self.notes().iter().map(|(path, note)| (path.clone(), note.stamp)).collect()
    }

    /// The files that have been read so far, as a source that never changes. Any others are passed on.
    pub(crate) fn freeze(&self) -> Memory {
        let notes = self.notes();
        let kept = notes.iter().filter_map(|(path, note)| Some((path.clone(), note.kept.clone()?)));
        Memory { files: kept.collect(), rest: self.source.clone() }
    }

    /// It depends on what the files hold, and not on where they are.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.notes().values().filter_map(|note| note.hash).fold(0, u64::wrapping_add)
    }
}

impl Source for Noted {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.note(path, |note| {
            note.kept.clone().map(Ok).unwrap_or_else(|| {
                let bytes = self.source.read(path)?;
                note.hash = Some(xxh3_64(&bytes));
                note.kept = (bytes.len() <= KEPT_BYTES).then(|| bytes.clone());
                Ok(bytes)
            })
        })
    }

    fn has(&self, path: &Path) -> bool {
        self.note(path, |note| note.kept.is_some()) || self.source.has(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.note(folder, |_| ());
        self.source.list(folder)
    }
}
