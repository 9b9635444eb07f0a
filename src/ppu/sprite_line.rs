//! Draws the sprites of one line, once `evaluate` has decided which they are.
//!
//! The rule is that of the NES: at each pixel the first opaque sprite in the table wins, and only then is its priority
//! tested against the layers. Painting from the back gives just that, unless a sprite lies behind a layer that a later
//! sprite is in front of. Such a line is called contested, and only there do we work out which sprite owns each pixel.
//!
//! Most sprites are plain, which means that they have no translucency, mirroring, palette or transform. There are
//! several loops here so that those sprites do not pay for features that they do not use.

use super::band::{LineSprites, PlacedSprite, SpriteKinds};
use super::evaluate::Evaluation;
use super::line_buffer::{GUARD, LineBuffer, LineView};
use super::palette::{PaletteCache, recolored};
use super::picture::{CHUNK, Chunk, ColorChanges, Coverage};
use super::pixel::{add, is_opaque, mask, over, scale};
use super::transform::Transform;
use super::{Art, DisplayList, lanes};

/// The owner of a pixel where no sprite is opaque. It is greater than every index into the sprite table.
const NO_OWNER: u32 = u32::MAX;

/// What the renderer keeps about the sprites from line to line.
pub(super) struct SpriteRenderer {
    /// For each pixel, this holds the table index of the first sprite that is opaque there.
    owners: Box<LineBuffer>,
    /// Whether the current line needs `owners`.
    contested: bool,
    /// Whether the frame's sprites have more than one priority. If not, no line can be contested.
    mixed_priorities: bool,
    kinds: SpriteKinds,
    palettes: PaletteCache,
}

impl SpriteRenderer {
    pub(super) fn new() -> Self {
        Self {
            owners: LineBuffer::new(),
            contested: false,
            mixed_priorities: false,
            kinds: SpriteKinds::NONE,
            palettes: PaletteCache::new(),
        }
    }

    pub(super) fn start_frame(&mut self, evaluation: &Evaluation) {
        let priority_count = evaluation.priorities_used.iter().filter(|&&used| used).count();
        self.mixed_priorities = priority_count > 1;
        self.contested = false;
        self.kinds = evaluation.kinds;
        self.palettes.start_frame();
    }

    /// Gets ready for a line. Call it once, before the line's first [`draw`](Self::draw).
    #[inline(always)]
    pub(super) fn prepare_line(&mut self, list: &DisplayList, sprites: &LineSprites) {
        if self.mixed_priorities {
            self.contested = find_owners(list, sprites, &mut self.owners);
        }
    }

    /// Draws those of the line's sprites whose priority is `depth`, by the quickest loop that can draw them correctly.
    #[inline(always)]
    pub(super) fn draw(&mut self, list: &DisplayList, sprites: &LineSprites, depth: usize, line: &mut LineBuffer) {
        if self.mixed_priorities || sprites.cut.is_some() || list.lines[sprites.y].palette.is_some() {
            draw_general(self, list, sprites, depth, line);
        } else if lanes::USED && self.kinds.all_plain() {
            draw_plain_with_lanes(list, sprites, line);
        } else if self.kinds.all_plain_and_small() {
            draw_small(list.art.chunks(), sprites, line);
        } else {
            draw_mixed(self, list, list.art.chunks(), *sprites, line);
        }
    }
}

vectorized! {
    /// Returns whether the line is contested, and fills in `owners` if it is.
    fn find_owners(list: &DisplayList, sprites: &LineSprites, owners: &mut LineBuffer) -> bool {
        // The layers split the sprites into passes. That keeps their order only if priorities never fall on the way to
        // the front.
        let mut contested = false;
        let mut priority_behind = 0;
        sprites.back_to_front(|sprite| {
            contested |= priority(list, sprite) < priority_behind;
            priority_behind = priority(list, sprite);
        });
        if contested {
            owners.visible(list.size().x as usize).fill(NO_OWNER);
            let owners = owners.view(0);
            sprites.back_to_front(#[inline(always)] |sprite| {
                if list.sprites[usize::from(sprite.index)].is_see_through() {
                    return;
                }
                let row = SpriteRow::new(list, sprites, sprite);
                let index = u32::from(sprite.index);
                for part in 0..row.chunks {
                    let (target, chunk) = row.chunk(&list.art, part, None);
                    owners.combine::<CHUNK>(target, &chunk, |owner, pixel| {
                        // This is the sprite's index where it is opaque, and `NO_OWNER` elsewhere.
                        let claim = index | !all_ones_if(is_opaque(pixel));
                        owner.min(claim)
                    });
                }
            });
        }
        contested
    }
}

