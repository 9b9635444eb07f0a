//! The most that a frame of a level can cost, and the gauges that show a frame against that.

use super::panel::{Panel, ink};
use crate::console::MAX_AREAS;
use crate::math::{Rect, sort_by_key};
use crate::ppu::{Color, Cost, DisplayList};
use crate::rom::Rom;

const COLORS: [Color; 4] = [ink::AZURE, ink::GOLD, ink::ORANGE, ink::ORCHID];
/// The height of a gauge, in the canvas's units.
const GAUGE_HEIGHT: i32 = 3;

/// Returns the most layers that the maps of a level can have on the screen at once.
fn most_map_layers(rom: &Rom) -> usize {
    let areas = rom.level().areas();
    let scenery = &rom.stage().scenery;
    let view = rom.view_size();
    let mut most = 0;
    for (main, own) in areas.iter().zip(scenery) {
        let near =
            areas.iter().zip(scenery).filter(|(area, _)| area.bounds.overlaps(main.bounds.grown(view.x, view.y)));
        let mut fixed: Vec<usize> = near.map(|(_, scenery)| scenery.layers.fixed).collect();
        sort_by_key(&mut fixed, |&count| count);
        most = most.max(own.layers.spreading + fixed.iter().rev().take(MAX_AREAS).sum::<usize>());
    }
    most
}

/// Returns the most that a frame can cost in the level that a ROM is open at, if it shows each of the game's named layers no
/// more than once.
pub fn worst_cost(rom: &Rom) -> Cost {
    let has_scripts = rom.project().scripts.is_some();
    // The tiles that a script sets have a layer of their own.
    let layers = most_map_layers(rom) + usize::from(has_scripts) + rom.contents().tile_maps.len();
    let worst = Cost::worst(rom.profile(), layers.min(DisplayList::MAX_LAYERS));
    let can_be_dark = has_scripts || rom.level().areas().iter().any(|area| !area.effects.darkness.is_empty());
    Cost { lights: if can_be_dark { worst.lights } else { 0 }, ..worst }
}

/// Shows each part of a frame's cost as a share of the worst, both counted in screenfuls.
pub(super) fn draw(panel: &mut Panel, rom: &Rom, cost: Cost) {
    let screen = (rom.profile().screen().x * rom.profile().screen().y) as f32;
    let unit = panel.canvas.unit;
    panel.pair("Screens drawn", ink::DIM, "now  worst");
    for (((name, now), (_, worst)), color) in cost.parts().into_iter().zip(worst_cost(rom).parts()).zip(COLORS) {
        panel.key(color, name, format_args!("{:.2} {:>6.2}", now as f32 / screen, worst as f32 / screen));
        let Some(gauge) = panel.take(GAUGE_HEIGHT * unit) else { return };
        let gauge = Rect { h: gauge.h - unit, ..gauge };
        let filled = (gauge.w as u64 * now.min(worst)).div_ceil(worst.max(1)) as i32;
        panel.canvas.fill(gauge, ink::DEEP);
        panel.canvas.fill(Rect { w: filled, ..gauge }, if now > worst { ink::RED } else { color });
    }
}
