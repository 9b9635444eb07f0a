//! The way from one player to the other, on which a packet sets out at every tick.
//!
//! Each packet repeats all that came before it, so only the newest that has arrived matters.

use crate::math::Rng;

/// How a link treats packets. The times are in ticks.
#[derive(Clone, Copy)]
pub(super) struct Conditions {
    pub delay: f64,
    /// A packet takes up to this much longer.
    pub jitter: f64,
    /// This share of them never arrives.
    pub loss: f64,
}

/// Returns, for each tick, the tick at which the newest packet that has arrived by then was sent.
pub(super) fn newest_arrivals(conditions: Conditions, ticks: usize, seed: u64) -> Vec<Option<usize>> {
    const STEPS: i32 = 1_000_000;
    let mut rng = Rng::new(seed);
    let mut chance = || f64::from(rng.range(0..=STEPS - 1)) / f64::from(STEPS);
    let mut newest = vec![None; ticks];
    for sent in 0..ticks {
        let on_the_way = (conditions.delay + conditions.jitter * chance()).round() as usize;
        if chance() >= conditions.loss
            && let Some(arrival) = newest.get_mut(sent + on_the_way)
        {
            *arrival = Some(sent);
        }
    }
    for tick in 1..ticks {
        newest[tick] = newest[tick].max(newest[tick - 1]);
    }
    newest
}
