//! A voice turns one note at a time into samples. The mixer has one for each channel of the chip, and tells it what the
//! score says at the start of each short block.
//!
//! Much of the work here is to avoid clicks, which are what any sudden jump in a signal sounds like.

use super::patch::{A4_HERTZ, A4_PITCH, MIDDLE_C};
use super::score::Moment;
use super::wave::Wave;
use super::wavetable::{HIGHEST_HERTZ, Wavetables, fraction};
use super::{Frame, SAMPLE_RATE, SILENCE};

/// Envelopes and pitches are worked out once for this many samples.
pub(super) const BLOCK: usize = 40;
/// The most that a voice's gain changes in a block. A note's edge thus takes 2.5 ms, which is too long to click.
const MAX_GAIN_CHANGE: f32 = 1.0 / 3.0;

/// Phases and positions are fixed-point numbers with this many bits after the point.
const FRACTION_BITS: u32 = 32;
/// The fixed-point value of one whole cycle of a wave, or of one whole frame of a sample.
const FIXED_ONE: f32 = (1u64 << FRACTION_BITS) as f32;

// These levels balance the kinds of wave against each other, and leave room for all the voices to play at once.
const PULSE_LEVEL: f32 = 0.13;
const TRIANGLE_LEVEL: f32 = 0.26;
const NOISE_LEVEL: f32 = 0.13;
const SAMPLE_LEVEL: f32 = 0.7;

/// The noise register is clocked this many times for each cycle of the note.
const NOISE_CLOCKS: f32 = 16.0;
/// The noise register starts from a well-mixed value, since its first steps from a single bit are far from random.
const NOISE_SEED: u16 = 0x5a3c;
/// A sample is shifted by at most this many semitones, up or down.
const MAX_SAMPLE_SHIFT: f32 = 96.0;

/// Smooths over a break in a signal. It adds an offset that makes the first frame after the break equal to the last one
/// before it, and then lets that offset die away.
#[derive(Clone, Copy, Default)]
pub(super) struct Declicker {
    /// The last frame that was given out.
    last: Frame,
    offset: Frame,
    at_break: bool,
}

impl Declicker {
    /// The share of the offset that is left after each frame.
    const DECAY: f32 = 0.98;
    /// A smaller offset is dropped, because floats that are too near zero (denormals) are slow to work with.
    const SMALLEST_OFFSET: f32 = 1e-6;

    /// Notes that the next frame does not follow on from the last.
    pub(super) fn mark_break(&mut self) {
        self.at_break = true;
    }

    /// Takes the next frame of the signal, and returns the frame to play.
    #[inline(always)]
    pub(super) fn smooth(&mut self, frame: Frame) -> Frame {
        let at_break = std::mem::take(&mut self.at_break);
        if !at_break && self.offset == SILENCE {
            self.last = frame;
            return frame;
        }
        for (side, value) in frame.into_iter().enumerate() {
            let offset = if at_break { self.last[side] - value } else { self.offset[side] * Self::DECAY };
            self.offset[side] = if offset.abs() < Self::SMALLEST_OFFSET { 0.0 } else { offset };
            self.last[side] = value + self.offset[side];
        }
        self.last
    }
}

/// A voice remembers whatever the ear would notice if it jumped between blocks. None of it is game state.
#[derive(Clone, Copy, Default)]
pub(super) struct Voice {
    /// How far the wave is through its cycle, out of [`FIXED_ONE`].
    phase: u32,
    hertz: f32,
    /// The share of each cycle for which a pulse is high.
    duty: f32,
    /// The left and right gains at the end of the last block.
    gains: Frame,
    noise_register: u16,
    /// How far a sample has played, in 2³² parts of a frame.
    sample_position: u64,
    /// The age that a sample's note will have in the next block, unless the note changes or time jumps.
    expected_age: Option<u64>,
    declicker: Declicker,
}

