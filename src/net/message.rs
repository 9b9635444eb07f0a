//! What the computers say to each other, and its form as bytes.
//!
//! A packet is `TB`, a version byte, a token and a [`Message`] in MessagePack, and then any bytes that the message
//! carries. The token shows that the sender has received what was sent to its address. A packet that has nothing after
//! its version says "this is the version that I speak", and means that in every release.

use serde::{Deserialize, Serialize};

use super::ledger::{SEATS, SeatInput};
use super::stream::Slice;

const MARK: &[u8; 2] = b"TB";
/// It changes with the messages, and with anything else that would make two releases play differently.
const VERSION: u8 = 1;
/// A packet of this size crosses any network in one piece.
pub const MAX_PACKET_BYTES: usize = 1200;
/// A first packet is padded to this size, so that no answer to a stranger is larger than what he sent.
pub(super) const GREETING_BYTES: usize = 160;
const MAX_DEPTH: usize = 12;
pub(crate) const MAX_NAME_LETTERS: usize = 12;

/// Why somebody is not let in, or not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    /// No room has the code.
    #[error("the code is wrong, or its room has closed")]
    WrongCode,
    /// Too many codes have been tried from one address.
    #[error("too many tries; wait a minute")]
    TooManyTries,
    /// The room, or the relay, has no place left.
    #[error("it is full")]
    Full,
    /// Another host at the relay has the code.
    #[error("the relay has a room with this code already")]
    CodeTaken,
    /// The two programs do not speak the same version.
    #[error("it runs another version of Tilebeam; everybody needs the same one")]
    Version,
    /// The packet could not be read.
    #[error("it could not read what was sent to it")]
    Malformed,
    /// The token is not one that is known, as after a long silence.
    #[error("it has given up waiting for this computer")]
    Forgotten,
    /// The game is over, or its host has left.
    #[error("the host has ended the game")]
    Ended,
    /// The two states were not the same after this tick.
    #[error("the games came out differently at tick {0}")]
    Desync(u64),
}

/// What a computer in a room is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    /// It is getting the game.
    Loading,
    /// It has seats.
    Playing,
    /// It has none.
    Watching,
    /// It has seats, but has fallen silent, and the game goes on without its buttons.
    Away,
}

/// A computer in a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// What tells it from the others. The host is 0.
    pub id: u32,
    /// What its player calls himself.
    pub name: String,
    /// Its players' numbers, counting from 0.
    pub seats: Vec<u8>,
    /// The time of a round trip between it and the host.
    pub ping_ms: u16,
    /// What it is doing.
    pub presence: Presence,
}

/// Cuts a stranger's name down to what is safe to show.
pub(crate) fn plain_name(name: &str) -> String {
    let is_plain = |letter: &char| letter.is_alphanumeric() || letter.is_ascii_graphic() || *letter == ' ';
    name.trim().chars().filter(is_plain).take(MAX_NAME_LETTERS).collect()
}

/// One of the two files that a guest fetches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Part {
    Rom,
    /// A save state, whose replay has the rules, the seed, the corrections and the progress.
    State,
}

/// The sender's clock in milliseconds, and the receiver's as the sender reckons it without the time on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stamp(pub u32, pub Option<u32>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hello {
    pub code: String,
    pub name: String,
    /// How many seats it wants. A spectator wants none.
    pub players: u8,
    /// The tick at which it would have the game end.
    pub end: Option<u64>,
}

/// Seats that a guest may press buttons in, from a tick on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Grant {
    /// It tells this grant from the guest's earlier ones.
    pub number: u32,
    pub from: u64,
    pub seats: Vec<u8>,
}

/// What a guest sends on each frame, once it has the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Report {
    pub stamp: Stamp,
    /// For each seat, the first tick of the ledger that it lacks.
    pub has: [u64; SEATS],
    /// How many ticks it has confirmed.
    pub confirmed: u64,
    /// The number of the grant that `pressed` is for.
    pub grant: u32,
    pub pressed: Vec<Slice<SeatInput>>,
    /// A hash of its whole state after each confirmed tick.
    pub hashes: Slice<u16>,
}

