//! What a game offers to the author's tools: the drop-down console, the X-ray viewers, ghosts and live reload.
//!
//! The tools know no game by its type. They reach it only through [`Game::tools`](super::Game::tools) and
//! [`Game::tools_mut`](super::Game::tools_mut), so a game that wraps another keeps them by passing those calls on.

use std::fmt::Display;
use std::time::Duration;

use super::description::{LevelDescription, SpriteName};
use super::{BestTimes, HeroStatus, Tick};
use crate::input::Button;
use crate::level::{Changes, Level, Matter};
use crate::math::Rect;
use crate::rom::Rom;

/// The answer to a line that was typed into the drop-down console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

impl Reply {
    /// The answer to a line that worked.
    pub fn text(text: impl Display) -> Self {
        Self { text: text.to_string(), is_error: false }
    }

    /// The answer to a line that did not, which is shown in red.
    pub fn error(error: impl Display) -> Self {
        Self { text: error.to_string(), is_error: true }
    }

    /// The answer of a game that takes no commands.
    pub(crate) fn no_console() -> Self {
        Self::error("this game has no console")
    }
}

/// What the author's tools can ask of a game. Every method has a default.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Tools {
    /// Runs a line from the drop-down console.
    ///
    /// The recording is marked as altered unless the line is `help` or starts with the word `inspect`, so those must
    /// change nothing.
    fn command(&mut self, tick: &mut Tick, line: &str) -> Reply {
        Reply::no_console()
    }

    /// For how many ticks the level has been played. A ghost keeps in step by this, whatever time goes in menus and
    /// restarts. Without it, a ghost goes by the ticks since power-on.
    fn level_ticks(&self) -> Option<u64> {
        None
    }

    /// Whether the level that `rom` is open at is being played, so that a ghost belongs in the picture.
    fn shows_ghost(&self, rom: &Rom) -> bool {
        true
    }

    /// Moves the game from the ROM `old` into an edited version of it, and gives `new` open at the level to go on in.
    /// With `keep_actors`, the actors stay as they are if the edit allows it. A game that cannot move gives `None`.
    #[doc(hidden)]
    fn move_to_rom(&mut self, old: &Rom, new: &Rom, keep_actors: bool) -> Option<Rom> {
        None
    }

    /// The time that scripts have taken since this was last asked. They are timed from now on if there is a `clock`.
    #[doc(hidden)]
    fn script_time(&self, clock: Option<fn() -> Duration>) -> Duration {
        Duration::ZERO
    }

    /// Describes the part of the level that lies in `view`, for the X-ray viewers. A game that is not showing a level
    /// gives `None`.
    #[doc(hidden)]
    fn describe_level(&self, rom: &Rom, view: Rect) -> Option<LevelDescription> {
        None
    }

    /// Names whatever a sprite with this [tag](crate::Sprite::tag) shows. Without a name, the viewers show the number.
    #[doc(hidden)]
    fn sprite_name(&self, rom: &Rom, tag: u32) -> Option<SpriteName> {
        None
    }

    /// Tells a game that has gone back to an older state of the levels that have been won since, and their times.
    #[doc(hidden)]
    fn learn_best_times(&mut self, best: &BestTimes) {}

    /// Changes the game so that it draws what the players at another screen see. The state is thrown away afterwards.
    #[doc(hidden)]
    fn look_through(&mut self, tick: &mut Tick, screen: usize) {}

    /// Where the hero of any player is, counting players from 0.
    #[doc(hidden)]
    fn hero_of(&self, player: usize) -> Option<HeroStatus> {
        None
    }

    /// The player who has won a race, counting from 0.
    #[doc(hidden)]
    fn race_winner(&self) -> Option<usize> {
        None
    }

    /// Which of the ROM's languages the player has chosen, counting from 0.
    #[doc(hidden)]
    fn language(&self) -> usize {
        0
    }

    /// What the buttons do, each by its key among the stock words, once a level is being played.
    #[doc(hidden)]
    fn controls(&self, rom: &Rom) -> Vec<(Button, &'static str)> {
        Vec::new()
    }

    /// The kinds of matter that the level's tiles put in `area`, after whatever play has taken away or added.
    #[doc(hidden)]
    fn tile_matter(&self, level: &Level, area: Rect) -> Matter {
        level.touch(area, Matter::ALL, &Changes::default())
    }
}
