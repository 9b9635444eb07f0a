//! Round lights in the dark.
//!
//! A line that is dark gets a second line that says how much light falls on each pixel. That starts as the line's ambient
//! light, each [`Light`] adds to it, and then it multiplies the picture. So light can bring back the art's own colours,
//! but never outshines them.

use std::ops::Range;

use super::Color;
use super::pixel::{add, modulate, scale};
use super::sweep::{MAX_ITEMS, Sweep, on_line};
use crate::math::Point;

const MAX_RADIUS: i32 = 2048;
/// The order in which the pixels of a 4×4 square light up, which spreads them as evenly as can be.
const BAYER_MATRIX: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// A round light, which is brightest in its middle and fades out towards its radius.
#[derive(Clone, Copy, Debug)]
pub struct Light {
    center: Point,
    radius: i32,
    core: i32,
    color: Color,
    is_dithered: bool,
}

impl Light {
    /// Sets the colour, which is white otherwise. Its alpha dims the light.
    pub fn color(&mut self, color: Color) -> &mut Self {
        self.color = color;
        self
    }

    /// Keeps it at its brightest up to this radius. With its whole radius, it has a hard edge.
    pub fn core(&mut self, radius: i32) -> &mut Self {
        self.core = radius.clamp(0, self.radius);
        self
    }

    /// Makes it fade in four steps, with a pattern of dots between them, instead of smoothly.
    pub fn dithered(&mut self, dithered: bool) -> &mut Self {
        self.is_dithered = dithered;
        self
    }

    fn new(center: Point, radius: i32) -> Self {
        Self { center, radius: radius.clamp(0, MAX_RADIUS), core: 0, color: Color::WHITE, is_dithered: false }
    }

    /// Returns the rows or the columns of the square round the light, given its middle along that axis.
    fn reach(&self, middle: i32) -> Range<i32> {
        middle.saturating_sub(self.radius - 1)..middle.saturating_add(self.radius)
    }

    #[inline(always)]
    fn columns(&self, width: usize) -> Range<usize> {
        on_line(self.reach(self.center.x), width)
    }

    /// Adds the light to a line that it crosses. Squared distances serve as well as true ones, and need no roots.
    #[inline(always)]
    fn shine(&self, y: usize, brightness: &mut [u32]) {
        let down = y as i32 - self.center.y;
        let room = self.radius * self.radius - down * down;
        let rim = (self.radius * self.radius - self.core * self.core).max(1);
        // Multiplying by this and shifting does the job of dividing by the rim and multiplying by 255.
        let per_rim = (255u32 << 16).div_ceil(rim as u32);
        let color = self.color.pixel();
        let thresholds = BAYER_MATRIX[y % 4];
        let columns = self.columns(brightness.len());
        let level_at = |x: usize| {
            let across = (x as i32).wrapping_sub(self.center.x);
            let depth = room.wrapping_sub(across.wrapping_mul(across)).max(0).min(rim) as u32;
            let part = (depth.wrapping_mul(per_rim) >> 16).min(255);
            // Squaring it lets the light die away gently.
            (part * part + 255) >> 8
        };
        let pixels = brightness[columns.clone()].iter_mut().zip(columns);
        if self.is_dithered {
            for (pixel, x) in pixels {
                let quarters = (4 * level_at(x) + 16 * thresholds[x % 4] + 8) >> 8;
                *pixel = add(*pixel, scale(color, (64 * quarters).min(255)));
            }
        } else {
            for (pixel, x) in pixels {
                *pixel = add(*pixel, scale(color, level_at(x)));
            }
        }
    }
}

/// The lights of one frame.
pub(super) struct Lights {
    lights: Vec<Light>,
    /// How many were added after the table was full.
    pub past_table: u32,
    /// This is handed out when the table is full, so that a game always has a light to adjust. It is never drawn.
    spare: Light,
}

impl Lights {
    pub(super) fn new() -> Self {
        Self { lights: Vec::with_capacity(MAX_ITEMS), past_table: 0, spare: Light::new(Point::ZERO, 0) }
    }

    pub(super) fn clear(&mut self) {
        self.lights.clear();
        self.past_table = 0;
    }

    pub(super) fn add(&mut self, center: Point, radius: i32) -> &mut Light {
        if self.lights.len() == MAX_ITEMS {
            self.past_table = self.past_table.saturating_add(1);
            return &mut self.spare;
        }
        self.lights.push_mut(Light::new(center, radius))
    }

    /// Tells the sweep which lines each light crosses. One that is beside the screen crosses none.
    pub(super) fn start_frame(&self, sweep: &mut Sweep, width: usize) {
        let lines = |light: &Light| if light.columns(width).is_empty() { 0..0 } else { light.reach(light.center.y) };
        sweep.start_frame(self.lights.iter().map(lines));
    }
}

vectorized! {
    /// Darkens line `y` to its `ambient` light, except where lights fall. `brightness` is room to work in.
    pub(super) fn illuminate(
        lights: &Lights,
        sweep: &mut Sweep,
        y: usize,
        ambient: u32,
        line: &mut [u32],
        brightness: &mut [u32],
    ) {
        brightness.fill(ambient);
        for &index in sweep.admit(|index| lights.lights[index].columns(line.len()).len() as u32) {
            lights.lights[usize::from(index)].shine(y, brightness);
        }
        for (pixel, &factors) in line.iter_mut().zip(&*brightness) {
            *pixel = modulate(*pixel, factors);
        }
    }
}
