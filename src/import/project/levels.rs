//! Lists a game's levels, names them, and finds the one that the game is to open at.

use std::path::{Path, PathBuf};

use crate::files::tidy;
pub(super) use crate::import::editors::name_of;
use crate::import::editors::{self, ListedLevel};
use crate::import::limits;
use crate::import::log::{Log, Logged, Place, quoted};
use crate::import::reader::Files;
use crate::math::{composed, suggestion};

/// A game that is only a script still has one level, which is empty and has this name.
pub(super) const EMPTY_LEVEL: &str = "game";

/// Returns the index of the level that is `wanted` by its name, its file, or its number from 1.
pub(crate) fn level_position(names: &[&str], wanted: &str) -> Option<usize> {
    let is_same = |a: &str, b: &str| composed(a).eq_ignore_ascii_case(&composed(b));
    for candidate in [wanted, &name_of(Path::new(wanted))] {
        if let Some(index) = names.iter().position(|name| is_same(name, candidate)) {
            return Some(index);
        }
    }
    let number = wanted.parse::<usize>().ok()?;
    (1..=names.len()).contains(&number).then(|| number - 1)
}

/// The map or the world that is one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LevelFile {
    pub name: String,
    pub path: PathBuf,
    /// Whether the game does without it if it is broken.
    pub is_optional: bool,
    /// The names of the maps in it that a player can ask for as he does for a level.
    rooms: Vec<String>,
}

impl LevelFile {
    pub(super) fn new(ListedLevel { path, rooms }: ListedLevel, is_optional: bool) -> Self {
        Self { name: name_of(&path), path, is_optional, rooms }
    }

    /// Returns the place among its maps of the room that is `wanted`, if it has that.
    pub(crate) fn room_named(&self, wanted: &str) -> Option<usize> {
        self.rooms.iter().position(|room| room.eq_ignore_ascii_case(wanted))
    }

    pub(super) fn is(&self, path: &Path) -> bool {
        tidy(&self.path) == tidy(path)
    }
}

#[derive(Clone)]
pub(super) struct LevelList {
    pub files: Vec<LevelFile>,
    /// Whether a map that a goal leads to is added. A manifest's list is complete.
    is_open: bool,
    /// How many of its levels follow one another even in a game that has no menus, as those of one file do.
    pub in_order: usize,
    /// Every map that has ever been on the list, so that a broken one is not tried twice.
    admitted: Vec<PathBuf>,
}

impl LevelList {
    pub(super) fn open(files: Vec<LevelFile>) -> Self {
        Self { admitted: files.iter().map(|file| tidy(&file.path)).collect(), files, is_open: true, in_order: 0 }
    }

    /// Starts the list of a file that is opened by itself. Its first level goes by its own name, unless it is given another.
    pub(super) fn of_map(files: &mut Files, path: &Path, name: Option<&str>) -> Logged<Self> {
        let mut levels = listed(files, &[path.to_owned()])?;
        if let Some(name) = name {
            name.clone_into(&mut levels[0].name);
        }
        Ok(Self { in_order: levels.len(), ..Self::open(levels) })
    }

    /// Lists a manifest's levels, and logs an error at `place` if two have the same name.
    pub(super) fn of_project(source: &mut Files, place: Place, paths: &[PathBuf]) -> Logged<Self> {
        let files = listed(source, paths)?;
        let log = &mut source.log;
        for (index, LevelFile { name, .. }) in files.iter().enumerate() {
            if files[..index].iter().any(|earlier| earlier.name == *name) {
                let message = format!("two levels have the name {}, under which each would be saved", quoted(name));
                log.error(place, message, "rename one");
                break;
            }
        }
        Ok(Self { is_open: false, ..Self::open(files) })
    }

    /// Adds a map that a goal leads to, unless it is there. Returns whether it may be one of the game's levels.
    pub(super) fn admit(&mut self, path: &Path) -> bool {
        if self.admitted.contains(&tidy(path)) {
            return true;
        }
        if !self.is_open || self.admitted.len() >= limits::LEVELS {
            return false;
        }
        let mut name = name_of(path);
        if self.files.iter().any(|file| file.name == name) {
            name = format!("{name} {}", self.admitted.len() + 1);
        }
        self.admitted.push(tidy(path));
        self.files.push(LevelFile { name, path: path.to_owned(), is_optional: true, rooms: Vec::new() });
        true
    }

    fn names(&self) -> Vec<&str> {
        if self.files.is_empty() {
            vec![EMPTY_LEVEL]
        } else {
            self.files.iter().map(|file| file.name.as_str()).collect()
        }
    }

    pub(super) fn position(&self, wanted: &str) -> Option<usize> {
        let by_room = || self.files.iter().position(|file| file.room_named(wanted).is_some());
        level_position(&self.names(), wanted).or_else(by_room)
    }

    /// Finds a level, or logs an error at `place` if there is no such level.
    pub(super) fn find(&self, log: &mut Log, place: Place, wanted: &str) -> Logged<usize> {
        self.position(wanted).ok_or_else(|| {
            let mut names = self.names();
            names.extend(
                self.files.iter().filter(|file| file.rooms.len() > 1).flat_map(|file| &file.rooms).map(String::as_str),
            );
            log.error(place, format!("there is no level {}", quoted(wanted)), suggestion(wanted, names))
        })
    }
}

/// Lists the levels in some files.
fn listed(files: &mut Files, paths: &[PathBuf]) -> Logged<Vec<LevelFile>> {
    let mut levels = Vec::new();
    for path in paths {
        levels.extend(editors::levels_of(files, path)?.into_iter().map(|level| LevelFile::new(level, false)));
        files.log.limit(files.log.map(), "levels", levels.len() as u64, limits::LEVELS as u64)?;
    }
    Ok(levels)
}
