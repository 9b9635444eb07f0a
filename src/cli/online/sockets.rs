//! The system's sockets as a [`Transport`]: UDP for native programs, and WebSocket for browsers. None of them ever blocks.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::net::{TcpListener, UdpSocket};
use mio::{Events, Interest, Poll, Token};
use tilebeam::internal::{Address, MAX_PACKET_BYTES, NetworkError, RoomCode, Transport};

use super::address::{resolve, seen_from_outside};
use super::pages::Pages;
use super::tcp::Connections;

/// All but the TCP connections are tried on each round, so their events need not be told apart.
const OWN_SOCKET: Token = Token(0);
/// One round takes no more packets than this from a socket, so that a flood on one leaves time for the others.
pub(super) const PACKETS_PER_ROUND: usize = 64;
/// When the system picks the port, one that is free for TCP may be taken for UDP.
const TRIES_FOR_A_PORT: usize = 8;

pub(super) struct Sockets {
    poll: Poll,
    events: Events,
    /// The one that others call, and the one that calls a host or a relay.
    listening: Option<UdpSocket>,
    upstream: Option<UdpSocket>,
    connections: Option<Connections>,
    received: VecDeque<(Address, Vec<u8>)>,
}

fn about(address: &str) -> impl FnOnce(io::Error) -> NetworkError {
    move |cause| NetworkError::Io { address: address.into(), cause }
}

/// Listens on one port with both UDP and TCP.
fn bind_both(address: SocketAddr) -> io::Result<(TcpListener, UdpSocket)> {
    let bind = || {
        let listener = TcpListener::bind(address)?;
        let socket = UdpSocket::bind(listener.local_addr()?)?;
        Ok((listener, socket))
    };
    let tries = if address.port() == 0 { TRIES_FOR_A_PORT } else { 1 };
    (1..tries).find_map(|_| bind().ok()).map_or_else(bind, Ok)
}

impl Sockets {
    pub(super) fn new() -> Result<Self, NetworkError> {
        let poll = Poll::new().map_err(about("the network"))?;
        let events = Events::with_capacity(1024);
        Ok(Self { poll, events, listening: None, upstream: None, connections: None, received: VecDeque::new() })
    }

    /// Listens at an address, and returns it as others would type it. With a code, it serves the page for joining too.
    pub(super) fn listen(&mut self, address: &str, code: Option<RoomCode>) -> Result<String, NetworkError> {
        let listen = || {
            let (mut listener, mut socket) = bind_both(resolve(address)?)?;
            self.poll.registry().register(&mut listener, OWN_SOCKET, Interest::READABLE)?;
            self.poll.registry().register(&mut socket, OWN_SOCKET, Interest::READABLE)?;
            Ok((seen_from_outside(socket.local_addr()?), listener, socket))
        };
        let (own_address, listener, socket) = listen().map_err(about(address))?;
        self.listening = Some(socket);
        self.connections = Some(Connections::new(listener, Pages::new(code)));
        Ok(own_address.to_string())
    }

    /// Makes an address the one that is upstream.
    pub(super) fn call(&mut self, address: &str) -> Result<(), NetworkError> {
        let call = || {
            let target = resolve(address)?;
            let own_ip = match target {
                _ if target.ip().is_loopback() => target.ip(),
                SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            };
            let mut socket = UdpSocket::bind(SocketAddr::new(own_ip, 0))?;
            socket.connect(target)?;
            self.poll.registry().register(&mut socket, OWN_SOCKET, Interest::READABLE)?;
            Ok(socket)
        };
        self.upstream = Some(call().map_err(about(address))?);
        Ok(())
    }

    /// Takes in what has come on every socket, after waiting up to some time for anything to.
    fn gather(&mut self, longest: Duration) {
        if self.poll.poll(&mut self.events, Some(longest)).is_err() {
            self.events.clear();
        }
        if let Some(socket) = &self.listening {
            read_datagrams(socket, Address::Udp, &mut self.received);
        }
        if let Some(socket) = &self.upstream {
            read_datagrams(socket, |_| Address::Upstream, &mut self.received);
        }
        if let Some(connections) = &mut self.connections {
            connections.serve(&self.events, self.poll.registry(), &mut self.received);
        }
    }
}

fn read_datagrams(socket: &UdpSocket, name: fn(SocketAddr) -> Address, received: &mut VecDeque<(Address, Vec<u8>)>) {
    // With one byte to spare, a packet that is too long is seen to be.
    let mut buffer = [0; MAX_PACKET_BYTES + 1];
    for _ in 0..PACKETS_PER_ROUND {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => received.push_back((name(from), buffer[..length].to_vec())),
            Err(error) if error.kind() == ErrorKind::WouldBlock => return,
            // Any other error is about one packet, such as an earlier one that found nobody there.
            Err(_) => {}
        }
    }
}

impl Transport for Sockets {
    fn send(&mut self, to: Address, packet: &[u8]) {
        // A packet that cannot be sent is lost, as any may be.
        match (to, &self.upstream, &self.listening, &mut self.connections) {
            (Address::Upstream, Some(socket), ..) => drop(socket.send(packet)),
            (Address::Udp(address), _, Some(socket), _) => drop(socket.send_to(packet, address)),
            (Address::WebSocket(_, number), .., Some(connections)) => connections.send(number, packet),
            _ => {}
        }
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        if self.received.is_empty() {
            self.gather(Duration::ZERO);
        }
        self.received.pop_front()
    }

    fn wait(&mut self, longest: Duration) {
        // The system tells only of what is new, so whatever a round has left unread must be taken first.
        for time in [Duration::ZERO, longest] {
            if self.received.is_empty() {
                self.gather(time);
            }
        }
    }
}
