//! A server of rooms, for players who cannot reach each other. It only forwards, and knows nothing of any game.
//!
//! To a guest it looks like the host. To the host, each guest is a number on the packets that the relay wraps.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::door::{Door, Knock};
use super::host::MAX_GUESTS;
use super::limit::{Bucket, Rate, household};
use super::message::{MAX_PACKET_BYTES, Message, Packet, Refusal};
use super::{Address, RoomCode, Transport, secret};

/// A room or a guest that has been silent for this long is forgotten. A guest may be busy loading the game.
const HOST_SILENCE: Duration = Duration::from_secs(15);
const GUEST_SILENCE: Duration = Duration::from_secs(60);
const TIDY_EVERY: Duration = Duration::from_secs(1);
/// A class may share one address, but one address may not take all the rooms.
const MAX_ROOMS_PER_HOUSEHOLD: usize = 16;
/// A room remembers this many guests. With more, the one that has been silent longest is forgotten.
const MAX_ROOM_GUESTS: usize = 2 * MAX_GUESTS;
const GUEST_PACKETS: Rate = Rate::per_second(500, 250);
/// This is enough to send a game at 4 MB a second.
const HOST_PACKETS: Rate = Rate::per_second(5000, 500);
const MAX_PACKETS_PER_CALL: usize = 4096;

struct Room {
    code: RoomCode,
    token: u64,
    heard_at: Duration,
    packets: Bucket,
    /// Each guest's number and address.
    guests: Vec<(u32, Address)>,
}

struct Guest {
    host: Address,
    number: u32,
    heard_at: Duration,
    packets: Bucket,
}

/// A server of rooms.
pub struct Relay {
    door: Door,
    max_rooms: usize,
    /// A host's token is made from its address and this, so nothing is kept for one that never answers.
    key: [u64; 2],
    /// The rooms, by their hosts.
    rooms: BTreeMap<Address, Room>,
    hosts: BTreeMap<RoomCode, Address>,
    guests: BTreeMap<Address, Guest>,
    last_number: u32,
    tidied_at: Duration,
}

impl Relay {
    /// Makes a relay that has no rooms yet.
    pub fn new(transport: Box<dyn Transport>, max_rooms: usize) -> Self {
        Self {
            door: Door::new(transport),
            max_rooms,
            key: [secret(), secret()],
            rooms: BTreeMap::new(),
            hosts: BTreeMap::new(),
            guests: BTreeMap::new(),
            last_number: 0,
            tidied_at: Duration::ZERO,
        }
    }

    /// How many rooms are open.
    pub fn rooms(&self) -> usize {
        self.rooms.len()
    }

    /// Sleeps until there may be packets, or for some time at most.
    pub fn wait(&mut self, longest: Duration) {
        self.door.transport.wait(longest);
    }

    /// Deals with the packets that have come, and returns how many there were.
    pub fn serve(&mut self, now: Duration) -> usize {
        if now >= self.tidied_at + TIDY_EVERY {
            self.tidy(now);
        }
        for count in 0..MAX_PACKETS_PER_CALL {
            let Some((from, bytes)) = self.door.transport.receive() else { return count };
            let knock = Knock { from, bytes: bytes.len(), now };
            if let Some(packet) = self.door.read(knock, &bytes)
                && let Err(refusal) = self.take_in(knock, &packet, &bytes)
            {
                self.door.refuse(knock, packet.token, refusal);
            }
        }
        MAX_PACKETS_PER_CALL
    }

    fn take_in(&mut self, knock: Knock, packet: &Packet, bytes: &[u8]) -> Result<(), Refusal> {
        let own_room = self.rooms.get_mut(&knock.from).filter(|room| room.token == packet.token);
        match (&packet.message, own_room) {
            (Message::Open(_), Some(room)) => {
                room.heard_at = knock.now;
                if room.packets.take(HOST_PACKETS, knock.now) {
                    self.door.send(knock.from, &Message::Opened.to_packet(packet.token));
                }
            }
            (Message::Open(code), None) => self.open(knock, packet.token, code)?,
            (Message::Relayed(number), Some(room)) => {
                if let Some(&(_, guest)) = room.guests.iter().find(|(known, _)| known == number)
                    && room.packets.take(HOST_PACKETS, knock.now)
                {
                    self.door.send(guest, packet.cargo);
                }
            }
            (Message::Leave, Some(_)) => self.close(knock.from),
            (Message::Hello(hello), None) => {
                self.enter(knock, &hello.code)?;
                self.forward_to_host(knock, bytes)?;
            }
            (Message::Want(..) | Message::Report(_) | Message::Leave, None) => self.forward_to_host(knock, bytes)?,
            _ => {}
        }
        Ok(())
    }

