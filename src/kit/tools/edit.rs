//! Moves and retunes the hero behind the game's back, for live reload and the drop-down console.

use tilebeam::{Fx, Input, Level, Point, Rect, Rom, Value};

use super::super::Platformer;
use super::super::tuning::Tuning;

/// Returns the map in which someone stands. Feet lie just below their owner, so the pixel above them is what counts.
fn area_above(level: &Level, feet: Point) -> Option<usize> {
    level.area_at(feet - Point::new(0, 1))
}

impl Platformer {
    /// Puts the heroes at `feet`, or at the nearest place above it where they fit.
    pub(crate) fn teleport(&mut self, rom: &Rom, feet: Point) {
        // This wakes the actors at the destination, since some of them may be in the way.
        self.world.begin_tick(rom.level(), Rect::centered_at(feet, rom.view_size()));
        let feet = self.room_for_hero(rom, feet);
        for player in 0..Input::PLAYERS {
            if let Some(hero) = self.player(player).and_then(|hero| self.world.get_mut(hero)) {
                hero.body.teleport(feet);
            }
        }
        self.area = area_above(rom.level(), feet).unwrap_or(self.area);
        self.camera.cut();
        self.aim_camera(rom);
    }

    /// Starts a fresh level part of the way through, with its clock as it was there.
    pub(crate) fn resume(&mut self, rom: &Rom, feet: Point, ticks: u32) {
        self.teleport(rom, feet);
        self.ticks = ticks;
    }

    /// Puts the hero of a fresh level where the hero of an older version of that level was.
    pub(crate) fn take_over_from(&mut self, rom: &Rom, old: &Self) {
        let Some((_, old_hero)) = old.players().next() else { return };
        if !self.tuning.has_hero || rom.level().area_at(old_hero.body.rect.center()).is_none() {
            return;
        }
        self.teleport(rom, old_hero.body.rect.feet());
        if let Some(hero) = self.player(0).and_then(|hero| self.world.get_mut(hero)) {
            hero.body.velocity = old_hero.body.velocity;
            hero.body.contacts = old_hero.body.contacts;
            hero.data.facing = old_hero.data.facing;
        }
        self.camera = old.camera.clone();
        self.ticks = old.ticks;
        if area_above(rom.level(), old.checkpoint).is_some() {
            self.checkpoint = old.checkpoint;
        }
    }

    /// Changes one of the hero's properties, as if the map had it so.
    pub(super) fn tune(&mut self, rom: &Rom, name: &str, value: Fx) {
        self.tuned.retain(|(known, _)| *known != name);
        self.tuned.push((name.into(), value));
        let properties = self.tuned.iter().map(|(name, value)| (name.to_string(), Value::Number(*value))).collect();
        self.tuning = Tuning::with(rom, &properties);
    }

    /// Takes on the hero's properties from an edited level, and forgets those that the console has set.
    pub(crate) fn retune(&mut self, rom: &Rom) {
        self.tuning = Tuning::new(rom);
        self.tuned = Vec::new();
    }
}
