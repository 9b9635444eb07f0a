//! Checks where a command is to write, before it has written anything.
//!
//! A slip such as `tilebeam --record level.tmx` must cost nothing. So an output replaces only a file of its own kind,
//! and never one that the game is made of.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use tilebeam::internal::{files_of, is_stream, payload};

use super::Failure;
use super::files::has_extension;

/// A file is known by this much of its start.
const SNIFFED_BYTES: u64 = 512;

/// What a command can write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Replay,
    Trace,
    Csv,
    Png,
    Svg,
    Gif,
    Wav,
    Rom,
    WebExport,
    NativeExport,
}

fn open_zip(path: &Path) -> Option<zip::ZipArchive<File>> {
    zip::ZipArchive::new(File::open(path).ok()?).ok()
}

fn zip_has(path: &Path, name: &str) -> bool {
    open_zip(path).is_some_and(|zip| zip.index_for_name(name).is_some())
}

/// Whether a file is a zip of an app bundle that has the file's own name.
fn is_zipped_bundle(path: &Path) -> bool {
    let bundle = path.with_extension("app");
    zip_has(path, &format!("{}/{}", bundle.file_name().unwrap_or_default().display(), payload::ROM_IN_BUNDLE))
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Replay => "replay",
            Self::Trace => "trace",
            Self::Csv => "table of Tilebeam's",
            Self::Png => "PNG",
            Self::Svg => "SVG",
            Self::Gif => "GIF",
            Self::Wav => "WAV",
            Self::Rom => "ROM",
            Self::WebExport => "web export",
            Self::NativeExport => "native export",
        }
    }

    /// Whether the file at `path`, which begins with `start`, is of this kind.
    fn is_that_of(self, path: &Path, start: &[u8]) -> bool {
        let text = String::from_utf8_lossy(start);
        match self {
            Self::Replay => start.starts_with(b"TBREPLAY"),
            Self::Trace => text.starts_with(r#"{"frame":"#),
            // Our tables start with a row of plain names, where a layer that Tiled has exported has numbers.
            Self::Csv => {
                let mut names = text.lines().next().unwrap_or_default().split(',');
                let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains([' ', '=', '(']);
                names.clone().count() > 1 && names.all(is_name)
            }
            Self::Png => start.starts_with(b"\x89PNG"),
            Self::Svg => has_extension(path, "svg") && text.contains("<svg"),
            Self::Gif => start.starts_with(b"GIF8"),
            Self::Wav => start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE"),
            Self::Rom => start.starts_with(b"PK") && zip_has(path, "tbrom.json"),
            Self::WebExport => start.starts_with(b"PK") && zip_has(path, "runtime_bg.wasm"),
            Self::NativeExport => payload::is_in(path) || is_zipped_bundle(path),
        }
    }

    /// Whether a game or a command can read such a file.
    fn can_be_read(self) -> bool {
        !matches!(self, Self::Trace | Self::Csv)
    }
}

/// Returns one spelling for all the paths that lead to the same place, whether or not there is a file there yet.
fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.with_file_name(".").canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

/// Whether a file is read by the project that it lies in, which need not be the one that the command is about.
fn is_part_of_project(real: &Path) -> bool {
    let project = real.ancestors().find(|folder| folder.join("tilebeam.toml").is_file());
    project.is_some_and(|project| files_of(project).iter().any(|file| real_path(file) == real))
}

/// Refuses any output that would cost the user a file. `inputs` lists the files that the command reads. It is called
/// only if there is a file to be replaced, since it may have to load the game.
pub(super) fn check(outputs: &[(Option<&Path>, Kind)], inputs: impl Fn() -> Vec<PathBuf>) -> Result<(), Failure> {
    let inputs = std::cell::LazyCell::new(|| Vec::from_iter(inputs().iter().map(|input| real_path(input))));
    let mut taken = Vec::new();
    for &(path, kind) in outputs {
        let Some(path) = path.filter(|path| !is_stream(path)) else { continue };
        let refuse = |cause: &str| Err(Failure::about(path)(format!("{cause}; nothing has been written")));
        let real = real_path(path);
        if taken.contains(&real) {
            return refuse("two outputs have this name");
        }
        if real.is_file() {
            let mut start = Vec::new();
            let read = File::open(path).and_then(|file| file.take(SNIFFED_BYTES).read_to_end(&mut start));
            read.map_err(Failure::about(path))?;
            if !start.is_empty() && !kind.is_that_of(path, &start) {
                return refuse(&format!("it is there already, and is no {}, so choose another name", kind.name()));
            }
            if (start.is_empty() || kind.can_be_read()) && (inputs.contains(&real) || is_part_of_project(&real)) {
                return refuse("it is one of the files that are read, so choose another name");
            }
        }
        taken.push(real);
    }
    Ok(())
}
