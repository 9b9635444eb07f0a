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
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::int(1);

    /// A whole number.
    pub const fn int(whole: i32) -> Self {
        Self((whole as i64) << FRACTION_BITS)
    }

    /// `numerator / denominator`.
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient((numerator as i128) << FRACTION_BITS, denominator as i64)
    }

    /// The nearest value to a float; NaN gives zero.
    pub fn from_f64(value: f64) -> Self {
        Self((value * Self::ONE.0 as f64).round() as i64)
    }

    /// The value as a float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// The greatest whole number that is not above this one.
    pub const fn floor(self) -> i32 {
        let whole = self.0 >> FRACTION_BITS;
        if whole as i32 as i64 == whole {
            whole as i32
        } else if whole < 0 {
            i32::MIN
        } else {
            i32::MAX
        }
    }

    /// The nearest whole number; halves round away from zero.
    pub fn round(self) -> i32 {
        (self.abs() + Self::ratio(1, 2)).floor() * self.signum()
    }

    /// The value without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i32 {
        self.0.signum() as i32
    }

    /// Moves towards `target` by at most `step`.
    pub fn approach(self, target: Self, step: Self) -> Self {
        if self < target { (self + step).min(target) } else { (self - step).max(target) }
    }

    /// The square root; zero for a negative number.
    pub fn sqrt(self) -> Self {
        Self((((self.0.max(0) as u128) << FRACTION_BITS).isqrt()) as i64)
    }

    /// The sine of an angle given in whole turns.
    pub fn sin_turns(self) -> Self {
        let turn = Self(self.0.rem_euclid(Self::ONE.0));
        Self::from_f64(libm::sin(turn.to_f64() * std::f64::consts::TAU))
    }

    const fn saturate(wide: i128) -> Self {
        Self(if wide as i64 as i128 == wide {
            wide as i64
        } else if wide < 0 {
            i64::MIN
        } else {
            i64::MAX
        })
    }

    const fn quotient(dividend: i128, divisor: i64) -> Self {
        Self::saturate(if divisor == 0 { dividend.signum() * i128::MAX } else { dividend / divisor as i128 })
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
        Self::saturate(i128::from(self.0) * i128::from(other.0) / i128::from(Self::ONE.0))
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
        Self::quotient(i128::from(self.0).saturating_mul(Self::ONE.0.into()), divisor.0)
    }
}

impl Div<i32> for Fx {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        self.0.checked_div(divisor.into()).map_or_else(|| Self::quotient(self.0.into(), divisor.into()), Self)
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
