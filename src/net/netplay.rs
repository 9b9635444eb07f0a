//! One computer's part in a game online, whether it is the host or a guest.
//!
//! Its owner keeps the *confirmed* console, and on each frame does this:
//!
//! 1. [`receive`](Netplay::receive), and take any [`arrival`](Netplay::arrival).
//! 2. For each tick that [`pace`](Netplay::pace) gives: [`advance`](Netplay::advance), and then step the confirmed console
//!    for as long as [`next_confirmed`](Netplay::next_confirmed) has an input, calling [`confirm`](Netplay::confirm).
//! 3. [`send`](Netplay::send), and draw the [`predicted`](Netplay::predicted) console if there is one.

use std::time::Duration;

use super::clock::Lead;
use super::cues::Cues;
use super::guest::Guest;
use super::host::Host;
use super::ledger::Ledger;
use super::message::{Member, Refusal};
use super::rollback::{MAX_PREDICTION, Rollback};
use super::stream::Stream;
use super::{GuestPlan, HostPlan, Transport};
use crate::apu::Sequencer;
use crate::console::{Console, Game};
use crate::input::Input;
use crate::replay::{Replay, SaveState};

/// Time for which the program itself was not running counts for no more than this, since the others are not to blame.
const MAX_STEP: Duration = Duration::from_millis(250);
/// The ledger is kept for an hour, for those who are catching up.
const KEPT_TICKS: u64 = 216_000;
/// A state is hashed on every tick up to this size, and on fewer ticks beyond it.
const HASHED_BYTES_PER_TICK: usize = 128 << 10;
/// It stands for the hash of a tick that was not hashed.
pub(super) const NO_HASH: u16 = 0;
/// A spectator keeps up to this many ticks in hand, to ride out late packets.
const SPECTATOR_SLACK: u64 = 12;
/// One who is catching up runs no more ticks than this in a frame.
const MAX_CATCH_UP: u64 = 30;

/// Why a game online is over for this computer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    /// The host or the relay has said so.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// Nothing has ever come from the address.
    #[error("nobody answers there")]
    NoAnswer,
    /// Nothing has come for a long time.
    #[error("the connection has been lost")]
    Lost,
    /// The game cannot be played, for this reason.
    #[error("{0}")]
    Unplayable(String),
}

/// Two computers have had different states.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("desync: the game came out differently here and for {with} at tick {tick}")]
pub struct Desync {
    /// The first tick after which they were found to differ.
    pub tick: u64,
    /// The name of the other one.
    pub with: String,
}

/// The game that a guest has been sent.
pub struct Arrival {
    /// The packed ROM.
    pub rom: Vec<u8>,
    /// How it was powered on, and where it has got to.
    pub state: SaveState,
}

/// Figures for the X-ray and the tests.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetStats {
    /// The round trip to the host, or for the host, to the furthest player.
    pub ping_ms: u16,
    /// How many of the ticks that are shown are not confirmed.
    pub predicted_ticks: u64,
    /// How many rollbacks there have been.
    pub rollbacks: u64,
    /// How many ticks the last one ran again.
    pub last_rollback_ticks: u64,
    /// How many ticks have been lost in waiting for others.
    pub waits: u64,
    /// How many effects have been heard.
    pub sounds: u64,
    /// How many ticks pass between a press and its effect.
    pub input_delay: u8,
}

/// What the host's or the guest's half shares with the half that plays.
#[derive(Default)]
pub(super) struct Table {
    pub now: Duration,
    pub ledger: Ledger,
    /// Whether the ledger's own seats have changed since the game last looked.
    pub has_new_seats: bool,
    pub has_started: bool,
    /// How many ticks have been shown, and how many confirmed.
    pub shown: u64,
    pub confirmed: u64,
    /// How many there are to be.
    pub end: Option<u64>,
    pub hashes: Stream<u16>,
    pub lead: Lead,
    pub ping_ms: u16,
    pub roster: Vec<Member>,
    pub own_id: u32,
    pub desync: Option<Desync>,
    pub ending: Option<Ending>,
}

impl Table {
    pub(super) fn has_reached_end(&self) -> bool {
        self.end.is_some_and(|end| self.confirmed >= end)
    }
}

enum Side {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// The console that runs ahead on guesses.
struct Prediction<G> {
    console: Console<G>,
    rollback: Rollback,
}

/// One computer's part in a game online.
pub struct Netplay<G> {
    side: Side,
    table: Table,
    /// A spectator has none.
    prediction: Option<Prediction<G>>,
    cues: Cues,
    stats: NetStats,
    /// The owner's clock when it last called.
    called_at: Option<Duration>,
    ticks_between_hashes: u64,
}

impl<G: Game> Netplay<G> {
    /// Opens a room for a game that has just been powered on, with `rom` as its packed form.
    pub fn host(transport: Box<dyn Transport>, plan: HostPlan, rom: Vec<u8>) -> Self {
        let mut table = Table::default();
        let input_delay = plan.input_delay;
        let host = Host::new(transport, plan, rom, &mut table);
        Self::new(Side::Host(Box::new(host)), table, input_delay)
    }

