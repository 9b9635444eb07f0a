//! The mixer makes the samples of one tick. It reads from the sequencer what should be heard, adds the chip's voices on
//! top of any recorded song, and limits the sum so that it cannot clip.
//!
//! Nothing here is game state. The sequencer may jump to any time, as it does in a rewind, and the mixer follows it.

use super::resample::Resampled;
use super::score::{Moment, Playback, Score, Track};
use super::sequencer::{EffectTrack, FADE_TICKS};
use super::sound::Source;
use super::voice::{BLOCK, Declicker, Voice};
use super::wave::{VOICE_WAVES, VOICES};
use super::wavetable::Wavetables;
use super::{Bank, Frame, SILENCE, Sequencer, TICK_SAMPLES};
use crate::math::Name;

/// Recorded music is turned down to this level, to leave room for effects.
const RECORDED_LEVEL: f32 = 0.6;
/// The limiter keeps every sample at or below this level.
const CEILING: f32 = 0.97;
/// How much of its range the limiter recovers in a tick.
const RECOVERY: f32 = 0.02;
/// The 16-bit value of a sample at level 1.
const FULL_SCALE: f32 = i16::MAX as f32;

/// A recorded song that is being decoded.
struct Stream {
    song: Name,
    /// The tick of the song that `frames` is ready to play.
    next_tick: u32,
    frames: Resampled,
}

/// What one voice is to play during a tick: a track of an effect or of the song.
#[derive(Clone, Copy)]
struct Part<'a> {
    score: &'a Score,
    track: &'a Track,
    /// How many ticks of the score have been played.
    ticks: u32,
    volume: f32,
    playback: Playback,
}

impl<'a> Part<'a> {
    /// Returns the part of the effect that has borrowed a voice, if one has.
    fn of_effect(bank: &'a Bank, playing: Option<EffectTrack>, volume: f32) -> Option<Self> {
        let playing = playing?;
        let score = bank.find_effect(playing.effect)?;
        let track = score.tracks.get(playing.track)?;
        Some(Self { score, track, ticks: playing.ticks, volume, playback: Playback::Once })
    }

    /// Returns the song's part for a voice, if it is a chip song and has one.
    fn of_song(song: Option<&'a Source>, voice: usize, ticks: u32, volume: f32) -> Option<Self> {
        let Source::Chip(score) = song? else { return None };
        let track = score.tracks.iter().find(|track| track.voice == voice)?;
        Some(Self { score, track, ticks, volume, playback: Playback::Looping })
    }

    /// Returns the note that sounds `offset` samples into the tick.
    fn moment_at(&self, offset: u64) -> Option<Moment<'a>> {
        let time = u64::from(self.ticks) * TICK_SAMPLES as u64 + offset;
        self.score.moment_at(self.track, time, self.playback)
    }
}

/// Makes the samples of the tick that a [`Sequencer`] is at.
pub(crate) struct Mixer {
    wavetables: Wavetables,
    voices: [Voice; VOICES],
    stream: Option<Stream>,
    /// The gain that the recorded song had at the end of the last tick.
    stream_gain: f32,
    stream_declicker: Declicker,
    /// The gain that the limiter applies to the whole mix. It is 1 unless the mix has lately been too loud.
    limiter_gain: f32,
    output: [[i16; 2]; TICK_SAMPLES],
}

impl Mixer {
    pub(crate) fn new() -> Self {
        Self {
            wavetables: Wavetables::new(),
            voices: Default::default(),
            stream: None,
            stream_gain: 0.0,
            stream_declicker: Declicker::default(),
            limiter_gain: 1.0,
            output: [[0; 2]; TICK_SAMPLES],
        }
    }