/// Draws a line of a frame whose sprites are all plain, on WebAssembly.
#[inline(always)]
fn draw_plain_with_lanes(list: &DisplayList, sprites: &LineSprites, line: &mut LineBuffer) {
    sprites.back_to_front(|sprite| {
        let row = &list.art.chunks()[sprite.source(sprites.y)..][..usize::from(sprite.chunks)];
        let targets = (usize::from(sprite.target)..).step_by(CHUNK);
        for (chunk, target) in row.iter().zip(targets) {
            lanes::composite(line.pixels_at::<CHUNK>(target), chunk, Coverage::Masked);
        }
    });
}

vectorized! {
    /// Draws a line of a frame whose sprites are all plain and at most two chunks wide. The loop has no calls in it, so
    /// its variables stay in registers.
    fn draw_small(art: &[Chunk], sprites: &LineSprites, line: &mut LineBuffer) {
        let line = line.view(0);
        // Writing a pixel cannot change a local copy, so the compiler need not read its fields again for each sprite.
        let sprites = *sprites;
        sprites.back_to_front(#[inline(always)] |sprite| {
            let start = sprite.source(sprites.y);
            let target = usize::from(sprite.target);
            if sprite.chunks == 2 {
                line.combine::<{ 2 * CHUNK }>(target, art[start..start + 2].as_flattened(), mask);
            } else {
                line.combine::<CHUNK>(target, &art[start], mask);
            }
        });
    }
}

vectorized! {
    /// Draws the small plain sprites as [`draw_small`] does, and calls [`draw_one`] for each of the others.
    fn draw_mixed(
        renderer: &mut SpriteRenderer,
        list: &DisplayList,
        art: &[Chunk],
        sprites: LineSprites,
        line: &mut LineBuffer,
    ) {
        let line = line.view(0);
        sprites.back_to_front(#[inline(always)] |sprite| {
            let start = sprite.source(sprites.y);
            let target = usize::from(sprite.target);
            match sprite.plain_chunks {
                2 => line.combine::<{ 2 * CHUNK }>(target, art[start..start + 2].as_flattened(), mask),
                1 => line.combine::<CHUNK>(target, &art[start], mask),
                _ => draw_one(renderer, list, &sprites, sprite, line),
            }
        });
    }
}

vectorized! {
    /// Draws the sprites whose priority is `depth` with no short cuts. It serves a frame with several priorities, and a
    /// line that has a palette or a sprite that is cut short.
    fn draw_general(
        renderer: &mut SpriteRenderer,
        list: &DisplayList,
        sprites: &LineSprites,
        depth: usize,
        line: &mut LineBuffer,
    ) {
        let line = line.view(0);
        sprites.back_to_front(|sprite| {
            if priority(list, sprite) == depth {
                draw_one(renderer, list, sprites, sprite, line);
            }
        });
    }
}

