//! Decides how big the hero is and where it starts.

use super::safe_ground::SafeGroundSearch;
use crate::import::LoadOptions;
use crate::import::infer::finding::{Finding, Inference};
use crate::import::infer::free_space::FreeSpace;
use crate::import::infer::placed_spawn::PlacedSpawn;
use crate::import::infer::reading::Start;
use crate::import::infer::summary::HOW_TO_SET_START;
use crate::import::log::Place;
use crate::import::map::Map;
use crate::kit::vocabulary::CLASSES;
use crate::level::{Matter, Terrain, View};
use crate::math::{Point, Rect};

/// A marked start that is inside a wall is moved at most this many tiles.
const MAX_MARKER_MOVE_TILES: i32 = 6;
/// With no safe ground at all, a free place is sought this many tiles from the middle of the map.
const LAST_RESORT_TILES: i32 = 256;
/// Safe ground is at least this many tiles to the side of an enemy, and one tile above or below it.
const ENEMY_MARGIN_TILES: i32 = 3;
/// In a side view with no marker, the hero would best start this many tiles from the map's left edge.
const LEFT_MARGIN_TILES: i32 = 2;

/// Where the options or the map put the hero.
#[derive(Clone, Copy)]
struct Marker {
    rect: Rect,
    rule: Inference,
    place: Place,
}

/// Chooses the start: at the marker if there is a usable one, and otherwise on the safest ground that can be found.
/// `tile` is the length in map pixels that counts as a tile.
pub(in crate::import) fn choose_start(
    map: &Map,
    view: View,
    terrain: &Terrain,
    spawns: &[PlacedSpawn],
    tile: i32,
    options: &LoadOptions,
) -> Start {
    let mut space = FreeSpace::new(terrain, map.bounds, tile);
    for placed in spawns {
        if placed.starts_solid() {
            space.add_solid_actor(placed.spawn.rect);
        }
    }
    let player = spawns.iter().find(|placed| placed.is_player());
    let hero_size = hero_size(player, tile);
    let marker = find_marker(map, player, hero_size, options);

    let mut buried_marker = None;
    if let Some(marker) = marker {
        let moved = space.nearest_fit(marker.rect, MAX_MARKER_MOVE_TILES);
        if moved.is_none_or(|moved| manhattan_distance(moved, marker.rect) > tile / 2) {
            buried_marker = Some(marker.place);
        }
        // A start that was only guessed at must also have safe ground under it.
        let needs_safe_landing = marker.rule.is_guess() && view != View::Top;
        if let Some(moved) = moved
            && (!needs_safe_landing || lands_safely(&space, moved))
        {
            return Start { feet: moved.feet(), rule: marker.rule, buried_marker, finding: None };
        }
    }

    let target = marker.map_or(usual_start(map, view, tile), |marker| marker.rect.center());
    let search = SafeGroundSearch { space: &space, view, hero_size, target };
    let safe_ground = search.find(&danger_zones(spawns, tile));
    let feet = safe_ground.unwrap_or_else(|| last_resort(&space, hero_size)).feet();

    let subject = format!("the point {},{}", feet.x, feet.y);
    let adjective = if safe_ground.is_some() { "safest" } else { "only" };
    let meaning = format!("the start, on the {adjective} ground that could be found");
    let finding = Finding::new(&subject, &meaning, Inference::Art, HOW_TO_SET_START);
    Start { feet, rule: Inference::Art, buried_marker, finding: Some(finding) }
}

/// Returns the size of the map's `player`, or of the stock one if the map has none.
fn hero_size(player: Option<&PlacedSpawn>, tile: i32) -> Point {
    let stock_player = &CLASSES[0];
    match player {
        Some(player) => player.spawn.rect.size(),
        None => stock_player.stock_size(tile),
    }
}

fn find_marker(map: &Map, player: Option<&PlacedSpawn>, hero_size: Point, options: &LoadOptions) -> Option<Marker> {
    if let Some(feet) = options.start {
        return Some(Marker { rect: Rect::standing_at(feet, hero_size), rule: Inference::Override, place: map.place });
    }
    let player = player?;
    let place = if player.rule == Inference::Override { map.place } else { player.place };
    Some(Marker { rect: player.spawn.rect, rule: player.rule, place })
}

fn manhattan_distance(a: Rect, b: Rect) -> i32 {
    (a.x - b.x).abs() + (a.y - b.y).abs()
}

/// Returns whether a box that is dropped comes to rest within the map, and not on a hazard.
fn lands_safely(space: &FreeSpace, rect: Rect) -> bool {
    let max_fall = space.bounds.bottom() - rect.bottom();
    let Some(resting) = space.landing(rect, max_fall) else { return false };
    !space.touches(resting.grown(0, 1), Matter::HAZARD)
}

/// Returns where games tend to start: in the middle when seen from above, and at the bottom left from the side.
fn usual_start(map: &Map, view: View, tile: i32) -> Point {
    if view == View::Top {
        map.bounds.center()
    } else {
        Point::new(map.bounds.x + LEFT_MARGIN_TILES * tile, map.bounds.bottom())
    }
}

/// Returns the space around each enemy in which the hero should not start.
fn danger_zones(spawns: &[PlacedSpawn], tile: i32) -> Vec<Rect> {
    let enemies = spawns.iter().filter(|placed| placed.is_enemy());
    enemies.map(|enemy| enemy.spawn.rect.grown(ENEMY_MARGIN_TILES * tile, tile)).collect()
}

/// Returns any free place near the middle. With nowhere to stand inside the map, the hero drops onto it from above.
fn last_resort(space: &FreeSpace, hero_size: Point) -> Rect {
    let middle = Rect::centered_at(space.bounds.center(), hero_size);
    space.nearest_fit(middle, LAST_RESORT_TILES).unwrap_or_default()
}
