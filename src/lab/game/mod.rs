//! The lab as a game, which any host can show.
//!
//! A lesson is simulated whole and then played back, which makes pause, step and slow motion exact. This file holds
//! the state and the playback. `controls` reads the pad and the pointer, `layout` places what can be clicked, `screen`
//! draws the menu and the frame round a lesson, and `burn` makes the window really spend the time that a lesson
//! simulates. `link` and `outline` are for a web page's address and its text.

mod burn;
mod controls;
mod layout;
#[cfg(any(test, lab_page))]
mod link;
#[cfg(lab_page)]
mod outline;
mod screen;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::dial::{SECONDS, SLOW};
use super::hero::Keys;
use super::lessons::{INPUT, LESSONS, LOAD, Setup, Simulation};
use super::{Clock, STEP_S, Scenario, view};
use crate::console::{Game, Scene, Tick};
use crate::rom::Rom;

/// Live play goes on for at least this long before it starts again.
const MIN_LIVE_S: f64 = 30.0;
/// The window shows no more than this much of any run.
const MAX_SHOWN_S: f64 = 60.0;
/// The last picture stays this long before the lesson starts again.
const REST_TICKS: u32 = 120;

/// The lessons and their menu, as a [`Game`] for [`Lab::rom`]. It is worked by the first player's buttons, and
/// by the pointer.
///
/// ```
/// use tilebeam::lab::{Lab, Scenario};
/// use tilebeam::{Button, Console};
///
/// let mut console = Console::new(Lab::rom(), Lab::new(Scenario::new("spiral")?));
/// console.step(Button::Start);
/// assert_eq!(console.screenshot().size(), (640, 360).into());
/// # Ok::<(), tilebeam::lab::LabError>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub struct Lab {
    /// There is one for each lesson, so that dials stay as they were left.
    scenarios: Vec<Scenario>,
    /// This is the index of the lesson that is open, or that the menu's cursor is on.
    lesson: usize,
    in_menu: bool,
    /// This is the index of the selected dial in the lesson's panel.
    dial: usize,
    paused: bool,
    /// A lesson that flickers shows a warning in its place, until it is told to play.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    warns: bool,
    /// Playback has reached this moment of the simulation.
    now_s: f64,
    /// The last picture has been on show for this many ticks.
    rested: u32,
    /// In live play, each change of the keys is kept here with its time.
    keys: Vec<(f64, Keys)>,
    /// While the window burns real time, the lengths of its own frames are kept here.
    real_frames_s: Vec<f64>,
    /// The last frame that was burnt ended at this reading of the clock.
    burnt_until_s: Option<f64>,
    #[serde(skip)]
    clock: Option<Arc<Clock>>,
    /// This is a cache. It follows from the other fields, so it is cleared when they change and is never saved.
    #[serde(skip)]
    simulation: OnceLock<Arc<dyn Simulation>>,
}

/// Opens at the menu.
impl Default for Lab {
    fn default() -> Self {
        Self {
            scenarios: LESSONS.map(Scenario::from_lesson).into(),
            lesson: 0,
            in_menu: true,
            dial: 0,
            paused: false,
            warns: false,
            now_s: 0.0,
            rested: 0,
            keys: Vec::new(),
            real_frames_s: Vec::new(),
            burnt_until_s: None,
            clock: None,
            simulation: OnceLock::new(),
        }
    }
}

impl Lab {
    /// Opens at a lesson.
    pub fn new(scenario: Scenario) -> Self {
        let mut lab = Self::default();
        let lesson = scenario.lesson_index();
        lab.scenarios[lesson] = scenario;
        lab.open(lesson);
        lab
    }

    /// Plays at once even if the lesson flickers, as a film of it must.
    #[doc(hidden)]
    pub fn without_warning(self) -> Self {
        Self { warns: false, paused: false, ..self }
    }

    /// Builds the cartridge that the lab needs, with its art and a screen of 640×360.
    pub fn rom() -> Rom {
        view::rom(None)
    }

