use std::io::IsTerminal;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tilebeam::{LoadError, LoadOptions, Report, Rom};

/// Work that takes less than this says nothing.
const MOMENT: Duration = Duration::from_millis(500);
const BEAT: Duration = Duration::from_millis(100);

/// Runs `work`, and if it takes more than a moment, says on standard error what it last said that it was loading.
pub(super) fn showing<T>(path: &Path, work: impl FnOnce(&dyn Fn(String)) -> T) -> T {
    let (sender, updates) = mpsc::channel();
    let mut subject = path.display().to_string();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (start, live) = (Instant::now(), std::io::stderr().is_terminal());
            let mut said = String::new();
            loop {
                match updates.recv_timeout(BEAT) {
                    Ok(update) => subject = update,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if start.elapsed() >= MOMENT && (live || said != subject) {
                    said.clone_from(&subject);
                    if live {
                        eprint!("\r\x1b[Kloading {said}: {:.1} s", start.elapsed().as_secs_f32())
                    } else {
                        eprintln!("loading {said}")
                    }
                }
            }
            if live && !said.is_empty() {
                eprint!("\r\x1b[K");
            }
        });
        // The sender goes with this closure, which is what ends the other thread.
        work(&move |update| drop(sender.send(update)))
    })
}

pub(super) fn load(path: &Path, options: &LoadOptions) -> Result<(Rom, Report), LoadError> {
    showing(path, |say| {
        options.load_with_progress(path, |map, done, known| {
            let count = if known > 1 { format!(" ({} of {known})", done + 1) } else { String::new() };
            say(format!("{}{count}", map.display().to_string().escape_debug()))
        })
    })
}
