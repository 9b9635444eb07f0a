//! Reads a game's files and makes a [`Rom`] of them. All irregular work is done here, once.
//!
//! 1. `project` reads the manifest, if there is one, and finds the levels, sprites, sounds and scripts.
//! 2. `editors` has `tiled` or `ldtk` read each map into a `map`, which is a model that belongs to no editor.
//! 3. `infer` works out what is solid and what acts.
//! 4. `bake` turns everything else into grids of pictures.
//! 5. `assemble` runs those steps for each map, and joins the maps into levels.
//!
//! Whatever goes wrong on the way is put in the `log`, so that one run reports every problem. The levels of a large
//! project can also be left on a `shelf` until they are needed.

pub(crate) mod ambience;
mod assemble;
mod bake;
#[cfg(any(test, all(target_family = "wasm", feature = "web")))]
pub(crate) mod bundle;
pub(crate) mod corrections;
mod defaults;
mod editors;
pub(crate) mod images;
pub(crate) mod infer;
mod json;
mod ldtk;
pub(crate) mod limits;
mod little_endian;
mod log;
mod map;
mod origin;
mod problem;
mod project;
mod reader;
#[cfg(test)]
mod reference;
mod render;
mod report;
mod screen;
mod shelf;
pub(crate) mod sound;
mod stock;
mod tiled;
mod workbench;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(all_formats)]
pub(crate) use editors::file_of;
pub(crate) use infer::Pointable;
pub use infer::{Finding, Inference};
use log::Logged;
use origin::MEADOW;
#[cfg(all_formats)]
pub(crate) use origin::entry_of_folder;
pub(crate) use origin::{Origin, built_in, is_rom};
pub use problem::{Excerpt, LoadError, Problem, Severity};
pub(crate) use project::MANIFEST;
#[cfg(all_formats)]
pub(crate) use project::font;
#[cfg(not(target_family = "wasm"))]
pub(crate) use project::texts;
pub(crate) use project::{level_position, slug};
use reader::Files;
pub use render::{RenderOptions, render};
pub use report::{MapReport, Part, Report};
pub(crate) use shelf::Shelf;
pub use sound::{load_sound, load_sound_with_report};
pub(crate) use workbench::{LevelSheet, Workbench};

use crate::files::{Archive, Builtin, Disk, Noted, Source, Stamp};
use crate::level::View;
use crate::math::{Name, Point};
use crate::ppu::Profile;
use crate::rom::Rom;
use crate::rules::RulesVersion;

/// How to load a map. Each option overrides what the map says or suggests.
///
/// ```
/// use tilebeam::{LoadOptions, Profile};
///
/// let mut options = LoadOptions::default();
/// options.profile = Some(Profile::NES);
/// let (rom, report) = options.load("maps/meadow.tmx")?;
/// assert_eq!(rom.profile().screen().x, 256);
/// assert!(report.maps[0].findings.iter().any(|finding| finding.meaning == "solid"));
/// # Ok::<(), tilebeam::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// The machine. Without one, the map's `profile` property decides, or else its tile size.
    pub profile: Option<Profile>,
    /// From where the maps are seen.
    pub view: Option<View>,
    /// Where the hero's feet start, in the first map's pixels.
    pub start: Option<Point>,
    /// The names of layers that are solid. If there are any, nothing else is guessed to be.
    pub solid_layers: Vec<String>,
    /// Classes of your own. A tile object of one becomes an actor with its picture, instead of scenery.
    pub actor_classes: Vec<Name>,
    /// The level of a project that the ROM is to be open at: its name, its file, or its number from 1. The name of
    /// a room in an LDtk world opens that world, with the hero in that room.
    pub level: Option<String>,
    /// The version of the rules, in place of the one that a project or a `.tbrom` names.
    pub rules: Option<RulesVersion>,
    /// The version of the rules for a map that lies in no project, and so names none.
    ///
    /// It is 1 unless you set it, so that a program and its replays go on working with every release. The `tilebeam`
    /// command uses the newest.
    pub bare_map_rules: RulesVersion,
    /// The files of corrections by the names of their maps, in place of any that lie beside the maps.
    #[doc(hidden)]
    pub corrections: Option<BTreeMap<String, String>>,
    /// Whether a large project is to be left with only the levels that it opens with, and load each of the others when it
    /// is first asked for. Their problems are then not among the report's warnings.
    #[doc(hidden)]
    pub loads_levels_on_demand: bool,
    /// The name of the level that the map is, if it is loaded by itself to be corrected.
    pub(crate) preview_of: Option<String>,
}

