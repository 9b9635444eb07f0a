//! One displayed frame, free of any platform: pacing, the source of input, sound, pausing, rewinding and overlays.

mod keys;
mod options;
mod overlay;
mod settings;
#[cfg(any(feature = "window", feature = "web"))]
pub(crate) mod stored;
mod stream;
mod time;

use std::collections::BTreeMap;
use std::time::Duration;

pub use keys::Chore;
use options::Options;
pub use settings::{Scaling, Settings};
pub use stream::Streamer;
use time::{Feed, Past, Paths};

use crate::apu::{SoundQueue, TICK_SAMPLES};
use crate::console::{Console, Game, HeroStatus, Snapshot};
use crate::input::{Button, Buttons, Input, Latch, Pad};
use crate::inspect::{FrameTiming, Inspector, Prompt, Xray};
use crate::math::Point;
use crate::pace::{Beat, Pacer, Pacing, TICKS_PER_SECOND};
use crate::ppu::{Bitmap, Font};
use crate::replay::{Replay, ReplayError, Timeline};

/// A picture that nobody is looking at is drawn this seldom.
const PAUSED_FRAME: Duration = Duration::from_millis(50);
/// How many ticks go by for each that is due, when going fast and when going back.
const FAST: u32 = 4;
const BACK: u32 = 2;
const MAX_MESSAGE: usize = 4096;

/// Drives a [`Console`] for whatever shows it. The window is one such host, and a test can be another.
///
/// For each frame, call [`begin_frame`](Self::begin_frame), then [`tick`](Self::tick) as often as it says, then
/// [`draw`](Self::draw).
pub struct Deck<G> {
    console: Console<G>,
    power_on: Snapshot<G>,
    pacer: Pacer,
    settings: Settings,
    chores: Vec<Chore>,
    /// Whether there is a player, for whom the game's `options` and `quit` events are obeyed.
    is_interactive: bool,

    held_keys: Vec<String>,
    pads: Input,
    touched: Buttons,
    latch: Latch,
    swallowing: bool,
    feed: Feed,

    /// By the host, and by the player.
    paused: bool,
    stopped: bool,
    steps_due: u32,
    /// In percent, and the hundredths of a tick that are owed.
    slow_motion: u8,
    owed: u32,

    timeline: Timeline<G>,
    desync: Option<ReplayError>,
    slot: u8,
    /// For each [`moment`](time::moment).
    ghost: BTreeMap<(usize, u64), HeroStatus>,
    past: Option<Past<G>>,
    has_played: bool,
    paths: Paths,

    sound: Option<SoundQueue>,
    /// The last tick's, if they have been asked for.
    samples: Option<[[i16; 2]; TICK_SAMPLES]>,

    /// With the ticks for which it still shows.
    message: (String, u32),
    /// With what the menu's player held on its last tick.
    options: Option<Options>,
    menu_held: Buttons,
    helping: bool,
    inspector: Inspector,
    prompt: Prompt,
    window: Point,
    font: Font,
    /// Where the game is drawn while a tool enlarges it.
    picture: Vec<u8>,
    /// The host's, by which the profiler leaves its own drawing out of the game's.
    clock: Option<fn() -> Duration>,
    game_drawn_in: Option<Duration>,
}

impl<G: Game> Deck<G> {
    /// Takes charge of a console. [`restart`](Self::restart) returns to the state that it has now.
    pub fn new(console: Console<G>, pacing: Pacing) -> Self {
        Self {
            power_on: console.snapshot(),
            timeline: Timeline::new(&console, Replay::new(&console), false),
            console,
            pacer: Pacer::new(pacing),
            settings: Settings::default(),
            chores: Vec::new(),
            is_interactive: false,
            held_keys: Vec::new(),
            pads: Input::NONE,
            touched: Buttons::NONE,
            latch: Latch::default(),
            swallowing: false,
            feed: Feed::Live,
            paused: false,
            stopped: false,
            steps_due: 0,
            slow_motion: 100,
            owed: 0,
            desync: None,
            slot: 1,
            ghost: BTreeMap::new(),
            past: None,
            has_played: false,
            paths: Paths::default(),
            sound: None,
            samples: None,
            message: Default::default(),
            options: None,
            menu_held: Buttons::NONE,
            helping: false,
            inspector: Inspector::default(),
            prompt: Prompt::default(),
            window: Point::new(1280, 720),
            font: Font::new(),
            picture: Vec::new(),
            clock: None,
            game_drawn_in: None,
        }
    }

