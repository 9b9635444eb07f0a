//! A list with one value for each tick, which reaches another computer whole over a link that loses packets.
//!
//! Each packet repeats everything that the other side has not yet said that it has. So a lost packet is made up for by
//! the next, and nothing ever has to be asked for again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// The values of the ticks from `start` up to [`end`](Self::end).
#[derive(Clone, Default)]
pub(super) struct Stream<T> {
    start: u64,
    values: VecDeque<T>,
}

/// A part of a stream as it is sent: its first tick, and then each value with the number of ticks that it lasts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Slice<T>(pub u64, pub Vec<(u8, T)>);

impl<T: Copy> Slice<T> {
    /// Lists each of its ticks with its value.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (u64, T)> {
        let values = self.1.iter().flat_map(|&(count, value)| std::iter::repeat_n(value, count.into()));
        (self.0..u64::MAX).zip(values)
    }
}

impl<T: Copy + PartialEq> Stream<T> {
    pub(super) fn starting_at(start: u64) -> Self {
        Self { start, values: VecDeque::new() }
    }

    /// The earliest tick that it still has.
    pub(super) fn start(&self) -> u64 {
        self.start
    }

    /// The first tick that it has no value for yet.
    pub(super) fn end(&self) -> u64 {
        self.start + self.values.len() as u64
    }

    pub(super) fn get(&self, tick: u64) -> Option<T> {
        let index = usize::try_from(tick.checked_sub(self.start)?).ok()?;
        self.values.get(index).copied()
    }

    pub(super) fn push(&mut self, value: T) {
        self.values.push_back(value);
    }

    /// Repeats a value until the stream reaches `end`.
    pub(super) fn fill(&mut self, end: u64, value: T) {
        while self.end() < end {
            self.push(value);
        }
    }

    pub(super) fn forget_before(&mut self, tick: u64) {
        while self.start < tick && self.values.pop_front().is_some() {
            self.start += 1;
        }
    }

    pub(super) fn forget_from(&mut self, tick: u64) {
        self.values.truncate(tick.saturating_sub(self.start) as usize);
    }

    /// Returns the values from a tick on, as many as fit in `room` if each run takes what `size` says.
    pub(super) fn slice(&self, from: u64, mut room: usize, size: impl Fn(T) -> usize) -> Slice<T> {
        let from = from.clamp(self.start, self.end());
        let mut runs: Vec<(u8, T)> = Vec::new();
        for &value in self.values.range((from - self.start) as usize..) {
            match runs.last_mut() {
                Some((count, last)) if *last == value && *count < u8::MAX => *count += 1,
                _ if size(value) > room => break,
                _ => {
                    room -= size(value);
                    runs.push((1, value));
                }
            }
        }
        Slice(from, runs)
    }

    /// Adds whatever follows on from its end in a slice, up to the tick `limit`, after passing it through `correct`.
    pub(super) fn extend(&mut self, slice: &Slice<T>, limit: u64, correct: impl Fn(T) -> T) {
        for (tick, value) in slice.ticks() {
            if tick == self.end() && tick < limit {
                self.push(correct(value));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_gaps_and_what_is_too_far_ahead_add_nothing() {
        let mut sent = Stream::starting_at(10);
        for value in [7, 7, 7, 8, 9, 9] {
            sent.push(value);
        }
        assert_eq!(sent.slice(11, 2, |_| 1), Slice(11, vec![(2, 7), (1, 8)]));

        let mut received = Stream::starting_at(10);
        for (from, room, limit, end) in [(12, 9, 99, 10), (10, 1, 99, 13), (10, 1, 99, 13), (11, 9, 15, 15)] {
            received.extend(&sent.slice(from, room, |_| 1), limit, |value| value);
            assert_eq!(received.end(), end);
        }
        assert_eq!(Vec::from(received.values), [7, 7, 7, 8, 9]);
    }
}