/// What the host sends on each frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Update {
    pub stamp: Stamp,
    /// The tick that the host is showing, once the game has started.
    pub tick: Option<u64>,
    pub end: Option<u64>,
    pub grant: Option<Grant>,
    /// The first tick whose hash it still wants from this guest.
    pub checked: u64,
    pub ledger: [Slice<SeatInput>; SEATS],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Message {
    /// A guest asks to come in. Its token is a number of its own, which the answer repeats.
    Hello(Hello),
    /// The host lets it in, with the token to use from now on.
    Welcome {
        token: u64,
        id: u32,
        rom_hash: u64,
    },
    Refusal(Refusal),
    /// A guest asks for some chunks of a file, by their numbers.
    Want(Part, Vec<u32>),
    /// It carries a chunk of a file that has `size` bytes.
    Chunk {
        part: Part,
        size: u32,
        number: u32,
    },
    Report(Report),
    Update(Update),
    Roster(Vec<Member>),
    /// A guest leaves the host, or a host the relay.
    Leave,
    /// A host asks a relay for a room, and says each second that it still wants it.
    Open(String),
    /// The relay wants to be asked again, with this token.
    Challenge(u64),
    Opened,
    /// Between a relay and a host, it carries a packet from or for a guest.
    Relayed(u32),
}

pub(super) struct Packet<'a> {
    pub token: u64,
    pub message: Message,
    pub cargo: &'a [u8],
}

/// Why some bytes are no packet.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unreadable {
    /// They are not from Tilebeam.
    Foreign,
    OtherVersion,
    Malformed,
}

/// Returns the packet that names our version.
pub(super) fn version_packet() -> Vec<u8> {
    [&MARK[..], &[VERSION]].concat()
}

impl Message {
    pub(super) fn to_packet(&self, token: u64) -> Vec<u8> {
        self.to_packet_with(token, &[])
    }

    pub(super) fn to_packet_with(&self, token: u64, cargo: &[u8]) -> Vec<u8> {
        let mut packet = version_packet();
        // Our own types always serialise, and they are written to memory.
        let _ = rmp_serde::encode::write(&mut packet, &(token, self));
        packet.extend_from_slice(cargo);
        if matches!(self, Self::Hello(_) | Self::Open(_)) {
            packet.resize(packet.len().max(GREETING_BYTES), 0);
        }
        packet
    }
}

impl<'a> Packet<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let (&version, mut rest) = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first).ok_or(Unreadable::Foreign)?;
        if version != VERSION {
            return Err(Unreadable::OtherVersion);
        }
        if bytes.len() > MAX_PACKET_BYTES {
            return Err(Unreadable::Malformed);
        }
        let mut reader = rmp_serde::Deserializer::new(&mut rest);
        reader.set_max_depth(MAX_DEPTH);
        let (token, message) = Deserialize::deserialize(&mut reader).map_err(|_| Unreadable::Malformed)?;
        if matches!(message, Message::Hello(_) | Message::Open(_)) && bytes.len() < GREETING_BYTES {
            return Err(Unreadable::Malformed);
        }
        Ok(Self { token, message, cargo: rest })
    }
}

#[cfg(test)]
mod tests {
    use super::super::download::CHUNK_BYTES;
    use super::super::host::MAX_GUESTS;
    use super::super::ledger::slice_of;
    use super::super::stream::Stream;
    use super::*;
    use crate::input::{Button, Input};
    use crate::math::Point;

    #[test]
    fn the_largest_messages_fit_in_a_packet_even_through_a_relay() {
        let mut dragging = Stream::starting_at(1 << 40);
        for x in 0..1000 {
            let input = Input::from(Button::Select).with_pointer(Point::new(x, -1), true);
            dragging.push(SeatInput::of(input, 0).at_screen(3));
        }
        let far = u64::MAX;
        let stamp = Stamp(u32::MAX, Some(u32::MAX));
        let grant = Some(Grant { number: u32::MAX, from: far, seats: vec![1, 2, 3] });
        let ledger = std::array::from_fn(|_| slice_of(&dragging, 0));
        let name = plain_name(&"𠀀".repeat(99));
        let member = Member { id: u32::MAX, name, seats: vec![3], ping_ms: u16::MAX, presence: Presence::Watching };
        for (message, cargo) in [
            (Message::Update(Update { stamp, tick: Some(far), end: Some(far), grant, checked: far, ledger }), 0),
            (Message::Roster(vec![member; MAX_GUESTS + 1]), 0),
            (Message::Chunk { part: Part::State, size: u32::MAX, number: u32::MAX }, CHUNK_BYTES),
        ] {
            let packet = message.to_packet_with(far, &vec![0; cargo]);
            let relayed = Message::Relayed(u32::MAX).to_packet_with(far, &packet);
            let inside = Packet::read(Packet::read(&relayed).unwrap().cargo).unwrap();
            assert_eq!((inside.message, inside.cargo.len()), (message, cargo));
        }
    }

    #[test]
    fn a_name_loses_whatever_a_terminal_would_obey() {
        assert_eq!(plain_name(" Zoë\u{1b}[2J\u{202e}\n is a long name"), "Zoë[2J is a ");
    }
}
