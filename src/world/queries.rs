//! Finding actors, and what the level has at a place.

use super::{Actor, Handle, Life, World};
use crate::console::Scene;
use crate::level::{Level, Matter, SetTile};
use crate::math::{Fx, Name, Point, Rect};
use crate::physics::{RayHit, Space};
use crate::ppu::{PaletteSlot, Picture, Sprite};
use crate::rom::Rom;

impl<D> World<D> {
    /// Every actor, awake or asleep, in the order of the pool. Like the other queries, it leaves out those that have been
    /// [spawned](Self::spawn) since the last commit.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &Actor<D>)> {
        self.slots.iter().zip(0..).filter_map(|(slot, index)| {
            let (life, actor) = slot.held.as_ref()?;
            matches!(life, Life::Awake | Life::Asleep | Life::Waking).then(|| (self.handle(index), actor))
        })
    }

    /// The actors that have been spawned since the last commit, which other queries do not see yet.
    #[doc(hidden)]
    pub fn newborn(&self) -> impl Iterator<Item = (Handle, &Actor<D>)> {
        self.pending.iter().filter_map(|&index| match &self.slots[usize::from(index)].held {
            Some((Life::New, actor)) => Some((self.handle(index), actor)),
            _ => None,
        })
    }

    /// The actors that are awake, in the order of the pool. This costs nothing for those asleep.
    pub fn awake(&self) -> impl DoubleEndedIterator<Item = (Handle, &Actor<D>)> {
        self.awake.iter().filter_map(|&index| Some((self.handle(index), self.awake_at(index)?)))
    }

    /// Every actor of a class.
    pub fn by_class(&self, class: impl Into<Name>) -> impl Iterator<Item = (Handle, &Actor<D>)> {
        let class = class.into();
        self.iter().filter(move |(_, actor)| actor.class == class)
    }

    /// Every actor whose object has this name in Tiled.
    pub fn by_name<'a>(&'a self, level: &'a Level, name: &'a str) -> impl Iterator<Item = (Handle, &'a Actor<D>)> {
        self.iter().filter(move |(_, actor)| actor.origin(level).is_some_and(|spawn| spawn.name == name))
    }

    /// The actor made from the object with this Tiled id, in one of the level's areas.
    pub fn by_id(&self, level: &Level, area: usize, id: u32) -> Option<Handle> {
        let handle = Handle { index: level.find_spawn(area, id)?.try_into().ok()?, generation: 0 };
        self.get(handle).map(|_| handle)
    }

    /// Every actor whose body overlaps `area`: first those awake, then the others.
    pub fn in_area(&self, area: Rect) -> impl Iterator<Item = (Handle, &Actor<D>)> {
        let waking = self
            .pending
            .iter()
            .copied()
            .filter(|&index| matches!(self.slots[usize::from(index)].held, Some((Life::Waking, _))));
        let others = waking.chain(self.sleepers_near(area)).map(|index| self.handle(index));
        self.awake()
            .chain(others.filter_map(|handle| Some((handle, self.get(handle)?))))
            .filter(move |(_, actor)| actor.body.rect.overlaps(area))
    }

    /// Which of the `wanted` kinds of matter lie in `area`. Blocking bodies that are awake count as solid or one-way.
    ///
    /// Bodies are known from the last commit, so after a restore, ask within a tick.
    pub fn matter(&self, level: &Level, area: Rect, wanted: Matter) -> Matter {
        Space { level, changes: &self.changes, blocks: &self.scratch.blocks }.touch(area, wanted)
    }

    /// The first pixel of the `wanted` matter on the line from `from` to `to`, as [`matter`](Self::matter) sees it.
    pub fn cast(&self, level: &Level, from: Point, to: Point, wanted: Matter) -> Option<RayHit> {
        Space { level, changes: &self.changes, blocks: &self.scratch.blocks }.cast(from, to, wanted)
    }

    /// How fast the conveyor in `area` runs to the right, in tiles a second; zero if there is none.
    pub fn conveyor_speed(&self, level: &Level, area: Rect) -> Fx {
        let mut speed = None;
        if level.touch(area, Matter::CONVEYOR, &self.changes) != Matter::NONE {
            level.each_area_near(area, |_, map| speed = speed.or_else(|| map.terrain.conveyor_speed(area)));
        }
        speed.unwrap_or_default()
    }

    /// Takes away the first coin or breakable tile of the `wanted` kind in `area`, and says where it was.
    pub fn take_tile(&mut self, level: &Level, area: Rect, wanted: Matter) -> Option<Rect> {
        let mut found = None;
        level.each_area_near(area, |_, map| {
            found = found.or_else(|| map.terrain.find_piece(area, wanted, &self.changes))
        });
        let (piece, rect) = found?;
        self.changes.take(piece);
        Some(rect)
    }

    /// The kinds of matter that the level's tiles put in `area`. Unlike [`matter`](Self::matter), it ignores bodies.
    #[doc(hidden)]
    pub fn tile_matter(&self, level: &Level, area: Rect) -> Matter {
        level.touch(area, Matter::ALL, &self.changes)
    }

    /// How many coin or breakable tiles of the `wanted` kind are still there.
    pub fn tiles_left(&self, level: &Level, wanted: Matter) -> usize {
        level.pieces_left(wanted, &self.changes)
    }

    /// Puts a tile in the place of all that the map has in one cell, counted in [`Level::tile`]s from the level's origin.
    ///
    /// The picture must be of a tile's size. It cannot be a coin, breakable or a conveyor. It returns false once
    /// 8192 cells are set.
    pub fn set_tile(&mut self, level: &Level, cell: Point, picture: Option<Picture>, matter: Matter) -> bool {
        let cell = Point::new(cell.x.clamp(-1 << 18, 1 << 18), cell.y.clamp(-1 << 18, 1 << 18));
        let special = Matter::COIN | Matter::BREAKABLE | Matter::CONVEYOR;
        while self.take_tile(level, Rect::at(cell * level.tile(), Point::splat(level.tile())), special).is_some() {}
        self.changes.set(SetTile { cell, picture, matter: matter.without(special) })
    }

    /// Does what [`Scene::level`] does, with the tiles that have been set and without those that have been taken.
    pub fn draw_level(&self, scene: &mut Scene, camera: Point) {
        scene.level_without(camera, &self.changes);
    }

    /// Adds an actor's sprite, tagged with its place in the pool, unless it shows no picture or is off the screen.
    pub fn draw_actor<'a>(&self, scene: &'a mut Scene, handle: Handle) -> Option<&'a mut Sprite> {
        let Actor { body, look, .. } = self.get(handle)?;
        let picture = look.picture?;
        if look.hidden {
            return None;
        }
        let feet = scene.project(body.rect.feet() + look.offset);
        let rect = sprite_box(scene.rom(), picture, feet, look.flip_x);
        let is_plain = look.effects.is_plain();
        if is_plain && !rect.overlaps(Rect::at(Point::ZERO, scene.size())) {
            return None;
        }

        let sprite = scene.sprite(picture, rect.corner()).flip_x(look.flip_x).flip_y(look.flip_y);
        if let Some(number) = look.palette {
            sprite.palette(PaletteSlot::new(number));
        }
        if look.pinned {
            sprite.pin();
        }
        if !is_plain {
            look.effects.apply(sprite);
        }
        Some(sprite.age(look.age).tag(handle.index.into()))
    }
}

/// Where a picture goes on the screen, so that its hitbox stands at `feet`. Without one, the picture itself stands there.
fn sprite_box(rom: &Rom, picture: Picture, feet: Point, is_flipped: bool) -> Rect {
    let size = rom.picture_size(picture);
    let Some(mut hitbox) = rom.hitbox(picture) else { return Rect::standing_at(feet, size) };
    if is_flipped {
        hitbox.x = size.x * rom.shrink() - hitbox.right();
    }
    Rect::at(feet - hitbox.feet().cell(Point::splat(rom.shrink())), size)
}
