//! What the pictures themselves suggest: the last resort, for a map that marks nothing.

use rustc_hash::FxHashMap;

use super::marks::layer_words;
use crate::import::map::{Content, Cut, Layer, Map, Tile};
use crate::level::Outline;
use crate::math::{Point, Rect};
use crate::ppu::Color;

/// Pictures are judged by this many samples a side, at most.
const SAMPLES: i32 = 32;
/// Of a map, only this many cells a side are looked at.
const WINDOW: i32 = 256;
/// A layer that fills this share of the map has its sky painted in.
const PAINTED: f64 = 0.85;
/// A tile that covers this share of its cell can be stood on.
const FIRM: f64 = 0.45;

fn samples(cut: &Cut) -> impl Iterator<Item = (Point, u32)> {
    let (size, count) = (cut.rect.size(), Point::new(cut.rect.w.min(SAMPLES), cut.rect.h.min(SAMPLES)));
    Rect::at(Point::ZERO, count)
        .points()
        .map(move |at| (at, cut.pixel((at * 2 + Point::splat(1)).times(size).cell(count * 2))))
}

fn is_there(pixel: u32) -> bool {
    pixel >> 24 >= 128
}

fn share(tile: &Tile, counts: impl Fn(u32) -> bool) -> f64 {
    let (all, counted) = samples(&tile.frames[0].0)
        .fold((0, 0), |(all, counted), (_, pixel)| (all + 1, counted + i32::from(counts(pixel))));
    f64::from(counted) / f64::from(all.max(1))
}

fn mean_color(tile: &Tile) -> Color {
    let (mut sums, mut count) = ([0; 4], 0);
    for (_, pixel) in samples(&tile.frames[0].0) {
        sums.iter_mut().zip(pixel.to_le_bytes()).for_each(|(sum, channel)| *sum += u32::from(channel));
        count += 1;
    }
    Color::from_pixel(u32::from_le_bytes(sums.map(|sum| (sum / count.max(1)) as u8)))
}

/// The shape of what a tile shows, in the unit square: a ramp if its top is a straight slant, and otherwise the box
/// around it. `None` if it shows nothing.
pub(super) fn silhouette(tile: &Tile) -> Option<Outline> {
    let cut = &tile.frames[0].0;
    let count = Point::new(cut.rect.w.min(SAMPLES), cut.rect.h.min(SAMPLES));
    let (mut tops, mut bounds, mut filled) = (vec![count.y; count.x as usize], Rect::default(), 0);
    for (at, _) in samples(cut).filter(|&(_, pixel)| is_there(pixel)) {
        tops[at.x as usize] = tops[at.x as usize].min(at.y);
        bounds = bounds.union(Rect::at(at, Point::splat(1)));
        filled += 1;
    }
    // Near enough to the edge is at the edge, so that rounded corners leave no cracks.
    let part = |at: i32, of: i32| match f64::from(at) / f64::from(of) {
        ..=0.125 => 0.0,
        0.875.. => 1.0,
        part => part,
    };
    let (first, last) = (*tops.first()?, *tops.last()?);
    let on_line = |(x, &top): (usize, &i32)| {
        (top * (count.x - 1) - first * (count.x - 1) - (last - first) * x as i32).abs()
            <= (count.x - 1) * (count.y / 10).max(1)
    };
    let under_line: i32 = tops.iter().map(|top| count.y - top).sum();
    if (first - last).abs() * 3 >= count.y && tops.iter().enumerate().all(on_line) && filled * 10 >= under_line * 9 {
        return Some(Outline {
            points: vec![[0.0, part(first, count.y)], [1.0, part(last, count.y)], [1.0, 1.0], [0.0, 1.0]],
            closed: true,
        });
    }
    let (left, top) = (part(bounds.x, count.x).min(0.75), part(bounds.y, count.y).min(0.75));
    let (right, bottom) = (part(bounds.right(), count.x).max(0.25), part(bounds.bottom(), count.y).max(0.25));
    (!bounds.is_empty()).then(|| Outline::rectangle(left, top, right - left, bottom - top))
}

pub(super) fn filled_share(map: &Map, layer: &Layer) -> f64 {
    layer.used().iter().map(|used| used.count).sum::<u64>() as f64 / map.cells.area().max(1) as f64
}

