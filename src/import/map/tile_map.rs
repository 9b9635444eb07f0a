//! The map as a whole, and how far it reaches.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::affine::Affine;
use super::layer::{Content, Layer};
use super::layout::Layout;
use super::tile::{Tile, TileUse, Tileset};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::level::Properties;
use crate::math::{Point, Rect};
use crate::ppu::Color;
use crate::rules::RulesVersion;

/// A map that has been read, with its tiles and their pictures.
pub(in crate::import) struct Map {
    /// The rules that it is being imported under.
    pub rules: RulesVersion,
    pub place: Place,
    pub name: String,
    pub layout: Layout,
    /// The length in pixels that counts as a tile, unless a property says otherwise.
    pub unit: i32,
    /// The cells that a finite map says it has. On an infinite map, they are the cells of its chunks.
    pub cells: Rect,
    pub infinite: bool,
    /// The box around [`cells`](Self::cells), in pixels.
    pub bounds: Rect,
    /// Whether a picture of it leaves out whatever lies beyond its bounds.
    pub is_cropped: bool,
    pub background: Option<Color>,
    /// When this pixel is in the middle of the view, parallax moves no layer.
    pub parallax_origin: Point,
    pub properties: Properties,
    pub tilesets: Vec<Tileset>,
    /// The tiles that are in use, and those that have a class.
    pub tiles: Vec<Tile>,
    /// What the numbers in the layers' cells stand for. The first is unused, since 0 is the empty cell.
    pub variants: Vec<TileUse>,
    /// The layers, from the back to the front.
    pub layers: Vec<Layer>,
    /// The ids that its properties refer to and that are those of objects in other maps, each with that map.
    pub links: BTreeMap<u32, PathBuf>,
    /// The names of the maps of its world, if its file knows of them.
    pub neighbours: Vec<String>,
}

impl Map {
    /// Returns the tile that a cell's number stands for.
    pub(in crate::import) fn tile(&self, variant: u32) -> &Tile {
        &self.tiles[self.variants[variant as usize].tile]
    }

    /// Returns the transform that takes the unit square to where a cell shows its tile, measured from the cell's
    /// bottom-left corner.
    pub(in crate::import) fn cell_transform(&self, variant: u32) -> Affine {
        let tile = self.tile(variant);
        let flips = self.variants[variant as usize].flips;
        let size = if tile.grid_sized { self.layout.tile } else { tile.size };
        let width = f64::from(size.x);
        let height = f64::from(size.y);
        Affine::translation([0.0, -height]) * tile.transform([width, height], flips, self.layout.orientation)
    }

    /// Returns the box around a picture of the whole map, which is what Tiled's image export shows: the map's bounds,
    /// widened by the layers' offsets, and the image layers.
    pub(in crate::import) fn picture_bounds(&self) -> Rect {
        if self.is_cropped {
            return self.bounds;
        }
        let mut min_offset = Point::ZERO;
        let mut max_offset = Point::ZERO;
        let mut images = Rect::default();
        for layer in &self.layers {
            let [x, y] = layer.offset;
            min_offset.x = min_offset.x.min(x.floor() as i32);
            min_offset.y = min_offset.y.min(y.floor() as i32);
            max_offset.x = max_offset.x.max(x.ceil() as i32);
            max_offset.y = max_offset.y.max(y.ceil() as i32);
            if let Content::Image { size, .. } = layer.content {
                images = images.union(Rect::at(layer.shift(), size));
            }
        }
        let left = self.bounds.x + min_offset.x;
        let top = self.bounds.y + min_offset.y;
        let right = self.bounds.right() + max_offset.x;
        let bottom = self.bounds.bottom() + max_offset.y;
        Rect::from_edges(left, top, right, bottom).union(images)
    }
}

/// Returns the box around the cells of all the tile layers.
pub(in crate::import) fn drawn_cells(layers: &[Layer]) -> Rect {
    let mut drawn = Rect::default();
    for cells in layers.iter().filter_map(Layer::cells) {
        drawn = drawn.union(cells.bounds());
    }
    drawn
}

/// Refuses a map if an edge of the pixels that it covers lies too far from the origin.
pub(in crate::import) fn check_reach(log: &mut Log, place: Place, pixels: Rect) -> Logged<()> {
    let edges = [pixels.x, pixels.y, pixels.right(), pixels.bottom()];
    let reach = edges.into_iter().map(i32::unsigned_abs).max().unwrap_or(0);
    log.limit(place, "pixels from the origin to the map's edge", u64::from(reach), limits::COORDINATE as u64)
}
