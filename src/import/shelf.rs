//! The levels of a large project, each of which is loaded when it is first asked for.
//!
//! Every level is made from the ROM of the first and from its own files, and from nothing else. So it comes out the same
//! whenever it is loaded, and it need not be loaded again until one of those files is saved.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::project::Recipe;
use super::reader::Files;
use super::{LoadError, Problem, Severity, editors, logged};
use crate::files::{FileNote, Noted, Source, Stamp, tidy};
use crate::rom::{Contents, LevelSupply, Rom};

/// No more of the levels' problems than this are reported.
const MAX_REPORTED: usize = 200;

type Notes = BTreeMap<PathBuf, FileNote>;

/// What all levels are made from.
struct Base {
    recipe: Recipe,
    /// The ROM of the first level.
    first: Rom,
    opening_level: usize,
    /// The project's files as they are now.
    source: Arc<dyn Source>,
    /// The files that went into the manifest, the scripts and the first level.
    notes: Notes,
}

/// What is remembered of a level once it has been loaded, even if the level itself is let go.
struct Summary {
    title: String,
    problems: Vec<Problem>,
    notes: Notes,
}

/// The place for one level.
struct Slot {
    /// It has read the level's own file, and so keeps that as it was when the game was loaded.
    source: Arc<Noted>,
    summary: OnceLock<Summary>,
    rom: OnceLock<Rom>,
}

/// The problems that have been passed on.
#[derive(Clone, Default)]
struct Reported {
    levels: BTreeSet<usize>,
    problems: Vec<Problem>,
}

pub(crate) struct Shelf {
    /// Nothing in these two is ever left half changed.
    base: AssertUnwindSafe<Arc<Base>>,
    /// There is one for each level, and one for any backdrop. That of the first level is not used.
    slots: AssertUnwindSafe<Vec<Arc<Slot>>>,
    reported: Mutex<Reported>,
}

impl Slot {
    fn new(base: &Base, number: usize) -> Arc<Self> {
        let source = Noted::new(base.source.clone());
        if let Some(path) = base.recipe.paths().nth(number) {
            // If it cannot be read, that is found again and reported when the level is loaded.
            source.read(&editors::file_of(path)).ok();
        }
        Arc::new(Self { source: Arc::new(source), summary: OnceLock::new(), rom: OnceLock::new() })
    }

    /// Returns the files that the level is known to be made of.
    fn notes(&self) -> Notes {
        let mut notes = self.summary.get().map(|summary| summary.notes.clone()).unwrap_or_default();
        notes.extend(self.source.notes_so_far());
        notes
    }
}

impl Shelf {
    /// `noted` has read what went into the `first` level's ROM.
    pub(super) fn new(recipe: Recipe, first: Rom, opening_level: usize, noted: &Noted) -> Arc<Self> {
        let mut notes = noted.notes_so_far();
        // The manifest has made sure that each level's file is there, but nothing has been made of what is in them.
        for path in recipe.paths().map(tidy) {
            if notes.get(&path).is_some_and(|note| note.hash.is_none()) {
                notes.remove(&path);
            }
        }
        let base = Base { recipe, first, opening_level, source: noted.source().clone(), notes };
        let slots = (0..base.recipe.paths().count()).map(|number| Slot::new(&base, number)).collect();
        let base = AssertUnwindSafe(Arc::new(base));
        Arc::new(Self { base, slots: AssertUnwindSafe(slots), reported: Mutex::default() })
    }

    /// Returns the whole game, open at its first level.
    pub(super) fn rom(self: &Arc<Self>) -> Rom {
        let levels = self.slots.iter().map(|slot| slot.source.fingerprint());
        let fingerprint = levels.fold(self.base.first.fingerprint(), u64::wrapping_add);
        self.base.first.with_supply(&self.base.recipe.names()[1..], self.clone(), fingerprint)
    }

    pub(super) fn opening_level(&self) -> usize {
        self.base.opening_level
    }

    /// Loads a level, and notes its summary. A broken level comes out empty, with the reason as its failure.
    fn load(&self, number: usize) -> Rom {
        let Base { recipe, first, .. } = &**self.base;
        let slot = &self.slots[number];
        let noted = Noted::new(Arc::new(slot.source.freeze()));
        let files = Files::new(&noted, first.rules());
        let (rom, problems) = match logged(files, |files| recipe.load(files, &noted, first, number)) {
            Ok(loaded) => loaded,
            Err(error) => {
                let mut rom = Recipe::empty_level(first);
                rom.level(&recipe.names()[number], Default::default(), 1);
                rom.stage().failure = Some(error.to_string());
                (rom.build(), error.problems)
            }
        };
        slot.summary.get_or_init(|| Summary {
            title: rom.stage().title.clone(),
            problems,
            notes: noted.notes_so_far(),
        });
        rom
    }

