use serde::{Deserialize, Serialize};

use super::patch::Wave;
use super::{Bank, TICK_SAMPLES};
use crate::math::Name;

pub(super) const VOICES: usize = 8;
/// For how long one song fades before the next starts.
pub(super) const FADE_TICKS: u8 = 30;

/// The voices that play a wave, in the order that effects take them: a song's tune is on the first pulse.
pub(super) fn voices(wave: Wave) -> &'static [usize] {
    match wave {
        Wave::Pulse => &[1, 0],
        Wave::Triangle => &[2],
        Wave::Noise => &[3],
        Wave::Sample => &[7, 6, 5, 4],
    }
}

/// One track of an effect, on the voice that it has borrowed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Loan {
    pub effect: Name,
    pub track: usize,
    pub ticks: u32,
    length: u32,
    priority: u8,
}

/// What is playing, and how far it has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sequencer {
    /// The empty name is silence.
    pub(super) song: Name,
    pub(super) song_ticks: u32,
    wanted: Name,
    /// How far the song has faded, out of [`FADE_TICKS`].
    pub(super) faded: u8,
    pub(super) loans: [Option<Loan>; VOICES],
}

impl Sequencer {
    /// Starts a tick.
    pub(crate) fn advance(&mut self) {
        self.song_ticks = self.song_ticks.wrapping_add(1);
        self.faded = if self.song == self.wanted { self.faded.saturating_sub(1) } else { self.faded.saturating_add(1) };
        if self.faded > FADE_TICKS {
            (self.song, self.song_ticks, self.faded) = (self.wanted, 0, 0);
        }
        for loan in &mut self.loans {
            loan.take_if(|loan| {
                loan.ticks = loan.ticks.saturating_add(1);
                loan.ticks >= loan.length
            });
        }
    }

    pub(crate) fn music(&mut self, song: Name) {
        self.wanted = song;
        if self.song.is_empty() {
            (self.song, self.song_ticks, self.faded) = (song, 0, 0);
        }
    }

    /// Each track takes a free voice, or else the one with the least priority, unless that is above its own.
    pub(crate) fn effect(&mut self, bank: &Bank, effect: Name) {
        let Some(score) = bank.effects.get(&effect).filter(|score| score.length > 0) else { return };
        self.loans.iter_mut().for_each(|loan| _ = loan.take_if(|loan| loan.effect == effect));
        let (length, priority) = (score.length.div_ceil(TICK_SAMPLES as u64) as u32, score.priority);
        for (track, wave) in score.tracks.iter().map(|track| track.wave).enumerate() {
            let yields = |voice: &usize| {
                self.loans[*voice].is_none_or(|loan| loan.priority <= priority && loan.effect != effect)
            };
            let cheapest = voices(wave)
                .iter()
                .copied()
                .filter(yields)
                .min_by_key(|&voice| self.loans[voice].map(|loan| loan.priority));
            if let Some(voice) = cheapest {
                self.loans[voice] = Some(Loan { effect, track, ticks: 0, length, priority });
            }
        }
    }
}
