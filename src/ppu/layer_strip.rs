//! Draws one layer in a strip.
//!
//! Many lines of the screen cross the same row of cells. The cells of a row are therefore looked up once, and sorted
//! into the lists of `spans` by how they must be drawn: opaque, masked or translucent. The loops of `span_loops` then draw
//! those lists on all the lines that cross the row.
//!
//! That does not work for a layer whose lines cut across the rows, and `sampler` reads such a one instead.

use std::ops::Range;

use super::beam::Easel;
use super::chunk::over;
use super::display::CellEdit;
use super::palette::PaletteCache;
use super::picture::{CHUNK, Chunk, Coverage};
use super::pixel::{CLEAR, WHITE, is_opaque, modulate, scale};
use super::sampler::{Sampler, coarsen, mosaic_line};
use super::span_loops::{Crossing, Effects, draw_plain, draw_with_effects};
use super::spans::{SCROLL_SLACK, SpanLayout, Spans, cell_target};
use super::strip::{Rows, STRIP_ROWS};
use super::{Blend, DisplayList, Layer, Picture, Plane};
use crate::math::Point;

/// Scroll is held within this distance of zero, so that nothing here overflows.
const MAX_SCROLL: i32 = 1 << 30;

/// What the renderer keeps about a layer from strip to strip.
pub(super) struct LayerRenderer {
    /// The row of cells that was listed last.
    spans: Spans,
    /// The pixel of the plane where the lists start.
    origin: Point,
    /// The lists serve the lines that start within a box of this size, from `origin` on.
    reach: Point,
    /// Whether a span has two chunks rather than one.
    is_wide: bool,
    /// Whether every cell of the row is opaque.
    is_solid: bool,
    /// How many pixels of a line its cells fill.
    filled_width: u64,
    /// The layer's opacity and tint as one premultiplied colour, by which its pixels are multiplied.
    factors: u32,
    /// The lines of the screen on which it hides all that is behind it.
    solid_lines: Range<usize>,
    /// The lines of the strip that it must be drawn on, since no layer in front hides them.
    lines: Range<usize>,
    palettes: PaletteCache,
}

/// Some lines of a strip that all cross one row of cells.
#[derive(Default)]
struct Run {
    crossings: [Crossing; STRIP_ROWS],
    count: usize,
    rows: Rows,
    /// The rows in which the layer has a window.
    windowed: Rows,
}

impl LayerRenderer {
    pub(super) fn new(screen_width: usize) -> Self {
        Self {
            spans: Spans::new(screen_width),
            origin: Point::ZERO,
            reach: Point::ZERO,
            is_wide: false,
            is_solid: false,
            filled_width: 0,
            factors: CLEAR,
            solid_lines: 0..0,
            lines: 0..0,
            palettes: PaletteCache::new(),
        }
    }

    pub(super) fn start_frame(&mut self, list: &DisplayList, index: usize) {
        let layer = &list.layers()[index];
        self.reach = Point::ZERO;
        self.factors = scale(layer.tint.pixel(), layer.opacity.into());
        self.palettes.start_frame();
        let can_hide = self.is_plain(layer) && list.edits_in_layer(index).is_empty();
        self.solid_lines = if can_hide { layer.solid_lines() } else { 0..0 };
    }

    /// Gets ready for those lines of a strip that the layers in front leave `open`, and returns those that it leaves open
    /// in turn.
    #[inline(always)]
    pub(super) fn start_strip(&mut self, open: Range<usize>) -> Range<usize> {
        self.lines = open.clone();
        let start = if self.solid_lines.contains(&open.start) { self.solid_lines.end } else { open.start };
        let end = if self.solid_lines.contains(&open.end.wrapping_sub(1)) { self.solid_lines.start } else { open.end };
        start..end
    }

