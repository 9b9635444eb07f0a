//! Judges what one tile's picture looks like: an editor's icon, a coin, spikes or a plank.

use crate::import::infer::tile_art::{self, is_drawn};
use crate::import::map::Tile;
use crate::math::{Point, Rect};
use crate::ppu::Color;

/// A tile of which one colour covers this share, and all of its border, is a plain square with at most a sign on it.
const ICON_COLOR_SHARE: f64 = 0.55;
/// A plank is no thicker than this share of its tile.
const MAX_PLANK_SHARE: f64 = 0.4;
/// A coin fills between these shares of the box around it. A circle fills 0.79, and a diamond 0.5.
const COIN_FILL: std::ops::Range<f64> = 0.5..0.93;
/// The colour of steel has no channel that is further than this from another.
const MAX_STEEL_TINT: u8 = 48;

/// What a tile's picture looks like.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::import::infer) struct Look {
    /// The left, top, right and bottom of what is drawn, as shares of the tile.
    pub edges: [f64; 4],
    /// The share of the tile that is drawn.
    pub coverage: f64,
    /// The mean colour of what is drawn.
    pub color: Color,
    /// Whether it is a square of one colour.
    pub is_plain: bool,
    /// Whether it is a square with a letter or a sign on it, or one that is see-through.
    pub is_icon: bool,
    pub is_coin: bool,
    pub is_spikes: bool,
    pub is_plank: bool,
}

/// A tile's picture, as a small grid of samples.
struct Samples {
    size: Point,
    pixels: Vec<u32>,
}

