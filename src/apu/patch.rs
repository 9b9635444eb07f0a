//! A patch is a synthesiser's word for an instrument: it says how a note's loudness, pitch and tone change over time.
//! The layers of an effect and the instruments of a song are both patches, and `settings` reads them from text.

use std::f32::consts::TAU;

use super::wave::Wave;
use super::{SAMPLE_RATE, Sample};

/// The pitch, as a MIDI note number, at which a sample plays as it was recorded.
pub(super) const MIDDLE_C: f32 = 60.0;
/// The MIDI note number of the A above middle C, which ties pitches to frequencies.
pub(super) const A4_PITCH: f32 = 69.0;
pub(super) const A4_HERTZ: f32 = 440.0;

/// The shortest release in seconds. It keeps a release of zero from causing a division by zero.
const SHORTEST_RELEASE: f32 = 1e-6;
/// A swept duty goes from 1% up to 99% and back, which is this many percentage points in all.
const DUTY_ROUND_TRIP: f32 = 196.0;

/// One of the numbers in a patch. Times are in seconds, pitches in semitones, and shares in percent.
#[derive(Clone, Copy)]
pub(super) enum Parameter {
    Volume,
    Pan,
    /// The share of each cycle for which a pulse is high.
    Duty,
    /// How much the duty changes in a second.
    Sweep,
    /// The time that a note takes to reach its full level.
    Attack,
    /// The time that it then takes to fall to the sustain level.
    Decay,
    /// The level that it keeps for as long as it is held.
    Sustain,
    /// The time that it takes to die away once it is let go.
    Release,
    /// How much the pitch changes in a second.
    Slide,
    /// How far the pitch wavers each way.
    Vibrato,
    VibratoRate,
    VibratoDelay,
    /// The time spent on each of [`Patch::steps`].
    StepTime,
    // Only effects have the rest. In a song, the notes and tracks say these things.
    Pitch,
    Length,
    Delay,
    Priority,
}

/// How a [`Parameter`] is written in text, and what values it may have.
pub(super) struct ParameterSpec {
    pub parameter: Parameter,
    pub name: &'static str,
    default: f32,
    pub min: f32,
    pub max: f32,
}

const fn spec(parameter: Parameter, name: &'static str, default: f32, min: f32, max: f32) -> ParameterSpec {
    ParameterSpec { parameter, name, default, min, max }
}

/// Every parameter with its name, default, minimum and maximum. They must be in the order of [`Parameter`].
pub(super) const PARAMETERS: &[ParameterSpec; 17] = &[
    spec(Parameter::Volume, "volume", 100.0, 0.0, 200.0),
    spec(Parameter::Pan, "pan", 0.0, -100.0, 100.0),
    spec(Parameter::Duty, "duty", 50.0, 1.0, 99.0),
    spec(Parameter::Sweep, "sweep", 0.0, -10_000.0, 10_000.0),
    spec(Parameter::Attack, "attack", 0.0, 0.0, 30.0),
    spec(Parameter::Decay, "decay", 0.0, 0.0, 30.0),
    spec(Parameter::Sustain, "sustain", 100.0, 0.0, 100.0),
    spec(Parameter::Release, "release", 0.01, 0.0, 30.0),
    spec(Parameter::Slide, "slide", 0.0, -10_000.0, 10_000.0),
    spec(Parameter::Vibrato, "vibrato", 0.0, 0.0, 48.0),
    spec(Parameter::VibratoRate, "vibrato_rate", 6.0, 0.0, 100.0),
    spec(Parameter::VibratoDelay, "vibrato_delay", 0.0, 0.0, 30.0),
    spec(Parameter::StepTime, "step_time", 0.05, 0.001, 30.0),
    // A pitch is kept as a MIDI note number, but its limits apply when it is written in hertz.
    spec(Parameter::Pitch, "pitch", A4_PITCH, 8.0, 20_000.0),
    spec(Parameter::Length, "length", 0.2, 0.0, 30.0),
    spec(Parameter::Delay, "delay", 0.0, 0.0, 30.0),
    spec(Parameter::Priority, "priority", 1.0, 0.0, 9.0),
];

