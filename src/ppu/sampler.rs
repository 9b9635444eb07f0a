//! Reads a line of a layer pixel by pixel, for a layer that is turned, scrolled by column, or in a mosaic.
//!
//! The line goes through four steps, each of them a plain loop that the compiler can turn into vector instructions:
//!
//! 1. Find each pixel's place. That is kept as a cell and a distance into the cell, like hours and minutes, so moving on
//!    is an addition with a carry, and needs no division.
//! 2. Mark the pixels whose cell is not that of their left neighbour.
//! 3. For each run of pixels in one cell, look the cell up, and work out where in the art the pixels are.
//! 4. Fetch them.

use super::display::CellEdit;
use super::palette::Colored;
use super::picture::CHUNK;
use super::{AffineLine, Layer, Plane, Profile};
use crate::math::{Fx, Point};

const FRACTION_BITS: u32 = Fx::FRACTION_BITS;
/// Distances are held within this many 65536ths of a pixel, so that a whole line of steps cannot overflow.
const MAX_DISTANCE: i64 = 1 << (29 + FRACTION_BITS);
const MAX_STEP: i64 = 1 << (16 + FRACTION_BITS);
/// Twice this many pixels, with their fractions, fit in a `u32`.
const MAX_CELL_SIDE: i32 = 1 << 15;
/// A run is worked on in batches of this many pixels. What sticks out past its end is overwritten by the next run.
const BATCH: usize = 2 * CHUNK;
/// The marks of this many pixels fit in a word.
const WORD_PIXELS: usize = u64::BITS as usize;
const ROOM: usize = Profile::MAX_SCREEN.x as usize + WORD_PIXELS;
/// An index that is past the end of any art, and so gives a clear pixel.
const NOWHERE: u32 = 1 << 31;

/// A place along one axis of a plane, or a distance along it.
#[derive(Clone, Copy)]
struct Place {
    cell: i32,
    /// How far it is into that cell, in 65536ths of a pixel.
    within: u32,
}

/// The place of each pixel of a line, along one axis. It is aligned so that no chunk straddles two cache lines.
#[repr(align(64))]
struct Places {
    cells: [i32; ROOM],
    within: [u32; ROOM],
}

/// Room for the steps to work in.
pub(super) struct Workspace {
    columns: Places,
    rows: Places,
    /// This holds 1 for each pixel that starts a run, and 0 for the others.
    starts: [u8; ROOM],
    indices: [u32; ROOM],
}

impl Workspace {
    pub(super) fn new() -> Box<Self> {
        let places = || Places { cells: [0; _], within: [0; _] };
        Box::new(Self { columns: places(), rows: places(), starts: [0; _], indices: [0; _] })
    }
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

    /// Finds the places of a line's pixels: those of the first chunk one by one. After that, those that are known,
    /// moved on by as many steps, give as many more.
    #[inline(always)]
    fn follow(self, places: &mut Places, width: usize, start: Fx, scroll: i64, step: Fx) {
        let start = start.bits().clamp(-MAX_DISTANCE, MAX_DISTANCE) + pixels(scroll);
        let mut place = self.split(start - i64::from(self.first_cell) * i64::from(self.cell_length));
        let mut stride = self.split(step.bits().clamp(-MAX_STEP, MAX_STEP));
        for x in 0..CHUNK {
            places.cells[x] = place.cell;
            places.within[x] = place.within;
            place = self.add(place, stride);
        }
        for _ in 0..CHUNK.ilog2() {
            stride = self.add(stride, stride);
        }
        let cells = &mut places.cells.as_chunks_mut::<CHUNK>().0[..width / CHUNK];
        let within = &mut places.within.as_chunks_mut::<CHUNK>().0[..width / CHUNK];
        let mut known = 1;
        while known < cells.len() {
            for chunk in known..cells.len().min(2 * known) {
                (cells[chunk], within[chunk]) = self.add_to_chunk(cells[chunk - known], within[chunk - known], stride);
            }
            stride = self.add(stride, stride);
            known *= 2;
        }
    }

    #[inline(always)]
    fn add_to_chunk(
        self,
        mut cells: [i32; CHUNK],
        mut within: [u32; CHUNK],
        distance: Place,
    ) -> ([i32; CHUNK], [u32; CHUNK]) {
        for lane in 0..CHUNK {
            let sum = self.add(Place { cell: cells[lane], within: within[lane] }, distance);
            cells[lane] = sum.cell;
            within[lane] = sum.within;
        }
        (cells, within)
    }

    /// Moves the places of each column of the screen by its own distance.
    #[inline(always)]
    fn shift_columns(self, places: &mut Places, shifts: &[i32]) {
        let columns = places.cells.as_chunks_mut::<CHUNK>().0.iter_mut().zip(places.within.as_chunks_mut::<CHUNK>().0);
        for ((cells, within), &shift) in columns.zip(shifts) {
            (*cells, *within) = self.add_to_chunk(*cells, *within, self.split(pixels(shift.into())));
        }
    }
}

