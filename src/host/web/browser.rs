//! What the frontend calls in a browser: the [`Host`] trait, passed on to the page.

use std::time::Duration;

use super::page::clock;
use super::storage::PageStorage;
use crate::console::{Console, Game};
use crate::frontend::{Frontend, Host};
use crate::math::Point;
use crate::pace::TICKS_PER_SECOND;
use crate::replay::Replay;

/// Powers the page's game on again as a replay says.
pub(super) type PowerOn<G> = Box<dyn Fn(&Replay) -> Option<Console<G>>>;

pub(super) struct Browser<G> {
    pub storage: PageStorage,
    /// The last frame, which the page copies to its canvas.
    pub pixels: Vec<u8>,
    pub frame_size: Point,
    pub power_on: PowerOn<G>,
}

impl<G: Game> Host<G> for Browser<G> {
    type Storage = PageStorage;

    const STOPWATCH: fn() -> Duration = clock;
    const IS_PAGE: bool = true;

    fn can_quit(&self) -> bool {
        self.storage.page.can_leave()
    }

    fn storage(&mut self) -> &mut PageStorage {
        &mut self.storage
    }

    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]> {
        self.frame_size = size;
        self.pixels.resize((size.x * size.y * 4) as usize, 0);
        Some(&mut self.pixels)
    }

    fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {
        self.storage.page.rumble(player, f32::from(strength) / 100.0, u32::from(ticks) * 1000 / TICKS_PER_SECOND);
    }

    fn log(&mut self, line: &str) {
        self.storage.page.log(line);
    }

    fn is_handheld(&self) -> bool {
        self.storage.page.is_handheld()
    }

    fn quit(&mut self, frontend: &mut Frontend<G>) {
        if self.storage.page.can_leave() {
            self.storage.page.leave();
        } else {
            frontend.announce("Close the page to quit", 3 * TICKS_PER_SECOND);
        }
    }

    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        (self.power_on)(replay)
    }
}
