//! What maps become for the game: collision, spawns and properties.
//!
//! A [`Level`] is part of the ROM, and never changes in play. What play does to it, such as taking a coin tile, is kept
//! in [`Changes`], which is part of the game's state. Every question about collision is therefore asked of both.
//!
//! A coin tile or a breakable tile is called a *piece*. Each has a number, so that one bit can say whether it is gone.

mod changes;
mod effects;
mod footprint;
mod matter;
mod properties;
mod spawn;
mod terrain;
mod terrain_builder;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

pub(crate) use changes::{Changes, SetTile};
pub(crate) use effects::Effects;
pub(crate) use footprint::{Footprint, Outline};
pub use matter::Matter;
pub use properties::{Properties, Value};
pub use spawn::Spawn;
pub(crate) use terrain::Terrain;
pub(crate) use terrain_builder::{Patches, Surface, TerrainBuilder};

use crate::math::{Grid, Name, Point, Rect, sort_by_key};
use crate::rules::RulesVersion;

/// The side of a square in the index of areas, in pixels.
const INDEX_CELL: Point = Point::splat(1024);

/// From where a map is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// From the side, with gravity.
    #[default]
    Side,
    /// From above.
    Top,
}

/// One map of a [`Level`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Area {
    /// The map's file name without its extension.
    pub name: String,
    /// Where it lies in the level.
    pub bounds: Rect,
    /// From where it is seen.
    pub view: View,
    /// The map's custom properties.
    pub properties: Properties,
    /// The song that its `music` property names, for [`Tick::music`](crate::Tick::music). Empty if there is none.
    pub music: Name,
    pub(crate) effects: Effects,
    pub(crate) terrain: Terrain,
}

/// A map, or the maps of a world together with those that their doors lead to, in one space of map pixels.
#[derive(Debug)]
pub struct Level {
    areas: Vec<Area>,
    spawns: Vec<Spawn>,
    /// Indices of `spawns`, sorted by area and Tiled id.
    by_id: Vec<u32>,
    /// For an area and an id that it refers to, the other area that has the object.
    pub(crate) links: BTreeMap<(usize, u32), usize>,
    tile: i32,
    start: Point,
    /// For each square, an entry of `neighbourhoods`, which lists the areas whose terrain reaches into it.
    index: Grid<u32>,
    neighbourhoods: Vec<Vec<u16>>,
    pieces: u32,
    /// What the player is told as the level starts, such as that the hero has been given a double jump.
    pub(crate) advice: String,
    /// The rules by which bodies move through it.
    pub(crate) rules: RulesVersion,
}

impl Level {
    pub(crate) fn new(mut areas: Vec<Area>, spawns: Vec<Spawn>, tile: i32) -> Self {
        let reach = |area: &Area| area.terrain.reach().union(area.bounds).cells(INDEX_CELL);
        let mut index = Grid::new(areas.iter().map(reach).fold(Rect::default(), Rect::union));
        let mut neighbourhoods = vec![Vec::new()];
        let mut pieces = 0;
        for (area, number) in areas.iter_mut().zip(0..) {
            pieces = area.terrain.number_pieces_from(pieces);
            // Squares that had the same list before this area was added have the same list after it.
            let mut extended = rustc_hash::FxHashMap::default();
            for square in reach(area).points() {
                let old: u32 = index.get(square);
                let new = extended.entry(old).or_insert_with(|| {
                    neighbourhoods.push([&neighbourhoods[old as usize][..], &[number]].concat());
                    neighbourhoods.len() as u32 - 1
                });
                index.set(square, *new);
            }
        }
        let mut level = Self {
            areas,
            spawns: Vec::new(),
            by_id: Vec::new(),
            links: BTreeMap::new(),
            tile,
            start: Point::ZERO,
            index,
            neighbourhoods,
            pieces,
            advice: String::new(),
            rules: RulesVersion::ONE,
        };
        level.set_spawns(spawns);
        level
    }

    pub(crate) fn set_spawns(&mut self, spawns: Vec<Spawn>) {
        self.by_id = (0..spawns.len() as u32).collect();
        sort_by_key(&mut self.by_id, |&spawn| (spawns[spawn as usize].area, spawns[spawn as usize].id));
        self.spawns = spawns;
    }

