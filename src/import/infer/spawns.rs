//! Makes spawns of a map's objects, and of the tiles that stand for actors.

use rustc_hash::FxHashMap;

use super::words::TERRAIN;
use super::{Inference, Role, Survey};
use crate::import::bake::{Cost, Fate, Look, Plan, cell_look, object_look, shrunk};
use crate::import::limits;
use crate::import::log::{Log, Outcome, Place};
use crate::import::map::{Affine, Frames, Map, Object, Shape, property_bytes};
use crate::import::stock::Stock;
use crate::kit::vocabulary::{self, Kind, Size};
use crate::level::{Matter, Spawn};
use crate::math::{Name, Point, Rect};
use crate::ppu::Picture;
use crate::rom::RomBuilder;

/// A tile's frames, with the picture that they make and where it lies.
type Shown = (Frames, Option<(Picture, Rect)>);

/// A spawn in its own map's pixels, with where it was written.
pub(in crate::import) struct Placed {
    pub spawn: Spawn,
    pub place: Place,
    pub rule: Inference,
}

/// Puts sprites into the ROM, each once.
pub(in crate::import) struct Pictures<'a> {
    pub rom: &'a mut RomBuilder,
    stock: &'a Stock,
    tile: i32,
    shrink: i32,
    cost: Cost,
    /// Each with its frames, kept alive because its key is their address.
    own: FxHashMap<(usize, [i64; 6], u32), Shown>,
    sized: FxHashMap<(&'static str, Point), Picture>,
}

impl<'a> Pictures<'a> {
    pub(in crate::import) fn new(rom: &'a mut RomBuilder, stock: &'a Stock, tile: i32, shrink: i32) -> Self {
        Self { rom, stock, tile, shrink, cost: Cost::default(), own: FxHashMap::default(), sized: FxHashMap::default() }
    }

    fn add(&mut self, log: &mut Log, place: Place, look: &Look, trim: bool) -> Outcome<Option<(Picture, Rect)>> {
        let pixels = look.bounds().area().saturating_mul(look.frames.len() as u64);
        log.limit(place, "pixels in one sprite", pixels, limits::SPRITE_PIXELS)?;
        self.cost.paint(log, place, pixels, pixels.saturating_mul(2))?;
        let frames = 0..look.frames.len();
        let drawn = |frame| {
            let bitmap = look.painted(frame, look.bounds());
            bitmap
                .bounds()
                .points()
                .filter(|&at| bitmap.pixel(at) >> 24 >= 8)
                .fold(Rect::default(), |all, at| all.union(Rect::at(at, Point::splat(1))))
        };
        let area = if trim {
            frames.clone().map(drawn).fold(Rect::default(), Rect::union).shifted(look.bounds().corner())
        } else {
            look.bounds()
        };
        if area.is_empty() {
            return Ok(None);
        }
        let frames: Vec<_> = frames
            .map(|frame| (self.rom.add(&shrunk(look.painted(frame, area), self.shrink)), look.frames[frame].1))
            .collect();
        Ok(self.rom.animate(&frames).map(|picture| (picture, area)))
    }

    /// The picture of a look, and the box around what is not transparent in it.
    fn own(&mut self, log: &mut Log, place: Place, look: &Look) -> Outcome<Option<(Picture, Rect)>> {
        let (look, at) = look.at_origin();
        if !self.own.contains_key(&look.key()) {
            let made = self.add(log, place, &look, true)?;
            self.own.insert(look.key(), (look.frames.clone(), made));
        }
        Ok(self.own[&look.key()].1.map(|(picture, rect)| (picture, rect.shifted(at))))
    }

    /// A stock picture, repeated to fill a size.
    fn sized(&mut self, log: &mut Log, place: Place, name: &'static str, size: Point) -> Outcome<Picture> {
        if !self.sized.contains_key(&(name, size)) {
            let area = Rect::at(Point::ZERO, size).area();
            log.limit(place, "pixels in one sprite", area, limits::SPRITE_PIXELS)?;
            self.cost.paint(log, place, area, area)?;
            let on_screen = |side: i32| ((side + self.shrink / 2) / self.shrink).max(1);
            let bitmap =
                self.stock.filling(name, on_screen(self.tile), Point::new(on_screen(size.x), on_screen(size.y)));
            self.sized.insert((name, size), self.rom.add(&bitmap));
        }
        Ok(self.sized[&(name, size)])
    }

