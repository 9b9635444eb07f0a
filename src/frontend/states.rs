//! Save states, and the slots that keep them.
//!
//! A state is a snapshot with the replay that leads to it. It is packed and written on the storage's thread. It loads at
//! once unless an edit has spoilt its snapshot, and then `replaying` plays the replay.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver};

use super::reload::try_moving;
use super::replaying::Replaying;
use super::requests::MESSAGE_TICKS;
use super::storage::{Storage, StorageError, StorageKey};
use super::{Frontend, Host, saves};
use crate::console::{Console, Game, Snapshot};
use crate::import::level_position;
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

/// How the writing of a slot has gone.
struct Written {
    number: u8,
    key: StorageKey,
    bytes: Vec<u8>,
    result: Result<(), StorageError>,
}

pub(super) struct Slots {
    /// The slot that F8 and F9 use, counting from 1.
    pub chosen: u8,
    /// Where the write that is going on will report.
    writing: Option<Receiver<Written>>,
    /// The states that the storage has refused. They last for as long as the program runs.
    unstored: BTreeMap<StorageKey, Vec<u8>>,
}

impl Default for Slots {
    fn default() -> Self {
        Self { chosen: 1, writing: None, unstored: BTreeMap::new() }
    }
}

impl Slots {
    pub(super) fn choose_next(&mut self) {
        self.chosen = self.chosen % SLOT_COUNT + 1;
    }
}

/// A state on its way from a slot into the game.
pub(super) struct Loading<G> {
    /// There is none for a state that has come from a file.
    number: Option<u8>,
    pub state: SaveState,
    /// This game, powered on in another ROM that the state needs, such as one of other rules.
    other: Option<Console<G>>,
}

impl<G: Game> Loading<G> {
    /// Plays the next tick of the state's replay, and says whether it came out as it was recorded.
    pub(super) fn step(&self, played: &mut Console<G>) -> bool {
        self.state.replay.step(played) && self.state.replay.verify(played).is_ok()
    }
}

impl<G: Game> Frontend<G> {
    /// The game as it is now and the way there, in a form that outlives the program.
    pub fn save_state(&self) -> Vec<u8> {
        SaveState::to_bytes(self.recording(), &self.console.snapshot(), self.console.rom())
    }

    /// Goes to a state from [`save_state`](Self::save_state), however long that takes. If it is refused, nothing changes.
    pub fn load_state(&mut self, state: &SaveState) -> Result<StateLoaded, ReplayError> {
        state.replay.belongs_to(&self.console)?;
        let snapshot = state.snapshot_for(self.console.rom()).or_else(|| {
            let mut played = self.powered_on(&state.replay);
            state.replay.play(&mut played).ok().map(|()| played.snapshot())
        });
        self.keeping_wins(|frontend| frontend.enter_state(state, None, snapshot))
    }

