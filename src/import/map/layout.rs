//! Where cells and objects lie in each of Tiled's orientations.

pub(in crate::import) use tiled::Orientation;
use tiled::{RenderOrder, StaggerAxis, StaggerIndex};

use super::Affine;
use crate::level::Outline;
use crate::math::{Grid, Point, Rect};

pub(in crate::import) struct Layout {
    pub orientation: Orientation,
    pub tile: Point,
    rows: i32,
    order: RenderOrder,
    skew: Point,
    stagger_x: bool,
    stagger_even: bool,
    /// The length of a hexagon's straight sides, along the staggered axis.
    side: Point,
}

impl Layout {
    pub(super) fn new(map: &tiled::Map) -> Self {
        let stagger_x = map.stagger_axis == StaggerAxis::X;
        let side = map.hex_side_length.filter(|_| map.orientation == Orientation::Hexagonal).unwrap_or(0);
        Self {
            orientation: map.orientation,
            tile: Point::new(map.tile_width as i32, map.tile_height as i32),
            rows: map.height as i32,
            order: map.render_order,
            skew: if map.orientation == Orientation::Oblique {
                Point::new(map.skew_x, map.skew_y)
            } else {
                Point::ZERO
            },
            stagger_x,
            stagger_even: map.stagger_index == StaggerIndex::Even,
            side: if stagger_x { Point::new(side, 0) } else { Point::new(0, side) },
        }
    }

    /// Whether cells are upright rectangles, side by side.
    pub(in crate::import) fn is_square(&self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique) && self.skew == Point::ZERO
    }

    fn is_staggered(&self) -> bool {
        matches!(self.orientation, Orientation::Staggered | Orientation::Hexagonal)
    }

    fn is_shifted(&self, cell: Point) -> bool {
        (if self.stagger_x { cell.x } else { cell.y } & 1 != 0) != self.stagger_even
    }

    /// Staggered maps round their tile size down to even numbers.
    fn even_tile(&self) -> Point {
        Point::new(self.tile.x & !1, self.tile.y & !1)
    }

    /// From one staggered column or row to the next.
    fn pitch(&self) -> Point {
        let tile = self.even_tile();
        Point::new((tile.x - self.side.x) / 2, (tile.y - self.side.y) / 2) + self.side
    }

    /// A size after which the pattern of cells repeats, or nearly: the best cell to bake into.
    pub(in crate::import) fn period(&self) -> Point {
        let period = match self.stagger_x {
            _ if !self.is_staggered() => self.tile,
            true => Point::new(2 * self.pitch().x, self.even_tile().y),
            false => Point::new(self.even_tile().x, 2 * self.pitch().y),
        };
        Point::new(period.x.max(1), period.y.max(1))
    }

    /// Where the bottom-left corner of a cell's tile goes.
    #[inline]
    pub(in crate::import) fn anchor(&self, cell: Point) -> Point {
        let tile = self.tile;
        if self.orientation == Orientation::Isometric {
            let x = (i64::from(cell.x - cell.y + self.rows) * i64::from(tile.x)).div_euclid(2) as i32 - tile.x / 2;
            return Point::new(x, (i64::from(cell.x + cell.y) * i64::from(tile.y)).div_euclid(2) as i32 + tile.y);
        }
        if !self.is_staggered() {
            return Point::new(
                cell.x * tile.x + (cell.y + 1) * self.skew.x,
                (cell.y + 1) * tile.y + cell.x * self.skew.y,
            );
        }
        let (tile, pitch, shift) = (self.even_tile(), self.pitch(), i32::from(self.is_shifted(cell)));
        if self.stagger_x {
            Point::new(cell.x * pitch.x, (cell.y + 1) * tile.y + shift * pitch.y)
        } else {
            Point::new(cell.x * tile.x + shift * pitch.x, cell.y * pitch.y + tile.y)
        }
    }

    /// The shape of a cell, measured from its [`anchor`](Self::anchor).
    pub(in crate::import) fn cell_outline(&self) -> Outline {
        let tile = if self.is_staggered() { self.even_tile() } else { self.tile };
        let [w, h, side_x, side_y] = [tile.x, tile.y, self.side.x, self.side.y].map(f64::from);
        if matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique) {
            return Outline::rectangle(0.0, -h, w, h).map(|point| self.projection().apply(point));
        }
        let (left, top) = ((w - side_x) / 2.0, (h - side_y) / 2.0);
        let points = [
            [left, -h],
            [w - left, -h],
            [w, top - h],
            [w, -top],
            [w - left, 0.0],
            [left, 0.0],
            [0.0, -top],
            [0.0, top - h],
        ];
        Outline { points: points.into(), closed: true }
    }

    /// Takes the coordinates that objects are stored in to pixels.
    pub(super) fn projection(&self) -> Affine {
        let [w, h] = [self.tile.x, self.tile.y].map(f64::from);
        if self.orientation == Orientation::Isometric {
            return Affine {
                x: [w / h / 2.0, 0.5],
                y: [-w / h / 2.0, 0.5],
                origin: [(f64::from(self.rows) * w / 2.0).floor(), 0.0],
            };
        }
        Affine { x: [1.0, f64::from(self.skew.y) / w], y: [f64::from(self.skew.x) / h, 1.0], origin: [0.0; 2] }
    }

    /// The box around some cells.
    pub(in crate::import) fn bounds(&self, cells: Rect) -> Rect {
        if cells.is_empty() {
            return Rect::default();
        }
        // On a staggered map, the cell beside a corner may stick out further.
        let ends = |low: i32, high: i32| [low, (low + 1).min(high - 1), (high - 2).max(low), high - 1];
        let corners = ends(cells.y, cells.bottom())
            .into_iter()
            .flat_map(|y| ends(cells.x, cells.right()).map(|x| Point::new(x, y)));
        let cell = self.cell_outline().bounds();
        corners.map(|corner| cell.shifted(self.anchor(corner))).fold(Rect::default(), Rect::union)
    }

    /// Visits the cells that hold a tile, in the order in which Tiled draws them.
    pub(in crate::import) fn in_draw_order<E>(
        &self,
        cells: &Grid<u32>,
        mut visit: impl FnMut(Point, u32) -> Result<(), E>,
    ) -> Result<(), E> {
        if matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique) {
            let leftwards = matches!(self.order, RenderOrder::LeftDown | RenderOrder::LeftUp);
            return cells.try_scan(leftwards, matches!(self.order, RenderOrder::RightUp | RenderOrder::LeftUp), visit);
        }
        if self.is_staggered() && !self.stagger_x {
            return cells.try_scan(false, false, visit);
        }
        let mut order = Vec::new();
        cells.scan(|cell, _| order.push(cell));
        order.sort_unstable_by_key(|&cell| {
            (if self.is_staggered() { 2 * cell.y + i32::from(self.is_shifted(cell)) } else { cell.x + cell.y }, cell.x)
        });
        order.into_iter().try_for_each(|cell| visit(cell, cells.get(cell)))
    }
}
