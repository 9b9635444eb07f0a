//! Draws one line of one layer.
//!
//! The cells of a row are looked up once and sorted into three lists by how they must be drawn. The lines that cross
//! that row then run through the lists with no decisions left to make.

use std::hint::select_unpredictable;

use super::art::{CHUNK, Chunk, Coverage, Still};
use super::beam::{GUARD, LineBuffer};
use super::palette::{Changes, Recoloring, recolored};
use super::pixel::{mask, modulate, over, scale};
use super::{Art, Blend, DisplayList, Layer, PaletteSlot, Picture, Plane, lanes};
use crate::math::Point;

/// A row's lists hold for this many pixels of horizontal scroll, so a ripple seldom has to make them again.
const SLACK: i32 = 16;
/// Scroll is held within this, so that nothing here overflows.
const MAX_SCROLL: i32 = 1 << 30;

/// A unit of a cell, which is one or two chunks.
#[derive(Clone, Copy, Default)]
struct Span {
    /// Where it goes in the line buffer, before the fine scroll.
    target: u32,
    /// Its place in the art on the cell's top row, and the distance to the next row, both in units.
    start: i32,
    step: i32,
}

/// A list of spans for each [`Coverage`]. Blank ones are listed too, because that is quicker than telling them apart.
struct Spans {
    lists: Vec<[Span; 4]>,
    lengths: [usize; 4],
}

impl Spans {
    fn push(&mut self, coverage: Coverage, span: Span) {
        let length = &mut self.lengths[coverage as usize];
        self.lists[*length][coverage as usize] = span;
        *length += 1;
    }

    /// Adds cells that are exactly one unit wide, as most are.
    #[inline(never)]
    fn add_units(
        &mut self,
        art: &Art,
        cells: &[Option<Picture>],
        ticks: u64,
        cell: Point,
        mut target: i32,
        halving: u32,
    ) {
        // The four lengths share a register, or each cell would wait for the last one's store.
        let mut lengths = self.lengths.iter().rfold(0, |all, &length| all << 16 | length as u64);
        let lists = &mut self.lists[..];
        for &picture in cells {
            let still = art.cell(picture, ticks);
            let list = coverage(still, cell) as usize;
            lists[usize::from((lengths >> (16 * list)) as u16)][list] = Span::new(still, target, 0, halving);
            lengths += 1 << (16 * list);
            target += cell.x;
        }
        self.lengths = std::array::from_fn(|list| usize::from((lengths >> (16 * list)) as u16));
    }

    #[inline(always)]
    fn of(&self, coverage: Coverage) -> impl Iterator<Item = &Span> {
        self.lists[..self.lengths[coverage as usize]].iter().map(move |spans| &spans[coverage as usize])
    }
}

fn coverage(still: &Still, cell: Point) -> Coverage {
    select_unpredictable(still.size == cell, still.coverage, Coverage::Blank)
}

impl Span {
    /// The unit that is `across` pixels into a cell. `halving` is 1 if units are two chunks, and otherwise 0.
    fn new(still: &Still, cell_target: i32, across: i32, halving: u32) -> Self {
        let start = (still.start + across / CHUNK as i32) >> halving;
        Self { target: (cell_target + across) as u32, start, step: still.step >> halving }
    }

    #[inline(always)]
    fn source(&self, row: i32) -> usize {
        self.start.wrapping_add(row.wrapping_mul(self.step)) as u32 as usize
    }
}

/// What the renderer keeps about a layer from line to line.
pub(super) struct LayerLines {
    spans: Spans,
    /// The pixel of the plane where the lists start, and how many lines they hold for.
    origin: Point,
    height: u32,
    /// Whether a span has two chunks.
    wide: bool,
    /// Whether every cell of the row is opaque.
    solid: bool,
    /// Where the current line lies, from `origin`. `None` if the layer is not shown on it.
    offset: Option<Point>,
    /// Opacity and tint as one premultiplied colour.
    factors: u32,
    /// Whether the layer has no tint, opacity or blend mode.
    plain: bool,
    recoloring: Recoloring,
}

impl LayerLines {
    pub(super) fn new(width: usize) -> Self {
        // Cells one pixel wide need a span for each pixel.
        let spans = Spans { lists: Vec::with_capacity(width + GUARD), lengths: [0; 4] };
        let (origin, recoloring) = (Point::ZERO, Recoloring::new());
        Self { spans, origin, height: 0, wide: false, solid: false, offset: None, factors: 0, plain: true, recoloring }
    }

