//! Recording a game and playing it back.
//!
//! A console is a pure function of its state and its buttons, so the buttons of every tick are all that is needed to
//! get any state again. A [`Replay`] is that list, with a checksum for each tick to show that it still holds. Save
//! states and the [`Timeline`] that rewinding uses are both built on it.

mod envelope;
mod error;
mod format;
mod save_state;
mod setup;
mod timeline;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use error::ReplayError;
pub use save_state::SaveState;
pub use setup::{Resumption, Setup};
pub(crate) use timeline::Timeline;

use crate::console::{BestTimes, Console, Game};
use crate::input::Input;
use crate::rom::Rom;
use crate::rules::RulesVersion;
use envelope::Envelope;
use format::StoredReplay;

const REPLAY: Envelope = Envelope { mark: b"TBREPLAY", version: 2, kind: "replay" };
/// How much of a stranger's title a message repeats.
const MAX_TITLE_LETTERS: usize = 100;

/// Some ticks in a row that have the same buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    /// The first tick after it. It starts where the span before it ends.
    end: u64,
    input: Input,
}

/// A game as it was played: the buttons of every tick from power-on, and a checksum of each.
///
/// ```
/// use tilebeam::prelude::*;
/// use tilebeam::Replay;
///
/// let rom = tilebeam::starter_rom();
/// let power_on = || Console::new(rom.clone(), Platformer::new(&rom));
/// let replay = Replay::record(&mut power_on(), [Button::Right.into(); 90]);
/// Replay::from_bytes(&replay.to_bytes())?.play(&mut power_on())?;
/// # Ok::<(), tilebeam::ReplayError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The game's title.
    game: String,
    /// A hash of the game's files, or 0 for a game that was made in code.
    fingerprint: u64,
    rules: RulesVersion,
    /// How the game was powered on.
    #[doc(hidden)]
    pub setup: Setup,
    /// The first tick before which a tool changed the game.
    altered: Option<u64>,
    spans: Vec<Span>,
    /// One for each tick.
    checksums: Vec<u16>,
    /// The best times that the game was told of on loading a state, each with the tick before which that was.
    pub(crate) learnt: Vec<(u64, BestTimes)>,
}

impl Replay {
    /// An empty recording of the game in a console.
    pub(crate) fn new<G: Game>(console: &Console<G>, setup: Setup) -> Self {
        let rom = console.rom();
        let fingerprint = rom.fingerprint();
        let setup = Setup { corrections: rom.contents().corrections.clone(), ..setup };
        Self { game: rom.title().into(), fingerprint, rules: rom.rules(), setup, ..Self::default() }
    }

    /// Plays `inputs` on a console that has just been powered on.
    pub fn record<G: Game>(console: &mut Console<G>, inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut replay = Self::new(console, Setup::default());
        for input in inputs {
            console.step(input);
            replay.push(input, console);
        }
        replay
    }

    /// Plays all of it on a console that has just been powered on, and stops at the first tick that differs.
    pub fn play<G: Game>(&self, console: &mut Console<G>) -> Result<(), ReplayError> {
        self.belongs_to(console)?;
        while self.step(console) {
            self.verify(console)?;
        }
        Ok(())
    }

    /// Runs a console's next tick as it was recorded, and says whether there was one.
    pub(crate) fn step<G: Game>(&self, console: &mut Console<G>) -> bool {
        let Some(input) = self.input(console.ticks()) else { return false };
        self.prepare(console);
        console.step(input);
        true
    }

    /// Gives a console whatever it is to be given before its next tick, besides the buttons.
    pub(crate) fn prepare<G: Game>(&self, console: &mut Console<G>) {
        for (tick, best) in &self.learnt {
            if *tick == console.ticks() {
                console.edit(|game, _| game.tools_mut().map(|tools| tools.learn_best_times(best)));
            }
        }
    }

    /// The title of the game that it was made in.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The rules that it was made under. Load its game with these as [`LoadOptions::rules`](crate::LoadOptions::rules).
    pub fn rules(&self) -> RulesVersion {
        self.rules
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.checksums.len() as u64
    }

    /// The buttons on a tick, counting from 0. Past the end there are none.
    pub fn input(&self, tick: u64) -> Option<Input> {
        let index = self.spans.partition_point(|span| span.end <= tick);
        self.spans.get(index).map(|span| span.input)
    }

