//! Fills a ROM with what a manifest names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Built;
use super::levels::{self, LevelList};
use super::lint::Lint;
use super::manifest::{Manifest, truncated};
use super::scripts::ScriptLoader;
use crate::files::{Noted, Source};
use crate::import::assemble::{Added, Assembly, GameKind, Order, Precedent};
use crate::import::log::{Logged, Place, quoted};
use crate::import::reader::Files;
use crate::import::workbench::LevelSheet;
use crate::import::{LoadOptions, MapReport, ambience, infer};
use crate::kit::vocabulary;
use crate::math::{Name, Point};
use crate::ppu::{Picture, Profile};
use crate::rom::{Project, RomBuilder};
use crate::script::Purpose;

const MAX_LEVEL_TITLE_CHARS: usize = 100;
/// A game with no maps has the stock sprites that suit tiles of this size.
const DEFAULT_TILE_SIDE: i32 = 16;
/// The menus show the logo as the layer of this name.
const LOGO_LAYER: &str = "#logo";

/// Hears of each map before it is read: its file, how many are done, and how many are known of.
type Progress<'a> = &'a mut dyn FnMut(&Path, usize, usize);

pub(super) struct GameBuilder<'a, 'b> {
    files: &'a mut Files<'b>,
    rom: RomBuilder,
    scripts: ScriptLoader,
    /// The caller's options, with the manifest's profile and the scripts' classes added.
    options: LoadOptions,
    list: LevelList,
    game: GameKind,
    reports: Vec<MapReport>,
    /// The goals that name a map which is there.
    links: Vec<Link>,
    sheet: Option<LevelSheet>,
    /// Whether every level has been added, so that what one names can be looked for in the others.
    has_all_levels: bool,
}

/// A goal's way to another map.
struct Link {
    /// The place of its level among the stages of the ROM that is being built.
    stage: usize,
    /// What the goal calls the map.
    name: String,
    map: PathBuf,
}

impl<'a, 'b> GameBuilder<'a, 'b> {
    /// Starts a ROM with the manifest's sounds. They come first because a map may name one of the songs.
    pub(super) fn new(
        files: &'a mut Files<'b>,
        manifest: &Manifest,
        scripts: ScriptLoader,
        options: &LoadOptions,
        list: LevelList,
        game: GameKind,
    ) -> Self {
        let mut options = options.clone();
        options.profile = options.profile.or(manifest.profile);
        for class in scripts.classes() {
            if vocabulary::find(class, files.rules).is_none() {
                options.actor_classes.push(class);
            }
        }

        let mut rom = RomBuilder::new(options.profile.unwrap_or(Profile::NES));
        rom.rules(files.rules);
        for (name, sound) in &manifest.effects {
            rom.effect(*name, sound);
        }
        for (name, sound) in &manifest.songs {
            rom.music(*name, sound);
        }
        // The maps' texts are checked against the font as they are read.
        if let Some(font) = &manifest.font {
            rom.contents().font = font.clone();
        }
        Self::continuing(files, rom, scripts, options, list, game)
    }

    /// Goes on with a ROM that has its sounds.
    pub(super) fn continuing(
        files: &'a mut Files<'b>,
        rom: RomBuilder,
        scripts: ScriptLoader,
        options: LoadOptions,
        list: LevelList,
        game: GameKind,
    ) -> Self {
        Self {
            files,
            rom,
            scripts,
            options,
            list,
            game,
            reports: Vec::new(),
            links: Vec::new(),
            sheet: None,
            has_all_levels: false,
        }
    }

    /// Adds the levels and then the menus' backdrop.
    pub(super) fn add_levels(&mut self, manifest: &Manifest, source: &Noted, progress: Progress) -> Logged<()> {
        let mut assembly = Assembly::new(&manifest.defaults, &manifest.sheets, self.game);
        if self.list.files.is_empty() {
            assembly.install_sprites(self.files, &mut self.rom, DEFAULT_TILE_SIDE, 1)?;
            self.rom.level(levels::EMPTY_LEVEL, Default::default(), 1);
        }

        // The list grows as goals lead to more maps, and loses those that can be done without if they are broken.
        let mut index = 0;
        while let Some(level) = self.list.files.get(index).cloned() {
            if index > 0 {
                self.rom.next_level();
            }
            let errors = self.files.log.errors();
            let claims = source.claims();
            let added = self.assemble(&mut assembly, index, &level.path, false, progress);
            if level.is_optional && self.files.log.errors() > errors {
                self.files.log.soften(errors, "the level is left out");
                source.retract_to(claims);
                // Another level that has the same images must read them for itself, and so claim them.
                self.files.images = Default::default();
                self.files.ldtk_project = None;
                self.list.files.remove(index);
                self.rom.drop_level();
                assembly.forget_level(index);
                continue;
            }
            // A broken level has been logged, and the others are still worth checking.
            if let Ok(added) = added {
                self.take_in(index, &level.path, added);
            }
            index += 1;
        }

        if let Some(path) = &manifest.backdrop {
            self.rom.next_level();
            if let Ok(added) = self.assemble(&mut assembly, index, path, true, progress) {
                self.take_in(index, path, added);
            }
        }
        self.has_all_levels = true;
        self.finish_levels(assembly, source)
    }