    fn summary(&self, number: usize) -> Option<&Summary> {
        if self.slots[number].summary.get().is_none() {
            self.load(number);
        }
        self.slots[number].summary.get()
    }

    /// Loads a level for playing, and fails if it is broken.
    pub(crate) fn require(&self, number: usize) -> Result<(), LoadError> {
        if number == 0 || self.level(number).stages[0].failure.is_none() {
            return Ok(());
        }
        Err(LoadError { problems: self.summary(number).map(|summary| summary.problems.clone()).unwrap_or_default() })
    }

    /// Notes that these problems need not be reported again.
    pub(super) fn mark_reported(&self, problems: &[Problem]) {
        self.reported.lock().unwrap_or_else(PoisonError::into_inner).problems.extend_from_slice(problems);
    }

    /// Returns the problems of the levels that have been loaded since this was last asked. One that several levels have
    /// in common is given once.
    pub(crate) fn take_problems(&self) -> Vec<Problem> {
        let reported = &mut *self.reported.lock().unwrap_or_else(PoisonError::into_inner);
        let known = reported.problems.len();
        for (number, slot) in self.slots.iter().enumerate() {
            let Some(summary) = slot.summary.get().filter(|_| !reported.levels.contains(&number)) else { continue };
            reported.levels.insert(number);
            for problem in &summary.problems {
                let is_same = |other: &Problem| other.file == problem.file && other.message == problem.message;
                let has_room = reported.problems.len() < MAX_REPORTED || problem.severity == Severity::Error;
                if has_room && !reported.problems.iter().any(is_same) {
                    reported.problems.push(problem.clone());
                }
            }
        }
        reported.problems[known..].to_vec()
    }

    /// Returns the files that the game is known to be made of. There are more as more levels are loaded.
    pub(crate) fn stamps(&self) -> Vec<(PathBuf, Stamp)> {
        let mut notes: Notes = self.slots.iter().flat_map(|slot| slot.notes()).collect();
        notes.extend(self.base.notes.clone());
        notes.into_iter().map(|(path, note)| (path, note.stamp)).collect()
    }
}

#[cfg(desktop)]
impl Shelf {
    /// Makes sure that one more of the levels whose problems have not been taken has been loaded, so that those and its
    /// files are known. The level itself is let go again. Returns whether there was one.
    pub(crate) fn check_another(&self) -> bool {
        let reported = self.reported.lock().unwrap_or_else(PoisonError::into_inner).levels.clone();
        let unchecked = (1..self.slots.len()).find(|number| !reported.contains(number));
        unchecked.and_then(|number| self.summary(number)).is_some()
    }

    fn is_current(&self, notes: &Notes) -> bool {
        notes.iter().all(|(path, note)| note.is_current(&*self.base.source, path))
    }

    /// Whether every file still holds what was read from it.
    pub(crate) fn is_unedited(&self) -> bool {
        self.is_current(&self.base.notes) && self.slots.iter().all(|slot| self.is_current(&slot.notes()))
    }

    /// Returns a shelf on which the levels whose files have been edited are to be loaded again, and the others are as they
    /// were. There is none if the edit concerns all levels.
    pub(crate) fn after_edits(&self) -> Option<Arc<Self>> {
        if !self.is_current(&self.base.notes) {
            return None;
        }
        let mut reported = Reported::default();
        let mut slots = Vec::new();
        for (number, slot) in self.slots.iter().enumerate() {
            if self.is_current(&slot.notes()) {
                reported.levels.extend(slot.summary.get().map(|_| number));
                slots.push(slot.clone());
            } else {
                slots.push(Slot::new(&self.base, number));
            }
        }
        let base = AssertUnwindSafe(self.base.0.clone());
        Some(Arc::new(Self { base, slots: AssertUnwindSafe(slots), reported: reported.into() }))
    }
}

impl LevelSupply for Shelf {
    fn level(&self, number: usize) -> &Contents {
        self.slots[number].rom.get_or_init(|| self.load(number)).contents()
    }

    fn loaded(&self, number: usize) -> Option<&Contents> {
        self.slots[number].rom.get().map(Rom::contents)
    }

    fn title(&self, number: usize) -> &str {
        self.summary(number).map_or("", |summary| &summary.title)
    }
}

/// A shelf is no part of what a report says, so all are equal.
impl PartialEq for Shelf {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Shelf {}

impl std::fmt::Debug for Shelf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shelf").field("levels", &self.slots.len()).finish_non_exhaustive()
    }
}