    /// Mixes one tick. The volumes of the music and of the effects are each from 0 to 1.
    pub(crate) fn tick(
        &mut self,
        bank: &Bank,
        sequencer: &Sequencer,
        [music_volume, effects_volume]: [f32; 2],
    ) -> &[[i16; 2]; TICK_SAMPLES] {
        let faded = f32::from(sequencer.faded.min(FADE_TICKS)) / f32::from(FADE_TICKS);
        let music_volume = music_volume * (1.0 - faded);
        let song = bank.find_song(sequencer.song);
        let mut mix = self.play_recorded_song(song, sequencer, music_volume * RECORDED_LEVEL);

        for (index, voice) in self.voices.iter_mut().enumerate() {
            // Effects that cannot be heard do not take the music's voices.
            let effect = if effects_volume > 0.0 { sequencer.effect_tracks[index] } else { None };
            let part = Part::of_effect(bank, effect, effects_volume)
                .or_else(|| Part::of_song(song, index, sequencer.song_ticks, music_volume));
            let volume = part.map_or(0.0, |part| part.volume);

            // A voice with no part is played too, so that its last note can die away.
            let (blocks, _) = mix.as_chunks_mut();
            for (block, offset) in blocks.iter_mut().zip((0..).step_by(BLOCK)) {
                let moment = part.and_then(|part| part.moment_at(offset));
                voice.play(&self.wavetables, VOICE_WAVES[index], moment, volume, block);
            }
        }

        self.limit_into_output(&mix);
        &self.output
    }

    /// Returns a tick of the song if it is a recording, and silence otherwise. The gain slides from its last value to
    /// `gain` over the tick, since a sudden change would click.
    fn play_recorded_song(&mut self, song: Option<&Source>, sequencer: &Sequencer, gain: f32) -> [Frame; TICK_SAMPLES] {
        if !self.is_stream_in_step(sequencer) {
            self.stream = Self::open_stream(song, sequencer);
            self.stream_gain = gain;
            self.stream_declicker.mark_break();
        }
        let start_gain = std::mem::replace(&mut self.stream_gain, gain);
        if let Some(stream) = &mut self.stream {
            stream.next_tick = stream.next_tick.wrapping_add(1);
        }

        std::array::from_fn(|index| {
            let frame = match &mut self.stream {
                Some(stream) => stream.frames.next().unwrap_or(SILENCE),
                None => SILENCE,
            };
            let frame_gain = start_gain + (gain - start_gain) * index as f32 / TICK_SAMPLES as f32;
            self.stream_declicker.smooth(frame.map(|value| value * frame_gain))
        })
    }

    /// Says whether the next frames of the stream are the ones that the sequencer wants.
    fn is_stream_in_step(&self, sequencer: &Sequencer) -> bool {
        let Some(stream) = &self.stream else { return false };
        stream.song == sequencer.song && stream.next_tick == sequencer.song_ticks
    }

    /// Starts decoding the song from the sequencer's place in it, if it is a recording.
    fn open_stream(song: Option<&Source>, sequencer: &Sequencer) -> Option<Stream> {
        let Source::Recorded(recording) = song? else { return None };
        let start = u64::from(sequencer.song_ticks) * TICK_SAMPLES as u64;
        let frames = Resampled::new(recording.as_ref(), start);
        Some(Stream { song: sequencer.song, next_tick: sequencer.song_ticks, frames })
    }

    /// Converts the mix to 16 bits through a limiter. It looks over the whole tick, turns the gain down quickly ahead of
    /// any peak that would clip, and turns it back up slowly.
    fn limit_into_output(&mut self, mix: &[Frame; TICK_SAMPLES]) {
        let target = mix.iter().map(highest_safe_gain).fold(self.limiter_gain + RECOVERY, f32::min);
        let ramp_samples = if target < self.limiter_gain { BLOCK } else { TICK_SAMPLES };
        let change = (target - self.limiter_gain) / ramp_samples as f32;

        for (output, frame) in self.output.iter_mut().zip(mix) {
            // A falling gain stops at the target, but a peak that comes before the ramp is over must still be caught.
            let floor = target.min(self.limiter_gain);
            let ramped = (self.limiter_gain + change).max(floor);
            self.limiter_gain = ramped.min(highest_safe_gain(frame));
            *output = frame.map(|value| (value * self.limiter_gain * FULL_SCALE) as i16);
        }
    }
}

/// Returns the highest gain, up to 1, that keeps a frame within the [`CEILING`].
#[inline]
fn highest_safe_gain(frame: &Frame) -> f32 {
    let peak = frame[0].abs().max(frame[1].abs());
    CEILING / peak.max(CEILING)
}
