//! The renderer's main loop, which runs down the screen like the beam of a television.
//!
//! First `evaluate` decides which sprites each line gets. Then each line is painted from the back to the front in a
//! small buffer that stays in the processor's first cache: the backdrop, the layers with the sprites between them, the
//! light, the tint and the fade, and the interface. Only the finished line is copied to the frame.

use super::evaluate::{Evaluation, evaluate};
use super::layer_line::LayerRenderer;
use super::light::illuminate;
use super::line_buffer::LineBuffer;
use super::mark::{draw_marks, start_marks};
use super::pixel::{BYTES_PER_PIXEL, CLEAR, WHITE, modulate, over};
use super::sampler::{Workspace, coarsen, mosaic_line};
use super::sprite_line::SpriteRenderer;
use super::sweep::Sweep;
use super::{Color, DisplayList, DropReport, Layer, Line, Profile, Window};

/// The renderer. All its memory is set aside when it is made, so drawing a frame allocates nothing.
pub(crate) struct Ppu {
    line: Box<LineBuffer>,
    /// A second line, for the effects that need room to work in.
    spare: Box<LineBuffer>,
    workspace: Box<Workspace>,
    /// There is one for each layer that a frame could have.
    layer_renderers: Vec<LayerRenderer>,
    evaluation: Evaluation,
    sprite_renderer: SpriteRenderer,
    lights: Sweep,
    marks: Sweep,
}

impl Ppu {
    /// Makes a renderer for the profile's screen. It keeps to the profile's sprite limits only if `capped` is true.
    pub(crate) fn new(profile: &Profile, capped: bool) -> Self {
        let width = profile.screen().x as usize;
        let height = profile.screen().y as usize;
        Self {
            line: LineBuffer::new(),
            spare: LineBuffer::new(),
            workspace: Workspace::new(),
            layer_renderers: (0..DisplayList::MAX_LAYERS).map(|_| LayerRenderer::new(width)).collect(),
            evaluation: Evaluation::new(profile, capped),
            sprite_renderer: SpriteRenderer::new(),
            lights: Sweep::new(height, profile.line_light_pixels()),
            marks: Sweep::new(height, profile.line_interface_pixels()),
        }
    }

    /// Draws as many whole lines as `frame` holds, as premultiplied RGBA.
    pub(crate) fn draw(&mut self, list: &DisplayList, frame: &mut [u8]) {
        list.lights.start_frame(&mut self.lights, list.size().x as usize);
        start_marks(list, &mut self.marks);
        draw_frame(self, list, frame);
        self.evaluation.report.lights = list.lights.past_table.saturating_add(self.lights.turned_away());
        self.evaluation.report.marks = list.marks.past_table.saturating_add(self.marks.turned_away());
    }

    /// Returns what the limits kept out of the last frame.
    pub(crate) fn report(&self) -> &DropReport {
        &self.evaluation.report
    }

    /// Draws the backdrop, the layers and the sprites of line `y`.
    #[inline(always)]
    fn draw_world(&mut self, list: &DisplayList, y: usize) {
        let Self { line, spare, workspace, layer_renderers, evaluation, sprite_renderer, .. } = self;
        let width = list.size().x as usize;
        let layers = list.layers();
        let settings = &list.lines[y];
        let covering_layer = prepare_layers(layer_renderers, layers, list, y);
        if covering_layer.is_none() {
            line.visible(width).fill(settings.backdrop.pixel());
        }

        let sprites = evaluation.line(y);
        let show_sprites = !settings.hide_sprites && !sprites.is_empty();
        let has_window = settings.sprite_window != Window::ALL;
        if show_sprites {
            sprite_renderer.prepare_line(list, &sprites);
        }

        // The sprites of priority `depth` lie just behind the layer of that index.
        #[expect(clippy::needless_range_loop, reason = "it goes one past the layers, for the sprites in front")]
        for depth in covering_layer.unwrap_or(0)..=layers.len() {
            if show_sprites && evaluation.priorities_used[depth] && covering_layer != Some(depth) {
                if has_window {
                    spare.visible(width).copy_from_slice(line.visible(width));
                }
                sprite_renderer.draw(list, &sprites, depth, line);
                if has_window {
                    settings.sprite_window.undo_outside(line.visible(width), spare.visible(width));
                }
            }
            if depth < layers.len() {
                layer_renderers[depth].draw(list, depth, y, line, spare, workspace);
            }
        }
    }
}

vectorized! {
    fn draw_frame(ppu: &mut Ppu, list: &DisplayList, frame: &mut [u8]) {
        let width = list.size().x as usize;
        evaluate(&mut ppu.evaluation, list);
        ppu.sprite_renderer.start_frame(&ppu.evaluation);
        for (renderer, layer) in ppu.layer_renderers.iter_mut().zip(list.layers()) {
            renderer.start_frame(layer);
        }

        let rows = frame.chunks_exact_mut(width * BYTES_PER_PIXEL);
        for (y, (row, settings)) in rows.zip(&list.lines).enumerate() {
            ppu.draw_world(list, mosaic_line(y, settings.mosaic));
            let pixels = ppu.line.visible(width);
            if settings.mosaic > 1 {
                coarsen(pixels, settings.mosaic);
            }
            ppu.lights.enter_line(y);
            let ambient = settings.ambient.with_alpha(255);
            if ambient != Color::WHITE {
                illuminate(&list.lights, &mut ppu.lights, y, ambient.pixel(), pixels, ppu.spare.visible(width));
            }
            if settings.fade.a > 0 || settings.tint != Color::WHITE {
                for columns in settings.color_window.shown(width) {
                    tint_and_fade(&mut pixels[columns], settings);
                }
            }
            if ppu.marks.enter_line(y) {
                draw_marks(list, &mut ppu.marks, y as i32, pixels);
            }
            copy_to_frame(pixels, row);
        }
    }
}

/// Prepares the layers for line `y`, from the front to the back, and stops at one that fills the line with opaque
/// pixels. Returns the index of that layer, since nothing under it needs drawing.
#[inline(always)]
fn prepare_layers(renderers: &mut [LayerRenderer], layers: &[Layer], list: &DisplayList, y: usize) -> Option<usize> {
    for index in (0..layers.len()).rev() {
        let covers_line = renderers[index].prepare_line(list, index, &layers[index], y);
        if covers_line {
            return Some(index);
        }
    }
    None
}

/// Applies the line's tint and then its fade, skipping either one if it would change nothing.
#[inline(always)]
fn tint_and_fade(line: &mut [u32], settings: &Line) {
    let tint = settings.tint.with_alpha(255).pixel();
    let fade = settings.fade.pixel();
    if tint != WHITE {
        for pixel in line.iter_mut() {
            *pixel = modulate(*pixel, tint);
        }
    }
    if fade != CLEAR {
        for pixel in line.iter_mut() {
            *pixel = over(*pixel, fade);
        }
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
