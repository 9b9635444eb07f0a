//! Decides how many ticks each displayed frame runs. It reads no clock, so any display can be simulated.

mod probe;

use std::time::Duration;

use probe::{Probe, Verdict};

/// How often a game is updated.
pub const TICKS_PER_SECOND: u32 = 60;

const TICK_S: f64 = 1.0 / TICKS_PER_SECOND as f64;
const MAX_TICKS: u32 = 3;
/// A gap this long is a suspend or a window drag, whatever came before it.
const STALL_S: f64 = 0.25;
/// The share of real time by which a locked game may run fast or slow.
const DRIFT_ALLOWED: f64 = 0.0045;
/// How far past that allowance it may get before the display is measured again.
const LEASH_S: f64 = 3.0 * TICK_S;
/// A sleep may end this early and still count.
const EARLY_S: f64 = 0.001;
/// The wait between measurements of a display that gave no lock doubles from the first of these to the second.
const RETRY_S: (f64, f64) = (2.0, 64.0);

/// How ticks relate to the display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pacing {
    /// Sixty ticks a second: locked to vsync where the display allows, and by the clock elsewhere.
    #[default]
    Auto,
    /// One tick for each vsync, so the game runs at the display's speed.
    Strict,
}

/// What a [`Pacer`] is doing at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaceMode {
    /// Following the clock, and presenting without a break to measure the display.
    Measuring,
    /// One tick every so many refreshes.
    Locked(u32),
    /// Following the clock, and sleeping between ticks.
    Clock,
}

/// What to do in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// How many ticks to run before presenting: from 0 to 3.
    pub ticks: u32,
    /// When to start the next frame. `None` means as soon as presenting returns.
    pub wake_at: Option<Duration>,
}

enum State {
    Measuring(Probe),
    Locked { refreshes: u32, drift_s: f64 },
    Clock { measure_at_s: f64 },
}

/// Turns the times of frames into whole ticks.
///
/// It measures the display rather than trusting its reported rate. Near a multiple of 60 Hz it counts refreshes, so
/// jitter in the clock cannot double or drop a frame. Anywhere else it follows the clock. Time that the game itself
/// overran is never made up: the game slows down, as on the NES, and [`lag_frames`](Self::lag_frames) counts up.
pub struct Pacer {
    pacing: Pacing,
    state: State,
    previous_s: Option<f64>,
    previous_ticks: u32,
    previous_was_long: bool,
    /// Real time that no tick has covered yet.
    owed_s: f64,
    refreshes_since_tick: u32,
    lost_s: f64,
    retry_s: f64,
    refresh_hz: Option<f64>,
}

impl Pacer {
    /// A pacer that has seen no frame yet.
    pub fn new(pacing: Pacing) -> Self {
        Self {
            pacing,
            state: State::Measuring(Probe::default()),
            previous_s: None,
            previous_ticks: 0,
            previous_was_long: false,
            owed_s: 0.0,
            refreshes_since_tick: 0,
            lost_s: 0.0,
            retry_s: RETRY_S.0,
            refresh_hz: None,
        }
    }

    /// Starts a frame at time `now`, from any fixed origin. `work` is what the previous frame spent updating and drawing,
    /// without presenting: it tells an overloaded game from a slow display.
    pub fn frame(&mut self, now: Duration, work: Duration) -> Beat {
        let (now_s, work_s) = (now.as_secs_f64(), work.as_secs_f64());
        let elapsed_s = self.previous_s.replace(now_s).map_or(f64::INFINITY, |previous| (now_s - previous).max(0.0));
        let long = elapsed_s > (f64::from(MAX_TICKS) + 0.5) * TICK_S;
        let stalled = elapsed_s > STALL_S || (long && !self.previous_was_long);
        self.previous_was_long = long && elapsed_s <= STALL_S;
        let overloaded = elapsed_s.is_finite() && work_s > f64::from(self.previous_ticks.max(1)) * TICK_S;

        let ticks = if overloaded || stalled {
            if overloaded {
                self.lost_s += (elapsed_s.min(work_s + 2.0 * TICK_S) - TICK_S).max(0.0);
            }
            (self.owed_s, self.refreshes_since_tick) = (0.0, 0);
            if let State::Measuring(probe) = &mut self.state {
                *probe = Probe::default();
            }
            1
        } else if self.pacing == Pacing::Strict {
            1
        } else {
            self.advance(now_s, elapsed_s, work_s)
        };
        self.previous_ticks = ticks;
        let sleeps = matches!(self.state, State::Clock { .. });
        Beat { ticks, wake_at: sleeps.then(|| now + Duration::from_secs_f64((TICK_S - self.owed_s).max(0.0))) }
    }