    /// Gives the lab real time, from any fixed origin, for the `load` lesson to measure and the `burn` dial to burn.
    ///
    /// Those two then differ from run to run. Without a clock, the lab is as pure as any other game.
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), simulation: OnceLock::new(), ..self }
    }

    fn open(&mut self, lesson: usize) {
        self.lesson = lesson;
        self.in_menu = false;
        self.warns = LESSONS[lesson].name == LOAD.name;
        self.paused = self.warns;
        self.dial = 0;
        self.restart();
        self.invalidate_simulation();
    }

    fn scenario(&self) -> &Scenario {
        &self.scenarios[self.lesson]
    }

    /// Returns whether the player's keys drive the fox, in place of the recording.
    fn is_live(&self) -> bool {
        self.scenario().is_on(&INPUT)
    }

    /// Returns how much of the lesson is played before it starts again.
    fn length_s(&self) -> f64 {
        let min_s = if self.is_live() { MIN_LIVE_S } else { 0.0 };
        self.scenario().get(&SECONDS).clamp(min_s, MAX_SHOWN_S)
    }

    /// Returns how many times slower than life the lesson is played.
    fn slowdown(&self) -> f64 {
        if self.runs_on_real_frames() { 1.0 } else { self.scenario().get(&SLOW) }
    }

    fn simulation(&self) -> &dyn Simulation {
        self.simulation.get_or_init(|| self.simulate().into()).as_ref()
    }

    fn simulate(&self) -> Box<dyn Simulation> {
        let mut setup = Setup::new(self.scenario(), self.length_s(), self.clock.as_deref());
        if self.is_live() {
            setup.live_keys = Some(&self.keys);
        }
        if self.runs_on_real_frames() {
            setup.real_frames_s = Some(&self.real_frames_s);
        }
        (self.scenario().lesson().simulate)(&setup)
    }

    /// Makes the lesson be simulated again when it is next needed.
    fn invalidate_simulation(&mut self) {
        self.simulation = OnceLock::new();
    }

    fn restart(&mut self) {
        if !self.keys.is_empty() || !self.real_frames_s.is_empty() {
            self.invalidate_simulation();
        }
        self.now_s = 0.0;
        self.rested = 0;
        self.burnt_until_s = None;
        self.keys.clear();
        self.real_frames_s.clear();
    }

    /// Changes the open lesson's dials, and starts it again.
    fn change_scenario(&mut self, change: impl FnOnce(&mut Scenario)) {
        let moment_s = self.now_s;
        let was_repeatable = self.is_repeatable();
        change(&mut self.scenarios[self.lesson]);
        self.restart();
        self.invalidate_simulation();
        // A paused lesson keeps its moment, so that settings can be compared at it.
        if self.paused && was_repeatable && self.is_repeatable() {
            self.now_s = moment_s;
        }
    }

    /// Returns whether the run follows from its dials alone, with no live keys and no real time in it.
    fn is_repeatable(&self) -> bool {
        !self.is_live() && self.burn_clock().is_none()
    }

    /// Moves playback on by one tick or, if `stepping`, to the lesson's next event.
    fn advance(&mut self, stepping: bool) {
        if self.now_s >= self.length_s() {
            self.rested += 1;
            if stepping || self.rested > REST_TICKS {
                self.restart();
            }
            return;
        }
        // A step burns nothing, unless the next frame has to be measured before it can be shown.
        let next_s = if let Some(clock) = self.burn_clock()
            && (!stepping || self.runs_on_real_frames())
        {
            let frame_s = self.burn_frame(&*clock);
            self.now_s + frame_s / self.slowdown()
        } else if stepping {
            self.simulation().next_event_s(self.now_s).unwrap_or(f64::INFINITY)
        } else {
            self.now_s + STEP_S / self.slowdown()
        };
        self.now_s = next_s.min(self.length_s());
    }
}

impl Game for Lab {
    fn update(&mut self, tick: &mut Tick) {
        if self.in_menu {
            self.update_menu(tick.pad(0), tick.pointer());
        } else {
            self.update_lesson(tick.pad(0), tick.pointer());
        }
    }

    fn draw(&self, scene: &mut Scene) {
        if self.in_menu {
            screen::draw_menu(scene, self.lesson);
            return;
        }
        scene.backdrop(view::PAPER);
        if self.warns {
            screen::draw_warning(scene);
        } else {
            self.simulation().draw(scene, self.now_s);
        }
        screen::draw_hud(scene, self);
    }
}
