//! A copy of the whole state, and its stored form.

use std::io::{self, Write};

use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{Game, State, unpack};

const MAGIC: &[u8; 7] = b"TBSTATE";
const VERSION: u8 = 1;
const MAX_DEPTH: usize = 128;

/// A console's whole state at one tick.
///
/// As bytes it is `TBSTATE`, a version byte, the state's XXH3-64 in little-endian order, and the state in MessagePack
/// with field names. A game can therefore add a field marked `#[serde(default)]` and still read its old snapshots.
#[derive(Clone)]
pub struct Snapshot<G>(pub(super) State<G>);

/// Why a snapshot could not be turned into bytes or back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The bytes are something else.
    #[error("this is not a Tilebeam snapshot")]
    Foreign,
    /// A later release made it.
    #[error("this snapshot has format version {0}, and this release reads up to {VERSION}; use a newer Tilebeam")]
    Newer(u8),
    /// The checksum does not match.
    #[error("this snapshot is cut short or damaged")]
    Damaged,
    /// The game's own serde code refused.
    #[error("the state does not fit the game: {0}")]
    State(String),
}

impl<G: Game> Snapshot<G> {
    /// The snapshot in its stored form.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SnapshotError> {
        let mut state = Vec::new();
        write(&self.0, &mut |bytes| state.extend_from_slice(bytes))
            .map_err(|error| SnapshotError::State(error.to_string()))?;
        Ok([MAGIC, &[VERSION][..], &xxh3_64(&state).to_le_bytes(), &state].concat())
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let (&version, rest) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(SnapshotError::Foreign)?;
        if version > VERSION {
            return Err(SnapshotError::Newer(version));
        }
        let (sum, state) = rest.split_first_chunk().ok_or(SnapshotError::Damaged)?;
        if u64::from_le_bytes(*sum) != xxh3_64(state) {
            return Err(SnapshotError::Damaged);
        }
        unpack(state, MAX_DEPTH).map(Self).map_err(SnapshotError::State)
    }

    /// How many ticks had run when it was taken.
    pub fn ticks(&self) -> u64 {
        self.0.ticks
    }

    pub(crate) fn level(&self) -> usize {
        self.0.level
    }

    /// How many bytes its state would be stored in.
    pub(crate) fn stored_size(&self) -> usize {
        let mut count = 0;
        let _ = write(&self.0, &mut |bytes| count += bytes.len());
        count.max(1)
    }
}

/// Hands whatever is written to a function, so that a state can be hashed or measured without being stored.
struct Sink<'a>(&'a mut dyn FnMut(&[u8]));

/// Every use of a state's bytes comes through here, so that the code which makes them is compiled only once.
fn write(state: &impl Serialize, take: &mut dyn FnMut(&[u8])) -> Result<(), rmp_serde::encode::Error> {
    rmp_serde::encode::write_named(&mut Sink(take), state)
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn hash(state: &impl Serialize) -> u64 {
    measured_hash(state).0
}

/// Returns the hash, and the number of bytes that it was made from.
pub(super) fn measured_hash(state: &impl Serialize) -> (u64, usize) {
    let mut hasher = Xxh3Default::new();
    let mut count = 0;
    // A game that refuses to be serialised is hashed as far as it got; `to_bytes` is where that error shows.
    let _ = write(state, &mut |bytes| {
        hasher.update(bytes);
        count += bytes.len();
    });
    (hasher.digest(), count)
}
