//! Turns files into sounds.
//!
//! A `.sfx` or `.mml` file is text for the sound chip, which `apu` parses. Any other file is a recording: `tracker`
//! plays modules, and `decoded` plays sampled formats such as WAV with the help of `packet_reader`. A recording stays
//! in memory as it was in its file, and is decoded as it plays.
//!
//! A sound that cannot be loaded is only a warning, and the game goes on without it.

mod decoded;
mod packet_reader;
mod riff;
mod stated_loop;
#[cfg(all_formats)]
pub(crate) mod tracker;

use std::collections::BTreeMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::limits::EFFECT_SECONDS;
use super::log::{Place, quoted};
use super::reader::Files;
use super::{LoadError, Problem, Severity, logged};
use crate::apu::{MAX_EFFECT_SECONDS, Sample, Sound, SoundError};
use crate::files::{Bytes, Disk, Noted, decode_text};
use crate::math::Name;
use crate::pace::TICKS_PER_SECOND;
use crate::rules::RulesVersion;
use decoded::{DecodeError, Decoded};

/// The start and the end of a recording's loop, in seconds. Either may be left to the file.
pub(super) type LoopPoints = [Option<f64>; 2];

pub(super) const NO_LOOP_POINTS: LoopPoints = [None; 2];

/// Why a file cannot be made into a sound.
#[derive(Debug, thiserror::Error)]
pub(super) enum SoundFileError {
    #[error("it is missing")]
    Missing,
    #[error(transparent)]
    Io(#[from] io::Error),
    // The log works out the line and column for itself.
    #[error("{}", .0.message)]
    Text(#[from] SoundError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[cfg(all_formats)]
    #[error(transparent)]
    Module(#[from] tracker::ModuleError),
    #[error("it is damaged")]
    DecoderPanicked,
    #[error("an effect or a sample may last {MAX_EFFECT_SECONDS} seconds")]
    EffectTooLong,
    #[error("all effects and samples together may last {EFFECT_SECONDS} seconds")]
    EffectsTooLong,
}

/// A sample that the text of an effect or a song names cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", quoted(.reference))]
pub(super) struct SampleError {
    reference: String,
    cause: SoundFileError,
}

/// Returns whether a path has an extension, in any letter case.
pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(ending))
}

/// Runs `work`, and returns `None` if it panics.
///
/// The decoders index by numbers in the file, and a stranger's file must not end the game.
fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Opens a file as a tracker module, if it is one.
#[cfg(all_formats)]
fn open_module(bytes: &[u8], path: &Path) -> Result<Option<Sound>, SoundFileError> {
    let Some(module) = tracker::load(bytes, path) else { return Ok(None) };
    Ok(Some(Sound::recorded(module?)))
}

/// A web export has had its modules converted to WAV, so the runtime for browsers does without them.
#[cfg(not(all_formats))]
fn open_module(_bytes: &[u8], _path: &Path) -> Result<Option<Sound>, SoundFileError> {
    Ok(None)
}

/// Names a sound by its content, so that maps with the same song share it wherever the file lies.
fn content_name(bytes: &[u8], points: LoopPoints) -> Name {
    // The name is a part of the game's state, so the way in which the points are formatted must not change.
    let hash = xxh3_64(bytes) ^ xxh3_64(format!("{points:?}").as_bytes());
    Name::new(&format!("#{hash:016x}"))
}

impl Files<'_> {
    /// Returns the sound in a file, and a name that depends only on its content. If it cannot, it logs a warning.
    pub(super) fn sound(&mut self, path: &Path, points: LoopPoints) -> Option<(Sound, Name)> {
        let file = self.log.file(path);
        let claims = self.source.claims();
        let error = match self.read_sound(path, file, points) {
            Ok(named_sound) => return Some(named_sound),
            Err(error) => error,
        };
        self.source.retract_to(claims);
        let place = match &error {
            SoundFileError::Text(mistake) => file.at(mistake.offset),
            _ => file,
        };
        self.log.warn_of_broken_sound(place, format!("the sound cannot be played: {error}"));
        None
    }

    fn read_sound(&mut self, path: &Path, file: Place, points: LoopPoints) -> Result<(Sound, Name), SoundFileError> {
        let bytes = self.source.read(path)?;
        let sound = if has_ending(path, "mml") {
            self.parse_song(file, &decode_text(bytes.to_vec()))?
        } else if has_ending(path, "sfx") {
            self.parse_effect(file, &decode_text(bytes.to_vec()))?
        } else {
            self.open_recording(&bytes, path, points)?
        };
        Ok((sound, content_name(&bytes, points)))
    }

