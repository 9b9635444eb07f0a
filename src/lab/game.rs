//! The lab as a game. A lesson is simulated whole and then played back, which makes pause, step and slow motion exact.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::dial::{BURN, SECONDS, SLOW};
use super::hero::Keys;
use super::lessons::{Frames, INPUT, LESSONS, Setup, Take};
use super::view::{self, Status};
use super::workload::Workload;
use super::{Clock, STEP_S, Scenario};
use crate::console::{Game, Scene, Tick};
use crate::input::{Button, Pad};
use crate::rom::Rom;

/// Live play starts again after this long, and the window shows no more than the second of these of any run.
const TAKE_S: (f64, f64) = (30.0, 60.0);
/// The last picture stays this long before the lesson starts again.
const REST_TICKS: u32 = 120;
/// Keys must still answer, however deep the spiral.
const MAX_BURN_S: f64 = 0.5;
/// A longer gap between ticks is a pause of the window, and no frame.
const MAX_GAP_S: f64 = 0.25;
/// A clock that gives the same time this often has stopped.
const MAX_SAME_READINGS: u32 = 1 << 24;

/// The lessons and their menu, as a [`Game`] for [`Lab::rom`]. It is worked by the first player's buttons alone.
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
    /// One for each lesson, so that dials stay as they were left.
    scenarios: Vec<Scenario>,
    lesson: usize,
    in_menu: bool,
    dial: usize,
    paused: bool,
    now_s: f64,
    rested: u32,
    /// Each change of the keys in live play, and its time.
    keys: Vec<(f64, Keys)>,
    /// The times of the window's own frames, while it burns.
    real_frames_s: Vec<f64>,
    burnt_until_s: Option<f64>,
    #[serde(skip)]
    clock: Option<Arc<Clock>>,
    /// It follows from the rest, and is made again when that changes.
    #[serde(skip)]
    take: OnceLock<Arc<dyn Take>>,
}

/// Opens at the menu.
impl Default for Lab {
    fn default() -> Self {
        Self {
            scenarios: LESSONS.map(Scenario::of).into(),
            lesson: 0,
            in_menu: true,
            dial: 0,
            paused: false,
            now_s: 0.0,
            rested: 0,
            keys: Vec::new(),
            real_frames_s: Vec::new(),
            burnt_until_s: None,
            clock: None,
            take: OnceLock::new(),
        }
    }
}

impl Lab {
    /// Opens at a lesson.
    pub fn new(scenario: Scenario) -> Self {
        let mut lab = Self::default();
        let lesson = scenario.number();
        lab.scenarios[lesson] = scenario;
        Self { lesson, in_menu: false, ..lab }
    }

    /// The cartridge that the lab needs: its art, and a screen of 640×360.
    pub fn rom() -> Rom {
        let mut rom = crate::rom::RomBuilder::from_rom(&view::rom());
        rom.contents().project.is_lab = true;
        rom.build()
    }

