//! From a [`Setup`] to a running game. Every host starts a game in this one way, so a replay plays alike on all of them.

use super::{Frontend, Storage, StorageError, saves};
use crate::console::{Console, Game};
use crate::flow::Flow;
use crate::import::LoadOptions;
use crate::pace::Pacing;
use crate::replay::{Resumption, Setup};
use crate::rom::Rom;
use crate::rules::RulesVersion;

impl Setup {
    /// The options to load its game with. Without `rules`, a project or a ROM has its own and a bare map the newest.
    pub fn load_options(&self, rules: Option<RulesVersion>) -> LoadOptions {
        LoadOptions {
            profile: self.profile,
            view: self.view,
            start: self.start,
            solid_layers: self.solid_layers.clone(),
            level: self.level.clone(),
            rules,
            bare_map_rules: RulesVersion::NEWEST,
            ..LoadOptions::default()
        }
    }

    /// The same, for playing: a large project loads its levels as they are needed.
    pub fn playing_options(&self, rules: Option<RulesVersion>) -> LoadOptions {
        LoadOptions { loads_levels_on_demand: true, ..self.load_options(rules) }
    }

    /// The options to load its game with as it was recorded: with its own corrections, whatever lies beside the maps now.
    pub fn recorded_options(&self, rules: Option<RulesVersion>) -> LoadOptions {
        LoadOptions { corrections: Some(self.corrections.clone()), ..self.load_options(rules) }
    }

    /// Starts the game in a ROM that was loaded with those options.
    pub fn power_on(&self, rom: &Rom) -> Console<Flow> {
        let progress = self.progress.clone();
        let mut game = match self.level {
            _ if self.is_race => Flow::race(rom, progress),
            Some(_) => Flow::in_level(rom, progress),
            None => Flow::new(rom, progress),
        };
        if let Some(Resumption { feet, ticks }) = self.resumption {
            game.resume(rom, feet, ticks);
        }
        Console::with_seed(rom.clone(), game, self.seed)
    }
}

impl Frontend<Flow> {
    /// Takes charge of a game that it starts with this setup, in a ROM that was loaded with its options.
    pub fn powering_on(rom: &Rom, pacing: Pacing, setup: Setup) -> Self {
        Self { power_on: Some(Setup::power_on), ..Self::with_setup(setup.power_on(rom), pacing, setup) }
    }
}

impl<G: Game> Frontend<G> {
    /// Takes charge of a program's own game. One that has progress to save is first given what is stored, and if that
    /// cannot be read, the reason is shown and given back.
    pub fn resuming(rom: Rom, mut game: G, storage: &mut impl Storage) -> (Self, Option<StorageError>) {
        let mut setup = Setup::default();
        let mut warning = None;
        if game.save_progress().is_some() {
            match saves::load_progress(storage, &rom) {
                Ok(progress) => setup.progress = progress,
                Err(error) => warning = Some(error),
            }
            game.load_progress(setup.progress.clone());
        }

        let mut frontend = Self::with_setup(Console::new(rom, game), Pacing::Auto, setup);
        if let Some(warning) = &warning {
            frontend.show_warning(warning);
        }
        (frontend, warning)
    }
}
