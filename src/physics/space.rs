//! Moves one body along one axis, a pixel at a time.
//!
//! There are no slope shapes at run time. A slope is a run of small steps, which a body climbs if each is no higher than
//! its `step`. The faces of steeper slopes are marked as [`Matter::STEEP`], which is how they are told from walls.

use super::{Blocking, Body};
use crate::level::{Changes, Level, Matter};
use crate::math::Rect;

/// What holds up only a body that is above it.
const LEDGES: Matter = Matter::ONEWAY.union(Matter::LADDER);
/// The highest step of the steepest slope.
const STEEP_STEP: i32 = 14;

/// A body that stops others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub rect: Rect,
    pub blocking: Blocking,
    pub actor: u16,
    /// Whether it gives way when it is pushed, as a crate does.
    pub is_loose: bool,
}

/// Everything that a moving box can meet.
pub(crate) struct Space<'a> {
    pub level: &'a Level,
    pub changes: &'a Changes,
    pub blocks: &'a [Block],
}

fn row(rect: Rect, y: i32) -> Rect {
    Rect::new(rect.x, y, rect.w, 1)
}

/// The column just outside the box on one side.
fn beside(rect: Rect, side: i32) -> Rect {
    Rect::new(if side < 0 { rect.x.saturating_sub(1) } else { rect.right() }, rect.y, 1, rect.h)
}

/// The row just outside the box, above or below.
fn beyond(rect: Rect, side: i32) -> Rect {
    row(rect, if side < 0 { rect.y.saturating_sub(1) } else { rect.bottom() })
}

/// How far up or down a body looks for the next step of a slope.
fn slope_reach(body: &Body) -> i32 {
    if body.step > 0 { body.step.max(STEEP_STEP) } else { 0 }
}

