//! One map, from its tiles and objects to its collision, spawns and scenery. These are the steps of an import, in order.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files::tidy;
use crate::import::bake::{self, Plan};
use crate::import::corrections::{self, Corrections};
use crate::import::infer::{self, Brief, Choice, HeroFit, PlacedSpawn, Reading, SpriteBaker, Start, rules_1};
use crate::import::log::{Logged, Place};
use crate::import::map::Map;
use crate::import::reader::Files;
use crate::import::screen::Screen;
use crate::import::{LoadOptions, MapReport, ambience, editors};
use crate::kit::vocabulary::{MAP, TO};
use crate::level::Area;
use crate::math::Point;
use crate::rom::{LayerCounts, Scenery};

/// A door to another map.
pub(super) struct Exit {
    /// Its index among its own map's spawns.
    pub spawn: usize,
    /// The file of the map beyond it.
    pub map: PathBuf,
    /// The id of the object there that it leads to, if it refers to one.
    pub object: Option<u32>,
}

/// A map, with what has been decided about it. The screen is chosen between this and building it.
pub(super) struct Decided {
    pub map: Map,
    reading: Reading,
    /// Rules 1 makes no choices.
    choice: Option<Choice>,
    corrections: Corrections,
}

/// What a map is decided with, besides its own files.
pub(super) struct Circumstances<'a> {
    pub options: &'a LoadOptions,
    /// The name that its corrections go by.
    pub name: &'a str,
    pub is_ours: bool,
    /// The hero of its level, if it is not the level's first map.
    pub hero: Option<HeroFit>,
    /// The length that counts as a tile in its level, likewise.
    pub tile: Option<i32>,
}

impl Decided {
    pub(super) fn new(files: &mut Files, map: Map, path: &Path, circumstances: &Circumstances) -> Logged<Self> {
        let &Circumstances { options, name, is_ours, hero, tile } = circumstances;
        let (corrections, place) = corrections::read(files, path, name, options)?;
        if !files.rules.reads_maps_by_play() {
            return Ok(Self { reading: rules_1::interpret(&map, options), map, choice: None, corrections });
        }
        let tile = tile.unwrap_or_else(|| Screen::unit(&map));
        let (reading, choice) = infer::choose(&map, Brief { options, corrections: &corrections, is_ours, tile, hero });
        for stray in &choice.stray_corrections {
            files.log.warn(
                place,
                format!("the correction to {stray} fits nothing in the map"),
                "the map may have changed since",
            );
        }
        Ok(Self { map, reading, choice: Some(choice), corrections })
    }

    pub(super) fn hero(&self) -> Option<HeroFit> {
        Some(self.choice.as_ref()?.hero)
    }

    /// The length in map pixels that sizes and speeds are measured in.
    pub(super) fn unit(&self) -> i32 {
        self.hero().map_or(Screen::unit(&self.map), |hero| hero.unit)
    }
}

/// One map of a level, done with its files, and still in its own pixels.
pub(super) struct Part {
    pub path: PathBuf,
    pub place: Place,
    /// Where it is to lie in the level.
    pub origin: Point,
    pub area: Area,
    pub spawns: Vec<PlacedSpawn>,
    pub start: Start,
    pub plan: Plan,
    /// It is let go unless it is needed at once, and baked again when the hero comes near.
    pub scenery: Option<Scenery>,
    pub layers: LayerCounts,
    /// Its doors to other maps.
    pub doors: Vec<Exit>,
    /// The maps of the objects elsewhere that it refers to, by their ids.
    pub links: BTreeMap<u32, PathBuf>,
    pub report: MapReport,
    pub choice: Option<Choice>,
    pub corrections: Corrections,
}

impl Part {
    pub(super) fn build(
        files: &mut Files,
        decided: Decided,
        path: &Path,
        screen: &Screen,
        options: &LoadOptions,
        sprites: &mut SpriteBaker,
    ) -> Logged<Self> {
        let Decided { map, mut reading, choice, corrections } = decided;
        let map = &map;
        let log = &mut files.log;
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
        let start = match &choice {
            Some(choice) => infer::settle_start(map, choice.start, &terrain, &spawns, choice.hero),
            None => rules_1::choose_start(map, reading.view, &terrain, &spawns, screen.tile, options),
        };
        reading.findings.extend(start.finding.clone());
        if let Some(place) = start.buried_marker {
            let message = "the start is inside a wall; the hero starts at the nearest free place";
            log.warn(place, message, "a point marks where the hero's feet go");
        }

        infer::lint_markup(log, map, &reading, &spawns, options);
        if !cfg!(target_family = "wasm") {
            infer::lint_adventure(log, map, &spawns, sprites.rom);
        }
        infer::lint_crowded_lines(log, map, &spawns, sprites.rom, screen);

        let links = map.links.iter().map(|(&id, map)| (id, tidy(map))).collect();
        let doors = find_exits(files, path, &links, &spawns);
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
        let layers = scenery.layer_counts();
        let scenery = Some(scenery);
        Ok(Self {
            path: tidy(path),
            place: map.place,
            origin: Point::ZERO,
            area,
            spawns,
            start,
            plan,
            scenery,
            layers,
            doors,
            links,
            report,
            choice,
            corrections,
        })
    }
}

fn find_exits(files: &mut Files, path: &Path, links: &BTreeMap<u32, PathBuf>, spawns: &[PlacedSpawn]) -> Vec<Exit> {
    let mut exits = Vec::new();
    for (index, door) in spawns.iter().enumerate().filter(|(_, placed)| placed.spawn.class == "door") {
        let name = MAP.text(&door.spawn.properties);
        if let Some((&id, map)) = TO.objects(&door.spawn.properties).find_map(|id| links.get_key_value(&id)) {
            exits.push(Exit { spawn: index, map: map.clone(), object: Some(id) });
        } else if !name.is_empty()
            && let Some(map) = editors::map_beyond_door(files, path, door.place, name)
        {
            exits.push(Exit { spawn: index, map: tidy(&map), object: None });
        }
    }
    exits
}
