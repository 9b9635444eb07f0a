//! Imports a game again with other corrections, for the screen on which a player makes them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::corrections::{Corrections, HeroChanges, path_beside};
use super::infer::LayerSheet;
use super::project::LevelFile;
use super::{LoadError, LoadOptions, editors};
use crate::files::{Noted, Source};
use crate::math::Point;
use crate::rom::Rom;

/// What a player can point at in one map.
pub(crate) struct MapSheet {
    /// The name that its corrections go by.
    pub name: String,
    pub path: PathBuf,
    /// Where it lies in the level.
    pub origin: Point,
    pub layers: Vec<LayerSheet>,
    pub corrections: Corrections,
}

/// What a player can change in one level.
pub(crate) struct LevelSheet {
    pub maps: Vec<MapSheet>,
    /// What the hero has come to be, whether by guesses or by corrections.
    pub hero: HeroChanges,
}

/// A game's files as they were loaded, with all that is needed to load it again.
#[derive(Clone)]
pub(crate) struct Workbench {
    pub(super) source: Arc<dyn Source>,
    pub(super) entry: PathBuf,
    pub(super) options: LoadOptions,
    pub(super) levels: Vec<LevelFile>,
    /// The file of each of their maps, by the name that its corrections go by.
    pub(super) maps: BTreeMap<String, PathBuf>,
    /// Whether its maps are files on the disk, beside which corrections can be kept.
    pub(super) is_on_disk: bool,
}

impl Workbench {
    /// Loads one level by itself, which is quick even in a large folder.
    pub(crate) fn preview(
        &self,
        rom: &Rom,
        corrections: BTreeMap<String, String>,
    ) -> Result<(Rom, LevelSheet), LoadError> {
        let missing = || LoadError::about(&self.entry, "the level cannot be corrected");
        let level = self.levels.get(rom.level_number()).ok_or_else(missing)?;
        let is_opening_level = self.options.level.is_some() || rom.level_number() == 0;
        let options = LoadOptions {
            level: self.options.level.clone().filter(|wanted| level.room_named(wanted).is_some()),
            start: self.options.start.filter(|_| is_opening_level),
            preview_of: Some(level.name.clone()),
            corrections: Some(corrections),
            ..self.options.clone()
        };
        let (rom, _, sheet) = options.load_sheet(&Noted::new(self.source.clone()), &level.path, &mut |_, _, _| {})?;
        Ok((rom, sheet.ok_or_else(missing)?))
    }

    /// Loads the whole game, open at a level.
    pub(crate) fn reload(&self, level: &str, corrections: BTreeMap<String, String>) -> Result<Rom, LoadError> {
        let options = LoadOptions { corrections: Some(corrections), ..self.options.clone() };
        let (rom, _) = options.load_from(&Noted::new(self.source.clone()), &self.entry, &mut |_, _, _| {})?;
        let number = rom.level_names().position(|name| name == level);
        Ok(number.and_then(|number| rom.at_level(number)).unwrap_or(rom))
    }

    /// Returns the name and the file of each map.
    pub(crate) fn maps(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.maps.iter().map(|(name, path)| (name.as_str(), path.as_path()))
    }

    /// Returns the file beside a map in which its corrections are kept, if the map is on the disk.
    pub(crate) fn file_beside(&self, map: &Path) -> Option<PathBuf> {
        self.is_on_disk.then(|| path_beside(map))
    }

    /// Returns a number that stands for a map wherever it lies, by which corrections are kept that cannot lie beside it.
    pub(crate) fn hash_of(&self, map: &Path) -> u64 {
        let of_file = self.source.read(&editors::file_of(map)).map_or(0, |bytes| xxh3_64(&bytes));
        of_file ^ editors::part_of(map).map_or(0, |part| xxh3_64(part.as_bytes()))
    }
}

/// A workbench is no part of what a report says, so all are equal.
impl PartialEq for Workbench {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Workbench {}

impl std::fmt::Debug for Workbench {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workbench").field("entry", &self.entry).finish_non_exhaustive()
    }
}
