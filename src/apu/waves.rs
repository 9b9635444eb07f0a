//! Band-limited waves: each is kept several times over, with fewer harmonics for higher notes.

use std::f32::consts::{PI, TAU};

const BITS: u32 = 11;
const LENGTH: usize = 1 << BITS;
/// The most harmonics of each table. They are half an octave apart, so a note loses nothing below 15 kHz or so.
const HARMONICS: [usize; 17] = [1, 2, 3, 4, 5, 8, 11, 16, 22, 32, 45, 64, 90, 128, 181, 256, 362];
const HIGHEST_HERTZ: f32 = 22_000.0;

/// One cycle, and its first value again.
pub(super) struct Table([f32; LENGTH + 1]);

impl Table {
    /// A whole cycle is 2³² of `phase`.
    #[inline(always)]
    pub(super) fn at(&self, phase: u32) -> f32 {
        let (index, between) = ((phase >> (32 - BITS)) as usize, (phase << BITS >> 8) as f32 / (1 << 24) as f32);
        self.0[index] + (self.0[index + 1] - self.0[index]) * between
    }
}

pub(super) struct Waves {
    saws: Vec<Table>,
    triangles: Vec<Table>,
}

impl Waves {
    pub(super) fn new() -> Self {
        let sine: Vec<f32> = (0..LENGTH).map(|index| libm::sinf(index as f32 * TAU / LENGTH as f32)).collect();
        let series = |strength: fn(usize) -> f32| {
            let (mut sum, mut done) = ([0.0; LENGTH + 1], 0);
            let table = |most: usize| {
                for (harmonic, strength) in (done + 1..=most).map(|harmonic| (harmonic, strength(harmonic))) {
                    sum.iter_mut()
                        .enumerate()
                        .for_each(|(index, value)| *value += strength * sine[index * harmonic % LENGTH]);
                }
                done = most;
                Table(sum)
            };
            HARMONICS.into_iter().map(table).collect()
        };
        Self {
            saws: series(|harmonic| 2.0 / PI / harmonic as f32),
            triangles: series(|harmonic| {
                [0.0, 8.0, 0.0, -8.0][harmonic % 4] / (PI * PI) / (harmonic * harmonic) as f32
            }),
        }
    }

    fn index(hertz: f32) -> usize {
        HARMONICS.partition_point(|&most| most as f32 * hertz <= HIGHEST_HERTZ).saturating_sub(1)
    }

    /// It falls from 1 to -1. A pulse is the difference between two of them.
    pub(super) fn saw(&self, hertz: f32) -> &Table {
        &self.saws[Self::index(hertz)]
    }

    pub(super) fn triangle(&self, hertz: f32) -> &Table {
        &self.triangles[Self::index(hertz)]
    }
}
