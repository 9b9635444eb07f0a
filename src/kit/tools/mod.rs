//! What the author's tools need of a level, from outside its rules.
//!
//! `command` reads a line of the drop-down console and `console` carries it out. `describe` serves the X-ray viewers,
//! `edit` serves live reload and the console's changes to the hero, and `subgoals` serves the solver. Nothing here runs
//! during ordinary play.

mod command;
mod console;
mod describe;
mod edit;
mod subgoals;

use tilebeam::internal::{LevelDescription, SpriteName};
use tilebeam::{Level, Matter, Rect, Reply, Rom, Tick, Tools};

pub(crate) use command::{COMMAND_HELP, Command, CommandError};
pub(crate) use subgoals::Abilities;

use super::{Phase, Platformer};

impl Tools for Platformer {
    fn command(&mut self, tick: &mut Tick, line: &str) -> Reply {
        self.run_command(tick.rom(), line).unwrap_or_else(Reply::error)
    }

    fn level_ticks(&self) -> Option<u64> {
        Some(self.ticks.into())
    }

    fn describe_level(&self, rom: &Rom, view: Rect) -> Option<LevelDescription> {
        Some(self.describe_view(rom, view))
    }

    fn sprite_name(&self, rom: &Rom, tag: u32) -> Option<SpriteName> {
        Some(self.name_of_tag(rom.level(), tag))
    }

    fn tile_matter(&self, level: &Level, area: Rect) -> Matter {
        self.world.tile_matter(level, area)
    }
}

impl Platformer {
    /// Whether the level has a stock hero. Without one, a script runs the game.
    pub(crate) fn has_hero(&self) -> bool {
        self.tuning.has_hero
    }

    /// Whether the level is moving, rather than being read, left or won.
    pub(crate) fn is_playing(&self) -> bool {
        self.phase == Phase::Playing
    }

    /// Whether the hero does as the player's buttons say.
    pub(crate) fn obeys_player(&self) -> bool {
        self.is_playing() && !self.is_paused && self.steered.is_none() && self.shot.pan.is_none()
    }
}
