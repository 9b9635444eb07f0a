//! The engine's random numbers.
//!
//! The generator's whole state is one integer, which is saved with the rest of a game's state. A replay or a restored
//! snapshot therefore draws the same numbers again.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Seeded random numbers, by the SplitMix64 algorithm. The sequence for a seed never changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rng(u64);

impl Rng {
    /// The state goes up by this on each draw. It is 2^64 divided by the golden ratio, as in the published algorithm.
    const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;

    /// Starts the sequence of `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Returns the next 64 random bits.
    pub const fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(Self::INCREMENT);
        // The state is only a counter. These shifts and multipliers, which are SplitMix64's, scramble it.
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Returns a number within `range`, or the range's start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<i32>) -> i32 {
        let low = i64::from(*range.start());
        let high = i64::from(*range.end());
        let choices = (high - low + 1).max(1) as u64;
        let choice = self.next_u64() % choices;
        (low + choice as i64) as i32
    }

    /// Returns true once in `n` times, on average.
    pub fn one_in(&mut self, n: u32) -> bool {
        self.next_u64().is_multiple_of(n.max(1).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_gives_the_published_splitmix64_values() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.next_u64(), rng.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_range_reaches_both_ends_and_no_further() {
        let mut rng = Rng::new(7);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.range(-2..=1)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1]);
    }
}
