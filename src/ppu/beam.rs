//! Runs down the screen, building each line in a small buffer that stays in the processor's first cache.

use std::cell::Cell;
use std::hint::black_box;

use super::evaluate::{Evaluation, evaluate};
use super::layer_line::LayerLines;
use super::pixel::{modulate, over};
use super::sprite_line::SpriteLines;
use super::{DisplayList, DropReport, Line, Profile};

/// Pixels either side of a line that take what sticks out, so that nothing has to be clipped pixel by pixel.
pub(super) const GUARD: usize = 32;
/// A power of two past every place in a line. Masking with it costs less than a bounds check.
const PLACES: usize = (Profile::MAX_SCREEN.x as usize + 2 * GUARD).next_power_of_two();

#[repr(align(64))]
pub(super) struct LineBuffer([u32; PLACES + 2 * GUARD]);

impl LineBuffer {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([0; _]))
    }

    #[inline(always)]
    pub(super) fn visible(&mut self, width: usize) -> &mut [u32] {
        &mut self.0[GUARD..GUARD + width]
    }

    #[inline(always)]
    pub(super) fn stretch<const N: usize>(&mut self, place: usize) -> &mut [u32] {
        &mut self.0[place % PLACES..][..N]
    }

    /// The line from `shift` pixels in, which is less than [`GUARD`], for the innermost loops.
    #[inline(always)]
    pub(super) fn window(&mut self, shift: usize) -> Window<'_> {
        let cells = Cell::from_mut(&mut self.0[shift % GUARD..][..PLACES + GUARD]).as_slice_of_cells();
        Window { written: cells, read: &black_box(cells)[..cells.len()] }
    }
}

/// A stretch of a [`LineBuffer`], under two names.
///
/// A compiler that knows that a pixel is written back where it was read turns a select into a masked store, which is
/// several times slower on some processors. Hiding that fact leaves it as the single instruction that it should be.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    read: &'a [Cell<u32>],
    written: &'a [Cell<u32>],
}

impl Window<'_> {
    /// Replaces `N` pixels from `place` on with `mix(under, source)`.
    #[inline(always)]
    pub(super) fn combine<const N: usize>(&self, place: usize, source: &[u32], mix: impl Fn(u32, u32) -> u32) {
        let (read, written) = (&self.read[place % PLACES..][..N], &self.written[place % PLACES..][..N]);
        let mut mixed = [0; N];
        for lane in 0..N {
            mixed[lane] = mix(read[lane].get(), source[lane]);
        }
        for lane in 0..N {
            written[lane].set(mixed[lane]);
        }
    }
}

/// The renderer. All its memory is set aside when it is made.
pub(crate) struct Ppu {
    line: Box<LineBuffer>,
    layers: Vec<LayerLines>,
    sprites: Evaluation,
    sprite_lines: SpriteLines,
}

impl Ppu {
    pub(crate) fn new(profile: &Profile, capped: bool) -> Self {
        Self {
            line: LineBuffer::new(),
            layers: (0..DisplayList::MAX_LAYERS).map(|_| LayerLines::new(profile.screen().x as usize)).collect(),
            sprites: Evaluation::new(profile, capped),
            sprite_lines: SpriteLines::new(),
        }
    }

    /// Draws as many whole lines as `frame` holds, as premultiplied RGBA.
    pub(crate) fn draw(&mut self, list: &DisplayList, frame: &mut [u8]) {
        draw_frame(self, list, frame);
    }

    pub(crate) fn report(&self) -> &DropReport {
        &self.sprites.report
    }
}

vectorized! {
    fn draw_frame(ppu: &mut Ppu, list: &DisplayList, frame: &mut [u8]) {
        let Ppu { line, layers: states, sprites, sprite_lines } = ppu;
        let (width, layers) = (list.size().x as usize, list.layers());
        let states = &mut states[..layers.len()];
        evaluate(sprites, list);
        sprite_lines.start_frame(sprites);
        states.iter_mut().zip(layers).for_each(|(state, layer)| state.start_frame(layer));

        for (y, (row, settings)) in frame.chunks_exact_mut(width * 4).zip(&list.lines).enumerate() {
            // Nothing under a layer that fills the line needs drawing.
            let mut cover = None;
            for index in (0..layers.len()).rev() {
                if states[index].seek(list, index, &layers[index], y) {
                    cover = Some(index);
                    break;
                }
            }
            if cover.is_none() {
                line.visible(width).fill(settings.backdrop.pixel());
            }
            let on_line = sprites.line(y);
            let show_sprites = !settings.hide_sprites && !on_line.is_empty();
            if show_sprites {
                sprite_lines.seek(list, &on_line);
            }
            #[expect(clippy::needless_range_loop, reason = "it goes one past the layers, for the sprites in front")]
            for depth in cover.unwrap_or(0)..=layers.len() {
                if show_sprites && sprites.priorities[depth] && cover != Some(depth) {
                    sprite_lines.draw(list, &on_line, depth, line);
                }
                if let Some(layer) = layers.get(depth) {
                    states[depth].draw(list, layer, settings.palette, line);
                }
            }
            let line = line.visible(width);
            tint_and_fade(line, settings);
            if !list.marks.is_empty() {
                list.marks.draw_line(y as i32, line);
            }
            write_out(line, row);
        }
    }
}

#[inline(always)]
fn tint_and_fade(line: &mut [u32], settings: &Line) {
    let (tint, fade) = (settings.tint.with_alpha(255).pixel(), settings.fade.pixel());
    if tint != u32::MAX {
        line.iter_mut().for_each(|pixel| *pixel = modulate(*pixel, tint));
    }
    if fade != 0 {
        line.iter_mut().for_each(|pixel| *pixel = over(*pixel, fade));
    }
}

#[inline(always)]
fn write_out(line: &[u32], row: &mut [u8]) {
    if cfg!(target_family = "wasm") {
        return row.copy_from_slice(bytemuck::cast_slice(line));
    }
    row.as_chunks_mut().0.iter_mut().zip(line).for_each(|(bytes, pixel)| *bytes = pixel.to_le_bytes());
}
