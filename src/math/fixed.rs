//! Fixed-point numbers, which the engine uses wherever a game needs fractions.
//!
//! A value is stored as a whole number of 65536ths, so its arithmetic is integer arithmetic and is the same on every
//! machine. Products and quotients are worked out in 128 bits and then clamped back into 64.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

const FRACTION_BITS: u32 = 16;

/// A fixed-point number in steps of 1/65536, wide enough for any `i32` of whole pixels.
///
/// There is one overflow rule, in debug and release builds alike: results saturate. That includes division by zero.
/// Products and quotients round towards zero, so movement to the left mirrors movement to the right.
///
/// ```
/// use tilebeam::Fx;
///
/// let speed = Fx::ratio(3, 2);
/// assert_eq!((speed * 5).floor(), 7);
/// assert_eq!(speed.approach(Fx::ZERO, Fx::ONE), Fx::ratio(1, 2));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fx(i64);

impl Fx {
    /// The number 0.
    pub const ZERO: Self = Self(0);
    /// The number 1.
    pub const ONE: Self = Self::int(1);

    pub(crate) const FRACTION_BITS: u32 = FRACTION_BITS;

    /// Returns the count of 65536ths.
    pub(crate) const fn bits(self) -> i64 {
        self.0
    }

    /// Converts a whole number.
    pub const fn int(whole: i32) -> Self {
        Self((whole as i64) << FRACTION_BITS)
    }

    /// Returns `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient((numerator as i128) << FRACTION_BITS, denominator as i64)
    }

    /// Returns the value that is nearest to a float. NaN gives zero.
    pub fn from_f64(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64).round() as i64)
    }

    /// Returns the value as a float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// Returns the greatest whole number that is not above this one.
    pub const fn floor(self) -> i32 {
        let whole = self.0 >> FRACTION_BITS;
        let fits = whole as i32 as i64 == whole;
        if fits {
            whole as i32
        } else if whole < 0 {
            i32::MIN
        } else {
            i32::MAX
        }
    }

    /// Returns the nearest whole number. Halves round away from zero.
    pub fn round(self) -> i32 {
        let magnitude = (self.abs() + Self::ratio(1, 2)).floor();
        magnitude * self.signum()
    }

    /// Returns the value without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Returns -1 for a negative number, 1 for a positive one and 0 for zero.
    pub const fn signum(self) -> i32 {
        self.0.signum() as i32
    }

    /// Moves towards `target` by at most `step`.
    pub fn approach(self, target: Self, step: Self) -> Self {
        if self < target { (self + step).min(target) } else { (self - step).max(target) }
    }

    /// Returns the square root, or zero for a negative number.
    pub fn sqrt(self) -> Self {
        // Taking a root halves the number of fraction bits, so they are doubled first.
        let widened = (self.0.max(0) as u128) << FRACTION_BITS;
        Self(widened.isqrt() as i64)
    }

    /// Returns the sine of an angle that is measured in turns, so that 1 is a full circle.
    pub fn sin_turns(self) -> Self {
        let turn = Self(self.0.rem_euclid(Self::ONE.0));
        // The standard library's sine differs between platforms, and that of `libm` does not.
        Self::from_f64(libm::sin(turn.to_f64() * std::f64::consts::TAU))
    }

    /// Makes a number from a count of 65536ths, or the nearest number if that count does not fit.
    const fn saturate(wide: i128) -> Self {
        let fits = wide as i64 as i128 == wide;
        if fits {
            Self(wide as i64)
        } else if wide < 0 {
            Self(i64::MIN)
        } else {
            Self(i64::MAX)
        }
    }

    /// Divides two integers to give a count of 65536ths. Dividing by zero saturates in the direction of the dividend,
    /// and zero divided by zero is zero.
    const fn quotient(dividend: i128, divisor: i64) -> Self {
        let wide = if divisor == 0 { dividend.signum() * i128::MAX } else { dividend / divisor as i128 };
        Self::saturate(wide)
    }
}

impl From<i32> for Fx {
    fn from(whole: i32) -> Self {
        Self::int(whole)
    }
}

impl Add for Fx {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fx {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fx {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul for Fx {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        // The product has twice the fraction bits. Dividing them away rounds towards zero, which a shift would not.
        let product = i128::from(self.0) * i128::from(other.0);
        Self::saturate(product / i128::from(Self::ONE.0))
    }
}

impl Mul<i32> for Fx {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self(self.0.saturating_mul(factor.into()))
    }
}

impl Div for Fx {
    type Output = Self;
    fn div(self, divisor: Self) -> Self {
        // Dividing cancels the fraction bits, so the dividend is given a second set first.
        let dividend = i128::from(self.0).saturating_mul(Self::ONE.0.into());
        Self::quotient(dividend, divisor.0)
    }
}

impl Div<i32> for Fx {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        // Only an overflow or a divisor of zero needs the slower division in 128 bits.
        match self.0.checked_div(divisor.into()) {
            Some(quotient) => Self(quotient),
            None => Self::quotient(self.0.into(), divisor.into()),
        }
    }
}

impl AddAssign for Fx {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_is_as_documented() {
        assert_eq!([Fx::ratio(-3, 2).floor(), Fx::ratio(-3, 2).round(), Fx::ratio(3, 2).round()], [-2, -2, 2]);
        assert_eq!(Fx::ratio(-1, 3) * Fx::ratio(1, 3), -(Fx::ratio(1, 3) * Fx::ratio(1, 3)));
        assert_eq!(Fx::int(7) / Fx::int(2), Fx::ratio(7, 2));
        assert_eq!(Fx::ratio(9, 4).sqrt(), Fx::ratio(3, 2));
        assert_eq!(Fx::ratio(-1, 4).sin_turns(), -Fx::ONE);
    }

    #[test]
    fn overflow_saturates() {
        let huge = Fx::int(i32::MAX);
        assert_eq!(huge.floor(), i32::MAX);
        assert_eq!((huge * huge + huge).floor(), i32::MAX);
        assert_eq!((-huge * huge - huge).floor(), i32::MIN);
        assert_eq!(
            [(Fx::ONE / 0).floor(), (-Fx::ONE / Fx::ZERO).floor(), (Fx::ZERO / 0).floor()],
            [i32::MAX, i32::MIN, 0]
        );
    }
}
