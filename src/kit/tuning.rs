//! Turns the hero's properties, which are in tiles and seconds, into pixels and ticks.

use serde::{Deserialize, Serialize};
use tilebeam::{Fx, Level, Name, Point, Properties, Rom, TICKS_PER_SECOND};

use super::is_default;
use super::vocabulary::{self, Holds, Prop};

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: Moves,
}

/// What came with rules 2. Its default is the hero of rules 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Moves {
    pub crouch: bool,
    pub ledge_grab: bool,
    pub attack: bool,
    pub combo: i32,
    pub attack_damage: i32,
    pub stomp: bool,
    /// How far his light reaches, in pixels.
    pub lamp: i32,
    pub safe_ticks: u32,
}

impl Moves {
    fn new(value: impl Fn(&Prop) -> Fx, tile: i32) -> Self {
        Self {
            crouch: value(&vocabulary::CROUCH) != Fx::ZERO,
            ledge_grab: value(&vocabulary::LEDGE_GRAB) != Fx::ZERO,
            attack: value(&vocabulary::ATTACK) != Fx::ZERO,
            combo: value(&vocabulary::COMBO).round(),
            attack_damage: value(&vocabulary::ATTACK_DAMAGE).round(),
            stomp: value(&vocabulary::STOMP) != Fx::ZERO,
            lamp: (value(&vocabulary::LAMP) * tile).round(),
            safe_ticks: (value(&vocabulary::HERO_SAFE) * TICKS_PER_SECOND as i32).round().unsigned_abs(),
        }
    }
}

impl Default for Moves {
    fn default() -> Self {
        Self::new(|prop| value_in(prop, &Properties::NONE), 0)
    }
}

/// Returns a property as a number. A flag is 1 or 0.
fn value_in(prop: &Prop, properties: &Properties) -> Fx {
    if let Holds::Flag(_) = prop.holds { Fx::int(prop.flag(properties).into()) } else { prop.number(properties) }
}

/// The places where the hero's properties are looked for, in order.
pub(super) struct Sources<'a> {
    /// What scripts, upgrades and the console have set.
    tuned: &'a [(Name, Fx)],
    player: &'a Properties,
    /// The map that he is in, and the level's first.
    map: &'a Properties,
    first_map: &'a Properties,
}

impl<'a> Sources<'a> {
    pub(super) fn new(rom: &'a Rom, tuned: &'a [(Name, Fx)], area: usize) -> Self {
        const NONE: &Properties = &Properties::NONE;
        let level = rom.level();
        let of_map = |area: usize| level.areas().get(area).map_or(NONE, |area| &area.properties);
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let map = of_map(if rom.rules().treats_maps_as_rooms() { area } else { 0 });
        Self { tuned, player: player.map_or(NONE, |player| &player.properties), map, first_map: of_map(0) }
    }

    pub(super) fn value(&self, prop: &Prop) -> Fx {
        if let Some(&(_, value)) = self.tuned.iter().find(|(name, _)| *name == prop.name) {
            return value;
        }
        // Walking into another room does not change how many hearts he has.
        let map = if prop.name == vocabulary::HERO_HEALTH.name { self.first_map } else { self.map };
        let holder = [self.player, map].into_iter().find(|properties| properties.get(prop.name).is_some());
        value_in(prop, holder.unwrap_or(self.first_map))
    }
}

/// Returns the properties to read one of a map's from: those of an area if it has that one, or else the first map's.
pub(super) fn map_with<'a>(rom: &'a Rom, area: usize, prop: &Prop) -> &'a Properties {
    let areas = rom.level().areas();
    let own =
        areas.get(area).filter(|map| rom.rules().treats_maps_as_rooms() && map.properties.get(prop.name).is_some());
    own.or(areas.first()).map_or(const { &Properties::NONE }, |map| &map.properties)
}

/// Converts tiles a second to map pixels a tick.
pub(super) fn per_tick(level: &Level, tiles_per_second: Fx) -> Fx {
    tiles_per_second * level.tile() / TICKS_PER_SECOND as i32
}

impl Tuning {
    pub(super) fn new(rom: &Rom, tuned: &[(Name, Fx)], area: usize) -> Self {
        let sources = Sources::new(rom, tuned, area);
        let level = rom.level();
        let player = level.spawns().iter().find(|spawn| spawn.class == "player");
        let number = |prop: Prop| sources.value(&prop);
        let flag = |prop: Prop| sources.value(&prop) != Fx::ZERO;

        let jump_height = number(vocabulary::JUMP_HEIGHT) * level.tile();
        let ticks = number(vocabulary::JUMP_TICKS);
        let walk = per_tick(level, number(vocabulary::WALK_SPEED));
        let has_hero = vocabulary::HAS_HERO.flag(sources.first_map) && !level.areas().is_empty();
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
            hud: vocabulary::HUD.flag(map_with(rom, area, &vocabulary::HUD)) && has_hero,
            has_hero,
            moves: if rom.rules().has_adventure_properties() {
                Moves::new(|prop| sources.value(prop), level.tile())
            } else {
                Moves::default()
            },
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
