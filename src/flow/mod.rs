//! A whole game around the kit: title, level select, pause, results, game over and credits, with its scripts.
//!
//! [`Flow`] is the [`Game`] that every map and project runs as. It is a state machine with one state for each screen.
//! This file moves between the screens and plays the level, `menus` handles the buttons on the other screens, and
//! `screens` draws them all where `layout` says, with the helpers in `painter`.
//! The author's tools reach the game through `tools`, `console`
//! and `reload`.

mod console;
mod gallery;
mod layout;
mod menus;
mod painter;
mod project;
mod reload;
mod screens;
mod tools;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use project::WORDS;

use crate::console::{Game, HeroStatus, Progress, Scene, Tick, Tools};
use crate::input::{Button, Input};
use crate::kit::Platformer;
use crate::kit::vocabulary::NEXT;
use crate::level::Spawn;
use crate::math::{Name, Point};
use crate::rom::{Project, Rom};
use crate::script::{self, Exit, Memory, Runtime};

/// Between two screens, the fade out takes this long, and so does the fade in.
const FADE_TICKS: u32 = 14;
/// The results come up this long after the goal.
const RESULTS_DELAY_TICKS: u32 = 50;
/// In a game with no menus, a goal that names a map leads on to it after this long.
const LEAD_ON_TICKS: u32 = 70;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Screen {
    Title,
    Levels,
    Playing,
    Paused,
    GameOver,
    Credits,
}

/// Where a fade is leading.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Next {
    Screen(Screen),
    Level(usize),
}

/// The game that `tilebeam` runs: a project with its menus and scripts, or a bare map with none.
///
/// It emits `save` when its [`progress`](Self::progress) has changed, and `options` or `quit` when the player asks for
/// them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Flow {
    screen: Screen,
    /// Ticks since the screen came up.
    ticks: u32,
    /// The row of the menu that is highlighted.
    cursor: usize,
    /// Where the fade is leading, and the ticks since it began. The screen changes half way through.
    fade: Option<(Next, u32)>,
    level: usize,
    platformer: Platformer,
    memory: Memory,
    /// The best time of each level that has been won, in ticks, by the level's name.
    best: BTreeMap<String, u32>,
    /// Whether the level was just won faster than before.
    record: bool,
    /// Lives lost in the earlier levels of this game.
    deaths: u32,
    /// Runs the scripts. It remembers nothing from one tick to the next, so it is no part of the state.
    #[serde(skip)]
    runtime: Runtime,
}

impl Flow {
    /// Makes the game at its title screen, or if it has none, in the level that the ROM is open at.
    pub fn new(rom: &Rom, progress: Progress) -> Self {
        let mut flow = Self::in_level(rom, progress);
        if rom.project().is_folder {
            flow.screen = Screen::Levels;
            flow.cursor = flow.level_to_continue(rom, rom.project());
        } else if rom.project().has_menus {
            flow.screen = Screen::Title;
        }
        flow
    }

    /// Makes the game on the first tick of the level that the ROM is open at.
    pub fn in_level(rom: &Rom, progress: Progress) -> Self {
        let mut memory = Memory::default();
        memory.saved = progress.saved;
        memory.next_game();
        memory.failure.clone_from(&rom.stage().failure);
        Self {
            screen: Screen::Playing,
            ticks: 0,
            cursor: 0,
            fade: None,
            level: rom.level_number(),
            platformer: script::start_level(rom),
            memory,
            best: progress.best,
            record: false,
            deaths: 0,
            runtime: Runtime::new(rom),
        }
    }

    /// Puts the hero of a level that has just begun where an earlier try at it had got to, and after how long.
    pub(crate) fn resume(&mut self, rom: &Rom, feet: Point, ticks: u32) {
        self.platformer.resume(rom, feet, ticks);
    }

    /// Returns the best times and saved values as they are now.
    pub fn progress(&self) -> Progress {
        Progress { best: self.best.clone(), saved: self.memory.saved.clone() }
    }

    /// Returns the level that is being played, or was last.
    pub fn platformer(&self) -> &Platformer {
        &self.platformer
    }

