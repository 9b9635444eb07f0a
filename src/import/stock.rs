//! The sprites that come with the engine, sized to a map's tiles.

use std::path::Path;

use super::bake::resample;
use super::log::Logged;
use super::map::Cut;
use crate::files::Builtin;
use crate::import::reader::Files;
use crate::level::{Properties, Value};
use crate::math::{Name, Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::RomBuilder;
use crate::rules::RulesVersion;

/// The tile size that the sprites are drawn for. The sheets come at half of it too.
const TILE: i32 = 16;
/// For each tileset of `stock.tmx`, its sheet at half the size, if it has one.
const SMALL_SHEETS: [&str; 2] = ["roms/stock/sprites-small.png", "roms/stock/tall-small.png"];

struct Sprite {
    name: Name,
    frames: Vec<(Bitmap, u32)>,
}

pub(super) struct Stock {
    sprites: Vec<Sprite>,
    /// The tile size that they are drawn for.
    tile: i32,
}

fn bitmap(cut: &Cut) -> Bitmap {
    Bitmap::from_pixel_fn(cut.rect.size(), |at| cut.pixel(at))
}

/// A sprite that came with later rules has their number as its property `since`. An older game must not get it, because
/// pictures are numbered in order, and snapshots hold those numbers.
fn exists_under(properties: &Properties, rules: RulesVersion) -> bool {
    let since = properties.get("since").and_then(Value::as_number);
    since.is_none_or(|since| i64::from(since.round()) <= i64::from(rules.number()))
}

impl Stock {
    /// The set that suits tiles of this many screen pixels.
    pub(super) fn new(tile: i32, rules: RulesVersion) -> Logged<Self> {
        let mut files = Files::new(&Builtin, rules);
        let map = super::tiled::read_map(&mut files, Path::new("roms/stock/stock.tmx"))?;
        let small = tile < TILE * 3 / 4;
        let mut sprites = Vec::new();
        for source in &map.tiles {
            if !exists_under(&source.properties, rules) {
                continue;
            }
            let small_sheet = match source.tileset.and_then(|index| SMALL_SHEETS.get(index)) {
                Some(path) if small => Some(files.image(Path::new(path), None)?),
                _ => None,
            };
            let mut frames = Vec::new();
            for (cut, duration) in source.frames.iter() {
                let half = Rect::new(cut.rect.x / 2, cut.rect.y / 2, cut.rect.w / 2, cut.rect.h / 2);
                let small_cut = small_sheet.clone().map(|bitmap| Cut { bitmap, rect: half });
                frames.push((bitmap(small_cut.as_ref().unwrap_or(cut)), *duration));
            }
            sprites.push(Sprite { name: Name::new(&source.class), frames });
        }
        Ok(Self { sprites, tile: if small { TILE / 2 } else { TILE } })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.sprites.iter().map(|sprite| sprite.name)
    }

    /// Puts every sprite into a ROM whose tiles are this many screen pixels.
    pub(super) fn install(&self, rom: &mut RomBuilder, tile: i32) {
        // Scaling by a whole number keeps the pixels even, which is worth being off in size by up to a seventh.
        let whole = (tile + self.tile / 2) / self.tile * self.tile;
        let tile = if (whole - tile).abs() * 7 <= tile { whole } else { tile };
        for sprite in &self.sprites {
            let scaled = |bitmap: &Bitmap| {
                resample(bitmap, (bitmap.size() * tile + Point::splat(self.tile - 1)).cell(Point::splat(self.tile)))
            };
            let frames: Vec<_> = sprite.frames.iter().map(|(bitmap, ms)| (rom.add(&scaled(bitmap)), *ms)).collect();
            if let Some(picture) = rom.animate(&frames) {
                rom.name(sprite.name, picture);
            }
        }
    }

    /// A block's picture, repeated as often as suits `size` and stretched to fit it exactly.
    pub(super) fn filling(&self, name: &str, tile: i32, size: Point) -> Bitmap {
        let Some((source, _)) =
            self.sprites.iter().find(|sprite| sprite.name == name).and_then(|sprite| sprite.frames.first())
        else {
            return Bitmap::default();
        };
        // A platform is thinner than its tile, so the empty rows below it are left out.
        let height =
            (0..source.size().y).rfind(|&y| source.row(y).iter().any(|&pixel| pixel != 0)).map_or(1, |y| y + 1);
        let piece = Point::new(source.size().x, height);
        let repeats = |length: i32, piece: i32| {
            if name == "crate" { 1 } else { ((length * self.tile + piece * tile / 2) / (piece * tile)).max(1) }
        };
        let whole = piece.times(Point::new(repeats(size.x, piece.x), repeats(size.y, piece.y)));
        let nearest = |at: i32, whole: i32, size: i32, piece: i32| {
            ((2 * i64::from(at) + 1) * i64::from(whole) / (2 * i64::from(size))) as i32 % piece
        };
        Bitmap::from_pixel_fn(size, |at| {
            source.pixel(Point::new(nearest(at.x, whole.x, size.x, piece.x), nearest(at.y, whole.y, size.y, piece.y)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sprite_exists_only_from_the_rules_that_it_came_with() {
        let since_2 = Properties::from_iter([("since".to_owned(), Value::Number(2.into()))]);
        assert!(exists_under(&Properties::NONE, RulesVersion::ONE));
        assert!(!exists_under(&since_2, RulesVersion::ONE));
        assert!(exists_under(&since_2, RulesVersion::TWO));
    }
}
