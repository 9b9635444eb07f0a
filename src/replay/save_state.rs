//! A save state: a snapshot, together with the replay that leads to it.
//!
//! The snapshot loads at once. The replay is the way back when the snapshot is of no use, because its level or its scripts
//! have been edited, or a later release cannot read it.

use serde::{Deserialize, Serialize};

use super::envelope::Envelope;
use super::format::StoredReplay;
use super::{Replay, ReplayError};
use crate::console::{Game, Snapshot};
use crate::rom::Rom;

const SAVE_STATE: Envelope = Envelope { mark: b"TBSLOT", version: 2, kind: "save state" };

#[derive(Serialize, Deserialize)]
struct StoredState {
    replay: StoredReplay,
    snapshot: Vec<u8>,
    /// What the snapshot depends on in its game. Version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digest: Option<u64>,
}

/// A moment of a game, in a form that outlives the program.
pub struct SaveState {
    pub(crate) replay: Replay,
    snapshot: Vec<u8>,
    digest: Option<u64>,
}

impl SaveState {
    /// Makes the file for a snapshot. `replay` is the way there, and `rom` is open at its level.
    pub(crate) fn to_bytes<G: Game>(replay: &Replay, snapshot: &Snapshot<G>, rom: &Rom) -> Vec<u8> {
        // A game that cannot be serialised is still reached by its replay.
        let snapshot = snapshot.to_bytes().unwrap_or_default();
        SAVE_STATE.seal(&StoredState { replay: StoredReplay::new(replay), snapshot, digest: Some(rom.digest()) })
    }

    /// Reads a `.tbslot` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let stored: StoredState = SAVE_STATE.open(bytes)?;
        let replay = stored.replay.into_replay(SAVE_STATE.kind)?;
        Ok(Self { replay, snapshot: stored.snapshot, digest: stored.digest })
    }

    /// Reads what a slot holds. In a browser, release 1 stored nothing but the replay.
    pub(crate) fn from_slot(bytes: &[u8]) -> Result<Self, ReplayError> {
        if !bytes.starts_with(super::REPLAY.mark) {
            return Self::from_bytes(bytes);
        }
        Ok(Self { replay: Replay::from_bytes(bytes)?, snapshot: Vec::new(), digest: None })
    }

    /// Whether its snapshot can be of use in a game that loads its levels on demand.
    pub fn suits_levels_on_demand(&self) -> bool {
        self.digest.is_some()
    }

    /// The way from power-on to the state.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The snapshot, if this release can read it.
    pub(crate) fn snapshot<G: Game>(&self) -> Option<Snapshot<G>> {
        let snapshot = Snapshot::from_bytes(&self.snapshot).ok()?;
        (snapshot.ticks() == self.replay.ticks()).then_some(snapshot)
    }

    /// The snapshot, if it means in this ROM what it meant in its own.
    pub(crate) fn snapshot_for<G: Game>(&self, rom: &Rom) -> Option<Snapshot<G>> {
        let snapshot = self.snapshot()?;
        let has_same_files = self.replay.was_made_in(rom) && !rom.loads_levels_on_demand();
        let plays_the_same = || self.digest == rom.at_level(snapshot.level()).as_ref().map(Rom::digest);
        (has_same_files || (self.digest.is_some() && plays_the_same())).then_some(snapshot)
    }
}
