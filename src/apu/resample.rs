//! Changes a signal's rate with a windowed sinc.

use std::f64::consts::PI;

use super::{Frame, Recording, SAMPLE_RATE};

const PHASES: usize = 64;
/// When the rate goes up. When it goes down, there are more in proportion.
const TAPS: usize = 32;

pub(super) struct Resampler {
    /// A row of taps for each phase, and one more to interpolate towards.
    rows: Vec<f32>,
    /// The last frames, written twice so that they can always be read in one piece.
    history: Vec<Frame>,
    head: usize,
    /// Past 1, more input is due.
    between: f64,
}

impl Resampler {
    /// `step` is about how many frames go in for each that comes out.
    pub(super) fn new(step: f64) -> Self {
        let (taps, cutoff) = (TAPS * step.max(1.0).round() as usize, 0.92 / step.max(1.0));
        let mut rows = Vec::new();
        for phase in 0..=PHASES {
            let weight = |tap: usize| {
                let x = (tap + 1) as f64 - (taps / 2) as f64 - phase as f64 / PHASES as f64;
                let angle = 2.0 * PI * x / taps as f64;
                let window = 0.42 + 0.5 * libm::cos(angle) + 0.08 * libm::cos(2.0 * angle);
                window * if x == 0.0 { cutoff } else { libm::sin(PI * cutoff * x) / (PI * x) }
            };
            let row: Vec<f64> = (0..taps).map(weight).collect();
            let sum: f64 = row.iter().sum();
            rows.extend(row.iter().map(|weight| (weight / sum) as f32));
        }
        Self { rows, history: vec![[0.0; 2]; 2 * taps], head: 0, between: (taps / 2 + 1) as f64 }
    }

    #[inline]
    pub(super) fn next(&mut self, step: f64, mut input: impl FnMut() -> Frame) -> Frame {
        let taps = self.history.len() / 2;
        while self.between >= 1.0 {
            let frame = input();
            (self.history[self.head], self.history[self.head + taps]) = (frame, frame);
            (self.head, self.between) = ((self.head + 1) % taps, self.between - 1.0);
        }
        let phase = self.between * PHASES as f64;
        let (row, part) = (&self.rows[phase as usize * taps..][..2 * taps], phase.fract() as f32);
        self.between += step;
        let weights = row[..taps].iter().zip(&row[taps..]).map(|(a, b)| a + (b - a) * part);
        weights
            .zip(&self.history[self.head..])
            .fold([0.0; 2], |sum, (weight, frame)| [sum[0] + weight * frame[0], sum[1] + weight * frame[1]])
    }
}

/// A recording at the chip's rate.
pub(super) struct Resampled {
    frames: Box<dyn Iterator<Item = Frame> + Send>,
    step: f64,
    resampler: Option<Resampler>,
}

impl Resampled {
    /// From `start` samples in, at the chip's rate.
    pub(super) fn new(recording: &dyn Recording, start: u64) -> Self {
        let step = f64::from(recording.rate()) / f64::from(SAMPLE_RATE);
        let frames = recording.open(start * u64::from(recording.rate()) / u64::from(SAMPLE_RATE));
        Self { frames, step, resampler: (recording.rate() != SAMPLE_RATE).then(|| Resampler::new(step)) }
    }
}

impl Iterator for Resampled {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        // A file of floats can hold anything.
        let sane = |value: f32| if value.abs() <= 4.0 { value } else { 0.0 };
        let mut input = || self.frames.next().unwrap_or_default().map(sane);
        Some(match &mut self.resampler {
            Some(resampler) => resampler.next(self.step, input),
            None => input(),
        })
    }
}
