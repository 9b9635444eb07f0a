//! What the viewers may read of a frame's tables.

use super::{Bitmap, Color, DisplayList, LayerLine, Line, PaletteSlot, Picture};
use crate::math::{Point, Rect};

/// An entry of the sprite table.
pub(crate) struct Peeked {
    pub index: usize,
    /// On the screen.
    pub rect: Rect,
    pub tag: u32,
    pub pinned: bool,
    picture: Picture,
    age: u64,
}

impl DisplayList {
    /// The sprites that reach the screen.
    pub(crate) fn peek_sprites(&self) -> impl Iterator<Item = Peeked> {
        let sprites = self.sprites.iter().enumerate().filter_map(|(index, sprite)| {
            let (picture, age) = (sprite.picture?, sprite.age.map_or(self.ticks, u64::from));
            let rect = Rect::at(sprite.at, self.art.still(picture, age)?.size);
            Some(Peeked { index, rect, tag: sprite.tag, pinned: sprite.pinned, picture, age })
        });
        sprites.filter(|sprite| sprite.rect.overlaps(Rect::at(Point::ZERO, self.size())))
    }

    pub(crate) fn peek_picture(&self, sprite: &Peeked) -> Bitmap {
        self.art.bitmap(sprite.picture, sprite.age)
    }

    pub(crate) fn peek_line(&self, y: usize) -> Option<(Line, Vec<LayerLine>)> {
        Some((
            *self.lines.get(y)?,
            self.layers().iter().map(|layer| layer.lines.get(y).copied().unwrap_or_default()).collect(),
        ))
    }

    /// The size of a layer's cells, and the different ones that are on the screen.
    pub(crate) fn peek_tiles(&self, layer: usize) -> Option<(Point, Vec<Bitmap>)> {
        let layer = self.layers().get(layer)?;
        let plane = layer.plane.as_ref()?;
        let bounds = plane.cells.bounds();
        let wrap = |wraps: bool, at: i32, start: i32, length: i32| {
            if wraps && length > 0 { start + (at - start).rem_euclid(length) } else { at }
        };
        let cells = Rect::at(layer.scroll, self.size()).cells(plane.cell).points();
        let cells = cells.map(|at| {
            Point::new(wrap(layer.wrap_x, at.x, bounds.x, bounds.w), wrap(layer.wrap_y, at.y, bounds.y, bounds.h))
        });
        let pictures: std::collections::BTreeSet<_> = cells.filter_map(|at| plane.cells.get(at)).collect();
        Some((plane.cell, pictures.into_iter().map(|picture| plane.art.bitmap(picture, self.ticks)).collect()))
    }

    /// The colours of the sprites, and of the last layer's art, that palettes can reach.
    pub(crate) fn peek_colors(&self) -> [Vec<Color>; 2] {
        let planes = self.layers().iter().filter_map(|layer| layer.plane.as_ref());
        let scenery = planes.map(|plane| &plane.art).rfind(|art| !std::sync::Arc::ptr_eq(art, &self.art));
        [self.art.colors(), scenery.map(|art| art.colors()).unwrap_or_default()]
    }

    /// Each palette that changes anything, with its swaps.
    pub(crate) fn peek_palettes(&self) -> impl Iterator<Item = (usize, Vec<[Color; 2]>)> {
        let swaps = (0..PaletteSlot::COUNT).map(|slot| {
            self.palettes[slot].swaps.iter().map(|&(from, to)| [from, to].map(Color::from_pixel)).collect::<Vec<_>>()
        });
        swaps.enumerate().filter(|(_, swaps)| !swaps.is_empty())
    }
}