    fn is_in_level(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused | Screen::GameOver)
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.ticks = 0;
        // A folder's list opens at the level that was played last.
        self.cursor = if screen == Screen::Levels { self.level } else { 0 };
    }

    fn fade_to(&mut self, next: Next) {
        self.fade = Some((next, 0));
    }

    /// Returns the level that the goal leads to, once the hero has reached a goal that names one.
    fn level_beyond_goal(&self, rom: &Rom) -> Option<usize> {
        let hero = self.platformer.hero().filter(|_| self.platformer.is_won())?.rect.center();
        let distance = |goal: &&Spawn| goal.rect.center().x.abs_diff(hero.x) + goal.rect.center().y.abs_diff(hero.y);
        let goal = rom.level().spawns().iter().filter(|spawn| spawn.class == "goal").min_by_key(distance)?;
        rom.stage().next_levels.get(NEXT.text(&goal.properties)).copied()
    }

    /// Returns the level that follows this one, if there is one.
    fn next_level(&self, rom: &Rom) -> Option<usize> {
        let in_order = (rom.project().has_menus && self.level + 1 < rom.project().levels).then_some(self.level + 1);
        self.level_beyond_goal(rom).or(in_order)
    }

    /// Fades to the next level. After the last come the credits, or a folder's list.
    fn go_onward(&mut self, rom: &Rom) {
        let last_screen = if rom.project().is_folder { Screen::Levels } else { Screen::Credits };
        self.fade_to(self.next_level(rom).map_or(Next::Screen(last_screen), Next::Level));
    }

    fn begin_level(&mut self, tick: &mut Tick, level: usize) {
        let is_same_game = matches!(self.screen, Screen::Playing | Screen::Paused);
        if is_same_game {
            self.deaths = self.deaths.saturating_add(self.platformer.deaths());
        } else {
            self.memory.next_game();
            self.deaths = 0;
        }
        tick.enter_level(level);
        self.memory.next_level();
        self.memory.failure.clone_from(&tick.rom().stage().failure);
        self.level = level;
        self.record = false;
        self.platformer = script::start_level(tick.rom());
        self.show(Screen::Playing);
    }

    /// Moves any fade on by a tick. Returns true while it is fading out, since the game stands still for that.
    fn advance_fade(&mut self, tick: &mut Tick) -> bool {
        let Some((next, ticks)) = self.fade else { return false };
        self.fade = if ticks < 2 * FADE_TICKS { Some((next, ticks + 1)) } else { None };
        if ticks == FADE_TICKS {
            match next {
                Next::Level(level) => self.begin_level(tick, level),
                Next::Screen(screen) => self.show(screen),
            }
        }
        ticks < FADE_TICKS
    }

    /// Runs a tick of the level, unless the player pauses or restarts it.
    fn update_level(&mut self, tick: &mut Tick, project: &Project) {
        let was_won = self.platformer.won_ticks().is_some();
        let is_over = was_won && !self.platformer.has_interlude(tick.rom());
        let leads_on = was_won && !project.has_menus && self.level_beyond_goal(tick.rom()).is_some();
        if leads_on && self.platformer.won_ticks() == Some(LEAD_ON_TICKS) {
            self.go_onward(tick.rom());
        }
        if is_over && !leads_on && !project.has_menus && anyone_pressed(tick, Button::Start) {
            self.begin_level(tick, self.level);
            tick.emit("restart");
            return;
        }

        let confirms = anyone_pressed(tick, Button::Start) || anyone_pressed(tick, Button::A);
        let can_pause = !was_won && project.pauses && self.platformer.is_playing();
        if self.shows_results(project) && confirms {
            tick.sound("confirm");
            self.go_onward(tick.rom());
        } else if self.shows_results(project) && project.is_folder && anyone_pressed(tick, Button::B) {
            self.fade_to(Next::Screen(Screen::Levels));
        } else if can_pause && tick.pad(0).pressed(Button::Start) {
            if project.has_menus {
                tick.sound("pause");
                self.show(Screen::Paused);
                return;
            }
            tick.emit("options");
        }

        if tick.rom().project().scripts.is_some() {
            self.runtime.update(&mut self.platformer, &mut self.memory, tick);
        } else {
            self.platformer.update_with(tick, &mut ());
        }
        if !was_won && self.platformer.is_won() && project.has_menus {
            self.save_time(tick);
        }
        self.leave_level_if_over(tick, project);
    }

    fn shows_results(&self, project: &Project) -> bool {
        project.has_menus && self.platformer.won_ticks().is_some_and(|ticks| ticks > RESULTS_DELAY_TICKS)
    }

    /// Notes the time of the level that has just been won. The first win sets the best time, but is no record.
    fn save_time(&mut self, tick: &mut Tick) {
        let name = &tick.rom().stage().name;
        let ticks = self.platformer.ticks();
        let best = self.best.entry(name.clone()).or_insert(ticks);
        self.record = ticks < *best;
        *best = ticks.min(*best);
        tick.emit("save");
    }

    /// Moves on if a script has ended the level, or the last life has been lost.
    fn leave_level_if_over(&mut self, tick: &mut Tick, project: &Project) {
        // Whatever is waiting to be read or seen comes first.
        let exit = self.memory.exit.take_if(|_| !self.platformer.has_interlude(tick.rom()));
        match exit {
            Some(Exit::To(level)) => self.fade_to(Next::Level(level)),
            Some(Exit::Onward) if project.has_menus => self.go_onward(tick.rom()),
            Some(Exit::Lost) => self.end_game(tick),
            _ if self.lives_left(project) == Some(0) && !self.platformer.has_interlude(tick.rom()) => {
                self.end_game(tick)
            }
            _ => {}
        }
    }

    fn end_game(&mut self, tick: &mut Tick) {
        tick.emit("game-over");
        tick.sound("game-over");
        self.show(Screen::GameOver);
    }

    /// Returns the lives that are left, or `None` in a game that does not count them.
    fn lives_left(&self, project: &Project) -> Option<u32> {
        if project.lives == 0 {
            return None;
        }
        Some(project.lives.saturating_sub(self.deaths).saturating_sub(self.platformer.deaths()))
    }

    fn music(&self, rom: &Rom, project: &Project) -> Name {
        match self.screen {
            Screen::Playing | Screen::Paused if self.memory.failure.is_none() => self.platformer.music(rom),
            Screen::Title | Screen::Levels => project.menu_music,
            Screen::Credits => project.ending_music,
            _ => Name::default(),
        }
    }
}

