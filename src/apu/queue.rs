//! Carries samples from the game's clock to a sound card's, through a ring with no locks.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rtrb::{Consumer, Producer, RingBuffer};

use super::resample::Resampler;
use super::{Frame, SAMPLE_RATE, TICK_SAMPLES};

const CAPACITY: usize = 12 * TICK_SAMPLES;
/// The level that the ring should fall to at its lowest: the lateness that a tick is forgiven.
const MARGIN: usize = 640;
/// The lowest level is taken over this many samples.
const WINDOW: usize = SAMPLE_RATE as usize / 2;
const MAX_NUDGE: f64 = 0.005;
/// A ring that never falls below this is cut back, rather than drained by the nudge.
const EXCESS: usize = MARGIN + 1400;
/// Samples that a fade in or out takes.
const FADE: usize = 128;
/// The levels at which playing starts. It is raised while the ring keeps running dry, as it does under a large buffer.
const START: [usize; 2] = [3 * TICK_SAMPLES - 100, 8 * TICK_SAMPLES];

/// Holds the ring's lowest level at [`MARGIN`]. Going by the lowest, not the mean, suits any size of burst at either end.
struct Controller {
    lowest: usize,
    seen: usize,
    drift: f64,
    nudge: f64,
}

impl Controller {
    const NEW: Self = Self { lowest: usize::MAX, seen: 0, drift: 0.0, nudge: 0.0 };

    /// Notes the level after `taken` samples have gone. At the end of a window, gives its lowest.
    fn observe(&mut self, level: usize, taken: usize) -> Option<usize> {
        (self.lowest, self.seen) = (self.lowest.min(level), self.seen + taken);
        if self.seen < WINDOW {
            return None;
        }
        let error = (self.lowest as f64 - MARGIN as f64) / WINDOW as f64;
        if self.nudge.abs() < MAX_NUDGE {
            self.drift = (self.drift + error / 80.0).clamp(-MAX_NUDGE, MAX_NUDGE);
        }
        self.nudge = (self.drift + error / 5.0).clamp(-MAX_NUDGE, MAX_NUDGE);
        self.seen = 0;
        Some(std::mem::replace(&mut self.lowest, usize::MAX))
    }
}

/// The game's end of the way to a sound device.
pub struct SoundQueue {
    ring: Producer<[i16; 2]>,
    speed: Arc<AtomicU32>,
}

/// The device's end: left and right samples at its own rate, without end.
///
/// It plays up to 0.5% fast or slow to keep pace with the game, and fades out when the game stops.
pub struct SoundDrain {
    tap: Tap,
    resampler: Resampler,
    step: f64,
    speed: Arc<AtomicU32>,
}

struct Tap {
    ring: Consumer<[i16; 2]>,
    controller: Controller,
    /// Samples since it started. `None` while it waits for the ring to fill.
    played: Option<usize>,
    start: usize,
    /// Out of [`FADE`].
    gain: usize,
    /// Samples to throw away, once it has faded.
    excess: usize,
}

impl SoundQueue {
    /// The two ends, for a device that takes `rate` samples a second.
    pub fn new(rate: u32) -> (Self, SoundDrain) {
        let ((producer, ring), speed) = (RingBuffer::new(CAPACITY), Arc::new(AtomicU32::new(100)));
        let step = f64::from(SAMPLE_RATE) / f64::from(rate.max(1000));
        let tap = Tap { ring, controller: Controller::NEW, played: None, start: START[0], gain: 0, excess: 0 };
        (
            Self { ring: producer, speed: speed.clone() },
            SoundDrain { tap, resampler: Resampler::new(step), step, speed },
        )
    }

    /// Adds a tick's samples, unless there is no room for them. It never waits.
    pub fn push(&mut self, samples: &[[i16; 2]]) {
        if let Ok(room) = self.ring.write_chunk_uninit(samples.len()) {
            room.fill_from_iter(samples.iter().copied());
        }
    }

    /// How many samples are waiting.
    pub fn level(&self) -> usize {
        CAPACITY - self.ring.slots()
    }

    /// Plays at a percentage of the usual speed and pitch, to go with slow motion.
    pub fn set_speed(&mut self, percent: u32) {
        self.speed.store(percent.clamp(1, 100), Relaxed);
    }
}

impl Tap {
    fn next(&mut self) -> Frame {
        let level = self.ring.slots();
        let Some(played) = self.played.or((level >= self.start).then_some(0)) else { return [0.0; 2] };
        let ending = level <= FADE || self.excess > 0;
        self.gain = if ending { self.gain.saturating_sub(1) } else { (self.gain + 1).min(FADE) };
        self.played = Some(played + 1);
        if self.gain == 0 && self.excess > 0 {
            (0..std::mem::take(&mut self.excess)).for_each(|_| _ = self.ring.pop());
        } else if self.gain == 0 {
            self.start = if played < WINDOW { (self.start + TICK_SAMPLES / 2).min(START[1]) } else { START[0] };
            (self.played, self.controller) =
                (None, Controller { drift: self.controller.drift, nudge: self.controller.drift, ..Controller::NEW });
        }
        if let Some(lowest) = self.controller.observe(level, 1).filter(|&lowest| lowest > EXCESS) {
            self.excess = lowest - MARGIN;
        }
        self.ring.pop().unwrap_or_default().map(|value| f32::from(value) / 32_768.0 * self.gain as f32 / FADE as f32)
    }
}

