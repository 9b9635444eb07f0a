//! The `burn` dial, which makes the window really spend each frame's time in a busy wait.

use std::sync::Arc;

use super::Lab;
use crate::lab::Clock;
use crate::lab::dial::BURN;
use crate::lab::lessons::FrameSource;
use crate::lab::workload::Workload;

/// No frame burns for longer than this, because keys must still answer however deep the spiral.
const MAX_BURN_S: f64 = 0.5;
/// A longer gap than this between ticks is a pause of the window, and does not count as part of a frame.
const MAX_GAP_S: f64 = 0.25;
/// A clock that gives the same time this often has stopped.
const MAX_SAME_READINGS: u32 = 1 << 24;
/// The window's frame rate is the mean over this many frames.
const FPS_FRAMES: usize = 8;

impl Lab {
    /// Returns the clock to burn time by, if the lab has one and the dial is on.
    pub(super) fn burn_clock(&self) -> Option<Arc<Clock>> {
        if self.scenario().is_on(&BURN) { self.clock.clone() } else { None }
    }

    /// Returns whether the window's own frames stand in for simulated ones.
    pub(super) fn runs_on_real_frames(&self) -> bool {
        self.burn_clock().is_some() && self.scenario().lesson().frame_source == FrameSource::Shared
    }

    /// Really spends a frame's time, and returns the real time since the tick before.
    pub(super) fn burn_frame(&mut self, clock: &Clock) -> f64 {
        let tick_start_s = clock().as_secs_f64();
        let frame_start_s = match self.burnt_until_s {
            Some(until_s) if (0.0..MAX_GAP_S).contains(&(tick_start_s - until_s)) => until_s,
            _ => tick_start_s,
        };

        // A frame rate covers the window's own drawing too, whereas work comes on top of that.
        let load_s = self.load_s();
        let deadline_s = if self.runs_on_real_frames() {
            frame_start_s + load_s.min(MAX_BURN_S)
        } else {
            let work_s = self.simulation().work_s(self.now_s).unwrap_or(load_s);
            tick_start_s + work_s.min(MAX_BURN_S)
        };
        let end_s = busy_wait(clock, tick_start_s, deadline_s);

        let frame_s = end_s - frame_start_s;
        self.burnt_until_s = Some(end_s);
        self.real_frames_s.push(frame_s);
        if self.runs_on_real_frames() {
            self.invalidate_simulation();
        }
        frame_s
    }

    /// Returns the work that the scenario's load asks of the frame that starts now.
    fn load_s(&self) -> f64 {
        let frames = self.real_frames_s.len() as u64;
        let previous_frame_s = self.real_frames_s.last().map_or(0.0, |frame_s| frame_s / self.slowdown());
        let mut workload = Workload::resume(self.scenario(), frames, self.now_s - previous_frame_s);
        workload.next_s(self.now_s)
    }

    /// Returns the window's frame rate over its last few burnt frames, if there have been any.
    pub(super) fn real_fps(&self) -> Option<f64> {
        let first = self.real_frames_s.len().saturating_sub(FPS_FRAMES);
        let recent_s = &self.real_frames_s[first..];
        let fps = recent_s.len() as f64 / recent_s.iter().sum::<f64>();
        fps.is_finite().then_some(fps)
    }
}

/// Reads the clock until it reaches the deadline or proves to have stopped, and returns its latest reading.
fn busy_wait(clock: &Clock, start_s: f64, deadline_s: f64) -> f64 {
    let mut latest_s = start_s;
    let mut same_readings = 0;
    while latest_s < deadline_s && same_readings < MAX_SAME_READINGS {
        let reading_s = clock().as_secs_f64();
        if reading_s > latest_s {
            latest_s = reading_s;
            same_readings = 0;
        } else {
            same_readings += 1;
        }
    }
    latest_s
}
