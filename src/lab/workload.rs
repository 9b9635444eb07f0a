//! The load on the simulated machine, which decides how long each frame's work takes.

use super::dial::{JITTER, SPIKE, SPIKE_EVERY};
use super::{EPSILON_S, MS_PER_S, Scenario};
use crate::math::Rng;

/// How long a simulated machine takes over each frame: its usual work, jitter, spikes and the load curve.
#[derive(Clone)]
pub(super) struct Workload<'a> {
    usual_s: f64,
    max_jitter_s: f64,
    spike_s: f64,
    spike_every_s: f64,
    curve: &'a [(f64, f64)],
    frame_number: u64,
    previous_start_s: f64,
}

impl<'a> Workload<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self {
            usual_s: (scenario.lesson().usual_work_s)(scenario),
            max_jitter_s: scenario.get_s(&JITTER),
            spike_s: scenario.get_s(&SPIKE),
            spike_every_s: scenario.get(&SPIKE_EVERY),
            curve: &scenario.curve,
            frame_number: 0,
            previous_start_s: 0.0,
        }
    }

    /// Makes the load as it is after some frames, of which the last started at `previous_start_s`.
    pub(super) fn resume(scenario: &'a Scenario, frames: u64, previous_start_s: f64) -> Self {
        Self { frame_number: frames, previous_start_s, ..Self::new(scenario) }
    }

    /// Returns the work of the next frame, which starts at `now_s`.
    pub(super) fn next_s(&mut self, now_s: f64) -> f64 {
        let is_spike_due = self.spikes_until(now_s) > self.spikes_until(self.previous_start_s);
        let spike_s = if is_spike_due { self.spike_s } else { 0.0 };
        // The frame's number is the seed, so every loop meets the same jitter and a load can resume anywhere.
        let jitter_s = self.max_jitter_s * random_fraction(&mut Rng::new(self.frame_number));
        let curve_s = self.curve_ms(now_s + EPSILON_S) / MS_PER_S;

        self.frame_number += 1;
        self.previous_start_s = now_s;
        self.usual_s + jitter_s + spike_s + curve_s
    }

    fn spikes_until(&self, at_s: f64) -> f64 {
        ((at_s + EPSILON_S) / self.spike_every_s).floor()
    }

    /// Reads the load curve. Straight lines join its points, and it stays level before the first and after the last.
    fn curve_ms(&self, now_s: f64) -> f64 {
        let passed = self.curve.partition_point(|&(at_s, _)| at_s <= now_s);
        let (past, coming) = self.curve.split_at(passed);
        let ms = match (past.last(), coming.first()) {
            (Some(&(from_s, from_ms)), Some(&(to_s, to_ms))) => {
                from_ms + (to_ms - from_ms) * (now_s - from_s) / (to_s - from_s)
            }
            (Some(&(_, ms)), None) | (None, Some(&(_, ms))) => ms,
            (None, None) => 0.0,
        };
        ms.max(0.0)
    }
}

/// Returns a random number that is at least 0 and less than 1.
pub(super) fn random_fraction(rng: &mut Rng) -> f64 {
    // Only as many bits are kept as a float can hold exactly, so that nothing rounds up to 1.
    const BITS: u32 = f64::MANTISSA_DIGITS;
    let random = rng.next_u64() >> (u64::BITS - BITS);
    random as f64 / (1_u64 << BITS) as f64
}
