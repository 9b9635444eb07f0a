//! The innermost loops of a layer, which draw a row of cells on the lines that cross it.
//!
//! Each span is drawn from its top down before the next is begun. The width of a span is a constant, and each list of spans
//! and each common mixture of effects has a loop of its own, so no decisions are left to make in them.

use super::chunk::{mask, modulate, over};
use super::palette::Colored;
use super::picture::{CHUNK, Chunk, Coverage, chunks_from};
use super::pixel::WHITE;
use super::spans::Spans;
use super::strip::{STRIP_ROWS, Strip, chunks_at};
use super::{Art, Blend};

/// One line's way across a row of cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    /// The row of the strip that it is drawn in.
    pub row: u32,
    /// What to add to a span's target, to get its position in the strip.
    pub offset: u32,
    /// The row of the cells' pixels that it shows.
    pub cell_row: i32,
}

/// What a layer does to its pixels.
pub(super) struct Effects<'a> {
    /// The art as each row of the strip shows it.
    pub rows: [Colored<'a>; STRIP_ROWS],
    /// The opacity and the tint as one premultiplied colour, by which the pixels are multiplied.
    pub factors: u32,
    pub blend: Blend,
}

/// Draws the spans of one coverage, which are `N` chunks wide. `fetch` gives the art's pixels from an index on.
#[inline(always)]
fn draw_list<const N: usize>(
    (spans, coverage): (&Spans, Coverage),
    crossings: &[Crossing],
    pixels: &mut [u32],
    fetch: impl Fn(&Crossing, usize) -> [Chunk; N] + Copy,
    mix: impl Fn(Chunk, Chunk) -> Chunk,
) {
    for &span in spans.of(coverage) {
        for crossing in crossings {
            let source = fetch(crossing, span.source(crossing.cell_row));
            let under = chunks_at::<N>(pixels, span.target.wrapping_add(crossing.offset));
            for part in 0..N {
                under[part] = mix(under[part], source[part]);
            }
        }
    }
}

/// Draws each list in the cheapest way that its coverage allows.
#[inline(always)]
fn draw_unblended<const N: usize>(
    spans: &Spans,
    crossings: &[Crossing],
    pixels: &mut [u32],
    fetch: impl Fn(&Crossing, usize) -> [Chunk; N] + Copy,
) {
    draw_list(
        (spans, Coverage::Opaque),
        crossings,
        pixels,
        fetch,
        #[inline(always)]
        |_, source| source,
    );
    draw_list((spans, Coverage::Masked), crossings, pixels, fetch, mask);
    draw_list((spans, Coverage::Translucent), crossings, pixels, fetch, over);
}

/// Does the job of [`draw_list`] for `count` lines that go straight down the cells from the `first`, with plain art.
#[inline(always)]
fn draw_list_straight<const N: usize>(
    (spans, coverage): (&Spans, Coverage),
    (first, count): (Crossing, usize),
    art: &[Chunk],
    strip: &mut Strip,
    mix: impl Fn(Chunk, Chunk) -> Chunk,
) {
    let stride = strip.stride;
    let pixels = strip.pixels();
    // Saying this once spares a check in each row.
    assert!(stride >= N * CHUNK);
    for &span in spans.of(coverage) {
        let mut index = span.source(first.cell_row) as u32;
        let start = span.target.wrapping_add(first.offset) as usize;
        let mut rows = &mut pixels[start..start + count * stride];
        while let Some((row, below)) = rows.split_at_mut_checked(stride) {
            let source = chunks_from::<N>(art, index as usize);
            let under = chunks_at::<N>(row, 0);
            for part in 0..N {
                under[part] = mix(under[part], source[part]);
            }
            index = index.wrapping_add_signed(span.step);
            rows = below;
        }
    }
}

#[inline(always)]
fn draw_straight<const N: usize>(spans: &Spans, lines: (Crossing, usize), art: &[Chunk], strip: &mut Strip) {
    draw_list_straight::<N>(
        (spans, Coverage::Opaque),
        lines,
        art,
        strip,
        #[inline(always)]
        |_, source| source,
    );
    draw_list_straight::<N>((spans, Coverage::Masked), lines, art, strip, mask);
    draw_list_straight::<N>((spans, Coverage::Translucent), lines, art, strip, over);
}

vectorized! {
    /// Draws a layer that has no effects and no raster table, which is the renderer's commonest job. `lines` is the first
    /// crossing and the count of them.
    #[inline(never)]
    pub(super) fn draw_plain(spans: &Spans, is_wide: bool, lines: (Crossing, usize), art: &[Chunk], strip: &mut Strip) {
        if is_wide {
            draw_straight::<2>(spans, lines, art, strip);
        } else {
            draw_straight::<1>(spans, lines, art, strip);
        }
    }
}

#[inline(always)]
fn draw_fetched<const N: usize>(
    effects: &Effects,
    spans: &Spans,
    crossings: &[Crossing],
    pixels: &mut [u32],
    fetch: impl Fn(&Crossing, usize) -> [Chunk; N] + Copy,
) {
    let &Effects { factors, blend, .. } = effects;
    if blend == Blend::Normal && factors == WHITE {
        draw_unblended(spans, crossings, pixels, fetch);
        return;
    }
    for coverage in [Coverage::Opaque, Coverage::Masked, Coverage::Translucent] {
        if blend == Blend::Normal {
            draw_list(
                (spans, coverage),
                crossings,
                pixels,
                fetch,
                #[inline(always)]
                |under, source| over(under, modulate(source, factors)),
            );
        } else {
            draw_list(
                (spans, coverage),
                crossings,
                pixels,
                fetch,
                #[inline(always)]
                |mut under, source| {
                    blend.apply(&mut under, &modulate(source, factors));
                    under
                },
            );
        }
    }
}

#[inline(always)]
fn draw_units<const N: usize>(effects: &Effects, spans: &Spans, crossings: &[Crossing], art: &Art, pixels: &mut [u32]) {
    let numbers = art.color_numbers();
    draw_fetched(
        effects,
        spans,
        crossings,
        pixels,
        #[inline(always)]
        |crossing, index| effects.rows[crossing.row as usize % STRIP_ROWS].fetch::<N>(index, numbers),
    );
}

vectorized! {
    #[inline(never)]
    pub(super) fn draw_with_effects(
        effects: &Effects,
        spans: &Spans,
        is_wide: bool,
        crossings: &[Crossing],
        art: &Art,
        strip: &mut Strip,
    ) {
        if is_wide {
            draw_units::<2>(effects, spans, crossings, art, strip.pixels());
        } else {
            draw_units::<1>(effects, spans, crossings, art, strip.pixels());
        }
    }
}
