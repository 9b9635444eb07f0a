//! Times frames so that they do not pile up in the display's queue.
//!
//! A swapchain holds three or four frames, and presenting waits only when it is full. A program that draws as fast as it is
//! let therefore keeps it full, and every press waits behind those frames. The cure is to start each frame shortly before the
//! refresh that is to show it. But with the queue empty nothing waits, and so nothing says when the refreshes are. The
//! schedule predicts them instead, and before its error can matter, it fills the queue for a moment to see them again.

use super::TICK_S;
use super::probe::Measurement;

/// No swapchain is taken to hold more frames than this.
const MAX_DEPTH: f64 = 5.0;
/// The times of this many frames are kept, which is more than a measurement has.
const MAX_PRESENTS: usize = 1024;
/// The refreshes are looked at again before the prediction may be out by this share of one.
const TOLERANCE: f64 = 0.25;
const MIN_TRUST_S: f64 = 2.0;
/// Crystals drift with the temperature, so no prediction is trusted for longer than this.
const MAX_TRUST_S: f64 = 900.0;
/// A frame starts later than the refresh that it has waited for, by about this many times the jitter.
const LATENESS_PER_JITTER: f64 = 1.7;
/// A check looks at this many frames once the queue is full.
const CHECK_SAMPLES: u32 = 4;
/// With each frame, the memory of the longest work and of surprises fades to this share.
const FADING: f64 = 0.97;
/// With this many recent surprises, the display is not what it was measured to be.
const MAX_SURPRISES: f64 = 3.5;

/// When each frame was ready, since the queue was last empty.
pub(super) struct Presents(Vec<f64>);

impl Presents {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(MAX_PRESENTS))
    }

    pub(super) fn push(&mut self, ready_s: f64) {
        if self.0.len() == MAX_PRESENTS {
            self.0.drain(..MAX_PRESENTS / 2);
        }
        self.0.push(ready_s);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Returns the time before which the next frame cannot be shown, since each of these takes a refresh.
    fn queue_ends_s(&self, period_s: f64) -> f64 {
        self.0.iter().fold(f64::MIN, |free_s, &ready_s| free_s.max(ready_s) + period_s)
    }
}

/// A look at the refreshes, by presenting without a break until the queue makes frames wait.
struct Check {
    frames: u32,
    /// The least and the greatest time from when a frame was to be shown to when it started. Both are negative.
    earliest_s: f64,
    latest_s: f64,
}

pub(super) struct Schedule {
    period_s: f64,
    jitter_s: f64,
    /// How many refreshes it is from the start of a frame to its showing, when the queue is full.
    depth: f64,
    /// Whether a check has confirmed that.
    knows_depth: bool,
    /// The time of a refresh long ago. The period is measured from it, and so gets better with every check.
    first_refresh_s: f64,
    /// When the latest frame started, and the refresh that is to show it.
    started_s: f64,
    shown_s: f64,
    /// The longest that a recent frame has worked.
    work_s: f64,
    surprises: f64,
    check_at_s: f64,
    check: Option<Check>,
}

impl Schedule {
    /// Starts from a measurement that has ended with the frame at `now_s`. There is no schedule for a display that has no
    /// queue, since its own waiting times the frames as well as can be.
    pub(super) fn new(measurement: &Measurement, presents: &Presents, now_s: f64) -> Option<Self> {
        let &Measurement { jitter_s, latest_offset_s, samples, .. } = measurement;
        let period_s = 1.0 / measurement.refresh_hz?;
        let usual_start_s = now_s - latest_offset_s;
        let queue_ends_s = presents.queue_ends_s(period_s);
        if queue_ends_s - usual_start_s <= period_s {
            return None;
        }
        let refresh_s = usual_start_s - LATENESS_PER_JITTER * jitter_s;
        let depth = ((queue_ends_s - refresh_s) / period_s).ceil().min(MAX_DEPTH);

        // This is the standard error of a least-squares slope, and the true error is seldom over 2.5 times that.
        let period_error_s = 2.5 * jitter_s * (12.0 / (samples * samples * samples)).sqrt();
        let trust_s = period_s * (TOLERANCE * period_s) / period_error_s;
        Some(Self {
            period_s,
            jitter_s,
            depth,
            knows_depth: false,
            first_refresh_s: refresh_s - (samples / 2.0).round() * period_s,
            started_s: now_s,
            shown_s: refresh_s + depth * period_s,
            work_s: 0.0,
            surprises: 0.0,
            check_at_s: now_s + trust_s.clamp(MIN_TRUST_S, MAX_TRUST_S),
            check: None,
        })
    }

