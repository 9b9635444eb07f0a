//! Puts a level together from one map or the maps of a world, and from every map that a door leads to.
//!
//! Each map becomes a [`Part`] in its own pixels. The parts are then given their positions, and joined by their doors.

mod doors;
mod part;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::bake::{self, Plan};
use super::infer::{self, PlacedSpawn, SpriteBaker};
use super::log::{Log, Logged};
use super::map::Map;
use super::project::Sheet;
use super::reader::Files;
use super::screen::Screen;
use super::stock::Stock;
use super::tiled::world_file;
use super::{LoadOptions, MapReport, limits};
use crate::files::{Source, tidy};
use crate::level::{Level, Properties};
use crate::math::{Point, Rect};
use crate::rom::{AreaScenery, RomBuilder, Scenery};
use crate::rules::RulesVersion;
use part::Part;

/// A map that only doors lead to lies this many tiles right of all others, too far to be seen from them.
const GAP_TILES: i32 = 256;

/// What the levels of one ROM share.
pub(super) struct Assembly<'a> {
    /// The properties that every map has unless it says otherwise.
    defaults: &'a Properties,
    sheets: &'a [Sheet],
    /// Whether there may be several levels, so that none is worth fitting the screen to.
    has_several_levels: bool,
    /// The first level's screen, whose profile and shrink all the others take.
    screen: Option<Screen>,
    /// The stock sprites, with the size of tile that they suit.
    stock: Option<(i32, Rc<Stock>)>,
    /// The scenery of each map so far, in order.
    scenery: Vec<PendingScenery>,
}

/// A map's scenery, or what it is to be baked from.
struct PendingScenery {
    level: usize,
    origin: Point,
    baked: Option<Scenery>,
    path: PathBuf,
    plan: Plan,
}

/// A map that the level needs. Only a world says where its maps lie.
#[derive(Clone)]
struct QueuedMap {
    path: PathBuf,
    origin: Option<Point>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(defaults: &'a Properties, sheets: &'a [Sheet], has_several_levels: bool) -> Self {
        Self { defaults, sheets, has_several_levels, screen: None, stock: None, scenery: Vec::new() }
    }

