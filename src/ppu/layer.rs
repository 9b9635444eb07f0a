use std::sync::Arc;

use super::{Art, Blend, Color, PaletteSlot, Picture};
use crate::math::{Grid, Name, Point};

/// A regular grid of pictures: all that the renderer knows of scenery.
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
    /// Added to the layer's scroll.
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
    /// From 0, invisible, to 255.
    pub opacity: u8,
    /// Multiplies the layer's colours; its alpha multiplies the opacity.
    pub tint: Color,
    /// How it combines with what is under it.
    pub blend: Blend,
    /// Used in place of each line's palette.
    pub palette: Option<PaletteSlot>,
    /// That of its tile map, or of its layer in Tiled.
    pub(crate) name: Name,
    pub(super) plane: Option<Arc<Plane>>,
    /// Empty until the game asks for it.
    pub(super) lines: Vec<LayerLine>,
    height: usize,
}

impl Layer {
    pub(super) fn new(height: usize) -> Self {
        Self::showing(None, Vec::with_capacity(height), height)
    }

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

    pub(super) fn reset(&mut self, plane: Option<Arc<Plane>>) {
        self.lines.clear();
        *self = Self::showing(plane, std::mem::take(&mut self.lines), self.height);
    }

    /// The layer's raster table, with an entry for each line of the screen.
    pub fn lines(&mut self) -> &mut [LayerLine] {
        self.lines.resize(self.height, LayerLine::default());
        &mut self.lines
    }
}
