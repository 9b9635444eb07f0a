//! The one interface between the frontend and a platform.
//!
//! A host sends [`HostEvent`]s in, and the frontend calls the [`Host`] trait for whatever it needs from outside.

use std::ops::ControlFlow;
use std::time::Duration;

use super::storage::{Storage, StorageKey};
use super::{Frontend, Presentation, Scaling, Settings, saves};
use crate::apu::SoundQueue;
use crate::console::{Console, Game};
use crate::input::{Buttons, Input};
use crate::math::Point;
use crate::replay::Replay;

/// What a platform does for the frontend.
#[expect(unused_variables, reason = "the names document the arguments")]
pub trait Host<G> {
    /// Where saves are kept.
    type Storage: Storage;

    /// A clock that needs no host, so that the profiler can hand it to the scripts. Only its differences count.
    const STOPWATCH: fn() -> Duration;

    /// Whether it is a web page. The browser then keeps F5 for itself, and no file can be edited while the game runs.
    const IS_PAGE: bool = false;

    /// Whether the player can leave with the Escape key. A game's own page is left by the browser's means.
    fn can_quit(&self) -> bool {
        true
    }

    /// The time on a steady clock, by which the parts of a frame are measured.
    fn now(&self) -> Duration {
        Self::STOPWATCH()
    }

    /// The player's storage.
    fn storage(&mut self) -> &mut Self::Storage;

    /// Room for a frame of this size, with four bytes a pixel. Without any, the frame is not drawn.
    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]>;

    /// Shows the frame that has been drawn. This is where a window waits for vsync.
    fn present(&mut self, presentation: Presentation) {}

    /// Shakes a player's pad with a strength in percent, for some ticks.
    fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {}

    /// Writes a line where the game's author can find it.
    fn log(&mut self, line: &str);

    /// Whether a [`Streamer`](super::Streamer) follows the game, so that a frame need not wait for art.
    fn streams_art(&self) -> bool {
        false
    }

    /// Whether it is played by touch, on a small screen.
    fn is_handheld(&self) -> bool {
        false
    }

    /// Does some slow work. A host that has threads does it on one, and returns at once.
    fn in_background(&mut self, work: Box<dyn FnOnce() + Send>) {
        work();
    }

    /// Hears of each tick once it has run. Breaking leaves out the rest of the frame's ticks.
    fn after_tick(&mut self, frontend: &mut Frontend<G>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Hears that the player wants to leave.
    fn quit(&mut self, frontend: &mut Frontend<G>);

    /// Powers the running game on again as a replay says, under its rules. A host that cannot gives `None`, and then the
    /// frontend's own power-on is tried.
    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        None
    }
}

/// Something that has happened outside.
pub enum HostEvent<'a> {
    /// A key has gone down.
    KeyDown {
        /// Its place on the keyboard as the W3C names it, such as `KeyZ`, whatever the layout.
        key: &'a str,
        /// What it would type.
        text: &'a str,
        /// Whether it was down already, and the keyboard is repeating it.
        repeats: bool,
    },
    /// A key has come up.
    KeyUp(&'a str),
    /// All keys count as up, because the window has lost the focus.
    KeysReleased,
    /// The pads now hold these buttons, before any remapping.
    Pads(Input),
    /// The controls on the screen now hold these buttons for the first player. They are never remapped.
    Touch(Buttons),
    /// The mouse or a finger has moved, gone down or come up.
    Pointer {
        /// Where it is, in the pixels of the last frame. It may be outside them.
        at: Point,
        /// Whether it is pressed.
        is_down: bool,
    },
    /// A wheel or a touchpad has scrolled by this many of the frame's pixels.
    Scroll(Point),
    /// The game must stop, or may go on, as when the window loses the focus or gets it back.
    Paused(bool),
    /// The window has this size in pixels. The tools are drawn to match it.
    WindowSize(Point),
    /// The window has entered or left fullscreen for a reason of its own.
    Fullscreen(bool),
    /// The window is on another display, whose rate must be measured again.
    DisplayChanged,
    /// A sound device has come, or with `None`, gone.
    SoundDevice(Option<SoundQueue>),
}

impl<G: Game> Frontend<G> {
    /// Hands it to the player of a host, with the settings that are stored there. Call this once, before the first frame.
    pub fn connect<H: Host<G>>(&mut self, host: &mut H) {
        let is_first_visit = matches!(host.storage().read(&StorageKey::Settings), Ok(None));
        let mut settings = saves::load_settings(host.storage()).unwrap_or_else(|error| {
            self.warn(host, &error);
            Settings::default()
        });
        let stored_scaling = settings.scaling;
        // A page is often a small frame or a phone, with no room for the wide borders that whole pixels leave.
        if is_first_visit && (H::IS_PAGE || host.is_handheld()) {
            settings.scaling = Scaling::Fit;
        }
        self.controls.has_keyboard = !host.is_handheld();
        self.requests.can_quit = host.can_quit();
        self.is_in_page = H::IS_PAGE;
        self.hand_to_player(settings);
        // It counts as a change, so that it is stored with the first other one.
        self.requests.settings_base.scaling = stored_scaling;
    }

    /// Takes in something that has happened outside.
    pub fn handle(&mut self, event: HostEvent) {
        match event {
            HostEvent::KeyDown { key, text, repeats } => self.key_down(key, text, repeats),
            HostEvent::KeyUp(key) => self.controls.release_key(key, &self.settings),
            HostEvent::KeysReleased => self.controls.release_all_keys(&self.settings),
            HostEvent::Pads(held) => self.pads_changed(held),
            HostEvent::Touch(held) => self.controls.set_touch(held, &self.settings),
            HostEvent::Pointer { at, is_down } => self.pointer_changed(at, is_down),
            HostEvent::Scroll(by) => self.scroll(by),
            HostEvent::Paused(paused) => self.set_paused_by_host(paused),
            HostEvent::WindowSize(size) => self.overlay.window_size = size,
            HostEvent::Fullscreen(on) => self.settings.fullscreen = on,
            HostEvent::DisplayChanged => self.pacer.display_changed(),
            HostEvent::SoundDevice(queue) => self.sound.queue = queue,
        }
    }

    fn set_paused_by_host(&mut self, paused: bool) {
        // The others do not wait for a player who looks at another window.
        let paused = paused && !self.is_online();
        // Neither the time nor the taps of a pause are made up afterwards.
        if self.speed.is_paused_by_host && !paused {
            self.pacer.resume();
            self.controls.discard_taps();
        }
        self.speed.is_paused_by_host = paused;
    }

    fn pads_changed(&mut self, held: Input) {
        if let Some(button) = self.controls.newly_pressed(held)
            && let Some(options) = &mut self.overlay.options
            && options.take_pad_button(&mut self.settings, button)
        {
            self.settings_changed();
            self.controls.set_pads(held, &self.settings);
            // The press chose a button, and must not also count as one.
            self.controls.ignore_until_released(&self.settings);
        } else {
            self.controls.set_pads(held, &self.settings);
        }
    }
}
