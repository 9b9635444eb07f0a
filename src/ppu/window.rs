//! Windows, which limit something to a stretch of a line.
//!
//! A window that changes from line to line can have any outline: an iris, a beam of light, or a keyhole.

use std::ops::Range;

/// The columns of one line in which a layer, the sprites, or the tint and fade are shown.
///
/// ```
/// use tilebeam::Window;
///
/// assert!(Window::inside(10..20).contains(10));
/// assert!(Window::outside(10..20).contains(20));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    left: u16,
    right: u16,
    is_inside: bool,
}

impl Window {
    /// The whole line.
    pub const ALL: Self = Self { left: 0, right: 0, is_inside: false };

    /// Only these columns.
    pub fn inside(columns: Range<i32>) -> Self {
        let clamp = |x: i32| x.clamp(0, u16::MAX.into()) as u16;
        Self { left: clamp(columns.start), right: clamp(columns.end.max(columns.start)), is_inside: true }
    }

    /// All but these columns.
    pub fn outside(columns: Range<i32>) -> Self {
        Self { is_inside: false, ..Self::inside(columns) }
    }

    /// Whether a column of the screen is shown.
    pub fn contains(self, x: i32) -> bool {
        (i32::from(self.left)..i32::from(self.right)).contains(&x) == self.is_inside
    }

    /// Whether it shows every column. Unlike `==`, this takes no decisions.
    #[inline(always)]
    pub(super) fn is_all(self) -> bool {
        (self.left == self.right) & !self.is_inside
    }

    /// Returns the stretches of a line of this width that are shown. Either may be empty.
    #[inline(always)]
    pub(super) fn shown(self, width: usize) -> [Range<usize>; 2] {
        let left = usize::from(self.left).min(width);
        let right = usize::from(self.right).min(width);
        if self.is_inside { [left..right, 0..0] } else { [0..left, right..width] }
    }

    /// Takes back what has been drawn outside the window, given the line as it was `before`.
    pub(super) fn undo_outside(self, line: &mut [u32], before: &[u32]) {
        let opposite = Self { is_inside: !self.is_inside, ..self };
        for columns in opposite.shown(line.len()) {
            line[columns.clone()].copy_from_slice(&before[columns]);
        }
    }
}