    /// Hands it to a player who has these settings. From now on it keeps a snapshot each second, to rewind quickly by.
    pub fn welcome(&mut self, settings: Settings) {
        let capped = self.console.sprite_cap() && settings.flicker;
        (self.settings, self.is_interactive, self.timeline.rewinds) = (settings, true, self.has_tools());
        self.console.set_sprite_cap(capped);
        self.set_volumes();
        // A project says for itself how it is played.
        if self.message.1 == 0 && !self.is_lab() && self.console.rom().project().is_bare() {
            self.announce(keys::HINT, 4 * TICKS_PER_SECOND);
        }
    }

    /// Changes to another game, keeping the settings and what is known of the display.
    pub fn insert(&mut self, console: Console<G>) {
        self.power_on = console.snapshot();
        self.change_console(console);
        (self.feed, self.past, self.ghost, self.desync) = (Feed::Live, None, BTreeMap::new(), None);
        self.timeline.rewinds = self.is_interactive && self.has_tools();
        self.inspector.shown = self.inspector.shown.filter(|_| self.has_tools());
        self.start_timeline(Replay::new(&self.console));
        self.swallow();
    }

    fn change_console(&mut self, mut console: Console<G>) {
        console.set_sprite_cap(self.console.sprite_cap());
        self.console = console;
        self.set_volumes();
    }

    fn has_tools(&self) -> bool {
        self.console.rom().project().has_tools && !self.is_lab()
    }

    /// The lab has keys of its own, and its clocks must be true whatever speed the player has chosen for games.
    fn is_lab(&self) -> bool {
        self.console.rom().project().is_lab
    }

    fn set_volumes(&mut self) {
        let Settings { music, effects, mute, .. } = self.settings;
        self.console.set_volumes(if mute { 0 } else { music }, if mute { 0 } else { effects });
    }

    fn apply_settings(&mut self) {
        self.set_volumes();
        self.chores.push(Chore::Settings);
    }

    /// The console.
    pub fn console(&self) -> &Console<G> {
        &self.console
    }

    /// The pacer.
    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    /// The player's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The next thing that the player has asked of the host.
    pub fn next_chore(&mut self) -> Option<Chore> {
        (!self.chores.is_empty()).then(|| self.chores.remove(0))
    }

    /// Has the display measured again, as when the window has moved to another.
    pub fn display_changed(&mut self) {
        self.pacer.display_changed();
    }

    /// Says how large the window is, so that the tools can be drawn crisply.
    pub fn set_window_size(&mut self, size: Point) {
        self.window = size;
    }

    /// Sends each tick's sound to a device, or with `None`, nowhere.
    pub fn set_sound(&mut self, queue: Option<SoundQueue>) {
        self.sound = queue;
    }

    /// Stops or resumes the game, as when the window loses the focus. Neither the time nor the taps of a pause are made up.
    pub fn set_paused(&mut self, paused: bool) {
        if self.paused && !paused {
            self.pacer.resume();
            self.latch.settle();
        }
        self.paused = paused;
    }

    /// Whether the game stands still, for the host, the player or a tool.
    pub fn is_paused(&self) -> bool {
        self.paused
            || self.stopped
            || self.helping
            || self.prompt.is_open
            || self.options.is_some()
            || self.inspector.shown == Some(Xray::Beam)
    }

    /// Switches the profile's sprite limits on or off.
    pub fn set_sprite_cap(&mut self, on: bool) {
        self.console.set_sprite_cap(on);
    }

    /// Shows a viewer beside the game, or none.
    pub fn set_xray(&mut self, view: Option<Xray>) {
        let middle = self
            .console
            .game()
            .hero()
            .zip(self.console.view())
            .map(|(hero, seen)| (hero.rect.center().y - seen.y) / self.console.rom().shrink());
        self.inspector.place =
            if view == Some(Xray::Beam) { middle.unwrap_or(self.console.rom().profile().screen().y / 2) } else { 0 };
        self.inspector.shown = view;
    }

    /// Shows a message over the picture for some ticks, in place of any other. The game knows nothing of it.
    pub fn announce(&mut self, message: &str, ticks: u32) {
        self.message = (message.chars().take(MAX_MESSAGE).collect(), ticks);
    }

