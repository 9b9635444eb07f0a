//! Changes the sample rate of a signal. Recordings are brought to the chip's rate on their way in, and the sound queue
//! brings the chip's output to the device's rate on its way out.
//!
//! The method is a polyphase windowed-sinc filter. Each output frame falls somewhere between two input frames, and is a
//! weighted sum of the input frames around it. The weights, or taps, depend on just where it falls, which is called its
//! phase. They are worked out beforehand for a number of phases, and interpolated in between.

use std::f64::consts::PI;

use super::{Frame, Recording, SAMPLE_RATE, SILENCE};

/// The number of phases for which the taps are worked out.
const PHASES: usize = 64;
/// The number of taps when the rate goes up. When it goes down, there are more in proportion.
const TAPS: usize = 32;
/// The filter's cutoff, as a share of the highest frequency that the lower of the two rates can carry.
const CUTOFF: f64 = 0.92;
/// A file of floats can hold anything, so a value that is louder than this, or is not a number, is taken for silence.
const LOUDEST_VALID: f32 = 4.0;

/// A filter that reads frames at one rate and gives them out at another.
pub(super) struct Resampler {
    /// A row of taps for each phase, and one more row to interpolate towards.
    rows: Vec<f32>,
    /// A ring of the latest input frames. It is written twice, end to end, so that it can always be read in one piece.
    history: Vec<Frame>,
    /// The index of the oldest frame in `history`.
    head: usize,
    /// Where the next output falls, in input frames. From 1 upwards, more input is due.
    position: f64,
}

impl Resampler {
    /// Makes a filter for which about `step` frames go in for each that comes out.
    pub(super) fn new(step: f64) -> Self {
        let reduction = step.max(1.0);
        let taps = TAPS * reduction.round() as usize;
        let cutoff = CUTOFF / reduction;

        let mut rows = Vec::new();
        for phase in 0..=PHASES {
            let row: Vec<f64> = (0..taps).map(|tap| tap_weight(tap, taps, phase, cutoff)).collect();
            // Each row is scaled to add up to 1, so that the loudness does not vary with the phase.
            let sum: f64 = row.iter().sum();
            rows.extend(row.iter().map(|weight| (weight / sum) as f32));
        }

        // Enough input is due at the start to bring the first frame to the middle of the filter.
        let position = (taps / 2 + 1) as f64;
        Self { rows, history: vec![SILENCE; 2 * taps], head: 0, position }
    }

    /// Returns the next frame and moves on by `step` frames of input. It calls `input` for each frame that it needs.
    #[inline]
    pub(super) fn next(&mut self, step: f64, mut input: impl FnMut() -> Frame) -> Frame {
        let taps = self.history.len() / 2;
        while self.position >= 1.0 {
            let frame = input();
            self.history[self.head] = frame;
            self.history[self.head + taps] = frame;
            self.head = (self.head + 1) % taps;
            self.position -= 1.0;
        }

        let phase = self.position * PHASES as f64;
        let between_rows = phase.fract() as f32;
        let two_rows = &self.rows[phase as usize * taps..][..2 * taps];
        let (row, next_row) = two_rows.split_at(taps);
        self.position += step;

        let weights = row.iter().zip(next_row).map(|(weight, next)| weight + (next - weight) * between_rows);
        let mut sum = SILENCE;
        for (weight, frame) in weights.zip(&self.history[self.head..]) {
            sum[0] += weight * frame[0];
            sum[1] += weight * frame[1];
        }
        sum
    }
}

/// Returns the weight of one tap: the ideal low-pass filter (a sinc), tapered at its ends by a Blackman window.
fn tap_weight(tap: usize, taps: usize, phase: usize, cutoff: f64) -> f64 {
    let distance = (tap + 1) as f64 - (taps / 2) as f64 - phase as f64 / PHASES as f64;
    let angle = 2.0 * PI * distance / taps as f64;
    let window = 0.42 + 0.5 * libm::cos(angle) + 0.08 * libm::cos(2.0 * angle);
    let sinc = if distance == 0.0 { cutoff } else { libm::sin(PI * cutoff * distance) / (PI * distance) };
    window * sinc
}

/// The frames of a recording at the chip's rate. The iterator never ends.
pub(super) struct Resampled {
    frames: Box<dyn Iterator<Item = Frame> + Send>,
    /// How many of the recording's frames pass for each of the chip's.
    step: f64,
    /// This is `None` if the recording is at the chip's rate already.
    resampler: Option<Resampler>,
}

impl Resampled {
    /// Opens a recording `start` samples in, counted at the chip's rate.
    pub(super) fn new(recording: &dyn Recording, start: u64) -> Self {
        let rate = recording.rate();
        let step = f64::from(rate) / f64::from(SAMPLE_RATE);
        let frames = recording.open(start * u64::from(rate) / u64::from(SAMPLE_RATE));
        let resampler = if rate == SAMPLE_RATE { None } else { Some(Resampler::new(step)) };
        Self { frames, step, resampler }
    }
}

impl Iterator for Resampled {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let mut input = || self.frames.next().unwrap_or(SILENCE).map(silence_if_invalid);
        let frame = match &mut self.resampler {
            Some(resampler) => resampler.next(self.step, input),
            None => input(),
        };
        Some(frame)
    }
}

#[inline]
fn silence_if_invalid(value: f32) -> f32 {
    if value.abs() <= LOUDEST_VALID { value } else { 0.0 }
}
