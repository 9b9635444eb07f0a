//! The store of pictures, laid out the way the drawing loops read them.
//!
//! The importer or a game adds bitmaps and gets a [`Picture`] for each. All the pixels go into one long array of chunks.
//! Beside each pixel the store keeps the number of its colour, which lets `palette` recolour full-colour art.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::palette::Colored;
use super::picture::{CHUNK, Chunk, Coverage, Still};
use super::pixel::{CLEAR, is_opaque};
use super::{Bitmap, Color, Picture};
use crate::math::{Point, sort_by_key};
use crate::pace::TICKS_PER_SECOND;

const CHUNKS_PER_CACHE_LINE: usize = 2;
/// The colour number of a pixel that palettes do not reach.
const UNNUMBERED: u8 = 0;

/// One step of an animation.
#[derive(Clone, Debug)]
struct Frame {
    /// When it gives way to the next, measured from the start of the animation.
    ends_ms: u64,
    /// The index of the still that it shows.
    still: usize,
}

/// Pixels are stored in these, so that every picture starts at the start of a line of the processor's cache.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct CacheLine([Chunk; CHUNKS_PER_CACHE_LINE]);

/// A store of pictures without duplicates. Clones share their pixels until one of them is given more.
#[derive(Clone)]
pub(crate) struct Art {
    pixels: Arc<Vec<CacheLine>>,
    /// For each pixel, this holds the number of its colour, or [`UNNUMBERED`].
    color_numbers: Arc<Vec<[u8; CHUNK]>>,
    /// The first 255 opaque colours that were added have numbers, from 1 up.
    colors: FxHashMap<u32, u8>,
    /// The first entry stands for an empty cell.
    stills: Vec<Still>,
    animations: Vec<Vec<Frame>>,
    /// This finds a still by a hash of its pixels.
    by_content: FxHashMap<u64, Picture>,
}

impl Default for Art {
    fn default() -> Self {
        Self {
            pixels: Arc::default(),
            color_numbers: Arc::default(),
            colors: FxHashMap::default(),
            stills: vec![Still::EMPTY],
            animations: Vec::new(),
            by_content: FxHashMap::default(),
        }
    }
}

impl Art {
    /// Returns a picture of the bitmap. Adding the same pixels again gives the same picture.
    pub(crate) fn add(&mut self, bitmap: &Bitmap) -> Picture {
        // Hashing each row by itself gives the hash of the upside-down bitmap almost for free.
        let row_hashes: Vec<u64> = (0..bitmap.size().y).map(|y| xxh3_64(bytemuck::cast_slice(bitmap.row(y)))).collect();
        let upright_hash = row_hashes.iter().fold(1, add_row_hash);
        let upside_down_hash = row_hashes.iter().rfold(1, add_row_hash);
        if let Some(&known) = self.by_content.get(&upright_hash)
            && self.has_same_pixels(&self.stills[known.index()], bitmap)
        {
            return known;
        }

        // Sharing the pixels of vertical flips keeps more of a tileset in the processor's cache.
        let flipped = self.by_content.get(&upside_down_hash).map(|other| self.stills[other.index()].upside_down());
        let still = match flipped {
            Some(still) if self.has_same_pixels(&still, bitmap) => still,
            _ => self.store(bitmap),
        };
        let picture = Picture::from_still(self.stills.len());
        self.stills.push(still);
        self.by_content.insert(upright_hash, picture);
        picture
    }

    /// Gives a bitmap's colours the numbers that adding it would.
    pub(crate) fn number_colors(&mut self, bitmap: &Bitmap) {
        for run in bitmap.pixels().chunk_by(|a, b| a == b) {
            assign_color_number(&mut self.colors, run[0]);
        }
    }

    /// Compares a still with a bitmap pixel by pixel, since equal hashes do not prove that they are the same.
    fn has_same_pixels(&self, still: &Still, bitmap: &Bitmap) -> bool {
        still.size == bitmap.size() && (0..still.size.y).all(|y| self.row(still, y) == bitmap.row(y))
    }

