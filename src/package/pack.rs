//! Puts the files that a game uses into a ROM.

use std::io;
use std::path::Path;
use std::sync::Arc;

use crate::files::limits;
use crate::files::{Archive, Bytes, Disk, Noted, Source};
use crate::import::{LoadError, LoadOptions, MANIFEST, Origin, Report, built_in, is_rom};
use crate::rules::RulesVersion;

/// What a ROM is to be played by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// The `tilebeam` command.
    Native,
    /// The runtime for browsers, for which the less usual formats are converted.
    Web,
}

/// Where a game's files are counted from, and which to open.
fn rooted(path: &Path) -> Result<Origin, LoadError> {
    if is_rom(path) || built_in(path).is_some() {
        return Origin::of(path);
    }
    let (folder, entry) = match path.file_name().filter(|_| !path.is_dir()) {
        Some(name) => (path.parent().unwrap_or(path), Path::new(name)),
        None => (path, Path::new(MANIFEST)),
    };
    Ok(Origin { source: Arc::new(Disk { root: Some(folder.to_owned()) }), entry: entry.into(), rules: None })
}

/// Packs a game into the bytes of a `.tbrom`, with exactly the files that it uses.
///
/// The same files give the same bytes, wherever they lie. `rules` overrides the version that the game would play under.
pub fn pack(
    path: impl AsRef<Path>,
    target: Target,
    rules: Option<RulesVersion>,
) -> Result<(Vec<u8>, Report), LoadError> {
    let path = path.as_ref();
    let options = LoadOptions { rules, bare_map_rules: RulesVersion::NEWEST, ..LoadOptions::default() };
    let refused = |cause: &dyn std::fmt::Display| LoadError::about(path, cause.to_string());
    // Loaded once as any game is, so that problems name the files as the user knows them.
    let (rom, report) = options.load(path)?;
    let options = LoadOptions { rules: Some(rom.rules()), ..options };
    let Origin { source, entry, .. } = rooted(path)?;
    let noted = Noted::new(source);
    options.load_from(&noted, &entry, &mut |_, _, _| {})?;
    let zipped = |convert: fn(&Path, Bytes) -> io::Result<Bytes>| {
        let files = noted.used().into_iter().map(|file| Ok((file.clone(), convert(&file, noted.read(&file)?)?)));
        let bytes = files.collect::<io::Result<_>>().and_then(|files| Archive::write(&entry, rom.rules(), files));
        match bytes.map_err(|error| refused(&error))? {
            bytes if bytes.len() as u64 <= limits::FILE_BYTES => Ok(bytes),
            bytes => {
                Err(refused(&format!("packed, it has {} bytes, and the limit is {}", bytes.len(), limits::FILE_BYTES)))
            }
        }
    };
    let bytes = zipped(|_, bytes| Ok(bytes))?;
    if options.load_rom(&bytes)?.1.fingerprint != report.fingerprint {
        return Err(refused(
            &"some of its files are found only by guessing; correct the paths that `tilebeam check` warns of",
        ));
    }
    Ok((if target == Target::Web { zipped(super::convert::for_web)? } else { bytes }, report))
}
