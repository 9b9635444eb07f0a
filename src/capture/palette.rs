//! Turns a picture's colours into a palette and an index for each pixel, as a GIF needs.
//!
//! Pixel art nearly always has few enough colours to keep them exactly. Otherwise they are quantised in the manner of
//! median cut: the colour cube is cut into boxes, and all the colours in a box become their mean.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// Of the 256 indices, a quantised picture leaves one free for the pixels that have not changed.
const MAX_BOXES: usize = 255;
/// The histogram tells colours apart by this many of the top bits of each channel.
const BIN_BITS: u32 = 5;
const BINS: usize = 1 << (3 * BIN_BITS);

pub(super) struct Indexed {
    pub palette: Vec<[u8; 3]>,
    pub indices: Vec<u8>,
}

impl Indexed {
    pub(super) fn new(colors: &[u32]) -> Self {
        exact(colors).unwrap_or_else(|| quantised(colors))
    }
}

fn channels(color: u32) -> [u8; 3] {
    let [r, g, b, _] = color.to_le_bytes();
    [r, g, b]
}

/// Gives each colour an index of its own, unless there are more than 256.
fn exact(colors: &[u32]) -> Option<Indexed> {
    let mut palette = Vec::new();
    let mut indices = Vec::with_capacity(colors.len());
    let mut index_of = FxHashMap::default();
    // A run of one colour needs only one look-up.
    for run in colors.chunk_by(|a, b| a == b) {
        let color = run[0];
        let index = *index_of.entry(color).or_insert_with(|| {
            palette.push(channels(color));
            palette.len() - 1
        });
        let index = u8::try_from(index).ok()?;
        indices.resize(indices.len() + run.len(), index);
    }
    Some(Indexed { palette, indices })
}

/// It works on a histogram, so its cost hardly depends on the picture.
fn quantised(colors: &[u32]) -> Indexed {
    let mut bins = histogram(colors);
    let boxes = cut_into_boxes(&mut bins);

    let mut palette = Vec::new();
    let mut index_of_bin = vec![0; BINS];
    for (index, color_box) in boxes.into_iter().enumerate() {
        let inside = &bins[color_box.bins];
        for bin in inside {
            index_of_bin[bin.key] = index as u8;
        }
        palette.push(mean_color(inside));
    }
    let indices = colors.iter().map(|&color| index_of_bin[bin_key(color)]).collect();
    Indexed { palette, indices }
}

/// The pixels whose colours have the same [`bin_key`].
#[derive(Clone, Copy, Default)]
struct Bin {
    key: usize,
    pixels: u64,
    /// The total of each channel over those pixels.
    sums: [u64; 3],
}

impl Bin {
    fn mean(&self, channel: usize) -> u64 {
        self.sums[channel] / self.pixels
    }
}

fn bin_key(color: u32) -> usize {
    let [r, g, b] = channels(color).map(|channel| usize::from(channel >> (u8::BITS - BIN_BITS)));
    (r << (2 * BIN_BITS)) | (g << BIN_BITS) | b
}

/// Returns the bins that have any pixels in them.
fn histogram(colors: &[u32]) -> Vec<Bin> {
    let mut bins = vec![Bin::default(); BINS];
    for &color in colors {
        let key = bin_key(color);
        let bin = &mut bins[key];
        bin.key = key;
        bin.pixels += 1;
        for (sum, channel) in bin.sums.iter_mut().zip(channels(color)) {
            *sum += u64::from(channel);
        }
    }
    bins.retain(|bin| bin.pixels > 0);
    bins
}

fn count_pixels(bins: &[Bin]) -> u64 {
    bins.iter().map(|bin| bin.pixels).sum()
}

fn mean_color(bins: &[Bin]) -> [u8; 3] {
    let pixels = count_pixels(bins);
    std::array::from_fn(|channel| {
        let sum: u64 = bins.iter().map(|bin| bin.sums[channel]).sum();
        (sum / pixels) as u8
    })
}

/// A way to cut a box in two. The greater is the better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    /// It grows with how far the colours are spread along the channel, and less so with how many pixels have them.
    gain: u64,
    channel: usize,
}

/// A box in the colour cube. The bins are kept in such an order that each box is a range of them.
struct ColorBox {
    bins: Range<usize>,
    best_cut: Cut,
}

impl ColorBox {
    fn new(all_bins: &[Bin], range: Range<usize>) -> Self {
        let bins = &all_bins[range.clone()];
        let weight = count_pixels(bins).isqrt();
        let mut best_cut = Cut::default();
        for channel in 0..3 {
            let means = bins.iter().map(|bin| bin.mean(channel));
            let spread = means.clone().max().unwrap_or(0) - means.min().unwrap_or(0);
            best_cut = best_cut.max(Cut { gain: spread.pow(2) * weight, channel });
        }
        Self { bins: range, best_cut }
    }

    /// Cuts it half way between its ends, along its best channel.
    fn split(self, all_bins: &mut [Bin]) -> [Self; 2] {
        let channel = self.best_cut.channel;
        let bins = &mut all_bins[self.bins.clone()];
        bins.sort_by_key(|bin| bin.mean(channel));
        let lowest = bins[0].mean(channel);
        let highest = bins[bins.len() - 1].mean(channel);
        let middle = lowest.midpoint(highest);
        let border = self.bins.start + bins.partition_point(|bin| bin.mean(channel) <= middle);
        [Self::new(all_bins, self.bins.start..border), Self::new(all_bins, border..self.bins.end)]
    }
}

/// Cuts the box that gains the most, over and over, until the palette is full or nothing is left to gain.
fn cut_into_boxes(bins: &mut [Bin]) -> Vec<ColorBox> {
    let mut boxes = vec![ColorBox::new(bins, 0..bins.len())];
    while boxes.len() < MAX_BOXES
        && let Some(best) = (0..boxes.len()).max_by_key(|&index| boxes[index].best_cut)
        && boxes[best].best_cut.gain > 0
    {
        let halves = boxes.swap_remove(best).split(bins);
        boxes.extend(halves);
    }
    boxes
}
