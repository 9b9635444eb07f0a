//! A simulated display, and four ways to hand it pictures.

use super::Setup;
use crate::lab::SLACK_S;

/// The share of a refresh in which the beam draws. The rest is the vertical blank, as in 1080 lines of 1125.
pub(super) const ACTIVE: f64 = 0.96;

/// The start of the first scan at or after a moment, on a display with a fixed rate.
pub(super) fn next_refresh_s(at_s: f64, period_s: f64) -> f64 {
    ((at_s - SLACK_S) / period_s).ceil() * period_s
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swap {
    Off,
    Double,
    Triple,
    Adaptive,
}

#[derive(Clone, Copy)]
pub(super) struct Picture {
    pub start_s: f64,
    pub ready_s: f64,
    /// When it became the front buffer, or would have if a newer one had not come first.
    pub shown_s: f64,
    pub torn: bool,
}

pub(super) struct Chain {
    pub swap: Swap,
    pub period_s: f64,
    /// Every picture that the game began.
    pub drawn: Vec<Picture>,
    /// The places in `drawn` of those that reached the screen.
    shown: Vec<usize>,
}

impl Chain {
    pub(super) fn new(setup: &Setup, swap: Swap, period_s: f64) -> Self {
        let mut chain = Self { swap, period_s, drawn: Vec::new(), shown: Vec::new() };
        let mut work = setup.work();
        let mut start_s = 0.0;
        while let Some(work_s) = work(start_s).filter(|_| setup.includes(start_s)) {
            let ready_s = start_s + work_s;
            let last_s = chain.drawn.last().map_or(0.0, |last| last.shown_s);
            let shown_s = match swap {
                Swap::Off => ready_s,
                Swap::Double | Swap::Triple => next_refresh_s(ready_s, period_s),
                // The display waits for the picture, but cannot start a scan before it has finished the last.
                Swap::Adaptive => ready_s.max(last_s + period_s),
            };
            if shown_s < last_s + SLACK_S && setup.includes(shown_s) {
                chain.shown.pop();
            }
            let torn = shown_s - chain.scan_start_s(shown_s - 4.0 * SLACK_S) < ACTIVE * period_s;
            chain.shown.extend(setup.includes(shown_s).then_some(chain.drawn.len()));
            chain.drawn.push(Picture { start_s, ready_s, shown_s, torn });
            // With two buffers there is nothing to draw in until the swap.
            start_s = if swap == Swap::Triple { ready_s } else { shown_s };
        }
        chain
    }

    /// When the scan that is under way at a moment, or was the last before it, began.
    pub(super) fn scan_start_s(&self, at_s: f64) -> f64 {
        match self.swap {
            Swap::Adaptive => self.front(at_s).map_or(0.0, |front| self.drawn[front].shown_s),
            _ => ((at_s + SLACK_S) / self.period_s).floor() * self.period_s,
        }
    }

    /// The place in `drawn` of what the beam reads from at a moment.
    pub(super) fn front(&self, at_s: f64) -> Option<usize> {
        let count = self.shown.partition_point(|&place| self.drawn[place].shown_s <= at_s + SLACK_S);
        self.shown[..count].last().copied()
    }

    pub(super) fn was_shown(&self, place: usize) -> bool {
        self.shown.binary_search(&place).is_ok()
    }

    pub(super) fn shown(&self) -> impl DoubleEndedIterator<Item = &Picture> + ExactSizeIterator + Clone {
        self.shown.iter().map(|&place| &self.drawn[place])
    }

    pub(super) fn fps(&self) -> f64 {
        self.shown().next_back().map_or(0.0, |last| self.shown.len() as f64 / last.shown_s)
    }

    pub(super) fn torn_percent(&self) -> f64 {
        100.0 * self.shown().filter(|picture| picture.torn).count() as f64 / self.shown.len().max(1) as f64
    }
}
