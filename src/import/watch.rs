//! Loads a game again whenever one of its files is saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::files::{Disk, Source, Stamp};
use super::{LoadError, LoadOptions, Report};
use crate::rom::Rom;

/// Looking at the files themselves, rather than listening to the system, sees a save by rename as any other.
const GLANCE: Duration = Duration::from_millis(40);

/// Watches a game's files on a thread of its own, which ends when this is dropped. Made by [`LoadOptions::watch`].
pub struct Reloader {
    loads: Receiver<Result<(Rom, Report), LoadError>>,
    _closing: Sender<()>,
}

fn look(paths: &[(PathBuf, Stamp)]) -> Vec<(PathBuf, Stamp)> {
    paths.iter().map(|(path, _)| (path.clone(), Disk::HERE.stamp(path))).collect()
}

impl LoadOptions {
    /// Starts watching the files that `report` came from. Folders and files that were missed count too.
    pub fn watch(&self, path: impl Into<PathBuf>, report: &Report) -> Reloader {
        let ((sender, loads), (closing, closed)) = (channel(), channel());
        let (options, path, mut loaded) = (self.clone(), path.into(), report.stamps.clone());
        let watch = move || {
            let mut last = loaded.clone();
            while closed.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                let now = look(&loaded);
                // A file that is still being written is left until it has been the same twice.
                if std::mem::replace(&mut last, now.clone()) == now && now != loaded {
                    let (outcome, stamps) = options.open(&path, &mut |_, _, _| {});
                    // A load that failed may not have got as far as some files that matter.
                    let unreached = now
                        .into_iter()
                        .filter(|(path, _)| outcome.is_err() && !stamps.iter().any(|(own, _)| own == path));
                    loaded = unreached.collect::<Vec<_>>().into_iter().chain(stamps).collect();
                    // What was read in the middle of a save is not worth showing; the rest of the save brings another try.
                    if outcome.is_ok() || look(&loaded) == loaded {
                        let _ = sender.send(outcome);
                    }
                }
            }
        };
        // Without the thread, the game merely is not reloaded.
        let _ = std::thread::Builder::new().name("reload".into()).spawn(watch);
        Reloader { loads, _closing: closing }
    }
}

impl Reloader {
    /// The newest load since this was last asked, if there has been one. It never waits.
    pub fn poll(&self) -> Option<Result<(Rom, Report), LoadError>> {
        self.loads.try_iter().last()
    }
}
