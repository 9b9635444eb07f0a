//! The host: it lets guests in, sends them the game, and keeps the ledger.
//!
//! `seating` decides who presses which seat's buttons, `visitor` is what the host knows of one guest, and `tunnel` keeps
//! a room open at a relay.

mod seating;
mod tunnel;
mod visitor;

use std::collections::VecDeque;
use std::time::Duration;

use tunnel::Tunnel;
use visitor::Visitor;
use xxhash_rust::xxh3::xxh3_64;

use super::door::{Door, Knock};
use super::download::{MAX_CHUNKS_WANTED, chunk};
use super::guest::{FAREWELLS, MAX_PACKETS_PER_FRAME};
use super::ledger::{OwnSeat, SEATS};
use super::limit::{Bucket, Rate};
use super::message::{Hello, Member, Message, Packet, Part, Presence, Refusal, plain_name};
use super::netplay::{Desync, Table};
use super::stream::Stream;
use super::{Address, DEFAULT_INPUT_DELAY, RoomCode, Transport};
use crate::rules::RulesVersion;

/// A room holds this many computers besides the host's.
pub(super) const MAX_GUESTS: usize = 11;
/// Each guest who comes in costs the host a save state.
const ENTRIES: Rate = Rate::per_second(1, 2 * MAX_GUESTS as u32);
/// All guests together are sent about 4 MB of files a second.
const CHUNKS: Rate = Rate::per_second(3600, 200);
const ROSTER_EVERY: Duration = Duration::from_millis(250);
const PATIENCE: Duration = Duration::from_millis(300);

/// What a host offers.
#[derive(Clone)]
pub struct HostPlan {
    /// What lets a guest in.
    pub code: RoomCode,
    /// What the others are to call the host.
    pub name: String,
    /// How many play at this computer.
    pub players: u8,
    /// How many seats the game has.
    pub seats: usize,
    /// How many of them one computer may have.
    pub seats_each: u8,
    /// The game starts by itself once it has this many players.
    pub starts_with: Option<u8>,
    /// How many ticks pass between a press and its effect.
    pub input_delay: u8,
    /// How long the game stands still for a player's buttons, before it goes on without them.
    pub patience: Duration,
    /// The tick at which the game ends, unless a guest names an earlier one.
    pub end: Option<u64>,
    /// The tick at which it ends if nobody names one. Only with this may a guest do so.
    pub default_end: Option<u64>,
    /// Whether the room is also to be opened at the relay that is upstream.
    pub has_relay: bool,
}

impl HostPlan {
    /// Plans a game for people, which starts when the host says so.
    pub fn new(code: RoomCode, name: &str, rules: RulesVersion, is_race: bool) -> Self {
        Self {
            code,
            name: name.into(),
            players: 1,
            seats: rules.players(),
            // Two racers could not share a screen.
            seats_each: if is_race { 1 } else { SEATS as u8 },
            starts_with: None,
            input_delay: DEFAULT_INPUT_DELAY,
            patience: PATIENCE,
            end: None,
            default_end: None,
            has_relay: false,
        }
    }
}

pub(super) struct Host {
    pub door: Door,
    plan: HostPlan,
    rom: Vec<u8>,
    rom_hash: u64,
    tunnel: Option<Tunnel>,
    visitors: Vec<Visitor>,
    /// The tokens of those who were sent away last, with the reasons, in case they did not hear.
    dismissed: VecDeque<(u64, Refusal)>,
    /// The last number that was given to a guest or a grant.
    last_number: u32,
    entries: Bucket,
    chunks: Bucket,
    roster_sent_at: Duration,
}

fn name_or(given: &str, spare: impl FnOnce() -> String) -> String {
    Some(plain_name(given)).filter(|name| !name.is_empty()).unwrap_or_else(spare)
}