    /// Adds just one level, or past the last of them the backdrop, as the ROM's only stage.
    pub(super) fn add_only(
        &mut self,
        mut assembly: Assembly,
        index: usize,
        path: &Path,
        source: &Noted,
        progress: Progress,
    ) -> Logged<Precedent> {
        let added = self.assemble(&mut assembly, index, path, true, progress)?;
        self.take_in(index, path, added);
        let precedent = assembly.precedent.clone();
        self.finish_levels(assembly, source)?;
        Ok(precedent)
    }

    /// Fills in the ROM's last stage. An `index` that is past the list of levels is the backdrop's.
    fn assemble(
        &mut self,
        assembly: &mut Assembly,
        index: usize,
        path: &Path,
        is_needed_now: bool,
        progress: Progress,
    ) -> Logged<Added> {
        let level = self.list.files.get(index);
        let name = level.map_or_else(|| levels::name_of(path), |level| level.name.clone());
        let is_played = level.is_some();
        let opening_level = self.options.level.as_ref().map_or(Some(0), |wanted| self.list.position(wanted));
        let is_first_seen = is_played && opening_level == Some(index);
        let options = LoadOptions { start: self.options.start.filter(|_| is_first_seen), ..self.options.clone() };
        let room = level.zip(self.options.level.as_deref()).and_then(|(level, wanted)| level.room_named(wanted));
        let room = room.filter(|_| is_first_seen);
        let order = Order { path, name: &name, room, options: &options, is_first_seen, is_needed_now, is_played };
        assembly.add_level(self.files, &mut self.rom, &order, progress)
    }

    fn finish_levels(&mut self, assembly: Assembly, source: &Noted) -> Logged<()> {
        self.files.log.checkpoint()?;
        let frozen: Arc<dyn Source> = Arc::new(source.freeze());
        assembly.finish(&mut self.rom, &frozen, self.files.rules);
        Ok(())
    }

    fn take_in(&mut self, index: usize, path: &Path, added: Added) {
        self.rom.stage().title = truncated(infer::TITLE.text(&added.properties), MAX_LEVEL_TITLE_CHARS);
        self.add_map_scripts(index, path, &added.reports);
        let is_played = index < self.list.files.len();
        if let Some(thumbnail) = added.thumbnail {
            let picture = self.rom.add(&thumbnail);
            add_picture_layer(&mut self.rom, Project::thumbnail(index), picture);
        }
        if is_played && self.files.rules.reads_maps_by_play() && self.options.preview_of.is_none() {
            self.follow_goals(&added.reports);
        }
        self.reports.extend(added.reports);
        if is_played {
            self.sheet = added.sheet;
        }
    }

    /// Finds the maps that a level's goals name, and adds them to the list unless a manifest has made that.
    fn follow_goals(&mut self, maps: &[MapReport]) {
        let stage = self.rom.level_number();
        let played = self.rom.stage().level.clone();
        for goal in played.spawns().iter().filter(|spawn| spawn.class == "goal") {
            let name = vocabulary::NEXT.text(&goal.properties);
            if name.is_empty() || self.links.iter().any(|link| link.stage == stage && link.name == name) {
                continue;
            }
            let from = &maps[goal.area].path;
            let place = self.files.log.enter_map(from);
            match self.files.next_map(from, name) {
                Some(map) if self.list.admit(&map) => self.links.push(Link { stage, name: name.to_owned(), map }),
                Some(_) => self.files.log.warn(
                    place,
                    format!("the goal leads to {}, which is not among the game's levels", quoted(name)),
                    "",
                ),
                // A goal that has no id was guessed, and what it names may well have been left behind in its own game.
                None if goal.id == 0 => {}
                None => self.files.log.warn(place, format!("the goal leads to {}, which is missing", quoted(name)), ""),
            }
        }
    }

