//! A race has one level and none of the game around it: no pause, no lives, no saves and no way onward.

use super::{Flow, Progress, anyone_pressed};
use crate::console::Tick;
use crate::input::Button;
use crate::rom::{Project, Rom};

impl Flow {
    /// Makes a race through the level that the ROM is open at.
    pub(crate) fn race(rom: &Rom, progress: Progress) -> Self {
        let mut flow = Self::in_level(rom, progress);
        flow.platformer.begin_race();
        flow
    }

    pub(super) fn update_race(&mut self, tick: &mut Tick, project: &Project) {
        let presses_start = anyone_pressed(tick, Button::Start);
        if self.platformer.shows_result() && (presses_start || tick.pointer().clicked().is_some()) {
            self.play_again(tick);
            self.platformer.begin_race();
            return tick.emit("restart");
        }
        if presses_start && self.platformer.is_playing() {
            tick.emit("options");
        }
        if project.scripts.is_some() {
            self.run_scripts(tick, project);
        } else {
            self.platformer.update_with(tick, &mut ());
        }
        self.memory.exit = None;
        self.memory.orders.clear();
    }
}
