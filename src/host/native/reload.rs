//! Live reload: loads a game again whenever one of its files is saved.
//!
//! The watching and the loading happen on a thread of their own. The window asks for the result before each frame.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::files::Watcher;
use crate::import::{LoadError, LoadOptions, Report};
use crate::rom::Rom;

/// How long the thread waits between two looks at the files.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

type Loaded = Result<(Rom, Report), LoadError>;

/// Watches a game's files on a thread of its own, which ends when this is dropped.
pub struct Reloader {
    loads: Receiver<Loaded>,
    /// Dropping it ends the thread.
    _closing: Sender<()>,
}

/// What the thread knows of the game.
struct Watch {
    options: LoadOptions,
    path: PathBuf,
    watcher: Watcher,
    /// The report of the last version that loaded.
    last_good: Report,
    /// Whether the player has been shown an error since then.
    shows_error: bool,
}

impl Watch {
    /// Loads the game again, and gives the result if the player should hear of it.
    fn reload(&mut self) -> Option<Loaded> {
        let (loaded, stamps) = self.options.load_with_stamps(&self.path, &mut |_, _, _| {});
        // A game starts without a sound that is broken, but a save that breaks one is a broken save like any other.
        let loaded =
            loaded.and_then(|(rom, report)| report.check_sounds_since(&self.last_good).map(|()| (rom, report)));
        match &loaded {
            Ok((_, report)) => {
                let is_same = self.watcher.watches(&stamps) && report.fingerprint == self.last_good.fingerprint;
                self.watcher.replace(stamps);
                // Editors save files that have not changed, which must not restart the level.
                if is_same && !self.shows_error {
                    return None;
                }
                self.last_good = report.clone();
            }
            Err(_) => {
                // A load that failed may not have got as far as some files that matter.
                self.watcher.extend(stamps);
                // What was read in the middle of a save is not worth showing. The rest of the save brings another try.
                if self.watcher.is_out_of_date() {
                    return None;
                }
            }
        }
        self.shows_error = loaded.is_err();
        Some(loaded)
    }
}

impl Reloader {
    /// Starts watching the files that `report` came from. Folders and files that were missed count too.
    pub fn new(options: LoadOptions, path: impl Into<PathBuf>, report: &Report) -> Self {
        let (sender, loads) = channel();
        let (closing, closed) = channel();
        let watcher = Watcher::new(report.stamps.clone());
        let mut watch = Watch { options, path: path.into(), watcher, last_good: report.clone(), shows_error: false };
        let run = move || {
            while closed.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if watch.watcher.sees_finished_save()
                    && let Some(loaded) = watch.reload()
                {
                    // If nobody listens any more, the next wait ends the thread.
                    let _ = sender.send(loaded);
                }
            }
        };
        // Without the thread, the game merely is not reloaded.
        let _ = std::thread::Builder::new().name("reload".into()).spawn(run);
        Self { loads, _closing: closing }
    }

    /// The newest load since this was last asked, if there has been one. It never waits.
    pub fn poll(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }
}
