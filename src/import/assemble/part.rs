//! One map, from its tiles and objects to its collision, spawns and scenery. These are the steps of an import, in order.

use std::path::{Path, PathBuf};

use crate::files::tidy;
use crate::import::bake::{self, Plan};
use crate::import::infer::{self, PlacedSpawn, SpriteBaker, Start};
use crate::import::log::Logged;
use crate::import::map::Map;
use crate::import::reader::Files;
use crate::import::screen::Screen;
use crate::import::{LoadOptions, MapReport, ambience};
use crate::kit::vocabulary::MAP;
use crate::level::Area;
use crate::math::Point;
use crate::rom::Scenery;

/// A door to another map.
pub(super) struct Exit {
    /// Its index among its own map's spawns.
    pub spawn: usize,
    /// The file of the map beyond it.
    pub map: PathBuf,
}

/// One map of a level, done with its files, and still in its own pixels.
pub(super) struct Part {
    pub path: PathBuf,
    /// Where it is to lie in the level.
    pub origin: Point,
    pub area: Area,
    pub spawns: Vec<PlacedSpawn>,
    pub start: Start,
    pub plan: Plan,
    /// It is kept only for the first map. That of the others is baked again when the hero comes near.
    pub scenery: Option<Scenery>,
    /// Its doors to other maps.
    pub doors: Vec<Exit>,
    pub report: MapReport,
}

impl Part {
    pub(super) fn build(
        files: &mut Files,
        map: &Map,
        path: &Path,
        screen: &Screen,
        options: &LoadOptions,
        sprites: &mut SpriteBaker,
    ) -> Logged<Self> {
        let log = &mut files.log;
        let mut reading = infer::interpret(map, options);
        let plan = infer::plan_baking(map, &reading, screen.shrink);
        let mut spawns = infer::build_spawns(log, map, &reading, &plan, sprites)?;
        let terrain = infer::build_terrain(log, map, &reading, &plan)?;
        let scenery = bake::scenery(log, map, &plan)?;

        if let Some(player) = spawns.iter().find(|placed| placed.is_player())
            && let Some(picture) = player.spawn.picture
        {
            sprites.set_every_hero_pose(picture);
        }
        sprites.name_tiles(log, map)?;

        infer::move_out_of_walls(log, map, &terrain, &mut spawns, screen.tile, files.rules);
        let start = infer::choose_start(map, reading.view, &terrain, &spawns, screen.tile, options);
        reading.findings.extend(start.finding.clone());
        if let Some(place) = start.buried_marker {
            let message = "the start is inside a wall; the hero starts at the nearest free place";
            log.warn(place, message, "a point marks where the hero's feet go");
        }

        infer::lint_markup(log, map, &reading, &spawns, options);
        infer::lint_crowded_lines(log, map, &spawns, sprites.rom, screen);

        let doors = find_exits(files, &spawns);
        let report = MapReport::new(path, map, reading.view, reading.findings, scenery.bytes + terrain.bytes());
        let area = Area {
            name: map.name.clone(),
            bounds: map.bounds,
            view: reading.view,
            properties: map.properties.clone(),
            music: ambience::music(files, map, sprites.rom),
            effects: ambience::effects(&mut files.log, map),
            terrain,
        };
        let scenery = Some(scenery);
        Ok(Self { path: tidy(path), origin: Point::ZERO, area, spawns, start, plan, scenery, doors, report })
    }
}

fn find_exits(files: &mut Files, spawns: &[PlacedSpawn]) -> Vec<Exit> {
    let mut exits = Vec::new();
    for (index, placed) in spawns.iter().enumerate() {
        let file = MAP.text(&placed.spawn.properties);
        if placed.spawn.class == "door"
            && !file.is_empty()
            && let Some(map) = files.locate(placed.place, "the map", file, "the door leads nowhere")
        {
            exits.push(Exit { spawn: index, map });
        }
    }
    exits
}
