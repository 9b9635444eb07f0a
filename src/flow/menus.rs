//! What the menus offer, and what choosing does.

use super::{Flow, Next, Screen};
use crate::console::Tick;
use crate::input::Button;
use crate::rom::{Project, Rom};

/// The game over screen and the credits cannot be left for this long, or a player who is still mashing buttons would
/// skip them.
const GUARD_TICKS: u32 = 30;

/// A row of a menu.
#[derive(Clone, Copy)]
pub(super) enum Entry {
    Start,
    Continue,
    Levels,
    Options,
    Credits,
    Quit,
    Resume,
    Restart,
    Retry,
    Leave,
}

impl Entry {
    /// Returns the name under which its text is found in [`WORDS`](super::WORDS).
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Continue => "continue",
            Self::Levels => "levels",
            Self::Options => "options",
            Self::Credits => "credits",
            Self::Quit => "quit",
            Self::Resume => "resume",
            Self::Restart => "restart",
            Self::Retry => "retry",
            Self::Leave => "leave",
        }
    }
}

impl Flow {
    /// Returns the first level that has not been won, or the number of levels if all have.
    pub(super) fn first_unwon_level(&self, rom: &Rom, project: &Project) -> usize {
        let mut names = rom.level_names().take(project.levels);
        names.position(|name| !self.best.contains_key(name)).unwrap_or(project.levels)
    }

    /// Returns the first level that has not been won, or the very first if all have.
    pub(super) fn level_to_continue(&self, rom: &Rom, project: &Project) -> usize {
        self.first_unwon_level(rom, project) % project.levels.max(1)
    }

    /// Returns the entries of the screen's menu. They come as an iterator, since drawing must not allocate.
    pub(super) fn entries(&self, rom: &Rom, project: &Project) -> impl Iterator<Item = Entry> + Clone + use<> {
        let entries: &[Entry] = match self.screen {
            Screen::Title => {
                &[Entry::Start, Entry::Continue, Entry::Levels, Entry::Options, Entry::Credits, Entry::Quit]
            }
            Screen::Paused if project.is_folder => &[Entry::Resume, Entry::Restart, Entry::Options, Entry::Levels],
            Screen::Paused => &[Entry::Resume, Entry::Restart, Entry::Options, Entry::Leave],
            Screen::GameOver => &[Entry::Retry, Entry::Leave],
            Screen::Levels | Screen::Playing | Screen::Credits => &[],
        };
        let is_midway = (1..project.levels).contains(&self.first_unwon_level(rom, project));
        let has_several_levels = project.levels > 1 || project.is_folder;
        let has_credits = !project.credits.is_empty();
        let has_title_screen = project.has_menus;
        entries.iter().copied().filter(move |entry| match entry {
            Entry::Start => !is_midway,
            Entry::Continue => is_midway,
            Entry::Levels => has_several_levels,
            Entry::Credits => has_credits,
            Entry::Leave => has_title_screen,
            _ => true,
        })
    }

    /// Runs a tick of any screen but the level itself.
    pub(super) fn update_menu(&mut self, tick: &mut Tick, project: &Project) {
        self.move_cursor(tick, project);

        let pad = tick.pad(0);
        let confirms = pad.pressed(Button::A) || pad.pressed(Button::Start);
        let cancels = pad.pressed(Button::B) || pad.pressed(Button::X);
        let is_guarded = matches!(self.screen, Screen::GameOver | Screen::Credits) && self.ticks < GUARD_TICKS;
        if is_guarded || !(confirms || cancels) {
            return;
        }

        let chosen = if confirms { self.entries(tick.rom(), project).nth(self.cursor) } else { None };
        if let Some(entry) = chosen {
            self.choose(entry, tick, project);
        } else {
            match self.screen {
                Screen::Levels if confirms => self.fade_to(Next::Level(self.cursor)),
                Screen::Levels => self.show(Screen::Title),
                Screen::Credits => self.fade_to(Next::Screen(Screen::Title)),
                Screen::Paused => self.show(Screen::Playing),
                Screen::Title | Screen::Playing | Screen::GameOver => return,
            }
        }
        tick.sound("confirm");
    }

    fn move_cursor(&mut self, tick: &mut Tick, project: &Project) {
        if self.screen == Screen::Levels && project.is_folder {
            return self.move_in_gallery(tick, project);
        }
        let rom = tick.rom();
        let rows = if self.screen == Screen::Levels {
            project.levels.min(self.first_unwon_level(rom, project) + 1)
        } else {
            self.entries(rom, project).count()
        };
        let down = tick.pad(0).pressed(Button::Down);
        let up = tick.pad(0).pressed(Button::Up);
        if rows <= 1 || !(down || up) {
            return;
        }
        // The cursor wraps round at both ends.
        self.cursor = (self.cursor + rows + usize::from(down) - usize::from(up)) % rows;
        tick.sound("blip");
    }

    fn choose(&mut self, entry: Entry, tick: &mut Tick, project: &Project) {
        let rom = tick.rom();
        match entry {
            Entry::Start | Entry::Continue => self.fade_to(Next::Level(self.level_to_continue(rom, project))),
            Entry::Levels if self.screen == Screen::Paused => self.fade_to(Next::Screen(Screen::Levels)),
            Entry::Levels => {
                self.show(Screen::Levels);
                self.cursor = self.level_to_continue(rom, project);
            }
            Entry::Credits => self.fade_to(Next::Screen(Screen::Credits)),
            // The level's own clock goes on from where it was, so its title does not come up again.
            Entry::Resume => self.show(Screen::Playing),
            Entry::Restart | Entry::Retry => self.fade_to(Next::Level(self.level)),
            Entry::Leave => self.fade_to(Next::Screen(Screen::Title)),
            // These two are for the frontend to carry out.
            Entry::Options | Entry::Quit => tick.emit(entry.name()),
        }
    }
}
