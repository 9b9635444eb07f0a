//! Bakes a map's layers into regular grids of deduplicated cells, as a cartridge's build tools would.
//!
//! However odd the map, the renderer then has the same work to do for each layer.

mod graphic;
mod piles;
mod plan;
mod resample;
mod stock_terrain;
mod text;
mod water;

use std::sync::Arc;

pub(super) use graphic::Graphic;
use piles::Piles;
pub(super) use plan::{LayerPlan, Plan, Treatment};
pub(super) use resample::{resample, shrunk};

use super::limits;
use super::log::{Log, Logged, Place};
use super::map::{Affine, Content, Cut, Layer, Map, Object, Shape};
use crate::math::{Fx, Grid, Point, Rect, Vec2};
use crate::ppu::{Art, Bitmap, Font, Picture, Plane};
use crate::rom::{Scenery, SceneryLayer};

/// The side of a cell for objects and images, in screen pixels.
const FREE_CELL: i32 = 32;

/// Returns the side of the cells that a repeating image is cut into, along one axis. Small cells let the renderer copy the
/// opaque parts and skip the clear ones, but where the image `wraps` they must divide its `length`.
fn repeating_side(length: i32, wraps: bool) -> i32 {
    [16, 8].into_iter().find(|side| !wraps || length % side == 0).unwrap_or(length)
}

/// What baking has cost so far, against the limits.
#[derive(Default)]
pub(super) struct Cost {
    covered_cells: u64,
    painted_pixels: u64,
    baked_pixels: u64,
}

impl Cost {
    /// Counts pixels that will be kept, and pixels that will be drawn. Call it first, so that too many are refused at once.
    pub(super) fn paint(&mut self, log: &mut Log, place: Place, baked: u64, painted: u64) -> Logged<()> {
        self.baked_pixels = self.baked_pixels.saturating_add(baked);
        self.painted_pixels = self.painted_pixels.saturating_add(painted);
        log.limit(place, "different pixels to draw", self.baked_pixels, limits::BAKED_PIXELS)?;
        log.limit(place, "overlapping pixels to draw", self.painted_pixels, limits::PAINTED_PIXELS)
    }
}

struct Baker<'a> {
    log: &'a mut Log,
    map: &'a Map,
    shrink: i32,
    art: Art,
    cost: Cost,
    font: Font,
}

/// A baked layer that does not have its art yet.
struct Baked {
    cell: Point,
    cells: Grid<Option<Picture>>,
    /// The layer's offset, in the map's pixels.
    offset: Point,
    /// Whether it repeats across, and down.
    wrap: [bool; 2],
}

/// Bakes what a plan says of a map.
pub(super) fn scenery(log: &mut Log, map: &Map, plan: &Plan) -> Logged<Scenery> {
    let mut baker =
        Baker { log, map, shrink: plan.shrink, art: Art::default(), cost: Cost::default(), font: Font::built_in() };
    let mut planes = Vec::new();
    let mut behind = 0;
    for (index, layer) in map.layers.iter().enumerate() {
        let layer_plan = &plan.layers[index];
        if !layer_plan.shown {
            continue;
        }
        for treatment in [Treatment::Scenery, Treatment::Piece] {
            let is_chosen = |item: usize| layer_plan.treatments.get(item).copied().unwrap_or_default() == treatment;
            if let Some(baked) = baker.bake_layer(layer, &is_chosen)? {
                planes.push((baked, layer, treatment));
            }
        }
        if index < plan.layers_behind_actors {
            behind = planes.len();
        }
    }

    let stock_layer = Layer { name: "stock terrain".into(), place: map.place, ..Layer::default() };
    let stock_tiles = stock_terrain::count(&plan.stock_terrain, map.unit);
    baker.log.limit(map.place, "tiles in boxes of terrain", stock_tiles, limits::PILES as u64)?;
    if let Some(baked) = baker.bake_off_grid(&stock_layer, &stock_terrain::graphics(&plan.stock_terrain, map.unit))? {
        planes.insert(behind, (baked, &stock_layer, Treatment::Scenery));
        behind += 1;
    }

    let water_layer = Layer { name: "water".into(), place: map.place, ..Layer::default() };
    if let Some(baked) = baker.bake_off_grid(&water_layer, &water::graphics(&plan.water, plan.shrink))? {
        planes.push((baked, &water_layer, Treatment::Scenery));
    }

    // All layers share the art, so they can only be finished once it is complete.
    baker.art.shrink_to_fit();
    let art = Arc::new(baker.art);
    let mut bytes = art.bytes();
    let mut layers = Vec::new();
    for (baked, layer, treatment) in planes {
        bytes += baked.cells.bytes();
        layers.push(SceneryLayer {
            name: layer.name.as_str().into(),
            plane: Arc::new(Plane::new(art.clone(), baked.cell, baked.cells)),
            offset: baked.offset.cell(Point::splat(plan.shrink)),
            parallax: Vec2::new(Fx::from_f64(layer.parallax[0]), Fx::from_f64(layer.parallax[1])),
            wrap_x: baked.wrap[0],
            wrap_y: baked.wrap[1],
            blend: layer.blend,
            pieces: treatment == Treatment::Piece,
        });
    }
    Ok(Scenery { layers, behind, backdrop: plan.backdrop, parallax_origin: map.parallax_origin, bytes })
}

