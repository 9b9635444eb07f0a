//! Carries the mixer's samples from the game's thread to a sound card's, through a ring buffer with no locks.
//!
//! The game and the card each have a clock, and the two never quite agree. Left alone, the ring would either run dry and
//! crackle or fill up and lag. So the card's end watches the ring's level, which is the number of samples waiting, and
//! plays very slightly fast or slow to hold it steady. This is known as dynamic rate control.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::{Consumer, Producer, RingBuffer};

use super::resample::Resampler;
use super::{Frame, SAMPLE_RATE, SILENCE, TICK_SAMPLES};

const CAPACITY: usize = 12 * TICK_SAMPLES;
/// The level that the ring should fall to at its lowest. A tick may be this many samples late without being heard.
const MARGIN: usize = 640;
/// The lowest level is measured over this many samples at a time.
const WINDOW: usize = SAMPLE_RATE as usize / 2;
/// The most that the speed is changed by, as a share of the normal speed.
const MAX_CORRECTION: f64 = 0.005;
/// A ring that never falls below this level is cut back at once, because the correction would take too long to drain it.
const BACKLOG_LEVEL: usize = MARGIN + 1400;
/// The number of samples that a fade in or out takes.
const FADE: usize = 128;
/// The level at which playing usually starts.
const MIN_START_LEVEL: usize = 3 * TICK_SAMPLES - 100;
/// The starting level is raised as far as this while the ring keeps running dry, as it does if the card's buffer is large.
const MAX_START_LEVEL: usize = 8 * TICK_SAMPLES;
/// The normal speed, in percent.
const FULL_SPEED: u32 = 100;
/// A device that claims a lower rate than this is taken to have this one.
const MIN_DEVICE_RATE: u32 = 1000;
/// The size of the 16-bit value that stands for a level of 1.
const FULL_SCALE: f32 = 32_768.0;

/// A proportional-integral controller that holds the ring's lowest level at [`MARGIN`]. It goes by the lowest level
/// rather than the mean, since that suits any size of burst at either end.
struct RateController {
    /// The lowest level so far in this window.
    lowest: usize,
    /// The number of samples that have been played in this window.
    samples_seen: usize,
    /// The integral term, which learns the steady difference between the two clocks.
    drift: f64,
    /// How much faster than normal to play, as a share of the normal speed.
    correction: f64,
}

impl RateController {
    /// The proportional term would make up an error in this many windows.
    const PROPORTIONAL_WINDOWS: f64 = 5.0;
    /// The integral term moves much more slowly, so that the speed does not swing to and fro.
    const INTEGRAL_WINDOWS: f64 = 80.0;

    /// Starts afresh, knowing only how far the clocks drift apart.
    fn with_drift(drift: f64) -> Self {
        Self { lowest: usize::MAX, samples_seen: 0, drift, correction: drift }
    }

    /// Notes the level after `taken` samples have gone. At the end of a window, it updates the correction and returns
    /// the window's lowest level.
    fn observe(&mut self, level: usize, taken: usize) -> Option<usize> {
        self.lowest = self.lowest.min(level);
        self.samples_seen += taken;
        if self.samples_seen < WINDOW {
            return None;
        }

        let error = (self.lowest as f64 - MARGIN as f64) / WINDOW as f64;
        // While the correction is at its limit, more drift could only pile up and overshoot later.
        if self.correction.abs() < MAX_CORRECTION {
            self.drift = (self.drift + error / Self::INTEGRAL_WINDOWS).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        }
        self.correction = (self.drift + error / Self::PROPORTIONAL_WINDOWS).clamp(-MAX_CORRECTION, MAX_CORRECTION);
        self.samples_seen = 0;
        Some(std::mem::replace(&mut self.lowest, usize::MAX))
    }
}

/// The game's end of the way to a sound device.
pub struct SoundQueue {
    ring: Producer<[i16; 2]>,
    speed_percent: Arc<AtomicU32>,
}

/// The device's end of the way. It gives left and right samples at the device's own rate, without end.
///
/// It plays up to 0.5% fast or slow to keep pace with the game, and fades out when the game stops.
pub struct SoundDrain {
    reader: RingReader,
    resampler: Resampler,
    /// How many of the game's samples pass for each of the device's, at the normal speed.
    step: f64,
    speed_percent: Arc<AtomicU32>,
}

