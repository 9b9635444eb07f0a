//! Band-limited wavetables, from which the pulse and triangle voices read their samples.
//!
//! A wave with sharp corners has harmonics without end, and those above half the sample rate come back as false tones
//! (aliasing). So each wave is built by adding up sines, and is kept several times over, with fewer harmonics for higher
//! notes.

use std::f32::consts::{PI, TAU};

/// The top bits of a phase that choose an entry in a table.
const INDEX_BITS: u32 = 11;
const TABLE_LENGTH: usize = 1 << INDEX_BITS;
/// The highest harmonic in each table. They are half an octave apart, so a note loses nothing below 15 kHz or so.
const HIGHEST_HARMONICS: [usize; 17] = [1, 2, 3, 4, 5, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362];
/// No note or harmonic is played above this frequency.
pub(super) const HIGHEST_HERTZ: f32 = 22_000.0;

/// Converts a 32-bit binary fraction to a float from 0 up to 1. Only the top 24 bits are used, as an `f32` holds no more.
#[inline(always)]
pub(super) fn fraction(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// One cycle of a wave. Its first value is repeated at the end, so that interpolation never has to wrap round.
pub(super) struct Wavetable([f32; TABLE_LENGTH + 1]);

impl Wavetable {
    /// Returns the wave's value, interpolated between the two nearest entries. A whole cycle is 2³² of `phase`.
    #[inline(always)]
    pub(super) fn at(&self, phase: u32) -> f32 {
        let index = (phase >> (u32::BITS - INDEX_BITS)) as usize;
        let between = fraction(phase << INDEX_BITS);
        self.0[index] + (self.0[index + 1] - self.0[index]) * between
    }
}

/// The tables of both waves. Each has one for every entry of [`HIGHEST_HARMONICS`].
pub(super) struct Wavetables {
    saws: Vec<Wavetable>,
    triangles: Vec<Wavetable>,
}

impl Wavetables {
    pub(super) fn new() -> Self {
        let sine: Vec<f32> =
            (0..TABLE_LENGTH).map(|index| libm::sinf(index as f32 * TAU / TABLE_LENGTH as f32)).collect();
        Self { saws: build_tables(&sine, saw_amplitude), triangles: build_tables(&sine, triangle_amplitude) }
    }

    /// Returns the sawtooth for a note. It falls from 1 to -1, and a pulse is the difference between two of them.
    pub(super) fn saw(&self, hertz: f32) -> &Wavetable {
        &self.saws[table_index(hertz)]
    }

    pub(super) fn triangle(&self, hertz: f32) -> &Wavetable {
        &self.triangles[table_index(hertz)]
    }
}

/// Chooses the richest table whose harmonics all stay within [`HIGHEST_HERTZ`] for a note.
fn table_index(hertz: f32) -> usize {
    let usable = HIGHEST_HARMONICS.partition_point(|&harmonic| harmonic as f32 * hertz <= HIGHEST_HERTZ);
    usable.saturating_sub(1)
}

/// Sums a wave's Fourier series, and keeps a copy of the sum on reaching each of the [`HIGHEST_HARMONICS`].
fn build_tables(sine: &[f32], amplitude_of: fn(usize) -> f32) -> Vec<Wavetable> {
    let mut tables = Vec::with_capacity(HIGHEST_HARMONICS.len());
    let mut sum = [0.0; TABLE_LENGTH + 1];
    let mut next_harmonic = 1;
    for highest in HIGHEST_HARMONICS {
        for harmonic in next_harmonic..=highest {
            let amplitude = amplitude_of(harmonic);
            for (index, value) in sum.iter_mut().enumerate() {
                *value += amplitude * sine[index * harmonic % TABLE_LENGTH];
            }
        }
        next_harmonic = highest + 1;
        tables.push(Wavetable(sum));
    }
    tables
}

/// A sawtooth has every harmonic, with an amplitude that falls in proportion to its number.
fn saw_amplitude(harmonic: usize) -> f32 {
    2.0 / PI / harmonic as f32
}

/// A triangle has only odd harmonics. They alternate in sign, and fall with the square of their number.
fn triangle_amplitude(harmonic: usize) -> f32 {
    let numerator = match harmonic % 4 {
        1 => 8.0,
        3 => -8.0,
        _ => 0.0,
    };
    numerator / (PI * PI) / (harmonic * harmonic) as f32
}
