//! What happens when the hero goes from one map of a level into another.

use std::collections::BTreeSet;

use tilebeam::Rom;

use super::vocabulary::{BOSS, REMEMBER, REVIVE};
use super::{Context, Platformer};

/// Returns the title of one of the level's maps, if it has one.
pub(crate) fn title_of(rom: &Rom, area: usize) -> Option<&str> {
    rom.level().areas().get(area)?.properties.get("title")?.as_text().filter(|title| !title.is_empty())
}

impl Platformer {
    /// The index of the map that the first hero is in, or was last.
    pub(crate) fn area(&self) -> usize {
        self.area
    }

    pub(crate) fn has_visited(&self, area: usize) -> bool {
        area == self.area || self.visited.contains(&area)
    }

    /// Takes on the properties of the map that the hero is in, and notes it as visited.
    pub(super) fn settle_in_room(&mut self, rom: &Rom) {
        if rom.rules().treats_maps_as_rooms() && rom.level().areas().len() > 1 {
            let is_first_visit = self.visited.insert(self.area);
            let title = title_of(rom, self.area);
            // Several maps may make one place, under one title.
            if is_first_visit && title.is_some() && title != self.arrival.and_then(|(area, _)| title_of(rom, area)) {
                self.arrival = Some((self.area, self.ticks));
            }
            self.refresh_tuning(rom);
        }
    }

    /// Returns the title of the last new place that the hero has come to, and how many ticks ago that was.
    pub(crate) fn arrival<'a>(&self, rom: &'a Rom) -> Option<(&'a str, u32)> {
        let (area, tick) = self.arrival?;
        Some((title_of(rom, area)?, self.ticks.saturating_sub(tick)))
    }

    pub(super) fn enter_room(&mut self, context: &mut Context) {
        if !context.rom.rules().treats_maps_as_rooms() {
            return;
        }
        self.settle_in_room(context.rom);
        if context.level.areas().get(self.area).is_some_and(|map| REVIVE.flag(&map.properties)) {
            self.revive_enemies(context);
        }
        context.tick.emit("enter");
    }

    fn revive_enemies(&mut self, context: &mut Context) {
        let actors = self.world.iter().chain(self.world.newborn());
        let present: BTreeSet<usize> = actors.filter_map(|(_, actor)| actor.origin_index()).collect();
        for (index, spawn) in context.level.spawns().iter().enumerate() {
            let stays_gone = || BOSS.flag(&spawn.properties) || REMEMBER.flag(&spawn.properties);
            if spawn.area == self.area
                && !present.contains(&index)
                && !stays_gone()
                && let Some(actor) = context.rules.placed_actor(context.rom, spawn)
                && actor.data.kind.is_enemy()
            {
                self.world.spawn_placed(actor, index);
            }
        }
    }
}