impl SoundQueue {
    /// Makes the two ends, for a device that takes `rate` samples a second.
    pub fn new(rate: u32) -> (Self, SoundDrain) {
        let (producer, consumer) = RingBuffer::new(CAPACITY);
        let speed_percent = Arc::new(AtomicU32::new(FULL_SPEED));
        let step = f64::from(SAMPLE_RATE) / f64::from(rate.max(MIN_DEVICE_RATE));
        let queue = Self { ring: producer, speed_percent: speed_percent.clone() };
        let drain =
            SoundDrain { reader: RingReader::new(consumer), resampler: Resampler::new(step), step, speed_percent };
        (queue, drain)
    }

    /// Adds a tick's samples, unless there is no room for them. It never waits.
    pub fn push(&mut self, samples: &[[i16; 2]]) {
        if let Ok(room) = self.ring.write_chunk_uninit(samples.len()) {
            room.fill_from_iter(samples.iter().copied());
        }
    }

    /// Returns how many samples are waiting.
    pub fn level(&self) -> usize {
        CAPACITY - self.ring.slots()
    }

    /// Plays at a percentage of the usual speed and pitch, to go with slow motion.
    pub fn set_speed(&mut self, percent: u32) {
        self.speed_percent.store(percent.clamp(1, FULL_SPEED), Relaxed);
    }
}

impl Iterator for SoundDrain {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<Frame> {
        let corrected_step = self.step * (1.0 + self.reader.controller.correction);
        let step = corrected_step * f64::from(self.speed_percent.load(Relaxed)) / f64::from(FULL_SPEED);
        Some(self.resampler.next(step, || self.reader.next_frame()))
    }
}

/// Takes frames out of the ring at the game's rate. It fades out before every gap or cut and fades in after it, so that
/// neither clicks.
struct RingReader {
    ring: Consumer<[i16; 2]>,
    controller: RateController,
    /// The number of samples since playing started, or `None` while it waits for the ring to fill.
    played: Option<usize>,
    /// The level that it waits for.
    start_level: usize,
    /// How far it has faded in, out of [`FADE`].
    gain: usize,
    /// The number of samples to throw away once it has faded out.
    backlog: usize,
}

impl RingReader {
    fn new(ring: Consumer<[i16; 2]>) -> Self {
        let controller = RateController::with_drift(0.0);
        Self { ring, controller, played: None, start_level: MIN_START_LEVEL, gain: 0, backlog: 0 }
    }

    fn next_frame(&mut self) -> Frame {
        let level = self.ring.slots();
        if self.played.is_none() && level < self.start_level {
            return SILENCE;
        }
        let played = self.played.unwrap_or(0);
        self.played = Some(played + 1);

        let is_fading_out = level <= FADE || self.backlog > 0;
        self.gain = if is_fading_out { self.gain.saturating_sub(1) } else { (self.gain + 1).min(FADE) };
        if self.gain == 0 {
            if self.backlog > 0 {
                self.discard_backlog();
            } else {
                self.wait_for_refill(played);
            }
        }

        if let Some(lowest) = self.controller.observe(level, 1)
            && lowest > BACKLOG_LEVEL
        {
            self.backlog = lowest - MARGIN;
        }

        let frame = self.ring.pop().unwrap_or_default();
        frame.map(|value| f32::from(value) / FULL_SCALE * self.gain as f32 / FADE as f32)
    }

    fn discard_backlog(&mut self) {
        for _ in 0..self.backlog {
            // If the ring is empty, there is simply nothing to throw away.
            let _ = self.ring.pop();
        }
        self.backlog = 0;
    }