vectorized! {
    /// Draws one line of a sprite of any kind. It is never inlined, so that the loops that call it stay small.
    #[inline(never)]
    fn draw_one(
        renderer: &mut SpriteRenderer,
        list: &DisplayList,
        sprites: &LineSprites,
        sprite: &PlacedSprite,
        line: LineView,
    ) {
        let entry = &list.sprites[usize::from(sprite.index)];
        let palette = entry.palette.or(list.lines[sprites.y].palette);
        let changes = renderer.palettes.get(palette, &list.palettes, &list.art);
        let row = SpriteRow::new(list, sprites, sprite);
        for part in 0..row.chunks {
            let (target, mut chunk) = row.chunk(&list.art, part, changes);
            if renderer.contested {
                // Clear the pixels that an earlier sprite owns.
                let owners = renderer.owners.pixels_at::<CHUNK>(target);
                for lane in 0..CHUNK {
                    chunk[lane] &= all_ones_if(owners[lane] >= u32::from(sprite.index));
                }
            }
            if entry.opacity < 255 {
                for pixel in &mut chunk {
                    *pixel = scale(*pixel, entry.opacity.into());
                }
            }
            if entry.additive {
                line.combine::<CHUNK>(target, &chunk, add);
            } else {
                line.combine::<CHUNK>(target, &chunk, over);
            }
        }
    }
}

/// Returns how many of the frame's layers lie behind the sprite.
#[inline(always)]
fn priority(list: &DisplayList, sprite: &PlacedSprite) -> usize {
    let requested = list.sprites[usize::from(sprite.index)].priority;
    usize::from(requested).min(list.layers().len())
}

/// Returns a mask that keeps a pixel if `condition` holds and clears it otherwise, which spares a branch.
#[inline(always)]
fn all_ones_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// Where the pixels of a sprite's row come from.
enum RowSource<'a> {
    /// The chunks of the art from this index on.
    Forwards(usize),
    /// The chunks from this index back, each of them reversed.
    Mirrored(usize),
    /// A slanting path through the picture, for this line of the screen.
    Transformed(&'a Transform, usize),
}

/// One line of one sprite.
struct SpriteRow<'a> {
    source: RowSource<'a>,
    /// The position in the line buffer where the leftmost chunk goes.
    target: usize,
    chunks: usize,
    /// The position where it ends, if that is before its last chunk does.
    end: Option<u32>,
}

impl<'a> SpriteRow<'a> {
    #[inline(always)]
    fn new(list: &DisplayList, sprites: &LineSprites<'a>, sprite: &PlacedSprite) -> Self {
        let cut_at = match sprites.cut {
            Some(cut) if cut.index == sprite.index => Some(u32::from(cut.end)),
            _ => None,
        };
        let entry = &list.sprites[usize::from(sprite.index)];
        if entry.is_transformed() {
            let transform = &sprites.transforms[usize::from(sprite.index)];
            let span = transform.span(sprites.y, list.size().x);
            let target = GUARD + span.start as usize;
            let end = cut_at.unwrap_or(GUARD as u32 + span.end as u32);
            let chunks = (end as usize - target).div_ceil(CHUNK);
            return Self { source: RowSource::Transformed(transform, sprites.y), target, chunks, end: Some(end) };
        }
        let start = sprite.source(sprites.y);
        let source = if entry.flip_x { RowSource::Mirrored(start) } else { RowSource::Forwards(start) };
        Self { source, target: sprite.target.into(), chunks: sprite.chunks.into(), end: cut_at }
    }

    /// Returns the position in the line buffer and the pixels of chunk number `part`, counting from the screen's left.
    #[inline(always)]
    fn chunk(&self, art: &Art, part: usize, changes: Option<&ColorChanges>) -> (usize, Chunk) {
        let target = self.target + part * CHUNK;
        let mut chunk = match self.source {
            RowSource::Forwards(start) => recolored(art, start + part, changes),
            RowSource::Mirrored(start) => {
                let [a, b, c, d, e, f, g, h] = recolored(art, start - part, changes);
                [h, g, f, e, d, c, b, a]
            }
            RowSource::Transformed(transform, y) => {
                let mut chunk = [0; CHUNK];
                art.gather(&transform.indices((target - GUARD) as i32, y), changes, &mut chunk);
                chunk
            }
        };
        if let Some(end) = self.end {
            for (pixel, lane) in chunk.iter_mut().zip(0u32..) {
                let position = (target as u32).wrapping_add(lane);
                *pixel &= all_ones_if(position < end);
            }
        }
        (target, chunk)
    }
}
