//! A whole game around the kit: title, level select, pause, results, game over and credits, with its scripts.

mod console;
mod menus;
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
use crate::math::Name;
use crate::rom::{Project, Rom};
use crate::script::{self, Exit, Memory, Runtime};

/// Of the fade out between screens, and again of the fade in.
const FADE_TICKS: u32 = 14;
/// The results come up this long after the goal.
const CHEER_TICKS: u32 = 50;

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
/// It emits `save` when its [`progress`](Self::progress) has changed, and `options` or `quit` when the player asks for them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Flow {
    screen: Screen,
    /// Ticks since the screen came up.
    ticks: u32,
    cursor: usize,
    /// With the ticks since it began. The screen changes half way through.
    fade: Option<(Next, u32)>,
    level: usize,
    platformer: Platformer,
    memory: Memory,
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
    /// The game at its title screen, or if it has none, in the level that the ROM is open at.
    pub fn new(rom: &Rom, progress: Progress) -> Self {
        let mut flow = Self::in_level(rom, progress);
        if rom.project().has_menus {
            flow.screen = Screen::Title;
        }
        flow
    }

    /// The game on the first tick of the level that the ROM is open at.
    pub fn in_level(rom: &Rom, progress: Progress) -> Self {
        let mut memory = Memory::default();
        memory.saved = progress.saved;
        memory.next_game();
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

    /// The best times and saved values as they are now.
    pub fn progress(&self) -> Progress {
        Progress { best: self.best.clone(), saved: self.memory.saved.clone() }
    }

    /// The level that is being played, or was last.
    pub fn platformer(&self) -> &Platformer {
        &self.platformer
    }

    fn is_in_level(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused | Screen::GameOver)
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.ticks = 0;
        self.cursor = 0;
    }

    fn fade_to(&mut self, next: Next) {
        self.fade = Some((next, 0));
    }

    fn go_onward(&mut self, project: &Project) {
        self.fade_to(if self.level + 1 < project.levels {
            Next::Level(self.level + 1)
        } else {
            Next::Screen(Screen::Credits)
        });
    }

    fn begin_level(&mut self, tick: &mut Tick, level: usize) {
        self.deaths = if self.screen == Screen::Playing || self.screen == Screen::Paused {
            self.deaths.saturating_add(self.platformer.deaths())
        } else {
            self.memory.next_game();
            0
        };
        tick.enter_level(level);
        self.memory.next_level();
        self.level = level;
        self.record = false;
        self.platformer = script::start_level(tick.rom());
        self.show(Screen::Playing);
    }

    /// Says whether the game stands still for it.
    fn advance_fade(&mut self, tick: &mut Tick) -> bool {
        let Some((next, ticks)) = self.fade else { return false };
        self.fade = (ticks < 2 * FADE_TICKS).then_some((next, ticks + 1));
        match next {
            _ if ticks != FADE_TICKS => {}
            Next::Level(level) => self.begin_level(tick, level),
            Next::Screen(screen) => self.show(screen),
        }
        ticks < FADE_TICKS
    }

    fn play(&mut self, tick: &mut Tick, project: &Project) {
        let pressed = |button| (0..Input::PLAYERS).any(|player| tick.pad(player).pressed(button));
        let won = self.platformer.won_ticks();
        if won.is_some() && !project.has_menus && pressed(Button::Start) {
            self.begin_level(tick, self.level);
            return tick.emit("restart");
        }
        if won > Some(CHEER_TICKS) && project.has_menus && (pressed(Button::Start) || pressed(Button::A)) {
            tick.sound("confirm");
            self.go_onward(project);
        } else if won.is_none() && tick.pad(0).pressed(Button::Start) && self.platformer.is_playing() && project.pauses
        {
            if project.has_menus {
                tick.sound("pause");
                return self.show(Screen::Paused);
            }
            tick.emit("options");
        }
        match &project.scripts {
            Some(_) => self.runtime.update(&mut self.platformer, &mut self.memory, tick),
            None => self.platformer.update_with(tick, &mut ()),
        }
        if won.is_none() && self.platformer.is_won() && project.has_menus {
            let name = &tick.rom().stage().name;
            let ticks = self.platformer.ticks();
            self.record = self.best.get(name).is_some_and(|&best| ticks < best);
            self.best.entry(name.clone()).and_modify(|best| *best = ticks.min(*best)).or_insert(ticks);
            tick.emit("save");
        }
        match self.memory.exit.take() {
            Some(Exit::To(level)) => self.fade_to(Next::Level(level)),
            Some(Exit::Onward) if project.has_menus => self.go_onward(project),
            exit if exit == Some(Exit::Lost) || self.lives(project) == Some(0) => {
                tick.emit("game-over");
                tick.sound("game-over");
                self.show(Screen::GameOver);
            }
            _ => {}
        }
    }

    fn lives(&self, project: &Project) -> Option<u32> {
        (project.lives > 0).then(|| project.lives.saturating_sub(self.deaths).saturating_sub(self.platformer.deaths()))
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

impl Game for Flow {
    fn update(&mut self, tick: &mut Tick) {
        let project = tick.rom().project();
        if self.memory.failure.is_none() && !self.advance_fade(tick) {
            self.ticks = self.ticks.saturating_add(1);
            if self.screen == Screen::Playing { self.play(tick, project) } else { self.choose(tick, project) }
        }
        tick.enter_level(if self.is_in_level() { self.level } else { project.backdrop.unwrap_or(0) });
        tick.music(self.music(tick.rom(), project));
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_screen(scene, scene.rom().project());
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.platformer.hero().filter(|_| self.is_in_level())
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
        Some(self.platformer.checksum()? ^ (self.screen as u64) << 8 ^ self.cursor as u64)
    }
}