impl Samples {
    fn get(&self, at: Point) -> u32 {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    fn all(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    fn share(&self, test: impl Fn(u32) -> bool) -> f64 {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count() as f64 / self.pixels.len() as f64
    }

    /// Returns the colour of the border, if it has only one.
    fn border(&self) -> Option<u32> {
        let inside = self.all().grown(-1, -1);
        let mut border = self.all().points().filter(|&at| !inside.contains(at));
        border.all(|at| self.get(at) == self.pixels[0]).then_some(self.pixels[0])
    }
}

/// The part of a picture that stands out from what is behind it.
struct Figure {
    bounds: Rect,
    samples: i32,
    color: Color,
    /// How many samples each column has.
    heights: Vec<i32>,
    /// How many samples have none under them, though they are not in the bottom row.
    overhangs: i32,
    /// How many are grey.
    greys: i32,
}

impl Figure {
    fn of(samples: &Samples, background: Option<u32>) -> Self {
        let mut figure = Self {
            bounds: Rect::default(),
            samples: 0,
            color: Color::CLEAR,
            heights: vec![0; samples.size.x as usize],
            overhangs: 0,
            greys: 0,
        };
        let stands_out = |pixel: u32| is_drawn(pixel) && Some(pixel) != background;
        let mut sums = [0; 3];
        for at in samples.all().points() {
            let pixel = samples.get(at);
            if !stands_out(pixel) {
                continue;
            }
            figure.bounds = figure.bounds.union(Rect::at(at, Point::splat(1)));
            figure.samples += 1;
            figure.heights[at.x as usize] += 1;
            let Color { r, g, b, .. } = Color::from_pixel(pixel);
            figure.greys += i32::from(r.max(g).max(b) - r.min(g).min(b) <= MAX_STEEL_TINT);
            figure.overhangs += i32::from(at.y + 1 < samples.size.y && !stands_out(samples.get(at + Point::new(0, 1))));
            for (sum, channel) in sums.iter_mut().zip([r, g, b]) {
                *sum += i32::from(channel);
            }
        }
        let [r, g, b] = sums.map(|sum| (sum / figure.samples.max(1)) as u8);
        figure.color = Color::rgba(r, g, b, u8::MAX);
        figure
    }

    /// A coin is golden, rounded, about as tall as it is wide or taller, and in the middle of its tile.
    fn is_coin(&self, size: Point) -> bool {
        let fill = f64::from(self.samples) / self.bounds.area().max(1) as f64;
        let is_centered = (self.bounds.x + self.bounds.right() - size.x).abs() * 6 <= size.x;
        let has_shape = self.bounds.h * 3 >= size.y && self.bounds.w * 4 <= self.bounds.h * 5;
        let columns = &self.heights[self.bounds.x as usize..self.bounds.right() as usize];
        let mut mirrored = columns.iter().zip(columns.iter().rev());
        let is_symmetric = mirrored.all(|(left, right)| (left - right).abs() * 4 <= self.bounds.h);
        let is_round =
            is_symmetric && self.overhangs > 0 && columns.first().is_some_and(|height| height * 5 <= self.bounds.h * 4);
        is_golden(self.color) && COIN_FILL.contains(&fill) && is_centered && has_shape && is_round
    }

    /// Spikes are grey, stand on the bottom of their tile all the way across, and have several sharp points.
    fn is_spikes(&self, size: Point) -> bool {
        let is_steel = self.greys * 4 >= self.samples * 3;
        let stands = self.bounds.bottom() == size.y && self.bounds.w * 5 >= size.x * 4 && self.bounds.h * 4 >= size.y;

        // A point is counted each time that the outline rises from the lower half to near the top.
        let mut points = 0;
        let mut is_low = true;
        for &height in &self.heights {
            if is_low && height * 5 >= self.bounds.h * 4 {
                points += 1;
                is_low = false;
            } else if height * 2 <= self.bounds.h {
                is_low = true;
            }
        }
        let is_pointed = self.heights.iter().filter(|&&height| height == self.bounds.h).count() as i32 * 2 <= size.x;
        is_steel && stands && self.overhangs * 8 <= size.x && points >= 2 && is_pointed
    }
}

fn is_golden(color: Color) -> bool {
    let [r, g, b] = [color.r, color.g, color.b].map(i32::from);
    r > 150 && g * 10 > r * 6 && g <= r + 10 && b < g - 35
}

impl Look {
    pub(super) fn of(tile: &Tile) -> Self {
        let samples = Samples { size: tile_art::sample_counts(tile), pixels: tile_art::samples(tile).collect() };
        if samples.pixels.is_empty() {
            return Self::default();
        }
        let drawn = Figure::of(&samples, None);
        let size = samples.size;
        let across = |x: i32| f64::from(x) / f64::from(size.x);
        let down = |y: i32| f64::from(y) / f64::from(size.y);
        let edges =
            [across(drawn.bounds.x), down(drawn.bounds.y), across(drawn.bounds.right()), down(drawn.bounds.bottom())];

        let border = samples.border().filter(|&border| is_drawn(border));
        let border_share = samples.share(|pixel| Some(pixel) == border);
        let is_plain = border_share == 1.0;
        let is_see_through =
            samples.share(|pixel| (1..240).contains(&(pixel >> 24))) > 0.5 && samples.share(|pixel| pixel == 0) < 0.1;

        // Where the sky is painted into the tile, all four corners show the sky's colour.
        let corner = samples.pixels[0];
        let other_corners = [Point::new(size.x - 1, 0), Point::new(0, size.y - 1), size - Point::splat(1)];
        let has_sky = is_drawn(corner)
            && !is_golden(Color::from_pixel(corner))
            && other_corners.iter().all(|&at| samples.get(at) == corner);
        let figure = Figure::of(&samples, has_sky.then_some(corner));
        Self {
            edges,
            coverage: samples.share(is_drawn),
            color: drawn.color,
            is_plain,
            is_icon: is_see_through || (!is_plain && border_share >= ICON_COLOR_SHARE),
            is_coin: figure.is_coin(size),
            is_spikes: !has_sky && figure.is_spikes(size),
            is_plank: drawn.samples > 0
                && down(drawn.bounds.h) <= MAX_PLANK_SHARE
                && across(drawn.bounds.w) >= 0.75
                && edges[1] <= 0.5,
        }
    }
}
