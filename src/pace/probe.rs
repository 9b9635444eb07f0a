//! Measures a display from the times of frames that are presented back to back.
//!
//! With vsync, presenting waits for the next refresh, so the frames' times lie along a straight line whose slope is the
//! refresh period. The probe fits that line by least squares, which jitter disturbs far less than it does a mean. It
//! then tells the pacer whether ticks can lock to the refreshes.

use super::TICK_S;

/// The first presents only fill the driver's queue, so they are not measured.
const WARM_UP_FRAMES: u32 = 5;
/// Nothing is decided from fewer samples than this.
const MIN_SAMPLES: f64 = 8.0;
/// No display is quicker than this, so a shorter period means that presenting does not block.
const MIN_PERIOD_S: f64 = 1.0 / 620.0;
/// After this long, the probe gives up on a display that is plainly no multiple of 60 Hz.
const QUICK_CHECK_S: f64 = 0.3;
/// A display is plainly no multiple if it is off by more than this share.
const QUICK_CHECK_TOLERANCE: f64 = 0.04;
/// Any other display is measured for this long.
const FULL_MEASUREMENT_S: f64 = 1.0;
/// Ticks lock to a display that is off by no more than this share. It is a little under the drift that a lock is allowed,
/// so that a display at the edge does not go in and out of it.
const LOCK_TOLERANCE: f64 = 0.004;

/// What a probe found out about the display.
pub(super) struct Measurement {
    /// This is `None` if presenting does not block.
    pub refresh_hz: Option<f64>,
    /// This is `None` if ticks cannot lock to the refreshes.
    pub refreshes_per_tick: Option<u32>,
    /// How far a frame's start strays from the line, as a standard deviation.
    pub jitter_s: f64,
    /// How far the latest frame's start is after the line.
    pub latest_offset_s: f64,
    /// How many frames the line was fitted to.
    pub samples: f64,
}

/// A measurement in progress. It keeps only the running sums that the fit needs, and not the samples.
#[derive(Default)]
pub(super) struct Probe {
    /// How many frames there have been, including those of the warm-up.
    frames: u32,
    /// How long those frames took.
    total_s: f64,
    /// How many frames there have been since the warm-up. They are numbered from 0.
    samples: f64,
    /// The time of the latest sample, measured from the end of the warm-up.
    time_s: f64,
    /// The sum of the samples' times.
    sum_times: f64,
    /// The sum of each sample's time multiplied by its number.
    sum_products: f64,
    /// The sum of the squares of the samples' times.
    sum_squares: f64,
}

impl Probe {
    /// Takes in a frame that came `elapsed_s` after the one before. Returns the result once there is enough to go on.
    pub(super) fn add_frame(&mut self, elapsed_s: f64) -> Option<Measurement> {
        self.frames += 1;
        self.total_s += elapsed_s;
        if self.frames <= WARM_UP_FRAMES {
            return None;
        }
        self.time_s += elapsed_s;
        self.sum_times += self.time_s;
        self.sum_products += self.time_s * self.samples;
        self.sum_squares += self.time_s * self.time_s;
        self.samples += 1.0;
        if self.samples < MIN_SAMPLES {
            return None;
        }
        self.conclude()
    }

    /// Returns the result, or `None` if the display must be watched for longer.
    fn conclude(&self) -> Option<Measurement> {
        let period_s = self.fitted_period_s();
        if period_s < MIN_PERIOD_S {
            return Some(Measurement { refresh_hz: None, ..self.fit(period_s) });
        }
        // The error is the share by which the game would run fast or slow, if it locked to the nearest whole count.
        let refreshes = (TICK_S / period_s).round().max(1.0);
        let error = (period_s * refreshes / TICK_S - 1.0).abs();
        let plainly_no_multiple = self.time_s >= QUICK_CHECK_S && error > QUICK_CHECK_TOLERANCE;
        let decided = self.time_s >= FULL_MEASUREMENT_S || plainly_no_multiple;
        if !decided {
            return None;
        }
        let refreshes_per_tick = (error <= LOCK_TOLERANCE).then_some(refreshes as u32);
        Some(Measurement { refreshes_per_tick, ..self.fit(period_s) })
    }

    /// Says how the samples lie about the line of this slope.
    fn fit(&self, period_s: f64) -> Measurement {
        let n = self.samples;
        let mean_s = self.sum_times / n;
        // The jitter is what is left of the times' variance when the slope has explained all that it can.
        let variance = self.sum_squares / n - mean_s * mean_s;
        let explained = period_s * period_s * (n * n - 1.0) / 12.0;
        Measurement {
            refresh_hz: Some(1.0 / period_s),
            refreshes_per_tick: None,
            jitter_s: (variance - explained).max(0.0).sqrt(),
            latest_offset_s: self.time_s - (mean_s + period_s * (n - 1.0) / 2.0),
            samples: n,
        }
    }

    /// Returns the slope of the least-squares line through the samples' times.
    fn fitted_period_s(&self) -> f64 {
        // The slope is the covariance of number and time, over the variance of the numbers. Both are multiplied by `n`
        // here. The numbers run from 0 to `n - 1`, so their mean is `(n - 1) / 2` and their variance `(n² - 1) / 12`.
        let n = self.samples;
        let covariance = self.sum_products - self.sum_times * (n - 1.0) / 2.0;
        let variance = n * (n * n - 1.0) / 12.0;
        covariance / variance
    }

    pub(super) fn has_frames(&self) -> bool {
        self.frames > 0
    }

    /// Returns a rough period, which is available from the first frame on.
    pub(super) fn mean_period_s(&self) -> f64 {
        self.total_s / f64::from(self.frames.max(1))
    }
}
