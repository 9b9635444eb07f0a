//! How a note sounds, and the `name=value` words that say so. Effects and MML instruments share them.

use std::sync::Arc;

use super::{Fault, Frame, SAMPLE_RATE};
use crate::math::{quoted, suggestion};

/// A recording at the chip's rate.
pub(crate) type Sample = Arc<[Frame]>;
/// Gives the recording in a file, or the reason why not.
pub(crate) type SampleLoader<'a> = &'a mut dyn FnMut(&str) -> Result<Sample, String>;

/// The pitch, in MIDI numbers, at which a sample plays as it was recorded.
pub(super) const MIDDLE_C: f32 = 60.0;
const MAX_STEPS: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Wave {
    #[default]
    Pulse,
    Triangle,
    Noise,
    Sample,
}

/// Times are in seconds, pitches in semitones, and shares in percent.
#[derive(Clone, Default)]
pub(super) struct Patch {
    pub wave: Wave,
    pub sample: Sample,
    pub steps: Vec<f32>,
    numbers: [f32; NUMBERS.len()],
}

#[derive(Clone, Copy)]
pub(super) enum Dial {
    Volume,
    Pan,
    Duty,
    Sweep,
    Attack,
    Decay,
    Sustain,
    Release,
    Slide,
    Vibrato,
    VibratoRate,
    VibratoDelay,
    StepTime,
    Pitch,
    Length,
    Delay,
    Priority,
}

/// In the order of [`Dial`]: the name, the default, the least and the most.
const NUMBERS: [(&str, f32, f32, f32); 17] = [
    ("volume", 100.0, 0.0, 200.0),
    ("pan", 0.0, -100.0, 100.0),
    ("duty", 50.0, 1.0, 99.0),
    ("sweep", 0.0, -10_000.0, 10_000.0),
    ("attack", 0.0, 0.0, 30.0),
    ("decay", 0.0, 0.0, 30.0),
    ("sustain", 100.0, 0.0, 100.0),
    ("release", 0.01, 0.0, 30.0),
    ("slide", 0.0, -10_000.0, 10_000.0),
    ("vibrato", 0.0, 0.0, 48.0),
    ("vibrato_rate", 6.0, 0.0, 100.0),
    ("vibrato_delay", 0.0, 0.0, 30.0),
    ("step_time", 0.05, 0.001, 30.0),
    ("pitch", 69.0, 8.0, 20_000.0),
    ("length", 0.2, 0.0, 30.0),
    ("delay", 0.0, 0.0, 30.0),
    ("priority", 1.0, 0.0, 9.0),
];

/// What a voice is to do at one moment.
#[derive(Clone, Copy, Default)]
pub(super) struct Control {
    pub pitch: f32,
    pub level: f32,
    pub duty: f32,
}

pub(super) fn samples(seconds: f32) -> u64 {
    (f64::from(seconds) * f64::from(SAMPLE_RATE) + 0.5) as u64
}

/// The semitones from C up to a note's letter.
pub(super) fn semitone(letter: char) -> Option<i32> {
    "c d ef g a b".find(letter.to_ascii_lowercase()).filter(|_| letter != ' ').map(|semitone| semitone as i32)
}

/// The MIDI number of a name such as `f#4`.
fn note(name: &str) -> Option<f32> {
    let mut rest = name.chars();
    let letter = semitone(rest.next()?)?;
    let octave = rest.next_back()?.to_digit(10)? as i32;
    let accidental = match rest.as_str() {
        "" => 0,
        "#" | "+" | "♯" => 1,
        "b" | "-" | "♭" => -1,
        _ => return None,
    };
    Some((12 * (octave + 1) + letter + accidental) as f32)
}

/// A word, and the value after its `=` if it has one, each with its place in the whole text.
pub(super) struct Setting<'a> {
    pub at: usize,
    pub name: &'a str,
    pub value: Option<(usize, &'a str)>,
}

/// The settings in a text that starts at byte `base`. `;` starts a comment, and so does `#` at the start of a word.
pub(super) fn settings(text: &str, base: usize) -> impl Iterator<Item = Setting<'_>> {
    let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}';
    let is_margin = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
    let mut rest = text;
    std::iter::from_fn(move || {
        let place = |rest: &str| base + text.len() - rest.len();
        rest = rest.trim_start_matches(is_gap);
        while rest.starts_with([';', '#']) {
            rest = rest.trim_start_matches(|c| !matches!(c, '\n' | '\r')).trim_start_matches(is_gap);
        }
        let (at, first) = (place(rest), rest.chars().next()?.len_utf8());
        let name;
        (name, rest) =
            rest.split_at(rest[first..].find(|c| is_gap(c) || "=;".contains(c)).map_or(rest.len(), |end| first + end));
        let value = rest.trim_start_matches(is_margin).strip_prefix('=').map(|after| {
            let after = after.trim_start_matches(is_margin);
            // A list may have spaces after its commas.
            let ends =
                |&(end, c): &(usize, char)| c == ';' || (is_gap(c) && !(is_margin(c) && after[..end].ends_with(',')));
            let value;
            (value, rest) = match after.strip_prefix(['"', '“']).and_then(|inside| inside.split_once(['"', '”'])) {
                Some(parts) => parts,
                None => after.split_at(after.char_indices().find(ends).map_or(after.len(), |(end, _)| end)),
            };
            (place(after), value)
        });
        Some(Setting { at, name, value })
    })
}

