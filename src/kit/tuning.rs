use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Point, Properties, TICKS_PER_SECOND};

use super::vocabulary::{self as words, Prop};

/// The hero's feel, in map pixels and ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tuning {
    pub size: Point,
    pub walk: Fx,
    /// The same as `walk` unless running is switched on.
    pub run: Fx,
    pub gravity: Fx,
    pub jump_height: Fx,
    pub max_fall: Fx,
    pub health: i32,
    pub double_jump: bool,
    pub wall_jump: bool,
    pub dash: bool,
    pub shoot: bool,
    pub hud: bool,
}

/// Tiles a second, as map pixels a tick.
pub(super) fn per_tick(level: &Level, tiles_per_second: Fx) -> Fx {
    tiles_per_second * level.tile() / TICKS_PER_SECOND as i32
}

impl Tuning {
    pub(super) fn new(level: &Level) -> Self {
        let none = Properties::default();
        let map = level.areas().first().map_or(&none, |area| &area.properties);
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let from = |prop: &Prop| {
            player.map(|player| &player.properties).filter(|own| own.get(prop.name).is_some()).unwrap_or(map)
        };
        let (number, flag) = (|prop: Prop| prop.number(from(&prop)), |prop: Prop| prop.flag(from(&prop)));
        let (jump_height, ticks) = (number(words::JUMP_HEIGHT) * level.tile(), number(words::JUMP_TICKS));
        let walk = per_tick(level, number(words::WALK_SPEED));
        Self {
            size: player.map_or(words::CLASSES[0].stock_size(level.tile()), |player| player.rect.size()),
            walk,
            run: if flag(words::RUN) { per_tick(level, number(words::RUN_SPEED)) } else { walk },
            gravity: jump_height * 2 / ticks / ticks,
            jump_height,
            // Never so slow that a low jump makes every fall a float.
            max_fall: (jump_height * 2 / ticks).max(per_tick(level, Fx::int(12))),
            health: number(words::HERO_HEALTH).round(),
            double_jump: flag(words::DOUBLE_JUMP),
            wall_jump: flag(words::WALL_JUMP),
            dash: flag(words::DASH),
            shoot: flag(words::SHOOT),
            hud: words::HUD.flag(map),
        }
    }

    /// The velocity for the first tick of a leap that rises `height` pixels, if gravity is added before each later one.
    pub(super) fn leap(&self, height: Fx) -> Fx {
        self.gravity / 2 - (self.gravity * height * 2).sqrt()
    }

    pub(super) fn fall(&self, speed: Fx) -> Fx {
        (speed + self.gravity).min(self.max_fall)
    }
}
