//! Keeps a host's room open at a relay.

use std::time::Duration;

use super::super::door::Door;
use super::super::message::{Message, Packet, Refusal, Unreadable};
use super::super::netplay::{Ending, Table};
use super::super::{Address, RoomCode, secret};

const ASK_EVERY: Duration = Duration::from_millis(500);
/// A relay that has been silent for this long is gone.
const SILENCE: Duration = Duration::from_secs(12);

#[derive(Default)]
pub(super) struct Tunnel {
    asked_at: Option<Duration>,
    /// When the relay last said that the room is open.
    opened_at: Option<Duration>,
}

impl Tunnel {
    pub(super) fn has_opened(&self) -> bool {
        self.opened_at.is_some()
    }

    /// Takes in a packet from the relay, and gives the guest's packet that it carries, if it does.
    pub(super) fn take_in<'a>(
        &mut self,
        bytes: &'a [u8],
        door: &mut Door,
        table: &mut Table,
    ) -> Option<(Address, &'a [u8])> {
        let packet = match Packet::read(bytes) {
            Ok(packet) if packet.token == door.relay_token => packet,
            Err(Unreadable::OtherVersion) if !self.has_opened() => {
                table.ending = Some(Refusal::Version.into());
                return None;
            }
            _ => return None,
        };
        match packet.message {
            Message::Relayed(guest) => return Some((Address::Relayed(guest), packet.cargo)),
            Message::Challenge(token) => {
                door.relay_token = token;
                self.asked_at = None;
            }
            Message::Opened => self.opened_at = Some(table.now),
            // A room that has been open is asked for again, since the relay may only have been restarted.
            Message::Refusal(refusal) if !self.has_opened() => table.ending = Some(refusal.into()),
            _ => {}
        }
        None
    }

    pub(super) fn keep_open(&mut self, code: &RoomCode, door: &mut Door, table: &mut Table) {
        if table.now > self.opened_at.unwrap_or_default() + SILENCE {
            table.ending = Some(if self.has_opened() { Ending::Lost } else { Ending::NoAnswer });
        } else if self.asked_at.is_none_or(|asked_at| table.now >= asked_at + ASK_EVERY) {
            if door.relay_token == 0 {
                door.relay_token = secret();
            }
            door.send(Address::Upstream, &Message::Open(code.to_string()).to_packet(door.relay_token));
            self.asked_at = Some(table.now);
        }
    }
}
