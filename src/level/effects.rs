//! The raster effects that a map asks for by its properties: gradients, a ripple, and colour swaps and cycles.

use crate::math::Fx;
use crate::ppu::{Color, DisplayList, PaletteSlot};

/// The palette that a map's swaps and cycles use.
const SLOT: PaletteSlot = PaletteSlot::new(14);
/// The ripple's length in lines, and its period in ticks.
const WAVE_LINES: i32 = 28;
const WAVE_TICKS: u64 = 100;

/// The raster effects that a map asks for. The game's rules never read them.
#[derive(Debug, Default)]
pub(crate) struct Effects {
    /// The stops of a gradient from the top of the screen to the bottom.
    pub sky: Vec<Color>,
    pub tint: Vec<Color>,
    pub darkness: Vec<Color>,
    /// How far the layers sway, in screen pixels.
    pub ripple: Fx,
    /// The map row where the ripple starts.
    pub ripple_from: i32,
    /// Each colour to replace is followed by its replacement.
    pub swap: Vec<Color>,
    pub cycle: Vec<Color>,
    pub cycle_ticks: u64,
}

fn gradient(stops: &[Color], y: usize, height: usize) -> Option<Color> {
    let along = y * stops.len().checked_sub(1)?;
    let last = height.max(2) - 1;
    let next = stops.get(along / last + 1).or(stops.last())?;
    Some(stops[along / last].mix(*next, (along % last) as i32, last as i32))
}

impl Effects {
    /// Applies them to the layers so far. `top` is the map row at the top of the screen.
    pub(crate) fn apply(&self, list: &mut DisplayList, top: i32, shrink: i32) {
        let ticks = list.ticks();
        let height = list.lines().len();
        let recolors = !self.swap.is_empty() || !self.cycle.is_empty();
        let palette = list.palette(SLOT).cycle(&self.cycle, ticks / self.cycle_ticks.max(1));
        for &[from, to] in self.swap.as_chunks().0.iter() {
            palette.swap(from, to);
        }
        if recolors {
            for layer in list.layers_mut() {
                layer.palette = Some(SLOT);
            }
        }
        if !self.sky.is_empty() || !self.tint.is_empty() || !self.darkness.is_empty() {
            for (y, line) in list.lines().iter_mut().enumerate() {
                line.backdrop = gradient(&self.sky, y, height).unwrap_or(line.backdrop);
                line.tint = gradient(&self.tint, y, height).unwrap_or(line.tint);
                line.ambient = gradient(&self.darkness, y, height).unwrap_or(line.ambient);
            }
        }
        if self.ripple != Fx::ZERO {
            let time = Fx::ratio((ticks % WAVE_TICKS) as i32, WAVE_TICKS as i32);
            for y in (self.ripple_from.saturating_sub(top) / shrink).max(0)..height as i32 {
                let turns = Fx::ratio((y + top / shrink).rem_euclid(WAVE_LINES), WAVE_LINES) + time;
                let shift = (turns.sin_turns() * self.ripple).round();
                for layer in list.layers_mut().iter_mut() {
                    layer.lines()[y as usize].shift.x += shift;
                }
            }
        }
    }
}