    /// Does the same if that can be done at once. Otherwise it gives `None`, and the next frames play the state's replay.
    pub fn start_loading_state(&mut self, state: SaveState) -> Result<Option<StateLoaded>, ReplayError> {
        state.replay.belongs_to(&self.console)?;
        if state.snapshot_for::<G>(self.console.rom()).is_some() {
            return self.load_state(&state).map(Some);
        }
        let played = self.powered_on(&state.replay);
        self.replaying = Some(Replaying::to_load(played, Loading { number: None, state, other: None }));
        Ok(None)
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

    /// Goes to the snapshot that has been found for a state, or failing that to the place where its hero was. If there is
    /// an `other` console, the game goes on in that.
    fn enter_state(
        &mut self,
        state: &SaveState,
        other: Option<Console<G>>,
        snapshot: Option<Snapshot<G>>,
    ) -> Result<StateLoaded, ReplayError> {
        if let Some(snapshot) = snapshot {
            self.switch_rules(other, &state.replay);
            self.go_to(&snapshot, state.replay.clone());
            return Ok(StateLoaded::Whole);
        }
        let mut saved = other.as_ref().unwrap_or(&self.console).twin();
        saved.restore(&state.snapshot().ok_or(ReplayError::Edited)?);
        let moved = try_moving(&saved, saved.rom(), false).ok_or(ReplayError::Edited)?;
        self.switch_rules(other, &state.replay);
        self.history.timeline.recording = state.replay.clone();
        self.history.source.end_recording();
        self.continue_in(moved);
        Ok(StateLoaded::PlaceOnly)
    }

    /// Another console with this game as it starts: with the level and the progress that a replay started with, if it can.
    fn powered_on(&self, replay: &Replay) -> Console<G> {
        let names: Vec<&str> = self.console.rom().level_names().collect();
        let level = replay.setup.level.as_ref().map_or(Some(0), |wanted| level_position(&names, wanted));
        if let Some(power_on) = self.power_on
            && let Some(rom) = level.and_then(|level| self.console.rom().at_level(level))
        {
            return power_on(&replay.setup, &rom);
        }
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
        self.history.source.end_recording();
    }

    /// Starts to save the game in a slot.
    pub(super) fn save_slot(&mut self, host: &mut impl Host<G>, number: u8) {
        self.finish_saving_slot(host);
        let rom = self.console.rom().clone();
        let recording = self.recording().clone();
        let snapshot = self.console.snapshot();
        let (sender, receiver) = mpsc::channel();
        self.slots.writing = Some(receiver);
        host.storage().in_background(move |storage| {
            let key = StorageKey::slot(&rom, number);
            let bytes = SaveState::to_bytes(&recording, &snapshot, &rom);
            let result = saves::write(storage, &key, &bytes);
            // If the frontend has gone, there is nobody left to tell.
            sender.send(Written { number, key, bytes, result }).ok();
        });
    }

    /// Tells the player how the saving of a slot has gone, if it has ended.
    pub(super) fn poll_slots(&mut self, host: &mut impl Host<G>) {
        if let Some(Ok(written)) = self.slots.writing.as_ref().map(Receiver::try_recv) {
            self.report_written(host, written);
        }
    }

    /// Waits until the slot that is being saved has been.
    pub(super) fn finish_saving_slot(&mut self, host: &mut impl Host<G>) {
        if let Some(Ok(written)) = self.slots.writing.as_ref().map(Receiver::recv) {
            self.report_written(host, written);
        }
    }

    fn report_written<H: Host<G>>(&mut self, host: &mut H, Written { number, key, bytes, result }: Written) {
        self.slots.writing = None;
        let Err(error) = result else {
            self.slots.unstored.remove(&key);
            self.notice.show(&format!("Saved in slot {number}"), MESSAGE_TICKS);
            return;
        };
        self.slots.unstored.insert(key, bytes);
        let what = if H::IS_PAGE { "page" } else { "window" };
        self.warn(host, &format_args!("slot {number} lasts only until the {what} is closed: {error}"));
    }

    /// Loads the game from a slot, or starts to.
    pub(super) fn load_slot(&mut self, host: &mut impl Host<G>, number: u8) -> Result<(), StorageError> {
        self.finish_saving_slot(host);
        self.replaying = None;
        let key = StorageKey::slot(self.console.rom(), number);
        let bytes = match self.slots.unstored.get(&key) {
            Some(bytes) => Some(bytes.clone()),
            None => saves::read(host.storage(), &key)?,
        };
        let Some(bytes) = bytes else {
            self.notice.show(&format!("Slot {number} is empty"), MESSAGE_TICKS);
            return Ok(());
        };
        let started = SaveState::from_slot(&bytes).and_then(|state| self.start_loading(host, number, state));
        started.map_err(|cause| StorageError::State { name: host.storage().name(&key), cause })
    }

    fn start_loading(&mut self, host: &mut impl Host<G>, number: u8, state: SaveState) -> Result<(), ReplayError> {
        state.replay.belongs_to(&self.console)?;
        let rom = self.console.rom();
        let needs_all_levels = rom.loads_levels_on_demand() && !state.suits_levels_on_demand();
        let needs_other_rom = needs_all_levels || state.replay.rules() != rom.rules();
        let other = if needs_other_rom { host.power_on_for(&state.replay) } else { None };

        let snapshot = state.snapshot_for(other.as_ref().unwrap_or(&self.console).rom());
        let fresh = || other.as_ref().map_or_else(|| self.powered_on(&state.replay), Console::twin);
        let played = snapshot.is_none().then(fresh);
        let loading = Loading { number: Some(number), state, other };
        match played {
            Some(played) => self.replaying = Some(Replaying::to_load(played, loading)),
            None => self.finish_loading_slot(host, loading, snapshot),
        }
        Ok(())
    }

    /// Goes to a slot's state, and tells the player how that went. There is no `snapshot` if none could be found for it.
    pub(super) fn finish_loading_slot(
        &mut self,
        host: &mut impl Host<G>,
        Loading { number, state, other }: Loading<G>,
        snapshot: Option<Snapshot<G>>,
    ) {
        let what = number.map_or_else(|| "the state".into(), |number| format!("slot {number}"));
        match self.keeping_wins(|frontend| frontend.enter_state(&state, other, snapshot)) {
            Ok(StateLoaded::Whole) => self.notice.show(&format!("Loaded {what}"), MESSAGE_TICKS),
            Ok(extent) => self.notice.show_briefly(extent.caveat().unwrap_or_default()),
            Err(cause) => self.warn(host, &StorageError::State { name: what, cause }),
        }
    }
}
