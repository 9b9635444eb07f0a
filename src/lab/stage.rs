//! What a loop policy drives, and the simulated machine that calls it.

use super::hero::{Hero, Keys, Outcome, Pose};
use super::lessons::Setup;
use super::{Policy, SLACK_S};

/// The small game that a [`Policy`] drives: a fox on a course, and the game's own clock.
pub struct Stage {
    hero: Hero,
    previous: Hero,
    clock_s: f64,
    updates: u32,
    blend: f64,
    /// `None` while the input is recorded.
    live: Option<Keys>,
}

impl Stage {
    /// Advances the game by `dt_s` seconds in one update. A time that is negative or not finite counts as 0.
    pub fn update(&mut self, dt_s: f64) {
        let dt_s = if dt_s.is_finite() { dt_s.max(0.0) } else { 0.0 };
        let keys = self.live.unwrap_or_else(|| self.hero.recorded_keys());
        if let Some(live) = &mut self.live {
            live.jump = false;
        }
        self.previous = self.hero;
        self.hero.update(keys, dt_s);
        self.clock_s += dt_s;
        self.updates = self.updates.saturating_add(1);
    }

    /// Chooses what this frame draws: 0 is the state before the last update and 1, the default, the state after it.
    /// Anything between is a mix, and up to 2 is a guess at what comes next.
    pub fn show(&mut self, blend: f64) {
        self.blend = if blend.is_nan() { 1.0 } else { blend.clamp(0.0, 2.0) };
    }

    fn frame(&self, real_s: f64) -> Frame {
        let Self { hero, previous, .. } = self;
        let blend = if hero.attempt == previous.attempt { self.blend } else { 1.0 };
        let mix = |before: f64, after: f64| (before + (after - before) * blend) as f32;
        Frame {
            real_s,
            game_s: self.clock_s,
            updates: self.updates,
            x: mix(previous.x, hero.x),
            y: mix(previous.y, hero.y),
            jump_px: hero.jump_px as f32,
            attempt: hero.attempt,
            pose: hero.pose,
            faces_left: hero.faces_left,
            outcome: hero.outcome,
        }
    }
}

/// One picture that a loop presented.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub real_s: f64,
    pub game_s: f64,
    pub updates: u32,
    pub x: f32,
    pub y: f32,
    pub jump_px: f32,
    pub attempt: u32,
    pub pose: Pose,
    pub faces_left: bool,
    pub outcome: Option<Outcome>,
}

/// Every frame of one loop, after one that stands for power-on.
pub(super) struct Run(Vec<Frame>);

impl Run {
    /// Runs a policy on the simulated machine. `frame_s` turns a frame's work and its count of updates into its time.
    pub(super) fn new(setup: &Setup, policy: &mut dyn Policy, frame_s: impl Fn(f64, u32) -> f64) -> Self {
        let hero = Hero::new(0);
        let live = setup.keys.map(|_| Keys::default());
        let mut stage = Stage { hero, previous: hero, clock_s: 0.0, updates: 0, blend: 1.0, live };
        let mut frames = vec![stage.frame(0.0)];
        let mut now_s = 0.0;
        let mut work = setup.work();
        let mut changes = setup.keys.unwrap_or_default().iter().peekable();
        while let Some(work_s) = work(now_s) {
            let busy_s = frame_s(work_s, stage.updates);
            let elapsed_s = busy_s + policy.wait_s(busy_s).max(0.0);
            now_s += elapsed_s;
            if !setup.includes(now_s) {
                break;
            }
            while let Some((_, keys)) = changes.next_if(|(at_s, _)| *at_s <= now_s + SLACK_S) {
                stage.live = stage.live.map(|live| Keys { x: keys.x, jump: live.jump || keys.jump });
            }
            stage.updates = 0;
            stage.blend = 1.0;
            policy.frame(elapsed_s, &mut stage);
            frames.push(stage.frame(now_s));
        }
        Self(frames)
    }

    /// The run up to a moment. It is never empty.
    pub(super) fn until(&self, now_s: f64) -> &[Frame] {
        &self.0[..self.0.partition_point(|frame| frame.real_s <= now_s + SLACK_S).max(1)]
    }

    /// What is on the screen at a moment.
    pub(super) fn at(&self, now_s: f64) -> &Frame {
        let past = self.until(now_s);
        &past[past.len() - 1]
    }

    pub(super) fn after(&self, now_s: f64) -> Option<&Frame> {
        self.0.get(self.until(now_s).len())
    }

    /// Each frame up to a moment, with the real time and the game time that it took.
    pub(super) fn steps(&self, now_s: f64) -> impl DoubleEndedIterator<Item = (&Frame, f64, f64)> + Clone {
        let pairs = self.until(now_s).array_windows();
        pairs.map(|[before, frame]| (frame, frame.real_s - before.real_s, frame.game_s - before.game_s))
    }
}

impl Frame {
    /// Game time for each second of real time, so far.
    pub(super) fn speed(&self) -> f64 {
        if self.real_s > 0.0 { self.game_s / self.real_s } else { 0.0 }
    }
}
