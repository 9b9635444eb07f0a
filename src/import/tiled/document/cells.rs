//! Moves the cells of tile layers out of the tree and into grids.
//!
//! A layer of a finite map has one piece of data. A layer of an infinite map has any number of chunks, each of which
//! says where it lies.

use super::encoding::CellDecoder;
use super::node::Node;
use super::tables::{LayerInfo, Tables, Variants};
use crate::import::limits;
use crate::import::log::{Log, Logged, quoted};
use crate::math::{Grid, Point, Rect};

/// A [`Grid`] takes memory in squares of this many cells.
const PAGE: Point = Point::splat(16);

/// Moves each layer's data to the tables, and leaves its index there as the layer's id.
pub(super) fn move_to_tables(log: &mut Log, map: &mut Node, tables: &mut Tables) -> Logged<()> {
    let map_size = Point::new(map.number("width").unwrap_or(0), map.number("height").unwrap_or(0));
    let is_infinite = map.get("infinite") == Some("1");

    // Everything is measured before anything is decoded, so that an oversized map costs nothing.
    let mut totals = Totals::default();
    visit_layers(map, &mut |layer| totals.add(log, layer, map_size))?;

    visit_layers(map, &mut |layer| {
        let areas = chunk_areas(layer, map_size);
        if layer.name == "layer" && areas.is_empty() && !is_infinite {
            log.warn(layer.place, format!("layer {} has no cells, and is taken to be empty", quoted_name(layer)), "");
        }
        let cells = take_cells(log, layer, &areas, &mut tables.variants);
        layer.set("id", tables.layers.len());
        layer.set("width", 0);
        layer.set("height", 0);
        tables.layers.push(LayerInfo { place: layer.place, cells });
        Ok(())
    })
}

/// Visits every layer and group in the order of the file, and stops at the first error.
fn visit_layers(parent: &mut Node, visit: &mut dyn FnMut(&mut Node) -> Logged<()>) -> Logged<()> {
    for child in &mut parent.children {
        if child.is_layer() {
            visit(child)?;
            visit_layers(child, visit)?;
        }
    }
    Ok(())
}

fn quoted_name(layer: &Node) -> String {
    quoted(layer.get("name").unwrap_or_default())
}

/// The size of a map's layers so far.
#[derive(Default)]
struct Totals {
    layers: u64,
    groups: u64,
    cells: u64,
    /// The cells that only fill out the pages which the chunks touch.
    padding_cells: u64,
    /// The cells in the layers' bounding boxes.
    spread_cells: u64,
}

impl Totals {
    /// Counts a layer or a group, and refuses it if that passes a limit.
    fn add(&mut self, log: &mut Log, layer: &Node, map_size: Point) -> Logged<()> {
        let place = layer.place;
        if layer.name == "group" {
            self.groups += 1;
        } else {
            self.layers += 1;
        }
        log.limit(place, "layers", self.layers, limits::LAYERS as u64)?;
        log.limit(place, "groups", self.groups, limits::GROUPS as u64)?;

        let areas = chunk_areas(layer, map_size);
        let bounds = bounding_box(&areas);
        let mut cells = 0;
        let mut pages = 0;
        for area in &areas {
            cells += area.area();
            pages += area.shifted(-bounds.corner()).cells(PAGE).area();
        }
        let stored_cells = pages * Rect::at(Point::ZERO, PAGE).area();
        self.cells += cells;
        self.padding_cells += stored_cells.saturating_sub(cells);
        self.spread_cells += bounds.area();

        log.limit(place, format_args!("cells in layer {}", quoted_name(layer)), cells, limits::LAYER_CELLS)?;
        log.limit(place, "cells in all layers", self.cells, limits::MAP_CELLS)?;
        log.limit(place, "unused cells around narrow chunks and layers", self.padding_cells, limits::PADDING_CELLS)?;
        log.limit(place, "cells between the layers' furthest chunks", self.spread_cells, limits::SPREAD_CELLS)
    }
}

fn bounding_box(areas: &[Rect]) -> Rect {
    areas.iter().copied().fold(Rect::default(), Rect::union)
}

/// Returns the cells that each of a layer's chunks covers. Data that is not in chunks counts as one.
fn chunk_areas(layer: &Node, map_size: Point) -> Vec<Rect> {
    let Some(data) = layer.child("data") else { return Vec::new() };
    let whole = stated_area(layer, map_size);
    if data.children.is_empty() {
        // An empty layer of an infinite map has neither chunks nor text.
        return if data.text.trim().is_empty() { Vec::new() } else { vec![whole] };
    }
    data.children.iter().map(|chunk| stated_area(chunk, Point::ZERO).shifted(whole.corner())).collect()
}

/// Returns the position and size that a layer or a chunk states. A value that validation has refused counts as 0.
fn stated_area(node: &Node, default_size: Point) -> Rect {
    let read = |name: &str, default: i32| match node.get(name) {
        Some(value) => value.parse().unwrap_or(0),
        None => default,
    };
    Rect::new(read("x", 0), read("y", 0), read("width", default_size.x), read("height", default_size.y))
}

/// Removes a layer's data, and decodes it into a grid of variants. It logs the first mistake, and stops there.
fn take_cells(log: &mut Log, layer: &mut Node, areas: &[Rect], variants: &mut Variants) -> Grid<u32> {
    let mut cells = Grid::new(bounding_box(areas));
    let Some(data) = layer.take_child("data") else { return cells };
    // Validation empties a size that it refuses. A complaint about the number of cells would only repeat that error.
    if layer.get("width") == Some("") || layer.get("height") == Some("") {
        return cells;
    }
    let chunks = if data.children.is_empty() { std::slice::from_ref(&data) } else { &data.children };
    let encoding = data.get("encoding").unwrap_or("csv");
    let compression = data.get("compression").unwrap_or_default();
    for (chunk, &area) in chunks.iter().zip(areas) {
        let decoder = CellDecoder::new(&mut cells, variants, area);
        if let Err(cause) = decoder.decode(&chunk.text, encoding, compression) {
            log.error(chunk.place, format!("layer {} {cause}", quoted_name(layer)), "");
            break;
        }
    }
    cells
}
