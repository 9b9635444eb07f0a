//! The pacer, which turns the times of frames into whole ticks.
//!
//! It is a machine with four states. It starts by measuring the display with a [`Probe`]. If the rate is close to a
//! multiple of 60 Hz, it locks on and counts refreshes, until the count drifts too far from real time. At any other
//! rate it follows the clock. Where either of those would let frames pile up in a queue, a [`Schedule`] times them instead.

use std::ops::Range;
use std::time::Duration;

use super::TICK_S;
use super::probe::{Measurement, Probe};
use super::schedule::{Presents, Schedule};

/// One frame runs at most this many ticks.
const MAX_TICKS: u32 = 3;
/// A gap longer than this is more than one frame's ticks can make up.
const LONG_GAP_S: f64 = (MAX_TICKS as f64 + 0.5) * TICK_S;
/// A gap this long is a suspend or a window drag, whatever came before it.
const STALL_S: f64 = 0.25;
/// A locked game may run fast or slow by this share of real time.
const DRIFT_ALLOWED: f64 = 0.0045;
/// When it gets this far past that allowance, the display is measured again.
const MAX_DRIFT_S: f64 = 3.0 * TICK_S;
/// A sleep may end this early and still count.
const EARLY_WAKE_S: f64 = 0.001;
/// A display that gave no lock is measured again after this long. The wait doubles each time, up to [`MAX_RETRY_S`].
const FIRST_RETRY_S: f64 = 2.0;
const MAX_RETRY_S: f64 = 64.0;
/// A measurement is not repeated on a display with a queue if its jitter is under this share of a refresh.
const CLEAN_JITTER: f64 = 0.15;
/// Nor is it if it differs from the one before by less than this share.
const AGREEMENT: f64 = 0.01;
/// A frame repeats the previous frame's count of ticks if the ticks owed, less that count, are within this range.
const STEADY_SURPLUS_TICKS: Range<f64> = -0.25..1.0;

/// How ticks relate to the display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pacing {
    /// The game runs sixty ticks a second, locked to vsync where the display allows and by the clock elsewhere.
    #[default]
    Auto,
    /// The game runs one tick for each vsync, and so at the display's speed.
    Strict,
}

/// What a [`Pacer`] is doing at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PaceMode {
    /// It follows the clock, and presents without a break in order to measure the display.
    Measuring,
    /// It runs one tick for every so many refreshes.
    Locked(u32),
    /// It follows the clock, and sleeps between ticks.
    Clock,
}

impl PaceMode {
    /// Returns the one word that tools use for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Measuring => "measuring",
            Self::Locked(_) => "locked",
            Self::Clock => "clock",
        }
    }
}

/// What to do in one frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FramePlan {
    /// How many ticks to run before presenting: from 0 to 3.
    pub ticks: u32,
    /// When to start the next frame. `None` means as soon as presenting returns.
    pub wake_at: Option<Duration>,
}

/// The private form of [`PaceMode`], with what each mode must remember.
enum State {
    Measuring(Probe),
    Locked(Lock),
    Clock {
        measure_at_s: f64,
    },
    /// With no count of refreshes, the display is slower than the ticks.
    Scheduled {
        schedule: Schedule,
        refreshes_per_tick: Option<u32>,
    },
}

/// The state of a pacer that counts the display's refreshes.
struct Lock {
    refreshes_per_tick: u32,
    /// How far real time has got ahead of the counted refreshes, beyond the allowance. It is negative if it is behind.
    drift_s: f64,
}

impl Lock {
    /// Returns how many refreshes a frame took, and adds whatever time they do not explain to the drift.
    fn count_refreshes(&mut self, elapsed_s: f64, work_s: f64) -> u32 {
        let period_s = TICK_S / f64::from(self.refreshes_per_tick);
        // A late timestamp is taken for jitter, unless our own work can explain a missed refresh.
        let may_have_missed = work_s > period_s / 2.0;
        let refreshes = if may_have_missed { (elapsed_s / period_s).round().max(1.0) } else { 1.0 };
        self.drift_s += elapsed_s - refreshes * period_s;
        let allowed_s = elapsed_s * DRIFT_ALLOWED;
        self.drift_s -= self.drift_s.clamp(-allowed_s, allowed_s);
        refreshes as u32
    }
}

/// Turns the times of frames into whole ticks.
///
/// It measures the display rather than trusting its reported rate. Near a multiple of 60 Hz it counts refreshes, so
/// jitter in the clock cannot double or drop a frame. Anywhere else it follows the clock. Time that the game itself
/// overran is never made up: the game slows down, as on the NES, and [`lag_frames`](Self::lag_frames) counts up.
pub struct Pacer {
    pacing: Pacing,
    state: State,
    /// When the previous frame started. It is `None` at first, and after a pause.
    previous_s: Option<f64>,
    previous_ticks: u32,
    /// Whether the gap before the previous frame was over [`LONG_GAP_S`] but not over [`STALL_S`].
    previous_was_long: bool,
    /// Real time that no tick has covered yet.
    owed_s: f64,
    refreshes_since_tick: u32,
    /// All the time that has been given up to overload.
    lost_s: f64,
    /// How long to follow the clock if the next measurement gives no lock.
    retry_s: f64,
    refresh_hz: Option<f64>,
    presents: Presents,
    /// How much longer than a tick the previous frame was told to sleep, which is no stall.
    rest_s: f64,
}

