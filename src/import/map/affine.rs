use std::ops::Mul;

/// A transform of the plane: where the two axes and the origin go. `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::import) struct Affine {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub origin: [f64; 2],
}

impl Affine {
    pub(in crate::import) const IDENTITY: Self = Self::scale([1.0, 1.0]);
    pub(super) const TRANSPOSE: Self = Self { x: [0.0, 1.0], y: [1.0, 0.0], origin: [0.0; 2] };

    pub(in crate::import) const fn scale([x, y]: [f64; 2]) -> Self {
        Self { x: [x, 0.0], y: [0.0, y], origin: [0.0; 2] }
    }

    pub(in crate::import) const fn translation(origin: [f64; 2]) -> Self {
        Self { origin, ..Self::IDENTITY }
    }

    /// Clockwise. Quarter turns are exact.
    pub(super) fn rotation(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        Self { x: [cos, sin], y: [-sin, cos], origin: [0.0; 2] }
    }

    fn linear(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.x[0] * x + self.y[0] * y, self.x[1] * x + self.y[1] * y]
    }

    pub(in crate::import) fn apply(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.linear(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    /// `None` for one that flattens the plane.
    pub(in crate::import) fn inverse(&self) -> Option<Self> {
        let determinant =
            Some(self.x[0] * self.y[1] - self.x[1] * self.y[0]).filter(|determinant| determinant.abs() > 1e-9)?;
        let (x, y) =
            ([self.y[1], -self.x[1]].map(|n| n / determinant), [-self.y[0], self.x[0]].map(|n| n / determinant));
        Some(Self { x, y, origin: [0.0; 2] } * Self::translation(self.origin.map(|n| -n)))
    }
}

impl Mul for Affine {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self { x: self.linear(first.x), y: self.linear(first.y), origin: self.apply(first.origin) }
    }
}