    /// Returns one row of a still, without its padding.
    pub(super) fn row(&self, still: &Still, y: i32) -> &[u32] {
        let first_chunk = (still.start + y * still.step) as usize;
        &self.chunks()[first_chunk..].as_flattened()[..still.size.x as usize]
    }

    /// Appends the bitmap's pixels and their colour numbers to the store.
    fn store(&mut self, bitmap: &Bitmap) -> Still {
        let size = bitmap.size();
        let start = self.chunks().len();
        let row_chunks = (size.x as usize).div_ceil(CHUNK);
        self.grow(row_chunks * size.y as usize);

        let pixels: &mut [u32] = bytemuck::cast_slice_mut(Arc::make_mut(&mut self.pixels).as_mut_slice());
        let color_numbers = Arc::make_mut(&mut self.color_numbers).as_flattened_mut();
        let mut opaque_count = 0;
        let mut clear_count = 0;
        // Neighbouring pixels are often alike, so remembering the last colour saves most look-ups.
        let mut last_pixel = CLEAR;
        let mut last_number = UNNUMBERED;
        for y in 0..size.y {
            let row = bitmap.row(y);
            let first_pixel = (start + row_chunks * y as usize) * CHUNK;
            pixels[first_pixel..][..row.len()].copy_from_slice(row);
            opaque_count += row.iter().filter(|&&pixel| is_opaque(pixel)).count();
            clear_count += row.iter().filter(|&&pixel| pixel == CLEAR).count();

            let numbers = &mut color_numbers[first_pixel..];
            for (number, &pixel) in numbers.iter_mut().zip(row) {
                if pixel != last_pixel {
                    last_pixel = pixel;
                    last_number = assign_color_number(&mut self.colors, pixel);
                }
                *number = last_number;
            }
        }
        let coverage = Coverage::from_counts(bitmap.pixels().len(), opaque_count, clear_count);
        Still { start: start as i32, step: row_chunks as i32, size, coverage }
    }

    /// Appends clear pixels, enough for a picture of `chunks` chunks.
    fn grow(&mut self, chunks: usize) {
        // An odd count of cache lines keeps the same row of different tiles from competing for the same sets of the cache.
        let odd_cache_lines = chunks.div_ceil(CHUNKS_PER_CACHE_LINE) | 1;
        let cache_lines = self.pixels.len() + odd_cache_lines;
        Arc::make_mut(&mut self.pixels).resize(cache_lines, CacheLine::zeroed());
        Arc::make_mut(&mut self.color_numbers).resize(cache_lines * CHUNKS_PER_CACHE_LINE, [UNNUMBERED; CHUNK]);
    }

    /// Makes a looping animation from pictures and their durations in milliseconds. One that never changes is returned
    /// as a still. Returns `None` if no frame is a picture of this art.
    pub(crate) fn animate(&mut self, frames: &[(Picture, u32)]) -> Option<Picture> {
        let mut ends_ms = 0;
        let mut timeline = Vec::new();
        for &(picture, duration_ms) in frames {
            ends_ms += u64::from(duration_ms);
            if let Some(still) = self.still_index(picture, 0) {
                timeline.push(Frame { ends_ms, still });
            }
        }
        let first = timeline.first()?.still;
        let never_changes = timeline.iter().all(|frame| frame.still == first || frame.ends_ms == 0);
        if never_changes {
            return Some(Picture::from_still(first));
        }
        self.animations.push(timeline);
        Some(Picture::from_animation(self.animations.len() - 1))
    }