impl Pacer {
    /// Makes a pacer that has seen no frame yet.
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
            retry_s: FIRST_RETRY_S,
            refresh_hz: None,
            presents: Presents::new(),
            rest_s: 0.0,
        }
    }

    /// Starts a frame at time `now`, from any fixed origin. `work` is what the previous frame spent updating and drawing,
    /// without presenting: it tells an overloaded game from a slow display.
    pub fn frame(&mut self, now: Duration, work: Duration) -> FramePlan {
        let now_s = now.as_secs_f64();
        let work_s = work.as_secs_f64();
        // With no frame before it, this one is treated as the end of a stall.
        let elapsed_s = match self.previous_s {
            Some(previous_s) => (now_s - previous_s).max(0.0),
            None => f64::INFINITY,
        };
        match (&self.state, self.previous_s) {
            (State::Measuring(_), Some(previous_s)) => self.presents.push(previous_s + work_s),
            _ => self.presents.clear(),
        }
        self.previous_s = Some(now_s);

        // One long gap is a stall, but a run of them is a slow display.
        let gap_s = elapsed_s - self.rest_s;
        let long = gap_s > LONG_GAP_S;
        let stalled = gap_s > STALL_S || (long && !self.previous_was_long);
        self.previous_was_long = long && gap_s <= STALL_S;

        let work_budget_s = f64::from(self.previous_ticks.max(1)) * TICK_S;
        let overloaded = elapsed_s.is_finite() && work_s > work_budget_s;
        if overloaded {
            // The game is blamed only for its own work and a short wait for the display, and not for a stall as well.
            let blamed_s = elapsed_s.min(work_s + 2.0 * TICK_S);
            self.lost_s += (blamed_s - TICK_S).max(0.0);
        }

        let ticks = if overloaded || stalled {
            if let State::Scheduled { schedule, .. } = &mut self.state {
                schedule.start_frame(now_s, work_s, true);
            }
            self.discard_backlog();
            1
        } else if self.pacing == Pacing::Strict {
            1
        } else {
            self.ticks_due(now_s, elapsed_s, work_s)
        };
        self.previous_ticks = ticks;
        // A game that cannot keep up leaves nothing in any queue, and has no time to sleep.
        let wake_at = self.wake_time(now).filter(|_| !overloaded);
        self.rest_s = wake_at.map_or(0.0, |wake_at| (wake_at.as_secs_f64() - now_s - TICK_S).max(0.0));
        FramePlan { ticks, wake_at }
    }

    /// Gives up the time that is owed, and restarts any measurement, which the interruption has spoilt.
    fn discard_backlog(&mut self) {
        self.owed_s = 0.0;
        self.refreshes_since_tick = 0;
        if let State::Measuring(probe) = &mut self.state {
            *probe = Probe::default();
        }
    }

    /// Returns when the next tick falls due, if the pacer sleeps between ticks. Otherwise the display sets the pace.
    fn wake_time(&self, now: Duration) -> Option<Duration> {
        match &self.state {
            State::Scheduled { schedule, .. } => {
                schedule.wake_s().map(|wake_s| Duration::from_secs_f64(wake_s.max(0.0)))
            }
            State::Clock { .. } => {
                let until_tick_s = (TICK_S - self.owed_s).max(0.0);
                Some(now + Duration::from_secs_f64(until_tick_s))
            }
            State::Measuring(_) | State::Locked(_) => None,
        }
    }

    /// Returns how many ticks an ordinary frame runs, and moves to another state if it is time to.
    fn ticks_due(&mut self, now_s: f64, elapsed_s: f64, work_s: f64) -> u32 {
        match &mut self.state {
            State::Locked(lock) => {
                let refreshes = lock.count_refreshes(elapsed_s, work_s);
                let refreshes_per_tick = lock.refreshes_per_tick;
                if lock.drift_s.abs() > MAX_DRIFT_S {
                    self.display_changed();
                }
                self.follow_refreshes(refreshes, refreshes_per_tick)
            }
            State::Scheduled { schedule, refreshes_per_tick } => {
                let refreshes = schedule.start_frame(now_s, work_s, false);
                let period_s = schedule.period_s();
                let is_lost = schedule.is_lost();
                let ticks = match *refreshes_per_tick {
                    Some(refreshes_per_tick) => self.follow_refreshes(refreshes, refreshes_per_tick),
                    None => self.follow_clock(f64::from(refreshes) * period_s, TICK_S / 2.0),
                };
                if is_lost {
                    self.display_changed();
                }
                ticks
            }
            State::Measuring(probe) => {
                let first_frame = !probe.has_frames();
                let measurement = probe.add_frame(elapsed_s);
                // Half a refresh of leeway puts the threshold as far from every timestamp as it can be.
                let leeway_s = probe.mean_period_s().min(TICK_S) / 2.0;
                let ticks = self.follow_clock(elapsed_s, leeway_s);
                // The frame before a measurement started at no particular moment, so the count starts from this one.
                if first_frame {
                    self.owed_s = 0.0;
                }
                if let Some(measurement) = measurement {
                    self.finish_measuring(measurement, now_s);
                }
                ticks
            }
            State::Clock { measure_at_s } => {
                if now_s >= *measure_at_s {
                    self.state = State::Measuring(Probe::default());
                }
                self.follow_clock(elapsed_s, EARLY_WAKE_S)
            }
        }
    }

    /// Locks on to the display if the measurement allows it, and otherwise follows the clock until the next try.
    fn finish_measuring(&mut self, measurement: Measurement, now_s: f64) {
        let earlier_hz = std::mem::replace(&mut self.refresh_hz, measurement.refresh_hz);
        let hz = measurement.refresh_hz.unwrap_or(f64::INFINITY);
        let is_clean = measurement.jitter_s * hz < CLEAN_JITTER;
        let is_certain = is_clean || earlier_hz.is_some_and(|earlier_hz| (earlier_hz / hz - 1.0).abs() < AGREEMENT);
        let is_slower_than_ticks = hz * TICK_S < 1.0;

        self.state = match (Schedule::new(&measurement, &self.presents, now_s), measurement.refreshes_per_tick) {
            (Some(schedule), refreshes_per_tick @ Some(_)) => State::Scheduled { schedule, refreshes_per_tick },
            (Some(schedule), None) if is_certain && is_slower_than_ticks => {
                State::Scheduled { schedule, refreshes_per_tick: None }
            }
            // Measuring fills the queue, which a player would feel.
            (Some(_), None) if is_certain => State::Clock { measure_at_s: f64::INFINITY },
            (None, Some(refreshes_per_tick)) => State::Locked(Lock { refreshes_per_tick, drift_s: 0.0 }),
            (_, None) => State::Clock { measure_at_s: now_s + self.retry_s },
        };
        self.retry_s = (self.retry_s * 2.0).min(MAX_RETRY_S);
    }

    /// Counts some refreshes, and returns the ticks that they make due.
    fn follow_refreshes(&mut self, refreshes: u32, refreshes_per_tick: u32) -> u32 {
        self.refreshes_since_tick += refreshes;
        let due = self.refreshes_since_tick / refreshes_per_tick;
        self.refreshes_since_tick %= refreshes_per_tick;
        // A locked game never catches up, so every tick after the first is lost.
        self.lost_s += f64::from(due.saturating_sub(1)) * TICK_S;
        due.min(1)
    }

    /// Adds the elapsed time to what is owed, and pays that off in whole ticks. A tick may run up to `leeway_s` early.
    fn follow_clock(&mut self, elapsed_s: f64, leeway_s: f64) -> u32 {
        self.owed_s += elapsed_s;
        // At 30 Hz the count would waver between 1 and 3 whenever frames fell on the threshold.
        let surplus_ticks = self.owed_s / TICK_S - f64::from(self.previous_ticks);
        let steady = self.previous_ticks > 1 && STEADY_SURPLUS_TICKS.contains(&surplus_ticks);
        let due = if steady { self.previous_ticks } else { ((self.owed_s + leeway_s) / TICK_S) as u32 };
        let ticks = due.min(MAX_TICKS);
        self.owed_s -= f64::from(due) * TICK_S;
        self.lost_s += f64::from(due - ticks) * TICK_S;
        self.refreshes_since_tick = if ticks > 0 { 0 } else { self.refreshes_since_tick + 1 };
        ticks
    }

    /// Measures the display again, as when the window has moved to another monitor.
    pub fn display_changed(&mut self) {
        self.state = State::Measuring(Probe::default());
        self.owed_s = 0.0;
        self.retry_s = FIRST_RETRY_S;
    }

    /// Forgets the previous frame, so that the time of a pause is not made up. A pause is also when a player changes the
    /// display's rate, which a pacer that sleeps between frames would not notice.
    pub fn resume(&mut self) {
        self.previous_s = None;
        if matches!(self.state, State::Clock { .. } | State::Scheduled { .. }) {
            self.display_changed();
        }
    }

    /// Returns how many ticks have been lost to overload.
    pub fn lag_frames(&self) -> u64 {
        (self.lost_s / TICK_S).round() as u64
    }

    /// Returns what the pacer is doing.
    pub fn mode(&self) -> PaceMode {
        if self.pacing == Pacing::Strict {
            return PaceMode::Locked(1);
        }
        match &self.state {
            State::Measuring(_) => PaceMode::Measuring,
            State::Locked(lock) => PaceMode::Locked(lock.refreshes_per_tick),
            State::Scheduled { refreshes_per_tick: Some(refreshes), .. } => PaceMode::Locked(*refreshes),
            State::Clock { .. } | State::Scheduled { .. } => PaceMode::Clock,
        }
    }

    /// Returns the display's rate as last measured. It is `None` before that, and where presenting does not block.
    pub fn refresh_hz(&self) -> Option<f64> {
        self.refresh_hz
    }
}