    /// Fills in the ROM's last level, and gives the reports on its maps and the properties of the first.
    ///
    /// `is_first_seen` says that the game opens in this level, so that its scenery is needed at once.
    pub(super) fn add_level(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        path: &Path,
        options: &LoadOptions,
        is_first_seen: bool,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Logged<(Vec<MapReport>, Properties)> {
        let earlier_errors = files.log.errors();
        let mut queue = Vec::new();
        for (path, origin) in world_file::maps_of(files, path)? {
            queue.push(QueuedMap { path, origin: Some(origin) });
        }
        let maps_in_world = queue.len();

        progress(&queue[0].path, 0, maps_in_world);
        let first_map = self.read_map(files, &queue[0].path)?;
        let properties = first_map.properties.clone();
        let screen = self.choose_screen(&mut files.log, &first_map, options, maps_in_world);
        rom.contents().profile = screen.profile;
        rom.contents().shrink = screen.shrink;
        let stock = self.install_sprites(files, rom, screen.tile_on_screen(), screen.shrink)?;
        let mut sprites = SpriteBaker::new(rom, &stock, screen.tile, screen.shrink);

        // The queue grows as doors lead to more maps.
        let mut parts: Vec<Part> = Vec::new();
        let mut first_map = Some(first_map);
        let mut options = options.clone();
        let mut next = 0;
        while let Some(queued) = queue.get(next).cloned() {
            progress(&queued.path, next, queue.len());
            next += 1;
            let map = first_map.take().map_or_else(|| self.read_map(files, &queued.path), Ok);
            let part = map.and_then(|map| Part::build(files, &map, &queued.path, &screen, &options, &mut sprites));
            // A start that the options give is a place in the first map.
            options.start = None;
            // A broken map has been logged, and the others are still worth checking.
            let Ok(mut part) = part else { continue };

            part.origin = queued.origin.unwrap_or_else(|| origin_beyond(&parts, &part, screen.tile));
            if !(is_first_seen && parts.is_empty()) {
                part.scenery = None;
            }
            for door in &part.doors {
                if !queue.iter().any(|known| tidy(&known.path) == door.map) {
                    queue.push(QueuedMap { path: door.map.clone(), origin: None });
                }
            }
            parts.push(part);
            check_limits(&mut files.log, &parts, queue.len())?;
        }
        if files.log.errors() > earlier_errors || parts.len() < queue.len() {
            files.log.checkpoint()?;
        }

        doors::connect(&mut files.log, &mut parts);
        let reports = self.join(rom, path, parts, maps_in_world, screen.tile);
        Ok((reports, properties))
    }

    fn read_map(&self, files: &mut Files, path: &Path) -> Logged<Map> {
        let mut map = super::tiled::read_map(files, path)?;
        map.properties.inherit(self.defaults);
        Ok(map)
    }

    fn choose_screen(&mut self, log: &mut Log, first_map: &Map, options: &LoadOptions, maps_in_world: usize) -> Screen {
        let is_alone = maps_in_world == 1 && !doors::has_exits(first_map) && !self.has_several_levels;
        let shared = *self.screen.get_or_insert_with(|| Screen::choose(log, first_map, options.profile, is_alone));
        Screen { tile: Screen::unit(first_map), ..shared }
    }

    /// Names the stock sprites and the project's, for a level whose tiles are `tile` screen pixels.
    pub(super) fn install_sprites(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        tile: i32,
        shrink: i32,
    ) -> Logged<Rc<Stock>> {
        let stock = match &self.stock {
            Some((suited_tile, stock)) if *suited_tile == tile => stock.clone(),
            _ => match Stock::new(tile, files.rules) {
                Ok(stock) => Rc::new(stock),
                Err(_) => return Err(files.log.error(files.log.map(), "the built-in sprites are damaged", "")),
            },
        };
        self.stock = Some((tile, stock.clone()));
        stock.install(rom, tile);
        let poses: Vec<_> = stock.names().filter(|name| name.as_str().starts_with("hero")).collect();
        for sheet in self.sheets {
            sheet.install(rom, shrink, &poses);
        }
        Ok(stock)
    }

    /// Moves each part to its origin, and makes one level of them all.
    fn join(
        &mut self,
        rom: &mut RomBuilder,
        path: &Path,
        parts: Vec<Part>,
        maps_in_world: usize,
        tile: i32,
    ) -> Vec<MapReport> {
        // The hero starts in the map of the world whose start is the most clearly marked.
        let home = parts[..maps_in_world].iter().min_by_key(|part| part.start.rule).unwrap_or(&parts[0]);
        let start = home.start.feet + home.origin;
        let bounds: Vec<Rect> = parts.iter().map(|part| part.area.bounds.shifted(part.origin)).collect();

        let mut areas = Vec::new();
        let mut spawns = Vec::new();
        let mut reports = Vec::new();
        for (index, part) in parts.into_iter().enumerate() {
            let Part { origin, mut area, .. } = part;
            area.bounds = bounds[index];
            area.terrain.place(origin, infer::edge_walls(area.bounds, area.view, &bounds, tile));
            areas.push(area);
            for PlacedSpawn { mut spawn, .. } in part.spawns {
                spawn.area = index;
                spawn.rect = spawn.rect.shifted(origin);
                for point in &mut spawn.path {
                    *point += origin;
                }
                spawns.push(spawn);
            }
            let level = rom.level_number();
            self.scenery.push(PendingScenery { level, origin, baked: part.scenery, path: part.path, plan: part.plan });
            reports.push(part.report);
        }

        let mut level = Level::new(areas, spawns, tile);
        level.set_start(start);
        rom.level(&path.file_stem().unwrap_or_default().to_string_lossy(), level);
        reports
    }

    /// Gives every level its scenery, once all files have been read. What is not baked yet will be baked from `source`.
    pub(super) fn finish(self, rom: &mut RomBuilder, source: &Arc<dyn Source>, rules: RulesVersion) {
        for PendingScenery { level, origin, baked, path, plan } in self.scenery {
            let source = source.clone();
            let scenery = match baked {
                Some(scenery) => AreaScenery::baked(origin, scenery),
                None => AreaScenery::on_demand(origin, Box::new(move || bake_again(&*source, rules, &path, &plan))),
            };
            rom.add_scenery(level, scenery);
        }
    }
}

/// The origin that puts a map well to the right of all `others`, on the same grid.
fn origin_beyond(others: &[Part], part: &Part, tile: i32) -> Point {
    let right = others.iter().map(|other| other.area.bounds.right() + other.origin.x).max().unwrap_or(0);
    Point::new((right / tile + GAP_TILES) * tile - part.area.bounds.x, 0)
}

fn check_limits(log: &mut Log, parts: &[Part], maps: usize) -> Logged<()> {
    let reach = parts.last().map_or(0, |part| part.origin.x.unsigned_abs());
    log.limit(log.map(), "pixels across all maps", reach.into(), 2 * limits::COORDINATE as u64)?;
    log.limit(log.map(), "maps", maps as u64, limits::MAPS as u64)?;
    let objects = parts.iter().map(|part| part.spawns.len() as u64).sum();
    log.limit(log.map(), "objects in all maps", objects, limits::OBJECTS as u64)
}

/// Reads a map's art again. If its files have been broken meanwhile, the map goes without.
fn bake_again(source: &dyn Source, rules: RulesVersion, path: &Path, plan: &Plan) -> Scenery {
    let mut files = Files::new(source, rules);
    let Ok(map) = super::tiled::read_map(&mut files, path) else { return Scenery::default() };
    bake::scenery(&mut files.log, &map, plan).unwrap_or_default()
}
