//! Parses the text of a sound effect into a score.
//!
//! An effect is a preset's name, `name=value` settings, or both. A `+` starts another layer. Each layer is one patch
//! that plays one note, and takes a voice of its own. The presets are written in the same way, in `presets.txt`.

use std::fmt::Display;

use super::error::{Mistake, ParseError};
use super::patch::{Parameter, Patch};
use super::score::{Note, Score, Track};
use super::settings::{PatchKind, Setting, Settings};
use super::{SAMPLE_RATE, Sample, SampleLoader};
use crate::math::suggestion;

const MAX_LAYERS: usize = 4;

/// Returns the name and the text of each preset.
pub(super) fn preset_texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("presets.txt").lines().filter_map(|line| line.split_once(' '))
}

pub(super) fn parse<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Score, ParseError> {
    let layers = parse_layers(text, loader)?;
    Ok(score_of_layers(layers))
}

fn parse_layers<E: Display>(text: &str, loader: SampleLoader<E>) -> Result<Vec<Patch>, ParseError> {
    let mut layers = Vec::new();
    // A setting applies to every layer since the last `+`. A preset may bring several, and so one word changes them all.
    let mut group_start = 0;

    for setting in Settings::new(text, 0) {
        let is_bare_word = setting.value.is_none();
        let is_group_empty = group_start == layers.len();
        if is_bare_word && setting.name == "+" {
            group_start = layers.len();
        } else if is_bare_word && is_group_empty {
            let preset = find_preset(&setting)?;
            layers.extend(parse_layers(preset, loader)?);
        } else {
            if is_group_empty {
                layers.push(Patch::new());
            }
            for layer in &mut layers[group_start..] {
                setting.apply(layer, PatchKind::EffectLayer, loader)?;
            }
        }
        if layers.len() > MAX_LAYERS {
            return Err(Mistake::TooManyLayers { max: MAX_LAYERS }.at(setting.offset));
        }
    }

    if layers.is_empty() {
        return Err(Mistake::EmptyEffect.at(0));
    }
    Ok(layers)
}

/// Returns the text of the preset that a word names.
fn find_preset(word: &Setting) -> Result<&'static str, ParseError> {
    if let Some((_, text)) = preset_texts().find(|(name, _)| name.eq_ignore_ascii_case(word.name)) {
        return Ok(text);
    }
    let hint = suggestion(word.name, preset_texts().map(|(name, _)| name));
    Err(Mistake::UnknownPreset { name: word.name.into(), hint }.at(word.offset))
}

/// Makes an effect that plays a recording once.
pub(super) fn score_of_sample(sample: Sample) -> Score {
    let mut patch = Patch::new();
    patch.use_sample(sample);
    score_of_layers(vec![patch])
}

/// Makes a score with a track of one note for each layer.
fn score_of_layers(patches: Vec<Patch>) -> Score {
    let mut score = Score::default();
    for (index, patch) in patches.iter().enumerate() {
        let start = to_samples(patch.get(Parameter::Delay));
        let key_up = start + to_samples(patch.get(Parameter::Length));
        let end = key_up + to_samples(patch.get(Parameter::Release));
        let pitch = patch.get(Parameter::Pitch);
        let note = Note { start, key_down: start, key_up, pitch, volume: 1.0, pan: 0.0, patch: index };

        score.tracks.push(Track { wave: patch.wave, voice: patch.wave.voices()[0], notes: vec![note] });
        score.length = score.length.max(end);
        score.priority = score.priority.max(patch.get(Parameter::Priority) as u8);
    }
    Score { patches, ..score }
}

/// Converts seconds to the nearest whole number of samples.
fn to_samples(seconds: f32) -> u64 {
    (f64::from(seconds) * f64::from(SAMPLE_RATE) + 0.5) as u64
}
