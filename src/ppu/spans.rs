//! The lists of spans that stand for one row of a layer's cells.
//!
//! A span is a piece of a cell that is one unit wide, and a unit is one or two chunks. Each span goes into the list for
//! its picture's [`Coverage`], so `layer_strip` can draw a whole list in one way with no decisions left to make.

use super::picture::{CHUNK, Coverage, Still};
use super::strip::GUARD;
use super::{Art, Picture};
use crate::math::Point;

/// A row's lists can serve lines whose horizontal scrolls differ by this much, so a ripple seldom has to make them again.
pub(super) const SCROLL_SLACK: i32 = 16;

/// How the cells of a layer are cut into spans.
#[derive(Clone, Copy)]
pub(super) struct SpanLayout {
    /// The size of a cell, in pixels.
    pub cell: Point,
    /// The width of a unit, in pixels.
    pub unit_width: i32,
    /// How many pixels across the lists must cover.
    pub row_width: i32,
}

impl SpanLayout {
    /// Chooses units of two chunks if a cell divides into them, since that halves the number of spans.
    #[inline(always)]
    pub(super) fn new(cell: Point, row_width: i32) -> Self {
        let cell_chunks = (cell.x as usize).div_ceil(CHUNK);
        let unit_chunks = if cell_chunks.is_multiple_of(2) { 2 } else { 1 };
        Self { cell, unit_width: unit_chunks * CHUNK as i32, row_width }
    }

    /// Whether a unit is two chunks.
    #[inline(always)]
    pub(super) fn is_wide(&self) -> bool {
        self.unit_width > CHUNK as i32
    }

    /// Returns how many cells it takes to cover `width` pixels.
    #[inline(always)]
    pub(super) fn cells_across(&self, width: i32) -> i32 {
        (width + self.cell.x - 1) / self.cell.x
    }

    /// Returns an upper bound on the number of spans in a row.
    #[inline(always)]
    fn max_spans(&self) -> usize {
        // A row that starts part of the way through a cell touches one more cell. The same goes for a cell's units.
        let cells = self.cells_across(self.row_width) + 1;
        let shown_width = self.cell.x.min(self.row_width);
        let whole_units = (shown_width + self.unit_width - 1) / self.unit_width;
        let units_per_cell = whole_units + i32::from(self.cell.x > self.unit_width);
        (cells * units_per_cell) as usize
    }
}

/// A piece of a cell that is one unit wide and as high as the cell.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Span {
    /// Its position in its row of the strip, before the fine scroll is applied.
    pub target: u32,
    /// The index in the art of its top row, in chunks.
    start: i32,
    /// The distance in the art from one row to the next, in chunks.
    pub step: i32,
}

impl Span {
    /// Makes the span that starts `across` pixels into a cell, whose left edge goes to `cell_target`.
    #[inline]
    fn new(still: &Still, cell_target: i32, across: i32) -> Self {
        let first_chunk = still.start + across / CHUNK as i32;
        Self { target: (cell_target + across) as u32, start: first_chunk, step: still.step }
    }

    /// Returns the index in the art of one row of the span's pixels.
    #[inline(always)]
    pub(super) fn source(&self, row: i32) -> usize {
        self.start.wrapping_add(row.wrapping_mul(self.step)) as u32 as usize
    }
}

/// Returns the target of a cell that lies `x` pixels from the start of the lists. Drawing adds the fine scroll, which is
/// at most [`SCROLL_SLACK`], so that much is taken off here.
#[inline(always)]
pub(super) fn cell_target(x: i32) -> i32 {
    GUARD as i32 - SCROLL_SLACK + x
}

/// Returns the number of the list for a picture in a cell. A picture that is not the size of the cell is not drawn at all.
#[inline(always)]
fn list_for(still: &Still, cell: Point) -> usize {
    // The blank list is the last. Empty cells are misfits too, so a branch here could not be predicted.
    let misfit = ((still.size.x ^ cell.x) | (still.size.y ^ cell.y)).cast_unsigned() as u64;
    (still.coverage as u64 + misfit * Coverage::Blank as u64).min(Coverage::Blank as u64) as usize
}

/// A list of spans for each [`Coverage`]. Blank spans are listed too, because that is quicker than telling them apart.
pub(super) struct Spans {
    /// The lists are interleaved: `lists[n][coverage]` is span number `n` of that coverage.
    lists: Vec<[Span; Coverage::COUNT]>,
    lengths: [usize; Coverage::COUNT],
    /// The widths of a cell and of a row that the lists are known to be long enough for.
    roomy_for: (i32, i32),
}

