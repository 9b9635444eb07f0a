//! Pictures, stored the way the line loops read them.

use std::num::NonZeroU32;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Bitmap;
use crate::math::Point;

/// Pixels in one vector. Rows are padded to whole chunks with clear pixels, so no loop has a tail.
pub(super) const CHUNK: usize = 8;
pub(super) type Chunk = [u32; CHUNK];

/// A still or animated picture in a [`Rom`](crate::Rom), to show as a sprite or in a tile map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Picture(NonZeroU32);

impl Picture {
    const ANIMATED: u32 = 1 << 31;

    fn new(flag: u32, index: usize) -> Self {
        Self(NonZeroU32::new(index as u32 | flag).unwrap_or(NonZeroU32::MAX))
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0.get() & !Self::ANIMATED) as usize
    }
}

/// The cheapest way that draws a picture correctly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    Opaque,
    /// Each pixel is opaque or clear.
    Masked,
    Translucent,
    /// Every pixel is clear.
    Blank,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Still {
    /// The first chunk of the top row.
    pub start: i32,
    /// Chunks from one row to the next. Negative where the pixels are those of another picture, upside down.
    pub step: i32,
    pub size: Point,
    pub coverage: Coverage,
}

#[derive(Clone, Debug)]
struct Frame {
    ends_ms: u64,
    still: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([Chunk; 2]);

/// A store of pictures without duplicates.
#[derive(Clone)]
pub(crate) struct Art {
    pixels: Vec<CacheLine>,
    /// For each pixel, the number of its colour; 0 where palettes do not reach it.
    color_numbers: Vec<[u8; CHUNK]>,
    /// The first 255 opaque colours.
    colors: FxHashMap<u32, u8>,
    /// The first stands for an empty cell.
    stills: Vec<Still>,
    animations: Vec<Vec<Frame>>,
    by_content: FxHashMap<u64, Picture>,
}

impl Default for Art {
    fn default() -> Self {
        Self {
            pixels: Vec::new(),
            color_numbers: Vec::new(),
            colors: FxHashMap::default(),
            stills: vec![Still::NOTHING],
            animations: Vec::new(),
            by_content: FxHashMap::default(),
        }
    }
}

impl Art {
    pub(crate) fn add(&mut self, bitmap: &Bitmap) -> Picture {
        let size = bitmap.size();
        let rows: Vec<u64> = (0..size.y).map(|y| xxh3_64(bytemuck::cast_slice(bitmap.row(y)))).collect();
        let fold = |hash: u64, row: &u64| (hash.rotate_left(23) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (upright, upside_down) = (rows.iter().fold(1, fold), rows.iter().rfold(1, fold));
        if let Some(&known) = self.by_content.get(&upright)
            && self.shows(&self.stills[known.index()], bitmap)
        {
            return known;
        }
        // Sharing the pixels of vertical flips keeps more of a tileset in the processor's cache.
        let shared = self.by_content.get(&upside_down).map(|other| self.stills[other.index()].upside_down());
        let still = shared.filter(|still| self.shows(still, bitmap)).unwrap_or_else(|| self.store(bitmap));
        let picture = Picture::new(0, self.stills.len());
        self.stills.push(still);
        self.by_content.insert(upright, picture);
        picture
    }

    fn shows(&self, still: &Still, bitmap: &Bitmap) -> bool {
        let row =
            |y: i32| &self.chunks()[(still.start + y * still.step) as usize..].as_flattened()[..still.size.x as usize];
        still.size == bitmap.size() && (0..still.size.y).all(|y| row(y) == bitmap.row(y))
    }

    fn store(&mut self, bitmap: &Bitmap) -> Still {
        let size = bitmap.size();
        let (start, step) = (self.chunks().len(), (size.x as usize).div_ceil(CHUNK));
        // An odd count of cache lines keeps the same row of different tiles from competing for the same sets of the cache.
        self.pixels.resize(start / 2 + ((step * size.y as usize).div_ceil(2) | 1), CacheLine::zeroed());
        self.color_numbers.resize(self.pixels.len() * 2, [0; CHUNK]);
        let (mut opaque, mut clear) = (0, 0);
        let mut previous = (0, 0);
        for y in 0..size.y {
            let (row, at) = (bitmap.row(y), (start + step * y as usize) * CHUNK);
            bytemuck::cast_slice_mut(&mut self.pixels)[at..][..row.len()].copy_from_slice(row);
            opaque += row.iter().filter(|&&pixel| pixel >> 24 == 255).count();
            clear += row.iter().filter(|&&pixel| pixel == 0).count();
            for (number, &pixel) in self.color_numbers.as_flattened_mut()[at..].iter_mut().zip(row) {
                if pixel != previous.0 {
                    previous = (pixel, number_color(&mut self.colors, pixel));
                }
                *number = previous.1;
            }
        }
        let coverage = match bitmap.pixels().len() - opaque {
            _ if clear == bitmap.pixels().len() => Coverage::Blank,
            0 => Coverage::Opaque,
            others if others == clear => Coverage::Masked,
            _ => Coverage::Translucent,
        };
        Still { start: start as i32, step: step as i32, size, coverage }
    }

    /// A looping animation of pictures and their durations in milliseconds. `None` if no frame is a picture of this art.
    pub(crate) fn animate(&mut self, frames: &[(Picture, u32)]) -> Option<Picture> {
        let mut ends_ms = 0;
        let mut timeline = Vec::new();
        for &(picture, ms) in frames {
            ends_ms += u64::from(ms);
            timeline.extend(self.still_index(picture, 0).map(|still| Frame { ends_ms, still }));
        }
        let first = timeline.first()?.still;
        if timeline.iter().all(|frame| frame.still == first || frame.ends_ms == 0) {
            return Some(Picture::new(0, first));
        }
        self.animations.push(timeline);
        Some(Picture::new(Picture::ANIMATED, self.animations.len() - 1))
    }

    #[inline(always)]
    fn still_index(&self, picture: Picture, ticks: u64) -> Option<usize> {
        if picture.0.get() & Picture::ANIMATED == 0 {
            return Some(picture.index()).filter(|&index| index < self.stills.len());
        }
        let frames = self.animations.get(picture.index())?;
        let ms = (ticks.wrapping_mul(1000) / 60).checked_rem(frames.last()?.ends_ms)?;
        Some(frames[frames.partition_point(|frame| frame.ends_ms <= ms)].still)
    }

    /// What `picture` shows after `ticks`. `None` for a picture of some other art.
    #[inline(always)]
    pub(super) fn still(&self, picture: Picture, ticks: u64) -> Option<&Still> {
        self.stills.get(self.still_index(picture, ticks)?)
    }

    /// [`still`](Self::still) for a cell of a tile map, with no branch on whether the cell is empty.
    #[inline(always)]
    pub(super) fn cell(&self, picture: Option<Picture>, ticks: u64) -> &Still {
        let number = picture.map_or(0, |picture| picture.0.get());
        self.stills.get(number as usize).unwrap_or_else(|| self.animated_cell(picture, ticks))
    }

    #[inline(never)]
    fn animated_cell(&self, picture: Option<Picture>, ticks: u64) -> &Still {
        picture.and_then(|picture| self.still(picture, ticks)).unwrap_or(&Still::NOTHING)
    }

    pub(crate) fn size(&self, picture: Picture) -> Point {
        self.still(picture, 0).map_or(Point::ZERO, |still| still.size)
    }

    /// What `picture` shows after `ticks`.
    pub(crate) fn bitmap(&self, picture: Picture, ticks: u64) -> Bitmap {
        let still = self.still(picture, ticks).unwrap_or(&Still::NOTHING);
        Bitmap::from_pixel_fn(still.size, |at| {
            self.chunks()[(still.start + at.y * still.step) as usize..].as_flattened()[at.x as usize]
        })
    }

    /// Those that have numbers, in the order of them.
    pub(super) fn colors(&self) -> Vec<super::Color> {
        let mut colors: Vec<_> = self.colors.iter().collect();
        colors.sort_unstable_by_key(|&(_, number)| number);
        colors.into_iter().map(|(&pixel, _)| super::Color::from_pixel(pixel)).collect()
    }

    /// Whether the picture is a still with nothing in it.
    pub(crate) fn is_blank(&self, picture: Picture) -> bool {
        picture.0.get() & Picture::ANIMATED == 0
            && self.still(picture, 0).is_none_or(|still| still.coverage == Coverage::Blank)
    }

    #[inline(always)]
    pub(super) fn chunks(&self) -> &[Chunk] {
        bytemuck::cast_slice(&self.pixels)
    }

    #[inline(always)]
    pub(super) fn color_numbers(&self) -> &[[u8; CHUNK]] {
        &self.color_numbers
    }

    pub(super) fn color_number(&self, pixel: u32) -> Option<u8> {
        self.colors.get(&pixel).copied()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..]) + size_of_val(&self.color_numbers[..]) + size_of_val(&self.stills[..])
    }