impl Voice {
    /// Adds one block of the note in `moment` to `out`. If there is no note, it adds the end of the last one.
    pub(super) fn play(
        &mut self,
        wavetables: &Wavetables,
        wave: Wave,
        moment: Option<Moment>,
        volume: f32,
        out: &mut [Frame; BLOCK],
    ) {
        let start_gains = self.gains;
        let mut target_gains = SILENCE;
        if let Some(Moment { control, pan, .. }) = moment {
            target_gains = panned(control.level * volume, pan);
            self.hertz = hertz_of(control.pitch);
            self.duty = control.duty;
        }
        self.gains = each_side(|side| {
            target_gains[side].clamp(start_gains[side] - MAX_GAIN_CHANGE, start_gains[side] + MAX_GAIN_CHANGE)
        });

        let is_silent = start_gains == SILENCE && self.gains == SILENCE;
        let values = match wave {
            Wave::Sample => return self.play_sample(moment, start_gains, target_gains, out),
            _ if is_silent => return,
            Wave::Pulse => self.pulse_block(wavetables),
            Wave::Triangle => self.triangle_block(wavetables),
            Wave::Noise => self.noise_block(),
        };

        let end_gains = self.gains;
        for (index, (frame, value)) in out.iter_mut().zip(values).enumerate() {
            let gains = ramp(start_gains, end_gains, index);
            frame[0] += value * gains[0];
            frame[1] += value * gains[1];
        }
    }

    /// Moves the phase on by one block, and returns its value at each sample.
    #[inline(always)]
    fn advance_phase(&mut self) -> [u32; BLOCK] {
        let step = (self.hertz / SAMPLE_RATE as f32 * FIXED_ONE) as u32;
        let mut phase = self.phase;
        let mut phases = [0; BLOCK];
        for slot in &mut phases {
            phase = phase.wrapping_add(step);
            *slot = phase;
        }
        self.phase = phase;
        phases
    }

    /// Makes a pulse as the difference between two sawtooth waves, one of which lags by the pulse's width.
    #[inline]
    fn pulse_block(&mut self, wavetables: &Wavetables) -> [f32; BLOCK] {
        let saw = wavetables.saw(self.hertz);
        let width = (self.duty * FIXED_ONE) as u32;
        self.advance_phase().map(|phase| PULSE_LEVEL * (saw.at(phase) - saw.at(phase.wrapping_sub(width))))
    }

    #[inline]
    fn triangle_block(&mut self, wavetables: &Wavetables) -> [f32; BLOCK] {
        let triangle = wavetables.triangle(self.hertz);
        self.advance_phase().map(|phase| TRIANGLE_LEVEL * triangle.at(phase))
    }

    #[inline]
    fn noise_block(&mut self) -> [f32; BLOCK] {
        let mut values = [0.0; BLOCK];
        for value in &mut values {
            *value = NOISE_LEVEL * self.next_noise();
        }
        values
    }

    /// Returns the next sample of noise. The register may be clocked several times within one sample, so its output is
    /// averaged, with each value weighted by how long it lasted. Here `phase` is how far the current clock has run.
    #[inline]
    fn next_noise(&mut self) -> f32 {
        let clocks_per_sample = self.hertz * NOISE_CLOCKS / SAMPLE_RATE as f32;
        let mut clocks_left = clocks_per_sample;
        let mut into_clock = fraction(self.phase);
        let mut sum = 0.0;
        loop {
            // The register's lowest bit is the output, as -1 or 1.
            let value = f32::from(self.noise_register & 1) * 2.0 - 1.0;
            let until_next_clock = 1.0 - into_clock;
            if clocks_left < until_next_clock {
                self.phase = ((into_clock + clocks_left) * FIXED_ONE) as u32;
                return (sum + value * clocks_left) / clocks_per_sample;
            }
            sum += value * until_next_clock;
            clocks_left -= until_next_clock;
            into_clock = 0.0;
            self.noise_register = clock_noise_register(self.noise_register);
        }
    }

