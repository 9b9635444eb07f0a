//! Draws the sprites of one line.
//!
//! The first opaque sprite pixel wins, and only then is its priority tested. Painting from the back gives just that,
//! unless a sprite lies behind a layer that a later one is in front of. Only such a line works out who owns each pixel.

use super::art::{CHUNK, Chunk, Coverage};
use super::beam::{LineBuffer, Window};
use super::evaluate::{Evaluation, LineSprites, Placed};
use super::palette::{Changes, Recoloring, recolored};
use super::pixel::{mask, over};
use super::{Art, DisplayList, lanes};

pub(super) struct SpriteLines {
    /// For each pixel, the table index of the first sprite that is opaque there.
    owners: Box<LineBuffer>,
    /// Whether the current line needs `owners`.
    contested: bool,
    mixed_priorities: bool,
    routes: u8,
    recoloring: Recoloring,
}

impl SpriteLines {
    pub(super) fn new() -> Self {
        Self {
            owners: LineBuffer::new(),
            contested: false,
            mixed_priorities: false,
            routes: 0,
            recoloring: Recoloring::new(),
        }
    }

    pub(super) fn start_frame(&mut self, sprites: &Evaluation) {
        self.mixed_priorities = sprites.priorities.iter().filter(|&&used| used).count() > 1;
        (self.contested, self.routes) = (false, sprites.routes);
        self.recoloring.start_frame();
    }

    #[inline(always)]
    pub(super) fn seek(&mut self, list: &DisplayList, sprites: &LineSprites) {
        if self.mixed_priorities {
            self.contested = find_owners(list, sprites, &mut self.owners);
        }
    }

    /// Draws those of the line's sprites that have the given priority.
    #[inline(always)]
    pub(super) fn draw(&mut self, list: &DisplayList, sprites: &LineSprites, depth: usize, line: &mut LineBuffer) {
        if self.mixed_priorities || sprites.cut.is_some() || list.lines[sprites.y].palette.is_some() {
            draw_any(self, list, sprites, depth, line);
        } else if lanes::USED && self.routes & 1 == 0 {
            sprites.back_to_front(|sprite| {
                let row = &list.art.chunks()[sprite.source(sprites.y)..][..sprite.chunks.into()];
                for (chunk, target) in row.iter().zip((sprite.target.into()..).step_by(CHUNK)) {
                    lanes::lay(line.stretch::<CHUNK>(target), chunk, Coverage::Masked);
                }
            });
        } else if self.routes & !0b110 == 0 {
            draw_small(list.art.chunks(), sprites, line);
        } else {
            draw_usual(self, list, list.art.chunks(), *sprites, line);
        }
    }
}

vectorized! {
    /// Fills in `owners` if the line needs them, and says whether it does.
    fn find_owners(list: &DisplayList, sprites: &LineSprites, owners: &mut LineBuffer) -> bool {
        let (mut contested, mut highest) = (false, 0);
        sprites.back_to_front(|sprite| {
            contested |= priority(list, sprite) < highest;
            highest = priority(list, sprite);
        });
        if contested {
            owners.visible(list.size().x as usize).fill(u32::MAX);
            let owners = owners.window(0);
            sprites.back_to_front(#[inline(always)] |sprite| {
                let (row, owner) = (Row::new(list, sprites, sprite), u32::from(sprite.index));
                for part in 0..sprite.chunks.into() {
                    let (target, chunk) = row.chunk(&list.art, part, None);
                    owners.combine::<CHUNK>(target, &chunk, |under, pixel| under.min(owner | !keep(pixel >> 24 == 255)));
                }
            });
        }
        contested
    }
}

vectorized! {
    /// For a frame whose sprites are all plain and at most two chunks wide. With no calls in it, it stays in registers.
    fn draw_small(art: &[Chunk], sprites: &LineSprites, line: &mut LineBuffer) {
        let (line, sprites) = (line.window(0), *sprites);
        sprites.back_to_front(#[inline(always)] |sprite| {
            let (start, target) = (sprite.source(sprites.y), sprite.target.into());
            if sprite.chunks == 2 {
                line.combine::<16>(target, art[start..start + 2].as_flattened(), mask);
            } else {
                line.combine::<8>(target, &art[start], mask);
            }
        });
    }
}

vectorized! {
    fn draw_usual(state: &mut SpriteLines, list: &DisplayList, art: &[Chunk], sprites: LineSprites, line: &mut LineBuffer) {
        let line = line.window(0);
        sprites.back_to_front(#[inline(always)] |sprite| {
            let (start, target) = (sprite.source(sprites.y), sprite.target.into());
            match sprite.plain_chunks {
                2 => line.combine::<16>(target, art[start..start + 2].as_flattened(), mask),
                1 => line.combine::<8>(target, &art[start], mask),
                _ => draw_one(state, list, &sprites, sprite, line),
            }
        });
    }
}

vectorized! {
    fn draw_any(state: &mut SpriteLines, list: &DisplayList, sprites: &LineSprites, depth: usize, line: &mut LineBuffer) {
        let line = line.window(0);
        sprites.back_to_front(|sprite| {
            if priority(list, sprite) == depth {
                draw_one(state, list, sprites, sprite, line);
            }
        });
    }
}

vectorized! {
    #[inline(never)]
    fn draw_one(state: &mut SpriteLines, list: &DisplayList, sprites: &LineSprites, sprite: &Placed, line: Window) {
        let changes = state.recoloring.get(list.sprites[usize::from(sprite.index)].palette.or(list.lines[sprites.y].palette), &list.palettes, &list.art);
        let row = Row::new(list, sprites, sprite);
        for part in 0..sprite.chunks.into() {
            let (target, mut chunk) = row.chunk(&list.art, part, changes);
            if state.contested {
                let owners = state.owners.stretch::<CHUNK>(target);
                for lane in 0..CHUNK {
                    chunk[lane] &= keep(owners[lane] >= sprite.index.into());
                }
            }
            line.combine::<CHUNK>(target, &chunk, over);
        }
    }
}

#[inline(always)]
fn priority(list: &DisplayList, sprite: &Placed) -> usize {
    usize::from(list.sprites[usize::from(sprite.index)].priority).min(list.layers().len())
}

#[inline(always)]
fn keep(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// One line of one sprite.
struct Row<'a> {
    sprite: &'a Placed,
    start: usize,
    mirrored: bool,
    /// Where in the line buffer the pixel limit cuts it off.
    end: Option<u32>,
}

impl<'a> Row<'a> {
    #[inline(always)]
    fn new(list: &DisplayList, sprites: &LineSprites, sprite: &'a Placed) -> Self {
        let end = sprites.cut.filter(|cut| cut.index == sprite.index).map(|cut| cut.end.into());
        Self { sprite, start: sprite.source(sprites.y), mirrored: list.sprites[usize::from(sprite.index)].flip_x, end }
    }

    /// The row's chunks from the left, each with its place in the line buffer.
    #[inline(always)]
    fn chunk(&self, art: &Art, part: usize, changes: Option<&Changes>) -> (usize, Chunk) {
        let target = usize::from(self.sprite.target) + part * CHUNK;
        let mut chunk = if self.mirrored {
            let [a, b, c, d, e, f, g, h] = recolored(art, self.start - part, changes);
            [h, g, f, e, d, c, b, a]
        } else {
            recolored(art, self.start + part, changes)
        };
        if let Some(end) = self.end {
            for (pixel, lane) in chunk.iter_mut().zip(0u32..) {
                *pixel &= keep((target as u32).wrapping_add(lane) < end);
            }
        }
        (target, chunk)
    }
}