    pub(super) fn start_frame(&mut self, layer: &Layer) {
        self.height = 0;
        self.factors = scale(layer.tint.pixel(), layer.opacity.into());
        self.plain = self.factors == u32::MAX && layer.blend == Blend::Normal;
        self.recoloring.start_frame();
    }

    /// Gets ready for line `y`, and says whether the layer hides everything under it there.
    #[inline(always)]
    pub(super) fn seek(&mut self, list: &DisplayList, index: usize, layer: &Layer, y: usize) -> bool {
        let line = layer.lines.get(y).copied().unwrap_or_default();
        self.offset = None;
        let Some(plane) = &layer.plane else { return false };
        if layer.hidden || line.hidden || self.factors == 0 {
            return false;
        }
        let held = |scroll: i32, shift: i32| scroll.saturating_add(shift).clamp(-MAX_SCROLL, MAX_SCROLL);
        let at = Point::new(held(layer.scroll.x, line.shift.x), held(layer.scroll.y, line.shift.y) + y as i32);
        if at.x & -SLACK != self.origin.x || at.y.wrapping_sub(self.origin.y) as u32 >= self.height {
            self.list_row(list, index, plane, at);
        }
        self.offset = Some(Point::new(at.x - self.origin.x, at.y - self.origin.y));
        self.solid && self.plain
    }

    fn list_row(&mut self, list: &DisplayList, index: usize, plane: &Plane, at: Point) {
        let (layer, cell, bounds) = (&list.layers()[index], plane.cell, plane.cells.bounds());
        let wrapped = |wrap: bool, value: i32, start: i32, length: i32| {
            if wrap && length > 0 { start + (value - start).rem_euclid(length) } else { value }
        };
        let (left, first) = (at.x & -SLACK, Point::new(at.x & -SLACK, at.y).cell(cell));
        self.wide = (cell.x as usize).div_ceil(CHUNK).is_multiple_of(2);
        let (halving, reach) = (u32::from(self.wide), list.size().x + SLACK);
        let unit = (CHUNK as i32) << halving;
        (self.origin, self.height) = (Point::new(left, first.y * cell.y), cell.y as u32);
        let most =
            ((reach + cell.x - 1) / cell.x + 1) * ((cell.x.min(reach) + unit - 1) / unit + i32::from(cell.x > unit));
        if self.spans.lists.len() < most as usize {
            self.spans.lists.resize((most as usize).min(self.spans.lists.capacity()), Default::default());
        }
        self.spans.lengths = [0; 4];
        let mut gaps = false;

        let row = wrapped(layer.wrap_y, first.y, bounds.y, bounds.h);
        let edits = &list.edits[list.edits.partition_point(|edit| edit.place < (index, row, i32::MIN))..];
        let edits = &edits[..edits.partition_point(|edit| edit.place <= (index, row, i32::MAX))];
        let mut column = wrapped(layer.wrap_x, first.x, bounds.x, bounds.w);
        let mut x = first.x * cell.x - left;
        let art = &*plane.art;
        while x < reach {
            let mut run = plane.cells.run(Point::new(column, row));
            if !edits.is_empty() {
                let edit = edits.binary_search_by_key(&column, |edit| edit.place.2);
                run = edit.map_or(&run[..1], |edit| std::slice::from_ref(&edits[edit].picture));
            }
            let run = &run[..run.len().min(((reach - x + cell.x - 1) / cell.x) as usize)];
            let target = GUARD as i32 - SLACK + x;
            if cell.x == unit {
                self.spans.add_units(art, run, list.ticks, cell, target, halving);
            } else {
                for (&picture, x) in run.iter().zip((x..).step_by(cell.x as usize)) {
                    let still = art.cell(picture, list.ticks);
                    let coverage = coverage(still, cell);
                    gaps |= coverage != Coverage::Opaque;
                    for across in ((-x).max(0) & -unit..cell.x.min(reach - x)).step_by(unit as usize) {
                        // The padding at a cell's end must not wipe its neighbour.
                        let padded = coverage == Coverage::Opaque && across + unit > cell.x;
                        let span = Span::new(still, GUARD as i32 - SLACK + x, across, halving);
                        self.spans.push(if padded { Coverage::Masked } else { coverage }, span);
                    }
                }
            }
            x += cell.x * run.len() as i32;
            column += run.len() as i32;
            if layer.wrap_x && column == bounds.right() {
                column = bounds.x;
            }
        }
        self.solid = if cell.x == unit { self.spans.lengths[1..] == [0; 3] } else { !gaps };
    }

