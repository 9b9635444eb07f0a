//! A whole game around the kit: title, level select, pause, results, game over and credits, with its scripts.
//!
//! [`Flow`] is the [`Game`] that every map and project runs as. It is a state machine with one state for each screen.
//! This file moves between the screens and plays the level, `menus` handles the buttons on the other screens, and
//! `screens` draws them all where `layout` says, with the helpers in `painter`. `saves` starts levels and keeps the save
//! slots, and `scripted` lets scripts stand in for screens. The author's tools reach the game through `tools`, `console`
//! and `reload`.

mod chart;
mod console;
mod gallery;
mod layout;
mod menus;
mod painter;
mod project;
mod race;
mod reload;
mod saves;
mod screens;
mod scripted;
mod tools;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use menus::Entry;
use painter::Painter;

use crate::console::{Game, HeroStatus, Progress, Scene, Tick, Tools};
use crate::input::{Button, Input};
use crate::kit::Platformer;
use crate::kit::vocabulary::NEXT;
use crate::level::Spawn;
use crate::math::{Name, Point};
use crate::rom::{Project, Rom};
use crate::script::{self, Adventure, Exit, Memory, Runtime};

/// Between two screens, the fade out takes this long, and so does the fade in.
const FADE_TICKS: u32 = 14;
/// The results come up this long after the goal.
const RESULTS_DELAY_TICKS: u32 = 50;
/// In a game with no menus, a goal that names a map leads on to it after this long.
const LEAD_ON_TICKS: u32 = 70;
const SAVEPOINT: Name = Name::new("savepoint");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Screen {
    Title,
    Levels,
    Playing,
    Paused,
    GameOver,
    Credits,
    /// The save slots: to play one, to pick one to erase, and to be asked about that.
    Slots,
    Erase,
    ConfirmErase,
    Map,
    /// Only a script's results are a screen of their own. The stock ones lie over the level.
    Results,
}

/// Where a fade is leading.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Next {
    Screen(Screen),
    Level(usize),
    /// The game in a save slot, or a new one that will save to it.
    Load(u8),
    NewGame(u8),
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
    /// What the levels of this game have passed on so far, and the ticks that those before this one took.
    #[serde(default, skip_serializing_if = "is_default")]
    adventure: Adventure,
    #[serde(default, skip_serializing_if = "is_default")]
    earlier_ticks: u32,
    /// Whether the slot holds this game, so that a game over can go back to it.
    #[serde(default, skip_serializing_if = "is_default")]
    has_saved: bool,
    /// Whether the map screen was opened from the pause menu.
    #[serde(default, skip_serializing_if = "is_default")]
    map_is_from_menu: bool,
    /// The code of the language that the player has chosen.
    #[serde(default, skip_serializing_if = "is_default")]
    language: Option<String>,
}

