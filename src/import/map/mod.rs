//! A map as Tiled means it: groups flattened, inheritance done, and everything placed in the pixels of Tiled's own view.

mod affine;
mod layers;
mod layout;
mod objects;
mod tiles;
mod values;

use std::path::Path;
pub(super) use values::bytes as property_bytes;

pub(super) use affine::Affine;
pub(super) use layers::{Content, Layer, Used};
pub(super) use layout::Layout;
use layout::Orientation;
pub(super) use objects::{Object, Shape, TextObject};
pub(super) use tiles::{Cut, Frames, Tile, TileUse, Tileset};

use super::limits;
use super::log::{Outcome, Place};
use super::tiled::document;
use crate::import::reader::Files;
use crate::level::Properties;
use crate::math::{Point, Rect};
use crate::ppu::Color;

pub(super) struct Map {
    pub place: Place,
    pub name: String,
    pub layout: Layout,
    /// The cells of a finite map; on an infinite one, those of its chunks.
    pub cells: Rect,
    pub infinite: bool,
    /// The same in pixels.
    pub bounds: Rect,
    pub background: Option<Color>,
    pub parallax_origin: Point,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    /// Those in use, and those with a class.
    pub tiles: Vec<Tile>,
    /// What the numbers in the layers' cells stand for; the first is unused.
    pub variants: Vec<TileUse>,
    /// From the back.
    pub layers: Vec<Layer>,
}

impl Map {
    pub(super) fn read(files: &mut Files, path: &Path) -> Outcome<Self> {
        files.log.enter_map(path);
        files.images.trim();
        let (source, mut tables) = document::read(files, path)?;
        let layout = Layout::new(&source);
        let mut grids = std::mem::take(&mut tables.layers);
        let mut shelf = tiles::Shelf::new(files, &source, &tables, &layout);
        let layers = layers::flatten(&mut shelf, &mut grids)?;
        let variants = shelf.variants(&layers)?;
        let (tilesets, tiles) = shelf.finish()?;

        let stated = Rect::new(0, 0, source.width as i32, source.height as i32);
        let drawn =
            layers.iter().filter_map(Layer::cells).map(|cells| cells.bounds()).fold(Rect::default(), Rect::union);
        let cells = if source.infinite() && !drawn.is_empty() { drawn } else { stated };
        let extent = layout.bounds(cells.union(drawn));
        let reach = [extent.x, extent.y, extent.right(), extent.bottom()].map(|edge| u64::from(edge.unsigned_abs()));
        files.log.limit(
            tables.place,
            "pixels from the origin to the map's edge",
            reach.into_iter().max().unwrap_or(0),
            limits::COORDINATE as u64,
        )?;
        Ok(Self {
            place: tables.place,
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            cells,
            infinite: source.infinite(),
            bounds: layout.bounds(cells),
            layout,
            background: source.background_color.map(values::color),
            parallax_origin: Point::new(
                source.parallax_origin_x.round() as i32,
                source.parallax_origin_y.round() as i32,
            ),
            properties: values::properties(&source.properties),
            tilesets,
            tiles,
            variants,
            layers,
        })
    }

    /// The tile that a cell's number stands for.
    pub(super) fn tile(&self, variant: u32) -> &Tile {
        &self.tiles[self.variants[variant as usize].tile]
    }

    /// Takes the unit square to where a cell shows its tile, measured from the cell's bottom-left corner.
    pub(super) fn cell_transform(&self, variant: u32) -> Affine {
        let (tile, flags) = (self.tile(variant), self.variants[variant as usize].flags);
        let size = if tile.grid_sized { self.layout.tile } else { tile.size };
        let size = [size.x, size.y].map(f64::from);
        Affine::translation([0.0, -size[1]])
            * tile.transform(size, flags, self.layout.orientation == Orientation::Hexagonal)
    }

    /// The box around what Tiled's image export shows.
    pub(super) fn picture_bounds(&self) -> Rect {
        let (mut low, mut high) = (Point::ZERO, Point::ZERO);
        let mut images = Rect::default();
        for layer in &self.layers {
            let [x, y] = layer.offset;
            low = Point::new(low.x.min(x.floor() as i32), low.y.min(y.floor() as i32));
            high = Point::new(high.x.max(x.ceil() as i32), high.y.max(y.ceil() as i32));
            if let Content::Image { size, .. } = layer.content {
                images = images.union(Rect::at(layer.shift(), size));
            }
        }
        let bounds = self.bounds;
        Rect::from_edges(bounds.x + low.x, bounds.y + low.y, bounds.right() + high.x, bounds.bottom() + high.y)
            .union(images)
    }
}
