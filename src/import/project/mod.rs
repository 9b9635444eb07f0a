//! Makes a ROM of a project, or of a bare map, which is treated as a project of one level with no menus.
//!
//! A project is a folder with a manifest. `manifest` reads that file, with `table` for its values and `sprites`, `sounds`
//! and `font` for the files that it names. [`build`] then compiles the `scripts`, has `assemble` make each level, and
//! puts all of it in the ROM.

mod font;
mod levels;
mod manifest;
mod scripts;
mod sounds;
mod sprites;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use manifest::MANIFEST;
use manifest::{Manifest, truncated};
use scripts::ScriptLoader;
pub(super) use sprites::Sheet;

use super::assemble::Assembly;
use super::log::Logged;
use super::reader::Files;
use super::sound::has_ending;
use super::{LoadOptions, MapReport, ambience, infer};
use crate::files::{Noted, Source, tidy};
use crate::kit::vocabulary;
use crate::level::Properties;
use crate::math::{Name, Point};
use crate::ppu::{Picture, Profile};
use crate::rom::{Project, RomBuilder};
use crate::script::Purpose;

/// A map's manifest is looked for in this many folders: its own, and those above it.
const MAX_MANIFEST_FOLDERS: usize = 4;
const MAX_SLUG_CHARS: usize = 60;
const MAX_LEVEL_TITLE_CHARS: usize = 100;
/// A game with no maps has the stock sprites that suit tiles of this size.
const DEFAULT_TILE_SIDE: i32 = 16;
/// The menus show the logo as the layer of this name.
const LOGO_LAYER: &str = "#logo";

/// A game that has been read.
pub(super) struct Built {
    pub rom: RomBuilder,
    /// The index of the level that the ROM is to be opened at.
    pub start_level: usize,
    pub reports: Vec<MapReport>,
}

/// Reads a game. `entry` is a manifest, a map or a world.
pub(super) fn build(
    files: &mut Files,
    source: &Noted,
    entry: &Path,
    options: &LoadOptions,
    progress: &mut dyn FnMut(&Path, usize, usize),
) -> Logged<Built> {
    let is_project = has_ending(entry, "toml");
    let manifest_path = if is_project { Some(entry.to_owned()) } else { find_manifest(source, entry) };
    let mut manifest = match &manifest_path {
        Some(path) => Manifest::read(files, path, options.rules)?,
        None => Manifest::NONE,
    };
    let main_file = manifest_path.as_deref().unwrap_or(entry);
    let main_place = files.log.enter_map(main_file);

    let mut scripts = ScriptLoader::new(parent_of(main_file));
    if manifest_path.is_some() {
        scripts.add_classes(files)?;
    }
    if let Some(script) = &manifest.script {
        scripts.add(files, script, Purpose::Game);
    }
    if is_project {
        let id = if manifest.project.id.is_empty() { &manifest.title } else { &manifest.project.id };
        manifest.project.id = slug(id);
    } else {
        restrict_to_map(&mut manifest, entry);
    }

    let level_names = levels::names(&mut files.log, main_place, &manifest.levels);
    let start_level = match &options.level {
        Some(wanted) => levels::find(&mut files.log, main_place, &level_names, wanted)?,
        None => 0,
    };
    let mut builder = GameBuilder::new(files, &manifest, scripts, options, start_level, is_project);
    let reports = builder.add_levels(&mut manifest, source, progress)?;
    let rom = builder.finish(manifest);
    Ok(Built { rom, start_level, reports })
}

/// Turns a title into a name that is safe for a folder, such as `my-first-game`.
pub(crate) fn slug(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return "untitled".into();
    }
    truncated(&words.join("-").to_lowercase(), MAX_SLUG_CHARS)
}

/// Unlike [`Path::parent`], this can go above the folder that a relative path starts in.
fn parent_of(path: &Path) -> PathBuf {
    tidy(&path.join(".."))
}

/// Returns the manifest of the project that a map lies in, if it lies in one.
fn find_manifest(source: &dyn Source, map: &Path) -> Option<PathBuf> {
    let mut folder = parent_of(map);
    for _ in 0..MAX_MANIFEST_FOLDERS {
        let manifest = folder.join(MANIFEST);
        if source.has(&manifest) {
            return Some(manifest);
        }
        folder = parent_of(&folder);
    }
    None
}

/// A map that is opened by itself keeps its project's sprites, sounds and colours, but not its menus or other levels.
fn restrict_to_map(manifest: &mut Manifest, map: &Path) {
    manifest.levels = vec![map.to_owned()];
    manifest.backdrop = None;
    manifest.project =
        Project { colors: manifest.project.colors, has_tools: manifest.project.has_tools, ..Project::BARE };
}

