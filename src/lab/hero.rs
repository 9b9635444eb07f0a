//! A fox who moves by speed times elapsed time, as heroes in many engines do.
//!
//! He is kept apart from the engine's own, who moves a pixel at a time on a fixed tick and has neither of his faults.

use serde::{Deserialize, Serialize};

use super::EPSILON_S;
use crate::math::Rect;

/// The fox has to run off the cliff, land on the plank, and jump to the ledge with the flag.
pub(super) const COURSE: Rect = Rect::new(0, 0, 312, 104);
pub(super) const CLIFF: Rect = Rect::new(0, 40, 48, 64);
pub(super) const PLANK: Rect = Rect::new(64, 88, 128, 6);
pub(super) const LEDGE: Rect = Rect::new(224, 40, 88, 64);
pub(super) const FLAG_X: i32 = 280;

const START_X: f64 = 16.0;
const HALF_WIDTH: f64 = 5.0;
const HEIGHT: f64 = 14.0;

// These three are in pixels and seconds. On paper he jumps 360² / (2 × 1200) = 54 pixels, and the ledge is 48 above
// the plank.
const RUN_SPEED: f64 = 120.0;
const JUMP_SPEED: f64 = 360.0;
const GRAVITY: f64 = 1200.0;

/// The recorded player jumps at this time by the game's own clock, as one who watches the screen does.
const RECORDED_JUMP_S: f64 = 1.4;
/// He waits this long at the end of an attempt before he starts the next.
const REST_S: f64 = 1.0;
/// Positions this close count as the same, so that rounding cannot decide a landing.
const EPSILON_PX: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Keys {
    /// The direction held is -1 for left, 1 for right and 0 for neither.
    pub x: i32,
    /// This is true if jump has been pressed since the last update.
    pub jump: bool,
}

/// How an attempt at the course ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AttemptEnd {
    Made,
    Missed,
    FellThrough,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pose {
    Stand,
    Run,
    Rise,
    Fall,
    Swim,
    Cheer,
}

#[derive(Clone, Copy)]
pub(super) struct Hero {
    /// His position is that of the middle of his feet, with y growing downwards.
    pub x: f64,
    pub y: f64,
    pub pose: Pose,
    pub faces_left: bool,
    pub attempt: u32,
    /// He has jumped this high in this attempt.
    pub jump_px: f64,
    pub end: Option<AttemptEnd>,
    fall_speed: f64,
    /// He jumped from this height, if he has jumped in this attempt.
    takeoff_y: Option<f64>,
    age_s: f64,
    rested_s: f64,
    /// This is true once he has passed through the plank.
    tunnelled: bool,
}

impl Hero {
    pub(super) fn new(attempt: u32) -> Self {
        Self {
            x: START_X,
            y: CLIFF.y.into(),
            pose: Pose::Stand,
            faces_left: false,
            attempt,
            jump_px: 0.0,
            end: None,
            fall_speed: 0.0,
            takeoff_y: None,
            age_s: 0.0,
            rested_s: 0.0,
            tunnelled: false,
        }
    }

    /// Returns what the recorded player does now. That player always runs right, and jumps once.
    pub(super) fn recorded_keys(&self) -> Keys {
        let has_jumped = self.takeoff_y.is_some();
        let is_time_to_jump = self.age_s >= RECORDED_JUMP_S - EPSILON_S;
        Keys { x: 1, jump: is_time_to_jump && !has_jumped }
    }

    pub(super) fn update(&mut self, keys: Keys, dt_s: f64) {
        if self.end.is_some() {
            self.rest(dt_s);
            return;
        }
        self.age_s += dt_s;
        if keys.jump && matches!(self.pose, Pose::Stand | Pose::Run) {
            self.fall_speed = -JUMP_SPEED;
            self.takeoff_y = Some(self.y);
        }

        // The first fault: a whole step's gravity goes in before he moves, so the longer the step, the lower the jump.
        self.fall_speed += GRAVITY * dt_s;
        self.run(f64::from(keys.x) * RUN_SPEED * dt_s);
        let landed = self.fall(self.fall_speed * dt_s);

        if let Some(takeoff_y) = self.takeoff_y {
            self.jump_px = self.jump_px.max(takeoff_y - self.y);
        }
        if keys.x != 0 {
            self.faces_left = keys.x < 0;
        }
        self.pose = self.next_pose(keys, landed);
        self.end = match self.pose {
            Pose::Cheer => Some(AttemptEnd::Made),
            Pose::Swim if self.tunnelled => Some(AttemptEnd::FellThrough),
            Pose::Swim => Some(AttemptEnd::Missed),
            Pose::Stand | Pose::Run | Pose::Rise | Pose::Fall => None,
        };
        // He floats at the bottom of the picture.
        self.y = self.y.min(COURSE.h.into());
    }

    fn rest(&mut self, dt_s: f64) {
        self.rested_s += dt_s;
        if self.rested_s >= REST_S - EPSILON_S {
            *self = Self::new(self.attempt.wrapping_add(1));
        }
    }

    fn next_pose(&self, keys: Keys, landed: bool) -> Pose {
        let is_at_flag = self.x >= f64::from(FLAG_X) - EPSILON_PX;
        let is_above_water = self.y < f64::from(COURSE.h);
        if landed && is_at_flag {
            Pose::Cheer
        } else if landed {
            if keys.x == 0 { Pose::Stand } else { Pose::Run }
        } else if is_above_water {
            if self.fall_speed < 0.0 { Pose::Rise } else { Pose::Fall }
        } else {
            Pose::Swim
        }
    }

    /// Moves him sideways. Below the top of the ledge, the cliff and the ledge are walls.
    fn run(&mut self, dx: f64) {
        let between_walls = self.y > f64::from(LEDGE.y) + EPSILON_PX;
        let left = if between_walls { CLIFF.right() } else { COURSE.x };
        let right = if between_walls { LEDGE.x } else { COURSE.right() };
        self.x = (self.x + dx).clamp(f64::from(left) + HALF_WIDTH, f64::from(right) - HALF_WIDTH);
    }

    /// Moves him down, or up if `dy` is negative, and returns whether he is now on the ground.
    fn fall(&mut self, dy: f64) -> bool {
        let from_y = self.y;
        self.y += dy;
        let Some(ground) = self.ground_crossed(from_y, dy) else { return false };

        // The second fault: only the place where he ends up counts, so a long step carries him clean through.
        let head_y = self.y - HEIGHT;
        if ground == PLANK && head_y >= f64::from(PLANK.bottom()) {
            self.tunnelled = true;
            return false;
        }
        self.y = ground.y.into();
        self.fall_speed = 0.0;
        true
    }

    /// Returns the ground whose top his feet reached or passed on their way down from `from_y`.
    fn ground_crossed(&self, from_y: f64, dy: f64) -> Option<Rect> {
        let is_falling = dy >= -EPSILON_PX;
        for ground in [CLIFF, PLANK, LEDGE] {
            let left = f64::from(ground.x) - HALF_WIDTH;
            let right = f64::from(ground.right()) + HALF_WIDTH;
            let top = f64::from(ground.y);
            let is_over_it = self.x > left && self.x < right;
            let crossed_top = from_y <= top + EPSILON_PX && self.y >= top - EPSILON_PX;
            if is_falling && is_over_it && crossed_top {
                return Some(ground);
            }
        }
        None
    }
}
