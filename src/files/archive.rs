//! A `.tbrom`: a zip of a game's source files, with a header that names the one to open.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::limits;
use super::source::{Bytes, Source, children};
use crate::rules::{RulesVersion, UnknownRules};

const ZIP_SIGNATURE: &[u8] = b"PK";
const HEADER: &str = "tbrom.json";
/// Version 2 added `rules`, which release 1 would pass over.
const VERSION: u32 = 2;
/// Files from beyond the game's own folder are put under this one.
const OUTSIDE: &str = "_outside";

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(default)]
    entry: String,
    /// The version of the rules. A ROM that names none is of release 1.
    rules: Option<u32>,
}

/// Why some bytes cannot be opened as a ROM.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArchiveError {
    #[error("this is not a Tilebeam ROM; make one with `tilebeam pack`")]
    NotZip,
    #[error("this zip is not a Tilebeam ROM, since it has no {HEADER}")]
    NoHeader,
    #[error("the ROM is damaged or cut short: {0}")]
    Damaged(#[from] Damage),
    #[error(
        "the ROM is too large: it may hold {} files of {} bytes in all, and {} in one",
        limits::ROM_FILES,
        limits::ROM_BYTES,
        limits::FILE_BYTES
    )]
    TooLarge,
    #[error("the ROM has format version {0}, and this release reads up to {VERSION}; use a newer Tilebeam")]
    NewerFormat(u32),
    #[error("the ROM has the rules {number}, and {cause}; use a newer Tilebeam")]
    UnknownRules { number: u32, cause: UnknownRules },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error(transparent)]
    Zip(#[from] ZipError),
    #[error("{name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name} is not of the size that it says")]
    WrongSize { name: String },
    #[error("{HEADER}: {0}")]
    Header(serde_json::Error),
}

/// A ROM, unpacked in memory.
#[derive(Clone, Default)]
pub(crate) struct Archive {
    files: BTreeMap<String, Bytes>,
    /// The manifest or the map that the game is opened by.
    pub entry: PathBuf,
    pub rules: RulesVersion,
}

impl Archive {
    /// Unpacks and checks all of it, so that damage shows at once.
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, ArchiveError> {
        Self::open_zip(bytes)?.with_header()
    }

    /// Unpacks any zip. It has no entry and no rules of its own.
    pub(crate) fn open_zip(bytes: &[u8]) -> Result<Self, ArchiveError> {
        if !bytes.starts_with(ZIP_SIGNATURE) {
            return Err(ArchiveError::NotZip);
        }
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Damage::Zip)?;
        if !is_within_limits(&mut zip) {
            return Err(ArchiveError::TooLarge);
        }
        Ok(Self { files: unpack(&mut zip)?, entry: PathBuf::new(), rules: RulesVersion::ONE })
    }

    /// Puts a file in, in the place of any that has its path.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn insert(&mut self, path: &Path, bytes: Bytes) {
        let name = if path == HEADER { HEADER.to_owned() } else { name_in_zip(path) };
        self.files.insert(name, bytes);
    }

    /// Puts in all the files of another archive.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn merge(&mut self, other: Self) {
        self.files.extend(other.files);
    }

    /// Returns the name in the zip and the contents of each file.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes))
    }

    /// Whether it is a ROM, and no mere zip.
    pub(crate) fn has_header(&self) -> bool {
        self.files.contains_key(HEADER)
    }

    /// Returns the file with this name that lies in the fewest folders, if there is one.
    pub(crate) fn shallowest(&self, name: &str) -> Option<PathBuf> {
        let named = self.files.keys().map(Path::new).filter(|path| path.file_name().is_some_and(|own| own == name));
        named.min_by_key(|path| path.components().count()).map(Path::to_owned)
    }

    /// Takes the entry and the rules from the header.
    pub(crate) fn with_header(self) -> Result<Self, ArchiveError> {
        let files = self.files;
        let header = files.get(HEADER).ok_or(ArchiveError::NoHeader)?;
        let header: Header = serde_json::from_slice(header).map_err(Damage::Header)?;
        if header.version > VERSION {
            return Err(ArchiveError::NewerFormat(header.version));
        }
        let number = header.rules.unwrap_or(RulesVersion::ONE.number());
        let rules = RulesVersion::new(number).map_err(|cause| ArchiveError::UnknownRules { number, cause })?;
        Ok(Self { files, entry: header.entry.into(), rules })
    }

    /// Makes a ROM. The same files always give the same bytes: there are no dates, and the order is that of the names.
    pub(crate) fn write(entry: &Path, rules: RulesVersion, files: Vec<(PathBuf, Bytes)>) -> io::Result<Vec<u8>> {
        let header = Header { version: VERSION, entry: name_in_zip(entry), rules: Some(rules.number()) };
        let header = serde_json::to_vec(&header)?;
        let by_name: BTreeMap<_, _> = files.into_iter().map(|(path, bytes)| (name_in_zip(&path), bytes)).collect();

        let options =
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated).system(zip::System::Unix);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(HEADER, options)?;
        zip.write_all(&header)?;
        for (name, bytes) in by_name {
            zip.start_file(name, options)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// Checks the sizes that the zip states, before anything is unpacked, since a tiny zip can hold gigabytes.
fn is_within_limits(zip: &mut ZipArchive<Cursor<&[u8]>>) -> bool {
    if zip.len() > limits::ROM_FILES {
        return false;
    }
    let mut total = 0;
    for index in 0..zip.len() {
        // A damaged entry is reported when it is unpacked.
        let Ok(file) = zip.by_index_raw(index) else { continue };
        if file.size() > limits::FILE_BYTES {
            return false;
        }
        total += file.size();
    }
    total <= limits::ROM_BYTES
}

fn unpack(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<BTreeMap<String, Bytes>, Damage> {
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index)?;
        let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
        let stated_size = file.size();
        let mut content = Vec::with_capacity(stated_size as usize);
        // One byte more than was stated is enough to show that the size was false.
        if let Err(cause) = file.take(stated_size + 1).read_to_end(&mut content) {
            return Err(Damage::Unreadable { name, cause });
        }
        if content.len() as u64 != stated_size {
            return Err(Damage::WrongSize { name });
        }
        files.insert(name, content.into());
    }
    Ok(files)
}

/// Returns the name in the zip for a path from the game's folder. `../../art/a.png` becomes `_outside/2/art/a.png`.
fn name_in_zip(path: &Path) -> String {
    let path = super::tidy(path);
    let levels_up = path.components().take_while(|part| *part == Component::ParentDir).count();
    let mut parts = Vec::new();
    for part in path.components() {
        if let Component::Normal(part) = part {
            parts.push(part.to_string_lossy());
        }
    }
    let name = parts.join("/");

    // A game's own file must not be mistaken for the header, or for a file from outside.
    let is_reserved = path.starts_with(OUTSIDE) || name == HEADER;
    if path.has_root() {
        format!("{OUTSIDE}/root/{name}")
    } else if levels_up > 0 || is_reserved {
        format!("{OUTSIDE}/{levels_up}/{name}")
    } else {
        name
    }
}

impl Source for Archive {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.files.get(&name_in_zip(path)).cloned().ok_or_else(|| io::Error::other("the ROM does not hold it"))
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&name_in_zip(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        children(self.files.keys().map(String::as_str), &name_in_zip(folder))
    }
}
