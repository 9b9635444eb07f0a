//! Runs the scripts of the level and of the screens, and carries out what they ask of the game.

use super::menus::Entry;
use super::{Flow, Next, Screen};
use crate::console::Tick;
use crate::math::Name;
use crate::rom::Project;
use crate::script::{ENTRIES, Exit, Facts, Order};

impl Screen {
    /// Returns the name under which a manifest replaces it.
    fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Slots => "slots",
            Self::Levels => "levels",
            Self::Paused => "pause",
            Self::Map => "map",
            Self::Results => "results",
            Self::GameOver => "game_over",
            Self::Credits => "credits",
            Self::Playing | Self::Erase | Self::ConfirmErase => "",
        }
    }

    /// Whether a script stands in for it.
    pub(super) fn is_scripted(self, project: &Project) -> bool {
        project.scripts.as_ref().is_some_and(|scripts| scripts.screens.contains_key(&self.name().into()))
    }
}

impl Flow {
    /// Runs a tick of the level with its scripts, or of the script that stands in for the screen.
    pub(super) fn run_scripts(&mut self, tick: &mut Tick, project: &Project) {
        let mut menu = Vec::new();
        if self.screen != Screen::Playing {
            menu.extend(self.entries(tick.rom()).map(Entry::name).filter(|name| ENTRIES.contains(name)));
        }
        let screen = Name::new(self.screen.name());
        let mut facts = Facts { lives: self.lives_left(project), best: std::mem::take(&mut self.best), screen, menu };
        self.runtime.update(&mut self.platformer, &mut self.memory, &mut facts, tick);
        self.best = facts.best;
    }

    /// Has the level's scripts list their shapes again.
    pub(super) fn redraw_scripts(&mut self, tick: &mut Tick) {
        let lives = self.lives_left(tick.rom().project());
        let facts = Facts { lives, best: self.best.clone(), ..Facts::default() };
        self.runtime.redraw(&mut self.platformer, &mut self.memory, facts, tick);
    }

    pub(super) fn update_scripted_screen(&mut self, tick: &mut Tick, project: &Project) {
        self.run_scripts(tick, project);
        match self.memory.exit.take() {
            Some(Exit::To(level)) => self.fade_to(Next::Level(level)),
            Some(Exit::Onward) => self.go_onward(tick.rom()),
            Some(Exit::Lost) if self.is_in_level() => self.end_game(tick),
            Some(Exit::Lost) | None => {}
        }
    }

    /// Does what scripts have asked. In a level, whatever would leave it waits until all has been read and seen.
    pub(super) fn carry_out_orders(&mut self, tick: &mut Tick, project: &Project) {
        while let Some(&order) = self.memory.orders.first() {
            let must_wait = self.screen == Screen::Playing && self.platformer.has_interlude(tick.rom());
            if must_wait && order != Order::Save {
                return;
            }
            self.memory.orders.remove(0);
            match order {
                Order::Choose(name) => {
                    if let Some(entry) = Entry::named(name.as_str()) {
                        self.choose(entry, tick, project);
                    }
                }
                Order::Save => self.save(tick),
                Order::Load(slot) => self.fade_to(Next::Load(slot)),
                Order::New(slot) => self.fade_to(Next::NewGame(slot)),
                Order::Erase(slot) => self.erase(tick, slot),
            }
        }
    }
}
