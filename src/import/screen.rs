//! Chooses the machine for a map, and how far its art must shrink to fit.

use super::infer::{PROFILE, UNIT};
use super::log::Log;
use super::map::Map;
use crate::math::Point;
use crate::ppu::Profile;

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
    /// `alone` says that no other map adjoins this one, so the screen need be no larger than it.
    pub(super) fn choose(log: &mut Log, map: &Map, asked: Option<Profile>, alone: bool) -> Self {
        let cell = map.layout.tile;
        let tile = Self::unit(map);
        let said = Some(PROFILE.text(&map.properties).trim())
            .filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("auto"));
        let asked = asked.or_else(|| {
            said?
                .parse()
                .inspect_err(|error| log.warn(map.place, format!("the map's profile is wrong: {error}"), ""))
                .ok()
        });
        let (tiles, height) = asked.map_or((AUTO_TILES, AUTO_MOST.y), |profile| (LEAST_TILES, profile.screen().y));
        let least = (tiles * tile + height - 1) / height;
        // Where tiles shrink evenly, each is baked once however they are laid.
        let shrink =
            (least..least + least / 2 + 1).find(|shrink| cell.x % shrink == 0 && cell.y % shrink == 0).unwrap_or(least);
        let profile = asked.unwrap_or_else(|| {
            let height = (AUTO_TILES * tile / shrink).max(AUTO_LEAST.y);
            let most = if alone { map.bounds.size().cell(Point::splat(shrink)) } else { AUTO_MOST };
            Profile::sized(Point::new(
                (height * 16 / 9).min(most.x).max(AUTO_LEAST.x) & !1,
                height.min(most.y).max(AUTO_LEAST.y) & !1,
            ))
        });
        Self { profile, shrink, tile }
    }

    pub(super) fn unit(map: &Map) -> i32 {
        let said = Some(UNIT.number(&map.properties).round()).filter(|&unit| unit > 0);
        said.unwrap_or(map.layout.tile.x.min(map.layout.tile.y)).max(LEAST_UNIT)
    }

    /// A tile's length on the screen.
    pub(super) fn tile_on_screen(&self) -> i32 {
        (self.tile / self.shrink).max(1)
    }
}
