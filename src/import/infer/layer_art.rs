//! Judges whole layers by how they look. This is the last resort, for a map that marks nothing.

use rustc_hash::FxHashMap;

use super::stated::layer_words;
use super::tile_art::{self, is_drawn, share_of_pixels};
use super::words::{AIR, Words};
use crate::import::map::{Content, Layer, Map, Tile};
use crate::math::{Point, Rect};

/// Only a square of this many cells a side is looked at, so that a huge map costs no more than a large one.
const WINDOW_CELLS: i32 = 256;
/// A layer that fills this share of the map has its sky painted in.
const PAINTED_SKY_SHARE: f64 = 0.85;
/// A layer that fills this share of the map may be the floor of a map that is seen from above.
const FLOOR_SHARE: f64 = 0.95;
/// A tile that covers this share of its cell can be stood on.
const FIRM_SHARE: f64 = 0.45;
/// A collision mask uses at most this many different tiles.
const MAX_MASK_TILES: usize = 16;
/// The colour of land has more green than this, of 255.
const LAND_GREEN: u8 = 70;
/// The colour of land has more green than blue, by more than this.
const LAND_GREEN_OVER_BLUE: u8 = 20;

/// Returns the cells that are looked at, which are those at the map's bottom left.
fn window(map: &Map) -> Rect {
    let corner = Point::new(map.cells.x, map.cells.bottom() - WINDOW_CELLS);
    map.cells.intersection(Rect::at(corner, Point::splat(WINDOW_CELLS)))
}

/// Returns the share of the map's cells in which a layer has a tile.
pub(super) fn filled_share(map: &Map, layer: &Layer) -> f64 {
    let filled_cells: u64 = layer.used().iter().map(|used| used.count).sum();
    filled_cells as f64 / map.cells.area().max(1) as f64
}

/// Returns whether nearly every cell of the map has a value in a layer.
pub(super) fn is_filled_with_values(map: &Map, layer: &Layer) -> bool {
    let values = layer.used().iter().filter(|used| map.tile(used.variant).is_value());
    values.map(|used| used.count).sum::<u64>() as f64 >= map.cells.area() as f64 * FLOOR_SHARE
}

/// Returns whether a tile is a value that is named for what is walked on, when a map is seen from above.
pub(super) fn is_floor_value(tile: &Tile) -> bool {
    let words = Words::of([tile.class.as_str()]);
    tile.is_value() && (words.is_floor() || words.has(&["dirt", "earth", "soil", "mud", "sand", "snow"]))
}

/// Returns whether a map has values in all its cells, of which one is a floor. From the side it would have no room.
pub(super) fn has_floor_of_values(map: &Map) -> bool {
    let is_air = |tile: &Tile| Words::of([tile.class.as_str()]).has(&AIR);
    map.layers.iter().filter(|layer| is_filled_with_values(map, layer)).any(|layer| {
        let mut tiles = layer.used().iter().map(|used| map.tile(used.variant));
        tiles.clone().any(is_floor_value) && !tiles.any(is_air)
    })
}

/// Returns, for each tile that a layer uses, whether it looks like something to stand on and not like sky or decoration.
pub(super) fn firm_tiles(map: &Map, layer: &Layer) -> Vec<bool> {
    let sky = sky_colors(map, layer);
    layer.used().iter().map(|used| is_firm(map.tile(used.variant), &sky)).collect()
}

/// Returns the colours of a layer's painted sky, sorted. The sky is taken to be the commonest tile of a layer that nearly
/// fills the map. Any other layer has none.
fn sky_colors(map: &Map, layer: &Layer) -> Vec<u32> {
    if filled_share(map, layer) < PAINTED_SKY_SHARE {
        return Vec::new();
    }
    let Some(commonest) = layer.used().iter().max_by_key(|used| used.count) else { return Vec::new() };
    colors_of(map.tile(commonest.variant))
}

/// Returns the colours of a tile, sorted.
pub(super) fn colors_of(tile: &Tile) -> Vec<u32> {
    let mut colors: Vec<u32> = tile_art::samples(tile).collect();
    colors.sort_unstable();
    colors.dedup();
    colors
}

/// Returns whether a tile looks like something to stand on, against a sky of some colours, which are sorted.
pub(super) fn is_firm(tile: &Tile, sky_colors: &[u32]) -> bool {
    let is_substance = |pixel: u32| is_drawn(pixel) && sky_colors.binary_search(&pixel).is_err();
    if share_of_pixels(tile, is_substance) >= FIRM_SHARE {
        return true;
    }
    // A thin ledge needs only half as much, but its shape cannot be made out against a painted sky.
    sky_colors.is_empty() && is_full_width_ledge(tile) && share_of_pixels(tile, is_drawn) >= FIRM_SHARE / 2.0
}