    pub(super) fn period_s(&self) -> f64 {
        self.period_s
    }

    /// Returns the first refresh that is not before a time.
    fn refresh_after(&self, time_s: f64) -> f64 {
        self.shown_s + ((time_s - self.shown_s) / self.period_s).ceil() * self.period_s
    }

    /// Starts a frame, and returns how many refreshes after the one before it will be shown. That is 1 unless one of them
    /// was late. `is_interrupted` says that the cause of any lateness is known.
    pub(super) fn start_frame(&mut self, now_s: f64, work_s: f64, is_interrupted: bool) -> u32 {
        let is_early = self.wake_s().is_some_and(|wake_s| now_s < wake_s - self.period_s / 4.0);
        let previous_s = self.shown_s.max(self.refresh_after(self.started_s + work_s));
        let shown_s = (previous_s + self.period_s).max(self.refresh_after(now_s));
        let refreshes = ((shown_s - self.shown_s) / self.period_s).round() as u32;
        let is_surprise = is_early || (refreshes > 1 && work_s <= self.work_s.max(self.period_s / 4.0));
        self.surprises = self.surprises * FADING + f64::from(u8::from(is_surprise && !is_interrupted));
        self.work_s = (self.work_s * FADING).max(work_s.min(TICK_S));
        self.started_s = now_s;
        self.shown_s = shown_s;

        if is_interrupted {
            self.check = None;
        } else if let Some(check) = self.check.take() {
            self.continue_check(check);
        } else if now_s >= self.check_at_s {
            self.check = Some(Check { frames: 0, earliest_s: f64::MAX, latest_s: f64::MIN });
        }
        refreshes
    }

    fn continue_check(&mut self, mut check: Check) {
        let filling_frames = self.depth as u32 + u32::from(!self.knows_depth);
        check.frames += 1;
        if check.frames > filling_frames {
            check.earliest_s = check.earliest_s.min(self.started_s - self.shown_s);
            check.latest_s = check.latest_s.max(self.started_s - self.shown_s);
        }
        if check.frames < filling_frames + CHECK_SAMPLES {
            self.check = Some(check);
        } else if check.latest_s - check.earliest_s < TICK_S / 4.0 {
            self.correct(check.earliest_s);
        } else {
            // The frames have not come a refresh apart.
            self.surprises += MAX_SURPRISES / 2.0;
            self.check_at_s = self.started_s + 8.0 * self.period_s;
        }
    }

    /// Takes in that, with the queue full, frames start this long after they were predicted to be shown.
    fn correct(&mut self, offset_s: f64) {
        let depth = (-offset_s / self.period_s).round().clamp(1.0, MAX_DEPTH);
        let refresh_s = self.shown_s + offset_s;
        // If the queue has filled sooner than it used to, it was not empty to begin with.
        self.depth = if self.knows_depth { self.depth.max(depth) } else { depth };
        self.knows_depth = true;

        let span_s = refresh_s - self.first_refresh_s;
        self.period_s = span_s / (span_s / self.period_s).round();
        let error_s = offset_s + depth * self.period_s;
        self.shown_s = refresh_s + self.depth * self.period_s;
        let tolerance_s = TOLERANCE * self.period_s;
        let mut trust_s = span_s * tolerance_s / (2.0 * self.jitter_s);
        if error_s.abs() > tolerance_s {
            // The rate is not steady, so the distant past is no guide to it.
            self.first_refresh_s = refresh_s;
            trust_s = span_s / 4.0;
        }
        self.check_at_s = self.started_s + trust_s.clamp(MIN_TRUST_S, MAX_TRUST_S);
    }

    /// Whether frames so often come at the wrong time that the display must be measured again.
    pub(super) fn is_lost(&self) -> bool {
        self.surprises > MAX_SURPRISES
    }

    /// Returns when the next frame is to start, or `None` for at once.
    pub(super) fn wake_s(&self) -> Option<f64> {
        // The work goes in the middle of the time that there is for it, so the prediction may be out by as much either way.
        let lead_s = (self.period_s.max(TICK_S) + self.work_s) / 2.0;
        let lead_s = lead_s.min((self.depth - 0.5) * self.period_s);
        self.check.is_none().then_some(self.shown_s + self.period_s - lead_s)
    }
}
