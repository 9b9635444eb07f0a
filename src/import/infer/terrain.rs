//! Lays a map's tiles and shapes into its collision.

use rustc_hash::FxHashMap;

use super::{BELT, Inference, Role, Survey, art, marks};
use crate::import::bake::{Fate, Plan};
use crate::import::limits;
use crate::import::log::{Log, Outcome, Place};
use crate::import::map::{Affine, Layer, Map, Shape, Tile};
use crate::level::{Matter, Outline, Patches, Properties, Surface, Terrain, TerrainBuilder, View};
use crate::math::{Fx, Point, Rect};

/// Shapes count this many tiles outside their map.
const MARGIN_TILES: i32 = 16;
/// The unseen walls at a map's sides go this many tiles above it.
const WALL_TILES: i32 = 64;

struct Laying<'a> {
    log: &'a mut Log,
    builder: TerrainBuilder,
    cell: Point,
    bounds: Rect,
    rows: u64,
    steps: u64,
}

fn surface(matter: Matter, properties: [&Properties; 2], mirrored: bool) -> Surface {
    let from = properties.into_iter().find(|properties| properties.get(BELT.name).is_some()).unwrap_or(properties[0]);
    let speed = if matter.has(Matter::CONVEYOR) { BELT.number(from) * if mirrored { -1 } else { 1 } } else { Fx::ZERO };
    Surface { matter, speed }
}

/// A tile's shapes in the unit square, each with what it is made of.
fn shapes(tile: &Tile, matter: Matter, rule: Inference) -> Vec<(Outline, Matter)> {
    let unit = Affine::scale([1.0 / f64::from(tile.size.x), 1.0 / f64::from(tile.size.y)]);
    let own = |class: &str| {
        marks::terrain_class(class).filter(|own| !own.has(Matter::COIN | Matter::BREAKABLE)).unwrap_or(matter)
    };
    if !tile.shapes.is_empty() {
        return tile
            .shapes
            .iter()
            .map(|(outline, class)| (outline.map(|point| unit.apply(point)), own(class)))
            .collect();
    }
    // What was marked on purpose fills its cell. A guess keeps to what is drawn, and so does anything that hurts.
    let drawn = matter == Matter::HAZARD || (rule >= Inference::Name && matter.has(Matter::SOLID | Matter::ONEWAY));
    vec![(
        drawn.then(|| art::silhouette(tile)).flatten().unwrap_or_else(|| Outline::rectangle(0.0, 0.0, 1.0, 1.0)),
        matter,
    )]
}

