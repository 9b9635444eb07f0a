use crate::input::{Input, Pad};
use crate::math::{Name, Rng};
use crate::rom::Rom;

/// All that a game may use during one update. There is no elapsed time here: every tick is a sixtieth of a second.
pub struct Tick<'a> {
    pub(super) rom: &'a Rom,
    pub(super) number: u64,
    pub(super) input: Input,
    pub(super) before: Input,
    pub(super) rng: &'a mut Rng,
    pub(super) cosmetic_rng: &'a mut Rng,
    pub(super) events: &'a mut Vec<Name>,
}

impl<'a> Tick<'a> {
    pub(super) const MAX_EVENTS: usize = 256;

    /// The cartridge.
    pub fn rom(&self) -> &'a Rom {
        self.rom
    }

    /// Which tick this is, counting from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// A player's buttons, counting players from 0.
    pub fn pad(&self, player: usize) -> Pad {
        Pad::new(self.input.player(player), self.before.player(player))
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
        if self.events.len() < Self::MAX_EVENTS {
            self.events.push(event.into());
        }
    }

    /// What this tick has announced so far.
    pub fn events(&self) -> &[Name] {
        self.events
    }
}
