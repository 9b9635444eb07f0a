//! Turns files into sounds. A sound that cannot be had is a warning: the game goes on without it.

mod decoded;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod tracker;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::log::{Place, quoted};
use super::{LoadError, Problem, Severity, limits, logged};
use crate::apu::{MAX_EFFECT_SECONDS, Sample, Sound};
use crate::files::{Bytes, Disk};
use crate::import::reader::Files;
use crate::math::Name;
use crate::pace::TICKS_PER_SECOND;

/// The start and the end of a recording's loop in seconds, where they are not left to the file.
pub(super) type LoopPoints = [Option<f64>; 2];

pub(crate) fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// The decoders index by numbers in the file, and a stranger's file must not end the game.
fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn recording(bytes: &Bytes, path: &Path, points: LoopPoints) -> Result<Sound, String> {
    let open = || {
        #[cfg(not(target_family = "wasm"))]
        if let Some(module) = tracker::load(bytes, path) {
            return module.map(Sound::recorded);
        }
        #[cfg(target_family = "wasm")]
        let _ = path;
        decoded::Decoded::new(bytes.clone(), points).map(Sound::recorded)
    };
    guarded(open).unwrap_or_else(|| Err("it is damaged".into()))
}

impl Files<'_> {
    /// The sound in a file, and a name that depends only on what it holds. `None` after a warning.
    pub(super) fn sound(&mut self, path: &Path, points: LoopPoints) -> Option<(Sound, Name)> {
        let place = self.log.file(path);
        let made = self.source.read(path).map_err(|error| (place, error.to_string())).and_then(|bytes| {
            let name = Name::new(&format!("#{:016x}", xxh3_64(&bytes) ^ xxh3_64(format!("{points:?}").as_bytes())));
            if !has_ending(path, "mml") && !has_ending(path, "sfx") {
                return recording(&bytes, path, points).map(|sound| (sound, name)).map_err(|cause| (place, cause));
            }
            let text = crate::files::decode_text(bytes.to_vec());
            let mut samples = BTreeMap::new();
            let loader = &mut |reference: &str| self.sample(place, reference, &mut samples);
            let sound = if has_ending(path, "mml") {
                Sound::mml_with(&text, loader)
            } else {
                Sound::effect_with(&text, loader)
            };
            sound.map(|sound| (sound, name)).map_err(|error| (place.at(error.offset), error.message))
        });
        made.map_err(|(place, cause)| {
            self.log.warn_of_broken_sound(place, format!("the sound cannot be played: {cause}"))
        })
        .ok()
    }

    /// The recording that a text at `place` names. `known` keeps those that the text has named before.
    pub(super) fn sample(
        &mut self,
        place: Place,
        reference: &str,
        known: &mut BTreeMap<String, Sample>,
    ) -> Result<Sample, String> {
        if let Some(sample) = known.get(reference) {
            return Ok(sample.clone());
        }
        let fails = |cause: String| format!("{}: {cause}", quoted(reference));
        let path = self
            .locate(place, "the sample", reference, "the sound goes unplayed")
            .ok_or_else(|| fails("it is missing".into()))?;
        let bytes = self.source.read(&path).map_err(|error| fails(error.to_string()))?;
        let sound = recording(&bytes, &path, [None; 2]).map_err(fails)?;
        self.charge_effect(&sound).map_err(fails)?;
        Ok(known.entry(reference.into()).or_insert(sound.sample().unwrap_or_default()).clone())
    }

    /// Counts a sound that is to be held whole against the limits.
    pub(super) fn charge_effect(&mut self, sound: &Sound) -> Result<(), String> {
        let seconds = |ticks: u64| ticks.div_ceil(TICKS_PER_SECOND.into());
        if seconds(sound.ticks()) > MAX_EFFECT_SECONDS.into() {
            return Err(format!("an effect or a sample may last {MAX_EFFECT_SECONDS} seconds"));
        }
        self.effect_ticks += sound.ticks();
        if seconds(self.effect_ticks) > limits::EFFECT_SECONDS {
            return Err(format!("all effects and samples together may last {} seconds", limits::EFFECT_SECONDS));
        }
        Ok(())
    }
}

/// Loads an effect (`.sfx`), a song (`.mml`), a WAV, Ogg Vorbis, MP3 or FLAC recording, or a MOD, XM, S3M or IT module.
pub fn load_sound(path: impl AsRef<Path>) -> Result<Sound, LoadError> {
    let (sound, mut problems) = logged(Files::new(&Disk::HERE, crate::rules::RulesVersion::NEWEST), |files| {
        files.log.enter_map(path.as_ref());
        Ok(files.sound(path.as_ref(), [None; 2]))
    })?;
    problems.iter_mut().for_each(|problem: &mut Problem| problem.severity = Severity::Error);
    sound.map(|(sound, _)| sound).ok_or(LoadError { problems })
}
