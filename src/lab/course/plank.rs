//! The lab's own course. The fox has to run off the cliff, land on the plank, and jump to the ledge with the flag.

use super::Course;
use crate::lab::EPSILON_S;
use crate::lab::hero::{HALF_WIDTH, HEIGHT, Hero, Keys};
use crate::math::{Point, Rect};

pub(in crate::lab) const COURSE: Rect = Rect::new(0, 0, 312, 104);
pub(in crate::lab) const CLIFF: Rect = Rect::new(0, 40, 48, 64);
pub(in crate::lab) const PLANK: Rect = Rect::new(64, 88, 128, 6);
pub(in crate::lab) const LEDGE: Rect = Rect::new(224, 40, 88, 64);
pub(in crate::lab) const FLAG_X: i32 = 280;
const START_X: i32 = 16;

/// The recorded player always runs right, and jumps once, at this time.
const RECORDED_JUMP_S: f64 = 1.4;
/// Positions this close count as the same, so that rounding cannot decide a landing.
const EPSILON_PX: f64 = 1e-6;

pub(in crate::lab) struct Plank;

impl Course for Plank {
    fn bounds(&self) -> Rect {
        COURSE
    }

    fn start(&self) -> Point {
        Point::new(START_X, CLIFF.y)
    }

    fn recorded_keys(&self, hero: &Hero) -> Keys {
        let has_jumped = hero.takeoff_y.is_some();
        let is_time_to_jump = hero.age_s >= RECORDED_JUMP_S - EPSILON_S;
        Keys { x: 1, jump: is_time_to_jump && !has_jumped }
    }

    /// Below the top of the ledge, the cliff and the ledge are walls.
    fn run(&self, hero: &mut Hero, dx: f64) {
        let between_walls = hero.y > f64::from(LEDGE.y) + EPSILON_PX;
        let left = if between_walls { CLIFF.right() } else { COURSE.x };
        let right = if between_walls { LEDGE.x } else { COURSE.right() };
        hero.x = (hero.x + dx).clamp(f64::from(left) + HALF_WIDTH, f64::from(right) - HALF_WIDTH);
    }

    fn fall(&self, hero: &mut Hero, dy: f64) -> bool {
        let from_y = hero.y;
        hero.y += dy;
        let Some(ground) = ground_crossed(hero, from_y, dy) else { return false };

        let head_y = hero.y - HEIGHT;
        if ground == PLANK && head_y >= f64::from(PLANK.bottom()) {
            hero.tunnelled = true;
            return false;
        }
        hero.y = ground.y.into();
        hero.fall_speed = 0.0;
        true
    }

    fn is_at_flag(&self, hero: &Hero) -> bool {
        hero.x >= f64::from(FLAG_X) - EPSILON_PX
    }

    fn is_lost(&self, hero: &Hero, landed: bool) -> bool {
        !landed && hero.y >= f64::from(COURSE.h)
    }
}

/// Returns the ground whose top his feet reached or passed on their way down from `from_y`.
fn ground_crossed(hero: &Hero, from_y: f64, dy: f64) -> Option<Rect> {
    let is_falling = dy >= -EPSILON_PX;
    for ground in [CLIFF, PLANK, LEDGE] {
        let left = f64::from(ground.x) - HALF_WIDTH;
        let right = f64::from(ground.right()) + HALF_WIDTH;
        let top = f64::from(ground.y);
        let is_over_it = hero.x > left && hero.x < right;
        let crossed_top = from_y <= top + EPSILON_PX && hero.y >= top - EPSILON_PX;
        if is_falling && is_over_it && crossed_top {
            return Some(ground);
        }
    }
    None
}
