//! What a player has dropped on the web player: loose files, folders, zips and ROMs, taken together as one game.
//!
//! A phone can only pick files and not the folders that they lay in, and what is missing is added later from wherever it
//! is. So a file that a map asks for in vain is looked for by its name alone, among all that has been given.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::corrections::path_beside;
use super::project::folder;
use super::reader::folded;
use super::sound::has_ending;
use super::{LoadError, LoadOptions, Loaded, MANIFEST, Origin, Problem, Report};
use crate::files::{Archive, ArchiveError, Noted, Source, payload};
use crate::rom::Rom;

/// A map names a tileset, which names an image, and so on. Files are looked for through this many such steps.
const MAX_STEPS: usize = 6;
/// Only the runtime that has every decoder reads files with these endings.
const DECODED_ENDINGS: [&str; 15] =
    ["svg", "ldtk", "wav", "ogg", "oga", "mp3", "flac", "mod", "xm", "s3m", "it", "ttf", "otf", "ttc", "svgz"];
/// Files with these endings are text, which only that runtime reads in any encoding.
const TEXT_ENDINGS: [&str; 13] =
    ["tmx", "tsx", "tx", "tmj", "tsj", "tj", "json", "xml", "world", "toml", "rhai", "mml", "bdf"];

#[derive(Default)]
pub(crate) struct Bundle {
    archive: Archive,
    /// The files that were given by themselves, and not in a folder or a zip.
    loose: Vec<PathBuf>,
    /// The name of the first thing that was given, without its ending.
    title: Option<String>,
}

impl Bundle {
    /// Adds a file, whose path begins with the folder that it was given in, if it was in one.
    pub(crate) fn add(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), LoadError> {
        let first_part = path.iter().next().map(Path::new).and_then(Path::file_stem).unwrap_or_default();
        self.title.get_or_insert_with(|| first_part.to_string_lossy().into_owned());

        let is_loose = path.iter().count() == 1;
        let (_, in_program) = payload::split(&bytes);
        if is_loose && (in_program.is_some() || has_ending(path, "zip") || has_ending(path, "tbrom")) {
            let unpacked = unpack(in_program.unwrap_or(&bytes), has_ending(path, "zip"));
            self.archive.merge(unpacked.map_err(|cause| LoadError::about(path, cause))?);
            return Ok(());
        }
        if is_loose {
            self.loose.push(path.to_owned());
        }
        self.archive.insert(path, bytes.into());
        Ok(())
    }

    /// Whether any of its files is in a format that only the runtime with every decoder reads.
    pub(crate) fn needs_decoders(&self) -> bool {
        self.archive.files().any(|(name, bytes)| {
            let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| has_ending(Path::new(name), ending));
            let is_plain_utf8 = || str::from_utf8(bytes).is_ok_and(|text| !text.contains(['\0', '\u{feff}']));
            let is_other_image = image::guess_format(bytes).is_ok_and(|format| format != image::ImageFormat::Png);
            is_other_image || ends_with_any(&DECODED_ENDINGS) || (ends_with_any(&TEXT_ENDINGS) && !is_plain_utf8())
        })
    }

    /// Works out which game is meant.
    pub(crate) fn origin(&self) -> Result<Origin, LoadError> {
        let title = self.title.as_deref().unwrap_or_default();
        let archive = self.archive.clone();
        if archive.has_header() {
            let rom = archive.with_header().map_err(|cause| LoadError::about(Path::new(title), cause))?;
            return Ok(Origin { rules: Some(rom.rules), entry: rom.entry.clone(), source: Arc::new(rom) });
        }

        let mut levels = Vec::from_iter(self.loose.iter().filter(|path| folder::is_level(&archive, path)));
        // The maps that come with a world are its rooms.
        if levels.iter().any(|path| has_ending(path, "world")) {
            levels.retain(|path| has_ending(path, "world"));
        }
        let entry = match levels[..] {
            [only] if !archive.has(Path::new(MANIFEST)) => only.clone(),
            _ => archive.shallowest(MANIFEST).unwrap_or_else(|| folder::entry(Path::new(""), title)),
        };
        Ok(Origin { source: Arc::new(archive), entry, rules: None })
    }

    /// Loads the game, after putting each file that it misses where it should be, if one of that name has been given.
    pub(crate) fn load(&mut self, options: &LoadOptions) -> Loaded {
        let mut steps = 0;
        loop {
            let origin = self.origin()?;
            let noted = Noted::new(origin.source);
            let loaded = options.or_rules(origin.rules).load_from(&noted, &origin.entry, &mut |_, _, _| {});
            steps += 1;
            if steps > MAX_STEPS || !self.put_in_place(problems_of(&loaded)) {
                return loaded;
            }
        }
    }

    /// Returns whether any of the files that some problems miss has been found.
    fn put_in_place(&mut self, problems: &[Problem]) -> bool {
        let name_of = |path: &Path| folded(&path.file_name().unwrap_or_default().to_string_lossy());
        let by_name: BTreeMap<_, _> =
            self.archive.files().map(|(path, bytes)| (name_of(Path::new(path)), bytes.clone())).collect();
        let mut has_found = false;
        for path in problems.iter().filter_map(|problem| problem.missing.as_deref()) {
            if let Some(bytes) = by_name.get(&name_of(path)) {
                self.archive.insert(path, bytes.clone());
                has_found = true;
            }
        }
        has_found
    }
}