    /// Asks to be let into a room.
    pub fn join(transport: Box<dyn Transport>, plan: GuestPlan) -> Self {
        let input_delay = plan.input_delay;
        Self::new(Side::Guest(Box::new(Guest::new(transport, plan))), Table::default(), input_delay)
    }

    fn new(side: Side, table: Table, input_delay: u8) -> Self {
        let stats = NetStats { input_delay, ..NetStats::default() };
        Self { side, table, prediction: None, cues: Cues::default(), stats, called_at: None, ticks_between_hashes: 1 }
    }

    /// Takes in the packets that have come. `recording` is the way to the confirmed console's state.
    pub fn receive(&mut self, now: Duration, confirmed: &Console<G>, recording: &Replay) {
        let before = self.called_at.replace(now).unwrap_or(now);
        self.table.now += now.saturating_sub(before).min(MAX_STEP);
        if self.table.ending.is_some() {
            return;
        }
        let save_state = || SaveState::to_bytes(recording, &confirmed.snapshot(), confirmed.rom());
        match &mut self.side {
            Side::Host(host) => host.receive(&mut self.table, &save_state),
            Side::Guest(guest) => guest.receive(&mut self.table),
        }
    }

    /// Sends what the others need to know by now.
    pub fn send(&mut self) {
        match &mut self.side {
            _ if self.table.ending.is_some() => {}
            Side::Host(host) => host.send(&mut self.table),
            Side::Guest(guest) => guest.send(&mut self.table),
        }
    }

    /// Sleeps until there may be packets, or for some time at most.
    pub fn wait(&mut self, longest: Duration) {
        match &mut self.side {
            Side::Host(host) => host.door.transport.wait(longest),
            Side::Guest(guest) => guest.transport.wait(longest),
        }
    }

    /// Takes the game that has been sent, once it is whole. From then on, the confirmed console must be in its state.
    pub fn arrival(&mut self) -> Option<Arrival> {
        let Side::Guest(guest) = &mut self.side else { return None };
        guest.arrival(&mut self.table)
    }

    /// Returns how many ticks to run, when the display's clock says that `due` are.
    pub fn pace(&mut self, due: u32) -> u32 {
        let table = &mut self.table;
        if !table.has_started || table.ending.is_some() {
            return 0;
        }
        if !table.ledger.own.is_empty() {
            return table.lead.correct(due);
        }
        let in_hand = table.ledger.complete().saturating_sub(table.shown);
        due + in_hand.saturating_sub(SPECTATOR_SLACK + u64::from(due)).div_ceil(2).min(MAX_CATCH_UP) as u32
    }

    /// Shows one more tick, unless it must wait, and says whether it did. `buttons_for` gives what this computer's players
    /// hold, and is told the tick on which that will act.
    pub fn advance(&mut self, confirmed: &Console<G>, buttons_for: &mut dyn FnMut(u64) -> Input) -> bool {
        if !self.table.has_started || self.table.ending.is_some() {
            return false;
        }
        self.cues.advance(confirmed);
        let end = self.table.end.unwrap_or(u64::MAX);
        let advanced = self.follow_seats(confirmed).and_then(|()| match self.table.shown {
            shown if shown >= end => Ok(false),
            _ if self.prediction.is_some() => self.predict(confirmed, buttons_for),
            shown => Ok(shown < self.table.ledger.complete()),
        });
        let has_advanced = advanced.unwrap_or_else(|error| {
            self.end(Ending::Unplayable(error.to_string()));
            false
        });
        if has_advanced {
            self.table.shown += 1;
        } else if self.table.shown < end {
            self.stats.waits += 1;
        }
        has_advanced
    }

    /// Starts or stops predicting, if this computer has been given seats or has lost them.
    fn follow_seats(&mut self, confirmed: &Console<G>) -> Result<(), ggrs::GgrsError> {
        if !std::mem::take(&mut self.table.has_new_seats) {
            return Ok(());
        }
        self.table.shown = confirmed.ticks();
        self.cues.undo_from(confirmed.ticks());
        self.prediction = None;
        if !self.table.ledger.own.is_empty() {
            let rollback = Rollback::new(confirmed.ticks(), &self.table.ledger)?;
            self.prediction = Some(Prediction { console: confirmed.twin(), rollback });
        }
        Ok(())
    }

