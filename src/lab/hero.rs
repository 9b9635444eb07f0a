//! A fox who moves by speed times elapsed time, as heroes in many engines do.
//!
//! He is kept apart from the engine's own, who moves a pixel at a time on a fixed tick and has neither of his faults.

use serde::{Deserialize, Serialize};

use super::SLACK_S;
use crate::math::Rect;

/// The course: run off the cliff, land on the plank, and jump to the ledge with the flag.
pub(super) const COURSE: Rect = Rect::new(0, 0, 312, 104);
pub(super) const CLIFF: Rect = Rect::new(0, 40, 48, 64);
pub(super) const PLANK: Rect = Rect::new(64, 88, 128, 6);
pub(super) const LEDGE: Rect = Rect::new(224, 40, 88, 64);
pub(super) const FLAG_X: i32 = 280;

const START_X: f64 = 16.0;
const HALF_WIDTH: f64 = 5.0;
const HEIGHT: f64 = 14.0;
/// In pixels and seconds. On paper he jumps 360² / (2 × 1200) = 54 pixels, and the ledge is 48 above the plank.
const RUN_SPEED: f64 = 120.0;
const JUMP_SPEED: f64 = 360.0;
const GRAVITY: f64 = 1200.0;
/// The recorded player goes by the game's clock, as one who watches the screen does.
const RECORDED_JUMP_S: f64 = 1.4;
const REST_S: f64 = 1.0;
const SLACK_PX: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Keys {
    /// -1 for left and 1 for right.
    pub x: i32,
    /// Whether jump has been pressed since the last update.
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Outcome {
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
    /// The middle of his feet.
    pub x: f64,
    pub y: f64,
    pub pose: Pose,
    pub faces_left: bool,
    pub attempt: u32,
    /// How high he has jumped in this attempt.
    pub jump_px: f64,
    pub outcome: Option<Outcome>,
    fall_speed: f64,
    takeoff_y: Option<f64>,
    age_s: f64,
    rested_s: f64,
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
            outcome: None,
            fall_speed: 0.0,
            takeoff_y: None,
            age_s: 0.0,
            rested_s: 0.0,
            tunnelled: false,
        }
    }

    pub(super) fn recorded_keys(&self) -> Keys {
        Keys { x: 1, jump: self.takeoff_y.is_none() && self.age_s >= RECORDED_JUMP_S - SLACK_S }
    }

    pub(super) fn update(&mut self, keys: Keys, dt_s: f64) {
        if self.outcome.is_some() {
            self.rested_s += dt_s;
            if self.rested_s >= REST_S - SLACK_S {
                *self = Self::new(self.attempt.wrapping_add(1));
            }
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
        self.jump_px = self.jump_px.max(self.takeoff_y.map_or(0.0, |takeoff_y| takeoff_y - self.y));
        self.faces_left = if keys.x == 0 { self.faces_left } else { keys.x < 0 };
        (self.pose, self.outcome) = match landed {
            true if self.x >= f64::from(FLAG_X) - SLACK_PX => (Pose::Cheer, Some(Outcome::Made)),
            true => (if keys.x == 0 { Pose::Stand } else { Pose::Run }, None),
            false if self.y < f64::from(COURSE.h) => {
                (if self.fall_speed < 0.0 { Pose::Rise } else { Pose::Fall }, None)
            }
            false => (Pose::Swim, Some(if self.tunnelled { Outcome::FellThrough } else { Outcome::Missed })),
        };
        self.y = self.y.min(COURSE.h.into());
    }

    fn run(&mut self, dx: f64) {
        let between_walls = self.y > f64::from(LEDGE.y) + SLACK_PX;
        let (left, right) = if between_walls { (CLIFF.right(), LEDGE.x) } else { (COURSE.x, COURSE.right()) };
        self.x = (self.x + dx).clamp(f64::from(left) + HALF_WIDTH, f64::from(right) - HALF_WIDTH);
    }

    /// Says whether he has landed.
    fn fall(&mut self, dy: f64) -> bool {
        let from_y = self.y;
        self.y += dy;
        let passed = [CLIFF, PLANK, LEDGE].into_iter().find(|ground| {
            let reach = (f64::from(ground.x) - HALF_WIDTH, f64::from(ground.right()) + HALF_WIDTH);
            let top = f64::from(ground.y);
            self.x > reach.0
                && self.x < reach.1
                && dy >= -SLACK_PX
                && from_y <= top + SLACK_PX
                && self.y >= top - SLACK_PX
        });
        match passed {
            // The second fault: only the place where he ends up counts, so a long step carries him clean through.
            Some(PLANK) if self.y - HEIGHT >= f64::from(PLANK.bottom()) => self.tunnelled = true,
            Some(ground) => {
                self.y = ground.y.into();
                self.fall_speed = 0.0;
                return true;
            }
            None => {}
        }
        false
    }
}
