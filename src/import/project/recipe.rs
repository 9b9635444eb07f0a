//! How to load one more level of a project whose manifest and first level have been read.

use std::path::{Path, PathBuf};

use super::builder::GameBuilder;
use super::levels::{self, LevelList};
use super::scripts::ScriptLoader;
use super::{Sheet, parent_of};
use crate::files::{Noted, Source};
use crate::import::LoadOptions;
use crate::import::assemble::{Assembly, GameKind, Precedent};
use crate::import::corrections::path_beside;
use crate::import::log::Logged;
use crate::import::reader::Files;
use crate::level::Properties;
use crate::rom::{Rom, RomBuilder};
use crate::rules::RulesVersion;

/// A project with up to this many levels loads in a moment, and is better off knowing of every mistake before it starts.
const MAX_LEVELS_LOADED_AT_ONCE: usize = 12;

/// Whether a project's levels are worth leaving for later, and can be.
pub(super) fn suits(list: &LevelList, source: &Noted, options: &LoadOptions) -> bool {
    // A recording lists all corrections when it starts.
    let is_given_corrections = options.corrections.as_ref().is_some_and(|files| !files.is_empty());
    list.files.len() > MAX_LEVELS_LOADED_AT_ONCE
        && !is_given_corrections
        && !list.files.iter().any(|level| source.has(&path_beside(&level.path)))
}

pub(in crate::import) struct Recipe {
    pub(super) manifest: PathBuf,
    pub(super) written_for: RulesVersion,
    pub(super) defaults: Properties,
    pub(super) sheets: Vec<Sheet>,
    pub(super) backdrop: Option<PathBuf>,
    pub(super) options: LoadOptions,
    pub(super) list: LevelList,
    pub(super) game: GameKind,
    pub(super) precedent: Precedent,
}

impl Recipe {
    /// Lists the file of each level, and last the backdrop's.
    pub(in crate::import) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.list.files.iter().map(|level| level.path.as_path()).chain(self.backdrop.as_deref())
    }

    pub(in crate::import) fn names(&self) -> Vec<String> {
        self.paths().map(levels::name_of).collect()
    }

    /// Starts a ROM that has all that the ROM of the `first` level has, apart from that level.
    pub(in crate::import) fn empty_level(first: &Rom) -> RomBuilder {
        let mut rom = RomBuilder::from_rom(first);
        rom.drop_level();
        rom
    }

    /// Makes a ROM that has the level of this number in the place of the first.
    pub(in crate::import) fn load(&self, files: &mut Files, source: &Noted, first: &Rom, number: usize) -> Logged<Rom> {
        let path = self.paths().nth(number).unwrap_or(&self.manifest);
        files.manifest = Some(self.manifest.clone());
        let scripts = ScriptLoader::new(parent_of(&self.manifest), self.written_for, first.project().scripts.clone());
        let options = LoadOptions { corrections: None, ..self.options.clone() };
        let mut assembly = Assembly::new(&self.defaults, &self.sheets, self.game);
        assembly.precedent = self.precedent.clone();

        let rom = Self::empty_level(first);
        let mut builder = GameBuilder::continuing(files, rom, scripts, options, self.list.clone(), self.game);
        builder.add_only(assembly, number, path, source, &mut |_, _, _| {})?;
        Ok(builder.finish_continued().build())
    }
}
