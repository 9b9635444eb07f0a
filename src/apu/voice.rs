//! One voice of the chip.

use super::patch::{MIDDLE_C, Wave};
use super::score::Moment;
use super::waves::Waves;
use super::{Frame, SAMPLE_RATE};

/// Envelopes and pitches are worked out once for this many samples.
pub(super) const BLOCK: usize = 40;
/// The most that a voice's loudness changes in a block. A note's edge thus takes 2.5 ms, which is too long to click.
const SLEW: f32 = 1.0 / 3.0;
/// The noise register is clocked this many times for each cycle of the note.
const NOISE_CLOCKS: f32 = 16.0;
const CYCLE: f32 = 4_294_967_296.0;

/// Smooths over a break in a signal, by carrying on the difference and letting it die away.
#[derive(Clone, Copy, Default)]
pub(super) struct Seam {
    last: Frame,
    offset: Frame,
    broken: bool,
}

impl Seam {
    /// The next frame does not follow from the last.
    pub(super) fn open(&mut self) {
        self.broken = true;
    }

    #[inline(always)]
    pub(super) fn join(&mut self, frame: Frame) -> Frame {
        let broken = std::mem::take(&mut self.broken);
        if !broken && self.offset == [0.0; 2] {
            self.last = frame;
            return frame;
        }
        for (side, value) in frame.into_iter().enumerate() {
            let offset = if broken { self.last[side] - value } else { self.offset[side] * 0.98 };
            // Numbers too near zero are slow to work with.
            self.offset[side] = if offset.abs() < 1e-6 { 0.0 } else { offset };
            self.last[side] = value + self.offset[side];
        }
        self.last
    }
}

/// What the ear would notice if it jumped. None of it is game state.
#[derive(Clone, Copy, Default)]
pub(super) struct Voice {
    phase: u32,
    hertz: f32,
    duty: f32,
    gains: Frame,
    register: u16,
    /// Of a sample: how far it has played, in 2³² parts of a frame, and the age that the next block should have.
    position: u64,
    next_age: Option<u64>,
    seam: Seam,
}

impl Voice {
    /// Adds a block of `moment`, or of the end of the last note, to `out`.
    pub(super) fn play(
        &mut self,
        waves: &Waves,
        wave: Wave,
        moment: Option<Moment>,
        volume: f32,
        out: &mut [Frame; BLOCK],
    ) {
        let (level, pan) = moment.map_or((0.0, 0.0), |moment| (moment.control.level * volume, moment.pan));
        let (from, wanted) = (self.gains, [level * (1.0 - pan).min(1.0), level * (1.0 + pan).min(1.0)]);
        self.gains = [0, 1].map(|side| wanted[side].clamp(from[side] - SLEW, from[side] + SLEW));
        if let Some(Moment { control, .. }) = moment {
            (self.hertz, self.duty) =
                ((440.0 * libm::exp2f((control.pitch - 69.0) / 12.0)).clamp(1.0, 22_000.0), control.duty);
        }
        if wave == Wave::Sample {
            return self.play_sample(moment, from, wanted, out);
        }
        if from == [0.0; 2] && self.gains == from {
            return;
        }
        let (step, gains, mut phase) = ((self.hertz / SAMPLE_RATE as f32 * CYCLE) as u32, self.gains, self.phase);
        let mut advance = || {
            phase = phase.wrapping_add(step);
            phase
        };
        let values: [f32; BLOCK] = match wave {
            Wave::Pulse => {
                let (saw, width) = (waves.saw(self.hertz), (self.duty * CYCLE) as u32);
                [(); BLOCK].map(|()| advance()).map(|phase| 0.13 * (saw.at(phase) - saw.at(phase.wrapping_sub(width))))
            }
            Wave::Triangle => {
                let triangle = waves.triangle(self.hertz);
                [(); BLOCK].map(|()| 0.26 * triangle.at(advance()))
            }
            _ => [(); BLOCK].map(|()| 0.13 * self.noise(&mut phase)),
        };
        self.phase = phase;
        for (index, (frame, value)) in out.iter_mut().zip(values).enumerate() {
            let gains = ramp(from, gains, index);
            *frame = [frame[0] + value * gains[0], frame[1] + value * gains[1]];
        }
    }

    /// The average over one sample of a 15-bit shift register.
    fn noise(&mut self, phase: &mut u32) -> f32 {
        let clocks = self.hertz * NOISE_CLOCKS / SAMPLE_RATE as f32;
        let (mut left, mut into, mut sum) = (clocks, (*phase >> 8) as f32 / (1 << 24) as f32, 0.0);
        loop {
            let (value, rest) = (f32::from(self.register & 1) * 2.0 - 1.0, 1.0 - into);
            if left < rest {
                *phase = ((into + left) * CYCLE) as u32;
                return (sum + value * left) / clocks;
            }
            (sum, left, into) = (sum + value * rest, left - rest, 0.0);
            // It starts from a well-mixed value, since its first steps from a single bit are far from random.
            let register = if self.register == 0 { 0x5a3c } else { self.register };
            self.register = register >> 1 | ((register ^ register >> 1) & 1) << 14;
        }
    }

    fn play_sample(&mut self, moment: Option<Moment>, mut from: Frame, wanted: Frame, out: &mut [Frame; BLOCK]) {
        let step =
            moment.map_or(0.0, |moment| libm::exp2f((moment.control.pitch - MIDDLE_C).clamp(-96.0, 96.0) / 12.0));
        let (age, step) = (moment.map(|moment| moment.age), (step * CYCLE) as u64);
        if age != self.next_age {
            // A recording has an attack of its own, so it starts at its full loudness.
            (self.position, from, self.gains) = (age.unwrap_or(0).saturating_mul(step), wanted, wanted);
            self.seam.open();
        }
        self.next_age = age.map(|age| age + BLOCK as u64);
        let sample = moment.map_or(&[][..], |moment| &moment.patch.sample);
        if sample.is_empty() && self.seam.last == [0.0; 2] {
            return;
        }
        let (mut seam, mut position) = (self.seam, self.position);
        for (index, frame) in out.iter_mut().enumerate() {
            let (whole, gains) = ((position >> 32) as usize, ramp(from, self.gains, index));
            let near = sample.get(whole.wrapping_sub(1)..).and_then(<[Frame]>::first_chunk).copied();
            let [a, b, c, d] = near.unwrap_or_else(|| {
                if whole >= sample.len() && ((position.saturating_sub(step) >> 32) as usize) < sample.len() {
                    seam.open();
                }
                let at = |by| sample.get(whole.wrapping_add(by)).copied().filter(|_| whole < sample.len());
                [usize::MAX, 0, 1, 2].map(|by| at(by).unwrap_or_default())
            });
            let between = (position as u32 >> 8) as f32 / (1 << 24) as f32;
            let value =
                seam.join([0, 1].map(|side| 0.7 * gains[side] * spline([a[side], b[side], c[side], d[side]], between)));
            *frame = [frame[0] + value[0], frame[1] + value[1]];
            position = position.saturating_add(step);
        }
        (self.seam, self.position) = (seam, position);
    }
}

#[inline(always)]
fn ramp(from: Frame, to: Frame, index: usize) -> Frame {
    [0, 1].map(|side| from[side] + (to[side] - from[side]) * ((index + 1) as f32 / BLOCK as f32))
}

/// The Catmull-Rom curve between the middle two of four points.
#[inline(always)]
fn spline([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