impl Laying<'_> {
    fn cut(
        &mut self,
        place: Place,
        outline: &Outline,
        surface: Surface,
        clip: Rect,
        patches: &mut Patches,
    ) -> Outcome<()> {
        let area = outline.bounds().grown(1, 1).intersection(clip);
        self.rows += outline.work(clip) / if outline.points.len() <= 8 { 16 } else { 1 };
        self.log.limit(place, "rows in the edges of collision shapes", self.rows, limits::SHAPE_ROWS)?;
        self.spend(
            place,
            (area.area() / self.cell.x as u64) * (outline.points.len() as u64).div_ceil(64)
                + 4 * area.cells(self.cell).area(),
        )?;
        self.builder.cut(outline, surface, clip, limits::MASK_BYTES, patches);
        self.log.limit(place, "bytes of collision masks", self.builder.mask_bytes(), limits::MASK_BYTES)
    }

    fn spend(&mut self, place: Place, steps: u64) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        self.log.limit(place, "steps to turn shapes into collision", self.steps, limits::SHAPE_STEPS)
    }

    /// Lays shapes that are measured from `anchor`. They are cut once for each way that they can lie on the grid.
    fn stamp(
        &mut self,
        place: Place,
        shapes: &[(Outline, Surface)],
        anchor: Point,
        cuts: &mut FxHashMap<Point, Patches>,
    ) -> Outcome<()> {
        let cell = anchor.cell(self.cell);
        let phase = anchor - cell.times(self.cell);
        if let std::collections::hash_map::Entry::Vacant(place_for) = cuts.entry(phase) {
            let (mut patches, reach) = (Patches::default(), limits::TILE_SIDE as i32 * 2);
            for (outline, surface) in shapes {
                let outline = outline.map(|[x, y]| [x + f64::from(phase.x), y + f64::from(phase.y)]);
                self.cut(place, &outline, *surface, Rect::default().grown(reach, reach), &mut patches)?;
            }
            place_for.insert(patches);
        }
        let patches = &cuts[&phase];
        self.builder.lay(patches, cell);
        self.spend(place, patches.len())?;
        self.log.limit(place, "bytes of collision masks", self.builder.mask_bytes(), limits::MASK_BYTES)
    }

    fn tiles(&mut self, map: &Map, layer: &Layer, roles: &[(Role, Inference)], fates: &[Fate]) -> Outcome<()> {
        enum Entry {
            Piece(Matter),
            Shapes(Vec<(Outline, Surface)>, FxHashMap<Point, Patches>),
        }
        let mut entries: Vec<Option<Entry>> = std::iter::repeat_with(|| None).take(map.variants.len()).collect();
        for ((used, &(role, rule)), fate) in layer.used().iter().zip(roles).zip(fates) {
            let (tile, mirrored) = (map.tile(used.variant), map.variants[used.variant as usize].is_mirrored());
            entries[used.variant as usize] = match (role, fate) {
                (Role::Terrain(matter), Fate::Piece) => Some(Entry::Piece(matter)),
                (Role::Terrain(matter), Fate::Scenery) => {
                    let transform = map.cell_transform(used.variant);
                    let placed = if map.layout.is_square() || !tile.shapes.is_empty() {
                        shapes(tile, matter, rule)
                            .into_iter()
                            .map(|(outline, matter)| (outline.map(|point| transform.apply(point)), matter))
                            .collect()
                    } else {
                        vec![(map.layout.cell_outline(), matter)]
                    };
                    let made_of =
                        |(outline, matter)| (outline, surface(matter, [&tile.properties, &layer.properties], mirrored));
                    Some(Entry::Shapes(Vec::into_iter(placed).map(made_of).collect(), FxHashMap::default()))
                }
                _ => None,
            };
        }
        let Some(cells) = layer.cells().filter(|_| entries.iter().any(Option::is_some)) else { return Ok(()) };
        let shift = layer.shift();
        cells.try_scan(false, false, |cell, variant| {
            match &mut entries[variant as usize] {
                Some(Entry::Piece(matter)) => self.builder.add_piece(cell, *matter),
                Some(Entry::Shapes(shapes, cuts)) => {
                    self.stamp(layer.place, shapes, map.layout.anchor(cell) + shift, cuts)?
                }
                None => {}
            }
            Ok(())
        })
    }

    fn objects(&mut self, map: &Map, layer: &Layer, roles: &[(Role, Inference)], fates: &[Fate]) -> Outcome<()> {
        for ((object, &(role, rule)), fate) in layer.objects().iter().zip(roles).zip(fates) {
            let (Role::Terrain(matter), Fate::Scenery) = (role, fate) else { continue };
            let (placed, mirrored) = match object.shape {
                Shape::Tile(used, transform) => {
                    let shapes = shapes(&map.tiles[used.tile], matter, rule.max(Inference::Name)).into_iter();
                    (
                        shapes.map(|(outline, matter)| (outline.map(|point| transform.apply(point)), matter)).collect(),
                        used.is_mirrored(),
                    )
                }
                _ => (vec![(object.outline.clone(), matter)], false),
            };
            let mut patches = Patches::default();
            for (outline, matter) in placed {
                self.cut(
                    object.place,
                    &outline,
                    surface(matter, [&object.properties, &layer.properties], mirrored),
                    self.bounds,
                    &mut patches,
                )?;
            }
            self.builder.lay(&patches, Point::ZERO);
        }
        Ok(())
    }

    /// On a map that is not a rectangle, the empty cells beside its tiles keep the hero on it.
    fn shore(&mut self, map: &Map) -> Outcome<()> {
        let grids: Vec<_> = map.layers.iter().filter_map(Layer::cells).collect();
        let is_land = |cell: Point| grids.iter().any(|cells| cells.get(cell) != 0);
        let (shapes, mut cuts) =
            ([(map.layout.cell_outline(), Surface { matter: Matter::SOLID, speed: Fx::ZERO })], FxHashMap::default());
        for (index, cells) in grids.iter().enumerate() {
            cells.try_scan(false, false, |cell, _| {
                let inner = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, 1), (1, -1), (-1, 1)]
                    .into_iter()
                    .map(|(x, y)| cell + Point::new(x, y));
                let seen = grids[..index].iter().any(|cells| cells.get(cell) != 0);
                inner
                    .filter(|&near| !seen && !is_land(near))
                    .try_for_each(|near| self.stamp(map.place, &shapes, map.layout.anchor(near), &mut cuts))
            })?;
        }
        Ok(())
    }
}

