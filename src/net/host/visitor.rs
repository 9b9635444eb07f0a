//! What the host knows of one guest.

use std::time::Duration;

use super::super::clock::Ping;
use super::super::door::Knock;
use super::super::guest::{SEND_EVERY, SEND_NEWS_EVERY};
use super::super::ledger::{SEATS, slice_of};
use super::super::limit::{Bucket, Rate};
use super::super::message::{Grant, Member, Presence, Refusal, Report, Update};
use super::super::netplay::{NO_HASH, Table};
use super::super::rollback::MAX_PREDICTION;
use super::super::{Address, secret};

/// An honest guest sends a third of this at most.
const PACKETS: Rate = Rate::per_second(1000, 500);
/// A guest is gone after this much silence, or after the longer time while it may be busy loading the game.
const SILENCE: Duration = Duration::from_secs(10);
const SILENCE_WHILE_LOADING: Duration = Duration::from_secs(60);
/// After the last tick, one that has fallen silent is not waited for any longer than this.
const SILENCE_AT_END: Duration = Duration::from_secs(3);
/// A guest's buttons are taken no further ahead of the host's game than this many ticks.
const MAX_TICKS_AHEAD: u64 = 4 * MAX_PREDICTION;

/// How far a guest that has the game has got.
pub(super) struct Progress {
    /// For each seat, the first tick of the ledger that it lacks.
    has: [u64; SEATS],
    pub confirmed: u64,
    /// The first tick whose hash has not been compared.
    checked: u64,
}

pub(super) struct Visitor {
    pub address: Address,
    /// The token of its greeting, and the one that it was given then.
    pub greeting: u64,
    pub token: u64,
    /// Whether it has used that token, and so really is at its address.
    pub has_answered: bool,
    pub id: u32,
    pub name: String,
    pub seats_wanted: u8,
    pub seats: Vec<u8>,
    /// Without one, the host presses nothing in its seats for it.
    pub grant: Option<Grant>,
    /// The save state that it is fetching.
    pub state: Option<Vec<u8>>,
    pub progress: Option<Progress>,
    pub ping: Ping,
    pub heard_at: Duration,
    /// When it last sent new buttons, or was not being waited for.
    pub pressed_at: Duration,
    packets: Bucket,
    /// When the last update was sent, and how far the ledger went by then.
    sent: (Duration, [u64; SEATS]),
}

impl Visitor {
    pub(super) fn new(knock: Knock, greeting: u64, id: u32, name: String, seats_wanted: u8) -> Self {
        Self {
            address: knock.from,
            greeting,
            token: secret(),
            has_answered: false,
            id,
            name,
            seats_wanted,
            seats: Vec::new(),
            grant: None,
            state: None,
            progress: None,
            ping: Ping::default(),
            heard_at: knock.now,
            pressed_at: knock.now,
            packets: Bucket::default(),
            sent: Default::default(),
        }
    }

    /// Notes a packet that has its token, and says whether that is within its rate.
    pub(super) fn may_speak(&mut self, now: Duration) -> bool {
        self.has_answered = true;
        self.heard_at = now;
        self.packets.take(PACKETS, now)
    }

    /// Writes its buttons into the ledger, and compares its hashes with the host's. The error is a tick that differs.
    pub(super) fn follow(&mut self, report: &Report, table: &mut Table) -> Result<(), u64> {
        self.state = None;
        let first_hash = report.hashes.0;
        let progress = self.progress.get_or_insert(Progress { has: report.has, confirmed: 0, checked: first_hash });
        if self.ping.hear(report.stamp, table.now) {
            progress.has = report.has;
            progress.confirmed = report.confirmed;
        }

        let grant = self.grant.as_ref().filter(|grant| grant.number == report.grant && table.has_started);
        for (&seat, slice) in grant.iter().flat_map(|grant| &grant.seats).zip(&report.pressed) {
            let stream = &mut table.ledger.written[usize::from(seat)];
            let end = stream.end();
            stream.extend(slice, table.shown + MAX_TICKS_AHEAD, |input| input.at_screen(self.seats[0].into()));
            if stream.end() > end {
                self.pressed_at = table.now;
            }
        }

        for (tick, theirs) in report.hashes.ticks() {
            if let Some(ours) = table.hashes.get(tick).filter(|_| tick == progress.checked) {
                if ours != theirs && ours != NO_HASH && theirs != NO_HASH {
                    return Err(tick);
                }
                progress.checked += 1;
            }
        }
        Ok(())
    }

    /// Returns what it is to be sent, if it is time for that.
    pub(super) fn update(&mut self, table: &Table) -> Option<Update> {
        let progress = self.progress.as_ref()?;
        let (sent_at, ends) = self.sent;
        if table.now < sent_at + if ends == table.ledger.ends() { SEND_EVERY } else { SEND_NEWS_EVERY } {
            return None;
        }
        self.sent = (table.now, table.ledger.ends());
        Some(Update {
            stamp: self.ping.stamp(table.now),
            tick: table.has_started.then_some(table.shown),
            end: table.end,
            grant: self.grant.clone(),
            checked: progress.checked,
            ledger: std::array::from_fn(|seat| slice_of(&table.ledger.written[seat], progress.has[seat])),
        })
    }

    /// Returns why it is to be sent away, if it is.
    pub(super) fn reason_to_go(&self, table: &Table) -> Option<Refusal> {
        let silence = table.now - self.heard_at;
        let Some(progress) = &self.progress else {
            let allowed = if self.state.is_some() { SILENCE_WHILE_LOADING } else { SILENCE };
            return (silence > allowed).then_some(Refusal::Forgotten);
        };
        if table.has_reached_end() && (progress.checked >= table.confirmed || silence > SILENCE_AT_END) {
            return Some(Refusal::Ended);
        }
        let is_too_far_behind = progress.checked < table.hashes.start();
        (silence > SILENCE || is_too_far_behind).then_some(Refusal::Forgotten)
    }

    pub(super) fn member(&self) -> Member {
        let presence = match self.grant {
            Some(_) => Presence::Playing,
            None if !self.seats.is_empty() => Presence::Away,
            None if self.progress.is_some() => Presence::Watching,
            None => Presence::Loading,
        };
        Member { id: self.id, name: self.name.clone(), seats: self.seats.clone(), ping_ms: self.ping.ms(), presence }
    }
}
