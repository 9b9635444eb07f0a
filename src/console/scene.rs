use std::ops::{Deref, DerefMut};

use super::SceneryCache;
use crate::level::{Changes, SetTile};
use crate::math::{Fx, Name, Point, Rect};
use crate::ppu::{Color, DisplayList, Layer, Picture, Sprite};
use crate::rom::{Rom, Scenery};

/// Shown behind a map that has no background colour.
const DEFAULT_BACKDROP: Color = Color::hex(0x3a3458);
/// Shown in the place of something that the ROM does not have.
const MISSING: Color = Color::hex(0xff00ff);
/// The most maps that are drawn at once.
const MAX_AREAS: usize = 32;

/// A picture, or the name of one in the ROM.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PictureRef {
    /// The picture itself.
    Picture(Picture),
    /// Its name.
    Named(Name),
}

impl From<Picture> for PictureRef {
    fn from(picture: Picture) -> Self {
        Self::Picture(picture)
    }
}

impl<T: Into<Name>> From<T> for PictureRef {
    fn from(name: T) -> Self {
        Self::Named(name.into())
    }
}

/// The picture of one frame, for a game to describe. It is a [`DisplayList`] that also knows the ROM.
///
/// ```
/// # use tilebeam::prelude::*;
/// fn draw(scene: &mut Scene, camera: Point, hero: Point) {
///     scene.level(camera);
///     scene.sprite("hero", scene.project(hero)).pin();
///     // Darken the screen towards the bottom, a line at a time.
///     for (y, line) in scene.lines().iter_mut().enumerate() {
///         line.fade = Color::BLACK.with_alpha((y / 2) as u8);
///     }
///     scene.text((4, 4), format_args!("x = {}", hero.x));
/// }
/// ```
pub struct Scene<'a> {
    list: &'a mut DisplayList,
    rom: &'a Rom,
    scenery: &'a SceneryCache,
    camera: Option<Point>,
    flat: bool,
}

impl<'a> Scene<'a> {
    pub(super) fn new(list: &'a mut DisplayList, rom: &'a Rom, scenery: &'a SceneryCache) -> Self {
        Self { list, rom, scenery, camera: None, flat: false }
    }

    /// Leaves out the layers that depend on where the camera is, so that pictures can be joined into one.
    pub(crate) fn flatten(&mut self) {
        self.flat = true;
    }

