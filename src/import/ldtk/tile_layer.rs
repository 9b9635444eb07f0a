//! Converts a Tiles, an Auto or an IntGrid layer into a grid with one tile to a cell.
//!
//! The layer is cut into squares. All that falls into a square becomes one tile, whose class is the name of the
//! square's IntGrid value if it has one.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::conversion::{Conversion, OpenTileset, add_tags};
use super::pieces::{Piece, aligned};
use super::schema::{self, LayerDefinition, point};
use super::{custom_data, fields};
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::map::{Content, Cut, Flips, Tile, TileKind, TileUse, Tileset};
use crate::level::Value;
use crate::math::{Grid, Point, Rect, sort_by_key};
use crate::ppu::{Bitmap, Color};

/// The layer that is being converted.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub place: Place,
    pub layer: &'a schema::Layer<'a>,
    pub definition: &'a LayerDefinition,
    /// How much its tiles are scaled about its top-left corner.
    pub scale: f64,
    /// The pixels of the layer that can be seen.
    pub visible: Rect,
}

/// One of the layer's tiles, as it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stamp {
    piece: Piece,
    /// Its number in the tileset.
    id: u32,
}

/// All that decides what a square's tile is. Squares that are alike share one.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Square {
    /// They are measured from the square's corner, and the last is on top.
    stamps: Vec<Stamp>,
    value: u32,
    /// How far the square's bottom-left corner is from that of the map's cell which holds it.
    offset: Point,
}

struct Converter<'a, 'conversion, 'files> {
    conversion: &'a mut Conversion<'conversion, 'files>,
    source: Source<'a>,
    tileset: Option<Arc<OpenTileset<'conversion>>>,
    /// The side of a square. It is never less than that of the map's cells, so each square has a cell to itself.
    side: i32,
    /// The tileset under whose name corrections know the IntGrid's values.
    value_tileset: Option<usize>,
    variants: FxHashMap<Square, u32>,
}

pub(super) fn convert(conversion: &mut Conversion, source: Source) -> Logged<Content> {
    let side = source.layer.grid_size.0.max(conversion.grid);
    let mut converter =
        Converter { conversion, source, tileset: None, side, value_tileset: None, variants: FxHashMap::default() };
    let values = converter.values()?;
    let stamps = converter.stamps()?;
    let covers = converter.covers(&stamps)?;

    let grid = Point::splat(converter.conversion.grid);
    let mut squares =
        covers.iter().fold(values.bounds(), |all, &(square, _)| all.union(Rect::at(square, Point::splat(1))));
    squares = squares.intersection(source.visible.cells(Point::splat(side)));
    let area = Rect::at(squares.corner() * side, squares.size() * side).cells(grid);
    converter.conversion.files.log.limit(source.place, "cells in the layer", area.area(), limits::LAYER_CELLS)?;
    let mut cells = Grid::new(area);

    for pile in covers.chunk_by(|(a, _), (b, _)| a == b) {
        let (square, _) = pile[0];
        let moved = |&(_, index): &(Point, usize)| Stamp {
            piece: stamps[index].piece.shifted(-square * side),
            ..stamps[index]
        };
        converter.fill(&mut cells, square, pile.iter().map(moved).collect(), values.get(square))?;
    }
    values.try_scan(false, false, |square, value| {
        if squares.contains(square) && cells.get(converter.cell_of(square)) == 0 {
            converter.fill(&mut cells, square, Vec::new(), value)?;
        }
        Ok(())
    })?;
    Ok(Content::from_cells(cells, converter.conversion.variants.len()))
}

