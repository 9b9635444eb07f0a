//! Loads a game again whenever one of its files is saved.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use super::files::{Disk, Source, Stamp};
use super::sound::UNPLAYABLE;
use super::{LoadError, LoadOptions, Problem, Report, Severity};
use crate::rom::Rom;

/// Looking at the files themselves, rather than listening to the system, sees a save by rename as any other.
const GLANCE: Duration = Duration::from_millis(40);

/// Watches a game's files on a thread of its own, which ends when this is dropped.
pub struct Reloader {
    loads: Receiver<Result<(Rom, Report), LoadError>>,
    _closing: Sender<()>,
}

fn look(paths: &[(PathBuf, Stamp)]) -> Vec<(PathBuf, Stamp)> {
    paths.iter().map(|(path, _)| (path.clone(), Disk::HERE.stamp(path))).collect()
}

/// A game starts without a sound that is broken, but a save that breaks one is no better than any other broken save.
fn with_its_sounds((rom, report): (Rom, Report), known: &[Problem]) -> Result<(Rom, Report), LoadError> {
    let is_news = |warning: &&Problem| {
        warning.message.contains(UNPLAYABLE) && !known.iter().any(|old| old.message == warning.message)
    };
    let problems: Vec<_> = report
        .warnings
        .iter()
        .filter(is_news)
        .map(|warning| Problem { severity: Severity::Error, ..warning.clone() })
        .collect();
    if problems.is_empty() { Ok((rom, report)) } else { Err(LoadError { problems }) }
}

impl Reloader {
    /// Starts watching the files that `report` came from. Folders and files that were missed count too.
    pub fn new(options: LoadOptions, path: impl Into<PathBuf>, report: &Report) -> Reloader {
        let ((sender, loads), (closing, closed)) = (channel(), channel());
        let (path, mut loaded) = (path.into(), report.stamps.clone());
        let (mut warnings, mut shown) = (report.warnings.clone(), Some(report.fingerprint));
        let watch = move || {
            let mut last = loaded.clone();
            while closed.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout) {
                let now = look(&loaded);
                // A file that is still being written is left until it has been the same twice.
                if std::mem::replace(&mut last, now.clone()) != now || now == loaded {
                    continue;
                }
                let (outcome, stamps) = options.open(&path, &mut |_, _, _| {});
                let outcome = outcome.and_then(|loaded| with_its_sounds(loaded, &warnings));
                let same_files = stamps.iter().map(|(path, _)| path).eq(now.iter().map(|(path, _)| path));
                // A load that failed may not have got as far as some files that matter.
                let is_unreached = |path: &PathBuf| outcome.is_err() && !stamps.iter().any(|(own, _)| own == path);
                loaded = now.into_iter().filter(|(path, _)| is_unreached(path)).chain(stamps.clone()).collect();
                match &outcome {
                    // Editors save files that have not changed, which must not restart the level.
                    Ok((_, report)) if same_files && shown == Some(report.fingerprint) => continue,
                    Ok((_, report)) => (warnings, shown) = (report.warnings.clone(), Some(report.fingerprint)),
                    // What was read in the middle of a save is not worth showing; the rest brings another try.
                    Err(_) if look(&loaded) != loaded => continue,
                    Err(_) => shown = None,
                }
                let _ = sender.send(outcome);
            }
        };
        // Without the thread, the game merely is not reloaded.
        let _ = std::thread::Builder::new().name("reload".into()).spawn(watch);
        Self { loads, _closing: closing }
    }

    /// The newest load since this was last asked, if there has been one. It never waits.
    pub fn poll(&self) -> Option<Result<(Rom, Report), LoadError>> {
        self.loads.try_iter().last()
    }
}
