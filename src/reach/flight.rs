//! What a hero can do, and the curve that he follows through the air.

use crate::kit::vocabulary::{self, Prop};
use crate::level::{Level, Properties};
use crate::pace::TICKS_PER_SECOND;

/// The search cuts each tile into this many cells a side.
pub(super) const CELLS_PER_TILE: i32 = 4;
/// A step is the time that it takes to cross one cell. The time in a flight is counted in these parts of a step.
const PARTS_PER_STEP: i16 = 4;
/// The kit's gravity is this much stronger on the way down, taking its pause at the top into account.
const FALL_GRAVITY: f64 = 1.2;
/// The kit's top speed of a fall is at least this, in tiles a second.
const MIN_FALL_SPEED: f64 = 12.0;
/// No flight is followed for longer than this on the way up, in parts of a step.
const MAX_RISE_TIME: f64 = 8000.0;

/// What a hero can do, in the units of the hero's properties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moves {
    /// His top speed, in tiles a second.
    pub speed: f64,
    /// The height of a held jump, in tiles.
    pub jump_height: f64,
    /// The ticks that it takes to get that high.
    pub jump_ticks: f64,
    pub double_jump: bool,
    pub wall_jump: bool,
}

impl Moves {
    /// Reads the moves from the properties of the player's object, and those that it lacks from the map's.
    pub(crate) fn stated(player: &Properties, map: &Properties) -> Self {
        let owner = |prop: Prop| if player.get(prop.name).is_some() { player } else { map };
        let number = |prop: Prop| prop.number(owner(prop)).to_f64();
        let flag = |prop: Prop| prop.flag(owner(prop));
        Self {
            speed: number(if flag(vocabulary::RUN) { vocabulary::RUN_SPEED } else { vocabulary::WALK_SPEED }),
            jump_height: number(vocabulary::JUMP_HEIGHT),
            jump_ticks: number(vocabulary::JUMP_TICKS),
            // A dash carries about as far as a second jump, across or up.
            double_jump: flag(vocabulary::DOUBLE_JUMP) || flag(vocabulary::DASH),
            wall_jump: flag(vocabulary::WALL_JUMP),
        }
    }

    /// Returns the moves of a level's hero.
    pub(crate) fn of(level: &Level) -> Self {
        const NONE: &Properties = &Properties::NONE;
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        Self::stated(
            player.map_or(NONE, |player| &player.properties),
            level.areas().first().map_or(NONE, |area| &area.properties),
        )
    }

    /// Returns the same moves with a jump that is `factor` times as high. Gravity stays as it was, so it is longer too.
    pub(crate) fn with_higher_jump(self, factor: f64) -> Self {
        Self { jump_height: self.jump_height * factor, jump_ticks: self.jump_ticks * factor.sqrt(), ..self }
    }
}

/// The time left until the top of a flight, in parts of a step. It is negative on the way down.
///
/// Gravity is the same for every flight, so this one number says all that will happen next. A spring only starts the
/// hero earlier on the same curve.
pub(super) type Lift = i16;

/// The curve of a flight, in cells and parts of a step.
pub(super) struct Flight {
    gravity: f64,
    /// From here on, the fall gets no quicker.
    terminal: Lift,
}

impl Flight {
    pub(super) fn new(moves: &Moves) -> Self {
        let cells_per_tile = f64::from(CELLS_PER_TILE);
        let second = f64::from(TICKS_PER_SECOND);
        let ticks_per_step = second / (moves.speed.max(1.0) * cells_per_tile);
        let ticks_per_part = ticks_per_step / f64::from(PARTS_PER_STEP);

        let rise_time = moves.jump_ticks / ticks_per_part;
        let height = moves.jump_height * cells_per_tile;
        let gravity = 2.0 * height / (rise_time * rise_time);
        let top_speed = (2.0 * height / rise_time).max(MIN_FALL_SPEED * cells_per_tile * ticks_per_part / second);
        let time_to_top_speed = (top_speed / (gravity * FALL_GRAVITY)).clamp(1.0, MAX_RISE_TIME);
        Self { gravity, terminal: -(time_to_top_speed as Lift) + 1 }
    }

    /// Returns the lift of a leap that rises so many tiles.
    pub(super) fn launch(&self, tiles: f64) -> Lift {
        let cells = tiles * f64::from(CELLS_PER_TILE);
        (2.0 * cells / self.gravity).sqrt().round().clamp(1.0, MAX_RISE_TIME) as Lift
    }

    /// Returns how many cells below the top of the curve a flight is.
    fn depth(&self, lift: Lift) -> f64 {
        let gravity = if lift < 0 { self.gravity * FALL_GRAVITY } else { self.gravity };
        gravity * f64::from(lift) * f64::from(lift) / 2.0
    }

    /// Takes one step. Returns how many cells the hero goes down, which is negative on the way up, and his new lift.
    pub(super) fn step(&self, lift: Lift) -> (i32, Lift) {
        let next = lift - PARTS_PER_STEP;
        let from = self.depth(lift).round() as i32;
        // The step that passes the top goes all the way up to it.
        let to = if lift > 0 && next < 0 { 0 } else { self.depth(next).round() as i32 };
        (to - from, next.max(self.terminal))
    }

    /// Returns the lift of a falling hero once he has dropped one more cell.
    pub(super) fn after_one_cell(&self, lift: Lift) -> Lift {
        let time = (2.0 * (self.depth(lift) + 1.0) / (self.gravity * FALL_GRAVITY)).sqrt();
        (-(time.round().min(MAX_RISE_TIME) as Lift)).max(self.terminal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stock_jump_rises_three_and_a_half_tiles_in_22_ticks() {
        let flight = Flight::new(&Moves::stated(&Properties::NONE, &Properties::NONE));
        let mut lift = flight.launch(3.5);
        let mut risen = 0;
        let mut steps = 0;
        while lift > 0 {
            let (down, next) = flight.step(lift);
            risen -= down;
            lift = next;
            steps += 1;
        }
        // At 6 tiles a second a step takes 2.5 ticks, so 22 ticks are nearly 9 steps.
        assert_eq!((risen, steps), (14, 9));
    }
}
