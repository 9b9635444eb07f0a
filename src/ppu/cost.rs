//! What a frame costs, counted in the pixels that are drawn for it.

use super::Profile;

/// The pixels of each kind that are drawn for a frame, however many of them end up covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// The cells of layers that are not empty.
    pub layers: u64,
    /// The sprites' whole widths, on the lines that they were given.
    pub sprites: u64,
    /// What lights were charged.
    pub lights: u64,
    /// What texts, boxes, icons and panels were charged.
    pub interface: u64,
}

impl Cost {
    /// Returns the most that a frame can cost with this many layers, which is when every line has spent its budgets.
    pub(crate) fn worst(profile: &Profile, layers: usize) -> Self {
        let width = profile.screen().x as u64;
        let lines = profile.screen().y as u64;
        let line_sprites = u64::from(profile.line_sprites().min(profile.sprites()));
        Self {
            layers: lines * width * layers as u64,
            sprites: lines * (line_sprites * width).min(profile.line_pixels().into()),
            lights: lines * u64::from(profile.line_light_pixels()),
            interface: lines * u64::from(profile.line_interface_pixels()),
        }
    }

    /// Returns each part with its name.
    pub fn parts(&self) -> [(&'static str, u64); 4] {
        [("layers", self.layers), ("sprites", self.sprites), ("lights", self.lights), ("interface", self.interface)]
    }

    /// Returns the sum of the parts.
    pub fn total(&self) -> u64 {
        self.layers + self.sprites + self.lights + self.interface
    }
}
