//! Says which of a project's levels make up each level of a game, and where they lie.
//!
//! A Free or a GridVania world is one level of the game, with LDtk's levels for its rooms. In a linear world, each of
//! LDtk's levels is one of the game's.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::project::Project;
use crate::import::editors::{self, ListedLevel, PlacedMap};
use crate::import::limits;
use crate::import::log::{Logged, Place, quoted};
use crate::import::reader::Files;
use crate::math::{Point, Rect, sort_by, suggestion};

/// Depths overlap, so each is moved to the right of the last. In play the gap is too wide to be seen across.
const GAP_IN_PLAY: i32 = 8192;
const GAP_IN_PICTURE: i32 = 64;

/// A level of the game.
struct Stage {
    path: PathBuf,
    /// The places of its maps in [`Project::levels`].
    maps: Range<usize>,
}

/// Lists the levels of the game that a path stands for: those of a whole project, or of one world, or just one.
fn stages(files: &mut Files, project: &Project, path: &Path) -> Logged<Vec<Stage>> {
    let part = editors::part_of(path);
    let alone = |level: usize| Stage { path: project.path_of(level), maps: level..level + 1 };
    if let Some(level) = part.and_then(|part| project.level_named(part)) {
        return Ok(vec![alone(level)]);
    }

    let mut stages = Vec::new();
    for world in project.worlds.iter().filter(|world| part.is_none_or(|part| world.name.eq_ignore_ascii_case(part))) {
        if !world.is_joined {
            stages.extend(world.levels.clone().map(alone));
        } else if project.worlds.len() == 1 {
            stages.push(Stage { path: project.path.clone(), maps: world.levels.clone() });
        } else {
            stages.push(Stage { path: editors::joined(&project.path, &world.name), maps: world.levels.clone() });
        }
    }
    if stages.is_empty() {
        let wanted = part.unwrap_or_default();
        let place = files.log.enter_map(&project.path);
        let message = format!("there is no level or world {}", quoted(wanted));
        return Err(files.log.error(place, message, suggest_level(project, wanted)));
    }
    Ok(stages)
}

fn suggest_level(project: &Project, wanted: &str) -> String {
    suggestion(wanted, project.levels.iter().map(|level| level.name.as_str()))
}

pub(in crate::import) fn levels_of(files: &mut Files, path: &Path) -> Logged<Vec<ListedLevel>> {
    let project = Project::open(files, path)?;
    let mut levels = Vec::new();
    for Stage { path, maps } in stages(files, &project, path)? {
        let rooms = project.levels[maps].iter().map(|level| level.name.clone()).collect();
        levels.push(ListedLevel { path, rooms });
    }
    Ok(levels)
}

/// Returns the places in [`Project::levels`] of the maps of a game's level. If a path stands for several, it is the first.
pub(super) fn maps_in(files: &mut Files, project: &Project, path: &Path) -> Logged<Range<usize>> {
    Ok(stages(files, project, path)?.swap_remove(0).maps)
}

pub(in crate::import) fn maps_of(files: &mut Files, path: &Path) -> Logged<Vec<PlacedMap>> {
    let project = Project::open(files, path)?;
    let numbers = maps_in(files, &project, path)?;
    let levels = &project.levels[numbers.clone()];
    if levels.len() == 1 {
        return Ok(vec![PlacedMap { path: project.path_of(numbers.start), origin: Point::ZERO, storey: 0 }]);
    }

    // The first level's depth stays where it is.
    let mut depths: Vec<i32> = levels.iter().map(|level| level.depth).collect();
    sort_by(&mut depths, |a, b| (*a != levels[0].depth, a).cmp(&(*b != levels[0].depth, b)));
    depths.dedup();
    let whole = levels.iter().fold(Rect::default(), |whole, level| whole.union(level.bounds));
    let gap = if files.is_for_picture { GAP_IN_PICTURE } else { GAP_IN_PLAY };
    // A whole number of gaps keeps every depth on the same grid.
    let pitch = (whole.w / gap + 2) * gap;

    let mut maps = Vec::new();
    for (number, level) in numbers.zip(levels) {
        let storey = depths.iter().position(|&depth| depth == level.depth).unwrap_or(0);
        let x = i64::from(level.bounds.x) + storey as i64 * i64::from(pitch);
        let what = "pixels from the world's origin to a level";
        files.log.limit(level.place, what, x.unsigned_abs(), limits::COORDINATE as u64)?;
        maps.push(PlacedMap { path: project.path_of(number), origin: Point::new(x as i32, level.bounds.y), storey });
    }
    Ok(maps)
}

pub(in crate::import) fn sibling(files: &mut Files, from: &Path, name: &str) -> Option<PathBuf> {
    let project = Project::open(files, from).ok()?;
    if let Some(level) = project.level_named(name) {
        return Some(project.path_of(level));
    }
    let world = project.worlds.iter().find(|world| world.name.eq_ignore_ascii_case(name.trim()))?;
    Some(stages(files, &project, &editors::joined(&project.path, &world.name)).ok()?.swap_remove(0).path)
}

/// A door names a level of the same project, or else a file.
pub(in crate::import) fn map_beyond_door(files: &mut Files, from: &Path, place: Place, name: &str) -> Option<PathBuf> {
    let project = Project::open(files, from).ok()?;
    if let Some(level) = project.level_named(name) {
        return Some(project.path_of(level));
    }
    if !name.contains('.') {
        let message = format!("there is no level {}; the door leads nowhere", quoted(name));
        files.log.warn(place, message, suggest_level(&project, name));
        return None;
    }
    // A path is counted from the project, even if the door is written in a level's own file.
    let in_project = files.log.file(&project.path);
    files.locate(in_project, "the map", name, "the door leads nowhere")
}
