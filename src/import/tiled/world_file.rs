//! Works out which maps a file stands for, and where each lies.
//!
//! A map's file stands for that one map. A `.world` file is JSON that names any number of maps, either one by one or
//! with patterns that take a map's position from the numbers in its file name.

use std::path::{Path, PathBuf};

use regex_lite::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

use crate::files::tidy;
use crate::import::json::json_error;
use crate::import::limits;
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::reader::Files;
use crate::math::Point;

const MAX_FILE_BYTES: u64 = 4 << 20;
/// The most memory that a compiled pattern may take.
const MAX_REGEX_BYTES: usize = 1 << 16;
// Group 0 of a regular expression is the whole match.
const X_GROUP: usize = 1;
const Y_GROUP: usize = 2;
const GROUP_COUNT: usize = 3;

// Serde's messages name these three types, so a user may see their names.
#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

/// A map that the world names, with its position in pixels.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f64,
    #[serde(default)]
    y: f64,
}

/// A rule that takes in every file of the world's folder whose name matches.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    #[serde(default)]
    offset_x: f64,
    #[serde(default)]
    offset_y: f64,
}

/// Why a pattern cannot be used.
#[derive(Debug, thiserror::Error)]
enum PatternError {
    #[error(transparent)]
    Invalid(#[from] regex_lite::Error),
    #[error("it needs two groups, for x and y")]
    WrongGroupCount,
}

impl Pattern {
    fn compile(&self) -> Result<Regex, PatternError> {
        let regex = RegexBuilder::new(&self.regexp).size_limit(MAX_REGEX_BYTES).build()?;
        if regex.captures_len() != GROUP_COUNT {
            return Err(PatternError::WrongGroupCount);
        }
        Ok(regex)
    }

    /// Returns the position in pixels of the map whose name gave these groups. A group that is no number counts as 0.
    fn position(&self, groups: &Captures) -> [f64; 2] {
        let number = |group: usize| groups.get(group)?.as_str().parse::<f64>().ok();
        let x = number(X_GROUP).unwrap_or(0.0) * self.multiplier_x.unwrap_or(1.0) + self.offset_x;
        let y = number(Y_GROUP).unwrap_or(0.0) * self.multiplier_y.unwrap_or(1.0) + self.offset_y;
        [x, y]
    }
}

/// Returns the maps that a file stands for, each with the position of its pixel 0,0. There is at least one.
pub(in crate::import) fn maps_of(files: &mut Files, path: &Path) -> Logged<Vec<(PathBuf, Point)>> {
    let is_world = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world"));
    if !is_world {
        return Ok(vec![(path.to_owned(), Point::ZERO)]);
    }
    files.log.enter_map(path);
    let (text, file) = files.read_text(path)?;
    files.log.limit(file, "bytes in a world file", text.len() as u64, MAX_FILE_BYTES)?;
    let world: World = serde_json::from_str(&text).map_err(|error| json_error(&mut files.log, &text, file, &error))?;
    let entry_count = world.maps.len() + world.patterns.len();
    files.log.limit(file, "maps and patterns", entry_count as u64, limits::MAPS as u64)?;

    // Serde does not say where a value was, so a message points at the first place that has the same text.
    let place_of = |words: &str| text.find(words).map_or(file, |offset| file.at(offset));
    let mut maps = Vec::new();
    for entry in &world.maps {
        let place = place_of(&entry.file_name);
        if let Some(map_path) = files.locate(place, "the map", &entry.file_name, "the world goes without it") {
            let origin = checked_origin(&mut files.log, place, [entry.x, entry.y])?;
            maps.push((map_path, origin));
        }
    }
    let folder = tidy(path.parent().unwrap_or(Path::new("")));
    for pattern in &world.patterns {
        add_matching_maps(files, pattern, place_of("\"regexp\""), &folder, &mut maps)?;
    }
    if maps.is_empty() {
        return Err(files.log.error(file, "the world has no maps", ""));
    }
    Ok(maps)
}

/// Adds the files in `folder` that match a pattern, unless they are among the maps already.
fn add_matching_maps(
    files: &mut Files,
    pattern: &Pattern,
    place: Place,
    folder: &Path,
    maps: &mut Vec<(PathBuf, Point)>,
) -> Logged<()> {
    let regex = pattern.compile().map_err(|cause| {
        files.log.error(place, format!("the pattern {} cannot be used: {cause}", quoted(&pattern.regexp)), "")
    })?;
    for name in files.listing(folder).values() {
        let Some(groups) = regex.captures(name) else { continue };
        let path = folder.join(name);
        if maps.iter().any(|(known, _)| *known == path) {
            continue;
        }
        let origin = checked_origin(&mut files.log, place, pattern.position(&groups))?;
        maps.push((path, origin));
        files.log.limit(place, "maps", maps.len() as u64, limits::MAPS as u64)?;
    }
    Ok(())
}

/// Cuts a map's position down to whole pixels, and refuses one that is too far away.
fn checked_origin(log: &mut Log, place: Place, [x, y]: [f64; 2]) -> Logged<Point> {
    let distance = x.abs().max(y.abs()) as u64;
    log.limit(place, "pixels from the world's origin to a map", distance, limits::COORDINATE as u64)?;
    Ok(Point::new(x as i32, y as i32))
}
