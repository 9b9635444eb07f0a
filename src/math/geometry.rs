//! Points, vectors and boxes.
//!
//! [`Point`] and [`Rect`] are in whole pixels, which is what collision and drawing use. [`Vec2`] is made of fixed-point
//! numbers, for velocities and anything else that needs fractions of a pixel.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Fx;

/// A place or a size in whole pixels. `y` grows downwards. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// Pixels to the right.
    pub x: i32,
    /// Pixels down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// Makes a point from its coordinates.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns the cell that holds this point, in a grid of cells of size `cell`.
    pub(crate) const fn cell(self, cell: Self) -> Self {
        Self::new(self.x.div_euclid(cell.x), self.y.div_euclid(cell.y))
    }

    /// Multiplies `x` by `x` and `y` by `y`, which turns a count of cells into pixels, for example.
    pub(crate) const fn times(self, other: Self) -> Self {
        Self::new(self.x.saturating_mul(other.x), self.y.saturating_mul(other.y))
    }

    /// Makes a point whose coordinates are the same.
    #[doc(hidden)]
    pub const fn splat(both: i32) -> Self {
        Self::new(both, both)
    }
}

/// A place or a velocity, with fractions of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// Pixels to the right.
    pub x: Fx,
    /// Pixels down.
    pub y: Fx,
}

impl Vec2 {
    /// The zero vector.
    pub const ZERO: Self = Self { x: Fx::ZERO, y: Fx::ZERO };

    /// Makes a vector from whole or fixed-point coordinates.
    pub fn new(x: impl Into<Fx>, y: impl Into<Fx>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// Returns the distance from the origin.
    pub fn length(self) -> Fx {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Returns a vector with the same direction and another length. The zero vector stays zero.
    pub fn with_length(self, length: Fx) -> Self {
        let old = self.length();
        if old == Fx::ZERO {
            return Self::ZERO;
        }
        Self::new(self.x * length / old, self.y * length / old)
    }
}

/// Implements the operators for a type with an `x` and a `y`, given the functions that add, subtract and multiply one
/// coordinate.
macro_rules! vector_arithmetic {
    ($vector:ty, $scalar:ty, $add:path, $sub:path, $mul:path) => {
        impl Add for $vector {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self { x: $add(self.x, other.x), y: $add(self.y, other.y) }
            }
        }
        impl Sub for $vector {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self { x: $sub(self.x, other.x), y: $sub(self.y, other.y) }
            }
        }
        impl Mul<$scalar> for $vector {
            type Output = Self;
            fn mul(self, factor: $scalar) -> Self {
                Self { x: $mul(self.x, factor), y: $mul(self.y, factor) }
            }
        }
        impl Neg for $vector {
            type Output = Self;
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }
        impl AddAssign for $vector {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }
        impl SubAssign for $vector {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }
    };
}

vector_arithmetic!(Point, i32, i32::saturating_add, i32::saturating_sub, i32::saturating_mul);
vector_arithmetic!(Vec2, Fx, Add::add, Sub::sub, Mul::mul);

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::new(point.x, point.y)
    }
}

/// Gives the pixel that holds the vector's tip.
impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x.floor(), vector.y.floor())
    }
}

impl From<(i32, i32)> for Point {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

/// A box of whole pixels. It holds its left and top edges, but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// Makes a box from its top-left corner and its size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// Makes a box of the given size whose [`feet`](Self::feet) are at `feet`.
    pub fn standing_at(feet: Point, size: Point) -> Self {
        Self::at(feet - Point::new(size.x / 2, size.y), size)
    }

    /// Makes a box of the given size around `center`.
    pub fn centered_at(center: Point, size: Point) -> Self {
        Self::at(center - Point::new(size.x / 2, size.y / 2), size)
    }

    /// Makes a box of the given size whose top-left corner is at `corner`.
    #[doc(hidden)]
    pub const fn at(corner: Point, size: Point) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// Makes a box from its edges. `right` and `bottom` lie just outside it.
    #[doc(hidden)]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// Returns the first column past the box.
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.w)
    }

    /// Returns the first row below the box.
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.h)
    }

    /// Returns the top-left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Returns the width and height.
    pub const fn size(self) -> Point {
        Point::new(self.w, self.h)
    }

    /// Returns the middle of the box.
    pub const fn center(self) -> Point {
        Point::new(self.x.saturating_add(self.w / 2), self.y.saturating_add(self.h / 2))
    }

    /// Returns the middle of the bottom edge.
    pub const fn feet(self) -> Point {
        Point::new(self.center().x, self.bottom())
    }

    /// Whether the box holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Returns the box moved `dx` pixels to the right and `dy` pixels down.
    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy), self.w, self.h)
    }

    /// Returns the box with each side pushed outwards, or inwards by negative amounts.
    pub const fn grown(self, dx: i32, dy: i32) -> Self {
        let left = self.x.saturating_sub(dx);
        let top = self.y.saturating_sub(dy);
        let right = self.right().saturating_add(dx);
        let bottom = self.bottom().saturating_add(dy);
        Self::from_edges(left, top, right, bottom)
    }

    /// Whether the pixel at `point` is inside.
    pub const fn contains(self, point: Point) -> bool {
        self.x <= point.x && point.x < self.right() && self.y <= point.y && point.y < self.bottom()
    }

    /// Whether the boxes share a pixel.
    pub fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right()) && self.y.max(other.y) < self.bottom().min(other.bottom())
    }

    /// Returns the pixels that are in both boxes, or an empty box if there are none.
    pub fn intersection(self, other: Self) -> Self {
        let left = self.x.max(other.x);
        let top = self.y.max(other.y);
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        // The edges cross if the boxes are apart, and the size must not come out negative.
        Self::from_edges(left, top, right.max(left), bottom.max(top))
    }

    /// Returns the smallest box that holds both. An empty box adds nothing.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let left = self.x.min(other.x);
        let top = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::from_edges(left, top, right, bottom)
    }

    /// Does the same as [`moved`](Self::moved), with the distance as a point.
    pub(crate) const fn shifted(self, by: Point) -> Self {
        self.moved(by.x, by.y)
    }

    /// Returns the cells that the box touches, in a grid of cells of size `cell`.
    pub(crate) fn cells(self, cell: Point) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let first = self.corner().cell(cell);
        let last = Point::new(self.right() - 1, self.bottom() - 1).cell(cell);
        Self::from_edges(first.x, first.y, last.x + 1, last.y + 1)
    }

    /// Returns every point of the box, row by row.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }

    /// Returns how many pixels the box holds.
    pub(crate) fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.w as u64 * self.h as u64 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_that_only_touch_do_not_overlap() {
        let a = Rect::new(0, 0, 4, 4);
        assert!(!a.overlaps(a.moved(4, 0)) && a.overlaps(a.moved(3, -3)));
        assert!(!a.overlaps(Rect::new(1, 1, 0, 2)));
        assert_eq!(a.intersection(a.moved(3, -3)), Rect::new(3, 0, 1, 1));
        assert_eq!(a.union(a.moved(3, -3)), Rect::new(0, -3, 7, 7));
    }

    #[test]
    fn cells_left_of_the_origin_are_negative() {
        assert_eq!(Rect::new(-1, 16, 18, 16).cells(Point::splat(16)), Rect::new(-1, 1, 3, 1));
    }

    #[test]
    fn a_vector_keeps_its_direction_at_another_length() {
        assert_eq!(Vec2::new(3, -4).with_length(Fx::int(10)), Vec2::new(6, -8));
    }
}
