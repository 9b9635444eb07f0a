//! Finds the terrain that only the editor shows, so that the game can paint it with stock tiles.

use rustc_hash::FxHashMap;

use super::display::BACKDROP_SHARE;
use crate::import::infer::layer_art;
use crate::import::infer::propose::Proposal;
use crate::import::infer::reading::Reading;
use crate::import::infer::role::{REMOVABLE, Role};
use crate::import::map::{Layer, Map, TileKind};
use crate::level::Matter;
use crate::math::{Point, Rect};

pub(super) fn paint(reading: &mut Reading, proposal: &Proposal) {
    paint_objects(reading, proposal);
    for index in 0..proposal.map.layers.len() {
        if !reading.layers[index].shown {
            paint_hidden_values(reading, proposal.map, index);
        }
    }
}

/// Notes each box of terrain that the editor shows, and that has no picture for the game.
fn paint_objects(reading: &mut Reading, proposal: &Proposal) {
    for thing in proposal.things.iter().filter(|thing| thing.object.is_some_and(|object| object.is_stand_in)) {
        let rect = thing.rect().intersection(proposal.map.bounds);
        if let Role::Terrain(matter) = reading.verdict(thing.item).role
            && !matter.has(REMOVABLE | Matter::WATER)
            && thing.layer.visible
            && !rect.is_empty()
        {
            reading.bare_terrain.push((rect, matter));
        }
    }
}

/// Notes the ladders, hazards and water in a hidden grid of colours that no other layer draws.
fn paint_hidden_values(reading: &mut Reading, map: &Map, index: usize) {
    let layer = &map.layers[index];
    let mut matters = FxHashMap::default();
    for (used, verdict) in layer.used().iter().zip(&reading.layers[index].verdicts) {
        if let Role::Terrain(matter) = verdict.role
            && !matter.has(REMOVABLE | Matter::SOLID)
            && map.tile(used.variant).kind == TileKind::Swatch
        {
            matters.insert(used.variant, matter);
        }
    }
    let Some(cells) = layer.cells().filter(|_| !matters.is_empty()) else { return };

    let is_art =
        |other: &&Layer| other.visible && other.is_fixed() && layer_art::filled_share(map, other) < BACKDROP_SHARE;
    let others = map.layers.iter().filter(|other| !std::ptr::eq(*other, layer)).filter(is_art);
    let art: Vec<_> = others.filter_map(Layer::cells).collect();
    let is_bare = |cell: Point| art.iter().all(|cells| cells.get(cell) == 0);
    cells.scan(|cell, variant| {
        let Some(&matter) = matters.get(&variant).filter(|_| is_bare(cell)) else { return };
        let size = map.tile(variant).size;
        let corner = map.layout.anchor(cell) + map.tile(variant).offset + layer.shift() - Point::new(0, size.y);
        if matter != Matter::WATER {
            return reading.bare_terrain.push((Rect::at(corner, size), matter));
        }
        // Water has a surface only at its top, so each column of it is one box.
        let is_water = |down: i32| matters.get(&cells.get(cell + Point::new(0, down))) == Some(&matter);
        if !is_water(-1) {
            let depth = (0..).take_while(|&down| is_water(down)).count() as i32;
            reading.bare_water.push(Rect::at(corner, Point::new(size.x, size.y * depth)));
        }
    });
}
