//! Says on standard error what is being loaded, if loading takes long enough to be wondered at.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use tilebeam::internal::say;
use tilebeam::{LoadError, LoadOptions, Report, Rom};

/// Work that takes less than this says nothing.
const QUIET_TIME: Duration = Duration::from_millis(500);
const UPDATE_INTERVAL: Duration = Duration::from_millis(100);
/// This takes a terminal's cursor back to the start of its line, and clears the line.
const CLEAR_LINE: &str = "\r\x1b[K";

/// Replaces the line that a terminal's cursor is on.
pub(super) fn rewrite_line(text: &str) {
    write!(std::io::stderr(), "{CLEAR_LINE}{}", tilebeam::internal::harmless(text)).ok();
}

/// Runs `work`, which is given a function to name what it is loading. Until it does, that is `path`.
pub(super) fn showing<T>(path: &Path, work: impl FnOnce(&dyn Fn(String)) -> T) -> T {
    let (sender, updates) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || print_updates(path.display().to_string(), &updates));
        // The sender is dropped with this closure, which is what ends the other thread.
        work(&move |update| drop(sender.send(update)))
    })
}

/// A terminal gets one line that keeps changing, and a file gets a line for each subject.
fn print_updates(mut subject: String, updates: &Receiver<String>) {
    let start = Instant::now();
    let is_terminal = std::io::stderr().is_terminal();
    let mut printed = String::new();
    loop {
        match updates.recv_timeout(UPDATE_INTERVAL) {
            Ok(update) => subject = update,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if start.elapsed() < QUIET_TIME {
            continue;
        }
        if is_terminal {
            rewrite_line(&format!("loading {subject}: {:.1} s", start.elapsed().as_secs_f32()));
        } else if printed != subject {
            say(format_args!("loading {subject}"));
        }
        printed.clone_from(&subject);
    }
    if is_terminal && !printed.is_empty() {
        rewrite_line("");
    }
}

pub(super) fn load(path: &Path, options: &LoadOptions) -> Result<(Rom, Report), LoadError> {
    showing(path, |name_subject| {
        options.load_with_progress(path, |map, done, known| {
            let count = if known > 1 { format!(" ({} of {known})", done + 1) } else { String::new() };
            name_subject(format!("{}{count}", map.display().to_string().replace(char::is_control, " ")))
        })
    })
}
