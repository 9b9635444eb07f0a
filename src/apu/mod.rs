//! The sound chip: commands in, one tick's samples out.
//!
//! A [`Sequencer`] is all that a snapshot holds: which sounds are playing, and for how many ticks. The [`Mixer`] turns that
//! into samples only when it is asked, so a search or a rewind pays nothing for sound. It knows nothing of files or devices.

mod effect;
mod mixer;
mod mml;
mod patch;
mod queue;
mod resample;
mod score;
mod sequencer;
mod voice;
mod waves;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use effect::presets;
pub(crate) use mixer::Mixer;
pub(crate) use patch::{Sample, SampleLoader};
pub use queue::{SoundDrain, SoundQueue};
use resample::Resampled;
use score::Score;
pub(crate) use sequencer::Sequencer;

use crate::math::Name;

/// Samples a second, in each of two channels.
pub const SAMPLE_RATE: u32 = 48_000;
/// How many stereo samples each tick gives.
pub const TICK_SAMPLES: usize = 800;
/// An effect is held in memory whole, so it may last this long.
pub(crate) const MAX_EFFECT_SECONDS: u32 = 30;

/// Left and right, from -1 to 1.
pub(crate) type Frame = [f32; 2];

/// Music that is decoded as it plays.
pub(crate) trait Recording: Send + Sync {
    fn rate(&self) -> u32;

    /// How many frames come before it first loops.
    fn frames(&self) -> u64;

    /// Its frames from the one `start` frames after the beginning, going round its loop for ever.
    fn open(&self, start: u64) -> Box<dyn Iterator<Item = Frame> + Send>;
}

#[derive(Clone)]
enum Source {
    Chip(Arc<Score>),
    Recorded(Arc<dyn Recording>),
}

/// An effect or a song, to put in a ROM with [`RomBuilder`](crate::RomBuilder). `docs/sound.md` has the two text formats.
///
/// ```
/// use tilebeam::Sound;
///
/// assert_eq!(Sound::effect("coin pitch=e5 length=0.5 release=0")?.ticks(), 30);
/// assert_eq!(Sound::mml("tempo 120\npulse1: l4 [c e g]2 r2")?.ticks(), 240);
/// # Ok::<(), tilebeam::SoundError>(())
/// ```
#[derive(Clone)]
pub struct Sound(Source);

/// A mistake in the text of an effect or a song.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct SoundError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
    pub(crate) offset: usize,
}

/// A byte of a text, and what is wrong there.
struct Fault(usize, String);

impl Fault {
    fn within(self, text: &str) -> SoundError {
        let before = text[..text.floor_char_boundary(self.0)].replace("\r\n", "\n");
        let (line, last) = before.split(['\n', '\r']).fold((0, ""), |(count, _), line| (count + 1, line));
        SoundError { line, column: last.chars().count() + 1, message: self.1, offset: self.0 }
    }
}

fn no_samples(_: &str) -> Result<Sample, String> {
    Err("a sample can only be named in an .sfx or .mml file, or in a manifest".into())
}

impl Sound {
    /// An effect from a preset's name, `name=value` words, or both.
    pub fn effect(text: &str) -> Result<Self, SoundError> {
        Self::effect_with(text, &mut no_samples)
    }

    /// A song, or an effect of several notes, from MML.
    pub fn mml(text: &str) -> Result<Self, SoundError> {
        Self::mml_with(text, &mut no_samples)
    }

    pub(crate) fn effect_with(text: &str, samples: SampleLoader) -> Result<Self, SoundError> {
        effect::parse(text, samples).map(Self::chip).map_err(|fault| fault.within(text))
    }

    pub(crate) fn mml_with(text: &str, samples: SampleLoader) -> Result<Self, SoundError> {
        mml::parse(text, samples).map(Self::chip).map_err(|fault| fault.within(text))
    }

    fn chip(score: Score) -> Self {
        Self(Source::Chip(Arc::new(score)))
    }

    pub(crate) fn silence() -> Self {
        Self::chip(Score::default())
    }

    pub(crate) fn recorded(recording: impl Recording + 'static) -> Self {
        Self(Source::Recorded(Arc::new(recording)))
    }

    fn frames(&self) -> u64 {
        match &self.0 {
            Source::Chip(score) => score.length,
            Source::Recorded(recording) => recording.frames() * u64::from(SAMPLE_RATE) / u64::from(recording.rate()),
        }
    }

    /// How long it lasts before it ends or loops.
    pub fn ticks(&self) -> u64 {
        self.frames().div_ceil(TICK_SAMPLES as u64)
    }

    /// A recording's first half minute, decoded.
    pub(crate) fn sample(&self) -> Option<Sample> {
        let Source::Recorded(recording) = &self.0 else { return None };
        let frames = self.frames().min((MAX_EFFECT_SECONDS * SAMPLE_RATE).into());
        Some(Resampled::new(&**recording, 0).take(frames as usize).collect())
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sound").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}

/// A cartridge's sounds.
#[derive(Clone, Default)]
pub(crate) struct Bank {
    effects: BTreeMap<Name, Arc<Score>>,
    songs: BTreeMap<Name, Sound>,
}

impl Bank {
    pub(crate) fn add_effect(&mut self, name: Name, sound: &Sound) {
        let score = match &sound.0 {
            Source::Chip(score) => score.clone(),
            Source::Recorded(_) => Arc::new(effect::of_sample(sound.sample().unwrap_or_default())),
        };
        self.effects.insert(name, score);
    }

    pub(crate) fn add_song(&mut self, name: Name, sound: &Sound) {
        self.songs.insert(name, sound.clone());
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = &Name> + Clone {
        self.effects.keys()
    }

    pub(crate) fn songs(&self) -> impl Iterator<Item = &Name> + Clone {
        self.songs.keys()
    }
}