    fn token_for(&self, host: Address, code: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.key, host, code).hash(&mut hasher);
        hasher.finish()
    }

    fn open(&mut self, knock: Knock, token: u64, code: &str) -> Result<(), Refusal> {
        let right_token = self.token_for(knock.from, code);
        if token != right_token {
            self.door.answer(knock, &Message::Challenge(right_token).to_packet(token));
            return Ok(());
        }
        // Asking for a room shows whether its code is in use, so that is a guess too.
        if !self.door.guesses.may_try(knock.from, knock.now) {
            return Err(Refusal::TooManyTries);
        }
        self.door.guesses.count(knock.from, knock.now);
        let code: RoomCode = code.parse().map_err(|_| Refusal::Malformed)?;
        self.close(knock.from);
        if self.hosts.contains_key(&code) {
            return Err(Refusal::CodeTaken);
        }
        let neighbours = self.rooms.keys().filter(|&&host| household(host) == household(knock.from)).count();
        if self.rooms.len() >= self.max_rooms || neighbours >= MAX_ROOMS_PER_HOUSEHOLD {
            return Err(Refusal::Full);
        }
        self.hosts.insert(code.clone(), knock.from);
        let room = Room { code, token, heard_at: knock.now, packets: Bucket::default(), guests: Vec::new() };
        self.rooms.insert(knock.from, room);
        self.door.send(knock.from, &Message::Opened.to_packet(token));
        Ok(())
    }

    fn close(&mut self, host: Address) {
        if let Some(room) = self.rooms.remove(&host) {
            self.hosts.remove(&room.code);
            for (_, guest) in room.guests {
                self.guests.remove(&guest);
            }
        }
    }

    fn enter(&mut self, knock: Knock, code: &str) -> Result<(), Refusal> {
        if !self.door.guesses.may_try(knock.from, knock.now) {
            return Err(Refusal::TooManyTries);
        }
        let Some(&host) = code.parse().ok().and_then(|code| self.hosts.get(&code)) else {
            self.door.guesses.count(knock.from, knock.now);
            return Err(Refusal::WrongCode);
        };
        if self.guests.get(&knock.from).is_some_and(|guest| guest.host == host) {
            return Ok(());
        }
        self.forget(knock.from);
        let others = self.rooms.get(&host).map_or(&[][..], |room| &room.guests);
        let quietest = others.iter().min_by_key(|(_, other)| self.guests.get(other).map(|other| other.heard_at));
        if let Some(&(_, quietest)) = quietest.filter(|_| others.len() >= MAX_ROOM_GUESTS) {
            self.forget(quietest);
        }

        self.last_number = self.last_number.wrapping_add(1);
        let number = self.last_number;
        self.guests.insert(knock.from, Guest { host, number, heard_at: knock.now, packets: Bucket::default() });
        if let Some(room) = self.rooms.get_mut(&host) {
            room.guests.push((number, knock.from));
        }
        Ok(())
    }

    fn forget(&mut self, guest: Address) {
        if let Some(Guest { host, .. }) = self.guests.remove(&guest)
            && let Some(room) = self.rooms.get_mut(&host)
        {
            room.guests.retain(|&(_, other)| other != guest);
        }
    }

    fn forward_to_host(&mut self, knock: Knock, bytes: &[u8]) -> Result<(), Refusal> {
        let guest = self.guests.get_mut(&knock.from).ok_or(Refusal::Forgotten)?;
        let room = self.rooms.get(&guest.host).ok_or(Refusal::Forgotten)?;
        guest.heard_at = knock.now;
        let wrapped = Message::Relayed(guest.number).to_packet_with(room.token, bytes);
        if wrapped.len() > MAX_PACKET_BYTES {
            return Err(Refusal::Malformed);
        }
        if guest.packets.take(GUEST_PACKETS, knock.now) {
            self.door.send(guest.host, &wrapped);
        }
        Ok(())
    }

    fn tidy(&mut self, now: Duration) {
        self.tidied_at = now;
        let silent = self.rooms.iter().filter(|(_, room)| now > room.heard_at + HOST_SILENCE);
        for host in Vec::from_iter(silent.map(|(&host, _)| host)) {
            self.close(host);
        }
        let silent = self.guests.iter().filter(|(_, guest)| now > guest.heard_at + GUEST_SILENCE);
        for guest in Vec::from_iter(silent.map(|(&guest, _)| guest)) {
            self.forget(guest);
        }
    }
}