    /// Gives the lab real time, from any fixed origin, for the `load` lesson to measure and the `burn` dial to burn.
    ///
    /// Those two then differ from run to run. Without a clock, the lab is as pure as any other game.
    pub fn with_clock(self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Some(Arc::new(clock)), take: OnceLock::new(), ..self }
    }

    /// The lesson and those of its dials that have been turned, as they would be typed. At the menu, nothing.
    #[cfg(feature = "web")]
    pub(crate) fn link(&self) -> Vec<(&'static str, String)> {
        if self.in_menu { Vec::new() } else { self.scenario().changes() }
    }

    fn scenario(&self) -> &Scenario {
        &self.scenarios[self.lesson]
    }

    fn is_live(&self) -> bool {
        self.scenario().is_on(&INPUT)
    }

    fn burner(&self) -> Option<Arc<Clock>> {
        self.clock.clone().filter(|_| self.scenario().is_on(&BURN))
    }

    /// Whether the window's own frames stand in for simulated ones.
    fn runs_on_real_frames(&self) -> bool {
        self.burner().is_some() && self.scenario().lesson().frames == Frames::Shared
    }

    fn seconds(&self) -> f64 {
        self.scenario().get(&SECONDS).clamp(if self.is_live() { TAKE_S.0 } else { 0.0 }, TAKE_S.1)
    }

    fn slow(&self) -> f64 {
        if self.runs_on_real_frames() { 1.0 } else { self.scenario().get(&SLOW) }
    }

    fn take(&self) -> &dyn Take {
        &**self.take.get_or_init(|| {
            let mut setup = Setup::new(self.scenario(), self.seconds(), self.clock.as_deref());
            setup.keys = self.is_live().then_some(&self.keys);
            setup.real_frames_s = self.runs_on_real_frames().then_some(&self.real_frames_s);
            (self.scenario().lesson().run)(&setup).into()
        })
    }

    fn restart(&mut self) {
        if !self.keys.is_empty() || !self.real_frames_s.is_empty() {
            self.take.take();
        }
        self.now_s = 0.0;
        self.rested = 0;
        self.burnt_until_s = None;
        self.keys.clear();
        self.real_frames_s.clear();
    }

    fn change(&mut self, change: impl FnOnce(&mut Scenario)) {
        let was_s = self.now_s;
        let was_real = self.is_live() || self.burner().is_some();
        change(&mut self.scenarios[self.lesson]);
        self.restart();
        self.take.take();
        // A paused lesson keeps its moment, so that settings can be compared at it.
        if self.paused && !was_real && !self.is_live() && self.burner().is_none() {
            self.now_s = was_s;
        }
    }

    fn choose(&mut self, pad: Pad) {
        let count = self.scenarios.len();
        self.lesson = (self.lesson + moved(pad, Button::Up, Button::Down, count)) % count;
        if pad.pressed(Button::A) || pad.pressed(Button::Start) {
            self.in_menu = false;
            self.paused = false;
            self.dial = 0;
            self.change(|_| {});
        }
    }

    fn turn_dials(&mut self, pad: Pad) {
        let panel = self.scenario().panel();
        let live = self.is_live();
        self.dial = (self.dial + moved(pad, Button::Up, Button::Down, panel.len())) % panel.len();
        // In live play, left and right belong to the fox.
        let turns = |shoulder, arrow| pad.pressed(shoulder) || (!live && pad.pressed(arrow));
        let down = turns(Button::L, Button::Left);
        let up = turns(Button::R, Button::Right);
        let dial = panel[self.dial];
        if let Some(value) = dial.turned(self.scenario().get(dial), up).filter(|_| up != down) {
            self.change(|scenario| scenario.put(dial, value));
        }
        if pad.pressed(Button::Y) {
            let next = self.scenario().preset().map_or(0, |place| place + 1) % self.scenario().lesson().presets.len();
            self.change(|scenario| scenario.use_preset(next));
        }
        if pad.pressed(Button::X) {
            let slow = SLOW.turned(self.scenario().get(&SLOW), true).unwrap_or(1.0);
            self.scenarios[self.lesson].put(&SLOW, slow);
        }
    }

    /// Really spends a frame's time, and gives the real time since the tick before.
    fn burn(&mut self, clock: &Clock) -> f64 {
        let start_s = clock().as_secs_f64();
        let frames = self.real_frames_s.len() as u64;
        let since_s =
            self.burnt_until_s.filter(|until_s| (0.0..MAX_GAP_S).contains(&(start_s - until_s))).unwrap_or(start_s);
        let previous_s = self.now_s - self.real_frames_s.last().map_or(0.0, |frame_s| frame_s / self.slow());
        let usual_s = Workload::new(self.scenario()).after(frames, previous_s).next_s(self.now_s);
        // A frame rate covers the window's own drawing too, whereas work comes on top of that.
        let until_s = match self.runs_on_real_frames() {
            true => since_s + usual_s.min(MAX_BURN_S),
            false => start_s + self.take().work_s(self.now_s).unwrap_or(usual_s).min(MAX_BURN_S),
        };
        let mut end_s = start_s;
        let mut same = 0;
        while end_s < until_s && same < MAX_SAME_READINGS {
            let read_s = clock().as_secs_f64();
            same = if read_s > end_s { 0 } else { same + 1 };
            end_s = read_s.max(end_s);
        }
        self.burnt_until_s = Some(end_s);
        self.real_frames_s.push(end_s - since_s);
        if self.runs_on_real_frames() {
            self.take.take();
        }
        end_s - since_s
    }

    fn advance(&mut self, stepping: bool) {
        if self.now_s >= self.seconds() {
            self.rested += 1;
            if stepping || self.rested > REST_TICKS {
                self.restart();
            }
            return;
        }
        let next_s = match self.burner().filter(|_| !stepping || self.runs_on_real_frames()) {
            Some(clock) => self.now_s + self.burn(&*clock) / self.slow(),
            None if stepping => self.take().next_s(self.now_s).unwrap_or(f64::INFINITY),
            None => self.now_s + STEP_S / self.slow(),
        };
        self.now_s = next_s.min(self.seconds());
    }

    fn note_keys(&mut self, pad: Pad) {
        let keys = Keys { x: pad.x(), jump: pad.pressed(Button::A) };
        if keys.jump || keys.x != self.keys.last().map_or(0, |(_, keys)| keys.x) {
            // Just after this moment, so that the picture on the screen does not change.
            self.keys.push((self.now_s + 1e-6, keys));
            self.take.take();
        }
    }

    /// The window's frame rate over its last few burnt frames.
    fn real_fps(&self) -> Option<f64> {
        let recent = &self.real_frames_s[self.real_frames_s.len().saturating_sub(8)..];
        Some(recent.len() as f64 / recent.iter().sum::<f64>()).filter(|fps| fps.is_finite())
    }
}

/// What to add, in a ring of `count` places, for a press of either button.
fn moved(pad: Pad, back: Button, forward: Button, count: usize) -> usize {
    usize::from(pad.pressed(forward)) + usize::from(pad.pressed(back)) * (count - 1)
}

impl Game for Lab {
    fn update(&mut self, tick: &mut Tick) {
        let pad = tick.pad(0);
        if self.in_menu {
            return self.choose(pad);
        }
        self.in_menu = pad.pressed(Button::Select);
        self.turn_dials(pad);
        if self.is_live() {
            self.note_keys(pad);
        } else if pad.pressed(Button::A) {
            self.restart();
        }
        let stepping = pad.pressed(Button::B);
        self.paused = stepping || self.paused != pad.pressed(Button::Start);
        if stepping || !self.paused {
            self.advance(stepping);
        }
    }

    fn draw(&self, scene: &mut Scene) {
        if self.in_menu {
            return view::menu(scene, self.lesson);
        }
        scene.backdrop(view::PAPER);
        self.take().draw(scene, self.now_s);
        let status = Status {
            dial: self.dial,
            paused: self.paused,
            live: self.is_live(),
            slow: self.slow(),
            has_clock: self.clock.is_some(),
            real_fps: self.real_fps(),
            progress: self.now_s / self.seconds(),
        };
        view::surround(scene, self.scenario(), &status);
    }
}