/// An instrument.
#[derive(Clone)]
pub(super) struct Patch {
    pub wave: Wave,
    /// The recording to play. It is empty unless the wave is [`Wave::Sample`].
    pub sample: Sample,
    /// An arpeggio: semitones that are added to the pitch one after another, round and round.
    pub steps: Vec<f32>,
    /// The value of each [`Parameter`].
    values: [f32; PARAMETERS.len()],
}

/// What a voice is to do at one moment.
#[derive(Clone, Copy)]
pub(super) struct Control {
    /// The pitch in semitones.
    pub pitch: f32,
    /// The loudness, where 1 is normal.
    pub level: f32,
    /// The share of each cycle for which a pulse is high, from 0 to 1.
    pub duty: f32,
}

impl Patch {
    /// Makes a plain pulse, with every parameter at its default.
    pub(super) fn new() -> Self {
        let values = PARAMETERS.each_ref().map(|spec| spec.default);
        Self { wave: Wave::Pulse, sample: Sample::default(), steps: Vec::new(), values }
    }

    pub(super) fn get(&self, parameter: Parameter) -> f32 {
        self.values[parameter as usize]
    }

    pub(super) fn set(&mut self, parameter: Parameter, value: f32) {
        self.values[parameter as usize] = value;
    }

    /// Makes the patch play a recording, from start to end and at its own speed.
    pub(super) fn use_sample(&mut self, sample: Sample) {
        self.set(Parameter::Pitch, MIDDLE_C);
        self.set(Parameter::Length, sample.len() as f32 / SAMPLE_RATE as f32);
        self.wave = Wave::Sample;
        self.sample = sample;
    }

    /// Describes a note that is `age` seconds old, and is held for `held` seconds in all. The pitch in the result is
    /// counted from the note's own.
    pub(super) fn control_at(&self, age: f32, held: f32) -> Control {
        let envelope = self.held_level(age.min(held)) * self.release_level(age, held);
        let slide = self.get(Parameter::Slide) * age;
        Control {
            pitch: slide + self.vibrato(age) + self.arpeggio(age),
            level: envelope * self.get(Parameter::Volume) / 100.0,
            duty: self.duty(age),
        }
    }

    /// Returns the level of a note that is still held. These are the attack, decay and sustain of an ADSR envelope.
    fn held_level(&self, age: f32) -> f32 {
        let attack = self.get(Parameter::Attack);
        let decay = self.get(Parameter::Decay);
        let sustain = self.get(Parameter::Sustain) / 100.0;
        if age < attack {
            age / attack
        } else if age < attack + decay {
            let decay_left = 1.0 - (age - attack) / decay;
            sustain + (1.0 - sustain) * decay_left * decay_left
        } else {
            sustain
        }
    }

    /// Returns 1 while the note is held, and then a level that falls in a straight line to 0.
    fn release_level(&self, age: f32, held: f32) -> f32 {
        if age < held {
            return 1.0;
        }
        let release = self.get(Parameter::Release).max(SHORTEST_RELEASE);
        (1.0 - (age - held) / release).max(0.0)
    }

    /// Returns the semitones that the vibrato adds.
    fn vibrato(&self, age: f32) -> f32 {
        let seconds = (age - self.get(Parameter::VibratoDelay)).max(0.0);
        let cycles = seconds * self.get(Parameter::VibratoRate);
        self.get(Parameter::Vibrato) * libm::sinf(cycles.fract() * TAU)
    }

    /// Returns the semitones that the current step adds.
    fn arpeggio(&self, age: f32) -> f32 {
        if self.steps.is_empty() {
            return 0.0;
        }
        let steps_taken = (age / self.get(Parameter::StepTime)) as usize;
        self.steps[steps_taken % self.steps.len()]
    }

    /// Returns the duty, from 0 to 1. It turns back at the ends of its range, so a sweep on a long note keeps moving.
    fn duty(&self, age: f32) -> f32 {
        let travelled = self.get(Parameter::Duty) - 1.0 + self.get(Parameter::Sweep) * age;
        let into_round_trip = travelled.rem_euclid(DUTY_ROUND_TRIP);
        let above_minimum = into_round_trip.min(DUTY_ROUND_TRIP - into_round_trip);
        (1.0 + above_minimum) / 100.0
    }
}