    /// Compiles the script that each of a level's maps names, if it names one.
    fn add_map_scripts(&mut self, index: usize, level_file: &Path, maps: &[MapReport]) {
        let level = self.rom.stage().level.clone();
        let has_rooms = self.files.rules.treats_maps_as_rooms();
        let first_script = level.areas().first().map(|map| ambience::SCRIPT.text(&map.properties));
        for (area, map) in level.areas().iter().enumerate().filter(|(_, map)| ambience::names_script(&map.properties)) {
            let reference = ambience::SCRIPT.text(&map.properties);
            // Under rules 1 the path is counted from the level's file, which may be a world in another folder.
            let place = self.files.log.enter_map(if has_rooms || area > 0 { &maps[area].path } else { level_file });
            if area > 0 && !has_rooms {
                if Some(reference) != first_script {
                    self.files.log.warn(
                        place,
                        "under rules 1, only the script of a level's first map runs",
                        "set `rules = 2`",
                    );
                }
            } else if let Some(path) = self.files.locate(place, "the script", reference, "the level goes without it") {
                self.scripts.add(self.files, &path, Purpose::Map(index, area));
            }
        }
    }

    /// Tells each level which others its goals lead to.
    fn connect_goals(&mut self) {
        for Link { stage, name, map } in std::mem::take(&mut self.links) {
            if let Some(next) = self.list.files.iter().position(|file| file.is(&map)) {
                self.rom.contents().stages[stage].next_levels.insert(name, next);
            }
        }
    }

    /// Finishes a ROM that was [continued](Self::continuing) from a finished one.
    pub(super) fn finish_continued(mut self) -> RomBuilder {
        self.connect_goals();
        self.rom.contents().project.scripts = self.scripts.finish();
        self.rom
    }

    /// The caller's options, as every level is loaded with them.
    pub(super) fn options(&self) -> &LoadOptions {
        &self.options
    }

    /// Adds the title, the layers, the font and the settings. `main_place` is where to report a missing level.
    pub(super) fn finish(mut self, manifest: Manifest, main_place: Place) -> Logged<Built> {
        if self.game.is_folder && self.list.files.is_empty() {
            return Err(self.files.log.error(main_place, "none of the maps in it can be opened", ""));
        }
        let start_level = match &self.options.level {
            Some(wanted) => self.list.find(&mut self.files.log, main_place, wanted)?,
            None => 0,
        };

        self.connect_goals();
        let mut rom = self.rom;
        let title = game_title(&manifest, &rom.contents().stages[0].title, self.game);
        rom.title(&title);
        for (name, bitmap) in &manifest.layers {
            let picture = rom.add(bitmap);
            add_picture_layer(&mut rom, *name, picture);
        }
        if let Some(logo) = rom.named(manifest.project.logo) {
            add_picture_layer(&mut rom, Name::new(LOGO_LAYER), logo);
        }

        let levels = self.list.files.len().max(1);
        // The backdrop was added after the levels that are for playing.
        let backdrop = manifest.backdrop.is_some().then_some(levels);
        rom.contents().project = Project {
            levels,
            levels_in_order: self.list.in_order,
            backdrop,
            scripts: self.scripts.finish(),
            ..manifest.project
        };
        // A browser plays what has been checked where it was exported.
        if self.has_all_levels && !cfg!(target_family = "wasm") {
            let layers: Vec<Name> = manifest.layers.iter().map(|(name, _)| *name).collect();
            let mut lint = Lint {
                log: &mut self.files.log,
                contents: rom.contents(),
                layers: &layers,
                main_place,
                is_whole: self.game.has_several_levels,
            };
            lint.check_game(&self.scripts, &manifest.language_places);
        }
        let correctable =
            if self.game.is_ours || !self.files.rules.reads_maps_by_play() { Vec::new() } else { self.list.files };
        Ok(Built { rom, start_level, reports: self.reports, correctable, sheet: self.sheet, recipe: None })
    }
}

/// A project has its manifest's title. A map that is opened by itself has its own title, or else its file's name.
fn game_title(manifest: &Manifest, first_level_title: &str, game: GameKind) -> String {
    let GameKind { has_several_levels: is_project, has_levels_in_order, .. } = game;
    if is_project {
        return if manifest.title.is_empty() { "Untitled".into() } else { manifest.title.clone() };
    }
    if first_level_title.is_empty() || has_levels_in_order {
        levels::name_of(&manifest.levels[0])
    } else {
        first_level_title.into()
    }
}

/// Makes a layer of a picture, as a tile map with a single cell of the picture's size.
fn add_picture_layer(rom: &mut RomBuilder, name: Name, picture: Picture) {
    let size = rom.size_of(Some(picture), "");
    rom.tile_map(name, size, Point::splat(1), |_, _| Some(picture));
}
