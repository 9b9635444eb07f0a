//! Reads one line of a sprite of any kind: mirrored, rotated, scaled, or cut short by the line's limit.

use super::Art;
use super::band::PlacedSprite;
use super::cast::{Cast, all_ones_if};
use super::palette::Colored;
use super::picture::{CHUNK, Chunk};
use super::strip::GUARD;
use super::transform::Transform;

/// Where the pixels of a sprite's line come from.
enum LineSource<'a> {
    /// The chunks of the art from this index on.
    Forwards(usize),
    /// The chunks from this index back, each of them reversed.
    Mirrored(usize),
    /// A slanting path through the picture, for this line of the screen.
    Transformed(&'a Transform, usize),
}

/// One line of one sprite.
pub(super) struct SpriteLine<'a> {
    source: LineSource<'a>,
    /// The position in the strip where its row starts.
    row_start: usize,
    /// The position in that row where the leftmost chunk goes.
    target: usize,
    pub chunks: usize,
    /// The position where it ends, if that is before its last chunk does.
    end: Option<u32>,
}

impl<'a> SpriteLine<'a> {
    #[inline(always)]
    pub(super) fn new(cast: &Cast<'a>, sprite: &PlacedSprite, row: usize) -> Self {
        let y = cast.top + row;
        let row_start = row * cast.stride;
        let cut_at = cast.band.end_of(sprite, row);
        let entry = &cast.list.sprites[usize::from(sprite.index)];
        if entry.is_transformed() {
            let transform = &cast.transforms[usize::from(sprite.index)];
            let span = transform.span(y, cast.list.size().x);
            let target = GUARD + span.start as usize;
            let end = cut_at.unwrap_or(GUARD as u32 + span.end as u32);
            let chunks = (end as usize - target).div_ceil(CHUNK);
            return Self { source: LineSource::Transformed(transform, y), row_start, target, chunks, end: Some(end) };
        }
        let start = sprite.source(y);
        let source = if entry.flip_x { LineSource::Mirrored(start) } else { LineSource::Forwards(start) };
        Self { source, row_start, target: sprite.target.into(), chunks: sprite.chunks.into(), end: cut_at }
    }

    /// Returns the position in the strip and the pixels of chunk number `part`, counting from the screen's left.
    #[inline(always)]
    pub(super) fn chunk(&self, art: &Art, part: usize, colored: Colored) -> (u32, Chunk) {
        let target = self.target + part * CHUNK;
        let mut chunk = match self.source {
            LineSource::Forwards(start) => colored.fetch::<1>(start + part, art.color_numbers())[0],
            LineSource::Mirrored(start) => {
                let [a, b, c, d, e, f, g, h] = colored.fetch::<1>(start - part, art.color_numbers())[0];
                [h, g, f, e, d, c, b, a]
            }
            LineSource::Transformed(transform, y) => {
                let mut chunk = [0; CHUNK];
                art.gather(&transform.indices((target - GUARD) as i32, y), colored, &mut chunk);
                chunk
            }
        };
        if let Some(end) = self.end {
            for (pixel, lane) in chunk.iter_mut().zip(0u32..) {
                let position = (target as u32).wrapping_add(lane);
                *pixel &= all_ones_if(position < end);
            }
        }
        ((self.row_start + target) as u32, chunk)
    }
}
