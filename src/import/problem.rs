//! What is wrong with a file, and how that is printed.

use std::fmt;
use std::path::PathBuf;

/// How bad a [`Problem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The map opens, after a guess or with something missing.
    Warning,
    /// The map does not open.
    Error,
}

/// A place in a text file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line, counting from 1.
    pub line: usize,
    /// The column in characters, counting from 1.
    pub column: usize,
    /// The line, or the part of a long line around the place.
    pub text: String,
    /// How many characters of `text` come before the place.
    pub caret: usize,
}

impl Excerpt {
    pub(super) fn at(text: &str, offset: usize) -> Self {
        const SHOWN_BEFORE: usize = 30;
        const SHOWN_AFTER: usize = 90;

        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let line_breaks = before.matches('\n').count() + before.matches('\r').count() - before.matches("\r\n").count();
        let line_before = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        let column = line_before.chars().count();

        let head: String = line_before.chars().skip(column.saturating_sub(SHOWN_BEFORE)).collect();
        let head = head.trim_start();
        let tail: String =
            after.chars().take_while(|letter| !matches!(letter, '\n' | '\r')).take(SHOWN_AFTER).collect();
        let text = printable(&format!("{head}{tail}"));
        Self { line: line_breaks + 1, column: column + 1, text, caret: head.chars().count() }
    }
}

/// Keeps a stranger's file from sending commands to the terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Something wrong with a map or a file that it uses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// The map that was being read.
    pub map: PathBuf,
    /// The file at fault, which may be the map.
    pub file: PathBuf,
    /// The place in that file, if the problem has one.
    pub excerpt: Option<Excerpt>,
    /// What is wrong.
    pub message: String,
    /// How to put it right, if that is known.
    pub help: Option<String>,
    /// Whether it is about a sound that cannot be played.
    pub(super) is_broken_sound: bool,
    /// If it is about a file that is missing, this is where that should be.
    pub(super) missing: Option<PathBuf>,
}

impl Problem {
    /// A warning about a file as a whole.
    pub(crate) fn warning_about(path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Warning,
            map: path.to_owned(),
            file: path.to_owned(),
            excerpt: None,
            message: printable(&cause.to_string()),
            help: None,
            is_broken_sound: false,
            missing: None,
        }
    }
}

/// It is printed on one line, with the help on a second. The alternate form (`{:#}`) also quotes the file.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{severity}: {}", printable(&self.file.to_string_lossy()))?;
        if let Some(Excerpt { line, column, .. }) = &self.excerpt {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.message)?;
        if self.file != self.map {
            write!(f, " (used by {})", printable(&self.map.to_string_lossy()))?;
        }
        if let Some(Excerpt { line, text, caret, .. }) = &self.excerpt
            && f.alternate()
        {
            write!(f, "\n{line:>6} | {text}\n       | {:caret$}^", "")?;
        }
        if let Some(help) = &self.help {
            write!(f, "\n  help: {help}")?;
        }
        Ok(())
    }
}

/// Why a map did not open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    pub(super) problems: Vec<Problem>,
}

impl LoadError {
    /// An error about a file as a whole.
    pub(crate) fn about(path: &std::path::Path, cause: impl fmt::Display) -> Self {
        Self { problems: vec![Problem { severity: Severity::Error, ..Problem::warning_about(path, cause) }] }
    }

    /// Everything that was found, warnings too.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// It prints the errors one after another, without the warnings.
impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().filter(|problem| problem.severity == Severity::Error).enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            fmt::Display::fmt(problem, f)?;
        }
        Ok(())
    }
}

impl std::error::Error for LoadError {}
