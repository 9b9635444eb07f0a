//! Refuses to set what nothing would read, so that an author is not left wondering why the game ignores a line.
//!
//! It also lets scripts change the few properties of an enemy that the kit would otherwise read from Tiled.

use rhai::Dynamic;

use super::context::Context;
use super::convert::{Distance, FromScript};
use super::error::{ScriptError, WrongValue};
use super::hero::number;
use crate::kit::vocabulary::{self, CLASSES, Kind};
use crate::kit::{damage_of, is_spiky};
use crate::math::Fx;
use crate::pace::TICKS_PER_SECOND;
use crate::world::Handle;

/// The properties of a map that an author might hope to change in play, each with what to do instead.
const MAP_PROPERTIES: [(&str, &str); 11] = [
    ("hud", "call `show_status`"),
    ("music", "call `music`"),
    ("darkness", "call `darkness` in `on_draw`"),
    ("sky", "call `backdrop` in `on_draw`"),
    ("lantern", "set `hero.lamp`"),
    ("double_jump", "set it on `hero`"),
    ("wall_jump", "set it on `hero`"),
    ("jump_height", "set it on `hero`"),
    ("hud_items", OTHER_NAME),
    ("hud_style", OTHER_NAME),
    ("objective", OTHER_NAME),
];
const OTHER_NAME: &str = "set it there, or give your field another name";
const FROM_TILED: &str = "the game reads it from Tiled";

fn idle(name: &str, cause: &'static str, cure: &'static str) -> Result<(), ScriptError> {
    Err(ScriptError::IdleWrite { name: name.into(), cause, cure })
}

fn has_speed(kind: Kind) -> bool {
    use Kind::{Chaser, Crumble, Flyer, Hopper, Lift, Saw, Shooter, Walker};
    matches!(kind, Lift | Crumble | Saw | Walker | Hopper | Flyer | Shooter | Chaser)
}

fn does_harm(kind: Kind) -> bool {
    kind.is_enemy() || matches!(kind, Kind::Saw | Kind::Mace)
}

impl Context {
    fn refuses_idle_writes(&self) -> bool {
        self.rom.as_ref().is_some_and(|rom| rom.rules().refuses_idle_writes())
    }

    /// Checks that setting one of the properties that all actors have will do something for this one.
    #[inline]
    pub(super) fn check_write(&self, handle: Option<Handle>, name: &'static str) -> Result<(), ScriptError> {
        let Some(actor) = handle.and_then(|handle| self.game.world().get(handle)) else { return Ok(()) };
        let kind = actor.data.kind;
        let (cause, cure) = match (name, kind) {
            ("vx", Kind::Walker | Kind::Chaser) | ("vx" | "vy", Kind::Flyer | Kind::Lift) => {
                ("its class sets it on each tick", "set `pace` and `facing`, or extend `enemy` instead")
            }
            ("x" | "y" | "vx" | "vy", Kind::Mace) => ("its chain decides where it is", "make a class of your own"),
            ("pace", Kind::Hero) => ("he has `speed` instead", "set that, in tiles a second"),
            ("pace", _) if !has_speed(kind) => ("only a stock class that moves by itself has one", "set `vx` and `vy`"),
            ("state", Kind::Hero) => ("the game sets it on each tick", "call `take_over` with it"),
            ("safe", _) if actor.health.is_none() => ("it cannot be hurt", "set its `health` first"),
            _ => return Ok(()),
        };
        if self.refuses_idle_writes() { idle(name, cause, cure) } else { Ok(()) }
    }

    pub(super) fn check_level_field(&self, name: &str) -> Result<(), ScriptError> {
        let has_maps = self.rom.as_ref().is_some_and(|rom| !rom.level().areas().is_empty());
        match MAP_PROPERTIES.iter().find(|(known, _)| *known == name) {
            Some((_, cure)) if has_maps && self.refuses_idle_writes() => idle(name, FROM_TILED, cure),
            _ => Ok(()),
        }
    }

    /// Returns one of the properties that [`set_stock_field`](Self::set_stock_field) can change.
    pub(super) fn stock_field(&self, handle: Handle, name: &str) -> Option<Dynamic> {
        let rom = self.rom.as_ref().filter(|rom| rom.rules().refuses_idle_writes())?;
        let actor = self.game.world().get(handle)?;
        let kind = actor.data.kind;
        Some(match name {
            "damage" if does_harm(kind) => i64::from(damage_of(rom.level(), actor)).into(),
            "spiky" if kind.is_enemy() => is_spiky(rom.level(), actor).into(),
            "speed" if has_speed(kind) => {
                // A speed has been rounded on its way to pixels a tick, so hundredths are all that is left of it.
                let hundredths = (actor.data.speed * TICKS_PER_SECOND as i32 * 100 / rom.level().tile()).round();
                number(Fx::ratio(hundredths, 100))
            }
            "max_health" => i64::from(actor.health?.most).into(),
            _ => return None,
        })
    }

    /// Carries out setting a field that the actor's stock class has as a property, or refuses it.
    pub(super) fn set_stock_field(&mut self, handle: Handle, name: &str, value: &Dynamic) -> Result<(), ScriptError> {
        let Some(rom) = self.rom.as_ref().filter(|rom| rom.rules().refuses_idle_writes()) else { return Ok(()) };
        let tile = rom.level().tile();
        let rules = rom.rules();
        let Some(actor) = self.game.world_mut().get_mut(handle) else { return Ok(()) };
        let kind = actor.data.kind;
        let wrong = |cause: WrongValue| ScriptError::Field { name: name.into(), cause };
        let amount = || Distance::read(value).map(|amount| amount.0.max(Fx::ZERO)).map_err(wrong);
        match name {
            "damage" if does_harm(kind) => actor.data.overrides.damage = Some(amount()?.round()),
            "spiky" if kind.is_enemy() => actor.data.overrides.spiky = Some(bool::read(value).map_err(wrong)?),
            "safe_seconds" => {
                actor.data.overrides.safe_ticks = Some((amount()? * TICKS_PER_SECOND as i32).round().unsigned_abs());
            }
            "speed" if has_speed(kind) => {
                actor.data.speed = amount()?.min(Fx::int(120)) * tile / TICKS_PER_SECOND as i32
            }
            "max_health" => {
                if let Some(health) = &mut actor.health {
                    health.most = amount()?.round().max(1);
                    health.points = health.points.min(health.most);
                }
            }
            _ if kind == Kind::Custom || kind == Kind::Hero => {}
            _ => {
                let class =
                    CLASSES.iter().find(|class| class.kind == kind).or(vocabulary::find_base("enemy".into(), rules));
                let class = class.filter(|class| class.kind == kind);
                if class.is_some_and(|class| class.props_under(rules).any(|prop| prop.name == name)) {
                    return idle(name, FROM_TILED, OTHER_NAME);
                }
            }
        }
        Ok(())
    }
}