impl LoadOptions {
    /// Loads a Tiled map, a `.world`, an `.ldtk`, a project, a folder or a zip of maps, a `.tbrom`, or a built-in game such as `:foxfire`.
    ///
    /// A map that lies in a project has that project's sprites, sounds and scripts.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<(Rom, Report), LoadError> {
        self.load_with_progress(path, |_, _, _| {})
    }

    /// [`load`](Self::load), calling `progress` before each map with its file, how many are done and how many are known of.
    #[doc(hidden)]
    pub fn load_with_progress(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(&Path, usize, usize),
    ) -> Result<(Rom, Report), LoadError> {
        self.load_with_stamps(path.as_ref(), &mut progress).0
    }

    /// Loads a `.tbrom` that is in memory, such as one from `include_bytes!`.
    pub fn load_rom(&self, bytes: &[u8]) -> Result<(Rom, Report), LoadError> {
        let archive = Archive::open(bytes).map_err(|cause| LoadError::about(Path::new("game.tbrom"), cause))?;
        let entry = archive.entry.clone();
        self.or_rules(Some(archive.rules)).load_from(&Noted::new(Arc::new(archive)), &entry, &mut |_, _, _| {})
    }

    /// The same options, with the rules of a packed ROM unless they have rules of their own.
    fn or_rules(&self, packed: Option<RulesVersion>) -> Self {
        Self { rules: self.rules.or(packed), ..self.clone() }
    }

    /// Loads a game, and also gives the files that were looked at, whether or not it loaded.
    pub(crate) fn load_with_stamps(
        &self,
        path: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> (Loaded, Vec<(PathBuf, Stamp)>) {
        let is_packed = is_rom(path);
        let mut stamps = Vec::new();
        if is_packed {
            stamps.push((path.to_owned(), Disk::HERE.stamp(path)));
        }
        let origin = match Origin::of(path) {
            Ok(origin) => origin,
            Err(error) => return (Err(error), stamps),
        };

        let noted = Noted::new(origin.source);
        let mut loaded = self.or_rules(origin.rules).load_from(&noted, &origin.entry, progress);
        if is_packed {
            name_files_inside(path, &mut loaded);
        } else if built_in(path).is_none() {
            stamps = match &loaded {
                Ok((_, Report { shelf: Some(shelf), .. })) => shelf.stamps(),
                _ => noted.stamps(),
            };
        }
        if let Ok((_, report)) = &mut loaded {
            report.stamps = stamps.clone();
            if let Some(workbench) = &mut report.workbench {
                workbench.is_on_disk = !is_packed && built_in(path).is_none();
            }
        }
        (loaded, stamps)
    }

    pub(crate) fn load_from(
        &self,
        noted: &Noted,
        entry: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Loaded {
        let (rom, report, _) = self.load_sheet(noted, entry, progress)?;
        Ok((rom, report))
    }

    /// Loads a game, and also gives what can be pointed at in it if it is loaded to be corrected.
    fn load_sheet(
        &self,
        noted: &Noted,
        entry: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Result<(Rom, Report, Option<LevelSheet>), LoadError> {
        let files = Files::new(noted, self.rules.unwrap_or(self.bare_map_rules));
        let ((built, maps, files_used, needs_full_runtime), warnings) = logged(files, |files| {
            let mut built = project::build(files, noted, entry, self, progress)?;
            built.rom.contents().fingerprint = files.fingerprint(noted.fingerprint());
            built.rom.contents().corrections = std::mem::take(&mut files.corrections);
            Ok((built, std::mem::take(&mut files.maps), noted.used(), files.needs_full_runtime))
        })?;

        let rom = built.rom.build();
        let workbench = (!built.correctable.is_empty()).then(|| Workbench {
            source: Arc::new(noted.freeze()),
            entry: entry.to_owned(),
            options: Self { rules: Some(rom.rules()), ..self.clone() },
            levels: built.correctable,
            maps,
            is_on_disk: false,
        });
        let fingerprint = rom.fingerprint();
        let mut report = Report {
            maps: built.reports,
            warnings,
            fingerprint,
            files_used,
            needs_full_runtime,
            workbench,
            ..Report::default()
        };
        let rom = match built.recipe {
            Some(recipe) => report.open_shelf(Shelf::new(recipe, rom, built.start_level, noted))?,
            None => rom.at_level(built.start_level).unwrap_or(rom),
        };
        Ok((rom, report, built.sheet))
    }
}

pub(crate) type Loaded = Result<(Rom, Report), LoadError>;

/// Makes the problems of a packed ROM name their files as if the ROM were a folder.
fn name_files_inside(rom: &Path, loaded: &mut Loaded) {
    let problems = match loaded {
        Ok((_, report)) => &mut report.warnings,
        Err(error) => &mut error.problems,
    };
    let inside = |file: &Path| rom.join(file.strip_prefix("/").unwrap_or(file));
    for problem in problems {
        problem.map = inside(&problem.map);
        problem.file = inside(&problem.file);
    }
}

/// Loads a map, a world, a project or a `.tbrom`. To see the warnings, use [`LoadOptions::load`].
pub fn load(path: impl AsRef<Path>) -> Result<Rom, LoadError> {
    LoadOptions::default().load(path).map(|(rom, _)| rom)
}

/// Lists the files on the disk that a game, a map or a ROM is made of, as far as it can be loaded.
pub fn files_of(path: &Path) -> Vec<PathBuf> {
    let options = LoadOptions { bare_map_rules: RulesVersion::NEWEST, ..LoadOptions::default() };
    let (_, stamps) = options.load_with_stamps(path, &mut |_, _, _| {});
    stamps.into_iter().map(|(path, _)| path).collect()
}

/// The built-in meadow level, with the stock sprites.
pub fn starter_rom() -> Rom {
    let files = Noted::new(Arc::new(Builtin));
    let loaded = LoadOptions::default().load_from(&files, Path::new(MEADOW), &mut |_, _, _| {});
    loaded.map(|(rom, _)| rom).expect("the built-in level is part of the program, and a test loads it")
}

/// Runs `work`, and gives its result with the warnings, or every problem if there was an error.
fn logged<T>(mut files: Files, work: impl FnOnce(&mut Files) -> Logged<T>) -> Result<(T, Vec<Problem>), LoadError> {
    let result = work(&mut files).and_then(|value| files.log.checkpoint().map(|()| value));
    let problems = files.log.into_problems(files.source);
    match result {
        Ok(value) => Ok((value, problems)),
        Err(_) => Err(LoadError { problems }),
    }
}