    fn mention(&mut self, message: &str) {
        self.announce(message, 2 * TICKS_PER_SECOND + message.len() as u32);
    }

    /// Whether a message is showing.
    pub fn is_announcing(&self) -> bool {
        self.message.1 > 0
    }

    /// Starts a frame; see [`Pacer::frame`]. Pausing, slow motion and fast-forward change how many ticks are due.
    pub fn begin_frame(&mut self, now: Duration, work: Duration) -> Beat {
        if self.paused {
            return Beat { ticks: 0, wake_at: Some(now + PAUSED_FRAME) };
        }
        let beat = self.pacer.frame(now, work);
        self.message.1 = self.message.1.saturating_sub(beat.ticks);
        let chosen = if self.is_lab() { 100 } else { self.settings.speed.clamp(10, 100) };
        let speed = u32::from(chosen) * u32::from(self.slow_motion) / 100;
        self.sound.iter_mut().for_each(|queue| queue.set_speed(speed));
        let ticks = if self.options.is_some() {
            (0..beat.ticks).for_each(|_| self.run_options());
            0
        } else if self.holds_tool("KeyB") {
            self.rewind((beat.ticks * if self.holds_tool("Tab") { FAST * BACK } else { BACK }).into());
            self.latch.settle();
            0
        } else if self.is_paused() {
            self.latch.settle();
            std::mem::take(&mut self.steps_due)
        } else if self.holds_tool("Tab") {
            beat.ticks * FAST
        } else {
            let due = self.owed + beat.ticks * speed;
            self.owed = due % 100;
            due / 100
        };
        Beat { ticks, ..beat }
    }

    fn run_options(&mut self) {
        let (held, before) = (self.latch.tick(), self.settings.clone());
        let held = held.player(0) | held.player(1);
        let pad = Pad::new(held, std::mem::replace(&mut self.menu_held, held));
        if self.options.take_if(|options| !options.update(&mut self.settings, pad)).is_some() {
            self.swallow();
        }
        if self.settings.flicker != before.flicker {
            self.console.set_sprite_cap(self.settings.flicker);
        }
        if self.settings != before {
            self.apply_settings();
        }
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        let live = self.latch.tick();
        let (input, is_live) = self.next_input(live);
        self.console.step(input);
        self.note_tick(input);
        self.samples = None;
        if self.sound.is_some() && !self.holds_tool("Tab") && !self.stopped {
            let samples = self.samples.insert(*self.console.samples());
            self.sound.iter_mut().for_each(|queue| queue.push(samples));
        }
        if self.is_interactive && is_live {
            let (events, pad) = (self.console.events(), live.player(0));
            self.chores.extend(events.contains(&"quit".into()).then_some(Chore::Quit));
            if events.contains(&"options".into()) || (pad.contains(Button::Start) && pad.contains(Button::Select)) {
                (self.options, self.menu_held) = (Some(Options::OPEN), Buttons::NONE);
                self.swallow();
            }
        }
    }

    /// The sound of the last tick; see [`Console::samples`].
    pub fn samples(&mut self) -> &[[i16; 2]; TICK_SAMPLES] {
        self.samples.get_or_insert_with(|| *self.console.samples())
    }

    /// Tells the profiler what a frame took. `clock` is any steady one, for it to time scripts by.
    pub fn end_frame(&mut self, timing: &FrameTiming, clock: fn() -> Duration) {
        let watched = self.inspector.shown == Some(Xray::Profiler);
        let script =
            self.console.game().tools().map(|tools| tools.script_time(watched.then_some(clock))).unwrap_or_default();
        let draw = self.game_drawn_in.take().map_or(timing.draw, |draw| draw.min(timing.draw));
        let timing = &FrameTiming { draw, present: timing.present + (timing.draw - draw), ..*timing };
        self.clock = Some(clock);
        self.inspector.profiler.note(timing, script.min(timing.update), self.pacer.lag_frames());
    }

    /// Draws the game alone.
    pub fn game_picture(&mut self) -> Bitmap {
        self.console.screenshot()
    }

    /// Draws the game with any ghost and paths, or if a viewer is showing, the whole frame.
    pub fn screenshot(&mut self) -> Bitmap {
        if self.inspector.shown.is_none() {
            Bitmap::from_frame(self.console.rom().profile().screen(), |frame| self.draw_game(frame))
        } else {
            Bitmap::from_frame(self.frame_size(), |frame| self.draw(frame))
        }
    }
}
