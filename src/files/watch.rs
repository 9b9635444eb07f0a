//! Notices when files on the disk have been saved.
//!
//! It looks at the files themselves again and again, rather than listening to the system, so a save by rename is seen
//! like any other. Live reload is built on this.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Disk, Source, Stamp};

/// Compares some files with how they were when they were last read.
pub(crate) struct Watcher {
    /// Each file with the stamp that it had when it was read.
    read: Vec<(PathBuf, Stamp)>,
    /// The same files as they were at the last look.
    seen: Vec<(PathBuf, Stamp)>,
}

impl Watcher {
    pub(crate) fn new(read: Vec<(PathBuf, Stamp)>) -> Self {
        Self { seen: read.clone(), read }
    }

    fn look(&self) -> Vec<(PathBuf, Stamp)> {
        self.read.iter().map(|(path, _)| (path.clone(), Disk::HERE.stamp(path))).collect()
    }

    /// Whether a file has changed, and then stayed the same for two looks. One that is still being written has not.
    pub(crate) fn sees_finished_save(&mut self) -> bool {
        let now = self.look();
        let is_still = now == self.seen;
        self.seen = now;
        is_still && self.seen != self.read
    }

    /// Whether a file had changed at the last look.
    pub(crate) fn has_seen_change(&self) -> bool {
        self.seen != self.read
    }

    /// Takes the files as they were at the last look for what has been read.
    pub(crate) fn accept(&mut self) {
        self.read.clone_from(&self.seen);
    }

    /// Watches those of these files that it does not watch yet.
    pub(crate) fn add(&mut self, mut read: Vec<(PathBuf, Stamp)>) {
        let known: BTreeSet<&PathBuf> = self.read.iter().map(|(path, _)| path).collect();
        read.retain(|(path, _)| !known.contains(path));
        self.seen.extend_from_slice(&read);
        self.read.extend(read);
    }

    /// Whether a file differs at this moment from how it was read.
    pub(crate) fn is_out_of_date(&self) -> bool {
        self.look() != self.read
    }

    /// Whether these are the very files that it watches.
    pub(crate) fn watches(&self, files: &[(PathBuf, Stamp)]) -> bool {
        files.iter().map(|(path, _)| path).eq(self.read.iter().map(|(path, _)| path))
    }

    /// Watches these files, which have just been read, in place of the others.
    pub(crate) fn replace(&mut self, read: Vec<(PathBuf, Stamp)>) {
        *self = Self::new(read);
    }

    /// Watches these files, which have just been read, as well as the others.
    pub(crate) fn extend(&mut self, read: Vec<(PathBuf, Stamp)>) {
        let mut all = self.seen.clone();
        all.retain(|(path, _)| !read.iter().any(|(own, _)| own == path));
        all.extend(read);
        self.replace(all);
    }
}
