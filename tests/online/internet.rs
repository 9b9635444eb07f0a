//! A network with no sockets, which delays, loses, repeats and reorders packets by seeded chance.
#![allow(dead_code, reason = "the benchmark and the fuzzer each use their own part of this")]

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use tilebeam::Rng;
use tilebeam::internal::{Address, MAX_PACKET_BYTES, Transport};

/// What happens to a packet, each way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Weather {
    pub delay_ms: i32,
    /// It comes up to this much sooner or later, and so perhaps out of order.
    pub jitter_ms: i32,
    pub loss_percent: i32,
    pub repeat_percent: i32,
}

pub(crate) const FOUL: Weather = Weather { delay_ms: 75, jitter_ms: 20, loss_percent: 10, repeat_percent: 5 };
pub(crate) const FAIR: Weather = Weather { delay_ms: 5, jitter_ms: 0, loss_percent: 0, repeat_percent: 0 };

/// Computers are known by small numbers.
pub(crate) type Computer = u8;
type Tamper = Box<dyn FnMut(&mut Vec<u8>)>;

#[derive(Default)]
pub(crate) struct Wires {
    pub now: Duration,
    pub weather: Weather,
    pub unplugged: BTreeSet<Computer>,
    /// It may change each packet that is sent.
    pub tamper: Option<Tamper>,
    /// The packets and the bytes that each computer has sent, and has been sent.
    pub sent: BTreeMap<Computer, (usize, usize)>,
    pub delivered: BTreeMap<Computer, (usize, usize)>,
    rng: Rng,
    count: u64,
    /// By receiver, time of arrival and number: the sender and the packet.
    flying: BTreeMap<(Computer, Duration, u64), (Computer, Vec<u8>)>,
}

#[derive(Clone)]
pub(crate) struct Internet(pub Rc<RefCell<Wires>>);

impl Internet {
    pub(crate) fn new(weather: Weather, seed: u64) -> Self {
        Self(Rc::new(RefCell::new(Wires { weather, rng: Rng::new(seed), ..Wires::default() })))
    }

    pub(crate) fn now(&self) -> Duration {
        self.0.borrow().now
    }

    pub(crate) fn pass(&self, time: Duration) {
        self.0.borrow_mut().now += time;
    }

    /// Connects a computer, which may have called another.
    pub(crate) fn plug(&self, own: Computer, upstream: Option<Computer>) -> Box<dyn Transport> {
        Box::new(Plug { internet: self.clone(), own, upstream })
    }
}

struct Plug {
    internet: Internet,
    own: Computer,
    upstream: Option<Computer>,
}

impl Transport for Plug {
    fn send(&mut self, to: Address, packet: &[u8]) {
        let wires = &mut *self.internet.0.borrow_mut();
        assert!(packet.len() <= MAX_PACKET_BYTES || self.own >= STRANGER, "a packet has {} bytes", packet.len());
        let to = match to {
            Address::Udp(address) => address.port() as Computer,
            Address::Upstream => self.upstream.unwrap(),
            other => panic!("nothing can be sent to {other:?}"),
        };
        for (packets, bytes) in [wires.sent.entry(self.own).or_default(), wires.delivered.entry(to).or_default()] {
            *packets += 1;
            *bytes += packet.len();
        }
        let mut packet = packet.to_vec();
        if let Some(tamper) = &mut wires.tamper {
            tamper(&mut packet);
        }
        let Weather { delay_ms, jitter_ms, loss_percent, repeat_percent } = wires.weather;
        let is_cut = wires.unplugged.contains(&self.own) || wires.unplugged.contains(&to);
        if is_cut || wires.rng.range(0..=99) < loss_percent {
            return;
        }
        for _ in 0..1 + u8::from(wires.rng.range(0..=99) < repeat_percent) {
            let ms = delay_ms + wires.rng.range(-jitter_ms..=jitter_ms);
            wires.count += 1;
            let key = (to, wires.now + Duration::from_millis(ms as u64), wires.count);
            wires.flying.insert(key, (self.own, packet.clone()));
        }
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        let wires = &mut *self.internet.0.borrow_mut();
        let (&key, _) = wires.flying.range((self.own, Duration::ZERO, 0)..=(self.own, wires.now, u64::MAX)).next()?;
        let (from, packet) = wires.flying.remove(&key)?;
        let address = Address::Udp(SocketAddr::from(([10, 0, 0, from], u16::from(from))));
        Some((if Some(from) == self.upstream { Address::Upstream } else { address }, packet))
    }
}

/// Computers from this number on are not Tilebeam's, and send what they like.
pub(crate) const STRANGER: Computer = 200;
