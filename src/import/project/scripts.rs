//! Reads and compiles a project's scripts, and logs their mistakes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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

pub(super) struct ScriptLoader {
    /// The project's folder. An error in play names its script by the path from here.
    folder: PathBuf,
    /// It is made for the first script, so that a game without any pays nothing for it.
    compiler: Option<Compiler>,
    /// The rules that the project states.
    written_for: RulesVersion,
    /// The scripts that were compiled before this loader was made.
    earlier: Option<Arc<Scripts>>,
}

impl ScriptLoader {
    pub(super) fn new(folder: PathBuf, written_for: RulesVersion, earlier: Option<Arc<Scripts>>) -> Self {
        Self { folder, compiler: None, written_for, earlier }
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
        if let Err(mistake) = compiler.add(&name, &text, purpose) {
            let offset = byte_offset(&text, mistake.line, mistake.column);
            files.log.error(file.at(offset), mistake.message, "");
        }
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
    pub(super) fn finish(self) -> Option<Arc<Scripts>> {
        self.compiler.map(Compiler::finish).or(self.earlier)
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

/// Converts a line and a column, which count from 1, to an offset in the text. The column counts characters.
fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    match text[line_start..].char_indices().nth(column - 1) {
        Some((offset, _)) => line_start + offset,
        None => text.len(),
    }
}
