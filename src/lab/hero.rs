//! A fox who moves by speed times elapsed time, as heroes in many engines do.
//!
//! He is kept apart from the engine's own, who moves a pixel at a time on a fixed tick and has neither of his faults.

use serde::{Deserialize, Serialize};

use super::EPSILON_S;
use super::course::Course;

pub(super) const HALF_WIDTH: f64 = 5.0;
pub(super) const HEIGHT: f64 = 14.0;

// These three are in pixels and seconds. On paper he jumps 360² / (2 × 1200) = 54 pixels, and the ledge is 48 above
// the plank.
pub(super) const RUN_SPEED: f64 = 120.0;
const JUMP_SPEED: f64 = 360.0;
const GRAVITY: f64 = 1200.0;

/// He waits this long at the end of an attempt before he starts the next.
const REST_S: f64 = 1.0;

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
    pub fall_speed: f64,
    /// He last jumped from this height, if he has jumped in this attempt.
    pub takeoff_y: Option<f64>,
    /// This attempt has taken so long, by the game's own clock.
    pub age_s: f64,
    rested_s: f64,
    /// This is true once he has passed through ground that should have stopped him.
    pub tunnelled: bool,
}

impl Hero {
    pub(super) fn new(course: &dyn Course, attempt: u32) -> Self {
        let start = course.start();
        Self {
            x: start.x.into(),
            y: start.y.into(),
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

    pub(super) fn is_on_ground(&self) -> bool {
        matches!(self.pose, Pose::Stand | Pose::Run)
    }

    pub(super) fn update(&mut self, course: &dyn Course, keys: Keys, dt_s: f64) {
        if self.end.is_some() {
            self.rest(course, dt_s);
            return;
        }
        let size = course.size();
        self.age_s += dt_s;
        if keys.jump && self.is_on_ground() {
            self.fall_speed = -JUMP_SPEED * size;
            self.takeoff_y = Some(self.y);
        }

        // The first fault: a whole step's gravity goes in before he moves, so the longer the step, the lower the jump.
        self.fall_speed += GRAVITY * size * dt_s;
        course.run(self, f64::from(keys.x) * RUN_SPEED * size * dt_s);
        let landed = course.fall(self, self.fall_speed * dt_s);

        if let Some(takeoff_y) = self.takeoff_y {
            self.jump_px = self.jump_px.max(takeoff_y - self.y);
        }
        if keys.x != 0 {
            self.faces_left = keys.x < 0;
        }
        self.pose = self.next_pose(course, keys, landed);
        self.end = match self.pose {
            Pose::Cheer => Some(AttemptEnd::Made),
            Pose::Swim if self.tunnelled => Some(AttemptEnd::FellThrough),
            Pose::Swim => Some(AttemptEnd::Missed),
            Pose::Stand | Pose::Run | Pose::Rise | Pose::Fall => None,
        };
        // He floats at the bottom of the picture.
        self.y = self.y.min(course.bounds().bottom().into());
    }

    fn rest(&mut self, course: &dyn Course, dt_s: f64) {
        self.rested_s += dt_s;
        if self.rested_s >= REST_S - EPSILON_S {
            *self = Self::new(course, self.attempt.wrapping_add(1));
        }
    }

    fn next_pose(&self, course: &dyn Course, keys: Keys, landed: bool) -> Pose {
        if landed && course.is_at_flag(self) {
            Pose::Cheer
        } else if course.is_lost(self, landed) {
            Pose::Swim
        } else if landed {
            if keys.x == 0 { Pose::Stand } else { Pose::Run }
        } else if self.fall_speed < 0.0 {
            Pose::Rise
        } else {
            Pose::Fall
        }
    }
}
