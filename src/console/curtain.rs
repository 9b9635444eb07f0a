//! The fade that covers a level while its scenery is still being baked.

use crate::ppu::{Color, DisplayList, Window, over};

/// Once the scenery is there, the curtain takes this many frames to lift.
const LIFTING_FRAMES: u32 = 10;

/// It belongs to the frames that are shown, and is no part of the game's state.
#[derive(Default)]
pub(super) struct Curtain {
    frames_left: u32,
}

impl Curtain {
    /// Darkens the world in a frame as far as the curtain is down. The interface stays as it is.
    pub(super) fn draw(&mut self, list: &mut DisplayList, lacks_scenery: bool) {
        self.frames_left = if lacks_scenery { LIFTING_FRAMES } else { self.frames_left.saturating_sub(1) };
        if self.frames_left == 0 {
            return;
        }
        let black = Color::BLACK.with_alpha((255 * self.frames_left / LIFTING_FRAMES) as u8);
        for line in list.lines() {
            line.fade = Color::from_pixel(over(line.fade.pixel(), black.pixel()));
            line.color_window = Window::ALL;
        }
    }
}
