//! A `.tbrom`: a zip of a game's source files, with a header that names the one to open.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;

use super::limits;
use super::source::{Bytes, Source, children};
use crate::rules::RulesVersion;

const HEADER: &str = "tbrom.json";
/// Version 2 added `rules`, which release 1 would pass over.
const VERSION: u32 = 2;
/// Where files from beyond the game's own folder are put.
const OUTSIDE: &str = "_outside";

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    #[serde(default)]
    entry: String,
    /// The version of the rules. A ROM that names none is of release 1.
    rules: Option<u32>,
}

pub(crate) struct Archive {
    files: BTreeMap<String, Bytes>,
    pub entry: PathBuf,
    pub rules: RulesVersion,
}

/// The name in the zip for a path from the game's folder. `../../art/a.png` is `_outside/2/art/a.png`.
fn name(path: &Path) -> String {
    let path = super::tidy(path);
    let above = path.components().take_while(|part| *part == Component::ParentDir).count();
    let parts = path
        .components()
        .filter_map(|part| if let Component::Normal(part) = part { Some(part.to_string_lossy()) } else { None });
    let parts = parts.collect::<Vec<_>>().join("/");
    if path.has_root() {
        format!("{OUTSIDE}/root/{parts}")
    } else if above > 0 || path.starts_with(OUTSIDE) || parts == HEADER {
        format!("{OUTSIDE}/{above}/{parts}")
    } else {
        parts
    }
}

impl Archive {
    /// Unpacks and checks all of it, so that damage shows at once.
    pub(crate) fn open(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error: &dyn std::fmt::Display| format!("the ROM is damaged or cut short: {error}");
        if !bytes.starts_with(b"PK") {
            return Err("this is not a Tilebeam ROM; make one with `tilebeam pack`".into());
        }
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
        let sizes =
            (0..zip.len().min(limits::ROM_FILES)).filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()));
        let (total, largest) =
            sizes.fold((0u64, 0), |(total, largest), size| (total.saturating_add(size), size.max(largest)));
        if zip.len() > limits::ROM_FILES || total > limits::ROM_BYTES || largest > limits::FILE_BYTES {
            let files = limits::ROM_FILES;
            let bytes = limits::ROM_BYTES;
            let each = limits::FILE_BYTES;
            return Err(format!(
                "the ROM is too large: it may hold {files} files of {bytes} bytes in all, and {each} in one"
            ));
        }
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).map_err(|error| damaged(&error))?;
            let name = String::from_utf8_lossy(file.name_raw()).replace('\\', "/");
            let size = file.size();
            let mut content = Vec::with_capacity(size as usize);
            (&mut file)
                .take(size + 1)
                .read_to_end(&mut content)
                .map_err(|error| damaged(&format!("{name}: {error}")))?;
            if content.len() as u64 != size {
                return Err(damaged(&format!("{name} is not of the size that it says")));
            }
            files.insert(name, content.into());
        }
        let header: &Bytes =
            files.get(HEADER).ok_or(format!("this zip is not a Tilebeam ROM, since it has no {HEADER}"))?;
        let header: Header = serde_json::from_slice(header).map_err(|error| damaged(&format!("{HEADER}: {error}")))?;
        if header.version > VERSION {
            return Err(format!(
                "the ROM has format version {}, and this release reads up to {VERSION}; use a newer Tilebeam",
                header.version
            ));
        }
        let number = header.rules.unwrap_or(RulesVersion::ONE.number());
        let rules = RulesVersion::new(number)
            .map_err(|error| format!("the ROM has the rules {number}, and {error}; use a newer Tilebeam"))?;
        Ok(Self { files, entry: header.entry.into(), rules })
    }

    /// The same files always give the same bytes: there are no dates, and the order is that of the names.
    pub(crate) fn write(entry: &Path, rules: RulesVersion, files: Vec<(PathBuf, Bytes)>) -> io::Result<Vec<u8>> {
        let header = serde_json::to_vec(&Header { version: VERSION, entry: name(entry), rules: Some(rules.number()) })?;
        let files: BTreeMap<_, _> = files.into_iter().map(|(path, bytes)| (name(&path), bytes)).collect();
        let options =
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated).system(zip::System::Unix);
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [(HEADER.to_owned(), header.into())].into_iter().chain(files) {
            zip.start_file(name, options)?;
            zip.write_all(&bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

impl Source for Archive {
    fn read(&self, path: &Path) -> io::Result<Bytes> {
        self.files.get(&name(path)).cloned().ok_or_else(|| io::Error::other("the ROM does not hold it"))
    }

    fn has(&self, path: &Path) -> bool {
        self.files.contains_key(&name(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        children(self.files.keys().map(String::as_str), &name(folder))
    }
}
