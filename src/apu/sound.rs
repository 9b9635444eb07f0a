//! The public face of the sound chip. A [`Sound`] is either a score that was parsed from text or a recording, and either
//! kind can go into a bank as an effect or as a song.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::resample::Resampled;
use super::score::Score;
use super::{MAX_EFFECT_SECONDS, Recording, SAMPLE_RATE, Sample, SampleLoader, SoundError, TICK_SAMPLES, effect, mml};

/// Where a sound's samples come from.
#[derive(Clone)]
pub(super) enum Source {
    /// The chip's voices play these notes.
    Chip(Arc<Score>),
    /// The samples are decoded from a file's bytes.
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

/// A text that came from no file has named a sample, so there is no folder in which to look for it.
#[derive(Debug, thiserror::Error)]
#[error("a sample can only be named in an .sfx or .mml file, or in a manifest")]
struct SamplesUnavailable;

fn refuse_samples(_file: &str) -> Result<Sample, SamplesUnavailable> {
    Err(SamplesUnavailable)
}

impl Sound {
    /// Makes an effect from a preset's name, `name=value` words, or both.
    pub fn effect(text: &str) -> Result<Self, SoundError> {
        Self::effect_with(text, &mut refuse_samples)
    }

    /// Makes a song, or an effect of several notes, from Music Macro Language (MML).
    pub fn mml(text: &str) -> Result<Self, SoundError> {
        Self::mml_with(text, &mut refuse_samples)
    }

    /// Does the same as [`effect`](Self::effect), and calls `loader` for each `sample=FILE` in the text.
    pub(crate) fn effect_with<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Self, SoundError> {
        let score = effect::parse(text, loader).map_err(|error| error.locate_in(text))?;
        Ok(Self::chip(score))
    }

    /// Does the same as [`mml`](Self::mml), and calls `loader` for each `sample=FILE` in the text.
    pub(crate) fn mml_with<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Self, SoundError> {
        let score = mml::parse(text, loader).map_err(|error| error.locate_in(text))?;
        Ok(Self::chip(score))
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

    pub(super) fn source(&self) -> &Source {
        &self.0
    }

    /// Returns its length in frames at the chip's rate.
    fn frames(&self) -> u64 {
        match self.source() {
            Source::Chip(score) => score.length,
            Source::Recorded(recording) => recording.frames() * u64::from(SAMPLE_RATE) / u64::from(recording.rate()),
        }
    }

    /// Returns how long it lasts before it ends or loops.
    pub fn ticks(&self) -> u64 {
        self.frames().div_ceil(TICK_SAMPLES as u64)
    }

    /// Decodes up to the first half minute of a recording. Returns `None` if the sound is not a recording.
    pub(crate) fn sample(&self) -> Option<Sample> {
        let Source::Recorded(recording) = self.source() else { return None };
        let max_frames = u64::from(MAX_EFFECT_SECONDS * SAMPLE_RATE);
        let frames = self.frames().min(max_frames);
        Some(Resampled::new(recording.as_ref(), 0).take(frames as usize).collect())
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}

/// Returns the stock effects, which are named after the events that play them.
pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Sound)> {
    effect::preset_texts().filter_map(|(name, text)| Some((name, Sound::effect(text).ok()?)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_preset_is_well_formed() {
        assert_eq!(super::presets().count(), include_str!("presets.txt").lines().count());
    }
}