impl Host {
    pub(super) fn new(transport: Box<dyn Transport>, plan: HostPlan, rom: Vec<u8>, table: &mut Table) -> Self {
        for seat in 0..usize::from(plan.players.min(plan.seats_each)).clamp(1, plan.seats.min(SEATS)) {
            table.ledger.own.push(OwnSeat { seat, pressed: Stream::default() });
        }
        table.has_new_seats = true;
        table.end = plan.end.or(plan.default_end);
        Self {
            door: Door::new(transport),
            tunnel: plan.has_relay.then(Tunnel::default),
            plan,
            rom_hash: xxh3_64(&rom),
            rom,
            visitors: Vec::new(),
            dismissed: VecDeque::new(),
            last_number: 0,
            entries: Bucket::default(),
            chunks: Bucket::default(),
            roster_sent_at: Duration::ZERO,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.tunnel.as_ref().is_none_or(Tunnel::has_opened)
    }

    pub(super) fn receive(&mut self, table: &mut Table, save_state: &dyn Fn() -> Vec<u8>) {
        for _ in 0..MAX_PACKETS_PER_FRAME {
            let Some((from, bytes)) = self.door.transport.receive() else { break };
            let (from, bytes) = match &mut self.tunnel {
                Some(tunnel) if from == Address::Upstream => match tunnel.take_in(&bytes, &mut self.door, table) {
                    Some(relayed) => relayed,
                    None => continue,
                },
                _ => (from, &bytes[..]),
            };
            let knock = Knock { from, bytes: bytes.len(), now: table.now };
            if let Some(packet) = self.door.read(knock, bytes) {
                self.take_in(knock, packet, table, save_state);
            }
        }
        self.dismiss_the_silent_and_the_finished(table);
        self.update_seats(table);
    }

    fn take_in(&mut self, knock: Knock, packet: Packet, table: &mut Table, save_state: &dyn Fn() -> Vec<u8>) {
        let Packet { token, message, .. } = packet;
        let is_sender = |visitor: &Visitor| visitor.token == token && visitor.address == knock.from;
        let index = self.visitors.iter().position(is_sender);
        match (message, index) {
            (Message::Hello(hello), _) => match self.let_in(knock, token, hello, table) {
                Ok(welcome) => self.door.send(knock.from, &welcome.to_packet(token)),
                Err(refusal) => self.door.refuse(knock, token, refusal),
            },
            (Message::Want(..) | Message::Report(_), None) => {
                let reason = self.dismissed.iter().find(|(dismissed, _)| *dismissed == token);
                self.door.refuse(knock, token, reason.map_or(Refusal::Forgotten, |&(_, reason)| reason));
            }
            (_, Some(index)) if !self.visitors[index].may_speak(knock.now) => {}
            (Message::Want(part, numbers), Some(index)) => {
                self.send_chunks(index, part, &numbers, knock.now, save_state)
            }
            (Message::Report(report), Some(index)) => {
                if let Err(tick) = self.visitors[index].follow(&report, table) {
                    table.desync = Some(Desync { tick, with: self.visitors[index].name.clone() });
                    self.dismiss(index, Refusal::Desync(tick));
                }
            }
            (Message::Leave, Some(index)) => self.dismiss(index, Refusal::Ended),
            _ => {}
        }
    }

    /// Returns the welcome for a guest. One whose greeting comes twice gets the same one again.
    fn let_in(&mut self, knock: Knock, greeting: u64, hello: Hello, table: &mut Table) -> Result<Message, Refusal> {
        if !self.door.guesses.may_try(knock.from, knock.now) {
            return Err(Refusal::TooManyTries);
        }
        if hello.code.parse().as_ref() != Ok(&self.plan.code) {
            self.door.guesses.count(knock.from, knock.now);
            return Err(Refusal::WrongCode);
        }
        let rom_hash = self.rom_hash;
        let welcome = |visitor: &Visitor| Message::Welcome { token: visitor.token, id: visitor.id, rom_hash };
        if let Some(known) =
            self.visitors.iter().find(|known| known.greeting == greeting && known.address == knock.from)
        {
            return Ok(welcome(known));
        }
        if table.has_reached_end() {
            return Err(Refusal::Ended);
        }
        if self.visitors.len() == MAX_GUESTS {
            return Err(Refusal::Full);
        }
        if !self.entries.take(ENTRIES, knock.now) {
            return Err(Refusal::TooManyTries);
        }
        if let Some(end) = hello.end.filter(|_| self.plan.default_end.is_some()) {
            // What has been written may have been confirmed somewhere already.
            let earliest = table.ledger.complete().max(table.shown);
            self.plan.end = Some(end.max(earliest).min(self.plan.end.unwrap_or(u64::MAX)));
            table.end = self.plan.end;
        }
        self.last_number += 1;
        let players = hello.players.min(self.plan.seats_each);
        let name = name_or(&hello.name, || self.spare_name());
        let visitor = Visitor::new(knock, greeting, self.last_number, name, players);
        let answer = welcome(&visitor);
        self.visitors.push(visitor);
        Ok(answer)
    }

    /// Returns a name for a guest who has given none.
    fn spare_name(&self) -> String {
        let mut names = (1..=MAX_GUESTS).map(|number| format!("Guest {number}"));
        names.find(|name| self.visitors.iter().all(|visitor| visitor.name != *name)).unwrap_or_default()
    }

    fn send_chunks(
        &mut self,
        index: usize,
        part: Part,
        numbers: &[u32],
        now: Duration,
        save_state: &dyn Fn() -> Vec<u8>,
    ) {
        let visitor = &mut self.visitors[index];
        let file = match part {
            _ if visitor.progress.is_some() => return,
            Part::Rom => &self.rom,
            Part::State => visitor.state.get_or_insert_with(save_state),
        };
        for &number in numbers.iter().take(MAX_CHUNKS_WANTED) {
            if let Some(cargo) = chunk(file, number)
                && self.chunks.take(CHUNKS, now)
            {
                let message = Message::Chunk { part, size: file.len() as u32, number };
                self.door.send(visitor.address, &message.to_packet_with(visitor.token, cargo));
            }
        }
    }

    fn dismiss(&mut self, index: usize, reason: Refusal) {
        let visitor = self.visitors.remove(index);
        for _ in 0..if visitor.has_answered { FAREWELLS } else { 0 } {
            self.door.send(visitor.address, &Message::Refusal(reason).to_packet(visitor.token));
        }
        self.dismissed.truncate(2 * MAX_GUESTS);
        self.dismissed.push_front((visitor.token, reason));
    }

    fn dismiss_the_silent_and_the_finished(&mut self, table: &mut Table) {
        for index in (0..self.visitors.len()).rev() {
            if let Some(reason) = self.visitors[index].reason_to_go(table) {
                self.dismiss(index, reason);
            }
        }
        if table.has_reached_end() && self.visitors.is_empty() {
            self.leave();
            table.ending = Some(Refusal::Ended.into());
        }
    }

    pub(super) fn send(&mut self, table: &mut Table) {
        if let Some(tunnel) = &mut self.tunnel {
            tunnel.keep_open(&self.plan.code, &mut self.door, table);
        }
        for visitor in &mut self.visitors {
            if let Some(update) = visitor.update(table) {
                self.door.send(visitor.address, &Message::Update(update).to_packet(visitor.token));
            }
        }
        if table.roster.is_empty() || table.now >= self.roster_sent_at + ROSTER_EVERY {
            self.send_roster(table);
        }
    }

    fn send_roster(&mut self, table: &mut Table) {
        let seats = table.ledger.own.iter().map(|own| own.seat as u8).collect();
        let own = Member {
            id: 0,
            name: name_or(&self.plan.name, || "Host".into()),
            seats,
            ping_ms: 0,
            presence: Presence::Playing,
        };
        let present = self.visitors.iter().filter(|visitor| visitor.has_answered);
        table.roster = [own].into_iter().chain(present.clone().map(Visitor::member)).collect();
        let players = table.roster.iter().filter(|member| member.presence == Presence::Playing);
        table.ping_ms = players.map(|member| member.ping_ms).max().unwrap_or(0);

        let message = Message::Roster(table.roster.clone());
        for visitor in present {
            self.door.send(visitor.address, &message.to_packet(visitor.token));
        }
        self.roster_sent_at = table.now;
    }

    pub(super) fn leave(&mut self) {
        while !self.visitors.is_empty() {
            self.dismiss(0, Refusal::Ended);
        }
        if self.tunnel.is_some() {
            self.door.send(Address::Upstream, &Message::Leave.to_packet(self.door.relay_token));
        }
    }
}
