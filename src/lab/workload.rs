use super::dial::{EVERY, JITTER, SPIKE};
use super::{SLACK_S, Scenario};
use crate::math::Rng;

/// How long a simulated machine takes over each frame: its usual work, jitter, spikes and the load curve.
#[derive(Clone)]
pub(super) struct Workload<'a> {
    usual_s: f64,
    jitter_s: f64,
    spike_s: f64,
    every_s: f64,
    curve: &'a [(f64, f64)],
    frames: u64,
    previous_s: f64,
}

/// A number from 0 up to 1.
pub(super) fn share(rng: &mut Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

impl<'a> Workload<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        Self {
            usual_s: (scenario.lesson().work_s)(scenario),
            jitter_s: scenario.get_s(&JITTER),
            spike_s: scenario.get_s(&SPIKE),
            every_s: scenario.get(&EVERY),
            curve: &scenario.curve,
            frames: 0,
            previous_s: 0.0,
        }
    }

    /// The same load after some frames, of which the last started at `previous_s`.
    pub(super) fn after(self, frames: u64, previous_s: f64) -> Self {
        Self { frames, previous_s, ..self }
    }

    /// The work of the next frame, which starts at `now_s`.
    pub(super) fn next_s(&mut self, now_s: f64) -> f64 {
        let spikes = |at_s: f64| ((at_s + SLACK_S) / self.every_s).floor();
        let spike_s = if spikes(now_s) > spikes(self.previous_s) { self.spike_s } else { 0.0 };
        let jitter_s = self.jitter_s * share(&mut Rng::new(self.frames));
        self.frames += 1;
        self.previous_s = now_s;
        self.usual_s + jitter_s + spike_s + self.curve_ms(now_s + SLACK_S) / 1000.0
    }

    /// Straight lines join the points, and the ends stay level.
    fn curve_ms(&self, now_s: f64) -> f64 {
        let (past, coming) = self.curve.split_at(self.curve.partition_point(|&(at_s, _)| at_s <= now_s));
        let ms = match (past.last(), coming.first()) {
            (Some(&(from_s, from)), Some(&(to_s, to))) => from + (to - from) * (now_s - from_s) / (to_s - from_s),
            (Some(&(_, ms)), None) | (None, Some(&(_, ms))) => ms,
            (None, None) => 0.0,
        };
        ms.max(0.0)
    }
}
