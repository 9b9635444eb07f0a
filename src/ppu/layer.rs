//! The background layers of a frame.
//!
//! A [`Plane`] is a grid of pictures that never changes and is shared between frames. A [`Layer`] is how one frame shows
//! a plane: where it is scrolled to, how it is coloured, and what each line changes. `layer_line` draws it.

use std::sync::Arc;

use super::{Art, Blend, Color, PaletteSlot, Picture};
use crate::math::{Grid, Name, Point, Rect};

/// A regular grid of pictures. This is all that the renderer knows of scenery.
pub(crate) struct Plane {
    pub art: Arc<Art>,
    /// The size of a cell. A picture of another size is not drawn.
    pub cell: Point,
    pub cells: Grid<Option<Picture>>,
}

/// What one line changes about a [`Layer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerLine {
    /// This is added to the layer's scroll.
    pub shift: Point,
    /// Leaves the layer out.
    pub hidden: bool,
}

/// A tile map as one frame shows it.
#[non_exhaustive]
pub struct Layer {
    /// The pixel of the tile map that is at the screen's top-left corner.
    pub scroll: Point,
    /// Repeats the tile map across.
    pub wrap_x: bool,
    /// Repeats the tile map downwards.
    pub wrap_y: bool,
    /// Leaves the layer out.
    pub hidden: bool,
    /// How opaque the layer is, from 0 (invisible) to 255.
    pub opacity: u8,
    /// Multiplies the layer's colours; its alpha multiplies the opacity.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// If this is set, it is used in place of each line's palette.
    pub palette: Option<PaletteSlot>,
    /// The name of its tile map, or of its layer in Tiled.
    pub(crate) name: Name,
    pub(super) plane: Option<Arc<Plane>>,
    /// The raster table. It stays empty until the game asks for it.
    pub(super) lines: Vec<LayerLine>,
    /// The height of the screen, which is how long the raster table must be.
    height: usize,
}

impl Layer {
    pub(super) fn new(height: usize) -> Self {
        Self::showing(None, Vec::with_capacity(height), height)
    }

    /// Makes a layer that shows `plane` with every setting at its default.
    fn showing(plane: Option<Arc<Plane>>, lines: Vec<LayerLine>, height: usize) -> Self {
        Self {
            scroll: Point::ZERO,
            wrap_x: false,
            wrap_y: false,
            hidden: false,
            opacity: 255,
            tint: Color::WHITE,
            blend: Blend::Normal,
            palette: None,
            name: Name::default(),
            plane,
            lines,
            height,
        }
    }

    /// Reuses the layer for another plane. It keeps the raster table's memory, so that a frame allocates nothing.
    pub(super) fn reset(&mut self, plane: Option<Arc<Plane>>) {
        self.lines.clear();
        let lines = std::mem::take(&mut self.lines);
        *self = Self::showing(plane, lines, self.height);
    }

    /// Returns the layer's raster table, which has an entry for each line of the screen.
    pub fn lines(&mut self) -> &mut [LayerLine] {
        self.lines.resize(self.height, LayerLine::default());
        &mut self.lines
    }

    /// Returns what line `y` changes about the layer, which is nothing if the game left the raster table alone.
    #[inline(always)]
    pub(super) fn line_settings(&self, y: usize) -> LayerLine {
        self.lines.get(y).copied().unwrap_or_default()
    }

    /// Brings a cell inside the plane's `bounds`, along each axis on which the layer repeats.
    #[inline(always)]
    pub(super) fn wrap_cell(&self, mut cell: Point, bounds: Rect) -> Point {
        if self.wrap_x && bounds.w > 0 {
            cell.x = bounds.x + (cell.x - bounds.x).rem_euclid(bounds.w);
        }
        if self.wrap_y && bounds.h > 0 {
            cell.y = bounds.y + (cell.y - bounds.y).rem_euclid(bounds.h);
        }
        cell
    }
}
