//! Measures round trips, and keeps a guest's ticks in step with the host's.

use std::time::Duration;

use super::message::Stamp;
use crate::pace::TICKS_PER_SECOND;

/// A longer round trip than this is a hiccup, and says nothing about the link.
const MAX_PING_MS: u32 = 2000;
/// Each new measurement counts for this part of a running mean.
const PING_WEIGHT: f32 = 1.0 / 8.0;
const LEAD_WEIGHT: f32 = 1.0 / 32.0;
/// A guest that is no more ticks than this ahead or behind is in step.
const TOLERANCE: f32 = 1.0;
/// Further out than this, it catches up as fast as it can.
const FAR: f32 = 8.0;
/// Otherwise it adds or leaves out a single tick, and waits for this many before it does so again.
const TICKS_BETWEEN_NUDGES: u32 = 30;

/// The time of a round trip to one other computer.
#[derive(Default)]
pub(super) struct Ping {
    /// The other's clock in its newest packet, and ours when that came.
    heard: Option<(u32, u32)>,
    ms: Option<f32>,
}

fn millis(time: Duration) -> u32 {
    time.as_millis() as u32
}

impl Ping {
    pub(super) fn stamp(&self, now: Duration) -> Stamp {
        let echo = self.heard.map(|(theirs, came_at)| theirs.wrapping_add(millis(now).wrapping_sub(came_at)));
        Stamp(millis(now), echo)
    }

    /// Takes in a packet's stamp, and says whether that packet is the newest so far.
    pub(super) fn hear(&mut self, Stamp(theirs, echo): Stamp, now: Duration) -> bool {
        if self.heard.is_some_and(|(newest, _)| theirs.wrapping_sub(newest).cast_signed() <= 0) {
            return false;
        }
        self.heard = Some((theirs, millis(now)));
        if let Some(sample) = echo.map(|echo| millis(now).wrapping_sub(echo)).filter(|&ms| ms <= MAX_PING_MS) {
            let mean = self.ms.get_or_insert(sample as f32);
            *mean += (sample as f32 - *mean) * PING_WEIGHT;
        }
        true
    }

    pub(super) fn is_known(&self) -> bool {
        self.ms.is_some()
    }

    pub(super) fn ms(&self) -> u16 {
        self.ms.unwrap_or(0.0).round() as u16
    }

    pub(super) fn ticks(&self) -> f32 {
        self.ms.unwrap_or(0.0) * TICKS_PER_SECOND as f32 / 1000.0
    }
}

/// How far a guest's game is ahead of the host's.
///
/// No two displays refresh at quite the same rate. Left alone, the faster computer would have to guess more and more
/// ticks, and then stop and wait, which shows. A single tick now and then does not.
#[derive(Default)]
pub(super) struct Lead {
    ticks: f32,
    ticks_since_nudge: u32,
}

impl Lead {
    pub(super) fn measure(&mut self, ticks: f32) {
        let is_new_state = (ticks - self.ticks).abs() > FAR;
        self.ticks += (ticks - self.ticks) * if is_new_state { 1.0 } else { LEAD_WEIGHT };
    }

    /// Returns how many ticks to run in place of those that are due.
    pub(super) fn correct(&mut self, due: u32) -> u32 {
        self.ticks_since_nudge = self.ticks_since_nudge.saturating_add(due);
        let must_wait = self.ticks.abs() < FAR && self.ticks_since_nudge < TICKS_BETWEEN_NUDGES;
        if due == 0 || self.ticks.abs() <= TOLERANCE || must_wait {
            return due;
        }
        self.ticks_since_nudge = 0;
        let is_ahead = self.ticks > 0.0;
        self.ticks -= self.ticks.signum();
        if is_ahead { due - 1 } else { due + 1 }
    }
}