    /// Draws the layer of this index in the easel's strip.
    #[inline(always)]
    pub(super) fn draw(&mut self, list: &DisplayList, index: usize, easel: &mut Easel) {
        let layer = &list.layers()[index];
        let Some(plane) = layer.plane.as_deref().filter(|_| !layer.hidden && self.factors != CLEAR) else { return };
        if self.lines.is_empty() {
            return;
        }
        if layer.needs_sampling() {
            self.draw_sampled(list, index, plane, easel);
            return;
        }
        let has_palettes = (easel.has_palettes || layer.palette.is_some())
            && self.palettes.prepare_lines(
                layer.palette,
                easel.settings(list),
                &list.palettes,
                &plane.art,
                &mut easel.variants,
            );
        if has_palettes || !self.is_plain(layer) || !layer.lines.is_empty() {
            self.draw_with_effects(list, index, plane, easel);
            return;
        }

        let mut y = self.lines.start;
        while y < self.lines.end {
            let at = line_start(layer, y);
            if !self.lists_cover(at) {
                self.list_row(list, index, plane, y);
            }
            let first = self.crossing(y, at, easel.strip.stride);
            let count = (self.lines.end - y).min((self.reach.y - first.cell_row) as usize);
            let rows = Rows::of(y..y + count);
            if self.is_solid {
                easel.blank.0 &= !rows.0;
            }
            if self.filled_width > 0 {
                easel.paint_backdrop(list, rows);
                draw_plain(&self.spans, self.is_wide, (first, count), plane.art.chunks(), &mut easel.strip);
            }
            easel.layer_pixels += self.filled_width * count as u64;
            y += count;
        }
    }

    /// Whether the layer has no tint, opacity or blend mode.
    #[inline(always)]
    fn is_plain(&self, layer: &Layer) -> bool {
        self.factors == WHITE && layer.blend == Blend::Normal
    }

    #[inline(always)]
    fn draw_with_effects(&mut self, list: &DisplayList, index: usize, plane: &Plane, easel: &mut Easel) {
        let layer = &list.layers()[index];
        let mut run = Run::default();
        let mut y = self.lines.start;
        while y < self.lines.end {
            if layer.line_settings(y).hidden {
                y += 1;
                continue;
            }
            if !self.lists_cover(line_start(layer, y)) {
                self.list_row(list, index, plane, y);
            }
            self.find_run(layer, y, easel, &mut run);
            if self.filled_width > 0 {
                self.draw_run(list, layer, plane, &run, easel);
            }
            easel.layer_pixels += self.filled_width * run.count as u64;
            y += run.count;
        }
    }

    /// Whether the lists can draw a line that starts at pixel `at` of the plane.
    #[inline(always)]
    fn lists_cover(&self, at: Point) -> bool {
        // A line before the origin wraps round to a huge number, so one comparison tests both ends.
        let across = at.x.wrapping_sub(self.origin.x) as u32;
        let down = at.y.wrapping_sub(self.origin.y) as u32;
        across < self.reach.x as u32 && down < self.reach.y as u32
    }

    /// Returns how line `y`, which starts at pixel `at` of the plane, crosses the lists' row of cells.
    #[inline(always)]
    fn crossing(&self, y: usize, at: Point, stride: usize) -> Crossing {
        let row = y % STRIP_ROWS;
        let fine_scroll = SCROLL_SLACK - (at.x - self.origin.x);
        Crossing { row: row as u32, offset: (row * stride) as u32 + fine_scroll as u32, cell_row: at.y - self.origin.y }
    }

    /// Fills in the run of lines from `first` on that the lists can draw.
    #[inline(always)]
    fn find_run(&self, layer: &Layer, first: usize, easel: &Easel, run: &mut Run) {
        run.windowed = Rows::default();
        run.count = 0;
        for y in first..self.lines.end {
            let line = layer.line_settings(y);
            let at = line_start(layer, y);
            if line.hidden || !self.lists_cover(at) {
                break;
            }
            run.windowed.0 |= u16::from(!line.window.is_all()) << (y % STRIP_ROWS);
            run.crossings[run.count] = self.crossing(y, at, easel.strip.stride);
            run.count += 1;
        }
        run.rows = Rows::of(first..first + run.count);
    }

