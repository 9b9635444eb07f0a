//! Puts a level together from one map or the maps of a world, and from every map that a door leads to.
//!
//! Each map becomes a [`Part`] in its own pixels. The parts are then given their positions, and joined by their doors.

mod baker;
mod chart;
mod doors;
mod join;
mod part;
mod thumbnail;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bake::Plan;
use super::infer::{HeroFit, SpriteBaker};
use super::log::{Log, Logged};
use super::project::Sheet;
use super::reader::Files;
use super::screen::Screen;
use super::stock::Stock;
use super::workbench::{LevelSheet, MapSheet};
use super::{LoadOptions, MapReport, ambience, editors, limits};
use crate::files::{Source, tidy};
use crate::level::Properties;
use crate::math::Point;
use crate::ppu::Bitmap;
use crate::rom::{AreaScenery, LayerCounts, RomBuilder, Scenery};
use crate::rules::RulesVersion;
use baker::MapBaker;
use join::Finishing;
use part::{Circumstances, Decided, Part};

/// A map that only doors lead to lies this many tiles right of all others, too far to be seen from them.
const GAP_TILES: i32 = 256;
/// Checking a map bakes its scenery. This many bytes of that are kept, beyond what is needed at once. A browser has no
/// thread to bake it again on.
const SPARE_SCENERY_BYTES: usize = if cfg!(target_family = "wasm") { 128 << 20 } else { 0 };

/// A hero who lacks the first of these poses shows the second, if he has that.
const SIMILAR_POSES: [(&str, &str); 6] = [
    ("hero-attack2", "hero-attack"),
    ("hero-attack3", "hero-attack"),
    ("hero-attack-up", "hero-attack"),
    ("hero-attack-down", "hero-attack"),
    ("hero-crawl", "hero-crouch"),
    ("hero-hang", "hero-wall"),
];

/// What kind of game is being put together.
#[derive(Clone, Copy)]
pub(super) struct GameKind {
    /// Whether it has several levels from the outset, so that none is worth fitting the screen to.
    pub has_several_levels: bool,
    /// Whether it is one file with several levels, and so has no menus.
    pub has_levels_in_order: bool,
    /// Whether its maps lie in a project, and so were made for Tilebeam.
    pub is_ours: bool,
    pub is_folder: bool,
    pub has_scripts: bool,
}

/// What the first level settles for all the others.
#[derive(Clone, Default)]
pub(super) struct Precedent {
    /// Its screen, whose profile they take.
    screen: Option<Screen>,
    /// The stock sprites, with the size of tile that they suit.
    stock: Option<(i32, Arc<Stock>)>,
}

/// What the levels of one ROM share.
pub(super) struct Assembly<'a> {
    /// The properties that every map has unless it says otherwise.
    defaults: &'a Properties,
    sheets: &'a [Sheet],
    game: GameKind,
    pub precedent: Precedent,
    /// The scenery of each map so far, in order.
    scenery: Vec<PendingScenery>,
    /// How much more may be kept baked without being needed at once.
    spare_bytes: usize,
}

/// A map's scenery, or what it is to be baked from.
struct PendingScenery {
    level: usize,
    origin: Point,
    layer_counts: LayerCounts,
    baked: Option<Scenery>,
    /// Whether the game opens in it, so that it is never let go.
    is_first_seen: bool,
    path: PathBuf,
    plan: Plan,
}

/// A map that the level needs. Only a world says where its maps lie.
#[derive(Clone)]
struct QueuedMap {
    path: PathBuf,
    origin: Option<Point>,
}

/// A level whose first map has been decided on, and nothing built yet.
struct Beginning {
    first: Decided,
    queue: Vec<QueuedMap>,
    screen: Screen,
}

/// What a level's first map has settled for the others.
#[derive(Clone, Copy)]
struct Leader {
    hero: Option<HeroFit>,
    tile: i32,
}

/// A level that is to be added.
pub(super) struct Order<'a> {
    pub path: &'a Path,
    pub name: &'a str,
    /// The place among its maps of the one that the hero is to start in, if that has been asked for.
    pub room: Option<usize>,
    pub options: &'a LoadOptions,
    /// Whether the game opens in this level.
    pub is_first_seen: bool,
    /// Whether it is loaded because it is about to be shown.
    pub is_needed_now: bool,
    /// Whether it is played. The map behind the menus is not, and needs no end.
    pub is_played: bool,
}

/// What else has come of adding a level.
pub(super) struct Added {
    pub reports: Vec<MapReport>,
    /// The properties of its first map.
    pub properties: Properties,
    /// A small picture of it, if it is one of a folder's.
    pub thumbnail: Option<Bitmap>,
    /// What a player can point at in it, if it is loaded to be corrected.
    pub sheet: Option<LevelSheet>,
}

