use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Contents, Rom, SceneryShelf};
use crate::level::Level;
use crate::math::{Grid, Name, Point, Rect};
use crate::ppu::{Art, Bitmap, Picture, Plane, Profile};

/// Makes a [`Rom`] in code, or adds to one that was loaded.
///
/// ```
/// use tilebeam::{Bitmap, Color, Point, Profile, RomBuilder};
///
/// let mut rom = RomBuilder::new(Profile::GB);
/// let stripes = rom.add(&Bitmap::from_fn(8, 8, |x, _| if x < 4 { Color::WHITE } else { Color::CLEAR }));
/// rom.name("stripes", stripes);
/// rom.tile_map("fence", Point::new(8, 8), Point::new(20, 18), |_, row| (row > 15).then_some(stripes));
/// assert_eq!(rom.build().picture("stripes"), Some(stripes));
/// ```
pub struct RomBuilder {
    contents: Contents,
    art: Art,
    pictures: BTreeMap<Name, Picture>,
    tile_maps: BTreeMap<Name, (Point, Grid<Option<Picture>>)>,
}

impl RomBuilder {
    /// An empty cartridge.
    pub fn new(profile: Profile) -> Self {
        Self::from_rom(&Rom(Arc::new(Contents {
            title: String::new(),
            profile,
            shrink: 1,
            art: Arc::default(),
            pictures: Vec::new(),
            tile_maps: Vec::new(),
            level: Arc::default(),
            scenery: Arc::default(),
        })))
    }

    /// Starts from all that `rom` holds.
    pub fn from_rom(rom: &Rom) -> Self {
        let contents = Contents::clone(&rom.0);
        Self {
            art: Art::clone(&contents.art),
            pictures: contents.pictures.iter().copied().collect(),
            tile_maps: contents
                .tile_maps
                .iter()
                .map(|(name, plane)| (*name, (plane.cell, plane.cells.clone())))
                .collect(),
            contents,
        }
    }

    /// Sets the game's name.
    pub fn title(&mut self, title: &str) {
        title.clone_into(&mut self.contents.title);
    }

    /// Sets the machine that the game runs on.
    pub fn profile(&mut self, profile: Profile) {
        self.contents.profile = profile;
    }

    /// Stores a picture. Equal bitmaps are stored once. For a flipped tile, add [`Bitmap::flipped`].
    pub fn add(&mut self, bitmap: &Bitmap) -> Picture {
        self.art.add(bitmap)
    }

    /// Makes a looping animation of pictures and their durations in milliseconds. `None` if there are no frames.
    pub fn animate(&mut self, frames: &[(Picture, u32)]) -> Option<Picture> {
        self.art.animate(frames)
    }

    /// Lets a scene ask for the picture by name, in place of any that had the name.
    pub fn name(&mut self, name: impl Into<Name>, picture: Picture) {
        self.pictures.insert(name.into(), picture);
    }

    /// Stores a grid for [`Scene::layer`](crate::Scene::layer): `size` columns and rows of cells that are `cell` pixels
    /// large, with `picture(column, row)` in each. Pictures of another size than the cell are not drawn.
    pub fn tile_map(
        &mut self,
        name: impl Into<Name>,
        cell: Point,
        size: Point,
        mut picture: impl FnMut(i32, i32) -> Option<Picture>,
    ) {
        let mut cells = Grid::new(Rect::at(Point::ZERO, size));
        cells.bounds().points().for_each(|at| cells.set(at, picture(at.x, at.y)));
        self.tile_maps.insert(name.into(), (Point::new(cell.x.clamp(1, 1 << 20), cell.y.clamp(1, 1 << 20)), cells));
    }

    pub(crate) fn level(&mut self, level: Level, shrink: i32, scenery: Vec<SceneryShelf>) {
        (self.contents.level, self.contents.shrink, self.contents.scenery) = (Arc::new(level), shrink, scenery.into());
    }

    /// The size of a picture, or failing that of the one with this name.
    pub(crate) fn size_of(&self, picture: Option<Picture>, name: &str) -> Point {
        picture
            .or_else(|| self.pictures.get(&name.into()).copied())
            .map_or(Point::ZERO, |picture| self.art.size(picture))
    }

    /// The finished cartridge.
    pub fn build(mut self) -> Rom {
        self.art.shrink_to_fit();
        let art = Arc::new(self.art);
        let planes =
            self.tile_maps.into_iter().map(|(name, (cell, cells))| (name, Plane { art: art.clone(), cell, cells }));
        let tile_maps = planes.map(|(name, plane)| (name, Arc::new(plane))).collect();
        Rom(Arc::new(Contents { art, pictures: self.pictures.into_iter().collect(), tile_maps, ..self.contents }))
    }
}
