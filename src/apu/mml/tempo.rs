//! Musical time. The interpreter counts time in exact fractions of a whole note, so that the tracks of a song cannot
//! drift apart through rounding. A [`TempoMap`] then converts those times to samples.

use super::cursor::require_in_range;
use crate::apu::SAMPLE_RATE;
use crate::apu::error::ParseError;
use crate::math::sort_by_key;

/// The number of units of musical time in a whole note. Every usual length and tuplet divides it.
pub(super) const WHOLE_NOTE: u64 = 403_200;
/// The beats in a minute of a song that does not give its tempo.
pub(super) const DEFAULT_TEMPO: u64 = 120;
/// A whole note is four beats, so it would last this long at one beat a minute.
const WHOLE_NOTE_SECONDS: u128 = 4 * 60;

/// Checks a number of beats a minute that was written at `offset`.
pub(super) fn require_tempo(number: Option<i64>, offset: usize) -> Result<u64, ParseError> {
    let beats_per_minute = require_in_range(number, 20..=600, "the tempo", offset)?;
    Ok(beats_per_minute.unsigned_abs())
}

/// A tempo, and the musical time from which it holds.
pub(super) struct TempoChange {
    pub time: u64,
    pub beats_per_minute: u64,
}

impl TempoChange {
    /// Returns how many samples pass at this tempo between the change and a later musical time.
    fn samples_until(&self, time: u64) -> u64 {
        let units = u128::from(time - self.time);
        let divisor = u128::from(WHOLE_NOTE * self.beats_per_minute);
        (units * WHOLE_NOTE_SECONDS * u128::from(SAMPLE_RATE) / divisor) as u64
    }
}

/// Converts musical time to samples, across all the changes of tempo in a song.
pub(super) struct TempoMap {
    /// The changes, in order of time.
    changes: Vec<TempoChange>,
    /// The sample at which each change happens.
    start_samples: Vec<u64>,
}

impl TempoMap {
    /// Makes a map from changes in any order, of which the first is at time 0. Of two at one time, the later one holds.
    pub(super) fn new(mut changes: Vec<TempoChange>) -> Self {
        sort_by_key(&mut changes, |change| change.time);
        let mut start_samples = vec![0];
        let mut elapsed = 0;
        for pair in changes.windows(2) {
            elapsed += pair[0].samples_until(pair[1].time);
            start_samples.push(elapsed);
        }
        Self { changes, start_samples }
    }

    /// Returns the number of samples from the start of the song to a musical time.
    pub(super) fn samples_at(&self, time: u64) -> u64 {
        let current = self.changes.partition_point(|change| change.time <= time) - 1;
        self.start_samples[current] + self.changes[current].samples_until(time)
    }
}
