//! Makes the pictures of actors, and puts each into the ROM once.

use rustc_hash::FxHashMap;

use crate::import::bake::{Cost, Graphic, shrunk};
use crate::import::infer::words::TERRAIN;
use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::import::map::{Affine, Frames, Map};
use crate::import::stock::Stock;
use crate::level::Matter;
use crate::math::{Name, Point, Rect, sort_by_key};
use crate::ppu::Picture;
use crate::rom::RomBuilder;

/// A pixel that is fainter than this does not count towards a sprite's box.
const MIN_ALPHA: u32 = 8;

/// A picture in the ROM, and the box that it covers in the map.
#[derive(Clone, Copy)]
pub(super) struct BakedSprite {
    pub picture: Picture,
    pub rect: Rect,
}

struct CachedSprite {
    /// The cache's key holds the address of these frames, so they must stay alive.
    _frames: Frames,
    /// A tile that is wholly transparent makes no sprite.
    sprite: Option<BakedSprite>,
}

/// Puts sprites into the ROM, each once.
pub(in crate::import) struct SpriteBaker<'a> {
    pub rom: &'a mut RomBuilder,
    stock: &'a Stock,
    /// The length in map pixels that counts as a tile.
    pub(super) tile: i32,
    shrink: i32,
    cost: Cost,
    from_tiles: FxHashMap<(usize, [i64; 6], u32), CachedSprite>,
    from_stock: FxHashMap<(&'static str, Point), Picture>,
}

/// The box around all that is drawn in any frame of a graphic.
fn drawn_bounds(graphic: &Graphic) -> Rect {
    let mut bounds = Rect::default();
    for frame in 0..graphic.frames.len() {
        let bitmap = graphic.painted(frame, graphic.bounds());
        for point in bitmap.bounds().points() {
            let alpha = bitmap.pixel(point) >> 24;
            if alpha >= MIN_ALPHA {
                bounds = bounds.union(Rect::at(point, Point::splat(1)));
            }
        }
    }
    bounds.shifted(graphic.bounds().corner())
}

impl<'a> SpriteBaker<'a> {
    pub(in crate::import) fn new(rom: &'a mut RomBuilder, stock: &'a Stock, tile: i32, shrink: i32) -> Self {
        Self {
            rom,
            stock,
            tile,
            shrink,
            cost: Cost::default(),
            from_tiles: FxHashMap::default(),
            from_stock: FxHashMap::default(),
        }
    }

    /// Refuses a graphic that is too large to be a sprite, or that would take too long to paint.
    fn check_cost(&mut self, log: &mut Log, place: Place, graphic: &Graphic) -> Logged<()> {
        let pixels = graphic.bounds().area().saturating_mul(graphic.frames.len() as u64);
        log.limit(place, "pixels in one sprite", pixels, limits::SPRITE_PIXELS)?;
        self.cost.paint(log, place, pixels, pixels.saturating_mul(2))
    }

    /// Adds the part of a graphic that lies in `rect` to the ROM, with all its frames.
    fn bake(&mut self, graphic: &Graphic, rect: Rect) -> Option<BakedSprite> {
        if rect.is_empty() {
            return None;
        }
        let mut frames = Vec::new();
        for (index, &(_, duration)) in graphic.frames.iter().enumerate() {
            let picture = self.rom.add(&shrunk(graphic.painted(index, rect), self.shrink));
            frames.push((picture, duration));
        }
        Some(BakedSprite { picture: self.rom.animate(&frames)?, rect })
    }

    /// The sprite of a tile as it is placed in the map, without its transparent border.
    pub(super) fn sprite_of(&mut self, log: &mut Log, place: Place, graphic: &Graphic) -> Logged<Option<BakedSprite>> {
        let (graphic, offset) = graphic.at_origin();
        if !self.from_tiles.contains_key(&graphic.key()) {
            self.check_cost(log, place, &graphic)?;
            let sprite = self.bake(&graphic, drawn_bounds(&graphic));
            self.from_tiles.insert(graphic.key(), CachedSprite { _frames: graphic.frames.clone(), sprite });
        }
        let sprite = self.from_tiles[&graphic.key()].sprite;
        Ok(sprite.map(|sprite| BakedSprite { rect: sprite.rect.shifted(offset), ..sprite }))
    }

    /// A stock picture, repeated to fill a size in map pixels.
    pub(super) fn stock_picture(
        &mut self,
        log: &mut Log,
        place: Place,
        name: &'static str,
        size: Point,
    ) -> Logged<Picture> {
        if let Some(&picture) = self.from_stock.get(&(name, size)) {
            return Ok(picture);
        }
        let pixels = Rect::at(Point::ZERO, size).area();
        log.limit(place, "pixels in one sprite", pixels, limits::SPRITE_PIXELS)?;
        self.cost.paint(log, place, pixels, pixels)?;

        let on_screen = |length: i32| ((length + self.shrink / 2) / self.shrink).max(1);
        let bitmap = self.stock.filling(name, on_screen(self.tile), Point::new(on_screen(size.x), on_screen(size.y)));
        let picture = self.rom.add(&bitmap);
        self.from_stock.insert((name, size), picture);
        Ok(picture)
    }

    /// Lets games ask for the map's tiles by class. One with a stock sprite's name takes its place.
    pub(in crate::import) fn name_tiles(&mut self, log: &mut Log, map: &Map) -> Logged<()> {
        let mut named = Vec::new();
        for tile in &map.tiles {
            let class = Name::new(tile.class.trim());
            let is_terrain = TERRAIN.iter().any(|&(name, matter, _)| class == name && matter != Matter::COIN);
            if !class.is_empty() && !is_terrain && !tile.is_value() {
                named.push((class, tile));
            }
        }
        // Of several tiles with one class, the first that is animated gets the name.
        sort_by_key(&mut named, |(class, tile)| (*class, tile.frames.len() == 1, tile.tileset, tile.id));
        named.dedup_by_key(|(class, _)| *class);

        for (class, tile) in named {
            let own_size = Affine::scale([tile.size.x.into(), tile.size.y.into()]);
            let graphic = Graphic::new(tile.frames.clone(), own_size, u32::MAX);
            self.check_cost(log, tile.place, &graphic)?;
            let Some(BakedSprite { picture, .. }) = self.bake(&graphic, graphic.bounds()) else { continue };
            // `hero` sorts before its poses, so those that the map has then take their own places.
            if class == "hero" {
                self.set_every_hero_pose(picture);
            }
            self.rom.name(class, picture);
        }
        Ok(())
    }

    /// Makes every pose of the hero this one picture.
    pub(in crate::import) fn set_every_hero_pose(&mut self, picture: Picture) {
        for name in self.stock.names() {
            if name.as_str().starts_with("hero") {
                self.rom.name(name, picture);
            }
        }
    }
}
