//! Works out what a path names: a built-in game, a packed ROM, a zip, a folder or a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::project::folder;
use super::sound::has_ending;
use super::{LoadError, MANIFEST};
use crate::files::{Archive, Builtin, Disk, Source, payload, tidy};
use crate::math::suggestion;
use crate::rules::RulesVersion;

pub(super) const MEADOW: &str = "maps/meadow.tmx";

/// Returns the file by which the game in a folder is opened, counted from `base`: its manifest, or else all its maps.
pub(crate) fn entry_of_folder(folder: &Path, base: &Path) -> PathBuf {
    if folder.join(MANIFEST).exists() {
        tidy(&base.join(MANIFEST))
    } else {
        folder::entry(base, &folder::title_of(folder))
    }
}

/// Whether a path is a `.tbrom`, a zip, or an exported program that holds a ROM.
pub(crate) fn is_rom(path: &Path) -> bool {
    let has_extension = has_ending(path, "tbrom") || has_ending(path, "zip");
    (has_extension && !path.is_dir()) || payload::is_in(path)
}

/// The name after the colon in a path such as `:foxfire`, unless there is a real file of that name.
pub(crate) fn built_in(path: &Path) -> Option<&str> {
    let name = path.to_str()?.strip_prefix(':')?;
    if path.exists() { None } else { Some(name) }
}

/// The name of each built-in game, with the file to open for it.
fn built_in_games() -> Vec<(&'static str, &'static str)> {
    let mut games = Vec::new();
    for &(file, _) in Builtin::FILES {
        if let Some(in_roms) = file.strip_prefix("roms/")
            && let Some(name) = in_roms.strip_suffix("/tilebeam.toml")
        {
            games.push((name, file));
        }
    }
    games.push(("meadow", MEADOW));
    games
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
        let games = built_in_games();
        if let Some(name) = built_in(path) {
            let Some((_, entry)) = games.iter().find(|(known, _)| *known == name) else {
                let help = suggestion(name, games.iter().map(|(name, _)| *name));
                return Err(LoadError::about(path, format_args!("there is no such built-in game; {help}")));
            };
            return Ok(Self { source: Arc::new(Builtin), entry: entry.into(), rules: None });
        }
        if let Some((name, _)) = games.iter().find(|(name, _)| path.as_os_str() == *name)
            && !path.exists()
        {
            return Err(LoadError::about(path, format_args!("there is no such file; the built-in game is `:{name}`")));
        }
        if is_rom(path) {
            return Self::of_rom(path);
        }

        let entry = if path.is_dir() { entry_of_folder(path, path) } else { path.to_owned() };
        Ok(Self { source: Arc::new(Disk::HERE), entry, rules: None })
    }

    fn of_rom(path: &Path) -> Result<Self, LoadError> {
        let in_program = path.is_file().then(|| payload::read_rom(path)).flatten();
        let bytes = in_program
            .unwrap_or_else(|| Disk::HERE.read(&payload::file_of(path)).map(|bytes| bytes.to_vec()))
            .map_err(|error| LoadError::about(path, format_args!("cannot be read: {error}")))?;
        let archive = Archive::open_zip(&bytes).map_err(|cause| LoadError::about(path, cause))?;
        if has_ending(path, "zip") && !archive.has_header() {
            let title = path.file_stem().unwrap_or_default().to_string_lossy();
            let entry = archive.shallowest(MANIFEST).unwrap_or_else(|| folder::entry(Path::new(""), &title));
            return Ok(Self { rules: None, entry, source: Arc::new(archive) });
        }
        let archive = archive.with_header().map_err(|cause| LoadError::about(path, cause))?;
        Ok(Self { rules: Some(archive.rules), entry: archive.entry.clone(), source: Arc::new(archive) })
    }
}
