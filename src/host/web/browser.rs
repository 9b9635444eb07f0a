//! What the frontend calls in a browser: the [`Host`] trait, passed on to the page.

use std::time::Duration;

use super::page::{Page, clock};
use crate::console::{Console, Game};
use crate::frontend::{Frontend, Host};
use crate::math::Point;
use crate::pace::TICKS_PER_SECOND;
use crate::replay::Replay;

/// Powers the page's game on again as a replay says.
pub(super) type PowerOn<G> = Box<dyn Fn(&Replay) -> Option<Console<G>>>;

pub(super) struct Browser<G> {
    pub page: Page,
    /// The last frame, which the page copies to its canvas.
    pub pixels: Vec<u8>,
    pub frame_size: Point,
    pub power_on: PowerOn<G>,
}

impl<G: Game> Host<G> for Browser<G> {
    type Storage = Page;

    const STOPWATCH: fn() -> Duration = clock;
    const CAN_QUIT: bool = false;

    fn storage(&mut self) -> &mut Page {
        &mut self.page
    }

    fn frame_buffer(&mut self, size: Point) -> Option<&mut [u8]> {
        self.frame_size = size;
        self.pixels.resize((size.x * size.y * 4) as usize, 0);
        Some(&mut self.pixels)
    }

    fn rumble(&mut self, player: usize, strength: u8, ticks: u8) {
        self.page.rumble(player, f32::from(strength) / 100.0, u32::from(ticks) * 1000 / TICKS_PER_SECOND);
    }

    fn log(&mut self, line: &str) {
        self.page.log(line);
    }

    fn is_handheld(&self) -> bool {
        self.page.is_handheld()
    }

    fn quit(&mut self, frontend: &mut Frontend<G>) {
        frontend.announce("Close the page to quit", 3 * TICKS_PER_SECOND);
    }

    fn power_on_for(&mut self, replay: &Replay) -> Option<Console<G>> {
        (self.power_on)(replay)
    }
}
