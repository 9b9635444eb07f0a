//! Puts a ROM together, for the importer and for games that make their art in code.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{AreaScenery, Contents, Project, Rom, Stage};
use crate::apu::{Bank, Sound, presets};
use crate::level::Level;
use crate::math::{Grid, Name, Point, Rect};
use crate::ppu::{Art, Bitmap, Font, Picture, Plane, Profile};
use crate::rules::RulesVersion;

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
    /// The first level that is given the names of pictures.
    named_from: usize,
    tile_maps: BTreeMap<Name, (Point, Grid<Option<Picture>>)>,
}

impl RomBuilder {
    /// A cartridge with nothing but the stock sound effects.
    pub fn new(profile: Profile) -> Self {
        let mut sounds = Bank::default();
        for (name, sound) in presets() {
            sounds.add_effect(name.into(), &sound);
        }
        let contents = Contents {
            title: String::new(),
            profile,
            art: Arc::default(),
            hitboxes: BTreeMap::new(),
            clips: BTreeMap::new(),
            tile_maps: Vec::new(),
            font: Arc::new(Font::built_in()),
            sounds,
            stages: vec![Stage::default()],
            supply: None,
            project: Project::BARE,
            rules: RulesVersion::ONE,
            fingerprint: 0,
            corrections: BTreeMap::new(),
        };
        Self { contents, art: Art::default(), named_from: 0, tile_maps: BTreeMap::new() }
    }

    /// Starts from all that `rom` holds.
    pub fn from_rom(rom: &Rom) -> Self {
        let contents = rom.contents().clone();
        Self {
            art: Art::clone(&contents.art),
            named_from: 0,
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

    /// Sets the version of the rules that the platformer plays under. A new ROM has version 1.
    pub fn rules(&mut self, rules: RulesVersion) {
        self.contents.rules = rules;
    }

    /// Stores a picture. Equal bitmaps are stored once. For a flipped tile, add [`Bitmap::flipped`].
    pub fn add(&mut self, bitmap: &Bitmap) -> Picture {
        self.art.add(bitmap)
    }

    /// Makes a looping animation of pictures and their durations in milliseconds. It needs at least one frame.
    pub fn animate(&mut self, frames: &[(Picture, u32)]) -> Option<Picture> {
        self.art.animate(frames)
    }

    /// Lets a scene ask for the picture by name, in place of any that had the name.
    pub fn name(&mut self, name: impl Into<Name>, picture: Picture) {
        let name = name.into();
        for stage in self.contents.stages[self.named_from..].iter_mut() {
            stage.pictures.insert(name, picture);
        }
    }

    /// Lets [`Tick::sound`](crate::Tick::sound) play an effect, in place of any that had the name.
    pub fn effect(&mut self, name: impl Into<Name>, sound: &Sound) {
        self.contents.sounds.add_effect(name.into(), sound);
    }

    /// Lets [`Tick::music`](crate::Tick::music) play a song, in place of any that had the name.
    pub fn music(&mut self, name: impl Into<Name>, sound: &Sound) {
        self.contents.sounds.add_song(name.into(), sound);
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
        for at in cells.bounds().points() {
            cells.set(at, picture(at.x, at.y));
        }
        self.tile_maps.insert(name.into(), (Point::new(cell.x.clamp(1, 1 << 20), cell.y.clamp(1, 1 << 20)), cells));
    }

    pub(crate) fn contents(&mut self) -> &mut Contents {
        &mut self.contents
    }

    /// Starts another level, with no pictures named.
    pub(crate) fn next_level(&mut self) {
        self.named_from = self.contents.stages.len();
        self.contents.stages.push(Stage::default());
    }

    /// The level that was started last.
    pub(crate) fn stage(&mut self) -> &mut Stage {
        &mut self.contents.stages[self.named_from]
    }

    /// Takes back the level that was started last. The first cannot be taken back, and is emptied.
    pub(crate) fn drop_level(&mut self) {
        self.contents.stages.pop();
        if self.contents.stages.is_empty() {
            self.contents.stages.push(Stage::default());
        }
        self.named_from = self.contents.stages.len() - 1;
    }

    /// Fills in the level that was started last.
    pub(crate) fn level(&mut self, name: &str, mut level: Level, shrink: i32) {
        level.rules = self.contents.rules;
        let stage = &mut self.contents.stages[self.named_from];
        stage.shrink = Some(shrink);
        stage.name = name.into();
        stage.level = Arc::new(level);
    }

    /// The number of the level that was started last.
    pub(crate) fn level_number(&self) -> usize {
        self.named_from
    }

    /// Gives a level the scenery of its next area.
    pub(crate) fn add_scenery(&mut self, level: usize, scenery: AreaScenery) {
        self.contents.stages[level].scenery.push(Arc::new(scenery));
    }

    /// The size of a picture, or failing that of the one with this name.
    pub(crate) fn size_of(&self, picture: Option<Picture>, name: &str) -> Point {
        picture.or_else(|| self.named(name.into())).map_or(Point::ZERO, |picture| self.art.size(picture))
    }

    pub(crate) fn named(&self, name: Name) -> Option<Picture> {
        self.contents.stages[self.named_from].pictures.get(&name).copied()
    }

    /// The finished cartridge, open at its first level.
    pub fn build(mut self) -> Rom {
        self.art.shrink_to_fit();
        let art = Arc::new(self.art);
        let plane = |cell, cells| Arc::new(Plane::new(art.clone(), cell, cells));
        let tile_maps = self.tile_maps.into_iter().map(|(name, (cell, cells))| (name, plane(cell, cells))).collect();
        for stage in &mut self.contents.stages {
            let cell = Point::splat((stage.level.tile() / stage.shrink.unwrap_or(1)).max(1));
            stage.blank = Some(plane(cell, Grid::new(Rect::default())));
        }
        Rom { contents: Arc::new(Contents { art, tile_maps, ..self.contents }), stage: 0 }
    }
}
