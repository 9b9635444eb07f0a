//! The renderer's main loop, which runs down the screen like the beam of a television.
//!
//! First `evaluate` decides which sprites each line gets. Then each line is painted from the back to the front in a
//! small buffer that stays in the processor's first cache: the backdrop, the layers with the sprites between them, the
//! tint and the fade, and the text and boxes. Only the finished line is copied to the frame.

use super::evaluate::{Evaluation, evaluate};
use super::layer_line::LayerRenderer;
use super::line_buffer::LineBuffer;
use super::pixel::{BYTES_PER_PIXEL, CLEAR, WHITE, modulate, over};
use super::sprite_line::SpriteRenderer;
use super::{DisplayList, DropReport, Layer, Line, Profile};

/// The renderer. All its memory is set aside when it is made, so drawing a frame allocates nothing.
pub(crate) struct Ppu {
    line: Box<LineBuffer>,
    /// There is one for each layer that a frame could have.
    layer_renderers: Vec<LayerRenderer>,
    evaluation: Evaluation,
    sprite_renderer: SpriteRenderer,
}

impl Ppu {
    /// Makes a renderer for the profile's screen. It keeps to the profile's sprite limits only if `capped` is true.
    pub(crate) fn new(profile: &Profile, capped: bool) -> Self {
        let width = profile.screen().x as usize;
        Self {
            line: LineBuffer::new(),
            layer_renderers: (0..DisplayList::MAX_LAYERS).map(|_| LayerRenderer::new(width)).collect(),
            evaluation: Evaluation::new(profile, capped),
            sprite_renderer: SpriteRenderer::new(),
        }
    }

    /// Draws as many whole lines as `frame` holds, as premultiplied RGBA.
    pub(crate) fn draw(&mut self, list: &DisplayList, frame: &mut [u8]) {
        draw_frame(self, list, frame);
    }

    /// Returns the sprites that the limits kept out of the last frame.
    pub(crate) fn report(&self) -> &DropReport {
        &self.evaluation.report
    }
}

vectorized! {
    fn draw_frame(ppu: &mut Ppu, list: &DisplayList, frame: &mut [u8]) {
        let Ppu { line, layer_renderers, evaluation, sprite_renderer } = ppu;
        let width = list.size().x as usize;
        let layers = list.layers();
        let layer_renderers = &mut layer_renderers[..layers.len()];

        evaluate(evaluation, list);
        sprite_renderer.start_frame(evaluation);
        for (renderer, layer) in layer_renderers.iter_mut().zip(layers) {
            renderer.start_frame(layer);
        }

        let rows = frame.chunks_exact_mut(width * BYTES_PER_PIXEL);
        for (y, (row, settings)) in rows.zip(&list.lines).enumerate() {
            let covering_layer = prepare_layers(layer_renderers, layers, list, y);
            if covering_layer.is_none() {
                line.visible(width).fill(settings.backdrop.pixel());
            }

            let sprites = evaluation.line(y);
            let show_sprites = !settings.hide_sprites && !sprites.is_empty();
            if show_sprites {
                sprite_renderer.prepare_line(list, &sprites);
            }

            // The sprites of priority `depth` lie just behind the layer of that index.
            #[expect(clippy::needless_range_loop, reason = "it goes one past the layers, for the sprites in front")]
            for depth in covering_layer.unwrap_or(0)..=layers.len() {
                if show_sprites && evaluation.priorities_used[depth] && covering_layer != Some(depth) {
                    sprite_renderer.draw(list, &sprites, depth, line);
                }
                if let Some(layer) = layers.get(depth) {
                    layer_renderers[depth].draw(list, layer, settings.palette, line);
                }
            }

            let pixels = line.visible(width);
            tint_and_fade(pixels, settings);
            if !list.marks.is_empty() {
                list.marks.draw_line(y as i32, pixels);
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
