//! Playing together over a network, with no sockets and no clock: a [`Transport`] carries the packets, and the time is an
//! argument.
//!
//! Only buttons travel. Each guest sends its own to the host, who writes them into a ledger and sends that to everybody.
//! A tick whose buttons are all in the ledger is *confirmed*, and is the same on every computer. Nobody waits for that:
//! each player also runs a second console ahead on guessed buttons, and *rolls it back* when a guess proves wrong.
//!
//! | To follow | Read |
//! |---|---|
//! | One computer's part in a game | `netplay.rs` |
//! | Guessing and rolling back | `rollback.rs`, `cues.rs`, `clock.rs` |
//! | What is sent | `message.rs`, `stream.rs`, `ledger.rs`, `download.rs` |
//! | Coming and going | `host/`, `guest.rs`, `relay.rs` |
//! | What a stranger can cause | `door.rs`, `limit.rs` |

mod clock;
mod code;
mod cues;
mod door;
mod download;
mod guest;
mod host;
mod ledger;
mod limit;
mod message;
mod netplay;
mod relay;
mod rollback;
mod stream;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

pub use code::{BadCode, RoomCode};
pub use guest::GuestPlan;
pub use host::HostPlan;
pub use limit::Guesses;
pub(crate) use message::{MAX_NAME_LETTERS, plain_name};
pub use message::{MAX_PACKET_BYTES, Member, Presence, Refusal};
pub use netplay::{Arrival, Desync, Ending, NetStats, Netplay};
pub use relay::Relay;

/// The runtimes for browsers that never go online are smaller without all this.
pub(crate) const IS_BUILT_IN: bool =
    cfg!(any(not(target_family = "wasm"), all(feature = "web", not(feature = "web-lean"))));
/// The port that is meant where none is named.
pub const DEFAULT_PORT: u16 = 7460;
/// A player's buttons act this many ticks after they are pressed, unless he chooses otherwise.
pub const DEFAULT_INPUT_DELAY: u8 = 2;
/// He can choose up to this many.
pub const MAX_INPUT_DELAY: u8 = 10;

/// Where a packet comes from, or is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Address {
    /// The host or the relay that this computer has called.
    Upstream,
    /// A native program that has called this computer.
    Udp(SocketAddr),
    /// A browser that has, with the number of its connection.
    WebSocket(IpAddr, u64),
    /// A guest behind the relay, by the number that the relay has given it.
    Relayed(u32),
}

/// Carries packets. It may lose them, repeat them and change their order.
pub trait Transport {
    /// Sends a packet of up to [`MAX_PACKET_BYTES`].
    fn send(&mut self, to: Address, packet: &[u8]);

    /// Takes a packet that has come, if there is one.
    fn receive(&mut self) -> Option<(Address, Vec<u8>)>;

    /// Sleeps until a packet may have come, or for some time at most. A program that has no frames to wait for uses this.
    fn wait(&mut self, _longest: Duration) {}
}

/// Returns a number that nobody else can guess.
fn secret() -> u64 {
    let mut bytes = [0; 8];
    // ggrs draws on the same source, so a system without one could not play online at all.
    getrandom::getrandom(&mut bytes).expect("the system has random numbers");
    u64::from_le_bytes(bytes)
}
