//! Where cells and objects lie in each orientation of a map. The geometry follows Tiled's, to the pixel.

use std::fmt;

use super::affine::Affine;
use crate::level::Outline;
use crate::math::{Grid, Point, Rect};

/// The shape of a map's cells, and how they fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Orientation {
    /// The cells are upright rectangles.
    Orthogonal,
    /// The cells are diamonds, and so is the map.
    Isometric,
    /// The cells are diamonds, and every other row or column is shifted by half a cell.
    Staggered,
    /// The cells are hexagons, and every other row or column is shifted by half a cell.
    Hexagonal,
    /// The cells are rectangles that may be skewed into parallelograms.
    Oblique,
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Orthogonal => "orthogonal",
            Self::Isometric => "isometric",
            Self::Staggered => "staggered",
            Self::Hexagonal => "hexagonal",
            Self::Oblique => "oblique",
        })
    }
}

/// The direction in which the cells of a row are drawn, and then the direction in which the rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum RenderOrder {
    RightDown,
    RightUp,
    LeftDown,
    LeftUp,
}

/// Whether a staggered or hexagonal map shifts every other column (`X`) or every other row (`Y`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum StaggerAxis {
    X,
    Y,
}

/// Which of the columns or rows are the shifted ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum StaggerIndex {
    Even,
    Odd,
}

/// The geometry of a map's grid.
#[derive(Clone)]
pub(in crate::import) struct Layout {
    pub orientation: Orientation,
    /// The size of a cell, in pixels.
    pub tile: Point,
    /// The number of rows, which decides how far to the right an isometric map's top corner lies.
    pub rows: i32,
    /// Only orthogonal and oblique maps follow it.
    pub render_order: RenderOrder,
    /// How many pixels each row lies to the right of the last, and each column below the last. It must be zero unless
    /// the map is oblique.
    pub skew: Point,
    pub stagger_axis: StaggerAxis,
    pub stagger_index: StaggerIndex,
    /// The length of a hexagon's sides along the staggered axis, in pixels. It must be zero unless the map is
    /// hexagonal, since a staggered map's diamond is a hexagon whose sides there have no length.
    pub hex_side: i32,
}

impl Layout {
    /// Returns the layout of square cells in plain rows.
    pub(in crate::import) fn square(side: i32) -> Self {
        Self {
            orientation: Orientation::Orthogonal,
            tile: Point::splat(side),
            rows: 0,
            render_order: RenderOrder::RightDown,
            skew: Point::ZERO,
            stagger_axis: StaggerAxis::Y,
            stagger_index: StaggerIndex::Odd,
            hex_side: 0,
        }
    }

    /// Returns whether the cells are upright rectangles, side by side.
    pub(in crate::import) fn is_square(&self) -> bool {
        self.has_straight_rows() && self.skew == Point::ZERO
    }

