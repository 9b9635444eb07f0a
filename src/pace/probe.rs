//! Measures a display from the times of frames presented back to back.

use super::TICK_S;

/// The first presents only fill the driver's queue.
const WARM_UP_FRAMES: u32 = 3;
/// No display is quicker, so presenting does not block.
const MIN_PERIOD_S: f64 = 1.0 / 620.0;
/// After this long, a display that is plainly no multiple of 60 Hz is given up on.
const GLANCE_S: f64 = 0.3;
const GLANCE_TOLERANCE: f64 = 0.04;
const FULL_S: f64 = 1.0;
/// A little under the drift that a lock is allowed, so that a display at the edge does not go in and out of it.
const LOCK_TOLERANCE: f64 = 0.004;

pub(super) struct Verdict {
    pub refresh_hz: Option<f64>,
    /// Refreshes to a tick, if ticks can lock to them.
    pub lock: Option<u32>,
}

/// A least-squares line through the frames' times, which jitter disturbs far less than it does a mean.
#[derive(Default)]
pub(super) struct Probe {
    /// Whether the clock has been lined up with one of these frames.
    pub centred: bool,
    frames: u32,
    total_s: f64,
    samples: f64,
    time_s: f64,
    sum_times: f64,
    sum_products: f64,
}

impl Probe {
    pub(super) fn add(&mut self, elapsed_s: f64) -> Option<Verdict> {
        self.frames += 1;
        self.total_s += elapsed_s;
        if self.frames <= WARM_UP_FRAMES {
            return None;
        }
        self.time_s += elapsed_s;
        self.sum_times += self.time_s;
        self.sum_products += self.time_s * self.samples;
        self.samples += 1.0;
        let n = self.samples;
        if n < 8.0 {
            return None;
        }
        let period_s = (self.sum_products - self.sum_times * (n - 1.0) / 2.0) / (n * (n * n - 1.0) / 12.0);
        if period_s < MIN_PERIOD_S {
            return Some(Verdict { refresh_hz: None, lock: None });
        }
        let refreshes = (TICK_S / period_s).round().max(1.0);
        let error = (period_s * refreshes / TICK_S - 1.0).abs();
        let decided = self.time_s >= FULL_S || (self.time_s >= GLANCE_S && error > GLANCE_TOLERANCE);
        let lock = (error <= LOCK_TOLERANCE).then_some(refreshes as u32);
        decided.then_some(Verdict { refresh_hz: Some(1.0 / period_s), lock })
    }

    pub(super) fn mean_period_s(&self) -> f64 {
        self.total_s / f64::from(self.frames.max(1))
    }
}