    /// Makes the lists for the row of cells that line `y` crosses, wide enough for the lines below it if they can be.
    fn list_row(&mut self, list: &DisplayList, index: usize, plane: &Plane, y: usize) {
        let layer = &list.layers()[index];
        let at = line_start(layer, y);
        let mut left = at.x;
        let mut right = at.x;
        for line in layer.lines.iter().skip(y).take(STRIP_ROWS) {
            let x = total_scroll(layer.scroll.x, line.shift.x);
            if right.max(x).abs_diff(left.min(x)) > SCROLL_SLACK as u32 {
                break;
            }
            left = left.min(x);
            right = right.max(x);
        }

        let art = &*plane.art;
        let cell = plane.cell;
        let bounds = plane.cells.bounds();
        let layout = SpanLayout::new(cell, list.size().x + (right - left));
        let first_cell = Point::new(left, at.y).cell(cell);
        self.is_wide = layout.is_wide();
        self.origin = Point::new(left, first_cell.y * cell.y);
        self.reach = Point::new(right - left + 1, cell.y);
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
            // Most layers of a real level are mostly empty.
            if run.iter().fold(true, |is_empty, picture| is_empty & picture.is_none()) {
                has_gaps = true;
            } else if cells_are_units {
                self.spans.add_unit_cells(art, run, list.ticks, cell, cell_target(x));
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
        self.is_solid = !has_gaps && (!cells_are_units || self.spans.all_opaque());
        self.filled_width = (self.spans.count() as u64 * layout.unit_width as u64).min(list.size().x as u64);
    }

    #[inline(always)]
    fn draw_run(&self, list: &DisplayList, layer: &Layer, plane: &Plane, run: &Run, easel: &mut Easel) {
        if self.is_solid && self.is_plain(layer) {
            easel.blank.0 &= !(run.rows.0 & !run.windowed.0);
        }
        easel.paint_backdrop(list, run.rows);
        // Drawing whole lines and taking some of them back is quicker than clipping each span to a window.
        easel.spare.copy_from(&mut easel.strip, run.windowed);

        let rows = self.palettes.get_rows(layer.palette, (run.rows, easel.settings(list)), &plane.art, &easel.variants);
        let effects = Effects { rows, factors: self.factors, blend: layer.blend };
        draw_with_effects(
            &effects,
            &self.spans,
            self.is_wide,
            &run.crossings[..run.count],
            &plane.art,
            &mut easel.strip,
        );
        for row in run.windowed {
            layer.lines[easel.top + row].window.undo_outside(easel.strip.visible(row), easel.spare.visible(row));
        }
    }

    #[inline(never)]
    fn draw_sampled(&mut self, list: &DisplayList, index: usize, plane: &Plane, easel: &mut Easel) {
        let layer = &list.layers()[index];
        for y in self.lines.clone().filter(|&y| !layer.line_settings(y).hidden) {
            let palette = layer.palette.or(list.lines[y].palette);
            self.palettes.prepare(palette, &list.palettes, &plane.art, &mut easel.variants);
            let colored = self.palettes.get(palette, &plane.art, &easel.variants);
            let sampler = Sampler { layer, plane, edits: list.edits_in_layer(index), colored, ticks: list.ticks };
            let row = Rows::of(y..y + 1);
            easel.layer_pixels += list.size().x as u64;

            // A floor is usually opaque and has nothing under it, so it goes straight into the strip.
            let is_bare = easel.blank.0 & row.0 != 0 && self.is_plain(layer) && layer.line_settings(y).window.is_all();
            if is_bare && layer.mosaic <= 1 {
                sampler.sample(y, &mut easel.workspace, easel.strip.visible_chunks(y % STRIP_ROWS).as_flattened_mut());
                put_backdrop_under(easel.strip.visible_chunks(y % STRIP_ROWS), list.lines[y].backdrop.pixel());
                easel.blank.0 &= !row.0;
                continue;
            }
            let samples = easel.spare.visible_chunks(0).as_flattened_mut();
            sampler.sample(mosaic_line(y, layer.mosaic), &mut easel.workspace, samples);
            easel.paint_backdrop(list, row);
            let line = easel.strip.visible(y % STRIP_ROWS);
            let samples = easel.spare.visible(0);
            coarsen(samples, layer.mosaic);
            for columns in layer.line_settings(y).window.shown(line.len()) {
                blend_samples(&mut line[columns.clone()], &mut samples[columns], self.factors, layer.blend);
            }
        }
    }
}

/// Returns the pixel of a layer's plane at which line `y` of the screen starts.
#[inline(always)]
fn line_start(layer: &Layer, y: usize) -> Point {
    let shift = layer.line_settings(y).shift;
    Point::new(total_scroll(layer.scroll.x, shift.x), total_scroll(layer.scroll.y, shift.y) + y as i32)
}

vectorized! {
    fn put_backdrop_under(line: &mut [Chunk], backdrop: u32) {
        if !is_opaque(line.as_flattened().iter().fold(WHITE, |all, pixel| all & pixel)) {
            for chunk in line {
                *chunk = over([backdrop; CHUNK], *chunk);
            }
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
        blend.apply(line, samples);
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
