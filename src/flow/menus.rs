//! What the menus offer, and what choosing does.

use super::painter::Painter;
use super::{Flow, Next, Screen};
use crate::console::Tick;
use crate::input::Button;
use crate::math::Point;
use crate::rom::{Project, Rom};

/// The game over screen and the credits cannot be left for this long, or a player who is still mashing buttons would
/// skip them.
const GUARD_TICKS: u32 = 30;

/// A row of a menu, or something else that a script can choose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Start,
    Continue,
    NewGame,
    Levels,
    Language,
    Options,
    Credits,
    Quit,
    Resume,
    Map,
    Restart,
    Retry,
    Leave,
    Back,
    Next,
    Pause,
    /// A save slot, counting from 0.
    Slot(u8),
    Erase,
    No,
    Yes,
}

/// The key of each entry among the engine's words. Scripts know the entries by these too.
const NAMES: [(&str, Entry); 19] = [
    ("start", Entry::Start),
    ("continue", Entry::Continue),
    ("new_game", Entry::NewGame),
    ("levels", Entry::Levels),
    ("language", Entry::Language),
    ("options", Entry::Options),
    ("credits", Entry::Credits),
    ("quit", Entry::Quit),
    ("resume", Entry::Resume),
    ("map", Entry::Map),
    ("restart", Entry::Restart),
    ("retry", Entry::Retry),
    ("leave", Entry::Leave),
    ("back", Entry::Back),
    ("next", Entry::Next),
    ("pause", Entry::Pause),
    ("erase", Entry::Erase),
    ("no", Entry::No),
    ("yes", Entry::Yes),
];