    /// The cartridge.
    pub fn rom(&self) -> &'a Rom {
        self.rom
    }

    /// Adds a sprite with its top-left corner at a screen pixel, behind those added before.
    ///
    /// It lies where the level's actors do if [`level`](Self::level) came first, and otherwise in front of all layers.
    /// A name that the ROM lacks is written on the screen in its place.
    #[inline]
    pub fn sprite(&mut self, image: impl Into<PictureRef>, at: impl Into<Point>) -> &mut Sprite {
        let at = at.into();
        let picture = match image.into() {
            PictureRef::Picture(picture) => Some(picture),
            PictureRef::Named(name) => self.rom.picture(name).or_else(|| self.missing(name, at)),
        };
        self.list.add_sprite(picture, at)
    }

    /// Adds a tile map that was stored with [`RomBuilder::tile_map`](crate::RomBuilder::tile_map), in front of the layers
    /// added before. A name that the ROM lacks is written on the screen.
    pub fn layer(&mut self, name: impl Into<Name>) -> &mut Layer {
        let name = name.into();
        let plane = self.rom.contents().tile_maps.iter().find(|(key, _)| *key == name).map(|(_, plane)| plane);
        let plane = plane.or_else(|| self.missing(name, Point::ZERO));
        let layer = self.list.add_layer(plane);
        layer.name = name;
        layer
    }

    #[cold]
    fn missing<T>(&mut self, name: Name, at: Point) -> Option<T> {
        self.list.text(at, format_args!("{name}?")).color(MISSING).shadow(Color::BLACK);
        None
    }

    /// Adds the level's backdrop and layers, with the map pixel `camera` at the screen's top-left corner.
    pub fn level(&mut self, camera: impl Into<Point>) {
        self.level_without(camera.into(), &Changes::default());
    }

    /// The screen pixel that shows a map pixel, under the camera given to [`level`](Self::level).
    pub fn project(&self, at: impl Into<Point>) -> Point {
        let shrink = Point::splat(self.rom.shrink());
        at.into().cell(shrink) - self.camera.unwrap_or_default().cell(shrink)
    }

    /// The part of the level on the screen, once [`level`](Self::level) has been called.
    pub fn view(&self) -> Option<Rect> {
        self.camera.map(|camera| Rect::at(camera, self.rom.view_size()))
    }

    pub(crate) fn level_without(&mut self, camera: Point, changes: &Changes) {
        self.camera = Some(camera);
        let level = self.rom.level();
        let view = Rect::at(camera, self.rom.view_size());
        // The map that fills most of the screen supplies the backdrop and the far layers.
        let mut areas = [0; MAX_AREAS];
        let mut count = 0;
        level.each_area_near(view, |index, area| {
            let shown = area.bounds.overlaps(view) || level.areas().len() == 1;
            if shown && count < MAX_AREAS && !areas[..count].contains(&index) {
                areas[count] = index;
                count += 1;
            }
        });
        let areas = &mut areas[..count];
        areas.sort_unstable_by_key(|&area| (u64::MAX - level.areas()[area].bounds.intersection(view).area(), area));
        for front in [false, true] {
            for (rank, &area) in areas.iter().enumerate() {
                let scenery = self.scenery.get(self.rom, area);
                if rank == 0 && !front {
                    self.list.backdrop(scenery.backdrop.map_or(DEFAULT_BACKDROP, |color| color.with_alpha(255)));
                }
                self.add_scenery(area, &scenery, front, rank == 0 && !self.flat, view, changes);
            }
            if !front {
                if changes.any_set() {
                    self.list.add_layer(self.rom.stage().blank.as_ref()).scroll =
                        camera.cell(Point::splat(self.rom.shrink()));
                    for tile in self.tiles_set(view, changes) {
                        self.list.edit_cell(tile.cell, tile.picture);
                    }
                }
                self.list.place_sprites_here();
            }
        }
        if let Some(&main) = areas.first().filter(|_| !self.flat) {
            let area = &level.areas()[main];
            area.effects.apply(self.list, view.y - area.bounds.y, self.rom.shrink());
        }
    }

    fn tiles_set<'b>(&self, view: Rect, changes: &'b Changes) -> impl Iterator<Item = &'b SetTile> + use<'b> {
        changes.set_within(view.grown(view.w / 8, view.h / 8).cells(Point::splat(self.rom.level().tile())))
    }

    fn add_scenery(&mut self, area: usize, scenery: &Scenery, front: bool, main: bool, view: Rect, changes: &Changes) {
        let shrink = Point::splat(self.rom.shrink());
        let origin = self.rom.stage().scenery[area].origin;
        let (behind, before) = scenery.layers.split_at(scenery.behind);
        for source in if front { before } else { behind }.iter().filter(|layer| main || layer.is_fixed()) {
            // A layer that repeats is measured from the level's origin, so it does not jump from one map to the next.
            let origin = Point::new(if source.wrap_x { 0 } else { origin.x }, if source.wrap_y { 0 } else { origin.y });
            let corner = view.corner().cell(shrink) - origin.cell(shrink);
            let size = self.list.size();
            let away = corner + Point::new(size.x / 2, size.y / 2) - scenery.parallax_origin.cell(shrink);
            let lag = |factor: Fx, away: i32| ((Fx::ONE - factor) * away).floor();
            let layer = self.list.add_layer(Some(&source.plane));
            layer.scroll =
                corner - source.offset - Point::new(lag(source.parallax.x, away.x), lag(source.parallax.y, away.y));
            layer.name = source.name;
            layer.wrap_x = source.wrap_x;
            layer.wrap_y = source.wrap_y;
            layer.blend = source.blend;
            if source.pieces {
                let emptied =
                    self.rom.level().areas()[area].terrain.emptied_cells(view.grown(view.w / 8, view.h / 8), changes);
                for cell in emptied {
                    self.list.edit_cell(cell, None);
                }
            }
            let cell = source.plane.cell;
            let tile = Point::splat(self.rom.level().tile());
            if source.is_fixed() && cell.times(shrink) == tile {
                let first = (origin.cell(shrink) + source.offset).cell(cell);
                for tile in self.tiles_set(view, changes) {
                    self.list.edit_cell(tile.cell - first, None);
                }
            }
        }
    }
}

impl Deref for Scene<'_> {
    type Target = DisplayList;

    fn deref(&self) -> &DisplayList {
        self.list
    }
}

impl DerefMut for Scene<'_> {
    fn deref_mut(&mut self) -> &mut DisplayList {
        self.list
    }
}
