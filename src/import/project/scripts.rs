//! Reads and compiles a project's scripts, and logs their mistakes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rhai::Position;

use super::table::checked_name;
use crate::import::limits;
use crate::import::log::{Logged, Place};
use crate::import::reader::Files;
use crate::kit::vocabulary;
use crate::math::{Name, composed, quoted, suggestion};
use crate::rom::Scripts;
use crate::rules::RulesVersion;
use crate::script::{Compiler, Purpose};

/// Each script in this folder of a project defines the class of its name.
const ACTORS_FOLDER: &str = "actors";
/// The files that scripts import lie in this one.
const SHARED_FOLDER: &str = "scripts";
/// A shared file may import another, and so on up to this many.
const MAX_IMPORT_DEPTH: usize = 16;

pub(super) struct ScriptLoader {
    /// The project's folder. An error in play names its script by the path from here.
    folder: PathBuf,
    /// It is made for the first script, so that a game without any pays nothing for it.
    compiler: Option<Compiler>,
    /// The rules that the project states.
    written_for: RulesVersion,
    /// The scripts that were compiled before this loader was made.
    earlier: Option<Arc<Scripts>>,
    /// The shared files that are being compiled, each for the one before it, and those that have failed to.
    importing: Vec<String>,
    broken: BTreeSet<String>,
    /// The file and the text of each script, by its place among all, so that `check` can point into it.
    sources: BTreeMap<usize, (Place, String)>,
}

impl ScriptLoader {
    pub(super) fn new(folder: PathBuf, written_for: RulesVersion, earlier: Option<Arc<Scripts>>) -> Self {
        Self {
            folder,
            compiler: None,
            written_for,
            earlier,
            importing: Vec::new(),
            broken: BTreeSet::new(),
            sources: BTreeMap::new(),
        }
    }

    /// Compiles the script in a file, or logs why it cannot.
    pub(super) fn add(&mut self, files: &mut Files, path: &Path, purpose: Purpose) {
        let Ok((text, file)) = files.read_text(path) else { return };
        let Some(name) = self.name_in_messages(path) else { return };
        // A project that has moved to newer rules may use their functions, and must still load for its old replays.
        let vocabulary = self.written_for.newer_of(files.rules);
        let compiler = self.compiler.get_or_insert_with(|| match &self.earlier {
            Some(earlier) => Compiler::after(earlier),
            None => Compiler::new(vocabulary),
        });
        for import in compiler.needed_by(&text) {
            let place = place_in(file, &text, import.position);
            if !self.add_shared(files, place, &import.name) {
                return;
            }
        }
        let Some(compiler) = &mut self.compiler else { return };
        let index = compiler.count();
        match compiler.add(&name, &text, purpose) {
            Ok(()) => {
                self.sources.insert(index, (file, text));
            }
            Err(mistake) => {
                let source = mistake.shared_file.and_then(|shared| self.sources.get(&shared));
                let (file, text) = source.map_or((file, &text), |(file, text)| (*file, text));
                files.log.error(file.at(byte_offset(text, mistake.line, mistake.column)), mistake.message, "");
            }
        }
    }