/// What came after rules 1 is left out of a snapshot while it has its default, so that old hashes stay the same.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
        } else if rom.project().slots <= 1 && flow.memory.saved_game(0).is_some() {
            // With no title screen to continue from, the game does so by itself.
            flow.fade = Some((Next::Load(0), FADE_TICKS));
        }
        flow
    }

    /// Makes the game on the first tick of the level that the ROM is open at.
    pub fn in_level(rom: &Rom, progress: Progress) -> Self {
        let mut flow = Self {
            screen: Screen::Playing,
            ticks: 0,
            cursor: 0,
            fade: None,
            level: rom.level_number(),
            platformer: script::start_level(rom),
            memory: Memory::default(),
            best: BTreeMap::new(),
            record: false,
            deaths: 0,
            runtime: Runtime::new(rom),
            adventure: Adventure::default(),
            earlier_ticks: 0,
            has_saved: false,
            map_is_from_menu: false,
            language: None,
        };
        flow.take_progress(progress);
        flow.memory.failure.clone_from(&rom.stage().failure);
        flow.platformer.language = flow.language_number(rom);
        flow
    }

    /// Returns the place of the player's language among the game's. Until one is chosen, that is the first.
    fn language_number(&self, rom: &Rom) -> usize {
        rom.language_codes().position(|code| Some(code) == self.language.as_deref()).unwrap_or(0)
    }

    fn painter<'a>(&self, rom: &'a Rom) -> Painter<'a> {
        Painter::new(rom, self.platformer.language)
    }

    /// Puts the hero of a level that has just begun where an earlier try at it had got to, and after how long.
    pub(crate) fn resume(&mut self, rom: &Rom, feet: Point, ticks: u32) {
        self.platformer.resume(rom, feet, ticks);
    }

    /// Returns the level that is being played, or was last.
    pub fn platformer(&self) -> &Platformer {
        &self.platformer
    }

    fn is_in_level(&self) -> bool {
        matches!(self.screen, Screen::Playing | Screen::Paused | Screen::GameOver | Screen::Map | Screen::Results)
    }

    fn show(&mut self, screen: Screen) {
        if self.screen != Screen::Playing && self.memory.next_screen() {
            self.platformer.drop_interludes();
        }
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
        let players = if rom.rules().treats_players_alike() { Input::MAX_PLAYERS } else { 1 };
        let heroes = (0..players).filter_map(|player| Some(self.platformer.status_of(player)?.rect.center()));
        if !self.platformer.is_won() || heroes.clone().next().is_none() {
            return None;
        }
        let distance = |goal: &&Spawn| {
            let goal = goal.rect.center();
            heroes.clone().map(|hero| goal.x.abs_diff(hero.x) + goal.y.abs_diff(hero.y)).min()
        };
        let goal = rom.level().spawns().iter().filter(|spawn| spawn.class == "goal").min_by_key(distance)?;
        rom.stage().next_levels.get(NEXT.text(&goal.properties)).copied()
    }

    /// Returns the level that follows this one, if there is one.
    fn next_level(&self, rom: &Rom) -> Option<usize> {
        let project = rom.project();
        let levels = if project.has_menus { project.levels } else { project.levels_in_order };
        self.level_beyond_goal(rom).or((self.level + 1 < levels).then_some(self.level + 1))
    }

    /// Fades to the next level. After the last come the credits, or a folder's list.
    fn go_onward(&mut self, rom: &Rom) {
        let last_screen = if rom.project().is_folder { Screen::Levels } else { Screen::Credits };
        self.fade_to(self.next_level(rom).map_or(Next::Screen(last_screen), Next::Level));
    }

    /// Moves any fade on by a tick. Returns true while it is fading out, since the game stands still for that.
    fn advance_fade(&mut self, tick: &mut Tick) -> bool {
        let Some((next, ticks)) = self.fade else { return false };
        self.fade = if ticks < 2 * FADE_TICKS { Some((next, ticks + 1)) } else { None };
        if ticks == FADE_TICKS {
            match next {
                Next::Level(level) => self.begin_level(tick, level),
                Next::Load(slot) => self.load(tick, slot),
                Next::NewGame(slot) => self.begin_new_game(tick, slot),
                Next::Screen(screen) => {
                    if tick.rom().rules().has_adventure_properties() {
                        self.platformer.drop_interludes();
                    }
                    self.show(screen);
                }
            }
        }
        ticks < FADE_TICKS
    }

    /// Runs a tick of the level, unless the player pauses or restarts it.
    fn update_level(&mut self, tick: &mut Tick, project: &Project) {
        let was_won = self.platformer.won_ticks().is_some();
        let is_over = was_won && !self.platformer.has_interlude(tick.rom());
        let leads_on = was_won && !project.has_menus && self.next_level(tick.rom()).is_some();
        if leads_on && self.platformer.won_ticks() == Some(LEAD_ON_TICKS) {
            self.go_onward(tick.rom());
        }
        let click = tick.pointer().clicked();
        let plays_again = anyone_pressed(tick, Button::Start) || (click.is_some() && self.platformer.shows_result());
        if is_over && !leads_on && !project.has_menus && plays_again {
            self.play_again(tick);
            tick.emit("restart");
            return;
        }

        let is_clicked = click.is_some_and(|at| layout::results_panel(&self.painter(tick.rom())).contains(at));
        let confirms = anyone_pressed(tick, Button::Start) || anyone_pressed(tick, Button::A) || is_clicked;
        // A script's screen may have a dialogue, which could not start during a pan.
        let has_scripted_screens = project.scripts.as_ref().is_some_and(|scripts| !scripts.screens.is_empty());
        let can_stop = !was_won
            && self.platformer.is_playing()
            && !(has_scripted_screens && self.platformer.has_interlude(tick.rom()));
        let can_pause = can_stop && project.pauses;
        if self.shows_results(project) && Screen::Results.is_scripted(project) {
            return self.show(Screen::Results);
        } else if can_stop && project.map_button.is_some_and(|button| tick.menu_pad().pressed(button)) {
            tick.sound("pause");
            return self.choose(Entry::Map, tick, project);
        } else if self.shows_results(project) && confirms {
            tick.sound("confirm");
            self.go_onward(tick.rom());
        } else if self.shows_results(project) && project.is_folder && anyone_pressed(tick, Button::B) {
            self.fade_to(Next::Screen(Screen::Levels));
        } else if can_pause && tick.menu_pad().pressed(Button::Start) {
            if project.has_menus || Screen::Paused.is_scripted(project) {
                tick.sound("pause");
                self.show(Screen::Paused);
                return;
            }
            tick.emit("options");
        }

        if tick.rom().project().scripts.is_some() {
            self.run_scripts(tick, project);
        } else {
            self.platformer.update_with(tick, &mut ());
        }
        if !was_won && self.platformer.is_won() && project.has_menus {
            self.save_time(tick);
        } else if !was_won && self.platformer.is_won() && self.next_level(tick.rom()).is_none() && project.slots <= 1 {
            // This game continues by itself, so it could otherwise never be played from its start again.
            self.erase(tick, 0);
        }
        if tick.rom().rules().has_adventure_properties() && tick.events().contains(&SAVEPOINT) {
            self.save(tick);
        }
        self.leave_level_if_over(tick, project);
    }

    fn shows_results(&self, project: &Project) -> bool {
        let is_due = self.platformer.won_ticks().is_some_and(|ticks| ticks > RESULTS_DELAY_TICKS);
        project.has_menus && is_due && !self.platformer.is_race()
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
        if project.lives == 0 || self.platformer.is_race() {
            return None;
        }
        Some(project.lives.saturating_sub(self.deaths).saturating_sub(self.platformer.deaths()))
    }

    fn music(&self, rom: &Rom, project: &Project) -> Name {
        match self.screen {
            Screen::Playing | Screen::Paused | Screen::Map if self.memory.failure.is_none() => {
                self.platformer.music(rom)
            }
            Screen::Title | Screen::Levels | Screen::Slots | Screen::Erase | Screen::ConfirmErase => project.menu_music,
            Screen::Credits => project.ending_music,
            _ => Name::default(),
        }
    }
}

fn anyone_pressed(tick: &Tick, button: Button) -> bool {
    (0..Input::MAX_PLAYERS).any(|player| tick.pad(player).pressed(button))
}

impl Game for Flow {
    fn update(&mut self, tick: &mut Tick) {
        let project = tick.rom().project();
        let language = self.language_number(tick.rom());
        self.platformer.language = language;
        if self.memory.failure.is_none() {
            let is_fading_out = self.advance_fade(tick);
            // The fade may have led into a level that cannot be loaded.
            if !is_fading_out && self.memory.failure.is_none() {
                self.ticks = self.ticks.saturating_add(1);
                match self.screen {
                    Screen::Playing if self.platformer.is_race() => self.update_race(tick, project),
                    Screen::Playing => self.update_level(tick, project),
                    screen if screen.is_scripted(project) => self.update_scripted_screen(tick, project),
                    _ => self.update_menu(tick, project),
                }
                self.carry_out_orders(tick, project);
            }
        }
        if self.platformer.language != language {
            self.language = tick.rom().language_codes().nth(self.platformer.language).map(String::from);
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
        self.take_progress(self.progress().after(progress));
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
