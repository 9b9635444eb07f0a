//! A guest: it asks to come in, fetches the game, and then sends its buttons and follows the host's ledger.

use std::time::Duration;

use super::clock::Ping;
use super::download::Download;
use super::ledger::{Ledger, OwnSeat, SEATS, slice_of};
use super::message::{Grant, Hello, Message, Packet, Part, Refusal, Report, Unreadable, Update, plain_name};
use super::netplay::{Arrival, Desync, Ending, Table};
use super::stream::Stream;
use super::{Address, RoomCode, Transport};
use crate::replay::SaveState;

const HELLO_EVERY: Duration = Duration::from_millis(300);
/// News goes out at most so often, and without news a packet still goes out after the longer time.
pub(super) const SEND_NEWS_EVERY: Duration = Duration::from_millis(3);
pub(super) const SEND_EVERY: Duration = Duration::from_millis(15);
/// A host that has been silent for this long is gone.
const SILENCE: Duration = Duration::from_secs(12);
/// After the last tick, its farewell is not waited for any longer than this.
const FAREWELL: Duration = Duration::from_secs(2);
/// A farewell gets no answer, so it is sent this many times.
pub(super) const FAREWELLS: usize = 3;
/// One frame takes in no more packets than this, so that a flood cannot stop it.
pub(super) const MAX_PACKETS_PER_FRAME: usize = 1024;
/// No more of the ledger than this is taken in ahead of the game.
const MAX_TICKS_IN_HAND: u64 = 1 << 14;
const MAX_HASHES_SENT: usize = 64;

/// What a guest asks for.
#[derive(Clone)]
pub struct GuestPlan {
    /// The room.
    pub code: RoomCode,
    /// What the others are to call it.
    pub name: String,
    /// How many play at this computer. With none, it watches.
    pub players: u8,
    /// How many ticks pass between a press and its effect.
    pub input_delay: u8,
    /// The tick at which it would have the game end.
    pub end: Option<u64>,
}

