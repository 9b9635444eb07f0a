//! Puts a level together: the maps of a world, or one map, and every map that a door leads to.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::bake::{self, Plan};
use super::infer::{self, Pictures, Placed, Survey};
use super::log::{Outcome, Place, quoted};
use super::map::Map;
use super::project::Sheet;
use super::screen::Screen;
use super::stock::Stock;
use super::{Inference, LoadOptions, MapReport, limits, looks, world_file};
use crate::files::{Source, tidy};
use crate::import::reader::Files;
use crate::kit::vocabulary::{AT, MAP, TO};
use crate::level::{Area, Level, Properties};
use crate::math::{Point, Rect};
use crate::rom::{AreaScenery, RomBuilder, Scenery};
use crate::rules::RulesVersion;

/// A map that only doors lead to lies this many tiles right of all others, too far to be seen from them.
const GAP_TILES: i32 = 256;

/// One map, done with its files, in its own pixels.
struct Part {
    path: PathBuf,
    origin: Point,
    area: Area,
    spawns: Vec<Placed>,
    start: (Point, Inference),
    plan: Plan,
    /// Kept only for the first map; the others' is baked again when it is near.
    scenery: Option<Scenery>,
    /// For each door to another map, its spawn and that map's file.
    doors: Vec<(usize, PathBuf)>,
    report: MapReport,
}

/// What the levels of one ROM share.
pub(super) struct Assembly<'a> {
    defaults: &'a Properties,
    sheets: &'a [Sheet],
    /// Whether there may be several levels, so that none is worth fitting the screen to.
    several: bool,
    /// The first level's, whose profile and shrink all take.
    screen: Option<Screen>,
    /// With the size of tile that it suits.
    stock: Option<(i32, Rc<Stock>)>,
    /// The scenery of each map so far, in order, with the number of its level.
    looks: Vec<(usize, Look)>,
}

/// A map's scenery, or what it is to be baked from.
struct Look {
    origin: Point,
    baked: Option<Scenery>,
    path: PathBuf,
    plan: Plan,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(defaults: &'a Properties, sheets: &'a [Sheet], several: bool) -> Self {
        Self { defaults, sheets, several, screen: None, stock: None, looks: Vec::new() }
    }

    /// Gives every level its scenery, once all files have been read. What is not baked yet will be baked from `source`.
    pub(super) fn finish(self, rom: &mut RomBuilder, source: &Arc<dyn Source>, rules: RulesVersion) {
        for (level, look) in self.looks {
            let scenery = match look.baked {
                Some(scenery) => AreaScenery::baked(look.origin, scenery),
                None => AreaScenery::on_demand(look.origin, rebake(source.clone(), rules, look.path, look.plan)),
            };
            rom.add_scenery(level, scenery);
        }
    }

    /// Names the stock sprites and the project's, for a level whose tiles are `tile` screen pixels.
    pub(super) fn dress(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        tile: i32,
        shrink: i32,
    ) -> Outcome<Rc<Stock>> {
        let stock = match self.stock.take().filter(|(own, _)| *own == tile) {
            Some((_, stock)) => stock,
            None => Rc::new(
                Stock::new(tile)
                    .map_err(|_| files.log.error(files.log.map(), "the built-in sprites are damaged", ""))?,
            ),
        };
        stock.install(rom, tile);
        let poses: Vec<_> = stock.names().filter(|name| name.as_str().starts_with("hero")).collect();
        self.sheets.iter().for_each(|sheet| sheet.install(rom, shrink, &poses));
        Ok(self.stock.insert((tile, stock)).1.clone())
    }

    fn read(&self, files: &mut Files, path: &Path) -> Outcome<Map> {
        let mut map = super::tiled::read_map(files, path)?;
        map.properties.inherit(self.defaults);
        Ok(map)
    }
}

