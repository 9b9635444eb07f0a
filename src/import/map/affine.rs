//! Affine transforms, which place tiles and objects in a map's pixels.

use std::ops::Mul;

/// A transform whose determinant is no further than this from zero is taken to flatten the plane.
const MIN_DETERMINANT: f64 = 1e-9;

/// A transform of the plane, given by where the two axes and the origin go. `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::import) struct Affine {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub origin: [f64; 2],
}

impl Affine {
    pub(in crate::import) const IDENTITY: Self = Self::scale([1.0, 1.0]);
    /// Swaps the two axes.
    pub(super) const TRANSPOSE: Self = Self { x: [0.0, 1.0], y: [1.0, 0.0], origin: [0.0; 2] };

    pub(in crate::import) const fn scale([x, y]: [f64; 2]) -> Self {
        Self { x: [x, 0.0], y: [0.0, y], origin: [0.0; 2] }
    }

    pub(in crate::import) const fn translation(origin: [f64; 2]) -> Self {
        Self { origin, ..Self::IDENTITY }
    }

    /// Returns a clockwise rotation. Quarter turns are exact.
    pub(in crate::import) fn rotation(degrees: f64) -> Self {
        let (mut sin, mut cos) = libm::sincos(degrees.to_radians());
        if degrees % 90.0 == 0.0 {
            sin = sin.round();
            cos = cos.round();
        }
        Self { x: [cos, sin], y: [-sin, cos], origin: [0.0; 2] }
    }

    /// Returns the same transform, except that it leaves the origin where it is.
    pub(in crate::import) fn without_translation(&self) -> Self {
        Self { origin: [0.0; 2], ..*self }
    }

    /// Transforms a vector, which unlike a point is not moved by the translation.
    fn apply_to_vector(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x[0] * x + self.y[0] * y, self.x[1] * x + self.y[1] * y]
    }

    /// Transforms a point.
    pub(in crate::import) fn apply(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.apply_to_vector(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    /// Returns the transform that undoes this one, or `None` if this one flattens the plane.
    pub(in crate::import) fn inverse(&self) -> Option<Self> {
        let determinant = self.x[0] * self.y[1] - self.x[1] * self.y[0];
        let is_invertible = determinant.abs() > MIN_DETERMINANT;
        if !is_invertible {
            return None;
        }
        let x = [self.y[1] / determinant, -self.x[1] / determinant];
        let y = [-self.y[0] / determinant, self.x[0] / determinant];
        let move_back = Self::translation([-self.origin[0], -self.origin[1]]);
        Some(Self { x, y, origin: [0.0; 2] } * move_back)
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self { x: self.apply_to_vector(first.x), y: self.apply_to_vector(first.y), origin: self.apply(first.origin) }
    }
}
