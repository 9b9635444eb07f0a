//! A save state: a snapshot, together with the replay that leads to it.
//!
//! The snapshot loads at once. The replay is the way back when the snapshot is of no use, because the game has been
//! edited or a later release cannot read it.

use serde::{Deserialize, Serialize};

use super::envelope::Envelope;
use super::format::StoredReplay;
use super::{Replay, ReplayError};
use crate::console::{Console, Game, Snapshot};

const SAVE_STATE: Envelope = Envelope { mark: b"TBSLOT", version: 2, kind: "save state" };

#[derive(Serialize, Deserialize)]
struct StoredState {
    replay: StoredReplay,
    snapshot: Vec<u8>,
}

/// A moment of a game, in a form that outlives the program.
pub struct SaveState {
    pub(crate) replay: Replay,
    snapshot: Vec<u8>,
}

impl SaveState {
    /// Makes the file for a console as it is now. `replay` is the way there.
    pub(crate) fn to_bytes<G: Game>(replay: &Replay, console: &Console<G>) -> Vec<u8> {
        // A game that cannot be serialised is still reached by its replay.
        let snapshot = console.snapshot().to_bytes().unwrap_or_default();
        SAVE_STATE.seal(&StoredState { replay: StoredReplay::new(replay), snapshot })
    }

    /// Reads a `.tbslot` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let stored: StoredState = SAVE_STATE.open(bytes)?;
        let replay = stored.replay.into_replay(SAVE_STATE.kind)?;
        Ok(Self { replay, snapshot: stored.snapshot })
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

    /// Finds the state in the game that `fresh` has just powered on: from the snapshot if it can, or else by playing.
    pub(crate) fn reach<G: Game>(&self, mut fresh: Console<G>) -> Result<Snapshot<G>, ReplayError> {
        self.replay.belongs_to(&fresh)?;
        if self.replay.was_made_in(fresh.rom())
            && let Some(snapshot) = self.snapshot()
        {
            return Ok(snapshot);
        }
        self.replay.play(&mut fresh).map_err(|_| ReplayError::Edited)?;
        Ok(fresh.snapshot())
    }
}