    /// Stops playing because the ring has run dry. If that took only a short time, it waits for more next time.
    fn wait_for_refill(&mut self, played: usize) {
        if played < WINDOW {
            self.start_level = (self.start_level + TICK_SAMPLES / 2).min(MAX_START_LEVEL);
        } else {
            self.start_level = MIN_START_LEVEL;
        }
        self.played = None;
        self.controller = RateController::with_drift(self.controller.drift);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    /// The worst that happened during a simulated hour.
    struct Extremes {
        lowest_level: f64,
        /// The longest that a tick's samples waited in the ring, once the first half minute had passed.
        longest_wait_ms: f64,
        largest_correction: f64,
    }

    /// Simulates an hour of frames at `display_hertz`, each up to 4 ms late. The card runs at `card_speed` times the
    /// proper rate, and takes `buffer` samples at a time.
    fn simulate_hour(display_hertz: f64, ticks_per_second: f64, card_speed: f64, buffer: f64) -> Extremes {
        let mut controller = RateController::with_drift(0.0);
        let mut rng = Rng::new(1);
        let mut level = MIN_START_LEVEL as f64 + buffer;
        let mut ticks_done = 0.0;
        let mut buffers_taken = 0.0;
        let mut worst = Extremes { lowest_level: f64::MAX, longest_wait_ms: 0.0, largest_correction: 0.0 };

        for frame in 1..(3600.0 * display_hertz) as u32 {
            let lateness = f64::from(rng.range(0..=4000)) / 1e6;
            let now = f64::from(frame) / display_hertz + lateness;
            while buffers_taken * buffer / (48_000.0 * card_speed) < now {
                let taken = buffer * (1.0 + controller.correction);
                level -= taken;
                buffers_taken += 1.0;
                controller.observe(level as usize, taken as usize);
                worst.lowest_level = worst.lowest_level.min(level);
                worst.largest_correction = worst.largest_correction.max(controller.correction.abs());
            }
            worst.longest_wait_ms = if now > 30.0 { worst.longest_wait_ms.max(level / 48.0) } else { 0.0 };

            let ticks_due = (f64::from(frame) * ticks_per_second / display_hertz + 1e-6).floor();
            level += (ticks_due - ticks_done) * TICK_SAMPLES as f64;
            ticks_done = ticks_due;
        }
        worst
    }

    #[test]
    fn an_hour_on_any_display_and_a_drifting_card_neither_runs_dry_nor_falls_behind() {
        let displays = [(59.94, 59.94), (60.0, 60.0), (60.1, 60.1), (75.0, 60.0), (144.0, 60.0), (30.0, 60.0)];
        let cards = [(1.0, 256.0), (1.002, 480.0), (0.998, 256.0), (1.0001, 400.0)];
        for (display_hertz, ticks_per_second) in displays {
            for (card_speed, buffer) in cards {
                let worst = simulate_hour(display_hertz, ticks_per_second, card_speed, buffer);
                let case = format!("{display_hertz} {card_speed} {buffer}");
                assert!(worst.lowest_level > FADE as f64, "{case}: {}", worst.lowest_level);
                assert!(worst.longest_wait_ms < 46.0, "{case}: {}", worst.longest_wait_ms);
                assert!(worst.largest_correction <= 0.005, "{case}: {}", worst.largest_correction);
            }
        }
    }

    #[test]
    fn when_ticks_stop_the_sound_fades_to_nothing_and_it_fades_back_at_any_rate() {
        for rate in [8000, 44_100, 48_000, 96_000] {
            let (mut queue, mut drain) = SoundQueue::new(rate);
            let samples_per_tick = rate as usize / 60;
            let mut heard = Vec::new();
            for tick in 0..90 {
                let is_stopped = (30..60).contains(&tick);
                if !is_stopped {
                    queue.push(&[[16_384; 2]; TICK_SAMPLES]);
                }
                heard.extend(drain.by_ref().take(samples_per_tick).map(|frame| frame[0]));
            }
            let percent_at = |tick: usize| (heard[tick * samples_per_tick] * 100.0).round();
            assert_eq!([20, 45, 80].map(percent_at), [50.0, 0.0, 50.0], "{rate}");
            let steepest = heard.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
            assert!(steepest * rate as f32 / 48_000.0 < 0.006, "{rate}: {steepest}");
        }
    }

    #[test]
    fn a_backlog_is_cut_and_a_large_device_buffer_is_learnt() {
        let tick = [[8192; 2]; TICK_SAMPLES];
        let (mut queue, mut drain) = SoundQueue::new(48_000);
        for _ in 0..40 {
            queue.push(&tick);
        }
        for _ in 0..120 {
            queue.push(&tick);
            drain.nth(TICK_SAMPLES - 1);
        }
        assert!(queue.level() < 1000, "{}", queue.level());

        // The device takes four ticks at a time, and the queue has a hundred such bursts in which to learn that.
        for burst in 0..200 {
            for _ in 0..4 {
                queue.push(&tick);
            }
            let is_unbroken = drain.by_ref().take(4 * TICK_SAMPLES).all(|frame| frame[0] > 0.24);
            assert!(is_unbroken || burst < 100, "burst {burst} has a gap");
        }
    }
}
