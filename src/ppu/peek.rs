//! Read-only views of a frame's tables, for the viewers in `inspect`.
//!
//! The renderer's own types stay private to this module, so these methods hand out copies in plain types. Unlike the
//! rest of the renderer, they allocate freely.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::transform::Transform;
use super::{Bitmap, Color, DisplayList, LayerLine, Line, Palette, Picture, Sprite};
use crate::math::{Point, Rect};

/// An entry of the sprite table, as a viewer sees it.
pub(crate) struct Peeked {
    /// Its place in the table.
    pub index: usize,
    /// Where it lies on the screen, before it is clipped.
    pub rect: Rect,
    pub tag: u32,
    pub pinned: bool,
    picture: Picture,
    /// How many ticks its animation has run.
    age: u64,
}

impl DisplayList {
    /// Returns the sprites that reach the screen, in the order of the table.
    pub(crate) fn peek_sprites(&self) -> impl Iterator<Item = Peeked> {
        let screen = Rect::at(Point::ZERO, self.size());
        let sprites = self.sprites.iter().enumerate().filter_map(|(index, sprite)| self.peek_sprite(index, sprite));
        sprites.filter(move |sprite| sprite.rect.overlaps(screen))
    }

    /// Describes one entry of the table. Returns `None` if it has no picture to show.
    fn peek_sprite(&self, index: usize, sprite: &Sprite) -> Option<Peeked> {
        let picture = sprite.picture?;
        let age = sprite.animation_ticks(self.ticks);
        let still = self.art.still(picture, age)?;
        let rect = if sprite.is_transformed() {
            Transform::new(sprite, still).bounds
        } else {
            Rect::at(sprite.at, still.size)
        };
        Some(Peeked { index, rect, tag: sprite.tag, pinned: sprite.pinned, picture, age })
    }

    /// Returns the picture that a sprite shows in this frame, before any flip or palette.
    pub(crate) fn peek_picture(&self, sprite: &Peeked) -> Bitmap {
        self.art.bitmap(sprite.picture, sprite.age)
    }

    /// Returns the settings of line `y`, and what that line changes about each layer.
    pub(crate) fn peek_line(&self, y: usize) -> Option<(Line, Vec<LayerLine>)> {
        let settings = *self.lines.get(y)?;
        let layer_settings = self.layers().iter().map(|layer| layer.line_settings(y)).collect();
        Some((settings, layer_settings))
    }

    /// Returns the size of a layer's cells, and each different picture that it has on the screen.
    pub(crate) fn peek_tiles(&self, layer: usize) -> Option<(Point, Vec<Bitmap>)> {
        let layer = self.layers().get(layer)?;
        let plane = layer.plane.as_ref()?;
        let bounds = plane.cells.bounds();
        let cells_in_view = Rect::at(layer.scroll, self.size()).cells(plane.cell);
        let pictures: BTreeSet<_> =
            cells_in_view.points().filter_map(|cell| plane.cells.get(layer.wrap_cell(cell, bounds))).collect();
        let bitmaps = pictures.into_iter().map(|picture| plane.art.bitmap(picture, self.ticks)).collect();
        Some((plane.cell, bitmaps))
    }

    /// Lists the pictures that a layer has on the screen, each with its place. One that repeats across counts as a single
    /// image, as it is in Tiled. This is for benchmarks.
    #[doc(hidden)]
    pub fn peek_pictures(&self, layer: usize) -> Vec<(Point, Bitmap)> {
        let Some(layer) = self.layers().get(layer) else { return Vec::new() };
        let Some(plane) = &layer.plane else { return Vec::new() };
        let cell_at = |cell: Point| Some(plane.art.bitmap(plane.cells.get(cell)?, self.ticks));
        let view = Rect::at(layer.scroll, self.size());
        if !layer.wrap_x {
            let placed = |cell: Point| Some((cell.times(plane.cell) - layer.scroll, cell_at(cell)?));
            return view.cells(plane.cell).points().filter_map(placed).collect();
        }
        let bounds = plane.cells.bounds();
        let cells: Vec<_> = bounds.points().map(cell_at).collect();
        let image = Bitmap::from_fn(bounds.w * plane.cell.x, bounds.h * plane.cell.y, |x, y| {
            let cell = &cells[(y / plane.cell.y * bounds.w + x / plane.cell.x) as usize];
            cell.as_ref().map_or(Color::CLEAR, |cell| cell.get(x % plane.cell.x, y % plane.cell.y))
        });
        let copies = view.cells(image.size());
        (copies.x..copies.right())
            .map(|copy| (Point::new(copy * image.size().x, 0) - layer.scroll, image.clone()))
            .collect()
    }

    /// Returns the colours that palettes can reach: first those of the sprites, and then those of the scenery. The
    /// scenery is the art of the last layer that does not share the sprites' art.
    pub(crate) fn peek_colors(&self) -> [Vec<Color>; 2] {
        let planes = self.layers().iter().filter_map(|layer| layer.plane.as_ref());
        let scenery = planes.map(|plane| &plane.art).rfind(|art| !Arc::ptr_eq(art, &self.art));
        let scenery_colors = scenery.map(|art| art.colors()).unwrap_or_default();
        [self.art.colors(), scenery_colors]
    }

    /// Returns the number of each palette that has swaps, with those swaps as `[from, to]`.
    pub(crate) fn peek_palettes(&self) -> impl Iterator<Item = (usize, Vec<[Color; 2]>)> {
        self.palettes.iter().map(swapped_colors).enumerate().filter(|(_, swaps)| !swaps.is_empty())
    }
}

fn swapped_colors(palette: &Palette) -> Vec<[Color; 2]> {
    palette.swaps.iter().map(|swap| [Color::from_pixel(swap.from), Color::from_pixel(swap.to)]).collect()
}
