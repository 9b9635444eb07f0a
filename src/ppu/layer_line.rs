//! Draws one line of one layer.
//!
//! Many lines of the screen cross the same row of cells. The cells of a row are therefore looked up once, and sorted
//! into the lists of `spans` by how they must be drawn: opaque, masked or translucent. The lines that cross that row then
//! run through the three lists with no decisions left to make.
//!
//! That does not work for a layer whose lines cut across the rows, and `sampler` reads such a one instead.

use super::display::CellEdit;
use super::line_buffer::{LineBuffer, LineView};
use super::palette::{PaletteCache, recolored};
use super::picture::{CHUNK, Chunk, ColorChanges, Coverage};
use super::pixel::{ALPHA_SHIFT, CLEAR, WHITE, is_opaque, mask, modulate, over, scale};
use super::sampler::{Sampler, Workspace, coarsen, mosaic_line};
use super::spans::{SCROLL_SLACK, SpanLayout, Spans, cell_target, round_down};
use super::{Art, Blend, DisplayList, Layer, Picture, Plane, Window, lanes};
use crate::math::Point;

/// Scroll is held within this distance of zero, so that nothing here overflows.
const MAX_SCROLL: i32 = 1 << 30;

/// What the renderer keeps about a layer from line to line.
pub(super) struct LayerRenderer {
    /// The row of cells that was listed last.
    spans: Spans,
    /// The pixel of the plane where the lists start.
    origin: Point,
    /// How many lines the lists are valid for, from `origin` down. Zero forces the next line to make them again.
    height: u32,
    /// Whether a span has two chunks rather than one.
    wide: bool,
    /// Whether every cell of the row is opaque.
    solid: bool,
    /// Where the current line lies, measured from `origin`. It is `None` if the layer is not shown on that line.
    offset: Option<Point>,
    /// The layer's opacity and tint as one premultiplied colour, by which its pixels are multiplied.
    factors: u32,
    /// Whether the layer has no tint, opacity or blend mode.
    plain: bool,
    /// Whether the layer is read pixel by pixel, so that the lists are not used.
    sampled: bool,
    /// Where the layer is shown on the current line.
    window: Window,
    palettes: PaletteCache,
}

impl LayerRenderer {
    pub(super) fn new(screen_width: usize) -> Self {
        Self {
            spans: Spans::new(screen_width),
            origin: Point::ZERO,
            height: 0,
            wide: false,
            solid: false,
            offset: None,
            factors: CLEAR,
            plain: true,
            sampled: false,
            window: Window::ALL,
            palettes: PaletteCache::new(),
        }
    }

    pub(super) fn start_frame(&mut self, layer: &Layer) {
        self.height = 0;
        self.factors = scale(layer.tint.pixel(), layer.opacity.into());
        self.plain = self.factors == WHITE && layer.blend == Blend::Normal;
        self.sampled = layer.needs_sampling();
        self.palettes.start_frame();
    }

    /// Gets ready to draw line `y` of `layer`, which is number `index` in the list. Returns whether the layer hides
    /// everything under it on that line.
    #[inline(always)]
    pub(super) fn prepare_line(&mut self, list: &DisplayList, index: usize, layer: &Layer, y: usize) -> bool {
        let line = layer.line_settings(y);
        self.offset = None;
        let Some(plane) = &layer.plane else { return false };
        if layer.hidden || line.hidden || self.factors == CLEAR {
            return false;
        }
        self.window = line.window;
        if self.sampled {
            self.offset = Some(Point::ZERO);
            return false;
        }
        let plane_x = total_scroll(layer.scroll.x, line.shift.x);
        let plane_y = total_scroll(layer.scroll.y, line.shift.y) + y as i32;
        let at = Point::new(plane_x, plane_y);
        if !self.lists_cover(at) {
            self.list_row(list, index, plane, at);
        }
        self.offset = Some(Point::new(at.x - self.origin.x, at.y - self.origin.y));
        self.solid && self.plain && self.window == Window::ALL
    }

