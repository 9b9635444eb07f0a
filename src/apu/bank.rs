//! The sound bank is the part of a ROM that holds its effects and songs. The sequencer stores only their names, and it
//! and the mixer look them up here.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::effect;
use super::score::Score;
use super::sound::{Sound, Source};
use crate::math::Name;

/// A cartridge's sounds, by name.
#[derive(Clone, Default)]
pub(crate) struct Bank {
    effects: BTreeMap<Name, Arc<Score>>,
    songs: BTreeMap<Name, Sound>,
}

impl Bank {
    /// Adds an effect. Effects always play on the chip's voices, so a recording is decoded here and becomes one note.
    pub(crate) fn add_effect(&mut self, name: Name, sound: &Sound) {
        let score = match sound.source() {
            Source::Chip(score) => score.clone(),
            Source::Recorded(_) => {
                let sample = sound.sample().unwrap_or_default();
                Arc::new(effect::score_of_sample(sample))
            }
        };
        self.effects.insert(name, score);
    }

    pub(crate) fn add_song(&mut self, name: Name, sound: &Sound) {
        self.songs.insert(name, sound.clone());
    }

    /// Returns the names of the effects, in sorted order.
    pub(crate) fn effects(&self) -> impl Iterator<Item = &Name> + Clone {
        self.effects.keys()
    }

    /// Returns the names of the songs, in sorted order.
    pub(crate) fn songs(&self) -> impl Iterator<Item = &Name> + Clone {
        self.songs.keys()
    }

    pub(crate) fn has_song(&self, name: Name) -> bool {
        self.songs.contains_key(&name)
    }

    pub(super) fn find_effect(&self, name: Name) -> Option<&Score> {
        self.effects.get(&name).map(Arc::as_ref)
    }

    pub(super) fn find_song(&self, name: Name) -> Option<&Source> {
        self.songs.get(&name).map(Sound::source)
    }
}
