//! The renderer's main loop, which runs down the screen like the beam of a television.
//!
//! First `evaluate` decides which sprites each line gets. Then the world is painted from the back to the front, sixteen
//! lines at a time, in a [`Strip`] that stays in the processor's cache: the backdrop, and the layers with the sprites between
//! them. Each line is then finished on its way to the frame, with its light, its tint and fade, and the interface.

use std::ops::Range;

use super::chunk::{modulate, over};
use super::evaluate::{Evaluation, evaluate};
use super::layer_strip::LayerRenderer;
use super::light::illuminate;
use super::mark::{draw_marks, start_marks};
use super::picture::{CHUNK, Chunk};
use super::pixel::{BYTES_PER_PIXEL, CLEAR, WHITE};
use super::sampler::{Workspace, coarsen, mosaic_line};
use super::sprite_strip::SpriteRenderer;
use super::strip::{Rows, STRIP_ROWS, Strip};
use super::sweep::Sweep;
use super::variants::Variants;
use super::{Color, Cost, DisplayList, DropReport, Line, Profile};

/// Where the world is painted.
pub(super) struct Easel {
    pub strip: Strip,
    /// A second strip, for the effects that need room to work in.
    pub spare: Strip,
    pub workspace: Box<Workspace>,
    pub variants: Variants,
    /// The line of the screen that row 0 stands for, and the lines that are being painted.
    pub top: usize,
    pub lines: Range<usize>,
    /// Whether any of those has a palette.
    pub has_palettes: bool,
    /// The rows that nothing has been painted in yet.
    pub blank: Rows,
    /// How many pixels of layers have been drawn in this frame.
    pub layer_pixels: u64,
}

impl Easel {
    /// Returns the raster table's entry for each row.
    #[inline(always)]
    pub(super) fn settings<'a>(&self, list: &'a DisplayList) -> &'a [Line] {
        &list.lines[self.top..self.lines.end]
    }

    /// Paints the backdrop in those of some rows that are blank. It is put off until something that has gaps is painted,
    /// since most often a layer covers it.
    #[inline(always)]
    pub(super) fn paint_backdrop(&mut self, list: &DisplayList, rows: Rows) {
        for row in Rows(self.blank.0 & rows.0) {
            self.strip.visible_chunks(row).fill([list.lines[self.top + row].backdrop.pixel(); CHUNK]);
        }
        self.blank.0 &= !rows.0;
    }
}

/// The renderer. All its memory is set aside when it is made, so drawing a frame allocates nothing.
pub(crate) struct Ppu {
    easel: Easel,
    /// There is one for each layer that a frame could have.
    layer_renderers: Vec<LayerRenderer>,
    evaluation: Evaluation,
    sprite_renderer: SpriteRenderer,
    /// Room for one line, while it is being finished.
    scratch: Vec<u32>,
    lights: Sweep,
    marks: Sweep,
}

impl Ppu {
    /// Makes a renderer for the profile's screen. It keeps to the profile's sprite limits only if `capped` is true.
    pub(crate) fn new(profile: &Profile, capped: bool) -> Self {
        let width = profile.screen().x as usize;
        let height = profile.screen().y as usize;
        Self {
            easel: Easel {
                strip: Strip::new(width),
                spare: Strip::new(width),
                workspace: Workspace::new(),
                variants: Variants::new(),
                top: 0,
                lines: 0..0,
                has_palettes: false,
                blank: Rows::default(),
                layer_pixels: 0,
            },
            layer_renderers: (0..DisplayList::MAX_LAYERS).map(|_| LayerRenderer::new(width)).collect(),
            evaluation: Evaluation::new(profile, capped),
            sprite_renderer: SpriteRenderer::new(width),
            scratch: vec![0; width],
            lights: Sweep::new(height, profile.line_light_pixels()),
            marks: Sweep::new(height, profile.line_interface_pixels()),
        }
    }

    /// Draws as many whole lines as `frame` holds, as premultiplied RGBA.
    pub(crate) fn draw(&mut self, list: &DisplayList, frame: &mut [u8]) {
        list.lights.start_frame(&mut self.lights, list.size().x as usize);
        start_marks(list, &mut self.marks);
        self.easel.layer_pixels = 0;
        draw_frame(self, list, frame);
        self.easel.variants.end_frame();
        self.evaluation.report.lights = list.lights.past_table.saturating_add(self.lights.turned_away());
        self.evaluation.report.marks = list.marks.past_table.saturating_add(self.marks.turned_away());
    }

    /// Returns what the limits kept out of the last frame.
    pub(crate) fn report(&self) -> &DropReport {
        &self.evaluation.report
    }

    /// Returns what the last frame has cost, given its display list.
    pub(crate) fn cost(&self, list: &DisplayList) -> Cost {
        Cost {
            layers: self.easel.layer_pixels,
            sprites: self.evaluation.pixels_granted(list),
            lights: self.lights.spent(),
            interface: self.marks.spent(),
        }
    }

