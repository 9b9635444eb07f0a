//! A sparse grid, which holds the cells of tile maps and of collision.
//!
//! It works like the page table of virtual memory. The grid is cut into squares of 16×16 cells, and a directory says which
//! page holds the values of each square. All the squares that were never written share one blank page, so a read takes
//! two look-ups wherever it falls.

use std::convert::Infallible;

use super::{Point, Rect};

const PAGE_BITS: u32 = 4;
const PAGE_SIDE: usize = 1 << PAGE_BITS;
const PAGE_CELLS: usize = PAGE_SIDE * PAGE_SIDE;
/// The index of the page that untouched squares share. It holds only default values, and is never written.
const BLANK_PAGE: u32 = 0;

/// Where a cell is stored.
struct Address {
    /// The index of its square in the directory.
    square: usize,
    /// Its index within that square's page.
    offset: usize,
}

/// A value for each cell of a rectangle, read in constant time. Empty stretches take next to no memory, so an infinite
/// map may have islands far apart.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Grid<T> {
    bounds: Rect,
    pages_across: usize,
    /// For each square of the grid, row by row, this holds the index of its page in `pages`.
    directory: Vec<u32>,
    pages: Vec<[T; PAGE_CELLS]>,
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    /// Makes a grid with the default value in every cell of `bounds`.
    pub(crate) fn new(bounds: Rect) -> Self {
        let bounds = if bounds.is_empty() { Rect::default() } else { bounds };
        let pages_across = (bounds.w as usize).div_ceil(PAGE_SIDE);
        let pages_down = (bounds.h as usize).div_ceil(PAGE_SIDE);
        let directory = vec![BLANK_PAGE; pages_across * pages_down];
        Self { bounds, pages_across, directory, pages: vec![[T::default(); PAGE_CELLS]] }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Returns where a cell is stored, or `None` if it is outside the bounds.
    #[inline]
    fn locate(&self, cell: Point) -> Option<Address> {
        // A cell before the bounds wraps round to a huge number, so one comparison tests both ends.
        let x = cell.x.wrapping_sub(self.bounds.x) as u32;
        let y = cell.y.wrapping_sub(self.bounds.y) as u32;
        if x >= self.bounds.w as u32 || y >= self.bounds.h as u32 {
            return None;
        }
        let x = x as usize;
        let y = y as usize;
        let square = (y >> PAGE_BITS) * self.pages_across + (x >> PAGE_BITS);
        let offset = (y % PAGE_SIDE) * PAGE_SIDE + x % PAGE_SIDE;
        Some(Address { square, offset })
    }

    /// Returns the values of one square.
    #[inline(always)]
    fn page(&self, square: usize) -> &[T; PAGE_CELLS] {
        &self.pages[self.directory[square] as usize]
    }

    /// Returns the value of a cell. Every cell outside the bounds has the default value.
    #[inline]
    pub(crate) fn get(&self, cell: Point) -> T {
        match self.locate(cell) {
            Some(Address { square, offset }) => self.page(square)[offset],
            None => T::default(),
        }
    }

    /// Returns the value of a cell, followed by those to its right that lie next to it in memory. This lets a row be
    /// read with one look-up for each page. The slice is never empty.
    #[inline(always)]
    pub(crate) fn run(&self, cell: Point) -> &[T] {
        let Some(Address { square, offset }) = self.locate(cell) else {
            return &self.pages[BLANK_PAGE as usize][..1];
        };
        let left_in_page = PAGE_SIDE - offset % PAGE_SIDE;
        let left_in_bounds = (self.bounds.right() - cell.x) as usize;
        let length = left_in_page.min(left_in_bounds);
        &self.page(square)[offset..offset + length]
    }

    /// Sets the value of a cell. It does nothing outside the bounds.
    #[inline]
    pub(crate) fn set(&mut self, cell: Point, value: T) {
        let Some(Address { square, offset }) = self.locate(cell) else { return };
        if self.directory[square] == BLANK_PAGE {
            if value == T::default() {
                return;
            }
            self.add_page(square);
        }
        let page = self.directory[square] as usize;
        self.pages[page][offset] = value;
    }

    /// Gives a square a page of its own.
    #[cold]
    fn add_page(&mut self, square: usize) {
        let page_count = self.pages.len();
        if page_count == self.pages.capacity() {
            // The room is doubled, but never past what a full grid needs: a page for each square, and the blank one.
            let most_pages = self.directory.len() + 1;
            self.pages.reserve_exact(page_count.min(most_pages - page_count));
        }
        self.directory[square] = page_count as u32;
        self.pages.push([T::default(); PAGE_CELLS]);
    }

    /// Calls `visit` for each cell that does not hold the default value, row by row, and stops at its first error.
    ///
    /// `leftwards` reads each row from the right, and `upwards` starts at the bottom row.
    pub(crate) fn try_scan<E>(
        &self,
        leftwards: bool,
        upwards: bool,
        mut visit: impl FnMut(Point, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let pages_down = self.directory.len().checked_div(self.pages_across).unwrap_or(0);
        let mut used_columns = Vec::new();
        for page_y in indices(pages_down, upwards) {
            // Sixteen rows of cells cross these squares, so the blank squares are weeded out once for all of them.
            let squares = &self.directory[page_y * self.pages_across..][..self.pages_across];
            used_columns.clear();
            used_columns.extend(indices(squares.len(), leftwards).filter(|&page_x| squares[page_x] != BLANK_PAGE));

            for row in indices(PAGE_SIDE, upwards) {
                for &page_x in &used_columns {
                    let page = &self.pages[squares[page_x] as usize];
                    let values = &page[row * PAGE_SIDE..][..PAGE_SIDE];
                    for column in indices(PAGE_SIDE, leftwards) {
                        if values[column] != T::default() {
                            let x = self.bounds.x + (page_x * PAGE_SIDE + column) as i32;
                            let y = self.bounds.y + (page_y * PAGE_SIDE + row) as i32;
                            visit(Point::new(x, y), values[column])?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` for each cell that does not hold the default value, in reading order.
    pub(crate) fn scan(&self, mut visit: impl FnMut(Point, T)) {
        let Ok(()) = self.try_scan(false, false, |cell, value| {
            visit(cell, value);
            Ok::<_, Infallible>(())
        });
    }

    /// Returns a grid of the same shape, in which each value that is not the default has been converted. `convert` is
    /// called in no particular order.
    pub(crate) fn map<U: Copy + Default>(&self, mut convert: impl FnMut(T) -> U) -> Grid<U> {
        let mut convert_cell = |value| if value == T::default() { U::default() } else { convert(value) };
        let pages = self.pages.iter().map(|page| page.map(&mut convert_cell)).collect();
        Grid { bounds: self.bounds, pages_across: self.pages_across, directory: self.directory.clone(), pages }
    }

    /// Returns how much memory the directory and the pages take.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.directory[..]) + size_of_val(&self.pages[..])
    }
}

impl<T: Copy + Default + PartialEq> Default for Grid<T> {
    fn default() -> Self {
        Self::new(Rect::default())
    }
}

/// Returns the numbers below `count`, from the highest down if `reversed` is true.
#[inline]
fn indices(count: usize, reversed: bool) -> impl Iterator<Item = usize> {
    (0..count).map(move |step| if reversed { count - 1 - step } else { step })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn far_apart_cells_are_cheap_and_scanned_in_the_order_asked() {
        let mut grid = Grid::new(Rect::new(-5000, -5000, 10_000, 10_000));
        for (value, cell) in [(1u32, (-5000, 7)), (2, (4999, 7)), (3, (0, 8)), (4, (5000, 0))] {
            grid.set(cell.into(), value);
        }
        assert!(grid.bytes() < 2 << 20);
        assert_eq!([grid.get((4999, 7).into()), grid.get((5000, 0).into()), grid.get((1, 8).into())], [2, 0, 0]);
        let order = |leftwards, upwards| {
            let mut seen = Vec::new();
            let scan = grid.try_scan(leftwards, upwards, |_, value| {
                seen.push(value);
                Ok::<_, ()>(())
            });
            scan.map(|()| seen)
        };
        assert_eq!(order(false, false), Ok(vec![1, 2, 3]));
        assert_eq!(order(true, true), Ok(vec![3, 2, 1]));
        assert_eq!(order(false, true), Ok(vec![3, 1, 2]));
    }
}
