//! Finds the rows where what a map places, with the hero, is more than one line of the screen can show.
//!
//! A sweep goes down the map. At each row where a sprite starts, a window as wide as the screen slides along the row.

use crate::import::infer::PlacedSpawn;
use crate::import::log::Log;
use crate::import::map::Map;
use crate::import::screen::Screen;
use crate::math::{Point, Rect, sort_by_key};
use crate::ppu::Profile;
use crate::rom::RomBuilder;

const MAX_WARNINGS: usize = 8;

/// Sprites that cannot all be shown on one line.
struct Crowd {
    leftmost: Rect,
    rightmost: Rect,
    /// Their number and their total width, both with the hero's.
    count: usize,
    pixels: i32,
}

pub(in crate::import) fn lint_crowded_lines(
    log: &mut Log,
    map: &Map,
    spawns: &[PlacedSpawn],
    rom: &RomBuilder,
    screen: &Screen,
) {
    let Screen { profile, shrink, .. } = *screen;
    let hero_width = rom.size_of(None, "hero").x;
    let mut sprites = sprite_boxes(spawns, rom, shrink);
    sort_by_key(&mut sprites, |sprite| (sprite.y, sprite.x));

    let mut on_row: Vec<Rect> = Vec::new();
    let mut warned_until = i32::MIN;
    let mut warnings = 0;
    for starting in sprites.chunk_by(|above, below| above.y == below.y) {
        let y = starting[0].y;
        on_row.retain(|sprite| sprite.bottom() > y);
        on_row.extend(starting);
        if y < warned_until {
            continue;
        }
        sort_by_key(&mut on_row, |sprite| sprite.x);
        let Some(crowd) = first_crowd(&on_row, profile, hero_width) else { continue };

        let message = format!(
            "at y={} from x={} to {}, {} sprites with the hero need {} pixels of a line, which holds {} and {}",
            y * shrink,
            crowd.leftmost.x * shrink,
            crowd.rightmost.right() * shrink,
            crowd.count,
            crowd.pixels,
            profile.line_sprites(),
            profile.line_pixels()
        );
        log.warn(
            map.place,
            message,
            "some will flicker; spread them out, or paint coins as tiles, which cost no sprites",
        );
        warned_until = y + crowd.rightmost.h;
        warnings += 1;
        if warnings == MAX_WARNINGS {
            return;
        }
    }
}

/// The box of each spawn that has a picture, in screen pixels.
fn sprite_boxes(spawns: &[PlacedSpawn], rom: &RomBuilder, shrink: i32) -> Vec<Rect> {
    let mut boxes = Vec::new();
    for placed in spawns {
        let spawn = &placed.spawn;
        let stock_picture = placed.stock.map_or("", |class| class.picture);
        let size = rom.size_of(spawn.picture, stock_picture);
        if !placed.is_player() && size.x > 0 {
            boxes.push(Rect::standing_at(spawn.rect.feet().cell(Point::splat(shrink)), size));
        }
    }
    boxes
}

/// `row` is sorted from left to right.
fn first_crowd(row: &[Rect], profile: Profile, hero_width: i32) -> Option<Crowd> {
    let screen_width = profile.screen().x;
    let mut first = 0;
    let mut pixels = hero_width;
    for (last, sprite) in row.iter().enumerate() {
        pixels += sprite.w.min(screen_width);
        while row[first].right() <= sprite.x - screen_width {
            pixels -= row[first].w.min(screen_width);
            first += 1;
        }
        let count = row[first..=last].len() + 1;
        if count as u32 > profile.line_sprites() || pixels as u32 > profile.line_pixels() {
            return Some(Crowd { leftmost: row[first], rightmost: *sprite, count, pixels });
        }
    }
    None
}