    /// Whether the lists can draw a line that starts at pixel `at` of the plane.
    #[inline(always)]
    fn lists_cover(&self, at: Point) -> bool {
        // A line above the origin wraps round to a huge number, so one comparison tests both ends.
        let lines_down = at.y.wrapping_sub(self.origin.y) as u32;
        round_down(at.x, SCROLL_SLACK) == self.origin.x && lines_down < self.height
    }

    /// Makes the lists for the row of cells that holds pixel `at` of the plane.
    fn list_row(&mut self, list: &DisplayList, index: usize, plane: &Plane, at: Point) {
        let layer = &list.layers()[index];
        let art = &*plane.art;
        let cell = plane.cell;
        let bounds = plane.cells.bounds();
        let layout = SpanLayout::new(cell, list.size().x);
        let left = round_down(at.x, SCROLL_SLACK);
        let first_cell = Point::new(left, at.y).cell(cell);

        self.wide = layout.is_wide();
        self.origin = Point::new(left, first_cell.y * cell.y);
        self.height = cell.y as u32;
        self.spans.start_row(&layout);

        let Point { x: mut column, y: row } = layer.wrap_cell(first_cell, bounds);
        let edits = list.edits_in_row(index, row);
        let cells_are_units = cell.x == layout.unit_width;
        let mut has_gaps = false;
        // This is the next cell's left edge, in pixels from the origin. The first cell may start left of the origin.
        let mut x = first_cell.x * cell.x - left;
        while x < layout.row_width {
            let run = edited_run(plane, edits, Point::new(column, row));
            let cells_wanted = layout.cells_across(layout.row_width - x) as usize;
            let run = &run[..run.len().min(cells_wanted)];
            if cells_are_units {
                self.spans.add_unit_cells(art, run, list.ticks, cell, cell_target(x), layout.unit_shift);
            } else {
                for (&picture, x) in run.iter().zip((x..).step_by(cell.x as usize)) {
                    let coverage = self.spans.add_cell(art.cell(picture, list.ticks), x, &layout);
                    has_gaps |= coverage != Coverage::Opaque;
                }
            }
            x += cell.x * run.len() as i32;
            column += run.len() as i32;
            if layer.wrap_x && column == bounds.right() {
                column = bounds.x;
            }
        }
        // The padded end of an opaque cell is listed as masked, so in general the lists alone cannot tell.
        self.solid = if cells_are_units { self.spans.all_opaque() } else { !has_gaps };
    }

    /// Draws the line that [`prepare_line`](Self::prepare_line) got ready for. The last two are room to work in.
    #[inline(always)]
    pub(super) fn draw(
        &mut self,
        list: &DisplayList,
        index: usize,
        y: usize,
        line: &mut LineBuffer,
        spare: &mut LineBuffer,
        work: &mut Workspace,
    ) {
        if self.offset.is_none() {
            return;
        }
        if self.sampled {
            self.draw_sampled(list, index, y, line, spare, work);
        } else if self.window == Window::ALL {
            self.draw_spans(list, index, y, line);
        } else {
            self.draw_in_window(list, index, y, line, spare);
        }
    }

    #[inline(always)]
    fn draw_spans(&mut self, list: &DisplayList, index: usize, y: usize, line: &mut LineBuffer) {
        let layer = &list.layers()[index];
        let Some(offset) = self.offset else { return };
        let Some(plane) = &layer.plane else { return };
        let changes = self.palettes.get(layer.palette.or(list.lines[y].palette), &list.palettes, &plane.art);
        if !self.plain || changes.is_some() {
            let span_chunks = if self.wide { 2 } else { 1 };
            let effects = Effects { art: &plane.art, changes, factors: self.factors, blend: layer.blend, span_chunks };
            draw_with_effects(effects, &self.spans, offset, line);
        } else {
            draw_plain(&self.spans, self.wide, offset, plane.art.chunks(), line);
        }
    }

