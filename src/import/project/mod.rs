//! Makes a ROM of a project. A bare map is treated as a project with no menus, and a `folder` of maps as one with a list.
//!
//! A project is a folder with a manifest. `manifest` reads that file, with `table` for its values and `sprites`, `sounds`
//! and `font` for the files that it names. [`build`] then compiles the `scripts`, and `builder` has `assemble` make each
//! of the `levels` and puts all of it in the ROM. A large project may be left with only its first level, and a `recipe`
//! for the others.

mod builder;
pub(super) mod folder;
pub(crate) mod font;
mod languages;
mod levels;
mod lint;
mod manifest;
mod recipe;
mod scripts;
mod sounds;
mod sprites;
mod table;
pub(crate) mod texts;

use std::path::{Path, PathBuf};

use builder::GameBuilder;
use levels::LevelList;
pub(crate) use levels::{LevelFile, level_position};
pub(crate) use manifest::MANIFEST;
use manifest::{Manifest, truncated};
pub(super) use recipe::Recipe;
use scripts::ScriptLoader;
pub(super) use sprites::Sheet;

use super::assemble::{Assembly, GameKind};
use super::log::Logged;
use super::reader::Files;
use super::sound::has_ending;
use super::workbench::LevelSheet;
use super::{LoadOptions, MapReport};
use crate::files::{Noted, Source, tidy};
use crate::rom::{Project, RomBuilder};
use crate::script::Purpose;

/// A map's manifest is looked for in this many folders: its own, and those above it.
const MAX_MANIFEST_FOLDERS: usize = 4;
const MAX_SLUG_CHARS: usize = 60;

/// A game that has been read.
pub(super) struct Built {
    pub rom: RomBuilder,
    /// The index of the level that the ROM is to be opened at.
    pub start_level: usize,
    pub reports: Vec<MapReport>,
    /// The levels that a player may correct, which are all of them unless they lie in a project.
    pub correctable: Vec<LevelFile>,
    pub sheet: Option<LevelSheet>,
    /// How to load the levels after the first, if they have been left for later.
    pub recipe: Option<Recipe>,
}

/// Reads a game. `entry` is a manifest, a map, a world, or what `folder::entry` gives.
pub(super) fn build(
    files: &mut Files,
    source: &Noted,
    entry: &Path,
    options: &LoadOptions,
    progress: &mut dyn FnMut(&Path, usize, usize),
) -> Logged<Built> {
    let is_project = has_ending(entry, "toml");
    let folder_title = folder::title_in(entry);
    let manifest_path = match folder_title {
        Some(_) => None,
        None if is_project => Some(entry.to_owned()),
        None => find_manifest(source, entry),
    };
    let mut manifest = match &manifest_path {
        Some(path) => Manifest::read(files, path, options.rules, (!is_project).then_some(entry))?,
        None => Manifest::NONE,
    };
    let main_file = manifest_path.as_deref().unwrap_or(if folder_title.is_some() {
        entry.parent().unwrap_or(entry)
    } else {
        entry
    });
    let main_place = files.log.enter_map(main_file);

    let mut scripts = ScriptLoader::new(parent_of(main_file), manifest.written_for, None);
    if manifest_path.is_some() {
        scripts.add_classes(files)?;
    }
    if let Some(script) = &manifest.script {
        scripts.add(files, script, Purpose::Game);
    }
    for (screen, script) in manifest.screens.iter().filter(|_| is_project) {
        scripts.add(files, script, Purpose::Screen(*screen));
    }
    let list = if let Some(title) = folder_title {
        folder::describe(&mut manifest, title);
        folder::levels(&mut files.log, source, main_file, main_place)?
    } else if is_project {
        let id = if manifest.project.id.is_empty() { &manifest.title } else { &manifest.project.id };
        manifest.project.id = slug(id);
        LevelList::of_project(files, main_place, &manifest.levels)?
    } else {
        restrict_to_map(&mut manifest, entry);
        LevelList::of_map(files, entry, options.preview_of.as_deref())?
    };
    if is_project && let Some(wanted) = &options.level {
        list.find(&mut files.log, main_place, wanted)?;
    }

    let game = GameKind {
        has_several_levels: is_project || folder_title.is_some(),
        has_levels_in_order: list.in_order > 1,
        is_ours: manifest_path.is_some(),
        is_folder: folder_title.is_some(),
        has_scripts: manifest.script.is_some() || scripts.classes().next().is_some(),
    };
    let leaves_levels = options.loads_levels_on_demand && is_project && recipe::suits(&list, source, options);
    let mut builder = GameBuilder::new(files, &manifest, scripts, options, list.clone(), game);
    if !leaves_levels {
        builder.add_levels(&manifest, source, progress)?;
        return builder.finish(manifest, main_place);
    }

    let assembly = Assembly::new(&manifest.defaults, &manifest.sheets, game);
    let precedent = builder.add_only(assembly, 0, &list.files[0].path, source, progress)?;
    let recipe = Recipe {
        manifest: main_file.to_owned(),
        written_for: manifest.written_for,
        defaults: std::mem::take(&mut manifest.defaults),
        sheets: std::mem::take(&mut manifest.sheets),
        backdrop: manifest.backdrop.clone(),
        options: builder.options().clone(),
        list,
        game,
        precedent,
    };
    Ok(Built { recipe: Some(recipe), ..builder.finish(manifest, main_place)? })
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

/// A map that is opened by itself keeps its project's sprites, sounds, colours and languages, but not its menus or other levels.
fn restrict_to_map(manifest: &mut Manifest, map: &Path) {
    manifest.levels = vec![map.to_owned()];
    let Project { colors, has_tools, languages, outline_fonts, .. } =
        std::mem::replace(&mut manifest.project, Project::BARE);
    manifest.project = Project { colors, has_tools, languages, outline_fonts, ..Project::BARE };
}
