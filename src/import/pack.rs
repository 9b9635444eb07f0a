use std::path::Path;
use std::sync::Arc;

use super::files::{Archive, Disk, Noted, Source};
use super::{LoadError, LoadOptions, Report, limits, project};

/// Packs a project or a map into the bytes of a `.tbrom`, with exactly the files that it uses.
///
/// The same files give the same bytes, wherever they lie.
pub fn pack(path: impl AsRef<Path>) -> Result<(Vec<u8>, Report), LoadError> {
    let path = path.as_ref();
    let refused = |cause: &dyn std::fmt::Display| LoadError::about(path, &cause.to_string());
    if super::is_rom(path) {
        return Err(refused(&"it is packed already"));
    }
    // Loaded once as any game is, so that problems name the files as the user knows them.
    let (rom, report) = LoadOptions::default().load(path)?;
    let (folder, entry) = match path.file_name().filter(|_| !path.is_dir()) {
        Some(name) => (path.parent().unwrap_or(path), Path::new(name)),
        None => (path, Path::new(project::MANIFEST)),
    };
    let (options, noted) =
        (LoadOptions::default(), Arc::new(Noted::new(Arc::new(Disk { root: Some(folder.to_owned()) }))));
    options.load_from(&noted, entry, &mut |_, _, _| {})?;
    let files = noted.used().into_iter().map(|file| noted.read(&file).map(|bytes| (file, bytes)));
    let bytes = files
        .collect::<Result<_, _>>()
        .and_then(|files| Archive::write(entry, files))
        .map_err(|error| refused(&error))?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(refused(&format!("packed, it has {} bytes, and the limit is {}", bytes.len(), limits::FILE_BYTES)));
    }
    let archive = Archive::open(&bytes).map_err(|cause| refused(&cause))?;
    let (packed, _) = options.load_from(&Arc::new(Noted::new(Arc::new(archive))), entry, &mut |_, _, _| {})?;
    if packed.contents().fingerprint != rom.contents().fingerprint {
        return Err(refused(
            &"some of its files are found only by guessing; correct the paths that `tilebeam check` warns of",
        ));
    }
    Ok((bytes, report))
}
