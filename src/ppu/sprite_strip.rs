//! Draws the sprites of a strip, once `evaluate` has decided which lines each of them gets.
//!
//! The rule is that of the NES: at each pixel the first opaque sprite in the table wins, and only then is its priority
//! tested against the layers. Painting from the back gives just that, unless a sprite lies behind a layer that a later
//! sprite is in front of. So in a frame whose sprites have several priorities, we first work out which owns each pixel.
//!
//! Most sprites are plain, which means that they have no translucency, mirroring, palette or transform. Those have loops of
//! their own, so that they do not pay for features that they do not use.

use super::band::{Band, PlacedSprite};
use super::beam::Easel;
use super::chunk::{mask, modulate, over};
use super::evaluate::Evaluation;
use super::palette::{Colored, PaletteCache};
use super::picture::{CHUNK, Chunk, chunks_from};
use super::pixel::{WHITE, add, is_opaque, scale};
use super::sprite_batch::{Batch, Route};
use super::strip::{GUARD, Rows, STRIP_ROWS, Strip, chunks_at};
use super::transform::Transform;
use super::variants::Variants;
use super::{Art, DisplayList, PaletteSlot};

/// The owner of a pixel where no sprite is opaque. It is greater than every index into the sprite table.
const NO_OWNER: u32 = 1 << u16::BITS;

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

/// The sprites of one strip.
#[derive(Clone, Copy)]
struct Cast<'a> {
    list: &'a DisplayList,
    band: &'a Band,
    transforms: &'a [Transform],
    /// The line of the screen that row 0 stands for.
    top: usize,
    shown: Rows,
    /// The distance from one row of the strip to the next.
    stride: usize,
}

/// What is done to the sprites' pixels on their way to the strip.
struct Brush<'a> {
    palettes: &'a PaletteCache,
    variants: &'a Variants,
    /// The owner of each pixel of the strip, in a frame that needs them.
    owners: Option<&'a [u32]>,
}

impl Brush<'_> {
    /// Clears those of a sprite's pixels that an earlier sprite owns, given where in the strip they go.
    #[inline(always)]
    fn unless_owned(&self, mut pixels: Chunk, position: u32, sprite_index: u16) -> Chunk {
        if let Some(owners) = self.owners {
            let owners = &owners[position as usize..position as usize + CHUNK];
            for lane in 0..CHUNK {
                pixels[lane] &= all_ones_if(owners[lane].cast_signed() >= i32::from(sprite_index));
            }
        }
        pixels
    }
}

impl<'a> Cast<'a> {
    #[inline(always)]
    fn new(list: &'a DisplayList, evaluation: &'a Evaluation, easel: &Easel, shown: Rows) -> Self {
        let band = &evaluation.bands[easel.top / STRIP_ROWS];
        Self { list, band, transforms: &evaluation.transforms, top: easel.top, shown, stride: easel.strip.stride }
    }

    /// Returns the rows in which a sprite is plain and whole, and then its other rows.
    #[inline(always)]
    fn rows_of(&self, sprite: &PlacedSprite) -> (Rows, Rows) {
        let rows = sprite.rows.0 & self.shown.0;
        let mut plain = if sprite.is_plain { rows } else { 0 };
        if plain & self.band.cut.0 != 0 {
            plain = Rows(plain).such_that(|row| self.band.end_of(sprite, row).is_none()).0;
        }
        (Rows(plain), Rows(rows ^ plain))
    }

    /// Mixes `N` chunks of a plain sprite, from chunk number `part` on, into some rows of a strip's pixels.
    #[inline(always)]
    fn mix_chunks<const N: usize>(
        &self,
        sprite: PlacedSprite,
        part: usize,
        rows: Rows,
        pixels: &mut [u32],
        how: impl Mixer,
    ) {
        let target = usize::from(sprite.target) + part * CHUNK;
        let (top, stride) = (self.top, self.stride);
        for row in rows {
            let source = how.fetch::<N>(row, sprite.source(top + row) + part);
            let position = (row * stride + target) as u32;
            let under = chunks_at::<N>(pixels, position);
            for part in 0..N {
                under[part] = how.mix(under[part], source[part], position + (part * CHUNK) as u32);
            }
        }
    }

