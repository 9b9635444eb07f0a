//! Collects problems as they are found, so that one run can report them all.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::problem::printable;
use super::{Excerpt, Problem, Severity, limits};
use crate::files::{Source, decode};
use crate::math::sort_by_key;
pub(super) use crate::math::{nearest, quoted};

/// How much of one file's text may be gone through, in all, to find the lines of its problems.
const MAX_SCANNED_BYTES: usize = 1 << 28;

/// A place in a file that has been read. Lines and excerpts are worked out only if something is wrong there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    file: u32,
    offset: Option<u32>,
}

impl Place {
    /// A byte of the same file's decoded text.
    pub(super) fn at(self, offset: usize) -> Self {
        Self { offset: offset.try_into().ok(), ..self }
    }

    /// The place so many bytes further on. A whole file's place counts as its first byte.
    pub(super) fn further(self, bytes: usize) -> Self {
        self.at(self.offset.unwrap_or(0) as usize + bytes)
    }
}

/// Proof that an error is in the log.
#[derive(Clone, Copy, Debug)]
pub(super) struct Refused(());

/// A result whose error, if there is one, has already been put in the log.
pub(super) type Logged<T> = Result<T, Refused>;

struct Entry {
    severity: Severity,
    map: Place,
    place: Place,
    message: String,
    help: Option<String>,
    repeats: usize,
    is_broken_sound: bool,
    missing: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Log {
    files: Vec<PathBuf>,
    numbers: FxHashMap<PathBuf, u32>,
    map: Place,
    entries: Vec<Entry>,
    unlisted: usize,
    errors: usize,
}

impl Log {
    /// The place that stands for a file as a whole.
    pub(super) fn file(&mut self, path: &Path) -> Place {
        let file = *self.numbers.entry(path.to_owned()).or_insert_with(|| {
            self.files.push(path.to_owned());
            self.files.len() as u32 - 1
        });
        Place { file, offset: None }
    }

    /// Blames what follows on this map.
    pub(super) fn enter_map(&mut self, path: &Path) -> Place {
        self.map = self.file(path);
        self.map
    }

    pub(super) fn path(&self, place: Place) -> &Path {
        &self.files[place.file as usize]
    }

    pub(super) fn map(&self) -> Place {
        self.map
    }

    pub(super) fn map_path(&self) -> &Path {
        self.path(self.map)
    }

    /// Whether there are so many problems that looking for more is a waste of time.
    pub(super) fn is_flooded(&self) -> bool {
        self.unlisted > 0
    }

    fn add(&mut self, severity: Severity, place: Place, message: &str, help: &str) {
        let listed = if severity == Severity::Error { self.errors } else { self.entries.len() };
        self.errors += usize::from(severity == Severity::Error);
        if listed >= limits::PROBLEMS {
            self.unlisted += 1;
            return;
        }
        let message = printable(message);
        match self.entries.iter_mut().find(|entry| entry.place.file == place.file && entry.message == message) {
            Some(entry) => entry.repeats += usize::from(entry.place != place),
            None => self.push(severity, place, message, (!help.is_empty()).then(|| printable(help))),
        }
    }

    fn push(&mut self, severity: Severity, place: Place, message: String, help: Option<String>) {
        let map = self.map;
        self.entries.push(Entry {
            severity,
            map,
            place,
            message,
            help,
            repeats: 0,
            is_broken_sound: false,
            missing: None,
        });
    }

    /// Logs a warning. `help` may be empty.
    pub(super) fn warn(&mut self, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.add(Severity::Warning, place, message.as_ref(), help.as_ref());
    }

    /// Logs an error. `help` may be empty.
    pub(super) fn error(&mut self, place: Place, message: impl AsRef<str>, help: impl AsRef<str>) -> Refused {
        self.add(Severity::Error, place, message.as_ref(), help.as_ref());
        Refused(())
    }

    /// Warns of a sound that cannot be played. Live reload tells these from other warnings.
    pub(super) fn warn_of_broken_sound(&mut self, place: Place, message: impl AsRef<str>) {
        let earlier = self.entries.len();
        self.warn(place, message, "");
        if let Some(entry) = self.entries.get_mut(earlier) {
            entry.is_broken_sound = true;
        }
    }

    /// Lets `report` log a problem, and notes that its cause is that there is no file at `path`.
    pub(super) fn about_missing<T>(&mut self, path: &Path, report: impl FnOnce(&mut Self) -> T) -> T {
        let earlier = self.entries.len();
        let outcome = report(self);
        if let Some(entry) = self.entries.get_mut(earlier) {
            entry.missing = Some(path.to_owned());
        }
        outcome
    }

    /// Makes errors of the warnings at a place.
    pub(super) fn harden(&mut self, place: Place) {
        self.errors += 1;
        for entry in &mut self.entries {
            if entry.place == place {
                entry.severity = Severity::Error;
            }
        }
    }

    /// Makes warnings of all errors but the first `kept`, and adds `consequence` to each.
    pub(super) fn soften(&mut self, kept: usize, consequence: &str) {
        let errors = self.entries.iter_mut().filter(|entry| entry.severity == Severity::Error);
        for entry in errors.skip(kept) {
            entry.severity = Severity::Warning;
            entry.message = format!("{}; {consequence}", entry.message);
        }
        self.errors = kept;
    }

    /// Refuses `what` if `amount` is past `limit`.
    pub(super) fn limit(&mut self, place: Place, what: impl std::fmt::Display, amount: u64, limit: u64) -> Logged<()> {
        if amount <= limit {
            return Ok(());
        }
        Err(self.error(place, format!("too many {what}: {amount}, and the limit is {limit}"), ""))
    }

    pub(super) fn errors(&self) -> usize {
        self.errors
    }

    /// Fails if any error has been logged.
    pub(super) fn checkpoint(&self) -> Logged<()> {
        if self.errors == 0 { Ok(()) } else { Err(Refused(())) }
    }

    /// Gives the problems in the order of their places, each with the line that it is about.
    pub(super) fn into_problems(mut self, source: &dyn Source) -> Vec<Problem> {
        if self.unlisted > 0 {
            let message = format!("{} more problems are not listed", self.unlisted);
            self.push(Severity::Warning, self.map, message, None);
        }
        sort_by_key(&mut self.entries, |entry| (entry.place.file, entry.place.offset.unwrap_or(u32::MAX)));

        let mut problems = Vec::new();
        for entries in self.entries.chunk_by(|a, b| a.place.file == b.place.file) {
            let mut text = None;
            if entries[0].place.offset.is_some()
                && let Ok(bytes) = source.read(self.path(entries[0].place))
            {
                text = Some(decode(bytes.into_vec()).text);
            }
            for (index, entry) in entries.iter().enumerate() {
                // Finding a line means counting from the top, so a huge file gets only its first few places.
                let affordable = text.as_deref().filter(|text| index <= MAX_SCANNED_BYTES / (text.len() + 1));
                problems.push(self.problem(entry, affordable));
            }
        }
        problems
    }

    fn problem(&self, entry: &Entry, text: Option<&str>) -> Problem {
        let message = match entry.repeats {
            0 => entry.message.clone(),
            more => format!("{} (and in {more} more places)", entry.message),
        };
        Problem {
            severity: entry.severity,
            map: self.path(entry.map).to_owned(),
            file: self.path(entry.place).to_owned(),
            excerpt: text.zip(entry.place.offset).map(|(text, offset)| Excerpt::at(text, offset as usize)),
            message,
            help: entry.help.clone(),
            is_broken_sound: entry.is_broken_sound,
            missing: entry.missing.clone(),
        }
    }
}