    /// The tick at which the console or a live reload first changed the game. It cannot be played back past that.
    #[doc(hidden)]
    pub fn altered(&self) -> Option<u64> {
        self.altered
    }

    /// Its stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        REPLAY.seal(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this release or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let stored: StoredReplay = REPLAY.open(bytes)?;
        stored.into_replay(REPLAY.kind)
    }

    /// Adds the tick that has just been run.
    fn push<G: Game>(&mut self, input: Input, console: &Console<G>) {
        self.checksums.push(console.checksum() as u16);
        let end = self.ticks();
        match self.spans.last_mut() {
            Some(span) if span.input == input => span.end = end,
            _ => self.spans.push(Span { end, input }),
        }
    }

    /// Forgets everything after the first `ticks`.
    fn truncate(&mut self, ticks: u64) {
        self.checksums.truncate(ticks as usize);
        let whole_spans = self.spans.partition_point(|span| span.end < ticks);
        self.spans.truncate(if ticks == 0 { 0 } else { whole_spans + 1 });
        if let Some(last) = self.spans.last_mut() {
            last.end = last.end.min(ticks);
        }
        // What was won before a state was loaded stays won, however far back the player goes.
        for (tick, _) in &mut self.learnt {
            *tick = ticks.min(*tick);
        }
        self.altered = self.altered.filter(|&altered| altered <= ticks);
    }

    /// Becomes the recording of a console that a tool has put in the place of its own.
    pub(crate) fn adopt<G: Game>(&mut self, console: &Console<G>) {
        self.truncate(console.ticks().min(self.ticks()));
        self.fingerprint = console.rom().fingerprint();
        self.rules = console.rom().rules();
        self.setup.corrections.clone_from(&console.rom().contents().corrections);
    }

    /// Whether it was recorded with exactly these files and rules.
    pub(crate) fn was_made_in(&self, rom: &Rom) -> bool {
        self.fingerprint == rom.fingerprint() && self.rules == rom.rules()
    }

    /// Whether it plays back from power-on in this ROM with this setup.
    pub(crate) fn starts_from(&self, rom: &Rom, setup: &Setup) -> bool {
        self.altered.is_none()
            && self.was_made_in(rom)
            && self.setup == Setup { corrections: self.setup.corrections.clone(), ..setup.clone() }
    }

    /// Checks that it is a recording of this game. Either the title or the files must be the same, so that an author
    /// can rename a game or edit it and keep its replays.
    pub(crate) fn belongs_to<G: Game>(&self, console: &Console<G>) -> Result<(), ReplayError> {
        let rom = console.rom();
        let has_same_files = self.fingerprint != 0 && self.fingerprint == rom.fingerprint();
        if has_same_files || self.game == rom.title() {
            return Ok(());
        }
        let made_in = self.game.chars().take(MAX_TITLE_LETTERS).collect();
        Err(ReplayError::OtherGame { made_in, running: rom.title().into() })
    }

    /// Checks that the tick that has just been run came out as it did in the recording.
    pub(crate) fn verify<G: Game>(&self, console: &Console<G>) -> Result<(), ReplayError> {
        let tick = console.ticks() - 1;
        match self.checksums.get(tick as usize) {
            Some(&recorded) if recorded != console.checksum() as u16 => {
                Err(ReplayError::Desync { tick, cause: self.likely_cause(console.rom(), tick) })
            }
            _ => Ok(()),
        }
    }

    /// Why the game may have parted from the recording at `tick`.
    fn likely_cause(&self, rom: &Rom, tick: u64) -> &'static str {
        if self.altered.is_some_and(|altered| altered <= tick) {
            "the recording was altered by the console or a live reload"
        } else if self.rules != rom.rules() {
            "it was recorded under another version of the rules"
        } else if self.fingerprint != rom.fingerprint() {
            "its files have been edited since"
        } else {
            "it was started differently, or depends on something outside its state"
        }
    }
}

impl Serialize for Replay {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredReplay::new(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Replay {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredReplay::deserialize(deserializer)?;
        stored.into_replay(REPLAY.kind).map_err(serde::de::Error::custom)
    }
}
