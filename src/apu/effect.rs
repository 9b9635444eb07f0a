//! Effects: a preset's name, settings, or both. `+` starts another layer, which takes a voice of its own.

use super::patch::{Dial, Patch, Sample, SampleLoader, samples, settings};
use super::score::{Note, Score, Track};
use super::{Fault, Sound};
use crate::math::{quoted, suggestion};

const MAX_LAYERS: usize = 4;

fn preset_texts() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    include_str!("presets.txt").lines().filter_map(|line| line.split_once(' '))
}

/// The stock effects, named after the events that play them.
pub(crate) fn presets() -> impl Iterator<Item = (&'static str, Sound)> {
    preset_texts().filter_map(|(name, text)| Some((name, Sound::effect(text).ok()?)))
}

pub(super) fn parse(text: &str, loader: SampleLoader) -> Result<Score, Fault> {
    Ok(of_layers(layers(text, loader)?))
}

fn layers(text: &str, loader: SampleLoader) -> Result<Vec<Patch>, Fault> {
    // Settings reach every layer of a preset, so that one word changes the whole of it.
    let (mut layers, mut open) = (Vec::new(), 0);
    for setting in settings(text, 0) {
        let preset = preset_texts().find(|(name, _)| name.eq_ignore_ascii_case(setting.name));
        match (setting.value, preset) {
            (None, _) if setting.name == "+" => open = layers.len(),
            (None, Some((_, text))) if open == layers.len() => layers.extend(self::layers(text, loader)?),
            (None, None) if open == layers.len() => {
                let cure = suggestion(setting.name, preset_texts().map(|(name, _)| name));
                return Err(Fault(setting.at, format!("{} is no preset; {cure}", quoted(setting.name))));
            }
            _ => {
                if open == layers.len() {
                    layers.push(Patch::new());
                }
                layers[open..].iter_mut().try_for_each(|layer| layer.set(&setting, true, loader))?;
            }
        }
        if layers.len() > MAX_LAYERS {
            return Err(Fault(setting.at, format!("an effect may have {MAX_LAYERS} layers")));
        }
    }
    if layers.is_empty() {
        return Err(Fault(
            0,
            "there is no effect here; write a preset such as `coin`, or settings such as `pitch=c5`".into(),
        ));
    }
    Ok(layers)
}

pub(super) fn of_sample(sample: Sample) -> Score {
    let mut patch = Patch::new();
    patch.use_sample(sample);
    of_layers(vec![patch])
}

fn of_layers(patches: Vec<Patch>) -> Score {
    let mut score = Score::default();
    for (index, patch) in patches.iter().enumerate() {
        let start = samples(patch.get(Dial::Delay));
        let lifted = start + samples(patch.get(Dial::Length));
        let note =
            Note { start, struck: start, lifted, pitch: patch.get(Dial::Pitch), volume: 1.0, pan: 0.0, patch: index };
        let voice = super::sequencer::voices(patch.wave)[0];
        score.tracks.push(Track { wave: patch.wave, voice, notes: vec![note] });
        score.length = score.length.max(lifted + samples(patch.get(Dial::Release)));
        score.priority = score.priority.max(patch.get(Dial::Priority) as u8);
    }
    Score { patches, ..score }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_preset_is_well_formed() {
        assert_eq!(super::presets().count(), include_str!("presets.txt").lines().count());
    }
}