    /// Gives back the room that was kept for growing.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.pixels.shrink_to_fit();
        self.color_numbers.shrink_to_fit();
    }
}

fn number_color(colors: &mut FxHashMap<u32, u8>, pixel: u32) -> u8 {
    match u8::try_from(colors.len() + 1) {
        _ if pixel >> 24 != 255 => 0,
        Ok(next) => *colors.entry(pixel).or_insert(next),
        Err(_) => colors.get(&pixel).copied().unwrap_or(0),
    }
}

impl Still {
    const NOTHING: Self = Self { start: 0, step: 0, size: Point::ZERO, coverage: Coverage::Blank };

    #[inline(always)]
    pub(super) fn upside_down(self) -> Self {
        Self { start: self.start + (self.size.y - 1) * self.step, step: -self.step, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ppu::{Color, Flip};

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
        let (a, b) = (art.add(&ramp(1)), art.add(&ramp(2)));
        let animation = art.animate(&[(a, 100), (b, 50)]).unwrap();
        let shown: Vec<_> = (0..10).map(|tick| art.still_index(animation, tick).unwrap()).collect();
        assert_eq!(shown, [a, a, a, a, a, a, b, b, b, a].map(Picture::index));
        assert_eq!(art.animate(&[(b, 0), (a, 0)]), Some(b));
    }
}