/// Fills a ROM with what a manifest names.
struct GameBuilder<'a, 'b> {
    files: &'a mut Files<'b>,
    rom: RomBuilder,
    scripts: ScriptLoader,
    /// The caller's options, with the manifest's profile and the scripts' classes added.
    options: LoadOptions,
    start_level: usize,
    /// Whether a whole project is being loaded, rather than one map or world.
    is_project: bool,
}

impl<'a, 'b> GameBuilder<'a, 'b> {
    /// Starts a ROM with the manifest's sounds. They come first because a map may name one of the songs.
    fn new(
        files: &'a mut Files<'b>,
        manifest: &Manifest,
        scripts: ScriptLoader,
        options: &LoadOptions,
        start_level: usize,
        is_project: bool,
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
        Self { files, rom, scripts, options, start_level, is_project }
    }

    /// Adds the levels and then the menus' backdrop, notes their titles in the manifest, and reports on their maps.
    fn add_levels(
        &mut self,
        manifest: &mut Manifest,
        source: &Noted,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Logged<Vec<MapReport>> {
        let mut assembly = Assembly::new(&manifest.defaults, &manifest.sheets, self.is_project);
        if manifest.levels.is_empty() {
            assembly.install_sprites(self.files, &mut self.rom, DEFAULT_TILE_SIDE, 1)?;
            self.rom.level(levels::EMPTY_LEVEL, Default::default());
        }

        let mut reports = Vec::new();
        for (index, path) in manifest.levels.iter().chain(&manifest.backdrop).enumerate() {
            if index > 0 || manifest.levels.is_empty() {
                self.rom.next_level();
            }
            let is_start_level = index == self.start_level;
            let mut options = self.options.clone();
            if !is_start_level {
                options.start = None;
            }
            let added = assembly.add_level(self.files, &mut self.rom, path, &options, is_start_level, progress);
            // A broken level has been logged, and the others are still worth checking.
            let Ok((maps, properties)) = added else { continue };
            reports.extend(maps);
            manifest.project.titles.push(truncated(infer::TITLE.text(&properties), MAX_LEVEL_TITLE_CHARS));
            self.add_level_script(index, path, &properties);
        }
        self.files.log.checkpoint()?;

        let frozen: Arc<dyn Source> = Arc::new(source.freeze());
        assembly.finish(&mut self.rom, &frozen, self.files.rules);
        Ok(reports)
    }

    /// Compiles the script that a level's `script` property names, if it names one.
    fn add_level_script(&mut self, index: usize, level: &Path, properties: &Properties) {
        let place = self.files.log.enter_map(level);
        let reference = ambience::SCRIPT.text(properties);
        // A map from another engine may have a `script` in some other language.
        if reference.to_lowercase().ends_with(".rhai")
            && let Some(path) = self.files.locate(place, "the script", reference, "the level goes without it")
        {
            self.scripts.add(self.files, &path, Purpose::Level(index));
        }
    }

    /// Adds the title, the layers, the font and the settings.
    fn finish(self, manifest: Manifest) -> RomBuilder {
        let mut rom = self.rom;
        rom.title(&game_title(&manifest, self.is_project));
        for (name, bitmap) in &manifest.layers {
            let picture = rom.add(bitmap);
            add_picture_layer(&mut rom, *name, picture);
        }
        if let Some(logo) = rom.named(manifest.project.logo) {
            add_picture_layer(&mut rom, Name::new(LOGO_LAYER), logo);
        }
        if let Some(font) = manifest.font {
            rom.contents().font = Arc::new(font);
        }

        let levels = manifest.levels.len().max(1);
        // The backdrop was added after the levels that are for playing.
        let backdrop = manifest.backdrop.is_some().then_some(levels);
        rom.contents().project = Project { levels, backdrop, scripts: self.scripts.finish(), ..manifest.project };
        rom
    }
}

/// A project has its manifest's title. A map that is opened by itself has its own title, or else its file's name.
fn game_title(manifest: &Manifest, is_project: bool) -> String {
    if is_project {
        return if manifest.title.is_empty() { "Untitled".into() } else { manifest.title.clone() };
    }
    match manifest.project.titles.first() {
        Some(title) if !title.is_empty() => title.clone(),
        _ => levels::name_of(&manifest.levels[0]),
    }
}

/// Makes a layer of a picture, as a tile map with a single cell of the picture's size.
fn add_picture_layer(rom: &mut RomBuilder, name: Name, picture: Picture) {
    let size = rom.size_of(Some(picture), "");
    rom.tile_map(name, size, Point::splat(1), |_, _| Some(picture));
}
