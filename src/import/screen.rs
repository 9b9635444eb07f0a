//! Chooses the machine for a map, and how far its art must shrink to fit.

use super::infer::{PROFILE, UNIT};
use super::log::Log;
use super::map::Map;
use crate::math::Point;
use crate::ppu::Profile;

/// A screen that is chosen for a map shows this many tiles from top to bottom, within these two sizes.
const AUTO_TILES: i32 = 15;
const AUTO_MOST: Point = Point::new(960, 540);
const AUTO_LEAST: Point = Point::new(256, 144);
/// A profile that was asked for shows at least this many tiles from top to bottom.
const LEAST_TILES: i32 = 9;
/// The smallest tile that a hero can be made for.
const LEAST_UNIT: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub profile: Profile,
    pub shrink: i32,
    /// The length in map pixels that counts as a tile.
    pub tile: i32,
}

impl Screen {
    /// Chooses the screen for a map whose hero is measured in `unit` pixels. If `is_alone`, no other map adjoins it, so
    /// the screen need be no larger than it.
    pub(super) fn choose(log: &mut Log, map: &Map, unit: i32, asked: Option<Profile>, is_alone: bool) -> Self {
        let tile = framing_tile(map, unit);
        match asked.or_else(|| profile_property(log, map)) {
            Some(profile) => {
                Self { profile, shrink: shrink_to_fit(map, LEAST_TILES * tile, profile.screen().y), tile: unit }
            }
            None => {
                let shrink = shrink_to_fit(map, AUTO_TILES * tile, AUTO_MOST.y);
                let largest = if is_alone { map.bounds.size().cell(Point::splat(shrink)) } else { AUTO_MOST };
                Self { profile: widescreen(AUTO_TILES * tile / shrink, largest), shrink, tile: unit }
            }
        }
    }

    /// Returns the same machine for another author's map, with the shrink that suits that map's tiles.
    pub(super) fn refitted(self, map: &Map, unit: i32) -> Self {
        let height = (LEAST_TILES * framing_tile(map, unit)).min(map.bounds.h.max(1));
        Self { shrink: shrink_to_fit(map, height, self.profile.screen().y), tile: unit, ..self }
    }

    /// The length in map pixels that counts as a tile.
    pub(super) fn unit(map: &Map) -> i32 {
        let stated = UNIT.number(&map.properties).round();
        let unit = if stated > 0 { stated } else { map.unit };
        unit.max(LEAST_UNIT)
    }

    /// A tile's length on the screen.
    pub(super) fn tile_on_screen(&self) -> i32 {
        (self.tile / self.shrink).max(1)
    }
}

/// Returns the tile by which the screen is framed. A hero who has been enlarged may fill twice his usual share of it.
fn framing_tile(map: &Map, unit: i32) -> i32 {
    Screen::unit(map).max(unit / 2)
}

fn profile_property(log: &mut Log, map: &Map) -> Option<Profile> {
    let text = PROFILE.text(&map.properties).trim();
    if text.is_empty() || text.eq_ignore_ascii_case("auto") {
        return None;
    }
    text.parse().inspect_err(|error| log.warn(map.place, format!("the map's profile is wrong: {error}"), "")).ok()
}

/// What the art must be divided by for a height in map pixels to fit on the screen.
fn shrink_to_fit(map: &Map, map_height: i32, screen_height: i32) -> i32 {
    let least = (map_height + screen_height - 1) / screen_height;
    // Where tiles shrink evenly, each is baked once however they are laid. That is worth shrinking by half as much again.
    let divides_tiles = |shrink: &i32| map.layout.tile.x % shrink == 0 && map.layout.tile.y % shrink == 0;
    (least..=least + least / 2).find(divides_tiles).unwrap_or(least)
}

/// A 16:9 screen of about this height, with even sides.
fn widescreen(height: i32, largest: Point) -> Profile {
    let height = height.max(AUTO_LEAST.y);
    let width = (height * 16 / 9).min(largest.x).max(AUTO_LEAST.x);
    let height = height.min(largest.y).max(AUTO_LEAST.y);
    Profile::sized(Point::new(width / 2 * 2, height / 2 * 2))
}