    fn has_straight_rows(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique)
    }

    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    /// Returns whether a cell of a staggered map is in one of the shifted columns or rows.
    fn is_shifted(&self, cell: Point) -> bool {
        let index = match self.stagger_axis {
            StaggerAxis::X => cell.x,
            StaggerAxis::Y => cell.y,
        };
        let is_odd = index % 2 != 0;
        is_odd == (self.stagger_index == StaggerIndex::Odd)
    }

    /// Returns the size of a staggered map's cells, which is rounded down to even numbers.
    fn even_tile(&self) -> Point {
        Point::new(self.tile.x & !1, self.tile.y & !1)
    }

    /// Returns the lengths of a hexagon's horizontal and vertical sides, one of which is zero.
    fn straight_sides(&self) -> Point {
        match self.stagger_axis {
            StaggerAxis::X => Point::new(self.hex_side, 0),
            StaggerAxis::Y => Point::new(0, self.hex_side),
        }
    }

    /// Returns the distance from one staggered column or row to the next.
    fn pitch(&self) -> Point {
        let tile = self.even_tile();
        let sides = self.straight_sides();
        Point::new((tile.x - sides.x) / 2, (tile.y - sides.y) / 2) + sides
    }

    /// Returns a size after which the pattern of cells repeats, or nearly does. It is the best cell to bake into.
    pub(in crate::import) fn period(&self) -> Point {
        let period = if !self.is_staggered() {
            self.tile
        } else if self.stagger_axis == StaggerAxis::X {
            Point::new(2 * self.pitch().x, self.even_tile().y)
        } else {
            Point::new(self.even_tile().x, 2 * self.pitch().y)
        };
        Point::new(period.x.max(1), period.y.max(1))
    }

    /// Returns the pixel where the bottom-left corner of a cell's tile goes.
    #[inline]
    pub(in crate::import) fn anchor(&self, cell: Point) -> Point {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique => self.straight_anchor(cell),
            Orientation::Isometric => self.isometric_anchor(cell),
            Orientation::Staggered | Orientation::Hexagonal => self.staggered_anchor(cell),
        }
    }

    #[inline]
    fn straight_anchor(&self, cell: Point) -> Point {
        let next_row = cell.y + 1;
        let x = cell.x * self.tile.x + next_row * self.skew.x;
        let y = next_row * self.tile.y + cell.x * self.skew.y;
        Point::new(x, y)
    }

    #[inline]
    fn isometric_anchor(&self, cell: Point) -> Point {
        let half_cells = |count: i32, side: i32| (i64::from(count) * i64::from(side)).div_euclid(2) as i32;
        let top_corner_x = half_cells(cell.x - cell.y + self.rows, self.tile.x);
        let top_corner_y = half_cells(cell.x + cell.y, self.tile.y);
        Point::new(top_corner_x - self.tile.x / 2, top_corner_y + self.tile.y)
    }

    #[inline]
    fn staggered_anchor(&self, cell: Point) -> Point {
        let tile = self.even_tile();
        let pitch = self.pitch();
        let shift = i32::from(self.is_shifted(cell));
        match self.stagger_axis {
            StaggerAxis::X => Point::new(cell.x * pitch.x, (cell.y + 1) * tile.y + shift * pitch.y),
            StaggerAxis::Y => Point::new(cell.x * tile.x + shift * pitch.x, cell.y * pitch.y + tile.y),
        }
    }

    /// Returns the shape of a cell, measured from its [`anchor`](Self::anchor).
    pub(in crate::import) fn cell_outline(&self) -> Outline {
        let tile = if self.is_staggered() { self.even_tile() } else { self.tile };
        let width = f64::from(tile.x);
        let height = f64::from(tile.y);
        if self.has_straight_rows() {
            let projection = self.projection();
            return Outline::rectangle(0.0, -height, width, height).map(|point| projection.apply(point));
        }

        // Diamonds and hexagons are both rectangles with their corners cut off.
        let sides = self.straight_sides();
        let cut_x = (width - f64::from(sides.x)) / 2.0;
        let cut_y = (height - f64::from(sides.y)) / 2.0;
        let points = vec![
            [cut_x, -height],
            [width - cut_x, -height],
            [width, cut_y - height],
            [width, -cut_y],
            [width - cut_x, 0.0],
            [cut_x, 0.0],
            [0.0, -cut_y],
            [0.0, cut_y - height],
        ];
        Outline { points, closed: true }
    }

    /// Returns the transform that takes the coordinates in which objects are stored to pixels.
    pub(in crate::import) fn projection(&self) -> Affine {
        let width = f64::from(self.tile.x);
        let height = f64::from(self.tile.y);
        if self.orientation == Orientation::Isometric {
            // Along both of an isometric map's axes, a cell is as many units long as a tile is high.
            let top_corner_x = (f64::from(self.rows) * width / 2.0).floor();
            return Affine {
                x: [width / height / 2.0, 0.5],
                y: [-width / height / 2.0, 0.5],
                origin: [top_corner_x, 0.0],
            };
        }
        Affine { x: [1.0, f64::from(self.skew.y) / width], y: [f64::from(self.skew.x) / height, 1.0], origin: [0.0; 2] }
    }

    /// Returns the box around some cells, in pixels.
    pub(in crate::import) fn bounds(&self, cells: Rect) -> Rect {
        if cells.is_empty() {
            return Rect::default();
        }
        let cell_box = self.cell_outline().bounds();
        let mut bounds = Rect::default();
        // The corners are not enough, because on a staggered map the cell beside a corner may stick out further.
        for y in two_at_each_end(cells.y, cells.bottom()) {
            for x in two_at_each_end(cells.x, cells.right()) {
                let anchor = self.anchor(Point::new(x, y));
                bounds = bounds.union(cell_box.shifted(anchor));
            }
        }
        bounds
    }

    /// Visits the cells that hold a tile, in the order in which they are drawn, and stops at the first error.
    pub(in crate::import) fn in_draw_order<E>(
        &self,
        cells: &Grid<u32>,
        mut visit: impl FnMut(Point, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.has_straight_rows() {
            let leftwards = matches!(self.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
            let upwards = matches!(self.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
            return cells.try_scan(leftwards, upwards, visit);
        }
        if self.is_staggered() && self.stagger_axis == StaggerAxis::Y {
            // The grid's rows are the rows on the screen, so the cells need no sorting.
            return cells.try_scan(false, false, visit);
        }

        let mut order = Vec::new();
        cells.scan(|cell, _| order.push(cell));
        order.sort_unstable_by_key(|&cell| (self.screen_row(cell), cell.x));
        for cell in order {
            visit(cell, cells.get(cell))?;
        }
        Ok(())
    }

    /// Returns how far down the screen a cell is, in half cells, on a map that is isometric or has staggered columns.
    fn screen_row(&self, cell: Point) -> i32 {
        if self.is_staggered() { 2 * cell.y + i32::from(self.is_shifted(cell)) } else { cell.x + cell.y }
    }
}

/// Returns the first two and the last two numbers of `start..end`, which must not be empty. A short range repeats some.
fn two_at_each_end(start: i32, end: i32) -> [i32; 4] {
    let last = end - 1;
    [start, (start + 1).min(last), (last - 1).max(start), last]
}