fn anyone_pressed(tick: &Tick, button: Button) -> bool {
    (0..Input::PLAYERS).any(|player| tick.pad(player).pressed(button))
}

impl Game for Flow {
    fn update(&mut self, tick: &mut Tick) {
        let project = tick.rom().project();
        if self.memory.failure.is_none() {
            let is_fading_out = self.advance_fade(tick);
            // The fade may have led into a level that cannot be loaded.
            if !is_fading_out && self.memory.failure.is_none() {
                self.ticks = self.ticks.saturating_add(1);
                match self.screen {
                    Screen::Playing => self.update_level(tick, project),
                    _ => self.update_menu(tick, project),
                }
            }
        }
        let shown_level = if self.is_in_level() { self.level } else { project.backdrop.unwrap_or(0) };
        tick.enter_level(shown_level);
        tick.music(self.music(tick.rom(), project));
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_screen(scene, scene.rom().project());
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.shown_level()?.hero()
    }

    fn failure(&self) -> Option<&str> {
        self.memory.failure.as_deref()
    }

    fn save_progress(&self) -> Option<Progress> {
        Some(self.progress())
    }

    fn load_progress(&mut self, progress: Progress) {
        let progress = self.progress().after(progress);
        self.best = progress.best;
        self.memory.saved = progress.saved;
        self.memory.next_game();
    }

    fn tools(&self) -> Option<&dyn Tools> {
        Some(self)
    }

    fn tools_mut(&mut self) -> Option<&mut dyn Tools> {
        Some(self)
    }

    fn checksum(&self) -> Option<u64> {
        let menu_state = ((self.screen as u64) << 8) ^ self.cursor as u64;
        Some(self.platformer.checksum()? ^ menu_state)
    }
}
