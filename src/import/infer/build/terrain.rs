//! Lays a map's tiles and shapes into its collision.
//!
//! A shape is first cut into patches, one for each cell of the collision grid that it covers. Laying patches is cheap,
//! so a tile is cut once and then laid in each of its cells.

use rustc_hash::FxHashMap;

use crate::import::bake::{Plan, Treatment};
use crate::import::infer::reading::LayerReading;
use crate::import::infer::role::{REMOVABLE, Role, Verdict};
use crate::import::infer::{BELT, Inference, Reading, tile_art, words};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::import::map::{Affine, Layer, Map, Shape, Tile};
use crate::level::{Matter, Outline, Patches, Properties, Surface, Terrain, TerrainBuilder, View};
use crate::math::{Fx, Point, Rect};

/// Shapes count this many tiles outside their map.
const MARGIN_TILES: i32 = 16;
const NEIGHBOURS: [(i32, i32); 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)];

/// Shapes that are laid in many cells, measured from a cell's anchor.
struct Stamp {
    shapes: Vec<(Outline, Surface)>,
    /// The patches for each offset from the collision grid that has been needed so far.
    cuts: FxHashMap<Point, Patches>,
}

/// What one kind of tile adds to the collision.
enum TileCollision {
    Nothing,
    /// A coin or a block, which can be taken out in play.
    Piece(Matter),
    Stamp(Stamp),
}

/// Builds the collision, and refuses a map for which that would take too long or too much memory.
struct TerrainCutter<'a> {
    log: &'a mut Log,
    map: &'a Map,
    builder: TerrainBuilder,
    cell_size: Point,
    bounds: Rect,
    edge_rows: u64,
    steps: u64,
}

pub(in crate::import) fn build_terrain(log: &mut Log, map: &Map, reading: &Reading, plan: &Plan) -> Logged<Terrain> {
    let cell_size = map.layout.period();
    let bounds = map.bounds.grown(MARGIN_TILES * cell_size.x, MARGIN_TILES * cell_size.y);
    log.limit(map.place, "cells in the map", bounds.cells(cell_size).area(), limits::SPREAD_CELLS / 2)?;

    let builder = TerrainBuilder::new(bounds, cell_size);
    let mut cutter = TerrainCutter { log, map, builder, cell_size, bounds, edge_rows: 0, steps: 0 };
    for (index, layer) in map.layers.iter().enumerate() {
        let verdicts = &reading.layers[index].verdicts;
        let treatments = &plan.layers[index].treatments;
        cutter.lay_tiles(layer, &reading.layers[index], treatments)?;
        cutter.lay_objects(layer, verdicts, treatments)?;
    }
    if !map.layout.is_square() && reading.view == View::Top {
        cutter.lay_shore()?;
    }
    if reading.closes_roof {
        cutter.builder.extend_upwards(map.bounds, MARGIN_TILES);
    }
    Ok(cutter.builder.finish())
}

/// A conveyor takes its speed from its own properties, or else from its layer's.
fn surface(matter: Matter, own: &Properties, layer: &Layer, is_mirrored: bool) -> Surface {
    if !matter.has(Matter::CONVEYOR) {
        return Surface { matter, speed: Fx::ZERO };
    }
    let speed = BELT.number(if own.get(BELT.name).is_some() { own } else { &layer.properties });
    Surface { matter, speed: if is_mirrored { -speed } else { speed } }
}