/// For each of a layer's used tiles, whether it looks like something to stand on rather than sky or a decoration.
pub(super) fn firm_tiles(map: &Map, layer: &Layer) -> Vec<bool> {
    let commonest = layer.used().iter().max_by_key(|used| used.count).filter(|_| filled_share(map, layer) >= PAINTED);
    let mut sky: Vec<u32> = commonest
        .iter()
        .flat_map(|used| samples(&map.tile(used.variant).frames[0].0))
        .map(|(_, pixel)| pixel)
        .collect();
    sky.sort_unstable();
    sky.dedup();
    let firm = |tile: &Tile| share(tile, |pixel| is_there(pixel) && sky.binary_search(&pixel).is_err()) >= FIRM;
    let is_ledge = |tile: &Tile| {
        silhouette(tile)
            .is_some_and(|shape| shape.points[0][1] == 0.0 && shape.points[1][0] - shape.points[0][0] == 1.0)
    };
    layer
        .used()
        .iter()
        .map(|used| map.tile(used.variant))
        .map(|tile| firm(tile) || (sky.is_empty() && is_ledge(tile) && share(tile, is_there) >= FIRM / 2.0))
        .collect()
}

fn window(map: &Map) -> Rect {
    map.cells.intersection(Rect::new(map.cells.x, map.cells.bottom() - WINDOW, WINDOW, WINDOW))
}

/// How many firm tiles of a layer have room above them.
pub(super) fn ledges(map: &Map, layer: &Layer, firm: &[bool]) -> usize {
    let firm: FxHashMap<u32, bool> = layer.used().iter().map(|used| used.variant).zip(firm.iter().copied()).collect();
    let is_firm = |cell: Point| layer.cells().is_some_and(|cells| firm.get(&cells.get(cell)) == Some(&true));
    window(map).points().filter(|&cell| is_firm(cell) && !is_firm(cell - Point::new(0, 1))).count()
}

/// Whether a layer is plainly there for collision alone: a few tiles, laid over the art of other layers.
pub(super) fn is_mask(map: &Map, layer: &Layer) -> bool {
    let Some(cells) = layer.cells().filter(|_| layer_words(layer).is_collision() && layer.used().len() <= 16) else {
        return false;
    };
    let others = || map.layers.iter().filter(|other| other.visible && !std::ptr::eq(*other, layer));
    let has_art = |cell: Point| {
        others().any(|other| {
            other.cells().map_or(matches!(other.content, Content::Image { .. }) && other.is_fixed(), |cells| {
                cells.get(cell) != 0
            })
        })
    };
    let (own, covering) = window(map)
        .points()
        .filter(|&cell| cells.get(cell) != 0)
        .fold((0, 0), |(own, covering), cell| (own + 1, covering + i32::from(has_art(cell))));
    covering * 2 > own
}

/// Whether an orthogonal map looks as if it is seen from above: tiles everywhere, and ground rather than sky along the top.
pub(super) fn is_top_down(map: &Map) -> bool {
    let layers: Vec<&Layer> = map.layers.iter().filter(|layer| layer.visible && layer.cells().is_some()).collect();
    let Some(base) = layers.iter().position(|layer| filled_share(map, layer) >= 0.95) else { return false };
    if layer_words(layers[base]).is_floor() && layers.len() > 1 && layers[base].used().len() > 1 {
        return true;
    }
    let commonest = |area: Rect| {
        let mut counts = FxHashMap::default();
        area.points()
            .filter_map(|cell| Some(layers[base].cells()?.get(cell)))
            .filter(|&variant| variant != 0)
            .for_each(|variant| *counts.entry(variant).or_insert(0) += 1);
        counts
            .into_iter()
            .max_by_key(|&(variant, count)| (count, variant))
            .map(|(variant, _)| mean_color(map.tile(variant)))
    };
    // Grass, sand and earth have little blue in them; skies, caves and night do not lack it so.
    let is_land =
        |color: Option<Color>| color.is_some_and(|color| color.g > 70 && color.b.saturating_add(20) < color.g);
    is_land(commonest(window(map))) && is_land(commonest(Rect { y: map.cells.y, h: 1, ..window(map) }))
}
