//! Moves a running game into an edited version of its ROM.

use super::{Flow, Screen};
use crate::rom::Rom;

impl Flow {
    /// Returns the edited ROM, open at the same level, and the same game in it. The level starts afresh, with the heroes
    /// where they were.
    pub(crate) fn carried_over(&self, old: &Rom, new: &Rom) -> (Rom, Self) {
        // Levels may have been added or reordered, so the level is found by its name.
        let level_name = old.level_names().nth(self.level);
        let level_number = new.level_names().position(|name| Some(name) == level_name);
        let same_level = level_number.and_then(|number| new.at_level(number));
        let level_survives = same_level.is_some();
        let rom = same_level.unwrap_or_else(|| new.clone());

        let mut flow = Self::in_level(&rom, self.progress());
        flow.deaths = self.deaths;
        flow.memory = self.memory.clone();
        flow.memory.next_level();
        flow.memory.failure.clone_from(&rom.stage().failure);
        if self.is_in_level() {
            // The hero keeps what he has found, or an author could not try out the later part of a world.
            flow.adventure = self.adventure.clone();
            flow.adventure.note(old, &self.platformer, &self.memory);
            flow.adventure.apply(&rom, &mut flow.platformer, &mut flow.memory);
            flow.has_saved = self.has_saved;
            flow.earlier_ticks = self.earlier_ticks;
        }
        if !self.is_in_level() && rom.project().has_menus {
            let stays = self.screen == Screen::Credits || rom.project().is_folder;
            flow.screen = if stays { self.screen } else { Screen::Title };
        } else if level_survives {
            flow.platformer.take_over_from(&rom, &self.platformer);
        }
        (rom, flow)
    }

    /// Does as [`carried_over`](Self::carried_over) does, but keeps every actor as it was if the edit has left the objects
    /// and sprites alone.
    pub(crate) fn kept_whole(&self, old: &Rom, new: &Rom) -> (Rom, Self) {
        let (rom, mut flow) = self.carried_over(old, new);
        if self.is_in_level() && has_same_layout(old, &rom) {
            flow = Self { level: flow.level, runtime: flow.runtime, ..self.clone() };
            flow.platformer.retune(&rom);
        }
        (rom, flow)
    }
}

/// Whether two versions of a level agree in all that a running level refers to by index.
fn has_same_layout(old: &Rom, new: &Rom) -> bool {
    let objects = |rom: &Rom| -> Vec<_> {
        rom.level().spawns().iter().map(|spawn| (spawn.id, spawn.class, spawn.rect, spawn.picture)).collect()
    };
    objects(old) == objects(new)
        && old.level().areas().len() == new.level().areas().len()
        && old.level().pieces() == new.level().pieces()
        && old.stage().name == new.stage().name
        && old.stage().pictures == new.stage().pictures
}
