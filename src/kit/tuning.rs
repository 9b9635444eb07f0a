use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Point, Properties, Rom, TICKS_PER_SECOND};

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
    pub has_hero: bool,
}

/// Tiles a second, as map pixels a tick.
pub(super) fn per_tick(level: &Level, tiles_per_second: Fx) -> Fx {
    tiles_per_second * level.tile() / TICKS_PER_SECOND as i32
}

impl Tuning {
    pub(super) fn new(rom: &Rom) -> Self {
        Self::with(rom, &Properties::NONE)
    }

    /// `first` overrules the level.
    pub(super) fn with(rom: &Rom, first: &Properties) -> Self {
        let (level, none) = (rom.level(), Properties::default());
        let map = level.areas().first().map_or(&none, |area| &area.properties);
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let from = |prop: &Prop| {
            [first]
                .into_iter()
                .chain(player.map(|player| &player.properties))
                .find(|own| own.get(prop.name).is_some())
                .unwrap_or(map)
        };
        let (number, flag) = (|prop: Prop| prop.number(from(&prop)), |prop: Prop| prop.flag(from(&prop)));
        let (jump_height, ticks) = (number(words::JUMP_HEIGHT) * level.tile(), number(words::JUMP_TICKS));
        let walk = per_tick(level, number(words::WALK_SPEED));
        let has_hero = words::HAS_HERO.flag(map) && !level.areas().is_empty();
        let hitbox = rom.picture("hero").and_then(|picture| rom.hitbox(picture));
        Self {
            size: hitbox
                .or(player.map(|player| player.rect))
                .map_or(words::CLASSES[0].stock_size(level.tile()), |rect| rect.size()),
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
            hud: words::HUD.flag(map) && has_hero,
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
