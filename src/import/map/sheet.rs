//! Where the tiles lie in a tile sheet, which is one image with tiles in rows and columns.

use crate::math::{Point, Rect};

/// The grid of tiles in an image. Tiles are numbered from 0, row by row.
#[derive(Clone, Copy)]
pub(in crate::import) struct Sheet {
    /// The number of columns and rows of whole tiles.
    pub grid: Point,
    tile_size: Point,
    /// The pixels above the first row and left of the first column.
    margin: i32,
    /// The distance from one tile's corner to the next one's.
    pitch: Point,
}

impl Sheet {
    /// Fits as many tiles into the image as it holds, with `spacing` pixels between neighbours.
    pub(in crate::import) fn new(image_size: Point, tile_size: Point, margin: i32, spacing: i32) -> Self {
        let pitch = tile_size + Point::splat(spacing);
        let tiles_that_fit = |image: i32, tile: i32, pitch: i32| ((image - margin - tile).div_euclid(pitch) + 1).max(0);
        let columns = tiles_that_fit(image_size.x, tile_size.x, pitch.x);
        let rows = tiles_that_fit(image_size.y, tile_size.y, pitch.y);
        Self { grid: Point::new(columns, rows), tile_size, margin, pitch }
    }

    pub(in crate::import) fn tile_count(&self) -> u32 {
        (self.grid.x * self.grid.y) as u32
    }

    /// Returns the number of the tile that holds a pixel, or of the nearest one.
    pub(in crate::import) fn id_at(&self, pixel: Point) -> u32 {
        let cell = (pixel - Point::splat(self.margin)).cell(self.pitch);
        let nearest = |index: i32, count: i32| index.min(count - 1).max(0);
        (nearest(cell.y, self.grid.y) * self.grid.x + nearest(cell.x, self.grid.x)) as u32
    }

    /// Returns the pixels that a tile takes up, or `None` if the sheet has no such tile.
    pub(in crate::import) fn tile_rect(&self, id: u32) -> Option<Rect> {
        if id >= self.tile_count() {
            return None;
        }
        let cell = Point::new(id as i32 % self.grid.x, id as i32 / self.grid.x);
        let corner = cell.times(self.pitch) + Point::splat(self.margin);
        Some(Rect::at(corner, self.tile_size))
    }
}
