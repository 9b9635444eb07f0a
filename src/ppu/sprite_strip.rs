//! Draws the sprites of a strip, once `evaluate` has decided which lines each of them gets.
//!
//! The rule is that of the NES: at each pixel the first opaque sprite in the table wins, and only then is its priority
//! tested against the layers. Painting from the back gives just that, unless a sprite lies behind a layer that a later
//! sprite is in front of. So in a frame whose sprites have several priorities, we first work out which owns each pixel.
//!
//! Most sprites are plain, which means that they have no translucency, mirroring, palette or transform. Those have loops of
//! their own, so that they do not pay for features that they do not use.

use super::band::PlacedSprite;
use super::beam::Easel;
use super::cast::{Brush, Brushed, Cast, Claim, Mixer, NO_OWNER};
use super::chunk::{modulate, over};
use super::evaluate::Evaluation;
use super::palette::{Colored, PaletteCache};
use super::picture::CHUNK;
use super::pixel::{WHITE, add, scale};
use super::sprite_batch::{Batch, Route};
use super::sprite_line::SpriteLine;
use super::strip::{Rows, STRIP_ROWS, Strip, chunks_at};
use super::variants::Variants;
use super::{DisplayList, PaletteSlot};

/// What the renderer keeps about the sprites from strip to strip.
pub(super) struct SpriteRenderer {
    /// For each pixel, this holds the table index of the first sprite that is opaque there.
    owners: Strip,
    /// Whether the frame's sprites have more than one priority, so that `owners` is needed.
    is_contested: bool,
    /// The rows of the strip that show sprites, and those of them that have a window for them.
    shown: Rows,
    windowed: Rows,
    /// Whether the palette of any line of the strip changes the sprites.
    has_palettes: bool,
    palettes: PaletteCache,
    batch: Box<Batch>,
}

impl SpriteRenderer {
    pub(super) fn new(screen_width: usize) -> Self {
        Self {
            owners: Strip::new(screen_width),
            is_contested: false,
            shown: Rows::default(),
            windowed: Rows::default(),
            has_palettes: false,
            palettes: PaletteCache::new(),
            batch: Batch::new(),
        }
    }

    pub(super) fn start_frame(&mut self, list: &DisplayList, evaluation: &Evaluation, variants: &mut Variants) {
        self.is_contested = evaluation.priorities_used.iter().filter(|&&used| used).count() > 1;
        self.palettes.start_frame();
        for slot in (0..PaletteSlot::COUNT).filter(|&slot| evaluation.palettes_used[slot]) {
            self.palettes.prepare(Some(PaletteSlot::new(slot as u8)), &list.palettes, &list.art, variants);
        }
    }

    /// Gets ready for the easel's lines. Call it once, before the first [`draw`](Self::draw) on them. They are
    /// restricted if any of them hides the sprites or has a window for them.
    #[inline(always)]
    pub(super) fn start_strip(
        &mut self,
        list: &DisplayList,
        evaluation: &Evaluation,
        easel: &mut Easel,
        is_restricted: bool,
    ) {
        let settings = easel.settings(list);
        self.shown = Rows::of(easel.lines.clone());
        self.windowed = Rows::default();
        if is_restricted {
            self.shown = self.shown.such_that(|row| !settings[row].hide_sprites);
            self.windowed = self.shown.such_that(|row| !settings[row].sprite_window.is_all());
        }
        self.has_palettes = easel.has_palettes
            && self.palettes.prepare_lines(None, settings, &list.palettes, &list.art, &mut easel.variants);
        if self.is_contested {
            find_owners(Cast::new(list, evaluation, easel, self.shown), &mut self.owners);
        }
    }

    /// Draws the sprites whose priority is `depth`.
    #[inline(always)]
    pub(super) fn draw(&mut self, list: &DisplayList, evaluation: &Evaluation, depth: usize, easel: &mut Easel) {
        let cast = Cast::new(list, evaluation, easel, self.shown);
        easel.spare.copy_from(&mut easel.strip, self.windowed);
        if self.is_contested || self.has_palettes {
            let rows = self.palettes.get_rows(None, (self.shown, easel.settings(list)), &list.art, &easel.variants);
            let owners = self.is_contested.then(|| &*self.owners.pixels());
            let brush = Brush { palettes: &self.palettes, variants: &easel.variants, owners };
            draw_general(&brush, cast, depth, &rows, easel.strip.pixels());
        } else {
            let brush = Brush { palettes: &self.palettes, variants: &easel.variants, owners: None };
            draw_simply(&brush, cast, &mut self.batch, easel.strip.pixels());
        }
        for row in self.windowed {
            list.lines[easel.top + row].sprite_window.undo_outside(easel.strip.visible(row), easel.spare.visible(row));
        }
    }
}

