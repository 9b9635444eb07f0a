//! Bakes a map's layers into regular grids of deduplicated cells, as a cartridge's build tools would.
//!
//! However odd the map, the renderer then has the same work to do for each layer.

mod look;
mod piles;
mod resample;
mod text;

use std::sync::Arc;

pub(super) use look::Look;
use piles::Piles;
pub(super) use resample::{resample, shrunk};

use super::limits;
use super::log::{Log, Outcome, Place};
use super::map::{Affine, Content, Layer, Map, Object, Shape};
use crate::math::{Fx, Grid, Point, Rect, Vec2};
use crate::ppu::{Art, Font, Picture, Plane};
use crate::rom::{Scenery, SceneryLayer};

/// The side of a cell for objects and images, in screen pixels.
const FREE_CELL: i32 = 32;

/// What becomes of a tile or an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fate {
    #[default]
    Scenery,
    /// It goes on a layer of its own, whose cells can vanish.
    Piece,
    /// It is left out, as when it has become an actor.
    Gone,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct LayerPlan {
    pub shown: bool,
    /// For each of the layer's used tiles, or each of its objects.
    pub fates: Vec<Fate>,
}

/// What to bake.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Plan {
    pub shrink: i32,
    pub layers: Vec<LayerPlan>,
    /// How many layers lie behind the actors.
    pub behind: usize,
}

impl Plan {
    /// The map as Tiled shows it.
    pub(super) fn as_drawn(map: &Map, objects: bool) -> Self {
        let layer = |layer: &Layer| LayerPlan {
            shown: layer.visible && (objects || layer.objects().is_empty()),
            fates: Vec::new(),
        };
        Self { shrink: 1, layers: map.layers.iter().map(layer).collect(), behind: map.layers.len() }
    }
}

/// What baking has cost so far, against the limits.
#[derive(Default)]
pub(super) struct Cost {
    covered_cells: u64,
    painted_pixels: u64,
    baked_pixels: u64,
}

impl Cost {
    /// Called before the work is done, so that too much of it is refused at once.
    pub(super) fn paint(&mut self, log: &mut Log, place: Place, baked: u64, painted: u64) -> Outcome<()> {
        (self.baked_pixels, self.painted_pixels) =
            (self.baked_pixels.saturating_add(baked), self.painted_pixels.saturating_add(painted));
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
    /// In the map's pixels.
    offset: Point,
    wrap: [bool; 2],
}

pub(super) fn scenery(log: &mut Log, map: &Map, plan: &Plan) -> Outcome<Scenery> {
    let mut baker =
        Baker { log, map, shrink: plan.shrink, art: Art::default(), cost: Cost::default(), font: Font::new() };
    let (mut planes, mut behind) = (Vec::new(), 0);
    for (index, (layer, own)) in map.layers.iter().zip(&plan.layers).enumerate().filter(|(_, (_, own))| own.shown) {
        for fate in [Fate::Scenery, Fate::Piece] {
            let chosen = |item: usize| own.fates.get(item).copied().unwrap_or_default() == fate;
            planes.extend(baker.layer(layer, &chosen)?.map(|baked| (baked, layer, fate)));
        }
        if index < plan.behind {
            behind = planes.len();
        }
    }
    baker.art.shrink_to_fit();
    let bytes = baker.art.bytes() + planes.iter().map(|(baked, ..)| baked.cells.bytes()).sum::<usize>();
    let art = Arc::new(baker.art);
    let layers = planes.into_iter().map(|(Baked { cell, cells, offset, wrap }, layer, fate)| SceneryLayer {
        name: layer.name.as_str().into(),
        plane: Arc::new(Plane { art: art.clone(), cell, cells }),
        offset: offset.cell(Point::splat(plan.shrink)),
        parallax: Vec2::new(Fx::from_f64(layer.parallax[0]), Fx::from_f64(layer.parallax[1])),
        wrap_x: wrap[0],
        wrap_y: wrap[1],
        blend: layer.blend,
        pieces: fate == Fate::Piece,
    });
    Ok(Scenery {
        layers: layers.collect(),
        behind,
        backdrop: map.background,
        parallax_origin: map.parallax_origin,
        bytes,
    })
}

/// How a layer's tile looks, measured from its cell's anchor.
pub(super) fn cell_look(map: &Map, layer: &Layer, variant: u32) -> Look {
    let shift = layer.shift();
    let fraction = Affine::translation([layer.offset[0] - f64::from(shift.x), layer.offset[1] - f64::from(shift.y)]);
    Look::new(map.tile(variant).frames.clone(), fraction * map.cell_transform(variant), layer.factors(1.0))
}

/// How a tile object looks, in the map's pixels.
pub(super) fn object_look(map: &Map, layer: &Layer, object: &Object) -> Option<Look> {
    let Shape::Tile(used, transform) = object.shape else { return None };
    Some(Look::new(map.tiles[used.tile].frames.clone(), transform, layer.factors(object.opacity)))
}

impl Baker<'_> {
    /// Bakes those of a layer's tiles or objects that are `chosen`. `None` if there are none.
    fn layer(&mut self, layer: &Layer, chosen: &dyn Fn(usize) -> bool) -> Outcome<Option<Baked>> {
        match &layer.content {
            Content::Tiles { cells, used } => {
                let variants: Vec<u32> =
                    used.iter().enumerate().filter(|(item, _)| chosen(*item)).map(|(_, used)| used.variant).collect();
                if variants.is_empty() { Ok(None) } else { self.tiles(layer, cells, &variants).map(Some) }
            }
            Content::Objects(objects) => {
                let mut looks = Vec::new();
                for (_, object) in objects.iter().enumerate().filter(|(item, object)| chosen(*item) && object.visible) {
                    if let Shape::Text(text, placement) = &object.shape {
                        self.cost.paint(self.log, object.place, text::pixels(text), 0)?;
                        looks.push(text::look(&self.font, text, placement, layer.factors(object.opacity)));
                    }
                    looks.extend(object_look(self.map, layer, object));
                }
                self.free(layer, looks)
            }
            &Content::Image { ref cut, size, repeat_x, repeat_y } if chosen(0) => {
                let look = Look::new(
                    [(cut.clone(), 1)].into(),
                    Affine::scale([size.x.into(), size.y.into()]),
                    layer.factors(1.0),
                );
                let baked = if repeat_x || repeat_y {
                    Some(self.repeating(layer, &look)?)
                } else {
                    self.free(layer, vec![look])?
                };
                Ok(baked.map(|baked| Baked { offset: layer.shift(), wrap: [repeat_x, repeat_y], ..baked }))
            }
            _ => Ok(None),
        }
    }