    fn open_recording(&mut self, bytes: &Bytes, path: &Path, points: LoopPoints) -> Result<Sound, SoundFileError> {
        // A game that has recordings is never given this runtime. With no way to the decoders, the linker leaves them out.
        if cfg!(all(target_family = "wasm", feature = "web-lean")) {
            return Err(DecodeError::UnknownFormat.into());
        }
        self.needs_full_runtime = true;
        if let Some(module) = catch_panic(|| open_module(bytes, path)).ok_or(SoundFileError::DecoderPanicked)?? {
            return Ok(module);
        }
        let decoded = catch_panic(|| Decoded::new(bytes.clone(), points, self.rules));
        let decoded = decoded.ok_or(SoundFileError::DecoderPanicked)??;
        let file = self.log.file(path);
        for tag in &decoded.unread_tags {
            let message = format!("the tag {} is not understood, and has no effect", quoted(tag));
            self.log.warn(file, message, "give a number of samples or, under rules 2, a time such as 1:02.5");
        }
        Ok(Sound::recorded(decoded))
    }

    fn parse_song(&mut self, place: Place, text: &str) -> Result<Sound, SoundError> {
        let mut loaded = BTreeMap::new();
        Sound::mml_with(text, &mut |reference| self.sample(place, reference, &mut loaded))
    }

    /// Parses the text of an effect, which is written at `place`, and loads the samples that it names.
    pub(super) fn parse_effect(&mut self, place: Place, text: &str) -> Result<Sound, SoundError> {
        let mut loaded = BTreeMap::new();
        let claims = self.source.claims();
        let effect = Sound::effect_with(text, &mut |reference| self.sample(place, reference, &mut loaded));
        effect.inspect_err(|_| self.source.retract_to(claims))
    }

    /// Returns the sample that a text at `place` names. `loaded` keeps those that the text has named before.
    fn sample(
        &mut self,
        place: Place,
        reference: &str,
        loaded: &mut BTreeMap<String, Sample>,
    ) -> Result<Sample, SampleError> {
        if let Some(sample) = loaded.get(reference) {
            return Ok(sample.clone());
        }
        let sample =
            self.read_sample(place, reference).map_err(|cause| SampleError { reference: reference.into(), cause })?;
        loaded.insert(reference.into(), sample.clone());
        Ok(sample)
    }

    fn read_sample(&mut self, place: Place, reference: &str) -> Result<Sample, SoundFileError> {
        let Some(path) = self.locate(place, "the sample", reference, "the sound goes unplayed") else {
            return Err(SoundFileError::Missing);
        };
        let bytes = self.source.read(&path)?;
        let sound = self.open_recording(&bytes, &path, NO_LOOP_POINTS)?;
        self.count_effect(&sound)?;
        Ok(sound.sample().unwrap_or_default())
    }

    /// Counts an effect or a sample against the limits. Unlike a song, it will be held in memory decoded.
    pub(super) fn count_effect(&mut self, sound: &Sound) -> Result<(), SoundFileError> {
        let seconds = |ticks: u64| ticks.div_ceil(TICKS_PER_SECOND.into());
        if seconds(sound.ticks()) > MAX_EFFECT_SECONDS.into() {
            return Err(SoundFileError::EffectTooLong);
        }
        self.effect_ticks += sound.ticks();
        if seconds(self.effect_ticks) > EFFECT_SECONDS {
            return Err(SoundFileError::EffectsTooLong);
        }
        Ok(())
    }
}

/// Loads an effect (`.sfx`), a song (`.mml`), a WAV, Ogg Vorbis, MP3 or FLAC recording, or a MOD, XM, S3M or IT module.
pub fn load_sound(path: impl AsRef<Path>) -> Result<Sound, LoadError> {
    Ok(load_sound_with_report(path.as_ref())?.0)
}

/// Does the same, and also gives the warnings and the files that were read.
pub fn load_sound_with_report(path: &Path) -> Result<(Sound, Vec<Problem>, Vec<PathBuf>), LoadError> {
    let noted = Noted::new(Arc::new(Disk::HERE));
    let (loaded, mut problems) = logged(Files::new(&noted, RulesVersion::NEWEST), |files| {
        files.log.enter_map(path);
        Ok(files.sound(path, NO_LOOP_POINTS))
    })?;
    if let Some((sound, _)) = loaded {
        return Ok((sound, problems, noted.used().into_keys().collect()));
    }
    // A game can go on without a sound, but here the sound is all that was asked for.
    for problem in &mut problems {
        problem.severity = Severity::Error;
    }
    Err(LoadError { problems })
}