/// Returns whether a tile's silhouette starts at the top of its cell and spans the cell's width.
fn is_full_width_ledge(tile: &Tile) -> bool {
    let Some(outline) = tile_art::silhouette(tile) else { return false };
    let [left, top] = outline.points[0];
    let [right, _] = outline.points[1];
    top == 0.0 && right - left == 1.0
}

/// Counts the firm cells of a layer that have room above them. `firm_tiles` is the result of [`firm_tiles`].
pub(super) fn count_ledges(map: &Map, layer: &Layer, firm_tiles: &[bool]) -> usize {
    let Some(cells) = layer.cells() else { return 0 };
    let mut firm_by_variant = FxHashMap::default();
    for (used, &is_firm) in layer.used().iter().zip(firm_tiles) {
        firm_by_variant.insert(used.variant, is_firm);
    }
    let is_firm_at = |cell: Point| firm_by_variant.get(&cells.get(cell)) == Some(&true);
    let is_ledge = |&cell: &Point| is_firm_at(cell) && !is_firm_at(cell - Point::new(0, 1));
    window(map).points().filter(is_ledge).count()
}

/// Returns whether a layer is plainly there for collision alone: it is named so, uses only a few different tiles, and
/// lies mostly over the art of other layers.
pub(super) fn looks_like_collision_mask(map: &Map, layer: &Layer) -> bool {
    let Some(cells) = layer.cells() else { return false };
    if !layer_words(layer).is_collision() || layer.used().len() > MAX_MASK_TILES {
        return false;
    }
    let others: Vec<&Layer> = map.layers.iter().filter(|other| other.visible && !std::ptr::eq(*other, layer)).collect();

    let mut filled_cells = 0;
    let mut cells_over_art = 0;
    for cell in window(map).points() {
        if cells.get(cell) == 0 {
            continue;
        }
        filled_cells += 1;
        if others.iter().any(|other| has_art_at(other, cell)) {
            cells_over_art += 1;
        }
    }
    cells_over_art * 2 > filled_cells
}

/// Returns whether a layer shows something in a cell. An image with no parallax is taken to cover every cell.
fn has_art_at(layer: &Layer, cell: Point) -> bool {
    match layer.cells() {
        Some(cells) => cells.get(cell) != 0,
        None => matches!(layer.content, Content::Image { .. }) && layer.is_fixed(),
    }
}

/// Returns whether an orthogonal map looks as if it is seen from above: it has tiles everywhere, and they are either
/// named like a floor or coloured like land right up to the top row, where a side view would have sky.
pub(super) fn looks_top_down(map: &Map) -> bool {
    let tile_layers: Vec<&Layer> = map.layers.iter().filter(|layer| layer.visible && layer.cells().is_some()).collect();
    let Some(floor) = tile_layers.iter().find(|layer| filled_share(map, layer) >= FLOOR_SHARE) else { return false };
    if layer_words(floor).is_floor() && tile_layers.len() > 1 && floor.used().len() > 1 {
        return true;
    }
    let window = window(map);
    let top_row = Rect { y: map.cells.y, h: 1, ..window };
    is_mostly_land(map, floor, window) && is_mostly_land(map, floor, top_row)
}

/// Returns whether the commonest tile within an area of cells has the colour of land. Grass, sand and earth have much
/// less blue in them than green, which is not true of skies, caves and night.
fn is_mostly_land(map: &Map, layer: &Layer, area: Rect) -> bool {
    let Some(variant) = commonest_variant(layer, area) else { return false };
    let color = tile_art::mean_color(map.tile(variant));
    color.g > LAND_GREEN && color.b.saturating_add(LAND_GREEN_OVER_BLUE) < color.g
}

fn commonest_variant(layer: &Layer, area: Rect) -> Option<u32> {
    let cells = layer.cells()?;
    let mut counts: FxHashMap<u32, u32> = FxHashMap::default();
    for cell in area.points() {
        let variant = cells.get(cell);
        if variant != 0 {
            *counts.entry(variant).or_default() += 1;
        }
    }
    // The variant breaks ties, so that the result does not depend on the hash map's order.
    let (variant, _) = counts.into_iter().max_by_key(|&(variant, count)| (count, variant))?;
    Some(variant)
}
