//! Draws the maps of a level small, for the map screen.

use crate::kit::vocabulary::MAP_COLOR;
use crate::kit::{Skin, text_scale_of};
use crate::level::{Area, Changes, Level, Matter};
use crate::math::{Point, Rect};
use crate::ppu::{Bitmap, Color};
use crate::rom::{Chart, ChartRoom, RomBuilder};

const USUAL_COLOR: Color = Color::hex(0x3175cf);
const HAZARD_COLOR: Color = Color::hex(0xe2444d);
/// A tile is never drawn larger than this many pixels.
const MAX_TILE_PIXELS: i32 = 4;
/// Maps may overlap or lie behind doors, so all together may have the pixels of this many screens.
const MAX_SCREENS: u64 = 8;

/// `storeys` has that of each map in the level's world. The maps that follow those lie behind doors.
pub(super) fn draw(rom: &mut RomBuilder, level: &Level, storeys: &[usize]) -> Chart {
    let areas = level.areas();
    if areas.len() < 2 {
        return Chart::default();
    }
    let screen = rom.contents().profile.screen();
    let room = Chart::room_on(screen, text_scale_of(screen)).size();
    // A page has the number of its first map.
    let page_of = |index: usize| storeys.iter().position(|storey| Some(storey) == storeys.get(index)).unwrap_or(index);
    let mut page_bounds = vec![Rect::default(); areas.len()];
    for (index, area) in areas.iter().enumerate() {
        let bounds = &mut page_bounds[page_of(index)];
        *bounds = bounds.union(area.bounds);
    }

    // The step is how many of a map's pixels make one of the chart's.
    let all_pixels: u64 = areas.iter().map(|area| area.bounds.area()).fold(0, u64::saturating_add);
    let least_step = (all_pixels / (MAX_SCREENS * Rect::at(Point::ZERO, screen).area())).isqrt() as i32 + 1;
    let mut rooms = Vec::new();
    for (index, area) in areas.iter().enumerate() {
        let page = page_bounds[page_of(index)];
        let to_fit = |length: i32, room: i32| (length - 1) / room.max(1) + 1;
        let mut step =
            to_fit(page.w, room.x).max(to_fit(page.h, room.y)).max(level.tile() / MAX_TILE_PIXELS).max(least_step);
        // Up to a tile, a step that divides it keeps the walls even.
        while step < level.tile() && level.tile() % step != 0 {
            step += 1;
        }
        let cells = area.bounds.shifted(-page.corner()).cells(Point::splat(step));
        let picture = rom.add(&draw_map(level, area, cells.size()));
        rooms.push(ChartRoom { page: page_of(index), place: cells, picture });
    }
    Chart { rooms }
}

/// Draws the open space of a map in its colour, with a bright line where that meets a wall.
fn draw_map(level: &Level, area: &Area, size: Point) -> Bitmap {
    let color = MAP_COLOR.color(&area.properties).unwrap_or(USUAL_COLOR).with_alpha(255);
    let changes = Changes::default();
    let matter_at = |cell: Point| {
        let middle = |cell: i32, cells: i32, length: i32| {
            ((2 * i64::from(cell.clamp(0, cells - 1)) + 1) * i64::from(length) / (2 * i64::from(cells))) as i32
        };
        let at = Point::new(middle(cell.x, size.x, area.bounds.w), middle(cell.y, size.y, area.bounds.h));
        level.touch(Rect::at(area.bounds.corner() + at, Point::splat(1)), Matter::ALL, &changes)
    };
    Bitmap::from_fn(size.x, size.y, |x, y| {
        let cell = Point::new(x, y);
        let matter = matter_at(cell);
        let is_open = |step: &(i32, i32)| !matter_at(cell + Point::new(step.0, step.1)).has(Matter::SOLID);
        if !matter.has(Matter::SOLID) {
            return match matter {
                _ if matter.has(Matter::HAZARD) => color.mix(HAZARD_COLOR, 2, 3),
                _ if matter.has(Matter::ONEWAY | Matter::LADDER) => color,
                // This shows where one room in the open air ends and the next begins.
                _ if x == 0 || y == 0 => color.mix(Skin::STOCK.ink, 3, 5),
                _ => color.mix(Skin::STOCK.ink, 2, 5),
            };
        }
        if [(-1, 0), (1, 0), (0, -1), (0, 1)].iter().any(is_open) {
            color.mix(Color::WHITE, 1, 2)
        } else {
            color.mix(Skin::STOCK.ink, 5, 6)
        }
    })
}
