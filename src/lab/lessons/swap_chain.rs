//! A simulated display, and four ways to hand it pictures.

use super::setup::Setup;
use crate::lab::EPSILON_S;

/// The beam draws for this share of a refresh. The rest is the vertical blank, as in 1080 lines of 1125.
pub(super) const ACTIVE_SHARE: f64 = 0.96;
/// Moving a time by this much makes it count as another moment, in spite of [`EPSILON_S`].
pub(super) const NUDGE_S: f64 = 4.0 * EPSILON_S;

/// Returns the start of the first scan at or after a moment, on a display with a fixed rate.
pub(super) fn next_refresh_s(at_s: f64, period_s: f64) -> f64 {
    ((at_s - EPSILON_S) / period_s).ceil() * period_s
}

/// When a finished picture becomes the one that the display reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PresentMode {
    /// With vsync off it does so at once, even in the middle of a scan.
    Immediate,
    /// It waits for the next refresh, and so does the game.
    DoubleBuffered,
    /// It waits for the next refresh, while the game goes on drawing in a third buffer.
    TripleBuffered,
    /// The display starts a refresh when the picture is ready.
    AdaptiveSync,
}

#[derive(Clone, Copy)]
pub(super) struct Picture {
    /// The game began to draw it at this time.
    pub start_s: f64,
    pub ready_s: f64,
    /// It became the front buffer at this time, or would have if a newer one had not come first.
    pub shown_s: f64,
    pub torn: bool,
}

/// The pictures that a game drew for a display in one run.
pub(super) struct SwapChain {
    pub mode: PresentMode,
    pub period_s: f64,
    /// Every picture that the game began is here, in order.
    pub drawn: Vec<Picture>,
    /// These are the indices in `drawn` of the pictures that reached the screen.
    shown: Vec<usize>,
}

impl SwapChain {
    pub(super) fn simulate(setup: &Setup, mode: PresentMode, period_s: f64) -> Self {
        let mut chain = Self { mode, period_s, drawn: Vec::new(), shown: Vec::new() };
        let mut work = setup.frame_work();
        let mut start_s = 0.0;
        while let Some(work_s) = work.next_s(start_s)
            && setup.includes(start_s)
        {
            let picture = chain.present(setup, start_s, start_s + work_s);
            // With two buffers there is nothing to draw in until the swap.
            start_s = if mode == PresentMode::TripleBuffered { picture.ready_s } else { picture.shown_s };
        }
        chain
    }

    /// Works out when a finished picture is shown and whether it tears, and adds it to the record.
    fn present(&mut self, setup: &Setup, start_s: f64, ready_s: f64) -> Picture {
        let previous_shown_s = self.drawn.last().map_or(0.0, |previous| previous.shown_s);
        let shown_s = match self.mode {
            PresentMode::Immediate => ready_s,
            PresentMode::DoubleBuffered | PresentMode::TripleBuffered => next_refresh_s(ready_s, self.period_s),
            // The display waits for the picture, but cannot start a scan before it has finished the last.
            PresentMode::AdaptiveSync => ready_s.max(previous_shown_s + self.period_s),
        };
        let is_in_run = setup.includes(shown_s);

        // Of two pictures that wait for the same refresh, only the newer is shown.
        if is_in_run && shown_s < previous_shown_s + EPSILON_S {
            self.shown.pop();
        }
        let into_scan_s = shown_s - self.scan_start_before_s(shown_s);
        let torn = into_scan_s < ACTIVE_SHARE * self.period_s;

        let picture = Picture { start_s, ready_s, shown_s, torn };
        if is_in_run {
            self.shown.push(self.drawn.len());
        }
        self.drawn.push(picture);
        picture
    }

    /// Returns when the last scan to start at or before a moment did so.
    pub(super) fn scan_start_s(&self, at_s: f64) -> f64 {
        match self.mode {
            PresentMode::AdaptiveSync => self.front(at_s).map_or(0.0, |front| self.drawn[front].shown_s),
            _ => ((at_s + EPSILON_S) / self.period_s).floor() * self.period_s,
        }
    }

    /// Returns when the last scan to start strictly before a moment did so.
    pub(super) fn scan_start_before_s(&self, at_s: f64) -> f64 {
        self.scan_start_s(at_s - NUDGE_S)
    }

    /// Returns the index in `drawn` of the front buffer, which is what the beam reads from, at a moment.
    pub(super) fn front(&self, at_s: f64) -> Option<usize> {
        let count = self.shown.partition_point(|&index| self.drawn[index].shown_s <= at_s + EPSILON_S);
        self.shown[..count].last().copied()
    }

    pub(super) fn was_shown(&self, index: usize) -> bool {
        self.shown.binary_search(&index).is_ok()
    }

    pub(super) fn shown(&self) -> impl DoubleEndedIterator<Item = &Picture> {
        self.shown.iter().map(|&index| &self.drawn[index])
    }

    pub(super) fn fps(&self) -> f64 {
        let Some(last) = self.shown().next_back() else { return 0.0 };
        self.shown.len() as f64 / last.shown_s
    }

    pub(super) fn torn_percent(&self) -> f64 {
        let torn = self.shown().filter(|picture| picture.torn).count();
        100.0 * torn as f64 / self.shown.len().max(1) as f64
    }
}