/// A tile's shapes where `transform` puts its unit square, each with what it is made of.
fn tile_shapes(tile: &Tile, matter: Matter, rule: Inference, transform: Affine) -> Vec<(Outline, Matter)> {
    if tile.shapes.is_empty() {
        // What was marked on purpose fills its cell. A guess keeps to what is drawn, and so does anything that hurts.
        let is_guessed_ground =
            rule >= Inference::Name && matter.has(Matter::SOLID | Matter::ONEWAY) && !tile.is_value();
        let silhouette = if matter == Matter::HAZARD || is_guessed_ground { tile_art::silhouette(tile) } else { None };
        let outline = silhouette.unwrap_or_else(|| Outline::rectangle(0.0, 0.0, 1.0, 1.0));
        return vec![(outline.map(|point| transform.apply(point)), matter)];
    }
    let to_unit_square = Affine::scale([1.0 / f64::from(tile.size.x), 1.0 / f64::from(tile.size.y)]);
    let mut shapes = Vec::new();
    for (outline, class) in &tile.shapes {
        // A shape may have a class of its own, but only a whole tile can be collected or broken.
        let own_matter = words::terrain_class(class).filter(|own| !own.has(REMOVABLE));
        let in_unit_square = outline.map(|point| to_unit_square.apply(point));
        shapes.push((in_unit_square.map(|point| transform.apply(point)), own_matter.unwrap_or(matter)));
    }
    shapes
}

fn tile_stamp(map: &Map, layer: &Layer, variant: u32, matter: Matter, rule: Inference) -> Stamp {
    let tile = map.tile(variant);
    let outlines = if map.layout.is_square() || !tile.shapes.is_empty() {
        tile_shapes(tile, matter, rule, map.cell_transform(variant))
    } else {
        vec![(map.layout.cell_outline(), matter)]
    };
    let is_mirrored = map.variants[variant as usize].is_mirrored();
    let mut shapes = Vec::new();
    for (outline, matter) in outlines {
        shapes.push((outline, surface(matter, &tile.properties, layer, is_mirrored)));
    }
    Stamp { shapes, cuts: FxHashMap::default() }
}