/// Fills in the ROM's last level. `shown` says that it is the first to be seen. Gives its first map's properties too.
pub(super) fn assemble(
    files: &mut Files,
    assembly: &mut Assembly,
    rom: &mut RomBuilder,
    path: &Path,
    options: &LoadOptions,
    shown: bool,
    progress: &mut dyn FnMut(&Path, usize, usize),
) -> Outcome<(Vec<MapReport>, Properties)> {
    let errors = files.log.errors();
    let mut queue: Vec<(PathBuf, Option<Point>)> =
        world_file::maps_of(files, path)?.into_iter().map(|(path, origin)| (path, Some(origin))).collect();
    let in_world = queue.len();
    progress(&queue[0].0, 0, in_world);
    let first = assembly.read(files, &queue[0].0)?;
    let alone = in_world == 1 && !has_exits(&first) && !assembly.several;
    let screen = *assembly.screen.get_or_insert_with(|| Screen::choose(&mut files.log, &first, options.profile, alone));
    let (screen, properties) = (Screen { tile: Screen::unit(&first), ..screen }, first.properties.clone());
    (rom.contents().profile, rom.contents().shrink) = (screen.profile, screen.shrink);
    let stock = assembly.dress(files, rom, screen.tile_on_screen(), screen.shrink)?;

    let mut pictures = Pictures::new(rom, &stock, screen.tile, screen.shrink);
    let (mut parts, mut first): (Vec<Part>, _) = (Vec::new(), Some(first));
    let mut next = 0;
    while let Some((path, origin)) = queue.get(next).cloned() {
        progress(&path, next, queue.len());
        next += 1;
        let own = LoadOptions { start: options.start.filter(|_| next == 1), ..options.clone() };
        // A broken map has been logged, and the others are still worth checking.
        let Ok(mut part) = first
            .take()
            .map_or_else(|| assembly.read(files, &path), Ok)
            .and_then(|map| read_part(files, &map, &path, &screen, &own, &mut pictures))
        else {
            continue;
        };
        let right = parts.iter().map(|part| part.area.bounds.right() + part.origin.x).max().unwrap_or(0);
        part.origin =
            origin.unwrap_or(Point::new((right / screen.tile + GAP_TILES) * screen.tile - part.area.bounds.x, 0));
        files.log.limit(
            files.log.map(),
            "pixels across all maps",
            part.origin.x.unsigned_abs().into(),
            2 * limits::COORDINATE as u64,
        )?;
        part.scenery = part.scenery.filter(|_| parts.is_empty() && shown);
        for (_, door) in &part.doors {
            if !queue.iter().any(|(known, _)| tidy(known) == *door) {
                queue.push((door.clone(), None));
            }
        }
        parts.push(part);
        files.log.limit(files.log.map(), "maps", queue.len() as u64, limits::MAPS as u64)?;
        files.log.limit(
            files.log.map(),
            "objects in all maps",
            parts.iter().map(|part| part.spawns.len() as u64).sum(),
            limits::OBJECTS as u64,
        )?;
    }
    files.log.checkpoint().or_else(|refused| {
        if files.log.errors() > errors || parts.len() < queue.len() { Err(refused) } else { Ok(()) }
    })?;
    connect_doors(files, &mut parts);

    let home = parts[..in_world].iter().enumerate().min_by_key(|(_, part)| part.start.1).map_or(0, |(index, _)| index);
    let start = parts[home].start.0 + parts[home].origin;
    let bounds: Vec<Rect> = parts.iter().map(|part| part.area.bounds.shifted(part.origin)).collect();
    let (mut areas, mut spawns, mut reports) = (Vec::new(), Vec::new(), Vec::new());
    for (index, Part { path, origin, mut area, spawns: placed, plan, scenery, report, .. }) in
        parts.into_iter().enumerate()
    {
        area.bounds = bounds[index];
        area.terrain.place(origin, infer::walls(area.bounds, area.view, &bounds, screen.tile));
        areas.push(area);
        spawns.extend(placed.into_iter().map(|Placed { mut spawn, .. }| {
            (spawn.area, spawn.rect) = (index, spawn.rect.shifted(origin));
            spawn.path.iter_mut().for_each(|point| *point += origin);
            spawn
        }));
        assembly.looks.push((rom.level_number(), Look { origin, baked: scenery, path, plan }));
        reports.push(report);
    }
    let mut level = Level::new(areas, spawns, screen.tile);
    level.set_start(start);
    rom.level(&path.file_stem().unwrap_or_default().to_string_lossy(), level);
    Ok((reports, properties))
}

fn has_exits(map: &Map) -> bool {
    map.layers
        .iter()
        .flat_map(|layer| layer.objects())
        .any(|object| object.class.eq_ignore_ascii_case("door") && !MAP.text(&object.properties).is_empty())
}