    fn advance(&mut self, now_s: f64, elapsed_s: f64, work_s: f64) -> u32 {
        match &mut self.state {
            State::Locked { refreshes, drift_s } => {
                let period_s = TICK_S / f64::from(*refreshes);
                // A late timestamp is taken for jitter, unless our own work can explain a missed refresh.
                let passed = if work_s > period_s / 2.0 { (elapsed_s / period_s).round().max(1.0) } else { 1.0 };
                let allowed_s = elapsed_s * DRIFT_ALLOWED;
                *drift_s += elapsed_s - passed * period_s;
                *drift_s -= drift_s.clamp(-allowed_s, allowed_s);
                self.refreshes_since_tick += passed as u32;
                let due = self.refreshes_since_tick / *refreshes;
                self.refreshes_since_tick %= *refreshes;
                self.lost_s += f64::from(due.saturating_sub(1)) * TICK_S;
                if drift_s.abs() > LEASH_S {
                    self.display_changed();
                }
                due.min(1)
            }
            State::Measuring(probe) => {
                let verdict = probe.add(elapsed_s);
                // Half a refresh of leeway puts the threshold as far from every timestamp as it can be.
                let leeway_s = probe.mean_period_s().min(TICK_S) / 2.0;
                let centred = std::mem::replace(&mut probe.centred, true);
                let ticks = self.follow_clock(elapsed_s, leeway_s);
                // The frame before a measurement started at no particular moment, so the count starts from this one.
                if !centred {
                    self.owed_s = 0.0;
                }
                if let Some(Verdict { refresh_hz, lock }) = verdict {
                    self.refresh_hz = refresh_hz;
                    self.state = match lock {
                        Some(refreshes) => State::Locked { refreshes, drift_s: 0.0 },
                        None => State::Clock { measure_at_s: now_s + self.retry_s },
                    };
                    self.retry_s = (self.retry_s * 2.0).min(RETRY_S.1);
                }
                ticks
            }
            State::Clock { measure_at_s } => {
                if now_s >= *measure_at_s {
                    self.state = State::Measuring(Probe::default());
                }
                self.follow_clock(elapsed_s, EARLY_S)
            }
        }
    }

    fn follow_clock(&mut self, elapsed_s: f64, leeway_s: f64) -> u32 {
        self.owed_s += elapsed_s;
        // At 30 Hz the count would waver between 1 and 3 whenever frames fell on the threshold.
        let steady =
            self.previous_ticks > 1 && (-0.25..1.0).contains(&(self.owed_s / TICK_S - f64::from(self.previous_ticks)));
        let due = if steady { self.previous_ticks } else { ((self.owed_s + leeway_s) / TICK_S) as u32 };
        let ticks = due.min(MAX_TICKS);
        self.owed_s -= f64::from(due) * TICK_S;
        self.lost_s += f64::from(due - ticks) * TICK_S;
        self.refreshes_since_tick = if ticks > 0 { 0 } else { self.refreshes_since_tick + 1 };
        ticks
    }

    /// Measures the display again, as when the window has moved to another monitor.
    pub fn display_changed(&mut self) {
        (self.state, self.owed_s, self.retry_s) = (State::Measuring(Probe::default()), 0.0, RETRY_S.0);
    }

    /// Forgets the previous frame, so that the time of a pause is not made up.
    pub fn resume(&mut self) {
        self.previous_s = None;
    }

    /// How many ticks have been lost to overload.
    pub fn lag_frames(&self) -> u64 {
        (self.lost_s / TICK_S).round() as u64
    }

    /// What the pacer is doing.
    pub fn mode(&self) -> PaceMode {
        match self.state {
            _ if self.pacing == Pacing::Strict => PaceMode::Locked(1),
            State::Measuring(_) => PaceMode::Measuring,
            State::Locked { refreshes, .. } => PaceMode::Locked(refreshes),
            State::Clock { .. } => PaceMode::Clock,
        }
    }

    /// The display's rate as last measured. `None` before that, and where presenting does not block.
    pub fn refresh_hz(&self) -> Option<f64> {
        self.refresh_hz
    }
}
