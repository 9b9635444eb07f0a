//! The order in which the search takes its states.
//!
//! The search goes in rounds, and the hero lands or leaps once more in each, so routes have few leaps. Within a round,
//! the states that can do the most come first, and of equals the oldest. There are only some hundred different motions,
//! so a list for each is much quicker than one heap of all the states.

use std::collections::BTreeMap;

use super::flight::Lift;

/// What the hero is doing. A motion that can do more is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Motion {
    Flying {
        has_air_jump: bool,
        lift: Lift,
    },
    /// He stands on something, or holds on to it.
    #[default]
    Resting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub motion: Motion,
    /// Its index in the survey's visits.
    pub visit: u32,
}

/// The visits that wait in one round, by their motion.
type Round = BTreeMap<Motion, Vec<u32>>;

#[derive(Default)]
pub(super) struct Queue {
    /// The list that is being worked through, and the motion that its visits share.
    visits: std::vec::IntoIter<u32>,
    motion: Motion,
    this_round: Round,
    next_round: Round,
}

impl Queue {
    /// Adds a state. If it can do more than the motion that it follows `from`, it waits for the next round.
    pub(super) fn push(&mut self, state: State, from: Motion) {
        let round = if state.motion > from { &mut self.next_round } else { &mut self.this_round };
        round.entry(state.motion).or_default().push(state.visit);
    }

    pub(super) fn pop(&mut self) -> Option<State> {
        if self.visits.len() == 0 {
            if self.this_round.is_empty() {
                std::mem::swap(&mut self.this_round, &mut self.next_round);
            }
            let (motion, visits) = self.this_round.pop_last()?;
            self.motion = motion;
            self.visits = visits.into_iter();
        }
        Some(State { motion: self.motion, visit: self.visits.next()? })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.visits.len() == 0 && self.this_round.is_empty() && self.next_round.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_lift_comes_first_then_the_oldest_and_a_landing_waits_for_the_next_round() {
        let flying = |lift| Motion::Flying { has_air_jump: false, lift };
        let mut queue = Queue::default();
        for (visit, motion) in (0..).zip([Motion::Resting, flying(-4), flying(8), flying(8)]) {
            queue.push(State { motion, visit }, flying(12));
        }
        let order: Vec<u32> = std::iter::from_fn(|| queue.pop()).map(|state| state.visit).collect();
        assert_eq!(order, [2, 3, 1, 0]);
        assert!(queue.is_empty());
    }
}