/// Unpacks a ROM, or if `may_be_any_zip`, a zip of anything.
fn unpack(bytes: &[u8], may_be_any_zip: bool) -> Result<Archive, ArchiveError> {
    if may_be_any_zip { Archive::open_zip(bytes) } else { Archive::open(bytes) }
}

pub(crate) fn problems_of(loaded: &Loaded) -> &[Problem] {
    match loaded {
        Ok((_, report)) => &report.warnings,
        Err(error) => error.problems(),
    }
}

/// Returns the name of each file that a load has missed, once.
pub(crate) fn missing_names(loaded: &Loaded) -> BTreeSet<String> {
    let paths = problems_of(loaded).iter().filter_map(|problem| problem.missing.as_deref());
    paths.filter_map(Path::file_name).map(|name| name.to_string_lossy().into_owned()).collect()
}

/// Returns the corrections that are in force in a ROM, each with the path that it would have beside its map.
pub(crate) fn correction_files(report: &Report, rom: &Rom) -> Vec<(PathBuf, String)> {
    let mut files = Vec::new();
    for (name, map) in report.workbench.iter().flat_map(|workbench| workbench.maps()) {
        if let Some(text) = rom.contents().corrections.get(name) {
            files.push((path_beside(map), text.clone()));
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../../sets/ground.tsx"/>
        <layer name="solid" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    const TILESET: &str = r#"<tileset name="ground" tilewidth="16" tileheight="16" tilecount="1" columns="1">
        <image source="art/Terrain.png" width="16" height="16"/></tileset>"#;
    const IMAGE: &[u8] = include_bytes!("../../maps/art/terrain.png");

    fn bundle(files: &[(&str, &[u8])]) -> Bundle {
        let mut bundle = Bundle::default();
        for (path, bytes) in files {
            bundle.add(Path::new(path), bytes.to_vec()).unwrap();
        }
        bundle
    }

    fn missing(bundle: &mut Bundle) -> Vec<String> {
        missing_names(&bundle.load(&LoadOptions::default())).into_iter().collect()
    }

    #[test]
    fn missing_files_are_named_and_then_found_wherever_they_are_given() {
        let mut bundle = bundle(&[("cave.tmx", MAP.as_bytes())]);
        assert_eq!(missing(&mut bundle), ["ground.tsx"]);
        bundle.add(Path::new("my/deep/old/stuff/ground.tsx"), TILESET.into()).unwrap();
        assert_eq!(missing(&mut bundle), ["Terrain.png"]);
        bundle.add(Path::new("other/deep/old/stuff/terrain.png"), IMAGE.into()).unwrap();
        assert!(missing(&mut bundle).is_empty());

        let (rom, report) = bundle.load(&LoadOptions::default()).unwrap();
        assert_eq!((rom.title(), correction_files(&report, &rom).len()), ("cave", 0));
    }

    #[test]
    fn one_map_is_the_game_and_several_are_its_levels() {
        let entry = |files: &[(&str, &[u8])]| bundle(files).origin().unwrap().entry;
        let map = MAP.as_bytes();
        assert_eq!(entry(&[("art.png", IMAGE), ("a.tmx", map), ("more/b.tmx", map)]), Path::new("a.tmx"));
        assert_eq!(entry(&[("a.tmx", map), ("b.tmx", map), ("all.world", b"{}")]), Path::new("all.world"));
        assert_eq!(entry(&[("a.tmx", map), ("tilebeam.toml", b"")]), Path::new("tilebeam.toml"));
        assert_eq!(entry(&[("g/a.tmx", map), ("g/tilebeam.toml", b"")]), Path::new("g/tilebeam.toml"));
        assert_eq!(entry(&[("caves/a.tmx", map), ("caves/b.tmx", map)]), Path::new("*caves"));
    }

    #[test]
    fn a_rom_opens_by_itself_or_from_an_export_and_a_damaged_one_is_refused() {
        let files = [
            ("a/b/cave.tmx", MAP.as_bytes()),
            ("sets/ground.tsx", TILESET.as_bytes()),
            ("sets/art/Terrain.png", IMAGE),
        ];
        let files = Vec::from(files.map(|(path, bytes)| (PathBuf::from(path), bytes.to_vec().into())));
        let rom = Archive::write(Path::new("a/b/cave.tmx"), Default::default(), files).unwrap();
        let (_, report) = LoadOptions::default().load_rom(&rom).unwrap();
        for (name, bytes) in [("game.tbrom", rom.clone()), ("game.exe", payload::join(b"MZ", &rom))] {
            let (_, loaded) = bundle(&[(name, &bytes)]).load(&LoadOptions::default()).unwrap();
            assert_eq!(loaded.fingerprint, report.fingerprint, "{name}");
        }
        let error = Bundle::default().add(Path::new("game.tbrom"), rom[..rom.len() / 2].to_vec()).unwrap_err();
        assert!(error.to_string().contains("game.tbrom: the ROM is damaged"), "{error}");
    }

    #[test]
    fn decoders_are_needed_only_for_the_less_usual_formats() {
        let needs = |name: &str, bytes: &[u8]| bundle(&[("a.png", IMAGE), (name, bytes)]).needs_decoders();
        assert!(!needs("a.tmx", "<map name='é'/>".as_bytes()) && !needs("notes.txt", b"caf\xe9"));
        assert!(needs("a.tmx", b"<map name='\xe9'/>") && needs("a.tmx", b"\xef\xbb\xbf<map/>"));
        assert!(needs("b.png", b"\xff\xd8\xff\xe0") && needs("song.OGG", b"") && needs("game.ldtk", b"{}"));
    }
}
