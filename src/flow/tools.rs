//! What the author's tools do to a game from outside its rules.

use std::time::Duration;

use super::{Flow, Screen};
use crate::console::{Fields, Tick, Tools};
use crate::kit::Platformer;
use crate::math::{Fx, Point};
use crate::rom::Rom;
use crate::world::Handle;

impl Tools for Flow {
    fn level_ticks(&self) -> Option<u64> {
        Some(self.platformer.ticks().into())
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
        self.runtime.lap(clock)
    }
}

impl Flow {
    /// The same game in an edited ROM, which it opens at the same level: that level afresh, with the heroes where they were.
    pub(crate) fn carried_over(&self, old: &Rom, new: &Rom) -> (Rom, Self) {
        let name = old.level_names().nth(self.level);
        let same = new.level_names().position(|own| Some(own) == name).and_then(|number| new.at_level(number));
        let rom = same.clone().unwrap_or_else(|| new.clone());
        let mut flow =
            Self { deaths: self.deaths, memory: self.memory.clone(), ..Self::in_level(&rom, self.progress()) };
        flow.memory.next_level();
        if !self.is_in_level() && rom.project().has_menus {
            flow.screen = if self.screen == Screen::Credits { Screen::Credits } else { Screen::Title };
        } else if same.is_some() {
            flow.platformer.take_over_from(&rom, &self.platformer);
        }
        (rom, flow)
    }

    /// [`carried_over`](Self::carried_over), but with every actor as it was if the edit has left the objects and sprites alone.
    pub(crate) fn kept_whole(&self, old: &Rom, new: &Rom) -> (Rom, Self) {
        let (rom, mut flow) = self.carried_over(old, new);
        let layout = |rom: &Rom| {
            let spawns = rom.level().spawns().iter().map(|spawn| (spawn.id, spawn.class, spawn.rect, spawn.picture));
            (
                spawns.collect::<Vec<_>>(),
                rom.level().areas().len(),
                rom.level().pieces(),
                rom.stage().name.clone(),
                rom.stage().pictures.clone(),
            )
        };
        if self.is_in_level() && layout(old) == layout(&rom) {
            flow = Self { level: flow.level, runtime: flow.runtime, ..self.clone() };
            flow.platformer.retune(&rom);
        }
        (rom, flow)
    }

    /// Whether it is in this level, and neither leaving it nor stopped.
    pub(crate) fn is_playing(&self, level: usize) -> bool {
        self.screen == Screen::Playing && self.level == level && self.fade.is_none()
    }

    pub(crate) fn shown_level(&self) -> Option<&Platformer> {
        self.is_in_level().then_some(&self.platformer)
    }

    pub(crate) fn fields(&self, actor: Handle) -> Option<&Fields> {
        self.memory.fields(actor)
    }

    pub(crate) fn teleport(&mut self, rom: &Rom, feet: Point) {
        self.platformer.teleport(rom, feet);
    }

    pub(crate) fn tune(&mut self, rom: &Rom, name: &str, value: Fx) {
        self.platformer.tune(rom, name, value);
    }

    /// Runs a line of script. It works in a game that has no scripts, too.
    pub(crate) fn evaluate(&mut self, tick: &mut Tick, line: &str) -> Result<String, String> {
        let failure = self.memory.failure.take();
        let result = self.runtime.evaluate(&mut self.platformer, &mut self.memory, tick, line);
        self.memory.failure = failure;
        result
    }
}
