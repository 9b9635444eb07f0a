//! Simulates the stages between a press of a button and the picture that shows it.

use std::collections::VecDeque;

use crate::input::{Button, Input, Latch};
use crate::lab::MS_PER_S;
use crate::lab::lessons::setup::Setup;
use crate::lab::lessons::swap_chain::next_refresh_s;
use crate::lab::view::Hue;

/// The update is this share of a frame's work, and drawing is the rest.
const UPDATE_SHARE: f64 = 1.0 / 3.0;
/// A late poll leaves this much time in hand.
const LATE_POLL_MARGIN_S: f64 = 0.001;

pub(super) struct PipelineStage {
    pub csv_column: &'static str,
    pub name: &'static str,
    pub hue: Hue,
}

/// A press goes through these stages in order.
pub(super) const STAGES: [PipelineStage; 6] = [
    PipelineStage { csv_column: "poll_ms", name: "wait for poll", hue: Hue::Grey },
    PipelineStage { csv_column: "lag_ms", name: "game's own lag", hue: Hue::Black },
    PipelineStage { csv_column: "update_ms", name: "update", hue: Hue::Sky },
    PipelineStage { csv_column: "draw_ms", name: "draw", hue: Hue::Navy },
    PipelineStage { csv_column: "queue_ms", name: "wait for vsync", hue: Hue::Amber },
    PipelineStage { csv_column: "scan_ms", name: "scan-out to mid-screen", hue: Hue::Rust },
];

/// One press, followed to the screen.
pub(super) struct Press {
    pub at_s: f64,
    /// Each of the [`STAGES`] ended this long after the press.
    pub ends_s: [f64; STAGES.len()],
    /// If the press were only a short tap, the button would still be down at the next poll.
    is_down_at_poll: bool,
    /// If it were only a short tap, the engine's latch would report it.
    is_latched: bool,
}

/// The two ways for a game to learn of a tap.
#[derive(Clone, Copy)]
pub(super) enum TapReader {
    Polled,
    Latched,
}

impl Press {
    pub(super) fn total_ms(&self) -> f64 {
        self.ends_s[STAGES.len() - 1] * MS_PER_S
    }

    /// Returns when each stage started and ended, counting from the press.
    pub(super) fn stage_spans_s(&self) -> impl Iterator<Item = (f64, f64)> {
        let starts_s = std::iter::once(0.0).chain(self.ends_s);
        starts_s.zip(self.ends_s)
    }

    pub(super) fn is_seen_by(&self, reader: TapReader) -> bool {
        match reader {
            TapReader::Polled => self.is_down_at_poll,
            TapReader::Latched => self.is_latched,
        }
    }
}

/// A game and a display, and how they are joined.
#[derive(Clone, Copy)]
pub(super) struct Pipeline {
    pub period_s: f64,
    pub refreshes_per_picture: f64,
    pub buffers: usize,
    /// The game shows the effect of a press this many updates after it is told of it.
    pub lag_ticks: usize,
    /// The game waits to read the buttons until there is only just time to make the next refresh.
    pub polls_late: bool,
    /// Each frame, a copy of the game runs this many updates further, and the copy is what is drawn.
    pub run_ahead_ticks: u32,
    pub usual_work_s: f64,
    pub tap_s: f64,
}