impl TerrainCutter<'_> {
    fn lay_tiles(&mut self, layer: &Layer, reading: &LayerReading, treatments: &[Treatment]) -> Logged<()> {
        let LayerReading { verdicts, hatches, .. } = reading;
        let Some(cells) = layer.cells() else { return Ok(()) };
        let mut collisions: Vec<_> = self.map.variants.iter().map(|_| TileCollision::Nothing).collect();
        let mut collides = false;
        for (index, used) in layer.used().iter().enumerate() {
            let Verdict { role: Role::Terrain(matter), rule } = verdicts[index] else { continue };
            collisions[used.variant as usize] = match treatments[index] {
                Treatment::Piece => TileCollision::Piece(matter),
                Treatment::Scenery => TileCollision::Stamp(tile_stamp(self.map, layer, used.variant, matter, rule)),
                Treatment::Omitted => continue,
            };
            collides = true;
        }
        if !collides {
            return Ok(());
        }

        let shift = layer.shift();
        cells.try_scan(false, false, |cell, variant| {
            let variant = hatches.get(&cell).copied().unwrap_or(variant);
            match &mut collisions[variant as usize] {
                TileCollision::Nothing => {}
                TileCollision::Piece(matter) => self.builder.add_piece(cell, *matter),
                TileCollision::Stamp(stamp) => {
                    self.lay_stamp(layer.place, stamp, self.map.layout.anchor(cell) + shift)?
                }
            }
            Ok(())
        })
    }

    fn lay_objects(&mut self, layer: &Layer, verdicts: &[Verdict], treatments: &[Treatment]) -> Logged<()> {
        for (index, object) in layer.objects().iter().enumerate() {
            let Verdict { role: Role::Terrain(matter), rule } = verdicts[index] else { continue };
            if treatments[index] != Treatment::Scenery {
                continue;
            }
            let is_mirrored = matches!(object.shape, Shape::Tile(used, _) if used.is_mirrored());
            let shapes = match object.shape {
                // A tile that is placed freely has no cell to fill, so it is treated as a guess and keeps to its art.
                Shape::Tile(used, transform) => {
                    tile_shapes(&self.map.tiles[used.tile], matter, rule.max(Inference::Name), transform)
                }
                _ => vec![(object.outline.clone(), matter)],
            };
            let mut patches = Patches::default();
            for (outline, matter) in shapes {
                let surface = surface(matter, &object.properties, layer, is_mirrored);
                self.cut(object.place, &outline, surface, self.bounds, &mut patches)?;
            }
            self.builder.lay(&patches, Point::ZERO);
        }
        Ok(())
    }

    /// On a map that is not a rectangle, the empty cells beside its tiles keep the hero on it.
    fn lay_shore(&mut self) -> Logged<()> {
        let map = self.map;
        let grids: Vec<_> = map.layers.iter().filter_map(Layer::cells).collect();
        let wall = Surface { matter: Matter::SOLID, speed: Fx::ZERO };
        let mut stamp = Stamp { shapes: vec![(map.layout.cell_outline(), wall)], cuts: FxHashMap::default() };
        for (index, cells) in grids.iter().enumerate() {
            cells.try_scan(false, false, |cell, _| {
                let is_done = grids[..index].iter().any(|earlier| earlier.get(cell) != 0);
                if is_done {
                    return Ok(());
                }
                for (x, y) in NEIGHBOURS {
                    let neighbour = cell + Point::new(x, y);
                    if grids.iter().all(|cells| cells.get(neighbour) == 0) {
                        self.lay_stamp(map.place, &mut stamp, map.layout.anchor(neighbour))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    fn lay_stamp(&mut self, place: Place, stamp: &mut Stamp, anchor: Point) -> Logged<()> {
        let cell = anchor.cell(self.cell_size);
        let offset = anchor - cell.times(self.cell_size);
        if !stamp.cuts.contains_key(&offset) {
            let patches = self.cut_at_offset(place, &stamp.shapes, offset)?;
            stamp.cuts.insert(offset, patches);
        }
        let patches = &stamp.cuts[&offset];
        self.builder.lay(patches, cell);
        self.count_steps(place, patches.len())?;
        self.check_memory(place)
    }

    fn cut_at_offset(&mut self, place: Place, shapes: &[(Outline, Surface)], offset: Point) -> Logged<Patches> {
        let reach = limits::TILE_SIDE as i32 * 2;
        let clip = Rect::default().grown(reach, reach);
        let mut patches = Patches::default();
        for (outline, surface) in shapes {
            let outline = outline.map(|[x, y]| [x + f64::from(offset.x), y + f64::from(offset.y)]);
            self.cut(place, &outline, *surface, clip, &mut patches)?;
        }
        Ok(patches)
    }

    /// Cuts the part of an outline inside `clip` into patches. What that will cost is estimated first.
    fn cut(
        &mut self,
        place: Place,
        outline: &Outline,
        surface: Surface,
        clip: Rect,
        patches: &mut Patches,
    ) -> Logged<()> {
        // Boxes and slopes take a quicker way through the cutter.
        let discount = if outline.points.len() <= 8 { 16 } else { 1 };
        self.edge_rows += outline.work(clip) / discount;
        self.log.limit(place, "rows in the edges of collision shapes", self.edge_rows, limits::SHAPE_ROWS)?;

        let area = outline.bounds().grown(1, 1).intersection(clip);
        let mask_rows = area.area() / self.cell_size.x as u64;
        let steps_per_row = (outline.points.len() as u64).div_ceil(64);
        self.count_steps(place, mask_rows * steps_per_row + 4 * area.cells(self.cell_size).area())?;

        self.builder.cut(outline, surface, clip, limits::MASK_BYTES, patches);
        self.check_memory(place)
    }

    fn count_steps(&mut self, place: Place, steps: u64) -> Logged<()> {
        self.steps = self.steps.saturating_add(steps);
        self.log.limit(place, "steps to turn shapes into collision", self.steps, limits::SHAPE_STEPS)
    }

    fn check_memory(&mut self, place: Place) -> Logged<()> {
        self.log.limit(place, "bytes of collision masks", self.builder.mask_bytes(), limits::MASK_BYTES)
    }
}
