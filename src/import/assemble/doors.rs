//! Works out where each door leads: to an object in its own map, or to a place in another.

use super::part::Part;
use crate::import::infer::{Inference, PlacedSpawn};
use crate::import::log::{Log, quoted};
use crate::import::map::{Layer, Map};
use crate::kit::vocabulary::{AT, MAP, TO};
use crate::math::Point;

/// Whether a map has a door to another. This is needed before the map has been interpreted.
pub(super) fn has_exits(map: &Map) -> bool {
    let mut objects = map.layers.iter().flat_map(Layer::objects);
    let names_map =
        objects.any(|object| object.class.eq_ignore_ascii_case("door") && !MAP.text(&object.properties).is_empty());
    names_map || !map.links.is_empty()
}

/// Gives each door the point in the level where the hero comes out.
pub(super) fn connect(log: &mut Log, parts: &mut [Part]) {
    for part in 0..parts.len() {
        for spawn in 0..parts[part].spawns.len() {
            if parts[part].spawns[spawn].spawn.class == "door" {
                parts[part].spawns[spawn].spawn.exit = destination(log, parts, &parts[part], spawn);
            }
        }
    }
}

fn destination(log: &mut Log, parts: &[Part], own: &Part, index: usize) -> Option<Point> {
    let door = &own.spawns[index];
    if let Some(exit) = own.doors.iter().find(|exit| exit.spawn == index)
        && let Some(beyond) = parts.iter().find(|part| part.path == exit.map)
    {
        let feet = match exit.object {
            Some(id) => feet_of_linked(log, beyond, door, id),
            None => arrival(log, own, beyond, door),
        };
        return Some(feet + beyond.origin);
    }
    for id in TO.objects(&door.spawn.properties) {
        if let Some(target) = own.spawns.iter().find(|placed| placed.spawn.id == id) {
            return Some(target.spawn.rect.feet() + own.origin);
        }
    }
    None
}

fn feet_of_linked(log: &mut Log, beyond: &Part, door: &PlacedSpawn, id: u32) -> Point {
    if let Some(linked) = beyond.spawns.iter().find(|placed| placed.spawn.id == id) {
        return linked.spawn.rect.feet();
    }
    let message = format!("the door leads to something in {} that is no actor", beyond.path.display());
    log.warn(door.place, message, "it leads to that map's start instead");
    beyond.start.feet
}

/// Where a door comes out in the map beyond it: at the object that it names, or else at that map's start. If no start is
/// marked there, a door that leads back is better than a guess.
fn arrival(log: &mut Log, own: &Part, beyond: &Part, door: &PlacedSpawn) -> Point {
    let name = AT.text(&door.spawn.properties);
    if name.is_empty() {
        let way_back = beyond.doors.iter().find(|exit| exit.map == own.path && beyond.start.rule == Inference::Route);
        return way_back.map_or(beyond.start.feet, |exit| beyond.spawns[exit.spawn].spawn.rect.feet());
    }
    if let Some(named) = beyond.spawns.iter().find(|placed| placed.spawn.name.eq_ignore_ascii_case(name)) {
        return named.spawn.rect.feet();
    }
    let message =
        format!("the door leads to {}, but {} has no object of that name", quoted(name), beyond.path.display());
    log.warn(door.place, message, "it leads to that map's start instead");
    beyond.start.feet
}
