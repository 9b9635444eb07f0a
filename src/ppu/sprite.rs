//! One entry of a frame's sprite table.
//!
//! A game adds a sprite to the scene and then adjusts it with the methods here. `evaluate` decides which lines it gets,
//! and `sprite_strip` draws it.

use super::{PaletteSlot, Picture};
use crate::math::{Fx, Point};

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
    /// How far it is rotated, in 65536ths of a turn.
    angle: u16,
    /// How much it is scaled across and down, in 256ths.
    pub(super) scale: [u16; 2],
    pub(super) opacity: u8,
    pub(super) additive: bool,
}

impl Sprite {
    pub(super) const SCALE_BITS: u32 = 8;
    const TRUE_SIZE: [u16; 2] = [1 << Self::SCALE_BITS; 2];
    const MAX_SCALE: Fx = Fx::int(64);

    pub(super) const fn new(picture: Option<Picture>, at: Point, priority: u16) -> Self {
        Self {
            picture,
            at,
            age: None,
            tag: 0,
            priority,
            palette: None,
            flip_x: false,
            flip_y: false,
            pinned: false,
            angle: 0,
            scale: Self::TRUE_SIZE,
            opacity: 255,
            additive: false,
        }
    }

    #[inline(always)]
    pub(super) fn is_transformed(&self) -> bool {
        (self.angle != 0) | (self.scale != Self::TRUE_SIZE)
    }

    /// Whether what is behind it shows through even its opaque pixels.
    #[inline(always)]
    pub(super) fn is_see_through(&self) -> bool {
        self.opacity < 255 || self.additive
    }

    pub(super) fn turns(&self) -> Fx {
        Fx::ratio(self.angle.into(), 1 << u16::BITS)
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

    /// Rotates it clockwise about its middle, after any flip and scale. One turn is a full circle.
    ///
    /// On each line, it is then charged for the width that it has there.
    pub fn rotate(&mut self, turns: Fx) -> &mut Self {
        // Only the fraction of a turn matters.
        self.angle = turns.bits() as u16;
        self
    }

    /// Scales it about its middle, across and down. Each factor is from 0 to 64, in steps of 1/256.
    pub fn scale(&mut self, across: Fx, down: Fx) -> &mut Self {
        let in_steps = |factor: Fx| (factor.clamp(Fx::ZERO, Self::MAX_SCALE) * (1 << Self::SCALE_BITS)).round() as u16;
        self.scale = [in_steps(across), in_steps(down)];
        self
    }

    /// Sets how opaque it is, from 0 (invisible) to 255.
    pub fn opacity(&mut self, opacity: u8) -> &mut Self {
        self.opacity = opacity;
        self
    }

    /// Adds its colours to those behind it, as a flame or a glow does.
    pub fn additive(&mut self, additive: bool) -> &mut Self {
        self.additive = additive;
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
