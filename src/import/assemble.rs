//! Puts a level together: the maps of a world, or one map, and every map that a door leads to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bake::{self, Plan};
use super::files::{Files, Source, tidy};
use super::infer::{self, Pictures, Placed, Survey};
use super::log::{Outcome, Place, quoted};
use super::map::Map;
use super::screen::Screen;
use super::stock::Stock;
use super::{LoadOptions, MapReport, Rule, limits, world_file};
use crate::kit::vocabulary::{AT, MAP, TO};
use crate::level::{Area, Level};
use crate::math::{Point, Rect};
use crate::rom::{Rom, RomBuilder, Scenery, SceneryShelf};

/// A map that only doors lead to lies this many tiles right of all others, too far to be seen from them.
const GAP_TILES: i32 = 256;

/// One map, done with its files, in its own pixels.
struct Part {
    path: PathBuf,
    origin: Point,
    area: Area,
    spawns: Vec<Placed>,
    start: (Point, Rule),
    plan: Plan,
    /// Kept only for the first map; the others' is baked again when it is near.
    scenery: Option<Scenery>,
    /// For each door to another map, its spawn and that map's file.
    doors: Vec<(usize, PathBuf)>,
    report: MapReport,
}

pub(super) fn assemble(
    files: &mut Files,
    source: &Arc<dyn Source>,
    path: &Path,
    options: &LoadOptions,
    progress: &mut dyn FnMut(&Path, usize, usize),
) -> Outcome<(Rom, Vec<MapReport>)> {
    let mut queue: Vec<(PathBuf, Option<Point>)> =
        world_file::maps_of(files, path)?.into_iter().map(|(path, origin)| (path, Some(origin))).collect();
    let in_world = queue.len();
    progress(&queue[0].0, 0, in_world);
    let first = Map::read(files, &queue[0].0)?;
    let screen = Screen::choose(&mut files.log, &first, options.profile, in_world == 1 && !has_exits(&first));
    let stock = Stock::new(screen.tile_on_screen())
        .map_err(|_| files.log.error(first.place, "the built-in sprites are damaged", ""))?;
    let mut rom = RomBuilder::new(screen.profile);
    rom.title(
        Some(infer::TITLE.text(&first.properties))
            .filter(|title| !title.is_empty())
            .unwrap_or(&path.file_stem().unwrap_or_default().to_string_lossy()),
    );
    stock.install(&mut rom, screen.tile_on_screen());

    let mut pictures = Pictures::new(&mut rom, &stock, screen.tile, screen.shrink);
    let (mut parts, mut first): (Vec<Part>, _) = (Vec::new(), Some(first));
    let mut next = 0;
    while let Some((path, origin)) = queue.get(next).cloned() {
        progress(&path, next, queue.len());
        next += 1;
        let own = LoadOptions { start: options.start.filter(|_| next == 1), ..options.clone() };
        // A broken map has been logged, and the others are still worth checking.
        let Ok(mut part) = first
            .take()
            .map_or_else(|| Map::read(files, &path), Ok)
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
        part.scenery = part.scenery.filter(|_| parts.is_empty());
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
    files.log.checkpoint()?;
    connect_doors(files, &mut parts);

    let home = parts[..in_world].iter().enumerate().min_by_key(|(_, part)| part.start.1).map_or(0, |(index, _)| index);
    let start = parts[home].start.0 + parts[home].origin;
    let bounds: Vec<Rect> = parts.iter().map(|part| part.area.bounds.shifted(part.origin)).collect();
    let (mut areas, mut spawns, mut shelves, mut reports) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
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
        shelves.push(match scenery {
            Some(scenery) if bounds.len() == 1 => SceneryShelf::permanent(origin, scenery),
            scenery => SceneryShelf::streamed(origin, scenery, rebake(source.clone(), path, plan)),
        });
        reports.push(report);
    }
    let mut level = Level::new(areas, spawns, screen.tile);
    level.set_start(start);
    rom.level(level, screen.shrink, shelves);
    Ok((rom.build(), reports))
}

fn has_exits(map: &Map) -> bool {
    map.layers
        .iter()
        .flat_map(|layer| layer.objects())
        .any(|object| object.class.eq_ignore_ascii_case("door") && !MAP.text(&object.properties).is_empty())
}

/// Reads a map's art again. If its files have changed for the worse meanwhile, it goes without.
fn rebake(source: Arc<dyn Source>, path: PathBuf, plan: Plan) -> Box<dyn Fn() -> Scenery + Send + Sync> {
    Box::new(move || {
        let mut files = Files::new(&*source);
        Map::read(&mut files, &path).and_then(|map| bake::scenery(&mut files.log, &map, &plan)).unwrap_or_default()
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
    infer::settle(log, map, &terrain, &mut spawns, screen.tile);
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