    /// Drawing the whole line and taking some of it back is quicker than clipping each span.
    #[inline(never)]
    fn draw_in_window(
        &mut self,
        list: &DisplayList,
        index: usize,
        y: usize,
        line: &mut LineBuffer,
        before: &mut LineBuffer,
    ) {
        let width = list.size().x as usize;
        before.visible(width).copy_from_slice(line.visible(width));
        self.draw_spans(list, index, y, line);
        self.window.undo_outside(line.visible(width), before.visible(width));
    }

    #[inline(never)]
    fn draw_sampled(
        &mut self,
        list: &DisplayList,
        index: usize,
        y: usize,
        line: &mut LineBuffer,
        samples: &mut LineBuffer,
        work: &mut Workspace,
    ) {
        let layer = &list.layers()[index];
        let Some(plane) = &layer.plane else { return };
        let width = list.size().x as usize;
        let changes = self.palettes.get(layer.palette.or(list.lines[y].palette), &list.palettes, &plane.art);
        let sampler = Sampler { layer, plane, edits: list.edits_in_layer(index), changes, ticks: list.ticks };
        sampler.sample(mosaic_line(y, layer.mosaic), work, samples.visible(width.next_multiple_of(CHUNK)));

        let samples = samples.visible(width);
        coarsen(samples, layer.mosaic);
        for columns in self.window.shown(width) {
            blend_samples(&mut line.visible(width)[columns.clone()], &mut samples[columns], self.factors, layer.blend);
        }
    }
}

vectorized! {
    fn blend_samples(line: &mut [u32], samples: &mut [u32], factors: u32, blend: Blend) {
        if factors != WHITE {
            for pixel in samples.iter_mut() {
                *pixel = modulate(*pixel, factors);
            }
        }
        // A floor is usually opaque, and finding that out takes less time than blending.
        if blend == Blend::Normal && is_opaque(samples.iter().fold(WHITE, |all, pixel| all & pixel)) {
            line.copy_from_slice(samples);
        } else {
            blend.apply(line, samples);
        }
    }
}

/// Adds a line's shift to its layer's scroll, along one axis.
#[inline(always)]
fn total_scroll(scroll: i32, shift: i32) -> i32 {
    scroll.saturating_add(shift).clamp(-MAX_SCROLL, MAX_SCROLL)
}

/// Returns the pictures of `cell` and of any cells to its right that can be read along with it. A row that has `edits`
/// is read one cell at a time, since any of its cells may be replaced.
#[inline(always)]
fn edited_run<'a>(plane: &'a Plane, edits: &'a [CellEdit], cell: Point) -> &'a [Option<Picture>] {
    let run = plane.cells.run(cell);
    if edits.is_empty() {
        return run;
    }
    match edits.binary_search_by_key(&cell.x, |edit| edit.address.column) {
        Ok(index) => std::slice::from_ref(&edits[index].picture),
        Err(_) => &run[..1],
    }
}

/// Returns the fine scroll, which is what to add to each span's target for a line at `offset` from the lists' origin.
#[inline(always)]
fn fine_scroll(offset: Point) -> usize {
    (SCROLL_SLACK - offset.x) as usize
}

vectorized! {
    /// Draws a line of a layer that has no effects, which is the renderer's commonest job.
    fn draw_plain(spans: &Spans, wide: bool, offset: Point, art: &[Chunk], line: &mut LineBuffer) {
        if wide {
            let (units, _) = art.as_flattened().as_chunks();
            draw_units::<{ 2 * CHUNK }>(spans, offset, units, line);
        } else {
            draw_units::<CHUNK>(spans, offset, art, line);
        }
    }
}