impl Pipeline {
    /// Runs frames until a press at each of the given times has reached the screen.
    pub(super) fn simulate(&self, setup: &Setup, press_times_s: &[f64]) -> Vec<Press> {
        let mut work = setup.frame_work();
        let mut game = LaggingGame::new(self.lag_ticks);
        let mut buffers_free_s = self.full_buffers();
        let mut presses = Vec::new();
        // For each press so far, this has the time of the first poll after it.
        let mut first_polls_s = Vec::new();
        let mut ready_s = 0.0;
        let mut last_work_s = self.usual_work_s;

        while presses.len() < press_times_s.len() {
            // A frame starts once it has a buffer and the frame before is drawn. It is shown after those in the queue.
            let picture_s = self.refreshes_per_picture * self.period_s;
            let earliest_shown_s = buffers_free_s.back().map_or(0.0, |shown_s| shown_s + picture_s);
            let start_s = buffers_free_s.pop_front().map_or(ready_s, |free_s| free_s.max(ready_s));
            let poll_s = self.poll_time_s(start_s, last_work_s, earliest_shown_s);
            let Some(work_s) = work.next_s(poll_s) else { break };

            let polled_count = press_times_s.partition_point(|&at_s| at_s <= poll_s);
            first_polls_s.resize(polled_count, poll_s);
            let shown_count = game.update_and_run_ahead(polled_count, self.run_ahead_ticks);

            let updated_s = poll_s + work_s * UPDATE_SHARE * f64::from(1 + self.run_ahead_ticks);
            ready_s = updated_s + work_s * (1.0 - UPDATE_SHARE);
            last_work_s = work_s;
            let shown_s = self.shown_time_s(ready_s, earliest_shown_s);
            let mid_screen_s = shown_s + self.period_s / 2.0;
            buffers_free_s.push_back(shown_s);

            // These are the presses that this picture is the first to show.
            for index in presses.len()..shown_count.min(polled_count) {
                let ends_s = [first_polls_s[index], poll_s, updated_s, ready_s, shown_s, mid_screen_s];
                presses.push(self.press(press_times_s[index], ends_s));
            }
        }
        presses
    }

    /// Returns when each back buffer comes free. They start full, as they are once a game has run for a while.
    fn full_buffers(&self) -> VecDeque<f64> {
        let back_buffers = self.buffers - 1;
        (0..back_buffers).map(|index| index as f64 * self.refreshes_per_picture * self.period_s).collect()
    }

    fn poll_time_s(&self, start_s: f64, last_work_s: f64, earliest_shown_s: f64) -> f64 {
        if !self.polls_late {
            return start_s;
        }
        // A late poll can only guess this frame's work from the last.
        let deadline_s = self.shown_time_s(start_s + last_work_s, earliest_shown_s);
        let latest_s = deadline_s - last_work_s - LATE_POLL_MARGIN_S;
        latest_s.max(start_s)
    }

    fn shown_time_s(&self, ready_s: f64, earliest_shown_s: f64) -> f64 {
        next_refresh_s(ready_s.max(earliest_shown_s), self.period_s)
    }

    /// Makes the record of a press from the times, by the wall clock, at which its stages ended.
    fn press(&self, at_s: f64, ends_s: [f64; STAGES.len()]) -> Press {
        let [first_poll_s, ..] = ends_s;
        let is_down_at_poll = first_poll_s < at_s + self.tap_s;
        let is_latched = latch_sees_tap(is_down_at_poll);
        Press { at_s, ends_s: ends_s.map(|end_s| end_s - at_s), is_down_at_poll, is_latched }
    }
}

/// Tries a tap on the engine's real latch, so that the lesson shows what that does.
fn latch_sees_tap(is_down_at_poll: bool) -> bool {
    let mut latch = Latch::default();
    latch.set(Button::A.into());
    if !is_down_at_poll {
        latch.set(Input::NONE);
    }
    latch.tick() != Input::NONE
}

/// A game that shows the count of presses that it was given some ticks ago.
#[derive(Clone)]
struct LaggingGame {
    counts: VecDeque<usize>,
}

impl LaggingGame {
    fn new(lag_ticks: usize) -> Self {
        Self { counts: vec![0; lag_ticks].into() }
    }

    /// Takes the count of presses so far, and returns the count that the game now shows.
    fn update(&mut self, presses: usize) -> usize {
        self.counts.push_back(presses);
        self.counts.pop_front().unwrap_or(presses)
    }

    /// Updates the game once, then runs a copy further on the same input, and returns the count that the copy shows.
    fn update_and_run_ahead(&mut self, presses: usize, ticks_ahead: u32) -> usize {
        let mut shown = self.update(presses);
        let mut copy = self.clone();
        for _ in 0..ticks_ahead {
            shown = copy.update(presses);
        }
        shown
    }
}