    /// Lets games ask for the map's tiles by class. One with a stock sprite's name takes its place.
    pub(in crate::import) fn name_tiles(&mut self, log: &mut Log, map: &Map) -> Outcome<()> {
        let is_terrain = |class: Name| TERRAIN.iter().any(|&(name, matter, _)| class == name && matter != Matter::COIN);
        let mut named: Vec<_> = map
            .tiles
            .iter()
            .map(|tile| (Name::new(tile.class.trim()), tile))
            .filter(|(class, _)| !class.is_empty() && !is_terrain(*class))
            .collect();
        named.sort_by_key(|(class, tile)| (*class, tile.frames.len() == 1, tile.tileset, tile.id));
        named.dedup_by_key(|(class, _)| *class);
        for (class, tile) in named {
            let look =
                Look::new(tile.frames.clone(), Affine::scale([tile.size.x.into(), tile.size.y.into()]), u32::MAX);
            let Some((picture, _)) = self.add(log, tile.place, &look, false)? else { continue };
            // `hero` sorts before its poses, so those that the map has then take their own places.
            if class == "hero" {
                self.dress_hero(picture);
            }
            self.rom.name(class, picture);
        }
        Ok(())
    }

    /// Makes every pose of the hero this one picture.
    pub(in crate::import) fn dress_hero(&mut self, picture: Picture) {
        self.stock
            .names()
            .filter(|name| name.as_str().starts_with("hero"))
            .for_each(|name| self.rom.name(name, picture));
    }
}

/// Whether an actor's tile stays in the scenery, because the actor itself is not seen.
pub(super) fn keeps_scenery(class: Name, rule: Inference) -> bool {
    vocabulary::find(class).is_some_and(|class| class.picture.is_empty() && class.kind != Kind::Player)
        && rule != Inference::Override
}

/// The class of the actor that something becomes, if it does.
fn actor_class(role: Role, fate: Fate) -> Option<Name> {
    match (role, fate) {
        (Role::Actor(class), _) => Some(class),
        (Role::Terrain(matter), Fate::Gone) => {
            Some(Name::new(if matter == Matter::COIN { "coin" } else { "breakable" }))
        }
        _ => None,
    }
}

impl Pictures<'_> {
    /// Gives a spawn its final box and picture. `look` is its own, if that is to be seen.
    fn fit(&mut self, log: &mut Log, placed: &mut Placed, look: Option<Look>) -> Outcome<()> {
        let (class, spawn) = (vocabulary::find(placed.spawn.class), &mut placed.spawn);
        // A stranger's start is usually a marker for the editor, and the stock hero can run and jump.
        let is_marker = spawn.class == "player" && placed.rule > Inference::Vocabulary;
        match look.map(|look| self.own(log, placed.place, &look)).transpose()?.flatten() {
            Some((_, rect)) if is_marker => spawn.rect = rect,
            Some((picture, rect)) => {
                (spawn.picture, spawn.rect) = (Some(picture), rect);
                return Ok(());
            }
            None => {}
        }
        spawn.flipped = false;
        let Some(class) = class else { return Ok(()) };
        let size = class.stock_size(self.tile);
        spawn.rect = match (class.size, spawn.path.first()) {
            (Size::Drawn(..), Some(&first)) if class.kind == Kind::Lift || class.kind == Kind::Crumble => {
                Rect::centered_at(first, size)
            }
            (Size::Fixed(..), Some(&first)) if class.kind == Kind::Flyer => Rect::centered_at(first, size),
            (Size::Drawn(..), _) if !spawn.rect.is_empty() => spawn.rect,
            _ => Rect::standing_at(spawn.rect.feet(), size),
        };
        if matches!(class.size, Size::Drawn(..)) && !class.picture.is_empty() {
            spawn.picture = Some(self.sized(log, placed.place, class.picture, spawn.rect.size())?);
        }
        Ok(())
    }
}

