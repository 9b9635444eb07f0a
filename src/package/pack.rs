//! Puts the files that a game uses into a ROM.
//!
//! A game has no list of its files. To learn them, it is loaded from a source that notes every file that is read.
//! One that then proves to be no sound, or no map, is left out: a stranger's map can name any file at all.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::convert::{self, ConvertError};
use crate::files::{Archive, Disk, Noted, Source, limits, tidy};
use crate::import::{LoadError, LoadOptions, MANIFEST, Origin, Problem, Report, built_in, entry_of_folder, is_rom};
use crate::rom::Rom;
use crate::rules::RulesVersion;

/// What a ROM is to be played by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The `tilebeam` command.
    Native,
    /// The runtime for browsers, for which the less usual formats are converted.
    Web,
}

/// Why a game that loads cannot be packed.
#[derive(Debug, thiserror::Error)]
enum PackError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}: {cause}", file.display())]
    Convert { file: PathBuf, cause: ConvertError },
    #[error("packed, it has {0} bytes, and the limit is {limit}", limit = limits::FILE_BYTES)]
    TooLarge(usize),
    #[error("some of its files are found only by guessing; correct the paths that `tilebeam check` warns of")]
    GuessedPaths,
}

impl PackError {
    /// Names the file if the fault is in it, which it is not when a decoded image fails to be written.
    fn converting(file: &Path, cause: ConvertError) -> Self {
        match cause {
            ConvertError::Image(error) => Self::Io(error),
            cause => Self::Convert { file: file.to_owned(), cause },
        }
    }
}

/// Packs a game into the bytes of a `.tbrom`, with exactly the files that it uses.
///
/// The same files give the same bytes, wherever they lie. `rules` overrides the version that the game would play under.
pub fn pack(
    path: impl AsRef<Path>,
    target: Target,
    rules: Option<RulesVersion>,
) -> Result<(Vec<u8>, Report), LoadError> {
    let path = path.as_ref();
    let options = LoadOptions { rules, bare_map_rules: RulesVersion::NEWEST, ..LoadOptions::default() };
    // It is first loaded as any game is, so that problems name the files as the user knows them.
    let (rom, mut report) = options.load(path)?;

    let options = LoadOptions { rules: Some(rom.rules()), ..options };
    let bytes = pack_origin(relative_origin(path)?, &options, target, path, Some(&report))?;
    for file in files_from_outside(path, &report) {
        let message = "it lies outside the game's folder, and goes to whoever is given the game";
        report.warnings.push(Problem::warning_about(&file, message));
        report.files_from_outside += 1;
    }
    Ok((bytes, report))
}

/// Packs the game at an origin whose paths are counted from its own folder. Errors call it `name`.
///
/// The ROM must hold the same files as the game that `first_report` is about, or without that, the game at the origin.
pub(crate) fn pack_origin(
    origin: Origin,
    options: &LoadOptions,
    target: Target,
    name: &Path,
    first_report: Option<&Report>,
) -> Result<Vec<u8>, LoadError> {
    let Origin { source, entry, .. } = origin;
    let noted = Noted::new(source);
    let (rom, report) = options.load_from(&noted, &entry, &mut |_, _, _| {})?;

    let archive_for = |target| {
        archive(&noted, report.files_used.keys(), &entry, &rom, target).map_err(|error| LoadError::about(name, error))
    };
    let native = archive_for(Target::Native)?;
    // Loading the ROM proves that it holds the same game as the folder.
    let (_, packed_report) = options.load_rom(&native)?;
    let contents = |report: &Report| BTreeSet::from_iter(report.files_used.values().copied());
    if contents(&packed_report) != contents(first_report.unwrap_or(&report)) {
        return Err(LoadError::about(name, PackError::GuessedPaths));
    }
    match target {
        Target::Native => Ok(native),
        Target::Web => archive_for(Target::Web),
    }
}

/// Lists the files of a game that do not really lie in its folder, wherever their paths and any links seem to lead.
fn files_from_outside(path: &Path, report: &Report) -> Vec<PathBuf> {
    if is_rom(path) || built_in(path).is_some() {
        return Vec::new();
    }
    let files: Vec<PathBuf> = report.files_used.keys().filter_map(|file| file.canonicalize().ok()).collect();
    let Ok(opened) = crate::import::file_of(path).canonicalize() else { return files };
    // A map that lies in a project belongs to the project's folder.
    let manifest = files.iter().find(|file| file.ends_with(MANIFEST));
    let project = manifest.and_then(|manifest| manifest.parent()).filter(|project| opened.starts_with(project));
    let own = if opened.is_dir() { Some(opened.as_path()) } else { opened.parent() };
    let folder = project.or(own).unwrap_or(&opened);
    files.iter().filter(|file| !file.starts_with(folder)).cloned().collect()
}

/// Opens a game so that its paths are counted from its own folder. The ROM then does not depend on where that lies.
fn relative_origin(path: &Path) -> Result<Origin, LoadError> {
    if is_rom(path) || built_in(path).is_some() {
        return Origin::of(path);
    }
    let (folder, entry) = match path.file_name() {
        Some(name) if !path.is_dir() => (path.parent().unwrap_or(path), PathBuf::from(name)),
        _ => (path, entry_of_folder(path, Path::new(""))),
    };
    let source = Arc::new(Disk { root: Some(folder.to_owned()) });
    Ok(Origin { source, entry, rules: None })
}

/// Zips some files, as they were when they were read from `noted`.
fn archive<'a>(
    noted: &Noted,
    paths: impl Iterator<Item = &'a PathBuf>,
    entry: &Path,
    rom: &Rom,
    target: Target,
) -> Result<Vec<u8>, PackError> {
    let mut files = Vec::new();
    for file in paths.cloned() {
        let mut contents = noted.read(&file)?;
        if target == Target::Web {
            let converted = match rom.project().outline_fonts.iter().find(|(font, _)| tidy(font) == tidy(&file)) {
                Some(&(_, size)) => convert::font_for_web(&contents, size),
                None => convert::for_web(&file, contents),
            };
            contents = converted.map_err(|cause| PackError::converting(&file, cause))?;
        }
        files.push((file, contents));
    }
    let bytes = Archive::write(entry, rom.rules(), files)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(PackError::TooLarge(bytes.len()));
    }
    Ok(bytes)
}
