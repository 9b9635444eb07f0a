//! Reads a line of a layer pixel by pixel, for a layer that is turned, scrolled by column, or in a mosaic.
//!
//! Finding a pixel's cell would take a division along each axis. So a place is kept as a cell and a distance into that
//! cell, like hours and minutes, and a step is one addition with a carry. Eight pixels take their steps together.

use std::hint::select_unpredictable;

use super::display::CellEdit;
use super::picture::{CHUNK, Chunk, ColorChanges};
use super::{AffineLine, Layer, Plane};
use crate::math::{Fx, Point};

const FRACTION_BITS: u32 = Fx::FRACTION_BITS;
/// Distances are held within this many 65536ths of a pixel, so that a whole line of steps cannot overflow.
const MAX_DISTANCE: i64 = 1 << (29 + FRACTION_BITS);
const MAX_STEP: i64 = 1 << (16 + FRACTION_BITS);
/// Twice this many pixels, with their fractions, fit in a `u32`.
const MAX_CELL_SIDE: i32 = 1 << 15;

/// A place along one axis of a plane, or a distance along it.
#[derive(Clone, Copy)]
struct Place {
    cell: i32,
    /// How far it is into that cell, in 65536ths of a pixel.
    within: u32,
}

/// The places of eight neighbouring pixels.
#[derive(Clone, Copy)]
struct Places {
    cells: [i32; CHUNK],
    within: [u32; CHUNK],
}

/// One axis of a plane. Its cells are counted from the plane's first.
#[derive(Clone, Copy)]
struct Axis {
    /// The length of a cell, in 65536ths of a pixel.
    cell_length: u32,
    first_cell: i32,
    /// After how many cells the plane repeats, or 0 if it does not.
    period: u32,
}

impl Axis {
    fn new(cell_length: i32, first_cell: i32, cell_count: i32, wraps: bool) -> Self {
        let period = if wraps { cell_count as u32 } else { 0 };
        Self { cell_length: (cell_length as u32) << FRACTION_BITS, first_cell, period }
    }

    #[inline(always)]
    fn split(self, distance: i64) -> Place {
        let length = i64::from(self.cell_length);
        let cell = distance.div_euclid(length);
        let cell = cell.checked_rem_euclid(self.period.into()).unwrap_or(cell);
        Place { cell: cell as i32, within: distance.rem_euclid(length) as u32 }
    }

    #[inline(always)]
    fn add(self, place: Place, distance: Place) -> Place {
        let within = place.within.wrapping_add(distance.within);
        let carry = i32::from(within >= self.cell_length);
        let cell = place.cell.wrapping_add(distance.cell).wrapping_add(carry) as u32;
        // A difference that would be negative wraps round to a huge number, so the minimum takes it only if it is not.
        let cell = cell.min(cell.wrapping_sub(self.period)) as i32;
        Place { cell, within: within.min(within.wrapping_sub(self.cell_length)) }
    }

    #[inline(always)]
    fn add_to_all(self, mut places: Places, distance: Place) -> Places {
        for lane in 0..CHUNK {
            let sum = self.add(Place { cell: places.cells[lane], within: places.within[lane] }, distance);
            places.cells[lane] = sum.cell;
            places.within[lane] = sum.within;
        }
        places
    }

    /// Returns the places of a line's first eight pixels, and the distance from each eight to the next.
    #[inline(always)]
    fn start_line(self, start: Fx, scroll: i64, step: Fx) -> (Places, Place) {
        let start = start.bits().clamp(-MAX_DISTANCE, MAX_DISTANCE) + pixels(scroll);
        let step = step.bits().clamp(-MAX_STEP, MAX_STEP);
        let mut place = self.split(start - i64::from(self.first_cell) * i64::from(self.cell_length));
        let one_step = self.split(step);
        let mut places = Places { cells: [0; _], within: [0; _] };
        for lane in 0..CHUNK {
            places.cells[lane] = place.cell;
            places.within[lane] = place.within;
            place = self.add(place, one_step);
        }
        (places, self.split(step * CHUNK as i64))
    }
}

/// Converts whole pixels to 65536ths.
fn pixels(count: i64) -> i64 {
    (count << FRACTION_BITS).clamp(-MAX_DISTANCE, MAX_DISTANCE)
}

/// Where the pixels of a cell are in the art.
#[derive(Clone, Copy)]
struct Source {
    /// The index of its top-left pixel, and the distance from one row to the next.
    start: u32,
    row_step: u32,
    /// This is all ones, or zero for a cell that shows nothing.
    mask: u32,
}

/// What is needed to read one layer in one frame.
pub(super) struct Sampler<'a> {
    pub layer: &'a Layer,
    pub plane: &'a Plane,
    /// The layer's edits, in reading order.
    pub edits: &'a [CellEdit],
    pub changes: Option<&'a ColorChanges>,
    pub ticks: u64,
}