    /// Compiles the shared file that is imported at a place, unless that has been done. It says whether the file is fit
    /// for use.
    fn add_shared(&mut self, files: &mut Files, place: Place, name: &str) -> bool {
        let is_compiled = |loader: &Self| loader.compiler.as_ref().is_some_and(|compiler| compiler.has_shared(name));
        if is_compiled(self) || self.broken.contains(name) {
            return is_compiled(self);
        }
        let folder = self.folder.join(SHARED_FOLDER);
        let is_plain =
            name.split('/').all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']));
        let path = folder.join(format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name)));
        if self.importing.iter().any(|outer| outer == name) || self.importing.len() == MAX_IMPORT_DEPTH {
            let chain = format!("{} imports {name}", self.importing.join(" imports "));
            files.log.error(
                place,
                format!("the imports go round in a circle, or too deep: {chain}"),
                "move what both need into a third file",
            );
        } else if !is_plain || !files.source.has(&path) {
            let listing = files.listing(&folder);
            let known = listing.values().filter_map(|file| file.strip_suffix(".rhai"));
            let message = format!("there is no file {} to import", quoted(&format!("{SHARED_FOLDER}/{name}.rhai")));
            files.log.error(place, message, suggestion(name, known));
        } else if files.log.limit(place, "scripts", self.sources.len() as u64, 2 * limits::SCRIPTS).is_ok() {
            self.importing.push(name.into());
            self.add(files, &path, Purpose::Shared(name));
            self.importing.pop();
            if !is_compiled(self) {
                self.broken.insert(name.into());
            }
        }
        is_compiled(self)
    }

    /// Returns the place of a position in one of the scripts that this loader has compiled.
    pub(super) fn place(&self, script: usize, position: Position) -> Option<Place> {
        self.sources.get(&script).map(|(file, text)| place_in(*file, text, position))
    }

    /// Compiles every script in the `actors` folder, apart from hidden files.
    pub(super) fn add_classes(&mut self, files: &mut Files) -> Logged<()> {
        let folder = self.folder.join(ACTORS_FOLDER);
        let listing = files.listing(&folder);
        let mut classes = Vec::new();
        for file_name in listing.values() {
            let mut lower_case_name = file_name.to_lowercase();
            if files.rules.composes_class_names() {
                lower_case_name = composed(&lower_case_name);
            }
            if let Some(class) = lower_case_name.strip_suffix(".rhai")
                && !lower_case_name.starts_with('.')
            {
                classes.push((class.to_owned(), folder.join(file_name)));
            }
        }
        files.log.limit(files.log.map(), "scripts", classes.len() as u64, limits::SCRIPTS)?;
        let mut places = BTreeMap::new();
        for (class, path) in classes {
            let place = files.log.file(&path);
            let class = checked_name(&mut files.log, place, &class);
            self.add(files, &path, Purpose::Class(class));
            places.insert(class, place);
        }
        self.check_touches(files, &places);
        Ok(())
    }

    /// Warns of each name in a `TOUCHES` that is neither a stock class nor a script's.
    fn check_touches(&self, files: &mut Files, places: &BTreeMap<Name, Place>) {
        let stock = vocabulary::classes(RulesVersion::NEWEST).map(|class| class.name).chain(["shot"]);
        let known: Vec<&str> = stock.chain(places.keys().map(Name::as_str)).collect();
        for (class, other) in self.compiler.iter().flat_map(Compiler::touches) {
            if !known.contains(&other.as_str()) {
                let message =
                    format!("TOUCHES has {}, which is neither a stock class nor a script's", quoted(other.as_str()));
                files.log.warn(places[&class], message, suggestion(other.as_str(), known.iter().copied()));
            }
        }
    }

    /// Returns the classes that the scripts so far define.
    pub(super) fn classes(&self) -> impl Iterator<Item = Name> {
        self.compiler.iter().flat_map(Compiler::classes)
    }

    /// Returns the compiled scripts, if there are any.
    pub(super) fn finish(&mut self) -> Option<Arc<Scripts>> {
        self.compiler.take().map(Compiler::finish).or(self.earlier.take())
    }

    /// Returns a script's path within the project, or only its file name if it lies outside.
    fn name_in_messages(&self, path: &Path) -> Option<String> {
        let short = match path.strip_prefix(&self.folder) {
            Ok(relative) => relative,
            Err(_) => Path::new(path.file_name()?),
        };
        Some(short.to_string_lossy().replace('\\', "/"))
    }
}

fn place_in(file: Place, text: &str, position: Position) -> Place {
    file.at(byte_offset(text, position.line().unwrap_or(1), position.position().unwrap_or(1).max(1)))
}

/// Converts a line and a column, which count from 1, to an offset in the text. The column counts characters.
fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    match text[line_start..].char_indices().nth(column - 1) {
        Some((offset, _)) => line_start + offset,
        None => text.len(),
    }
}
