//! Files in, a [`Rom`] out. All irregular work is done here, once.
//!
//! `document` makes any mix of Tiled's files into canonical TMX for the tiled crate, and `map` makes the crate's result
//! into what Tiled means by it. Then `infer` works out what is solid and what acts, and `bake` turns the rest into grids.

mod assemble;
mod bake;
pub(crate) mod images;
pub(crate) mod infer;
pub(crate) mod limits;
mod log;
pub(crate) mod looks;
mod map;
mod problem;
mod project;
mod reader;
#[cfg(test)]
mod reference;
mod render;
mod report;
mod screen;
pub(crate) mod sound;
mod stock;
mod tiled;
mod world_file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use infer::Inference;
use log::Outcome;
pub use problem::{Excerpt, LoadError, Problem, Severity};
pub(crate) use project::MANIFEST;
#[cfg(any(feature = "window", feature = "web"))]
pub(crate) use project::slug;
use reader::Files;
pub use render::{RenderOptions, render};
pub use report::{Finding, MapReport, Part, Report};
pub use sound::load_sound;

use crate::files::{self, Archive, Builtin, Disk, Noted, Source, Stamp, payload};
use crate::level::View;
use crate::math::{Name, Point, suggestion};
use crate::ppu::Profile;
use crate::rom::Rom;
use crate::rules::RulesVersion;

const MEADOW: &str = "maps/meadow.tmx";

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
    /// The level of a project that the ROM is to be open at: its name, its file, or its number from 1.
    pub level: Option<String>,
    /// The version of the rules, in place of the one that a project or a `.tbrom` names.
    pub rules: Option<RulesVersion>,
    /// The version of the rules for a map that lies in no project, and so names none.
    ///
    /// It is 1 unless you set it, so that a program and its replays go on working with every release. The `tilebeam`
    /// command uses the newest.
    pub bare_map_rules: RulesVersion,
}

impl LoadOptions {
    /// Loads a Tiled map, a `.world`, a project's folder, a `.tbrom`, or a built-in game such as `:foxfire`.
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
        let archive = Archive::open(bytes).map_err(|cause| LoadError::about(Path::new("game.tbrom"), &cause))?;
        let entry = archive.entry.clone();
        self.or_rules(Some(archive.rules)).load_from(&Noted::new(Arc::new(archive)), &entry, &mut |_, _, _| {})
    }

    /// The same options, with the rules of a packed ROM unless they have rules of their own.
    fn or_rules(&self, packed: Option<RulesVersion>) -> Self {
        Self { rules: self.rules.or(packed), ..self.clone() }
    }

    /// Also gives the files that were looked at, whether or not it loaded.
    pub(crate) fn load_with_stamps(
        &self,
        path: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> (Loaded, Vec<(PathBuf, Stamp)>) {
        let mut stamps = Vec::from_iter(is_rom(path).then(|| (path.to_owned(), Disk::HERE.stamp(path))));
        let outcome = Origin::of(path).and_then(|Origin { source, entry, rules }| {
            let noted = Noted::new(source);
            let mut outcome = self.or_rules(rules).load_from(&noted, &entry, progress);
            if is_rom(path) {
                let problems =
                    outcome.as_mut().map_or_else(|error| &mut error.problems, |(_, report)| &mut report.warnings);
                let inside = |file: &Path| path.join(file.strip_prefix("/").unwrap_or(file));
                problems
                    .iter_mut()
                    .for_each(|problem| (problem.map, problem.file) = (inside(&problem.map), inside(&problem.file)));
            } else if built_in(path).is_none() {
                stamps = noted.stamps();
            }
            outcome
        });
        (outcome.map(|(rom, report)| (rom, Report { stamps: stamps.clone(), ..report })), stamps)
    }

    pub(crate) fn load_from(
        &self,
        noted: &Noted,
        entry: &Path,
        progress: &mut dyn FnMut(&Path, usize, usize),
    ) -> Loaded {
        let ((mut rom, level, maps), warnings) =
            logged(Files::new(noted, self.rules.unwrap_or(self.bare_map_rules)), |files| {
                project::build(files, noted, entry, self, progress)
            })?;
        let fingerprint = noted.fingerprint();
        rom.contents().fingerprint = fingerprint;
        let rom = rom.build();
        Ok((rom.at_level(level).unwrap_or(rom), Report { maps, warnings, fingerprint, stamps: Vec::new() }))
    }
}

