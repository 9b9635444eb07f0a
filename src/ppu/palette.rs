//! Palette swaps, for art that is stored in full colour.
//!
//! A game fills in a [`Palette`] with pairs of colours. `art` has given every pixel a colour number, so the renderer turns
//! those pairs into a table by number, once a frame, and recolouring a pixel then takes one look-up.

use std::sync::Arc;

use super::picture::{CHUNK, Chunk, ColorChanges, chunks_from};
use super::strip::{Rows, STRIP_ROWS};
use super::variants::Variants;
use super::{Art, Color, Line};

/// Names one of a scene's sixteen palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteSlot(u8);

impl PaletteSlot {
    pub(super) const COUNT: usize = 16;

    /// Returns the slot of palette `number`, from 0 to 15. Higher numbers wrap round.
    pub const fn new(number: u8) -> Self {
        Self(number % Self::COUNT as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A list of colours to show in place of others. It starts each frame empty, which changes nothing.
///
/// Colours are named by value, so art needs no preparation. A palette reaches opaque pixels, and of those the first 255
/// colours of a level's scenery and the first 255 of the sprites. That is enough for any retro art.
#[derive(Debug)]
pub struct Palette {
    pub(super) swaps: Vec<Swap>,
}

/// One colour to show in place of another. Both are opaque pixels.
#[derive(Debug)]
pub(super) struct Swap {
    pub from: u32,
    pub to: u32,
}

impl Palette {
    const MAX_SWAPS: usize = 512;

    pub(super) fn new() -> Self {
        Self { swaps: Vec::with_capacity(Self::MAX_SWAPS) }
    }

    pub(super) fn clear(&mut self) {
        self.swaps.clear();
    }

    /// Shows `to` wherever the art has `from`. Alpha is ignored. A palette holds 512 swaps; of two for the same colour,
    /// the later counts.
    pub fn swap(&mut self, from: Color, to: Color) -> &mut Self {
        if self.swaps.len() < Self::MAX_SWAPS {
            let from = from.with_alpha(255).pixel();
            let to = to.with_alpha(255).pixel();
            self.swaps.push(Swap { from, to });
        }
        self
    }

    /// Shows each of `colors` as the one `steps` further along, wrapping round. Raise `steps` over time to cycle them.
    pub fn cycle(&mut self, colors: &[Color], steps: u64) -> &mut Self {
        let shift = steps.checked_rem(colors.len() as u64).unwrap_or(0) as usize;
        let shifted = colors.iter().cycle().skip(shift);
        for (&from, &to) in colors.iter().zip(shifted) {
            self.swap(from, to);
        }
        self
    }
}

/// Some art as a palette shows it.
#[derive(Clone, Copy)]
pub(super) struct Colored<'a> {
    pub pixels: &'a [Chunk],
    /// What is still to be done to those pixels. It is nothing if they are the art's own and the palette changes none of
    /// them, or if they are a variant's.
    pub changes: Option<&'a ColorChanges>,
}

impl Colored<'_> {
    /// Returns `N` chunks from an index on. `numbers` are the art's colour numbers.
    #[inline(always)]
    pub(super) fn fetch<const N: usize>(&self, index: usize, numbers: &[[u8; CHUNK]]) -> [Chunk; N] {
        let mut chunks = chunks_from(self.pixels, index);
        if let Some(changes) = self.changes {
            let numbers = &numbers[index..index + N];
            for part in 0..N {
                chunks[part] = recolored(chunks[part], &numbers[part], changes);
            }
        }
        chunks
    }
}

/// What a palette does to one store of art in this frame.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Effect {
    #[default]
    Unknown,
    Nothing,
    Table,
    /// It has a table, and also the variant of this number.
    Baked(u8),
}

/// The palettes as they apply to one store of art. Each is worked out on its first use in a frame.
pub(super) struct PaletteCache {
    /// This stays empty until some palette is used, and then has a table for each slot.
    changes: Vec<ColorChanges>,
    effects: [Effect; PaletteSlot::COUNT],
}

impl PaletteCache {
    pub(super) fn new() -> Self {
        Self { changes: Vec::with_capacity(PaletteSlot::COUNT), effects: Default::default() }
    }

    /// Forgets the palettes of the previous frame.
    pub(super) fn start_frame(&mut self) {
        self.effects = Default::default();
    }

    /// Works out the palette in a slot, unless that has been done, and returns whether it changes anything.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        slot: Option<PaletteSlot>,
        palettes: &[Palette],
        art: &Arc<Art>,
        variants: &mut Variants,
    ) -> bool {
        let Some(index) = slot.map(PaletteSlot::index) else { return false };
        if self.effects[index] == Effect::Unknown {
            self.build_table(index, &palettes[index], art, variants);
        }
        self.effects[index] != Effect::Nothing
    }

    /// Does the same for each of some lines, by its own palette unless one is `chosen` for all.
    #[inline(always)]
    pub(super) fn prepare_lines(
        &mut self,
        chosen: Option<PaletteSlot>,
        lines: &[Line],
        palettes: &[Palette],
        art: &Arc<Art>,
        variants: &mut Variants,
    ) -> bool {
        let mut changes_any = false;
        for line in lines {
            changes_any |= self.prepare(chosen.or(line.palette), palettes, art, variants);
        }
        changes_any
    }

    #[cold]
    fn build_table(&mut self, index: usize, palette: &Palette, art: &Arc<Art>, variants: &mut Variants) {
        self.changes.resize(PaletteSlot::COUNT, [0; _]);
        let changes = &mut self.changes[index];
        changes.fill(0);
        for swap in &palette.swaps {
            if let Some(number) = art.color_number(swap.from) {
                changes[usize::from(number)] = swap.from ^ swap.to;
            }
        }
        self.effects[index] = if changes.iter().all(|&bits| bits == 0) {
            Effect::Nothing
        } else {
            variants.find(art, changes).map_or(Effect::Table, |number| Effect::Baked(number as u8))
        };
    }

    /// Returns the art as a palette that has been prepared shows it.
    #[inline(always)]
    pub(super) fn get<'a>(&'a self, slot: Option<PaletteSlot>, art: &'a Art, variants: &'a Variants) -> Colored<'a> {
        match slot.map(|slot| (self.effects[slot.index()], slot.index())) {
            Some((Effect::Table, index)) => Colored { pixels: art.chunks(), changes: self.changes.get(index) },
            Some((Effect::Baked(number), _)) => Colored { pixels: variants.pixels(number.into()), changes: None },
            _ => Colored { pixels: art.chunks(), changes: None },
        }
    }

    /// Does the same for some rows of a strip, given the raster table's entries for the strip.
    #[inline(always)]
    pub(super) fn get_rows<'a>(
        &'a self,
        chosen: Option<PaletteSlot>,
        (rows, lines): (Rows, &[Line]),
        art: &'a Art,
        variants: &'a Variants,
    ) -> [Colored<'a>; STRIP_ROWS] {
        let mut colored = [Colored { pixels: &[], changes: None }; _];
        for row in rows {
            colored[row] = self.get(chosen.or(lines[row].palette), art, variants);
        }
        colored
    }
}

/// Returns a chunk as a palette shows it, given the numbers of its colours.
#[inline(always)]
pub(super) fn recolored(mut chunk: Chunk, numbers: &[u8; CHUNK], changes: &ColorChanges) -> Chunk {
    for lane in 0..CHUNK {
        chunk[lane] ^= changes[usize::from(numbers[lane])];
    }
    chunk
}