pub(in crate::import) fn terrain(log: &mut Log, map: &Map, survey: &Survey, plan: &Plan) -> Outcome<Terrain> {
    let cell = map.layout.period();
    let bounds = map.bounds.grown(MARGIN_TILES * cell.x, MARGIN_TILES * cell.y);
    log.limit(map.place, "cells in the map", bounds.cells(cell).area(), limits::SPREAD_CELLS / 2)?;
    let mut laying = Laying { log, builder: TerrainBuilder::new(bounds, cell), cell, bounds, rows: 0, steps: 0 };
    for ((layer, roles), own) in map.layers.iter().zip(&survey.roles).zip(&plan.layers) {
        laying.tiles(map, layer, roles, &own.fates)?;
        laying.objects(map, layer, roles, &own.fates)?;
    }
    if !map.layout.is_square() && survey.view == View::Top {
        laying.shore(map)?;
    }
    Ok(laying.builder.finish())
}

/// Unseen walls along the edges of the map at `own` where no other map carries on. Seen from the side, its top and
/// bottom are open.
pub(in crate::import) fn walls(own: Rect, view: View, all: &[Rect], tile: i32) -> Vec<Rect> {
    let reach = if view == View::Side { WALL_TILES * tile } else { 1 };
    let mut walls = Vec::new();
    for x in [own.x - 1, own.right()] {
        let beside = all.iter().filter(|other| (other.x..other.right()).contains(&x) && **other != own);
        // Where a neighbour is as tall, the air above the two is one.
        let open = beside.map(|other| {
            (if other.y <= own.y && other.bottom() > own.y { own.y - reach } else { other.y }, other.bottom())
        });
        walls.extend(
            closed(own.y - reach, own.bottom(), open).map(|(top, bottom)| Rect::from_edges(x, top, x + 1, bottom)),
        );
    }
    for y in [own.y - 1, own.bottom()].into_iter().filter(|_| view == View::Top) {
        let open =
            all.iter().filter(|other| (other.y..other.bottom()).contains(&y)).map(|other| (other.x, other.right()));
        walls.extend(closed(own.x, own.right(), open).map(|(left, right)| Rect::from_edges(left, y, right, y + 1)));
    }
    walls
}

/// What is left of the stretch from `start` to `end` outside the `open` ones.
fn closed(mut start: i32, end: i32, open: impl Iterator<Item = (i32, i32)>) -> impl Iterator<Item = (i32, i32)> {
    let mut open: Vec<_> = open.chain([(end, end)]).collect();
    open.sort_unstable();
    open.into_iter()
        .map(move |(from, to)| {
            let gap = (start, from.min(end));
            start = start.max(to);
            gap
        })
        .filter(|(from, to)| from < to)
}