impl Patch {
    pub(super) fn new() -> Self {
        Self { numbers: NUMBERS.map(|(_, default, ..)| default), ..Self::default() }
    }

    pub(super) fn get(&self, dial: Dial) -> f32 {
        self.numbers[dial as usize]
    }

    pub(super) fn put(&mut self, dial: Dial, value: f32) {
        self.numbers[dial as usize] = value;
    }

    pub(super) fn use_sample(&mut self, sample: Sample) {
        self.put(Dial::Pitch, MIDDLE_C);
        self.put(Dial::Length, sample.len() as f32 / SAMPLE_RATE as f32);
        (self.wave, self.sample) = (Wave::Sample, sample);
    }

    /// `effect` allows the settings that a song's notes and tracks would otherwise give.
    pub(super) fn set(&mut self, setting: &Setting, effect: bool, loader: SampleLoader) -> Result<(), Fault> {
        let name = setting.name.to_lowercase().replace('-', "_");
        let numbers = &NUMBERS[..if effect { NUMBERS.len() } else { Dial::Pitch as usize }];
        let known = numbers.iter().map(|(name, ..)| *name).chain(["steps", "sample"]).chain(effect.then_some("wave"));
        if !known.clone().any(|known| known == name) {
            return Err(Fault(
                setting.at,
                format!("{} is no setting; {}", quoted(setting.name), suggestion(&name, known)),
            ));
        }
        let (at, value) = setting.value.ok_or_else(|| Fault(setting.at, format!("`{name}` needs `=` and a value")))?;
        let wrong = |expected: &str| Fault(at, format!("`{name}` is {expected}, not {}", quoted(value)));
        let number = |text: &str| text.trim().trim_end_matches('%').replace('−', "-").parse::<f32>().ok();
        match (name.as_str(), numbers.iter().position(|(known, ..)| *known == name)) {
            ("pitch", _) => {
                let hertz = number(value).filter(|hertz| (8.0..=20_000.0).contains(hertz));
                let pitch = note(value).or(hertz.map(|hertz| 69.0 + 12.0 * libm::log2f(hertz / 440.0)));
                self.put(Dial::Pitch, pitch.ok_or_else(|| wrong("a note such as c#5, or from 8 to 20000 hertz"))?);
            }
            (_, Some(index)) => {
                let (.., least, most) = NUMBERS[index];
                let within = number(&value.replace(',', ".")).filter(|number| (least..=most).contains(number));
                self.numbers[index] = within.ok_or_else(|| wrong(&format!("a number from {least} to {most}")))?;
            }
            ("steps", _) => {
                let steps = value.split(',').map(|step| number(step).filter(|step| step.abs() <= 96.0));
                let steps =
                    steps.take(MAX_STEPS + 1).collect::<Option<Vec<_>>>().filter(|steps| steps.len() <= MAX_STEPS);
                self.steps = steps.ok_or_else(|| wrong("up to 64 counts of semitones, such as 0,4,7"))?;
            }
            ("sample", _) => self.use_sample(loader(value).map_err(|cause| Fault(at, cause))?),
            _ => {
                let waves = [
                    ("pulse", Wave::Pulse),
                    ("square", Wave::Pulse),
                    ("triangle", Wave::Triangle),
                    ("noise", Wave::Noise),
                ];
                let wave = waves.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(value));
                self.wave = wave.ok_or_else(|| wrong("pulse, triangle or noise"))?.1;
            }
        }
        Ok(())
    }

    /// The note `age` seconds in, when it is held for `held`. Its pitch is counted from the note's own.
    pub(super) fn at(&self, age: f32, held: f32) -> Control {
        let (attack, decay, sustain) = (self.get(Dial::Attack), self.get(Dial::Decay), self.get(Dial::Sustain) / 100.0);
        let envelope = match age.min(held) {
            time if time < attack => time / attack,
            time if time < attack + decay => {
                let left = 1.0 - (time - attack) / decay;
                sustain + (1.0 - sustain) * left * left
            }
            _ => sustain,
        };
        let released = if age < held { 1.0 } else { (1.0 - (age - held) / self.get(Dial::Release).max(1e-6)).max(0.0) };
        let shaking = (age - self.get(Dial::VibratoDelay)).max(0.0) * self.get(Dial::VibratoRate);
        let vibrato = self.get(Dial::Vibrato) * libm::sinf(shaking.fract() * std::f32::consts::TAU);
        let step = ((age / self.get(Dial::StepTime)) as usize).checked_rem(self.steps.len());
        // The duty turns back at the ends of its range, so a sweep on a long note keeps moving.
        let duty = (self.get(Dial::Duty) - 1.0 + self.get(Dial::Sweep) * age).rem_euclid(196.0);
        Control {
            pitch: self.get(Dial::Slide) * age + vibrato + step.map_or(0.0, |step| self.steps[step]),
            level: envelope * released * self.get(Dial::Volume) / 100.0,
            duty: (1.0 + duty.min(196.0 - duty)) / 100.0,
        }
    }
}