    fn tiles(&mut self, layer: &Layer, cells: &Grid<u32>, variants: &[u32]) -> Outcome<Baked> {
        let layout = &self.map.layout;
        // A cell must shrink evenly.
        let fitted = |side: i32| (1..).map(|count| side * count).find(|side| side % self.shrink == 0).unwrap_or(side);
        let cell = Point::new(fitted(layout.period().x), fitted(layout.period().y));
        let looks: Vec<Look> = variants.iter().map(|&variant| cell_look(self.map, layer, variant)).collect();
        let mut numbers = vec![None; self.map.variants.len()];
        variants.iter().zip(0u32..).for_each(|(&variant, number)| numbers[variant as usize] = Some(number));
        let reach = looks.iter().map(Look::bounds).fold(Rect::default(), Rect::union);
        let own_cell = Rect::new(0, -cell.y, cell.x, cell.y);

        let cells = if layout.is_square() && cell == layout.tile && own_cell.union(reach) == own_cell {
            // Each tile has a cell to itself, so each is baked once and no cell needs a look.
            let mut piles = Piles::new(Rect::new(0, 0, looks.len() as i32, 1), cell, looks);
            (0..variants.len() as u32).for_each(|look| piles.lay(look, Point::new(look as i32 * cell.x, cell.y)));
            let pictures = piles.bake(self, layer.place)?;
            cells.map(|variant| pictures.get(Point::new(numbers[variant as usize]? as i32, 0)))
        } else {
            let area = layout.bounds(cells.bounds());
            let area = Rect::from_edges(
                area.x + reach.x.min(0),
                area.y + reach.y.min(0),
                area.right() + reach.right().max(0),
                area.bottom() + reach.bottom().max(0),
            );
            let covered = |used: &super::map::Used| {
                numbers[used.variant as usize]
                    .map_or(0, |look| used.count * Piles::covered(&looks[look as usize], cell))
            };
            let mut piles =
                self.piles(layer, area.grown(cell.x, cell.y), cell, layer.used().iter().map(covered).sum(), looks)?;
            layout.in_draw_order(cells, |at, variant| {
                numbers[variant as usize].into_iter().for_each(|look| piles.lay(look, layout.anchor(at)));
                piles.check(self.log, layer.place)
            })?;
            piles.bake(self, layer.place)?
        };
        Ok(Baked { cell: cell.cell(Point::splat(self.shrink)), cells, offset: layer.shift(), wrap: [false; 2] })
    }

    fn piles(&mut self, layer: &Layer, area: Rect, cell: Point, covered: u64, looks: Vec<Look>) -> Outcome<Piles> {
        self.cost.covered_cells =
            self.cost.covered_cells.saturating_add(covered).saturating_add(area.cells(cell).area() / 64);
        self.log.limit(
            layer.place,
            "cells under overlapping pictures",
            self.cost.covered_cells,
            limits::COVERED_CELLS,
        )?;
        Ok(Piles::new(area.cells(cell), cell, looks))
    }

    /// Pictures that keep to no grid.
    fn free(&mut self, layer: &Layer, looks: Vec<Look>) -> Outcome<Option<Baked>> {
        let (area, cell) =
            (looks.iter().map(Look::bounds).fold(Rect::default(), Rect::union), Point::splat(FREE_CELL * self.shrink));
        if area.is_empty() {
            return Ok(None);
        }
        let covered = looks.iter().map(|look| Piles::covered(look, cell)).fold(0, u64::saturating_add);
        let (looks, placed) = look::share(looks);
        let mut piles = self.piles(layer, area, cell, covered, looks)?;
        for (look, at) in placed {
            piles.lay(look, at);
            piles.check(self.log, layer.place)?;
        }
        Ok(Some(Baked {
            cell: Point::splat(FREE_CELL),
            cells: piles.bake(self, layer.place)?,
            offset: Point::ZERO,
            wrap: [false; 2],
        }))
    }

    /// An image that repeats is a grid of one cell, so that it wraps at exactly its own size.
    fn repeating(&mut self, layer: &Layer, look: &Look) -> Outcome<Baked> {
        let area = look.bounds();
        self.cost.paint(self.log, layer.place, area.area(), area.area())?;
        let bitmap = shrunk(look.painted(0, area), self.shrink);
        let mut cells = Grid::new(Rect::new(0, 0, 1, 1));
        cells.set(Point::ZERO, Some(self.art.add(&bitmap)));
        Ok(Baked {
            cell: Point::new(bitmap.size().x.max(1), bitmap.size().y.max(1)),
            cells,
            offset: Point::ZERO,
            wrap: [false; 2],
        })
    }
}