impl<'a> Assembly<'a> {
    pub(super) fn new(defaults: &'a Properties, sheets: &'a [Sheet], game: GameKind) -> Self {
        Self {
            defaults,
            sheets,
            game,
            precedent: Precedent::default(),
            scenery: Vec::new(),
            spare_bytes: SPARE_SCENERY_BYTES,
        }
    }

    /// Fills in the ROM's last level.
    pub(super) fn add_level(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        order: &Order,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Logged<Added> {
        let mut queue = Vec::new();
        let mut storeys = Vec::new();
        for map in editors::maps_of(files, order.path)? {
            queue.push(QueuedMap { path: map.path, origin: Some(map.origin) });
            storeys.push(map.storey);
        }
        let maps_in_world = queue.len();

        progress(&queue[0].path, 0, maps_in_world);
        let start = order.options.start.filter(|_| order.room.unwrap_or(0) == 0);
        let first_order = Order { options: &LoadOptions { start, ..order.options.clone() }, ..*order };
        let first = self.decide(files, &queue[0].path, &first_order, None)?;
        let properties = first.map.properties.clone();
        let screen = self.choose_screen(&mut files.log, &first, order.options, maps_in_world);
        rom.contents().profile = screen.profile;
        let mut parts = self.build_parts(files, rom, order, Beginning { first, queue, screen }, progress)?;

        doors::connect(&mut files.log, &mut parts);
        let thumbnail = if self.game.is_folder { thumbnail::of(&parts[0], &screen) } else { None };
        if !order.is_first_seen && !order.is_needed_now {
            parts[0].scenery.take_if(|scenery| !self.can_spare(scenery));
        }
        let has_scripts = self.game.has_scripts
            || !ambience::SCRIPT.text(&properties).is_empty()
            || (files.rules.treats_maps_as_rooms()
                && parts.iter().any(|part| ambience::names_script(&part.area.properties)))
            || !order.options.actor_classes.is_empty();
        let finishing = Finishing {
            maps_in_world,
            home: order.room,
            tile: screen.tile,
            is_ours: self.game.is_ours,
            has_scripts,
            is_played: order.is_played,
        };
        let (level, hero) = join::join(&mut files.log, &mut parts, finishing);
        // The map screen is reached through the menus, which a map that is played by itself does not have.
        if self.game.has_several_levels && order.is_played && files.rules.treats_maps_as_rooms() {
            rom.stage().chart = chart::draw(rom, &level, &storeys);
        }
        rom.level(order.name, level, screen.shrink);

        let mut reports = Vec::new();
        let mut maps = Vec::new();
        for (index, Part { origin, scenery, layers: layer_counts, path, plan, report, choice, corrections, .. }) in
            parts.into_iter().enumerate()
        {
            if let Some(layers) = choice.and_then(|choice| choice.sheet) {
                maps.push(MapSheet {
                    name: name_of_map(order, &path),
                    path: path.clone(),
                    origin,
                    layers,
                    corrections,
                });
            }
            let is_first_seen = order.is_first_seen && index == 0;
            let level = rom.level_number();
            self.scenery.push(PendingScenery {
                level,
                origin,
                layer_counts,
                baked: scenery,
                is_first_seen,
                path,
                plan,
            });
            reports.push(report);
        }
        let sheet = if maps.is_empty() { None } else { Some(LevelSheet { maps, hero: hero.unwrap_or_default() }) };
        Ok(Added { reports, properties, thumbnail, sheet })
    }

    /// Says whether there is room to keep scenery that is not needed yet, and takes that room.
    fn can_spare(&mut self, scenery: &Scenery) -> bool {
        let has_room = scenery.bytes < self.spare_bytes;
        if has_room {
            self.spare_bytes -= scenery.bytes;
        }
        has_room
    }

    /// Forgets the last level, which has turned out to be broken.
    pub(super) fn forget_level(&mut self, level: usize) {
        self.scenery.retain(|scenery| scenery.level != level);
        if level == 0 {
            self.precedent.screen = None;
        }
    }

    /// Builds the maps in the queue, which grows as doors lead to more.
    fn build_parts(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        order: &Order,
        Beginning { first, mut queue, screen }: Beginning,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Logged<Vec<Part>> {
        let earlier_errors = files.log.errors();
        let stock = self.install_sprites(files, rom, screen.tile_on_screen(), screen.shrink)?;
        let mut sprites = SpriteBaker::new(rom, &stock, screen.tile, screen.shrink);
        let leader = Leader { hero: first.hero(), tile: Screen::unit(&first.map) };
        // A start that the options give is a place in the first map, or in the room that has been asked for.
        let other_options = LoadOptions { start: None, ..order.options.clone() };

        let mut parts: Vec<Part> = Vec::new();
        let mut first = Some(first);
        let mut next = 0;
        while let Some(queued) = queue.get(next).cloned() {
            progress(&queued.path, next, queue.len());
            let options = if next == order.room.unwrap_or(0) { order.options } else { &other_options };
            let later_order = Order { options, ..*order };
            next += 1;
            let decided = first.take().map_or_else(|| self.decide(files, &queued.path, &later_order, Some(leader)), Ok);
            let part =
                decided.and_then(|decided| Part::build(files, decided, &queued.path, &screen, options, &mut sprites));
            // A broken map has been logged, and the others are still worth checking.
            let Ok(mut part) = part else { continue };

            part.origin = queued.origin.unwrap_or_else(|| origin_beyond(&parts, &part, screen.tile));
            if !parts.is_empty() {
                part.scenery.take_if(|scenery| !self.can_spare(scenery));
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
        Ok(parts)
    }

    /// Reads a map, and decides what its things are.
    fn decide(&self, files: &mut Files, path: &Path, order: &Order, leader: Option<Leader>) -> Logged<Decided> {
        let mut map = editors::read_map(files, path)?;
        map.properties.inherit(&ambience::defaults_for(files, self.defaults, path));
        let circumstances = Circumstances {
            options: order.options,
            name: &name_of_map(order, path),
            is_ours: self.game.is_ours,
            hero: leader.and_then(|leader| leader.hero),
            tile: leader.map(|leader| leader.tile),
        };
        Decided::new(files, map, path, &circumstances)
    }

    fn choose_screen(&mut self, log: &mut Log, first: &Decided, options: &LoadOptions, maps_in_world: usize) -> Screen {
        let map = &first.map;
        match self.precedent.screen {
            // One author's levels keep one scale, but a folder may hold anybody's.
            Some(shared) if self.game.is_ours => Screen { tile: first.unit(), ..shared },
            Some(shared) => shared.refitted(map, first.unit()),
            None => {
                let has_more_levels = self.game.has_several_levels || self.game.has_levels_in_order;
                let is_alone = maps_in_world == 1 && !doors::has_exits(map) && !has_more_levels;
                *self.precedent.screen.insert(Screen::choose(log, map, first.unit(), options.profile, is_alone))
            }
        }
    }

    /// Names the stock sprites and the project's, for a level whose tiles are `tile` screen pixels.
    pub(super) fn install_sprites(
        &mut self,
        files: &mut Files,
        rom: &mut RomBuilder,
        tile: i32,
        shrink: i32,
    ) -> Logged<Arc<Stock>> {
        let stock = match &self.precedent.stock {
            Some((suited_tile, stock)) if *suited_tile == tile => stock.clone(),
            _ => match Stock::new(tile, files.rules) {
                Ok(stock) => Arc::new(stock),
                Err(_) => return Err(files.log.error(files.log.map(), "the built-in sprites are damaged", "")),
            },
        };
        self.precedent.stock = Some((tile, stock.clone()));
        stock.install(rom, tile);
        let poses: Vec<_> = stock.names().filter(|name| name.as_str().starts_with("hero")).collect();
        for sheet in self.sheets {
            sheet.install(rom, shrink, &poses);
        }
        let is_own = |pose: &str| self.sheets.iter().flat_map(Sheet::names).any(|name| name == pose);
        for (pose, like) in SIMILAR_POSES {
            if let Some(picture) =
                rom.named(like.into()).filter(|_| poses.contains(&pose.into()) && is_own(like) && !is_own(pose))
            {
                rom.name(pose, picture);
            }
        }
        Ok(stock)
    }

    /// Gives every level its scenery, once all files have been read. What is not baked yet will be baked from `source`.
    pub(super) fn finish(self, rom: &mut RomBuilder, source: &Arc<dyn Source>, rules: RulesVersion) {
        for PendingScenery { level, origin, layer_counts, baked, is_first_seen, path, plan } in self.scenery {
            let scenery = match baked {
                Some(scenery) if is_first_seen => AreaScenery::baked(origin, scenery),
                ahead => {
                    let baker = MapBaker { source: source.clone(), rules, path, plan, ahead: ahead.into() };
                    AreaScenery::on_demand(origin, layer_counts, Box::new(baker))
                }
            };
            rom.add_scenery(level, scenery);
        }
    }
}

/// Returns the name that a map's corrections go by: its level's, and its own too if the level has several maps.
fn name_of_map(order: &Order, path: &Path) -> String {
    if tidy(path) == tidy(order.path) {
        return order.name.to_owned();
    }
    format!("{}/{}", order.name, editors::name_of(path))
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
