//! What a whole game offers to the author's tools. The X-ray viewers see its level only while that is on the screen.

use std::time::Duration;

use super::{Flow, Screen};
use crate::console::{BestTimes, HeroStatus, LevelDescription, Reply, SpriteName, Tick, Tools, keep_best_times};
use crate::input::Button;
use crate::kit::Platformer;
use crate::level::{Changes, Level, Matter};
use crate::math::Rect;
use crate::rom::Rom;

impl Tools for Flow {
    fn command(&mut self, tick: &mut Tick, line: &str) -> Reply {
        self.run_command(tick, line).unwrap_or_else(Reply::error)
    }

    fn level_ticks(&self) -> Option<u64> {
        self.platformer.level_ticks()
    }

    fn shows_ghost(&self, rom: &Rom) -> bool {
        self.is_playing(rom.level_number())
    }

    fn move_to_rom(&mut self, old: &Rom, new: &Rom, keep_actors: bool) -> Option<Rom> {
        let (rom, flow) = if keep_actors { self.kept_whole(old, new) } else { self.carried_over(old, new) };
        *self = flow;
        Some(rom)
    }

    fn script_time(&self, clock: Option<fn() -> Duration>) -> Duration {
        self.runtime.take_script_time(clock)
    }

    fn describe_level(&self, rom: &Rom, view: Rect) -> Option<LevelDescription> {
        self.shown_level()?.describe_level(rom, view)
    }

    fn sprite_name(&self, rom: &Rom, tag: u32) -> Option<SpriteName> {
        self.shown_level()?.sprite_name(rom, tag)
    }

    fn learn_best_times(&mut self, best: &BestTimes) {
        keep_best_times(&mut self.best, best);
    }

    fn look_through(&mut self, tick: &mut Tick, screen: usize) {
        let has_screen = self.is_in_level() && self.platformer.swap_screen(tick.rom(), screen);
        // What scripts draw depends on the camera too.
        if has_screen && tick.rom().project().scripts.is_some() && self.memory.failure.is_none() {
            self.redraw_scripts(tick);
        }
    }

    fn hero_of(&self, player: usize) -> Option<HeroStatus> {
        self.shown_level()?.status_of(player)
    }

    fn race_winner(&self) -> Option<usize> {
        self.platformer.race_winner()
    }

    fn language(&self) -> usize {
        self.platformer.language
    }

    fn controls(&self, rom: &Rom) -> Vec<(Button, &'static str)> {
        let project = rom.project();
        if !self.is_playing(rom.level_number()) || !self.platformer.has_hero() || !self.platformer.obeys_player() {
            return Vec::new();
        }
        let mut controls = self.platformer.controls();
        controls.extend(project.map_button.map(|button| (button, "map")));
        controls.extend(project.pauses.then_some((Button::Start, "pause")));
        controls
    }

    fn tile_matter(&self, level: &Level, area: Rect) -> Matter {
        match self.shown_level() {
            Some(platformer) => platformer.tile_matter(level, area),
            // Nobody has played in the level behind the menus.
            None => level.touch(area, Matter::ALL, &Changes::default()),
        }
    }
}

impl Flow {
    /// Whether the game is in this level, and is neither leaving it nor stopped at a menu.
    pub(crate) fn is_playing(&self, level: usize) -> bool {
        self.screen == Screen::Playing && self.level == level && self.fade.is_none()
    }

    /// Returns the level, unless the title, the level select or the credits are on the screen in its place.
    pub(super) fn shown_level(&self) -> Option<&Platformer> {
        self.is_in_level().then_some(&self.platformer)
    }
}