impl GuestPlan {
    /// Plans for one player.
    pub fn new(code: RoomCode, name: &str) -> Self {
        Self { code, name: name.into(), players: 1, input_delay: super::DEFAULT_INPUT_DELAY, end: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Knocking,
    Fetching(Part),
    Fetched,
    Following,
}

pub(super) struct Guest {
    pub transport: Box<dyn Transport>,
    plan: GuestPlan,
    stage: Stage,
    token: u64,
    rom: Download,
    rom_hash: u64,
    state: Download,
    grant: Option<Grant>,
    /// The first tick whose hash the host still wants.
    checked: u64,
    ping: Ping,
    heard_at: Option<Duration>,
    /// When the last packet was sent, and how many ticks had been shown and confirmed by then.
    sent: Option<(Duration, [u64; 2])>,
}

impl Guest {
    pub(super) fn new(transport: Box<dyn Transport>, plan: GuestPlan) -> Self {
        Self {
            transport,
            plan,
            stage: Stage::Knocking,
            token: super::secret(),
            rom: Download::default(),
            rom_hash: 0,
            state: Download::default(),
            grant: None,
            checked: 0,
            ping: Ping::default(),
            heard_at: None,
            sent: None,
        }
    }

    pub(super) fn is_welcome(&self) -> bool {
        self.stage != Stage::Knocking
    }

    pub(super) fn download_percent(&self) -> Option<u32> {
        matches!(self.stage, Stage::Fetching(_) | Stage::Fetched).then(|| self.rom.percent())
    }

    pub(super) fn receive(&mut self, table: &mut Table) {
        for _ in 0..MAX_PACKETS_PER_FRAME {
            let Some((from, bytes)) = self.transport.receive() else { break };
            match Packet::read(&bytes) {
                _ if from != Address::Upstream || table.ending.is_some() => {}
                Ok(packet) if packet.token == self.token => {
                    self.heard_at = Some(table.now);
                    self.take_in(packet, table);
                }
                Err(Unreadable::OtherVersion) if self.stage == Stage::Knocking => {
                    table.ending = Some(Refusal::Version.into());
                }
                _ => {}
            }
        }
        let silence = table.now - self.heard_at.unwrap_or_default();
        if table.has_reached_end() && silence > FAREWELL {
            table.ending.get_or_insert(Refusal::Ended.into());
        } else if silence > SILENCE {
            table.ending.get_or_insert(if self.heard_at.is_some() { Ending::Lost } else { Ending::NoAnswer });
        }
    }

    fn take_in(&mut self, packet: Packet, table: &mut Table) {
        match (packet.message, self.stage) {
            (Message::Welcome { token, id, rom_hash }, Stage::Knocking) => {
                // One that is coming back has the ROM already.
                if std::mem::replace(&mut self.rom_hash, rom_hash) != rom_hash {
                    self.rom = Download::default();
                }
                self.token = token;
                self.stage = Stage::Fetching(if self.rom.finished().is_some() { Part::State } else { Part::Rom });
                table.own_id = id;
            }
            (Message::Chunk { part, size, number }, Stage::Fetching(wanted)) if part == wanted => {
                let download = self.download(part);
                if download.add(size, number, packet.cargo).is_err() {
                    table.ending = Some(Ending::Unplayable(format!("the game has {size} bytes, which is too many")));
                } else if download.finished().is_some() {
                    self.stage = if part == Part::Rom { Stage::Fetching(Part::State) } else { Stage::Fetched };
                }
            }
            (Message::Update(update), Stage::Following) => self.follow(&update, table),
            (Message::Roster(mut roster), _) => {
                for member in &mut roster {
                    member.name = plain_name(&member.name);
                    member.seats.retain(|&seat| usize::from(seat) < SEATS);
                    member.seats.truncate(SEATS);
                }
                roster.truncate(super::host::MAX_GUESTS + 1);
                table.roster = roster;
            }
            (Message::Refusal(Refusal::Forgotten), _) if !table.has_reached_end() => self.knock_again(table),
            (Message::Refusal(Refusal::Forgotten), _) => table.ending = Some(Refusal::Ended.into()),
            // The code was right once, so the room has closed, and its farewell has been lost.
            (Message::Refusal(Refusal::WrongCode), _) if self.rom.finished().is_some() => {
                table.ending = Some(Refusal::Ended.into());
            }
            (Message::Refusal(refusal), _) => {
                if let Refusal::Desync(tick) = refusal {
                    let with = table.roster.first().map(|host| host.name.clone()).unwrap_or_default();
                    table.desync = Some(Desync { tick, with });
                }
                table.ending = Some(refusal.into());
            }
            _ => {}
        }
    }

    fn download(&mut self, part: Part) -> &mut Download {
        if part == Part::Rom { &mut self.rom } else { &mut self.state }
    }

    /// Starts again as a latecomer, after having been away for so long that the host has given up.
    fn knock_again(&mut self, table: &mut Table) {
        self.stage = Stage::Knocking;
        self.token = super::secret();
        self.state = Download::default();
        self.ping = Ping::default();
        self.take_seats(None, table);
        table.has_started = false;
    }

    pub(super) fn arrival(&mut self, table: &mut Table) -> Option<Arrival> {
        if self.stage != Stage::Fetched || table.ending.is_some() {
            return None;
        }
        let state = match SaveState::from_bytes(self.state.finished()?) {
            Ok(state) => state,
            Err(error) => {
                self.leave();
                table.ending = Some(Ending::Unplayable(error.to_string()));
                return None;
            }
        };
        let tick = state.replay().ticks();
        table.ledger = Ledger::starting_at(tick);
        table.hashes = Stream::starting_at(tick);
        table.shown = tick;
        table.confirmed = tick;
        self.checked = tick;
        self.stage = Stage::Following;
        Some(Arrival { rom: self.rom.finished()?.to_vec(), state })
    }

    fn follow(&mut self, update: &Update, table: &mut Table) {
        for (stream, slice) in table.ledger.written.iter_mut().zip(&update.ledger) {
            stream.extend(slice, table.confirmed + MAX_TICKS_IN_HAND, |input| input);
        }
        if !self.ping.hear(update.stamp, table.now) {
            return;
        }
        self.checked = update.checked;
        table.ping_ms = self.ping.ms();
        table.end = update.end;
        table.has_started = update.tick.is_some();
        if let Some(host_tick) = update.tick {
            let ahead = table.shown.wrapping_sub(host_tick).cast_signed();
            table.lead.measure(ahead as f32 - self.ping.ticks() / 2.0);
        }
        // A grant is taken up only once the ledger reaches it, so that every tick in its seats is known.
        let reaches = |grant: &&Grant| {
            let is_written = |&seat: &u8| table.ledger.ends().get(usize::from(seat)) == Some(&grant.from);
            grant.seats.is_sorted_by(|a, b| a < b) && grant.seats.iter().all(is_written)
        };
        if update.grant != self.grant {
            self.take_seats(update.grant.as_ref().filter(reaches).cloned(), table);
        }
    }

    fn take_seats(&mut self, grant: Option<Grant>, table: &mut Table) {
        table.has_new_seats |= grant != self.grant;
        table.ledger.own.clear();
        if let Some(Grant { from, seats, .. }) = &grant {
            for &seat in seats {
                table.ledger.own.push(OwnSeat { seat: seat.into(), pressed: Stream::starting_at(*from) });
            }
        }
        self.grant = grant;
    }

    pub(super) fn send(&mut self, table: &mut Table) {
        let progress = [table.shown, table.confirmed];
        let pause = match self.stage {
            Stage::Knocking => HELLO_EVERY,
            _ if self.sent.is_some_and(|(_, sent)| sent != progress) => SEND_NEWS_EVERY,
            _ => SEND_EVERY,
        };
        if self.sent.is_some_and(|(at, _)| table.now < at + pause) {
            return;
        }
        let message = match self.stage {
            Stage::Knocking => {
                let GuestPlan { code, name, players, end, .. } = &self.plan;
                Message::Hello(Hello { code: code.to_string(), name: plain_name(name), players: *players, end: *end })
            }
            Stage::Fetching(part) => Message::Want(part, self.download(part).wanted(table.now)),
            Stage::Fetched => return,
            Stage::Following => Message::Report(self.report(table)),
        };
        self.transport.send(Address::Upstream, &message.to_packet(self.token));
        self.sent = Some((table.now, progress));
    }

    fn report(&self, table: &Table) -> Report {
        let has = table.ledger.ends();
        Report {
            stamp: self.ping.stamp(table.now),
            has,
            confirmed: table.confirmed,
            grant: self.grant.as_ref().map_or(0, |grant| grant.number),
            pressed: table.ledger.own.iter().map(|own| slice_of(&own.pressed, has[own.seat])).collect(),
            hashes: table.hashes.slice(self.checked, MAX_HASHES_SENT, |_| 1),
        }
    }

    pub(super) fn leave(&mut self) {
        for _ in 0..FAREWELLS {
            self.transport.send(Address::Upstream, &Message::Leave.to_packet(self.token));
        }
    }
}
