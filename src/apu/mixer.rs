use super::patch::Wave;
use super::sequencer::{FADE_TICKS, VOICES};
use super::voice::{BLOCK, Seam, Voice};
use super::waves::Waves;
use super::{Bank, Frame, Resampled, Sequencer, Source, TICK_SAMPLES};
use crate::math::Name;

const WAVES: [Wave; VOICES] = {
    use Wave::{Noise, Pulse, Sample, Triangle};
    [Pulse, Pulse, Triangle, Noise, Sample, Sample, Sample, Sample]
};
/// Recorded music is turned down by this much, to leave room for effects.
const RECORDED_LEVEL: f32 = 0.6;
const CEILING: f32 = 0.97;
/// How much of its range the limiter recovers in a tick.
const RECOVERY: f32 = 0.02;

/// Makes the samples of the tick that a [`Sequencer`] is at.
pub(crate) struct Mixer {
    waves: Waves,
    voices: [Voice; VOICES],
    /// The recorded song, and the tick that it is ready to play.
    stream: Option<(Name, u32, Resampled)>,
    stream_gain: f32,
    seam: Seam,
    limit: f32,
    out: [[i16; 2]; TICK_SAMPLES],
}

impl Mixer {
    pub(crate) fn new() -> Self {
        let (waves, voices, seam) = (Waves::new(), Default::default(), Seam::default());
        Self { waves, voices, stream: None, stream_gain: 0.0, seam, limit: 1.0, out: [[0; 2]; TICK_SAMPLES] }
    }

    /// The volumes of music and effects are from 0 to 1.
    pub(crate) fn tick(
        &mut self,
        bank: &Bank,
        now: &Sequencer,
        [music, effects]: [f32; 2],
    ) -> &[[i16; 2]; TICK_SAMPLES] {
        let music = music * (1.0 - f32::from(now.faded.min(FADE_TICKS)) / f32::from(FADE_TICKS));
        let song = bank.songs.get(&now.song).map(|song| &song.0);
        let mut mix = self.recorded(song, now, music * RECORDED_LEVEL);
        for (index, voice) in self.voices.iter_mut().enumerate() {
            // Effects that cannot be heard do not take the music's voices.
            let loan = now.loans[index].filter(|_| effects > 0.0).and_then(|loan| {
                let score = bank.effects.get(&loan.effect)?;
                Some((score, score.tracks.get(loan.track)?, loan.ticks, effects, false))
            });
            let part = loan.or_else(|| {
                let Source::Chip(score) = song? else { return None };
                Some((score, score.tracks.iter().find(|track| track.voice == index)?, now.song_ticks, music, true))
            });
            for (block, offset) in mix.as_chunks_mut().0.iter_mut().zip((0..).step_by(BLOCK)) {
                let moment = part.and_then(|(score, track, ticks, _, looping)| {
                    score.at(track, u64::from(ticks) * TICK_SAMPLES as u64 + offset, looping)
                });
                voice.play(&self.waves, WAVES[index], moment, part.map_or(0.0, |part| part.3), block);
            }
        }
        self.limit(&mix);
        &self.out
    }

    fn recorded(&mut self, song: Option<&Source>, now: &Sequencer, gain: f32) -> [Frame; TICK_SAMPLES] {
        let follows = self.stream.as_ref().is_some_and(|(song, tick, _)| (*song, *tick) == (now.song, now.song_ticks));
        if !follows {
            let start = u64::from(now.song_ticks) * TICK_SAMPLES as u64;
            self.stream = match song {
                Some(Source::Recorded(recording)) => {
                    Some((now.song, now.song_ticks, Resampled::new(&**recording, start)))
                }
                _ => None,
            };
            self.stream_gain = gain;
            self.seam.open();
        }
        let from = std::mem::replace(&mut self.stream_gain, gain);
        self.stream.iter_mut().for_each(|(_, tick, _)| *tick = tick.wrapping_add(1));
        std::array::from_fn(|index| {
            let frame = self.stream.as_mut().and_then(|(.., frames)| frames.next()).unwrap_or_default();
            self.seam.join(frame.map(|value| value * (from + (gain - from) * index as f32 / TICK_SAMPLES as f32)))
        })
    }

    /// Turns the whole mix down ahead of any peak that would clip, and slowly back up.
    fn limit(&mut self, mix: &[Frame; TICK_SAMPLES]) {
        let allowed = |frame: &Frame| CEILING / frame[0].abs().max(frame[1].abs()).max(CEILING);
        let wanted = mix.iter().map(allowed).fold(self.limit + RECOVERY, f32::min);
        let change = (wanted - self.limit) / if wanted < self.limit { BLOCK } else { TICK_SAMPLES } as f32;
        for (out, frame) in self.out.iter_mut().zip(mix) {
            self.limit = (self.limit + change).max(wanted.min(self.limit)).min(allowed(frame));
            *out = frame.map(|value| (value * self.limit * 32_767.0) as i16);
        }
    }
}
