//! The unseen walls that keep the hero on a map.

use std::ops::Range;

use crate::level::View;
use crate::math::{Rect, sort_by_key};

/// Seen from the side, the walls go this many tiles above the map, so that they cannot be jumped.
const WALL_TILES: i32 = 64;

/// The walls along the edges of the map at `own`, wherever no other of `all_maps` carries on. Seen from the side, its
/// top and its bottom are open.
pub(in crate::import) fn edge_walls(own: Rect, view: View, all_maps: &[Rect], tile: i32) -> Vec<Rect> {
    let top = own.y - if view == View::Side { WALL_TILES * tile } else { 1 };
    let mut walls = Vec::new();
    for x in [own.x - 1, own.right()] {
        let mut openings = Vec::new();
        for other in all_maps {
            if (other.x..other.right()).contains(&x) && *other != own {
                // Where a neighbour is at least as tall, the air above the two is one.
                let is_as_tall = other.y <= own.y && other.bottom() > own.y;
                openings.push(if is_as_tall { top } else { other.y }..other.bottom());
            }
        }
        for wall in without(top..own.bottom(), openings) {
            walls.push(Rect::from_edges(x, wall.start, x + 1, wall.end));
        }
    }
    if view == View::Top {
        for y in [own.y - 1, own.bottom()] {
            let neighbours = all_maps.iter().filter(|other| (other.y..other.bottom()).contains(&y));
            let openings = neighbours.map(|other| other.x..other.right()).collect();
            for wall in without(own.x..own.right(), openings) {
                walls.push(Rect::from_edges(wall.start, y, wall.end, y + 1));
            }
        }
    }
    walls
}

/// The parts of an edge that none of the openings covers.
fn without(edge: Range<i32>, mut openings: Vec<Range<i32>>) -> Vec<Range<i32>> {
    // An empty opening at the end closes off the last part.
    openings.push(edge.end..edge.end);
    sort_by_key(&mut openings, |opening| (opening.start, opening.end));
    let mut parts = Vec::new();
    let mut start = edge.start;
    for opening in openings {
        let part = start..opening.start.min(edge.end);
        if !part.is_empty() {
            parts.push(part);
        }
        start = start.max(opening.end);
    }
    parts
}
