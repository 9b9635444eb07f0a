//! What the menus offer, and what choosing does.

use super::{Flow, Next, Project, Screen};
use crate::console::Tick;
use crate::input::Button;
use crate::rom::Rom;

/// A player who is still mashing buttons must not skip a screen.
const GUARD_TICKS: u32 = 30;

impl Flow {
    /// The first level that has not been won, or past the last if all have.
    pub(super) fn frontier(&self, rom: &Rom, project: &Project) -> usize {
        rom.level_names().take(project.levels).position(|name| !self.best.contains_key(name)).unwrap_or(project.levels)
    }

    /// The entries of the screen's menu, by the names of their words.
    pub(super) fn entries(&self, rom: &Rom, project: &Project) -> impl Iterator<Item = &'static str> + Clone + use<> {
        let entries: &[&str] = match self.screen {
            Screen::Title => &["start", "continue", "levels", "options", "credits", "quit"],
            Screen::Paused => &["resume", "restart", "options", "leave"],
            Screen::GameOver => &["retry", "leave"],
            _ => &[],
        };
        let midway = (1..project.levels).contains(&self.frontier(rom, project));
        let several = project.levels > 1;
        let credits = !project.credits.is_empty();
        let menus = project.has_menus;
        entries.iter().copied().filter(move |&entry| match entry {
            "start" => !midway,
            "continue" => midway,
            "levels" => several,
            "credits" => credits,
            "leave" => menus,
            _ => true,
        })
    }

    pub(super) fn choose(&mut self, tick: &mut Tick, project: &Project) {
        let rom = tick.rom();
        let pad = tick.pad(0);
        let frontier = self.frontier(rom, project);
        let count = if self.screen == Screen::Levels {
            project.levels.min(frontier + 1)
        } else {
            self.entries(rom, project).count()
        };
        let moved =
            usize::from(pad.pressed(Button::Down)) + usize::from(pad.pressed(Button::Up)) * count.saturating_sub(1);
        if moved > 0 && count > 1 {
            self.cursor = (self.cursor + moved) % count;
            tick.sound("blip");
        }
        let guarded = matches!(self.screen, Screen::GameOver | Screen::Credits) && self.ticks < GUARD_TICKS;
        let yes = pad.pressed(Button::A) || pad.pressed(Button::Start);
        let no = pad.pressed(Button::B) || pad.pressed(Button::X);
        if guarded || !(yes || no) {
            return;
        }
        match (self.screen, self.entries(rom, project).nth(self.cursor).filter(|_| yes)) {
            (Screen::Levels, _) if yes => self.fade_to(Next::Level(self.cursor)),
            (Screen::Levels, _) => self.show(Screen::Title),
            (Screen::Credits, _) | (_, Some("leave")) => self.fade_to(Next::Screen(Screen::Title)),
            // The level's own clock goes on from where it was, so its title does not come up again.
            (Screen::Paused, None | Some("resume")) => self.show(Screen::Playing),
            (_, Some("start" | "continue")) => self.fade_to(Next::Level(frontier % project.levels.max(1))),
            (_, Some("restart" | "retry")) => self.fade_to(Next::Level(self.level)),
            (_, Some("credits")) => self.fade_to(Next::Screen(Screen::Credits)),
            (_, Some("levels")) => {
                self.show(Screen::Levels);
                self.cursor = frontier % project.levels.max(1);
            }
            (_, Some(event)) => tick.emit(event),
            (_, None) => return,
        }
        tick.sound("confirm");
    }
}
