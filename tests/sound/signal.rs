//! Measures of a signal at 48 kHz.

use std::f64::consts::TAU;

/// The stretch between two moments, in seconds.
pub(crate) fn between(samples: &[f64], from: f64, to: f64) -> &[f64] {
    &samples[(from * 48_000.0) as usize..(to * 48_000.0) as usize]
}

pub(crate) fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The largest step from one sample to the next.
pub(crate) fn steepest(samples: &[f64]) -> f64 {
    samples.windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).abs().max(most))
}

/// The amplitude at one frequency, under a Hann window.
pub(crate) fn strength(samples: &[f64], hertz: f64) -> f64 {
    let count = samples.len() as f64;
    let (real, imaginary) = samples.iter().zip(0..).fold((0.0, 0.0), |(real, imaginary), (sample, index)| {
        let windowed = sample * (1.0 - (TAU * f64::from(index) / count).cos());
        let (sine, cosine) = (TAU * hertz * f64::from(index) / 48_000.0).sin_cos();
        (real + windowed * cosine, imaginary + windowed * sine)
    });
    2.0 * real.hypot(imaginary) / count
}

/// In hertz, from the first and the last time that the signal rises through zero.
pub(crate) fn pitch(samples: &[f64]) -> f64 {
    let (level, mut armed, mut rises) = (peak(samples) / 20.0, false, Vec::new());
    for (pair, index) in samples.windows(2).zip(0..) {
        armed |= pair[0] < -level;
        if pair[0] < 0.0 && pair[1] >= 0.0 && std::mem::take(&mut armed) {
            rises.push(f64::from(index) + pair[0] / (pair[0] - pair[1]));
        }
    }
    assert!(rises.len() > 2, "there is no tone");
    48_000.0 * (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

#[track_caller]
pub(crate) fn assert_pitch(samples: &[f64], from: f64, to: f64, hertz: f64) {
    let found = pitch(between(samples, from, to));
    assert!((found / hertz - 1.0).abs() < 0.003, "from {from} s it is {found:.2} Hz, not {hertz}");
}

/// How far any sample is from where a pure tone through the two before it would be, as a share of the peak.
pub(crate) fn roughness(samples: &[f64], hertz: f64) -> f64 {
    let turn = 2.0 * (TAU * hertz / 48_000.0).cos();
    samples.windows(3).fold(0.0, |most, at| (at[2] - turn * at[1] + at[0]).abs().max(most)) / peak(samples)
}