fn of_object(object: &Object, class: Name) -> Spawn {
    let point = |[x, y]: [f64; 2]| Point::new((x + 0.5).floor() as i32, (y + 0.5).floor() as i32);
    let points = &object.outline.points;
    let path = points
        .iter()
        .chain(points.first().filter(|_| object.outline.closed))
        .filter(|_| matches!(object.shape, Shape::Path));
    Spawn {
        id: object.id,
        class,
        name: object.name.clone(),
        rect: object.outline.bounds(),
        flipped: matches!(object.shape, Shape::Tile(used, _) if used.is_mirrored()),
        path: path.copied().map(point).collect(),
        properties: object.properties.clone(),
        ..Spawn::default()
    }
}

pub(in crate::import) fn spawns(
    log: &mut Log,
    map: &Map,
    survey: &Survey,
    plan: &Plan,
    pictures: &mut Pictures,
) -> Outcome<Vec<Placed>> {
    let (mut all, mut copied) = (Vec::new(), 0);
    for ((layer, roles), own) in map.layers.iter().zip(&survey.roles).zip(&plan.layers) {
        for ((object, &(role, rule)), &fate) in layer.objects().iter().zip(roles).zip(&own.fates) {
            let nameless = object.class.is_empty() && object.name.is_empty();
            let class = match (actor_class(role, fate), &object.shape) {
                (Some(class), _) => class,
                (None, Shape::Tile(..) | Shape::Text(..)) if nameless => continue,
                // One that was told to be scenery keeps its name, but must not act as its class.
                (None, _) if role == Role::Nothing => Some(Name::new(object.class.trim()))
                    .filter(|&class| vocabulary::find(class).is_none())
                    .unwrap_or_default(),
                (None, _) => continue,
            };
            let mut placed = Placed { spawn: of_object(object, class), place: object.place, rule };
            if actor_class(role, fate).is_some() {
                placed.spawn.properties.inherit(&layer.properties);
            }
            let seen = fate == Fate::Gone && own.shown && object.visible && !class.is_empty();
            pictures.fit(log, &mut placed, object_look(map, layer, object).filter(|_| seen))?;
            all.push(placed);
        }

        let mut models = FxHashMap::default();
        let mut count = all.len() as u64;
        for ((used, &(role, rule)), &fate) in layer.used().iter().zip(roles).zip(&own.fates) {
            let Some(class) = actor_class(role, fate).filter(|class| !class.is_empty()) else { continue };
            let (look, tile) = (cell_look(map, layer, used.variant), map.tile(used.variant));
            let flipped = map.variants[used.variant as usize].is_mirrored();
            let mut model = Placed {
                spawn: Spawn {
                    class,
                    rect: look.bounds(),
                    flipped,
                    properties: tile.properties.clone(),
                    ..Spawn::default()
                },
                place: layer.place,
                rule,
            };
            model.spawn.properties.inherit(&layer.properties);
            pictures.fit(log, &mut model, Some(look).filter(|_| fate == Fate::Gone && own.shown))?;
            count += used.count;
            copied += used.count.saturating_mul(property_bytes(&model.spawn.properties));
            log.limit(layer.place, "bytes of properties that actors take from tiles", copied, limits::INHERITED_BYTES)?;
            models.insert(used.variant, model);
        }
        log.limit(layer.place, "objects", count, limits::OBJECTS as u64)?;
        if let Some(cells) = layer.cells().filter(|_| !models.is_empty()) {
            cells.scan(|cell, variant| {
                all.extend(models.get(&variant).map(|model| {
                    let rect = model.spawn.rect.shifted(map.layout.anchor(cell) + layer.shift());
                    Placed { spawn: Spawn { rect, ..model.spawn.clone() }, ..*model }
                }));
            });
        }
    }
    Ok(all)
}
