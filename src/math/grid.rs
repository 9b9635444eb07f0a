use super::{Point, Rect};

const PAGE_BITS: u32 = 4;
const PAGE_SIDE: usize = 1 << PAGE_BITS;
const PAGE_CELLS: usize = PAGE_SIDE * PAGE_SIDE;

/// A value for each cell of a rectangle, read in constant time. Empty stretches take next to no memory, so an infinite
/// map may have islands far apart.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    bounds: Rect,
    pages_across: usize,
    /// For each square of the grid, its place in `pages`. Untouched squares share page 0, which stays blank.
    directory: Vec<u32>,
    pages: Vec<[T; PAGE_CELLS]>,
}

impl<T: Copy + Default + PartialEq> Grid<T> {
    pub(crate) fn new(bounds: Rect) -> Self {
        let bounds = if bounds.is_empty() { Rect::default() } else { bounds };
        let pages_across = (bounds.w as usize).div_ceil(PAGE_SIDE);
        let directory = vec![0; pages_across * (bounds.h as usize).div_ceil(PAGE_SIDE)];
        Self { bounds, pages_across, directory, pages: vec![[T::default(); PAGE_CELLS]] }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    fn locate(&self, cell: Point) -> Option<(usize, usize)> {
        let (x, y) = (cell.x.wrapping_sub(self.bounds.x) as u32, cell.y.wrapping_sub(self.bounds.y) as u32);
        (x < self.bounds.w as u32 && y < self.bounds.h as u32).then(|| {
            let (x, y) = (x as usize, y as usize);
            ((y >> PAGE_BITS) * self.pages_across + (x >> PAGE_BITS), y % PAGE_SIDE * PAGE_SIDE + x % PAGE_SIDE)
        })
    }

    /// The default value outside the bounds.
    #[inline]
    pub(crate) fn get(&self, cell: Point) -> T {
        self.locate(cell).map_or_else(T::default, |(square, at)| self.pages[self.directory[square] as usize][at])
    }

    /// The cell and those right of it that lie together in memory: at least one.
    #[inline(always)]
    pub(crate) fn run(&self, cell: Point) -> &[T] {
        let Some((square, at)) = self.locate(cell) else { return &self.pages[0][..1] };
        let length = (PAGE_SIDE - at % PAGE_SIDE).min((self.bounds.right() - cell.x) as usize);
        &self.pages[self.directory[square] as usize][at..at + length]
    }

    /// Does nothing outside the bounds.
    #[inline]
    pub(crate) fn set(&mut self, cell: Point, value: T) {
        let Some((square, at)) = self.locate(cell) else { return };
        if self.directory[square] == 0 {
            if value == T::default() {
                return;
            }
            self.add_page(square);
        }
        self.pages[self.directory[square] as usize][at] = value;
    }

    #[cold]
    fn add_page(&mut self, square: usize) {
        if self.pages.len() == self.pages.capacity() {
            // Doubling, but never past what a full grid needs.
            self.pages.reserve_exact(self.pages.len().min(self.directory.len() + 1 - self.pages.len()));
        }
        self.directory[square] = self.pages.len() as u32;
        self.pages.push([T::default(); PAGE_CELLS]);
    }

    /// Calls `visit` for each cell that does not hold the default value, row by row. The flags reverse the directions.
    pub(crate) fn try_scan<E>(
        &self,
        leftwards: bool,
        upwards: bool,
        mut visit: impl FnMut(Point, T) -> Result<(), E>,
    ) -> Result<(), E> {
        let ordered = |step: usize, count: usize, reverse: bool| if reverse { count - 1 - step } else { step };
        let bands = self.directory.len().checked_div(self.pages_across).unwrap_or(0);
        let mut used = Vec::new();
        for band in (0..bands).map(|step| ordered(step, bands, upwards)) {
            let squares = &self.directory[band * self.pages_across..][..self.pages_across];
            used.clear();
            used.extend(
                (0..squares.len()).map(|step| ordered(step, squares.len(), leftwards)).filter(|&s| squares[s] != 0),
            );
            for row in (0..PAGE_SIDE).map(|step| ordered(step, PAGE_SIDE, upwards)) {
                for &square in &used {
                    let values = &self.pages[squares[square] as usize][row * PAGE_SIDE..][..PAGE_SIDE];
                    for column in (0..PAGE_SIDE).map(|step| ordered(step, PAGE_SIDE, leftwards)) {
                        if values[column] != T::default() {
                            let (x, y) = (square * PAGE_SIDE + column, band * PAGE_SIDE + row);
                            visit(Point::new(self.bounds.x + x as i32, self.bounds.y + y as i32), values[column])?;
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
            Ok::<_, std::convert::Infallible>(())
        });
    }

    /// A grid of the same shape with each value that is not the default converted, in no particular order.
    pub(crate) fn map<U: Copy + Default>(&self, mut convert: impl FnMut(T) -> U) -> Grid<U> {
        let mut cell = |value| if value == T::default() { U::default() } else { convert(value) };
        let pages = self.pages.iter().map(|page| page.map(&mut cell)).collect();
        Grid { bounds: self.bounds, pages_across: self.pages_across, directory: self.directory.clone(), pages }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.directory[..]) + size_of_val(&self.pages[..])
    }
}

impl<T: Copy + Default + PartialEq> Default for Grid<T> {
    fn default() -> Self {
        Self::new(Rect::default())
    }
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
