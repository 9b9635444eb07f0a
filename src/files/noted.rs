//! Keeps track of the files that a game asks for while it loads.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use super::source::{Bytes, Memory, Source, Stamp};

/// A larger file is read again when it is needed again.
const MAX_KEPT_BYTES: usize = 16 << 20;

struct Note {
    /// It is taken before the file is read, so that no change can slip between.
    stamp: Stamp,
    /// Only a file that has been read has a hash.
    hash: Option<u64>,
    kept: Option<Bytes>,
}

/// How a file or a folder was when it was looked at.
#[derive(Clone, Copy)]
pub(crate) struct FileNote {
    pub stamp: Stamp,
    /// Only a file that has been read has a hash.
    pub hash: Option<u64>,
}

#[cfg(desktop)]
impl FileNote {
    /// Whether the file is still the same, even if it has been saved since.
    pub(crate) fn is_current(&self, source: &dyn Source, path: &Path) -> bool {
        source.stamp(path) == self.stamp
            || (self.hash.is_some() && source.read(path).ok().map(|bytes| xxh3_64(&bytes)) == self.hash)
    }
}

/// Notes what is asked of another source: which files a game uses, and which would change it by changing.
///
/// It keeps what it has read, so that art that is baked later is that of the same version of the game.
pub(crate) struct Noted {
    source: Arc<dyn Source>,
    notes: Mutex<BTreeMap<PathBuf, Note>>,
    /// The path of each read, in order, without those that have been retracted.
    claimed: Mutex<Vec<PathBuf>>,
}

impl Noted {
    pub(crate) fn new(source: Arc<dyn Source>) -> Self {
        Self { source, notes: Mutex::default(), claimed: Mutex::default() }
    }

    fn notes(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Note>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `action` with the note for a path, which is made if this is the first time that the path is asked about.
    fn with_note<T>(&self, path: &Path, action: impl FnOnce(&mut Note) -> T) -> T {
        let mut notes = self.notes();
        let new_note = || Note { stamp: self.source.stamp(path), hash: None, kept: None };
        let note = notes.entry(super::tidy(path)).or_insert_with(new_note);
        action(note)
    }

    /// Returns the source behind it, for looking at files that are no part of the game.
    pub(crate) fn unnoted(&self) -> &dyn Source {
        &*self.source
    }

    pub(crate) fn source(&self) -> &Arc<dyn Source> {
        &self.source
    }

    pub(crate) fn notes_so_far(&self) -> BTreeMap<PathBuf, FileNote> {
        self.notes()
            .iter()
            .map(|(path, note)| (path.clone(), FileNote { stamp: note.stamp, hash: note.hash }))
            .collect()
    }

    fn claimed(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.claimed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the files that were read and proved to be what they were read as, each with a hash of its contents.
    pub(crate) fn used(&self) -> BTreeMap<PathBuf, u64> {
        let notes = self.notes();
        self.claimed().iter().filter_map(|path| Some((path.clone(), notes.get(path)?.hash?))).collect()
    }

    /// Returns every file and folder that was looked at, whether it was there or not.
    pub(crate) fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        self.notes().iter().map(|(path, note)| (path.clone(), note.stamp)).collect()
    }

    /// Returns the files that have been read so far, as a source that never changes. Any others are passed on.
    pub(crate) fn freeze(&self) -> Memory {
        let mut files = BTreeMap::new();
        for (path, note) in self.notes().iter() {
            if let Some(bytes) = &note.kept {
                files.insert(path.clone(), bytes.clone());
            }
        }
        Memory { files, rest: self.source.clone() }
    }

    /// Returns a hash of the files that were read. It is a sum, so it depends on what they hold and not on their paths.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.notes().values().filter_map(|note| note.hash).fold(0, u64::wrapping_add)
    }
}

impl Source for Noted {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.claimed().push(super::tidy(path));
        self.with_note(path, |note| {
            if let Some(bytes) = &note.kept {
                return Ok(bytes.clone());
            }
            let bytes = self.source.read(path)?;
            note.hash = Some(xxh3_64(&bytes));
            if bytes.len() <= MAX_KEPT_BYTES {
                note.kept = Some(bytes.clone());
            }
            Ok(bytes)
        })
    }

    fn claims(&self) -> usize {
        self.claimed().len()
    }

    fn retract_to(&self, claims: usize) {
        self.claimed().truncate(claims);
    }

    fn has(&self, path: &Path) -> bool {
        self.with_note(path, |note| note.kept.is_some()) || self.source.has(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        // The folder is noted too, since a new file in it could change the game.
        self.with_note(folder, |_| ());
        self.source.list(folder)
    }
}
