//! What a host and a relay have in common: reading what anybody may send, and turning it away.

use std::time::Duration;

use super::limit::{Bucket, Guesses, Rate};
use super::message::{Message, Packet, Refusal, Unreadable, version_packet};
use super::{Address, Transport};

/// Strangers get no more answers than this, all of them together.
const ANSWERS: Rate = Rate::per_second(500, 500);

pub(super) struct Door {
    pub transport: Box<dyn Transport>,
    pub guesses: Guesses,
    /// The token of the host's room at its relay.
    pub relay_token: u64,
    answers: Bucket,
}

/// Who has sent a packet, how large it was, and when it came.
#[derive(Clone, Copy)]
pub(super) struct Knock {
    pub from: Address,
    pub bytes: usize,
    pub now: Duration,
}

impl Door {
    pub(super) fn new(transport: Box<dyn Transport>) -> Self {
        Self { transport, guesses: Guesses::default(), relay_token: 0, answers: Bucket::default() }
    }

    pub(super) fn send(&mut self, to: Address, packet: &[u8]) {
        match to {
            Address::Relayed(guest) => {
                self.transport
                    .send(Address::Upstream, &Message::Relayed(guest).to_packet_with(self.relay_token, packet));
            }
            _ => self.transport.send(to, packet),
        }
    }

    /// Answers somebody who may have given a false address. So the answer is never larger than what he sent.
    pub(super) fn answer(&mut self, knock: Knock, packet: &[u8]) {
        if packet.len() <= knock.bytes && self.answers.take(ANSWERS, knock.now) {
            self.send(knock.from, packet);
        }
    }

    pub(super) fn refuse(&mut self, knock: Knock, token: u64, refusal: Refusal) {
        self.answer(knock, &Message::Refusal(refusal).to_packet(token));
    }

    /// Reads a packet, or tells its sender why not.
    pub(super) fn read<'a>(&mut self, knock: Knock, bytes: &'a [u8]) -> Option<Packet<'a>> {
        match Packet::read(bytes) {
            Ok(packet) => return Some(packet),
            // Two versions must not go on telling each other for ever.
            Err(_) if bytes.len() <= version_packet().len() => {}
            Err(Unreadable::OtherVersion) => self.answer(knock, &version_packet()),
            Err(Unreadable::Malformed) => self.refuse(knock, 0, Refusal::Malformed),
            // It may be another kind of server's answer to a forged request, and that server would answer again.
            Err(Unreadable::Foreign) => {}
        }
        None
    }
}