    /// Returns the index of the still that `picture` shows after `ticks`.
    #[inline(always)]
    fn still_index(&self, picture: Picture, ticks: u64) -> Option<usize> {
        let index = picture.index();
        if !picture.is_animated() {
            return (index < self.stills.len()).then_some(index);
        }
        let frames = self.animations.get(index)?;
        let elapsed_ms = ticks.wrapping_mul(1000) / u64::from(TICKS_PER_SECOND);
        let loop_ms = frames.last()?.ends_ms;
        let ms_into_loop = elapsed_ms.checked_rem(loop_ms)?;
        let current = frames.partition_point(|frame| frame.ends_ms <= ms_into_loop);
        Some(frames[current].still)
    }

    /// Returns how long an animation is. A still has no length.
    pub(crate) fn milliseconds(&self, picture: Picture) -> Option<u64> {
        let frames = self.animations.get(picture.index()).filter(|_| picture.is_animated())?;
        Some(frames.last()?.ends_ms)
    }

    /// Returns the number of the frame that `picture` shows after `ticks`.
    pub(crate) fn frame(&self, picture: Picture, ticks: u64) -> usize {
        let elapsed_ms = ticks.wrapping_mul(1000) / u64::from(TICKS_PER_SECOND);
        match self.milliseconds(picture).and_then(|loop_ms| elapsed_ms.checked_rem(loop_ms)) {
            Some(ms) => self.animations[picture.index()].partition_point(|frame| frame.ends_ms <= ms),
            None => 0,
        }
    }

    /// Returns what `picture` shows after `ticks`, or `None` for a picture of some other art.
    #[inline(always)]
    pub(super) fn still(&self, picture: Picture, ticks: u64) -> Option<&Still> {
        self.stills.get(self.still_index(picture, ticks)?)
    }

    /// Does the job of [`still`](Self::still) for a cell of a tile map, with no branch on whether the cell is empty.
    #[inline(always)]
    pub(super) fn cell(&self, picture: Option<Picture>, ticks: u64) -> &Still {
        // An empty cell is stored as zero, which is the index of the empty still. An animation's top bit puts it out of
        // range, so the bounds check is the only test that a cell needs.
        let bits = picture.map_or(0, Picture::bits);
        match self.stills.get(bits as usize) {
            Some(still) => still,
            None => self.animated_cell(picture, ticks),
        }
    }

    /// Handles the rarer case of [`cell`](Self::cell). It is never inlined, so that the loops over cells stay small.
    #[inline(never)]
    fn animated_cell(&self, picture: Option<Picture>, ticks: u64) -> &Still {
        picture.and_then(|picture| self.still(picture, ticks)).unwrap_or(&Still::EMPTY)
    }

    /// Returns the size of a picture, or of an animation's first frame. A picture of some other art has size zero.
    pub(crate) fn size(&self, picture: Picture) -> Point {
        self.still(picture, 0).map_or(Point::ZERO, |still| still.size)
    }

    /// Returns a copy of what `picture` shows after `ticks`.
    pub(crate) fn bitmap(&self, picture: Picture, ticks: u64) -> Bitmap {
        let still = self.still(picture, ticks).unwrap_or(&Still::EMPTY);
        Bitmap::from_pixel_fn(still.size, |at| self.row(still, at.y)[at.x as usize])
    }

    /// Returns the colours that have numbers, in the order of those numbers.
    pub(super) fn colors(&self) -> Vec<Color> {
        let mut colors: Vec<_> = self.colors.iter().collect();
        sort_by_key(&mut colors, |&(_, number)| number);
        colors.into_iter().map(|(&pixel, _)| Color::from_pixel(pixel)).collect()
    }

    /// Whether the picture is a still with nothing in it.
    pub(crate) fn is_blank(&self, picture: Picture) -> bool {
        !picture.is_animated() && self.still(picture, 0).is_none_or(|still| still.coverage == Coverage::Blank)
    }

    /// Returns the pixels of every picture. A [`Still`] says where to look in them.
    #[inline(always)]
    pub(super) fn chunks(&self) -> &[Chunk] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Returns the colour number of every pixel, laid out like [`chunks`](Self::chunks).
    #[inline(always)]
    pub(super) fn color_numbers(&self) -> &[[u8; CHUNK]] {
        &self.color_numbers
    }

