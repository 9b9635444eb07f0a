//! Time: the log of a game's inputs, going back through it, and the files that keep it.

mod envelope;
mod timeline;

use serde::{Deserialize, Serialize};

pub(crate) use timeline::Timeline;

use crate::console::{Console, Game, Snapshot};
use crate::input::Input;
use envelope::Envelope;

const REPLAY: Envelope = Envelope { magic: b"TBREPLAY", version: 1, what: "replay" };
const SAVE_STATE: Envelope = Envelope { magic: b"TBSLOT", version: 1, what: "save state" };

/// Why a replay or a save state cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The bytes are something else.
    #[error("this is not a Tilebeam {0}")]
    Foreign(&'static str),
    /// A later release made it.
    #[error("this {0} was made by a later release; use a newer Tilebeam")]
    Newer(&'static str),
    /// The checksum does not match, or it is past the limit of size.
    #[error("this {0} is cut short or damaged")]
    Damaged(&'static str),
    /// It names one game, and another is running.
    #[error("it was made in the game `{}`, and this is `{}`", made_in.escape_debug(), running.escape_debug())]
    #[non_exhaustive]
    OtherGame {
        /// The title that it names.
        made_in: String,
        /// The title of this one.
        running: String,
    },
    /// A save state's game has been edited since, so that the state cannot be reached any more.
    #[error("the game has changed since this state was saved")]
    #[doc(hidden)]
    Edited,
    /// The game has not done what it did when it was recorded.
    #[error("the game parts from the replay at tick {tick}: {cause}")]
    #[non_exhaustive]
    Desync {
        /// The first tick that differs, counting from 0.
        tick: u64,
        /// The likely reason.
        cause: &'static str,
    },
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Replay {
    game: String,
    fingerprint: u64,
    rules: u32,
    /// Whatever its maker needs to power on in the same way. `tilebeam` keeps its options and the saved progress here.
    #[doc(hidden)]
    pub setup: String,
    /// The first tick before which a tool changed the game.
    altered: Option<u64>,
    /// The tick before which each stretch ends, and its buttons.
    stretches: Vec<(u64, Input)>,
    sums: Vec<u16>,
}

impl Replay {
    pub(crate) fn new<G: Game>(console: &Console<G>) -> Self {
        let rom = console.rom();
        Self {
            game: rom.title().into(),
            fingerprint: rom.contents().fingerprint,
            rules: rom.rules().number(),
            ..Self::default()
        }
    }

    /// Plays `inputs` on a console that has just been powered on.
    pub fn record<G: Game>(console: &mut Console<G>, inputs: impl IntoIterator<Item = Input>) -> Self {
        let mut replay = Self::new(console);
        for input in inputs {
            console.step(input);
            replay.push(input, console);
        }
        replay
    }

    /// Plays all of it on a console that has just been powered on, and stops at the first tick that differs.
    pub fn play<G: Game>(&self, console: &mut Console<G>) -> Result<(), ReplayError> {
        self.belongs_to(console)?;
        while let Some(input) = self.input(console.ticks()) {
            console.step(input);
            self.verify(console)?;
        }
        Ok(())
    }

    /// The title of the game that it was made in.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.sums.len() as u64
    }

    /// The buttons on a tick, counting from 0. `None` past the end.
    pub fn input(&self, tick: u64) -> Option<Input> {
        self.stretches.get(self.stretches.partition_point(|&(end, _)| end <= tick)).map(|&(_, input)| input)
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

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        REPLAY.open::<Self>(bytes)?.checked(REPLAY.what)
    }

    fn checked(self, what: &'static str) -> Result<Self, ReplayError> {
        let whole = self.stretches.is_sorted_by_key(|&(end, _)| end)
            && self.stretches.last().map_or(0, |&(end, _)| end) == self.ticks();
        match () {
            () if self.rules > crate::rules::RulesVersion::NEWEST.number() => Err(ReplayError::Newer(what)),
            () if !whole => Err(ReplayError::Damaged(what)),
            () => Ok(self),
        }
    }

    fn push<G: Game>(&mut self, input: Input, console: &Console<G>) {
        self.sums.push(console.checksum() as u16);
        match self.stretches.last_mut() {
            Some((end, held)) if *held == input => *end += 1,
            _ => self.stretches.push((self.sums.len() as u64, input)),
        }
    }

    /// Becomes the log of a console that a tool has put in the place of its own.
    pub(crate) fn adopt<G: Game>(&mut self, console: &Console<G>) {
        self.truncate(console.ticks().min(self.ticks()));
        self.fingerprint = console.rom().contents().fingerprint;
    }

    fn truncate(&mut self, ticks: u64) {
        self.sums.truncate(ticks as usize);
        self.stretches.truncate(self.stretches.partition_point(|&(end, _)| end < ticks) + usize::from(ticks > 0));
        self.stretches.last_mut().into_iter().for_each(|(end, _)| *end = ticks.min(*end));
        self.altered = self.altered.filter(|&altered| altered <= ticks);
    }

    /// Whether it plays back from the same power-on as another.
    pub(crate) fn starts_as(&self, other: &Self) -> bool {
        self.altered.is_none() && (self.fingerprint, &self.setup) == (other.fingerprint, &other.setup)
    }

    /// A game that has been renamed or edited is still the same game. One that is both is taken for another.
    pub(crate) fn belongs_to<G: Game>(&self, console: &Console<G>) -> Result<(), ReplayError> {
        let rom = console.rom();
        if self.game == rom.title() || (self.fingerprint == rom.contents().fingerprint && self.fingerprint != 0) {
            return Ok(());
        }
        Err(ReplayError::OtherGame { made_in: self.game.chars().take(100).collect(), running: rom.title().into() })
    }

    /// Compares the tick that has just been run.
    pub(crate) fn verify<G: Game>(&self, console: &Console<G>) -> Result<(), ReplayError> {
        let tick = console.ticks() - 1;
        if self.sums.get(tick as usize).is_none_or(|&sum| sum == console.checksum() as u16) {
            return Ok(());
        }
        let cause = match () {
            () if self.altered.is_some_and(|altered| altered <= tick) => {
                "the recording was altered by the console or a live reload"
            }
            () if self.fingerprint != console.rom().contents().fingerprint => "its files have been edited since",
            () => "it was started differently, or depends on something outside its state",
        };
        Err(ReplayError::Desync { tick, cause })
    }
}

/// A snapshot together with the way there. A release that cannot read the one, or an edited game, plays the other.
#[derive(Serialize, Deserialize)]
pub(crate) struct SaveState {
    pub replay: Replay,
    snapshot: Vec<u8>,
}

impl SaveState {
    pub(crate) fn to_bytes<G: Game>(replay: Replay, console: &Console<G>) -> Vec<u8> {
        SAVE_STATE.seal(&Self { replay, snapshot: console.snapshot().to_bytes().unwrap_or_default() })
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let Self { replay, snapshot } = SAVE_STATE.open(bytes)?;
        Ok(Self { replay: replay.checked(SAVE_STATE.what)?, snapshot })
    }

    /// The snapshot, if this release can read it.
    pub(crate) fn stored<G: Game>(&self) -> Option<Snapshot<G>> {
        Snapshot::from_bytes(&self.snapshot).ok().filter(|stored| stored.ticks() == self.replay.ticks())
    }

    /// `fresh` has just been powered on.
    pub(crate) fn reach<G: Game>(&self, mut fresh: Console<G>) -> Result<Snapshot<G>, ReplayError> {
        self.replay.belongs_to(&fresh)?;
        let unedited = self.replay.fingerprint == fresh.rom().contents().fingerprint;
        self.stored().filter(|_| unedited).map_or_else(
            || self.replay.play(&mut fresh).map(|()| fresh.snapshot()).map_err(|_| ReplayError::Edited),
            Ok,
        )
    }
}
