//! What a game is given to describe one picture, and how a level's scenery is put into it.

use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};

use super::SceneryCache;
use crate::input::ButtonLabels;
use crate::level::{Changes, Level, SetTile};
use crate::math::{Fx, Name, Point, Rect};
use crate::ppu::{Color, DisplayList, Icon, Layer, Picture, Sprite};
use crate::rom::{Rom, SceneryLayer};

/// Shown behind a map that has no background colour.
pub(crate) const DEFAULT_BACKDROP: Color = Color::hex(0x3a3458);
/// Shown in the place of something that the ROM does not have.
const MISSING: Color = Color::hex(0xff00ff);
/// The most maps that are drawn at once.
pub(crate) const MAX_AREAS: usize = 32;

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
    /// Whether scenery that is not ready is waited for, rather than left out.
    waits: bool,
    /// Whether the map that fills most of the screen has been left out.
    lacks_scenery: bool,
    /// What the player knows the buttons as.
    #[doc(hidden)]
    pub labels: ButtonLabels,
}

impl<'a> Scene<'a> {
    pub(super) fn new(list: &'a mut DisplayList, rom: &'a Rom, scenery: &'a SceneryCache, waits: bool) -> Self {
        Self {
            list,
            rom,
            scenery,
            camera: None,
            flat: false,
            waits,
            lacks_scenery: false,
            labels: ButtonLabels::default(),
        }
    }

    pub(super) fn lacks_scenery(&self) -> bool {
        self.lacks_scenery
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
        let picture = self.find(image.into(), at);
        self.list.add_sprite(picture, at)
    }

    /// Adds a picture to the interface layer, with its top-left corner at a screen pixel.
    ///
    /// That layer lies over the world, and is untouched by its darkness, tint and fade. Its icons, panels, boxes and texts
    /// are drawn in the order of the calls, and cost no sprites.
    pub fn icon(&mut self, image: impl Into<PictureRef>, at: impl Into<Point>) -> &mut Icon {
        let at = at.into();
        let picture = self.find(image.into(), at);
        self.list.add_icon(picture, at, None, 0)
    }

    /// Fills a box of the interface layer with a picture that is cut into nine slices, `border` pixels from its edges. The
    /// corners stay as they are, and the rest repeats.
    pub fn panel(&mut self, image: impl Into<PictureRef>, area: Rect, border: i32) -> &mut Icon {
        let picture = self.find(image.into(), area.corner());
        self.list.add_icon(picture, area.corner(), Some(area.size()), border)
    }

    #[inline]
    fn find(&mut self, image: PictureRef, at: Point) -> Option<Picture> {
        match image {
            PictureRef::Picture(picture) => Some(picture),
            PictureRef::Named(name) => self.rom.picture(name).or_else(|| self.missing(name, at)),
        }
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

    /// Adds the level as play has changed it.
    pub(crate) fn level_without(&mut self, camera: Point, changes: &Changes) {
        self.camera = Some(camera);
        let view = Rect::at(camera, self.rom.view_size());
        let mut buffer = [0; MAX_AREAS];
        let areas = areas_in_view(self.rom.level(), view, &mut buffer);

        self.add_scenery(areas, Depth::BehindActors, view, changes);
        if changes.any_set() {
            let layer = self.list.add_layer(self.rom.stage().blank.as_ref());
            layer.scroll = camera.cell(Point::splat(self.rom.shrink()));
            for tile in self.tiles_set(view, changes) {
                self.list.edit_cell(tile.cell, tile.picture);
            }
        }
        self.list.place_sprites_here();
        self.add_scenery(areas, Depth::BeforeActors, view, changes);

        if let Some(&main) = areas.first()
            && !self.flat
        {
            let area = &self.rom.level().areas()[main];
            area.effects.apply(self.list, view.y - area.bounds.y, self.rom.shrink());
        }
    }

    fn tiles_set<'b>(&self, view: Rect, changes: &'b Changes) -> impl Iterator<Item = &'b SetTile> + use<'b> {
        changes.set_within(with_margin(view).cells(Point::splat(self.rom.level().tile())))
    }

