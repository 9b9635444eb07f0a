//! A picture of where in a level the sprite limits bite.

use std::collections::BTreeMap;

use super::overview::Overview;
use super::panel::ink;
use super::sprites::was_dropped;
use crate::console::{Console, Game};
use crate::math::{Point, Rect};
use crate::ppu::Bitmap;
use crate::replay::{Replay, ReplayError};

/// The coolest tile has this alpha, and the hottest has a hundred more.
const MIN_ALPHA: u8 = 110;

/// How many times a sprite was dropped in each tile of a level, by the tile's column and row.
type Heat = BTreeMap<(i32, i32), u32>;

/// Plays a replay on a console that has just been powered on, and paints where sprites were dropped over the level that
/// dropped the most. It also returns how many frames of the replay dropped any.
pub fn heat_map<G: Game>(mut console: Console<G>, replay: &Replay) -> Result<(Bitmap, u64), ReplayError> {
    replay.belongs_to(&console)?;
    let screen = console.rom().profile().screen();
    let mut frame = vec![0; (screen.x * screen.y * 4) as usize];
    let mut heat_by_level = BTreeMap::<usize, Heat>::new();
    let mut frames_with_drops = 0;
    while replay.step(&mut console) {
        replay.verify(&console)?;
        console.draw(&mut frame);
        if !console.dropped().sprites().is_empty() {
            frames_with_drops += 1;
        }
        count_drops(&console, heat_by_level.entry(console.rom().level_number()).or_default());
    }

    let (level, heat) = heat_by_level.into_iter().max_by_key(|(_, heat)| total(heat)).unwrap_or_default();
    let rom = console.rom().at_level(level).unwrap_or_else(|| console.rom().clone());
    let mut overview = Overview::new(&rom);
    paint(&mut overview, &heat, rom.level().tile());
    let caption = format!("{frames_with_drops} of {} frames drop", replay.ticks());
    Ok((overview.finish(&caption), frames_with_drops))
}

/// Adds the sprites that were dropped from the frame that the console has just drawn.
fn count_drops<G: Game>(console: &Console<G>, heat: &mut Heat) {
    let rom = console.rom();
    for sprite in console.list().peek_sprites() {
        if was_dropped(console, &sprite) {
            let in_level = console.view().unwrap_or_default().corner() + sprite.rect.center() * rom.shrink();
            let cell = in_level.cell(Point::splat(rom.level().tile()));
            *heat.entry((cell.x, cell.y)).or_default() += 1;
        }
    }
}

fn total(heat: &Heat) -> u64 {
    heat.values().map(|&count| u64::from(count)).sum()
}

fn paint(overview: &mut Overview, heat: &Heat, tile: i32) {
    let hottest = heat.values().copied().max().unwrap_or(1);
    for (&(column, row), &count) in heat {
        let percent = (u64::from(count) * 100 / u64::from(hottest)) as i32;
        let color = ink::GOLD.mix(ink::RED, percent, 100).with_alpha(MIN_ALPHA + percent as u8);
        overview.fill(Rect::new(column * tile, row * tile, tile, tile), color);
    }
}