/// Draws spans that are `N` pixels wide. `N` is a constant and each list has a loop of its own, so a span takes only a
/// few vector instructions.
#[inline(always)]
fn draw_units<const N: usize>(spans: &Spans, offset: Point, units: &[[u32; N]], line: &mut LineBuffer) {
    if lanes::USED {
        draw_units_with_lanes(spans, offset, units, line);
        return;
    }
    let line = line.view(fine_scroll(offset));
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

/// Does the job of [`draw_units`] on WebAssembly. Opaque spans have their own loop, which compiles to a bare copy.
#[inline(always)]
fn draw_units_with_lanes<const N: usize>(spans: &Spans, offset: Point, units: &[[u32; N]], line: &mut LineBuffer) {
    let shift = fine_scroll(offset);
    for span in spans.of(Coverage::Opaque) {
        let under = line.pixels_at::<N>(span.target as usize + shift);
        lanes::composite(under, &units[span.source(offset.y)], Coverage::Opaque);
    }
    for coverage in [Coverage::Masked, Coverage::Translucent] {
        for span in spans.of(coverage) {
            let under = line.pixels_at::<N>(span.target as usize + shift);
            lanes::composite(under, &units[span.source(offset.y)], coverage);
        }
    }
}

vectorized! {
    /// Each common mixture of effects gets loops of its own, which have no decisions left to make.
    fn draw_with_effects(effects: Effects, spans: &Spans, offset: Point, line: &mut LineBuffer) {
        let Effects { factors, blend, .. } = effects;
        let opacity = factors >> ALPHA_SHIFT;
        if blend != Blend::Normal {
            for coverage in [Coverage::Opaque, Coverage::Masked, Coverage::Translucent] {
                effects.each_chunk(spans, coverage, offset, #[inline(always)] |target, chunk| {
                    blend.apply(line.pixels_at::<CHUNK>(target), &chunk.map(|pixel| modulate(pixel, factors)));
                });
            }
        } else if factors == WHITE {
            effects.draw(spans, offset, line.view(0), |_, source| source, mask, over);
        } else if factors == scale(WHITE, opacity) {
            let mix = |under, source| over(under, scale(source, opacity));
            effects.draw(spans, offset, line.view(0), mix, mix, mix);
        } else {
            let mix = |under, source| over(under, modulate(source, factors));
            effects.draw(spans, offset, line.view(0), mix, mix, mix);
        }
    }
}

/// What is needed to draw a layer that has a palette, a tint, an opacity or a blend mode.
struct Effects<'a> {
    art: &'a Art,
    changes: Option<&'a ColorChanges>,
    factors: u32,
    blend: Blend,
    /// How many chunks wide a span is.
    span_chunks: usize,
}

impl Effects<'_> {
    /// Calls `visit` with the target and the pixels, after the palette, of each chunk of the spans of one coverage.
    #[inline(always)]
    fn each_chunk(&self, spans: &Spans, coverage: Coverage, offset: Point, mut visit: impl FnMut(usize, Chunk)) {
        for span in spans.of(coverage) {
            let target = span.target as usize + fine_scroll(offset);
            let source = span.source(offset.y) * self.span_chunks;
            visit(target, recolored(self.art, source, self.changes));
            if self.span_chunks == 2 {
                visit(target + CHUNK, recolored(self.art, source + 1, self.changes));
            }
        }
    }

    /// Draws the spans of each coverage with that coverage's way of mixing two pixels.
    #[inline(always)]
    fn draw(
        &self,
        spans: &Spans,
        offset: Point,
        line: LineView,
        opaque: impl Fn(u32, u32) -> u32,
        masked: impl Fn(u32, u32) -> u32,
        translucent: impl Fn(u32, u32) -> u32,
    ) {
        self.each_chunk(
            spans,
            Coverage::Opaque,
            offset,
            #[inline(always)]
            |at, chunk| line.combine::<CHUNK>(at, &chunk, &opaque),
        );
        self.each_chunk(
            spans,
            Coverage::Masked,
            offset,
            #[inline(always)]
            |at, chunk| line.combine::<CHUNK>(at, &chunk, &masked),
        );
        self.each_chunk(
            spans,
            Coverage::Translucent,
            offset,
            #[inline(always)]
            |at, chunk| line.combine::<CHUNK>(at, &chunk, &translucent),
        );
    }
}