/// How a layer's tile looks, measured from its cell's anchor.
pub(super) fn cell_graphic(map: &Map, layer: &Layer, variant: u32) -> Graphic {
    let shift = layer.shift();
    let fraction = Affine::translation([layer.offset[0] - f64::from(shift.x), layer.offset[1] - f64::from(shift.y)]);
    Graphic::new(map.tile(variant).frames.clone(), fraction * map.cell_transform(variant), layer.factors(1.0))
}

/// How a tile object looks, in the map's pixels.
pub(super) fn object_graphic(map: &Map, layer: &Layer, object: &Object) -> Option<Graphic> {
    let Shape::Tile(used, transform) = object.shape else { return None };
    Some(Graphic::new(map.tiles[used.tile].frames.clone(), transform, layer.factors(object.opacity)))
}

fn bounds_of_all(graphics: &[Graphic]) -> Rect {
    graphics.iter().map(Graphic::bounds).fold(Rect::default(), Rect::union)
}

impl Baker<'_> {
    /// Bakes those of a layer's tiles or objects that are chosen, if there are any.
    fn bake_layer(&mut self, layer: &Layer, is_chosen: &dyn Fn(usize) -> bool) -> Logged<Option<Baked>> {
        match &layer.content {
            Content::Tiles { cells, used } => {
                let chosen = (0..used.len()).filter(|&item| is_chosen(item));
                let variants: Vec<u32> = chosen.map(|item| used[item].variant).collect();
                if variants.is_empty() { Ok(None) } else { self.bake_tiles(layer, cells, &variants).map(Some) }
            }
            Content::Objects(objects) => self.bake_objects(layer, objects, is_chosen),
            Content::Image { cut, size, repeat_x, repeat_y } if is_chosen(0) => {
                self.bake_image(layer, cut, *size, [*repeat_x, *repeat_y])
            }
            _ => Ok(None),
        }
    }

    fn bake_objects(
        &mut self,
        layer: &Layer,
        objects: &[Object],
        is_chosen: &dyn Fn(usize) -> bool,
    ) -> Logged<Option<Baked>> {
        let mut graphics = Vec::new();
        for (item, object) in objects.iter().enumerate() {
            if !is_chosen(item) || !object.visible {
                continue;
            }
            if let Shape::Text(text, placement) = &object.shape {
                self.cost.paint(self.log, object.place, text::pixels(text), 0)?;
                graphics.push(text::graphic(&self.font, text, placement, layer.factors(object.opacity)));
            }
            graphics.extend(object_graphic(self.map, layer, object));
        }
        self.bake_off_grid(layer, &graphics)
    }

    fn bake_image(&mut self, layer: &Layer, cut: &Cut, size: Point, wrap: [bool; 2]) -> Logged<Option<Baked>> {
        let scale = Affine::scale([size.x.into(), size.y.into()]);
        let graphic = Graphic::new([(cut.clone(), 1)].into(), scale, layer.factors(1.0));
        if wrap == [false; 2] {
            let baked = self.bake_off_grid(layer, &[graphic])?;
            return Ok(baked.map(|baked| Baked { offset: layer.shift(), ..baked }));
        }

        let area = graphic.bounds();
        self.cost.paint(self.log, layer.place, area.area(), area.area())?;
        let bitmap = shrunk(graphic.painted(0, area), self.shrink);
        let cell = Point::new(repeating_side(bitmap.size().x, wrap[0]), repeating_side(bitmap.size().y, wrap[1]));
        // Which colours a palette reaches must not depend on how the image is cut up.
        self.art.number_colors(&bitmap);
        let mut cells = Grid::new(bitmap.bounds().cells(cell));
        for at in cells.bounds().points() {
            let picture = self.art.add(&Bitmap::from_pixel_fn(cell, |within| bitmap.pixel(at.times(cell) + within)));
            cells.set(at, Some(picture).filter(|&picture| !self.art.is_blank(picture)));
        }
        Ok(Some(Baked { cell, cells, offset: layer.shift(), wrap }))
    }

    /// The smallest multiple of a length that shrinks to whole pixels.
    fn shrinkable(&self, length: i32) -> i32 {
        let mut multiple = length;
        while multiple % self.shrink != 0 {
            multiple += length;
        }
        multiple
    }

    fn bake_tiles(&mut self, layer: &Layer, cells: &Grid<u32>, variants: &[u32]) -> Logged<Baked> {
        let layout = &self.map.layout;
        let cell = Point::new(self.shrinkable(layout.period().x), self.shrinkable(layout.period().y));
        let mut graphics = Vec::new();
        let mut graphic_of_variant = vec![None; self.map.variants.len()];
        for &variant in variants {
            graphic_of_variant[variant as usize] = Some(graphics.len() as u32);
            graphics.push(cell_graphic(self.map, layer, variant));
        }

        let own_cell = Rect::new(0, -cell.y, cell.x, cell.y);
        let keeps_to_own_cell = own_cell.union(bounds_of_all(&graphics)) == own_cell;
        let cells = if layout.is_square() && cell == layout.tile && keeps_to_own_cell {
            // No tiles overlap, so each is baked once, in a strip, and the layer's cells only refer to the results.
            let count = graphics.len() as i32;
            let mut strip = Piles::new(Rect::new(0, 0, count, 1), cell, graphics);
            for index in 0..count {
                strip.lay(index as u32, Point::new(index * cell.x, cell.y));
            }
            let pictures = strip.bake(self, layer.place)?;
            cells.map(|variant| pictures.get(Point::new(graphic_of_variant[variant as usize]? as i32, 0)))
        } else {
            self.bake_overlapping_tiles(layer, cells, cell, graphics, &graphic_of_variant)?
        };
        Ok(Baked { cell: cell.cell(Point::splat(self.shrink)), cells, offset: layer.shift(), wrap: [false; 2] })
    }

    fn bake_overlapping_tiles(
        &mut self,
        layer: &Layer,
        cells: &Grid<u32>,
        cell: Point,
        graphics: Vec<Graphic>,
        graphic_of_variant: &[Option<u32>],
    ) -> Logged<Grid<Option<Picture>>> {
        let layout = &self.map.layout;
        let overhang = bounds_of_all(&graphics);
        let grid = layout.bounds(cells.bounds());
        let area = Rect::from_edges(
            grid.x + overhang.x.min(0),
            grid.y + overhang.y.min(0),
            grid.right() + overhang.right().max(0),
            grid.bottom() + overhang.bottom().max(0),
        );
        let mut covered = 0;
        for used in layer.used() {
            if let Some(graphic) = graphic_of_variant[used.variant as usize] {
                covered += used.count * Piles::covered(&graphics[graphic as usize], cell);
            }
        }

        let mut piles = self.start_piles(layer, area.grown(cell.x, cell.y), cell, covered, graphics)?;
        layout.in_draw_order(cells, |position, variant| {
            if let Some(graphic) = graphic_of_variant[variant as usize] {
                piles.lay(graphic, layout.anchor(position));
            }
            piles.check(self.log, layer.place)
        })?;
        piles.bake(self, layer.place)
    }

    /// Bakes pictures that keep to no grid.
    fn bake_off_grid(&mut self, layer: &Layer, graphics: &[Graphic]) -> Logged<Option<Baked>> {
        let area = bounds_of_all(graphics);
        if area.is_empty() {
            return Ok(None);
        }
        let cell = Point::splat(FREE_CELL * self.shrink);
        let covered = graphics.iter().map(|graphic| Piles::covered(graphic, cell)).fold(0, u64::saturating_add);
        let (distinct, placements) = graphic::deduplicate(graphics);
        let mut piles = self.start_piles(layer, area, cell, covered, distinct)?;
        for (graphic, position) in placements {
            piles.lay(graphic, position);
            piles.check(self.log, layer.place)?;
        }
        let cells = piles.bake(self, layer.place)?;
        Ok(Some(Baked { cell: Point::splat(FREE_CELL), cells, offset: Point::ZERO, wrap: [false; 2] }))
    }

    /// Makes empty piles over an area, unless laying graphics on `covered` cells would pass the limit.
    fn start_piles(
        &mut self,
        layer: &Layer,
        area: Rect,
        cell: Point,
        covered: u64,
        graphics: Vec<Graphic>,
    ) -> Logged<Piles> {
        // Empty cells cost something too, though far less.
        let cost = covered.saturating_add(area.cells(cell).area() / 64);
        self.cost.covered_cells = self.cost.covered_cells.saturating_add(cost);
        self.log.limit(
            layer.place,
            "cells under overlapping pictures",
            self.cost.covered_cells,
            limits::COVERED_CELLS,
        )?;
        Ok(Piles::new(area.cells(cell), cell, graphics))
    }
}