    /// Draws the line that [`seek`](Self::seek) got ready for.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        list: &DisplayList,
        layer: &Layer,
        palette: Option<PaletteSlot>,
        line: &mut LineBuffer,
    ) {
        let (Some(offset), Some(plane)) = (self.offset, &layer.plane) else { return };
        let changes = self.recoloring.get(layer.palette.or(palette), &list.palettes, &plane.art);
        if !self.plain || changes.is_some() {
            let chunks = 1 + usize::from(self.wide);
            let effects = Effects { art: &plane.art, changes, factors: self.factors, blend: layer.blend, chunks };
            draw_with_effects(effects, &self.spans, offset, line);
        } else {
            draw_plain(&self.spans, self.wide, offset, plane.art.chunks(), line);
        }
    }
}

vectorized! {
    fn draw_plain(spans: &Spans, wide: bool, offset: Point, art: &[Chunk], line: &mut LineBuffer) {
        if wide {
            draw_units::<16>(spans, offset, art.as_flattened().as_chunks().0, line);
        } else {
            draw_units::<8>(spans, offset, art, line);
        }
    }
}

#[inline(always)]
fn draw_units<const N: usize>(spans: &Spans, offset: Point, units: &[[u32; N]], line: &mut LineBuffer) {
    if lanes::USED {
        let shift = (SLACK - offset.x) as usize;
        for span in spans.of(Coverage::Opaque) {
            lanes::lay(
                line.stretch::<N>(span.target as usize + shift),
                &units[span.source(offset.y)],
                Coverage::Opaque,
            );
        }
        for coverage in [Coverage::Masked, Coverage::Translucent] {
            for span in spans.of(coverage) {
                lanes::lay(line.stretch::<N>(span.target as usize + shift), &units[span.source(offset.y)], coverage);
            }
        }
        return;
    }
    let line = line.window((SLACK - offset.x) as usize);
    for span in spans.of(Coverage::Opaque) {
        line.combine::<N>(span.target as usize, &units[span.source(offset.y)], |_, source| source);
    }
    for span in spans.of(Coverage::Masked) {
        line.combine::<N>(span.target as usize, &units[span.source(offset.y)], mask);
    }
    for span in spans.of(Coverage::Translucent) {
        line.combine::<N>(span.target as usize, &units[span.source(offset.y)], over);
    }
}

vectorized! {
    fn draw_with_effects(effects: Effects, spans: &Spans, offset: Point, line: &mut LineBuffer) {
        effects.draw(spans, offset, line);
    }
}

/// The longer way, for a layer with a palette, a tint, an opacity or a blend mode.
struct Effects<'a> {
    art: &'a Art,
    changes: Option<&'a Changes>,
    factors: u32,
    blend: Blend,
    chunks: usize,
}

impl Effects<'_> {
    #[inline(always)]
    fn draw(&self, spans: &Spans, offset: Point, line: &mut LineBuffer) {
        for coverage in [Coverage::Opaque, Coverage::Masked, Coverage::Translucent] {
            let translucent = coverage == Coverage::Translucent;
            for span in spans.of(coverage) {
                for part in 0..self.chunks {
                    let target = span.target as usize + (SLACK - offset.x) as usize + part * CHUNK;
                    let mut chunk = recolored(self.art, span.source(offset.y) * self.chunks + part, self.changes);
                    if self.factors != u32::MAX {
                        chunk.iter_mut().for_each(|pixel| *pixel = modulate(*pixel, self.factors));
                    }
                    match self.blend {
                        Blend::Normal if translucent || self.factors >> 24 != 255 => {
                            line.window(0).combine::<CHUNK>(target, &chunk, over)
                        }
                        Blend::Normal => line.window(0).combine::<CHUNK>(target, &chunk, mask),
                        blend => blend.apply(line.stretch::<CHUNK>(target), &chunk),
                    }
                }
            }
        }
    }
}