type Loaded = Result<(Rom, Report), LoadError>;

pub(crate) fn is_rom(path: &Path) -> bool {
    (path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tbrom")) && !path.is_dir())
        || payload::is_in(path)
}

pub(crate) fn built_in(path: &Path) -> Option<&str> {
    path.to_str()?.strip_prefix(':').filter(|_| !path.exists())
}

/// Where a game's files are, and which of them to open.
pub(crate) struct Origin {
    pub source: Arc<dyn Source>,
    pub entry: PathBuf,
    /// The rules that it was packed with, if it is a ROM.
    pub rules: Option<RulesVersion>,
}

impl Origin {
    pub(crate) fn of(path: &Path) -> Result<Self, LoadError> {
        let refused = |cause: &str| LoadError::about(path, cause);
        if let Some(name) = built_in(path) {
            let projects = Builtin::FILES
                .iter()
                .filter_map(|&(file, _)| Some((file.strip_prefix("roms/")?.strip_suffix("/tilebeam.toml")?, file)));
            let games = projects.chain([("meadow", MEADOW)]);
            let unknown = || {
                refused(&format!(
                    "there is no such built-in game; {}",
                    suggestion(name, games.clone().map(|(name, _)| name))
                ))
            };
            let (_, entry) = games.clone().find(|(known, _)| *known == name).ok_or_else(unknown)?;
            return Ok(Self { source: Arc::new(Builtin), entry: entry.into(), rules: None });
        }
        let is_game =
            |name: &str| name == "meadow" || Builtin.has(&Path::new("roms").join(name).join(project::MANIFEST));
        if let Some(name) = path.to_str().filter(|name| !path.exists() && is_game(name)) {
            return Err(refused(&format!("there is no such file; the built-in game is `:{name}`")));
        }
        if is_rom(path) {
            let bytes = Disk::HERE.read(path).map_err(|error| refused(&format!("cannot be read: {error}")))?;
            let archive = Archive::open(payload::split(&bytes).1.unwrap_or(&bytes)).map_err(|cause| refused(&cause))?;
            let entry = archive.entry.clone();
            return Ok(Self { rules: Some(archive.rules), source: Arc::new(archive), entry });
        }
        let entry = if path.is_dir() { files::tidy(&path.join(project::MANIFEST)) } else { path.to_owned() };
        if path.is_dir() && !entry.exists() {
            return Err(refused(
                "it is a folder with no tilebeam.toml; name a map in it, or make a project with `tilebeam new`",
            ));
        }
        Ok(Self { source: Arc::new(Disk::HERE), entry, rules: None })
    }
}

/// Loads a map, a world, a project or a `.tbrom`. To see the warnings, use [`LoadOptions::load`].
pub fn load(path: impl AsRef<Path>) -> Result<Rom, LoadError> {
    LoadOptions::default().load(path).map(|(rom, _)| rom)
}

/// The built-in meadow level, with the stock sprites.
pub fn starter_rom() -> Rom {
    let files = Noted::new(Arc::new(Builtin));
    let loaded = LoadOptions::default().load_from(&files, Path::new(MEADOW), &mut |_, _, _| {});
    loaded.map(|(rom, _)| rom).expect("the built-in level is part of the program, and a test loads it")
}

/// Runs `work`, and gives its result with the warnings, or every problem if there was an error.
fn logged<T>(mut files: Files, work: impl FnOnce(&mut Files) -> Outcome<T>) -> Result<(T, Vec<Problem>), LoadError> {
    let outcome = work(&mut files).and_then(|value| files.log.checkpoint().map(|()| value));
    let problems = files.log.into_problems(files.source);
    match outcome {
        Ok(value) => Ok((value, problems)),
        Err(_) => Err(LoadError { problems }),
    }
}
