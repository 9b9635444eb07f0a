//! Lists a game's levels, names them, and finds the one that the game is to open at.

use std::path::{Path, PathBuf};

use crate::files::tidy;
use crate::import::limits;
use crate::import::log::{Log, Logged, Place, quoted};
use crate::math::{composed, suggestion};

/// A game that is only a script still has one level, which is empty and has this name.
pub(super) const EMPTY_LEVEL: &str = "game";

/// A level's name is that of its file, without the folder and the extension.
pub(super) fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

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
}

impl LevelFile {
    pub(super) fn is(&self, path: &Path) -> bool {
        tidy(&self.path) == tidy(path)
    }
}

#[derive(Clone)]
pub(super) struct LevelList {
    pub files: Vec<LevelFile>,
    /// Whether a map that a goal leads to is added. A manifest's list is complete.
    is_open: bool,
    /// Every map that has ever been on the list, so that a broken one is not tried twice.
    admitted: Vec<PathBuf>,
}

impl LevelList {
    pub(super) fn open(files: Vec<LevelFile>) -> Self {
        Self { admitted: files.iter().map(|file| tidy(&file.path)).collect(), files, is_open: true }
    }

    /// Starts the list of a map that is opened by itself. It goes by its file's name, unless it is given another.
    pub(super) fn of_map(path: &Path, name: Option<&str>) -> Self {
        let name = name.map_or_else(|| name_of(path), str::to_owned);
        Self::open(vec![LevelFile { name, path: path.to_owned(), is_optional: false }])
    }

    /// Lists a manifest's levels, and logs an error at `place` if two have the same name.
    pub(super) fn of_project(log: &mut Log, place: Place, paths: &[PathBuf]) -> Self {
        let files: Vec<_> = paths
            .iter()
            .map(|path| LevelFile { name: name_of(path), path: path.clone(), is_optional: false })
            .collect();
        for (index, LevelFile { name, .. }) in files.iter().enumerate() {
            if files[..index].iter().any(|earlier| earlier.name == *name) {
                let message = format!("two levels have the name {}, under which each would be saved", quoted(name));
                log.error(place, message, "rename one");
                break;
            }
        }
        Self { is_open: false, ..Self::open(files) }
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
        self.files.push(LevelFile { name, path: path.to_owned(), is_optional: true });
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
        level_position(&self.names(), wanted)
    }

    /// Finds a level, or logs an error at `place` if there is no such level.
    pub(super) fn find(&self, log: &mut Log, place: Place, wanted: &str) -> Logged<usize> {
        self.position(wanted).ok_or_else(|| {
            log.error(place, format!("there is no level {}", quoted(wanted)), suggestion(wanted, self.names()))
        })
    }
}
