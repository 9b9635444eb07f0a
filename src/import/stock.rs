//! The sprites that come with the engine, sized to a map's tiles.

use std::path::Path;

use super::bake::resample;
use super::log::Outcome;
use super::map::Cut;
use crate::files::Builtin;
use crate::import::reader::Files;
use crate::math::{Name, Point, Rect};
use crate::ppu::Bitmap;
use crate::rom::RomBuilder;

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

impl Stock {
    /// The set that suits tiles of this many screen pixels.
    pub(super) fn new(tile: i32) -> Outcome<Self> {
        let mut files = Files::new(&Builtin, crate::rules::RulesVersion::NEWEST);
        let map = super::tiled::read_map(&mut files, Path::new("roms/stock/stock.tmx"))?;
        let small = tile < TILE * 3 / 4;
        let mut sprites = Vec::new();
        for source in &map.tiles {
            let sheet = source.tileset.and_then(|index| SMALL_SHEETS.get(index)).filter(|_| small);
            let sheet = sheet.map(|path| files.image(Path::new(path), None)).transpose()?;
            let half = |rect: Rect| Rect::new(rect.x / 2, rect.y / 2, rect.w / 2, rect.h / 2);
            let frame =
                |cut: &Cut| bitmap(&sheet.clone().map_or(cut.clone(), |bitmap| Cut { bitmap, rect: half(cut.rect) }));
            sprites.push(Sprite {
                name: Name::new(&source.class),
                frames: source.frames.iter().map(|(cut, ms)| (frame(cut), *ms)).collect(),
            });
        }
        Ok(Self { sprites, tile: if small { TILE / 2 } else { TILE } })
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.sprites.iter().map(|sprite| sprite.name)
    }

    /// Puts every sprite into a ROM whose tiles are this many screen pixels.
    pub(super) fn install(&self, rom: &mut RomBuilder, tile: i32) {
        // Even pixels are worth a sprite that is a little off in size.
        let whole = (tile + self.tile / 2) / self.tile * self.tile;
        let tile = if (whole - tile).abs() * 7 <= tile { whole } else { tile };
        for sprite in &self.sprites {
            let scaled = |bitmap: &Bitmap| {
                resample(bitmap, (bitmap.size() * tile + Point::splat(self.tile - 1)).cell(Point::splat(self.tile)))
            };
            let frames: Vec<_> = sprite.frames.iter().map(|(bitmap, ms)| (rom.add(&scaled(bitmap)), *ms)).collect();
            rom.animate(&frames).into_iter().for_each(|picture| rom.name(sprite.name, picture));
        }
    }

    /// A block's picture, repeated as often as suits `size` and stretched to fit it exactly.
    pub(super) fn filling(&self, name: &str, tile: i32, size: Point) -> Bitmap {
        let Some((source, _)) =
            self.sprites.iter().find(|sprite| sprite.name == name).and_then(|sprite| sprite.frames.first())
        else {
            return Bitmap::default();
        };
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
