//! The sequencer is the part of sound that is game state. It records which song and effects are playing and how far each
//! has got, and it decides which effect gets which voice. It makes no samples: that is left to the mixer.

use serde::{Deserialize, Serialize};

use super::wave::{VOICES, Wave};
use super::{Bank, TICK_SAMPLES};
use crate::math::Name;

/// The number of ticks for which one song fades out before the next starts.
pub(super) const FADE_TICKS: u8 = 30;

/// One track of an effect, playing on a voice that it has borrowed from the song.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct EffectTrack {
    pub effect: Name,
    /// The index of the track in the effect's score.
    pub track: usize,
    /// How many ticks it has played for.
    pub ticks: u32,
    /// How many ticks the whole effect lasts.
    length: u32,
    priority: u8,
}

/// What is playing, and how far it has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sequencer {
    /// The song that is playing. The empty name means silence.
    pub(super) song: Name,
    pub(super) song_ticks: u32,
    /// The song that the game last asked for. While it differs from `song`, that one fades out.
    wanted: Name,
    /// How far the song has faded, out of [`FADE_TICKS`].
    pub(super) faded: u8,
    /// For each voice, the effect that has borrowed it, if any has.
    #[serde(rename = "loans")]
    pub(super) effect_tracks: [Option<EffectTrack>; VOICES],
}

impl Sequencer {
    pub(crate) fn song(&self) -> Name {
        self.song
    }

    pub(crate) fn wanted_song(&self) -> Name {
        self.wanted
    }

    /// Starts a tick: moves every sound on, and frees the voices of the effects that have ended.
    pub(crate) fn advance(&mut self) {
        self.song_ticks = self.song_ticks.wrapping_add(1);
        if self.song == self.wanted {
            self.faded = self.faded.saturating_sub(1);
        } else {
            self.faded = self.faded.saturating_add(1);
        }
        if self.faded > FADE_TICKS {
            self.start_wanted_song();
        }

        for voice in &mut self.effect_tracks {
            let Some(playing) = voice else { continue };
            playing.ticks = playing.ticks.saturating_add(1);
            if playing.ticks >= playing.length {
                *voice = None;
            }
        }
    }

    /// Asks for a song. It starts at once if none is playing, and otherwise when the current one has faded out.
    pub(crate) fn music(&mut self, song: Name) {
        self.wanted = song;
        if self.song.is_empty() {
            self.start_wanted_song();
        }
    }

    fn start_wanted_song(&mut self) {
        self.song = self.wanted;
        self.song_ticks = 0;
        self.faded = 0;
    }

    /// Starts an effect, or starts it again if it is playing. A track that finds no voice is left out.
    pub(crate) fn effect(&mut self, bank: &Bank, effect: Name) {
        let Some(score) = bank.find_effect(effect) else { return };
        if score.length == 0 {
            return;
        }
        self.stop_effect(effect);

        let length = score.length.div_ceil(TICK_SAMPLES as u64) as u32;
        let priority = score.priority;
        for (index, track) in score.tracks.iter().enumerate() {
            if let Some(voice) = self.choose_voice(track.wave, effect, priority) {
                self.effect_tracks[voice] = Some(EffectTrack { effect, track: index, ticks: 0, length, priority });
            }
        }
    }

    fn stop_effect(&mut self, effect: Name) {
        for voice in &mut self.effect_tracks {
            if voice.is_some_and(|playing| playing.effect == effect) {
                *voice = None;
            }
        }
    }

    /// Chooses a free voice, or else steals the one with the lowest priority unless that is above `priority`. An effect
    /// never steals from its own tracks.
    fn choose_voice(&self, wave: Wave, effect: Name, priority: u8) -> Option<usize> {
        let is_available = |&voice: &usize| match self.effect_tracks[voice] {
            Some(playing) => playing.priority <= priority && playing.effect != effect,
            None => true,
        };
        // `None` sorts before every `Some`, so a free voice is preferred to any that is in use.
        let current_priority = |&voice: &usize| self.effect_tracks[voice].map(|playing| playing.priority);
        wave.voices().iter().copied().filter(is_available).min_by_key(current_priority)
    }
}