    /// Adds one block of the note's recorded sample to `out`, read faster or slower according to the note's pitch.
    fn play_sample(
        &mut self,
        moment: Option<Moment>,
        mut start_gains: Frame,
        target_gains: Frame,
        out: &mut [Frame; BLOCK],
    ) {
        let step = moment.map_or(0, |moment| sample_step(moment.control.pitch));
        let age = moment.map(|moment| moment.age);
        if age != self.expected_age {
            self.sample_position = age.unwrap_or(0).saturating_mul(step);
            // A recording has an attack of its own, so it starts at its full loudness.
            start_gains = target_gains;
            self.gains = target_gains;
            self.declicker.mark_break();
        }
        self.expected_age = age.map(|age| age + BLOCK as u64);

        let sample: &[Frame] = match moment {
            Some(moment) => &moment.patch.sample,
            None => &[],
        };
        if sample.is_empty() && self.declicker.last == SILENCE {
            return;
        }

        // The loop works on copies, which the compiler can keep in registers.
        let mut declicker = self.declicker;
        let mut position = self.sample_position;
        for (index, frame) in out.iter_mut().enumerate() {
            let current = frame_index(position);
            let [a, b, c, d] = match four_frames_around(sample, current) {
                Some(frames) => frames,
                None if current < sample.len() => four_frames_at_edge(sample, current),
                None => {
                    let has_just_ended = frame_index(position.saturating_sub(step)) < sample.len();
                    if has_just_ended {
                        declicker.mark_break();
                    }
                    [SILENCE; 4]
                }
            };
            let between = fraction(position as u32);
            let gains = ramp(start_gains, self.gains, index);
            let value = declicker.smooth(each_side(|side| {
                SAMPLE_LEVEL * gains[side] * spline([a[side], b[side], c[side], d[side]], between)
            }));
            frame[0] += value[0];
            frame[1] += value[1];
            position = position.saturating_add(step);
        }
        self.declicker = declicker;
        self.sample_position = position;
    }
}

/// Makes a frame from a function of the side, which is 0 for the left and 1 for the right.
#[inline(always)]
fn each_side(value: impl Fn(usize) -> f32) -> Frame {
    [0, 1].map(value)
}

/// Returns the left and right gains for a `pan` from -1 to 1. Panning turns the far side down and leaves the near one.
fn panned(level: f32, pan: f32) -> Frame {
    let left = level * (1.0 - pan).min(1.0);
    let right = level * (1.0 + pan).min(1.0);
    [left, right]
}

/// Returns the frequency of a MIDI note number, kept within what the chip can play.
fn hertz_of(pitch: f32) -> f32 {
    let octaves_above_a4 = (pitch - A4_PITCH) / 12.0;
    (A4_HERTZ * libm::exp2f(octaves_above_a4)).clamp(1.0, HIGHEST_HERTZ)
}

/// Steps a 15-bit linear-feedback shift register: the exclusive or of its two lowest bits is shifted in at the top.
#[inline(always)]
fn clock_noise_register(register: u16) -> u16 {
    let register = if register == 0 { NOISE_SEED } else { register };
    let feedback = (register ^ (register >> 1)) & 1;
    (register >> 1) | (feedback << 14)
}

/// Returns how far to move through a sample for each frame of output, in fixed point, to play it at `pitch`.
fn sample_step(pitch: f32) -> u64 {
    let semitones = (pitch - MIDDLE_C).clamp(-MAX_SAMPLE_SHIFT, MAX_SAMPLE_SHIFT);
    let speed = libm::exp2f(semitones / 12.0);
    (speed * FIXED_ONE) as u64
}

/// Returns the whole part of a fixed-point position in a sample.
#[inline(always)]
fn frame_index(position: u64) -> usize {
    (position >> FRACTION_BITS) as usize
}

/// Returns the frame before `index`, the frame at it and the two after it, if the sample has all four.
#[inline(always)]
fn four_frames_around(sample: &[Frame], index: usize) -> Option<[Frame; 4]> {
    sample.get(index.wrapping_sub(1)..)?.first_chunk().copied()
}

/// Does the same as [`four_frames_around`] near an end of the sample, with silence for the frames that are missing.
fn four_frames_at_edge(sample: &[Frame], index: usize) -> [Frame; 4] {
    let indices = [index.wrapping_sub(1), index, index + 1, index + 2];
    indices.map(|index| sample.get(index).copied().unwrap_or(SILENCE))
}

/// Returns the gains for one sample of a block, on a straight line that reaches `to` at the block's last sample.
#[inline(always)]
fn ramp(from: Frame, to: Frame, index: usize) -> Frame {
    let progress = (index + 1) as f32 / BLOCK as f32;
    each_side(|side| from[side] + (to[side] - from[side]) * progress)
}

/// Interpolates between the middle two of four points along a Catmull-Rom curve. `t` runs from 0 at `b` to 1 at `c`.
#[inline(always)]
fn spline([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