impl Converter<'_, '_, '_> {
    fn name(&self) -> String {
        quoted(&self.source.layer.identifier)
    }

    /// Returns the IntGrid's values. A layer that is scaled lies in the distance, and its values mean nothing.
    fn values(&mut self) -> Logged<Grid<u32>> {
        let Source { layer, place, scale, .. } = self.source;
        if layer.kind != "IntGrid" || (scale != 1.0 && !layer.auto_layer_tiles.is_empty()) {
            return Ok(Grid::default());
        }
        let name = self.name();
        let log = &mut self.conversion.files.log;
        if layer.grid_size.0 != self.side {
            return Err(log.error(place, format!("layer {name} has a finer grid than its definition"), ""));
        }
        let bounds = Rect::new(0, 0, layer.columns.0.max(0), layer.rows.0.max(0));
        log.limit(place, format_args!("cells in layer {name}"), bounds.area(), limits::LAYER_CELLS)?;

        let mut values = Grid::new(bounds);
        if let Some(listed) = &layer.int_grid_csv {
            if listed.len() as u64 != bounds.area() {
                let message = format!("layer {name} has {} cells, not {}×{}", listed.len(), bounds.w, bounds.h);
                return Err(log.error(place, message, ""));
            }
            for (cell, &value) in bounds.points().zip(listed.iter()) {
                values.set(cell, value);
            }
            return Ok(values);
        }
        for old in layer.int_grid.iter() {
            if u64::from(old.coord_id) >= bounds.area() {
                return Err(log.error(place, format!("layer {name} has a cell outside it"), ""));
            }
            let index = old.coord_id as i32;
            values.set(Point::new(index % bounds.w, index / bounds.w), old.v.saturating_add(1));
        }
        Ok(values)
    }

    /// Lists the layer's tiles, in the order in which they are drawn.
    fn stamps(&mut self) -> Logged<Vec<Stamp>> {
        let Source { layer, definition, place, scale, .. } = self.source;
        let tiles = if layer.grid_tiles.is_empty() { &layer.auto_layer_tiles } else { &layer.grid_tiles };
        if tiles.is_empty() {
            return Ok(Vec::new());
        }
        let name = self.name();
        let Some(tileset) = layer.tileset.and_then(|uid| self.conversion.tileset_definition(uid)) else {
            self.conversion.files.log.warn(
                place,
                format!("layer {name} has no tileset, so its tiles are left out"),
                "",
            );
            return Ok(Vec::new());
        };
        let size = Point::splat(tileset.tile_grid_size.0);
        let tileset = self.conversion.tileset(tileset)?;

        let scaled = |length: i32| (f64::from(length) * scale).round() as i32;
        let mut stamps = Vec::new();
        for tile in tiles.iter() {
            let source = Rect::at(point(tile.src), size);
            // The last row and column of tiles may be cut short by the image's edge.
            let has_corner = tileset.has(Rect::at(source.corner(), Point::splat(1)));
            if !has_corner && !tileset.is_missing() && !self.conversion.files.log.is_flooded() {
                let message = format!("layer {name} shows a tile that is outside its tileset's image");
                self.conversion.files.log.warn(place, message, "open and save the project in LDtk");
            }
            // A tile that is not of the grid's size shares its pivot with its cell.
            let cell = Rect::at(point(tile.px), Point::splat(layer.grid_size.0));
            let rect = aligned(size, cell, [definition.tile_pivot_x, definition.tile_pivot_y]);
            let piece = Piece {
                source: tileset.cut(source).rect,
                target: Rect::from_edges(scaled(rect.x), scaled(rect.y), scaled(rect.right()), scaled(rect.bottom())),
                flip_x: tile.flips & 1 != 0,
                flip_y: tile.flips & 2 != 0,
                alpha: (tile.opacity * 255.0).round() as u8,
            };
            stamps.push(Stamp { piece, id: tile.id });
        }
        self.tileset = Some(tileset);
        Ok(stamps)
    }

    /// Lists each square that a stamp covers, with the stamp's place in the list. They are sorted by square.
    fn covers(&mut self, stamps: &[Stamp]) -> Logged<Vec<(Point, usize)>> {
        let mut covers = Vec::new();
        for (index, stamp) in stamps.iter().enumerate() {
            let shown = stamp.piece.target.intersection(self.source.visible);
            if !shown.is_empty() {
                let squares = shown.cells(Point::splat(self.side));
                self.conversion.count_pieces(self.source.place, squares.area())?;
                covers.extend(squares.points().map(|square| (square, index)));
            }
        }
        sort_by_key(&mut covers, |&(square, index)| (square.y, square.x, index));
        Ok(covers)
    }

    /// Returns the map's cell that holds a square's bottom-left pixel. A tile stands on its cell's bottom-left corner.
    fn cell_of(&self, square: Point) -> Point {
        (square * self.side + Point::new(0, self.side - 1)).cell(Point::splat(self.conversion.grid))
    }

    fn fill(&mut self, cells: &mut Grid<u32>, square: Point, stamps: Vec<Stamp>, value: u32) -> Logged<()> {
        let cell = self.cell_of(square);
        let down = Point::new(0, 1);
        let offset = (square + down) * self.side - (cell + down) * self.conversion.grid;
        let square = Square { stamps, value, offset };
        let variant = match self.variants.get(&square) {
            Some(&variant) => variant,
            None => self.add_variant(square)?,
        };
        cells.set(cell, variant);
        Ok(())
    }

    fn add_variant(&mut self, square: Square) -> Logged<u32> {
        let area = Rect::at(Point::ZERO, Point::splat(self.side));
        let mut tile = Tile::still(self.source.place, Cut::placeholder(), area.size());
        let mut flips = Flips::default();
        if let Some(tileset) = self.tileset.clone()
            && let Some(top) = square.stamps.last()
        {
            tile.tileset = Some(tileset.index);
            tile.id = top.id;
            let labelled = self.label(&mut tile, &tileset, &square.stamps);
            let Piece { source, target, flip_x, flip_y, alpha } = top.piece;
            // A tile that is alone in its square needs no painting, and so it can be animated.
            let is_alone = square.stamps.len() == 1 && target == area && alpha == u8::MAX;
            if is_alone && (tileset.is_missing() || (tileset.has(source) && source.size() == area.size())) {
                tile.show(tileset.cut(source));
                flips = Flips { horizontal: flip_x, vertical: flip_y, ..flips };
                custom_data::animate(&mut self.conversion.files.log, &mut tile, &tileset, top.id);
                custom_data::shape(&mut self.conversion.files.log, &mut tile, &tileset, top.id);
            } else {
                let pieces: Vec<Piece> = square.stamps.iter().map(|stamp| stamp.piece).collect();
                tile.show(self.conversion.paint(tile.place, &tileset.cut(source).bitmap, &pieces, area)?);
                if let Some(stamp) = labelled.filter(|stamp| stamp.piece.target == area) {
                    custom_data::shape(&mut self.conversion.files.log, &mut tile, &tileset, stamp.id);
                    mirror_shapes(&mut tile, stamp.piece);
                }
            }
        }

        if square.value != 0 {
            self.give_value(&mut tile, &square);
        } else if self.source.layer.kind != "Tiles" && tile.class.is_empty() && tile.properties.iter().next().is_none()
        {
            // Rules have drawn it because of the values around it, and it is those that say what is there.
            tile.properties.set("scenery", Value::Bool(true));
        }
        tile.offset = square.offset;

        let tile = self.conversion.add_tile(tile)?;
        let variant = self.conversion.variants.len() as u32;
        self.conversion.variants.push(TileUse { tile, flips });
        self.variants.insert(square, variant);
        Ok(variant)
    }

    /// Gives a tile the enum tags and the custom data of the uppermost stamp in its middle that has any, and returns that.
    fn label(&self, tile: &mut Tile, tileset: &OpenTileset, stamps: &[Stamp]) -> Option<Stamp> {
        let is_labelled = |stamp: &&Stamp| {
            let is_in_middle = stamp.piece.target.contains(Point::splat(self.side / 2));
            is_in_middle && (tileset.tags.contains_key(&stamp.id) || tileset.custom_data.contains_key(&stamp.id))
        };
        let stamp = *stamps.iter().rfind(is_labelled)?;
        tile.id = stamp.id;
        tile.properties = custom_data::properties(tileset.custom_data.get(&stamp.id).unwrap_or(&""));
        add_tags(&mut tile.properties, tileset.tags.get(&stamp.id).into_iter().flatten().copied());
        tile.class = tile.properties.tags().next().unwrap_or_default().to_owned();
        Some(stamp)
    }

    /// Makes a tile stand for an IntGrid value. In a layer with no tiles, it is a square of the value's colour.
    fn give_value(&mut self, tile: &mut Tile, square: &Square) {
        let Source { layer, definition, place, .. } = self.source;
        let mut numbered = definition.int_grid_values.iter().zip(1..);
        let value = numbered.find(|(own, position)| own.value.unwrap_or(*position) == square.value).map(|(own, _)| own);
        if value.is_none() {
            let message = format!("layer {} has the value {}, which it does not define", self.name(), square.value);
            self.conversion.files.log.warn(place, message, "");
        }

        let tilesets = &mut self.conversion.tilesets;
        let index = *self.value_tileset.get_or_insert(tilesets.len());
        if index == tilesets.len() {
            let count = Some(definition.int_grid_values.len() as u32);
            tilesets.push(Tileset { name: layer.identifier.clone(), tile: tile.size, count });
        }
        tile.tileset = Some(index);
        tile.id = square.value;
        tile.kind = if self.tileset.is_some() { TileKind::Value } else { TileKind::Swatch };
        if square.stamps.is_empty() {
            let color = value.and_then(|value| fields::color(&value.color)).filter(|_| tile.kind == TileKind::Swatch);
            tile.show(Cut::whole(Bitmap::from_fn(1, 1, |_, _| color.unwrap_or(Color::CLEAR))));
        }

        let Some(value) = value else { return };
        if let Some(name) = &value.identifier {
            tile.class.clone_from(name);
        }
        let group = definition.int_grid_values_groups.iter().find(|group| Some(group.uid) == value.group_uid);
        add_tags(&mut tile.properties, group.and_then(|group| group.identifier.as_deref()));
    }
}

/// Flips the shapes of a tile that has been painted, as the piece that they come from was.
fn mirror_shapes(tile: &mut Tile, piece: Piece) {
    let side = f64::from(tile.size.x);
    let mirrored = |along: f64, is_flipped: bool| if is_flipped { side - along } else { along };
    for (outline, _) in &mut tile.shapes {
        *outline = outline.map(|[x, y]| [mirrored(x, piece.flip_x), mirrored(y, piece.flip_y)]);
    }
}
