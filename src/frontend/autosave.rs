//! Stores a game's progress without holding up a frame.
//!
//! A script may save on every tick, and a disk takes milliseconds. So saves are gathered here, and handed to the storage
//! a few times a second, for it to write on a thread of its own.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use super::saves;
use super::storage::{Storage, StorageError, StorageKey};
use crate::console::Progress;

/// One write follows another after at least this long.
const INTERVAL: Duration = Duration::from_millis(250);
/// While nothing can be written, only this many changes are kept for a later try.
const MAX_WAITING: usize = 256;

/// What a game has achieved since it had the progress `base`.
struct Change {
    key: StorageKey,
    base: Progress,
    progress: Progress,
}

/// The changes that could not be written, and why.
struct Failure {
    changes: Vec<Change>,
    error: StorageError,
}

#[derive(Default)]
pub(super) struct Autosave {
    waiting: Vec<Change>,
    /// Whether any of those has not been tried yet.
    has_news: bool,
    /// Where the write that is going on will report.
    writing: Option<Receiver<Result<(), Failure>>>,
    /// The time before which no other write starts.
    quiet_until: Duration,
}

fn write(storage: &mut impl Storage, mut changes: Vec<Change>) -> Result<(), Failure> {
    while let Some(Change { key, base, progress }) = changes.first() {
        if let Err(error) = saves::save_progress_under(storage, key, progress.clone(), base) {
            return Err(Failure { changes, error });
        }
        changes.remove(0);
    }
    Ok(())
}

impl Autosave {
    /// Notes that a game has come from the progress `base` to this one.
    pub(super) fn add(&mut self, key: StorageKey, base: Progress, progress: Progress) {
        self.has_news = true;
        match self.waiting.last_mut() {
            // The game has simply gone on, rather than back in time, so the two changes are one.
            Some(last) if last.key == key && last.progress == base => last.progress = progress,
            _ => self.waiting.push(Change { key, base, progress }),
        }
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// Starts a write if one is due, and reports one that has failed.
    pub(super) fn poll(&mut self, storage: &mut impl Storage, now: Duration) -> Result<(), StorageError> {
        if self.has_news && self.writing.is_none() && now >= self.quiet_until {
            self.has_news = false;
            self.quiet_until = now + INTERVAL;
            let changes = std::mem::take(&mut self.waiting);
            let (sender, receiver) = mpsc::channel();
            // If the frontend has gone, there is nobody left to tell.
            storage.in_background(move |storage| drop(sender.send(write(storage, changes))));
            self.writing = Some(receiver);
        }
        match self.writing.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => Ok(()),
            Some(outcome) => self.settle(outcome.unwrap_or(Ok(()))),
        }
    }

    /// Returns once everything has been written, or has failed to be.
    pub(super) fn finish(&mut self, storage: &mut impl Storage) -> Result<(), StorageError> {
        if let Some(Ok(outcome)) = self.writing.as_ref().map(Receiver::recv) {
            // What has failed is tried once more, and it is that try which is reported.
            self.settle(outcome).ok();
        }
        self.has_news = false;
        let changes = std::mem::take(&mut self.waiting);
        self.settle(write(storage, changes))
    }

    /// Takes the outcome of a write. Whatever has failed goes with the next.
    fn settle(&mut self, outcome: Result<(), Failure>) -> Result<(), StorageError> {
        self.writing = None;
        let Err(Failure { changes, error }) = outcome else { return Ok(()) };
        self.waiting.splice(..0, changes);
        Err(error)
    }
}