/// Reads a map's art again. If its files have changed for the worse meanwhile, it goes without.
fn rebake(
    source: Arc<dyn Source>,
    rules: RulesVersion,
    path: PathBuf,
    plan: Plan,
) -> Box<dyn Fn() -> Scenery + Send + Sync> {
    Box::new(move || {
        let mut files = Files::new(&*source, rules);
        super::tiled::read_map(&mut files, &path)
            .and_then(|map| bake::scenery(&mut files.log, &map, &plan))
            .unwrap_or_default()
    })
}

fn read_part(
    files: &mut Files,
    map: &Map,
    path: &Path,
    screen: &Screen,
    options: &LoadOptions,
    pictures: &mut Pictures,
) -> Outcome<Part> {
    let log = &mut files.log;
    let mut survey = Survey::new(map, options);
    let plan = survey.plan(map, screen.shrink);
    let mut spawns = infer::spawns(log, map, &survey, &plan, pictures)?;
    let terrain = infer::terrain(log, map, &survey, &plan)?;
    let scenery = bake::scenery(log, map, &plan)?;
    let player = spawns.iter().find(|placed| placed.spawn.class == "player").map(|placed| &placed.spawn);
    player.and_then(|player| player.picture).into_iter().for_each(|picture| pictures.dress_hero(picture));
    pictures.name_tiles(log, map)?;
    infer::settle(log, map, &terrain, &mut spawns, screen.tile, files.rules);
    let start = infer::find_start(log, map, &mut survey, &terrain, &spawns, screen.tile, options);
    infer::lint(log, map, &survey, &spawns, options);
    infer::lint_sprites(log, map, &spawns, pictures.rom, screen);

    let leads_out = |placed: &Placed| placed.spawn.class == "door" && !MAP.text(&placed.spawn.properties).is_empty();
    let doors = spawns.iter().enumerate().filter(|(_, placed)| leads_out(placed));
    let doors = doors.filter_map(|(index, door)| {
        Some((index, files.locate(door.place, "the map", MAP.text(&door.spawn.properties), "the door leads nowhere")?))
    });
    let doors = doors.collect();
    let report = MapReport::new(path, map, survey.view, survey.findings, scenery.bytes + terrain.bytes());
    let area = Area {
        name: map.name.clone(),
        bounds: map.bounds,
        view: survey.view,
        properties: map.properties.clone(),
        music: looks::music(files, map, pictures.rom),
        effects: looks::effects(&mut files.log, map),
        terrain,
    };
    Ok(Part { path: tidy(path), origin: Point::ZERO, area, spawns, start, plan, scenery: Some(scenery), doors, report })
}

fn connect_doors(files: &mut Files, parts: &mut [Part]) {
    let mut exits: Vec<(usize, usize, Point)> = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for (door, Placed { spawn, place, .. }) in
            part.spawns.iter().enumerate().filter(|(_, placed)| placed.spawn.class == "door")
        {
            let beyond = part
                .doors
                .iter()
                .find(|(known, _)| *known == door)
                .and_then(|(_, path)| parts.iter().find(|other| other.path == *path));
            let feet = match beyond {
                Some(other) => Some(arrival(files, other, AT.text(&spawn.properties), *place) + other.origin),
                None => TO
                    .objects(&spawn.properties)
                    .find_map(|id| part.spawns.iter().find(|to| to.spawn.id == id))
                    .map(|to| to.spawn.rect.feet() + part.origin),
            };
            exits.extend(feet.map(|feet| (index, door, feet)));
        }
    }
    exits.into_iter().for_each(|(part, door, feet)| parts[part].spawns[door].spawn.exit = Some(feet));
}

fn arrival(files: &mut Files, part: &Part, name: &str, door: Place) -> Point {
    let named = part.spawns.iter().find(|placed| !name.is_empty() && placed.spawn.name.eq_ignore_ascii_case(name));
    if named.is_none() && !name.is_empty() {
        let message =
            format!("the door leads to {}, but {} has no object of that name", quoted(name), part.path.display());
        files.log.warn(door, message, "it leads to that map's start instead");
    }
    named.map_or(part.start.0, |placed| placed.spawn.rect.feet())
}