impl Iterator for SoundDrain {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<Frame> {
        let step = self.step * (1.0 + self.tap.controller.nudge) * f64::from(self.speed.load(Relaxed)) / 100.0;
        Some(self.resampler.next(step, || self.tap.next()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    /// An hour of frames at `hertz`, each up to 4 ms late, against a card that is `fast` and takes `buffer` at a time.
    /// Gives the lowest level, the longest wait of a tick in milliseconds once it has settled, and the largest nudge.
    fn hour(hertz: f64, ticks_per_second: f64, fast: f64, buffer: f64) -> (f64, f64, f64) {
        let (mut controller, mut rng) = (Controller::NEW, Rng::new(1));
        let (mut level, mut ticks, mut pulls) = (START[0] as f64 + buffer, 0.0, 0.0);
        let (mut lowest, mut wait, mut nudge) = (f64::MAX, 0.0f64, 0.0f64);
        for frame in 1..(3600.0 * hertz) as u32 {
            let now = f64::from(frame) / hertz + f64::from(rng.range(0..=4000)) / 1e6;
            while pulls * buffer / (48_000.0 * fast) < now {
                let taken = buffer * (1.0 + controller.nudge);
                (level, pulls) = (level - taken, pulls + 1.0);
                controller.observe(level as usize, taken as usize);
                (lowest, nudge) = (lowest.min(level), nudge.max(controller.nudge.abs()));
            }
            wait = if now > 30.0 { wait.max(level / 48.0) } else { 0.0 };
            let due = (f64::from(frame) * ticks_per_second / hertz + 1e-6).floor();
            (level, ticks) = (level + (due - ticks) * TICK_SAMPLES as f64, due);
        }
        (lowest, wait, nudge)
    }

    #[test]
    fn an_hour_on_any_display_and_a_drifting_card_neither_runs_dry_nor_falls_behind() {
        for (hertz, ticks_per_second) in
            [(59.94, 59.94), (60.0, 60.0), (60.1, 60.1), (75.0, 60.0), (144.0, 60.0), (30.0, 60.0)]
        {
            for (fast, buffer) in [(1.0, 256.0), (1.002, 480.0), (0.998, 256.0), (1.0001, 400.0)] {
                let (lowest, wait, nudge) = hour(hertz, ticks_per_second, fast, buffer);
                assert!(
                    lowest > FADE as f64 && wait < 46.0 && nudge <= 0.005,
                    "{hertz} {fast} {buffer}: {lowest} {wait}"
                );
            }
        }
    }

    #[test]
    fn when_ticks_stop_the_sound_fades_to_nothing_and_it_fades_back_at_any_rate() {
        for rate in [8000, 44_100, 48_000, 96_000] {
            let (mut queue, mut drain) = SoundQueue::new(rate);
            let mut heard = Vec::new();
            for tick in 0..90 {
                if !(30..60).contains(&tick) {
                    queue.push(&[[16_384; 2]; TICK_SAMPLES]);
                }
                heard.extend(drain.by_ref().take(rate as usize / 60).map(|frame| frame[0]));
            }
            let level = |tick: usize| (heard[tick * (rate as usize / 60)] * 100.0).round();
            assert_eq!([20, 45, 80].map(level), [50.0, 0.0, 50.0], "{rate}");
            let steepest = heard.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!(steepest * rate as f32 / 48_000.0 < 0.006, "{rate}: {steepest}");
        }
    }

    #[test]
    fn a_backlog_is_cut_and_a_large_device_buffer_is_learnt() {
        let (mut queue, mut drain) = SoundQueue::new(48_000);
        (0..40).for_each(|_| queue.push(&[[8192; 2]; TICK_SAMPLES]));
        for _ in 0..120 {
            queue.push(&[[8192; 2]; TICK_SAMPLES]);
            drain.nth(TICK_SAMPLES - 1);
        }
        assert!(queue.level() < 1000, "{}", queue.level());
        let mut burst = || {
            (0..4).for_each(|_| queue.push(&[[8192; 2]; TICK_SAMPLES]));
            drain.by_ref().take(4 * TICK_SAMPLES).all(|frame| frame[0] > 0.24)
        };
        assert_eq!((0..200).map(|_| burst()).skip(100).filter(|whole| !whole).count(), 0);
    }
}
