//! The small game that a loop policy drives, and the snapshots that are taken of it.

use std::sync::Arc;

use super::course::{Course, OwnLevel, Plank};
use super::hero::{AttemptEnd, Hero, Keys, Pose};

/// This blend shows the state after the last update, with nothing mixed in.
const NEWEST_STATE: f64 = 1.0;
/// This blend guesses one whole update ahead.
const MAX_BLEND: f64 = 2.0;

/// The small game that a [`Policy`](super::Policy) drives: a fox on a course, and the game's own clock.
pub struct Stage {
    /// Without a teacher's level, he is on the lab's own course.
    level: Option<Arc<OwnLevel>>,
    hero: Hero,
    /// The hero as he was before the last update is kept for blending.
    previous: Hero,
    clock_s: f64,
    /// The policy has run this many updates in the current frame.
    updates: u32,
    blend: f64,
    /// These are a real player's keys. Without them, the recorded player plays.
    live_keys: Option<Keys>,
}

impl Stage {
    /// Advances the game by `dt_s` seconds in one update. A time that is negative or not finite counts as 0.
    pub fn update(&mut self, dt_s: f64) {
        let dt_s = if dt_s.is_finite() { dt_s.max(0.0) } else { 0.0 };
        let course = course_of(&self.level);
        let keys = self.live_keys.unwrap_or_else(|| course.recorded_keys(&self.hero));
        // A press of jump counts for one update only.
        if let Some(live_keys) = &mut self.live_keys {
            live_keys.jump = false;
        }
        self.previous = self.hero;
        self.hero.update(course, keys, dt_s);
        if self.live_keys.is_none() && course.has_recording_ended(&self.hero) {
            self.hero.end.get_or_insert(AttemptEnd::Missed);
        }
        self.clock_s += dt_s;
        self.updates = self.updates.saturating_add(1);
    }

    /// Chooses what this frame draws: 0 is the state before the last update and 1, the default, the state after it.
    /// Anything between is a mix, and up to 2 is a guess at what comes next.
    pub fn show(&mut self, blend: f64) {
        self.blend = if blend.is_nan() { NEWEST_STATE } else { blend.clamp(0.0, MAX_BLEND) };
    }

    pub(super) fn new(level: Option<Arc<OwnLevel>>, is_live: bool) -> Self {
        let hero = Hero::new(course_of(&level), 0);
        let live_keys = is_live.then(Keys::default);
        Self { level, hero, previous: hero, clock_s: 0.0, updates: 0, blend: NEWEST_STATE, live_keys }
    }

    /// Takes in a change of the live keys. A press of jump is kept until an update has seen it.
    pub(super) fn set_keys(&mut self, keys: Keys) {
        if let Some(live_keys) = &mut self.live_keys {
            live_keys.x = keys.x;
            live_keys.jump |= keys.jump;
        }
    }

    pub(super) fn start_frame(&mut self) {
        self.updates = 0;
        self.blend = NEWEST_STATE;
    }

    pub(super) fn updates_in_frame(&self) -> u32 {
        self.updates
    }

    /// Returns the picture that the game would present now.
    pub(super) fn snapshot(&self, real_s: f64) -> Frame {
        let Self { hero, previous, .. } = self;
        // Blending across a new attempt would draw him on his way back to the start.
        let blend = if hero.attempt == previous.attempt { self.blend } else { NEWEST_STATE };
        let lerp = |before: f64, after: f64| (before + (after - before) * blend) as f32;
        Frame {
            real_s,
            game_s: self.clock_s,
            updates: self.updates,
            x: lerp(previous.x, hero.x),
            y: lerp(previous.y, hero.y),
            jump_px: hero.jump_px as f32,
            attempt: hero.attempt,
            pose: hero.pose,
            faces_left: hero.faces_left,
            end: hero.end,
        }
    }
}

fn course_of(level: &Option<Arc<OwnLevel>>) -> &dyn Course {
    match level {
        Some(level) => level.as_ref(),
        None => &Plank,
    }
}

/// One picture that a loop presented.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// It was presented at this time by the wall clock.
    pub real_s: f64,
    /// The game's own clock then read this.
    pub game_s: f64,
    pub updates: u32,
    pub x: f32,
    pub y: f32,
    pub jump_px: f32,
    pub attempt: u32,
    pub pose: Pose,
    pub faces_left: bool,
    pub end: Option<AttemptEnd>,
}

impl Frame {
    /// Returns how much game time has passed for each second of real time, so far.
    pub(super) fn speed(&self) -> f64 {
        if self.real_s > 0.0 { self.game_s / self.real_s } else { 0.0 }
    }
}
