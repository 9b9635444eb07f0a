//! Turns the hero's properties, which are in tiles and seconds, into pixels and ticks.

use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Point, Properties, Rom, TICKS_PER_SECOND};

use super::vocabulary::{self, Prop};

/// The hero's feel, in map pixels and ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tuning {
    pub size: Point,
    pub walk: Fx,
    /// This is the same as `walk`, unless running is switched on.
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
    pub has_hero: bool,
}

/// Converts tiles a second to map pixels a tick.
pub(super) fn per_tick(level: &Level, tiles_per_second: Fx) -> Fx {
    tiles_per_second * level.tile() / TICKS_PER_SECOND as i32
}

impl Tuning {
    pub(super) fn new(rom: &Rom) -> Self {
        Self::with(rom, &Properties::NONE)
    }

    /// Each property is taken from `overrides`, or else from the player's object, or else from the first map.
    pub(super) fn with(rom: &Rom, overrides: &Properties) -> Self {
        let level = rom.level();
        let map = level.areas().first().map_or(const { &Properties::NONE }, |area| &area.properties);
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let source_of = |prop: &Prop| {
            if overrides.get(prop.name).is_some() {
                overrides
            } else if let Some(player) = player
                && player.properties.get(prop.name).is_some()
            {
                &player.properties
            } else {
                map
            }
        };
        let number = |prop: Prop| prop.number(source_of(&prop));
        let flag = |prop: Prop| prop.flag(source_of(&prop));

        let jump_height = number(vocabulary::JUMP_HEIGHT) * level.tile();
        let ticks = number(vocabulary::JUMP_TICKS);
        let walk = per_tick(level, number(vocabulary::WALK_SPEED));
        let has_hero = vocabulary::HAS_HERO.flag(map) && !level.areas().is_empty();
        let hitbox = rom.picture("hero").and_then(|picture| rom.hitbox(picture));
        Self {
            size: hitbox
                .or(player.map(|player| player.rect))
                .map_or(vocabulary::CLASSES[0].stock_size(level.tile()), |rect| rect.size()),
            walk,
            run: if flag(vocabulary::RUN) { per_tick(level, number(vocabulary::RUN_SPEED)) } else { walk },
            // A body that rises by h in t ticks is slowed by 2h / t² on each.
            gravity: jump_height * 2 / ticks / ticks,
            jump_height,
            // It is never so slow that a low jump makes every fall a float.
            max_fall: (jump_height * 2 / ticks).max(per_tick(level, Fx::int(12))),
            health: number(vocabulary::HERO_HEALTH).round(),
            double_jump: flag(vocabulary::DOUBLE_JUMP),
            wall_jump: flag(vocabulary::WALL_JUMP),
            dash: flag(vocabulary::DASH),
            shoot: flag(vocabulary::SHOOT),
            hud: vocabulary::HUD.flag(map) && has_hero,
            has_hero,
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
