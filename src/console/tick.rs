//! What a game is given for one update.

use super::Outputs;
use crate::apu::Sequencer;
use crate::input::{Input, Pad, Pointer};
use crate::math::{Name, Rng};
use crate::rom::Rom;

/// All that a game may use during one update. There is no elapsed time here: every tick is a sixtieth of a second.
pub struct Tick<'a> {
    /// The cartridge, open at each of its levels.
    pub(super) roms: &'a [Rom],
    pub(super) level: &'a mut usize,
    pub(super) sequencer: &'a mut Sequencer,
    pub(super) number: u64,
    pub(super) input: Input,
    pub(super) before: Input,
    pub(super) rng: &'a mut Rng,
    pub(super) cosmetic_rng: &'a mut Rng,
    pub(super) outputs: &'a mut Outputs,
}

impl<'a> Tick<'a> {
    pub(super) const MAX_EVENTS: usize = 256;

    /// The cartridge, open at the level that is being played.
    pub fn rom(&self) -> &'a Rom {
        self.roms.get(*self.level).unwrap_or(&self.roms[0])
    }

    /// Opens the cartridge at another level, if it has one of that number, for this tick, later ones and their pictures.
    pub fn enter_level(&mut self, number: usize) {
        if number < self.roms.len() {
            *self.level = number;
        }
    }

    /// Plays the effect of this name, if the ROM has one. It borrows voices from the music, and from lesser effects.
    pub fn sound(&mut self, effect: impl Into<Name>) {
        let effect = effect.into();
        self.sequencer.effect(&self.roms[0].contents().sounds, effect);
        if self.outputs.sounds.len() < Self::MAX_EVENTS {
            self.outputs.sounds.push(effect);
        }
    }

    /// Fades to the song of this name, unless it is the one playing. The empty name is silence.
    pub fn music(&mut self, song: impl Into<Name>) {
        self.sequencer.music(song.into());
    }

    /// Shakes a player's pad, with a strength in percent, for up to a second.
    pub fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {
        if let Some(rumble) = self.outputs.rumbles.get_mut(player) {
            *rumble = (*rumble).max((strength.min(100), ticks.min(60)));
        }
    }

    /// Writes a line for the game's author, which the `tilebeam` command puts on standard error. A tick keeps its first 64.
    pub fn log(&mut self, line: impl std::fmt::Display) {
        if self.outputs.log.len() < 64 {
            self.outputs.log.push(line.to_string());
        }
    }

    pub(crate) fn is_unseen(&self) -> bool {
        self.outputs.unseen
    }

    /// Which tick this is, counting from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// A player's buttons, counting players from 0.
    pub fn pad(&self, player: usize) -> Pad {
        Pad::new(self.input.player(player), self.before.player(player))
    }

    /// The buttons that steer the menus.
    pub(crate) fn menu_pad(&self) -> Pad {
        let players = if self.rom().rules().treats_players_alike() { Input::MAX_PLAYERS } else { 1 };
        (0..players).map(|player| self.pad(player)).fold(Pad::default(), Pad::merged)
    }

    /// The screen that a player looks at, if he is known to be there. Online, each computer has a screen.
    #[doc(hidden)]
    pub fn screen(&self, player: usize) -> Option<usize> {
        self.input.screen(player)
    }

    /// The mouse, or a finger on the screen.
    pub fn pointer(&self) -> Pointer {
        Pointer::new(self.input, self.before)
    }

    /// Random numbers for the rules.
    pub fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    /// Random numbers for particles and the like, kept apart so that changing an effect does not change the game.
    pub fn cosmetic_rng(&mut self) -> &mut Rng {
        self.cosmetic_rng
    }

    /// Announces an event to whatever watches the game, such as a trace. A tick keeps its first 256.
    pub fn emit(&mut self, event: impl Into<Name>) {
        if self.outputs.events.len() < Self::MAX_EVENTS {
            self.outputs.events.push(event.into());
        }
    }

    /// What this tick has announced so far.
    pub fn events(&self) -> &[Name] {
        &self.outputs.events
    }
}
