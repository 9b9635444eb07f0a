//! One entry of a frame's sprite table.
//!
//! A game adds a sprite to the scene and then adjusts it with the methods here. `evaluate` decides which lines it gets,
//! and `sprite_line` draws it.

use super::{PaletteSlot, Picture};
use crate::math::Point;

/// An entry in the sprite table. Earlier entries are in front of later ones, and are the last to be dropped.
#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    pub(super) picture: Option<Picture>,
    /// Where its top-left corner is on the screen.
    pub(super) at: Point,
    pub(super) age: Option<u32>,
    pub(super) tag: u32,
    pub(super) priority: u16,
    pub(super) palette: Option<PaletteSlot>,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) pinned: bool,
}

impl Sprite {
    pub(super) const fn new(picture: Option<Picture>, at: Point, priority: u16) -> Self {
        Self { picture, at, age: None, tag: 0, priority, palette: None, flip_x: false, flip_y: false, pinned: false }
    }

    /// Returns how many ticks the sprite's animation has run, in a frame that is `frame_ticks` from power-on.
    #[inline(always)]
    pub(super) fn animation_ticks(&self, frame_ticks: u64) -> u64 {
        self.age.map_or(frame_ticks, u64::from)
    }

    /// Swaps left and right.
    pub fn flip_x(&mut self, flip: bool) -> &mut Self {
        self.flip_x = flip;
        self
    }

    /// Swaps top and bottom.
    pub fn flip_y(&mut self, flip: bool) -> &mut Self {
        self.flip_y = flip;
        self
    }

    /// Uses this palette in place of each line's.
    pub fn palette(&mut self, slot: PaletteSlot) -> &mut Self {
        self.palette = Some(slot);
        self
    }

    /// Puts the sprite in front of the first `layers` layers and behind the rest.
    ///
    /// As on the NES, the first opaque sprite pixel wins before priority is looked at. A sprite behind a layer therefore
    /// hides later sprites too, even those in front of that layer.
    pub fn priority(&mut self, layers: usize) -> &mut Self {
        self.priority = layers.try_into().unwrap_or(u16::MAX);
        self
    }

    /// Keeps the sprite out of the flicker: it gets its place on a line before the others take turns.
    pub fn pin(&mut self) -> &mut Self {
        self.pinned = true;
        self
    }

    /// Shows an animation as it is `ticks` after its start. Otherwise it runs from power-on.
    pub fn age(&mut self, ticks: u32) -> &mut Self {
        self.age = Some(ticks);
        self
    }

    /// Sets a number of your choice that identifies the sprite in the [`DropReport`](crate::DropReport).
    pub fn tag(&mut self, tag: u32) -> &mut Self {
        self.tag = tag;
        self
    }
}