    /// Corrects the predicted console if a guess was wrong, and says whether it has then run a new tick.
    fn predict(
        &mut self,
        confirmed: &Console<G>,
        buttons_for: &mut dyn FnMut(u64) -> Input,
    ) -> Result<bool, ggrs::GgrsError> {
        let Some(Prediction { console, rollback }) = &mut self.prediction else { return Ok(false) };
        let table = &mut self.table;
        table.ledger.press_until(table.shown + 1 + u64::from(self.stats.input_delay), buttons_for);
        if let Side::Host(host) = &mut self.side {
            host.write_own_seats(table);
        }

        if rollback.advance(&table.ledger)? {
            self.stats.rollbacks += 1;
            self.stats.last_rollback_ticks = console.ticks() - confirmed.ticks();
            console.copy_state_of(confirmed);
            self.cues.undo_from(console.ticks());
        }
        while let Some(input) = rollback.inputs.get(console.ticks()) {
            console.step(input);
            self.cues.follow(console);
        }
        rollback.inputs.forget_before(confirmed.ticks().saturating_sub(2 * MAX_PREDICTION));
        Ok(console.ticks() > table.shown)
    }

    /// Returns the input for the confirmed console's next tick, if that is known and has been shown.
    pub fn next_confirmed(&self) -> Option<Input> {
        let tick = self.table.confirmed;
        self.table.ledger.confirmed(tick).filter(|_| tick < self.table.shown && !self.table.has_reached_end())
    }

    /// Notes that the confirmed console has run that tick.
    pub fn confirm(&mut self, confirmed: &Console<G>) {
        let table = &mut self.table;
        table.confirmed = confirmed.ticks();
        // Each interval is a power of two, so two computers that disagree on it still have ticks in common.
        let mut short_hash = NO_HASH;
        if table.confirmed.is_multiple_of(self.ticks_between_hashes) {
            let (hash, bytes) = confirmed.measured_hash();
            self.ticks_between_hashes = (bytes / HASHED_BYTES_PER_TICK + 1).next_power_of_two() as u64;
            short_hash = (hash as u16).max(NO_HASH + 1);
        }
        table.hashes.push(short_hash);
        table.hashes.forget_before(table.confirmed.saturating_sub(KEPT_TICKS));
        table.ledger.forget_before(table.confirmed.saturating_sub(KEPT_TICKS));
        if self.prediction.is_none() {
            self.cues.follow(confirmed);
        }
        if table.has_reached_end() {
            self.prediction = None;
        }
    }

    /// The console that this computer's players are to see, unless that is the confirmed one.
    pub fn predicted(&mut self) -> Option<&mut Console<G>> {
        self.prediction.as_mut().map(|prediction| &mut prediction.console)
    }

    /// What they are to hear.
    pub(crate) fn heard(&self) -> &Sequencer {
        &self.cues.heard
    }

    /// Takes the rumble for each of this computer's players, in their order.
    pub fn take_rumbles(&mut self) -> Vec<(u8, u8)> {
        let rumbles = std::mem::take(&mut self.cues.rumbles);
        self.seats().map(|seat| rumbles[seat]).collect()
    }

    /// Lists the seats of this computer's players.
    pub fn seats(&self) -> impl Iterator<Item = usize> {
        self.table.ledger.own.iter().map(|own| own.seat)
    }

    /// Starts the game with those who are there. Only the host can.
    pub fn start(&mut self) {
        self.table.has_started |= self.is_host();
    }

    /// Tells the others that this computer is leaving.
    pub fn end(&mut self, ending: Ending) {
        if self.table.ending.is_none() {
            match &mut self.side {
                Side::Host(host) => host.leave(),
                Side::Guest(guest) => guest.leave(),
            }
            self.table.ending = Some(ending);
        }
    }

    /// Whether this computer is the host.
    pub fn is_host(&self) -> bool {
        matches!(self.side, Side::Host(_))
    }

    /// Whether guests can come in, or for a guest, whether it has been let in.
    pub fn is_open(&self) -> bool {
        match &self.side {
            Side::Host(host) => host.is_open(),
            Side::Guest(guest) => guest.is_welcome(),
        }
    }

    /// Whether the game has left the lobby.
    pub fn has_started(&self) -> bool {
        self.table.has_started
    }

    /// Whether the last tick that there is to be has been confirmed.
    pub fn has_reached_end(&self) -> bool {
        self.table.has_reached_end()
    }

    /// How much of the game has come, while a guest is being sent it.
    pub fn download_percent(&self) -> Option<u32> {
        let Side::Guest(guest) = &self.side else { return None };
        guest.download_percent()
    }

    /// Who is in the room, the host first.
    pub fn roster(&self) -> &[Member] {
        &self.table.roster
    }

    /// Which of those this computer is.
    pub fn own_id(&self) -> u32 {
        self.table.own_id
    }

    /// Takes the news that two states have differed.
    pub fn take_desync(&mut self) -> Option<Desync> {
        self.table.desync.take()
    }

    /// Why it is over, if it is.
    pub fn ending(&self) -> Option<&Ending> {
        self.table.ending.as_ref()
    }

    /// The figures so far.
    pub fn stats(&self) -> NetStats {
        let predicted_ticks = self.table.shown.saturating_sub(self.table.confirmed);
        NetStats { ping_ms: self.table.ping_ms, predicted_ticks, sounds: self.cues.sounds_started, ..self.stats }
    }
}
