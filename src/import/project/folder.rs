//! A folder of maps with no manifest, or a zip of one, as a game.

use std::path::{Path, PathBuf};

use super::levels::{LevelFile, LevelList};
use super::manifest::{MANIFEST, Manifest};
use super::slug;
use crate::files::{Noted, Source, decode_text, tidy};
use crate::import::editors::{self, ListedLevel};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place};
use crate::import::reader::Files;
use crate::import::sound::has_ending;
use crate::import::tiled::world_file;
use crate::math::{sort_by, sort_by_key};
use crate::rules::RulesVersion;

/// A folder's entry is a file name that no file has: this, and then the game's title.
const MARK: char = '*';
/// The search goes this many folders deep, and looks at this many names.
const MAX_DEPTH: usize = 8;
const MAX_NAMES: usize = 200_000;
/// These hold other people's packages, what has been built, or an archiver's notes.
const SKIPPED: [&str; 4] = ["node_modules", "target", "__MACOSX", "venv"];
/// A folder with one of these names is titled after the folder that it lies in.
const PLAIN_NAMES: [&str; 12] =
    ["maps", "map", "levels", "level", "assets", "data", "tmx", "tiled", "tilemaps", "res", "resources", "public"];
/// A run of digits is compared as a number of up to this many digits.
const MAX_DIGITS: usize = 20;

/// Returns the entry by which the maps in a folder are opened as one game.
pub(crate) fn entry(folder: &Path, title: &str) -> PathBuf {
    tidy(&folder.join(format!("{MARK}{}", title.replace(['/', '\\'], " "))))
}

/// Returns the title in an [`entry`], if a path is one.
pub(in crate::import) fn title_in(entry: &Path) -> Option<&str> {
    entry.file_name()?.to_str()?.strip_prefix(MARK)
}

/// Returns what to call the game in a folder on the disk.
pub(crate) fn title_of(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut names = whole.ancestors().filter_map(Path::file_name).map(|name| name.to_string_lossy());
    names.find(|name| !PLAIN_NAMES.contains(&name.to_lowercase().as_str())).map_or("Maps".to_owned(), Into::into)
}

/// Fills in the manifest that a folder does without.
pub(super) fn describe(manifest: &mut Manifest, title: &str) {
    manifest.title = title.to_owned();
    manifest.project.id = format!("folder-{}", slug(title));
    manifest.project.has_menus = true;
    manifest.project.is_folder = true;
}

/// Lists the maps and worlds in a folder and those within it, in natural order.
pub(super) fn levels(log: &mut Log, noted: &Noted, folder: &Path, place: Place) -> Logged<LevelList> {
    // A new map in the folder changes the game, but what is only looked through must not be packed with it.
    noted.list(folder);
    let source = noted.unnoted();
    let mut paths = Vec::new();
    walk(source, folder, 0, &mut paths, &mut 0);

    let mut in_worlds = Vec::new();
    for world in paths.iter().filter(|path| has_ending(path, "world")) {
        let maps = world_file::maps_of(&mut Files::new(source, RulesVersion::NEWEST), world).unwrap_or_default();
        in_worlds.extend(maps.into_iter().map(|(map, _)| tidy(&map)));
    }
    // A map is often there twice, as it is edited and as it is exported.
    let is_export = |path: &PathBuf| !has_ending(path, "tmx") && paths.contains(&path.with_extension("tmx"));
    let mut paths: Vec<&PathBuf> = paths
        .iter()
        .filter(|path| {
            !in_worlds.contains(path) && (has_ending(path, "world") || has_ending(path, "ldtk") || !is_export(path))
        })
        .collect();
    sort_by_key(&mut paths, |path| (natural_key(&path.with_extension("").to_string_lossy()), path.to_path_buf()));

    if paths.is_empty() {
        let help = "name a map, or make a project with `tilebeam new`";
        return Err(log.error(place, format!("there is no {MANIFEST} in it, and no map"), help));
    }
    let mut levels = Vec::new();
    for &path in &paths {
        // A file that cannot be listed is taken for one level, whose problems are reported when that is loaded.
        let listed = editors::levels_of(&mut Files::new(source, RulesVersion::NEWEST), path);
        let listed = listed.unwrap_or_else(|_| vec![ListedLevel { path: path.clone(), rooms: Vec::new() }]);
        levels.extend(listed.into_iter().map(|level| LevelFile::new(level, true)));
    }
    if levels.len() > limits::LEVELS {
        log.warn(
            place,
            format!("it has {} maps, and only the first {} are listed", levels.len(), limits::LEVELS),
            "open a folder within it",
        );
        levels.truncate(limits::LEVELS);
    }

    let names: Vec<String> = levels.iter().map(|level| level.name.clone()).collect();
    for LevelFile { name, path, .. } in &mut levels {
        if names.iter().filter(|other| *other == name).count() > 1 {
            *name = path.strip_prefix(tidy(folder)).unwrap_or(path).to_string_lossy().replace('\\', "/");
        }
    }
    Ok(LevelList::open(levels))
}

fn walk(source: &dyn Source, folder: &Path, depth: usize, maps: &mut Vec<PathBuf>, names_seen: &mut usize) {
    let mut names = source.list(folder);
    sort_by(&mut names, Ord::cmp);
    names.dedup();
    // A project's maps need its scripts and sprites, and it is a game by itself.
    if depth > 0 && names.iter().any(|name| name == MANIFEST) {
        return;
    }
    for name in names {
        *names_seen += 1;
        if name.is_empty() || name.starts_with('.') || SKIPPED.contains(&name.as_str()) || *names_seen > MAX_NAMES {
            continue;
        }
        let path = tidy(&folder.join(name));
        if !source.has(&path) {
            // LDtk keeps a project's backups and exports in a folder of the project's name.
            if depth < MAX_DEPTH && !source.has(&path.with_added_extension("ldtk")) {
                walk(source, &path, depth + 1, maps, names_seen);
            }
        } else if is_level(source, &path) {
            maps.push(path);
        }
    }
}

/// Whether a file is a map, a world or an LDtk project.
pub(in crate::import) fn is_level(source: &dyn Source, path: &Path) -> bool {
    ["tmx", "tmj", "world", "ldtk"].iter().any(|ending| has_ending(path, ending)) || is_json_map(source, path)
}

/// Whether a file is one of Tiled's maps, among all the other things that are kept as JSON.
fn is_json_map(source: &dyn Source, path: &Path) -> bool {
    if !has_ending(path, "json") {
        return false;
    }
    let Ok(bytes) = source.read(path) else { return false };
    let text = decode_text(bytes.into_vec());
    ["\"layers\"", "\"tilewidth\"", "\"tilesets\""].iter().all(|key| text.contains(key))
}

/// Returns a key by which `level2` comes before `level10`, whatever their letter case.
fn natural_key(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let mut key = String::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.push_str(&"0".repeat(MAX_DIGITS.saturating_sub(run.len())));
        }
        key.extend(run);
    }
    key
}