    /// Adds the layers of each map that lie at one depth. The first map supplies the backdrop and the parallax layers.
    fn add_scenery(&mut self, areas: &[usize], depth: Depth, view: Rect, changes: &Changes) {
        for (rank, &area) in areas.iter().enumerate() {
            let cached = &self.scenery.level(self.rom)[area];
            let Some(scenery) = (if self.waits { Some(cached.get()) } else { cached.try_get() }) else {
                self.lacks_scenery |= rank == 0;
                continue;
            };
            if rank == 0 && depth == Depth::BehindActors {
                self.list.backdrop(scenery.backdrop.map_or(DEFAULT_BACKDROP, |color| color.with_alpha(255)));
            }
            let (behind, before) = scenery.layers.split_at(scenery.behind);
            let shows_parallax = rank == 0 && !self.flat;
            for source in if depth == Depth::BehindActors { behind } else { before } {
                if shows_parallax || source.is_fixed() {
                    self.add_scenery_layer(area, source, scenery.parallax_origin, view, changes);
                }
            }
        }
    }

    fn add_scenery_layer(
        &mut self,
        area: usize,
        source: &SceneryLayer,
        parallax_origin: Point,
        view: Rect,
        changes: &Changes,
    ) {
        let shrink = Point::splat(self.rom.shrink());
        // A layer that repeats is measured from the level's origin, so it does not jump from one map to the next.
        let origin = self.rom.stage().scenery[area].origin;
        let origin = Point::new(if source.wrap_x { 0 } else { origin.x }, if source.wrap_y { 0 } else { origin.y });
        let corner = view.corner().cell(shrink) - origin.cell(shrink);

        // A parallax layer lags by a part of the way from the parallax origin to the middle of the screen.
        let size = self.list.size();
        let away = corner + Point::new(size.x / 2, size.y / 2) - parallax_origin.cell(shrink);
        let lag = |factor: Fx, away: i32| ((Fx::ONE - factor) * away).floor();
        let layer = self.list.add_layer(Some(&source.plane));
        layer.scroll =
            corner - source.offset - Point::new(lag(source.parallax.x, away.x), lag(source.parallax.y, away.y));
        layer.name = source.name;
        layer.wrap_x = source.wrap_x;
        layer.wrap_y = source.wrap_y;
        layer.blend = source.blend;

        // The pieces that are gone, and the cells where a tile has been set, are blanked out.
        if source.pieces {
            for cell in self.rom.level().areas()[area].terrain.emptied_cells(with_margin(view), changes) {
                self.list.edit_cell(cell, None);
            }
        }
        let cell = source.plane.cell;
        if source.is_fixed() && cell.times(shrink) == Point::splat(self.rom.level().tile()) {
            let first = (origin.cell(shrink) + source.offset).cell(cell);
            for tile in self.tiles_set(view, changes) {
                self.list.edit_cell(tile.cell - first, None);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    BehindActors,
    BeforeActors,
}

/// A raster effect can shift a line sideways, and so show a little of what lies outside the view.
fn with_margin(view: Rect) -> Rect {
    view.grown(view.w / 8, view.h / 8)
}

/// Lists the maps on the screen in `buffer`, with the one that fills most of it first.
fn areas_in_view<'a>(level: &Level, view: Rect, buffer: &'a mut [usize; MAX_AREAS]) -> &'a [usize] {
    let mut count = 0;
    level.each_area_near(view, |index, area| {
        let is_shown = area.bounds.overlaps(view) || level.areas().len() == 1;
        if is_shown && count < MAX_AREAS && !buffer[..count].contains(&index) {
            buffer[count] = index;
            count += 1;
        }
    });
    let areas = &mut buffer[..count];
    areas.sort_unstable_by_key(|&area| (Reverse(level.areas()[area].bounds.intersection(view).area()), area));
    areas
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