vectorized! {
    #[inline(never)]
    fn find_owners(cast: Cast, owners: &mut Strip) {
        // A plain sprite asks only about pixels that it has claimed itself, so what earlier strips have left does no harm.
        if !cast.band.back_to_front().fold(true, |all_plain, sprite| all_plain & sprite.is_plain) {
            for row in cast.shown {
                owners.visible_chunks(row).fill([NO_OWNER; CHUNK]);
            }
        }
        let owners = owners.pixels();
        for sprite in cast.band.back_to_front() {
            let claim = Claim { art: cast.list.art.chunks(), sprite_index: sprite.index };
            let (plain, others) = cast.rows_of(sprite);
            cast.mix_plain(*sprite, plain, owners, claim);
            if others.0 == 0 || cast.list.sprites[usize::from(sprite.index)].is_see_through() {
                continue;
            }
            for row in others {
                let line = SpriteLine::new(&cast, sprite, row);
                for part in 0..line.chunks {
                    let (position, pixels) = line.chunk(&cast.list.art, part, Colored { pixels: claim.art, changes: None });
                    let owners = &mut chunks_at::<1>(owners, position)[0];
                    *owners = claim.mix(*owners, pixels, position);
                }
            }
        }
    }
}

vectorized! {
    /// Draws all sprites, where they have one priority and no line has a palette.
    #[inline(never)]
    fn draw_simply(brush: &Brush, cast: Cast, batch: &mut Batch, pixels: &mut [u32]) {
        let route = &mut Route { art: cast.list.art.chunks(), pixels, top: cast.top, stride: cast.stride };
        for sprite in cast.band.back_to_front() {
            let (plain, others) = cast.rows_of(sprite);
            if plain.0 != 0 {
                batch.add(sprite, plain, route);
            }
            if others.0 != 0 {
                batch.draw(route);
                draw_any(brush, &cast, sprite, others, route.pixels);
            }
        }
        batch.draw(route);
    }
}

vectorized! {
    /// Draws the sprites whose priority is `depth`. `rows` has their art as each row shows it.
    #[inline(never)]
    fn draw_general(brush: &Brush, cast: Cast, depth: usize, rows: &[Colored; STRIP_ROWS], pixels: &mut [u32]) {
        let numbers = cast.list.art.color_numbers();
        for sprite in cast.band.back_to_front() {
            if priority(cast.list, sprite) != depth {
                continue;
            }
            let (plain, others) = cast.rows_of(sprite);
            cast.mix_plain(*sprite, plain, pixels, Brushed { brush, rows, numbers, sprite_index: sprite.index });
            if others.0 != 0 {
                draw_any(brush, &cast, sprite, others, pixels);
            }
        }
    }
}

vectorized! {
    /// Draws some rows of a sprite of any kind. It is never inlined, so that the loops that call it stay small.
    #[inline(never)]
    fn draw_any(brush: &Brush, cast: &Cast, sprite: &PlacedSprite, rows: Rows, pixels: &mut [u32]) {
        let list = cast.list;
        let entry = &list.sprites[usize::from(sprite.index)];
        for row in rows {
            let palette = entry.palette.or(list.lines[cast.top + row].palette);
            let colored = brush.palettes.get(palette, &list.art, brush.variants);
            let line = SpriteLine::new(cast, sprite, row);
            for part in 0..line.chunks {
                let (position, source) = line.chunk(&list.art, part, colored);
                let mut source = brush.unless_owned(source, position, sprite.index);
                if entry.opacity < 255 {
                    source = modulate(source, scale(WHITE, entry.opacity.into()));
                }
                let under = &mut chunks_at::<1>(pixels, position)[0];
                if entry.additive {
                    for lane in 0..CHUNK {
                        under[lane] = add(under[lane], source[lane]);
                    }
                } else {
                    *under = over(*under, source);
                }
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
