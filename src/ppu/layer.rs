//! The background layers of a frame.
//!
//! A [`Plane`] is a grid of pictures that never changes and is shared between frames. A [`Layer`] is how one frame shows
//! a plane: where it is scrolled to, how it is coloured, and what each line changes. `layer_strip` draws it.

use std::ops::Range;
use std::sync::Arc;

use super::affine::direction;
use super::picture::{CHUNK, Coverage};
use super::{AffineLine, Art, Blend, Color, FloorCamera, PaletteSlot, Picture, Window};
use crate::math::{Fx, Grid, Name, Point, Rect};

/// A regular grid of pictures. This is all that the renderer knows of scenery.
pub(crate) struct Plane {
    pub art: Arc<Art>,
    /// The size of a cell. A picture of another size is not drawn.
    pub cell: Point,
    pub cells: Grid<Option<Picture>>,
    /// The longest stretch of rows that have nothing but opaque cells, such as the foot of a range of hills.
    solid_rows: Range<i32>,
}

impl Plane {
    pub(crate) fn new(art: Arc<Art>, cell: Point, cells: Grid<Option<Picture>>) -> Self {
        let bounds = cells.bounds();
        let is_opaque = |picture: Picture| {
            let still = art.cell(Some(picture), 0);
            !picture.is_animated() && still.size == cell && still.coverage == Coverage::Opaque
        };
        let mut solid_rows = 0..0;
        let mut first = bounds.y;
        for row in bounds.y..bounds.bottom() {
            if !(bounds.x..bounds.right()).all(|column| cells.get(Point::new(column, row)).is_some_and(is_opaque)) {
                first = row + 1;
            } else if (first..row + 1).len() > solid_rows.len() {
                solid_rows = first..row + 1;
            }
        }
        Self { art, cell, cells, solid_rows }
    }
}

/// What one line changes about a [`Layer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerLine {
    /// This is added to the layer's scroll.
    pub shift: Point,
    /// Leaves the layer out.
    pub hidden: bool,
    /// Where the layer is shown.
    pub window: Window,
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
    /// Shows it as squares of this many screen pixels, each in the colour of its top-left one.
    pub mosaic: u8,
    /// The name of its tile map, or of its layer in Tiled.
    pub(crate) name: Name,
    pub(super) plane: Option<Arc<Plane>>,
    /// The raster table. It stays empty until the game asks for it.
    pub(super) lines: Vec<LayerLine>,
    /// These two stay empty in the same way. Few layers ever need them, so their memory is set aside on first use.
    pub(super) paths: Vec<AffineLine>,
    pub(super) columns: Vec<i32>,
    /// The size of the screen, which says how long the tables must be.
    screen: Point,
}

impl Layer {
    /// How many screen pixels wide each of the [`columns`](Self::columns) is.
    pub const COLUMN_WIDTH: i32 = CHUNK as i32;

    pub(super) fn new(screen: Point) -> Self {
        Self { lines: Vec::with_capacity(screen.y as usize), ..Self::showing(None, screen) }
    }

    /// Makes a layer that shows `plane` with every setting at its default.
    fn showing(plane: Option<Arc<Plane>>, screen: Point) -> Self {
        Self {
            scroll: Point::ZERO,
            wrap_x: false,
            wrap_y: false,
            hidden: false,
            opacity: 255,
            tint: Color::WHITE,
            blend: Blend::Normal,
            palette: None,
            mosaic: 1,
            name: Name::default(),
            plane,
            lines: Vec::new(),
            paths: Vec::new(),
            columns: Vec::new(),
            screen,
        }
    }

    /// Reuses the layer for another plane. It keeps the tables' memory, so that a frame allocates nothing.
    pub(super) fn reset(&mut self, plane: Option<Arc<Plane>>) {
        fn emptied<T>(table: &mut Vec<T>) -> Vec<T> {
            table.clear();
            std::mem::take(table)
        }
        *self = Self {
            lines: emptied(&mut self.lines),
            paths: emptied(&mut self.paths),
            columns: emptied(&mut self.columns),
            ..Self::showing(plane, self.screen)
        };
    }

    /// Returns the layer's raster table, which has an entry for each line of the screen.
    pub fn lines(&mut self) -> &mut [LayerLine] {
        self.lines.resize(self.screen.y as usize, LayerLine::default());
        &mut self.lines
    }

    /// Returns how far each column of the screen is scrolled down the layer, on top of the layer's own scroll.
    pub fn columns(&mut self) -> &mut [i32] {
        self.columns.resize((self.screen.x as usize).div_ceil(CHUNK), 0);
        &mut self.columns
    }

    /// Returns the path across the layer that each line of the screen shows. They start out straight.
    pub fn affine_lines(&mut self) -> &mut [AffineLine] {
        self.paths.extend((self.paths.len()..self.screen.y as usize).map(AffineLine::straight));
        &mut self.paths
    }

    /// Turns the layer clockwise and zooms it, about the top-left corner of a screen pixel. One turn is a full circle.
    pub fn turn(&mut self, center: impl Into<Point>, turns: Fx, scale: Fx) {
        let center = center.into();
        let direction = direction(turns);
        for (y, path) in self.affine_lines().iter_mut().enumerate() {
            *path = AffineLine::turned(y, center, direction, scale);
        }
    }

    /// Lays the layer flat, as a floor that the camera looks across. It is left out above the horizon.
    ///
    /// The layer's scroll is set to zero, since the camera says where it is.
    pub fn lay_flat(&mut self, camera: &FloorCamera) {
        let horizon = camera.horizon.clamp(0, self.screen.y) as usize;
        let width = self.screen.x;
        let forward = direction(camera.turns);
        self.scroll = Point::ZERO;
        for line in &mut self.lines()[..horizon] {
            line.hidden = true;
        }
        for (y, path) in self.affine_lines().iter_mut().enumerate().skip(horizon) {
            *path = camera.line(y, forward, width);
        }
    }

    /// Whether it must be read pixel by pixel, rather than a cell at a time.
    pub(super) fn needs_sampling(&self) -> bool {
        !self.paths.is_empty() || !self.columns.is_empty() || self.mosaic > 1
    }

    /// Returns some lines of the screen that the layer's cells fill with opaque pixels, unless any of them is edited.
    pub(super) fn solid_lines(&self) -> Range<usize> {
        let Some(plane) = self.plane.as_ref().filter(|_| !self.hidden && !self.needs_sampling()) else { return 0..0 };
        let bounds = plane.cells.bounds();
        let column_on_screen = |column: i32| i64::from(column) * i64::from(plane.cell.x) - i64::from(self.scroll.x);
        let spans_screen = column_on_screen(bounds.x) <= 0 && column_on_screen(bounds.right()) >= self.screen.x.into();
        let only_sways = |line: &LayerLine| self.wrap_x && line.shift.y == 0 && !line.hidden && line.window.is_all();
        if plane.solid_rows.is_empty() || !(self.wrap_x || spans_screen) || !self.lines.iter().all(only_sways) {
            return 0..0;
        }
        let line_of = |row: i32| i64::from(row) * i64::from(plane.cell.y) - i64::from(self.scroll.y);
        let on_screen = |row: i32| line_of(row).clamp(0, self.screen.y.into()) as usize;
        on_screen(plane.solid_rows.start)..on_screen(plane.solid_rows.end)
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