impl Entry {
    pub(super) fn name(self) -> &'static str {
        NAMES.iter().find(|(_, entry)| *entry == self).map_or("", |(name, _)| name)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(known, _)| *known == name).map(|&(_, entry)| entry)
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

    /// Whether the game has a single save slot, and a game in it.
    fn has_only_save(&self, project: &Project) -> bool {
        project.slots <= 1 && self.memory.saved_game(0).is_some()
    }

    /// Returns the entries of the screen's menu. They come as an iterator, since drawing must not allocate.
    pub(super) fn entries(&self, rom: &Rom) -> impl Iterator<Item = Entry> + Clone + use<> {
        use Entry::*;
        let project = rom.project();
        let entries: &[Entry] = match self.screen {
            Screen::Title => &[Start, Continue, NewGame, Levels, Language, Options, Credits, Quit],
            Screen::Paused if project.is_folder => &[Resume, Map, Restart, Options, Levels],
            Screen::Paused => &[Resume, Map, Restart, Language, Options, Leave],
            Screen::GameOver => &[Retry, Leave],
            Screen::Slots => &[Erase, Back],
            Screen::Erase => &[Back],
            Screen::ConfirmErase => &[No, Yes],
            Screen::Levels | Screen::Playing | Screen::Credits | Screen::Map | Screen::Results => &[],
        };
        let slots = if matches!(self.screen, Screen::Slots | Screen::Erase) { project.slots } else { 0 };
        let uses_slots = project.slots > 0;
        let has_save = self.has_only_save(project);
        let is_midway =
            has_save || (!uses_slots && (1..project.levels).contains(&self.first_unwon_level(rom, project)));
        let has_any_save = self.memory.slots.values().any(Option::is_some);
        let has_level_list = !uses_slots && (project.levels > 1 || project.is_folder);
        let has_languages = project.languages.len() > 1;
        let has_map = project.has_map && !rom.stage().chart.rooms.is_empty();
        let has_credits = !project.credits.is_empty();
        let has_title_screen = project.has_menus;
        (0..slots).map(Slot).chain(entries.iter().copied().filter(move |entry| match entry {
            Start => !is_midway,
            Continue => is_midway,
            NewGame => has_save,
            Levels => has_level_list,
            Language => has_languages,
            Map => has_map,
            Restart => !uses_slots,
            Credits => has_credits,
            Leave => has_title_screen,
            Erase => has_any_save,
            _ => true,
        }))
    }

    /// Returns what an entry says. That of the language is the language's own name, so that anybody can find it.
    pub(super) fn label<'a>(&'a self, painter: &Painter<'a>, entry: Entry) -> &'a str {
        match entry {
            Entry::Language => painter.words.language_name(),
            Entry::Slot(slot) => match self.memory.saved_game(slot) {
                Some(saved) => painter.words.translate(&saved.title),
                None => painter.words.get("empty_slot"),
            },
            _ => painter.words.get(entry.name()),
        }
    }

    /// Runs a tick of any stock screen but the level itself.
    pub(super) fn update_menu(&mut self, tick: &mut Tick, project: &Project) {
        self.move_cursor(tick, project);
        let has_clicked_choice = self.follow_pointer(tick);

        let pad = tick.menu_pad();
        let sideways = isize::from(pad.pressed(Button::Right)) - isize::from(pad.pressed(Button::Left));
        if sideways != 0 && self.entries(tick.rom()).nth(self.cursor) == Some(Entry::Language) {
            tick.sound("blip");
            return self.step_language(tick, sideways);
        }
        // A screen that has no choices is left by a click anywhere, and the list of levels by one beside it.
        let is_clicked_away = tick.pointer().clicked().is_some_and(|at| self.is_way_out(tick.rom(), at));
        let confirms = pad.pressed(Button::A) || pad.pressed(Button::Start) || has_clicked_choice;
        let closes_map = self.screen == Screen::Map && project.map_button.is_some_and(|button| pad.pressed(button));
        let cancels = pad.pressed(Button::B) || pad.pressed(Button::X) || is_clicked_away || closes_map;
        let is_guarded = matches!(self.screen, Screen::GameOver | Screen::Credits) && self.ticks < GUARD_TICKS;
        if is_guarded || !(confirms || cancels) {
            return;
        }

        let chosen = if confirms { self.entries(tick.rom()).nth(self.cursor) } else { None };
        match (chosen, self.screen) {
            (Some(entry), _) => self.choose(entry, tick, project),
            (None, Screen::Levels) if confirms => self.fade_to(Next::Level(self.cursor)),
            (None, Screen::Title | Screen::GameOver) => return,
            (None, _) => self.go_back(),
        }
        tick.sound("confirm");
    }

    fn is_way_out(&self, rom: &Rom, at: Point) -> bool {
        let project = rom.project();
        match self.screen {
            Screen::Credits | Screen::Map => true,
            Screen::Levels if !project.is_folder => !self.level_list_panel(project, &self.painter(rom)).0.contains(at),
            _ => false,
        }
    }

    /// Puts the cursor on whatever the pointer has come to, and says whether that has been clicked.
    fn follow_pointer(&mut self, tick: &mut Tick) -> bool {
        let pointer = tick.pointer();
        let Some((choice, scrolls)) = pointer.stirred().and_then(|at| self.choice_at(&self.painter(tick.rom()), at))
        else {
            return false;
        };
        // A list that scrolls with its cursor would run away from under the pointer.
        if choice != self.cursor && (pointer.released() || !scrolls) {
            self.cursor = choice;
            tick.sound("blip");
        }
        pointer.released()
    }

    fn move_cursor(&mut self, tick: &mut Tick, project: &Project) {
        if self.screen == Screen::Levels && project.is_folder {
            return self.move_in_gallery(tick, project);
        }
        let rom = tick.rom();
        let rows = if self.screen == Screen::Levels {
            project.levels.min(self.first_unwon_level(rom, project) + 1)
        } else {
            self.entries(rom).count()
        };
        let down = tick.menu_pad().pressed(Button::Down);
        let up = tick.menu_pad().pressed(Button::Up);
        if rows <= 1 || !(down || up) {
            return;
        }
        // The cursor wraps round at both ends.
        self.cursor = (self.cursor + rows + usize::from(down) - usize::from(up)) % rows;
        tick.sound("blip");
    }

    /// Goes to the screen that this one was reached from.
    fn go_back(&mut self) {
        match self.screen {
            Screen::Levels | Screen::Slots => self.show(Screen::Title),
            Screen::Erase | Screen::ConfirmErase => self.show(Screen::Slots),
            Screen::Credits => self.fade_to(Next::Screen(Screen::Title)),
            Screen::Map if self.map_is_from_menu => self.show(Screen::Paused),
            Screen::Paused | Screen::Map => self.show(Screen::Playing),
            Screen::Title | Screen::Playing | Screen::GameOver | Screen::Results => {}
        }
    }

    pub(super) fn choose(&mut self, entry: Entry, tick: &mut Tick, project: &Project) {
        let rom = tick.rom();
        match entry {
            Entry::Start | Entry::Continue if project.slots > 1 => self.go_to_screen(Screen::Slots),
            Entry::Continue if self.has_only_save(project) => self.fade_to(Next::Load(0)),
            Entry::Start if project.slots > 0 || self.has_only_save(project) => self.fade_to(Next::NewGame(0)),
            Entry::Start | Entry::Continue => self.fade_to(Next::Level(self.level_to_continue(rom, project))),
            Entry::NewGame => self.fade_to(Next::NewGame(self.memory.slot)),
            Entry::Levels if self.is_in_level() => self.fade_to(Next::Screen(Screen::Levels)),
            Entry::Levels => {
                self.show(Screen::Levels);
                self.cursor = self.level_to_continue(rom, project);
            }
            Entry::Language => self.step_language(tick, 1),
            Entry::Credits => self.fade_to(Next::Screen(Screen::Credits)),
            Entry::Resume | Entry::Pause | Entry::Map if !self.is_in_level() => {
                tick.log(format_args!("warning: `{}` means nothing outside a level", entry.name()));
            }
            // The level's own clock goes on from where it was, so its title does not come up again.
            Entry::Resume => self.show(Screen::Playing),
            Entry::Pause => self.show(Screen::Paused),
            Entry::Map => {
                self.map_is_from_menu = self.screen == Screen::Paused;
                self.show(Screen::Map);
            }
            Entry::Retry if self.has_saved => self.fade_to(Next::Load(self.memory.slot)),
            Entry::Restart | Entry::Retry => self.fade_to(Next::Level(self.level)),
            Entry::Leave => self.fade_to(Next::Screen(Screen::Title)),
            Entry::Back | Entry::No => self.go_back(),
            Entry::Next => self.go_onward(rom),
            Entry::Slot(slot) => self.choose_slot(slot),
            Entry::Erase => self.show(Screen::Erase),
            Entry::Yes => {
                self.erase(tick, self.memory.slot);
                self.show(Screen::Slots);
            }
            // These two are for the frontend to carry out.
            Entry::Options | Entry::Quit => tick.emit(entry.name()),
        }
    }

    fn step_language(&mut self, tick: &mut Tick, step: isize) {
        let count = tick.rom().project().languages.len().max(1) as isize;
        self.platformer.language = (self.platformer.language as isize + step).rem_euclid(count) as usize;
        tick.emit("save");
    }

    /// Shows a screen that lies outside the levels, with a fade if that means leaving one.
    fn go_to_screen(&mut self, screen: Screen) {
        if self.is_in_level() { self.fade_to(Next::Screen(screen)) } else { self.show(screen) }
    }

    fn choose_slot(&mut self, slot: u8) {
        match (self.screen, self.memory.saved_game(slot)) {
            (Screen::Erase, Some(_)) => {
                self.memory.slot = slot;
                self.show(Screen::ConfirmErase);
            }
            (Screen::Erase, None) => {}
            (_, Some(_)) => self.fade_to(Next::Load(slot)),
            (_, None) => self.fade_to(Next::NewGame(slot)),
        }
    }
}
