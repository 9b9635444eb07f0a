//! Lets a command finish its files when it is told to stop, by Ctrl+C, by `kill`, or by its terminal closing.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [signal::SIGINT, signal::SIGTERM];

/// Holds the number of the signal that has come, or 0.
#[derive(Clone, Default)]
pub(super) struct Interrupt(Arc<AtomicUsize>);

impl Interrupt {
    /// From now on the signals are only noted, and the command must ask for them. Where one cannot be caught, it ends
    /// the program as before.
    pub(super) fn catch(&self) {
        for signal in SIGNALS {
            flag::register_usize(signal, self.0.clone(), signal as usize).ok();
        }
    }

    pub(super) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program as the signal would have, if one has come. A shell's loop then stops too.
    pub(super) fn obey(&self) {
        if self.has_come() {
            low_level::emulate_default_handler(self.0.load(Ordering::Relaxed) as i32).ok();
        }
    }
}

/// Makes a write past the limit on a file's size fail as one on a full disk does, rather than kill the program.
pub(super) fn survive_size_limit() {
    #[cfg(unix)]
    flag::register(signal::SIGXFSZ, Arc::default()).ok();
}
