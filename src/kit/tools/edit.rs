//! Moves and retunes the hero behind the game's back, for live reload and the drop-down console.

use tilebeam::{Input, Level, Point, Rect, Rom};

use super::super::Platformer;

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
        for player in 0..Input::MAX_PLAYERS {
            if let Some(hero) = self.player(player).and_then(|hero| self.world.get_mut(hero)) {
                hero.body.teleport(feet);
            }
        }
        self.area = area_above(rom.level(), feet).unwrap_or(self.area);
        self.settle_in_room(rom);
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

    /// Takes on the hero's properties from an edited level. Under rules 1 only the console can have set any, and those
    /// are forgotten.
    pub(crate) fn retune(&mut self, rom: &Rom) {
        if !rom.rules().has_adventure_properties() {
            self.tuned = Vec::new();
        }
        self.refresh_tuning(rom);
    }
}
