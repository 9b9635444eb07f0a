//! Save states, and the slots that keep them.
//!
//! A state is a snapshot with the replay that leads to it. Where the storage keeps no snapshots, as in a browser, only
//! the replay is stored, and the snapshot stays in memory for as long as the program runs.

use std::collections::BTreeMap;

use super::input_source::InputSource;
use super::reload::try_moving;
use super::storage::{Storage, StorageError, StorageKey};
use super::{Frontend, Host, saves};
use crate::console::{Console, Game, Snapshot};
use crate::replay::{Replay, ReplayError, SaveState};

const SLOT_COUNT: u8 = 9;

/// How much of a state could be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateLoaded {
    /// The game is exactly as it was.
    Whole,
    /// An edit has put the state out of reach, so its level starts afresh with the hero where it was.
    PlaceOnly,
}

impl StateLoaded {
    /// What the player must be told, if anything.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Whole => None,
            Self::PlaceOnly => Some("The game has changed, so only your place was loaded"),
        }
    }
}

pub(super) struct Slots<G> {
    /// The slot that F8 and F9 use, counting from 1.
    pub chosen: u8,
    /// The snapshots that the storage does not keep, each with the way there.
    in_memory: BTreeMap<u8, (Snapshot<G>, Replay)>,
}

impl<G> Default for Slots<G> {
    fn default() -> Self {
        Self { chosen: 1, in_memory: BTreeMap::new() }
    }
}

impl<G> Slots<G> {
    pub(super) fn choose_next(&mut self) {
        self.chosen = self.chosen % SLOT_COUNT + 1;
    }

    pub(super) fn forget_snapshots(&mut self) {
        self.in_memory.clear();
    }
}

impl<G: Game> Frontend<G> {
    /// The game as it is now and the way there, in a form that outlives the program.
    pub fn save_state(&self) -> Vec<u8> {
        SaveState::to_bytes(self.recording(), &self.console)
    }

    /// Goes to a state from [`save_state`](Self::save_state). If it is refused, nothing changes.
    pub fn load_state(&mut self, state: &SaveState) -> Result<StateLoaded, ReplayError> {
        self.keeping_wins(|frontend| frontend.load_state_in(state, None))
    }

    /// Runs something that may take the game back to an older state, and then tells it of the levels that were won.
    pub(super) fn keeping_wins<T>(&mut self, load: impl FnOnce(&mut Self) -> T) -> T {
        let best_times = |frontend: &Self| frontend.console.game().save_progress().unwrap_or_default().best;
        let mut won = best_times(self);
        let result = load(self);
        let known = best_times(self);
        won.retain(|level, ticks| known.get(level).is_none_or(|known| *ticks < *known));
        if !won.is_empty() {
            let recording = &mut self.history.timeline.recording;
            recording.learnt.push((self.console.ticks(), won));
            recording.prepare(&mut self.console);
        }
        result
    }

    /// The same, in `other` if that is given: this game, powered on under the rules of the state.
    fn load_state_in(&mut self, state: &SaveState, other: Option<Console<G>>) -> Result<StateLoaded, ReplayError> {
        let fresh = other.as_ref().map_or_else(|| self.powered_on(), Console::twin);
        match state.reach(fresh.twin()) {
            Ok(snapshot) => {
                self.switch_rules(other, &state.replay);
                self.go_to(&snapshot, state.replay.clone());
                Ok(StateLoaded::Whole)
            }
            Err(ReplayError::Edited) => {
                let mut saved = fresh;
                saved.restore(&state.snapshot().ok_or(ReplayError::Edited)?);
                let moved = try_moving(&saved, saved.rom(), false).ok_or(ReplayError::Edited)?;
                self.switch_rules(other, &state.replay);
                self.history.timeline.recording = state.replay.clone();
                self.history.source = InputSource::Players;
                self.continue_in(moved);
                Ok(StateLoaded::PlaceOnly)
            }
            Err(error) => Err(error),
        }
    }