    /// Fills a `line` of whole chunks with the pixels at some indices, as a palette shows them. An index that is out of
    /// range gives a clear pixel.
    #[inline(always)]
    pub(super) fn gather(&self, indices: &[u32], colored: Colored, line: &mut [u32]) {
        let pixels = colored.pixels.as_flattened();
        let fetch = |index: u32| pixels.get(index as usize).copied().unwrap_or(CLEAR);
        // Taking a chunk at a time has the compiler unroll the loop.
        for (chunk, indices) in line.as_chunks_mut::<CHUNK>().0.iter_mut().zip(indices.as_chunks::<CHUNK>().0) {
            for lane in 0..CHUNK {
                chunk[lane] = fetch(indices[lane]);
            }
        }
        if let Some(changes) = colored.changes {
            let numbers = self.color_numbers.as_flattened();
            for (pixel, &index) in line.iter_mut().zip(indices) {
                *pixel ^= changes[usize::from(numbers.get(index as usize).copied().unwrap_or(UNNUMBERED))];
            }
        }
    }

    /// Returns the number of a colour, if it has one.
    pub(super) fn color_number(&self, pixel: u32) -> Option<u8> {
        self.colors.get(&pixel).copied()
    }

    /// Returns roughly how much memory the pictures take.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) + size_of_val(&self.color_numbers[..]) + size_of_val(&self.stills[..])
    }

    /// Gives back the room that was kept for growing.
    pub(crate) fn shrink_to_fit(&mut self) {
        if let Some(pixels) = Arc::get_mut(&mut self.pixels) {
            pixels.shrink_to_fit();
        }
        if let Some(color_numbers) = Arc::get_mut(&mut self.color_numbers) {
            color_numbers.shrink_to_fit();
        }
    }
}

/// Mixes the hash of one more row into the hash of a picture, in such a way that the order of the rows matters.
fn add_row_hash(hash: u64, row_hash: &u64) -> u64 {
    // This is 2^64 divided by the golden ratio, the usual multiplier for scattering bits.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    (hash.rotate_left(23) ^ row_hash).wrapping_mul(MULTIPLIER)
}

/// Returns the number of a pixel's colour. A new opaque colour is given the next number, as long as there is one left.
fn assign_color_number(colors: &mut FxHashMap<u32, u8>, pixel: u32) -> u8 {
    if !is_opaque(pixel) {
        return UNNUMBERED;
    }
    match u8::try_from(colors.len() + 1) {
        Ok(next) => *colors.entry(pixel).or_insert(next),
        Err(_) => colors.get(&pixel).copied().unwrap_or(UNNUMBERED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ppu::Flip;

    fn ramp(blue: u8) -> Bitmap {
        Bitmap::from_fn(5, 3, |x, y| Color::rgba(x as u8, y as u8, blue, 255))
    }

    #[test]
    fn copies_and_vertical_flips_take_no_more_pixels() {
        let mut art = Art::default();
        let first = art.add(&ramp(0));
        let chunks = art.chunks().len();
        assert_eq!(art.add(&ramp(0)), first);
        assert_ne!(art.add(&ramp(0).flipped(Flip { y: true, ..Flip::default() })), first);
        assert_eq!(art.chunks().len(), chunks);
    }

    #[test]
    fn frames_change_on_the_first_tick_at_or_after_their_time() {
        let mut art = Art::default();
        let a = art.add(&ramp(1));
        let b = art.add(&ramp(2));
        let animation = art.animate(&[(a, 100), (b, 50)]).unwrap();
        let shown: Vec<_> = (0..10).map(|tick| art.still_index(animation, tick).unwrap()).collect();
        assert_eq!(shown, [a, a, a, a, a, a, b, b, b, a].map(Picture::index));
        assert_eq!(art.animate(&[(b, 0), (a, 0)]), Some(b));
    }
}
