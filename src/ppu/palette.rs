use super::art::{CHUNK, Chunk};
use super::{Art, Color};

/// Which of a scene's sixteen palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteSlot(u8);

impl PaletteSlot {
    pub(super) const COUNT: usize = 16;

    /// Palette `number`, from 0 to 15. Higher numbers wrap round.
    pub const fn new(number: u8) -> Self {
        Self(number % Self::COUNT as u8)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Colours to show in place of others. It starts each frame empty, which changes nothing.
///
/// Colours are named by value, so art needs no preparation. A palette reaches opaque pixels, and of those the first 255
/// colours of a level's scenery and the first 255 of the sprites: all of any retro art.
#[derive(Debug)]
pub struct Palette {
    pub(super) swaps: Vec<(u32, u32)>,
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
            self.swaps.push((from.with_alpha(255).pixel(), to.with_alpha(255).pixel()));
        }
        self
    }

    /// Shows each of `colors` as the one `steps` further along, wrapping round. Raise `steps` over time to cycle them.
    pub fn cycle(&mut self, colors: &[Color], steps: u64) -> &mut Self {
        let shift = steps.checked_rem(colors.len() as u64).unwrap_or(0) as usize;
        for (&from, &to) in colors.iter().zip(colors.iter().cycle().skip(shift)) {
            self.swap(from, to);
        }
        self
    }
}

/// For each colour number of some art, the bits that a palette changes.
pub(super) type Changes = [u32; 256];

/// The palettes as they apply to one store of art, each worked out on its first use in a frame.
pub(super) struct Recoloring {
    changes: Vec<Changes>,
    /// For each palette, whether it changes anything; `None` until that is known.
    active: [Option<bool>; PaletteSlot::COUNT],
}

impl Recoloring {
    pub(super) fn new() -> Self {
        Self { changes: Vec::with_capacity(PaletteSlot::COUNT), active: Default::default() }
    }

    pub(super) fn start_frame(&mut self) {
        self.active = Default::default();
    }

    #[inline(always)]
    pub(super) fn get(&mut self, slot: Option<PaletteSlot>, palettes: &[Palette], art: &Art) -> Option<&Changes> {
        let index = slot?.index();
        let active = self.active[index].unwrap_or_else(|| self.resolve(index, &palettes[index], art));
        self.changes.get(index).filter(|_| active)
    }

    #[cold]
    fn resolve(&mut self, index: usize, palette: &Palette, art: &Art) -> bool {
        self.changes.resize(PaletteSlot::COUNT, [0; 256]);
        let changes = &mut self.changes[index];
        changes.fill(0);
        for &(from, to) in &palette.swaps {
            if let Some(number) = art.color_number(from) {
                changes[usize::from(number)] = from ^ to;
            }
        }
        *self.active[index].insert(changes.iter().any(|&bits| bits != 0))
    }
}

/// Chunk `index` of the art, as a palette shows it.
#[inline(always)]
pub(super) fn recolored(art: &Art, index: usize, changes: Option<&Changes>) -> Chunk {
    let mut chunk = art.chunks()[index];
    if let Some(changes) = changes {
        let numbers = &art.color_numbers()[index];
        for lane in 0..CHUNK {
            chunk[lane] ^= changes[usize::from(numbers[lane])];
        }
    }
    chunk
}
