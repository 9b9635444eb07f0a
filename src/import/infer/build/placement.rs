//! Moves actors that were drawn a little way into a wall, and leaves out those that are buried in one.

use crate::import::infer::PlacedSpawn;
use crate::import::infer::free_space::FreeSpace;
use crate::import::log::Log;
use crate::import::map::Map;
use crate::level::Terrain;
use crate::rules::RulesVersion;

const MAX_MOVE_TILES: i32 = 1;

/// Whether the actor collides with walls. The hero does too, but its start is chosen separately.
fn needs_free_space(placed: &PlacedSpawn) -> bool {
    !placed.is_player() && placed.stock.is_some_and(|class| class.kind.collides())
}

/// `tile` is the length in map pixels that counts as a tile.
pub(in crate::import) fn move_out_of_walls(
    log: &mut Log,
    map: &Map,
    terrain: &Terrain,
    spawns: &mut Vec<PlacedSpawn>,
    tile: i32,
    rules: RulesVersion,
) {
    let mut space = FreeSpace::new(terrain, map.bounds, tile);
    for placed in spawns.iter() {
        if placed.starts_solid() && !needs_free_space(placed) {
            space.add_solid_actor(placed.spawn.rect);
        }
    }
    // Crates go first, because the other actors must then keep out of them too.
    for is_solid in [true, false] {
        spawns.retain_mut(|placed| {
            if !needs_free_space(placed) || placed.starts_solid() != is_solid {
                return true;
            }
            let is_kept = move_out(log, &space, placed, rules);
            if is_kept && is_solid {
                space.add_solid_actor(placed.spawn.rect);
            }
            is_kept
        });
    }
}

/// Moves one actor to the nearest free place, and returns whether there was one.
fn move_out(log: &mut Log, space: &FreeSpace, placed: &mut PlacedSpawn, rules: RulesVersion) -> bool {
    let rect = placed.spawn.rect;
    let free_place = if rules.mends_despite_many_warnings() || !log.is_flooded() {
        space.nearest_fit(rect, MAX_MOVE_TILES)
    } else {
        space.fits(rect).then_some(rect)
    };
    match free_place {
        Some(rect) => placed.spawn.rect = rect,
        None => {
            log.warn(placed.place, format!("a {} is inside something solid, and is left out", placed.spawn.class), "");
        }
    }
    free_place.is_some()
}