/// Converts whole pixels to 65536ths.
fn pixels(count: i64) -> i64 {
    (count << FRACTION_BITS).clamp(-MAX_DISTANCE, MAX_DISTANCE)
}

/// What is needed to read one layer in one frame.
pub(super) struct Sampler<'a> {
    pub layer: &'a Layer,
    pub plane: &'a Plane,
    /// The layer's edits, in reading order.
    pub edits: &'a [CellEdit],
    pub colored: Colored<'a>,
    pub ticks: u64,
}

impl Sampler<'_> {
    /// Fills `line` with what line `y` of the screen shows of the layer, before its mosaic, tint and opacity.
    pub(super) fn sample(&self, y: usize, work: &mut Workspace, line: &mut [u32]) {
        let Point { x: cell_width, y: cell_height } = self.plane.cell;
        if !(1..MAX_CELL_SIDE).contains(&cell_width) || !(1..MAX_CELL_SIDE).contains(&cell_height) {
            line.fill(0);
            return;
        }
        find_places(self, y, line.len(), work);
        mark_runs(work, line.len());
        find_indices(self, work, line.len());
        self.plane.art.gather(&work.indices, self.colored, line);
    }

    /// Returns the index in the art of a cell's top-left pixel, and the distance from one of its rows to the next. The
    /// cell is counted from the plane's first.
    #[inline(always)]
    fn look_up(&self, column: i32, row: i32) -> (u32, u32) {
        let bounds = self.plane.cells.bounds();
        let cell = Point::new(column.wrapping_add(bounds.x), row.wrapping_add(bounds.y));
        let mut picture = self.plane.cells.get(cell);
        if !self.edits.is_empty()
            && let Ok(index) = self.edits.binary_search_by_key(&(cell.y, cell.x), |edit| edit.address.in_layer())
        {
            picture = self.edits[index].picture;
        }
        let still = self.plane.art.cell(picture, self.ticks);
        if still.size == self.plane.cell { still.in_pixels() } else { (NOWHERE, 0) }
    }
}

vectorized! {
    fn find_places(sampler: &Sampler, y: usize, width: usize, work: &mut Workspace) {
        let Sampler { layer, plane, .. } = sampler;
        let bounds = plane.cells.bounds();
        let across = Axis::new(plane.cell.x, bounds.x, bounds.w, layer.wrap_x);
        let down = Axis::new(plane.cell.y, bounds.y, bounds.h, layer.wrap_y);
        let path = layer.paths.get(y).copied().unwrap_or(AffineLine::straight(y));
        let shift = layer.line_settings(y).shift;
        let scroll_x = i64::from(layer.scroll.x) + i64::from(shift.x);
        let scroll_y = i64::from(layer.scroll.y) + i64::from(shift.y);
        across.follow(&mut work.columns, width, path.start.x, scroll_x, path.step.x);
        down.follow(&mut work.rows, width, path.start.y, scroll_y, path.step.y);
        down.shift_columns(&mut work.rows, &layer.columns);
    }
}

vectorized! {
    /// The pixel just past the line counts as the start of a run, so that the last real run has an end.
    fn mark_runs(work: &mut Workspace, width: usize) {
        let columns = &work.columns.cells[..width];
        let rows = &work.rows.cells[..width];
        let starts = &mut work.starts[..width];
        for x in 1..width {
            starts[x] = u8::from((columns[x] != columns[x - 1]) | (rows[x] != rows[x - 1]));
        }
        work.starts[width..][..WORD_PIXELS].fill(0);
        work.starts[width] = 1;
    }
}

/// Packs bytes that are each 0 or 1 into a word with a bit for each.
#[inline(always)]
fn as_bits(bytes: &[u8; WORD_PIXELS]) -> u64 {
    // Multiplying by this adds up eight shifted copies, which brings the low bit of every byte into the top byte.
    const GATHERER: u64 = 0x0102_0408_1020_4080;
    let mut bits = 0;
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        bits |= (u64::from_le_bytes(eight).wrapping_mul(GATHERER) >> 56) << (8 * index);
    }
    bits
}

vectorized! {
    fn find_indices(sampler: &Sampler, work: &mut Workspace, width: usize) {
        let Workspace { columns, rows, starts, indices } = work;
        let mut x = 0;
        for (word, marks) in starts.as_chunks().0[..=width / WORD_PIXELS].iter().enumerate() {
            let mut bits = as_bits(marks);
            while bits != 0 {
                // Take the lowest bit that is set, and then clear it.
                let end = word * WORD_PIXELS + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let (start, row_step) = sampler.look_up(columns.cells[x], rows.cells[x]);
                while x < end {
                    let across = &columns.within[x..][..BATCH];
                    let down = &rows.within[x..][..BATCH];
                    let mut batch = [0; BATCH];
                    for lane in 0..BATCH {
                        let row_start = start.wrapping_add((down[lane] >> FRACTION_BITS).wrapping_mul(row_step));
                        batch[lane] = row_start.wrapping_add(across[lane] >> FRACTION_BITS);
                    }
                    indices[x..][..BATCH].copy_from_slice(&batch);
                    x += BATCH;
                }
                x = end;
            }
        }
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