    /// Mixes some rows of a plain sprite into a strip's pixels, two chunks at a time as far as that goes.
    #[inline(always)]
    fn mix_plain(&self, sprite: PlacedSprite, rows: Rows, pixels: &mut [u32], how: impl Mixer) {
        let chunks = usize::from(sprite.chunks);
        for pair in 0..chunks / 2 {
            self.mix_chunks::<2>(sprite, 2 * pair, rows, pixels, how);
        }
        if chunks % 2 == 1 {
            self.mix_chunks::<1>(sprite, chunks - 1, rows, pixels, how);
        }
    }
}

/// One of the things that are done with a plain sprite's pixels.
trait Mixer: Copy {
    /// Returns `N` chunks from an index of the art on, for a row of the strip.
    fn fetch<const N: usize>(self, row: usize, index: usize) -> [Chunk; N];

    /// Returns what is to take the place of the chunk `under`, which lies at a position in the strip.
    fn mix(self, under: Chunk, source: Chunk, position: u32) -> Chunk;
}

/// Makes a sprite the owner of the pixels where it is opaque.
#[derive(Clone, Copy)]
struct Claim<'a> {
    art: &'a [Chunk],
    sprite_index: u16,
}

impl Mixer for Claim<'_> {
    #[inline(always)]
    fn fetch<const N: usize>(self, _: usize, index: usize) -> [Chunk; N] {
        chunks_from(self.art, index)
    }

    #[inline(always)]
    fn mix(self, mut owners: Chunk, source: Chunk, _: u32) -> Chunk {
        for lane in 0..CHUNK {
            // Where the sprite is opaque, the old owner is made huge so that the claim wins, and elsewhere the claim is huge.
            // Choosing with an `if` would compile to a masked store.
            let opaque = all_ones_if(is_opaque(source[lane]));
            let claim = u32::from(self.sprite_index) | (!opaque & NO_OWNER);
            owners[lane] = (owners[lane] | (opaque & NO_OWNER)).min(claim);
        }
        owners
    }
}

/// Draws a sprite with the lines' palettes, where no other owns its pixels.
#[derive(Clone, Copy)]
struct Brushed<'a> {
    brush: &'a Brush<'a>,
    rows: &'a [Colored<'a>; STRIP_ROWS],
    numbers: &'a [[u8; CHUNK]],
    sprite_index: u16,
}

impl Mixer for Brushed<'_> {
    #[inline(always)]
    fn fetch<const N: usize>(self, row: usize, index: usize) -> [Chunk; N] {
        self.rows[row % STRIP_ROWS].fetch(index, self.numbers)
    }

    #[inline(always)]
    fn mix(self, under: Chunk, source: Chunk, position: u32) -> Chunk {
        mask(under, self.brush.unless_owned(source, position, self.sprite_index))
    }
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

/// Returns a mask that keeps a pixel if `condition` holds and clears it otherwise, which spares a branch.
#[inline(always)]
fn all_ones_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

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
struct SpriteLine<'a> {
    source: LineSource<'a>,
    /// The position in the strip where its row starts.
    row_start: usize,
    /// The position in that row where the leftmost chunk goes.
    target: usize,
    chunks: usize,
    /// The position where it ends, if that is before its last chunk does.
    end: Option<u32>,
}

impl<'a> SpriteLine<'a> {
    #[inline(always)]
    fn new(cast: &Cast<'a>, sprite: &PlacedSprite, row: usize) -> Self {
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
    fn chunk(&self, art: &Art, part: usize, colored: Colored) -> (u32, Chunk) {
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