    /// Another console with this game as it starts.
    fn powered_on(&self) -> Console<G> {
        let mut console = self.console.twin();
        console.restore(&self.history.power_on);
        console
    }

    /// Goes on in `other`, if there is one. It has been powered on as `replay` says.
    fn switch_rules(&mut self, other: Option<Console<G>>, replay: &Replay) {
        if let Some(console) = other {
            self.change_game(console, replay.setup.clone());
        }
    }

    /// Goes to a snapshot. `recording` is the way there.
    fn go_to(&mut self, snapshot: &Snapshot<G>, recording: Replay) {
        let leads_back_to_power_on = recording.starts_from(self.console.rom(), &self.history.setup);
        self.console.restore(snapshot);
        self.requests.progress_base = None;
        self.history.start_timeline(&self.console, recording);
        if leads_back_to_power_on {
            self.history.timeline.reach_back_to(self.history.power_on.clone());
        }
        self.history.source = InputSource::Players;
    }

    /// Saves the game in a slot, and gives what to tell the player.
    pub(super) fn save_slot<S: Storage>(&mut self, storage: &mut S, number: u8) -> Result<String, StorageError> {
        let key = StorageKey::slot(self.console.rom(), number);
        if S::KEEPS_SNAPSHOTS {
            saves::write(storage, &key, &self.save_state())?;
            return Ok(format!("Saved in slot {number}"));
        }
        let recording = self.recording().clone();
        // An altered recording would not lead back here.
        let is_stored = recording.altered().is_none() && storage.write(&key, &recording.to_bytes()).is_ok();
        self.slots.in_memory.insert(number, (self.console.snapshot(), recording));
        let caveat = if is_stored { "" } else { ", until the page is closed" };
        Ok(format!("Saved in slot {number}{caveat}"))
    }

    /// Loads the game from a slot, and gives what to tell the player.
    pub(super) fn load_slot<H: Host<G>>(&mut self, host: &mut H, number: u8) -> Result<String, StorageError> {
        let loaded = format!("Loaded slot {number}");
        if let Some((snapshot, recording)) = self.slots.in_memory.get(&number).cloned() {
            self.go_to(&snapshot, recording);
            return Ok(loaded);
        }
        let key = StorageKey::slot(self.console.rom(), number);
        let Some(bytes) = saves::read(host.storage(), &key)? else {
            return Ok(format!("Slot {number} is empty"));
        };
        let result = if H::Storage::KEEPS_SNAPSHOTS {
            self.load_stored_state(host, &bytes)
        } else {
            self.load_stored_replay(host, &bytes, number)
        };
        let extent = result.map_err(|cause| StorageError::State { name: host.storage().name(&key), cause })?;
        Ok(extent.caveat().map_or(loaded, String::from))
    }

    fn load_stored_state(&mut self, host: &mut impl Host<G>, bytes: &[u8]) -> Result<StateLoaded, ReplayError> {
        let state = SaveState::from_bytes(bytes)?;
        let has_other_rules = state.replay.rules() != self.console.rom().rules();
        let other = if has_other_rules { host.power_on_for(&state.replay) } else { None };
        self.load_state_in(&state, other)
    }

    fn load_stored_replay(
        &mut self,
        host: &mut impl Host<G>,
        bytes: &[u8],
        number: u8,
    ) -> Result<StateLoaded, ReplayError> {
        let replay = Replay::from_bytes(bytes)?;
        let fresh = host.power_on_for(&replay).unwrap_or_else(|| self.powered_on());
        let mut played = fresh.twin();
        replay.play(&mut played)?;

        let has_other_rules = fresh.rom().rules() != self.console.rom().rules();
        self.switch_rules(has_other_rules.then_some(fresh), &replay);
        let snapshot = played.snapshot();
        self.go_to(&snapshot, replay.clone());
        self.slots.in_memory.insert(number, (snapshot, replay));
        Ok(StateLoaded::Whole)
    }
}
