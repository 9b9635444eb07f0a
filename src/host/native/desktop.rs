//! What the frontend calls on a desktop: the [`Host`] trait, passed on to the window, the pads and the disk.

use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use super::pads::Pads;
use super::screen::ScreenError;
use super::window::GameWindow;
use super::{DiskStorage, Hooks};
use crate::console::Console;
use crate::files::say;
use crate::frontend::{Frontend, Host, Presentation, Streamer};
use crate::math::Point;
use crate::replay::Replay;

/// A surface may be stale for a few frames while the window changes. This many in a row is a failure.
const MAX_FAILED_FRAMES: u32 = 240;

pub(super) struct Desktop<'a, H> {
    pub hooks: &'a mut H,
    pub window: Option<GameWindow>,
    pub pads: Pads,
    pub streamer: Streamer,
    pub storage: DiskStorage,
    /// What [`Host::now`] counts from.
    pub epoch: Instant,
    /// Whether other windows cover all of this one.
    pub is_hidden: bool,
    /// How many frames in a row could not be presented.
    pub failed_frames: u32,
    /// Whether the event loop is to end.
    pub is_closing: bool,
    /// Why it is to end, if that is not the player's wish.
    pub error: Option<ScreenError>,
}

impl<'a, H> Desktop<'a, H> {
    pub(super) fn new(hooks: &'a mut H, streamer: Streamer) -> Self {
        Self {
            hooks,
            window: None,
            pads: Pads::new(),
            streamer,
            storage: DiskStorage::usual(),
            epoch: Instant::now(),
            is_hidden: false,
            failed_frames: 0,
            is_closing: false,
            error: None,
        }
    }

    pub(super) fn fail(&mut self, error: ScreenError) {
        self.error = Some(error);
        self.is_closing = true;
    }
}

impl<G, H: Hooks<G>> Host<G> for Desktop<'_, H> {
    type Storage = DiskStorage;

    const STOPWATCH: fn() -> Duration = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();

    fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    fn storage(&mut self) -> &mut DiskStorage {
        &mut self.storage
    }

    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]> {
        if let Err(error) = self.window.as_mut()?.screen.set_frame_size(size) {
            self.fail(error);
            return None;
        }
        Some(self.window.as_mut()?.screen.frame_mut())
    }

    fn present(&mut self, presentation: Presentation) {
        let Some(window) = &mut self.window else { return };
        // A hidden window may never be given the vsync that presenting would wait for.
        if self.is_hidden || self.error.is_some() {
            self.failed_frames = 0;
            return;
        }
        match window.screen.present(window.size, presentation) {
            Ok(()) => self.failed_frames = 0,
            Err(error) => {
                window.size = window.window.inner_size();
                self.failed_frames += 1;
                if self.failed_frames > MAX_FAILED_FRAMES {
                    self.fail(error);
                }
            }
        }
    }

    fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {
        self.pads.rumble(player, strength, ticks);
    }

    fn log(&mut self, line: &str) {
        say(line);
    }

    fn streams_art(&self) -> bool {
        self.streamer.is_running()
    }

    fn in_background(&mut self, work: Box<dyn FnOnce() + Send>) {
        if let Err(error) = std::thread::Builder::new().name("import".into()).spawn(work) {
            say(format_args!("warning: no thread could be started: {error}"));
        }
    }

    fn after_tick(&mut self, frontend: &mut Frontend<G>) -> ControlFlow<()> {
        let next = self.hooks.after_tick(frontend);
        self.is_closing |= next.is_break();
        next
    }

    fn quit(&mut self, frontend: &mut Frontend<G>) {
        self.is_closing |= self.hooks.quit(frontend).is_break();
    }

    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        self.hooks.power_on_for(replay)
    }
}