vectorized! {
    /// Fills `line` with what line `y` of the screen shows of a layer, before its mosaic, tint and opacity.
    pub(super) fn sample(sampler: &Sampler, y: usize, line: &mut [Chunk]) {
        let Sampler { layer, plane, .. } = sampler;
        let bounds = plane.cells.bounds();
        if !(1..MAX_CELL_SIDE).contains(&plane.cell.x) || !(1..MAX_CELL_SIDE).contains(&plane.cell.y) {
            line.fill([0; _]);
            return;
        }
        let across = Axis::new(plane.cell.x, bounds.x, bounds.w, layer.wrap_x);
        let down = Axis::new(plane.cell.y, bounds.y, bounds.h, layer.wrap_y);
        let path = layer.paths.get(y).copied().unwrap_or(AffineLine::straight(y));
        let shift = layer.line_settings(y).shift;
        let scroll_x = i64::from(layer.scroll.x) + i64::from(shift.x);
        let scroll_y = i64::from(layer.scroll.y) + i64::from(shift.y);
        let (mut columns, column_stride) = across.start_line(path.start.x, scroll_x, path.step.x);
        let (mut rows, row_stride) = down.start_line(path.start.y, scroll_y, path.step.y);

        for (index, chunk) in line.iter_mut().enumerate() {
            let shifted_rows = match layer.columns.get(index) {
                Some(&shift) => down.add_to_all(rows, down.split(pixels(shift.into()))),
                None => rows,
            };
            *chunk = sampler.read(&columns, &shifted_rows);
            columns = across.add_to_all(columns, column_stride);
            rows = down.add_to_all(rows, row_stride);
        }
    }
}

impl Sampler<'_> {
    /// Looks up a cell, which is counted from the plane's first.
    #[inline(always)]
    fn source(&self, column: i32, row: i32) -> Source {
        let bounds = self.plane.cells.bounds();
        let cell = Point::new(column.wrapping_add(bounds.x), row.wrapping_add(bounds.y));
        let mut picture = self.plane.cells.get(cell);
        if !self.edits.is_empty()
            && let Ok(index) = self.edits.binary_search_by_key(&(cell.y, cell.x), |edit| edit.address.in_layer())
        {
            picture = self.edits[index].picture;
        }
        let still = self.plane.art.cell(picture, self.ticks);
        let start = (still.start as u32).wrapping_mul(CHUNK as u32);
        let row_step = (still.step as u32).wrapping_mul(CHUNK as u32);
        Source { start, row_step, mask: u32::from(still.size == self.plane.cell).wrapping_neg() }
    }

    /// Reads the pixels at eight places.
    #[inline(always)]
    fn read(&self, columns: &Places, rows: &Places) -> Chunk {
        const LAST: usize = CHUNK - 1;
        let first = self.source(columns.cells[0], rows.cells[0]);
        let last = self.source(columns.cells[LAST], rows.cells[LAST]);
        let index_in = |source: Source, lane: usize| {
            let row_start = (rows.within[lane] >> FRACTION_BITS).wrapping_mul(source.row_step);
            source.start.wrapping_add(row_start).wrapping_add(columns.within[lane] >> FRACTION_BITS) & source.mask
        };

        // Most often, each of the eight lies in the cell of the first or in that of the last.
        let mut indices = [0; CHUNK];
        let mut masks = [0; CHUNK];
        let mut strays = 0;
        for lane in 0..CHUNK {
            let apart_from =
                |other| (columns.cells[lane] ^ columns.cells[other]) | (rows.cells[lane] ^ rows.cells[other]);
            let is_in_first = apart_from(0) == 0;
            indices[lane] = select_unpredictable(is_in_first, index_in(first, lane), index_in(last, lane));
            masks[lane] = select_unpredictable(is_in_first, first.mask, last.mask);
            strays |= u32::from(!is_in_first & (apart_from(LAST) != 0)) << lane;
        }
        while strays != 0 {
            // Take the lowest bit that is set, and then clear it.
            let lane = strays.trailing_zeros() as usize % CHUNK;
            strays &= strays - 1;
            let source = self.source(columns.cells[lane], rows.cells[lane]);
            indices[lane] = index_in(source, lane);
            masks[lane] = source.mask;
        }

        let mut chunk = self.plane.art.gather(indices, self.changes);
        for lane in 0..CHUNK {
            chunk[lane] &= masks[lane];
        }
        chunk
    }
}

/// Makes each run of `size` pixels show the first of them.
pub(super) fn coarsen(line: &mut [u32], size: u8) {
    if size > 1 {
        for block in line.chunks_mut(size.into()) {
            block.fill(block[0]);
        }
    }
}

/// Returns the line that line `y` shows in a mosaic of this size.
#[inline(always)]
pub(super) fn mosaic_line(y: usize, size: u8) -> usize {
    if size > 1 { y - y % usize::from(size) } else { y }
}
