//! Starting a level, a new game or a saved one, and saving.
//!
//! A save slot is part of the player's progress. So the game only fills it and emits `save`, and the frontend stores it.

use super::{Flow, Screen};
use crate::console::{Data, Progress, Tick};
use crate::kit::title_of;
use crate::rom::{Project, Rom};
use crate::script::{self, Adventure, SavedGame};

/// A slot's title is cut to this many characters.
const MAX_TITLE_CHARS: usize = 100;

impl Flow {
    /// Returns the best times, the saved values, the save slots and the language as they are now.
    pub fn progress(&self) -> Progress {
        let mut progress =
            Progress { best: self.best.clone(), saved: self.memory.saved.clone(), ..Progress::default() };
        for (slot, game) in &self.memory.slots {
            progress.slots.insert((slot + 1).to_string(), game.as_ref().map_or(Data::Nothing, SavedGame::to_data));
        }
        progress.language.clone_from(&self.language);
        progress
    }

    pub(super) fn take_progress(&mut self, progress: Progress) {
        self.best = progress.best;
        self.memory.saved = progress.saved;
        self.language = progress.language;
        for slot in 0..Project::MAX_SLOTS {
            // A slot that cannot be read is not taken in, so it stays in the file until the player saves over it.
            if let Some(game) = progress.slots.get(&(slot + 1).to_string()).and_then(SavedGame::from_data) {
                self.memory.slots.insert(slot, Some(game));
            }
        }
        self.memory.next_game();
    }

    /// Notes all that is to outlast the level, which `rom` is open at.
    pub(super) fn note_level(&mut self, rom: &Rom) {
        self.adventure.note(rom, &self.platformer, &self.memory);
    }

    /// Goes on to a level, in the same game if one is being played.
    pub(super) fn begin_level(&mut self, tick: &mut Tick, level: usize) {
        let is_same_game = self.is_in_level() && self.screen != Screen::GameOver;
        let is_onward = is_same_game && level != self.level;
        if is_same_game {
            self.deaths = self.deaths.saturating_add(self.platformer.deaths());
            self.note_level(tick.rom());
            if tick.rom().rules().has_adventure_properties() {
                self.earlier_ticks = self.earlier_ticks.saturating_add(self.platformer.ticks());
            }
        } else {
            self.forget_game();
            // A level from the list is played with what the hero has found since.
            if let Some(saved) = self.memory.saved_game(self.memory.slot).filter(|_| self.screen == Screen::Levels) {
                self.adventure = saved.adventure.clone();
            }
        }
        self.enter_level(tick, level);
        // Without this, a player who came back tomorrow might continue in a level that needs an ability, and lack it.
        if is_onward && (self.adventure.has_grants() || tick.rom().project().slots > 0) {
            self.save(tick);
        }
    }

    /// Starts a level that has been won again, in a game with no menus. Nothing that was found in it stays found.
    pub(super) fn play_again(&mut self, tick: &mut Tick) {
        self.deaths = self.deaths.saturating_add(self.platformer.deaths());
        self.adventure = Adventure::default();
        self.enter_level(tick, self.level);
    }

    pub(super) fn begin_new_game(&mut self, tick: &mut Tick, slot: u8) {
        self.forget_game();
        self.memory.slot = slot;
        self.enter_level(tick, 0);
    }

    /// Goes on from a saved game. If its level has been removed since, that is at the start of the first.
    pub(super) fn load(&mut self, tick: &mut Tick, slot: u8) {
        let Some(saved) = self.memory.saved_game(slot).cloned() else { return self.begin_new_game(tick, slot) };
        self.forget_game();
        self.memory.slot = slot;
        self.has_saved = true;
        self.adventure = saved.adventure;
        self.earlier_ticks = saved.ticks.saturating_sub(saved.place.ticks);
        *self.memory.game_fields() = saved.fields;
        let level = tick.rom().level_names().take(tick.rom().project().levels).position(|name| name == saved.level);
        self.enter_level(tick, level.unwrap_or(0));
        if level.is_some() {
            self.platformer.return_to(tick.rom(), &saved.place);
        }
        tick.emit("load");
    }

    fn forget_game(&mut self) {
        self.memory.next_game();
        self.deaths = 0;
        self.earlier_ticks = 0;
        self.adventure = Adventure::default();
        self.has_saved = false;
    }

    fn enter_level(&mut self, tick: &mut Tick, level: usize) {
        tick.enter_level(level);
        let rom = tick.rom();
        self.memory.next_level();
        self.memory.failure.clone_from(&rom.stage().failure);
        self.level = level;
        self.record = false;
        let language = self.platformer.language;
        self.platformer = script::start_level(rom);
        self.platformer.language = language;
        self.adventure.apply(rom, &mut self.platformer, &mut self.memory);
        self.show(Screen::Playing);
    }

    /// Saves the game in its slot. A map that is played by itself has none.
    pub(super) fn save(&mut self, tick: &mut Tick) {
        let rom = tick.rom();
        if !self.is_in_level() {
            return tick.log("warning: there is no game to save outside a level");
        }
        if rom.project().is_bare() || rom.project().is_folder {
            return;
        }
        self.note_level(rom);
        let title = title_of(rom, self.platformer.area()).or(rom.level_title(self.level)).unwrap_or(&rom.stage().name);
        let game = SavedGame {
            level: rom.stage().name.clone(),
            place: self.platformer.whereabouts(rom.level()),
            adventure: self.adventure.clone(),
            fields: self.memory.game_fields().clone(),
            title: title.chars().take(MAX_TITLE_CHARS).collect(),
            hearts: self.platformer.max_hearts(),
            ticks: self.earlier_ticks.saturating_add(self.platformer.ticks()),
        };
        self.memory.slots.insert(self.memory.slot, Some(game));
        self.has_saved = true;
        tick.emit("save");
    }

    pub(super) fn erase(&mut self, tick: &mut Tick, slot: u8) {
        if self.memory.saved_game(slot).is_some() {
            self.memory.slots.insert(slot, None);
            self.has_saved &= slot != self.memory.slot;
            tick.emit("save");
        }
    }
}
