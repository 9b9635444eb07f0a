//! Copies of some art with a palette baked in, which are as quick to draw as the art itself.
//!
//! Recolouring takes a look-up for every pixel that is drawn, and yet most palettes stay the same for many frames, or come
//! round again in a cycle. So a palette that has been seen twice is baked, a little in each frame. The result is the same
//! with or without it.

use std::sync::{Arc, Weak};

use bytemuck::cast_slice_mut;

use super::Art;
use super::art::CacheLine;
use super::palette::recolored;
use super::picture::{Chunk, ColorChanges};

const MAX_VARIANTS: usize = 16;
/// All variants together may have this many chunks, which is 16 MiB.
const MAX_CHUNKS: usize = 1 << 19;
/// This many chunks are baked after each frame, which costs about as much as recolouring thirty lines of one layer.
const CHUNKS_PER_FRAME: usize = 1024;
/// A variant that has been used within this many frames does not give way to another.
const PROTECTED_FRAMES: u64 = 240;

struct Variant {
    art: Weak<Art>,
    changes: ColorChanges,
    /// As much as has been baked so far, laid out like the art's own pixels.
    pixels: Vec<CacheLine>,
    /// How many chunks it is to have.
    chunks: usize,
    first_used: u64,
    last_used: u64,
}

impl Variant {
    fn baked(&self) -> &[Chunk] {
        bytemuck::cast_slice(&self.pixels)
    }
}

pub(super) struct Variants {
    variants: Vec<Variant>,
    frame: u64,
}

impl Variants {
    pub(super) fn new() -> Self {
        Self { variants: Vec::with_capacity(MAX_VARIANTS), frame: 0 }
    }

    /// Notes that a palette is in use, and returns the number of its variant if that is ready. The number holds until the
    /// end of the frame.
    pub(super) fn find(&mut self, art: &Arc<Art>, changes: &ColorChanges) -> Option<usize> {
        let is_same = |variant: &Variant| variant.art.as_ptr() == Arc::as_ptr(art) && variant.changes == *changes;
        if let Some(number) = self.variants.iter().position(is_same) {
            let variant = &mut self.variants[number];
            variant.last_used = self.frame;
            return (variant.baked().len() == variant.chunks).then_some(number);
        }
        if self.variants.len() < MAX_VARIANTS {
            self.variants.push(Variant {
                art: Arc::downgrade(art),
                changes: *changes,
                pixels: Vec::new(),
                chunks: art.chunks().len(),
                first_used: self.frame,
                last_used: self.frame,
            });
        }
        None
    }

    #[inline(always)]
    pub(super) fn pixels(&self, number: usize) -> &[Chunk] {
        self.variants[number].baked()
    }

    /// Forgets the variants that are out of use, and bakes some more of one that is not ready.
    pub(super) fn end_frame(&mut self) {
        let frame = self.frame;
        self.frame += 1;
        // A palette that changes on every frame is never worth baking, and must not crowd out those that are.
        let life = |variant: &Variant| if variant.last_used == variant.first_used { 0 } else { PROTECTED_FRAMES };
        self.variants.retain(|variant| frame <= variant.last_used + life(variant) && variant.art.strong_count() > 0);

        let begun = self.variants.iter().filter(|variant| !variant.pixels.is_empty());
        let room = MAX_CHUNKS.saturating_sub(begun.map(|variant| variant.chunks).sum());
        let is_due = |variant: &&mut Variant| {
            let has_room = !variant.pixels.is_empty() || variant.chunks <= room;
            variant.last_used > variant.first_used && variant.baked().len() < variant.chunks && has_room
        };
        if let Some(variant) = self.variants.iter_mut().find(is_due)
            && let Some(art) = variant.art.upgrade()
        {
            bake_more(variant, &art);
        }
    }
}

fn bake_more(variant: &mut Variant, art: &Art) {
    const CHUNKS_PER_LINE: usize = size_of::<CacheLine>() / size_of::<Chunk>();
    let start = variant.baked().len();
    let end = variant.chunks.min(start + CHUNKS_PER_FRAME);
    variant.pixels.reserve_exact((variant.chunks - start) / CHUNKS_PER_LINE);
    variant.pixels.resize(end / CHUNKS_PER_LINE, bytemuck::Zeroable::zeroed());
    let baked: &mut [Chunk] = cast_slice_mut(&mut variant.pixels);
    for (index, chunk) in baked.iter_mut().enumerate().skip(start) {
        *chunk = recolored(art.chunks()[index], &art.color_numbers()[index], &variant.changes);
    }
}
