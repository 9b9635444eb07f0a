//! Limits on how often somebody may do something.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use super::Address;

/// Something may be done once in each `interval`, and what is not used up is saved, as far as `burst` times.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub interval: Duration,
    pub burst: u32,
}

impl Rate {
    pub(super) const fn per_second(count: u32, burst: u32) -> Self {
        Self { interval: Duration::from_nanos(1_000_000_000 / count as u64), burst }
    }
}

/// A token bucket. It is kept as the time at which it will be full again.
#[derive(Clone, Copy, Default)]
pub(super) struct Bucket(Duration);

impl Bucket {
    fn has_any(self, rate: Rate, now: Duration) -> bool {
        self.0.saturating_sub(now) + rate.interval <= rate.interval * rate.burst
    }

    /// Takes one from it, and says whether there was one.
    pub(super) fn take(&mut self, rate: Rate, now: Duration) -> bool {
        let has_any = self.has_any(rate, now);
        if has_any {
            self.0 = self.0.max(now) + rate.interval;
        }
        has_any
    }
}

/// At this rate, one address needs sixty years to try half of the random codes.
const GUESSES: Rate = Rate { interval: Duration::from_secs(10), burst: 10 };
/// No more addresses than this are remembered. While so many are guessing, others must wait.
const MAX_GUESSERS: usize = 1 << 16;
const FORGET_EVERY: Duration = Duration::from_secs(10);

/// Returns what counts as one sender. With IPv6, a household has the whole second half of an address to choose from.
pub(super) fn household(address: Address) -> Option<IpAddr> {
    let ip = match address {
        Address::Udp(socket) => socket.ip(),
        Address::WebSocket(ip, _) => ip,
        Address::Upstream | Address::Relayed(_) => return None,
    };
    Some(match ip.to_canonical() {
        IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
        ip => ip,
    })
}

/// Counts the codes that each address has tried.
#[derive(Default)]
pub struct Guesses {
    buckets: BTreeMap<IpAddr, Bucket>,
    forgotten_at: Duration,
}

impl Guesses {
    /// Whether an address may try a code. One that may not is refused the right code too, or it would learn as much.
    pub fn may_try(&mut self, address: Address, now: Duration) -> bool {
        if now >= self.forgotten_at + FORGET_EVERY {
            self.buckets.retain(|_, bucket| bucket.0 > now);
            self.forgotten_at = now;
        }
        // The relay counts the guesses of those behind it.
        let Some(household) = household(address) else { return true };
        match self.buckets.get(&household) {
            Some(bucket) => bucket.has_any(GUESSES, now),
            None => self.buckets.len() < MAX_GUESSERS,
        }
    }

    /// Notes that an address has tried one.
    pub fn count(&mut self, address: Address, now: Duration) {
        if let Some(household) = household(address) {
            self.buckets.entry(household).or_default().take(GUESSES, now);
        }
    }
}