    /// Adds a sentence to what the player is told as the level starts.
    pub(crate) fn advise(&mut self, sentence: &str) {
        if !self.advice.is_empty() {
            self.advice.push(' ');
        }
        self.advice.push_str(sentence);
    }

    /// Sets a property of the first map, which is where the hero's moves and the objective are read from.
    pub(crate) fn set_property(&mut self, name: &str, value: Value) {
        if let Some(area) = self.areas.first_mut() {
            area.properties.set(name, value);
        }
    }

    pub(crate) fn set_start(&mut self, feet: Point) {
        self.start = feet;
    }

    /// The maps. The first is the one that was opened.
    pub fn areas(&self) -> &[Area] {
        &self.areas
    }

    /// The index of the first area that holds `point`.
    pub fn area_at(&self, point: Point) -> Option<usize> {
        let near = &self.neighbourhoods[self.index.get(point.cell(INDEX_CELL)) as usize];
        near.iter().map(|&area| usize::from(area)).find(|&area| self.areas[area].bounds.contains(point))
    }

    /// The objects of all maps, except those that became terrain or nameless scenery.
    pub fn spawns(&self) -> &[Spawn] {
        &self.spawns
    }

    /// The index in [`spawns`](Self::spawns) of the object that an area knows by this id. In an LDtk world it may lie in
    /// another area.
    pub fn find_spawn(&self, area: usize, id: u32) -> Option<usize> {
        let area = self.links.get(&(area, id)).copied().unwrap_or(area);
        let key = |&spawn: &u32| (self.spawns[spawn as usize].area, self.spawns[spawn as usize].id);
        let position = self.by_id.binary_search_by_key(&(area, id), key).ok()?;
        // The spawns that came from tile layers all have id 0, and cannot be referred to.
        (id != 0).then(|| self.by_id[position] as usize)
    }

    /// The length in map pixels that speeds and sizes are measured in: a tile, unless the map says otherwise.
    pub fn tile(&self) -> i32 {
        self.tile
    }

    /// Where the hero's feet start.
    pub fn start(&self) -> Point {
        self.start
    }

    pub(crate) fn pieces(&self) -> u32 {
        self.pieces
    }

    /// Calls `visit` with every area whose terrain may reach into `rect`, some perhaps more than once.
    #[inline]
    pub(crate) fn each_area_near(&self, rect: Rect, mut visit: impl FnMut(usize, &Area)) {
        if let [only] = &self.areas[..] {
            return visit(0, only);
        }
        for square in rect.cells(INDEX_CELL).intersection(self.index.bounds()).points() {
            for &area in &self.neighbourhoods[self.index.get(square) as usize] {
                visit(area.into(), &self.areas[usize::from(area)]);
            }
        }
    }

    /// Which of the `wanted` kinds of matter lie in `rect`.
    #[inline]
    pub(crate) fn touch(&self, rect: Rect, wanted: Matter, changes: &Changes) -> Matter {
        let in_maps = |rect| {
            let mut found = Matter::NONE;
            self.each_area_near(rect, |_, area| found |= area.terrain.touch(rect, wanted, changes));
            found
        };
        if changes.any_set() && !rect.is_empty() {
            changes.touch(rect, self.tile, &in_maps) & wanted
        } else {
            in_maps(rect)
        }
    }

    /// How many coin or breakable tiles of the `wanted` kind have not been taken.
    pub(crate) fn pieces_left(&self, wanted: Matter, changes: &Changes) -> usize {
        let pieces =
            self.areas.iter().flat_map(|area| area.terrain.piece_matter.iter().zip(area.terrain.first_piece..));
        pieces.filter(|&(matter, piece)| matter.has(wanted) && !changes.is_taken(piece)).count()
    }
}

impl Level {
    /// Hashes all that the rules read of it.
    pub(crate) fn hash_play(&self, hasher: &mut impl Hasher) {
        (self.tile, self.start).hash(hasher);
        for area in &self.areas {
            (area.bounds, area.view == View::Top, &area.terrain).hash(hasher);
            area.properties.hash(hasher);
        }
        for Spawn { area, id, class, name, rect, picture, flipped, unseen, path, exit, properties } in &self.spawns {
            (area, id, class, name, rect, picture, flipped, unseen, path, exit, properties).hash(hasher);
        }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new(), 16)
    }
}
