//! Carries button changes from the host, where they come at any moment, to the game, which looks once a tick.
//!
//! Simply reading the keys on each tick would miss a tap that starts and ends between two ticks. So the latch counts each
//! button's edges, which are its presses and releases, and plays them back to the game one tick at a time.

use super::{Button, Input};

/// Past this many unseen edges of one button, a press and a release cancel out, so input never trails far behind.
const MAX_EDGES: u8 = 4;

/// Turns button changes, which come at any moment, into one [`Input`] a tick without losing or repeating any.
///
/// Each tick takes one edge of each button. A tap between two ticks is therefore held on exactly one tick, however many
/// ticks its frame runs.
///
/// ```
/// use tilebeam::internal::Latch;
/// use tilebeam::{Button, Input};
///
/// let mut latch = Latch::default();
/// latch.set(Button::A.into());
/// latch.set(Input::NONE);
/// assert_eq!([latch.tick(), latch.tick()], [Button::A.into(), Input::NONE]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Latch {
    /// What the players are really holding.
    real: Input,
    /// What the last tick was told that they hold.
    seen: Input,
    /// For each player and button, this counts the edges that no tick has seen yet.
    pending_edges: [[u8; Button::NAMES.len()]; Input::MAX_PLAYERS],
}

impl Latch {
    /// Tells the latch what is really held now. Call it after every change.
    pub fn set(&mut self, held: Input) {
        for (player, counts) in self.pending_edges.iter_mut().enumerate() {
            for (pending, (_, button)) in counts.iter_mut().zip(Button::NAMES) {
                let is_down = held.player(player).contains(button);
                let was_down = self.real.player(player).contains(button);
                if is_down == was_down {
                    continue;
                }
                // Each edge toggles the button, so one edge fewer ends in the same state as one more would.
                if *pending < MAX_EDGES {
                    *pending += 1;
                } else {
                    *pending -= 1;
                }
            }
        }
        self.real = held;
    }

    /// Returns the input for the next tick, which uses up one pending edge of each button that has any.
    pub fn tick(&mut self) -> Input {
        for (player, counts) in self.pending_edges.iter_mut().enumerate() {
            let mut buttons = self.seen.player(player);
            for (pending, (_, button)) in counts.iter_mut().zip(Button::NAMES) {
                if *pending > 0 {
                    *pending -= 1;
                    buttons = buttons.with(button, !buttons.contains(button));
                }
            }
            self.seen = self.seen.with(player, buttons);
        }
        self.seen
    }

    /// Forgets the taps that no tick has seen, as after a pause.
    pub fn discard_pending(&mut self) {
        self.seen = self.real;
        self.pending_edges = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    fn held(latch: &mut Latch, ticks: usize) -> Vec<bool> {
        (0..ticks).map(|_| latch.tick().player(1).contains(Button::B)).collect()
    }

    fn set(latch: &mut Latch, down: bool) {
        latch.set(if down { Input::NONE.with(1, Button::B) } else { Input::NONE });
    }

    #[test]
    fn letting_go_for_less_than_a_tick_is_a_new_press() {
        let mut latch = Latch::default();
        set(&mut latch, true);
        assert_eq!(held(&mut latch, 2), [true, true]);
        set(&mut latch, false);
        set(&mut latch, true);
        assert_eq!(held(&mut latch, 3), [false, true, true]);
    }

    #[test]
    fn however_wild_the_mashing_the_latch_ends_on_what_is_held() {
        let mut rng = Rng::new(3);
        let mut latch = Latch::default();
        for _ in 0..500 {
            let changes: Vec<_> = (0..rng.range(1..=12)).map(|_| rng.one_in(2)).collect();
            for &down in &changes {
                set(&mut latch, down);
            }
            assert_eq!(held(&mut latch, MAX_EDGES.into()).last(), changes.last());
        }
    }
}