impl Space<'_> {
    /// Which of the `wanted` kinds of matter lie in `rect`.
    pub(crate) fn touch(&self, rect: Rect, wanted: Matter) -> Matter {
        let mut found = self.level.touch(rect, wanted, self.changes);
        for block in self.blocks {
            let (part, matter) = match block.blocking {
                Blocking::Solid => (block.rect, Matter::SOLID),
                Blocking::Oneway => (row(block.rect, block.rect.y), Matter::ONEWAY),
            };
            if part.overlaps(rect) {
                found |= matter & wanted;
            }
        }
        found
    }

    fn is_solid(&self, rect: Rect) -> bool {
        self.touch(rect, Matter::SOLID) != Matter::NONE
    }

    /// Whether something under `rect` would hold the body up.
    pub(crate) fn supports(&self, body: &Body, rect: Rect) -> bool {
        let under = self.touch(beyond(rect, 1), if body.drops { Matter::SOLID } else { Matter::SOLID | LEDGES });
        if under.has(Matter::SOLID) || under == Matter::NONE {
            return under != Matter::NONE;
        }
        // A ledge that also runs through the body's lowest row is beside it, not under it.
        let lowest_row = row(rect, rect.bottom() - 1);
        if !self.level.rules.floors_always_hold() {
            return self.touch(lowest_row, under) != under;
        }
        // A lift may be passing through a floor, and neither is to be taken for a part of the other.
        let tiles_under = self.level.touch(beyond(rect, 1), LEDGES, self.changes);
        let is_on_lift = self.blocks.iter().any(|block| row(block.rect, block.rect.y).overlaps(beyond(rect, 1)));
        is_on_lift || self.level.touch(lowest_row, tiles_under, self.changes) != tiles_under
    }

    /// Whether the column's `height` pixels from `top` down are the face of a steep slope.
    fn is_steep(&self, column: Rect, top: i32, height: i32) -> bool {
        [top, top + height - 1].into_iter().all(|y| self.touch(row(column, y), Matter::STEEP) != Matter::NONE)
    }

    /// Moves across, over slopes and steps, and says whether a wall stopped it. A body that `sticks` follows the ground
    /// down as well as up.
    pub(crate) fn move_x(&self, body: &mut Body, distance: i32, mut sticks: bool) -> bool {
        let side = distance.signum();
        let mut left = distance.abs();
        // A longer move through open air needs only one test.
        let meets_slopes = !body.floats && !body.drops && self.level.rules.floors_always_hold();
        let obstacles = if meets_slopes { Matter::SOLID | Matter::ONEWAY } else { Matter::SOLID };
        if left > 2 && !sticks && self.touch(body.rect.union(body.rect.moved(distance, 0)), obstacles) == Matter::NONE {
            body.rect = body.rect.moved(distance, 0);
            return false;
        }
        while left > 0 {
            let rise = if self.is_solid(beside(body.rect, side)) {
                let Some(rise) = self.way_round(body, side, sticks) else { return true };
                rise
            } else if sticks {
                let rise = self.ground_ahead(body, side);
                sticks = rise.is_some();
                rise.unwrap_or(0)
            } else if meets_slopes && self.touch(row(body.rect, body.rect.bottom() - 1), Matter::ONEWAY) == Matter::NONE
            {
                // Feet that are above a one-way slope must not get under it by moving across.
                self.one_way_step(body, side).unwrap_or(0)
            } else {
                0
            };
            body.rect = body.rect.moved(side, -rise);
            // Charging for the climb keeps a steep slope from being a lift.
            left -= (rise.abs() - 1).max(1);
        }
        false
    }

    /// How far up (or down, if negative) the body must go to get past what is beside it.
    fn way_round(&self, body: &Body, side: i32, on_ground: bool) -> Option<i32> {
        let ahead = beside(body.rect, side);
        let is_on_steep_slope = on_ground && body.step > 0 && self.is_steep(ahead, ahead.bottom() - 1, 1);
        let reach = if is_on_steep_slope { body.step.max(STEEP_STEP) } else { body.step };
        if let Some(rise) = self.distance_to_clear(body, ahead, -1, reach)
            && (rise <= body.step || self.is_steep(ahead, ahead.bottom() - rise, rise))
        {
            return Some(rise);
        }
        // In the air, it may also duck under a corner.
        if on_ground { None } else { self.distance_to_clear(body, ahead, 1, body.step).map(|drop| -drop) }
    }

    /// How far up (-1) or down (1) the body must go until the column `ahead` is clear, if it can get there within `reach`.
    fn distance_to_clear(&self, body: &Body, ahead: Rect, direction: i32, reach: i32) -> Option<i32> {
        for distance in 1..=reach {
            let from = body.rect.moved(0, direction * (distance - 1));
            let is_blocked = if direction > 0 && !body.floats {
                self.supports(body, from)
            } else {
                self.is_solid(beyond(from, direction))
            };
            if is_blocked {
                return None;
            }
            if !self.is_solid(ahead.moved(0, direction * distance)) {
                return Some(distance);
            }
        }
        None
    }

    /// How far up the body must go to stand on a one-way slope that meets its feet, one free pixel to the side. Such a
    /// slope does not block the way, so it has to be looked for.
    fn one_way_step(&self, body: &Body, side: i32) -> Option<i32> {
        let next = body.rect.moved(side, 0);
        let ahead = beside(body.rect, side);
        let feet = next.bottom();
        if body.drops || self.touch(row(ahead, feet - 1), Matter::ONEWAY) == Matter::NONE {
            return None;
        }
        let is_open = |&rise: &i32| !self.is_solid(row(next.union(body.rect), next.y - rise));
        let mut open = (1..=slope_reach(body)).take_while(is_open);
        let rise = open.find(|&rise| self.supports(body, next.moved(0, -rise)))?;
        (rise <= body.step || self.is_steep(ahead, feet - rise, rise)).then_some(rise)
    }

    /// How far up the ground is, one free pixel to the side. At a ledge there is none.
    fn ground_ahead(&self, body: &Body, side: i32) -> Option<i32> {
        if let Some(rise) = self.one_way_step(body, side) {
            return Some(rise);
        }
        let next = body.rect.moved(side, 0);
        let drop = (0..=slope_reach(body)).find(|&drop| self.supports(body, next.moved(0, drop)))?;
        (drop <= body.step || self.is_steep(beside(next, -side), next.bottom(), drop)).then_some(-drop)
    }

    /// Moves up or down, and says whether something stopped it.
    pub(crate) fn move_y(&self, body: &mut Body, distance: i32) -> bool {
        let direction = distance.signum();
        let lands = distance > 0 && !body.floats;
        let swept = body.rect.union(body.rect.moved(0, distance));
        if distance.abs() > 2
            && self.touch(swept, if lands { Matter::SOLID | LEDGES } else { Matter::SOLID }) == Matter::NONE
        {
            body.rect = body.rect.moved(0, distance);
            return false;
        }
        let mut slide_left = body.slide * 2;
        for _ in 0..distance.abs() {
            if lands && self.supports(body, body.rect) {
                return true;
            }
            if !lands && self.is_solid(beyond(body.rect, direction)) {
                let Some(aside) = self.way_aside(body, direction, body.slide.min(slide_left)) else { return true };
                slide_left -= aside.abs();
                body.rect = body.rect.moved(aside, 0);
            }
            body.rect = body.rect.moved(0, direction);
        }
        false
    }

    /// Corner correction: the shortest move across that clears the way up or down. It never goes against the body's motion.
    fn way_aside(&self, body: &Body, direction: i32, reach: i32) -> Option<i32> {
        let sides = [-1, 1].into_iter().filter(|&side| body.velocity.x.signum() != -side);
        sides.filter_map(|side| self.slide_to_clear(body, side, direction, reach)).min_by_key(|aside| aside.abs())
    }

    fn slide_to_clear(&self, body: &Body, side: i32, direction: i32, reach: i32) -> Option<i32> {
        let mut rect = body.rect;
        for distance in 1..=reach {
            if self.is_solid(beside(rect, side)) {
                return None;
            }
            rect = rect.moved(side, 0);
            if !self.is_solid(beyond(rect, direction)) {
                return Some(side * distance);
            }
        }
        None
    }
}
