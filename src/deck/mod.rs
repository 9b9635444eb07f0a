//! One displayed frame, free of any platform: pacing, the source of input, pausing and overlays.

mod overlay;
mod stream;

use std::time::Duration;

pub use stream::Streamer;

use crate::console::{Console, Game, Snapshot};
use crate::input::{Input, InputScript, Latch};
use crate::pace::{Beat, Pacer, Pacing};
use crate::ppu::Bitmap;
use overlay::Overlay;

/// A paused picture is drawn this seldom.
const PAUSED_FRAME: Duration = Duration::from_millis(50);

/// Drives a [`Console`] for whatever shows it. The window is one such host, and a test can be another.
///
/// For each frame, call [`begin_frame`](Self::begin_frame), then [`tick`](Self::tick) as often as it says, then
/// [`draw`](Self::draw).
pub struct Deck<G> {
    console: Console<G>,
    power_on: Snapshot<G>,
    pacer: Pacer,
    latch: Latch,
    script: InputScript,
    paused: bool,
    overlay: Overlay,
}

impl<G: Game> Deck<G> {
    /// Takes charge of a console. [`restart`](Self::restart) returns to the state that it has now.
    pub fn new(console: Console<G>, pacing: Pacing) -> Self {
        let (power_on, pacer) = (console.snapshot(), Pacer::new(pacing));
        Self {
            console,
            power_on,
            pacer,
            latch: Latch::default(),
            script: InputScript::default(),
            paused: false,
            overlay: Overlay::default(),
        }
    }

    /// Changes to another game, keeping what is known of the display and whether sprites are capped.
    pub fn insert(&mut self, mut console: Console<G>) {
        console.set_sprite_cap(self.console.sprite_cap());
        (self.power_on, self.console, self.script) = (console.snapshot(), console, InputScript::default());
    }

    /// The console.
    pub fn console(&self) -> &Console<G> {
        &self.console
    }

    /// The pacer.
    pub fn pacer(&self) -> &Pacer {
        &self.pacer
    }

    /// Has the display measured again, as when the window has moved to another.
    pub fn display_changed(&mut self) {
        self.pacer.display_changed();
    }

    /// Takes the first player's buttons from a script for as long as it lasts.
    pub fn play_script(&mut self, script: InputScript) {
        self.script = script;
    }

    /// Says what is really held now. Call it after every change.
    pub fn set_input(&mut self, held: Input) {
        self.latch.set(held);
    }

    /// Stops or resumes the game. Neither the time nor the taps of a pause are made up.
    pub fn set_paused(&mut self, paused: bool) {
        if self.paused && !paused {
            self.pacer.resume();
            self.latch.settle();
        }
        self.paused = paused;
    }

    /// Whether the game is stopped.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Goes back to power-on.
    pub fn restart(&mut self) {
        self.console.restore(&self.power_on);
    }

    /// Switches the profile's sprite limits on or off.
    pub fn set_sprite_cap(&mut self, on: bool) {
        self.console.set_sprite_cap(on);
    }

    /// Shows a message over the picture for some ticks, in place of any other. The game knows nothing of it.
    pub fn announce(&mut self, message: &str, ticks: u32) {
        self.overlay.announce(message, ticks);
    }

    /// Whether a message is showing.
    pub fn is_announcing(&self) -> bool {
        self.overlay.ticks_left > 0
    }

    /// Starts a frame; see [`Pacer::frame`]. While the game is paused, no ticks are due.
    pub fn begin_frame(&mut self, now: Duration, work: Duration) -> Beat {
        if self.paused { Beat { ticks: 0, wake_at: Some(now + PAUSED_FRAME) } } else { self.pacer.frame(now, work) }
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        let live = self.latch.tick();
        self.console.step(self.script.at(self.console.ticks()).map_or(live, |buttons| live.with(0, buttons)));
        self.overlay.tick();
    }

    /// Draws the game with any message over it; see [`Console::draw`].
    pub fn draw(&mut self, frame: &mut [u8]) {
        self.console.draw(frame);
        self.console.overlay(frame, |list| self.overlay.describe(list, self.paused));
    }

    /// Draws the game alone.
    pub fn screenshot(&mut self) -> Bitmap {
        self.console.screenshot()
    }
}
