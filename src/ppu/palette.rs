//! Palette swaps, for art that is stored in full colour.
//!
//! A game fills in a [`Palette`] with pairs of colours. `art` has given every pixel a colour number, so the renderer turns
//! those pairs into a table by number, once a frame, and recolouring a pixel then takes one look-up.

use super::picture::{CHUNK, Chunk, ColorChanges};
use super::{Art, Color};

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

/// The palettes as they apply to one store of art. Each is worked out on its first use in a frame.
pub(super) struct PaletteCache {
    /// This stays empty until some palette is used, and then has a table for each slot.
    changes: Vec<ColorChanges>,
    /// For each palette, this says whether it changes anything. It is `None` until that is known.
    active: [Option<bool>; PaletteSlot::COUNT],
}

impl PaletteCache {
    pub(super) fn new() -> Self {
        Self { changes: Vec::with_capacity(PaletteSlot::COUNT), active: Default::default() }
    }

    /// Forgets the palettes of the previous frame.
    pub(super) fn start_frame(&mut self) {
        self.active = Default::default();
    }

    /// Returns what the palette in `slot` does to `art`. Returns `None` if there is no slot, or if the palette changes
    /// nothing, so that the caller can take a quicker way.
    #[inline(always)]
    pub(super) fn get(&mut self, slot: Option<PaletteSlot>, palettes: &[Palette], art: &Art) -> Option<&ColorChanges> {
        let index = slot?.index();
        let active = match self.active[index] {
            Some(active) => active,
            None => self.build_table(index, &palettes[index], art),
        };
        if active { self.changes.get(index) } else { None }
    }

    /// Fills in the table of one slot, and returns whether it changes anything.
    #[cold]
    fn build_table(&mut self, index: usize, palette: &Palette, art: &Art) -> bool {
        self.changes.resize(PaletteSlot::COUNT, [0; _]);
        let changes = &mut self.changes[index];
        changes.fill(0);
        for swap in &palette.swaps {
            if let Some(number) = art.color_number(swap.from) {
                changes[usize::from(number)] = swap.from ^ swap.to;
            }
        }
        let active = changes.iter().any(|&bits| bits != 0);
        self.active[index] = Some(active);
        active
    }
}

/// Returns chunk `index` of the art, as a palette shows it.
#[inline(always)]
pub(super) fn recolored(art: &Art, index: usize, changes: Option<&ColorChanges>) -> Chunk {
    let mut chunk = art.chunks()[index];
    if let Some(changes) = changes {
        let numbers = &art.color_numbers()[index];
        for lane in 0..CHUNK {
            chunk[lane] ^= changes[usize::from(numbers[lane])];
        }
    }
    chunk
}
