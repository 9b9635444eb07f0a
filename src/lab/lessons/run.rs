//! Runs a loop policy on the simulated machine, and keeps every frame that it presents.

use super::setup::Setup;
use super::simulation::Variant;
use crate::lab::stage::{Frame, Stage};
use crate::lab::view::Series;
use crate::lab::{EPSILON_S, MS_PER_S, Policy};

pub(super) struct Run {
    /// The first frame stands for power-on, so there is always at least one.
    frames: Vec<Frame>,
}

/// A frame, with the time that passed since the one before it.
pub(super) struct Step<'a> {
    pub frame: &'a Frame,
    pub real_s: f64,
    pub game_s: f64,
}

impl Step<'_> {
    pub(super) fn real_ms(&self) -> f64 {
        self.real_s * MS_PER_S
    }

    pub(super) fn game_ms(&self) -> f64 {
        self.game_s * MS_PER_S
    }
}

impl Run {
    /// Runs a policy on a machine whose updates cost no time.
    pub(super) fn new(setup: &Setup, policy: &mut dyn Policy) -> Self {
        Self::with_cost(setup, policy, |work_s, _| work_s)
    }

    /// Runs a policy on a machine where `cost_s` turns a frame's work and its count of updates into its time.
    pub(super) fn with_cost(setup: &Setup, policy: &mut dyn Policy, cost_s: impl Fn(f64, u32) -> f64) -> Self {
        let mut stage = Stage::new(setup.scenario.level.clone(), setup.live_keys.is_some());
        let mut frames = vec![stage.snapshot(0.0)];
        let mut now_s = 0.0;
        let mut work = setup.frame_work();
        let mut key_changes = setup.live_keys.unwrap_or_default().iter().peekable();
        while let Some(work_s) = work.next_s(now_s) {
            // The updates that the policy ran last time are paid for now, and so lengthen the time that it sees next.
            let busy_s = cost_s(work_s, stage.updates_in_frame());
            let elapsed_s = busy_s + policy.wait_s(busy_s).max(0.0);
            now_s += elapsed_s;
            if !setup.includes(now_s) {
                break;
            }
            while let Some(&(_, keys)) = key_changes.next_if(|(at_s, _)| *at_s <= now_s + EPSILON_S) {
                stage.set_keys(keys);
            }
            stage.start_frame();
            policy.frame(elapsed_s, &mut stage);
            frames.push(stage.snapshot(now_s));
        }
        Self { frames }
    }

    pub(super) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// Returns the frames up to a moment. There is always at least one.
    pub(super) fn until(&self, now_s: f64) -> &[Frame] {
        let count = self.frames.partition_point(|frame| frame.real_s <= now_s + EPSILON_S);
        &self.frames[..count.max(1)]
    }

    /// Returns the frame that is on the screen at a moment.
    pub(super) fn at(&self, now_s: f64) -> &Frame {
        let past = self.until(now_s);
        &past[past.len() - 1]
    }

    /// Returns when the first frame after a moment is presented.
    pub(super) fn next_frame_s(&self, now_s: f64) -> Option<f64> {
        let next = self.frames.get(self.until(now_s).len())?;
        Some(next.real_s)
    }

    /// Returns how much game time passed for each second of real time, over the whole run.
    pub(super) fn speed(&self) -> f64 {
        self.frames[self.frames.len() - 1].speed()
    }

    /// Returns a step for each frame up to a moment, leaving out power-on.
    pub(super) fn steps(&self, now_s: f64) -> impl DoubleEndedIterator<Item = Step<'_>> {
        self.until(now_s).array_windows().map(|[before, frame]| Step {
            frame,
            real_s: frame.real_s - before.real_s,
            game_s: frame.game_s - before.game_s,
        })
    }

    /// Returns the game's time in each frame up to a moment, the newest first.
    pub(super) fn game_times_s(&self, now_s: f64) -> impl Iterator<Item = f64> {
        self.until(now_s).iter().rev().map(|frame| frame.game_s)
    }
}

impl Variant<Run> {
    /// Returns a line of the game's clock against the wall clock, with the game's speed in its name.
    pub(super) fn game_clock(&self) -> Series {
        let mut clock = self.series(self.run.frames().iter().map(|frame| (frame.real_s, frame.game_s)));
        clock.name += &format!(" ×{:.2}", self.run.speed());
        clock
    }
}

/// Returns when the next frame of any of the loops is presented.
pub(super) fn next_frame_of_any_s(loops: &[Variant<Run>], now_s: f64) -> Option<f64> {
    loops.iter().filter_map(|variant| variant.run.next_frame_s(now_s)).reduce(f64::min)
}