    /// Paints the backdrop, the layers and the sprites of some lines that lie in one strip.
    #[inline(always)]
    fn paint_world(&mut self, list: &DisplayList, lines: Range<usize>) {
        let Self { easel, layer_renderers, evaluation, sprite_renderer, .. } = self;
        let rows = Rows::of(lines.clone());
        easel.top = lines.start - lines.start % STRIP_ROWS;
        easel.has_palettes = false;
        let mut restricts_sprites = false;
        for line in &list.lines[lines.clone()] {
            easel.has_palettes |= line.palette.is_some();
            restricts_sprites |= line.hide_sprites | !line.sprite_window.is_all();
        }
        easel.lines = lines;
        easel.blank = rows;
        sprite_renderer.start_strip(list, evaluation, easel, restricts_sprites);

        let layer_count = list.layers().len();
        let mut open = easel.lines.clone();
        for renderer in layer_renderers[..layer_count].iter_mut().rev() {
            open = renderer.start_strip(open);
        }

        // The sprites of priority `depth` lie just behind the layer of that index.
        #[expect(clippy::needless_range_loop, reason = "it goes one past the layers, for the sprites in front")]
        for depth in 0..=layer_count {
            if evaluation.priorities_used[depth] {
                easel.paint_backdrop(list, rows);
                sprite_renderer.draw(list, evaluation, depth, easel);
            }
            if depth < layer_count {
                layer_renderers[depth].draw(list, depth, easel);
            }
        }
        easel.paint_backdrop(list, rows);
    }

    /// Finishes line `y` of the screen from the line of the world that it shows, and writes it into a row of the frame.
    #[inline(always)]
    fn finish_line(&mut self, list: &DisplayList, y: usize, shown: usize, frame_row: &mut [u8]) {
        let Easel { strip, spare, .. } = &mut self.easel;
        let settings = &list.lines[y];
        let mut row = shown % STRIP_ROWS;
        // The lines below may show the same line of the world, so a mosaic is made in a copy.
        let strip = if settings.mosaic > 1 {
            spare.visible(0).copy_from_slice(strip.visible(row));
            coarsen(spare.visible(0), settings.mosaic);
            row = 0;
            spare
        } else {
            strip
        };

        self.lights.enter_line(y);
        let ambient = settings.ambient.with_alpha(255);
        if ambient != Color::WHITE {
            illuminate(&list.lights, &mut self.lights, y, ambient.pixel(), strip.visible(row), &mut self.scratch);
        }
        let has_marks = self.marks.enter_line(y);
        let has_tint = settings.tint != Color::WHITE;
        let is_windowed = !settings.color_window.is_all();
        let has_only_fade = settings.fade.a > 0 && !has_tint && !is_windowed && !has_marks;
        if has_only_fade && let (frame_chunks, []) = frame_row.as_chunks_mut() {
            fade_to_frame(strip.visible_chunks(row), settings.fade.pixel(), frame_chunks);
            return;
        }
        if settings.fade.a > 0 || has_tint {
            if is_windowed {
                self.scratch.copy_from_slice(strip.visible(row));
            }
            tint_and_fade(strip.visible_chunks(row), settings);
            if is_windowed {
                settings.color_window.undo_outside(strip.visible(row), &self.scratch);
            }
        }
        if has_marks {
            draw_marks(list, &mut self.marks, y as i32, strip.visible(row));
        }
        copy_to_frame(strip.visible(row), frame_row);
    }
}

vectorized! {
    fn draw_frame(ppu: &mut Ppu, list: &DisplayList, frame: &mut [u8]) {
        let width = list.size().x as usize;
        evaluate(&mut ppu.evaluation, list);
        ppu.sprite_renderer.start_frame(list, &ppu.evaluation, &mut ppu.easel.variants);
        for index in 0..list.layers().len() {
            ppu.layer_renderers[index].start_frame(list, index);
        }

        // These lines of the world are in the strip, and no light or text has been put on them.
        let mut fresh = 0..0;
        let frame_rows = frame.chunks_exact_mut(width * BYTES_PER_PIXEL);
        for (y, (frame_row, settings)) in frame_rows.zip(&list.lines).enumerate() {
            let shown = mosaic_line(y, settings.mosaic);
            if !fresh.contains(&shown) {
                let strip_end = (shown + 1).next_multiple_of(STRIP_ROWS).min(list.lines.len());
                fresh = shown..if shown == y { strip_end } else { shown + 1 };
                ppu.paint_world(list, fresh.clone());
            }
            ppu.finish_line(list, y, shown, frame_row);
            if settings.mosaic <= 1 {
                fresh.start = y + 1;
            }
        }
    }
}

/// Applies the line's tint and then its fade, skipping either one if it would change nothing.
#[inline(always)]
fn tint_and_fade(line: &mut [Chunk], settings: &Line) {
    let tint = settings.tint.with_alpha(255).pixel();
    let fade = settings.fade.pixel();
    if tint != WHITE {
        for chunk in line.iter_mut() {
            *chunk = modulate(*chunk, tint);
        }
    }
    if fade != CLEAR {
        for chunk in line.iter_mut() {
            *chunk = over(*chunk, [fade; CHUNK]);
        }
    }
}

/// Fades a line on its way to the frame, which is quicker than doing one and then the other.
#[inline(always)]
fn fade_to_frame(line: &[Chunk], fade: u32, frame_chunks: &mut [[u8; size_of::<Chunk>()]]) {
    for (bytes, &chunk) in frame_chunks.iter_mut().zip(line) {
        let faded = over(chunk, [fade; CHUNK]);
        *bytes = bytemuck::cast(if cfg!(target_endian = "little") { faded } else { faded.map(u32::to_le) });
    }
}

/// Writes a finished line into a row of the frame, as the bytes red, green, blue and alpha.
#[inline(always)]
fn copy_to_frame(line: &[u32], row: &mut [u8]) {
    // WebAssembly is always little-endian, and its build is optimised for size, which leaves the loop below slow.
    if cfg!(target_family = "wasm") {
        row.copy_from_slice(bytemuck::cast_slice(line));
        return;
    }
    let (row, _) = row.as_chunks_mut::<BYTES_PER_PIXEL>();
    for (bytes, pixel) in row.iter_mut().zip(line) {
        *bytes = pixel.to_le_bytes();
    }
}