impl Spans {
    /// Sets aside room for any row on a screen of this width.
    pub(super) fn new(screen_width: usize) -> Self {
        // At worst, cells are one pixel wide and need a span for each pixel.
        Self { lists: Vec::with_capacity(screen_width + GUARD), lengths: [0; _], roomy_for: (0, 0) }
    }

    /// Empties the lists and makes them long enough for a row, within the room that was set aside.
    #[inline(always)]
    pub(super) fn start_row(&mut self, layout: &SpanLayout) {
        // A row seldom needs more room than the one before, and then the divisions that say how much can be left out.
        if self.roomy_for != (layout.cell.x, layout.row_width) {
            self.roomy_for = (layout.cell.x, layout.row_width);
            let needed = layout.max_spans().max(self.lists.len());
            self.lists.resize(needed.min(self.lists.capacity()), Default::default());
        }
        self.lengths = [0; _];
    }

    /// Adds neighbouring cells that are each exactly one unit wide, as most are. The first goes to `target`.
    #[inline(never)]
    pub(super) fn add_unit_cells(
        &mut self,
        art: &Art,
        cells: &[Option<Picture>],
        ticks: u64,
        cell: Point,
        mut target: i32,
    ) {
        let mut lengths = PackedLengths::new(&self.lengths);
        let lists = &mut self.lists[..];
        for &picture in cells {
            let still = art.cell(picture, ticks);
            let list = list_for(still, cell);
            lists[lengths.get(list)][list] = Span::new(still, target, 0);
            lengths.increment(list);
            target += cell.x;
        }
        self.lengths = std::array::from_fn(|list| lengths.get(list));
    }

    /// Adds a cell of any width, whose left edge lies `x` pixels from the start of the lists, and returns its coverage.
    /// Units that lie outside the row are left out.
    #[inline(always)]
    pub(super) fn add_cell(&mut self, still: &Still, x: i32, layout: &SpanLayout) -> Coverage {
        let SpanLayout { cell, unit_width, row_width, .. } = *layout;
        let coverage = if still.size == cell { still.coverage } else { Coverage::Blank };
        let hidden_on_left = (-x).max(0);
        let start = round_down(hidden_on_left, unit_width);
        let end = cell.x.min(row_width - x);
        for across in (start..end).step_by(unit_width as usize) {
            // The clear padding at a cell's end must not be copied over its neighbour.
            let padded = coverage == Coverage::Opaque && across + unit_width > cell.x;
            let list = if padded { Coverage::Masked } else { coverage };
            self.push(list, Span::new(still, cell_target(x), across));
        }
        coverage
    }

    #[inline]
    fn push(&mut self, coverage: Coverage, span: Span) {
        let length = &mut self.lengths[coverage as usize];
        self.lists[*length][coverage as usize] = span;
        *length += 1;
    }

    /// Whether every list is empty but the opaque one, which comes first.
    #[inline(always)]
    pub(super) fn all_opaque(&self) -> bool {
        self.lengths[1..] == [0; Coverage::COUNT - 1]
    }

    /// Returns how many spans there are that are not blank.
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.lengths[..Coverage::Blank as usize].iter().sum()
    }

    /// Returns the spans of one coverage, from left to right.
    #[inline(always)]
    pub(super) fn of(&self, coverage: Coverage) -> impl Iterator<Item = &Span> + Clone {
        self.lists[..self.lengths[coverage as usize]].iter().map(move |spans| &spans[coverage as usize])
    }
}

/// Rounds towards negative infinity, to a multiple of `step`, which must be a power of two.
#[inline(always)]
fn round_down(value: i32, step: i32) -> i32 {
    value & -step
}

/// The lengths of the four lists, packed so that they share a register. If they were in memory, each cell would have to
/// wait for the previous cell's store.
struct PackedLengths(u64);

impl PackedLengths {
    /// Each length has this many bits.
    const BITS: usize = u16::BITS as usize;

    #[inline(always)]
    fn new(lengths: &[usize; Coverage::COUNT]) -> Self {
        Self(lengths.iter().rfold(0, |packed, &length| packed << Self::BITS | length as u64))
    }

    #[inline(always)]
    fn get(&self, list: usize) -> usize {
        usize::from((self.0 >> (Self::BITS * list)) as u16)
    }

    #[inline(always)]
    fn increment(&mut self, list: usize) {
        self.0 += 1 << (Self::BITS * list);
    }
}
