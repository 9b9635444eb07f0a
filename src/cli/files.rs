//! Reads the small files that options name, with errors that say which file it was.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use tilebeam::internal::{SaveState, Setup, decode_text};
use tilebeam::{InputScript, Replay};

use super::Failure;

/// This is days of play, as text or as a replay.
const MAX_RECORDING_BYTES: u64 = 32 << 20;

/// Reads a file of at most `limit` bytes. `subject` is what the message calls a file that has more.
pub(super) fn read_limited(path: &Path, limit: u64, subject: &str) -> Result<Vec<u8>, Failure> {
    let file = File::open(path).map_err(Failure::about(path))?;
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(Failure::about(path))?;
    if bytes.len() as u64 > limit {
        return Err(Failure::about(path)(format!("{subject} may have {limit} bytes")));
    }
    Ok(bytes)
}

pub(super) fn read_input_script(path: &Path) -> Result<InputScript, Failure> {
    decode_text(read_limited(path, MAX_RECORDING_BYTES, "it")?).parse().map_err(Failure::about(path))
}

pub(super) fn read_replay(path: &Path) -> Result<Replay, Failure> {
    Replay::from_bytes(&read_limited(path, MAX_RECORDING_BYTES, "it")?).map_err(Failure::about(path))
}

pub(super) fn read_state(path: &Path) -> Result<SaveState, Failure> {
    SaveState::from_bytes(&read_limited(path, MAX_RECORDING_BYTES, "it")?).map_err(Failure::about(path))
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The setup of a game that is opened with no options. A built-in game is named, so that a replay can find it again.
pub(super) fn plain_setup(path: &Path) -> Setup {
    let built_in = path.to_str().filter(|name| name.starts_with(':'));
    Setup { built_in: built_in.map(String::from), ..Setup::default() }
}
