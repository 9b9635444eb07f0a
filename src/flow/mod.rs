//! A whole game around the kit: title, level select, pause, results, game over and credits, with its scripts.

mod menus;
mod project;
mod screens;
mod tools;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use project::{Project, WORDS};

use crate::console::{Game, HeroStatus, Scene, Tick};
use crate::input::{Button, Input};
use crate::kit::Platformer;
use crate::math::Name;
use crate::rom::Rom;
use crate::script::{Exit, Fields, Memory};

/// Of the fade out between screens, and again of the fade in.
const FADE_TICKS: u32 = 14;
/// The results come up this long after the goal.
const CHEER_TICKS: u32 = 50;

/// What a player keeps from one sitting to the next. It is an input of the game, like the buttons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// In ticks, for each level that has been won.
    best: BTreeMap<String, u32>,
    /// What scripts have put in `saved`.
    saved: Fields,
}

impl Progress {
    /// The fewest ticks in which a level has been won.
    pub fn best(&self, level: &str) -> Option<u32> {
        self.best.get(level).copied()
    }

    /// With whatever of an `earlier` one it has not bettered or replaced.
    #[doc(hidden)]
    pub fn after(mut self, earlier: Self) -> Self {
        earlier.best.into_iter().for_each(|(level, ticks)| {
            _ = self.best.entry(level).and_modify(|own| *own = ticks.min(*own)).or_insert(ticks)
        });
        self.saved.fill_from(earlier.saved);
        self
    }
}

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
}

impl Flow {
    /// The game at its title screen, or if it has none, in the level that the ROM is open at.
    pub fn new(rom: &Rom, progress: Progress) -> Self {
        let mut flow = Self::in_level(rom, progress);
        if Project::of(rom).has_menus {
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
            platformer: Project::of(rom).platformer(rom),
            memory,
            best: progress.best,
            record: false,
            deaths: 0,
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
        (self.screen, self.ticks, self.cursor) = (screen, 0, 0);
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
        (self.level, self.record, self.platformer) = (level, false, Project::of(tick.rom()).platformer(tick.rom()));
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
            Some(scripts) => scripts.update(&mut self.platformer, &mut self.memory, tick),
            None => self.platformer.update_with(tick, &mut ()),
        }
        if won.is_none() && self.platformer.is_won() && project.has_menus {
            let (name, ticks) = (&tick.rom().stage().name, self.platformer.ticks());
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
        let project = Project::of(tick.rom());
        if self.memory.failure.is_none() && !self.advance_fade(tick) {
            self.ticks = self.ticks.saturating_add(1);
            if self.screen == Screen::Playing { self.play(tick, project) } else { self.choose(tick, project) }
        }
        tick.enter_level(if self.is_in_level() { self.level } else { project.backdrop.unwrap_or(0) });
        tick.music(self.music(tick.rom(), project));
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_screen(scene, Project::of(scene.rom()));
    }

    fn hero(&self) -> Option<HeroStatus> {
        self.platformer.hero().filter(|_| self.is_in_level())
    }

    fn failure(&self) -> Option<&str> {
        self.memory.failure.as_deref()
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.platformer.checksum()? ^ (self.screen as u64) << 8 ^ self.cursor as u64)
    }
}
